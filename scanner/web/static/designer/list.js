import { attempt, confirmed, toast } from "../lib/dialogs.js";
import { button, countOf, fill, h, heading } from "../lib/dom.js";
import { change, get } from "../lib/requests.js";
import { townChooser } from "../lib/towns.js";

export async function listScreen({ setup, signal }) {
  const kept = await get("/api/towns", { signal });
  const list = h("section", { class: "games stack" });
  let start;
  const create = async () => {
    const { id } = await change("POST", "/api/towns", { template: start.template });
    if (!signal.aborted) location.hash = `#/towns/${id}`;
  };
  const show = (towns) => fill(list, towns.length > 0 && [
    h("h2", {}, "Your towns"),
    h("ul", {}, towns.map((town) => townRow(town, () => show(towns.filter((other) => other !== town))))),
  ]);
  show(kept);
  return [
    heading("Design a town"),
    h("p", { class: "facts lead" }, "Lay out your own streets, tracks and plans. Let bots try them, then print and play."),
    h("div", { class: "town-list" },
      h("form", { class: "card stack", onsubmit: attempt(create) },
        h("h2", {}, "Start from"),
        townChooser(setup, (town) => (start = town), { kept: kept.filter((town) => town.sound) }),
        h("button", { class: "button primary" }, "Make a new town")),
      list),
  ];
}

function townRow(town, ondeleted) {
  const title = town.title || "Your town";
  const facts = town.sound
    ? [countOf(town.lots.length, "street"), countOf(town.lots.reduce((sum, lots) => sum + lots), "lot"), countOf(town.plans.length, "plan"), ...town.variants]
    : ["Has mistakes to mend"];
  const remove = async () => {
    if (!(await confirmed(`Delete “${title}”?`, "Its printed sheets and its games stay as they are. This cannot be undone.", "Delete"))) return;
    await change("DELETE", `/api/towns/${town.id}`);
    toast(`Deleted ${title}.`);
    ondeleted();
  };
  return h("li", { class: "card" },
    h("a", { href: `#/towns/${town.id}` }, h("strong", {}, title), h("small", {}, facts.filter(Boolean).join(" · "))),
    button("Delete", attempt(remove), { class: "button quiet", "aria-label": `Delete ${title}`, "data-key": `delete ${town.id}` }));
}
