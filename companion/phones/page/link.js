// The line to the device: joining, staying in touch, and asking.

const GOODBYES = { 4001: "unknown", 4002: "full", 4003: "replaced" }; // as in server.py
const PING = 2500, SILENCE = 6000, RETRY = 1000, SLOW = 400; // ms

export const link = { status: "offline", look: null, table: null, own: null, refusal: "" };
let socket, timer, changed, heard = 0, at = 0, number = 0, code = "", unanswered = [];

// A browser may refuse to store anything. The page then lasts until it is reloaded.
const memory = new Map();

export function recall(name) {
  try {
    return memory.get(name) ?? JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    memory.delete(name);
  } catch {
    memory.set(name, value);
  }
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function hangUp(status) {
  clearTimeout(timer);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  link.status = status;
  if (status === "unknown") {
    link.table = link.own = null;
    unanswered = [];
  }
  if (status === "offline") timer = setTimeout(connect, RETRY);
  changed();
}

function keepInTouch() {
  if (Date.now() - heard > SILENCE) return hangUp("offline");
  if (link.status === "online") send({ type: "ping" });
  timer = setTimeout(keepInTouch, PING);
}

export function connect(typed = code) {
  code = typed.toUpperCase().replace(/[^A-Z0-9]/g, "").slice(0, 32);
  link.wasWrong = false;
  hangUp(link.status === "online" ? "offline" : link.status);
  clearTimeout(timer);
  heard = Date.now();
  socket = new WebSocket(`ws://${location.host}/play`);
  socket.onopen = () => send({ type: "hello", token: recall("token") ?? "", code });
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = (event) => {
    link.wasWrong = Boolean(code) && link.status !== "online";
    hangUp(GOODBYES[event.code] ?? "offline");
  };
  timer = setTimeout(keepInTouch, PING);
}

function hear({ at: time, token, ...news }) {
  heard = Date.now();
  at = time;
  const play = link.table?.play;
  Object.assign(link, news);
  if (link.table?.play !== play) link.refusal = "";
  if (news.own) {
    const [refused, why] = news.own.refusal;
    const ours = unanswered.find((it) => it.request.number === refused);
    if (ours) {
      ours.ifRefused?.();
      link.refusal = why;
    }
    unanswered = unanswered.filter((it) => it.request.number > news.own.answered);
  }
  if (token) {
    remember("token", token);
    link.status = "online";
    unanswered.forEach((it) => send(it.request)); // The device knows a repeat, and one that is too old.
  }
  if (Object.keys(news).length) changed();
}

export const isWaiting = () => unanswered.some((it) => Date.now() - it.sent >= SLOW);

export function ask(key, more = {}, ifRefused = null) {
  if (link.status !== "online") return;
  number = Math.max(number, link.own.answered) + 1;
  const about = { play: link.table.play, seat: link.own.seat, key: key.id, basis: key.basis };
  const request = { type: "request", number, at, ...about, ...more };
  link.refusal = "";
  unanswered.push({ request, ifRefused, sent: Date.now() });
  setTimeout(() => isWaiting() && changed(), SLOW + 20);
  send(request);
}

function readCode() {
  const scanned = location.hash.slice(1);
  history.replaceState(null, "", "/"); // so that the code is not shared with the address
  connect(scanned);
}

export function start(onChange) {
  changed = onChange;
  readCode();
  addEventListener("hashchange", readCode);
  addEventListener("offline", () => socket && hangUp("offline"));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && socket && Date.now() - heard > SILENCE) connect();
  });
}
