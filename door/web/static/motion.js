// What moves between two frames, worked out from the tiles alone: steps, shots and falls.

/** @import {Pen, Size, Tile} from "./art.js" */
import { COLS, FIRE, centre, fill, glow, huesOf, isPiece, isWall, line, outline } from "./art.js";

const [GLIDE_MS, SHOT_MS, FALL_MS] = [320, 420, 800];
const LONGEST_GLIDE = 3; // cells: of like men in a file, only the first and the last seem to move
const SHARDS = 12;
const isStill = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} a @param {number} b */
const distance = (a, b) =>
  Math.hypot((a % COLS) - (b % COLS), Math.floor(a / COLS) - Math.floor(b / COLS));
/** @param {Tile | undefined} a @param {Tile} b */
const isSame = (a, b) => a?.thing === b.thing && a.char === b.char && a.isTheirs === b.isTheirs;
/** @param {number} since @param {number} ms */
const progress = (since, ms) =>
  isStill.matches ? 1 : Math.min((performance.now() - since) / ms, 1);

export class Motion {
  /** By the cell arrived at. @type {Map<number, {from: number, since: number}>} */
  #glides = new Map();
  /** @type {{cell: number, tile: Tile, since: number}[]} */
  #falls = [];
  /** @type {{from: number, to: number, tile: Tile}[]} */
  #shots = [];
  #since = -Infinity;

  get isOver() {
    return progress(this.#since, FALL_MS) >= 1;
  }

  /** @param {Tile[]} before @param {Tile[]} after */
  follow(before, after) {
    const since = performance.now();
    const cells = after.map((_, cell) => cell);
    const changed = cells.filter((cell) => before[cell] && !isSame(before[cell], after[cell]));
    const gone = new Set(changed.filter((cell) => before[cell].thing === "man"));
    this.#since = since;
    this.#falls = this.#falls.filter((fall) => progress(fall.since, FALL_MS) < 1);
    for (const cell of changed) {
      this.#glides.delete(cell);
      if (/rubble|loss/.test(after[cell].mark ?? "")) {
        this.#falls.push({ cell, tile: before[cell], since });
        gone.delete(cell);
      }
    }
    for (const cell of changed) {
      const [from] = [...gone]
        .filter((each) => isSame(before[each], after[cell]))
        .sort((a, b) => distance(a, cell) - distance(b, cell));
      if (from !== undefined && distance(from, cell) <= LONGEST_GLIDE && gone.delete(from)) {
        this.#glides.set(cell, { from, since });
      }
    }
    const men = cells.filter((cell) => after[cell].thing === "man");
    this.#shots = cells
      .filter((to) => after[to].mark === "struck" || after[to].mark === "dug")
      .flatMap((to) =>
        men
          .filter((from) => distance(from, to) === 1 && mayHaveHit(after[from], after[to]))
          .map((from) => ({ from, to, tile: after[from] })),
      );
  }

  /** Where the man who has come to a cell is just now. @param {number} cell @param {Size} size */
  position(cell, size) {
    const [glide, [x, y]] = [this.#glides.get(cell), centre(cell, size)];
    if (!glide) return [x, y];
    const [[x0, y0], left] = [centre(glide.from, size), (1 - progress(glide.since, GLIDE_MS)) ** 2];
    return [x + (x0 - x) * left, y + (y0 - y) * left];
  }

  /** What goes under the men. @param {Pen} pen @param {Size} size */
  drawLight(pen, size) {
    for (const { to } of this.#shots) {
      const [x, y] = centre(to, size);
      glow(pen, FIRE, x, y, size.w * (2.6 - progress(this.#since, SHOT_MS)));
    }
  }

  /** @param {Pen} pen @param {Size} size */
  draw(pen, size) {
    const flown = progress(this.#since, SHOT_MS);
    for (const { from, to, tile } of this.#shots) {
      const [[x0, y0], [x1, y1]] = [centre(from, size), centre(to, size)];
      /** @param {number} share */
      const along = (share) => [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
      const [x, y] = along(0.35 + 0.15 * flown);
      line(pen, huesOf(tile).light, size.w * 0.16, ...along(0.35), x, y);
      const flash = size.w * (0.6 - 0.24 * flown);
      outline(pen, x, y, 12, (corner) => flash * (corner % 2 ? 0.28 : 1 - (corner % 4) / 6));
      fill(pen, "#fff3c4");
    }
    for (const { cell, tile, since } of this.#falls) {
      const [[x, y], done] = [centre(cell, size), progress(since, FALL_MS)];
      const reach = size.w * (1 - (1 - done) ** 3) * (tile.thing === "goal" ? 6 : 1.6);
      pen.globalAlpha = 1 - done;
      glow(pen, FIRE, x, y, size.w + reach);
      pen.fillStyle = isWall(tile) ? huesOf(tile).top : huesOf(tile).light;
      for (let shard = 0; shard < SHARDS; shard++) {
        const [angle, far] = [shard * 2.4 + cell, (reach * (shard + 4)) / (SHARDS + 4)];
        const [side, drop] = [size.w * (0.36 - shard / 60), size.h * done ** 2];
        const [left, top] = [x + far * Math.sin(angle), y + far * Math.cos(angle) + drop];
        pen.fillRect(left - side / 2, top - side / 2, side, side);
      }
    }
    pen.globalAlpha = 1;
  }
}

/** @param {Tile} man @param {Tile} hit */
function mayHaveHit(man, hit) {
  if (isWall(hit)) return man.role === "blaster" || man.role === "sapper";
  return isPiece(hit) && man.isTheirs !== hit.isTheirs && man.role !== "blaster";
}
