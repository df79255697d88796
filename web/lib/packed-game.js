// A game's record as a short word of letters and digits, which no chat app escapes or takes for formatting.
//
// The record is a list of small numbers, each below a limit that the reader knows by then. Together they are the
// digits of one large number, which is written in base 62. A word that was cut short is another number altogether,
// so it never reads as a shorter game. Links that people have sent must open for ever, so none of this may change.

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** Limits: on the rounds, the players, a card, a text's length and the bits of its characters. */
const [ROUNDS, PLAYERS, CARD, LENGTH, BITS] = [0x4000, 16, 100, 0x400, 22];

/** Enough for thousands of rounds. The work of reading a word grows as the square of its length. */
export const MAX_WORD = 20_000;

/**
 * All pairs of these cards.
 * @param {number[]} cards Ascending.
 * @returns {Pair[]}
 */
function pairsOf(cards) {
  return cards.flatMap((low, index) => cards.slice(index + 1).map((high) => /** @type {Pair} */ ([low, high])));
}

/** @param {RecordFile} record */
export function packGame({ format, rules, players, rounds }) {
  let [number, weight] = [0n, 1n];
  const write = (/** @type {number} */ value, /** @type {number} */ limit) => {
    number += BigInt(value) * weight;
    weight *= BigInt(limit);
  };
  const writeText = (/** @type {string} */ text) => {
    const characters = [...text].map((character) => character.codePointAt(0) ?? 0);
    const bits = Math.max(0, ...characters).toString(2).length;
    write(characters.length, LENGTH);
    write(bits, BITS);
    for (const character of characters) write(character, 2 ** bits);
  };

  writeText(JSON.stringify([format, rules]));
  write(players.length, PLAYERS);
  for (const text of players.flatMap(({ name, seat }) => [name, seat])) writeText(text);
  const cards = [...new Set(rounds.flat(2))].sort((one, other) => one - other);
  write(cards.length, CARD);
  for (const card of cards) write(card, CARD);
  write(rounds.length, ROUNDS);
  const pairs = pairsOf(cards);
  for (const laid of rounds.flat()) {
    const place = pairs.findIndex((pair) => pair.every((card) => laid.includes(card)));
    write(place, pairs.length);
  }

  let word = "";
  for (; number > 0n; number /= 62n) word = DIGITS[Number(number % 62n)] + word;
  return word;
}

/**
 * @param {string} word Of letters and digits alone.
 * @returns {RecordFile} Yet to be checked against the rules. It throws if the word is damaged.
 */
export function unpackGame(word) {
  let number = [...word].reduce((sum, digit) => sum * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
  const read = (/** @type {number} */ limit) => {
    const value = Number(number % BigInt(limit));
    number /= BigInt(limit);
    return value;
  };
  const readText = () => {
    const [length, bits] = [read(LENGTH), read(BITS)];
    return String.fromCodePoint(...Array.from({ length }, () => read(2 ** bits)));
  };

  const [format, rules] = JSON.parse(readText());
  const players = Array.from({ length: read(PLAYERS) }, () => ({ name: readText(), seat: readText() }));
  const pairs = pairsOf(Array.from({ length: read(CARD) }, () => read(CARD)));
  const rounds = Array.from({ length: read(ROUNDS) }, () => players.map(() => pairs[read(pairs.length)]));
  if (number > 0n) throw new RangeError("the word goes on after the game");
  return { format, rules, players, rounds };
}
