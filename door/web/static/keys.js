// Keys, clicks and typed text, as the bytes that an xterm would send.

/** @type {Record<string, string>} */
const NAMED = {
  enter: "\r",
  tab: "\t",
  esc: "\x1b[27u",
  space: " ",
  backspace: "\x7f",
  delete: "\x1b[3~",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pgup: "\x1b[5~",
  pgdown: "\x1b[6~",
  f1: "\x1bOP",
};
/** @type {Record<string, string>} */
const EVENT_NAMES = { Escape: "esc", PageUp: "pgup", PageDown: "pgdown" };
/** A browser keeps Ctrl-T and Ctrl-N, so these stand in for them, in hints as at the keyboard. */
const STAND_INS = new Map([
  ["^T", "^K"],
  ["^N", "^E"],
]);
export const isTouch = matchMedia("(pointer: coarse)");
const CONTROLS = "CDEFGKLOPRUZ"; // any other is left to the browser

/** @param {string} label of a key, as the server writes it */
export const nameHere = (label) => STAND_INS.get(label) ?? label;

/** The bytes for a key's name, if it names just one. @param {string} label */
export function bytesOf(label) {
  if (/^\^[A-Z]$/.test(label)) return String.fromCharCode(label.charCodeAt(1) - 64);
  return [...label].length === 1 ? label : NAMED[label.toLowerCase()];
}

/** Nothing, for a key that is the browser's. @param {KeyboardEvent} event */
export function bytesOfEvent(event) {
  const { key, ctrlKey, altKey } = event;
  if (event.metaKey || event.isComposing) return undefined;
  if (ctrlKey && !altKey && key.length === 1) {
    const letter = /[a-z]/i.test(key) ? key.toUpperCase() : event.code.replace("Key", "");
    const isCopy = letter === "C" && !getSelection()?.isCollapsed;
    if (isCopy || event.shiftKey || !CONTROLS.includes(letter)) return undefined;
    const meant = [...STAND_INS].find(([, here]) => here === `^${letter}`);
    return bytesOf(meant?.[0] ?? `^${letter}`);
  }
  if (key.length > 1 && (altKey || ctrlKey)) return undefined;
  if (key === "Tab" && event.shiftKey) return "\x1b[Z";
  return bytesOf(EVENT_NAMES[key] ?? key.replace(/^Arrow/, ""));
}

/** @param {string} text */
export const pasted = (text) => `\x1b[200~${text.slice(0, 16000).replaceAll("\x1b", "")}\x1b[201~`;

export const [LEFT, RIGHT, ADDING, DRAG, WHEEL] = [0, 2, 16, 32, 64];

/** @param {number} code @param {number[]} place its row and column */
export const mouse = (code, [row, col], isUp = false) =>
  `\x1b[<${code};${col + 1};${row + 1}${isUp ? "m" : "M"}`;

/** @param {number} code @param {number[]} place */
export const click = (code, place) => mouse(code, place) + mouse(code, place, true);

/** What turns one text into another. A phone's keyboard rewrites whole words as it composes them.
 * @param {string} before @param {string} after */
export function edits(before, after) {
  const [old, now] = [[...before], [...after]];
  let same = 0;
  while (same < old.length && old[same] === now[same]) same++;
  return NAMED.backspace.repeat(old.length - same) + now.slice(same).join("");
}
