// A class's tables and pupils, with what the teacher can do to each.

import { h, redraw } from "../lib/dom.js";
import { link, sharedLink } from "../lib/location.js";
import { roundTitle, t } from "../lib/text.js";
import { button, guarded } from "../widgets/buttons.js";
import { confirmFirst, openDialog } from "../widgets/dialogs.js";
import { field, nameInput, select } from "../widgets/fields.js";
import { linkToShare } from "./invitation.js";

/** @typedef {import("../lib/teacher.js").Teacher} Teacher */

/**
 * Each table is drawn by itself, so that a move at one disturbs no tap at another.
 * @param {HTMLElement} parent
 * @param {Teacher} teacher
 * @param {TeacherView} view
 */
export function classRoll(parent, teacher, view) {
  const numbers = view.tables.map((table) => table.number);
  redraw(parent, numbers, () => {
    const tables = numbers.map(() => h("section", { class: "panel stack" }));
    return [h("section", { class: "panel stack unseated" }), h("div", { class: "tables" }, tables)];
  });
  const [unseated, ...panels] = parent.querySelectorAll("section");
  const at = (/** @type {number | null} */ number) => view.pupils.filter((pupil) => pupil.table === number);

  unseated.hidden = !at(null).length;
  redraw(unseated, [at(null), view.game], () => {
    const count = at(null).length;
    const title = view.game ? t("pupils-waiting", { count }) : t("pupils-joined", { count });
    return [h("h2", {}, title), pupilList(teacher, view, at(null))];
  });
  for (const [index, table] of view.tables.entries()) {
    const pupils = at(table.number);
    redraw(panels[index], [table, pupils], () => [tableHead(teacher, view, table), pupilList(teacher, view, pupils)]);
  }
}

/**
 * @param {Teacher} teacher
 * @param {TeacherView} view
 * @param {TableView} table
 */
function tableHead(teacher, { rules }, { number, room, running, round }) {
  const title = t("table-number", { number });
  const stop = () => confirmFirst(t("stop-game-sure"), t("stop-game"), () => teacher.stop({ table: number }));
  const action = running ? t("stop-table") : t("rematch");
  const attributes = { class: "small", id: `table-${number}`, "aria-label": `${title}: ${action}` };
  return h(
    "div",
    { class: "spread" },
    h("h2", {}, h("a", { href: link(`r/${room}`), target: "_blank" }, title)),
    h("span", { class: "aside" }, running ? roundTitle(rules, round) : t("table-done")),
    button(action, running ? stop : () => teacher.startTable({ table: number }), attributes),
  );
}

/** @param {ListedPupil} pupil */
function noteOn({ stand_in, away, thinking }) {
  if (stand_in) return t("note-stand-in");
  if (away) return t("note-away");
  return thinking && t("thinking");
}

/**
 * @param {Teacher} teacher
 * @param {TeacherView} view
 * @param {ListedPupil[]} pupils
 */
function pupilList(teacher, view, pupils) {
  const row = (/** @type {ListedPupil} */ pupil) => {
    const label = t("pupil-change", { name: pupil.name });
    const edit = () => editPupil(teacher, view, pupil);
    return h(
      "li",
      {},
      h("bdi", {}, pupil.name),
      h("span", { class: pupil.away ? "detail problem" : "detail aside" }, noteOn(pupil)),
      button("⋯", edit, { class: "small", id: `pupil-${pupil.id}`, "aria-label": label }),
    );
  };
  return h("ul", { class: "seats" }, pupils.map(row));
}

/**
 * @param {Teacher} teacher
 * @param {TeacherView} view
 * @param {ListedPupil} listed
 */
function editPupil(teacher, view, { id: pupil, name, table, stand_in }) {
  const thenClose = (/** @type {() => Promise<unknown>} */ change) => async () => {
    await change();
    dialog.close();
  };
  /** @type {(input: HTMLElement, action: string, change: () => Promise<unknown>) => HTMLElement} */
  const form = (input, action, change) =>
    h("form", { class: "row joined", onsubmit: guarded(thenClose(change)) }, input, h("button", {}, action));

  const newName = nameInput(name, { required: true, autocomplete: "off" });
  const others = view.tables.map(({ number }) => number).filter((number) => number !== table);
  const newTable = select(
    others.map((number) => [number, t("table-number", { number })]),
    others[0],
  );
  const move = () => teacher.move({ pupil, table: Number(newTable.value) });
  const giveBack = async () => {
    const { token } = await teacher.newLink({ pupil });
    const url = `${sharedLink(`c/${teacher.code}`)}#claim=${token}`;
    openDialog(t("place-link", { name }), linkToShare(url, h("p", {}, t("place-link-about"))));
  };
  const remove = thenClose(() => teacher.remove({ pupil }));
  const isPlaying = !stand_in && view.tables.some(({ number, running }) => number === table && running);
  const parts = [
    form(field(t("name"), newName), t("seat-rename"), () => teacher.rename({ pupil, name: newName.value })),
    others.length > 0 && form(field(t("move-to"), newTable), t("move"), move),
    isPlaying &&
      button(
        t("bot-for", { name }),
        thenClose(() => teacher.standIn({ pupil })),
      ),
    button(t("place-give-back"), thenClose(giveBack)),
    button(t("pupil-remove"), () => confirmFirst(t("pupil-remove-sure", { name }), t("pupil-remove"), remove)),
  ];
  const dialog = openDialog(name, h("div", { class: "stack" }, parts));
}
