//! How random games run: their length, their ties and comebacks, and how early they are settled.

use std::ops::Range;
use std::sync::Mutex;

use itertools::Itertools;

use super::figure::{Figure, Mean};
use super::{Effort, duel_course};
use crate::analysis::run::Run;
use crate::chance::{Rng, stream};
use crate::error::Result;
use crate::game::{Lookup, MAX_PLAYERS, Rules};
use crate::parallel;
use crate::progress::{Progress, quietly};
use crate::solver::Position;

const GAMES_A_BLOCK: u64 = 250;

pub struct Course {
    pub ties: Figure,
    pub rounds: Figure,
    pub comebacks: Figure,
    /// Games whose winners no play in the last two rounds could change. A race has no such rounds, and
    /// with a spare card, more than three seats have too many ways to play them.
    pub settled: Option<Figure>,
}

/// The most ways to play a game's last two rounds that are tried. Six seats have so many with an even deck.
const MAX_ENDINGS: usize = 46_656;

/// The ways in which one seat can play its last two rounds.
fn endings_of_a_seat(rules: &Rules) -> usize {
    if rules.has_spare_card() { 30 } else { 6 }
}

/// Whether it can be told if a game is settled early.
fn can_tell_settled(rules: &Rules, players: usize) -> bool {
    rules.target().is_none() && endings_of_a_seat(rules).pow(players as u32) <= MAX_ENDINGS
}

/// For a position with two rounds to go.
fn is_settled(lookup: &Lookup, position: &Position) -> bool {
    let (players, scores) = (position.players, position.standing.scores.map(i32::from));
    let reach = |seat: usize| scores[seat] + lookup.hand(position.hands[seat]).sum;
    let is_out_of_reach = |leader| (0..players).all(|seat| seat == leader || reach(seat) < scores[leader]);
    if (0..players).any(is_out_of_reach) {
        return true;
    }
    // An ending's number has a digit for each seat.
    let base = endings_of_a_seat(&lookup.rules);
    // The second half are the first with their rounds swapped, unless a card is spare.
    let has_twins = lookup.rounds_just_add_up() && !lookup.rules.has_spare_card();
    let endings = base.pow(players as u32) >> u8::from(has_twins);
    let winners = |mut number: usize| {
        let mut rounds = [[0; MAX_PLAYERS]; 2];
        for (seat, &hand) in position.hands[..players].iter().enumerate() {
            let (first, second);
            (first, second, number) = if base == 6 {
                (number % 6, 0, number / 6)
            } else {
                (number % 10, number / 10 % 3, number / 30)
            };
            rounds[0][seat] = lookup.pairs_in(hand)[first];
            rounds[1][seat] = lookup.pairs_in(hand ^ lookup.slots(rounds[0][seat]))[second];
        }
        let mut end = *position;
        for table in rounds {
            end.play(lookup, &table[..players]);
        }
        end.standing.leaders(players)
    };
    // A long stride that shares no factor with the base reaches every ending, and soon finds two that differ.
    (0..endings).map(|step| winners(step * 14_407 % endings)).all_equal()
}

/// How some games went.
#[derive(Clone, Copy, Default)]
struct Runs {
    rounds: Mean,
    ties: Mean,
    comebacks: Mean,
    settled: Mean,
}

impl Runs {
    fn merged(self, other: Self) -> Self {
        Self {
            rounds: self.rounds.merged(other.rounds),
            ties: self.ties.merged(other.ties),
            comebacks: self.comebacks.merged(other.comebacks),
            settled: self.settled.merged(other.settled),
        }
    }

    fn play_one_more(&mut self, lookup: &Lookup, players: usize, rng: &mut Rng) {
        let (mut run, mut settled) = (Run::new(lookup, players), false);
        let tells_settled = can_tell_settled(&lookup.rules, players);
        while !run.is_over {
            settled |=
                tells_settled && run.position.hand_size() / 2 == 2 && is_settled(lookup, &run.position);
            run.play_at_random(lookup, rng);
        }
        self.rounds.add(run.rounds, 1);
        self.ties.add(run.is_tie(), 1);
        self.comebacks.add(run.is_comeback(), 1);
        self.settled.add(settled, 1);
    }
}

fn play_blocks(
    lookup: &Lookup,
    players: usize,
    seed: u64,
    blocks: Range<u64>,
    progress: Progress,
) -> Result<Runs> {
    let all = Mutex::new(Runs::default());
    parallel::each((blocks.end - blocks.start) as usize, progress, &|block| {
        let (mut runs, rng) = (Runs::default(), &mut stream(seed, &[blocks.start + block as u64]));
        (0..GAMES_A_BLOCK).for_each(|_| runs.play_one_more(lookup, players, rng));
        let mut all = all.lock().expect("no thread panics");
        *all = all.merged(runs);
        Ok(())
    })?;
    Ok(all.into_inner().expect("no thread panics"))
}

/// How many blocks to play in all, now that `played` of them have given this mean length.
fn blocks_wanted(effort: Effort, played: u64, length: Figure) -> u64 {
    let mut blocks = effort.games / GAMES_A_BLOCK;
    let excess = length.margin / effort.length_margin;
    if excess > 1.0 {
        // A margin falls with the root of the games. A little more saves another try.
        blocks = blocks.max((1.05 * excess * excess * played as f64).ceil() as u64);
    }
    blocks.min(effort.max_rounds / (GAMES_A_BLOCK * length.value.ceil() as u64))
}

pub fn course(
    lookup: &Lookup,
    players: usize,
    seed: u64,
    effort: Effort,
    progress: Progress,
) -> Result<Course> {
    let (rules, deck) = (&lookup.rules, lookup.rules.cards());
    let one_deal = Figure::exact(rules.rounds_per_deal() as f64);
    let is_quick = deck.len() <= effort.max_cards;
    if players == 2 && rules.target().is_none() && is_quick {
        return Ok(Course {
            ties: Figure::exact(duel_course::ties(lookup)),
            rounds: one_deal,
            comebacks: Figure::exact(duel_course::comebacks(lookup, rules.rounds_per_deal() / 2)),
            settled: Some(Figure::exact(duel_course::settled(lookup))),
        });
    }

    let is_race = rules.target().is_some();
    let (mut runs, mut played) = (play_blocks(lookup, players, seed, 0..1, &quietly)?, 1);
    loop {
        let length = if is_race { runs.rounds.sampled() } else { one_deal };
        let wanted = blocks_wanted(effort, played, length);
        if wanted <= played {
            return Ok(Course {
                ties: runs.ties.sampled(),
                rounds: length,
                comebacks: runs.comebacks.sampled(),
                settled: can_tell_settled(rules, players).then(|| runs.settled.sampled()),
            });
        }
        runs = runs.merged(play_blocks(lookup, players, seed, played..wanted, progress)?);
        played = wanted;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_rules;

    #[test]
    fn the_exact_course_agrees_with_played_games() {
        let rng = &mut stream(8, &[]);
        for _ in 0..8 {
            let lookup = Lookup::new(&random_rules(rng, 4..=9));
            let [exact, played] = [10, 0].map(|max_cards| {
                let found = course(&lookup, 2, 0, Effort { max_cards, ..Effort::USUAL }, &quietly).unwrap();
                [found.ties, found.comebacks, found.settled.unwrap()]
            });
            for (exact, played) in exact.iter().zip(played) {
                assert!(exact.margin == 0.0 && (exact.value - played.value).abs() < 2.0 * played.margin);
            }
        }
    }
}
