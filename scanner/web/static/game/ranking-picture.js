// A game's ranking as a picture for a chat. Lengths are its pixels.

import { h, icon, signed } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { dayOf, PART_ICONS } from "../lib/words.js";

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {string} name
 * @property {number} rank
 * @property {number} total
 * @property {Record<string, number>} [score] by part
 * @property {boolean} provisional
 */

const [WIDTH, MARGIN, HEAD, ROW, GAP, FOOT] = [1080, 48, 270, 164, 18, 220];
const MOST_ROWS = 20;
const MEDALS = ["#f2c230", "#c5ccd4", "#dba575"];
const STREET = ["tree", "house", "bis", "pool", "house", "park", "surveyor", "house", "tree", "flag"];

/** @type {(game: any, mode: string, rows: Row[]) => Promise<Blob>} */
export async function rankingPicture(game, mode, allRows) {
  const rows = allRows.slice(0, MOST_ROWS);
  const height = HEAD + rows.length * (ROW + GAP) + FOOT;
  const canvas = h("canvas", { width: WIDTH, height });
  const easel = easelOn(canvas.getContext("2d"));
  const partIcons = game.parts.map((/** @type {string} */ part) => Reflect.get(PART_ICONS, part) ?? part);
  const [street, parts] = await Promise.all([
    Promise.all(STREET.map(loaded)),
    Promise.all(partIcons.map(loaded)),
    ...[400, 700, 900].map((weight) => document.fonts.load(`${weight} 20px "Source Sans"`)),
  ]);
  const inner = WIDTH - 2 * MARGIN;
  easel.box([0, 0, WIDTH, height], "--paper");
  easel.box([MARGIN, MARGIN, inner, HEAD - MARGIN - 30], "--accent", 32);
  easel.text(game.title, [MARGIN + 44, 122, inner - 88], 900, 78, "#fff");
  easel.text(
    [game.town.title, mode, dayOf(game)].join("  ·  "),
    [MARGIN + 44, 190, inner - 88],
    400,
    36,
    "#fff",
  );
  rows.forEach((row, index) => {
    drawRow(easel, row, HEAD + index * (ROW + GAP), game.parts, parts);
  });
  const note = rows.some(({ provisional }) => provisional) ? say("ranking_picture.provisional") : "";
  easel.text(note, [MARGIN, height - FOOT + 14, inner], 400, 30, "--muted");
  easel.box([0, height - 74, WIDTH, 74], "--road");
  street.forEach((picture, index) => {
    easel.pen.drawImage(picture, MARGIN + 4 + (index * inner) / street.length, height - 160, 90, 90);
  });
  easel.text(
    say("ranking_picture.welcome_to_companion"),
    [WIDTH / 2, height - 37, inner],
    700,
    30,
    "--muted",
    "center",
  );
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

/** @type {(easel: ReturnType<typeof easelOn>, row: Row, top: number, parts: string[], icons: HTMLImageElement[]) => void} */
function drawRow(easel, { name, rank, total, score, provisional }, top, parts, icons) {
  const [left, right, middle] = [MARGIN + 150, WIDTH - MARGIN - 200, top + ROW / 2];
  easel.box([MARGIN, top + 4, WIDTH - 2 * MARGIN, ROW], "--rule", 28);
  easel.box([MARGIN, top, WIDTH - 2 * MARGIN, ROW], rank === 1 ? "#fff6d5" : "#fff", 28);
  easel.box([MARGIN + 30, middle - 46, 92, 92], MEDALS[rank - 1] ?? "--road", 46);
  easel.text(String(rank), [MARGIN + 76, middle, 80], 900, 54, "--ink", "center");
  easel.text(name, [left, score ? top + 54 : middle, right - left], 900, 56, "--ink");
  easel.text(
    signed(total) + (provisional ? "*" : ""),
    [right + 168, middle, 160],
    900,
    88,
    "--accent",
    "right",
  );
  const pitch = Math.min((right - left) / parts.length, 84);
  for (const [index, part] of score ? parts.entries() : []) {
    easel.pen.drawImage(icons[index], left + index * pitch, top + 102, 32, 32);
    easel.text(signed(score?.[part]), [left + index * pitch + 36, top + 119, pitch - 39], 700, 28, "--muted");
  }
}

/** @param {CanvasRenderingContext2D} pen */
function easelOn(pen) {
  const styles = getComputedStyle(document.documentElement);
  const colour = (/** @type {string} */ name) => styles.getPropertyValue(name) || name;
  return {
    pen,
    /** @type {(box: number[], fill: string, radius?: number) => void} */
    box([x, y, width, height], fill, radius = 0) {
      pen.fillStyle = colour(fill);
      pen.beginPath();
      pen.roundRect(x, y, width, height, radius);
      pen.fill();
    },
    /** @type {(text: string, place: number[], weight: number, size: number, fill: string, align?: CanvasTextAlign) => void} */
    text(text, [x, y, room], weight, size, fill, align = "left") {
      const font = (/** @type {number} */ pixels) =>
        `${weight} ${pixels}px "Source Sans", system-ui, sans-serif`;
      Object.assign(pen, {
        font: font(size),
        fillStyle: colour(fill),
        textAlign: align,
        textBaseline: "middle",
      });
      pen.font = font(size * Math.min(1, room / pen.measureText(text).width));
      pen.fillText(text, x, y);
    },
  };
}

/** @type {(name: string) => Promise<HTMLImageElement>} */
async function loaded(name) {
  const picture = icon(name);
  await picture.decode();
  return picture;
}
