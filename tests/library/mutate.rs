//! A seeded fuzzer. `DSS_FUZZ_SECONDS` makes it go on for that long, past its usual number of cases.

use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

const PIECES: &str = "0 1 2 5 9 10 12 20 21 99 100 255 256 65536 -1 1e9 1.5 4294967296 18446744073709551615 \
                      null true [] {} \"\" [2,9] [[2,9]] [ ] { } , : \" \\ + = # \n \0 \
                      \u{1b} \u{feff} \u{202e} ９ 、 ½ 🦊 nan \"human\" \"habit\" \"coprime\" \"legacy\" \"split\"";

/// Calls `case` with a generator, and says how often it did.
pub fn fuzz(cases: usize, mut case: impl FnMut(&mut Rng)) {
    let time =
        Duration::from_secs(std::env::var("DSS_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap()));
    let (start, mut rng) = (Instant::now(), Rng::seed_from_u64(1));
    println!(
        "{} cases",
        (0..).take_while(|&done| done < cases || start.elapsed() < time).map(|_| case(&mut rng)).count()
    );
}

/// One of the samples, with a few words or bytes changed.
pub fn mutated(samples: &[&str], rng: &mut Rng) -> Vec<u8> {
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let mut bytes = samples.choose(rng).unwrap().as_bytes().to_vec();
    for _ in 0..rng.random_range(0..4) {
        let start = rng.random_range(0..=bytes.len());
        let word =
            start..start + bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let span = start..rng.random_range(start..=bytes.len().min(start + 16));
        let (place, new) = match rng.random_range(0..8) {
            0 => (span, Vec::new()),
            1 => (start..start, bytes[span].to_vec()),
            2 => (word, vec![rng.random()]),
            _ => (word, pieces.choose(rng).unwrap().as_bytes().to_vec()),
        };
        bytes.splice(place, new);
    }
    bytes
}
