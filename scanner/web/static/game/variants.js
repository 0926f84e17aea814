// A town's variants on the dealer's screen: their rules, and what players call out for them.

import { button, h, icon, notice } from "../lib/dom.js";
import { say } from "../lib/texts.js";

/**
 * @typedef {object} Variant
 * @property {string} title
 * @property {string} icon
 * @property {[string, string][]} rules
 * @property {{subject: string, label: string, icons: string[]}[]} calls
 * @property {{heading: string, text: string, now: boolean}[]} notices
 * @property {string[]} facts
 */

/** @param {Variant} variant */
export const variantNotices = ({ notices }) =>
  notices.map(({ heading, text, now }) =>
    notice(now ? "good" : "info", h("strong", {}, `${heading}: `), text),
  );

/** The rules that were unfolded stay so while the rounds are dealt. */
const unfolded = new Set();

/**
 * @param {Variant} variant
 * @param {number} round
 * @param {(action: string, details: object) => () => void} play
 */
export function variantCard({ title, icon: picture, rules, calls, facts }, round, play) {
  const buttons = calls.map(({ subject, label, icons }) =>
    button([icons.map(icon), label], play("call", { subject }), { "data-key": subject, disabled: !round }),
  );
  /** @param {ToggleEvent} event */
  const ontoggle = ({ newState }) => (newState === "open" ? unfolded.add(title) : unfolded.delete(title));
  return h(
    "section",
    { class: "card stack variant", "aria-label": title },
    h("h3", {}, icon(picture), calls.length ? say("variants.title_tell_table", { title }) : title),
    calls.length > 0 && h("div", { class: "actions" }, buttons),
    facts.length > 0 && h("p", { class: "facts" }, facts.join(" ")),
    h(
      "details",
      { open: unfolded.has(title), ontoggle },
      h("summary", {}, say("variants.how_works")),
      rules.map(([heading, text], index) => h("p", {}, index > 0 && h("strong", {}, `${heading}. `), text)),
    ),
  );
}
