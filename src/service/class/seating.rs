//! Who sits at which table.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Class, Pupil, PupilId, Table};
use crate::chance::stream;
use crate::game::MAX_PLAYERS;
use crate::service::room::{Command, Done, Started};
use crate::service::{Result, TokenHash, World, refusal};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Seating {
    #[default]
    Shuffle,
    /// The leaders at the first table, and so on down.
    Standing,
    /// Only newcomers are given a table.
    Keep,
}

/// Seats everyone, and starts every table.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct StartGames {
    pub table_size: usize,
    #[serde(default)]
    pub seating: Seating,
}

impl Command<Class> for StartGames {
    type Reply = Started;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<Started> {
        class.check_teacher(asker)?;
        if !(2..=MAX_PLAYERS).contains(&self.table_size) {
            return Err(refusal!(BadRequest, "players-out-of-range", players = self.table_size));
        }
        if class.pupils.is_empty() {
            return Err(refusal!(Conflict, "class-empty"));
        }
        if class.tables.iter().any(|table| table.room.running().is_some()) {
            return Err(refusal!(Conflict, "tables-running"));
        }
        for number in class.table_numbers() {
            class.close_table(number)?;
        }
        match self.seating {
            Seating::Keep => class.seat_newcomers(self.table_size),
            seating => class.seat_afresh(self.table_size, seating, world),
        }
        for number in class.pupils.iter().filter_map(|pupil| pupil.table).sorted().dedup().collect_vec() {
            class.start_table(number, world)?;
        }
        class.games += 1;
        Ok(Started { game: class.games })
    }
}

impl Class {
    pub(super) fn pupils_at(&self, number: usize) -> impl Iterator<Item = &Pupil> {
        self.pupils.iter().filter(move |pupil| pupil.table == Some(number))
    }

    /// As few tables as that size allows, the larger ones first.
    fn seat_afresh(&mut self, size: usize, seating: Seating, world: &dyn World) {
        let mut order = (0..self.pupils.len()).collect_vec();
        order.shuffle(&mut stream(world.random(), &[]));
        if seating == Seating::Standing {
            order.sort_by_key(|&place| Reverse(self.pupils[place].tally.standing()));
        }
        let tables = order.len().div_ceil(size);
        let numbers = (1..=tables).cycle().take(order.len()).sorted();
        for (place, number) in order.into_iter().zip(numbers) {
            self.pupils[place].table = Some(number);
        }
    }

    /// Each goes to the smallest table that is in use and has room, or else to one that is not in use.
    fn seat_newcomers(&mut self, size: usize) {
        for place in 0..self.pupils.len() {
            if self.pupils[place].table.is_none() {
                let counts = (1..=self.pupils.len()).map(|number| (self.pupils_at(number).count(), number));
                let best =
                    counts.filter(|&(count, _)| count < size).min_by_key(|&(count, _)| (count == 0, count));
                self.pupils[place].table = best.map(|(_, number)| number);
            }
        }
    }

    /// Ends the pupils' tokens at a table whose game is over.
    fn close_table(&mut self, number: usize) -> Result<()> {
        let seats = self.table(number)?.players.len();
        self.change_room(number, |room| (0..seats).try_for_each(|seat| room.stand_in(seat)))
    }

    /// Starts a game for the table's pupils, in place of any that it is playing.
    fn start_table(&mut self, number: usize, world: &dyn World) -> Result<()> {
        while self.tables.len() < number {
            let room = self.blank_table.as_table(self.tables.len() + 1).into();
            self.tables.push(Table { room, players: Vec::new(), answered: Default::default() });
        }
        self.stop_table(number)?;
        let pupils = self.pupils_at(number).cloned().collect_vec();
        if pupils.is_empty() {
            return self.close_table(number);
        }
        let people = pupils.iter().map(|pupil| (pupil.name.as_str(), &pupil.holder)).collect_vec();
        self.change_room(number, |room| room.start_for(&people, world))?;

        let table = &mut self.tables[number - 1];
        let sitting = table.room.sitting().expect("it has just started");
        table.players =
            (0..sitting.game().players()).map(|seat| pupils.get(seat).map(|pupil| pupil.id)).collect();
        table.answered.retain(|&(game, ..)| game + 1 >= sitting.number);
        Ok(())
    }

    /// A pupil's table and their seat in its last game, if they have one.
    pub(super) fn seat_of(&self, pupil: &Pupil) -> Option<(usize, usize)> {
        let number = pupil.table?;
        Some((number, self.table(number).ok()?.seat_of(pupil.id)?))
    }

    /// A game that has yet to show a round starts again without the pupil. In a later round, a bot takes over.
    pub(super) fn leave_table(&mut self, place: usize, world: &dyn World) -> Result<()> {
        let seat = self.seat_of(&self.pupils[place]);
        self.pupils[place].table = None;
        let Some((number, seat)) = seat else { return Ok(()) };
        match self.table(number)?.rounds_so_far() {
            Some(0) => self.start_table(number, world),
            Some(_) => {
                self.tables[number - 1].players[seat] = None;
                self.change_room(number, |room| {
                    room.stand_in(seat).and_then(|()| room.name_after_bot(seat, world))
                })
            }
            None => self.change_room(number, |room| room.stand_in(seat)),
        }
    }

    fn join_table(&mut self, place: usize, number: usize, world: &dyn World) -> Result<()> {
        if self.pupils_at(number).count() == MAX_PLAYERS {
            return Err(refusal!(Conflict, "room-full"));
        }
        self.pupils[place].table = Some(number);
        let table = self.table(number)?;
        match table.rounds_so_far() {
            Some(0) => self.start_table(number, world),
            Some(_) => {
                let bots_seat = table.players.iter().position(Option::is_none);
                let seat = bots_seat.ok_or_else(|| refusal!(Conflict, "table-busy", table = number))?;
                let Pupil { id, name, holder, .. } = self.pupils[place].clone();
                self.tables[number - 1].players[seat] = Some(id);
                self.change_room(number, |room| {
                    room.rename(seat, &name).and_then(|()| room.give_to_person(seat, holder))
                })
            }
            None => Ok(()),
        }
    }
}

impl Table {
    pub(super) fn seat_of(&self, id: PupilId) -> Option<usize> {
        self.players.iter().position(|&player| player == Some(id))
    }

    /// How many rounds its game has shown, if one is running.
    fn rounds_so_far(&self) -> Option<usize> {
        self.room.running().map(|sitting| sitting.game().rounds().len())
    }
}

/// Starts one table's next game.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct StartTable {
    pub table: usize,
}

impl Command<Class> for StartTable {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<Done> {
        class.check_teacher(asker)?;
        if class.table(self.table)?.room.running().is_some() {
            return Err(refusal!(Conflict, "game-running"));
        }
        class.start_table(self.table, world).map(|()| Done {})
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct MovePupil {
    pub pupil: PupilId,
    pub table: usize,
}

impl Command<Class> for MovePupil {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<Done> {
        let place = class.place_for_teacher(asker, self.pupil)?;
        if class.pupils[place].table != Some(self.table) {
            class.leave_table(place, world)?;
            class.join_table(place, self.table, world)?;
        }
        Ok(Done {})
    }
}
