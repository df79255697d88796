//! How to play a solved race.

use itertools::Itertools;

use super::paragraph;
use crate::analysis::study::{Figure, Opening, RacePlay};
use crate::game::Rules;
use crate::report::charts::{self, Series, Titles};
use crate::report::document::Block;
use crate::report::numbers::{headed, table};
use crate::report::say;
use crate::text::Lang;
use crate::text::percent;

const LEADS_IN_TABLE: [usize; 6] = [1, 2, 3, 5, 10, 15];

/// The lead that the sentences speak of.
const SMALL_LEAD: usize = 3;

/// A pair that is laid less often at every standing is left out.
const RARE: f64 = 0.01;

/// What a lead is worth, early and late.
pub fn worth_of_a_lead(lang: Lang, race: &RacePlay) -> String {
    let (early, late) = (&race.chances[0], &race.chances[race.chances.len() - 1]);
    say!(
        lang,
        "found-race",
        lead = SMALL_LEAD,
        early = percent(early.shares[SMALL_LEAD]),
        late = percent(late.shares[SMALL_LEAD]),
        total = late.trailing
    )
}

fn chances(lang: Lang, race: &RacePlay) -> [Block; 2] {
    let label = |total| say!(lang, "race-trailing", total = total);
    let curves = race.chances.iter().map(|line| (label(line.trailing), &line.shares[..])).collect_vec();
    let titles = Titles {
        title: say!(lang, "chart-race"),
        across: say!(lang, "axis-lead"),
        up: say!(lang, "column-share"),
    };
    let header = headed(say!(lang, "axis-lead"), LEADS_IN_TABLE.map(|lead| lead.to_string()));
    let rows = curves
        .iter()
        .map(|(label, shares)| headed(label.clone(), LEADS_IN_TABLE.map(|lead| percent(shares[lead]))));
    [charts::curves(&titles, &curves), table(lang, &titles.title, header, rows).into()]
}

fn standing(lang: Lang, opening: &Opening) -> String {
    let [own, other] = opening.scores;
    match own.cmp(&other) {
        std::cmp::Ordering::Less => say!(lang, "standing-behind", own = own, other = other),
        std::cmp::Ordering::Equal => say!(lang, "standing-level", own = own, other = other),
        std::cmp::Ordering::Greater => say!(lang, "standing-ahead", own = own, other = other),
    }
}

fn advice(lang: Lang, rules: &Rules, opening: &Opening) -> String {
    let usual =
        opening.moves.iter().max_by(|a, b| a.probability.total_cmp(&b.probability)).expect("some pairs");
    let worst = opening.moves.iter().min_by(|a, b| a.share.total_cmp(&b.share)).expect("some pairs");
    say!(
        lang,
        "race-advice",
        standing = standing(lang, opening),
        share = percent(opening.value),
        usual = rules.write_pair(usual.cards),
        often = percent(usual.probability),
        worst = rules.write_pair(worst.cards),
        left = percent(worst.share)
    )
}

fn openings(lang: Lang, rules: &Rules, openings: &[Opening]) -> [Block; 2] {
    let pairs = rules.cards().pairs();
    let chance = |opening: &Opening, place: usize| opening.moves[place].probability;
    let is_laid = |place: &usize| openings.iter().any(|opening| chance(opening, *place) >= RARE);
    let laid = (0..pairs.len()).filter(is_laid).collect_vec();
    let names = laid.iter().map(|&place| rules.write_pair(pairs[place])).collect_vec();
    let series = openings.iter().map(|opening| {
        Series::whole(
            standing(lang, opening),
            laid.iter().map(|&place| Figure::exact(chance(opening, place))),
        )
    });
    let titles = Titles {
        title: say!(lang, "chart-race-openings"),
        across: say!(lang, "axis-opening"),
        up: say!(lang, "column-play"),
    };
    let header = headed(say!(lang, "column-pair"), openings.iter().map(|opening| standing(lang, opening)));
    let rows = laid.iter().zip(&names).map(|(&place, name)| {
        headed(name.clone(), openings.iter().map(|opening| percent(chance(opening, place))))
    });
    [charts::bars(&titles, &names, &series.collect_vec()), table(lang, &titles.title, header, rows).into()]
}

pub fn race(lang: Lang, rules: &Rules, race: &RacePlay) -> Vec<Block> {
    let mut blocks = vec![paragraph(lang, [say!(lang, "about-race"), worth_of_a_lead(lang, race)])];
    blocks.extend(chances(lang, race));
    blocks.push(Block::Paragraph(say!(lang, "about-race-openings")));
    blocks.push(Block::List(race.openings.iter().map(|opening| advice(lang, rules, opening)).collect()));
    blocks.extend(openings(lang, rules, &race.openings));
    blocks
}
