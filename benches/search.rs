//! How fast the search plays, and how much it gives away. Name parts to run only those, and rules and table sizes:
//! `cargo bench --no-default-features --bench search -- speed split 4 6`. With the word `shipped`, the bots use what
//! comes solved, as they do for users.
//!
//! It asks the bots only for their mixes, and at a last choice for what each pair earns against those.

use std::collections::HashMap;
use std::time::Instant;

use dss::{ArenaOptions, Bot, Bots, Entrant, Game, Pair, Rules, Seat, arena_with, quietly};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

/// `forfeit` and the last three are kept out of tuning, to show how the search does on rules that are new to it.
const RULES: [(&str, &str); 10] = [
    ("standard", ""),
    ("split", "same = 'split'"),
    ("twelves", "cards = [2, 3, 4, 6, 8, 9, 12, 24]\nsame = 'split'"),
    ("sevens", "cards = [7, 8, 9, 14, 21, 28, 56, 63]"),
    ("forfeit", "forfeit = true"),
    ("coprime", "cards = [2, 3, 5, 6, 7, 10, 14, 15]\ndivision = 'coprime'"),
    ("plus", "cards = [2, 3, 4, 5, 6, 7, 8, 9, 10]\nsame = 'split'\ntie_break = 'latest'"),
    ("ten", "cards = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"),
    ("six", "cards = [2, 3, 4, 6, 8, 9]"),
    ("race", "target = 100"),
];

/// A table of searching experts. The challenger is in the first seat.
struct Table {
    bots: Bots,
    start: Game,
    /// How many samples a measurement takes, as a multiple of the usual. `DSS_EFFORT` sets it.
    effort: f64,
}

/// A mean and its 95% interval.
fn mean(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (mean, 1.96 * (squares / (count - 1.0) / count).sqrt())
}

fn after(game: &Game, table: &[Pair]) -> Game {
    let mut next = game.clone();
    next.play(table).unwrap();
    next
}

fn is_last_choice(game: &Game) -> bool {
    game.hands()[0].len() <= 4
}

impl Table {
    fn samples(&self, usual: usize) -> usize {
        (usual as f64 * self.effort).ceil() as usize
    }

    /// The pairs that each seat may lay, with their chances.
    fn mixes(&self, game: &Game) -> Vec<Vec<(Pair, f64)>> {
        let played = |seat: usize| {
            let mix = self.bots.mix(Bot::Expert, game.view(seat)).unwrap();
            game.hands()[seat].pairs().into_iter().zip(mix).filter(|&(_, chance)| chance > 0.0).collect()
        };
        (0..game.players()).map(played).collect()
    }

    /// At the last choice: the first seat's share with its best pair, and with its mix.
    fn last_shares(&self, game: &Game) -> (f64, f64) {
        let moves = self.bots.rate(game.view(0)).unwrap();
        let best = moves.iter().map(|rated| rated.share).fold(0.0, f64::max);
        (best, moves.iter().map(|rated| rated.probability * rated.share).sum())
    }

    fn arena(&self, others: Bot, games: usize) -> dss::Rating {
        let bot = |seat: usize| Entrant::Seat(Seat::Bot(if seat == 0 { Bot::Expert } else { others }));
        let mut options = ArenaOptions::default();
        options.games = games as u64;
        arena_with(&self.bots, &(0..self.start.players()).map(bot).collect_vec(), &options, &quietly)
            .unwrap()
            .seats[0]
            .rating
    }

    /// On one thread, from nothing: the opening's search counts.
    fn speed(&self) -> String {
        let (games, start) =
            (self.samples(if self.start.rules().target().is_some() { 50 } else { 1000 }), Instant::now());
        self.arena(Bot::Expert, games);
        format!("{:.0} games a second, over {games}", games as f64 / start.elapsed().as_secs_f64())
    }

