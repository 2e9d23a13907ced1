// The screen's text: a grid that strokes write on, and the parts of the page that show it.

/** @import {Stroke} from "./link.js" */
import { bytesOf, nameHere } from "./keys.js";

/**
 * @typedef {{text: string, style: string, col: number, width: number, target: number}} Run
 * @typedef {{top: number, left: number, bottom: number, right: number}} Box
 */

export const STRIDE = 512; // an offset is row * STRIDE + col
const STYLES = (document.body.dataset.styles ?? "").split(" ");
const QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"; // by their bits, from the top left
const CORNERS = ["0 0", "100% 0", "0 100%", "100% 100%"];
const FOOT_TEXT_ROWS = 4;

export class Grid {
  /** @type {[char: string, style: number][][]} */
  #rows = [];
  /** @type {number | null} */
  cursor = null;
  /** @type {number[][]} */
  targets = [];

  /** Says whether they began afresh. @param {Stroke[]} strokes */
  write(strokes) {
    for (const [style, offset, text] of strokes) {
      if (text === "\f") this.#rows = [];
      const [top, col] = [Math.floor(offset / STRIDE), offset % STRIDE];
      this.#rows[top] ??= [];
      const row = this.#rows[top];
      if (text === "\f" || text === "\v") row.length = col;
      else for (let at = 0; at < text.length; at++) row[col + at] = [text[at], style];
    }
    return strokes[0]?.[2] === "\f";
  }

  /** A row's cells, joined where they are alike. @param {number} top @param {Box} box */
  runs(top, { left, right }) {
    const targets = this.targets.filter(([row]) => row === top);
    /** @type {Run[]} */
    const runs = [];
    for (let col = left; col < right; col++) {
      const [text, number] = this.#rows[top]?.[col] ?? [" ", 0];
      const style = STYLES[number] + (this.cursor === top * STRIDE + col ? " caret" : "");
      const target = targets.findIndex(([, first, width]) => first <= col && col < first + width);
      const last = runs.at(-1);
      const isAlike = last?.style === style && last.target === target && isAscii(last.text + text);
      if (last && (isAlike || !text)) {
        last.text += text;
        last.width++;
      } else runs.push({ text, style, col, width: 1, target });
    }
    return runs;
  }
}

/** A part of the grid, as real text. Rows that have not changed keep what is selected in them. */
export class Region {
  #body = element("div", "body");
  #foot = element("div", "foot");
  /** By what each row holds. @type {Map<string, {row: HTMLElement, buttons: HTMLElement[]}>} */
  #shown = new Map();

  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.#foot.ariaLive = "polite";
    section.append(this.#body, this.#foot);
  }

