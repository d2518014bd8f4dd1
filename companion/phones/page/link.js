// The link joins the device, stays in touch with it, and sends it requests.

import { recall, remember } from "./storage.js";

// A goodbye with one of these numbers gives the link that status. server.py has the same numbers.
const GOODBYES = { 4001: "unknown", 4002: "full", 4003: "replaced" };

const PING_MS = 2500;
const LONGEST_SILENCE_MS = 6000;
const RETRY_MS = 1000;
const SLOW_ANSWER_MS = 400;
const LONGEST_CODE = 32;

// The page is drawn from this. The device sends look, table and own, which messages.py describes.
export const link = {
  status: "offline", // It is "online", "offline", or one of GOODBYES.
  look: null,
  table: null,
  own: null,
  refusal: "",
  wasCodeWrong: false,
};

let socket = null;
let timer = null; // It leads to the next ping, or to the next try at connecting.
let onChange = null;
let code = "";
let lastHeard = 0;
let serverTime = 0; // It comes with each frame, and goes back with each request.
let requestNumber = 0;
let unanswered = [];

// Connecting

export function start(draw) {
  onChange = draw;
  joinWithScannedCode();
  addEventListener("hashchange", joinWithScannedCode);
  addEventListener("offline", () => {
    if (socket) hangUp("offline");
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && socket && isSilent()) connect();
  });
}

function joinWithScannedCode() {
  const scanned = location.hash.replace("#", "");
  history.replaceState(null, "", "/"); // Sharing the address must not share the code.
  joinWith(scanned);
}

export function joinWith(typed) {
  const lettersAndDigits = typed.toUpperCase().replace(/[^A-Z0-9]/g, "");
  code = lettersAndDigits.slice(0, LONGEST_CODE);
  connect();
}

export function connect() {
  link.wasCodeWrong = false;
  hangUp(isOnline() ? "offline" : link.status);
  clearTimeout(timer); // Hanging up may have planned another try.
  lastHeard = Date.now();
  socket = new WebSocket(`ws://${location.host}/play`);
  socket.onopen = sayHello;
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = hearGoodbye;
  timer = setTimeout(keepInTouch, PING_MS);
}

function sayHello() {
  const token = recall("token") ?? "";
  send({ type: "hello", token, code });
}

function hearGoodbye(event) {
  link.wasCodeWrong = code !== "" && !isOnline();
  hangUp(GOODBYES[event.code] ?? "offline");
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
  if (status === "unknown") {
    link.table = null;
    link.own = null;
    unanswered = [];
  }
  if (status === "offline") {
    timer = setTimeout(connect, RETRY_MS);
  }
  onChange();
}

// Staying in touch

export function isOnline() {
  return link.status === "online";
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
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify(message));
  }
}

// A frame holds only the parts that have changed.
function hear(frame) {
  const { at, token, ...news } = frame;
  lastHeard = Date.now();
  serverTime = at;
  const playBefore = link.table?.play;
  Object.assign(link, news);
  if (link.table?.play !== playBefore) link.refusal = "";
  if (news.own) hearAnswers(news.own);
  if (token) hearWelcome(token);
  if (Object.keys(news).length > 0) onChange();
}

function hearAnswers(own) {
  const [refusedNumber, reason] = own.refusal;
  const refused = unanswered.find((pending) => pending.request.number === refusedNumber);
  if (refused) {
    refused.ifRefused?.();
    link.refusal = reason;
  }
  unanswered = unanswered.filter((pending) => pending.request.number > own.answered);
}

function hearWelcome(token) {
  remember("token", token);
  link.status = "online";
  // Sending again is safe, since the device knows a repeat, and a request that is too old.
  for (const pending of unanswered) {
    send(pending.request);
  }
}

// Asking

// Says whether an answer is taking long enough for the player to notice.
export function isWaiting() {
  return unanswered.some((pending) => Date.now() - pending.sentAt >= SLOW_ANSWER_MS);
}

// Tells the device that a key was pressed. `fields` holds whatever was typed or picked for it.
export function ask(key, fields = {}, ifRefused = null) {
  if (!isOnline()) return;
  requestNumber = Math.max(requestNumber, link.own.answered) + 1;
  const request = {
    type: "request",
    number: requestNumber,
    at: serverTime,
    play: link.table.play,
    seat: link.own.seat,
    key: key.id,
    basis: key.basis,
    ...fields,
  };
  link.refusal = "";
  unanswered.push({ request, ifRefused, sentAt: Date.now() });
  setTimeout(showIfWaiting, SLOW_ANSWER_MS + 20); // The margin allows for a timer that is early.
  send(request);
}

function showIfWaiting() {
  if (isWaiting()) onChange();
}
