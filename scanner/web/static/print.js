import { attempt } from "./lib/dialogs.js";
import { button, choices, fill, h, heading, labelled, notice, reveal } from "./lib/dom.js";
import { remember, remembered } from "./lib/memory.js";
import { download, fetchFile } from "./lib/requests.js";
import { language, say } from "./lib/texts.js";
import { keptTowns, townChooser } from "./lib/towns.js";

const TYPING_PAUSE_MS = 300;
const RETRY_MS = 2000;
const MEMORY = "print form";
const SHEET_PAPERS = [["a4", "A4"], ["letter", "Letter"], ["a5", "A5"], ["a4 2", say("print.two_on_a4")], ["letter 2", say("print.two_on_letter")]];
const SIDES = [["long-edge", say("print.flip_on_long")], ["short-edge", say("print.flip_on_short")], ["fold", say("print.one_side_to")]];
const GROUPS = [["deck", say("print.deck")], ["plans", say("print.plans")], ["solo", say("print.solo_cards")], ["aid", say("print.player_aid")]];
const DEFAULTS = { kind: "sheets", style: "color", "sheet-paper": "a4", copies: "1", "card-paper": "a4", sides: "long-edge", only: GROUPS.map(([group]) => group) };

export async function printScreen({ setup, params, signal }) {
  const kept = await keptTowns(signal);
  const saved = { ...DEFAULTS, ...remembered(MEMORY) };
  const [sheets, cards] = [sheetFields(setup, saved), cardFields(saved)];
  const cardPaper = h("fieldset", {}, choices(say("print.paper"), "card-paper", SHEET_PAPERS.slice(0, 2), saved["card-paper"]));
  const preview = previewPane(() => job(form, saved.town), signal);
  let timer;
  const changed = () => {
    clearTimeout(timer);
    timer = setTimeout(preview.show, TYPING_PAUSE_MS);
    remember(MEMORY, saved);
  };
  const oninput = (event) => {
    const data = new FormData(form);
    data.delete("town");
    if (event?.target !== languages) data.delete("language");
    Object.assign(saved, Object.fromEntries(data), !cards.disabled && { only: data.getAll("only") });
    reveal(sheets, saved.kind === "sheets");
    reveal(cards, saved.kind === "cards");
    reveal(cardPaper, saved.kind !== "sheets");
    changed();
  };
  const languages = h("select", { name: "language" }, Object.entries(setup.languages).map(([value, name]) => h("option", { value }, name)));
  // A title, a label and a language belong to the town that they were given for.
  const onchoose = (town) => {
    if (identity(town) !== identity(saved.town)) {
      for (const name of ["title", "label"]) saved[name] = sheets.elements[name].value = "";
      saved.language = null;
    }
    languages.value = saved.language || (town.language ?? language);
    saved.town = town;
    changed();
  };
  const last = saved.town?.id ? kept.find(({ id }) => id === saved.town.id) : saved.town; // it may have been edited or deleted
  const form = h("form", { class: "card stack", oninput, onsubmit: attempt(() => download("/api/print", job(form, saved.town))) },
    choices(say("print.what_to_print"), "kind", [["sheets", say("print.score_sheets")], ["cards", say("print.cards")], ["rules", say("print.rules")]], saved.kind),
    townChooser(setup, onchoose, { kept, first: kept.find(({ id }) => id === params.town) ?? last }),
    choices(say("print.style"), "style", [["color", say("print.colour")], ["mono", say("print.black_white")]], saved.style),
    labelled(say("print.language"), languages),
    sheets,
    cardPaper,
    cards,
    h("button", { class: "button primary" }, say("print.download_pdf")));
  oninput();
  return [heading(say("print.print")), h("p", { class: "facts lead" }, say("print.print_at_actual")), h("div", { class: "print" }, form, preview.pane)];
}

const identity = (town) => town?.id ?? JSON.stringify(town?.template);

function sheetFields(setup, saved) {
  const short = (name, placeholder) => h("input", { name, placeholder, maxlength: setup.limits.name, value: saved[name] });
  return h("fieldset", { class: "stack" },
    choices(say("print.paper"), "sheet-paper", SHEET_PAPERS, saved["sheet-paper"]),
    labelled(say("print.names"), h("textarea", { name: "players", rows: 3 }, saved.players), say("print.one_line_for")),
    h("div", { class: "pair" }, labelled(say("print.title"), short("title", say("print.towns_name"))), labelled(say("print.label"), short("label", say("print.table_3")))),
    labelled(say("print.copies"), h("input", { name: "copies", type: "number", min: 1, value: saved.copies })));
}

function cardFields(saved) {
  return h("fieldset", { class: "stack" },
    choices(say("print.backs"), "sides", SIDES, saved.sides),
    choices(say("print.which_cards"), "only", GROUPS, saved.only, "checkbox"));
}

function job(form, town) {
  const data = new FormData(form);
  const common = { kind: data.get("kind"), template: town.template, style: data.get("style"), language: data.get("language") || null };
  if (common.kind === "rules") return { ...common, paper: data.get("card-paper") };
  if (common.kind === "cards") {
    if (!data.has("only")) throw new Error(say("print.tick_at_least"));
    return { ...common, paper: data.get("card-paper"), sides: data.get("sides"), only: data.getAll("only") };
  }
  const [paper, perPage = 1] = data.get("sheet-paper").split(" ");
  return {
    ...common,
    paper,
    per_page: Number(perPage),
    copies: Math.max(1, Math.round(Number(data.get("copies")))),
    title: data.get("title"),
    label: data.get("label"),
    players: data.get("players").split("\n").map((name) => name.trim()).filter(Boolean),
  };
}

export function previewPane(currentJob, signal) {
  const image = h("img", { alt: say("print.preview_page"), hidden: true });
  const messages = h("div", { class: "stack", role: "status" });
  const pager = h("div", { class: "bar", "data-tap": "repeat" });
  const pane = h("section", { class: "stack preview", "aria-label": say("print.preview") }, messages, image, pager);
  let latest = 0;
  const show = async (page = 1) => {
    if (signal.aborted) return;
    const mine = ++latest;
    pane.ariaBusy = "true";
    const result = await loadPreview(currentJob, page, signal).catch(({ message, passing }) => ({ problem: message, passing }));
    if (mine !== latest) return;
    if (result.passing) setTimeout(() => mine === latest && show(page), RETRY_MS);
    pane.ariaBusy = "false";
    image.hidden = Boolean(result.problem);
    fill(messages, result.problem ? notice("error", result.problem) : result.notes.map((note) => notice("warning", note)));
    fill(pager, result.pages > 1 && [
      button(say("print.previous"), () => show(page - 1), { disabled: page <= 1 }),
      h("span", {}, say("print.page_page_pages", { page, pages: result.pages })),
      button(say("print.next"), () => show(page + 1), { disabled: page >= result.pages }),
    ]);
    if (result.problem) return;
    const old = image.src;
    image.addEventListener("load", () => URL.revokeObjectURL(old), { once: true });
    image.src = URL.createObjectURL(result.picture);
  };
  return { pane, show };
}

async function loadPreview(currentJob, page, signal) {
  const response = await fetchFile("POST", `/api/print/preview?page=${page}`, currentJob(), { signal });
  const { headers } = response;
  if (!headers.has("X-Pages")) return response.json();
  const notes = JSON.parse(headers.get("X-Notes"));
  return { picture: await response.blob(), pages: Number(headers.get("X-Pages")), notes };
}
