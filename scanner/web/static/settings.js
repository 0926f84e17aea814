import { request } from "./api.js";
import { attempt } from "./dialogs.js";
import { button, choices, fill, h, heading, labelled, notice } from "./dom.js";
import { framed } from "./frame.js";
import { deleteGame } from "./home.js";
import { townChooser } from "./towns.js";
import { MODES } from "./words.js";

const SETS = [1, 2, 3];

export function newGameScreen(setup, dealing) {
  const plans = h("div", { class: "stack" });
  let town;
  const chooser = townChooser(setup, (chosen) => {
    town = chosen;
    fill(plans, planFields(town, [], dealing ? "Draw one at random" : "Not sure"));
  });
  const form = gameForm(dealing ? "Start dealing" : "Start the game", async (answers) => {
    const { title, ...options } = answers;
    const deal = dealing ? (form.elements.advanced.checked ? "advanced" : "basic") : null;
    const game = await request("POST", "/api/games", { template: town.template, title, options, deal });
    location.replace(`#/game/${game.id}${dealing ? "/dealer" : ""}`);
  }, [
    chooser,
    commonFields(setup, { mode: "standard" }, ""),
    plans,
    dealing && advancedBox(),
  ]);
  const intro = dealing ? "Choose the game, and the deck is shuffled for you." : "Nothing here is required, and it can be changed later.";
  return { content: h("div", { class: "narrow" }, heading(dealing ? "Deal a game" : "Score a game"), h("p", { class: "facts" }, intro), form) };
}

export function settingsScreen(setup, live) {
  const { options, town, own_title: title } = live.game;
  const form = gameForm("Save", async (answers) => {
    // Only what was changed here is sent, so that what another phone changed meanwhile stays.
    const changed = Object.entries(answers).filter(([key, value]) => value !== initial[key]);
    const { title, ...options } = Object.fromEntries(changed);
    await live.change("PATCH", "", { title, options });
    location.hash = live.link;
  }, [
    commonFields(setup, options, title),
    planFields(town, options.plans, "Not sure"),
    h("div", { class: "at-table" },
      labelled("Temps of missing players", text("other_temps", options.other_temps), "For those with no sheet here, such as 3, 0.")),
  ]);
  const initial = answersOf(form);
  const remove = attempt(async () => {
    if (await deleteGame(live.game, () => live.stop())) location.hash = "#/";
  });
  const danger = h("p", { class: "actions" }, button("Delete this game", remove, { class: "button quiet" }));
  return framed(live, "/settings", h("div", { class: "narrow" }, form, danger));
}

export const advancedBox = () =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", name: "advanced" }), "Advanced game: draw from the advanced plans too");

function gameForm(verb, save, fields) {
  const problem = h("div", { role: "alert" });
  const submit = h("button", { class: "button primary" }, verb);
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await save(answersOf(form)).catch((error) => fill(problem, notice("error", error.message)));
    submit.disabled = false;
  };
  const showMode = () => (form.dataset.mode = form.elements.mode.value);
  const form = h("form", { class: "card stack", onsubmit, onchange: showMode }, fields, problem, submit);
  showMode();
  return form;
}

function answersOf(form) {
  const data = new FormData(form);
  const given = (name) => [name, data.get(name)?.trim() || null];
  return {
    ...Object.fromEntries(["mode", "players", "other_temps", "aaa_cards", "aaa_points"].map(given)),
    plans: data.getAll("plan").filter(Boolean).join(),
    title: data.get("title"),
  };
}

const text = (name, value) => h("input", { name, value: value?.join(", "), autocomplete: "off" });

function commonFields(setup, options, title) {
  const players = h("input", { name: "players", type: "number", min: 1, max: 100, value: options.players });
  return [
    choices("Mode", "mode", Object.entries(MODES), options.mode),
    h("div", { class: "pair" },
      labelled("Name of the game", h("input", { name: "title", value: title, maxlength: setup.limits.name, placeholder: "Friday night" })),
      h("div", { class: "at-table" }, labelled("Number of players", players))),
    h("div", { class: "pair aaa-only" },
      labelled("Cards in the AAA's stack", text("aaa_cards", options.aaa_cards), "At each duckling phase, such as 9, 12, 14."),
      labelled("The AAA's other points", h("input", { name: "aaa_points", type: "number", value: options.aaa_points }))),
  ];
}

function planFields(town, chosen, unknown) {
  return SETS.map((set) => {
    const options = town.plans.filter((plan) => plan.set === set).map((plan) =>
      h("option", { value: plan.id, selected: chosen.includes(plan.id) }, `${plan.id} · ${plan.text} · ${plan.first} / ${plan.later}`));
    return options.length > 0 && labelled(`City plan ${set}`, h("select", { name: "plan" }, h("option", { value: "" }, unknown), options));
  });
}
