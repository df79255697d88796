// What a game's page shows, as pure functions of the room's view. Nothing here needs a browser.

/**
 * @typedef {object} Followed A game to show.
 * @property {number} number
 * @property {number | null} seat This player's, in that game.
 * @property {string[]} names
 * @property {Pick<GameState, "rules" | "hands" | "scores" | "rounds">} state
 * @property {Ending} [ending] Once it is over.
 */

/**
 * @typedef {object} Scene All that the service has said.
 * @property {SeenRoom} view The room now, which may have moved on from `game`.
 * @property {Presence} presence
 * @property {Followed} game
 * @property {string[]} [shared] Each seat's token, when one device is passed around.
 */

/**
 * @typedef {object} Taps What has been done on this page, which no view tells. Each is a turn's `id`.
 * @property {string} [handedOver] Its player has said that the shared device is in their hands.
 * @property {string} [sent] Its pair was sent, and that has not failed.
 */

/** @typedef {"ready" | "away" | "thinking" | "turn" | "later" | "winner" | null} Note A word under a seat's name. */

/**
 * @typedef {object} BoardState
 * @property {string[]} names
 * @property {number[]} scores
 * @property {{deck: number[], hands: number[][]}} cards
 * @property {number | null} own The seat of whoever is looking, or is to get the shared device.
 * @property {Note[]} [notes]
 * @property {number[]} [winners]
 * @property {number | null} [you] The seat that is called "you".
 * @property {number[]} [holders] Of the tie-break.
 * @property {number[]} [spareCards] By seat, at the end.
 */

/**
 * @typedef {object} OwnTurn A seat of this device has yet to lay.
 * @property {"passing" | "picking" | "sending"} phase
 * @property {string} id
 * @property {number} seat
 * @property {string} name
 * @property {number[]} hand
 * @property {boolean} mayHint
 * @property {boolean} isOneOfSeveral Whether other people play on this device too.
 */

/**
 * @typedef {object} OthersTurn
 * @property {"waiting"} phase
 * @property {"watching" | "all-laid" | Pair} since What this device has done.
 * @property {string[]} names Of those who are still thinking.
 * @property {{seat: number, name: string}[]} replaceable Those of them whom this player may hand to a bot.
 */

/** Someone further behind than this jumps to the present. */
const MAX_QUEUED_REVEALS = 4;

/** Picked cards are laid this many seconds before the timer runs out, which is early enough for a slow network. */
const LAST_CALL = 2;

/** @param {RoomView} view */
export function isRunning(view) {
  return view.game > 0 && !view.finished;
}

/**
 * Whether this player may keep the table going: the host, or anyone seated while the host is away.
 * @param {SeenRoom} view
 * @param {Presence} presence
 */
export function mayStart(view, presence) {
  return Boolean(view.host || (view.seat != null && presence.host_away));
}

/** @param {{winners?: number[]}} [game] */
export function isTie(game) {
  return (game?.winners?.length ?? 0) > 1;
}

/** @param {Rules} rules */
export function roundsInDeal({ cards }) {
  return Math.floor(cards.length / 2);
}

/**
 * Each seat's total after these rounds.
 * @param {{points: number[]}[]} rounds
 * @param {number[]} start The totals before them.
 */
export function totalsAfter(rounds, start) {
  return rounds.reduce((totals, { points }) => totals.map((total, seat) => total + points[seat]), start);
}

/**
 * Each seat's total before round `index`, counted from 0.
 * @param {{points: number[]}[]} rounds
 * @param {number} index
 */
export function totalsBefore(rounds, index) {
  const zeros = rounds[index].points.map(() => 0);
  return totalsAfter(rounds.slice(0, index), zeros);
}

/**
 * The reader's seat, if all the others are bots'.
 * @param {RecordedPlayer[]} players
 * @param {number | null} seat The reader's.
 */
export function loneSeat(players, seat) {
  return players.every((player, place) => (player.seat === "human") === (place === seat)) ? seat : null;
}

/** @param {Scene} scene */
function calledYou({ view, game, shared }) {
  const players = game.ending?.record.players ?? view.seats.map(({ name, bot }) => ({ name, seat: bot ?? "human" }));
  return shared ? null : loneSeat(players, game.seat);
}

