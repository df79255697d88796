//! One game in the terminal: on a full screen, or line by line.

mod choosing;
mod draw;
mod keys;
pub mod lines;
mod reveal;
pub mod screen;

use std::path::{Path, PathBuf};

use crate::analysis::{ADVICE_SEED, Commentary, review_with};
use crate::teach::{Hint, hint};
use crate::text::{printable, texts};
use crate::words::{level_totals, names, spare_cards};
use crate::{Bots, Game, Pair, Record, Seat, TieBreak};
use itertools::Itertools;

use crate::cli::failure::Outcome;
use crate::cli::files;
use crate::cli::language::{lang, say};
use crate::cli::review_text;
use crate::reading::read_record;

/// The game, its bots, and the file that keeps every finished round.
pub struct TerminalGame {
    record: Record,
    /// Their search has the seed of reviews, so that the review agrees with the hints.
    bots: Bots,
    /// For the bots' draws in this game.
    seed: u64,
    save: Option<PathBuf>,
    /// Whether the file holds this game.
    saved: bool,
    /// Of the games just before this one.
    ties_in_a_row: usize,
}

impl TerminalGame {
    pub fn new(record: Record, seed: u64, save: Option<PathBuf>) -> Outcome<Self> {
        let mut playing = Self {
            bots: Bots::new(record.game().rules(), ADVICE_SEED)?,
            saved: false,
            ties_in_a_row: 0,
            record,
            seed,
            save,
        };
        match &playing.save {
            // An earlier game in the file is not given up for one that has no round yet.
            Some(path) if path.exists() && playing.game().rounds().is_empty() => files::check_writable(path)?,
            Some(path) if path.is_file() && read_record(path).is_ok_and(|kept| kept == playing.record) => {
                playing.saved = true
            }
            _ => playing.store()?,
        }
        Ok(playing)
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
        Ok(hint(&self.bots, self.game().view(seat), &crate::quietly)?)
    }

    fn review(&self) -> Outcome<String> {
        let review = review_with(&self.bots, self.game(), &crate::quietly)?;
        Ok(review_text::text(&self.record, &review, &Commentary::new(&self.bots, self.game(), &review)))
    }

    /// What follows the result of a game.
    fn afterword(&self) -> Vec<String> {
        let game = self.game();
        let spare = spare_cards(game, &names(&self.record)).map(|cards| cards.text(lang()));
        let tied_again = self.ties_in_a_row > 0 && game.winners().len() > 1;
        let suits_plus = tied_again && game.rules().tie_break() == TieBreak::None;
        spare.into_iter().chain(suits_plus.then(|| say!("play-plus-offer"))).collect()
    }

    /// Who holds the tie-break, while totals are level.
    fn holders(&self) -> Vec<String> {
        texts(&level_totals(self.game(), &names(&self.record)), lang())
    }

    /// Starts a new game among the same players. It is saved beside the finished one, not over it.
    fn play_again(&mut self) -> Outcome {
        self.ties_in_a_row = if self.game().winners().len() > 1 { self.ties_in_a_row + 1 } else { 0 };
        self.record = Record::new(*self.game().rules(), self.record.players().to_vec())?;
        self.seed = self.seed.wrapping_add(1);
        self.save = self.save.take().map(|path| if path.is_file() { next_free(&path) } else { path });
        self.saved = false;
        Ok(())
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

/// `game-2.json` after `game.json`, then `game-3.json`, and so on.
fn next_free(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (base, last) = match stem.rsplit_once('-').map(|(base, number)| (base, number.parse::<u8>())) {
        Some((base, Ok(number))) => (base, u32::from(number)),
        _ => (&*stem, 1),
    };
    let ending = path.extension().map_or(String::new(), |ending| format!(".{}", ending.to_string_lossy()));
    let mut numbered = (last + 1..).map(|number| path.with_file_name(format!("{base}-{number}{ending}")));
    numbered.find(|path| !path.exists()).expect("some number is free")
}
