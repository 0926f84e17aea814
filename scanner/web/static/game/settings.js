import { deleteGame } from "../home.js";
import { attempt } from "../lib/dialogs.js";
import { button, choices, fill, h, heading, labelled, notice, reveal, tick } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { change } from "../lib/requests.js";
import { askBeforeLeaving } from "../lib/router.js";
import { locale, say } from "../lib/texts.js";
import { keptTowns, townChooser } from "../lib/towns.js";
import { namePicker } from "../regulars/picker.js";
import { framed, gameLink, openGame } from "./frame.js";

const SETS = [1, 2, 3];
const OPTIONS = ["mode", "players", "other_temps", "aaa_cards", "aaa_points"];

export const advancedBox = () => tick(say("settings.advanced_game_draw"), { name: "advanced" });

export async function newGameScreen({ setup, params, signal }, dealing) {
  const kept = await keptTowns(signal);
  const town = kept.find(({ id }) => id === params.town) ?? setup.towns[0];
  const suggested = evening();
  const start = async (answers) => {
    const deal = dealing ? (form.elements.advanced.checked ? "advanced" : "basic") : null;
    const { id } = await change("POST", "/api/games", { ...asSent(answers), deal, suggested_title: suggested });
    if (!signal.aborted) location.replace(gameLink(id) + (dealing ? "/dealer" : ""));
  };
  const { form } = gameForm(setup, kept, { town, options: { mode: "standard", plans: [] }, people: [], title: suggested }, {
    verb: dealing ? say("settings.start_dealing") : say("settings.start_game"), save: start, dealing, isNew: true,
  });
  const intro = dealing ? say("settings.choose_game_deck") : say("settings.nothing_here_required");
  return h("div", { class: "narrow" }, heading(dealing ? say("settings.deal_game") : say("settings.score_game")), h("p", { class: "facts" }, intro), form);
}

export async function settingsScreen(visit) {
  const { setup, signal } = visit;
  const [live, kept] = await Promise.all([openGame(visit), keptTowns(signal)]);
  const holder = h("div");
  let shown;
  let seen;
  let isDone = false;
  // iOS never asks before a reload, so what is being typed outlasts one.
  const draft = `settings of ${live.state.id}`;
  let typed = remembered(draft, "sessionStorage");
  const keepDraft = () => remember(draft, { edits: shown.edits(), seen }, "sessionStorage");
  holder.addEventListener("input", keepDraft);
  holder.addEventListener("click", keepDraft);
  signal.addEventListener("abort", () => remember(draft, null, "sessionStorage"));
  // Only what was edited here is sent, with what it was before. So the server can merge, or refuse aloud.
  const save = async (answers) => {
    const edited = Object.keys(answers).filter((key) => answers[key] !== shown.initial[key]);
    const part = (values) => asSent(Object.fromEntries(edited.map((key) => [key, values[key]])));
    try {
      await live.change("PATCH", "", { ...part(answers), seen: part(seen) });
    } catch (error) {
      if (error.status === 409) seen = valuesOf(live.state);
      throw error;
    }
    isDone = true;
    if (!signal.aborted) location.hash = gameLink(live.state.id) + (live.state.dealer && !live.state.sheets.length ? "/dealer" : "");
  };
  live.watch((game) => {
    if (shown && (shown.isEdited() || JSON.stringify(valuesOf(game)) === JSON.stringify(seen))) return;
    seen = valuesOf(game);
    for (const key of Object.keys(typed?.edits ?? {})) seen[key] = typed.seen[key];
    shown = gameForm(setup, kept, game, { verb: say("settings.save"), save, dealing: Boolean(game.dealer), typed: typed?.edits });
    typed = null;
    fill(holder, shown.form);
  });
  askBeforeLeaving(signal, () => !isDone && shown.isEdited(), say("settings.what_you_have"));
  const remove = attempt(async () => {
    if ((isDone = await deleteGame(live.state)) && location.hash.startsWith(gameLink(live.state.id))) location.hash = "#/";
  });
  const danger = setup.host && h("p", { class: "actions" }, button(say("settings.delete_game"), remove, { class: "button quiet" }));
  return framed(setup, live, "/settings", h("div", { class: "narrow stack" }, holder, danger));
}

function evening(now = new Date()) {
  const [hour, day] = [now.getHours(), { day: now.toLocaleDateString(locale, { weekday: "long" }) }];
  return hour < 5 ? say("settings.day_night", day) : hour < 12 ? say("settings.day_morning", day) : hour < 18 ? say("settings.day_afternoon", day) : say("settings.day_evening", day);
}

