import { capitalised, countOf, fill, h, icon, notice, sign, signed } from "./dom.js";
import { framed } from "./frame.js";
import { photoAdvice, photoButtons, uploadList } from "./photos.js";
import { loadSheet, nameAsWritten } from "./sheet.js";
import { PART_ICONS } from "./words.js";

export function rankingScreen(setup, live) {
  const uploads = h("div", { class: "stack", "aria-live": "polite" });
  const ranking = h("div", { class: "stack" });
  const camera = h("section", { class: "card camera-card", "aria-label": "Add a sheet" },
    photoAdvice(), h("div", { class: "actions" }, photoButtons(setup, live)));
  return framed(live, "", h("div", { class: "stack" }, camera, uploads, ranking), (game) => {
    fill(uploads, uploadList(live));
    fill(ranking, game.sheets.length ? standings(live, game) : waiting(game));
  });
}

export function scoreParts(game, sheet) {
  return h("dl", { class: "parts" }, game.parts.map((part) =>
    h("div", { class: sheet.score[part] ? "" : "nothing" },
      h("dt", {}, capitalised(part)),
      h("dd", {}, icon(PART_ICONS[part]), signed(sheet.score[part])))));
}

export function total(sheet) {
  return h("p", { class: "total" }, h("strong", {}, signed(sheet.score.total)), h("small", {}, sheet.provisional ? "provisional" : "points"));
}

export const findingsOf = (game, sheet) => [...sheet.findings, ...game.findings.filter(({ sheets }) => sheets.includes(sheet.id))];

export function statusChips(game, sheet) {
  const found = (severity) => findingsOf(game, sheet).filter((finding) => finding.severity === severity).length;
  const counts = [["error", found("error"), "rule error"], ["doubt", sheet.doubts.length, "doubt"], ["warning", found("warning"), "warning"]];
  const chips = counts.filter(([, count]) => count).map(([kind, count, noun]) => [kind, countOf(count, noun)]);
  return h("p", { class: "chips" }, (chips.length ? chips : [["good", "All clear"]])
    .map(([kind, text]) => h("span", { class: `chip ${kind}` }, sign(kind), text)));
}

function waiting(game) {
  const expected = game.options.players ? `Waiting for ${countOf(game.options.players, "sheet")}.` : "No sheets yet.";
  return h("section", { class: "empty" },
    h("div", { class: "street" }, ["tree", "house", "yellow"].map(icon)),
    h("h2", {}, expected),
    h("p", { class: "facts" }, "Each sheet appears here as soon as it is read, on every phone."));
}

function standings(live, game) {
  const ranked = [...game.sheets].sort((one, other) => one.rank - other.rank);
  const save = (file, text) => h("a", { class: "button quiet", href: `${live.path}/${file}`, download: true, "data-key": file }, text);
  return [
    game.problem && notice("warning", game.problem),
    h("ol", { class: "ranking stack", "aria-label": "Ranking" }, ranked.map((sheet) => playerRow(live, game, sheet))),
    game.aaa && notice("info", `The AAA has ${game.aaa.total} points, ${game.aaa.ducklings} of them for ducklings. Its cards and other points are in Settings.`),
    game.missing && notice("info", game.missing),
    game.ties.map((tie) => notice("info", tie)),
    game.findings.map(({ severity, message }) => notice(severity, h("strong", {}, `${capitalised(severity)}. `), message)),
    h("div", { class: "footer" },
      h("p", { class: "facts" },
        game.temps.map((how) => `Temps: ${how}. `),
        game.audited_rounds > 0 && `Checked against the ${countOf(game.audited_rounds, "round")} dealt.`),
      h("div", { class: "actions" }, save("report.json", "Save as JSON"), save("standings.csv", "Save as CSV"))),
  ];
}

function playerRow(live, game, sheet) {
  const written = h("span");
  if (sheet.photo && !sheet.named) loadSheet(live, sheet.id).then((layout) => fill(written, nameAsWritten(layout)), () => {});
  return h("li", { class: `card player rank-${sheet.rank}` },
    h("p", { class: "rank" }, h("span", { class: "unseen" }, "Rank "), sheet.rank),
    h("div", { class: "who" },
      h("div", { class: "name" }, h("a", { href: `${live.link}/sheet/${sheet.id}`, "data-key": sheet.id }, sheet.name), written),
      statusChips(game, sheet)),
    scoreParts(game, sheet),
    total(sheet));
}
