//! How the figures were found, with checks that a student can repeat by hand.

use crate::analysis::study::{Study, TableStudy};
use crate::game::{Rules, Same};
use crate::rating::{Method, Rating, Z95};
use crate::report::document::Block;
use crate::report::numbers::{signed, sum};
use crate::report::say;
use crate::text::Lang;
use crate::text::{grouped, percent};

/// How many games an exact count covers.
fn counting(lang: Lang, rules: &Rules, table: &TableStudy) -> [Block; 2] {
    let (cards, rounds) = (rules.cards().len(), rules.rounds_per_deal());
    let ways = (1..=cards as u64).product::<u64>() >> rounds;
    let (players, games) = (table.players, table.plans[0].rating.games);
    let about = match (games / ways.pow(players as u32 - 1), grouped(games)) {
        (1, games) => say!(lang, "method-counting", players = players, games = games),
        (orders, games) => {
            say!(lang, "method-counting-orders", players = players, orders = orders, games = games)
        }
    };
    let spare = rules.has_spare_card().then(|| say!(lang, "method-spare"));
    [
        super::paragraph(lang, [about].into_iter().chain(spare)),
        Block::Formula(say!(
            lang,
            "formula-ways",
            cards = cards,
            power = 1_u32 << rounds,
            ways = grouped(ways)
        )),
    ]
}

fn share(lang: Lang, rules: &Rules, table: &TableStudy) -> [Block; 4] {
    let Rating { games, wins, ties, share, .. } = table.plans[0].rating;
    let plan = rules.write_pairs(table.plans[0].plan.pairs());
    // At a larger table the ties are of several sizes, so only their sum is shown.
    let from_ties = match table.players {
        2 => format!("{} ÷ 2", grouped(ties)),
        _ => grouped((share * games as f64 - wins as f64).round() as u64),
    };
    let [games, wins, ties] = [games, wins, ties].map(grouped);
    let worked = format!("({wins} + {from_ties}) ÷ {games} = {}", percent(share));
    [
        Block::Heading(3, say!(lang, "method-share")),
        Block::Formula(say!(lang, "formula-share")),
        Block::Paragraph(say!(
            lang,
            "check-share",
            players = table.players,
            plan = plan,
            games = games,
            wins = wins,
            ties = ties
        )),
        Block::Formula(worked),
    ]
}

fn cancelling(lang: Lang, rules: &Rules, players: usize) -> [Block; 3] {
    let (cards, others) = (rules.cards().len(), players - 1);
    let chance = 1.0 - (1.0 - 2.0 / cards as f64).powi(others as i32);
    let about = match rules.same() {
        Same::Discard => say!(lang, "check-cancelled", cards = cards, players = players),
        Same::Split => say!(lang, "check-split", cards = cards, players = players),
    };
    let power = ["", "²", "³", "⁴", "⁵"][others - 1];
    [
        Block::Heading(3, say!(lang, "method-same")),
        Block::Paragraph(about),
        Block::Formula(format!("1 − ({}/{cards}){power} = {}", cards - 2, percent(chance))),
    ]
}

fn mean_lead(lang: Lang, study: &Study) -> [Block; 4] {
    let pair = study.tables[0].plans[0].plan.pairs()[0];
    let place =
        study.rules.cards().pairs().iter().position(|&other| other == pair).expect("a pair of the deck");
    let leads = &study.leads[place];
    let (total, replies) = (leads.iter().sum::<i32>(), leads.len());
    let mean = format!("{total} ÷ {replies} = {}", signed(f64::from(total) / replies as f64));
    [
        Block::Heading(3, say!(lang, "column-mean-lead")),
        Block::Paragraph(say!(lang, "check-lead", pair = study.rules.write_pair(pair), replies = replies)),
        Block::Formula(sum(leads)),
        Block::Formula(mean.replace('-', "−")),
    ]
}

fn interval(lang: Lang, study: &Study) -> Vec<Block> {
    let mut blocks = vec![
        Block::Heading(3, say!(lang, "method-interval")),
        Block::Paragraph(say!(lang, "about-interval")),
        Block::Formula(format!("± {Z95} × √(p × (1 − p) ÷ n)")),
    ];
    if let Some(table) = study.tables.iter().find(|table| table.method == Method::Sampled) {
        let Rating { games, wins, .. } = table.plans[0].rating;
        let part = wins as f64 / games as f64;
        let margin = 100.0 * Z95 * (part * (1.0 - part) / games as f64).sqrt();
        let [games, wins] = [games, wins].map(grouped);
        let worked = format!("± {Z95} × √({part:.3} × {:.3} ÷ {games}) = ± {margin:.3}%", 1.0 - part);
        let about = say!(lang, "check-interval", players = table.players, wins = wins, games = games);
        blocks.extend([Block::Paragraph(about), Block::Formula(worked)]);
    }
    blocks
}

pub fn method(lang: Lang, study: &Study) -> Vec<Block> {
    let (first, last) = (&study.tables[0], &study.tables[study.tables.len() - 1]);
    let mut blocks = vec![Block::Paragraph(say!(lang, "about-method"))];
    if first.method == Method::Exact {
        blocks.extend(counting(lang, &study.rules, first));
    }
    blocks.extend(share(lang, &study.rules, first));
    blocks.extend(cancelling(lang, &study.rules, last.players));
    blocks.extend(mean_lead(lang, study));
    blocks.extend(interval(lang, study));
    if study.perfect_play.is_some() || study.race.is_some() {
        blocks.push(Block::Heading(3, say!(lang, "method-perfect")));
        blocks.push(Block::Paragraph(say!(lang, "about-solving")));
    }
    blocks
}
