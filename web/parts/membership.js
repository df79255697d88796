// Who this page is in a room: it finds its token, takes and leaves a seat, and gets back one that was lost.

import { here } from "../lib/address.js";
import { nullIf, refusedWith } from "../lib/backend/refusal.js";
import { RoomClient } from "../lib/backend/room.js";
import { LiveLink } from "../lib/backend/transport.js";
import { fragmentFor, getSeat, identityIn, keepIdentity, resumeGettingSeat } from "../lib/identity.js";
import { setAddress } from "../lib/keep.js";
import * as kept from "../lib/kept.js";
import { t } from "../lib/text.js";
import { confirmFirst } from "../widgets/dialogs.js";
import { showToast } from "../widgets/messages.js";

/**
 * @typedef {object} Callbacks
 * @property {() => void} change
 * @property {(online: boolean) => void} online
 * @property {(error: unknown) => void} failure
 */

/** @param {string} fragment */
function setFragment(fragment) {
  setAddress(here().pathname + here().search + fragment);
}

export class Membership {
  /** @type {Identity | null} */
  identity = null;
  /** @type {SeenRoom | undefined} */
  view;
  /** @type {Presence} */
  presence = { type: "presence", away: [], host_away: false };
  /** @type {{token: string, seat: number}[]} This browser's seats that bots are keeping. */
  keptSeats = [];
  /** @type {string | undefined} A token that was withdrawn, but whose seat may be kept. */
  #lost;
  /** Which seats had bots when the kept seats were last asked for. */
  #askedFor = "";
  /** @type {LiveLink<SeenRoom> | undefined} */
  #link;
  #code;
  #on;

  /**
   * @param {string} code
   * @param {Callbacks} on
   */
  constructor(code, on) {
    this.#code = code;
    this.#on = on;
    this.room = new RoomClient(code);
    // Another tab has sat down, or has got the seat back.
    kept.identity(code).watch(() => {
      const held = identityIn(code);
      if (held && (!this.identity || held.token === this.identity.token)) this.#connect(held);
    });
  }

  /** The fragment holds this page's own tokens, or after `claim=` one that the host has handed out. */
  async enter() {
    const code = this.#code;
    await resumeGettingSeat(code);
    const fragment = here().hash.slice(1);
    const tokens = fragment.replace(/^claim=/, "").split(",");
    if (!tokens[0]) return this.#connect(identityIn(code));

    // The link may replace the very token that this browser holds.
    const held = identityIn(code);
    const own = held && (await new RoomClient(code, held.token).view());
    if (held && !own) keepIdentity(code, null);
    const isClaim = fragment.startsWith("claim=");
    if (isClaim && held && own?.host && own.seat === null && (await retakeHostsSeat(code, held.token, tokens[0]))) {
      return this.#connect(held);
    }
    // A host who tries the link out does not use it up.
    if (!isClaim || own?.host) {
      return this.#connect({ token: tokens[0], shared: tokens.length > 1 ? tokens : undefined });
    }
    // A link that is shown on a projector must work only once, so its token is swapped for a new one.
    const claimed = await getSeat(code, (token) => new RoomClient(code, tokens[0]).swapToken({ token }));
    if (!claimed && !own) showToast(t("seat-gone"));
    setFragment("");
    this.#connect(identityIn(code));
  }

  /** @param {string} name */
  async takeSeat(name) {
    const earlier = kept.lastRoom.get();
    kept.name.set(name);
    this.#connect(await getSeat(this.#code, (token) => new RoomClient(this.#code).join({ name, token })));
    if (earlier && earlier !== this.#code) await offerToLeave(earlier);
  }

  async leaveSeat() {
    // The link would take the token's end for the host's doing.
    this.#link?.close();
    try {
      await leave(this.room);
      setFragment("");
      showToast(t("seat-left"));
    } finally {
      this.#connect(identityIn(this.#code));
    }
  }

  /** @param {string} token One of the kept seats'. */
  async comeBack(token) {
    const send = (/** @type {string} */ new_token) => new RoomClient(this.#code).comeBack({ token, new_token });
    // The host's token is never withdrawn.
    if (token === this.identity?.token) await send(token);
    else this.#connect(await getSeat(this.#code, send));
  }

  /** @param {Identity | null} identity */
  #connect(identity) {
    this.#link?.close();
    this.identity = identity;
    this.room = new RoomClient(this.#code, identity?.token);
    this.#askedFor = "";
    if (identity) this.#lost = undefined;
    let isProved = false;
    this.#link = new LiveLink(this.room, {
      onView: (view) => {
        if (identity && !isProved) this.#remember(identity);
        else this.#noteRename(view);
        isProved = true;
        this.view = view;
        this.#findKeptSeats(view).catch(showToast);
        this.#on.change();
      },
      onPresence: (presence) => {
        this.presence = presence;
        this.#on.change();
      },
      onOnline: this.#on.online,
      onRefused: (refusal) => this.#shutOut(refusal),
    });
  }

