export const PART_ICONS = {
  plans: "plan", parks: "park", pools: "pool", temps: "temp", estates: "agent",
  bis: "bis", roundabouts: "roundabout", refusals: "refusal",
};

// What a mark's two values are called: when it is there, and when it is not.
const MARKS = {
  box: ["Crossed", "Not crossed"],
  fence: ["Fence", "No fence"],
  used: ["Line", "No line"],
  pool: ["Circled", "Not circled"],
  token: ["Circled", "Not circled"],
  ring: ["Ringed", "Crossed out, or blank"],
};

export const isMark = (field) => field.kind in MARKS;

export function readingName(field, value) {
  if (isMark(field)) return MARKS[field.kind][value === "yes" ? 0 : 1];
  if (value === "O") return "Roundabout";
  return value || (field.kind === "lot" ? "Empty" : "Blank");
}

export const dateOf = (game) =>
  new Date(game.created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const dayOf = (game) => new Date(game.created).toLocaleDateString(undefined, { dateStyle: "medium" });

export const timeOf = (moment) => new Date(moment).toLocaleTimeString(undefined, { timeStyle: "short" });

export const listing = (items) => new Intl.ListFormat("en-GB").format(items);
