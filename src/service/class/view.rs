//! What the teacher and each pupil see of a class. Neither view holds anyone's mistakes.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::groups::Group;
use super::tables::table_code;
use super::{Class, Pupil, PupilId, StartGames, Table};
use crate::game::{Game, Rules};
use crate::service::room::Settings;
use crate::service::{Absence, Result, TokenHash, World};
use crate::teach::PUZZLES;

const PODIUM_PLACES: usize = 3;

#[derive(Serialize)]
#[serde(untagged)]
pub enum ClassView {
    Teacher(TeacherView),
    Pupil(PupilView),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PupilView {
    #[cfg_attr(test, ts(type = "\"view\""))]
    r#type: &'static str,
    #[serde(flatten)]
    settings: Settings,
    name: String,
    /// Whether they have said today that the place is theirs.
    arrived: bool,
    #[serde(flatten)]
    lesson: Lesson,
    /// How often the class has been seated.
    game: u32,
    /// Their table's code, while their token works there.
    room: Option<String>,
    table: Option<usize>,
    /// Whether a bot is playing for them.
    stand_in: bool,
    /// The first puzzle that they have not tried.
    puzzle_seed: String,
    puzzle_number: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TeacherView {
    #[cfg_attr(test, ts(type = "\"view\""))]
    r#type: &'static str,
    #[serde(flatten)]
    settings: Settings,
    name: Option<String>,
    open: bool,
    groups: Vec<Group>,
    /// How it was last seated.
    seated: Option<StartGames>,
    /// Whether that was on an earlier day.
    seated_earlier: bool,
    #[serde(flatten)]
    lesson: Lesson,
    game: u32,
    pupils: Vec<ListedPupil>,
    /// Those that are in use.
    tables: Vec<TableView>,
    /// Empty until every table has seen its game's end.
    podium: Vec<PodiumPlace>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedPupil {
    id: PupilId,
    name: String,
    table: Option<usize>,
    group: Option<usize>,
    /// Whether anyone holds the place, whether they have been there today, and whether they are marked absent.
    joined: bool,
    seen: bool,
    absent: bool,
    away: bool,
    /// Whether their table is waiting for their pair.
    thinking: bool,
    stand_in: bool,
}

/// What the class as a whole is doing.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Lesson {
    /// Whether its tables are all over, and left from an earlier day.
    tables_are_old: bool,
    /// The minutes that are left of everyone's practice, rounded up.
    practice_minutes: u64,
}

/// A table as far as its phones have shown it, so that a projector gives away no sum and no winner.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TableView {
    number: usize,
    room: String,
    running: bool,
    /// Whether the phones have shown its game's end.
    over: bool,
    rules: Rules,
    round: usize,
    seats: Vec<TableSeat>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TableSeat {
    name: String,
    score: u16,
    winner: bool,
    holds_tie_break: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PodiumPlace {
    /// From 1. Pupils who stand level share one.
    place: usize,
    names: Vec<String>,
    wins: u32,
    points: u32,
}

impl ClassView {
    /// Without the fields that only the pages need, so that those stay free to change.
    pub fn public(&self) -> Value {
        fn remove(object: &mut Value, fields: &[&str]) {
            object.as_object_mut().expect("an object").retain(|field, _| !fields.contains(&field.as_str()));
        }
        fn each<'a>(object: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
            object.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
        }
        let mut view = json!(self);
        remove(
            &mut view,
            &["arrived", "groups", "seated", "seated_earlier", "tables_are_old", "practice_minutes"],
        );
        for pupil in each(&mut view, "pupils") {
            remove(pupil, &["group", "joined", "seen", "absent"]);
        }
        for table in each(&mut view, "tables") {
            remove(table, &["rules"]);
            each(table, "seats").for_each(|seat| remove(seat, &["holds_tie_break"]));
        }
        view
    }
}

impl Class {
    pub fn view(&self, code: &str, asker: Option<&TokenHash>, world: &dyn World) -> Result<ClassView> {
        if self.is_teacher(self.member(asker)?) {
            return Ok(ClassView::Teacher(self.teacher_view(code, world)));
        }
        Ok(ClassView::Pupil(self.pupil_view(code, &self.pupils[self.own_place(asker)?], world)))
    }

    fn table_of(&self, pupil: &Pupil) -> Option<&Table> {
        self.table(pupil.table?).ok()
    }

    pub(super) fn has_stand_in(&self, pupil: &Pupil) -> bool {
        self.table_of(pupil)
            .is_some_and(|table| table.room.running().is_some() && !table.room.knows(&pupil.holder))
    }

    fn lesson(&self, world: &dyn World) -> Lesson {
        Lesson {
            tables_are_old: self.was_seated_before(world.today()) && self.check_no_table_runs().is_ok(),
            practice_minutes: self.practice_until.saturating_sub(world.now()).div_ceil(60_000),
        }
    }

    fn pupil_view(&self, code: &str, pupil: &Pupil, world: &dyn World) -> PupilView {
        let is_seated = self.table_of(pupil).is_some_and(|table| table.room.knows(&pupil.holder));
        PupilView {
            r#type: "view",
            settings: self.blank_table.settings().with_rules(self.rules_of(pupil.group)),
            name: pupil.name.clone(),
            arrived: pupil.seen == Some(world.today()),
            lesson: self.lesson(world),
            game: self.games,
            room: pupil.table.filter(|_| is_seated).map(|number| table_code(code, number)),
            table: pupil.table,
            stand_in: self.has_stand_in(pupil),
            puzzle_seed: (self.puzzle_seed as usize + pupil.puzzles_passed / PUZZLES).to_string(),
            puzzle_number: pupil.puzzles_passed % PUZZLES + 1,
        }
    }

    fn teacher_view(&self, code: &str, world: &dyn World) -> TeacherView {
        let listed = |pupil: &Pupil| ListedPupil {
            id: pupil.id,
            name: pupil.name.clone(),
            table: pupil.table,
            group: pupil.group,
            joined: !pupil.vacant,
            seen: pupil.seen == Some(world.today()),
            absent: pupil.absent == Some(world.today()),
            away: world.absence(&pupil.holder) != Absence::Present,
            thinking: self
                .seat_of(pupil)
                .is_some_and(|(number, seat)| self.tables[number - 1].room.is_thinking(seat)),
            stand_in: self.has_stand_in(pupil),
        };
        let in_use = self.pupils.iter().filter_map(|pupil| pupil.table).sorted().dedup();
        let tables = in_use.filter_map(|number| self.table_view(code, number, world.now())).collect_vec();
        TeacherView {
            r#type: "view",
            settings: self.blank_table.settings(),
            name: self.name.clone(),
            open: self.open,
            groups: self.groups.clone(),
            seated: self.seated.map(|(how, _)| how),
            seated_earlier: self.was_seated_before(world.today()),
            lesson: self.lesson(world),
            game: self.games,
            pupils: self.pupils.iter().map(listed).collect(),
            podium: if tables.iter().all(|table| table.over) { self.podium() } else { Vec::new() },
            tables,
        }
    }

    fn table_view(&self, code: &str, number: usize, now: u64) -> Option<TableView> {
        let table = self.table(number).ok()?;
        let sitting = table.room.sitting()?;
        let (game, rounds) = (sitting.game(), sitting.game().rounds());
        let mut people = self.pupils_at(number).filter_map(|pupil| table.room.seat_of(&pupil.holder));
        let all_answered = people.all(|seat| table.room.has_finished_sums(seat));
        let is_shown = rounds.is_empty() || table.room.has_shown_points(now, all_answered);
        let mut shown = Game::new(*game.rules(), game.players()).ok()?;
        for round in &rounds[..rounds.len() - usize::from(!is_shown)] {
            shown.play(&round.table).ok()?;
        }
        let over = sitting.is_over() && is_shown;
        let seats = sitting.record.players().iter().enumerate().map(|(seat, player)| TableSeat {
            name: player.name().to_owned(),
            score: shown.scores()[seat],
            winner: over && game.winners().contains(&seat),
            holds_tie_break: !over && shown.tie_break_holders().contains(&seat),
        });
        Some(TableView {
            number,
            room: table_code(code, number),
            running: !sitting.is_over(),
            over,
            rules: *game.rules(),
            round: shown.rounds().len() + usize::from(!over),
            seats: seats.collect(),
        })
    }

    fn podium(&self) -> Vec<PodiumPlace> {
        let played = self.pupils.iter().filter_map(|pupil| Some((pupil.standing()?, &pupil.name)));
        let ranked = played.sorted_by_key(|&(standing, _)| Reverse(standing)).collect_vec();
        let (mut podium, mut place) = (Vec::new(), 1);
        for level in ranked.chunk_by(|one, other| one.0 == other.0) {
            if place > PODIUM_PLACES {
                break;
            }
            let ((wins, points), names) = (level[0].0, level.iter().map(|&(_, name)| name.clone()).collect());
            podium.push(PodiumPlace { place, names, wins, points });
            place += level.len();
        }
        podium
    }
}
