//! What each pupil has done. Only that is counted: first answers, skipped sums, and games without a stand-in.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Class, Pupil};
use crate::service::facts::{Day, Fact, Facts};
use crate::service::questions::{AttemptQuestion, Marked};
use crate::service::room::{Command, Done, Judged, WhichRound};
use crate::service::{Result, TokenHash, World};
use crate::teach::{Needed, PUZZLES};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PupilTally {
    /// Finished games, and those won or shared.
    pub games: u32,
    pub wins: u32,
    /// Scored in those games.
    pub points: u32,
    /// Totals attempted, and those right at the first try.
    pub answers: u32,
    pub right: u32,
}

/// One pupil's day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DayTally {
    pub games: u32,
    /// Totals attempted, and those right at the first try.
    pub answers: u32,
    pub right: u32,
    /// Facts that were asked directly.
    pub asked: u32,
    pub missed: u32,
    /// Rounds whose steps were shown before a total was given.
    pub skipped: u32,
}

pub(super) type Days = BTreeMap<Day, DayTally>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FactCount {
    #[serde(flatten)]
    pub fact: Fact,
    /// First tries that needed it, and those that missed it.
    pub asked: u32,
    pub missed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Knowledge {
    /// Those that were asked directly.
    pub facts: Facts,
    /// What totals alone suggest. That counts only for the class, but is kept here so that it goes with the pupil.
    pub implied: Vec<FactCount>,
}

impl Pupil {
    /// Wins and points in the latest lesson, if they finished a game in it. Earlier weeks had other decks, and would
    /// decide every podium. Sums play no part, since the whole class sees the standing.
    pub(super) fn standing(&self) -> Option<(u32, u32)> {
        let (now, before) = (self.tally, self.before_lesson);
        (now.games > before.games).then(|| (now.wins - before.wins, now.points - before.points))
    }

    pub(super) fn has_results(&self) -> bool {
        self.tally != PupilTally::default() || !self.days.is_empty()
    }

    fn day(&mut self, today: Day) -> &mut DayTally {
        Arc::make_mut(&mut self.days).entry(today).or_default()
    }

    pub(super) fn count_fact(&mut self, Needed { fact, missed }: Needed, today: Day) -> Result<()> {
        Arc::make_mut(&mut self.knowledge).facts.record(fact, !missed, today)?;
        self.day(today).asked += 1;
        self.day(today).missed += u32::from(missed);
        Ok(())
    }

    fn count_total(&mut self, right: bool, implied: &[Needed], today: Day) {
        self.tally.answers += 1;
        self.tally.right += u32::from(right);
        self.day(today).answers += 1;
        self.day(today).right += u32::from(right);
        for &Needed { fact, missed } in implied {
            let counts = &mut Arc::make_mut(&mut self.knowledge).implied;
            let place = counts.iter().position(|count| count.fact == fact).unwrap_or_else(|| {
                counts.push(FactCount { fact, asked: 0, missed: 0 });
                counts.len() - 1
            });
            counts[place].asked += 1;
            counts[place].missed += u32::from(missed);
        }
    }
}

impl Class {
    pub fn has_results(&self) -> bool {
        self.pupils.iter().any(Pupil::has_results)
    }

    /// For a table that has just played a round, which may have been its last.
    pub(super) fn credit_game(&mut self, number: usize, today: Day) {
        let table = &self.tables[number - 1];
        let Some(game) = table.room.sitting().map(|sitting| sitting.game()).filter(|game| game.is_finished())
        else {
            return;
        };
        for pupil in &mut self.pupils {
            if let Some(seat) = table.seat_of(pupil.id).filter(|seat| !table.played_by_bots.contains(seat)) {
                pupil.tally.games += 1;
                pupil.tally.wins += u32::from(game.winners().contains(&seat));
                pupil.tally.points += u32::from(game.scores()[seat]);
                pupil.day(today).games += 1;
            }
        }
    }
}

/// Runs an `Answer` or a `SkipSums` at a table, and counts what is new in it.
pub struct CountAnswer<C> {
    pub table: usize,
    pub which: WhichRound,
    pub command: C,
}

impl<C: Command<Reply = Judged>> Command<Class> for CountAnswer<C> {
    type Reply = Judged;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<Judged> {
        let judged = class.change_room(self.table, |room| self.command.run(room, asker, world))?;
        let (place, today, counted) = (class.own_place(asker)?, world.today(), &judged.counted);
        let pupil = &mut class.pupils[place];
        counted.facts.iter().try_for_each(|&fact| pupil.count_fact(fact, today))?;
        if class.tables[self.table - 1].answered.contains(&(self.which.game, self.which.round, pupil.id)) {
            return Ok(judged);
        }
        if let Some(right) = counted.total {
            pupil.count_total(right, &counted.implied, today);
        }
        if counted.skipped {
            pupil.day(today).skipped += 1;
        }
        Ok(judged)
    }
}

/// Notes a pupil's attempt at one of the class's puzzles. Only a table to score is a sum.
pub struct CountPuzzle {
    seed: Option<u32>,
    number: usize,
    right: bool,
    facts: Option<Vec<Needed>>,
}

impl CountPuzzle {
    /// Marking uses the question up, so this takes what it needs first.
    pub fn of(question: &AttemptQuestion) -> impl FnOnce(&Marked) -> Self + use<> {
        let (seed, number) = (question.puzzle.seed.parse().ok(), question.puzzle.number);
        move |marked| Self { seed, number, right: marked.right, facts: marked.facts.clone() }
    }
}

impl Command<Class> for CountPuzzle {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<Done> {
        let place = class.own_place(asker)?;
        let set = self.seed.and_then(|seed| seed.checked_sub(class.puzzle_seed));
        let position = set.map(|set| set as usize * PUZZLES + self.number);
        // Puzzles come in order, so no pupil can pick the easy ones.
        if position == Some(class.pupils[place].puzzles_passed + 1) {
            class.pupils[place].puzzles_passed += 1;
            if let Some(facts) = &self.facts {
                class.pupils[place].count_total(self.right, facts, world.today());
            }
        }
        Ok(Done {})
    }
}