/**
 * The seats that people play on this device.
 * @param {Scene} scene
 */
function ownSeats({ view, shared }) {
  const isOwn = (/** @type {number} */ seat) => (shared ? shared[seat] && !view.seats[seat].bot : seat === view.seat);
  return [...view.seats.keys()].filter(isOwn);
}

/**
 * The first of this device's seats that has yet to lay.
 * @param {Scene} scene
 */
function seatToPlay(scene) {
  return ownSeats(scene).find((seat) => !scene.view.seats[seat].ready);
}

/**
 * @param {RoomView} view
 * @param {number} seat
 */
function turnId({ game, round }, seat) {
  return `${game}.${round}.${seat}`;
}

/**
 * The page once every round has been revealed. Between a game's last round and the arrival of its ending, it has
 * neither a turn nor a result.
 * @param {Scene} scene
 * @param {Taps} taps
 */
export function settledState(scene, taps) {
  const { view, game } = scene;
  const isInPlay = !game.ending && view === game.state;
  return {
    round: game.state.rounds.length + (game.ending ? 0 : 1),
    board: isInPlay || game.ending ? boardNow(scene) : null,
    turn: isInPlay ? turnNow(scene, taps) : null,
    result: game.ending ? resultOf(scene, game.ending) : null,
  };
}

/**
 * @param {Scene} scene
 * @returns {BoardState}
 */
function boardNow(scene) {
  const { names, state, ending } = scene.game;
  return {
    names,
    scores: state.scores,
    cards: { deck: state.rules.cards, hands: state.hands },
    own: scene.shared ? (ending ? null : (seatToPlay(scene) ?? null)) : scene.game.seat,
    notes: names.map((_, seat) => noteOn(scene, seat)),
    winners: ending?.state.winners,
    you: calledYou(scene),
    holders: ending ? [] : (scene.view.tie_break_holders ?? []),
    spareCards: ending?.state.spare_cards ?? [],
  };
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Note}
 */
function noteOn(scene, seat) {
  const { view, presence, game, shared } = scene;
  if (game.ending) return game.ending.state.winners.includes(seat) ? "winner" : null;
  if (view.seats[seat].ready) return "ready";
  if (shared && ownSeats(scene).includes(seat)) return seat === seatToPlay(scene) ? "turn" : "later";
  return presence.away.includes(seat) ? "away" : "thinking";
}

/**
 * A shared device shows a hand only from "I am …" until its pair is laid, whether or not that has arrived.
 * @param {Scene} scene
 * @param {Taps} taps
 * @returns {OwnTurn | OthersTurn}
 */
function turnNow(scene, { handedOver, sent }) {
  const { view } = scene;
  const seat = seatToPlay(scene);
  if (seat === undefined) return othersTurn(scene);
  const [id, isOneOfSeveral] = [turnId(view, seat), ownSeats(scene).length > 1];
  const { name } = view.seats[seat];
  const turn = { id, seat, name, hand: view.hands[seat], mayHint: Boolean(view.may_hint), isOneOfSeveral };
  if (!isOneOfSeveral) return { ...turn, phase: "picking" };
  if (sent === id) return { ...turn, phase: "sending" };
  return { ...turn, phase: handedOver === id ? "picking" : "passing" };
}

/**
 * @param {Scene} scene
 * @returns {OthersTurn}
 */
function othersTurn({ view, presence, shared }) {
  const thinking = view.seats.flatMap(({ name, ready }, seat) => (ready ? [] : [{ seat, name }]));
  return {
    phase: "waiting",
    // On a shared device `laid` is the first child's pair, and any of them may be looking.
    since: shared ? "all-laid" : (view.laid ?? "watching"),
    names: thinking.map(({ name }) => name),
    replaceable: mayStart(view, presence) ? thinking.filter(({ seat }) => presence.away.includes(seat)) : [],
  };
}

/**
 * @param {Scene} scene
 * @param {Ending} ending
 */
