//! A report before it is written as HTML or as Markdown.

use super::say;
use crate::text::Lang;

pub struct Document {
    pub(super) title: String,
    pub(super) lang: Lang,
    pub(super) blocks: Vec<Block>,
}

/// All its text is plain text, which a writer must escape.
pub enum Block {
    /// With its level: 2 is the highest below the title.
    Heading(usize, String),
    Paragraph(String),
    Note(String),
    Formula(String),
    List(Vec<String>),
    Table(Table),
    Chart {
        title: String,
        svg: String,
    },
    /// Tables for looking things up. They have no number, and only the web page has them.
    Folded {
        summary: String,
        tables: Vec<Table>,
    },
}

/// The first cell of each row heads it.
pub struct Table {
    pub caption: String,
    /// Whether its figures are exact, in words.
    pub sureness: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl Block {
    /// For a place below one more heading.
    pub fn demoted(self) -> Self {
        match self {
            Self::Heading(level, text) => Self::Heading(level + 1, text),
            other => other,
        }
    }
}

impl Document {
    /// Numbers the charts and the tables.
    pub(super) fn new(title: String, lang: Lang, mut blocks: Vec<Block>) -> Self {
        blocks.retain(|block| !matches!(block, Block::List(items) if items.is_empty()));
        let (mut charts, mut tables) = (0_usize, 0_usize);
        for block in &mut blocks {
            match block {
                Block::Chart { title, .. } => {
                    charts += 1;
                    *title = say!(lang, "numbered-figure", number = charts, title = title.as_str());
                }
                Block::Table(Table { caption, .. }) => {
                    tables += 1;
                    *caption = say!(lang, "numbered-table", number = tables, title = caption.as_str());
                }
                _ => {}
            }
        }
        Self { title, lang, blocks }
    }
}
