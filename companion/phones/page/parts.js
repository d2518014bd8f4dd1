// The page is built from these parts. Words only ever go in as text.

import { link } from "./link.js";
import { slowTaps } from "./outbox.js";

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = ["svg", "polygon"];

// A child is an element, text, a number or a list of them. One that is null or empty is left out.
export function element(tag, options, ...children) {
  const { style = {}, press = null, ...attributes } = options;
  const namespace = SVG_TAGS.includes(tag) ? SVG : HTML;
  const node = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) node.setAttribute(name, value);
  }
  for (const [name, value] of Object.entries(style)) {
    node.style.setProperty(name, value ?? "");
  }
  node.onclick = press;
  for (const child of children.flat()) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

export function box(classes, ...children) {
  return element("div", { class: classes }, ...children);
}

// A button whose `press` is null is greyed out.
export function button(id, classes, press, ...children) {
  const waiting = slowTaps().filter((tap) => tap.request.key === id).length;
  const count = waiting ? element("i", { class: "count" }, waiting) : null;
  const allClasses = waiting ? `${classes} pending` : classes;
  const options = { "data-id": id, class: allClasses, press, disabled: !press };
  return element("button", options, icon(id), ...children, count);
}

function icon(buttonId) {
  const outlines = link.look.icons[buttonId];
  if (!outlines) return null;
  const polygons = outlines.map((points) => element("polygon", { points }));
  return element("svg", { viewBox: "-11 -11 22 22" }, polygons);
}

export function person({ name, colour }) {
  return box("person", badge(colour), element("bdi", {}, name));
}

function badge(colour) {
  const { fill, points } = link.look.seats[colour];
  let paint = { fill };
  if (colour === "black") {
    // Black needs an outline to show on the dark page.
    paint = { fill: "#000", stroke: fill, "stroke-width": 0.25 };
  }
  const polygon = element("polygon", { points, ...paint });
  return element("svg", { viewBox: "-1.3 -1.3 2.6 2.6" }, polygon);
}
