//! Joining a class, and what can be done about one pupil.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::past::nameless;
use super::{Class, MAX_PUPILS, Pupil, PupilId};
use crate::service::room::{Command, Done, checked_name};
use crate::service::secret::unguessable;
use crate::service::{Result, TokenHash, World, refusal};

/// A name as the eye takes it.
fn looks(name: &str) -> String {
    let shows = |sign: &char| !sign.is_whitespace() && sign.width().is_some_and(|width| width > 0);
    name.nfkc().filter(shows).flat_map(char::to_lowercase).collect()
}

impl Class {
    fn add_pupil(&mut self, name: &str, holder: TokenHash) -> Result<()> {
        let name = checked_name(name)?;
        if !self.open {
            return Err(refusal!(Forbidden, "class-closed"));
        }
        if self.pupils.len() == MAX_PUPILS {
            return Err(refusal!(Conflict, "class-full", limit = MAX_PUPILS));
        }
        self.last_id += 1;
        self.pupils.push(Pupil {
            id: self.last_id,
            name,
            holder,
            table: None,
            tally: Default::default(),
            puzzles_passed: 0,
        });
        Ok(())
    }

    /// Results tell pupils apart by name. A newcomer's page cannot check that, since it may not see the others.
    fn check_name_is_free(&self, name: &str, except: Option<PupilId>) -> Result<()> {
        let wanted = looks(name);
        if self.pupils.iter().any(|pupil| Some(pupil.id) != except && looks(&pupil.name) == wanted) {
            return Err(refusal!(Conflict, "pupil-name-taken", name = name.trim()));
        }
        Ok(())
    }

    /// Renames the pupil's seat in each table's last game.
    fn rename_seats(&mut self, id: PupilId, name: impl Fn(usize) -> String) -> Result<()> {
        for number in self.table_numbers() {
            if let Some(seat) = self.table(number)?.seat_of(id) {
                self.change_room(number, |room| room.rename(seat, &name(seat)))?;
            }
        }
        Ok(())
    }

    /// The old token stops working, in the class and at its table. The new one chooses this round's pair afresh.
    fn change_token(&mut self, place: usize, holder: TokenHash) -> Result<()> {
        self.pupils[place].holder = holder.clone();
        let Some((number, seat)) = self.seat_of(&self.pupils[place]) else { return Ok(()) };
        self.change_room(number, |room| room.give_to_person(seat, holder))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enrol {
    pub name: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PupilToken {
    pub token: String,
}

impl Command<Class> for Enrol {
    type Reply = PupilToken;

    fn run(self, class: &mut Class, _: Option<&TokenHash>, world: &dyn World) -> Result<PupilToken> {
        let token = unguessable(world);
        class.add_pupil(&self.name, TokenHash::of(&token)).map(|()| PupilToken { token })
    }
}

/// As [`Enrol`], with a token that the page has picked. So it is safe to send again if its answer is lost.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JoinClass {
    pub name: String,
    pub token: String,
}

impl Command<Class> for JoinClass {
    type Reply = Done;

    fn run(self, class: &mut Class, _: Option<&TokenHash>, _: &dyn World) -> Result<Done> {
        let holder = TokenHash::of(&self.token);
        if !class.knows(&holder) {
            class.add_pupil(&self.name, holder)?;
            class.check_name_is_free(&self.name, Some(class.last_id))?;
        }
        Ok(Done {})
    }
}

/// Opens the class to newcomers, or closes it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Door {
    pub open: bool,
}

impl Command<Class> for Door {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, _: &dyn World) -> Result<Done> {
        class.check_teacher(asker)?;
        class.open = self.open;
        Ok(Done {})
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rename {
    pub pupil: PupilId,
    pub name: String,
}

impl Command<Class> for Rename {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, _: &dyn World) -> Result<Done> {
        let place = class.place_for_teacher(asker, self.pupil)?;
        let name = checked_name(&self.name)?;
        class.check_name_is_free(&name, Some(self.pupil))?;
        class.rename_seats(self.pupil, |_| name.clone())?;
        class.pupils[place].name = name;
        Ok(Done {})
    }
}

/// Erases a pupil's name and results.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remove {
    pub pupil: PupilId,
}

impl Command<Class> for Remove {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<Done> {
        let place = class.place_for_teacher(asker, self.pupil)?;
        class.leave_table(place, world)?;
        class.rename_seats(self.pupil, |seat| nameless(seat, world.lang()))?;
        class.pupils.remove(place);
        Ok(Done {})
    }
}

/// Gives a place back to a pupil who has changed device.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewLink {
    pub pupil: PupilId,
}

impl Command<Class> for NewLink {
    type Reply = PupilToken;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, world: &dyn World) -> Result<PupilToken> {
        let (place, token) = (class.place_for_teacher(asker, self.pupil)?, unguessable(world));
        class.change_token(place, TokenHash::of(&token)).map(|()| PupilToken { token })
    }
}

/// Uses up the token of a [`NewLink`], which others may have seen. The page picks the new one.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClaimPlace {
    pub token: String,
}

impl Command<Class> for ClaimPlace {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, _: &dyn World) -> Result<Done> {
        let (place, holder) = (class.own_place(asker)?, TokenHash::of(&self.token));
        if class.knows(&holder) {
            return Err(refusal!(Conflict, "seat-changed"));
        }
        class.change_token(place, holder).map(|()| Done {})
    }
}

/// Lets a bot play for a pupil until they are back, or the game ends.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StandIn {
    pub pupil: PupilId,
}

impl Command<Class> for StandIn {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, _: &dyn World) -> Result<Done> {
        let place = class.place_for_teacher(asker, self.pupil)?;
        if let Some((number, seat)) = class.seat_of(&class.pupils[place]) {
            class.change_room(number, |room| room.stand_in(seat))?;
        }
        Ok(Done {})
    }
}

/// Ends a [`StandIn`].
#[derive(Deserialize)]
pub struct TakeSeatBack {}

impl Command<Class> for TakeSeatBack {
    type Reply = Done;

    fn run(self, class: &mut Class, asker: Option<&TokenHash>, _: &dyn World) -> Result<Done> {
        let place = class.own_place(asker)?;
        if class.has_stand_in(&class.pupils[place]) {
            class.change_token(place, class.pupils[place].holder.clone())?;
        }
        Ok(Done {})
    }
}
