// The designers' lab: change a card or a rule, and see what it does to the game. The rules are in the address.

import { ruleCard, rulesInFile } from "../lib/backend/questions.js";
import { h, put } from "../lib/dom.js";
import { enterNewRoom, ownName } from "../lib/identity.js";
import { setAddress } from "../lib/keep.js";
import { canShareLinks, rulesForAddress, rulesInAddress } from "../lib/links.js";
import { link, query, sharedLink } from "../lib/location.js";
import { t } from "../lib/text.js";
import { linkToShare } from "../parts/invitation.js";
import { LabFigures } from "../parts/lab-figures.js";
import { LabPosition } from "../parts/lab-position.js";
import { rulesButton } from "../parts/rules.js";
import { button } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialogs.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { messageOf } from "../widgets/messages.js";
import { save } from "../widgets/output.js";
import { RulesForm } from "../widgets/rules-form.js";

/** @param {RuleCard} card */
const inAddress = ({ preset, rules }) => rulesForAddress(preset ?? rules);

/**
 * What can be done with the rules in one tap.
 * @param {RulesForm} form
 */
function actions(form) {
  const pathTo = async (/** @type {string} */ page) =>
    `${page}?${new URLSearchParams({ rules: inAddress(await form.read()) })}`;
  const play = async () => enterNewRoom({ name: ownName(), rules: (await form.read()).rules }, [{ bot: "greedy" }]);
  const print = async () => location.assign(link(await pathTo("print")));
  const saveFile = async () =>
    save(new Blob([(await form.read()).file], { type: "application/toml" }), "dss-rules.toml");
  const share = async () => openDialog(t("share-rules"), linkToShare(sharedLink(await pathTo("lab"))));
  const buttons = [
    button(t("lab-play"), play, { class: "primary" }),
    button(t("lab-print"), print),
    button(t("lab-save"), saveFile),
    canShareLinks && button(t("share"), share),
  ];
  return h("div", { class: "row" }, buttons);
}

async function begin() {
  const standard = await ruleCard("standard");
  let playable = await ruleCard(rulesInAddress() ?? "standard");
  const form = new RulesForm(playable, { ruleCard, rulesInFile }, true);
  const figures = new LabFigures(standard.rules, query.get("play"), () => void follow());
  const position = new LabPosition();
  const problem = h("p", { class: "problem", role: "status" });

  let work = new AbortController();
  const follow = async () => {
    work.abort();
    work = new AbortController();
    const { signal } = work;
    try {
      const card = await form.read();
      if (signal.aborted) return;
      playable = card;
      query.set("rules", inAddress(card));
      if (figures.play === "good") query.set("play", "good");
      else query.delete("play");
      setAddress(`?${query}`);
      put(problem);
      position.use(card.rules);
      await figures.measure(card.rules, signal);
    } catch (error) {
      if (signal.aborted) return;
      put(problem, messageOf(error));
      position.use(undefined);
      figures.clear();
    }
  };

  const about = [h("h1", {}, t("page-lab")), h("p", { class: "aside" }, t("about-lab"))];
  const controls = h(
    "section",
    { class: "panel stack", onchange: follow },
    about,
    form.element,
    problem,
    actions(form),
  );
  const help = rulesButton(() => playable.rules);
  setFrame(t("page-lab"), help);
  put(
    main,
    h("div", { class: "workbench" }, controls, h("div", { class: "stack" }, figures.element, position.element)),
  );
  await follow();
}

begin().catch(showFailure);