  /** Returns the buttons that it was to leave out.
   * @param {Grid} grid @param {Box} box */
  show(grid, box, leavesButtons = false) {
    const before = this.#shown;
    this.#shown = new Map();
    for (let top = box.top; top < box.bottom; top++) {
      const runs = grid.runs(top, box);
      const content = JSON.stringify([top, runs, leavesButtons]);
      this.#shown.set(content, before.get(content) ?? parted(rowOf(top, runs), leavesButtons));
    }
    const rows = [...this.#shown.values()].map(({ row }) => row);
    const split = footStart(rows);
    this.section.style.setProperty("--width", `${box.right - box.left}`);
    fill(this.#body, rows.slice(0, split));
    fill(this.#foot, rows.slice(split));
    const known = new Set([...before.values()].map(({ row }) => row));
    const asked = rows.find((row) => !known.has(row) && row.querySelector(".caret"));
    if (asked && this.#body.contains(asked)) asked.scrollIntoView({ block: "nearest" });
    return [...this.#shown.values()].flatMap(({ buttons }) => buttons);
  }

  toTop() {
    this.#body.scrollTop = 0;
  }
}

/** @param {HTMLElement} box @param {string[]} lines to be sent to somebody, after a heading */
export function showToCopy(box, [heading, ...lines]) {
  const entries = lines.map((text) => {
    const [entry, button] = [element("p", "keys"), element("button", "", "Copy")];
    button.onclick = () =>
      navigator.clipboard.writeText(text).then(() => button.replaceChildren("Copied"));
    button.hidden = !isSecureContext;
    entry.append(button, element("code", "", text));
    return entry;
  });
  box.replaceChildren(...(heading ? [element("p", "good", heading), ...entries] : []));
}

/** The row and column under a pointer. @param {MouseEvent} event */
export function placeOf({ target, clientX }) {
  const run = target instanceof Element ? target.closest("[data-col]") : null;
  const row = run?.closest("[data-row]");
  if (!(run instanceof HTMLElement && row instanceof HTMLElement)) return null;
  const { left, width } = run.getBoundingClientRect();
  const share = Math.min(Math.max((clientX - left) / width, 0), 0.999);
  const within = Math.floor(share * Number(run.dataset.width ?? 1));
  return [Number(row.dataset.row), Number(run.dataset.col) + within];
}

/** @param {HTMLElement} row @param {boolean} leavesButtons */
function parted(row, leavesButtons) {
  const buttons = leavesButtons ? [...row.querySelectorAll("button")] : [];
  for (const button of buttons) {
    button.dataset.row = row.dataset.row;
    button.remove();
  }
  return { row, buttons };
}

/** The foot is the last keys, and a few rows of text. @param {HTMLElement[]} rows */
function footStart(rows) {
  let [start, texts] = [rows.length, 0];
  for (; start > 0; start--) {
    const row = rows[start - 1];
    if (row.matches(".blank") || row.querySelector(".target")) break;
    if (row.matches(".crib") && texts) break;
    if (!row.matches(".keys") && ++texts > FOOT_TEXT_ROWS) break;
  }
  return start;
}

/** @param {HTMLElement} parent @param {HTMLElement[]} rows */
export function fill(parent, rows) {
  for (const child of [...parent.children]) {
    if (!rows.some((row) => row === child)) child.remove();
  }
  rows.forEach((row, at) => {
    if (parent.children[at] !== row) parent.insertBefore(row, parent.children[at] ?? null);
  });
}

/** @param {number} top @param {Run[]} runs */
function rowOf(top, runs) {
  const row = element("div", "row");
  row.dataset.row = `${top}`;
  const firstKey = runs.findIndex((run) => run.style === "key");
  if (runs.every((run) => !run.text.trim() && /^(plain|dim|bold|key)$/.test(run.style))) {
    row.classList.add("blank");
  } else if (firstKey >= 0 && runs.every((run) => run.target < 0)) {
    fillWithKeys(row, runs.slice(0, firstKey), runs.slice(firstKey));
  } else {
    let parent = row;
    runs.forEach((run, at) => {
      if (run.target !== runs[at - 1]?.target) {
        parent = run.target < 0 ? row : row.appendChild(element("span", "target"));
        if (parent !== row) parent.role = "button";
      }
      parent.append(spanOf(run));
    });
  }
  return row;
}

/** Each key's name and the words after it become a button.
 * @param {HTMLElement} row @param {Run[]} lead @param {Run[]} runs */
function fillWithKeys(row, lead, runs) {
  /** @type {Run[][]} */
  const entries = [];
  for (const run of runs) {
    if (run.style === "key") entries.push([]);
    entries.at(-1)?.push(run);
  }
  const hasLead = lead.some((run) => run.text.trim());
  const hasWords = runs.some(
    (run) => run.style !== "key" && run.style !== "selected" && run.text.trim(),
  );
  const isAnswer = runs[0].text[0] === " ";
  const answers = entries.length > 1 ? "answers" : "option";
  row.classList.add("keys", hasLead ? "led" : isAnswer ? answers : hasWords ? "crib" : "offers");
  if (hasLead) {
    const last = lead[lead.length - 1];
    row.append(...[...lead.slice(0, -1), { ...last, text: `${last.text.trimEnd()} ` }].map(spanOf));
  }
  row.append(...entries.map(buttonOf));
}

/** @param {Run[]} entry */
function buttonOf([key, ...rest]) {
  const [label, words] = [
    key.text.trim(),
    rest
      .map((run) => run.text)
      .join("")
      .trim(),
  ];
  const button = document.createElement("button");
  const isSpare = words && label !== "Enter";
  button.append(element("kbd", isSpare ? "spare" : "", nameHere(label) + (words && " ")), words);
  button.classList.toggle(
    "chosen",
    rest.some((run) => run.style === "selected"),
  );
  button.disabled = Boolean(words) && !bytesOf(label);
  button.tabIndex = -1;
  Object.assign(button.dataset, { col: key.col, label });
  return button;
}

/** @param {Run} run */
function spanOf({ text, style, col, width }) {
  const span = element("span", style);
  Object.assign(span.dataset, { col, width });
  if (!isAscii(text)) span.classList.add("cell", width > 1 ? "double" : "single");
  const quarters = QUARTERS.indexOf(text);
  if (quarters > 0) {
    const filled = CORNERS.filter((_, bit) => quarters & (1 << bit));
    span.style.backgroundImage = filled.map(() => "linear-gradient(currentcolor 0 0)").join();
    Object.assign(span.style, { backgroundPosition: filled.join(), backgroundSize: "51% 51%" });
    span.style.backgroundRepeat = "no-repeat";
    span.textContent = " ";
    return span;
  }
  text.split(/(\^[A-Z]\b)/).forEach((part, at) => {
    if (at % 2) span.appendChild(element("span", "", nameHere(part))).dataset.key = part;
    else span.append(part);
  });
  return span;
}

/** @param {string} text */
const isAscii = (text) => /^[ -~]*$/.test(text);

/** @param {string} tag @param {string} className */
function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
