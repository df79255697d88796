// A chart of each player's chances, round by round. Shapes and dashes tell the lines apart without colour.

import { h, svg } from "../lib/dom.js";
import { percent, t } from "../lib/text.js";
import { nameTag, SHAPES } from "./card.js";

const WIDTH = 440;
const HEIGHT = 250;
const PLOT = { left: 46, right: WIDTH - 16, top: 16, bottom: HEIGHT - 44 };
const DASHES = ["", "8 4", "2 4", "10 3 2 3", "5 5", "14 4"];

/** The most rounds that get a number and a shape. */
const MAX_LABELS = 12;

/** @param {number} share */
function y(share) {
  return PLOT.bottom - (PLOT.bottom - PLOT.top) * share;
}

/**
 * @param {ToldReview} review
 * @param {string[]} names
 * @param {number} current The round to highlight, counted from 0.
 * @param {(index: number) => unknown} onChoose Gets a round that was tapped.
 */
export function chances({ figures: { rounds }, turning_points }, names, current, onChoose) {
  const x = (/** @type {number} */ played) => PLOT.left + ((PLOT.right - PLOT.left) * played) / rounds.length;
  const every = Math.ceil(rounds.length / MAX_LABELS);
  /** By seat, then by rounds played. */
  const shares = names.map((_, seat) => [
    rounds[0].seats[seat].before,
    ...rounds.map(({ seats }) => seats[seat].after),
  ]);

  const bands = rounds.map((_, index) => {
    const box = { x: x(index), y: 0, width: x(1) - x(0), height: PLOT.bottom + 24 };
    return svg("rect", { class: index === current ? "band now" : "band", ...box, onclick: () => onChoose(index) });
  });
  const grid = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(share), y2: y(share) }),
    svg("text", { x: PLOT.left - 8, y: y(share) + 4, "text-anchor": "end" }, `${share * 100}%`),
  ]);
  const numbers = [...rounds.keys()]
    .filter((index) => index % every === 0)
    .map((index) => svg("text", { x: x(index + 0.5), y: PLOT.bottom + 18, "text-anchor": "middle" }, index + 1));
  const axis = svg("text", { x: x(rounds.length / 2), y: HEIGHT - 6, "text-anchor": "middle" }, t("column-round"));

  const lines = shares.map((line, seat) => {
    const points = line.map((share, played) => `${x(played)},${y(share)}`);
    const shapes = points
      .filter((_, played) => played % every === 0)
      .map((point) => svg("path", { d: SHAPES[seat], transform: `translate(${point}) scale(.6)` }));
    const stroke = svg("polyline", { points: points.join(" "), "stroke-dasharray": DASHES[seat] });
    return svg("g", { class: `series seat-${seat}` }, stroke, shapes);
  });
  // A turning point is ringed halfway along its round's stretch of line.
  const rings = turning_points.map((points, seat) =>
    points.map(({ round }) => {
      const middle = { cx: x(round - 0.5), cy: y((shares[seat][round - 1] + shares[seat][round]) / 2) };
      return svg("circle", { class: `turning seat-${seat}`, ...middle, r: 12, onclick: () => onChoose(round - 1) });
    }),
  );

  const changes = shares.map(
    (line, seat) => `${names[seat]}: ${percent(line[current])} → ${percent(line[current + 1])}`,
  );
  const label = `${t("chances")}. ${changes.join("; ")}`;
  const attributes = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  const legend = names.map((name, seat) => nameTag(seat, name));
  return [
    h("h2", {}, t("chances")),
    svg("svg", attributes, bands, grid, numbers, axis, lines, rings),
    h("div", { class: "row centred" }, legend),
    h("p", { class: "aside centred" }, t("chart-help")),
  ];
}
