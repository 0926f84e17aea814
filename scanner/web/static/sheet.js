// The straightened sheet and what is drawn on it. Lengths are the layout's millimetres.

import { request } from "./api.js";
import { svg } from "./dom.js";
import { isMark } from "./words.js";

const FULL_WIDTH = 297; // tags and lines are sized for a sheet this wide
const layouts = new Map();

export function loadSheet(live, id) {
  const path = `${live.path}/sheets/${encodeURIComponent(id)}`;
  if (!layouts.has(path)) {
    const loading = request("GET", `${path}/layout`).then((layout) => ({
      ...layout,
      picture: `${path}/picture.jpg`,
      unit: layout.size[0] / FULL_WIDTH,
      byId: new Map(layout.fields.map((field) => [field.id, field])),
    }));
    loading.catch(() => layouts.delete(path));
    layouts.set(path, loading);
  }
  return layouts.get(path);
}

export function pictureOf(layout, view, label, ...marks) {
  const [width, height] = layout.size;
  return svg("svg", { viewBox: view.join(" "), role: "img", "aria-label": label },
    svg("image", { href: layout.picture, width, height, preserveAspectRatio: "none" }), marks);
}

export function nameAsWritten(layout) {
  const picture = pictureOf(layout, layout.byId.get("name").box, "The name as written");
  picture.classList.add("written-name");
  return picture;
}

/** The handwriting in one field, with its neighbours. */
export function crop(layout, sheet, field) {
  const [x, y] = centre(field.box);
  const width = (field.kind === "box" ? 44 : 66) * layout.unit;
  const height = width * 0.5;
  const within = (middle, length, whole) => Math.max(0, Math.min(middle - length / 2, whole - length));
  const view = [within(x, width, layout.size[0]), within(y, height, layout.size[1]), width, height];
  const picture = pictureOf(layout, view, `The handwriting at ${field.label}`,
    !sheet.photo && readings(layout, sheet), outline(layout, field, "focus", 1.2));
  picture.classList.add("crop");
  return picture;
}

/** The field nearest to a tap, since a finger is wider than a fence. */
export function fieldAt(layout, picture, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  const distance = ({ box: [left, top, width, height] }) =>
    Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
  const nearest = layout.fields.reduce((best, field) => (distance(field) < distance(best) ? field : best));
  return distance(nearest) < 6 * layout.unit ? nearest : null;
}

export function overlay(layout, sheet, findings) {
  const fieldsOf = (finding) => finding.fields.map((id) => layout.byId.get(id)).filter(Boolean);
  const badges = new Map();
  return [
    findings.map((finding) => fieldsOf(finding).map((field) => outline(layout, field, finding.severity, 0.3))).reverse(),
    sheet.doubts.map((doubt) => outline(layout, layout.byId.get(doubt.field), "doubt", 0.9)),
    readings(layout, sheet),
    findings.map((finding, index) => fieldsOf(finding).slice(0, 1).map(({ id, box }) => {
      badges.set(id, (badges.get(id) ?? -1) + 1);
      return tag(layout, String(index + 1), box[0] + badges.get(id) * 6 * layout.unit, box[1], finding.severity);
    })),
  ];
}

export function outline(layout, { box }, kind, margin) {
  const [x, y, width, height] = grown(box, margin * layout.unit);
  return svg("rect", { class: `outline ${kind}`, x, y, width, height, rx: 1.2 * layout.unit, "stroke-width": 0.8 * layout.unit });
}

const centre = ([x, y, width, height]) => [x + width / 2, y + height / 2];
const grown = ([x, y, width, height], by) => [x - by, y - by, width + 2 * by, height + 2 * by];

function readings(layout, sheet) {
  const doubted = new Set(sheet.doubts.map((doubt) => doubt.field));
  return layout.fields.map((field) => {
    const value = sheet.values[field.id] ?? "";
    const filled = isMark(field) ? value === "yes" : value !== "";
    if (!sheet.photo) return filled && writing(layout, field, value);
    const [x, y, width, height] = field.box;
    if (field.kind === "name" || !(filled || doubted.has(field.id))) return null;
    if (doubted.has(field.id)) return tag(layout, isMark(field) ? "?" : `${value}?`, x + width, y + height, "doubt");
    if (!isMark(field)) return tag(layout, value, x + width - 3 * layout.unit, y + height + layout.unit, "read");
    return tick(layout, ...(field.kind === "fence" ? [x + width / 2, y - layout.unit] : [x + width, y]));
  });
}

function tag({ unit }, text, x, y, kind) {
  const width = Math.max(5.6, 2.6 * text.length + 2);
  return svg("g", { class: `tag ${kind}`, transform: `translate(${x} ${y}) scale(${unit})` },
    svg("rect", { x: -width / 2, y: -2.8, width, height: 5.6, rx: kind === "warning" ? 2.8 : 1.3 }),
    text === "O" ? [1.7, 0.2].map((r) => svg("circle", { class: "ring", r })) : svg("text", { y: 1.6 }, text));
}

function tick({ unit }, x, y) {
  return svg("g", { class: "tag read", transform: `translate(${x} ${y}) scale(${unit})` },
    svg("circle", { r: 1.6 }), svg("path", { d: "M-.8 0l.6.6 1-1.2" }));
}

/** For a record that came without a photo. */
function writing({ unit }, field, value) {
  const [x, y] = centre(field.box);
  const [left, top, width, height] = grown(field.box, field.kind === "box" ? -unit : 0);
  const stroke = (tag, shape) => svg(tag, { class: "pen", "stroke-width": 0.8 * unit, ...shape });
  if (field.kind === "box") return stroke("path", { d: `M${left} ${top}l${width} ${height}m0 ${-height}l${-width} ${height}` });
  if (field.kind === "fence") return stroke("path", { d: `M${x} ${top}v${height}` });
  if (field.kind === "used") return stroke("path", { d: `M${left} ${y}h${width}` });
  if (isMark(field)) return stroke("ellipse", { cx: x, cy: y, rx: width * 0.62, ry: height * 0.66 });
  if (field.kind === "lot" && value === "O") return [0.32, 0.02].map((share) => stroke("circle", { cx: x, cy: y, r: height * share }));
  const size = Math.min(10 * unit, (1.7 * width) / value.length);
  return svg("text", { class: "pen", x, y: y + size / 3, "font-size": size }, value);
}
