import { attempt } from "./dialogs.js";
import { button, fill, h, notice } from "./dom.js";
import { get } from "./requests.js";
import { steady } from "./taps.js";
import { say } from "./texts.js";
import { timeOf } from "./words.js";

/** All that was done to a game, the latest first, each with its Undo. */
export function historyList(live) {
  const list = h("div", { class: "stack" });
  let latest = 0;
  const row = ({ id, made, text, undone }) =>
    h("li", { class: undone ? "undone" : "" },
      h("time", { datetime: made }, timeOf(made)),
      h("p", {}, text),
      !undone && button(say("history.undo"), attempt(() => live.change("POST", `/changes/${id}/undo`)), { class: "button quiet", "aria-label": say("history.undo_text", { text }), "data-key": `undo ${id}` }));
  const show = async () => {
    const mine = ++latest;
    const content = await get(`${live.home}/changes`).then(
      (changes) => (changes.length ? h("ol", { class: "card history", "aria-label": say("history.history") }, changes.map(row)) : h("p", { class: "empty facts" }, say("history.nothing_has_been"))),
      (error) => notice("error", h("p", {}, error.message), button(say("history.try_again"), show)));
    if (mine !== latest) return;
    if (mine > 1) steady(list);
    fill(list, content);
  };
  live.watch(show);
  return list;
}
