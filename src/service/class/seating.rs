//! Who sits at which table.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Class, Pupil, PupilId, Table};
use crate::chance::stream;
use crate::game::MAX_PLAYERS;
use crate::service::facts::Day;
use crate::service::room::{Command, Done, Started};
use crate::service::{Result, TokenHash, World, refusal};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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

/// Seats everyone who is present, each group by itself, and starts every table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
        let today = world.today();
        if !class.pupils.iter().any(|pupil| pupil.is_present(today)) {
            return Err(refusal!(Conflict, "class-empty"));
        }
        class.check_no_table_runs()?;
        for number in class.table_numbers() {
            class.close_table(number)?;
        }
        match self.seating {
            Seating::Keep => class.seat_newcomers(self.table_size, today),
            seating => class.seat_afresh(self.table_size, seating, world),
        }
        for number in class.pupils.iter().filter_map(|pupil| pupil.table).sorted().dedup().collect_vec() {
            class.start_table(number, world)?;
        }
        class.games += 1;
        class.note_seating(Some(self), today);
        Ok(Started { game: class.games })
    }
}

impl Class {
    /// Whether its last seating was on an earlier day.
    pub(super) fn was_seated_before(&self, today: Day) -> bool {
        self.seated.is_some_and(|(_, day)| day != today)
    }

    /// A day's first game starts the standing afresh.
    fn note_seating(&mut self, how: Option<StartGames>, today: Day) {
        if self.was_seated_before(today) {
            self.pupils.iter_mut().for_each(|pupil| pupil.before_lesson = pupil.tally);
        }
        self.seated = how.map(|how| (how, today));
    }

    pub(super) fn pupils_at(&self, number: usize) -> impl Iterator<Item = &Pupil> {
        self.pupils.iter().filter(move |pupil| pupil.table == Some(number))
    }

    /// For each group, as few tables as that size allows, the larger ones first.
    fn seat_afresh(&mut self, size: usize, seating: Seating, world: &dyn World) {
        self.pupils.iter_mut().for_each(|pupil| pupil.table = None);
        let mut order = self.pupils.iter_mut().filter(|pupil| pupil.is_present(world.today())).collect_vec();
        order.shuffle(&mut stream(world.random(), &[]));
        let standing = |pupil: &Pupil| (seating == Seating::Standing).then(|| Reverse(pupil.standing()));
        order.sort_by_key(|pupil| (pupil.group, standing(pupil)));
        let mut used = 0;
        for group in order.chunk_by_mut(|one, other| one.group == other.group) {
            let tables = group.len().div_ceil(size);
            let numbers = (used + 1..=used + tables).cycle().take(group.len()).sorted();
            group.iter_mut().zip(numbers).for_each(|(pupil, number)| pupil.table = Some(number));
            used += tables;
        }
    }

    /// Each goes to their group's smallest table that has room, or else to one that is not in use.
    fn seat_newcomers(&mut self, size: usize, today: Day) {
        for place in 0..self.pupils.len() {
            let pupil = &self.pupils[place];
            if !pupil.is_present(today)
                || pupil.table.is_some_and(|number| self.group_at(number) != pupil.group)
            {
                self.pupils[place].table = None;
            }
        }
        for place in 0..self.pupils.len() {
            let pupil = &self.pupils[place];
            if pupil.table.is_none() && pupil.is_present(today) {
                let counts = (1..=self.pupils.len()).map(|number| (self.pupils_at(number).count(), number));
                let suits = |&(count, number): &_| {
                    count == 0 || (count < size && self.group_at(number) == pupil.group)
                };
                let best = counts.filter(suits).min_by_key(|&(count, _)| (count == 0, count));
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
            self.tables.push(Table {
                room,
                players: Vec::new(),
                played_by_bots: [].into(),
                answered: [].into(),
            });
        }
        self.stop_table(number)?;
        for pupil in self.pupils.iter_mut().filter(|pupil| !pupil.is_present(world.today())) {
            pupil.table.take_if(|table| *table == number);
        }
        let pupils = self.pupils_at(number).cloned().collect_vec();
        if pupils.is_empty() {
            return self.close_table(number);
        }
        let people = pupils.iter().map(|pupil| (pupil.name.as_str(), &pupil.holder)).collect_vec();
        let rules = self.rules_of(self.group_at(number));
        self.change_room(number, |room| room.start_for(&people, rules, world))?;
        self.practice_until = 0;

        let table = &mut self.tables[number - 1];
        let sitting = table.room.sitting().expect("it has just started");
        table.players =
            (0..sitting.game().players()).map(|seat| pupils.get(seat).map(|pupil| pupil.id)).collect();
        table.played_by_bots.clear();
        table.answered.retain(|&(game, ..)| game + 1 >= sitting.number);
        Ok(())
    }

    /// A pupil's table and their seat in its last game, if they have one.
    pub(super) fn seat_of(&self, pupil: &Pupil) -> Option<(usize, usize)> {
        let number = pupil.table?;
        Some((number, self.table(number).ok()?.seat_of(pupil.id)?))
    }

    pub(super) fn is_playing(&self, pupil: &Pupil) -> bool {
        self.seat_of(pupil).is_some_and(|(number, _)| self.tables[number - 1].rounds_so_far().is_some())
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
        class.note_seating(class.seated.map(|(how, _)| how), world.today());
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
        if !class.pupils[place].is_present(world.today()) {
            return Err(refusal!(Conflict, "pupil-not-here", name = &class.pupils[place].name));
        }
        if class.pupils[place].table != Some(self.table) {
            class.leave_table(place, world)?;
            class.join_table(place, self.table, world)?;
        }
        Ok(Done {})
    }
}
