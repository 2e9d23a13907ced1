// What each thing on the board looks like. Lengths are in pixels of the canvas.

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{thing: string, char: string, isTheirs: boolean, role: string, mark: string | null,
 *   life: [number, number] | null}} Tile
 * @typedef {{w: number, h: number}} Size of a cell
 */

export const COLS = 48;
const MINE = { top: "#3f73b9", face: "#1f3c68", light: "#a8e8ff", man: "#35b4f2", ink: "#06203a" };
const THEIRS = { top: "#96605a", face: "#502e2e", light: "#ff8a7a", man: "#ee2b33", ink: "#fff" };
const [FOG, GOLD, GREEN] = ["#05070b", "#ffd25e", "#7fe3a0"];
/** A man's shape, by its corners. Any other is round. @type {Record<string, number>} */
const CORNERS = { blaster: 6, sapper: 6, scout: 4, turret: 8, post: 8 };

/** @param {Tile} tile */
export const huesOf = (tile) => (tile.isTheirs ? THEIRS : MINE);
/** @param {Tile | undefined} tile */
export const isWall = (tile) => tile?.thing === "wall" || tile?.thing === "lettered_wall";
/** @param {Tile | undefined} tile */
export const isPiece = (tile) => tile?.thing === "man" || tile?.thing === "goal";
/** @param {number} cell @param {Size} size */
export const centre = (cell, { w, h }) => [
  ((cell % COLS) + 0.5) * w,
  (Math.floor(cell / COLS) + 0.5) * h,
];
/** @param {Size} size */
const radius = ({ w, h }) => Math.min(w * (h > 1.4 * w ? 0.6 : 0.51), h * 0.47);

/** All that stands still. @param {Pen} pen @param {Tile[]} tiles @param {Size} size */
export function drawTerrain(pen, tiles, size) {
  drawGround(pen, tiles, size);
  drawWalls(pen, tiles, size);
  tiles.forEach((tile, cell) => {
    const [x, y] = centre(cell, size);
    if (tile.thing === "lettered_wall") drawLettered(pen, tile, x, y - size.h * 0.08, size);
    if (tile.mark && !isPiece(tile)) drawMark(pen, tile, x, y, radius(size));
  });
}

/** @param {Pen} pen @param {Tile[]} tiles @param {Size} size */
function drawGround(pen, tiles, { w, h }) {
  const rows = tiles.length / COLS;
  const shade = pen.createLinearGradient(0, 0, 0, 24 * h);
  shade.addColorStop(0.3, "#1b283c");
  shade.addColorStop(0.5, "#222a33");
  shade.addColorStop(0.7, "#32242b");
  pen.fillStyle = shade;
  pen.fillRect(0, 0, COLS * w, rows * h);
  // A pixel for each cell, which softens the fog's edge when it is stretched.
  const fog = /** @type {Pen} */ (
    Object.assign(document.createElement("canvas"), { width: COLS, height: rows }).getContext("2d")
  );
  fog.fillStyle = FOG;
  tiles.forEach(({ thing }, cell) => {
    if (thing === "fog") fog.fillRect(cell % COLS, Math.floor(cell / COLS), 1, 1);
  });
  pen.drawImage(fog.canvas, 0, 0, COLS * w, rows * h);
  pen.fillStyle = "#8fb4ff0d";
  for (let col = 0; col <= COLS; col++) pen.fillRect(col * w, 0, 1, rows * h);
  for (let row = 0; row <= rows; row++) pen.fillRect(0, row * h, COLS * w, 1);
}

/** Neighbours join, and each run has a top, a face and a shadow.
 * @param {Pen} pen @param {Tile[]} tiles @param {Size} size */
