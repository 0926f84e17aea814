import { attempt } from "../lib/dialogs.js";
import { fileButton, fill, h, heading, labelled, notice, tick } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { change, formWith, post } from "../lib/requests.js";
import { language as spoken, say } from "../lib/texts.js";
import { keptTowns, townChooser } from "../lib/towns.js";
import { linkOf, menu } from "./frame.js";

const DRAFT = "tournament names";
const ROSTER_HEADING = say("tournament_new.name");
const TYPING_MS = 300;

export async function newScreen({ setup }) {
  let town;
  const title = h("input", { name: "title", maxlength: setup.limits.name, placeholder: say("tournament_new.winter_cup") });
  const roster = h("textarea", { name: "roster", rows: 9, required: true, spellcheck: "false", autocapitalize: "words" }, remembered(DRAFT));
  const number = (name, value, min, max) => h("input", { name, value, min, max, type: "number", inputmode: "numeric", required: true });
  const rounds = number("rounds", 3, 1, 30);
  const size = number("table_size", 4, 2, 1000);
  const language = menu([["", say("tournament_new.towns_own")], ...Object.entries(setup.languages)], spoken === "en" ? "" : spoken);
  const advanced = tick(say("tournament_new.advanced_game_roundabouts"), {});
  const understood = h("div", { class: "stack", role: "status" });

  const create = async (body) => {
    const { id } = await change("POST", "/api/tournaments", body);
    remember(DRAFT, null);
    location.replace(`${linkOf(id)}/print`);
  };
  const show = ({ names, notes = [], problem }) => fill(understood,
    problem && notice("warning", problem),
    names && h("p", { class: "facts names" }, h("strong", {}, say("tournament_new.players", { count: names.length }), " "), names.join(" · ")),
    notes.map((note) => notice("info", note)));
  const preview = async () => {
    const typed = roster.value;
    const answer = typed.trim() ? await post("/api/tournaments/names", { roster: typed }).catch(() => ({})) : {};
    if (typed === roster.value) show(answer);
  };
  let timer;
  roster.addEventListener("input", () => {
    remember(DRAFT, roster.value);
    clearTimeout(timer);
    timer = setTimeout(preview, TYPING_MS);
  });
  const upload = async ([file]) => {
    try {
      const answer = await post("/api/tournaments/upload", formWith("roster", file));
      if (answer.file) return await create({ file: answer.file });
      // Under a heading, no name can be taken for a title or split at its comma.
      roster.value = [ROSTER_HEADING, ...answer.names].join("\n");
      remember(DRAFT, roster.value);
      show(answer);
    } catch (error) {
      show({ problem: `${file.name}: ${error.message}` });
    }
  };
  const submit = attempt(() => create({
    title: title.value,
    roster: roster.value,
    rounds: rounds.valueAsNumber,
    table_size: size.valueAsNumber,
    template: town.template,
    language: language.value || null,
    advanced: advanced.firstChild.checked,
  }));
  preview();
  return h("div", { class: "narrow" },
    heading(say("tournament_new.run_tournament")),
    h("form", { class: "card stack", onsubmit: submit },
      labelled(say("tournament_new.name_event"), title),
      labelled(say("tournament_new.players_too"), roster, say("tournament_new.one_name_line")),
      understood,
      h("div", { class: "towns" }, fileButton(say("tournament_new.open_list_or"), upload, { style: "quiet" })),
      h("div", { class: "pair" }, labelled(say("tournament_new.rounds"), rounds), labelled(say("tournament_new.most_at_table"), size)),
      townChooser(setup, (chosen) => (town = chosen), { kept: await keptTowns() }),
      labelled(say("tournament_new.language_prints"), language),
      advanced,
      h("button", { class: "button primary large" }, say("tournament_new.seat_players"))));
}
