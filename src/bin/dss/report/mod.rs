//! The report as one HTML page: the findings, then the evidence.

mod charts;
mod comparison;
mod evidence;
mod findings;
mod measures;
mod numbers;
mod sheet;
mod verdicts;

use dss::internal::{Study, describe};
use maud::{DOCTYPE, PreEscaped, html};
use serde::Serialize;

use crate::language::{lang, say};
pub use sheet::csv;

/// One `--rules`, and what was found.
#[derive(Serialize)]
pub struct Variant {
    pub name: String,
    #[serde(flatten)]
    pub study: Study,
}

pub fn page(variants: &[Variant], seed: u64) -> String {
    let several = variants.len() > 1;
    let title =
        say!("report-title", names = dss::text::Value::list(variants.iter().map(|variant| &variant.name)));
    let method = format!("{} {}", say!("report-method", seed = seed), say!("share-meaning"));
    let page = html! {
        (DOCTYPE)
        html lang=(lang().tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { main {
                h1 { (title) }
                @if several {
                    h2 { (say!("report-variants")) }
                    (comparison::side_by_side(variants))
                    p.note { (method) }
                }
                @for (place, Variant { name, study }) in variants.iter().enumerate() {
                    @let heading = |part: String| html! { h2 { (part) @if several { " · " (name) } } };
                    section id={ "variant-" (place) } {
                        (heading(say!("report-findings")))
                        ul { @for finding in findings::findings(study) { li { (finding) } } }
                        @if !several { p.note { (method) } }
                        (heading(say!("report-plans"))) (evidence::plans(study))
                        (heading(say!("report-cards"))) (evidence::cards_and_pairs(study))
                        (heading(say!("report-perfect"))) (evidence::perfect_play(study))
                        (heading(say!("report-balance"))) (measures::by_table_size(study))
                        (heading(say!("report-claims"))) (verdicts::claims(study))
                        (heading(say!("report-rules")))
                        @for passage in describe(&study.rules) {
                            p { b { (passage.title.text(lang())) } @for line in passage.lines { " " (line.text(lang())) } }
                        }
                    }
                }
            } }
        }
    };
    page.into_string()
}
