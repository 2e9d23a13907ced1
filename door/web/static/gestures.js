// A mouse or fingers on the board, as a terminal's mouse reports. Two fingers only move the view.

/** @import {Board} from "./board.js" */
import { isPiece } from "./art.js";
import { ADDING, DRAG, LEFT, RIGHT, click, mouse } from "./keys.js";

/** @typedef {{isEditing: boolean, isErasing: boolean, placeOf(cell: number): number[],
 *   type(keys: string): void}} Game */

const SLOP = 9; // pixels that a tap may wander
const REACH = 24; // within which a tap takes a man
const REACH_WHILE_SENDING = 11; // for my own, as a tap near them then more likely means the place

/** @param {number[]} a @param {number[]} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {number[][]} points */
const middle = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** @param {Board} board @param {Game} game */
export function followGestures(board, game) {
  const { canvas } = board;
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  /** @type {{start: number[], first: number, last: number | null, button: number} | null} */
  let drag = null;

  /** @param {number} cell */
  function dragTo(cell) {
    if (!drag || cell === drag.last) return;
    if (drag.last === null) game.type(mouse(drag.button, game.placeOf(drag.first)));
    if (cell !== (drag.last ?? drag.first))
      game.type(mouse(drag.button + DRAG, game.placeOf(cell)));
    drag.last = cell;
    board.box = game.isEditing || cell === drag.first ? null : [drag.first, cell];
    board.redraw();
  }

  function endDrag() {
    if (drag && drag.last !== null) game.type(mouse(drag.button, game.placeOf(drag.last), true));
    drag = board.box = null;
    board.redraw();
  }

  canvas.oncontextmenu = (event) => event.preventDefault();
  // Or a quick drag would be a fling, and the next tap anywhere would only stop it.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.onpointerdown = (event) => {
    const start = [event.clientX, event.clientY];
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, start);
    if (fingers.size > 1 || event.button === 1) return endDrag();
    const isRight = event.button === 2 || (game.isEditing && game.isErasing);
    const button = (isRight ? RIGHT : LEFT) + (event.shiftKey || event.ctrlKey ? ADDING : 0);
    drag = { start, first: board.cellAt(start), last: null, button };
    if (event.pointerType === "mouse") dragTo(drag.first);
  };
  canvas.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const [before, point] = [[...fingers.values()], [event.clientX, event.clientY]];
    const after = [...fingers.set(event.pointerId, point).values()];
    if (fingers.size > 1) {
      const spread = (apart(after[0], after[1]) + 1) / (apart(before[0], before[1]) + 1);
      board.isFollowing = false;
      board.look(board.zoom * spread, middle(before), middle(after));
    } else if (drag && (drag.last !== null || apart(drag.start, point) > SLOP)) {
      dragTo(board.cellAt(point));
    }
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    fingers.delete(event.pointerId);
    if (drag && drag.last === null && event.type === "pointerup") {
      const cell = game.isEditing ? drag.first : nearestPiece(board, drag.start);
      const puts = game.isEditing && drag.button === LEFT;
      game.type(click(drag.button, game.placeOf(cell)) + (puts ? "." : ""));
    }
    endDrag();
  };
}

/** Or else the cell under the point. @param {Board} board @param {number[]} point */
function nearestPiece(board, point) {
  const isSending = board.tiles.some((tile) => tile.mark === "selected");
  let [best, least] = [board.cellAt(point), Infinity];
  board.tiles.forEach((tile, cell) => {
    if (!(isPiece(tile) || tile.mark === "target")) return;
    const isMine = isPiece(tile) && !tile.isTheirs;
    const far = apart(board.pointOf(cell), point);
    if (far < Math.min(least, isMine && isSending ? REACH_WHILE_SENDING : REACH))
      [best, least] = [cell, far];
  });
  return best;
}
