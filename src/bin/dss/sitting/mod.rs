//! One game in the terminal: on a full screen, or line by line.

mod choosing;
mod draw;
pub mod lines;
mod reveal;
pub mod screen;

use std::path::PathBuf;

use dss::internal::{Hint, hint};
use dss::text::printable;
use dss::{Bots, Game, Pair, Record, Seat};
use itertools::Itertools;

use crate::failure::Outcome;
use crate::files;
use crate::language::say;
use crate::reading::read_record;

/// The game, its bots, and the file that keeps every finished round.
pub struct Sitting {
    record: Record,
    bots: Bots,
    seed: u64,
    save: Option<PathBuf>,
    /// Whether the file holds this game.
    saved: bool,
}

impl Sitting {
    pub fn new(record: Record, seed: u64, save: Option<PathBuf>) -> Outcome<Self> {
        let mut sitting =
            Self { bots: Bots::new(record.game().rules(), seed)?, saved: false, record, seed, save };
        match &sitting.save {
            // An earlier game in the file is not given up for one that has no round yet.
            Some(path) if path.exists() && sitting.game().rounds().is_empty() => files::check_writable(path)?,
            Some(path) if path.is_file() && read_record(path).is_ok_and(|kept| kept == sitting.record) => {
                sitting.saved = true
            }
            _ => sitting.store()?,
        }
        Ok(sitting)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &Game {
        self.record.game()
    }

    fn name(&self, seat: usize) -> String {
        printable(self.record.players()[seat].name())
    }

    pub fn humans(&self) -> Vec<usize> {
        self.record.players().iter().positions(|player| *player.seat() == Seat::Human).collect()
    }

    fn hint(&self, seat: usize) -> Outcome<Hint> {
        Ok(hint(&self.bots, self.game().view(seat))?)
    }

    /// Reveals a round, given the people's pairs in seat order. It is saved before anyone sees it.
    pub fn play_round(&mut self, chosen: &[Pair]) -> Outcome {
        let mut chosen = chosen.iter().copied();
        let table = self.record.players().iter().enumerate().map(|(place, player)| match player.seat() {
            Seat::Human => Ok(chosen.next().expect("a pair for each person")),
            seat => self.bots.choose(seat, self.game().view(place), self.seed),
        });
        let table = table.collect::<Result<Vec<_>, _>>()?;
        self.record.play(&table)?;
        self.store()
    }

    fn store(&mut self) -> Outcome {
        if let Some(path) = &self.save {
            files::replace(path, self.record.to_json().as_bytes())?;
            self.saved = true;
        }
        Ok(())
    }

    /// Said before the first round, while quitting still keeps what is in the file.
    fn warning(&self) -> Option<String> {
        let path = self.save.as_ref().filter(|path| !self.saved && path.is_file())?;
        Some(say!("save-replaces", path = path.display().to_string()))
    }

    /// The seed, and how to go on from here.
    pub fn parting_words(&self) -> Vec<String> {
        let has_bots = self.record.players().iter().any(|player| matches!(player.seat(), Seat::Bot(_)));
        let next = self.save.as_ref().filter(|_| self.saved).map(|path| {
            let path = path.display().to_string();
            if self.game().is_finished() {
                say!("saved-finished", path = path)
            } else {
                say!("saved-unfinished", path = path)
            }
        });
        has_bots.then(|| say!("seed-used", seed = self.seed)).into_iter().chain(next).collect()
    }
}
