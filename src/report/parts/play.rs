//! The answers about the game itself, each with good play beside random play.

use itertools::Itertools;

use super::{Answer, sentences};
use crate::analysis::study::{Figure, Study};
use crate::game::{Same, TieBreak};
use crate::report::chart::{Chart, Series};
use crate::report::document::Block;
use crate::report::measures::{Figures, Measure};
use crate::report::numbers::{amount, even, part, sizes};
use crate::report::say;
use crate::text::{Lang, percent};

/// The leads that a race's chart shows. The sentence speaks of the second.
const LEADS: [usize; 4] = [1, 3, 5, 10];

/// A group of bars for each table size. A measure without figures is left out.
fn by_size(
    lang: Lang,
    tables: &[Figures],
    title: String,
    up: String,
    measures: Vec<(String, Measure)>,
) -> Option<Block> {
    let series = measures.into_iter().map(|(label, measure)| Series {
        label,
        figures: tables.iter().map(|&table| measure.of(table)).collect(),
    });
    Some(Block::Chart(Chart {
        title,
        across: say!(lang, "axis-players"),
        up,
        groups: tables.iter().map(|table| table.players.to_string()).collect(),
        series: series.filter(|series| series.figures.iter().any(Option::is_some)).collect(),
    }))
}

/// The sizes at which one measure is noticeably above another.
fn sizes_above(lang: Lang, tables: &[Figures], [high, low]: [Measure; 2]) -> Option<String> {
    let is_above = |table: &&Figures| (|| high.of(**table)?.differs_from(low.of(**table)?))() == Some(true);
    sizes(lang, tables.iter().filter(is_above).map(|table| table.players))
}

