// The page is built from these parts. Words only ever go in as text.

import { link } from "./link.js";
import { slowTaps } from "./outbox.js";

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = ["svg", "g", "rect", "path", "polygon", "text"];

const DIRECTION_CONTROLS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]";
const RIGHT_TO_LEFT = new RegExp(`${LETTER}([\\p{M}\\p{Cf} '’.-]*${LETTER})*\\p{M}*…?`, "gu");

// No name may reorder the words and numbers around it. So its controls are dropped, and letters
// that run from the right stand between left-to-right marks, which even old browsers obey.
function isolated(words, tag) {
  const plain = words.replace(DIRECTION_CONTROLS, "");
  return tag === "bdi" ? plain : plain.replace(RIGHT_TO_LEFT, "\u200e$&\u200e");
}

// A child is an element, text, a number or a list of them. One that is null or empty is left out.
export function element(tag, options, ...children) {
  const { style = {}, press = null, ...attributes } = options;
  const namespace = SVG_TAGS.includes(tag) ? SVG : HTML;
  const node = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) node.setAttribute(name, value);
  }
  for (const [name, value] of Object.entries(style)) {
    node.style.setProperty(name, value || "");
  }
  node.onclick = press;
  for (const child of children.flat()) {
    if (child instanceof Node) {
      node.append(child);
    } else if (child || child === 0) {
      node.append(isolated(String(child), tag));
    }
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

// A page's parts say how page.css lays it out, and where a warning covers nothing that matters.
export function layoutOf(main) {
  if (main.querySelector('[data-id="back"]')) return "form";
  if (main.querySelector(".slim")) return "watching";
  if (main.querySelector(".hand, .column")) return "seated crowded";
  return main.querySelector('[data-id="seat"]') ? "seated" : "";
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
