// The link to the server, which finds its way back by itself.

/**
 * @typedef {[top: number, left: number, rows: number, width: number, height: number,
 *   isInPlay: boolean]} Area
 * @typedef {{size: [number, number], area: Area | null, targets: number[][], has_mouse: boolean,
 *   is_asking: boolean, field: string, alert: string, way_back: string | null, has_files: boolean,
 *   to_copy: string[], foot: number, replay: string}} State
 * @typedef {[style: number, offset: number, text: string | string[]]} Stroke
 * @typedef {[thing: string, char: string, isTheirs: boolean, role: string, mark: string | null,
 *   life: [number, number] | null]} SentTile
 * @typedef {{text?: Stroke[], tiles?: [SentTile, number[]][], state?: State, rings?: boolean,
 *   cursor?: number | null, probe?: boolean, end?: string, retry?: boolean}} Frame
 * @typedef {{query(): Record<string, string>, frame(frame: Frame): void, lost(): void,
 *   ended(words: string): void}} Listener
 */

const QUIET_MS = 8000;
const ANSWER_MS = 6000;
const LONGEST_WAIT_MS = 5000;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("offline", () => this.#socket?.onclose && this.#retry());
  }

  open() {
    const query = new URLSearchParams(this.#listener.query());
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${query}`);
    this.#socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    this.#socket.onclose = () => this.#retry();
    this.#after(QUIET_MS + ANSWER_MS, () => this.#retry());
  }

  /** @param {string} keys as an xterm sends them */
  type(keys) {
    this.#send(new TextEncoder().encode(keys));
  }

  /** @param {(string | number)[]} words */
  tell(...words) {
    this.#send(JSON.stringify(words));
  }

  /** @param {string | Uint8Array<ArrayBuffer>} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  /** @param {Frame} frame */
  #take(frame) {
    if (frame.retry) return this.#retry();
    if (frame.end !== undefined) {
      this.#close();
      return this.#listener.ended(frame.end);
    }
    this.#failures = 0;
    // A browser can take minutes to notice that the network has gone.
    this.#after(QUIET_MS, () => {
      this.tell("probe");
      this.#after(ANSWER_MS, () => this.#retry());
    });
    if (frame.probe) this.tell("alive");
    else this.#listener.frame(frame);
  }

  #retry() {
    this.#close();
    this.#listener.lost();
    const wait = Math.min(400 * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.open());
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
  }

  /** @param {number} ms @param {() => void} deed */
  #after(ms, deed) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(deed, ms);
  }
}
