import { attempt, closeToast, toast } from "../lib/dialogs.js";
import { button, fill, h, heading, icon, labelled, notice, sign } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { download, post } from "../lib/requests.js";
import { say } from "../lib/texts.js";
import { previewPane } from "../print.js";
import { remarksAt } from "./controls.js";
import { lookPanel } from "./look.js";
import { plansPanel } from "./plans.js";
import { autosaver, forgetUnsaved, openTown, overwrite } from "./saving.js";
import { streetsPanel } from "./streets.js";
import { tracksPanel } from "./tracks.js";
import { restoreUnedited } from "./undo.js";
import { VARIANT_TABS } from "./variants.js";

const REVIEW_PAUSE_MS = 250;
const RETRY_MS = 2000;
const LAST_TAB = "designer tab";
// Each with the keys of a design that it edits.
const TABS = [
  { name: say("designer_editor.streets"), picture: "house", panel: streetsPanel, keys: ["streets"] },
  { name: say("designer_editor.tracks"), picture: "pool", panel: tracksPanel, keys: ["tracks", "temps"] },
  { name: say("designer_editor.plans"), picture: "plan", panel: plansPanel, keys: ["plans"] },
  ...VARIANT_TABS,
  { name: say("designer_editor.look"), picture: "pencil", panel: lookPanel, keys: ["colours", "language", "scenery"] },
];
const SAVE_STATES = { saving: say("designer_editor.saving"), saved: say("designer_editor.saved"), conflict: say("designer_editor.not_saved") };

