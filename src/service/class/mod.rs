//! A class: its pupils, its tables and their results, as one thing that changes all at once.
//!
//! The JSON of its [parts] is stored, so a new field needs a default and an old one keeps its meaning.

mod evidence;
mod file;
mod groups;
mod joining;
mod parts;
mod past;
mod practice;
mod pupils;
mod results;
mod seating;
mod tables;
#[cfg(test)]
mod tests;
mod view;
mod work;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::facts::Day;
use super::room::{Command, Done, Room, RoomOptions};
use super::{Result, TokenHash, World, json, refusal};
use crate::text::is_control;
#[cfg(test)]
pub(super) use evidence::{Evidence, PupilDetail};
pub use groups::{GroupByWeakest, SetGroups};
pub use joining::{AddToList, Arrive, Door, Enrol, FreePlace, GiveUpPlace, JoinClass};
#[cfg(test)]
pub(super) use joining::{Entrance, PupilToken};
pub use parts::{Changes, Part};
pub use past::PastGame;
pub use practice::{Practise, StartPractice};
pub use pupils::{Attendance, ClaimPlace, NewLink, Remove, Rename, StandIn, TakeSeatBack};
pub use seating::{MovePupil, StartGames, StartTable};
pub use tables::{AtTable, StopTables, TableCommand, split_table_code};
pub use view::ClassView;
#[cfg(test)]
pub(super) use view::{PupilView, TeacherView};
pub use work::{CountAnswer, CountPuzzle};

const MAX_CLASS_NAME: usize = 60;

pub const MAX_PUPILS: usize = 200;

/// A pupil's number in the order of joining. It is never given out again.
type PupilId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// A room without chairs, which holds the teacher's token and the settings. Each table starts as its copy.
    blank_table: Room,
    name: Option<String>,
    /// Whether pupils may join.
    open: bool,
    /// Whether they can only take a place that the teacher has listed.
    #[serde(default)]
    has_list: bool,
    #[serde(skip)]
    pupils: Vec<Pupil>,
    #[serde(default)]
    groups: Vec<groups::Group>,
    last_id: PupilId,
    /// A table that is no longer needed stays, so that its number and its code do.
    #[serde(skip)]
    tables: Vec<Table>,
    /// How often the whole class has been seated.
    games: u32,
    /// How it was last seated, and on which day.
    seated: Option<(StartGames, Day)>,
    /// Until when everyone practises, in milliseconds since 1970.
    #[serde(default)]
    practice_until: u64,
    /// Counts from version 2 of the database, which did not say whose they were.
    facts: Vec<work::FactCount>,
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
    /// Whether the place waits for its pupil. Nobody has its token then.
    #[serde(default)]
    vacant: bool,
    /// The token of a link that the teacher has handed out, until it is used.
    invited: Option<TokenHash>,
    /// The last day on which they were there, and the last for which they were marked absent.
    seen: Option<Day>,
    absent: Option<Day>,
    group: Option<usize>,
    tally: work::PupilTally,
    /// The tally before the latest day on which the class was seated.
    #[serde(default)]
    before_lesson: work::PupilTally,
    /// How far they have got, over all sets. Only an attempt beyond it is a first try.
    puzzles_passed: usize,
    /// The ids of their latest answers in practice.
    #[serde(default)]
    practised: Vec<u32>,
    #[serde(skip)]
    knowledge: Arc<work::Knowledge>,
    #[serde(skip)]
    days: Arc<work::Days>,
}

impl Pupil {
    fn vacant(id: PupilId, name: String, holder: TokenHash) -> Self {
        Self {
            id,
            name,
            holder,
            table: None,
            vacant: true,
            invited: None,
            seen: None,
            absent: None,
            group: None,
            tally: Default::default(),
            before_lesson: Default::default(),
            puzzles_passed: 0,
            practised: Vec::new(),
            knowledge: Arc::default(),
            days: Arc::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    /// Shared between copies of the class, so that a move copies only its own table.
    room: Arc<Room>,
    /// Whose each seat is in the room's last game. A bot that stands in for a pupil changes nothing here.
    players: Vec<Option<PupilId>>,
    /// The seats of that game for which a bot has played a round.
    #[serde(default)]
    played_by_bots: BTreeSet<usize>,
    /// The game, round and pupil of totals that version 2 of the database counted. The room does not know of those.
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

/// A room's options, where `name` is the class's, and a list of pupils.
#[derive(Default)]
pub struct ClassOptions {
    settings: RoomOptions,
    roster: Vec<String>,
}

impl ClassOptions {
    /// serde cannot both share a room's fields and refuse unknown ones, so the list is taken out first.
    pub fn read(body: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Listed {
            roster: Option<Vec<String>>,
        }
        let (Listed { roster }, mut rest) = (json::read(body)?, json::read::<Map<String, Value>>(body)?);
        rest.remove("roster");
        Ok(Self { settings: json::read(json::write(&rest).as_bytes())?, roster: roster.unwrap_or_default() })
    }
}

impl Class {
    pub fn open(
        ClassOptions { settings, roster }: ClassOptions,
        world: &dyn World,
    ) -> Result<(Self, ClassOpened)> {
        // A room's host who gives a name plays. A teacher never does.
        let options =
            RoomOptions { name: None, work_it_out: settings.work_it_out.or(Some(true)), ..settings };
        let (blank_table, opened) = Room::open(options, world)?;
        let mut class = Self {
            blank_table,
            name: None,
            open: true,
            has_list: false,
            groups: Vec::new(),
            pupils: Vec::new(),
            last_id: 0,
            tables: Vec::new(),
            games: 0,
            seated: None,
            practice_until: 0,
            facts: Vec::new(),
            puzzle_seed: (world.random() % 1_000_000) as u32,
            ended: Vec::new(),
        };
        class.set_name(settings.name)?;
        class.add_to_list(&roster, world)?;
        Ok((class, ClassOpened { class: String::new(), token: opened.token }))
    }

    fn set_name(&mut self, name: Option<String>) -> Result<()> {
        self.name = name.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty());
        let is_unfit = |name: &String| name.chars().count() > MAX_CLASS_NAME || name.chars().any(is_control);
        if self.name.as_ref().is_some_and(is_unfit) {
            return Err(refusal!(BadRequest, "class-name-unfit", limit = MAX_CLASS_NAME));
        }
        Ok(())
    }

    /// Whether its tables may show their names to someone with this token, or with none.
    pub fn shows_names_to(&self, holder: Option<&TokenHash>) -> bool {
        self.open || holder.is_some_and(|holder| self.knows(holder))
    }

    /// Whether a token works here.
    pub fn knows(&self, holder: &TokenHash) -> bool {
        self.is_teacher(holder)
            || self
                .pupils
                .iter()
                .any(|pupil| pupil.holder == *holder || pupil.invited.as_ref() == Some(holder))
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

/// Changes the class's name, and the settings of every table or of none.
impl Command<Class> for RoomOptions {
    type Reply = Done;

    fn run(mut self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<Done> {
        class.check_teacher(asker)?;
        if let Some(name) = self.name.take() {
            class.set_name(Some(name))?;
        }
        // A table gets its rules when its game starts, since its group may have other cards.
        for table in &mut class.tables {
            Self { rules: None, ..self.clone() }.run(Arc::make_mut(&mut table.room), asker, world)?;
        }
        let rules = class.rules_of(None);
        self.run(&mut class.blank_table, asker, world)?;
        if class.rules_of(None) != rules {
            class.check_no_table_runs()?;
        }
        Ok(Done {})
    }
}
