//! Who may do what in a room.

use super::{Command, Done, Room};
use crate::service::{Absence, Result, TokenHash, World, refusal};

impl Room {
    /// The asker, if their token works here. Tokens are withdrawn, so this is looked up at each change.
    pub fn member<'a>(&self, asker: Option<&'a TokenHash>) -> Result<&'a TokenHash> {
        let asker = asker.ok_or_else(|| refusal!(Unauthorized, "token-missing"))?;
        if self.knows(asker) { Ok(asker) } else { Err(refusal!(Unauthorized, "token-unknown")) }
    }

    pub(super) fn own_seat(&self, asker: Option<&TokenHash>) -> Result<usize> {
        self.seat_of(self.member(asker)?).ok_or_else(|| refusal!(Forbidden, "not-seated"))
    }

    /// The host, and a deputy for as long as they have a seat.
    fn hosts(&self) -> impl Iterator<Item = &TokenHash> {
        [&self.host].into_iter().chain(self.deputy.iter().filter(|deputy| self.knows(deputy)))
    }

    pub(super) fn is_host(&self, holder: &TokenHash) -> bool {
        self.hosts().any(|host| host == holder)
    }

    pub(super) fn host_absence(&self, world: &dyn World) -> Absence {
        self.hosts().map(|host| world.absence(host)).min().expect("there is a host")
    }

    pub(in crate::service) fn check_host(&self, asker: Option<&TokenHash>) -> Result<()> {
        if self.is_host(self.member(asker)?) { Ok(()) } else { Err(refusal!(Forbidden, "host-only")) }
    }

    /// While the host is away, the other players may do what it takes to go on, and no more.
    pub(super) fn check_may_unfreeze(&self, asker: Option<&TokenHash>, world: &dyn World) -> Result<()> {
        self.member(asker)?;
        if self.host_absence(world) == Absence::Present { self.check_host(asker) } else { Ok(()) }
    }

    /// Whether this is the host, back at a room that a deputy runs. [`HostReturns`] is then due.
    pub fn is_returning_host(&self, holder: &TokenHash) -> bool {
        self.deputy.is_some() && *holder == self.host
    }
}

/// Makes a player the deputy of a host who is gone.
pub struct TakeOver;

impl Command for TakeOver {
    type Reply = Done;

    fn run(self, room: &mut Room, asker: Option<&TokenHash>, world: &dyn World) -> Result<Done> {
        if room.check_host(asker).is_ok() {
            return Ok(Done {});
        }
        let chair = &room.chairs[room.own_seat(asker)?];
        if chair.stranger {
            return Err(refusal!(Forbidden, "take-over-stranger"));
        }
        if room.host_absence(world) < Absence::Gone {
            return Err(refusal!(Conflict, "take-over-early"));
        }
        room.deputy = asker.cloned();
        Ok(Done {})
    }
}

/// Ends a deputy's term.
pub struct HostReturns;

impl Command for HostReturns {
    type Reply = Done;

    fn run(self, room: &mut Room, asker: Option<&TokenHash>, _: &dyn World) -> Result<Done> {
        if room.is_returning_host(room.member(asker)?) {
            room.deputy = None;
        }
        Ok(Done {})
    }
}
