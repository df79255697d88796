//! Two perfect players in one deal: the chance of every position, round by round.

use itertools::{Itertools, iproduct};

use super::{Rates, rates_in_round};
use crate::analysis::balance::Figure;
use crate::analysis::run::Run;
use crate::error::Result;
use crate::parallel;
use crate::progress::{Progress, Stages, quietly};
use crate::solver::Analyst;

pub fn rates(analyst: &Analyst, progress: Progress) -> Result<Rates<Figure>> {
    let lookup = &analyst.lookup;
    let (rounds, pairs) = (lookup.rules.rounds_per_deal(), lookup.pairs_in(lookup.deck()));
    let by_table =
        iproduct!(pairs, pairs).map(|(&pair, &reply)| rates_in_round(lookup, &[pair, reply])).collect_vec();
    let mut sums = Rates { by_round: [0.0; 3], ties: 0.0, comebacks: 0.0 };
    let (mut reached, mut stages) = (vec![(Run::new(lookup, 2), 1.0)], Stages::new(progress, rounds as u64));
    while !reached.is_empty() {
        let played = |run: &Run, seat: usize| -> Result<Vec<_>> {
            let pairs = lookup.pairs_in(run.position.hands[seat]).iter().copied();
            Ok(pairs
                .zip(analyst.mix(&run.position, seat, &quietly)?)
                .filter(|&(_, chance)| chance > 0.0)
                .collect())
        };
        let mixes =
            parallel::try_map(&reached, &stages.next(), |(run, _)| Ok([played(run, 0)?, played(run, 1)?]))?;
        let mut next = Vec::new();
        for ((run, chance), [own, other]) in reached.iter().zip(&mixes) {
            for (&(pair, own), &(reply, other)) in iproduct!(own, other) {
                let (mut run, chance) = (*run, chance * own * other);
                run.play(lookup, &[pair, reply]);
                let rates = by_table[usize::from(pair) * pairs.len() + usize::from(reply)];
                sums.by_round
                    .iter_mut()
                    .zip(rates)
                    .for_each(|(sum, rate)| *sum += chance * rate / rounds as f64);
                if run.is_over {
                    sums.ties += chance * f64::from(run.is_tie());
                    sums.comebacks += chance * f64::from(run.is_comeback());
                } else {
                    run.position = run.position.without_common_points(lookup);
                    next.push((run, chance));
                }
            }
        }
        // Sorting adds the chances up in one order on every machine.
        next.sort_by_key(|&(run, _)| run);
        let merged = |alike: &[(Run, f64)]| (alike[0].0, alike.iter().map(|(_, chance)| chance).sum());
        reached = next.chunk_by(|one, other| one.0 == other.0).map(merged).collect();
    }
    let figure = |sum: f64| Figure::exact((sum * 1e12).round() / 1e12);
    Ok(Rates {
        by_round: sums.by_round.map(figure),
        ties: figure(sums.ties),
        comebacks: figure(sums.comebacks),
    })
}
