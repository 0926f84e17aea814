import { button, h, labelled, tick } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { numberBox, remarksAt, section, stepper, valueRow } from "./controls.js";

const SETS = [1, 2, 3];
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FIRST_DETAILS = { sizes: [3, 4], street: 1, count: 2 };

export const plansPanel = (editor) => [
  h("p", { class: "facts" }, say("designer_plans.one_plan_each")),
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
  return section("plan", say("designer_plans.set_set", { set }), null,
    remarksAt(`plans.${set}`),
    h("ul", { class: "plan-list" }, ids.filter((id) => plans[id]).map((id) => planRow(editor, id, plans[id]))),
    free && button(say("designer_plans.add_plan_to", { set }), add));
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
    text.replaceChildren(caption(editor.limits, plan), plan.advanced ? h("small", { class: "facts" }, ` ${say("designer_plans.advanced")}`) : "");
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
  const remove = () => editor.editWithUndo(say("designer_plans.removed_plan_id", { id }), "plans", () => delete design.plans[id], putBack);
  const pay = (text, key) => labelled(text, numberBox(editor, text, `plans.${id}.${key}`, plan[key], (value) => (plan[key] = value)));
  const kinds = Object.keys(limits.kinds).map((kind) => h("option", { value: kind, selected: kind === plan.kind }, caption(limits, { kind }, "…")));
  return h("div", { class: "stack plan-form" },
    labelled(say("designer_plans.asks_for"), h("select", { onchange: onkind, "data-key": `kind ${id}` }, kinds)),
    limits.kinds[plan.kind].details.map((detail) => detailControl(editor, id, plan, detail)),
    h("div", { class: "pay" }, pay(say("designer_plans.first_value"), "first"), pay(say("designer_plans.later_value"), "later")),
    h("div", { class: "bar" },
      tick(say("designer_plans.advanced_only"), { checked: Boolean(plan.advanced), onchange: onadvanced, "data-key": `advanced ${id}` }),
      button(say("designer_plans.remove"), remove, { class: "button quiet", "aria-label": say("designer_plans.remove_plan_id", { id }) })));
}

function detailControl(editor, id, plan, detail) {
  const { ranges } = editor.limits;
  switch (detail) {
    case "sizes":
      return valueRow(editor, say("designer_plans.estate_sizes"), `plans.${id}.sizes`, plan.sizes, ranges.plan_estates, { within: ranges.estate_sizes });
    case "street":
      return stepper(editor, say("designer_plans.street"), plan.street, [1, editor.design.streets.length], (street) => (plan.street = street));
    case "count":
      return stepper(editor, say("designer_plans.how_many"), plan.count, ranges.plan_count, (count) => (plan.count = count));
  }
}
