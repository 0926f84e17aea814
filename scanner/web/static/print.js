import { send } from "./api.js";
import { attempt } from "./dialogs.js";
import { button, choices, fill, h, heading, labelled, notice } from "./dom.js";
import { townChooser } from "./towns.js";

const TYPING_PAUSE_MS = 300;
const SHEET_PAPERS = [["a4", "A4"], ["letter", "Letter"], ["a5", "A5"], ["a4 2", "Two on A4"], ["letter 2", "Two on Letter"]];
const SIDES = [["long-edge", "Flip on long edge"], ["short-edge", "Flip on short edge"], ["fold", "One side, to fold"]];
const GROUPS = [["deck", "Deck"], ["plans", "Plans"], ["solo", "Solo cards"], ["aid", "Player aid"]];
const NEEDS_TEMPLATE = "This town's rules do not fit in the sheet's codes. Upload the same template when you start a game with it.";

export function printScreen(setup) {
  let town;
  let timer;
  const preview = previewPane(() => job(form, town));
  const changed = () => {
    clearTimeout(timer);
    timer = setTimeout(() => form.isConnected && preview.show(), TYPING_PAUSE_MS);
  };
  const chooser = townChooser(setup, (chosen) => {
    town = chosen;
    changed();
  });
  const onsubmit = attempt(async (event) => {
    event.preventDefault();
    await download(job(form, town));
  });
  const oninput = () => {
    form.dataset.kind = form.elements.kind.value;
    changed();
  };
  const form = h("form", { class: "card stack", "data-kind": "sheets", onsubmit, oninput },
    choices("What to print", "kind", [["sheets", "Score sheets"], ["cards", "Cards"]], "sheets"),
    chooser,
    choices("Style", "style", [["color", "Colour"], ["mono", "Black and white"]], "color"),
    sheetFields(setup),
    cardFields(),
    h("button", { class: "button primary" }, "Download PDF"));
  return {
    content: [heading("Print"), h("p", { class: "facts lead" }, "Print at actual size, on any home printer."), h("div", { class: "print" }, form, preview.pane)],
  };
}

function sheetFields(setup) {
  const short = (name, placeholder) => h("input", { name, placeholder, maxlength: setup.limits.name });
  return h("div", { class: "stack sheets-only" },
    choices("Paper", "sheet-paper", SHEET_PAPERS, "a4"),
    labelled("Names", h("textarea", { name: "players", rows: 3 }), "One a line, for a named sheet each. Leave it empty for blank sheets."),
    h("div", { class: "pair" }, labelled("Title", short("title", "The town's name")), labelled("Label", short("label", "Table 3"))),
    labelled("Copies", h("input", { name: "copies", type: "number", min: 1, value: 1 })));
}

function cardFields() {
  return h("div", { class: "stack cards-only" },
    choices("Card paper", "card-paper", SHEET_PAPERS.slice(0, 2), "a4"),
    choices("Backs", "sides", SIDES, "long-edge"),
    choices("Which cards", "only", GROUPS, GROUPS.map(([group]) => group), "checkbox"));
}

function job(form, town) {
  const data = new FormData(form);
  const common = { kind: data.get("kind"), template: town.template, style: data.get("style") };
  if (common.kind === "cards") return { ...common, paper: data.get("card-paper"), sides: data.get("sides"), only: data.getAll("only") };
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

function previewPane(currentJob) {
  const image = h("img", { alt: "Preview of the page", hidden: true });
  const messages = h("div", { role: "status" });
  const pager = h("div", { class: "bar" });
  const pane = h("section", { class: "stack preview", "aria-label": "Preview" }, messages, image, pager);
  let latest = 0;
  const show = async (page = 1) => {
    const mine = ++latest;
    pane.ariaBusy = "true";
    const result = await loadPreview(currentJob(), page).catch((error) => ({ problem: error.message }));
    if (mine !== latest) return;
    pane.ariaBusy = "false";
    image.hidden = Boolean(result.problem);
    fill(messages, result.problem ? notice("error", result.problem) : result.needsTemplate && notice("warning", NEEDS_TEMPLATE));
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

async function loadPreview(job, page) {
  const response = await send("POST", `/api/print/preview?page=${page}`, job);
  const { headers } = response;
  if (!headers.has("X-Pages")) return response.json();
  return { picture: await response.blob(), pages: Number(headers.get("X-Pages")), needsTemplate: headers.has("X-Needs-Template") };
}

async function download(job) {
  const pdf = await (await send("POST", "/api/print", job)).blob();
  h("a", { href: URL.createObjectURL(pdf), download: `${job.kind}.pdf` }).click();
}
