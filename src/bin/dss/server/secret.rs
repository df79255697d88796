//! Tokens, room codes and game ids, from the system's randomness.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// No vowels, so that codes spell no words, and nothing that looks like 0 or 1.
const ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXZ";

pub fn number() -> u64 {
    getrandom::u64().expect("the system has randomness")
}

fn letters(count: usize) -> String {
    (0..count).map(|_| char::from(ALPHABET[(number() % ALPHABET.len() as u64) as usize])).collect()
}

/// Short enough to read out. A limit on wrong guesses makes up for that.
pub fn room_code() -> String {
    letters(6)
}

/// Over 128 bits, for a token or a finished game's link.
pub fn unguessable() -> String {
    letters(28).to_lowercase()
}

/// A token's SHA-256. The server keeps nothing else of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    pub fn of(token: &str) -> Self {
        Self(format!("{:02x}", Sha256::digest(token).iter().format("")))
    }
}
