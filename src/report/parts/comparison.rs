//! Variants side by side: what each makes better or worse than the first.

use itertools::Itertools;

use super::balance::gaps;
use crate::analysis::balance::are_one_game;
use crate::report::charts::{self, Series, Titles};
use crate::report::document::Block;
use crate::report::measures::{Figures, Measure, Subject};
use crate::report::numbers::{headed, players, table};
use crate::report::say;
use crate::report::{Variant, names};
use crate::text::Lang;
use crate::text::{Value, excerpt, percent};

/// How many variants stand beside the first in one chart or table. More would not fit a page.
const COMPARED: usize = 3;

/// Nobody at a table would notice a smaller change, however exact.
const NOTICEABLE: f64 = 0.005;

/// A variant and the first one, at one table size.
#[derive(Clone, Copy)]
struct Contest<'a> {
    variant: Figures<'a>,
    base: Figures<'a>,
    /// If so, their figures may differ, but neither is the better game.
    are_one_game: bool,
}

impl<'a> Contest<'a> {
    fn new(variant: Figures<'a>, base: Figures<'a>) -> Self {
        Self { variant, base, are_one_game: are_one_game(variant.rules, base.rules, base.players) }
    }

    /// Whether the variant is the better one; `None` if the figures allow no word.
    fn is_better(self, measure: Measure) -> Option<bool> {
        if self.are_one_game {
            return None;
        }
        // This one follows from a game's length, so only games of one length compare.
        if measure == Measure::Settled && self.variant.balance.rounds.value != self.base.balance.rounds.value
        {
            return None;
        }
        let (figure, base) = (measure.of(self.variant)?, measure.of(self.base)?);
        let more = figure.exceeds(base).filter(|_| (figure.value - base.value).abs() >= NOTICEABLE)?;
        Some(more == measure.wanted()?)
    }

    /// The measures by which the variant is better, or worse.
    fn measures(self, better: bool) -> impl Iterator<Item = Measure> {
        Measure::ALL.iter().copied().filter(move |&measure| self.is_better(measure) == Some(better))
    }

    /// Those measures' changes, as the clauses of a sentence. `None` if there are none.
    fn changes(self, lang: Lang, better: bool) -> Option<String> {
        let change = |measure: Measure| {
            let (from, to) = (measure.of(self.base)?.value, measure.of(self.variant)?.value);
            let (rises, measure) = (to > from, measure.label(lang).to_lowercase());
            let [from, to] = [from, to].map(percent);
            Some(if rises {
                say!(lang, "change-rises", measure = measure, from = from, to = to)
            } else {
                say!(lang, "change-falls", measure = measure, from = from, to = to)
            })
        };
        let clauses = self.measures(better).filter_map(change).join(&say!(lang, "between-clauses"));
        (!clauses.is_empty()).then_some(clauses)
    }

    fn in_detail(self, lang: Lang) -> impl Iterator<Item = String> {
        let players = self.base.players;
        let gains =
            self.changes(lang, true).map(|changes| say!(lang, "gains", players = players, changes = changes));
        let costs = self
            .changes(lang, false)
            .map(|changes| say!(lang, "costs", players = players, changes = changes));
        gains.into_iter().chain(costs)
    }
}

