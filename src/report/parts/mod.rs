//! The report's parts. Each turns figures into blocks, and computes no more than a reader could.

mod balance;
mod cards;
mod comparison;
mod findings;
mod method;
mod pairings;
mod perfect_play;
mod race;
mod verdicts;
mod why;

use itertools::Itertools;

use super::document::Block;
use super::{Variant, names, say};
use crate::text::{Lang, texts};
use crate::words::describe;
pub use comparison::side_by_side;

/// Everything on one variant.
pub fn all(lang: Lang, variant: &Variant) -> impl Iterator<Item = Block> {
    let study = &variant.study;
    let parts = [
        (say!(lang, "report-findings"), vec![Block::List(findings::findings(lang, study))]),
        (say!(lang, "report-plans"), pairings::pairings(lang, study)),
        (say!(lang, "report-why"), why::why(lang, study)),
        (say!(lang, "report-cards"), cards::cards_and_pairs(lang, study)),
        (say!(lang, "report-perfect"), perfect_play::perfect_play(lang, study)),
        (say!(lang, "report-balance"), balance::balance(lang, study)),
        (say!(lang, "report-claims"), verdicts::claims(lang, study)),
        (say!(lang, "report-method"), method::method(lang, study)),
        (say!(lang, "report-rules"), rules(lang, variant)),
    ];
    parts.into_iter().flat_map(|(title, blocks)| [Block::Heading(2, title)].into_iter().chain(blocks))
}

fn rules(lang: Lang, Variant { name, study }: &Variant) -> Vec<Block> {
    let passages = describe(&study.rules).into_iter().map(|passage| {
        let text = sentences(lang, texts(&passage.lines, lang));
        say!(lang, "titled", title = passage.title, text = text)
    });
    vec![Block::Paragraph(names::differences(name, &study.rules, lang)), Block::List(passages.collect())]
}

/// Chinese has no space between sentences.
fn sentences(lang: Lang, sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().join(if lang == Lang::Zh { "" } else { " " })
}

fn paragraph(lang: Lang, all: impl IntoIterator<Item = String>) -> Block {
    Block::Paragraph(sentences(lang, all))
}
