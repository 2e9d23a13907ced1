// The ground, the fog and the walls, which are drawn only when they change.

/** @import {Pen, Size, Tile} from "./art.js" */
import { COLS, GOLD, centre, disc, fill, huesOf, isWall, line, write } from "./art.js";

const [ROWS, HOME_ROWS] = [24, 10];
const STONE_SHADES = ["#ffffff0a", "#ffffff12", "#ffffff1c", "#0000000e"];

/** From 0 to 1, and always the same for a number. @param {number} number */
const scatter = (number) => Math.abs(Math.sin(number * 12.9898) * 43758.5453) % 1;

/** Tiles with the same key give the same terrain. @param {Tile | undefined} tile */
export const terrainKey = (tile) => (tile && isWall(tile) ? tile.char : tile?.thing === "fog");

/** @param {Pen} pen @param {Tile[]} tiles @param {Size} size */
export function drawTerrain(pen, tiles, size) {
  drawGround(pen, size);
  drawFog(pen, tiles, size);
  for (const isTheirs of [false, true]) drawWalls(pen, tiles, isTheirs, size);
  tiles.forEach((tile, cell) => {
    const [x, y] = centre(cell, size);
    if (tile.thing === "lettered_wall") drawLettered(pen, tile, x, y - size.h * 0.12, size);
  });
}

/** Each home is paved, and between them is bare earth.
 * @param {Pen} pen @param {Size} size */
function drawGround(pen, { w, h, rows }) {
  const shade = pen.createLinearGradient(0, 0, 0, ROWS * h);
  shade.addColorStop(0.38, "#17243a");
  shade.addColorStop(0.45, "#232d2e");
  shade.addColorStop(0.55, "#2a2c29");
  shade.addColorStop(0.62, "#302126");
  pen.fillStyle = shade;
  pen.fillRect(0, 0, COLS * w, rows * h);
  for (let cell = 0; cell < rows * COLS; cell++) {
    const [row, chance] = [Math.floor(cell / COLS), scatter(cell)];
    const [x, y] = [(cell % COLS) * w, row * h];
    if (row < HOME_ROWS || row >= ROWS - HOME_ROWS) {
      pen.fillStyle = `rgb(200 220 255 / ${0.015 + 0.035 * chance})`;
      pen.fillRect(x + w * 0.04, y + w * 0.04, w * 0.92, h - w * 0.08);
    } else if (chance > 0.55) {
      const [left, low] = [x + w * scatter(-cell), y + h * chance];
      const tuft = [left - w * 0.12, low - w * 0.18, left, low, left + w * 0.1, low - w * 0.24];
      line(pen, "#8fb07a30", w * 0.06, ...tuft);
    }
  }
}

/** A pixel for each cell, which gives clouds with soft edges when it is stretched.
 * @param {Pen} pen @param {Tile[]} tiles @param {Size} size */
function drawFog(pen, tiles, { w, h, rows }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: COLS, height: rows });
  const fog = /** @type {Pen} */ (canvas.getContext("2d"));
  tiles.forEach(({ thing }, cell) => {
    if (thing !== "fog") return;
    const [col, row] = [cell % COLS, Math.floor(cell / COLS)];
    const wisp = Math.sin(col / 3.1 + 2 * Math.sin(row / 2.3)) * Math.sin(row / 1.7 + col / 7);
    fog.fillStyle = `hsl(228 38% ${4.6 + 1.8 * wisp}%)`;
    fog.fillRect(col, row, 1, 1);
  });
  pen.imageSmoothingQuality = "high";
  pen.drawImage(canvas, 0, 0, COLS * w, rows * h);
}

/** Neighbours join, and each run has a shadow, a face, a lit edge and a top of stones.
 * @param {Pen} pen @param {Tile[]} tiles @param {boolean} isTheirs @param {Size} size */
function drawWalls(pen, tiles, isTheirs, { w, h }) {
  const [depth, round, edge] = [h * 0.27, w * 0.18, Math.max(w * 0.06, 1)];
  const [whole, edges, tops, joints] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  const stones = STONE_SHADES.map(() => new Path2D());
  tiles.forEach((tile, cell) => {
    if (!isWall(tile) || tile.isTheirs !== isTheirs) return;
    const [col, x, y] = [cell % COLS, (cell % COLS) * w, Math.floor(cell / COLS) * h];
    const [up, down] = [isWall(tiles[cell - COLS]), isWall(tiles[cell + COLS])];
    const left = col > 0 && isWall(tiles[cell - 1]);
    const right = col < COLS - 1 && isWall(tiles[cell + 1]);
    const corners = [up || left, up || right, down || right, down || left];
    const radii = corners.map((isJoined) => (isJoined ? 0 : round));
    const [height, lit] = [down ? h : h - depth, up ? 0 : edge];
    whole.roundRect(x, y, w, h, radii);
    edges.roundRect(x, y, w, height, radii);
    tops.roundRect(x, y + lit, w, height - lit, radii);
    const stone = stones[Math.floor(scatter(cell + 0.5) * stones.length)];
    stone.roundRect(x + edge, y + lit + edge, w - 2 * edge, height - lit - 2 * edge, round / 2);
    if (!down) joints.rect(x + w / 2, y + height, edge, depth);
  });
  const hues = huesOf({ isTheirs });
  pen.save();
  Object.assign(pen, { shadowColor: "#000c", shadowBlur: w * 0.5, shadowOffsetY: depth });
  fill(pen, hues.face, whole);
  pen.restore();
  fill(pen, "#0005", joints);
  fill(pen, hues.edge, edges);
  fill(pen, hues.top, tops);
  for (const [at, shade] of STONE_SHADES.entries()) fill(pen, shade, stones[at]);
}

/** @param {Pen} pen @param {Tile} tile @param {number} x @param {number} y @param {Size} size */
function drawLettered(pen, tile, x, y, { w, h }) {
  if (tile.role === "window") {
    pen.beginPath();
    pen.roundRect(x - w * 0.36, y - h * 0.24, w * 0.72, h * 0.5, w * 0.1);
    fill(pen, "#0d1726");
    line(pen, huesOf(tile).light, w * 0.07, x - w * 0.14, y + h * 0.12, x + w * 0.14, y - h * 0.1);
  } else if (tile.role === "sentry") {
    disc(pen, "#0d1726", x, y, w * 0.34);
    disc(pen, GOLD, x, y, w * 0.16);
  } else write(pen, tile.char, "#fff", x, y, Math.min(w, h * 0.7));
}
