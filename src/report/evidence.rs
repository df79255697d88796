//! The first three parts: plans, cards and pairs, and perfect play.

use crate::analysis::study::{Fate, Figure, PerfectPlay, Study, TableStudy};
use crate::text::percent;
use crate::{Move, Plan, SweepRow};
use itertools::Itertools;
use maud::{Markup, html};

use super::charts::{self, Series, Titles};
use super::numbers::{amount, folded, headed, part, players, row, table};
use super::say;
use crate::text::Lang;

/// The whole ranking is in the JSON; with twelve cards it has 10,395 rows.
const MAX_ROWS: usize = 105;
const MAX_LINES: usize = 7;
const MAX_LABEL: usize = "29 38 45 67".len();

/// A pairing's rank and its share.
fn rank(table: &TableStudy, plan: &Plan) -> (usize, Figure) {
    let rating = table.plans.iter().find(|row| row.plan == *plan).expect("every pairing has a row").rating;
    (crate::sweep::rank(&table.plans, rating.share), rating.into())
}

/// The leading pairings' ranks at each table size, or their shares if there is only one size.
fn leaders_chart(lang: Lang, study: &Study, leaders: &[&Plan]) -> Markup {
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

fn ranking(lang: Lang, study: &Study, of: &TableStudy) -> Markup {
    let header = row![say!(lang, "column-pairing"), say!(lang, "column-rank"), say!(lang, "column-share")];
    let rows = of.plans.iter().take(MAX_ROWS).map(|SweepRow { plan, rating, .. }| {
        row![study.rules.write_pairs(plan.pairs()), rank(of, plan).0.to_string(), part((*rating).into())]
    });
    table(lang, &players(lang, of.players), header, rows)
}

pub fn plans(lang: Lang, study: &Study) -> Markup {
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
    html! {
        p {
            (say!(lang, "about-plans", count = count))
            @if study.rules.target().is_some() { " " (say!(lang, "sweep-shuffled")) }
        }
        (leaders_chart(lang, study, &leaders))
        (table(lang, &say!(lang, "table-leaders"), header, rows))
        @for of in &study.tables {
            (folded(&say!(lang, "ranking-for", players = of.players), &ranking(lang, study, of)))
        }
    }
}

fn fates(lang: Lang, study: &Study, of: &TableStudy) -> Markup {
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
    html! {
        (table(lang, &say!(lang, "table-cards", players = of.players), card_header, cards))
        (table(lang, &say!(lang, "table-pairs", players = of.players), pair_header, pairs))
    }
}

fn fates_chart(lang: Lang, of: &TableStudy) -> Markup {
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
fn leads(lang: Lang, study: &Study) -> Markup {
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
    html! {
        (charts::heat_map(&titles, &pairs, &study.leads, legend))
        (folded(&say!(lang, "heat-numbers"), &numbers))
    }
}

pub fn cards_and_pairs(lang: Lang, study: &Study) -> Markup {
    let (first, others) = study.tables.split_first().expect("at least one table size");
    html! {
        p { (say!(lang, "about-cards")) }
        (fates_chart(lang, first))
        (fates(lang, study, first))
        @for of in others { (folded(&players(lang, of.players), &fates(lang, study, of))) }
        (leads(lang, study))
    }
}

pub fn known_plan(lang: Lang, study: &Study, perfect: &PerfectPlay) -> String {
    let [plan, counter] =
        [perfect.plan.pairs(), &perfect.counter].map(|pairs| study.rules.write_pairs(pairs));
    say!(
        lang,
        "found-known",
        plan = plan,
        counter = counter,
        own = perfect.scores[0],
        other = perfect.scores[1],
        share = part(perfect.plan_share)
    )
}

pub fn perfect_play(lang: Lang, study: &Study) -> Markup {
    let Some(perfect) = &study.perfect_play else {
        let reason = match (study.rules.target(), study.tables[0].players) {
            (Some(_), _) => say!(lang, "unsolved-race"),
            (None, 2) => say!(lang, "unsolved-deck"),
            (None, _) => say!(lang, "unsolved-players"),
        };
        return html! { p { (reason) } };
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
    html! {
        p { (say!(lang, "about-perfect", share = part(perfect.against_random))) " " (say!(lang, "solve-guarantee")) }
        p { (known_plan(lang, study, perfect)) }
        (charts::bars(&titles, &pairs, &series))
        (table(lang, &titles.title, header, rows))
    }
}
