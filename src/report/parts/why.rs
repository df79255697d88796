//! Why a pairing is best: where each pair's lead comes from.

use itertools::Itertools;

use super::pairings::rank;
use super::paragraph;
use crate::analysis::study::{LeadSources, PairLead, Study, TableStudy};
use crate::game::{Pair, Rules};
use crate::report::charts::{self, Stack, Titles};
use crate::report::document::Block;
use crate::report::numbers::{row, signed, sum, table};
use crate::report::say;
use crate::text::Lang;
use crate::text::Value;

/// Smaller differences between means are rounding.
const ROUNDING: f64 = 1e-9;

fn total(sources: &LeadSources, pairs: &[Pair], of: fn(&PairLead) -> f64) -> f64 {
    sources.pairs.iter().filter(|row| pairs.contains(&row.cards)).map(of).sum()
}

fn lead(sources: &LeadSources, pairs: &[Pair]) -> f64 {
    total(sources, pairs, |row| row.lead)
}

fn points(sources: &LeadSources, pairs: &[Pair]) -> f64 {
    total(sources, pairs, |row| row.points)
}

/// Two pairs of a pairing, and the same four cards with other partners.
#[derive(Clone, Copy)]
struct Swap {
    kept: [Pair; 2],
    swapped: [Pair; 2],
}

impl Swap {
    /// Of the two ways to swap partners, the one that scores more.
    fn tempting(duel: &LeadSources, kept: [Pair; 2]) -> Self {
        let [[a, b], [c, d]] = kept.map(Pair::cards);
        let ways = [[[a, c], [b, d]], [[a, d], [b, c]]];
        let [one, other] = ways.map(|way| way.map(|[x, y]| Pair::new(x, y).expect("four different cards")));
        Self { kept, swapped: if points(duel, &one) >= points(duel, &other) { one } else { other } }
    }

    /// How much more the kept pairs lead by.
    fn edge(self, sources: &LeadSources) -> f64 {
        lead(sources, &self.kept) - lead(sources, &self.swapped)
    }

    /// Whether the swapped pairs score at least as much, and yet lead by less.
    fn misleads(self, duel: &LeadSources) -> bool {
        self.edge(duel) > ROUNDING && points(duel, &self.swapped) > points(duel, &self.kept) - ROUNDING
    }

    /// One in which points mislead, if the pairing has one.
    fn telling(duel: &LeadSources, pairing: &[Pair]) -> Self {
        let swaps =
            pairing.iter().tuple_combinations().map(|(&one, &other)| Self::tempting(duel, [one, other]));
        swaps.find_or_first(|swap| swap.misleads(duel)).expect("two pairs or more")
    }

    fn names(self, rules: &Rules) -> [Value; 2] {
        [self.kept, self.swapped].map(|pairs| Value::list(pairs.map(|pair| rules.write_pair(pair))))
    }
}

/// The swap, worked out for two players.
fn in_a_duel(lang: Lang, rules: &Rules, duel: &LeadSources, swap: Swap) -> Block {
    let replies = duel.pairs.len();
    let over_all_replies = |pair| (lead(duel, &[pair]) * replies as f64).round() as i32;
    let [kept, swapped] = swap.names(rules);
    let leads = say!(
        lang,
        "why-swap",
        replies = replies,
        kept = kept.clone(),
        kept_lead = sum(&swap.kept.map(over_all_replies)),
        swapped = swapped.clone(),
        swapped_lead = sum(&swap.swapped.map(over_all_replies))
    );
    let [kept_points, swapped_points] =
        [swap.kept, swap.swapped].map(|pairs| format!("{:.2}", points(duel, &pairs)));
    let warning = swap.misleads(duel).then(|| {
        say!(
            lang,
            "why-points-mislead",
            kept = kept,
            kept_points = kept_points,
            swapped = swapped,
            swapped_points = swapped_points
        )
    });
    paragraph(lang, [leads].into_iter().chain(warning))
}

