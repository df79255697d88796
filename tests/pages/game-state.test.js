import assert from "node:assert/strict";
import { test } from "node:test";
import { handAfter, laidByTimer, laterGame, nextReveal, settledState, timerCalls } from "../../web/lib/game-state.js";

const DECK = [2, 4, 6, 8];
const pairs = (table) => table.split(" ").map((pair) => [...pair].map(Number));
const FIRST = { table: pairs("28 46"), points: [9, 5] };
const LAST = { table: pairs("46 28"), points: [5, 9] };
const AFTER_FIRST = { round: 2, rounds: [FIRST], scores: [9, 5], hands: pairs("46 28") };
const SHARED = ["mei's token", "tom's token"];

const seat = (name, more) => ({ name, bot: null, wins: 0, ready: false, ...more });
const MEI_READY = [seat("Mei", { ready: true }), seat("Tom")];

/** Mei's page in the first round against Tom, but for these changes. */
function scene({ away = [], host_away = false, shared, ...changes } = {}) {
  const view = {
    rules: { cards: DECK, target: null },
    seats: [seat("Mei"), seat("Tom")],
    game: 1,
    round: 1,
    finished: false,
    scores: [0, 0],
    hands: [DECK, DECK],
    rounds: [],
    timer: null,
    seat: 0,
    host: true,
    laid: null,
    ...changes,
  };
  const game = { number: 1, seat: view.seat, names: view.seats.map(({ name }) => name), state: view };
  return { view, presence: { away, host_away }, game, shared };
}

/** The same page at the end of game 1, which these seats won. The changes are to what the room is doing now. */
function ended(winners, changes, end = {}) {
  const now = scene({ finished: true, ...changes });
  const state = { rules: now.view.rules, rounds: [FIRST, LAST], scores: [14, 14], hands: [[], []], winners, ...end };
  const players = now.view.seats.map(({ name, bot }) => ({ name, seat: bot ?? "human" }));
  return { ...now, game: { ...now.game, state, ending: { state, record: { players } } } };
}

const turnOf = (changes, taps = {}) => settledState(scene(changes), taps).turn;

test("a player picks from their own hand, and then waits with their pair named", () => {
  const { phase, seat, hand } = turnOf({ ...AFTER_FIRST, seat: 1 });
  assert.deepEqual([phase, seat, hand], ["picking", 1, [2, 8]]);
  const waiting = { phase: "waiting", since: [2, 8], names: ["Tom"], replaceable: [] };
  assert.deepEqual(turnOf({ seats: MEI_READY, laid: [2, 8] }), waiting);
  assert.equal(turnOf({ seat: null, host: false }).since, "watching");
});

test("the board says who is ready, away or thinking", () => {
  const seats = [...MEI_READY, seat("Ana")];
  const { board, round } = settledState(scene({ seats, away: [0, 2] }), {});
  assert.deepEqual([round, board.own, board.notes], [1, 0, ["ready", "thinking", "away"]]);
});

test("only the host, or a player whose host is away, may hand an absent seat to a bot", () => {
  const replaceable = (changes) => turnOf({ seats: MEI_READY, laid: [2, 8], away: [1], ...changes }).replaceable;
  assert.deepEqual(replaceable({}), [{ seat: 1, name: "Tom" }]);
  assert.equal(replaceable({ host: false }).length, 0);
  assert.equal(replaceable({ host: false, host_away: true }).length, 1);
  assert.equal(replaceable({ host: false, host_away: true, seat: null }).length, 0);
});

test("a shared device shows a hand only between the hand-over and the lay", () => {
  const shared = SHARED;
  const { id, phase, name } = turnOf({ shared });
  assert.deepEqual([phase, name], ["passing", "Mei"]);
  assert.equal(turnOf({ shared }, { handedOver: id }).phase, "picking");
  assert.equal(turnOf({ shared }, { sent: id }).phase, "sending");
  const next = turnOf({ shared, seats: MEI_READY, laid: [2, 8] }, { handedOver: id });
  assert.deepEqual([next.phase, next.name], ["passing", "Tom"]);
  assert.equal(turnOf({ shared, ...AFTER_FIRST }, { handedOver: id }).phase, "passing");
});

test("a shared device never names the first child's pair", () => {
  const seats = [seat("Mei", { ready: true }), seat("Tom", { ready: true }), seat("Remote")];
  assert.equal(turnOf({ shared: SHARED, seats, laid: [2, 8] }).since, "all-laid");
});

test("rounds are revealed in order, with the totals and hands from before them", () => {
  const over = ended([0, 1]);
  const [first, last] = [0, 1].map((revealed) => nextReveal(over, revealed, false));
  assert.deepEqual([first.round, first.isAnimated, first.board.scores], [1, true, [0, 0]]);
  assert.deepEqual([last.board.scores, last.board.cards.hands], [[9, 5], AFTER_FIRST.hands]);
  assert.equal(last.board.winners, undefined);
  assert.equal(nextReveal(over, 2, false), null);
});