    fn against_random(&self) -> String {
        let (rng, players) = (&mut Rng::seed_from_u64(1), self.start.players());
        let mut play = |_| {
            // Games that begin alike share their costliest search.
            let mut lay = |game: &Game| {
                let own = self.bots.choose(&Seat::Bot(Bot::Expert), game.view(0), rng.random()).unwrap();
                let others = game.hands()[1..].iter().map(|hand| *hand.pairs().choose(rng).unwrap());
                after(game, &[own].into_iter().chain(others).collect_vec())
            };
            let opened = lay(&self.start);
            let mut finish = |_| {
                let mut game = opened.clone();
                while !game.is_finished() {
                    game = lay(&game);
                }
                game.share(0) * players as f64
            };
            (0..12).map(&mut finish).sum::<f64>() / 12.0
        };
        let (share, margin) = mean(&(0..self.samples(1500)).map(&mut play).collect_vec());
        format!("{share:.3} ±{margin:.3} times an even share")
    }

    /// The first seat's share with the best play against the others' mixes, over every table that can follow.
    fn best_response(&self, game: &Game, known: &mut HashMap<Vec<u64>, f64>) -> f64 {
        let lowest = game.scores().iter().min().unwrap();
        let placing = |seat: usize| {
            let hand = game
                .rules()
                .cards()
                .cards()
                .fold(0, |bits, card| bits << 1 | u64::from(game.hands()[seat].contains(card)));
            hand << 32 | u64::from(game.scores()[seat] - lowest) << 8 | u64::from(game.outranked()[seat])
        };
        let key = [placing(0)].into_iter().chain((1..game.players()).map(placing).sorted()).collect_vec();
        if let Some(&share) = known.get(&key) {
            return share;
        }
        let share = if is_last_choice(game) {
            self.last_shares(game).0
        } else {
            let mixes = self.mixes(game);
            let mut share_of = |own: Pair| {
                let mut weighed = |replies: Vec<&(Pair, f64)>| {
                    let table = [own].into_iter().chain(replies.iter().map(|reply| reply.0)).collect_vec();
                    replies.iter().map(|reply| reply.1).product::<f64>()
                        * self.best_response(&after(game, &table), known)
                };
                mixes[1..].iter().multi_cartesian_product().map(&mut weighed).sum()
            };
            game.hands()[0].pairs().into_iter().map(&mut share_of).fold(0.0, f64::max)
        };
        known.insert(key, share);
        share
    }

    fn exact(&self) -> String {
        let taken = self.best_response(&self.start, &mut HashMap::new());
        format!("exploitability {:.4}", taken - 1.0 / self.start.players() as f64)
    }

    /// The first seat's share if it lays this pair, plays as the experts do, and makes the best last choice.
    fn playout(&self, game: &Game, mixes: &[Vec<(Pair, f64)>], own: Pair, luck: u64) -> f64 {
        let rng = &mut Rng::seed_from_u64(luck);
        let mut table = draw(mixes, rng);
        table[0] = own;
        let mut game = after(game, &table);
        while !is_last_choice(&game) {
            game = after(&game, &draw(&self.mixes(&game), rng));
        }
        self.last_shares(&game).0
    }

    /// The pair that does best in playouts, by halving the field, and its gain over the expert's mix in fresh ones.
    fn challenge(&self, game: &Game, samples: usize, rng: &mut Rng) -> (Pair, f64) {
        let mixes = self.mixes(game);
        let mut field = game.hands()[0].pairs().into_iter().map(|pair| (0.0, pair)).collect_vec();
        while field.len() > 1 {
            for _ in 0..samples.div_ceil(field.len()) {
                let luck = rng.random();
                field.iter_mut().for_each(|(sum, pair)| *sum += self.playout(game, &mixes, *pair, luck));
            }
            field.sort_by(|one, other| other.0.total_cmp(&one.0));
            field.truncate(field.len().div_ceil(2));
        }
        let gain = |_| {
            let (usual, luck) = (draw(&mixes, rng)[0], rng.random());
            self.playout(game, &mixes, field[0].1, luck) - self.playout(game, &mixes, usual, luck)
        };
        (field[0].1, (0..samples).map(gain).sum::<f64>() / samples as f64)
    }

