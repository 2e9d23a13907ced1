// A maze among a page's text, which comes as styled characters and is shown as tiles.

/** @import {SentTile} from "./link.js" */
/** @import {Run} from "./text.js" */
import { COLS } from "./art.js";
import { Board } from "./board.js";

const FEWEST_COLUMNS = 40; // fewer are a legend, or a thumbnail
const CELL = /^(?:(my|their)_)?(ground|route|rubble|fallen_man|lettered_wall|wall|man|goal)$/;
/** @type {Record<string, string>} */
const MARKS = { route: "route", rubble: "rubble", fallen_man: "their_loss" };

export class Still {
  #board = new Board(document.createElement("canvas"));
  /** @type {SentTile[][]} */
  #rows = [];
  #shown = "";

  /** Takes its cells from a row, and leaves a run of blanks in their place. @param {Run[]} runs */
  take(runs) {
    const mine = runs.filter((run) => CELL.test(run.style));
    const tiles = mine.flatMap(({ style, text }) => [...text].map((char) => tileOf(style, char)));
    if (tiles.length < FEWEST_COLUMNS) return runs;
    this.#rows.push(tiles);
    const gap = { ...mine[0], style: "still", text: " ".repeat(tiles.length), width: tiles.length };
    return runs.flatMap((run) => (run === mine[0] ? gap : mine.includes(run) ? [] : run));
  }

  /** Draws what it has taken. @param {Element} section */
  show(section) {
    const [rows, { canvas }] = [this.#rows.splice(0), this.#board];
    const gap = section.querySelector(".still");
    if (gap && canvas.parentNode !== gap) gap.append(canvas);
    if (this.#shown === `${rows}`) return;
    this.#shown = `${rows}`;
    canvas.style.setProperty("--rows", `${rows.length}`);
    this.#board.clear();
    const tiles = rows.flatMap((row) =>
      Array.from({ length: COLS }, (_, col) => row[col] ?? tileOf("ground", " ")),
    );
    this.#board.paint(tiles.map((tile, cell) => [tile, [cell]]));
  }
}

/** @param {string} style @param {string} char @returns {SentTile} */
function tileOf(style, char) {
  const [, side, name] = CELL.exec(style) ?? [];
  return [MARKS[name] ? "ground" : name, char, side === "their", "", MARKS[name] ?? null, null];
}
