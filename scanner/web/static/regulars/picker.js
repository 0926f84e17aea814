// The names of those who have played before, to be picked with one tap.

import { button, fill, h } from "../lib/dom.js";
import { peek } from "../lib/requests.js";
import { say } from "../lib/texts.js";

const MOST_OFFERED = 12;

/**
 * Who played last comes first. They are a convenience, so a failure gives none.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string[]>}
 */
export const regulars = (signal) =>
  peek("/api/players", signal).then(
    (/** @type {{players: {name: string}[]}} */ { players }) =>
      players.slice(0, MOST_OFFERED).map(({ name }) => name),
    () => [],
  );

/** @param {HTMLTextAreaElement} list one name a line, which a tap adds to or takes from */
export function namePicker(list) {
  const picker = h("div", {
    class: "name-picker",
    role: "group",
    "aria-label": say("players_picker.who_has_played"),
    "data-tap": "brisk",
  });
  const listed = () =>
    list.value
      .split("\n")
      .map((name) => name.trim())
      .filter(Boolean);
  const others = (/** @type {string} */ name) =>
    listed().filter((one) => one.toLowerCase() !== name.toLowerCase());
  const isListed = (/** @type {string} */ name) => others(name).length < listed().length;
  const toggle = (/** @type {string} */ name) => () => {
    list.value = (isListed(name) ? others(name) : [...listed(), name]).join("\n");
    list.dispatchEvent(new Event("input", { bubbles: true }));
  };
  regulars().then((names) => {
    const show = () =>
      fill(
        picker,
        names.map((name) => button(name, toggle(name), { "aria-pressed": String(isListed(name)) })),
      );
    list.addEventListener("input", show);
    show();
  });
  return picker;
}