    /// A lower bound on the exploitability, from a challenger that opens as the experts do. Its gain is that of its
    /// last choice in the experts' own games, plus that of each earlier choice in the games that it plays itself.
    fn challenger(&self) -> String {
        let rng = &mut Rng::seed_from_u64(1);
        let mut play = |_| {
            let opened = after(&self.start, &draw(&self.mixes(&self.start), rng));
            let mut at_last_choice = |_| {
                let mut game = opened.clone();
                while !is_last_choice(&game) {
                    game = after(&game, &draw(&self.mixes(&game), rng));
                }
                let (best, usual) = self.last_shares(&game);
                best - usual
            };
            let last = (0..20).map(&mut at_last_choice).sum::<f64>() / 20.0;
            let (mut game, mut earlier) = (opened, 0.0);
            while !is_last_choice(&game) {
                // Before the next to last choice, each playout needs a search of its own.
                let samples = if game.hands()[0].len() > 6 { 60 } else { 500 };
                let (pair, gain) = self.challenge(&game, samples, rng);
                let mut table = draw(&self.mixes(&game), rng);
                table[0] = pair;
                (game, earlier) = (after(&game, &table), earlier + gain);
            }
            (earlier + last, last)
        };
        let (all, last): (Vec<_>, Vec<_>) = (0..self.samples(60)).map(&mut play).unzip();
        let (gain, margin) = mean(&all);
        format!("a challenger gains {gain:.4} ±{margin:.4}, of which {:.4} at the last choice", mean(&last).0)
    }

    /// What a challenger gains by its opening alone.
    fn opening(&self) -> String {
        let rng = &mut Rng::seed_from_u64(1);
        let (pair, _) = self.challenge(&self.start, self.samples(4000), rng);
        let mixes = self.mixes(&self.start);
        let mut gain = |_| {
            let (usual, luck) = (draw(&mixes, rng)[0], rng.random());
            self.playout(&self.start, &mixes, pair, luck) - self.playout(&self.start, &mixes, usual, luck)
        };
        let (gain, margin) = mean(&(0..self.samples(12_000)).map(&mut gain).collect_vec());
        format!(
            "opening with {:?} gains {gain:.4} ±{margin:.4}; experts open with {} pairs",
            pair.cards(),
            mixes[0].len()
        )
    }
}

fn draw(mixes: &[Vec<(Pair, f64)>], rng: &mut Rng) -> Vec<Pair> {
    let mut lay = |mix: &Vec<(Pair, f64)>| {
        let mut left: f64 = rng.random();
        let reached = mix.iter().find(|(_, chance)| {
            left -= chance;
            left < 0.0
        });
        reached.unwrap_or(&mix[0]).0
    };
    mixes.iter().map(&mut lay).collect()
}

fn main() {
    let words = std::env::args().collect_vec();
    let named = |all: &[&'static str], usual: &[&'static str]| {
        let named = all.iter().copied().filter(|name| words.iter().any(|word| word == name)).collect_vec();
        if named.is_empty() { usual.to_vec() } else { named }
    };
    let effort = std::env::var("DSS_EFFORT").map_or(1.0, |effort| effort.parse().unwrap());
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();

    let parts = ["speed", "random", "exact", "challenger", "opening"];
    for part in named(&parts, &parts) {
        let (measure, sizes): (fn(&Table) -> String, &[&str]) = match part {
            "speed" => (Table::speed, &["3", "4", "6"]),
            "random" => (Table::against_random, &["3", "4", "5", "6"]),
            "exact" => (Table::exact, &["2", "3"]),
            "challenger" => (Table::challenger, &["4", "6"]),
            _ => (Table::opening, &["4"]),
        };
        let names = named(&RULES.map(|(name, _)| name), &["standard", "split", "twelves", "sevens"]);
        for (name, players) in itertools::iproduct!(names, named(&["2", "3", "4", "5", "6"], sizes)) {
            let rules = Rules::from_toml(RULES.iter().find(|rules| rules.0 == name).unwrap().1).unwrap();
            let bots = Bots::new(&rules, 1).unwrap();
            let bots = if words.iter().any(|word| word == "shipped") { bots } else { bots.only_searching() };
            let (table, start) = (
                Table { bots, start: Game::new(rules, players.parse().unwrap()).unwrap(), effort },
                Instant::now(),
            );
            println!(
                "{name}, {players} players: {} ({:.1} s)",
                measure(&table),
                start.elapsed().as_secs_f64()
            );
        }
    }
}
