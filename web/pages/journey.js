// The journey: its map, and at each stop the opponent, a minute's practice, the game and its result.

import { currentChild } from "../lib/children.js";
import { h, put } from "../lib/dom.js";
import { amendStop, progressAt, rivalName } from "../lib/journey.js";
import { isNewcomer, isPassed, nextStop, openStops, STARS, totalStars } from "../lib/journey-state.js";
import { setAddress } from "../lib/keep.js";
import * as kept from "../lib/kept.js";
import { link, query } from "../lib/location.js";
import { setup } from "../lib/setup.js";
import { stopSpeaking } from "../lib/sound.js";
import { t } from "../lib/text.js";
import { childButton } from "../parts/children.js";
import { JourneyGamePanel } from "../parts/journey-game.js";
import { meeting, outcome } from "../parts/journey-stop.js";
import { practise } from "../parts/own-practice.js";
import { confetti } from "../parts/result.js";
import { rulesButton } from "../parts/rules.js";
import { button } from "../widgets/buttons.js";
import { dock, dockText } from "../widgets/dock.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { journeyMap } from "../widgets/journey-map.js";
import { announce, showToast } from "../widgets/messages.js";
import { soundSwitch } from "../widgets/sound.js";

const { journey } = setup;
const PRIMARY = { class: "primary big" };

/** Aborted when the screen on show gives way to another. */
let screen = new AbortController();
/** @type {JourneyStop | undefined} */
let shown;

/**
 * The stop is in the address, so that a reload comes back to it.
 * @param {JourneyStop} [stop]
 */
function turnTo(stop) {
  screen.abort();
  screen = new AbortController();
  shown = stop;
  if (stop) query.set("stop", stop.name);
  else query.delete("stop");
  setAddress(`?${query}`);
  stopSpeaking();
  scrollTo(0, 0);
  return screen.signal;
}

const toMap = () => button(t("map"), showMap, { class: "small" });

/** @param {JourneyStop} stop */
const isOpen = (stop) => openStops(journey, kept.journey.get()).includes(stop);

/**
 * @param {Child[]} content
 * @param {HTMLElement} ways
 */
function show(content, ways) {
  put(main, h("div", { class: "docked narrow" }, content, ways));
  /** @type {HTMLElement | null} */ (ways.querySelector(".primary"))?.focus({ preventScroll: true });
}

/**
 * @param {JourneyStop} stop
 * @param {HTMLElement} sheet
 * @param {Child[]} buttons
 */
function showSheet(stop, sheet, ...buttons) {
  const title = t("stop-title", { number: journey.indexOf(stop) + 1, name: rivalName(stop) });
  const head = h("div", { class: "spread" }, h("h1", {}, title), toMap());
  show([head, sheet], dock("result", h("div", { class: "row centred" }, buttons)));
}

function showMap() {
  kept.journey.watch(showMap, turnTo());
  const progress = kept.journey.get();
  const next = nextStop(journey, progress);
  const places = journey.map((stop) => ({
    stop,
    here: progress.stops[stop.name] ?? {},
    isOpen: isOpen(stop),
    isNext: stop === next,
  }));
  const visitIfOpen = (/** @type {JourneyStop} */ stop) => {
    if (isOpen(stop)) return visit(stop);
    showToast(t("map-not-yet", { name: rivalName(openStops(journey, progress).at(-1) ?? next) }));
  };
  const map = journeyMap(places, currentChild().picture, { visit: visitIfOpen, practise: warmUp });
  const pages = ["learn", "puzzles", "games"].map((name) =>
    h("a", { class: "button small", href: link(name) }, t(`page-${name}`)),
  );
  const facts = h("a", { class: "button small", href: link("practice") }, t("page-practice"));
  const goOn = isNewcomer(progress)
    ? h("a", { class: "primary big button", href: link("learn") }, t("page-learn"))
    : button(
        progressAt(next).game ? t("home-go-on-game") : t("map-meet", { name: rivalName(next) }),
        () => visit(next),
        PRIMARY,
      );
  const head = h("div", { class: "spread pinned map-head" }, childButton(), facts);
  const parts = [h("h1", { class: "unseen" }, t("page-journey")), head, map, h("div", { class: "row centred" }, pages)];
  show(parts, dock("result", farewell(), goOn));
  map.querySelector(".next")?.scrollIntoView({ block: "center" });
}

/** Words for a child who has passed the last stop. */
function farewell() {
  const progress = kept.journey.get();
  if (!journey.every(({ name }) => isPassed(progress.stops[name]))) return null;
  const isPerfect = totalStars(progress) === STARS.length * journey.length;
  return dockText(h("p", { class: "task" }, isPerfect ? t("journey-perfect") : t("journey-done")));
}

/** @param {JourneyStop} stop */
function visit(stop) {
  const here = progressAt(stop);
  if (here.game) return play(stop);
  turnTo(stop);
  showSheet(stop, meeting(stop), here.hasPractised ? playButton(stop) : warmUpButton(stop));
}

/** @param {JourneyStop} stop */
function warmUpButton(stop) {
  return button(t("stop-warm-up"), () => warmUp(stop), PRIMARY);
}

/** @param {JourneyStop} stop */
function playButton(stop) {
  return button(t("stop-play", { name: rivalName(stop) }), () => play(stop), PRIMARY);
}

/** @param {JourneyStop} stop */
function warmUp(stop) {
  const finished = () => {
    amendStop(stop, (here) => ({ ...here, hasPractised: true }));
    return playButton(stop);
  };
  practise([stop.table], { review: true, back: toMap(), finished, signal: turnTo(stop) }).catch(showFailure);
}

/** @param {JourneyStop} stop */
function play(stop) {
  const signal = turnTo(stop);
  const panel = new JourneyGamePanel(stop, toMap(), {
    finished: ({ state }, earned) => showOutcome(stop, state, earned),
    outdated: () => visit(stop),
    failure: showFailure,
  });
  signal.addEventListener("abort", () => panel.destroy());
  put(main, panel.element);
}

/**
 * @param {JourneyStop} stop
 * @param {GameState} state
 * @param {import("../parts/journey-stop.js").Earned} earned
 */
function showOutcome(stop, state, earned) {
  turnTo(stop);
  const onward = isPassed(progressAt(stop)) ? button(t("go-on"), showMap, PRIMARY) : warmUpButton(stop);
  const sheet = outcome(stop, state, earned);
  showSheet(
    stop,
    sheet,
    onward,
    button(t("stop-again"), () => play(stop)),
  );
  announce(sheet.querySelector("h2")?.textContent ?? "");
  if (earned.won) main.append(confetti());
}

setFrame(
  t("page-journey"),
  rulesButton(() => shown?.rules ?? "standard"),
  soundSwitch(),
);
const asked = journey.find(({ name }) => name === query.get("stop"));
if (asked && isOpen(asked)) visit(asked);
else showMap();
