//! The report's figures as CSV, one to a row, for a spreadsheet to filter or pivot.

use crate::Rules;
use crate::analysis::study::{Figure, TableStudy};
use serde::Serialize;
use serde_json::json;

use super::{BalancedVariant, Variant};
use crate::spreadsheet::{self, cells, spreadsheet_text};

/// A row for each figure among the fields of `source`, under its name in the JSON.
fn figures(subject: &str, item: &str, source: &impl Serialize) -> Vec<Vec<String>> {
    let source = json!(source);
    let fields = source.as_object().into_iter().flatten();
    fields
        .filter_map(|(name, figure)| {
            Some(cells![subject, item, name, figure["value"].as_f64()?, figure["margin"].as_f64()?])
        })
        .collect()
}

fn rows(rules: &Rules, table: &TableStudy) -> impl Iterator<Item = Vec<String>> {
    let cards = table.cards.iter().flat_map(|row| figures("card", &row.card.to_string(), row));
    let pairs = table.pairs.iter().flat_map(|row| figures("pair", &rules.write_pair(row.cards), row));
    let plans = table.plans.iter().flat_map(|row| {
        figures("plan", &rules.write_pairs(row.plan.pairs()), &json!({ "share": Figure::from(row.rating) }))
    });
    let overall = [figures("balance", "", &table.balance), figures("good_play", "", &table.good_play)];
    overall.into_iter().flatten().chain(cards).chain(pairs).chain(plans)
}

const HEADER: [&str; 7] = ["variant", "players", "subject", "item", "figure", "value", "margin"];

fn placed(name: &str, players: usize, row: Vec<String>) -> Vec<String> {
    [cells![spreadsheet_text(name), players], row].concat()
}

pub fn csv(variants: &[Variant]) -> String {
    let mut all = Vec::new();
    for Variant { name, study } in variants {
        for table in &study.tables {
            all.extend(rows(&study.rules, table).map(|row| placed(name, table.players, row)));
        }
    }
    spreadsheet::csv(&HEADER, all)
}

pub fn balance_csv(variants: &[BalancedVariant]) -> String {
    let mut all = Vec::new();
    for BalancedVariant { name, tables, .. } in variants {
        for table in tables {
            let rows =
                [figures("balance", "", &table.balance), figures("good_play", "", &table.good_play)].concat();
            all.extend(rows.into_iter().map(|row| placed(name, table.players, row)));
        }
    }
    spreadsheet::csv(&HEADER, all)
}
