import { attempt } from "../lib/dialogs.js";
import { countOf, fileButton, fill, h, heading, labelled, notice, tick } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { change, formWith, post } from "../lib/requests.js";
import { keptTowns, townChooser } from "../lib/towns.js";
import { linkOf, menu } from "./frame.js";

const DRAFT = "tournament names";
const TYPING_MS = 300;

export async function newScreen({ setup }) {
  let town;
  const title = h("input", { name: "title", maxlength: setup.limits.name, placeholder: "Winter cup" });
  const roster = h("textarea", { name: "roster", rows: 9, required: true, spellcheck: "false", autocapitalize: "words" }, remembered(DRAFT));
  const number = (name, value, min, max) => h("input", { name, value, min, max, type: "number", inputmode: "numeric", required: true });
  const rounds = number("rounds", 3, 1, 30);
  const size = number("table_size", 4, 2, 1000);
  const language = menu([["", "The town's own"], ...Object.entries(setup.languages)], "");
  const advanced = tick("Advanced game: roundabouts and more plans", {});
  const understood = h("div", { class: "stack", role: "status" });

  const create = async (body) => {
    const { id } = await change("POST", "/api/tournaments", body);
    remember(DRAFT, null);
    location.replace(`${linkOf(id)}/print`);
  };
  const show = ({ names, notes = [], problem }) => fill(understood,
    problem && notice("warning", problem),
    names && h("p", { class: "facts names" }, h("strong", {}, `${countOf(names.length, "player")}: `), names.join(" · ")),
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
      roster.value = ["Name", ...answer.names].join("\n");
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
    heading("Run a tournament"),
    h("form", { class: "card stack", onsubmit: submit },
      labelled("Name of the event", title),
      labelled("Players", roster, "One name a line, or cells pasted from a spreadsheet."),
      understood,
      h("div", { class: "towns" }, fileButton("Open a list, or a tournament file…", upload, { style: "quiet" })),
      h("div", { class: "pair" }, labelled("Rounds", rounds), labelled("Most at a table", size)),
      townChooser(setup, (chosen) => (town = chosen), { kept: await keptTowns() }),
      labelled("Language of the prints", language),
      advanced,
      h("button", { class: "button primary large" }, "Seat the players")));
}
