// How the app is doing, for notices.js to show.

export const state = {
  /** The share of its files that is here. */
  downloaded: 1,
  isCutOff: false,
  /** Whether it works with no network. Undefined until the download has ended. */
  isInstalled: /** @type {boolean | undefined} */ (undefined),
  hasUpdate: false,
  isStarted: false,
  /** Whether the games outlast this tab. */
  isKept: true,
  isHeldUp: false,
  /** Why the scorer cannot run. */
  failure: "",
};

export const changes = new EventTarget();

/** @param {Partial<typeof state>} news */
export function report(news) {
  const before = JSON.stringify(state);
  if (JSON.stringify(Object.assign(state, news)) !== before) changes.dispatchEvent(new Event("change"));
}
