//! The report as one HTML page: the findings, then the evidence.

mod charts;
mod comparison;
mod evidence;
mod findings;
mod measures;
mod numbers;
mod sheet;
mod verdicts;

use crate::analysis::study::Study;
use crate::text::words::describe;
use maud::{DOCTYPE, PreEscaped, html};
use serde::Serialize;

pub use crate::analysis::study::{check_study, study};
use crate::text::Lang;
pub use sheet::csv;

/// A sentence in a language; after that, it takes what `message!` takes.
macro_rules! say {
    ($lang:expr, $($message:tt)*) => {
        $crate::message!($($message)*).text($lang)
    };
}
use say;

/// One `--rules`, and what was found.
#[derive(Serialize)]
pub struct Variant {
    pub name: String,
    #[serde(flatten)]
    pub study: Study,
}

pub fn page(variants: &[Variant], seed: u64, lang: Lang) -> String {
    let several = variants.len() > 1;
    let title = say!(
        lang,
        "report-title",
        names = crate::text::Value::list(variants.iter().map(|variant| &variant.name))
    );
    let method = format!("{} {}", say!(lang, "report-method", seed = seed), say!(lang, "share-meaning"));
    let page = html! {
        (DOCTYPE)
        html lang=(lang.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { main {
                h1 { (title) }
                @if several {
                    h2 { (say!(lang, "report-variants")) }
                    (comparison::side_by_side(lang, variants))
                    p.note { (method) }
                }
                @for (place, Variant { name, study }) in variants.iter().enumerate() {
                    @let heading = |part: String| html! { h2 { (part) @if several { " · " (name) } } };
                    section id={ "variant-" (place) } {
                        (heading(say!(lang, "report-findings")))
                        ul { @for finding in findings::findings(lang, study) { li { (finding) } } }
                        @if !several { p.note { (method) } }
                        (heading(say!(lang, "report-plans"))) (evidence::plans(lang, study))
                        (heading(say!(lang, "report-cards"))) (evidence::cards_and_pairs(lang, study))
                        (heading(say!(lang, "report-perfect"))) (evidence::perfect_play(lang, study))
                        (heading(say!(lang, "report-balance"))) (measures::by_table_size(lang, study))
                        (heading(say!(lang, "report-claims"))) (verdicts::claims(lang, study))
                        (heading(say!(lang, "report-rules")))
                        @for passage in describe(&study.rules) {
                            p {
                                b { (passage.title.text(lang)) }
                                @for line in passage.lines { " " (line.text(lang)) }
                            }
                        }
                    }
                }
            } }
        }
    };
    page.into_string()
}
