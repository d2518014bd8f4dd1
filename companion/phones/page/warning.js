// The warning names the taps that did not count and those that are waiting.

import { isOnline, link } from "./link.js";
import { dismissSeen, missed, slowTaps } from "./outbox.js";
import { element } from "./parts.js";

export function drawWarning(words) {
  const sentences = [...missedInWords(words), linkInWords(words)];
  const text = sentences.filter(Boolean).join(" · ");
  return element("div", { class: "warning", role: "alert", press: () => dismissSeen(0) }, text);
}

// A long warning is higher than the heading that it covers, so page.css is told its height.
export function makeRoomForWarning() {
  const height = document.querySelector(".warning").offsetHeight;
  document.body.style.setProperty("--warning-height", `${height}px`);
  document.body.classList.toggle("warned", height > 0);
}

function missedInWords(words) {
  const reasons = new Set(missed().map((miss) => miss.reason));
  return [...reasons].map((reason) => {
    const taps = missed().filter((miss) => miss.reason === reason);
    if (reason === words.unsure) return naming(taps, reason);
    return `${naming(taps, words.notCounted)} ${reason}`;
  });
}

function linkInWords(words) {
  if (link.wasCodeWrong) return words.wrongCode;
  const waiting = slowTaps();
  if (isOnline() && waiting.length) return naming(waiting, words.sending);
  if (link.status !== "offline") return "";
  if (waiting.length) return naming(waiting, words.offlineWith);
  return link.own ? words.offline : ""; // Until the phone is in, the page itself says so.
}

// Puts a list such as "+1 VP ×3, Undo" into the sentence.
function naming(taps, sentence) {
  const counts = new Map();
  for (const { label } of taps) counts.set(label, (counts.get(label) || 0) + 1);
  const names = [...counts].map(([label, count]) => (count > 1 ? `${label} ×${count}` : label));
  return sentence.replace("{taps}", () => names.join(", "));
}
