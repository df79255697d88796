//! The post's claims: each with its tests, their figures and the verdicts.

use crate::analysis::study::{Finding, Study, Test};
use itertools::Itertools;

use super::paragraph;
use crate::game::MAX_PLAYERS;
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

fn quoted(lang: Lang, findings: &[Finding]) -> String {
    say!(lang, "quoted", text = &wordings(lang)[usize::from(findings[0].claim) - 1])
}

/// What became of a claim that did not pass every test.
fn doubt(lang: Lang, findings: &[Finding]) -> String {
    let claim = quoted(lang, findings);
    let passed = findings.iter().filter(|finding| finding.holds == Some(true)).collect_vec();
    if findings.iter().all(|finding| finding.holds == Some(false)) {
        say!(lang, "verdict-fails", claim = claim)
    } else if passed.is_empty() {
        say!(lang, "verdict-open", claim = claim)
    } else if findings.iter().map(|finding| finding.test).all_equal() {
        let sizes = Value::list(passed.iter().map(|finding| finding.players));
        say!(lang, "verdict-at-sizes", claim = claim, players = sizes)
    } else {
        say!(lang, "verdict-partly", claim = claim)
    }
}

/// For the findings: what became of the claims, in sentences.
pub fn summary(lang: Lang, study: &Study) -> String {
    let passes = |findings: &&[Finding]| findings.iter().all(|finding| finding.holds == Some(true));
    let (sound, doubtful): (Vec<_>, Vec<_>) = by_claim(study).partition(passes);
    let mut lines = vec![say!(lang, "found-claims")];
    if !sound.is_empty() {
        let claims = Value::list(sound.into_iter().map(|findings| quoted(lang, findings)));
        let sizes = Value::list(study.tables.iter().map(|table| table.players));
        lines.push(say!(lang, "verdict-holds", players = sizes, claims = claims));
    }
    lines.extend(doubtful.into_iter().map(|findings| doubt(lang, findings)));
    if study.tables.len() < (2..=MAX_PLAYERS).count() {
        lines.push(say!(lang, "verdict-other-sizes"));
    }
    super::sentences(lang, lines)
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
        if findings[0].test == Test::Habits {
            blocks.push(Block::Paragraph(say!(lang, "claim-7-caveat")));
        }
    }
    blocks
}
