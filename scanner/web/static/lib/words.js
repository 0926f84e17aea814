import { capitalised, locale, say, wordFor } from "./texts.js";

export const PART_ICONS = {
  plans: "plan", parks: "park", pools: "pool", temps: "temp", estates: "agent",
  bis: "bis", roundabouts: "roundabout", refusals: "refusal",
};

// What a mark's two values are called: when it is there, and when it is not.
const MARKS = {
  box: [say("words.crossed"), say("words.not_crossed")],
  fence: [say("words.fence"), say("words.no_fence")],
  used: [say("words.line"), say("words.no_line")],
  pool: [say("words.circled"), say("words.not_circled")],
  token: [say("words.circled"), say("words.not_circled")],
  ring: [say("words.ringed"), say("words.crossed_out_or")],
};

export const isMark = (field) => field.kind in MARKS;

export function readingName(field, value) {
  if (isMark(field)) return MARKS[field.kind][value === "yes" ? 0 : 1];
  if (value === "O") return say("words.roundabout");
  return value || (field.kind === "lot" ? say("words.empty") : say("words.blank"));
}

export const dateOf = (game) =>
  new Date(game.created).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

export const dayOf = (game) => new Date(game.created).toLocaleDateString(locale, { dateStyle: "medium" });

export const timeOf = (moment) => new Date(moment).toLocaleTimeString(locale, { timeStyle: "short" });

export const listing = (items) => say("words.items", { items });

export const partName = (part) => capitalised(wordFor("part", part));
