import { attempt, confirmed, toast } from "../lib/dialogs.js";
import { button, fill, h, heading } from "../lib/dom.js";
import { change, get } from "../lib/requests.js";
import { say } from "../lib/texts.js";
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
    h("h2", {}, say("designer_list.your_towns")),
    h("ul", {}, towns.map((town) => townRow(town, () => show(towns.filter((other) => other !== town))))),
  ]);
  show(kept);
  return [
    heading(say("designer_list.design_town")),
    h("p", { class: "facts lead" }, say("designer_list.lay_out_your")),
    h("div", { class: "town-list" },
      h("form", { class: "card stack", onsubmit: attempt(create) },
        h("h2", {}, say("designer_list.start_from")),
        townChooser(setup, (town) => (start = town), { kept: kept.filter((town) => town.sound) }),
        h("button", { class: "button primary" }, say("designer_list.make_new_town"))),
      list),
  ];
}

function townRow(town, ondeleted) {
  const title = town.title || say("designer_list.your_town");
  const facts = town.sound
    ? [say("designer_list.streets", { count: town.lots.length }), say("designer_list.lots", { count: town.lots.reduce((sum, lots) => sum + lots) }), say("designer_list.plans", { count: town.plans.length }), ...town.variants]
    : [say("designer_list.has_mistakes_to")];
  const remove = async () => {
    if (!(await confirmed(say("designer_list.delete_title", { title }), say("designer_list.its_printed_sheets"), say("designer_list.delete")))) return;
    await change("DELETE", `/api/towns/${town.id}`);
    toast(say("designer_list.deleted_title", { title }));
    ondeleted();
  };
  return h("li", { class: "card" },
    h("a", { href: `#/towns/${town.id}` }, h("strong", {}, title), h("small", {}, facts.filter(Boolean).join(" · "))),
    button(say("designer_list.delete"), attempt(remove), { class: "button quiet", "aria-label": say("designer_list.delete_title_too", { title }), "data-key": `delete ${town.id}` }));
}
