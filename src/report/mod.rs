//! The report: the findings, then the evidence and the method. It is made once, and written in either form.

mod charts;
mod document;
mod html;
mod markdown;
mod measures;
mod names;
mod numbers;
mod parts;
mod sheet;
mod summary;

use serde::Serialize;

use crate::analysis::study::Study;
use crate::text::{Lang, Value};
use crate::{Rules, TableBalance};
use document::Block;

pub use crate::analysis::study::study;
pub use document::Document;
use names::title;
pub use sheet::{balance_csv, csv};
pub use summary::{balance_document, balance_notes, balance_table, table_notes};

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

/// As a [`Variant`], with only what `balance` finds.
#[derive(Serialize)]
pub struct BalancedVariant {
    pub name: String,
    pub rules: Rules,
    pub tables: Vec<TableBalance>,
}

impl Variant {
    fn title(&self, lang: Lang) -> String {
        title(&self.name, &self.study.rules, lang)
    }
}

pub fn document(variants: &[Variant], seed: u64, lang: Lang) -> Document {
    let names = Value::list(variants.iter().map(|variant| variant.title(lang)));
    let sureness = format!("{} {}", say!(lang, "report-sureness", seed = seed), say!(lang, "share-meaning"));
    let mut blocks = vec![Block::Note(sureness)];
    if let [only] = variants {
        blocks.extend(parts::all(lang, only));
    } else {
        blocks.extend(parts::side_by_side(lang, variants));
        for variant in variants {
            blocks.push(Block::Heading(2, variant.title(lang)));
            blocks.extend(parts::all(lang, variant).map(Block::demoted));
        }
    }
    Document::new(say!(lang, "report-title", names = names), lang, blocks)
}
