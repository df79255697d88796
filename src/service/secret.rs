//! Tokens, room codes and game ids.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::World;

/// No vowels, so that codes spell no words, and nothing that looks like 0 or 1.
const ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXZ";

fn letters(count: usize, random: impl Fn() -> u64) -> String {
    let letter = |_| char::from(ALPHABET[(random() % ALPHABET.len() as u64) as usize]);
    (0..count).map(letter).collect()
}

/// Short enough to read out. A limit on wrong guesses makes up for that.
pub(super) const CODE_LENGTH: usize = 6;

/// For a room or a class.
pub fn room_code(random: impl Fn() -> u64) -> String {
    letters(CODE_LENGTH, random)
}

/// Over 128 bits, for a token or a finished game's link.
pub(super) fn unguessable(world: &dyn World) -> String {
    letters(28, || world.random()).to_lowercase()
}

/// A token's SHA-256. Nothing else of it is kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenHash(String);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(format!("{:02x}", Sha256::digest(token).iter().format("")))
    }
}
