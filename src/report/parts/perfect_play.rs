//! The solved game for two.

use itertools::Itertools;

use super::paragraph;
use crate::Move;
use crate::analysis::study::{Figure, PerfectPlay, Study};
use crate::report::charts::{self, Series, Titles};
use crate::report::document::Block;
use crate::report::numbers::{part, row, table};
use crate::report::say;
use crate::text::Lang;
use crate::text::percent;

pub fn known_plan(lang: Lang, study: &Study, perfect: &PerfectPlay) -> String {
    let [plan, counter] =
        [perfect.plan.pairs(), perfect.counter.pairs()].map(|pairs| study.rules.write_pairs(pairs));
    let known = say!(
        lang,
        "found-known",
        plan = plan,
        counter = counter,
        own = perfect.scores[0],
        other = perfect.scores[1],
        share = part(perfect.plan_share)
    );
    let is_on_tie_break = perfect.scores[0] == perfect.scores[1] && perfect.plan_share.value != 0.5;
    super::sentences(lang, [known].into_iter().chain(is_on_tie_break.then(|| say!(lang, "known-tie-break"))))
}

pub fn perfect_play(lang: Lang, study: &Study) -> Vec<Block> {
    if let Some(race) = &study.race {
        return super::race::race(lang, &study.rules, race);
    }
    let Some(perfect) = &study.perfect_play else {
        return vec![Block::Paragraph(match (study.tables[0].players, study.rules.target()) {
            (2, Some(_)) => say!(lang, "unsolved-race"),
            (2, None) => say!(lang, "unsolved-deck"),
            _ => say!(lang, "unsolved-players"),
        })];
    };
    let openings = perfect
        .openings
        .iter()
        .sorted_by(|a, b| b.probability.total_cmp(&a.probability).then(b.share.total_cmp(&a.share)))
        .collect_vec();
    let pairs = openings.iter().map(|rated| study.rules.write_pair(rated.cards)).collect_vec();
    let series = |label, pick: fn(&Move) -> Option<f64>| Series {
        label,
        figures: openings.iter().map(|rated| pick(rated).map(Figure::exact)).collect(),
    };
    let series = [
        series(say!(lang, "column-play"), |rated| Some(rated.probability)),
        series(say!(lang, "column-guarantee"), |rated| rated.guarantee),
    ];
    let rows = openings.iter().zip(&pairs).map(|(rated, pair)| {
        row![
            pair.clone(),
            percent(rated.probability),
            percent(rated.share),
            rated.guarantee.into_iter().map(percent).join("")
        ]
    });
    let titles = Titles {
        title: say!(lang, "chart-opening"),
        across: say!(lang, "axis-opening"),
        up: say!(lang, "axis-chance"),
    };
    let header = row![
        say!(lang, "column-pair"),
        say!(lang, "column-play"),
        say!(lang, "column-share"),
        say!(lang, "column-guarantee"),
    ];
    let about = say!(lang, "about-perfect", share = part(perfect.against_random));
    vec![
        paragraph(lang, [about, say!(lang, "solve-guarantee")]),
        Block::Paragraph(known_plan(lang, study, perfect)),
        charts::bars(&titles, &pairs, &series),
        table(lang, &titles.title, header, rows).into(),
    ]
}
