import { button, h, labelled, tick } from "../lib/dom.js";
import { numberBox, remarksAt, section, stepper, valueRow } from "./controls.js";

const SETS = [1, 2, 3];
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FIRST_DETAILS = { sizes: [3, 4], street: 1, count: 2 };

export const plansPanel = (editor) => [
  h("p", { class: "facts" }, "One plan of each set is in play. Tap a plan to change it."),
  SETS.map((set) => setCard(editor, set)),
];

function setCard(editor, set) {
  const { plans } = editor.design;
  const ids = [...LETTERS].map((letter) => `${set}${letter}`);
  const free = ids.find((id) => !plans[id]);
  const add = () => editor.edit(() => {
    plans[free] = { kind: "estates", sizes: [...FIRST_DETAILS.sizes], first: 8, later: 4 };
    editor.openPlan = free;
  });
  return section("plan", `Set ${set}`, null,
    remarksAt(`plans.${set}`),
    h("ul", { class: "plan-list" }, ids.filter((id) => plans[id]).map((id) => planRow(editor, id, plans[id]))),
    free && button(`Add a plan to set ${set}`, add));
}

function caption({ kinds }, { kind, sizes, street, count }, blank = "") {
  const fills = { sizes: sizes?.join("+"), street, count };
  const text = (count === 1 && kinds[kind].one) || kinds[kind].text;
  return text.replace(/\{(\w+)\} ?/g, (found, name) => {
    const filled = fills[name] ?? (kinds[kind].details.length ? blank : "");
    return filled === "" ? "" : found.replace(/\{\w+\}/, filled);
  });
}

function planRow(editor, id, plan) {
  const open = editor.openPlan === id;
  const [text, pay] = [h("span"), h("strong")];
  const describe = () => {
    text.replaceChildren(caption(editor.limits, plan), plan.advanced ? h("small", { class: "facts" }, " advanced") : "");
    pay.textContent = `${plan.first} / ${plan.later}`;
  };
  const toggle = () => editor.show(() => (editor.openPlan = open ? null : id));
  describe();
  return h("li", { oninput: describe },
    h("button", { type: "button", class: "plan-head", "aria-expanded": String(open), "data-key": `plan ${id}`, onclick: toggle }, h("b", { class: `set-${id[0]}` }, id), " ", text, " ", pay),
    open && planForm(editor, id, plan),
    remarksAt(`plans.${id}`));
}

function planForm(editor, id, plan) {
  const { design, limits } = editor;
  const onkind = ({ target: { value: kind } }) => editor.edit(() => {
    const { sizes, street, count, ...rest } = plan;
    const details = limits.kinds[kind].details.map((detail) => [detail, plan[detail] ?? structuredClone(FIRST_DETAILS[detail])]);
    design.plans[id] = { ...rest, kind, ...Object.fromEntries(details) };
  });
  const onadvanced = ({ target }) => editor.edit(() => (target.checked ? (plan.advanced = true) : delete plan.advanced));
  const putBack = () => {
    const free = [id, ...[...LETTERS].map((letter) => `${id[0]}${letter}`)].find((other) => !design.plans[other]);
    return free && (design.plans[free] = plan);
  };
  const remove = () => editor.editWithUndo(`Removed plan ${id}.`, "plans", () => delete design.plans[id], putBack);
  const pay = (text, key) => labelled(text, numberBox(editor, text, `plans.${id}.${key}`, plan[key], (value) => (plan[key] = value)));
  const kinds = Object.keys(limits.kinds).map((kind) => h("option", { value: kind, selected: kind === plan.kind }, caption(limits, { kind }, "…")));
  return h("div", { class: "stack plan-form" },
    labelled("It asks for", h("select", { onchange: onkind, "data-key": `kind ${id}` }, kinds)),
    limits.kinds[plan.kind].details.map((detail) => detailControl(editor, id, plan, detail)),
    h("div", { class: "pay" }, pay("First value", "first"), pay("Later value", "later")),
    h("div", { class: "bar" },
      tick("Advanced only", { checked: Boolean(plan.advanced), onchange: onadvanced, "data-key": `advanced ${id}` }),
      button("Remove", remove, { class: "button quiet", "aria-label": `Remove plan ${id}` })));
}

function detailControl(editor, id, plan, detail) {
  const { ranges } = editor.limits;
  switch (detail) {
    case "sizes":
      return valueRow(editor, "Estate sizes", `plans.${id}.sizes`, plan.sizes, ranges.plan_estates, { within: ranges.estate_sizes });
    case "street":
      return stepper(editor, "Street", plan.street, [1, editor.design.streets.length], (street) => (plan.street = street));
    case "count":
      return stepper(editor, "How many", plan.count, ranges.plan_count, (count) => (plan.count = count));
  }
}
