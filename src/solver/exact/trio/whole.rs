//! Every position that can follow one, solved from nothing.

use dashmap::DashMap;
use foldhash::HashMap;
use foldhash::fast::RandomState;

use super::{Play, Trio, Worth, play};
use crate::error::Result;
use crate::game::Lookup;
use crate::parallel;
use crate::progress::Progress;

pub struct WholeGame<'a> {
    lookup: &'a Lookup,
    lean: f64,
    /// The canonical positions with five cards or more. Smaller ones are too many to keep, and quick to solve again.
    plays: HashMap<Trio, Play>,
}

impl<'a> WholeGame<'a> {
    pub fn solve(lookup: &'a Lookup, root: Trio, lean: f64, progress: Progress) -> Result<Self> {
        let root = root.canonical().0;
        let second_last_choices = if root.hand_size() > 6 { root.successors(lookup) } else { vec![root] };
        let endings: DashMap<Trio, Worth, RandomState> = DashMap::default();
        let ending = |trio: Trio| {
            let known = endings.get(&trio).map(|worth| *worth);
            known.unwrap_or_else(|| {
                let worth = Self::ending(lookup, trio, lean).worth;
                endings.insert(trio, worth);
                worth
            })
        };
        let solve = |&trio: &Trio| Ok((trio, play(lookup, trio, lean, &ending)));
        let mut plays = HashMap::from_iter(parallel::try_map(&second_last_choices, progress, solve)?);
        if root.hand_size() > 6 {
            let opening = play(lookup, root, lean, &|next| plays[&next].worth);
            plays.insert(root, opening);
        }
        Ok(Self { lookup, lean, plays })
    }

    /// How a canonical position with up to four cards is played.
    pub fn ending(lookup: &Lookup, trio: Trio, lean: f64) -> Play {
        play(lookup, trio, lean, &|_| unreachable!("an ending is played out"))
    }

    /// For a canonical position of this game.
    pub fn play(&self, trio: Trio) -> Play {
        self.plays.get(&trio).cloned().unwrap_or_else(|| Self::ending(self.lookup, trio, self.lean))
    }
}
