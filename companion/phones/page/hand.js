// A hand of cards stays on this phone until Reveal. The device says each symbol's band.
// `hand` is the device's HandPicker. A card is a list of symbols' ids, or null until it is entered.

import { closeForm, formHeading, isLive, openForm } from "./forms.js";
import { ask, link, playAndSeat } from "./link.js";
import { box, button, element } from "./parts.js";
import { recall, remember } from "./storage.js";

const OTHER_HANDS_KEPT = 7;

// Remembering the cards

function recallTrades() {
  const trades = recall("trades") || {};
  return trades[playAndSeat()] || [];
}

function rememberTrade(trade) {
  const all = Object.entries(recall("trades") || {});
  const others = all.filter(([id]) => id !== playAndSeat());
  const kept = Object.fromEntries(others.slice(-OTHER_HANDS_KEPT));
  kept[playAndSeat()] = [...recallTrades(), trade];
  remember("trades", kept);
}

// The hand is the last one that the device scored, with the trades of the rounds since.
// So a correction or an undo on the device needs no help from here.
function cardsOf(hand) {
  const shown = hand.shown || { round: 0, cards: hand.titles.map(() => null) };
  const cards = [...shown.cards];
  for (const trade of recallTrades()) {
    if (trade.round > shown.round) cards[placeOf(trade, cards)] = trade.taken;
  }
  return cards;
}

// The device may have the same cards in another order.
function placeOf(trade, cards) {
  const isGiven = (card) => String(card) === String(trade.given);
  const place = cards.findIndex(isGiven);
  return place < 0 || isGiven(cards[trade.place]) ? trade.place : place;
}

// Symbols

// Returns the card's symbol of each kind. One that has not been chosen is undefined.
function symbolsOf(hand, card) {
  return hand.symbols.map((choices, kind) => {
    return choices.find((symbol) => card && symbol.id === card[kind]);
  });
}

function drawSymbol(hand, symbol) {
  if (!symbol) return box("symbol empty");
  const band = hand.bands[symbol.band];
  const dot = symbol.dot ? element("i", { style: { background: symbol.dot } }) : null;
  const name = element("span", {}, symbol.name);
  const initial = band ? element("small", { style: { color: band.ink } }, band.initial) : null;
  const style = band ? { background: band.fill } : {};
  return element("div", { class: "symbol", style }, dot, name, initial);
}

// Draws a column for each kind of symbol. `drawChoice` takes a symbol, its kind and its place.
function drawChoices(hand, title, note, drawChoice) {
  const columns = hand.symbols.map((symbols, kind) => {
    const choices = symbols.map((symbol, place) => drawChoice(symbol, kind, place));
    return box("list", choices);
  });
  return [formHeading(title), box("note prompt", note), box("columns", columns)];
}

// Ousting

// A faction on the track leaves a hole, so that no key ever moves.
function oustForm(round) {
  function oust(key) {
    ask(key);
    closeForm();
  }

  return function draw() {
    const hand = link.own.actions.hand;
    if (!hand || hand.round !== round) return null;
    return drawChoices(hand, hand.oust.key.label, hand.oust.note, (symbol, kind, place) => {
      const key = hand.oust.keys[kind][place];
      const press = isLive(key) ? () => oust(key) : null;
      const isInGrid = symbol.band === undefined;
      return button(key.id, "face", press, drawSymbol(hand, isInGrid ? symbol : null));
    });
  };
}

// Entering a card

// The card changes only once all its symbols are chosen.
function cardForm(place) {
  const card = [];

  function choose(hand, kind, symbol) {
    card[kind] = symbol.id;
    const isComplete = !symbolsOf(hand, card).includes(undefined);
    if (isComplete) putInHand(hand, place, card);
  }

  return function draw() {
    const hand = link.own.actions.hand;
    if (!hand || hand.score) return null;
    return drawChoices(hand, hand.titles[place], link.look.words.pickSymbols, (symbol, kind) => {
      const classes = card[kind] === symbol.id ? "face ringed" : "face";
      return button(symbol.id, classes, () => choose(hand, kind, symbol), drawSymbol(hand, symbol));
    });
  };
}

// A new hand goes on to its next card.
function putInHand(hand, place, card) {
  rememberTrade({ round: hand.round, place, given: cardsOf(hand)[place], taken: card });
  const cards = cardsOf(hand);
  if (cards.includes(null)) {
    openForm(cardForm(cards.indexOf(null)));
  } else {
    closeForm();
  }
}

// Showing the hand

export function drawHand(hand) {
  const cards = cardsOf(hand);
  const entered = cards.filter((card) => card !== null);
  const symbols = entered.flatMap((card) => symbolsOf(hand, card));
  const countIn = (number) => symbols.filter((symbol) => symbol.band === number).length;
  const score = hand.score || hand.bands.map((_band, number) => countIn(number));
  const bands = hand.bands.map((band, number) => drawBand(band, number, score[number]));
  const unplaced = hand.unplaced[countIn(undefined)];
  const rows = cards.map((card, place) => drawCard(hand, card, place));
  return [
    box("bands", bands),
    box("note", hand.score ? "" : unplaced || link.look.words.yourHand),
    box("cards", rows),
    box("note", hint(hand, cards)),
  ];
}

function drawBand(band, number, amount) {
  const name = element("small", { style: { color: band.ink } }, band.name);
  const count = element("b", { "data-id": `band ${number}` }, amount);
  return element("div", { class: "band", style: { background: band.fill } }, name, count);
}

function drawCard(hand, card, place) {
  const trade = hand.score ? null : () => openForm(cardForm(place));
  const symbols = symbolsOf(hand, card).map((symbol) => drawSymbol(hand, symbol));
  return button(`card ${place}`, "card", trade, symbols);
}

function hint(hand, cards) {
  if (hand.score) return hand.about;
  if (cards.includes(null)) return link.look.words.enterCards;
  return hand.about || link.look.words.tradeCard;
}

// Both keys are always there, so that Reveal never appears under a finger that meant to oust.
export function drawRevealKey(hand) {
  const cards = cardsOf(hand);
  const isReady = isLive(hand.reveal) && !cards.includes(null);
  const reveal = isReady ? () => ask(hand.reveal, { cards }) : null;
  const oust = isLive(hand.oust.key) ? () => openForm(oustForm(hand.round)) : null;
  return [
    button("oust", "oust", oust, hand.oust.key.label),
    button("reveal", "main reveal", reveal, hand.reveal.label),
  ];
}
