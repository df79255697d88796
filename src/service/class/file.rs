//! A class as a file, for moving it to another computer. It has the names and the results, but no token and no game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::groups::Group;
use super::work::{DayTally, Days, FactCount, Knowledge, PupilTally};
use super::{Class, ClassOpened, ClassOptions, Pupil};
use crate::service::room::RoomOptions;
use crate::service::{Refusal, Result, TokenHash, World, json, refusal};
use crate::text::{Value, excerpt};

const KIND: &str = "dss-class";

/// Every later release must still read it.
const FORMAT: u32 = 1;

/// Beyond any real count or date, and far from overflowing.
const MAX_COUNT: u32 = 50_000_000;

#[derive(Deserialize)]
struct Heading {
    kind: String,
    format: u32,
}

/// It is written with a room's settings, and read as the options for a new one.
#[derive(Serialize, Deserialize)]
struct ClassFile<Settings> {
    kind: String,
    format: u32,
    name: Option<String>,
    settings: Settings,
    has_list: bool,
    games: u32,
    groups: Vec<Group>,
    facts: Vec<FactCount>,
    pupils: Vec<SavedPupil>,
}

#[derive(Serialize, Deserialize)]
struct SavedPupil {
    name: String,
    group: Option<usize>,
    tally: PupilTally,
    knowledge: Arc<Knowledge>,
    days: Arc<Days>,
}

/// Whether each count is possible, and no more than the one that it is a part of.
fn are_possible(parts_and_wholes: &[[u32; 2]]) -> bool {
    parts_and_wholes.iter().all(|&[part, whole]| part <= whole && whole <= MAX_COUNT)
}

fn are_possible_facts(counts: &[FactCount]) -> bool {
    counts.iter().all(|count| count.fact.by > 0 && are_possible(&[[count.missed, count.asked]]))
}

impl SavedPupil {
    fn is_possible(&self, groups: usize) -> bool {
        let PupilTally { games, wins, points, answers, right } = self.tally;
        let is_possible_day = |(&day, &DayTally { games, answers, right, asked, missed, skipped })| {
            are_possible(&[[right, answers], [missed, asked], [0, games], [0, skipped], [0, day]])
        };
        are_possible(&[[wins, games], [right, answers], [0, points]])
            && are_possible_facts(&self.knowledge.implied)
            && self.days.iter().all(is_possible_day)
            && self.group.is_none_or(|group| group < groups)
    }
}

fn damaged(cause: impl Into<Value>) -> Refusal {
    refusal!(BadRequest, "class-file-damaged", cause = cause.into())
}

impl Class {
    pub fn to_file(&self, asker: Option<&TokenHash>) -> Result<String> {
        self.check_teacher(asker)?;
        let saved = |Pupil { name, group, tally, knowledge, days, .. }| SavedPupil {
            name,
            group,
            tally,
            knowledge,
            days,
        };
        Ok(json::write(&ClassFile {
            kind: KIND.to_owned(),
            format: FORMAT,
            name: self.name.clone(),
            settings: self.blank_table.settings(),
            has_list: self.has_list,
            games: self.games,
            groups: self.groups.clone(),
            facts: self.facts.clone(),
            pupils: self.pupils.iter().cloned().map(saved).collect(),
        }))
    }

    /// A new class, whose places all wait to be taken.
    pub fn from_file(file: &[u8], world: &dyn World) -> Result<(Self, ClassOpened)> {
        match serde_json::from_slice::<Heading>(file).ok().filter(|heading| heading.kind == KIND) {
            None => return Err(refusal!(BadRequest, "class-file-foreign")),
            Some(Heading { format: FORMAT, .. }) => {}
            Some(Heading { format, .. }) => {
                return Err(refusal!(BadRequest, "class-file-newer", format = format));
            }
        }
        let file: ClassFile<RoomOptions> =
            serde_json::from_slice(file).map_err(|cause| damaged(excerpt(&cause.to_string())))?;
        let is_possible = |pupil: &SavedPupil| pupil.is_possible(file.groups.len());
        if !(file.pupils.iter().all(is_possible)
            && are_possible_facts(&file.facts)
            && file.games <= MAX_COUNT)
        {
            return Err(damaged(crate::message!("class-file-impossible")));
        }

        let settings = RoomOptions { name: file.name, ..file.settings };
        let (mut class, opened) = Self::open(ClassOptions { settings, roster: Vec::new() }, world)?;
        (class.games, class.facts) = (file.games, file.facts);
        for SavedPupil { name, group, tally, knowledge, days } in file.pupils {
            if file.has_list {
                class.add_to_list(&[name], world)?;
            } else {
                class.add_place(&name, world)?;
            }
            let pupil = class.pupils.last_mut().expect("one was just added");
            (pupil.group, pupil.tally, pupil.knowledge, pupil.days) = (group, tally, knowledge, days);
            pupil.before_lesson = tally;
        }
        class.set_groups(file.groups, |pupil| pupil.group)?;
        Ok((class, opened))
    }
}
