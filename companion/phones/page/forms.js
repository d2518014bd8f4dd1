// A form asks for whatever a key needs before it is sent.
// It is a function that draws the whole page, or returns null once it no longer applies.

import { ask, link } from "./link.js";
import { isFull, unanswered } from "./outbox.js";
import { padForm } from "./pad.js";
import { box, button, person } from "./parts.js";
import { repeating } from "./taps.js";

let shownForm = null;
let playOfForm = "";

export function openForm(form) {
  shownForm = form;
  playOfForm = link.table && link.table.play;
}

export function closeForm() {
  openForm(null);
}

export function isFormOpen() {
  return shownForm !== null;
}

// Returns the open form's parts, or null. A form that no longer applies is forgotten.
export function drawOpenForm() {
  if (shownForm && playOfForm === link.table.play) {
    const parts = shownForm();
    if (parts) return parts;
  }
  shownForm = null;
  return null;
}

export function formHeading(title) {
  const back = button("back", "quiet", closeForm, link.look.words.back);
  return box("heading", back, box("title", title));
}

// Keys

export function isLive(key) {
  // The device leaves is_live out when it is true.
  return key.is_live !== false && !isFull() && !mustWait(key);
}

// A key with a basis counts only once, and Undo must first learn which entry is the latest.
function mustWait(key) {
  const requests = unanswered().map((tap) => tap.request);
  if (key.id === "undo") return requests.length > 0;
  return requests.some(({ key: id, basis }) => id === key.id && basis && basis === key.basis);
}

// Returns what a tap on one of the device's keys does, or null if it is greyed out.
export function actionOf(key) {
  if (!isLive(key)) return null;
  if (key.pad) return () => openForm(padForm(key));
  if (key.picker) return () => openForm(pickerForm(key.id));
  const send = () => ask(key);
  if (key.basis) return send;
  // A key that takes nothing for granted, such as +1, means the same each time.
  return repeating(send);
}

// Returns the key as the device now offers it, if it still does.
export function currentKey(id) {
  const { keys = [], boxes = [] } = link.own.actions;
  const boxKeys = boxes.map((scoreBox) => scoreBox.key);
  return [...keys, ...boxKeys].find((key) => key.id === id);
}

// Says whether the open form holds typing that would be lost if another replaced it.
export function isTyping() {
  return Boolean(shownForm && shownForm.isTyping && shownForm.isTyping());
}

// The picker

function pickerForm(keyId) {
  const ticked = new Set();

  function flip(seat) {
    if (ticked.has(seat)) {
      ticked.delete(seat);
    } else {
      ticked.add(seat);
    }
  }

  function pick(key, picker) {
    const seats = picker.seats.filter((seat) => ticked.has(seat));
    ask({ ...key, label: `${picker.title} ${key.label}` }, { ticked: seats });
    closeForm();
  }

  function drawSeat(seat) {
    const classes = ticked.has(seat) ? "chosen" : "";
    return button(`tick ${seat}`, classes, () => flip(seat), person(link.table.seats[seat]));
  }

  function drawKey(key, picker) {
    const press = isLive(key) ? () => pick(key, picker) : null;
    return button(key.id, "", press, key.label);
  }

  return function draw() {
    const { picker } = currentKey(keyId) || {};
    if (!picker) return null;
    const seats = picker.seats.map(drawSeat);
    const keys = picker.keys.map((key) => drawKey(key, picker));
    return [
      formHeading(picker.title),
      box("note", picker.tick_words),
      box("list", seats),
      box("note", picker.pick_words),
      box("dice", keys),
    ];
  };
}
