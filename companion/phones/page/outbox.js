// Every tap waits here, through reloads too, until it has counted or its owner has been told.

import { recall, remember } from "./storage.js";

export const SLOW_MS = 300; // A player notices an answer that takes this long.
const MOST_UNANSWERED = 100; // limits.py has the same number.
// A tap is kept this long after its answer, in case the device loses power before it has saved.
const KEPT_MS = 15000;
const READING_MS = 3000;

const ifRefused = new Map();
let box = load();

// Another tab may have changed the outbox, so it is loaded before each change.
function load() {
  return recall("outbox") || { last: 0, answered: 0, taps: [], missed: [] };
}

function save(changes) {
  box = { ...box, ...changes };
  remember("outbox", box);
}

// Taps

export function unanswered() {
  return box.taps.filter((tap) => tap.number > box.answered);
}

// After a power cut more may be waiting than the device keeps refusals for, so the rest go later.
export function dueToSend() {
  return unanswered().slice(0, MOST_UNANSWERED);
}

export function slowTaps() {
  return unanswered().filter((tap) => Date.now() - tap.madeAt >= SLOW_MS);
}

export function isFull() {
  return unanswered().length >= MOST_UNANSWERED;
}

export function add(request, label, onRefusal) {
  box = load();
  const number = Math.max(box.last, box.answered) + 1;
  const tap = { number, madeAt: Date.now(), request, label };
  if (onRefusal) ifRefused.set(number, onRefusal);
  // Trying a key again ends its refusal. One more +1 is another tap, and does not.
  const isRetry = (miss) => miss.key === request.key && (request.basis || onRefusal);
  const missed = box.missed.filter((miss) => !isRetry(miss));
  save({ last: number, taps: [...box.taps, tap], missed });
}

// After a power cut `answered` may go down, and the taps above it wait again.
export function hearAnswers({ answered, refusals }) {
  box = load();
  const reasons = new Map(refusals);
  const refused = box.taps.filter((tap) => reasons.has(tap.number));
  const others = box.taps.filter((tap) => !reasons.has(tap.number));
  const taps = others.map((tap) => withAnswerTime(tap, answered)).filter(isKept);
  const missed = refused.map((tap) => missOf(tap, reasons.get(tap.number)));
  save({ answered, taps, missed: [...box.missed, ...missed] });
  for (const [number, onRefusal] of ifRefused) {
    if (reasons.has(number)) onRefusal();
    if (number <= answered) ifRefused.delete(number);
  }
}

function withAnswerTime(tap, answered) {
  if (tap.number > answered) return { ...tap, answeredAt: null };
  return { ...tap, answeredAt: tap.answeredAt || Date.now() };
}

function isKept(tap) {
  return !tap.answeredAt || Date.now() - tap.answeredAt < KEPT_MS;
}

// Empties the outbox, since the device will answer this phone no more.
export function giveUp(reason) {
  box = load();
  const missed = unanswered().map((tap) => missOf(tap, reason));
  save({ last: 0, answered: 0, taps: [], missed: [...box.missed, ...missed] });
  ifRefused.clear();
}

// Taps that did not count

function missOf(tap, reason) {
  return { key: tap.request.key, label: tap.label, reason, toldAt: Date.now() };
}

export function missed() {
  return box.missed;
}

// A miss outlasts a run of quick taps, so that its owner has time to read it.
export function dismissSeen(readingMs = READING_MS) {
  box = load();
  save({ missed: box.missed.filter((miss) => Date.now() - miss.toldAt < readingMs) });
}
