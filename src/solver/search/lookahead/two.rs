//! Two players, by backward induction over matrix games.

use std::array::from_fn;

use dashmap::DashMap;

use super::{Estimate, order_is_free};
use crate::error::Result;
use crate::game::{PairId, Standing};
use crate::parallel;
use crate::progress::Progress;
use crate::solver::Position;
use crate::solver::matrix::Matrix;
use crate::solver::matrix::mix::{dot, most, uniform};
use crate::solver::matrix::three::value_of_three;
use crate::solver::search::outcome::Race;
use crate::solver::search::{Against, Model};

/// In a race, a seat that is further behind is taken to be this far.
const FAR_BEHIND: usize = 127;

pub fn estimate(
    model: &Model,
    position: &Position,
    against: Against,
    progress: Progress,
) -> Result<Estimate> {
    let look = Look { model, against, chances: chances_of_trailing(model), known: DashMap::default() };
    let tables = look.tables(position).collect::<Vec<_>>();
    let cells = match position.hand_size() {
        ..=6 => tables.iter().map(|table| look.value_after(position, table)).collect(),
        _ => parallel::try_map(&tables, progress, |table| Ok(look.value_after(position, table)))?,
    };
    let matrix = Matrix { size: tables.len().isqrt(), cells };
    let mixes = match against {
        Against::Random => vec![uniform(matrix.size); 2],
        Against::Perfect => {
            let equilibrium = matrix.solve();
            // Seats that are placed alike play alike, or one chair would be better than the other.
            let second = if position.twin(1) == 0 { equilibrium.rows.clone() } else { equilibrium.columns };
            vec![equilibrium.rows, second]
        }
    };
    let earnings = |matrix: &Matrix, mix: &[f64]| matrix.rows().map(|row| dot(row, mix)).collect();
    let shares = vec![earnings(&matrix, &mixes[1]), earnings(&matrix.turned(), &mixes[0])];
    Ok(Estimate { mixes, shares, against_random: Vec::new(), matrix: Some(matrix) })
}

/// Between two deals of a race, by the higher total and then by how far behind it the other is.
fn chances_of_trailing(model: &Model) -> Vec<[f32; FAR_BEHIND + 1]> {
    let Some(race) = &model.finish.race else { return Vec::new() };
    let chances =
        |steepness| from_fn(|behind| Race::odds(steepness, behind as u16)).map(|odds| odds / (1.0 + odds));
    (0..race.target).map(|top| chances(race.steepness(top))).collect()
}

/// Its values are the first seat's shares.
struct Look<'a> {
    model: &'a Model,
    against: Against,
    chances: Vec<[f32; FAR_BEHIND + 1]>,
    /// Many orders of play lead to one position. Two threads may both value it, but they agree.
    known: DashMap<[u32; 2], f64, foldhash::fast::FixedState>,
}

impl Look<'_> {
    /// In the order of a matrix's cells.
    fn tables(&self, position: &Position) -> impl Iterator<Item = [PairId; 2]> {
        let [own, other] = [0, 1].map(|seat| self.model.lookup.pairs_in(position.hands[seat]));
        own.iter().flat_map(move |&pair| other.iter().map(move |&reply| [pair, reply]))
    }

    #[inline(always)]
    fn value_after(&self, position: &Position, table: &[PairId; 2]) -> f64 {
        let mut next = *position;
        let is_over = next.play(&self.model.lookup, table);
        if is_over || next.is_deal_over() {
            self.value_at_end(&next.standing, is_over)
        } else {
            self.value(&next)
        }
    }

    /// Of the game if it is over, and otherwise of its deal.
    #[inline(always)]
    fn value_at_end<const SEATS: usize>(&self, standing: &Standing<SEATS>, is_over: bool) -> f64 {
        let lead = standing.lead(0);
        if is_over {
            return lead.share();
        }
        let behind = (lead.points.unsigned_abs() as usize).min(FAR_BEHIND);
        let chance = f64::from(self.chances[usize::from(standing.top())][behind]);
        if lead.points < 0 { chance } else { 1.0 - chance }
    }

    fn value(&self, position: &Position) -> f64 {
        let Position { hands, standing, .. } = position;
        let key = from_fn(|seat| {
            let flags = u32::from(standing.scored) << 1 | u32::from(standing.outranked[seat]);
            flags << 28 | u32::from(hands[seat]) << 16 | u32::from(standing.scores[seat])
        });
        if let Some(value) = self.known.get(&key) {
            return *value;
        }
        let value = match position.hand_size() {
            4 => self.value_of_last_choice(position),
            _ => {
                self.value_of(self.tables(position).map(|table| self.value_after(position, &table)).collect())
            }
        };
        self.known.insert(key, value);
        value
    }

    fn value_of(&self, cells: Vec<f64>) -> f64 {
        let matrix = Matrix { size: cells.len().isqrt(), cells };
        match self.against {
            Against::Perfect => matrix.value(),
            Against::Random => most(matrix.rows().map(|row| row.iter().sum::<f64>() / row.len() as f64)),
        }
    }

    /// With four cards, the pair that goes with the one at `place` is at `5 - place`.
    fn value_of_last_choice(&self, position: &Position) -> f64 {
        let (lookup, Standing { scores, outranked, scored }) = (&self.model.lookup, position.standing);
        let start =
            Standing { scores: [scores[0], scores[1]], outranked: [outranked[0], outranked[1]], scored };
        let [mine, theirs] = [0, 1].map(|seat| lookup.pairs_in(position.hands[seat]));
        let value = |own: usize, other: usize| {
            let mut end = start;
            let is_over = end.add(&lookup.rules, lookup.duel(mine[own], theirs[other]), false)
                || end.add(&lookup.rules, lookup.duel(mine[5 - own], theirs[5 - other]), true);
            self.value_at_end(&end, is_over)
        };
        if self.against == Against::Perfect && order_is_free(self.model, position) {
            return value_of_three(&from_fn(|other| {
                from_fn(|own| (value(own, other) + value(own, 5 - other)) / 2.0)
            }));
        }
        self.value_of((0..36).map(|cell| value(cell / 6, cell % 6)).collect())
    }
}