function drawWalls(pen, tiles, { w, h }) {
  const [depth, round] = [Math.round(h * 0.2), w * 0.22];
  for (const hues of [MINE, THEIRS]) {
    const [whole, tops, stones] = [new Path2D(), new Path2D(), new Path2D()];
    tiles.forEach((tile, cell) => {
      if (!isWall(tile) || huesOf(tile) !== hues) return;
      const [col, x, y] = [cell % COLS, (cell % COLS) * w, Math.floor(cell / COLS) * h];
      const [up, down] = [isWall(tiles[cell - COLS]), isWall(tiles[cell + COLS])];
      const left = col > 0 && isWall(tiles[cell - 1]);
      const right = col < COLS - 1 && isWall(tiles[cell + 1]);
      const corners = [up || left, up || right, down || right, down || left];
      const radii = corners.map((isJoined) => (isJoined ? 0 : round));
      const height = down ? h : h - depth;
      whole.roundRect(x, y, w, h, radii);
      tops.roundRect(x, y, w, height, radii);
      stones.roundRect(x + w * 0.1, y + w * 0.1, w * 0.8, h - depth - w * 0.2, round / 2);
    });
    pen.save();
    Object.assign(pen, { shadowColor: "#000a", shadowBlur: w * 0.45, shadowOffsetY: depth });
    fill(pen, hues.face, whole);
    pen.restore();
    fill(pen, hues.top, tops);
    fill(pen, "#ffffff12", stones);
  }
}

/** @param {Pen} pen @param {Tile} tile @param {number} x @param {number} y @param {Size} size */
function drawLettered(pen, tile, x, y, { w, h }) {
  if (tile.role === "window") {
    pen.beginPath();
    pen.roundRect(x - w * 0.36, y - h * 0.26, w * 0.72, h * 0.52, w * 0.1);
    fill(pen, "#0d1726");
    line(pen, huesOf(tile).light, w * 0.07, x - w * 0.14, y + h * 0.12, x + w * 0.14, y - h * 0.12);
  } else if (tile.role === "sentry") {
    disc(pen, "#0d1726", x, y, w * 0.36);
    disc(pen, GOLD, x, y, w * 0.17);
  } else write(pen, tile.char, "#fff", x, y, Math.min(w, h * 0.7));
}

/** @param {Pen} pen @param {Tile} tile @param {number} x @param {number} y @param {number} r */
function drawMark(pen, tile, x, y, r) {
  /** @param {string} colour @param {number} reach */
  const cross = (colour, reach) => {
    line(pen, colour, r * 0.24, x - reach, y - reach, x + reach, y + reach);
    line(pen, colour, r * 0.24, x + reach, y - reach, x - reach, y + reach);
  };
  const mark = tile.mark === "struck" && isWall(tile) ? "dug" : tile.mark;
  if (mark === "route") disc(pen, GREEN, x, y, r * 0.2);
  else if (mark === "place" || mark === "selected") ring(pen, GREEN, r * 0.2, x, y, r * 0.65);
  else if (mark === "struck") cross(THEIRS.light, r * 0.6);
  else if (mark === "my_loss") cross(`${MINE.man}a0`, r * 0.45);
  else if (mark === "their_loss") cross(`${THEIRS.light}a0`, r * 0.45);
  else if (mark === "target") {
    glow(pen, GOLD, x, y, r * 2.6);
    cross(GOLD, r * 0.6);
  } else if (mark === "dug") {
    glow(pen, "#ff9d3b", x, y, r * 2);
    line(
      pen,
      "#fff0b8",
      r * 0.16,
      x + r * 0.3,
      y - r,
      x - r * 0.3,
      y - r * 0.2,
      x + r * 0.3,
      y + r * 0.1,
      x - r * 0.2,
      y + r * 0.9,
    );
  } else if (mark === "rubble") {
    for (const [dx, dy, big] of [
      [-0.4, 0.3, 0.3],
      [0.35, 0.45, 0.2],
      [0.15, -0.3, 0.25],
      [-0.5, -0.45, 0.13],
    ]) {
      disc(pen, "#a08c78", x + dx * r, y + dy * r, big * r);
    }
  }
}

/** A man or a goal. Mine are light with dark letters, and theirs the reverse.
 * @param {Pen} pen @param {Tile} tile @param {number} x @param {number} y @param {Size} size */
