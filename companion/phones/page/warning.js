// The warning names the taps that did not count and those that are waiting.

import { link } from "./link.js";
import { dismissSeen, missed, slowTaps } from "./outbox.js";
import { element } from "./parts.js";

export function drawWarning(words) {
  const sentences = [...missedInWords(words), linkInWords(words)];
  const text = sentences.filter(Boolean).join(" · ");
  return element("div", { class: "warning", role: "alert", press: () => dismissSeen(0) }, text);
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
  if (!link.own) return "";
  const waiting = slowTaps();
  if (link.status !== "offline") return waiting.length ? naming(waiting, words.sending) : "";
  return waiting.length ? naming(waiting, words.offlineWith) : words.offline;
}

// Puts a list such as "+1 VP ×3, Undo" into the sentence.
function naming(taps, sentence) {
  const counts = new Map();
  for (const { label } of taps) counts.set(label, (counts.get(label) || 0) + 1);
  const names = [...counts].map(([label, count]) => (count > 1 ? `${label} ×${count}` : label));
  return sentence.replace("{taps}", () => names.join(", "));
}
