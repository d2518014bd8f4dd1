// These pages show until the phone has been let in, and once it has been shut out.

import { asCode, codeInAddress } from "./address.js";
import { connect, isShutOut, joinWith, link } from "./link.js";
import device from "./look.js";
import { box, button, element } from "./parts.js";

// Returns null once the phone is in.
export function drawJoining(words) {
  const { status, own } = link;
  if (isShutOut()) return drawCodeEntry(words, words[status]);
  if (status === "full") return drawTurnedAway(words.full, words.join);
  if (status === "replaced") return drawTurnedAway(words.replaced, words.useHere);
  if (own) return null;
  return status === "offline" ? drawOutOfReach(words) : [box("message", words.connecting)];
}

function drawCodeEntry(words, reason) {
  const input = element("input", {
    "aria-label": words.code,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  // The button submits its form, so its own action has nothing to do.
  const join = button("join", "main", () => {}, words.join);
  const message = box("message", box("", reason), box("", words.scan));
  return [message, element("form", { class: "list" }, input, join)];
}

export function submitCode(event) {
  event.preventDefault();
  joinWith(asCode(event.target.querySelector("input").value));
}

function drawTurnedAway(reason, label) {
  return [box("message", reason), button("again", "main", connect, label)];
}

// Some versions of Safari open a socket only to a name.
function drawOutOfReach(words) {
  const name = device.localName;
  if (!name || name === location.hostname) return [box("message", words.outOfReach)];
  const host = `${name}:${location.port}`;
  const byName = element("a", { href: `http://${host}/#${codeInAddress()}` }, host);
  return [box("message", words.outOfReach, element("p", {}, words.tryName, " ", byName))];
}
