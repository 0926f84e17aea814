// The straightened sheet and what is drawn on it. Lengths are the layout's millimetres.

import { h, svg } from "../lib/dom.js";
import { platform } from "../lib/platform.js";
import { fetchFile, get } from "../lib/requests.js";
import { language, say } from "../lib/texts.js";

const FULL_LOT_MM = 16; // crops and outlines are sized for lots this wide
const RETRY_MS = 2000;
const layouts = new Map();
let cutting = Promise.resolve(); // one picture is decoded at a time

export function loadLayout(home, id) {
  const path = `${home}/sheets/${id}`;
  if (!layouts.has(path)) {
    const loading = get(`${path}/layout`).then((layout) => ({
      ...layout,
      picture: `${path}/picture.jpg?language=${language}`,
      unit: layout.fields.find(({ kind }) => kind === "lot").box[2] / FULL_LOT_MM,
      byId: new Map(layout.fields.map((field) => [field.id, field])),
    }));
    loading.catch(() => layouts.delete(path));
    layouts.set(path, loading);
  }
  return layouts.get(path);
}

export function pictureOf(layout, view, label, ...marks) {
  const [width, height] = layout.size;
  const image = svg("image", { width, height, preserveAspectRatio: "none" });
  const retry = () => setTimeout(() => image.isConnected && load(`${layout.picture}&again=${Date.now()}`), RETRY_MS);
  const load = (path) => platform.pictureUrl(path).then((url) => image.setAttribute("href", url), retry);
  image.addEventListener("error", retry);
  load(layout.picture);
  return svg("svg", { viewBox: view.join(" "), role: "img", "aria-label": label }, image, marks);
}

/** Cut out, as a ranking that showed each whole picture would keep them all decoded. */
export function nameAsWritten(layout) {
  const box = layout.byId.get("name").box;
  const picture = svg("svg", { class: "written-name", viewBox: `0 0 ${box[2]} ${box[3]}`, role: "img", "aria-label": say("picture.name_as_written") });
  const show = () => (layout.name ??= cutting = cutting.catch(() => {}).then(() => cutOut(layout, box))).then(
    (href) => picture.append(svg("image", { href, width: box[2], height: box[3], preserveAspectRatio: "none" })),
    () => {
      layout.name = null;
      setTimeout(() => picture.isConnected && show(), RETRY_MS);
    });
  show();
  return picture;
}

async function cutOut(layout, box) {
  const whole = await createImageBitmap(await (await fetchFile("GET", layout.picture)).blob());
  const [x, y, width, height] = box.map((length) => Math.round((length * whole.width) / layout.size[0]));
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d").drawImage(whole, x, y, width, height, 0, 0, width, height);
  whole.close();
  return URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg")));
}

/** The handwriting in one field, with its neighbours. */
export function crop(layout, sheet, field) {
  const [x, y] = centre(field.box);
  const width = (field.kind === "box" ? 44 : 66) * layout.unit;
  const height = width * 0.5;
  const within = (middle, length, whole) => Math.max(0, Math.min(middle - length / 2, whole - length));
  const view = [within(x, width, layout.size[0]), within(y, height, layout.size[1]), width, height];
  const picture = pictureOf(layout, view, say("picture.handwriting_at_label", { label: field.label }),
    marksOf(sheet.marks.filter(({ kind }) => kind === "writing")), outline(layout, field.box, "focus", 1.2));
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

/** The server says what to draw, so that the page and an annotated picture show the same. */
export const marksOf = (marks) => marks.map(({ kind, shapes }) => svg("g", { "data-mark": kind }, shapes.map(drawn)));

/** Everything but these fields in shade. */
export function spotlight(layout, ids) {
  const boxes = ids.filter((id) => layout.byId.has(id)).map((id) => layout.byId.get(id).box);
  const [width, height] = layout.size;
  return boxes.length > 0 && [
    svg("mask", { id: "lit" }, svg("rect", { width, height, fill: "#fff" }), boxes.map((box) => rectangle(grown(box, layout.unit), { rx: 1.2 * layout.unit }))),
    svg("rect", { class: "shade", width, height, mask: "url(#lit)" }),
    boxes.map((box) => outline(layout, box, "lit", 1)),
  ];
}

export const outline = ({ unit }, box, kind, margin) =>
  rectangle(grown(box, margin * unit), { class: `outline ${kind}`, rx: 1.2 * unit, "stroke-width": 0.8 * unit });

const centre = ([x, y, width, height]) => [x + width / 2, y + height / 2];
const grown = ([x, y, width, height], by) => [x - by, y - by, width + 2 * by, height + 2 * by];
const rectangle = ([x, y, width, height], attributes) => svg("rect", { x, y, width, height, ...attributes });

function drawn({ shape, box, points, text, x, y, size, fit, fill, stroke, width, radius, dash }) {
  const paint = { fill: fill ?? "none", stroke, "stroke-width": width };
  if (shape === "rect") return rectangle(box, { ...paint, rx: radius });
  if (shape === "stroke") return svg("polyline", { ...paint, points: points.join(" "), "stroke-dasharray": dash || null, "stroke-linecap": dash ? null : "round" });
  return svg("text", { class: "lettering", x, y, fill, "font-size": Math.min(size, (1.9 * fit) / text.length) }, text);
}
