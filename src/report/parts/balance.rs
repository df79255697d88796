//! Is it a good game? How the measures vary with the table size.

use itertools::Itertools;

use crate::analysis::study::{Figure, Study};
use crate::report::charts::{self, Series, Titles};
use crate::report::document::Block;
use crate::report::measures::{Figures, Measure, Subject, by_table_size, settled_gaps, strength_of_experts};
use crate::report::numbers::part;
use crate::report::say;
use crate::text::Lang;

/// Why some cells have no figure.
pub fn gaps(lang: Lang, tables: &[Figures]) -> impl Iterator<Item = Block> + use<> {
    let is_missing = |measure: Measure| tables.iter().any(|&table| measure.of(table).is_none());
    let notes = [
        is_missing(Measure::Expert).then(|| say!(lang, "gap-expert")),
        is_missing(Measure::ExpertsTies).then(|| say!(lang, "gap-good-play")),
    ];
    settled_gaps(lang, tables).into_iter().chain(notes.into_iter().flatten()).map(Block::Note)
}

/// Good play beside random play, if it was measured.
pub fn good_play(lang: Lang, table: Figures) -> Option<String> {
    Some(say!(
        lang,
        "found-good-play",
        players = table.players,
        ties = part(Measure::ExpertsTies.of(table)?),
        random_ties = part(table.balance.ties),
        divisions = part(Measure::ExpertsDivisions.of(table)?),
        random_divisions = part(table.balance.rounds_with_division)
    ))
}

/// A series for each measure of this subject that has a figure.
fn series(lang: Lang, subject: Subject, tables: &[Figures]) -> Vec<Series> {
    let measures = Measure::found_in(tables).filter(|measure| measure.subject() == subject);
    let series = measures.map(|measure| Series {
        label: measure.label(lang),
        figures: tables.iter().map(|&table| measure.of(table)).collect(),
    });
    series.collect()
}

pub fn balance(lang: Lang, study: &Study) -> Vec<Block> {
    let tables = Figures::of_study(study);
    let groups = tables.iter().map(|table| table.players.to_string()).collect_vec();
    let titles = |title, up| Titles { title, across: say!(lang, "axis-players"), up };
    let random_play = series(lang, Subject::RandomPlay, &tables);
    let mut skill = series(lang, Subject::Skill, &tables);
    let even = tables.iter().map(|table| Figure::exact(1.0 / table.players as f64));
    skill.insert(0, Series::whole(say!(lang, "measure-even"), even));

    let mut blocks = vec![
        Block::Paragraph(say!(lang, "about-balance")),
        charts::bars(
            &titles(say!(lang, "chart-balance"), say!(lang, "axis-how-often")),
            &groups,
            &random_play,
        ),
        charts::bars(&titles(say!(lang, "chart-skill"), say!(lang, "column-share")), &groups, &skill),
    ];
    blocks.extend(tables.iter().filter_map(|&table| good_play(lang, table)).map(Block::Paragraph));
    blocks.push(by_table_size(lang, &tables).into());
    blocks.extend(strength_of_experts(lang, &tables).into_iter().map(Block::Note));
    blocks.extend(gaps(lang, &tables));
    blocks
}
