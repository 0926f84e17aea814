import { announce, change, get, isWithdrawn, pause, peek } from "./requests.js";
import { reopenScreen } from "./router.js";
import { showTrouble } from "./status.js";

const POLL_MS = 1000;

/** Repeat `ask` until the screen is left. While it fails, the line at the top says so. */
export async function keepAsking(signal, ms, ask) {
  signal.addEventListener("abort", () => showTrouble(ask));
  while (!signal.aborted) {
    await pause(ms);
    if (document.hidden || signal.aborted) continue;
    const problem = await ask().then(() => undefined, (error) => error.message);
    if (!signal.aborted) showTrouble(ask, problem);
  }
}

/** Something on the server that has a version, kept up to date with what the other phones do. */
export class Live {
  #signal;
  #watchers = [];
  #pending = 0;

  /** `home` is where its changes are sent and undone, if that is not `path` itself. */
  static async open(path, signal, home = path) {
    return new Live(path, home, await get(path, { signal }), signal);
  }

  constructor(path, home, state, signal) {
    Object.assign(this, { path, home, state });
    this.#signal = signal;
    keepAsking(signal, POLL_MS, () => this.#ask());
  }

  /** The watcher hears the state now and after each change, with the changes that other phones made. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.state, []);
  }

  /** With `quietly`, for a screen that itself shows the change and has its own Undo. */
  async change(method, subpath, body, { signal, quietly } = {}) {
    this.#pending++;
    try {
      const outcome = await change(method, this.home + subpath, body, { signal, home: this.home });
      if (!quietly || !outcome.change) announce(outcome, this.home, () => this.refresh());
      return outcome;
    } finally {
      await this.refresh();
      this.#pending--;
    }
  }

  /** If it fails, the next poll makes up for it. */
  refresh() {
    return this.#ask().catch(() => {});
  }

  async #ask() {
    const state = await peek(`${this.path}?seen=${this.state.version}`, this.#signal);
    if (state.deleted) return reopenScreen(); // which then says so
    if (state.version <= this.state.version) return; // answers can overtake each other
    const known = this.state.history?.[0]?.id ?? 0;
    const news = this.#pending ? [] : (state.history ?? []).filter((entry) => entry.id > known && !isWithdrawn(this.home, entry));
    this.state = state;
    for (const watcher of this.#watchers) watcher(state, news);
  }
}