const tabOf = (remark) => TABS.find(({ keys }) => keys.includes(remark.key.split(/[.[]/)[0]));
const isWithin = (key, slot) => key === slot || key.startsWith(`${slot}.`) || key.startsWith(`${slot}[`);
const reopen = () => window.dispatchEvent(new Event("hashchange"));

export async function editorScreen({ setup, params: { id }, signal }) {
  const { design, stamp, review, built_in: builtIn, limits, rejected } = await openTown(id, signal);
  const title = heading(design.title || say("designer_editor.your_town"));
  const status = h("p", { class: "facts", role: "status" }, SAVE_STATES.saved);
  const trouble = h("div", { class: "stack" });
  const tabs = h("div", { class: "designer-tabs", role: "tablist", "data-tap": "repeat" });
  const panel = h("div", { class: "stack", role: "tabpanel" });
  const preview = previewPane(() => ({ template: design }), signal);
  const [storedId, storedTab] = remembered(LAST_TAB, "sessionStorage") ?? [];
  let tab = TABS[storedId === id ? storedTab : 0];
  let reviewing = Promise.resolve();
  let timer;

  const saver = autosaver(id, stamp, (state) => {
    status.textContent = SAVE_STATES[state] ?? SAVE_STATES.conflict;
    if (state === "conflict") fill(trouble, conflict(id, () => design));
    else if (state !== "saving") fill(trouble, state !== "saved" && notice("error", h("p", {}, state.message), button(say("designer_editor.save_again"), attempt(saver.flush))));
  });
  signal.addEventListener("abort", saver.flush);

  /** What the panels work with. They change `design`, and then say so. */
  const editor = {
    design, builtIn, limits, setup, review,
    openPlan: null, brush: null, mapScroll: 0,
    /** For typing, which leaves the controls as they are. */
    changed() {
      title.textContent = design.title || say("designer_editor.your_town");
      saver.save(design);
      clearTimeout(timer);
      timer = setTimeout(check, REVIEW_PAUSE_MS);
    },
    /** For a change that adds, removes or moves controls. */
    edit(change) {
      change();
      editor.changed();
      showPanel();
    },
    /** For a change of what is shown, and not of the town. */
    show(change) {
      change();
      showPanel();
    },
    /** For a change that loses work. `putBack` undoes it, and says whether it could. */
    editWithUndo(message, section, change, putBack) {
      const before = structuredClone(design[section]);
      editor.edit(change);
      const after = structuredClone(design[section]);
      const restore = putBack ?? (() => restoreUnedited(design[section], before, after));
      signal.addEventListener("abort", closeToast); // its Undo needs the editor
      toast(message, { undo: () => editor.edit(() => restore() || toast(say("designer_editor.cannot_be_undone"))) });
    },
  };

  function check() {
    clearTimeout(timer);
    const mine = (reviewing = post("/api/designs/review", { design }, { signal }).then((answer) => {
      if (mine !== reviewing) return;
      editor.review = answer;
      showRemarks();
      showPreview();
    }));
    mine.catch((error) => error.passing && mine === reviewing && (timer = setTimeout(check, RETRY_MS)));
    return mine;
  }

  const errors = () => editor.review.remarks.filter(({ kind }) => kind === "error");

  function showPreview() {
    preview.pane.classList.toggle("stale", errors().length > 0);
    if (!errors().length) preview.show();
  }

  function showPanel(chosen = tab) {
    tab = chosen;
    remember(LAST_TAB, [id, TABS.indexOf(tab)], "sessionStorage");
    panel.ariaLabel = tab.name;
    fill(panel, tab.panel(editor));
    showRemarks();
  }

  /** Each remark goes to the slot that is nearest to its key. */
  function showRemarks() {
    const { remarks } = editor.review;
    const slots = [...form.querySelectorAll("[data-slot]")].sort((a, b) => b.dataset.slot.length - a.dataset.slot.length);
    const general = slots.at(-1);
    const slotOf = (remark) => slots.find((slot) => isWithin(remark.key, slot.dataset.slot)) ?? ((tabOf(remark) ?? tab) === tab && general);
    for (const slot of slots) {
      const own = remarks.filter((remark) => slotOf(remark) === slot);
      const shown = JSON.stringify(own);
      if (slot.shown !== shown) fill(slot, own.map(({ kind, text }) => notice(kind, text)));
      slot.shown = shown;
    }
    for (const control of form.querySelectorAll("[data-about]")) {
      control.setAttribute("aria-invalid", errors().some(({ key }) => key === control.dataset.about));
    }
    panel.firstElementChild?.onreview?.();
    fill(tabs, TABS.map((each) => {
      const kinds = remarks.filter((remark) => tabOf(remark) === each).map(({ kind }) => kind);
      const worst = kinds.includes("error") ? "error" : kinds[0];
      return h("button", { type: "button", role: "tab", "aria-selected": String(each === tab), "aria-description": worst && (worst === "error" ? say("designer_editor.has_mistake") : say("designer_editor.has_warning")), "data-key": each.name, onclick: () => showPanel(each) },
        icon(each.picture), each.name, worst && sign(worst));
    }));
  }

  /** An action that needs a town with no mistakes. Otherwise it leads to the first of them. */
  const whenSound = (action) => attempt(async () => {
    await check();
    if (!errors().length) return action();
    showPanel(tabOf(errors()[0]));
    form.querySelector("[data-slot] .error")?.scrollIntoView({ block: "center" });
    toast(say("designer_editor.mend_marked_mistake"), { kind: "failed" });
  });
  const goTo = (screen) => whenSound(async () => {
    await saver.flush();
    location.hash = `#/${screen}`;
  });

  const oninput = ({ target }) => {
    design.title = target.value;
    editor.changed();
  };
  const form = h("div", { class: "stack designer-form" },
    h("div", { class: "card stack" }, labelled(say("designer_editor.title"), h("input", { value: design.title, maxlength: limits.title, "data-about": "title", oninput })), remarksAt("title")),
    tabs, remarksAt(""), panel);
  fill(trouble, rejected && conflict(id, () => rejected));
  showPanel();
  showPreview();
  return h("div", { class: "designer" },
    h("header", {},
      h("div", {}, h("a", { href: "#/towns" }, `‹ ${say("designer_editor.all_towns")}`), title, status),
      h("div", { class: "actions" },
        button(say("designer_editor.playtest"), goTo(`towns/${id}/playtest`), { class: "button primary" }),
        button(say("designer_editor.print"), goTo(`print/town/${id}`)),
        button(say("designer_editor.play"), goTo(`deal/town/${id}`)),
        button(say("designer_editor.score"), goTo(`new/town/${id}`)),
        button(say("designer_editor.download_toml"), whenSound(() => download("/api/designs/toml", { design })))),
      trouble),
    preview.pane,
    form);
}

function conflict(id, ownDesign) {
  const keepTheirs = () => {
    forgetUnsaved(id);
    reopen();
  };
  return notice("warning",
    h("p", {}, say("designer_editor.town_was_changed")),
    h("div", { class: "actions" },
      button(say("designer_editor.keep_my_version"), attempt(() => overwrite(id, ownDesign()).then(reopen))),
      button(say("designer_editor.take_other_version"), keepTheirs)));
}
