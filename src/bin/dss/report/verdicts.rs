//! The post's claims: each with its tests, their figures and the verdicts.

use dss::internal::{Finding, Study, Test};
use itertools::Itertools;
use maud::{Markup, html};

use super::numbers::{part, players, table};
use crate::language::say;
use crate::layout::cells;

/// The test in words, and the names of the two figures that it compares.
fn words(test: Test) -> [String; 3] {
    match test {
        Test::Attack => {
            [say!("test-attack"), say!("figure-lower-of", cards = "2, 3"), say!("figure-other-cards")]
        }
        Test::Steady => {
            [say!("test-steady"), say!("figure-lower-of", cards = "5, 7"), say!("figure-other-cards")]
        }
        Test::Protect => [say!("test-protect"), "28 39".to_owned(), say!("measure-even")],
        Test::Crossed => [say!("test-crossed"), "29 38".to_owned(), "28 39".to_owned()],
        Test::MoreTouched => [say!("test-touched"), say!("figure-large"), say!("figure-small")],
        Test::LessSpread => [say!("test-spread"), say!("figure-small"), say!("figure-large")],
        Test::Handier => [say!("test-handier"), say!("figure-plain"), say!("figure-forfeit")],
        Test::Simpler => [say!("test-simpler"), say!("figure-plain"), say!("figure-forfeit")],
        Test::SimplerPlans => [say!("test-simpler-plans"), say!("figure-plain"), say!("figure-forfeit")],
        Test::Habits => [say!("test-habits"), say!("figure-race"), say!("figure-deal")],
    }
}

fn row(study: &Study, finding: &Finding) -> Vec<String> {
    let verdict = match finding.holds {
        Some(true) => say!("claim-holds"),
        Some(false) => say!("claim-fails"),
        None => say!("claim-open"),
    };
    // The fifth claim compares two sizes. If only one was asked for, the smaller is two.
    let smallest = if study.tables.len() == 1 { 2 } else { study.tables[0].players };
    let sizes = if finding.claim == 5 {
        say!("players-compared", small = smallest, large = finding.players)
    } else {
        players(finding.players)
    };
    cells![sizes, part(finding.figure), part(finding.against), verdict]
}

fn wordings() -> [String; 7] {
    [
        say!("claim-1"),
        say!("claim-2"),
        say!("claim-3"),
        say!("claim-4"),
        say!("claim-5"),
        say!("claim-6"),
        say!("claim-7"),
    ]
}

/// Why some claims have no verdict, if any has none.
pub fn left_out(study: &Study) -> Option<String> {
    (study.claims.iter().unique_by(|finding| finding.claim).count() < wordings().len())
        .then(|| say!("claims-left-out"))
}

pub fn claims(study: &Study) -> Markup {
    let claims = wordings();
    let by_claim = study.claims.chunk_by(|one, other| one.claim == other.claim);
    html! {
        p { (say!("about-claims")) @if let Some(note) = left_out(study) { " " (note) } }
        @for findings in by_claim {
            section.claim {
                h3 { (findings[0].claim) ". " (claims[usize::from(findings[0].claim) - 1]) }
                @for findings in findings.chunk_by(|one, other| one.test == other.test) {
                    @let [test, figure, against] = words(findings[0].test);
                    p { (test) }
                    (table("", cells![say!("column-table"), figure, against, say!("column-verdict")], findings.iter().map(|finding| row(study, finding))))
                }
            }
        }
    }
}
