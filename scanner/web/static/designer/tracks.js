import { h } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { section, stepper, upTo, valueRow } from "./controls.js";

export function tracksPanel(editor) {
  const { design: { tracks, temps }, limits: { ranges } } = editor;
  const track = (text, key, lengths = ranges.track_values) => valueRow(editor, text, `tracks.${key}`, tracks[key], lengths);
  const figure = (text, holder, key, range) => stepper(editor, text, holder[key], range, (value) => (holder[key] = value));
  return [
    h("p", { class: "facts" }, say("designer_tracks.track_crossed_from")),
    section("pool", say("designer_tracks.pools"), null, track(say("designer_tracks.pool_points"), "pools")),
    section("agent", say("designer_tracks.estates"), null, upTo(ranges.estate_sizes[1]).map((size) => track(say("designer_tracks.estates_size", { size }), `estate${size}`, ranges.estate_values))),
    section("temp", say("designer_tracks.temps"), null,
      figure(say("designer_tracks.temp_boxes"), tracks, "temps", ranges.temp_boxes),
      figure(say("designer_tracks.most_change_to"), temps, "shift", ranges.temp_shift),
      valueRow(editor, say("designer_tracks.points_by_rank"), "temps.places", temps.places, ranges.temp_places),
      figure(say("designer_tracks.solo_temps_needed"), temps, "solo_needed", [1, ranges.temp_boxes[1]]),
      figure(say("designer_tracks.solo_points"), temps, "solo_points", ranges.points)),
    section("refusal", say("designer_tracks.penalties"), null, track(say("designer_tracks.bis"), "bis"), track(say("designer_tracks.roundabouts"), "roundabouts"), track(say("designer_tracks.refusals"), "refusals", ranges.refusal_values)),
  ];
}
