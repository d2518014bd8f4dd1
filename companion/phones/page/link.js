// The link joins the device, stays in touch with it, and sends it the outbox.

import { codeInAddress, showInAddress } from "./address.js";
import device from "./look.js";
import * as outbox from "./outbox.js";
import { recall, remember } from "./storage.js";

// A goodbye with one of these numbers gives the link that status. server.py has the same numbers.
const GOODBYES = {
  4001: "unknown",
  4002: "full",
  4003: "replaced",
  4005: "removed",
  4006: "turnedOff",
};
const SHUT_OUT = ["unknown", "removed", "turnedOff"];

const PING_MS = 2500;
const LONGEST_SILENCE_MS = 6000;
const RETRY_MS = 1000;
const GLANCE_MS = 1000;

// The page is drawn from this. The device sends look, table and own, which views.py describes.
export const link = {
  status: "connecting", // It is "connecting", "online", "offline", or one of GOODBYES.
  look: device.look,
  table: null,
  own: null,
  wasCodeWrong: false,
};

let socket = null;
let timer = null; // It leads to the next ping, or to the next try at connecting.
let onChange = null;
let lastHeard = 0;
let serverTime = 0; // The last frame was sent at this many seconds by the server's clock.
let lastSent = 0; // This socket has carried the taps up to this number.
let socketsToken = "";

// Connecting

export function start(draw) {
  onChange = draw;
  joinWith(codeInAddress());
  addEventListener("hashchange", () => joinWith(codeInAddress()));
  addEventListener("offline", () => socket && hangUp("offline"));
  addEventListener("online", () => link.status === "offline" && connect());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && socket && isSilent()) connect();
  });
}

export function joinWith(code) {
  showInAddress(code);
  connect();
}

export function connect() {
  link.wasCodeWrong = false;
  hangUp(isOnline() ? "offline" : link.status);
  clearTimeout(timer); // Hanging up may have planned another try.
  lastHeard = Date.now();
  socket = new WebSocket(`ws://${location.host}/play`);
  socketsToken = token();
  socket.onopen = () => send({ type: "hello", token: socketsToken, code: codeInAddress() });
  socket.onmessage = unlessReplaced((event) => hear(JSON.parse(event.data)));
  socket.onclose = unlessReplaced((event) => hearGoodbye(GOODBYES[event.code] || "offline"));
  timer = setTimeout(keepInTouch, PING_MS);
}

// A tab that slept may wake to old news. It must not touch the taps of one that has joined since.
function unlessReplaced(listener) {
  return (event) => {
    if (token() && token() !== socketsToken) {
      hangUp("replaced");
    } else {
      listener(event);
    }
  };
}

function token() {
  return recall("token") || "";
}

function hearGoodbye(status) {
  if (status === "unknown" && token()) {
    // Phones went off while this one was away, and its last answers are forgotten.
    leave("turnedOff", link.look.words.unsure);
  } else if (status === "unknown") {
    link.wasCodeWrong = codeInAddress() !== "";
    hangUp(isShutOut() ? link.status : status);
  } else if (SHUT_OUT.includes(status)) {
    leave(status, link.look.words[status]);
  } else {
    hangUp(status);
  }
}

function leave(status, aboutWaitingTaps) {
  outbox.giveUp(aboutWaitingTaps);
  remember("token", "");
  link.table = null;
  link.own = null;
  hangUp(status);
  // A removed phone is told so even when it has come with the new code.
  if (status === "removed" && codeInAddress() !== recall("code")) connect();
}

function hangUp(status) {
  clearTimeout(timer);
  if (socket) {
    socket.onopen = null;
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
  }
  socket = null;
  link.status = status;
  if (status === "offline") {
    timer = setTimeout(connect, RETRY_MS);
  }
  onChange();
}

// Staying in touch

export function isOnline() {
  return link.status === "online";
}

export function isShutOut() {
  return SHUT_OUT.includes(link.status);
}

function isSilent() {
  return Date.now() - lastHeard > LONGEST_SILENCE_MS;
}

function keepInTouch() {
  if (isSilent()) {
    hangUp("offline");
    return;
  }
  if (isOnline()) send({ type: "ping" });
  timer = setTimeout(keepInTouch, PING_MS);
}

function send(message) {
  socket.send(JSON.stringify(message));
}

// A frame holds only the parts that have changed.
function hear(frame) {
  const { at, token: given, ...news } = frame;
  lastHeard = Date.now();
  serverTime = at;
  const playBefore = link.table && link.table.play;
  Object.assign(link, news);
  const playNow = link.table && link.table.play;
  if (playBefore && playBefore !== playNow) outbox.dismissSeen(GLANCE_MS);
  if (given && given !== token()) startAfresh(given);
  if (news.own) outbox.hearAnswers(news.own);
  if (given) {
    remember("code", codeInAddress());
    link.status = "online";
    lastSent = 0; // Sending again is safe, since the device knows a repeat.
  }
  if (isOnline()) sendOutbox(); // Another tab may have left a tap there.
  if (Object.keys(news).length > 0) onChange();
}

function startAfresh(newToken) {
  outbox.giveUp(link.look.words.unsure);
  remember("token", newToken);
  socketsToken = newToken;
}

// Asking

export function playAndSeat() {
  return link.table && `${link.table.play} ${link.own.seat}`;
}

// Tells the device that a key was pressed. `fields` holds whatever was typed or picked for it.
export function ask(key, fields = {}, ifRefused = null) {
  const { table, own } = link;
  const request = { play: table.play, seat: own.seat, key: key.id, basis: key.basis, ...fields };
  outbox.add(request, key.label, ifRefused);
  setTimeout(onChange, outbox.SLOW_MS + 20); // The margin allows for a timer that is early.
  if (isOnline()) sendOutbox();
}

function sendOutbox() {
  for (const { number, madeAt, request } of outbox.dueToSend()) {
    if (number <= lastSent) continue;
    const at = serverTime + (madeAt - lastHeard) / 1000;
    send({ type: "request", number, at, heard: link.own.answered, ...request });
    lastSent = number;
  }
}
