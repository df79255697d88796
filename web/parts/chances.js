// A chart of each player's chances, round by round. Shapes and dashes tell the lines apart without colour.

import { h, svg } from "../lib/dom.js";
import { percent, t } from "../lib/text.js";
import { nameTag, SHAPES } from "./card.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [440, 250, 46, 14, 12, 44];
const DASHES = ["", "8 4", "2 4", "10 3 2 3", "5 5", "14 4"];

/**
 * @param {Review} review
 * @param {string[]} names
 * @param {number} current The round to highlight, counted from 0.
 */
export function chances({ rounds }, names, current) {
  const x = (/** @type {number} */ played) => LEFT + ((WIDTH - LEFT - RIGHT) * played) / rounds.length;
  const y = (/** @type {number} */ share) => HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * share;
  const every = Math.ceil(rounds.length / 12);
  const series = names.map((_, seat) => [
    rounds[0].seats[seat].before,
    ...rounds.map(({ seats }) => seats[seat].after),
  ]);
  const line = (/** @type {number[]} */ shares, /** @type {number} */ seat) =>
    svg(
      "g",
      { class: `series seat-${seat}` },
      svg("polyline", {
        points: shares.map((share, played) => `${x(played)},${y(share)}`).join(" "),
        "stroke-dasharray": DASHES[seat],
      }),
      shares.map(
        (share, played) =>
          played % every === 0 &&
          svg("path", { d: SHAPES[seat], transform: `translate(${x(played)} ${y(share)}) scale(.6)` }),
      ),
    );
  const summary = series
    .map((shares, seat) => `${names[seat]}: ${percent(shares[current])} → ${percent(shares[current + 1])}`)
    .join("; ");
  const chart = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${t("chances")}. ${summary}` },
    svg("rect", { class: "now", x: x(current), y: TOP, width: x(1) - x(0), height: HEIGHT - TOP - BOTTOM }),
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(share), y2: y(share) }),
      svg("text", { x: LEFT - 8, y: y(share) + 4, "text-anchor": "end" }, `${share * 100}%`),
    ]),
    rounds.map(
      (_, index) =>
        index % every === 0 &&
        svg("text", { x: x(index + 0.5), y: HEIGHT - BOTTOM + 18, "text-anchor": "middle" }, index + 1),
    ),
    svg("text", { x: x(rounds.length / 2), y: HEIGHT - 6, "text-anchor": "middle" }, t("column-round")),
    series.map(line),
  );
  return [
    h("h2", {}, t("chances")),
    chart,
    h(
      "div",
      { class: "row centred" },
      names.map((name, seat) => nameTag(seat, name)),
    ),
  ];
}