test("a page that has just opened, or is far behind, jumps to the latest round of a race", () => {
  const race = scene({ rounds: [FIRST, LAST, FIRST, LAST, FIRST] });
  for (const { round, isAnimated, board } of [nextReveal(race, 4, true), nextReveal(race, 0, false)]) {
    assert.deepEqual([round, isAnimated, board.cards.hands], [5, false, [DECK, DECK]]);
  }
  assert.equal(nextReveal(race, 1, false).round, 2);
});

test("sums are asked of the people at this device, unless they have seen the points", () => {
  const solvers = (changes, isUnwatched = false) =>
    nextReveal(scene({ ...AFTER_FIRST, work_it_out: true, ...changes }), 0, isUnwatched).solvers;
  assert.deepEqual(solvers({}), [0]);
  assert.deepEqual(solvers({ shared: SHARED }), [0, 1]);
  assert.deepEqual(solvers({ shared: SHARED, seats: [seat("Mei", { bot: "greedy" }), seat("Tom")] }), [1]);
  for (const changes of [{ work_it_out: false }, { seat: null }, { game: 2 }]) assert.deepEqual(solvers(changes), []);
  assert.deepEqual(solvers({ laid: [4, 6] }, true), []);
});

test("the result is the service's, and only a winner is cheered", () => {
  const { round, turn, board, result } = settledState(ended([1]), {});
  assert.deepEqual([round, turn, board.notes, result.isCheered], [2, null, [null, "winner"], false]);
  assert.equal(settledState(ended([0, 1]), {}).result.isCheered, true);
});

test("while the ending is on its way there is neither a turn nor a result", () => {
  const last = scene(AFTER_FIRST);
  const { turn, result } = settledState({ ...last, view: { ...last.view, finished: true } }, {});
  assert.deepEqual([turn, result], [null, null]);
});

test("an ending stays beside a later game, which cannot be started twice", () => {
  const mayRestart = (now) => settledState(now, {}).result.mayRestart;
  const later = { game: 2, finished: false };
  assert.deepEqual([laterGame(ended([0])), mayRestart(ended([0]))], [null, true]);
  assert.deepEqual([laterGame(ended([0], later)), mayRestart(ended([0], later))], ["waits", false]);
  assert.equal(laterGame(ended([0], { ...later, seats: MEI_READY })), "started");
  assert.equal(mayRestart(ended([0], { host: false })), false);
});

test("the timer cuts a late reveal short, and lays picked cards just in time", () => {
  const calls = (seconds, now = scene({ timer: 30 })) => {
    const { skipReveal, layPicked } = timerCalls(now, seconds);
    return [skipReveal, layPicked];
  };
  assert.deepEqual(calls(29), [false, false]);
  assert.deepEqual(calls(20), [true, false]);
  assert.deepEqual(calls(2), [true, true]);
  assert.deepEqual(calls(2, ended([0], { game: 2, finished: false, timer: 30 })), [false, false]);
});

test("a pair is blamed on the timer only if time was up and the player had not chosen", () => {
  const [before, after] = [scene().view, scene(AFTER_FIRST)];
  assert.deepEqual(laidByTimer(before, after, {}, 0), [2, 8]);
  assert.equal(laidByTimer(before, after, {}, 9), null);
  assert.equal(laidByTimer(before, after, { sent: turnOf({}).id }, 0), null);
  assert.equal(laidByTimer(after.view, scene({ rounds: [FIRST, LAST] }), {}, 0), null);
});

test("the only person among bots is called you, but never on a shared device", () => {
  const seats = [seat("Mei"), seat("Greedy", { bot: "greedy" })];
  const you = (changes) => settledState(ended([0], changes), {}).result.you;
  assert.deepEqual([you({ seats }), you({}), you({ seats, shared: SHARED })], [0, null, null]);
  assert.equal(you({ seats, seat: null }), null);
});

test("the tie-break's holder shows during a game, and the spare cards after it", () => {
  const level = { ...AFTER_FIRST, tie_break_holders: [1] };
  assert.deepEqual(settledState(scene(level), {}).board.holders, [1]);
  assert.equal(nextReveal(scene(level), 0, false).board.holders, undefined);
  const { holders, spareCards } = settledState(ended([1], level, { spare_cards: [9, 5] }), {}).board;
  assert.deepEqual([holders, spareCards], [[], [9, 5]]);
});

test("only a host may be offered plus, after a tie under rules with no tie-break", () => {
  const mayOffer = (...end) => settledState(ended(...end), {}).result.mayOfferPlus;
  assert.deepEqual([mayOffer([0, 1]), mayOffer([0])], [true, false]);
  for (const changes of [{ host: false }, { game: 2, finished: false }, { rules: { tie_break: "latest" } }]) {
    assert.equal(mayOffer([0, 1], changes), false);
  }
});

test("an odd deck's spare card is taken back with the rest", () => {
  const rules = { cards: [2, 4, 6, 8, 9] };
  assert.deepEqual(handAfter(rules, [FIRST.table], 0), [4, 6, 9]);
  assert.deepEqual(handAfter(rules, [FIRST.table, LAST.table], 0), rules.cards);
});
