//! What the pages ask outside a room. They hold no copy of the rules, and nothing here changes anything.

mod games;
mod hint;
mod lab;
mod puzzles;
mod qr;
mod review;
mod rounds;
mod rules;

use serde::Serialize;

use super::Answer;
use crate::bots::Bots;
use crate::game::Rules;
use crate::progress::Progress;
use crate::text::Lang;
pub use games::{Ending, GameState, GivenRecord, Played};
pub use hint::HintQuestion;
pub use lab::{BalanceQuestion, PositionQuestion};
pub use puzzles::{Attempt, AttemptQuestion, Marked, PuzzleQuestion};
pub use qr::QrQuestion;
pub use review::{ReviewQuestion, ToldReviewQuestion};
pub use rounds::RoundQuestion;
pub use rules::{GivenRules, RulesFileQuestion, RulesQuestion, SheetQuestion, WorksheetQuestion};

/// A question that is answered at once.
pub trait Question {
    type Reply: Serialize;

    fn answer(self, lang: Lang) -> Answer<Self::Reply>;
}

/// A question for the solver, which a front end keeps off the threads that must stay quick.
pub trait SlowQuestion {
    type Reply: Serialize;

    /// The rules to make bots for. It refuses at once what would cost too much.
    fn rules(&self) -> Answer<Rules>;

    /// `bots` are for those rules, with the seed [`ADVICE_SEED`](super::ADVICE_SEED).
    fn answer(self, bots: &Bots, lang: Lang) -> Answer<Self::Reply>;
}

/// A designer's question. It may take seconds, must never delay a game, and is often abandoned.
pub trait LabQuestion {
    type Reply: Serialize;

    fn answer(self, progress: Progress) -> Answer<Self::Reply>;
}
