// The screen's text: a grid that strokes write on, and the parts of the page that show it.

/** @import {Stroke} from "./link.js" */
import { bytesOf, isTouch, nameHere } from "./keys.js";
import { Still } from "./still.js";

/**
 * @typedef {{text: string, style: string, col: number, width: number, target: number}} Run
 * @typedef {{top: number, left: number, bottom: number, right: number, foot?: number}} Box
 */

export const STRIDE = 512; // an offset is row * STRIDE + col
const STYLES = (document.body.dataset.styles ?? "").split(" ");
const QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"; // by their bits, from the top left
const CORNERS = ["0 0", "100% 0", "0 100%", "100% 100%"];
const FOOT_TEXT_ROWS = 4;
const NEWS_ROWS = 2; // that even the smallest phone keeps in sight
const SHORT_LIST = 8; // rows; what follows a longer one stays in sight while it scrolls
const LONG_LIST = 13; // the rows of a longer one are set close
const LIST_COLUMNS = 30;
const INK = /^(plain|dim|bold|accent|key|good|warning|alert|mine|enemy)$/; // which blanks do not show
/** For a key in a sentence, where there is no keyboard. @type {Record<string, string>} */
const TOUCH_NAMES = { "^C": "Menu", "^G": "Tap", "^P": "Tap" };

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
      const [text] = this.#cell(top, col);
      const style =
        this.#styleAt(top, col, runs.at(-1)?.style) +
        (this.cursor === top * STRIDE + col ? " caret" : "");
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

  /** @param {number} row @param {number} col */
  #cell(row, col) {
    const [text, number] = this.#rows[row]?.[col] ?? [" ", 0];
    return [text, STYLES[number]];
  }

  /** A blank is not sent again when only its ink changes, so it takes that of its neighbours.
   * @param {number} row @param {number} col */
  #styleAt(row, col, before = "") {
    const [[text, style], [next, after]] = [this.#cell(row, col), this.#cell(row, col + 1)];
    if (text !== " " || !INK.test(style)) return style;
    const goesOn = before === "key" ? next !== " " && after === "key" : INK.test(before);
    return goesOn ? before : "plain";
  }
}

/** A part of the grid, as real text. Rows that have not changed keep what is selected in them. */
export class Region {
  #body = element("div", "body");
  #caption = element("div", "caption");
  #foot = element("div", "foot");
  #still = new Still();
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
      const runs = this.#still.take(grid.runs(top, box));
      const content = JSON.stringify([top, runs, leavesButtons]);
      this.#shown.set(content, before.get(content) ?? parted(rowOf(top, runs), leavesButtons));
    }
    const rows = [...this.#shown.values()].map(({ row }) => row);
    const latest = leavesButtons ? rows.length - NEWS_ROWS : rows.length;
    const split = box.foot || Math.max(Math.min(footStart(rows), latest), 0);
    this.section.style.setProperty("--width", `${box.right - box.left}`);
    const listed = rows.slice(0, split).filter(isOfList);
    this.#body.classList.toggle("long", listed.length > LONG_LIST);
    const end = listed.length > SHORT_LIST ? rows.indexOf(listed[listed.length - 1]) + 1 : split;
    fill(this.#caption, rows.slice(end, split));
    fill(this.#body, [...rows.slice(0, end), this.#caption]);
    fill(this.#foot, rows.slice(split));
    this.#still.show(this.section);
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

/** Beside a board, the foot is the last keys, with a short paragraph or else what a long one ends by asking.
 * @param {HTMLElement[]} rows */
function footStart(rows) {
  /** @param {(row: HTMLElement) => unknown} test */
  const after = (test) => rows.length - [...rows].reverse().findIndex(test);
  const end = after((row) => !row.matches(".keys"));
  const start = after(
    (row) => row.matches(".blank") || (row.matches(".crib") && rows.indexOf(row) < end - 1),
  );
  const texts = rows.slice(start).filter((row) => !row.matches(".keys"));
  if (start <= rows.length && texts.length <= FOOT_TEXT_ROWS) return start;
  return after((row) => !row.matches(".keys:not(.crib), .urgent") && rows.indexOf(row) < end);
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
  const words = runs.filter((run) => run.text.trim() && run.style !== "key");
  const isSentence = words.some((run) => /^(warning|good|alert)/.test(run.style));
  const isUrgent = /^(warning|good|alert|bold)/.test(words[0]?.style);
  row.classList.toggle("urgent", isUrgent || runs.some((run) => run.style.endsWith("caret")));
  if (runs.every((run) => !run.text.trim() && INK.test(run.style))) {
    row.classList.add("blank");
  } else if (words[0]?.text.trim() === "***" && words[1]?.style === "accent") {
    row.append(element("h2", "", words[1].text.trim()));
  } else if (firstKey >= 0 && !isSentence && runs.every((run) => run.target < 0)) {
    fillWithKeys(row, runs.slice(0, firstKey), runs.slice(firstKey));
  } else {
    let parent = row;
    if (firstKey >= 0) runs[runs.length - 1].text = runs[runs.length - 1].text.trimEnd();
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
  const words = runs.find((run) => run.style !== "key" && run.text.trim());
  const answers = entries.length > 1 ? "answers" : "option";
  const kind = words?.style === "dim" ? "crib" : words ? answers : "offers";
  row.classList.add("keys", hasLead ? "led" : kind);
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
      .trim()
      .replace(/[.,]$/, ""),
  ];
  const button = document.createElement("button");
  const isSpare = words && label !== "Enter";
  button.append(element("kbd", isSpare ? "spare" : "", nameHere(label) + (words && " ")));
  button.append(element("span", words.startsWith(label) ? "initial" : "", words));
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
  if (style === "key") {
    span.append((isTouch.matches && TOUCH_NAMES[text]) || nameHere(text));
    span.dataset.key = text;
    span.role = "button";
  } else span.append(text.replace(/\^[A-Z]\b/g, nameHere));
  return span;
}

/** @param {HTMLElement} row */
const isOfList = (row) => (row.querySelector(".target")?.textContent?.length ?? 0) > LIST_COLUMNS;

/** @param {string} text */
const isAscii = (text) => /^[ -~]*$/.test(text);

/** @param {string} tag @param {string} className */
function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
