// The teacher's page: it opens a class, or runs the one that its address names.

import { isOnDevice } from "../lib/address.js";
import { openClass } from "../lib/backend/class.js";
import { h, put } from "../lib/dom.js";
import * as kept from "../lib/kept.js";
import { lang, link, query } from "../lib/location.js";
import { classInAddress, teacherLink } from "../lib/teacher.js";
import { t } from "../lib/text.js";
import { ClassDesk } from "../parts/class-desk.js";
import { settingsFields } from "../parts/settings.js";
import { guarded } from "../widgets/buttons.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { classNeedsServer } from "../widgets/server-note.js";
import { reachNote } from "../widgets/share.js";

async function setUpForm() {
  const { fields, read } = await settingsFields({ rules: "standard", timer: null, hints: false, work_it_out: true });
  const open = async () => {
    const { class: code, token } = await openClass(await read());
    location.assign(teacherLink("class", { code, token }));
  };
  const intro = [h("h1", {}, t("page-class")), h("p", {}, t("class-intro"))];
  const submit = h("button", { class: "primary" }, t("open-class"));
  return h("form", { class: "panel stack narrow", onsubmit: guarded(open) }, intro, fields, reachNote(), submit);
}

/**
 * @param {string} title
 * @param {{href: string, label: string}[]} links
 */
function linkList(title, links) {
  const items = links.map(({ href, label }) => h("li", {}, h("a", { href }, label)));
  const parts = [h("h2", {}, title), h("ul", { class: "seats" }, items)];
  return links.length > 0 && h("section", { class: "panel stack narrow" }, parts);
}

function earlierClasses() {
  const links = kept.ownClasses.get().map(({ code, token, time }) => {
    const date = new Date(time).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
    return { href: teacherLink("class", { code, token }), label: `${code} · ${date}` };
  });
  return linkList(t("own-classes"), links);
}

function separateTables() {
  const { rooms } = kept.separateTables.get();
  const links = rooms.map(({ room, token, number }) => ({
    href: link(`r/${room}#${token}`),
    label: `${t("table-number", { number })} · ${room}`,
  }));
  return linkList(t("separate-tables"), links);
}

async function begin() {
  setFrame(t("page-class"));
  if (isOnDevice) return put(main, classNeedsServer());
  if (!query.has("code")) return put(main, await setUpForm(), earlierClasses(), separateTables());
  const desk = new ClassDesk(await classInAddress(), showFailure);
  setFrame(desk.title, desk.tools);
  put(main, desk.element);
}

begin().catch(showFailure);
