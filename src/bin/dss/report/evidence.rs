//! The first three parts: plans, cards and pairs, and perfect play.

use dss::internal::{Fate, Figure, PerfectPlay, Study, Table};
use dss::text::percent;
use dss::{Move, Plan, SweepRow};
use itertools::Itertools;
use maud::{Markup, html};

use super::charts::{self, Titles};
use super::numbers::{amount, folded, part, players, table};
use crate::language::say;
use crate::layout::cells;

/// The whole ranking is in the JSON; with twelve cards it has 10,395 rows.
const MAX_ROWS: usize = 105;
const MAX_LINES: usize = 7;
const MAX_LABEL: usize = "29 38 45 67".len();

/// A pairing's rank and its share.
fn rank(table: &Table, plan: &Plan) -> (usize, Figure) {
    let rating = table.plans.iter().find(|row| row.plan == *plan).expect("every pairing has a row").rating;
    (dss::internal::rank(&table.plans, rating.share), rating.into())
}

pub fn plans(study: &Study) -> Markup {
    let name = |plan: &Plan| study.rules.write_pairs(plan.pairs());
    let by_place = (0..study.tables[0].plans.len())
        .flat_map(|place| study.tables.iter().map(move |table| &table.plans[place].plan));
    let leaders = by_place.unique().take(MAX_LINES).collect_vec();
    let sizes = study.tables.iter().map(|table| table.players).collect_vec();
    let lines = leaders
        .iter()
        .map(|plan| (name(plan), study.tables.iter().map(|table| rank(table, plan).0).collect()))
        .collect_vec();
    let cell = |table, plan| {
        let (rank, share) = rank(table, plan);
        format!("{} (#{rank})", part(share))
    };
    let rows = leaders.iter().map(|plan| {
        [name(plan)].into_iter().chain(study.tables.iter().map(|table| cell(table, plan))).collect()
    });
    let header =
        [say!("column-pairing")].into_iter().chain(sizes.iter().map(|&size| players(size))).collect();
    let ranking = |of: &Table| {
        let row = |row: &SweepRow| cells![name(&row.plan), rank(of, &row.plan).0, part(row.rating.into())];
        table(
            &players(of.players),
            cells![say!("column-pairing"), say!("column-rank"), say!("column-share")],
            of.plans.iter().take(MAX_ROWS).map(row),
        )
    };
    let chart = if let [only] = &study.tables[..] {
        let shares = leaders.iter().map(|plan| Some(rank(only, plan).1)).collect();
        let even = vec![Some(Figure::exact(1.0 / only.players as f64)); leaders.len()];
        // A long name does not fit under a bar, and the table below has it.
        let label = |plan: &&Plan| match name(plan) {
            name if name.len() <= MAX_LABEL => name,
            _ => format!("#{}", rank(only, plan).0),
        };
        charts::bars(
            &Titles(say!("table-leaders"), say!("column-pairing"), say!("column-share")),
            &leaders.iter().map(label).collect_vec(),
            &[(players(only.players), shares), (say!("measure-even"), even)],
        )
    } else {
        charts::ranks(&Titles(say!("chart-ranks"), say!("axis-players"), say!("axis-rank")), &sizes, &lines)
    };
    html! {
        p { (say!("about-plans", count = study.tables[0].plans.len())) @if study.rules.target().is_some() { " " (say!("sweep-shuffled")) } }
        (chart)
        (table(&say!("table-leaders"), header, rows))
        @for of in &study.tables { (folded(&say!("ranking-for", players = of.players), &ranking(of))) }
    }
}

fn fates(study: &Study, of: &Table) -> Markup {
    let columns = |fate: &Fate| {
        cells![amount(fate.points), part(fate.cancelled), part(fate.divides), part(fate.divided)]
    };
    let header = cells![
        say!("column-mean-points"),
        say!("fate-cancelled"),
        say!("fate-divides"),
        say!("fate-divided")
    ];
    let cards = of
        .cards
        .iter()
        .map(|row| [cells![row.card], columns(&row.fate), cells![part(row.fate.intact)]].concat());
    let pairs = of.pairs.iter().map(|row| {
        [cells![study.rules.write_pair(row.cards)], columns(&row.fate), cells![part(row.share)]].concat()
    });
    html! {
        (table(&say!("table-cards", players = of.players), [cells![say!("column-card")], header.clone(), cells![say!("fate-intact")]].concat(), cards))
        (table(&say!("table-pairs", players = of.players), [cells![say!("column-pair")], header, cells![say!("column-pair-share")]].concat(), pairs))
    }
}

