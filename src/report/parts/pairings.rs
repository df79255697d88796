//! Which pairings do best against random play.

use itertools::Itertools;

use super::paragraph;
use crate::analysis::study::{Figure, Study, TableStudy};
use crate::report::charts::{self, Series, Titles};
use crate::report::document::Block;
use crate::report::document::Table;
use crate::report::numbers::{headed, part, players, row, table};
use crate::report::say;
use crate::sweep::pairing_notes;
use crate::text::Lang;
use crate::{Plan, SweepRow};

/// The whole ranking is in the JSON; with twelve cards it has 10,395 rows.
const MAX_ROWS: usize = 105;
const MAX_LINES: usize = 7;
const MAX_LABEL: usize = "29 38 45 67".len();

/// A pairing's rank and its share.
pub fn rank(table: &TableStudy, plan: &Plan) -> (usize, Figure) {
    let rating = table.plans.iter().find(|row| row.plan == *plan).expect("every pairing has a row").rating;
    (crate::sweep::rank(&table.plans, rating.share), rating.into())
}

/// The leading pairings' ranks at each table size, or their shares if there is only one size.
fn leaders_chart(lang: Lang, study: &Study, leaders: &[&Plan]) -> Block {
    let name = |plan: &Plan| study.rules.write_pairs(plan.pairs());
    let [only] = &study.tables[..] else {
        let sizes = study.tables.iter().map(|table| table.players).collect_vec();
        let ranks = |plan| study.tables.iter().map(|table| rank(table, plan).0).collect();
        let lines = leaders.iter().map(|plan| (name(plan), ranks(plan))).collect_vec();
        let titles = Titles {
            title: say!(lang, "chart-ranks"),
            across: say!(lang, "axis-players"),
            up: say!(lang, "axis-rank"),
        };
        return charts::ranks(&titles, &sizes, &lines);
    };
    // A long name does not fit under a bar, and the table below has it.
    let label = |plan: &&Plan| match name(plan) {
        name if name.len() <= MAX_LABEL => name,
        _ => format!("#{}", rank(only, plan).0),
    };
    let even = Figure::exact(1.0 / only.players as f64);
    let series = [
        Series::whole(players(lang, only.players), leaders.iter().map(|plan| rank(only, plan).1)),
        Series::whole(say!(lang, "measure-even"), leaders.iter().map(|_| even)),
    ];
    let titles = Titles {
        title: say!(lang, "table-leaders"),
        across: say!(lang, "column-pairing"),
        up: say!(lang, "column-share"),
    };
    charts::bars(&titles, &leaders.iter().map(label).collect_vec(), &series)
}

fn ranking(lang: Lang, study: &Study, of: &TableStudy) -> Table {
    let header = row![say!(lang, "column-pairing"), say!(lang, "column-rank"), say!(lang, "column-share")];
    let rows = of.plans.iter().take(MAX_ROWS).map(|SweepRow { plan, rating, .. }| {
        row![study.rules.write_pairs(plan.pairs()), rank(of, plan).0.to_string(), part((*rating).into())]
    });
    table(lang, &players(lang, of.players), header, rows)
}

pub fn pairings(lang: Lang, study: &Study) -> Vec<Block> {
    let count = study.tables[0].plans.len();
    let by_place =
        (0..count).flat_map(|place| study.tables.iter().map(move |table| &table.plans[place].plan));
    let leaders = by_place.unique().take(MAX_LINES).collect_vec();

    let sizes = study.tables.iter().map(|table| players(lang, table.players));
    let header = headed(say!(lang, "column-pairing"), sizes);
    let rows = leaders.iter().map(|plan| {
        let cells = study.tables.iter().map(|table| {
            let (rank, share) = rank(table, plan);
            part(share).reworded(|share| format!("{share} (#{rank})"))
        });
        headed(study.rules.write_pairs(plan.pairs()), cells)
    });
    let notes = pairing_notes(&study.rules, true).into_iter().map(|note| note.text(lang));
    let mut blocks = vec![
        paragraph(lang, [say!(lang, "about-plans", count = count)].into_iter().chain(notes)),
        leaders_chart(lang, study, &leaders),
        table(lang, &say!(lang, "table-leaders"), header, rows).into(),
    ];
    blocks.extend(study.tables.iter().map(|of| Block::Folded {
        summary: say!(lang, "ranking-for", players = of.players),
        tables: vec![ranking(lang, study, of)],
    }));
    blocks
}
