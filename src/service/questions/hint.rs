//! A hint for one seat.

use serde::Serialize;

use super::SlowQuestion;
use crate::bots::Bots;
use crate::game::{Game, Pair, Rules};
use crate::progress::Progress;
use crate::service::Result;
use crate::service::limits::check_searchable;
use crate::teach::hint;
use crate::text::{Lang, texts};

/// Only a room makes one, for an asker who may have a hint.
pub struct HintQuestion {
    pub(in crate::service) game: Game,
    pub(in crate::service) seat: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ToldHint {
    cards: Pair,
    sentences: Vec<String>,
}

impl SlowQuestion for HintQuestion {
    type Reply = ToldHint;

    fn rules(&self) -> Result<Rules> {
        check_searchable(self.game.rules()).map(|()| *self.game.rules())
    }

    fn answer(&self, bots: &Bots, lang: Lang, progress: Progress) -> Result<ToldHint> {
        let hint = hint(bots, self.game.view(self.seat), progress)?;
        Ok(ToldHint { cards: hint.cards, sentences: texts(&hint.sentences(), lang) })
    }
}
