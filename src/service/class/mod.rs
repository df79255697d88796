//! A class: its pupils, its tables and their results, as one thing that changes all at once.
//!
//! Its JSON form is stored, so a new field needs a default and an old one keeps its meaning.

mod past;
mod pupils;
mod results;
mod seating;
mod tables;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::room::{Command, Done, Room, RoomOptions};
use super::{Result, TokenHash, World, refusal};
pub use past::PastGame;
pub use pupils::{
    ClaimPlace, Door, Enrol, JoinClass, NewLink, PupilToken, Remove, Rename, StandIn, TakeSeatBack,
};
pub use results::{CountAnswer, CountPuzzle, Results};
pub use seating::{MovePupil, StartGames, StartTable};
pub use tables::{AtTable, StopTables, TableCommand, split_table_code};
pub use view::ClassView;
#[cfg(test)]
pub(super) use view::{PupilView, TeacherView};

pub const MAX_PUPILS: usize = 200;

/// A pupil's number in the order of joining. It is never given out again.
type PupilId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// A room without chairs, which holds the teacher's token and the settings. Each table starts as its copy.
    blank_table: Room,
    /// Whether newcomers may join.
    open: bool,
    pupils: Vec<Pupil>,
    last_id: PupilId,
    /// A table that is no longer needed stays, so that its number and its code do.
    tables: Vec<Table>,
    /// How often the whole class has been seated.
    games: u32,
    facts: Vec<results::FactCount>,
    /// The seed of the pupils' first set of puzzles. Later sets count up from it.
    puzzle_seed: u32,
    /// Games that have ended since the class was last stored.
    #[serde(skip)]
    ended: Vec<PastGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pupil {
    id: PupilId,
    name: String,
    holder: TokenHash,
    /// The number of their table.
    table: Option<usize>,
    tally: results::PupilTally,
    /// How far they have got, over all sets. Only an attempt beyond it is a first try.
    puzzles_passed: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    /// Shared between copies of the class, so that a move copies only its own table.
    room: Arc<Room>,
    /// Whose each seat is in the room's last game. A bot that stands in for a pupil changes nothing here.
    players: Vec<Option<PupilId>>,
    /// The game, round and pupil of each first answer, in the last two games.
    answered: BTreeSet<(u32, usize, PupilId)>,
}

/// What the teacher of a new class is told.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassOpened {
    /// Its code. The front end fills it in, since only it knows which are free.
    pub class: String,
    pub token: String,
}

impl Class {
    pub fn open(options: RoomOptions, world: &dyn World) -> Result<(Self, ClassOpened)> {
        // A room's host may give a name to play. A teacher never plays.
        let options = RoomOptions { name: None, work_it_out: options.work_it_out.or(Some(true)), ..options };
        let (blank_table, opened) = Room::open(options, world)?;
        let class = Self {
            blank_table,
            open: true,
            pupils: Vec::new(),
            last_id: 0,
            tables: Vec::new(),
            games: 0,
            facts: Vec::new(),
            puzzle_seed: (world.random() % 1_000_000) as u32,
            ended: Vec::new(),
        };
        Ok((class, ClassOpened { class: String::new(), token: opened.token }))
    }

    /// Whether a token works here.
    pub fn knows(&self, holder: &TokenHash) -> bool {
        self.is_teacher(holder) || self.pupils.iter().any(|pupil| pupil.holder == *holder)
    }

    fn is_teacher(&self, holder: &TokenHash) -> bool {
        self.blank_table.knows(holder)
    }

    fn member<'a>(&self, asker: Option<&'a TokenHash>) -> Result<&'a TokenHash> {
        let asker = asker.ok_or_else(|| refusal!(Unauthorized, "token-missing"))?;
        if self.knows(asker) { Ok(asker) } else { Err(refusal!(Unauthorized, "token-unknown")) }
    }

    pub fn check_teacher(&self, asker: Option<&TokenHash>) -> Result<()> {
        if self.is_teacher(self.member(asker)?) { Ok(()) } else { Err(refusal!(Forbidden, "teacher-only")) }
    }

    /// The asker's place in the list of pupils.
    fn own_place(&self, asker: Option<&TokenHash>) -> Result<usize> {
        let holder = self.member(asker)?;
        self.pupils
            .iter()
            .position(|pupil| pupil.holder == *holder)
            .ok_or_else(|| refusal!(Forbidden, "pupil-only"))
    }

    /// A pupil's place in the list, for the teacher to act on.
    fn place_for_teacher(&self, asker: Option<&TokenHash>, id: PupilId) -> Result<usize> {
        self.check_teacher(asker)?;
        self.pupils.iter().position(|pupil| pupil.id == id).ok_or_else(|| refusal!(NotFound, "no-such-pupil"))
    }

    fn pupil(&self, id: PupilId) -> Option<&Pupil> {
        self.pupils.iter().find(|pupil| pupil.id == id)
    }
}

/// Changes the settings of every table, or of none.
impl Command<Class> for RoomOptions {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<Done> {
        class.check_teacher(asker)?;
        for table in &mut class.tables {
            self.clone().run(Arc::make_mut(&mut table.room), asker, world)?;
        }
        self.run(&mut class.blank_table, asker, world)
    }
}
