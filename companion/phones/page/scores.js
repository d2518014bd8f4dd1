// Every phone shows the same headline and scores.

import { link } from "./link.js";
import { box, element, person } from "./parts.js";

// `size` is "board" to fill the page, or "strip" to leave room for a hand or a column of boxes.
export function drawScores(table, size) {
  return box(size, drawHeadline(table.headline), drawTiles(table.tiles));
}

function drawHeadline(headline) {
  if (!headline) return null;
  const classes = headline.is_urgent ? "headline urgent" : "headline";
  const figure = headline.figure ? element("b", {}, headline.figure) : null;
  return box(classes, figure, headline.words);
}

function drawTiles(tiles) {
  const count = tiles.length;
  // page.css picks one of these: for an upright board, for a strip, or for a board on its side.
  const style = {
    "--narrow": evenColumns(count, count > 6 ? 3 : 2),
    "--across": evenColumns(count, 4),
    "--wide": evenColumns(count, 6),
  };
  return element("div", { class: "scores", style }, tiles.map(drawTile));
}

// Returns the number of columns that spreads the tiles most evenly over the fewest rows.
function evenColumns(count, mostColumns) {
  const rows = Math.ceil(count / mostColumns);
  return Math.ceil(count / rows);
}

function drawTile(tile) {
  const classes = tile.is_lit ? "tile lit" : "tile";
  const style = { "--seat": link.look.seats[tile.colour].fill };
  const score = tile.score ?? "";
  const digits = Math.max(2, score.length);
  return element(
    "div",
    { class: classes, style },
    person(tile),
    element("b", { style: { "--digits": digits } }, score),
    element("small", {}, tile.about),
  );
}
