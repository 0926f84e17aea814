import { attempt } from "../lib/dialogs.js";
import { button, fill, h, heading, labelled, notice } from "../lib/dom.js";
import { platform } from "../lib/platform.js";
import { download, pause, post } from "../lib/requests.js";
import { language, languages, say } from "../lib/texts.js";
import { openTown } from "./saving.js";

const POLL_MS = 600;
const PLAYERS = [1, 2, 3, 4, 5, 6, 8];
const GAMES = [50, 200, 1000];
const chosen = { players: 4, games: platform.isApp ? 50 : 200 };

export async function playtestScreen({ params: { id }, signal }) {
  const { design } = await openTown(id, signal);
  const report = h("div", { class: "stack playtest" });
  let latest = 0;
  const run = async () => {
    const [mine, trial] = [++latest, { design, ...chosen }];
    const waiting = waitingCard();
    fill(report, waiting.card);
    while (mine === latest && !signal.aborted) {
      const { progress, result, error } = await post("/api/designs/playtest", trial, { signal }).catch((failure) => ({ error: failure }));
      if (mine !== latest) return;
      if (result) return fill(report, charts(result, trial));
      if (error && !error.passing) return fill(report, notice("error", h("p", {}, error.message), button(say("designer_playtest.try_again"), run)));
      waiting.show(progress, error);
      await pause(POLL_MS);
    }
  };
  const select = (key, values, text = String) => {
    const onchange = ({ target }) => {
      chosen[key] = Number(target.value);
      run();
    };
    return h("select", { onchange }, values.map((value) => h("option", { value, selected: value === chosen[key] }, text(value))));
  };
  run();
  return h("div", { class: "designer-playtest stack" },
    h("header", {},
      h("div", {}, h("a", { href: `#/towns/${id}` }, `‹ ${say("designer_playtest.back_to_design")}`), heading(design.title ? say("designer_playtest.playtest_title", { title: design.title }) : say("designer_playtest.playtest_your_town"))),
      h("div", { class: "pay" }, labelled(say("designer_playtest.players"), select("players", PLAYERS, (count) => (count > 1 ? count : say("designer_playtest.solo")))), labelled(say("designer_playtest.games"), select("games", GAMES)))),
    report);
}

function waitingCard() {
  const [bar, text] = [h("progress", { "aria-label": say("designer_playtest.games_played") }), h("p", { class: "facts" }, say("designer_playtest.setting_table"))];
  const show = ([done, total] = [], error) => {
    if (total) Object.assign(bar, { max: total, value: Math.min(done, total) });
    const progress = done < total ? say("designer_playtest.done_total_games", { done, total }) : say("designer_playtest.all_played_few");
    if (total || error) text.textContent = error?.message ?? progress;
  };
  return { card: h("section", { class: "card empty" }, h("h2", {}, say("designer_playtest.bots_playing_your")), bar, text), show };
}

function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  return element;
}

function charts(result, trial) {
  const { warnings, words, headlines, built_in: builtIn } = result;
  const menu = (options, first) => h("select", {}, options.map(([value, text]) => h("option", { value, selected: value === first }, text)));
  const [paper, spoken] = [menu([["a4", "A4"], ["letter", "Letter"]]), menu(languages, trial.design.language ?? language)];
  const tiles = Object.entries(headlines).map(([label, cell]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, h("strong", {}, cell.text), cell.built_in && h("small", {}, say("designer_playtest.built_in_figure", { figure: cell.built_in })))));
  return [
    warnings.length ? warnings.map((text) => notice("warning", text)) : notice("good", words.no_warnings),
    h("dl", { class: "card headlines" }, tiles),
    h("p", { class: "facts" }, result.bots, builtIn && ` ${words.legend}`),
    h("div", { class: "charts" }, spread(result), result.charts.map((chart) => barChart(chart, result.colours))),
    result.glossary.map((text) => h("p", { class: "facts" }, text)),
    h("div", { class: "card stack" },
      h("div", { class: "pair" }, labelled(say("designer_playtest.paper"), paper), labelled(say("designer_playtest.language"), spoken)),
      button(say("designer_playtest.download_charts"), attempt(() => download("/api/designs/playtest.pdf", { ...trial, paper: paper.value, language: spoken.value })))),
  ];
}

function spread({ totals, words, colours }) {
  const every = Math.ceil(totals.length / 7);
  const columns = totals.map(({ start, height, built_in: usual }, index) =>
    styled(h("div", {}, usual > 0 && h("i"), index % every === 0 && h("small", {}, start)), { own: height, usual: usual ?? 0 }));
  return h("section", { class: "card chart" },
    h("h2", {}, words.chart_totals),
    styled(h("div", { class: "spread", role: "img", "aria-label": say("designer_playtest.totals_from_low", { low: totals[0].start, high: totals.at(-1).start }) }, columns), { colour: colours.accent }));
}

function barChart({ key, title, columns, bars }, colours) {
  const rows = bars.map((bar) =>
    h("tr", { class: bar.warned && "warning" },
      h("th", { scope: "row" }, bar.label, styled(h("div", { class: "meter" }, bar.built_in !== null && h("i")), { own: bar.length, usual: bar.built_in ?? 0, colour: colours[bar.colour] })),
      bar.cells.map((cell) => h("td", {}, h("strong", {}, cell.text), cell.built_in && h("small", {}, cell.built_in)))));
  return h("section", { class: `card chart chart-${key}` },
    h("table", {}, h("thead", {}, h("tr", {}, h("th", {}, h("h2", {}, title)), columns.map((column) => h("th", { scope: "col" }, column)))), h("tbody", {}, rows)));
}
