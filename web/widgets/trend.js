// One measure at each table size: the variant's line, over the standard game's.

import { h, svg } from "../lib/dom.js";
import { percent, t } from "../lib/text.js";

const WIDTH = 300;
const HEIGHT = 130;

/** The table below the chart has a column of headings as wide as the margin. */
const PLOT = { left: WIDTH / 6, top: 10, bottom: HEIGHT - 6 };

/** @typedef {Omit<import("../lib/lab-measures.js").Measure, "name" | "word">} Kind */
/** @typedef {Kind & {label: string, sizes: number[], own: Line, standard: Line}} Trend */
/** @typedef {(Figure | null | undefined)[]} Line By table size. */

/**
 * @param {Line[number]} figure
 * @param {boolean} [isCount]
 */
function cell(figure, isCount) {
  if (!figure) return h("td", {}, figure === null ? "—" : "…");
  const { value, margin } = figure;
  // Rounded up, so that it never reads as exact.
  const doubt = Math.ceil(margin * (isCount ? 10 : 1000)) / 10;
  return h("td", {}, isCount ? value.toFixed(1) : percent(value), margin > 0 && h("small", {}, ` ±${doubt}`));
}

/**
 * @param {Trend} trend
 * @param {Line} even
 */
function chart({ sizes, own, standard, isCount }, even) {
  const highest = Math.max(0.01, ...[...own, ...standard, ...even].map((figure) => figure?.value ?? 0));
  // A round top keeps the axis still while the figures sharpen.
  const step = isCount ? 10 : 0.2;
  const top = Math.ceil(highest / step) * step;
  const x = (/** @type {number} */ place) => PLOT.left + ((WIDTH - PLOT.left) * (place + 0.5)) / sizes.length;
  const y = (/** @type {number} */ value) =>
    PLOT.bottom - (PLOT.bottom - PLOT.top) * Math.min(1, Math.max(0, value / top));

  const grid = [0, top / 2, top].map((value) => [
    svg("line", { x1: PLOT.left, x2: WIDTH, y1: y(value), y2: y(value) }),
    svg(
      "text",
      { x: PLOT.left - 6, y: y(value) + 4, "text-anchor": "end" },
      isCount ? value : `${Math.round(value * 100)}%`,
    ),
  ]);
  const line = (/** @type {Line} */ figures, /** @type {string} */ name) => {
    const known = figures.flatMap((figure, place) => (figure ? [{ ...figure, across: x(place) }] : []));
    const marks = known.map(({ value, margin, across }) => [
      svg("path", { d: `M${across} ${y(value - margin)}V${y(value + margin)}` }),
      svg("circle", { cx: across, cy: y(value), r: 3.5 }),
    ]);
    const points = known.map(({ value, across }) => `${across},${y(value)}`).join(" ");
    return svg("g", { class: `series ${name}` }, svg("polyline", { points }), marks);
  };
  const attributes = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" };
  return svg("svg", attributes, grid, line(even, "even"), line(standard, "standard"), line(own, "own"));
}

/** A piece of a line, which takes its look from its parent's class. */
function stroke() {
  return h("span", { class: "stroke" });
}

export function trendLegend() {
  const own = h("span", { class: "own" }, stroke(), " ", t("lab-own"));
  const standard = h("span", { class: "standard" }, stroke(), " ", t("lab-standard"));
  return h("p", { class: "row trend" }, own, standard);
}

/** @param {Trend} shown */
export function trend(shown) {
  const { label, sizes, own, standard, wanted, isShare, isCount } = shown;
  const even = isShare ? sizes.map((players) => ({ value: 1 / players, margin: 0 })) : [];
  const row = (/** @type {string} */ name, /** @type {string} */ heading, /** @type {Line} */ figures) => {
    const cells = figures.map((figure) => cell(figure, isCount));
    return h(
      "tr",
      { class: name },
      h("th", { scope: "row" }, stroke(), h("span", { class: "unseen" }, heading)),
      cells,
    );
  };
  const columns = [t("players"), ...sizes].map((heading) => h("th", { scope: "col" }, heading));
  const rows = [row("own", t("lab-own"), own), row("standard", t("lab-standard"), standard)];
  if (isShare) rows.push(row("even", t("lab-even"), even));
  const about = h("p", { class: "aside" }, t(`wanted-${wanted}`), isShare && ` ${t("lab-even-line")}`);
  const table = h("table", { "aria-label": label }, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, rows));
  return h("section", { class: "panel trend" }, h("h2", {}, label), about, chart(shown, even), table);
}