export function drawPiece(pen, tile, x, y, size) {
  const [hues, r] = [huesOf(tile), radius(size)];
  if (tile.thing === "goal") {
    glow(pen, GOLD, x, y, r * 4);
    disc(pen, hues.man, x, y, r * 1.15);
    outline(pen, x, y, 10, (corner) => r * (corner % 2 ? 0.5 : 1.12));
    stroke(pen, "#3a2600", r * 0.16);
    fill(pen, GOLD);
  } else {
    const corners = CORNERS[tile.role] ?? 32;
    const shade = pen.createLinearGradient(0, y - r, 0, y + r);
    const isSelected = tile.mark === "selected";
    shade.addColorStop(0, isSelected ? "#fff" : hues.light);
    shade.addColorStop(0.6, isSelected ? "#d2f3ff" : hues.man);
    glow(pen, isSelected ? hues.light : hues.man, x, y, r * 2.3);
    outline(pen, x, y, corners, () => r * (0.94 + 1 / corners));
    stroke(pen, isSelected ? hues.man : FOG, r * 0.22);
    fill(pen, shade);
    write(pen, tile.char, hues.ink, x, y, r * 1.4);
  }
  if (tile.mark === "struck") ring(pen, GOLD, r * 0.14, x, y, r * 1.1);
}

/** @param {Pen} pen @param {Tile} tile @param {number} x @param {number} y @param {Size} size */
export function drawLife(pen, { life, isTheirs }, x, y, size) {
  if (!life) return;
  const [share, r] = [life[0] / life[1], radius(size)];
  const [left, level, length] = [
    x - size.w * 0.36,
    y + r * (isTheirs ? 1.25 : -1.25),
    size.w * 0.72,
  ];
  line(pen, FOG, r * 0.4, left, level, left + length, level);
  const colour = share > 0.5 ? GREEN : share > 0.25 ? GOLD : "#ff6a5e";
  line(pen, colour, r * 0.22, left, level, left + length * share, level);
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} r */
export function glow(pen, colour, x, y, r) {
  const light = pen.createRadialGradient(x, y, 0, x, y, r);
  light.addColorStop(0, `${colour}70`);
  light.addColorStop(1, `${colour}00`);
  disc(pen, light, x, y, r);
}

/** @param {Pen} pen @param {string | CanvasGradient} ink @param {number} x @param {number} y
 * @param {number} r */
export function disc(pen, ink, x, y, r) {
  pen.beginPath();
  pen.arc(x, y, r, 0, 2 * Math.PI);
  fill(pen, ink);
}

/** @param {Pen} pen @param {string} ink @param {number} width @param {number[]} points x, y, ... */
export function line(pen, ink, width, ...points) {
  pen.beginPath();
  for (let at = 0; at < points.length; at += 2) pen.lineTo(points[at], points[at + 1]);
  stroke(pen, ink, width);
}

/** @param {Pen} pen @param {string} ink @param {number} width @param {number} x @param {number} y
 * @param {number} r */
function ring(pen, ink, width, x, y, r) {
  outline(pen, x, y, 32, () => r);
  stroke(pen, ink, width);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} corners
 * @param {(corner: number) => number} reach */
function outline(pen, x, y, corners, reach) {
  pen.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * corner) / corners;
    pen.lineTo(x + reach(corner) * Math.sin(angle), y - reach(corner) * Math.cos(angle));
  }
  pen.closePath();
}

/** @param {Pen} pen @param {string | CanvasGradient} ink @param {Path2D} [path] */
function fill(pen, ink, path) {
  pen.fillStyle = ink;
  if (path) pen.fill(path);
  else pen.fill();
}

/** @param {Pen} pen @param {string} strokeStyle @param {number} lineWidth */
function stroke(pen, strokeStyle, lineWidth) {
  Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
}

/** @param {Pen} pen @param {string} char @param {string} fillStyle @param {number} x
 * @param {number} y @param {number} size */
function write(pen, char, fillStyle, x, y, size) {
  const font = `700 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle, textAlign: "center" }).fillText(char, x, y + size * 0.36);
}