fn with_three(lang: Lang, rules: &Rules, [duel, trio]: &[LeadSources; 2], swap: Swap) -> Block {
    let [kept, swapped] = swap.names(rules);
    let leads = say!(
        lang,
        "why-swap-three",
        kept = kept,
        kept_lead = signed(lead(trio, &swap.kept)),
        swapped = swapped,
        swapped_lead = signed(lead(trio, &swap.swapped))
    );
    let turns = (swap.edge(duel) * swap.edge(trio) < -ROUNDING).then(|| say!(lang, "why-order-turns"));
    paragraph(lang, [leads].into_iter().chain(turns))
}

/// The best pairing's lead in a deal, beside the highest that any pairing has.
fn best_pairings_lead(lang: Lang, rules: &Rules, sources: &LeadSources, of: &TableStudy) -> Vec<String> {
    let best = of.plans[0].plan.pairs();
    let mut lines = vec![say!(
        lang,
        "why-best",
        players = of.players,
        plan = rules.write_pairs(best),
        lead = signed(lead(sources, best))
    )];
    let leads = of.plans.iter().map(|row| (lead(sources, row.plan.pairs()), &row.plan));
    let (most, plan) = leads.rev().max_by(|a, b| a.0.total_cmp(&b.0)).expect("some pairings");
    lines.push(if most > lead(sources, best) + ROUNDING {
        let (plan, rank) = (rules.write_pairs(plan.pairs()), rank(of, plan).0);
        say!(lang, "why-not-highest", plan = plan, lead = signed(most), rank = rank)
    } else {
        say!(lang, "why-highest")
    });
    lines
}

fn chart(lang: Lang, rules: &Rules, sources: &LeadSources) -> Block {
    let rows = sources.pairs.iter().sorted_by(|a, b| b.lead.total_cmp(&a.lead));
    let stacks = rows.map(|row| Stack {
        label: rules.write_pair(row.cards),
        parts: vec![row.face, row.cancelling, row.division],
    });
    let titles = Titles {
        title: say!(lang, "chart-sources", players = sources.players),
        across: say!(lang, "column-pair"),
        up: say!(lang, "axis-points-a-round"),
    };
    let parts = [say!(lang, "source-face"), say!(lang, "source-cancelling"), say!(lang, "source-division")];
    charts::stacks(&titles, &stacks.collect_vec(), &parts, &say!(lang, "column-mean-lead"))
}

fn numbers(lang: Lang, rules: &Rules, sources: &LeadSources) -> Block {
    let header = row![
        say!(lang, "column-pair"),
        say!(lang, "column-mean-points"),
        say!(lang, "column-mean-lead"),
        say!(lang, "source-face"),
        say!(lang, "source-cancelling"),
        say!(lang, "source-division"),
    ];
    let rows = sources.pairs.iter().map(|&PairLead { cards, points, lead, face, cancelling, division }| {
        let [lead, face, cancelling, division] = [lead, face, cancelling, division].map(signed);
        row![rules.write_pair(cards), format!("{points:.2}"), lead, face, cancelling, division]
    });
    table(lang, &say!(lang, "chart-sources", players = sources.players), header, rows).into()
}

pub fn why(lang: Lang, study: &Study) -> Vec<Block> {
    let (rules, [duel, trio]) = (&study.rules, &study.lead_sources);
    let swap = Swap::telling(duel, study.tables[0].plans[0].plan.pairs());
    let at_size = |sources: &LeadSources, example: Block| {
        let studied = study.tables.iter().find(|table| table.players == sources.players);
        let best = studied.map(|table| paragraph(lang, best_pairings_lead(lang, rules, sources, table)));
        best.into_iter().chain([example, chart(lang, rules, sources), numbers(lang, rules, sources)])
    };
    let mut blocks = vec![
        Block::Paragraph(say!(lang, "about-sources")),
        Block::Paragraph(if rules.has_spare_card() {
            say!(lang, "why-spare-card")
        } else {
            say!(lang, "why-only-division")
        }),
        Block::Heading(3, say!(lang, "why-two")),
        Block::Paragraph(say!(lang, "about-two")),
    ];
    blocks.extend(at_size(duel, in_a_duel(lang, rules, duel, swap)));
    blocks.extend([Block::Heading(3, say!(lang, "why-three")), Block::Paragraph(say!(lang, "about-three"))]);
    blocks.extend(at_size(trio, with_three(lang, rules, &study.lead_sources, swap)));
    blocks
}
