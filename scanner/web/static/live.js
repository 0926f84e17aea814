import { request } from "./api.js";

const POLL_MS = 1000;
const POLL_TIMEOUT_MS = 10000;

/** One game, kept up to date with what the other phones do. */
export class LiveGame {
  uploads = [];
  onchange = () => {};
  #timer;
  #stopped = false;
  #changes = Promise.resolve();

  static async open(id) {
    return new LiveGame(await request("GET", `/api/games/${encodeURIComponent(id)}`));
  }

  constructor(game) {
    this.game = game;
    this.path = `/api/games/${game.id}`;
    this.link = `#/game/${game.id}`;
    this.#wait();
  }

  /** Changes are sent one after another, so they take effect in the order of the taps. */
  change(method, path, body) {
    const done = this.#changes.then(async () => this.accept(await request(method, this.path + path, body)));
    this.#changes = done.catch(() => {});
    return done;
  }

  /** Answers can overtake each other, so only a newer state is taken. */
  accept(game) {
    if (game.version <= this.game.version) return;
    this.game = game;
    this.onchange();
  }

  stop() {
    this.#stopped = true;
    this.onchange = () => {};
    clearTimeout(this.#timer);
    showConnection(null);
  }

  #wait() {
    if (!this.#stopped) this.#timer = setTimeout(() => this.#poll(), POLL_MS);
  }

  async #poll() {
    if (document.hidden) return this.#wait();
    let answer;
    try {
      const path = `${this.path}?seen=${this.game.version}`;
      answer = await request("GET", path, undefined, AbortSignal.timeout?.(POLL_TIMEOUT_MS));
      showConnection(null);
    } catch (error) {
      if (!this.#stopped) showConnection(error.message);
    }
    if (answer?.deleted) {
      this.deleted = true;
      return this.onchange();
    }
    this.#wait();
    if (answer) this.accept(answer);
  }
}

function showConnection(problem) {
  const banner = document.getElementById("offline");
  banner.hidden = !problem;
  if (problem && banner.textContent !== problem) banner.textContent = problem;
}
