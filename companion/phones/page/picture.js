// Draws the device's Table view. As on the device, places stretch and letters and shapes do not.

import { link } from "./link.js";
import { box, element } from "./parts.js";
import { patchChildren } from "./patch.js";

const READABLE = 13; // On a phone, smaller text grows to this many pixels if it has the room.
const SMALLEST_LONG_NAME = 10; // It would rather be cut than have fewer pixels than this.
const SHORT_NAME = 8; // This is in letters.
const SMALLEST = 11; // This size is on the device's page.
const BEFORE_WRAPPING = 0.88;
const BEFORE_CUTTING = 0.6;
const LINE_HEIGHT = 1.17;
const BASELINE = 0.35; // It lies this share of the size below the middle of its line.
const ANCHORS = { left: ["start", 0], center: ["middle", 0.5], right: ["end", 1] };

const ruler = document.createElement("canvas").getContext("2d");

export function drawPicture() {
  queueMicrotask(paint); // By then the figure is on the page.
  return element("figure", {});
}

function paint() {
  const figure = document.querySelector("figure");
  if (!figure) return;
  const { width, height, stretch, marks } = link.table.picture;
  const even = Math.min(figure.clientWidth / width, figure.clientHeight / height);
  const x = Math.min(figure.clientWidth / width, stretch * even);
  const y = Math.min(figure.clientHeight / height, stretch * even);
  const drawn = marks.map((mark) => DRAWERS[mark.type](mark, { x, y, even }));
  const svg = element("svg", { width: width * x, height: height * y }, drawn);
  patchChildren(figure, box("", svg));
}

// Edges fall on whole pixels, so that boxes meet with no seam.
function roomOf({ rect: [left, top, width, height] }, scale) {
  const x = Math.round(left * scale.x);
  const y = Math.round(top * scale.y);
  const right = Math.round((left + width) * scale.x);
  const bottom = Math.round((top + height) * scale.y);
  return { x, y, width: right - x, height: bottom - y };
}

function drawBox(mark, scale) {
  const room = roomOf(mark, scale);
  const rx = Math.min(mark.radius * scale.even, room.width / 2, room.height / 2);
  if (!mark.line) return element("rect", { ...room, rx, fill: mark.colour });
  const pen = { fill: "none", stroke: mark.colour, "stroke-width": mark.line * scale.even };
  return element("rect", { ...room, rx, ...pen });
}

function drawShape({ centre: [x, y], path, colour }, scale) {
  const transform = `translate(${x * scale.x} ${y * scale.y}) scale(${scale.even})`;
  return element("path", { d: path, transform, fill: colour });
}

function drawText(mark, scale) {
  const room = roomOf(mark, scale);
  const { size, lines } = fitted(mark, room, scale.even);
  const [anchor, share] = ANCHORS[mark.align || "center"];
  const x = room.x + share * room.width;
  const top = room.y + (room.height - (lines.length - 1) * LINE_HEIGHT * size) / 2;
  const texts = lines.flatMap((line, number) => {
    const y = top + (BASELINE + number * LINE_HEIGHT) * size;
    return [element("text", { x, y }, line), " "];
  });
  const style = { font: fontOf(mark, size), fill: mark.colour, "text-anchor": anchor };
  return element("g", { "data-name": mark.name, style }, texts);
}

const DRAWERS = { box: drawBox, shape: drawShape, text: drawText };

// Text shrinks, then wraps if it may, and then ends in "…".

function fontOf(mark, size) {
  return `${mark.bold ? 700 : 400} ${size}px Roboto, system-ui, sans-serif`;
}

function fitted(mark, room, scale) {
  const largest = Math.max(mark.size * scale, Math.min(READABLE, room.height));
  const least = Math.min(largest, leastSize(mark, scale));
  ruler.font = fontOf(mark, BEFORE_WRAPPING * largest);
  const fits = (line) => ruler.measureText(line).width <= room.width;
  const wraps = mark.wrap && (mark.text.includes("\n") || !fits(mark.text));
  for (let size = largest; ; size = Math.max(least, 0.96 * size)) {
    ruler.font = fontOf(mark, size);
    const lines = wraps ? wrapped(mark.text, fits) : [mark.text];
    const most = Math.max(1, Math.floor(room.height / (LINE_HEIGHT * size)));
    if (lines.length <= most && lines.every(fits)) return { size, lines };
    if (size <= least) {
      if (mark.shorter) return { size, lines: [cut(shorterOf(mark, fits), fits)] };
      const rest = lines.splice(most - 1).join(" ");
      return { size, lines: [...lines, rest].filter(Boolean).map((line) => cut(line, fits)) };
    }
  }
}

function leastSize(mark, scale) {
  if (/^[−+]?[\d.,]+$/.test(mark.text)) return 1; // A number would rather be tiny than be cut.
  if (mark.wrap) return SMALLEST * scale;
  const least = Math.max(SMALLEST, BEFORE_CUTTING * mark.size) * scale;
  const isName = link.table.seats.some((seat) => seat.name === mark.text);
  return isName && mark.text.length > SHORT_NAME ? Math.max(least, SMALLEST_LONG_NAME) : least;
}

function wrapped(text, fits) {
  return text.split("\n").flatMap((paragraph) => {
    const [first, ...words] = paragraph.split(" ");
    const lines = [first];
    for (const word of words) {
      const line = lines.pop();
      lines.push(...(fits(`${line} ${word}`) ? [`${line} ${word}`] : [line, word]));
    }
    return lines;
  });
}

function shorterOf({ shorter }, fits) {
  return shorter.find(fits) || shorter[shorter.length - 1];
}

function cut(line, fits) {
  if (fits(line)) return line;
  const letters = line.match(/\P{M}\p{M}*|\p{M}/gu);
  const shortened = () => `${letters.join("").trim()}…`;
  while (letters.length > 1 && !fits(shortened())) letters.pop();
  return shortened();
}