/// Whether experts and random players agree on a rate. `keys` say that experts have more, less, or the same.
fn disagreement(
    lang: Lang,
    tables: &[Figures],
    [random, good]: [Measure; 2],
    keys: [&'static str; 3],
) -> Option<String> {
    tables.iter().find_map(|table| table.good_play)?;
    let clause = |key, measures| sizes_above(lang, tables, measures).map(|players| say!(lang, key, players));
    Some(match (clause(keys[0], [good, random]), clause(keys[1], [random, good])) {
        (Some(more), Some(fewer)) => say!(lang, "plays-disagree-both", more, fewer),
        (Some(clause), None) | (None, Some(clause)) => say!(lang, "plays-disagree", clause),
        (None, None) => say!(lang, keys[2]),
    })
}

/// A chart of one rate under both kinds of play.
fn both_plays(lang: Lang, tables: &[Figures], title: String, [random, good]: [Measure; 2]) -> Option<Block> {
    let measures = vec![(say!(lang, "series-random"), random), (say!(lang, "series-experts"), good)];
    by_size(lang, tables, title, say!(lang, "axis-of-games"), measures)
}

/// One sentence on what skill earns at a table.
pub fn worth_of_skill(lang: Lang, table: Figures) -> String {
    let (players, even) = (table.players, part(even(table.players)));
    match table.balance.expert {
        Some(share) => say!(lang, "skill-expert", players, share = part(share), even),
        None => say!(lang, "skill-pairing", players, share = part(table.balance.best_pairing), even),
    }
}

pub fn skill(lang: Lang, study: &Study) -> Answer {
    let tables = Figures::of_study(study);
    let measures = vec![
        (say!(lang, "series-expert"), Measure::Expert),
        (say!(lang, "series-pairing"), Measure::BestPairing),
        (say!(lang, "series-even"), Measure::Even),
        (say!(lang, "series-newcomer"), Measure::Newcomer),
    ];
    let adapts = sizes_above(lang, &tables, [Measure::Expert, Measure::BestPairing]);
    let is_no_better = |table: &&Figures| {
        table
            .balance
            .expert
            .is_some_and(|expert| expert.differs_from(table.balance.best_pairing) != Some(true))
    };
    let holds_back = sizes(lang, tables.iter().filter(is_no_better).map(|table| table.players));
    let most = study.perfect_play.as_ref().map(|perfect| perfect.against_random);
    let most = most
        .filter(|most| tables[0].balance.expert.and_then(|expert| most.differs_from(expert)) == Some(true));
    let newcomer = tables.iter().rev().find_map(|table| Some((table.players, table.good_play?.newcomer)));
    let newcomer = newcomer.filter(|&(players, share)| even(players).differs_from(share) == Some(true));
    let is_luck = [Measure::Expert, Measure::BestPairing]
        .map(|skill| sizes_above(lang, &tables, [skill, Measure::Even]));
    Answer {
        question: say!(lang, "question-skill"),
        sentence: worth_of_skill(lang, tables[0]),
        exhibit: by_size(lang, &tables, say!(lang, "chart-skill"), say!(lang, "column-share"), measures),
        reason: vec![
            Some(if is_luck == [None, None] { say!(lang, "why-no-skill") } else { say!(lang, "why-skill") }),
            adapts.map(|players| say!(lang, "skill-adapts", players)),
            holds_back
                .filter(|_| is_luck != [None, None])
                .map(|players| say!(lang, "skill-holds-back", players)),
            most.map(|most| say!(lang, "skill-most", share = part(most))),
            newcomer.map(|(players, share)| {
                say!(lang, "skill-newcomer", players, share = part(share), even = part(even(players)))
            }),
        ],
    }
}

/// One sentence on ties, at the table where they are most common.
pub fn rate_of_ties(lang: Lang, study: &Study) -> String {
    let table =
        study.tables.iter().rev().max_by(|a, b| a.most_ties().total_cmp(&b.most_ties())).expect("a table");
    let (players, random) = (table.players, part(table.balance.ties));
    match table.good_play {
        _ if table.most_ties() < 0.05 => {
            say!(lang, "ties-rare", most = format!("{:.0}%", (100.0 * table.most_ties()).floor() + 1.0))
        }
        Some(play) => say!(lang, "ties-both", players, random, good = part(play.ties)),
        None => say!(lang, "ties-random", players, random),
    }
}

pub fn ties(lang: Lang, study: &Study) -> Answer {
    let (rules, tables, measures) =
        (&study.rules, Figures::of_study(study), [Measure::Ties, Measure::ExpertsTies]);
    let why = match rules.target() {
        _ if rules.tie_break() == TieBreak::Latest => say!(lang, "why-ties-broken"),
        Some(_) => say!(lang, "why-ties-race"),
        None if tables[0].players > 2 => say!(lang, "why-ties-many"),
        None if rules.has_spare_card() => say!(lang, "why-ties-spare"),
        None => say!(lang, "why-ties-duel"),
    };
    let falls = match &tables[..] {
        [two, next, ..] => two.players == 2 && two.balance.ties.differs_from(next.balance.ties) == Some(true),
        _ => false,
    };
    Answer {
        question: say!(lang, "question-ties"),
        sentence: rate_of_ties(lang, study),
        exhibit: both_plays(lang, &tables, say!(lang, "chart-ties"), measures),
        reason: vec![
            Some(why),
            falls.then(|| say!(lang, "why-ties-many")),
            disagreement(lang, &tables, measures, ["ties-more", "ties-fewer", "ties-alike"]),
        ],
    }
}

pub fn comebacks(lang: Lang, study: &Study) -> Answer {
    let (tables, measures) = (Figures::of_study(study), [Measure::Comebacks, Measure::ExpertsComebacks]);
    let (first, last) = (tables[0], tables[tables.len() - 1]);
    let (players, random) = (first.players, part(first.balance.comebacks));
    let halfway = match study.rules.target() {
        Some(target) => say!(lang, "halfway-race", points = target.div_ceil(2)),
        None => say!(lang, "halfway-deal", round = study.rules.rounds_per_deal() / 2),
    };
    let rises = last.balance.comebacks.differs_from(first.balance.comebacks) == Some(true);
    let plays =
        disagreement(lang, &tables, measures, ["comebacks-more", "comebacks-fewer", "comebacks-alike"]);
    let why = plays.is_some().then(|| say!(lang, "why-comebacks"));
    Answer {
        question: say!(lang, "question-comebacks"),
        sentence: match first.good_play {
            Some(play) => say!(lang, "comebacks-both", players, random, good = part(play.comebacks)),
            None => say!(lang, "comebacks-random", players, random),
        },
        exhibit: both_plays(lang, &tables, say!(lang, "chart-comebacks"), measures),
        reason: vec![
            Some(halfway),
            (study.tables[0].most_ties() > 0.25).then(|| say!(lang, "comebacks-not-ties")),
            rises.then(|| say!(lang, "comebacks-rise")),
            why,
            plays,
        ],
    }
}

pub fn lead_in_a_race(lang: Lang, study: &Study) -> Option<Answer> {
    let chances = &study.race.as_ref()?.chances;
    let (early, late, lead) = (&chances[0], &chances[chances.len() - 1], LEADS[1]);
    let series = chances.iter().map(|line| Series {
        label: say!(lang, "race-trailing", total = line.trailing),
        figures: LEADS.map(|lead| Some(Figure::exact(line.shares[lead]))).into(),
    });
    let chart = Chart {
        title: say!(lang, "chart-race"),
        across: say!(lang, "axis-lead"),
        up: say!(lang, "column-share"),
        groups: LEADS.map(|lead| lead.to_string()).into(),
        series: series.collect(),
    };
    let (total, early, late) = (late.trailing, percent(early.shares[lead]), percent(late.shares[lead]));
    Some(Answer {
        question: say!(lang, "question-lead"),
        sentence: say!(lang, "lead-worth", lead, early, late, total),
        exhibit: Some(Block::Chart(chart)),
        reason: vec![Some(say!(lang, "why-lead"))],
    })
}

pub fn rounds(lang: Lang, study: &Study) -> Answer {
    let (rules, tables) = (&study.rules, Figures::of_study(study));
    let (last, cards) = (tables[tables.len() - 1], rules.cards().len());
    let measures = vec![
        (say!(lang, "series-divisions"), Measure::Divisions),
        (say!(lang, "series-experts-divisions"), Measure::ExpertsDivisions),
        (say!(lang, "series-blank"), Measure::Blank),
        (say!(lang, "series-experts-blank"), Measure::ExpertsBlank),
    ];
    let ends = [tables[0], last].into_iter().dedup_by(|a, b| a.players == b.players).collect_vec();
    let rates = ends.iter().map(|table| {
        let [divisions, blank] = [table.balance.rounds_with_division, table.balance.blank_rounds].map(part);
        say!(lang, "rounds-at", players = table.players, divisions, blank)
    });
    let repeated = 1.0 - (1.0 - 2.0 / cards as f64).powi(last.players as i32 - 1);
    let fate = if rules.same() == Same::Split {
        say!(lang, "why-rounds-split")
    } else {
        say!(lang, "why-rounds-discard")
    };
    let lengths = ends.iter().map(|table| {
        say!(lang, "race-length", players = table.players, rounds = amount(table.balance.rounds))
    });
    Answer {
        question: say!(lang, "question-rounds"),
        sentence: say!(
            lang,
            "rounds-in-random-play",
            rates = rates.format(&say!(lang, "between-clauses")).to_string()
        ),
        exhibit: by_size(lang, &tables, say!(lang, "chart-rounds"), say!(lang, "axis-of-rounds"), measures),
        reason: vec![
            Some(say!(lang, "why-rounds", cards, players = last.players, repeated = percent(repeated))),
            Some(fate),
            (rules.forfeit() && study.tables[0].has_divisions()).then(|| say!(lang, "why-rounds-forfeit")),
            disagreement(
                lang,
                &tables,
                [Measure::Divisions, Measure::ExpertsDivisions],
                ["divisions-more", "divisions-fewer", "divisions-alike"],
            )
            .filter(|_| study.tables[0].has_divisions()),
            rules.target().map(|_| sentences(lang, lengths)),
        ],
    }
}
