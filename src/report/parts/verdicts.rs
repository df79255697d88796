//! The post's claims: each with its tests, their figures and the verdicts.

use crate::analysis::study::{Finding, Study, Test};
use itertools::Itertools;

use super::paragraph;
use crate::report::document::Block;
use crate::report::numbers::{Cell, part, players, row, table};
use crate::report::say;
use crate::text::{Lang, Value};

/// The test in words, and the names of the two figures that it compares.
fn words(lang: Lang, test: Test) -> [String; 3] {
    match test {
        Test::Attack => [
            say!(lang, "test-attack"),
            say!(lang, "figure-lower-of", cards = "2, 3"),
            say!(lang, "figure-other-cards"),
        ],
        Test::Steady => [
            say!(lang, "test-steady"),
            say!(lang, "figure-lower-of", cards = "5, 7"),
            say!(lang, "figure-other-cards"),
        ],
        Test::Protect => [say!(lang, "test-protect"), "28 39".to_owned(), say!(lang, "measure-even")],
        Test::Crossed => [say!(lang, "test-crossed"), "29 38".to_owned(), "28 39".to_owned()],
        Test::MoreTouched => {
            [say!(lang, "test-touched"), say!(lang, "figure-large"), say!(lang, "figure-small")]
        }
        Test::LessSpread => {
            [say!(lang, "test-spread"), say!(lang, "figure-small"), say!(lang, "figure-large")]
        }
        Test::Handier => {
            [say!(lang, "test-handier"), say!(lang, "figure-plain"), say!(lang, "figure-forfeit")]
        }
        Test::Simpler => {
            [say!(lang, "test-simpler"), say!(lang, "figure-plain"), say!(lang, "figure-forfeit")]
        }
        Test::SimplerPlans => {
            [say!(lang, "test-simpler-plans"), say!(lang, "figure-plain"), say!(lang, "figure-forfeit")]
        }
        Test::Habits => [say!(lang, "test-habits"), say!(lang, "figure-race"), say!(lang, "figure-deal")],
    }
}

fn verdict_row(lang: Lang, study: &Study, finding: &Finding) -> Vec<Cell> {
    let verdict = match finding.holds {
        Some(true) => say!(lang, "claim-holds"),
        Some(false) => say!(lang, "claim-fails"),
        None => say!(lang, "claim-open"),
    };
    // The fifth claim compares two sizes. If only one was asked for, the smaller is two.
    let smallest = if study.tables.len() == 1 { 2 } else { study.tables[0].players };
    let sizes = if finding.claim == 5 {
        say!(lang, "players-compared", small = smallest, large = finding.players)
    } else {
        players(lang, finding.players)
    };
    row![sizes, part(finding.figure), part(finding.against), verdict]
}

fn wordings(lang: Lang) -> [String; 7] {
    [
        say!(lang, "claim-1"),
        say!(lang, "claim-2"),
        say!(lang, "claim-3"),
        say!(lang, "claim-4"),
        say!(lang, "claim-5"),
        say!(lang, "claim-6"),
        say!(lang, "claim-7"),
    ]
}

/// Why some claims have no verdict, if any has none.
fn left_out(lang: Lang, study: &Study) -> Option<String> {
    (study.claims.iter().unique_by(|finding| finding.claim).count() < wordings(lang).len())
        .then(|| say!(lang, "claims-left-out"))
}

fn by_claim(study: &Study) -> impl Iterator<Item = &[Finding]> {
    study.claims.chunk_by(|one, other| one.claim == other.claim)
}

/// What became of one claim, in a sentence.
fn verdict(lang: Lang, findings: &[Finding]) -> String {
    let claim = wordings(lang)[usize::from(findings[0].claim) - 1].clone();
    let sizes =
        |holds| findings.iter().filter(move |found| found.holds == Some(holds)).map(|found| found.players);
    let is_one_test = findings.iter().map(|finding| finding.test).all_equal();
    match findings.iter().map(|finding| finding.holds).all_equal_value() {
        Ok(Some(true)) => say!(lang, "verdict-holds", claim = claim),
        Ok(Some(false)) => say!(lang, "verdict-fails", claim = claim),
        _ if sizes(true).next().is_none() => say!(lang, "verdict-open", claim = claim),
        _ if is_one_test => say!(lang, "verdict-at-sizes", claim = claim, players = Value::list(sizes(true))),
        _ => say!(lang, "verdict-partly", claim = claim),
    }
}

/// For the findings: a sentence on each claim.
pub fn summary(lang: Lang, study: &Study) -> String {
    let verdicts = by_claim(study).map(|findings| verdict(lang, findings));
    super::sentences(lang, [say!(lang, "found-claims")].into_iter().chain(verdicts))
}

pub fn claims(lang: Lang, study: &Study) -> Vec<Block> {
    let mut blocks =
        vec![paragraph(lang, [say!(lang, "about-claims")].into_iter().chain(left_out(lang, study)))];
    for findings in by_claim(study) {
        let number = findings[0].claim;
        let claim = wordings(lang)[usize::from(number) - 1].clone();
        blocks.push(Block::Heading(3, say!(lang, "numbered-claim", number = number, claim = claim)));
        for findings in findings.chunk_by(|one, other| one.test == other.test) {
            let [test, figure, against] = words(lang, findings[0].test);
            let header = row![say!(lang, "column-table"), figure, against, say!(lang, "column-verdict")];
            let rows = findings.iter().map(|finding| verdict_row(lang, study, finding));
            blocks.push(table(lang, &test, header, rows).into());
        }
    }
    blocks
}