/** A game's settings as the form's texts. */
function valuesOf({ options, town, own_title: title = "", people }) {
  return {
    title,
    template: JSON.stringify(town.template),
    people: people.join("\n"),
    ...Object.fromEntries(OPTIONS.map((key) => [key, [options[key] ?? []].flat().join(", ")])),
    ...Object.fromEntries(SETS.map((set) => [`plan${set}`, options.plans.find((id) => id.startsWith(set)) ?? ""])),
  };
}

function asSent({ title, template, people, ...rest }) {
  const plans = SETS.map((set) => rest[`plan${set}`]);
  const options = Object.fromEntries(OPTIONS.filter((key) => key in rest).map((key) => [key, rest[key] || null]));
  if (plans.some((plan) => plan !== undefined)) options.plans = plans.filter(Boolean);
  return { title, template: template && JSON.parse(template), people: people?.split("\n"), options };
}

function gameForm(setup, kept, game, { verb, save, dealing, isNew, typed }) {
  const initial = valuesOf(game);
  const input = (name, attributes) => h("input", { name, value: initial[name], autocomplete: "off", "data-key": name, ...attributes });
  const template = h("input", { type: "hidden", name: "template" });
  const plans = h("div", { class: "stack" });
  const onchoose = (town) => {
    template.value = JSON.stringify(town.template);
    const chosen = plans.hasChildNodes() ? [...plans.querySelectorAll("select")].map(({ value }) => value) : game.options.plans;
    fill(plans, planFields(town, chosen, dealing ? say("settings.draw_one_at") : say("settings.not_sure")));
  };
  const players = input("players", { type: "number", min: 1, max: 100 });
  const people = h("textarea", { name: "people", rows: 3, "data-key": "people" }, initial.people);
  const atTable = h("fieldset", { class: "pair" },
    labelled(say("settings.number_players"), players),
    !isNew && labelled(say("settings.temps_missing_players"), input("other_temps"), say("settings.for_those_with")));
  const names = h("fieldset", { class: "stack" }, labelled(say("settings.players_names"), people, say("settings.one_line_in")), namePicker(people));
  const aaa = h("fieldset", { class: "pair" },
    labelled(say("settings.cards_in_aaas"), input("aaa_cards"), dealing ? say("settings.leave_empty_dealer") : say("settings.at_each_duckling")),
    labelled(say("settings.aaas_other_points"), input("aaa_points", { type: "number" }), say("settings.all_but_its")));
  const details = [labelled(say("settings.name_game"), input("title", { maxlength: setup.limits.name, placeholder: game.title })), names, plans];
  const problem = h("div", { role: "alert" });
  const answers = () => Object.fromEntries([...new FormData(form)].filter(([key]) => key in initial).map(([key, value]) => [key, value.trim()]));
  const onsubmit = attempt(async () => {
    fill(problem);
    await save(answers()).catch((error) => {
      if (error.name !== "AbortError") fill(problem, notice("error", error.message));
      form.elements[error.about]?.focus?.();
    });
  });
  let isCounted = false; // by the user, and not from the names
  const oninput = ({ target } = {}) => {
    const mode = form.elements.mode.value;
    reveal(atTable, mode === "standard" || mode === "expert");
    reveal(aaa, mode === "aaa" && !isNew);
    if (target === players) isCounted = Boolean(players.value);
    if (target === people && isNew && !isCounted) players.value = people.value.split("\n").filter((name) => name.trim()).length || "";
  };
  const submit = h("button", { class: "button primary" }, verb);
  const form = h("form", { class: "card stack", onsubmit, oninput },
    townChooser(setup, onchoose, { kept, first: [...setup.towns, ...kept].find((town) => JSON.stringify(town.template) === typed?.template) ?? game.town }),
    template,
    choices(say("settings.mode"), "mode", Object.entries(setup.modes), initial.mode),
    aaa,
    atTable,
    details,
    isNew && dealing && advancedBox(),
    h("div", { class: "stack submit" }, problem, submit));
  for (const [key, value] of Object.entries(typed ?? {})) if (key !== "template" && form.elements[key]) form.elements[key].value = value;
  oninput();
  const edits = () => Object.fromEntries(Object.entries(answers()).filter(([key, value]) => value !== initial[key]));
  return { form, initial, edits, isEdited: () => Object.keys(edits()).length > 0 };
}

function planFields(town, chosen, unknown) {
  return SETS.map((set) => {
    const options = town.plans.filter((plan) => plan.set === set).map((plan) =>
      h("option", { value: plan.id, selected: chosen.includes(plan.id) }, `${plan.id} · ${plan.text} · ${plan.first} / ${plan.later}`));
    return options.length > 0 && labelled(say("settings.city_plan_set", { set }), h("select", { name: `plan${set}` }, h("option", { value: "" }, unknown), options));
  });
}