function resultOf(scene, ending) {
  const { view, presence, game, shared } = scene;
  const mayRestart = mayStart(view, presence) && !isRunning(view) && view.seats.length >= 2;
  return {
    ending,
    you: calledYou(scene),
    isCheered: Boolean(shared) || ending.state.winners.includes(game.seat ?? -1),
    // A class's table seats other pupils in each game.
    tally: game.number > 1 && !view.table ? view.seats.map(({ name, wins }) => ({ name, wins })) : null,
    mayRestart,
    // If the game before it was a tie too.
    mayOfferPlus: mayRestart && Boolean(view.host) && isTie(ending.state) && !view.rules.tie_break,
  };
}

/**
 * Whether the room has begun a later game than the one on show, and whether that waits for this device.
 * @param {Scene} scene
 * @returns {"waits" | "started" | null}
 */
export function laterGame(scene) {
  if (scene.view.game <= scene.game.number || !isRunning(scene.view)) return null;
  return seatToPlay(scene) === undefined ? "started" : "waits";
}

/**
 * The round to reveal next, or null if the page is up to date.
 * @param {Scene} scene
 * @param {number} revealed How many rounds the page has revealed.
 * @param {boolean} isUnwatched Whether the page has just opened or is hidden, so that it need not tell what it missed.
 */
export function nextReveal(scene, revealed, isUnwatched) {
  const { names, state, seat } = scene.game;
  const behind = state.rounds.length - revealed;
  if (behind <= 0) return null;
  const isAnimated = !isUnwatched && behind <= MAX_QUEUED_REVEALS;
  const index = isAnimated ? revealed : state.rounds.length - 1;
  // The hands as they were: the new ones would give the cards away before they turn.
  const earlier = state.rounds.slice(0, index).map(({ table }) => table);
  const hands = names.map((_, each) => handAfter(state.rules, earlier, each));
  /** @type {BoardState} */
  const board = {
    names,
    scores: totalsBefore(state.rounds, index),
    cards: { deck: state.rules.cards, hands },
    own: scene.shared ? null : seat,
  };
  return { round: index + 1, table: state.rounds[index].table, isAnimated, board, solvers: solvers(scene, isAnimated) };
}

/**
 * The cards that a seat has for its next round.
 * @param {Rules} rules
 * @param {Pair[][]} tables The rounds so far.
 * @param {number} seat
 */
export function handAfter(rules, tables, seat) {
  const inThisDeal = tables.slice(tables.length - (tables.length % roundsInDeal(rules)));
  const played = inThisDeal.flatMap((table) => table[seat]);
  return rules.cards.filter((value) => !played.includes(value));
}

/**
 * The seats at this device that are to work out the round that is next to be shown.
 * @param {Scene} scene
 * @param {boolean} isInStep Whether the page has shown the round before it.
 */
function solvers(scene, isInStep) {
  const { view, game, shared } = scene;
  // Someone who has played on elsewhere has seen the points.
  const hasGoneOn = view.game !== game.number || (!isInStep && view.laid);
  if (!view.work_it_out || hasGoneOn) return [];
  if (shared) return ownSeats(scene);
  return game.seat === null ? [] : [game.seat];
}

/**
 * What the turn timer asks of the page at this moment.
 * @param {Scene} scene
 * @param {number} seconds Left on it.
 */
export function timerCalls(scene, seconds) {
  const turn = scene.view.timer ?? 0;
  const waits = seatToPlay(scene) !== undefined;
  const isThisGame = scene.view.game === scene.game.number;
  return {
    waits,
    // The turn's own time has begun, and a reveal that has fallen behind must not eat it.
    skipReveal: isThisGame && waits && seconds < turn - 2,
    layPicked: isThisGame && seconds <= Math.min(LAST_CALL, turn / 2),
  };
}

/**
 * The pair that the timer has laid for this player between two views, if they had a choice and did not make it.
 * @param {SeenRoom} last
 * @param {Scene} now
 * @param {Taps} taps
 * @param {number | null} seconds Left on the timer when the later view came.
 * @returns {Pair | null}
 */
export function laidByTimer(last, { view, shared }, { sent }, seconds) {
  const { seat } = last;
  if (shared || seat == null || view.game !== last.game || last.laid || sent === turnId(last, seat)) return null;
  const laid = view.rounds[last.rounds.length]?.table[seat];
  return laid && seconds !== null && seconds <= 1 && last.hands[seat].length > 2 ? laid : null;
}