pub fn cards_and_pairs(study: &Study) -> Markup {
    let (first, others) = study.tables.split_first().expect("at least one table size");
    let series = |label, pick: fn(&Fate) -> Figure| {
        (label, first.cards.iter().map(|row| Some(pick(&row.fate))).collect())
    };
    let series = [
        series(say!("fate-cancelled"), |fate| fate.cancelled),
        series(say!("fate-divides"), |fate| fate.divides),
        series(say!("fate-divided"), |fate| fate.divided),
    ];
    let cards = first.cards.iter().map(|row| row.card.to_string()).collect_vec();
    let pairs = first.pairs.iter().map(|row| study.rules.write_pair(row.cards)).collect_vec();
    let leads = pairs
        .iter()
        .zip(&study.leads)
        .map(|(pair, leads)| [pair.clone()].into_iter().chain(leads.iter().map(i32::to_string)).collect());
    let leads = table(&say!("chart-leads"), [cells![say!("column-pair")], pairs.clone()].concat(), leads);
    html! {
        p { (say!("about-cards")) }
        (charts::bars(&Titles(say!("chart-fates", players = first.players), say!("column-card"), say!("axis-times-laid")), &cards, &series))
        (fates(study, first))
        @for of in others { (folded(&players(of.players), &fates(study, of))) }
        (charts::heat_map(&Titles(say!("chart-leads"), say!("axis-their-pair"), say!("axis-own-pair")), &pairs, &study.leads, [say!("legend-ahead"), say!("legend-behind")]))
        (folded(&say!("heat-numbers"), &leads))
    }
}

pub fn known_plan(study: &Study, perfect: &PerfectPlay) -> String {
    let [plan, counter] =
        [perfect.plan.pairs(), &perfect.counter].map(|pairs| study.rules.write_pairs(pairs));
    say!(
        "found-known",
        plan = plan,
        counter = counter,
        own = perfect.scores[0],
        other = perfect.scores[1],
        share = part(perfect.plan_share)
    )
}

pub fn perfect_play(study: &Study) -> Markup {
    let Some(perfect) = &study.perfect_play else {
        let reason = match (study.rules.target(), study.tables[0].players) {
            (Some(_), _) => say!("unsolved-race"),
            (None, 2) => say!("unsolved-deck"),
            (None, _) => say!("unsolved-players"),
        };
        return html! { p { (reason) } };
    };
    let openings = perfect
        .openings
        .iter()
        .sorted_by(|a, b| b.probability.total_cmp(&a.probability).then(b.share.total_cmp(&a.share)))
        .collect_vec();
    let pairs = openings.iter().map(|rated| study.rules.write_pair(rated.cards)).collect_vec();
    let series = |label, pick: fn(&Move) -> Option<f64>| {
        (label, openings.iter().map(|rated| pick(rated).map(Figure::exact)).collect())
    };
    let series = [
        series(say!("column-play"), |rated| Some(rated.probability)),
        series(say!("column-guarantee"), |rated| rated.guarantee),
    ];
    let rows = openings.iter().zip(&pairs).map(|(rated, pair)| {
        cells![
            pair,
            percent(rated.probability),
            percent(rated.share),
            rated.guarantee.into_iter().map(percent).join("")
        ]
    });
    html! {
        p { (say!("about-perfect", share = part(perfect.against_random))) " " (say!("solve-guarantee")) }
        p { (known_plan(study, perfect)) }
        (charts::bars(&Titles(say!("chart-opening"), say!("axis-opening"), say!("axis-chance")), &pairs, &series))
        (table(&say!("chart-opening"), cells![say!("column-pair"), say!("column-play"), say!("column-share"), say!("column-guarantee")], rows))
    }
}
