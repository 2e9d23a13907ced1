// The page: its card, and the game that the card's button starts.

/** @import {Frame, State} from "./link.js" */
import { COLS } from "./art.js";
import { Board } from "./board.js";
import { followGestures } from "./gestures.js";
import {
  ADDING,
  LEFT,
  WHEEL,
  bytesOf,
  bytesOfEvent,
  click,
  edits,
  isTouch,
  mouse,
  pasted,
} from "./keys.js";
import { Link } from "./link.js";
import { Grid, Region, STRIDE, fill, placeOf, showToCopy } from "./text.js";

/** The terminal that each shape of window stands for. */
const SIZES = { wide: [84, 30], low: [80, 24], tall: [50, 38] };
const WHEEL_STEP = 50; // pixels
const NOTICE_MS = 8000;
const HISTORY_MS = 400; // Safari allows only a few changes a second

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [game, field] = [byId("game"), /** @type {HTMLInputElement} */ (byId("field"))];
const [grid, side, below] = [new Grid(), new Region(byId("side")), new Region(byId("below"))];
export const board = new Board(/** @type {HTMLCanvasElement} */ (byId("board")));
let command = document.body.dataset.command ?? "";
const [title, isReplay] = [document.title, command.startsWith("replay")];
const link = new Link({ query, frame: show, lost: () => notify("Reconnecting..."), ended: end });

/** @type {State | null} */
let state = null;
/** @type {keyof SIZES} */
let shape = "wide";
let [typed, wheeled, hasRung, noticeTimer, historyTimer] = ["", 0, false, 0, 0];

function query() {
  const [cols, rows] = SIZES[shape].map(String);
  return { command: history.state ?? command, cols, rows, touch: isTouch.matches ? "1" : "" };
}

function start() {
  byId("card").hidden = true;
  game.hidden = false;
  measure();
  link.open();
}

/** @param {string} words */
function end(words) {
  clearTimeout(historyTimer);
  history.replaceState(null, "");
  if (state && command.startsWith("accept")) [command, byId("start").textContent] = ["", "Play"];
  byId("ending").textContent = words;
  byId("card").hidden = false;
  game.hidden = true;
  document.title = title;
}

/** @param {string} words */
function notify(words, ms = 0) {
  byId("notice").textContent = words;
  clearTimeout(noticeTimer);
  if (ms) noticeTimer = setTimeout(() => notify(""), ms);
}

function measure() {
  const [width, height, before] = [innerWidth, innerHeight, shape];
  shape = width < height ? "tall" : width < 960 || height < 500 ? "low" : "wide";
  game.style.setProperty("--height", `${height}px`);
  game.dataset.width = `${width}`;
  if (shape !== before) link.tell("size", ...SIZES[shape]);
}

/** @param {Frame} frame */
function show(frame) {
  const isNew = grid.write(frame.text ?? []);
  if (isNew) board.clear();
  if (frame.tiles) board.paint(frame.tiles);
  if (frame.tiles && board.isFollowing && board.cursor === null) board.keepInSight(leader());
  if (frame.cursor !== undefined) grid.cursor = frame.cursor;
  if (frame.state) adopt(frame.state);
  hasRung = document.hidden && (hasRung || Boolean(frame.rings));
  if (!state) return;
  document.title = state.alert ? `(!) ${state.alert}` : hasRung ? "(!) WAR" : "WAR";
  const buttons = showText(state);
  fill(byId("pad"), [...new Map(buttons.map((each) => [each.dataset.label, each])).values()]);
  if (isNew) for (const region of [side, below]) region.toTop();
}

/** The cell of the chosen man who is farthest on, or else of any of mine. */
function leader() {
  const found = ["selected", "man"].map((word) =>
    board.tiles.findLastIndex((it) => !it.isTheirs && (it.mark === word || it.thing === word)),
  );
  return found.find((each) => each >= 0) ?? 0;
}

/** Round the board, if there is one. Returns the buttons that belong under the thumbs.
 * @param {State} state */
function showText({ size: [right, bottom], area, is_asking, foot }) {
  if (!area) return below.show(grid, { top: 0, left: 0, bottom, right, foot });
  const [[top, left, rows], cursor] = [area, grid.cursor ?? -1];
  const [row, col] = [Math.floor(cursor / STRIDE) - top, (cursor % STRIDE) - left];
  board.cursor = row >= 0 && row < rows && col >= 0 && col < COLS ? row * COLS + col : null;
  board.redraw();
  const [edge, hasPad] = [left + COLS, isTouch.matches && !is_asking];
  if (right === SIZES.tall[0])
    return below.show(grid, { top: top + rows, left: 0, bottom, right }, hasPad);
  return [
    ...below.show(grid, { top: top + rows, left, bottom, right: edge }, hasPad),
    ...side.show(grid, { top, left: edge + 2, bottom, right }, hasPad),
  ];
}

