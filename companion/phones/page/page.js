// The page shows the scores, and this seat's own keys.
// It is drawn afresh after every tap and every message.

import { followForm, onBack } from "./back.js";
import { actionOf, closeForm, drawOpenForm, formHeading, isFormOpen, openForm } from "./forms.js";
import { drawHand, drawRevealKey } from "./hand.js";
import { drawJoining, submitCode } from "./joining.js";
import { ask, link, start } from "./link.js";
import { dismissSeen } from "./outbox.js";
import { box, button, element, layoutOf, person } from "./parts.js";
import { patchChildren } from "./patch.js";
import { drawPicture } from "./picture.js";
import { recall, remember } from "./storage.js";
import { isDoubleTap } from "./taps.js";
import { drawWarning, makeRoomForWarning } from "./warning.js";

const MOST_SEATS_IN_ONE_COLUMN = 6;

// Without a seat

function drawWatching(table, words) {
  const stopWatching = () => remember("watching", false);
  const takeSeat = button("take seat", "quiet", stopWatching, words.takeSeat);
  return [
    drawPicture(),
    box("latest slim", box("last", table.picture.slim_line), takeSeat),
  ];
}

function drawSeatChoice(table, words) {
  const seats = table.seats.map(drawSeat);
  const watch = () => remember("watching", true);
  return [
    box("heading", box("title", words.pickSeat)),
    box("note plain", table.title),
    box("note prompt", seatHint(table, words)),
    box(seats.length > MOST_SEATS_IN_ONE_COLUMN ? "list seats double" : "list seats", seats),
    button("watch", "quiet", watch, words.watch),
    drawPicture(),
  ];
}

function seatHint(table, words) {
  const isAnyTaken = table.seats.some((seat) => !seat.is_free);
  return link.own.news || (isAnyTaken ? words.seatTaken : "");
}

function drawSeat(seat, number) {
  const id = seat.is_free ? "sit" : "claim";
  const press = () => ask({ id, label: seat.name }, { seat: number });
  return button(`${id} ${number}`, seat.is_free ? "" : "hollow", press, person(seat));
}

// With a seat

function drawSeated(table, own) {
  const { keys = [], boxes = [], hand = null } = own.actions;
  const hasBoxes = boxes.length > 0;
  const isCrowded = hand !== null || hasBoxes;
  const name = button("seat", "bare", () => openForm(seatForm), person(table.seats[own.seat]));
  const undo = button("undo", "quiet", actionOf(own.undo), own.undo.label);
  const reveal = hand ? drawRevealKey(hand) : null;
  // An empty box stands in for a missing part, so that the parts after it keep their places.
  return [
    box("heading", name, box("about", table.title)),
    drawPicture(),
    hand ? box("hand", drawHand(hand)) : box(""),
    hasBoxes ? box("column", boxes.map(drawScoreBox)) : box(""),
    box(
      "foot",
      box("latest", box("last", table.last), undo),
      box(isCrowded ? "keys" : "keys tall", keys.map(drawKey), reveal),
    ),
  ];
}

function drawKey(key) {
  return button(key.id, key.is_main ? "main" : "", actionOf(key), key.label);
}

function drawScoreBox({ key, shown }) {
  const label = element("bdi", {}, key.label);
  const score = element("b", {}, shown);
  return button(key.id, shown ? "row" : "row hollow", actionOf(key), label, score);
}

function seatForm() {
  const seat = link.table.seats[link.own.seat];
  if (!seat) return null;
  const label = link.look.words.leaveSeat;
  const giveUpSeat = () => {
    ask({ id: "sit", label }, { seat: null });
    closeForm();
  };
  return [formHeading(person(seat)), button("leave", "", giveUpSeat, label)];
}

// The whole page

function drawContent(words) {
  const { table, own } = link;
  const joining = drawJoining(words);
  if (joining || !table) closeForm();
  if (joining) return joining;
  if (!table) return [box("message", words.noGame)];
  const form = drawOpenForm();
  if (form) return form;
  if (own.seat !== null) {
    remember("watching", false); // If it loses the seat, the page of seats must say why.
    return drawSeated(table, own);
  }
  if (recall("watching")) return drawWatching(table, words);
  return drawSeatChoice(table, words);
}

function applyLook(look) {
  const root = document.documentElement;
  const accent = link.table ? link.table.accent : look.colours.text;
  const colours = { ...look.colours, accent };
  for (const [name, colour] of Object.entries(colours)) {
    root.style.setProperty(`--${name}`, colour);
  }
  root.lang = look.language;
}

function draw() {
  applyLook(link.look);
  const words = link.look.words;
  const main = element("main", { "data-status": link.status }, drawContent(words));
  main.className = layoutOf(main);
  patchChildren(document.body, box("", main, drawWarning(words)));
  makeRoomForWarning();
  followForm(isFormOpen());
}

function beforeTap(event) {
  if (isDoubleTap(event)) {
    event.stopPropagation();
  } else {
    dismissSeen();
  }
}

document.addEventListener("click", beforeTap, { capture: true });
document.addEventListener("click", draw);
document.addEventListener("submit", submitCode);
addEventListener("resize", draw);
onBack(closeForm, draw);
start(draw);
