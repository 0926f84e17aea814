import { attempt } from "./lib/dialogs.js";
import { button, choices, fill, h, heading, labelled, notice, reveal } from "./lib/dom.js";
import { remember, remembered } from "./lib/memory.js";
import { download, fetchFile } from "./lib/requests.js";
import { keptTowns, townChooser } from "./lib/towns.js";

const TYPING_PAUSE_MS = 300;
const RETRY_MS = 2000;
const MEMORY = "print form";
const SHEET_PAPERS = [["a4", "A4"], ["letter", "Letter"], ["a5", "A5"], ["a4 2", "Two on A4"], ["letter 2", "Two on Letter"]];
const SIDES = [["long-edge", "Flip on long edge"], ["short-edge", "Flip on short edge"], ["fold", "One side, to fold"]];
const GROUPS = [["deck", "Deck"], ["plans", "Plans"], ["solo", "Solo cards"], ["aid", "Player aid"]];
const DEFAULTS = { kind: "sheets", style: "color", language: "", "sheet-paper": "a4", copies: "1", "card-paper": "a4", sides: "long-edge", only: GROUPS.map(([group]) => group) };

export async function printScreen({ setup, params, signal }) {
  const kept = await keptTowns(signal);
  const saved = { ...DEFAULTS, ...remembered(MEMORY) };
  const [sheets, cards] = [sheetFields(setup, saved), cardFields(saved)];
  const preview = previewPane(() => job(form, saved.town), signal);
  let timer;
  const changed = () => {
    clearTimeout(timer);
    timer = setTimeout(preview.show, TYPING_PAUSE_MS);
    remember(MEMORY, saved);
  };
  const oninput = () => {
    const data = new FormData(form);
    data.delete("town");
    Object.assign(saved, Object.fromEntries(data), !cards.disabled && { only: data.getAll("only") });
    reveal(sheets, saved.kind === "sheets");
    reveal(cards, saved.kind === "cards");
    changed();
  };
  const onchoose = (town) => {
    saved.town = town;
    changed();
  };
  const languages = [["", "The town's own"], ...Object.entries(setup.languages)].map(([value, name]) => h("option", { value, selected: value === saved.language }, name));
  const form = h("form", { class: "card stack", oninput, onsubmit: attempt(() => download("/api/print", job(form, saved.town))) },
    choices("What to print", "kind", [["sheets", "Score sheets"], ["cards", "Cards"]], saved.kind),
    townChooser(setup, onchoose, { kept, first: kept.find(({ id }) => id === (params.town ?? saved.town?.id ?? null)) ?? saved.town }),
    choices("Style", "style", [["color", "Colour"], ["mono", "Black and white"]], saved.style),
    labelled("Language", h("select", { name: "language" }, languages)),
    sheets,
    cards,
    h("button", { class: "button primary" }, "Download PDF"));
  oninput();
  return [heading("Print"), h("p", { class: "facts lead" }, "Print at actual size, on any home printer."), h("div", { class: "print" }, form, preview.pane)];
}

function sheetFields(setup, saved) {
  const short = (name, placeholder) => h("input", { name, placeholder, maxlength: setup.limits.name, value: saved[name] });
  return h("fieldset", { class: "stack" },
    choices("Paper", "sheet-paper", SHEET_PAPERS, saved["sheet-paper"]),
    labelled("Names", h("textarea", { name: "players", rows: 3 }, saved.players), "One a line, for a named sheet each. Leave it empty for blank sheets."),
    h("div", { class: "pair" }, labelled("Title", short("title", "The town's name")), labelled("Label", short("label", "Table 3"))),
    labelled("Copies", h("input", { name: "copies", type: "number", min: 1, value: saved.copies })));
}

function cardFields(saved) {
  return h("fieldset", { class: "stack" },
    choices("Card paper", "card-paper", SHEET_PAPERS.slice(0, 2), saved["card-paper"]),
    choices("Backs", "sides", SIDES, saved.sides),
    choices("Which cards", "only", GROUPS, saved.only, "checkbox"));
}

function job(form, town) {
  const data = new FormData(form);
  const common = { kind: data.get("kind"), template: town.template, style: data.get("style"), language: data.get("language") || null };
  if (common.kind === "cards") {
    if (!data.has("only")) throw new Error("Tick at least one kind of card.");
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
  const image = h("img", { alt: "Preview of the page", hidden: true });
  const messages = h("div", { class: "stack", role: "status" });
  const pager = h("div", { class: "bar", "data-tap": "repeat" });
  const pane = h("section", { class: "stack preview", "aria-label": "Preview" }, messages, image, pager);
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
      button("Previous", () => show(page - 1), { disabled: page <= 1 }),
      h("span", {}, `Page ${page} of ${result.pages}`),
      button("Next", () => show(page + 1), { disabled: page >= result.pages }),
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