/** @param {State} next */
function adopt(next) {
  const [before, [cols, rows]] = [state, next.size];
  state = next;
  grid.targets = next.targets;
  if (byId("notice").textContent === "Reconnecting...") notify("");
  clearTimeout(historyTimer);
  if (next.way_back !== history.state) remember(next);
  else historyTimer = setTimeout(() => remember(next), HISTORY_MS);
  if (`${next.to_copy}` !== `${before?.to_copy}`) showToCopy(byId("copy"), next.to_copy);
  game.dataset.shape = Object.keys(SIZES).find(
    (each) => SIZES[/** @type {"low"} */ (each)][0] === cols,
  );
  byId(cols === SIZES.tall[0] ? "below" : "side").prepend(byId("copy"));
  game.dataset.mode = next.area ? "board" : next.has_mouse ? "page" : "keys";
  game.style.setProperty("--columns", `${cols}`);
  game.style.setProperty("--rows", `${rows}`);
  game.classList.toggle("editing", next.area?.[5] === false);
  game.classList.toggle("asking", next.is_asking);
  game.classList.toggle("mouseless", !next.has_mouse);
  game.classList.toggle("replaying", Boolean(next.replay));
  game.classList.toggle("filing", next.has_files);
  if (next.field !== before?.field) {
    game.classList.toggle("typing", Boolean(next.field));
    field.type = next.field || "text";
    field.value = typed = "";
  }
  if (next.area?.[5] !== before?.area?.[5]) board.look(1);
}

/** The history's state outlives a reload, but a link that is followed anew has none.
 * @param {State} state */
function remember({ way_back, replay }) {
  if (way_back !== null || replay) history.replaceState(way_back, "", replay || "/");
}

/** @param {string | undefined} bytes */
function press(bytes) {
  if (bytes) link.type(bytes);
  field.value = typed = "";
}

/** @param {HTMLElement} button */
function toggle(button) {
  button.ariaPressed = `${button.ariaPressed !== "true"}`;
  return button.ariaPressed === "true";
}

/** The answer, or nothing if the player has been told why not.
 * @param {string} url @param {RequestInit} [how] */
async function ask(url, how) {
  const answer = await fetch(url, how).catch(() => null);
  if (answer?.ok) return answer;
  notify(answer ? await answer.text() : "The server could not be reached.", NOTICE_MS);
  return null;
}

byId("start").onclick = start;
// A phone's keyboard takes height and leaves the width, and must not lay the screen out again.
window.onresize = () =>
  (document.activeElement === field && game.dataset.width === `${innerWidth}`) || measure();
document.onkeydown = (event) => {
  const isForField = event.target === field && !/^(Enter|Escape|Tab)$/.test(event.key);
  const bytes =
    game.hidden || (isForField && (field.value || event.key !== "Backspace"))
      ? ""
      : bytesOfEvent(event);
  if (!bytes) return;
  event.preventDefault();
  press(bytes);
};
document.onpaste = (event) => {
  if (!game.hidden && event.target !== field)
    link.type(pasted(event.clipboardData?.getData("text") ?? ""));
};
document.onvisibilitychange = () => game.hidden || show({});
field.oninput = () => {
  link.type(edits(typed, field.value));
  typed = field.value;
};
field.onblur = () => state?.field || game.classList.remove("typing");
game.addEventListener("click", (event) => {
  const [target, place] = [/** @type {HTMLElement} */ (event.target), placeOf(event)];
  const label = target.closest("button")?.dataset.label;
  if (target.dataset.key) press(bytesOf(target.dataset.key));
  else if (label && !state?.has_mouse) press(bytesOf(label));
  else if (state?.field && !label && target.closest(".row")?.querySelector(".caret")) field.focus();
  else if (place && (label || getSelection()?.isCollapsed)) {
    byId("erase").ariaPressed = "false"; // whatever was tapped, such as an object, is meant next
    press(click(event.shiftKey || event.ctrlKey ? ADDING : LEFT, place));
  }
});
game.addEventListener("wheel", (event) => {
  wheeled += event.ctrlKey ? 0 : event.deltaY;
  if (Math.abs(wheeled) < WHEEL_STEP) return;
  link.type(mouse(wheeled > 0 ? WHEEL + 1 : WHEEL, placeOf(event) ?? [0, 0]));
  wheeled = 0;
});
byId("type").onclick = () => {
  game.classList.add("typing");
  field.focus();
};
byId("erase").onclick = () => toggle(byId("erase"));
byId("zoom").onclick = () => {
  board.centreOn(board.cursor ?? leader(), board.zoom > 1 ? 1 : 2.5);
  board.isFollowing = true;
};
byId("upload").onchange = async (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const body = input.files?.[0];
  const answer =
    body &&
    (await ask(`/mazes?${new URLSearchParams({ name: body.name })}`, { method: "POST", body }));
  input.value = "";
  if (answer) notify(await answer.text(), NOTICE_MS);
  link.tell("uploaded");
};
byId("download").onclick = async () => {
  const answer = await ask("/mazes");
  if (!answer) return;
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: "boards.war" }).click();
};
followGestures(board, {
  get isEditing() {
    return game.classList.contains("editing");
  },
  get isErasing() {
    return byId("erase").ariaPressed === "true";
  },
  placeOf(cell) {
    const [top, left] = state?.area ?? [0, 0];
    return [top + Math.floor(cell / COLS), left + (cell % COLS)];
  },
  type: (keys) => link.type(keys),
});

new Board(/** @type {HTMLCanvasElement} */ (byId("backdrop"))).paint(
  JSON.parse(document.body.dataset.backdrop ?? "[]"),
);
if (isReplay || history.state !== null) start();