  /**
   * Keeps a token that has proved to work.
   * @param {Identity} identity
   */
  #remember(identity) {
    // A host who tries another player's link keeps their own token.
    const held = identityIn(this.#code);
    const isStored = (!held || held.token === identity.token) && keepIdentity(this.#code, identity);
    setFragment(isStored ? "" : fragmentFor(identity));
    if (identity.shared) this.room.shareDevice({ tokens: identity.shared }).catch(showToast);
  }

  /**
   * A name that the host has corrected is the one to offer next time.
   * @param {SeenRoom} view
   */
  #noteRename(view) {
    const [before, after] = [this.view, view].map((each) => each?.seats[each.seat ?? -1]?.name);
    if (before && after && before !== after) kept.name.set(after);
  }

  /** @param {unknown} refusal */
  #shutOut(refusal) {
    if (refusedWith(refusal, "not_found")) keepIdentity(this.#code, null);
    if (!refusedWith(refusal, "unauthorized")) return this.#on.failure(refusal);
    // A stale link must not cost this browser a seat that it holds.
    const held = identityIn(this.#code);
    if (held && held.token !== this.identity?.token) return this.#connect(held);
    this.#lost = this.identity?.token;
    this.#connect(null);
  }

  /** @param {SeenRoom} view */
  async #findKeptSeats(view) {
    const bots = JSON.stringify([view.seat, view.seats.map(({ bot }) => bot)]);
    if (bots === this.#askedFor) return;
    this.#askedFor = bots;
    const unseated = view.seat == null ? [this.#lost ?? this.identity?.token] : [];
    const found = [];
    for (const token of this.identity?.shared ?? unseated) {
      const seat = token ? (await new RoomClient(this.#code).keptSeat({ token })).seat : null;
      if (token && seat !== null) found.push({ token, seat });
    }
    if (bots !== this.#askedFor) return;
    this.keptSeats = found;
    if (this.#lost && !found.length) this.#giveUpLostSeat();
    this.#on.change();
  }

  #giveUpLostSeat() {
    if (identityIn(this.#code)?.token === this.#lost) keepIdentity(this.#code, null);
    this.#lost = undefined;
    setFragment("");
    showToast(t("seat-gone"));
  }
}

/**
 * A stand-in gives the host's seat back with a link, whose token cannot run the room. The host's own takes its place.
 * @param {string} code
 * @param {string} own The host's token.
 * @param {string} handedOut
 * @returns {Promise<boolean>} False if the link is for someone else's seat.
 */
async function retakeHostsSeat(code, own, handedOut) {
  // A host sits first, but for a teacher at the tables of release 1.0, who does not sit at all.
  const isTeacher = kept.separateTables.get().rooms.some(({ room }) => room === code);
  if (isTeacher || (await new RoomClient(code, handedOut).view())?.seat !== 0) return false;
  await new RoomClient(code, own).changeSeat(0, { bot: null });
  return true;
}

/** @param {RoomClient} room */
async function leave(room) {
  // Seats may have moved up since the page last looked.
  const seat = (await room.view())?.seat;
  if (seat != null) await room.freeSeat(seat).catch(nullIf("unauthorized"));
  keepIdentity(room.code, null);
}

/**
 * Someone who sat down at the wrong table first would keep it waiting.
 * @param {string} code That table's.
 */
async function offerToLeave(code) {
  const room = new RoomClient(code, identityIn(code)?.token);
  const there = room.token && (await room.view());
  if (!there || there.host || !there.lobby) return;
  confirmFirst(t("leave-other-sure", { code }), t("leave-other"), () => leave(room));
}
