// The page shows the scores, and this seat's own keys.
// It is drawn afresh after every tap and every message.

import { actionOf, closeForm, drawOpenForm, formHeading, openForm } from "./forms.js";
import { drawHand, drawRevealKey } from "./hand.js";
import { ask, connect, isOnline, isWaiting, joinWith, link, start } from "./link.js";
import { box, button, element, layoutOf, person } from "./parts.js";
import { patchChildren } from "./patch.js";
import { drawPicture } from "./picture.js";
import { recall, remember } from "./storage.js";
import { isDoubleTap } from "./taps.js";

const MOST_SEATS_IN_ONE_COLUMN = 6;

// Before the phone is let in

function drawCodeEntry(words) {
  const input = element("input", {
    "aria-label": words.code,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  // The button submits its form, so its own action has nothing to do.
  const join = button("join", "main", () => {}, words.join);
  return [box("message", words.unknown), element("form", { class: "list" }, input, join)];
}

function drawTurnedAway(reason, label) {
  return [box("message", reason), button("again", "main", connect, label)];
}

// Without a seat

// With null, the phone gives up its seat.
function sit(seat) {
  ask({ id: "sit" }, { seat });
}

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
  const isAnyTaken = table.seats.some((seat) => !seat.is_free);
  const watch = () => remember("watching", true);
  return [
    box("heading", box("title", words.pickSeat)),
    box("note plain", table.title),
    box(seats.length > MOST_SEATS_IN_ONE_COLUMN ? "list double" : "list", seats),
    box("note", isAnyTaken ? words.seatTaken : ""),
    button("watch", "quiet", watch, words.watch),
    drawPicture(),
  ];
}

function drawSeat(seat, number) {
  const press = seat.is_free && isOnline() ? () => sit(number) : null;
  return button(`sit ${number}`, "", press, person(seat));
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
  const press = isOnline() ? giveUpSeat : null;
  return [formHeading(person(seat)), button("leave", "", press, link.look.words.leaveSeat)];
}

function giveUpSeat() {
  sit(null);
  closeForm();
}

// The whole page

function drawContent(words) {
  const { status, table, own } = link;
  if (status === "unknown") return drawCodeEntry(words);
  if (status === "full") return drawTurnedAway(words.full, words.join);
  if (status === "replaced") return drawTurnedAway(words.replaced, words.useHere);
  if (!own) return [box("message")]; // The phone has not been let in yet.
  if (!table) return [box("message", words.noGame)];
  const form = drawOpenForm();
  if (form) return form;
  if (own.seat !== null) return drawSeated(table, own);
  if (recall("watching")) return drawWatching(table, words);
  return drawSeatChoice(table, words);
}

function warningText(words) {
  if (link.status === "offline") return link.own ? words.offline : "";
  if (link.status === "unknown") return link.wasCodeWrong ? words.wrongCode : "";
  if (isWaiting()) return words.sending;
  return link.refusal;
}

function applyLook(look) {
  const root = document.documentElement;
  const accent = link.table?.accent ?? look.colours.text;
  const colours = { ...look.colours, accent };
  for (const [name, colour] of Object.entries(colours)) {
    root.style.setProperty(`--${name}`, colour);
  }
  root.lang = look.language;
}

function draw() {
  if (!link.look) return;
  applyLook(link.look);
  const words = link.look.words;
  const main = element("main", { "data-status": link.status }, drawContent(words));
  main.className = layoutOf(main);
  const warning = element("div", { class: "warning", role: "alert" }, warningText(words));
  patchChildren(document.body, box("", main, warning));
}

function beforeTap(event) {
  if (isDoubleTap(event)) {
    event.stopPropagation();
  } else {
    link.refusal = "";
  }
}

function submitCode(event) {
  event.preventDefault();
  joinWith(event.target.querySelector("input").value);
}

document.addEventListener("click", beforeTap, { capture: true });
document.addEventListener("click", draw);
document.addEventListener("submit", submitCode);
start(draw);
