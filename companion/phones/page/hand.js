// A hand of cards stays on this phone until Reveal. The device says each symbol's band.
// `hand` is the device's HandPicker. A card is a list of symbols' ids, or null until it is entered.

import { closeForm, formHeading, isLive, openForm } from "./forms.js";
import { ask, link } from "./link.js";
import { box, button, element } from "./parts.js";
import { recall, remember } from "./storage.js";

const OTHER_HANDS_KEPT = 7;

// Remembering the cards

function handId() {
  return `${link.table.play} ${link.own.seat}`;
}

function recallCards(hand) {
  const hands = recall("hands") ?? {};
  return hands[handId()] ?? hand.titles.map(() => null);
}

function rememberCards(cards) {
  const hands = recall("hands") ?? {};
  const others = Object.entries(hands).filter(([id]) => id !== handId());
  const kept = Object.fromEntries(others.slice(-OTHER_HANDS_KEPT));
  kept[handId()] = cards;
  remember("hands", kept);
}

// Symbols

// Returns the card's symbol of each kind. One that has not been chosen is undefined.
function symbolsOf(hand, card) {
  return hand.symbols.map((choices, kind) => {
    const chosenId = card?.[kind];
    return choices.find((symbol) => symbol.id === chosenId);
  });
}

function drawSymbol(hand, symbol) {
  const band = hand.bands[symbol?.band];
  const classes = symbol ? "symbol" : "symbol empty";
  const dot = symbol?.dot ? element("i", { style: { background: symbol.dot } }) : null;
  const name = element("span", {}, symbol?.name);
  const initial = band ? element("small", { style: { color: band.ink } }, band.initial) : null;
  return element("div", { class: classes, style: { background: band?.fill } }, dot, name, initial);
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

  function drawChoice(hand, kind, symbol) {
    const classes = card[kind] === symbol.id ? "face ringed" : "face";
    return button(symbol.id, classes, () => choose(hand, kind, symbol), drawSymbol(hand, symbol));
  }

  function drawColumn(hand, kind) {
    const choices = hand.symbols[kind].map((symbol) => drawChoice(hand, kind, symbol));
    return box("list", choices);
  }

  return function draw() {
    const hand = link.own.actions.hand;
    if (!hand || hand.is_scored) return null;
    const columns = hand.symbols.map((_choices, kind) => drawColumn(hand, kind));
    return [
      formHeading(hand.titles[place]),
      box("note", link.look.words.pickSymbols),
      box("columns", columns),
    ];
  };
}

// A new hand goes on to its next card.
function putInHand(hand, place, card) {
  const cards = [...recallCards(hand)];
  cards[place] = card;
  rememberCards(cards);
  if (cards.includes(null)) {
    openForm(cardForm(cards.indexOf(null)));
  } else {
    closeForm();
  }
}

// Showing the hand

export function drawHand(hand) {
  const words = link.look.words;
  const cards = recallCards(hand);
  const entered = cards.filter((card) => card !== null);
  const symbols = entered.flatMap((card) => symbolsOf(hand, card));
  const unplaced = symbols.filter((symbol) => symbol.band === undefined);
  const bands = hand.bands.map((band, number) => drawBand(band, number, symbols));
  const rows = cards.map((card, place) => drawCard(hand, card, place));
  return [
    box("bands", bands),
    box("note", hand.unplaced[unplaced.length]),
    box("note plain", hand.is_scored ? words.revealed : words.yourHand),
    box("cards", rows),
    box("note", hint(hand, cards)),
  ];
}

function drawBand(band, number, symbols) {
  const inBand = symbols.filter((symbol) => symbol.band === number);
  const name = element("small", { style: { color: band.ink } }, band.name);
  const count = element("b", { "data-id": `band ${number}` }, inBand.length);
  return element("div", { class: "band", style: { background: band.fill } }, name, count);
}

function drawCard(hand, card, place) {
  const trade = hand.is_scored ? null : () => openForm(cardForm(place));
  const symbols = symbolsOf(hand, card).map((symbol) => drawSymbol(hand, symbol));
  return button(`card ${place}`, "card", trade, symbols);
}

function hint(hand, cards) {
  if (hand.is_scored) return "";
  if (cards.includes(null)) return link.look.words.enterCards;
  return link.look.words.tradeCard;
}

export function drawRevealKey(hand) {
  const cards = recallCards(hand);
  const isReady = isLive(hand.reveal) && !cards.includes(null);
  const press = isReady ? () => ask(hand.reveal, { cards }) : null;
  return button("reveal", "main", press, hand.reveal.label);
}
