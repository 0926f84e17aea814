// The rules of a town: on a screen of their own, and over any screen that shows a finding.

import { attempt, openDialog } from "./lib/dialogs.js";
import { button, fill, h, heading, icon, notice, signed } from "./lib/dom.js";
import { download, post } from "./lib/requests.js";
import { language, say } from "./lib/texts.js";
import { keptTowns, townChooser } from "./lib/towns.js";

/**
 * @typedef {{topic: string, heading: string, text: string, findings: string[]}} Rule
 * @typedef {object} Example
 * @property {string} heading
 * @property {string[]} lots
 * @property {number[]} fences
 * @property {number[]} pools
 * @property {number | null} circled
 * @property {{topic: string, text: string, points: number}[]} steps
 * @property {string} sum
 * @property {number} total
 * @typedef {{title: string, chapters: {heading: string, rules: Rule[]}[], example: Example}} Rulebook
 */

/** @param {{setup: any, signal: AbortSignal}} visit */
export async function rulesScreen({ setup, signal }) {
  const book = h("div", { class: "rulebook" });
  /** @type {unknown} */
  let chosen;
  const show = async (/** @type {{template: unknown}} */ { template }) => {
    chosen = template;
    const content = await post("/api/rules", { template }, { signal }).then(
      (rules) => chapters(rules),
      (error) => notice("error", error.message),
    );
    if (chosen === template) fill(book, content);
  };
  const print = attempt(() => download("/api/print", { kind: "rules", template: chosen, language }));
  return h(
    "div",
    { class: "stack" },
    heading(say("rules.how_to_play")),
    townChooser(setup, show, { kept: await keptTowns(signal) }),
    book,
    h("div", { class: "actions" }, button(say("rules.print_these_rules"), print)),
  );
}

/** @type {(setup: {taught: string[]}, template: unknown, finding: {rule: string}) => Node | false} */
export function ruleButton({ taught }, template, { rule }) {
  const open = attempt(async () => {
    /** @type {Rulebook} */
    const rules = await post("/api/rules", { template });
    const close = button(say("rules.close"), () => dialog.close());
    const head = h("div", { class: "bar rules-head" }, h("h2", {}, rules.title), close);
    const dialog = openDialog(rules.title, head, h("div", { class: "stack" }, chapters(rules, rule)));
    const first = dialog.querySelector(".at-issue");
    first?.focus();
    first?.scrollIntoView({ block: "center" });
  });
  return (
    taught.includes(rule) &&
    button(say("rules.rule"), open, { class: "link-button", "data-key": `rule ${rule}` })
  );
}

/** @type {(rules: Rulebook, atIssue?: string) => Node[]} */
function chapters(rules, atIssue = "") {
  const line = (/** @type {Rule} */ rule) =>
    h(
      "li",
      rule.findings.includes(atIssue) ? { class: "at-issue", tabindex: -1 } : {},
      icon(rule.topic),
      h("div", {}, h("h3", {}, rule.heading), h("p", {}, rule.text)),
    );
  const cards = rules.chapters.map((chapter) =>
    h(
      "section",
      { class: "card chapter" },
      h("h2", {}, chapter.heading),
      h("ul", {}, chapter.rules.map(line)),
    ),
  );
  return [...cards, exampleCard(rules.example)];
}

/** @param {Example} example */
function exampleCard({ heading: title, lots, fences, pools, circled, steps, sum, total }) {
  const house = (/** @type {string} */ written, /** @type {number} */ index) =>
    h(
      "div",
      { class: fences.includes(index + 1) ? "fenced" : "" },
      h("span", { class: circled === index + 1 ? "circled" : "" }, pools.includes(index + 1) && icon("pool")),
      h("b", {}, written),
    );
  return h(
    "section",
    { class: "card chapter example" },
    h("h2", {}, title),
    h("div", { class: "example-street", "aria-hidden": "true" }, lots.map(house)),
    h(
      "ul",
      {},
      steps.map(({ topic, text, points }) =>
        h("li", {}, icon(topic), h("p", {}, text), h("b", {}, signed(points))),
      ),
      h("li", { class: "sum" }, h("p", {}, sum), h("b", {}, signed(total))),
    ),
  );
}
