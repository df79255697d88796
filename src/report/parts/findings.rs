//! What a study shows, in plain sentences.

use crate::analysis::study::{Study, TableStudy};
use crate::text::{Value, percent};
use itertools::Itertools;

use crate::report::measures::Figures;
use crate::report::numbers::{amount, part};
use crate::report::say;
use crate::text::Lang;

pub fn findings(lang: Lang, study: &Study) -> Vec<String> {
    let rules = &study.rules;
    let (first, last) = (&study.tables[0], &study.tables[study.tables.len() - 1]);
    let even = |table: &TableStudy| percent(1.0 / table.players as f64);
    let mut lines = Vec::new();
    if study.tables.iter().all(|table| !table.has_divisions()) {
        lines.push(say!(lang, "found-no-division"));
    }

    for tables in study.tables.chunk_by(|one, other| one.plans[0].plan == other.plans[0].plan) {
        let (sizes, shares) = (
            Value::list(tables.iter().map(|table| table.players)),
            Value::list(tables.iter().map(|table| part(table.balance.best_pairing))),
        );
        lines.push(say!(
            lang,
            "found-plan",
            players = sizes,
            plan = rules.write_pairs(tables[0].plans[0].plan.pairs()),
            shares = shares,
            even = Value::list(tables.iter().map(even))
        ));
    }
    let (worst, best) = first
        .pairs
        .iter()
        .minmax_by(|a, b| a.share.value.total_cmp(&b.share.value))
        .into_option()
        .expect("a deck has pairs");
    lines.push(if best.share.exceeds(worst.share) == Some(true) {
        say!(
            lang,
            "found-pairs",
            players = first.players,
            best = rules.write_pair(best.cards),
            high = part(best.share),
            worst = rules.write_pair(worst.cards),
            low = part(worst.share)
        )
    } else {
        say!(lang, "found-pairs-level", players = first.players, share = percent(best.share.value))
    });

    if let Some(perfect) = &study.perfect_play {
        let (mixed, sound) = (
            perfect.openings.iter().filter(|rated| rated.probability > 0.0).count(),
            perfect.openings.iter().filter(|rated| rated.loss == 0.0).count(),
        );
        let guarantee = perfect.openings.iter().filter_map(|rated| rated.guarantee).fold(0.0, f64::max);
        lines.push(say!(
            lang,
            "found-opening",
            mixed = mixed,
            sound = sound,
            all = perfect.openings.len(),
            guarantee = percent(guarantee)
        ));
        lines.push(super::perfect_play::known_plan(lang, study, perfect));
    }
    lines.extend(study.race.iter().map(|race| super::race::worth_of_a_lead(lang, race)));
    for table in [first, last].into_iter().dedup_by(|a, b| a.players == b.players) {
        let balance = &table.balance;
        lines.push(say!(
            lang,
            "found-balance",
            players = table.players,
            ties = part(balance.ties),
            cancelled = part(balance.cancelled),
            blank = part(balance.blank_rounds),
            comebacks = part(balance.comebacks)
        ));
    }
    lines.extend(super::balance::good_play(lang, Figures::of_study(study)[0]));
    if rules.target().is_some() {
        lines.push(say!(
            lang,
            "found-length",
            players = first.players,
            rounds = amount(first.balance.rounds)
        ));
    }
    if let Some(expert) = first.balance.expert {
        lines.push(say!(
            lang,
            "found-skill",
            players = first.players,
            share = part(expert),
            even = even(first)
        ));
    }
    lines.push(super::verdicts::summary(lang, study));
    lines
}