/// Which of the two is the better game at each table size, and why at the smallest and the largest.
fn conclusion(lang: Lang, variant: &Variant, base: &Variant) -> [Block; 2] {
    let tables = Figures::of_study(&variant.study).into_iter().zip(Figures::of_study(&base.study));
    let contests = tables.map(|(variant, base)| Contest::new(variant, base)).collect_vec();
    let outcome = |contest: &Contest| {
        let [better, worse] = [true, false].map(|better| contest.measures(better).count());
        let experts_agree =
            contest.measures(better > worse).any(|measure| measure.subject() == Subject::GoodPlay);
        (better.cmp(&worse), better.min(worse) > 0, experts_agree, contest.are_one_game)
    };
    let verdicts = contests.chunk_by(|one, other| outcome(one) == outcome(other)).map(|alike| {
        let players = Value::list(alike.iter().map(|contest| contest.base.players));
        let (order, is_mixed, experts_agree, are_one_game) = outcome(&alike[0]);
        let (winner, loser) = if order.is_lt() { (base, variant) } else { (variant, base) };
        let [winner, loser] = [winner.title(lang), loser.title(lang)];
        let verdict = match (order.is_eq(), is_mixed) {
            _ if are_one_game => {
                return say!(lang, "same-game", players = players, one = winner, other = loser);
            }
            (false, false) => say!(lang, "verdict-clear", players = players, winner = winner, loser = loser),
            (false, true) => say!(lang, "verdict-mostly", players = players, winner = winner, loser = loser),
            (true, true) => say!(lang, "verdict-taste", players = players, one = winner, other = loser),
            (true, false) => say!(lang, "verdict-alike", players = players, one = winner, other = loser),
        };
        if experts_agree || order.is_eq() { verdict } else { say!(lang, "by-random-play", verdict = verdict) }
    });
    let change = say!(lang, "changing-to", base = base.title(lang), variant = variant.title(lang));
    let ends =
        [contests[0], contests[contests.len() - 1]].into_iter().unique_by(|contest| contest.base.players);
    let details = ends.flat_map(|contest| contest.in_detail(lang)).collect_vec();
    let lead_in = (!details.is_empty()).then_some(change);
    [super::paragraph(lang, verdicts.chain(lead_in)), Block::List(details)]
}

/// The variants' figures at the table size with this place in their studies.
fn figures<'a>(variants: &[&'a Variant], place: usize) -> Vec<Figures<'a>> {
    variants.iter().map(|variant| Figures::of_study(&variant.study)[place]).collect()
}

fn chart(lang: Lang, variants: &[&Variant], tables: &[Figures]) -> Block {
    let charted = Measure::found_in(tables).filter_map(|measure| Some((measure, measure.short_label(lang)?)));
    let (measures, groups): (Vec<_>, Vec<_>) = charted.unzip();
    let series = variants.iter().zip(tables).map(|(variant, &table)| Series {
        label: excerpt(&variant.title(lang)),
        figures: measures.iter().map(|measure| measure.of(table)).collect(),
    });
    let titles = Titles {
        title: say!(lang, "chart-variants", players = tables[0].players),
        across: say!(lang, "column-measure"),
        up: say!(lang, "axis-chance"),
    };
    charts::bars(&titles, &groups, &series.collect_vec())
}

fn numbers(lang: Lang, variants: &[&Variant], tables: &[Figures]) -> Block {
    let header = headed(say!(lang, "column-measure"), variants.iter().map(|variant| variant.title(lang)));
    let contests = tables.iter().map(|&variant| Contest::new(variant, tables[0])).collect_vec();
    let row = |measure: Measure| {
        // The word goes first, so that the digits stay in line.
        let cells = contests.iter().map(|contest| {
            measure.cell(contest.variant).reworded(|figure| match contest.is_better(measure) {
                Some(true) => format!("✓ {} {figure}", say!(lang, "better")),
                Some(false) => format!("✕ {} {figure}", say!(lang, "worse")),
                None => figure,
            })
        });
        headed(measure.label(lang), cells)
    };
    table(lang, &players(lang, tables[0].players), header, Measure::found_in(tables).map(row)).into()
}

pub fn side_by_side(lang: Lang, variants: &[Variant]) -> Vec<Block> {
    let (base, others) = (&variants[0], &variants[1..]);
    let described =
        variants.iter().map(|variant| names::differences(&variant.name, &variant.study.rules, lang));
    let mut blocks = vec![
        Block::Heading(2, say!(lang, "report-variants")),
        Block::List(described.collect()),
        Block::Paragraph(say!(lang, "about-variants", name = base.title(lang))),
    ];
    for others in others.chunks(COMPARED) {
        let names = Value::list(others.iter().map(|other| other.title(lang)));
        let group = [base].into_iter().chain(others).collect_vec();
        blocks
            .push(Block::Heading(3, say!(lang, "variants-against", base = base.title(lang), others = names)));
        blocks.push(chart(lang, &group, &figures(&group, 0)));
        blocks
            .extend((0..base.study.tables.len()).map(|place| numbers(lang, &group, &figures(&group, place))));
    }
    let tables = variants.iter().flat_map(|variant| Figures::of_study(&variant.study));
    blocks.extend(gaps(lang, &tables.collect_vec()));
    blocks.push(Block::Heading(3, say!(lang, "which-is-better")));
    blocks.extend(others.iter().flat_map(|variant| conclusion(lang, variant, base)));
    blocks
}
