//! What the unit tests share.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use rand::{Rng as _, RngExt};
use serde_json::json;

use crate::chance::{Rng, stream};
use crate::service::{Absence, TokenHash, World};
pub(crate) use crate::teach::random_game;
use crate::{Game, Lang, Pair, Rules};

/// One-deal rules with a deck of one of these sizes. Most decks are low, where cards divide often.
pub fn random_rules(rng: &mut Rng, sizes: RangeInclusive<usize>) -> Rules {
    let mut cards: Vec<u8> = match rng.random_range(0..10) {
        0..5 => (1..=12).collect(),
        5..7 => (1..=20).collect(),
        7..9 => [2, 3, 6, 7, 8, 9, 11, 14, 21, 32, 47, 56, 64, 81, 94, 96, 98, 99].into(),
        _ => (1..=99).collect(),
    };
    cards.shuffle(rng);
    cards.truncate(rng.random_range(sizes));
    let division = ["smallest", "smallest", "coprime", "coprime", "none"][rng.random_range(0..5)];
    let (protect, forfeit) = (rng.random_bool(0.5), rng.random_bool(0.3));
    let same = if rng.random_bool(0.35) { "split" } else { "discard" };
    let tie_break = if rng.random_bool(0.4) { "latest" } else { "none" };
    let keys = json!({
        "cards": cards,
        "same": same,
        "division": division,
        "protect_partner": protect,
        "forfeit": forfeit,
        "tie_break": tie_break,
    });
    Rules::from_json(&keys).unwrap()
}

/// A standard game after these rounds, written as `28 46/39 57`.
pub fn played(rounds: &str) -> Game {
    let rules = Rules::default();
    let table = |round: &str| round.split(' ').map(|pair| rules.parse_pair(pair).unwrap()).collect();
    let tables: Vec<Vec<Pair>> = rounds.split('/').map(table).collect();
    let mut game = Game::new(rules, tables[0].len()).unwrap();
    for table in tables {
        game.play(&table).unwrap();
    }
    game
}

/// A world whose clock and absences a test sets.
pub struct Staged {
    pub now: Cell<u64>,
    rng: RefCell<Rng>,
    pub absences: RefCell<HashMap<TokenHash, Absence>>,
}

impl Staged {
    pub fn new() -> Self {
        Self { now: 1000.into(), rng: stream(1, &[]).into(), absences: Default::default() }
    }
}

impl World for Staged {
    fn now(&self) -> u64 {
        self.now.get()
    }

    fn random(&self) -> u64 {
        self.rng.borrow_mut().next_u64()
    }

    fn absence(&self, holder: &TokenHash) -> Absence {
        self.absences.borrow().get(holder).copied().unwrap_or(Absence::Present)
    }

    fn lang(&self) -> Lang {
        Lang::En
    }

    fn fixed_seed(&self) -> Option<u64> {
        None
    }
}
