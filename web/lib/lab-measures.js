// What the lab measures, and how a variant's figures differ from the standard game's. Nothing here needs a browser.

/** @typedef {"random" | "good"} Play */
/** @typedef {keyof Balance | Exclude<keyof GoodPlay, "method" | "exploitability">} MeasureName */
/** @typedef {Partial<Record<MeasureName, Figure | null>>} TableFigures */

/**
 * @typedef {object} Measure
 * @property {MeasureName} name
 * @property {string} word In the keys of its sentences.
 * @property {"more" | "less" | "taste"} wanted What a designer wants of it.
 * @property {boolean} [isShare] Whether an even share is its yardstick.
 * @property {boolean} [isCount]
 */

export const SIZES = [2, 3, 4, 5, 6];

/** Nobody at a table would notice a smaller difference, however exact. */
const NOTICEABLE = 0.01;

/** @type {Measure} */
const TIES = { name: "ties", word: "ties", wanted: "less" };

/** @type {Measure[]} */
const LIVELINESS = [
  { name: "blank_rounds", word: "blank", wanted: "less" },
  { name: "rounds_with_division", word: "divisions", wanted: "more" },
  { name: "comebacks", word: "comebacks", wanted: "more" },
];

/** @type {Record<Play, Measure>} */
const SKILL = {
  random: { name: "best_pairing", word: "pairing", wanted: "more", isShare: true },
  good: { name: "newcomer", word: "newcomer", wanted: "less", isShare: true },
};

/** @type {Measure} */
const CANCELLED = { name: "cancelled", word: "cancelled", wanted: "less" };

/** @type {Record<Play, Measure[]>} */
export const MEASURES = {
  random: [
    TIES,
    SKILL.random,
    ...LIVELINESS,
    CANCELLED,
    { name: "settled_early", word: "settled", wanted: "less" },
    { name: "rounds", word: "rounds", wanted: "taste", isCount: true },
  ],
  good: [
    TIES,
    SKILL.good,
    ...LIVELINESS,
    CANCELLED,
    { name: "openings", word: "openings", wanted: "more", isCount: true },
  ],
};

/**
 * Whether it changes nothing for two players that equal cards are split. In a race the shared points bring the end
 * nearer, and a forfeit can take one player's away.
 * @param {Rules} rules
 */
export function splitsInVain({ same, target, forfeit }) {
  return same === "split" && !target && !forfeit;
}

/**
 * Three findings: on ties, on skill, and on whichever measure of a lively game differs most, unless that would
 * leave out the only bad news. Each has the table sizes at which the variant's figure is higher, and those at which it
 * is lower, beyond both intervals.
 * @param {Play} play
 * @param {Rules} rules
 * @param {(TableFigures | undefined)[]} own By table size.
 * @param {(TableFigures | undefined)[]} standard
 */
export function differences(play, rules, own, standard) {
  const finding = (/** @type {Measure} */ { name, word }) => {
    const gaps = SIZES.map((players, place) => {
      const [one, other] = [own[place]?.[name], standard[place]?.[name]];
      if (!one || !other || (players === 2 && name === "blank_rounds" && splitsInVain(rules))) return 0;
      const gap = one.value - other.value;
      return Math.abs(gap) > Math.max(NOTICEABLE, one.margin + other.margin) ? gap : 0;
    });
    const [more, less] = [1, -1].map((sign) => SIZES.filter((_, place) => Math.sign(gaps[place]) === sign));
    return { word, more, less, size: gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) };
  };
  const isWorse = (/** @type {Measure} */ measure) =>
    finding(measure)[measure.wanted === "less" ? "more" : "less"].length > 0;
  const lively = [...LIVELINESS].sort((one, other) => finding(other).size - finding(one).size);
  const hasBadNews = [TIES, SKILL[play]].some(isWorse);
  return [TIES, SKILL[play], (!hasBadNews && lively.find(isWorse)) || lively[0]].map(finding);
}
