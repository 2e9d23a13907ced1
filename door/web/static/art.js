// What men, goals and marks look like, and how shapes are drawn. Lengths are in pixels of the canvas.

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{thing: string, char: string, isTheirs: boolean, role: string, mark: string | null,
 *   life: [number, number] | null}} Tile
 * @typedef {{w: number, h: number, rows: number}} Size of a cell, and of the board in rows
 */

export const COLS = 48;
const MINE = {
  ...{ top: "#35548a", edge: "#6f96d2", face: "#172846" },
  ...{ light: "#b4ecff", man: "#38bdf8", rim: "#e8f9ff", ink: "#04203a" },
};
const THEIRS = {
  ...{ top: "#7c4a45", edge: "#bd8574", face: "#3d2022" },
  ...{ light: "#ff8a7a", man: "#e8232c", rim: "#ffb3a6", ink: "#fff" },
};
export const [DARK, GOLD, GREEN, FIRE] = ["#05070b", "#ffd25e", "#7fe3a0", "#ffa63d"];
/** A man's shape, by its corners. Any other is round. @type {Record<string, number>} */
const CORNERS = { blaster: 6, sapper: 6, scout: 4, turret: 8, post: 8 };

/** @param {{isTheirs: boolean}} tile */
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
const radius = ({ w, h }) => Math.min(w * (h > 1.4 * w ? 0.62 : 0.53), h * 0.5);

/** On ground or a wall.
 * @param {Pen} pen @param {Tile} tile @param {number} x @param {number} y @param {Size} size */
export function drawMark(pen, tile, x, y, size) {
  const r = radius(size);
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
    glow(pen, FIRE, x, y, r * 2);
    const crack = [0.3, -1, -0.3, -0.2, 0.3, 0.1, -0.2, 0.9];
    line(pen, "#fff0b8", r * 0.16, ...crack.map((each, at) => each * r + (at % 2 ? y : x)));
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

/** What a man or a goal throws on the ground and the walls about it.
 * @param {Pen} pen @param {Tile} tile @param {number} x @param {number} y @param {Size} size */
export function drawLight(pen, tile, x, y, size) {
  const [isGoal, r] = [tile.thing === "goal", radius(size)];
  pen.save();
  pen.beginPath();
  pen.rect(0, 0, COLS * size.w, size.rows * size.h);
  pen.clip();
  Object.assign(pen, { globalCompositeOperation: "overlay", globalAlpha: isGoal ? 1 : 0.75 });
  glow(pen, isGoal ? "#ffe9a8" : huesOf(tile).rim, x, y, r * (isGoal ? 10 : 7));
  pen.restore();
  glow(pen, huesOf(tile).man, x, y, r * 2.1);
  disc(pen, "#0008", x, y + r * 0.35, r);
}

/** A man or a goal. Mine are light with dark letters, and theirs the reverse.
 * @param {Pen} pen @param {Tile} tile @param {number} x @param {number} y @param {Size} size */
export function drawPiece(pen, tile, x, y, size) {
  const [hues, r, isSelected] = [huesOf(tile), radius(size), tile.mark === "selected"];
  const shade = pen.createLinearGradient(0, y - r, 0, y + r);
  if (tile.thing === "goal") {
    shade.addColorStop(0, "#fff3bd");
    shade.addColorStop(1, "#f5ab1e");
    glow(pen, GOLD, x, y, r * 3.2);
    outline(pen, x, y, 16, (corner) => r * (corner % 2 ? 0.88 : 1.35));
    stroke(pen, hues.man, r * 0.26);
    fill(pen, shade);
    write(pen, tile.char, "#4a2c00", x, y, r * 1.35);
  } else {
    const corners = CORNERS[tile.role] ?? 32;
    shade.addColorStop(0, isSelected ? "#fff" : hues.light);
    shade.addColorStop(0.6, isSelected ? "#7fd8ff" : hues.man);
    outline(pen, x, y, corners, () => r * (0.88 + 1.1 / corners));
    stroke(pen, isSelected ? "#fff" : DARK, r * 0.34);
    fill(pen, shade);
    stroke(pen, isSelected ? hues.ink : hues.rim, r * 0.07);
    write(pen, tile.char, hues.ink, x, y, r * 1.3);
  }
  if (tile.mark === "struck") ring(pen, GOLD, r * 0.14, x, y, r * 1.05);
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
  line(pen, DARK, r * 0.4, left, level, left + length, level);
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
export function outline(pen, x, y, corners, reach) {
  pen.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * corner) / corners;
    pen.lineTo(x + reach(corner) * Math.sin(angle), y - reach(corner) * Math.cos(angle));
  }
  pen.closePath();
}

/** @param {Pen} pen @param {string | CanvasGradient} ink @param {Path2D} [path] */
export function fill(pen, ink, path) {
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
export function write(pen, char, fillStyle, x, y, size) {
  const font = `700 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle, textAlign: "center" }).fillText(char, x, y + size * 0.36);
}
