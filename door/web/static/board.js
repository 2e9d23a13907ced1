// The board on its canvas: its tiles, how much of it shows, and when it is drawn.

/** @import {Pen, Tile} from "./art.js" */
/** @import {SentTile} from "./link.js" */
import { COLS, centre, drawLife, drawLight, drawMark, drawPiece, isPiece, line } from "./art.js";
import { Motion } from "./motion.js";
import { drawTerrain, terrainKey } from "./terrain.js";

const MOST_ZOOM = 5;
const OFF_CENTRE = 0.4; // of the view, beyond which it follows a man
const MARGIN = 0.6; // cells, on both sides together: men and their life bars overhang the board
const [TALL, TALL_IF_SMALL, SMALL] = [1.2, 1.7, 14]; // a cell's shape; small ones take all they can

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

export class Board {
  /** @type {Tile[]} */
  tiles = [];
  zoom = 1;
  isFollowing = false; // my men, until the player moves the view
  /** @type {number | null} */
  cursor = null;
  /** The corners of a drag, as cells. @type {number[] | null} */
  box = null;
  #size = { w: 1, h: 1, rows: 1 };
  #corner = [0, 0];
  #motion = new Motion();
  #terrain = document.createElement("canvas");
  #isStale = true;
  #isDue = false;
  #room = ""; // that the cells' size was chosen for

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  clear() {
    [this.tiles, this.#room] = [[], ""];
    this.#motion = new Motion();
  }

  /** @param {[SentTile, number[]][]} changes */
  paint(changes) {
    const before = [...this.tiles];
    for (const [[thing, char, isTheirs, role, mark, life], cells] of changes) {
      for (const cell of cells) this.tiles[cell] = { thing, char, isTheirs, role, mark, life };
    }
    this.#motion.follow(before, this.tiles);
    this.#isStale ||= this.tiles.some((tile, at) => terrainKey(tile) !== terrainKey(before[at]));
    this.redraw();
  }

  /** Zoom, so that what lay at one point comes to lie at another. Points are the window's.
   * @param {number} zoom @param {number[]} from @param {number[]} to */
  look(zoom = this.zoom, from = [0, 0], to = from) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const [rows, ratio] = [this.tiles.length / COLS, devicePixelRatio];
    if (!(rows && width && height)) return;
    const [col, row] = this.#inCells(from);
    const fit = Math.min(width / (COLS + MARGIN), height / (rows + MARGIN));
    const tall = Math.min(height / (rows + MARGIN), fit * (fit < SMALL ? TALL_IF_SMALL : TALL));
    this.zoom = clamp(zoom, 1, MOST_ZOOM);
    const w = fit * this.zoom * ratio;
    const h = Math.max(tall * ratio, w);
    this.#size = { w, h, rows };
    /** @param {number} wanted @param {number} spare */
    const within = (wanted, spare) => (spare > 0 ? spare / 2 : clamp(wanted, spare, 0));
    const [x, y] = this.#onCanvas(to);
    this.#corner = [
      within(x - col * w, width * ratio - COLS * w),
      within(y - row * h, height * ratio - rows * h),
    ];
    this.#isStale = true;
    this.redraw();
  }

  /** @param {number} cell @param {number} zoom */
  centreOn(cell, zoom = this.zoom) {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    this.look(zoom, this.pointOf(cell), [x + width / 2, y + height / 2]);
  }

  /** The view moves only when he nears its edge. @param {number} cell */
  keepInSight(cell) {
    const [x, y] = this.#onCanvas(this.pointOf(cell));
    const off = Math.max(
      Math.abs(x / this.canvas.width - 0.5),
      Math.abs(y / this.canvas.height - 0.5),
    );
    if (this.zoom > 1 && off > OFF_CENTRE) this.centreOn(cell);
  }

  /** The cell under a point, or the nearest. @param {number[]} point */
  cellAt(point) {
    const [col, row] = this.#inCells(point).map(Math.floor);
    return clamp(row, 0, this.tiles.length / COLS - 1) * COLS + clamp(col, 0, COLS - 1);
  }

  /** A cell's middle, as a point. @param {number} cell */
  pointOf(cell) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = centre(cell, this.#size).map((each, axis) => each + this.#corner[axis]);
    return [left + x / devicePixelRatio, top + y / devicePixelRatio];
  }

  /** @param {number[]} point */
  #onCanvas([x, y]) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(x - left) * devicePixelRatio, (y - top) * devicePixelRatio];
  }

  /** @param {number[]} point */
  #inCells(point) {
    const [x, y] = this.#onCanvas(point);
    return [(x - this.#corner[0]) / this.#size.w, (y - this.#corner[1]) / this.#size.h];
  }

  redraw() {
    if (!this.#isDue) requestAnimationFrame(() => this.#draw());
    this.#isDue = true;
  }

  #draw() {
    const { clientWidth, clientHeight } = this.canvas;
    const room = `${[clientWidth, clientHeight, devicePixelRatio, this.tiles.length]}`;
    if (room !== this.#room) this.look();
    [this.#room, this.#isDue] = [room, false];
    const [size, motion] = [this.#size, this.#motion];
    if (!(this.tiles.length && clientHeight)) return;
    if (this.#isStale) drawTerrain(this.#blank(this.#terrain), this.tiles, size);
    this.#isStale = false;
    const pen = this.#blank(this.canvas);
    pen.drawImage(this.#terrain, -this.#corner[0], -this.#corner[1]);
    motion.drawLight(pen, size);
    for (const draw of [drawLight, drawMark, drawPiece, drawLife]) {
      this.tiles.forEach((tile, cell) => {
        if (draw === drawMark ? isPiece(tile) || !tile.mark : !isPiece(tile)) return;
        const [x, y] = motion.position(cell, size);
        draw(pen, tile, x, y, size);
      });
    }
    motion.draw(pen, size);
    if (this.cursor !== null) this.#outline(pen, this.cursor, this.cursor);
    if (this.box) this.#outline(pen, this.box[0], this.box[1]);
    if (!motion.isOver) this.redraw();
  }

  /** @param {Pen} pen @param {number} first @param {number} last */
  #outline(pen, first, last) {
    const [{ w, h }, [x0, y0], [x1, y1]] = [
      this.#size,
      centre(first, this.#size),
      centre(last, this.#size),
    ];
    const [left, right] = [Math.min(x0, x1) - w / 2, Math.max(x0, x1) + w / 2];
    const [top, bottom] = [Math.min(y0, y1) - h / 2, Math.max(y0, y1) + h / 2];
    const corners = [left, top, right, top, right, bottom, left, bottom, left, top];
    line(pen, "#fff", 1.5 * devicePixelRatio, ...corners);
  }

  /** @param {HTMLCanvasElement} canvas */
  #blank(canvas) {
    const width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    const height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.translate(this.#corner[0], this.#corner[1]);
    return pen;
  }
}
