// The number pad shows the sum that the device will use, and its result.

import { closeForm, currentKey, formHeading, isLive, isTyping, openForm } from "./forms.js";
import { ask, link, playAndSeat } from "./link.js";
import { box, button, element } from "./parts.js";
import { SIGNS, spaced, total, typed } from "./sums.js";
import { repeating } from "./taps.js";

const DELETE = "delete";
const GAP = null;
const PAD_ROWS = [
  ["1", "2", "3", DELETE],
  ["4", "5", "6", "−"],
  ["7", "8", "9", "+"],
  [GAP, "0", GAP, "×"],
];
const SIGNS_THAT_GO_ON = ["+", "×"]; // Any other first tap starts a new number.
const LONGEST_LARGE_SUM = 12;

// Until something is typed, `sum` is null and the pad follows its box.
export function padForm(openedKey, sum = null) {
  const words = link.look.words;
  // The request rests on the key as it was when the player began to type.
  let keyWhenTyped = openedKey;
  let refusal = "";

  function type(character, shown) {
    const startsAfresh = sum === null && !SIGNS_THAT_GO_ON.includes(character);
    const result = typed(startsAfresh ? "" : shown, character);
    refusal = words[result.refusal];
    if (!refusal) sum = result.keys;
  }

  function deleteLast(shown) {
    refusal = "";
    sum = shown.slice(0, -1);
  }

  function confirm(key, shown) {
    const label = `${key.pad.title}: ${total(shown) || words.blank}`;
    const meantFor = playAndSeat();
    const reopen = () => meantFor === playAndSeat() && reopenPad(key.id, shown);
    ask({ ...keyWhenTyped, label }, { typed: shown }, reopen);
    const nextKey = currentKey(key.pad.then);
    if (nextKey) {
      openForm(padForm(nextKey));
    } else {
      closeForm();
    }
  }

  function drawCell(cell, shown) {
    if (cell === GAP) return box("");
    if (cell === DELETE) {
      const press = repeating(() => deleteLast(shown));
      return button("delete", "quiet small", press, words.delete);
    }
    const press = repeating(() => type(cell, shown));
    return button(cell, SIGNS.includes(cell) ? "quiet" : "", press, cell);
  }

  function whatHasChanged(key) {
    if (key.basis === keyWhenTyped.basis) return "";
    return key.pad.typed ? words.nowHolds.replace("#", key.pad.typed) : words.nowBlank;
  }

  function draw() {
    const key = currentKey(openedKey.id);
    if (!key) return null;
    if (sum === null) keyWhenTyped = key;
    const shown = sum === null ? key.pad.typed || "" : sum;
    const cells = PAD_ROWS.flat().map((cell) => drawCell(cell, shown));
    const press = isLive(key) ? () => confirm(key, shown) : null;
    const caution = refusal || whatHasChanged(key);
    return [
      formHeading(key.pad.title),
      box("note prompt beside-pad", caution ? box("caution", caution) : key.pad.hint),
      drawDisplay(key.pad.title, shown),
      box("pad", cells),
      box("foot keys", button("confirm", "main", press, key.pad.verb)),
    ];
  }

  draw.isTyping = () => sum !== null;
  return draw;
}

// The title shows here while a warning covers the heading.
function drawDisplay(title, keys) {
  const result = total(keys);
  const working = box("sum", keys === result ? "" : spaced(keys));
  const number = box(result ? "result" : "result blank", result || link.look.words.blank);
  const classes = keys.length > LONGEST_LARGE_SUM ? "display long" : "display";
  return element("div", { class: classes, "data-title": title }, working, number);
}

// A number that was refused comes back to be put right, unless the next is being typed.
function reopenPad(keyId, sum) {
  const key = currentKey(keyId);
  if (key && !isTyping()) openForm(padForm(key, sum));
}
