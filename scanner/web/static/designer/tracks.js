import { h } from "../lib/dom.js";
import { section, stepper, upTo, valueRow } from "./controls.js";

export function tracksPanel(editor) {
  const { design: { tracks, temps }, limits: { ranges } } = editor;
  const track = (text, key, lengths = ranges.track_values) => valueRow(editor, text, `tracks.${key}`, tracks[key], lengths);
  const figure = (text, holder, key, range) => stepper(editor, text, holder[key], range, (value) => (holder[key] = value));
  return [
    h("p", { class: "facts" }, "A track is crossed from its start and is worth its first uncrossed value. Each street has its own parks."),
    section("pool", "Pools", null, track("Pool points", "pools")),
    section("agent", "Estates", null, upTo(ranges.estate_sizes[1]).map((size) => track(`Estates of ${size}`, `estate${size}`, ranges.estate_values))),
    section("temp", "Temps", null,
      figure("Temp boxes", tracks, "temps", ranges.temp_boxes),
      figure("Most change to a number", temps, "shift", ranges.temp_shift),
      valueRow(editor, "Points by rank", "temps.places", temps.places, ranges.temp_places),
      figure("Solo: temps needed", temps, "solo_needed", [1, ranges.temp_boxes[1]]),
      figure("Solo: points", temps, "solo_points", ranges.points)),
    section("refusal", "Penalties", null, track("Bis", "bis"), track("Roundabouts", "roundabouts"), track("Refusals", "refusals", ranges.refusal_values)),
  ];
}
