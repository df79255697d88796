// Choosing rules: a preset, or each key by hand.

import { h } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { setup } from "../lib/setup.js";
import { t } from "../lib/text.js";
import { button, guarded } from "./buttons.js";
import { DeckPicker } from "./deck-picker.js";
import { checkbox, checkboxField, field, numberInput, select } from "./fields.js";
import { splitOffer, suitsSplit } from "./offers.js";

/**
 * @typedef {object} Checker Each rejects with the reason if the rules cannot be played.
 * @property {(rules: GivenRules) => Promise<RuleCard>} ruleCard
 * @property {(text: string) => Promise<Rules>} rulesInFile
 * @property {(rules: Rules) => unknown} [share]
 */

export class RulesForm {
  #preset = select(
    [...setup.presets, "custom"].map((name) => [name, t(`preset-${name}`)]),
    "standard",
  );
  #deck = new DeckPicker();
  #same = select(
    setup.sames.map((name) => [name, t(`same-${name}`)]),
    "discard",
  );
  #division = select(
    setup.divisions.map((name) => [name, t(`division-${name}`)]),
    "smallest",
  );
  #protect = checkbox(true);
  #forfeit = checkbox(false);
  #tieBreak = checkbox(false);
  #target = numberInput(4, { title: "" });
  // Without `accept`, under which iOS greys out every ending that it does not know.
  #file = h("input", { type: "file" });
  #checker;
  #isUnfolded;
  #keys = h(
    "div",
    { class: "stack" },
    field(t("open-rules"), this.#file),
    this.#deck.element,
    field(t("rules-same"), this.#same),
    field(t("rules-division"), this.#division),
    checkboxField(t("rules-protect"), this.#protect),
    checkboxField(t("rules-forfeit"), this.#forfeit),
    checkboxField(t("rules-tie-break"), this.#tieBreak),
    field(t("rules-target"), this.#target),
  );
  #players = 2;
  #offer = splitOffer(() => this.#takeSplit());
  element = h("div", { class: "stack" }, field(t("rules"), this.#preset), this.#offer, this.#keys);

  /**
   * @param {RuleCard} card
   * @param {Checker} checker
   * @param {boolean} isUnfolded Whether a preset's keys show too, ready to be changed.
   */
  constructor(card, checker, isUnfolded = false) {
    this.#checker = checker;
    this.#isUnfolded = isUnfolded;
    const { share } = checker;
    if (share) this.#keys.append(button(t("share-rules"), async () => share((await this.read()).rules)));
    this.#fill(card.rules);
    this.#preset.value = card.preset ?? "custom";
    this.#showKeys();
    // Custom rules start from the preset that was chosen last.
    const choose = async () => {
      this.#showKeys();
      if (this.#preset.value !== "custom") this.#fill((await checker.ruleCard(this.#preset.value)).rules);
      this.#showKeys();
    };
    this.#preset.addEventListener("change", guarded(choose));
    this.#keys.addEventListener("change", () => {
      this.#preset.value = "custom";
      this.#showKeys();
    });
    const open = guarded(() => this.#open());
    this.#file.addEventListener("change", (event) => {
      // The rules change only once the file has been accepted.
      event.stopPropagation();
      void open(event);
    });
  }

  async #open() {
    const file = this.#file.files?.[0];
    // Emptied, so that the same file can be opened again once it is edited.
    this.#file.value = "";
    if (!file) return;
    if (file.size > setup.max_rules_file) throw new Error(t("rules-file-too-large"));
    // Comments would only make the request too long.
    const text = (await readText(file)).replace(/#.*/g, "");
    const { rules, preset } = await this.#checker.ruleCard(await this.#checker.rulesInFile(text));
    this.#fill(rules);
    this.#preset.value = (this.#isUnfolded && preset) || "custom";
    this.#showKeys();
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #showKeys() {
    this.#keys.hidden = this.#preset.value !== "custom" && !this.#isUnfolded;
    this.#offer.hidden = !suitsSplit(this.#players, /** @type {Same} */ (this.#same.value));
  }

  /** @param {number} players How many will play, which decides whether `split` is offered. */
  seat(players) {
    this.#players = players;
    this.#showKeys();
  }

  #takeSplit() {
    this.#preset.value = this.#preset.value === "standard" ? "split" : "custom";
    this.#same.value = "split";
    this.#showKeys();
    this.#preset.focus();
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {Rules} rules */
  #fill(rules) {
    this.#deck.cards = rules.cards;
    this.#same.value = rules.same ?? "discard";
    this.#division.value = rules.division;
    this.#protect.checked = rules.protect_partner;
    this.#forfeit.checked = rules.forfeit;
    this.#tieBreak.checked = rules.tie_break === "latest";
    this.#target.value = String(rules.target ?? "");
  }

  /** Rejects with the reason if the rules cannot be played. */
  async read() {
    if (this.#preset.value !== "custom") return this.#checker.ruleCard(this.#preset.value);
    if (!this.#target.validity.valid) throw new Error(t("target-not-a-number"));
    return this.#checker.ruleCard({
      cards: this.#deck.cards,
      same: /** @type {Same} */ (this.#same.value),
      division: /** @type {Division} */ (this.#division.value),
      protect_partner: this.#protect.checked,
      forfeit: this.#forfeit.checked,
      tie_break: this.#tieBreak.checked ? "latest" : "none",
      target: this.#target.value ? Number(this.#target.value) : null,
    });
  }
}
