//! What becomes of each card and pair.

use itertools::Itertools;

use crate::analysis::study::{Fate, Figure, Study, TableStudy};
use crate::report::charts::{self, Series, Titles};
use crate::report::document::Block;
use crate::report::document::Table;
use crate::report::numbers::{amount, headed, part, players, row, table};
use crate::report::say;
use crate::text::Lang;

fn fates(lang: Lang, study: &Study, of: &TableStudy) -> Vec<Table> {
    let header = |first: String, last: String| {
        let points = say!(lang, "column-mean-points");
        row![
            first,
            points,
            say!(lang, "fate-cancelled"),
            say!(lang, "fate-divides"),
            say!(lang, "fate-divided"),
            last
        ]
    };
    let cells = |first: String, fate: &Fate, last: Figure| {
        row![
            first,
            amount(fate.points),
            part(fate.cancelled),
            part(fate.divides),
            part(fate.divided),
            part(last)
        ]
    };
    let card_header = header(say!(lang, "column-card"), say!(lang, "fate-intact"));
    let pair_header = header(say!(lang, "column-pair"), say!(lang, "column-pair-share"));
    let cards = of.cards.iter().map(|row| cells(row.card.to_string(), &row.fate, row.fate.intact));
    let pairs = of.pairs.iter().map(|row| cells(study.rules.write_pair(row.cards), &row.fate, row.share));
    vec![
        table(lang, &say!(lang, "table-cards", players = of.players), card_header, cards),
        table(lang, &say!(lang, "table-pairs", players = of.players), pair_header, pairs),
    ]
}

fn fates_chart(lang: Lang, of: &TableStudy) -> Block {
    let series =
        |label, pick: fn(&Fate) -> Figure| Series::whole(label, of.cards.iter().map(|row| pick(&row.fate)));
    let series = [
        series(say!(lang, "fate-cancelled"), |fate| fate.cancelled),
        series(say!(lang, "fate-divides"), |fate| fate.divides),
        series(say!(lang, "fate-divided"), |fate| fate.divided),
    ];
    let titles = Titles {
        title: say!(lang, "chart-fates", players = of.players),
        across: say!(lang, "column-card"),
        up: say!(lang, "axis-times-laid"),
    };
    charts::bars(&titles, &of.cards.iter().map(|row| row.card.to_string()).collect_vec(), &series)
}

/// Every pair's lead over every other, as a heat map and as numbers.
fn leads(lang: Lang, study: &Study) -> [Block; 2] {
    let pairs =
        study.rules.cards().pairs().into_iter().map(|pair| study.rules.write_pair(pair)).collect_vec();
    let titles = Titles {
        title: say!(lang, "chart-leads"),
        across: say!(lang, "axis-their-pair"),
        up: say!(lang, "axis-own-pair"),
    };
    let legend = [say!(lang, "legend-ahead"), say!(lang, "legend-behind")];
    let header = headed(say!(lang, "column-pair"), pairs.clone());
    let row = |(pair, leads): (&String, &Vec<i32>)| headed(pair.clone(), leads.iter().map(i32::to_string));
    let numbers = table(lang, &titles.title, header, pairs.iter().zip(&study.leads).map(row));
    [
        charts::heat_map(&titles, &pairs, &study.leads, legend),
        Block::Folded { summary: say!(lang, "heat-numbers"), tables: vec![numbers] },
    ]
}

pub fn cards_and_pairs(lang: Lang, study: &Study) -> Vec<Block> {
    let (first, others) = study.tables.split_first().expect("at least one table size");
    let mut blocks = vec![Block::Paragraph(say!(lang, "about-cards")), fates_chart(lang, first)];
    blocks.extend(fates(lang, study, first).into_iter().map(Block::Table));
    let folded = |of: &TableStudy| Block::Folded {
        summary: players(lang, of.players),
        tables: fates(lang, study, of),
    };
    blocks.extend(others.iter().map(folded));
    blocks.extend(leads(lang, study));
    blocks
}
