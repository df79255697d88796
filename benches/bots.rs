//! The solver's speed and the bots' strength. Name parts to run only those, and table sizes:
//! `cargo bench --bench bots -- plans 3`.

mod common;

use std::time::Instant;

use common::{measure, write_rules};
use dss::arena_with;
use dss::{ArenaOptions, Bot, Bots, Entrant, Game, Rating, Rules, Seat, SolveOptions};
use itertools::Itertools;
use rayon::prelude::*;

/// One set of bots, which remember their searches.
struct Table {
    rules: Rules,
    bots: Bots,
    players: usize,
}

fn shown(rating: Rating) -> String {
    format!("{:.3} ±{:.3}", rating.share, rating.margin)
}

impl Table {
    fn new(preset: &str, players: usize) -> Self {
        let rules = Rules::preset(preset).unwrap();
        Self { rules, bots: Bots::new(&rules, 1).unwrap(), players }
    }

    fn rate(&self, first: Entrant, others: &Seat, games: u64, seed: u64) -> Rating {
        let entrants =
            [first].into_iter().chain((1..self.players).map(|_| Entrant::Seat(others.clone()))).collect_vec();
        let mut options = ArenaOptions::default();
        (options.games, options.seed) = (games, seed);
        arena_with(&self.bots, &entrants, &options, &dss::quietly).unwrap().seats[0].rating
    }

    fn show(&self, first: Bot, others: Bot, games: u64) {
        let rating = self.rate(Entrant::Seat(Seat::Bot(first)), &Seat::Bot(others), games, 1);
        println!("{} players, {first} against {others}: {}", self.players, shown(rating));
    }

    fn plans(&self) -> Vec<Seat> {
        let orders = self
            .rules
            .cards()
            .cards()
            .permutations(8)
            .filter(|order| order.chunks(2).all(|pair| pair[0] < pair[1]));
        orders.map(|order| self.rules.parse_seat(&order.iter().join("")).unwrap()).collect()
    }

    /// Halves the field of plans, with more games each time, and rates the last one afresh.
    fn best_plan(&self, mut plans: Vec<Seat>, others: Bot, games_a_stage: u64) {
        let others = Seat::Bot(others);
        let mut field = plans.drain(..).map(|plan| (0.0, plan)).collect_vec();
        for stage in 0.. {
            let games = games_a_stage.div_ceil(field.len() as u64).min(games_a_stage / 20);
            field.par_iter_mut().for_each(|(total, plan)| {
                *total += games as f64 * self.rate(Entrant::Seat(plan.clone()), &others, games, stage).share
            });
            field.sort_by(|a, b| b.0.total_cmp(&a.0));
            field.truncate(field.len().div_ceil(2));
            if let [(_, best)] = &field[..] {
                let rating = self.rate(Entrant::Seat(best.clone()), &others, 2000, 99);
                return println!(
                    "{} players, best plan against {others:?}: {} {}",
                    self.players,
                    self.rules.write_seat(best),
                    shown(rating)
                );
            }
        }
    }
}

/// Whether the command line leaves this table size in.
fn wanted(players: &usize) -> bool {
    let sizes = std::env::args().filter_map(|word| word.parse::<usize>().ok()).collect_vec();
    sizes.is_empty() || sizes.contains(players)
}

fn speed() {
    write_rules(
        "ten.toml",
        "cards = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\ndivision = 'coprime'\nprotect_partner = false",
    );
    write_rules("twelve.toml", "cards = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 18]");
    for (runs, job) in [(31, "solve"), (31, "solve --threads 1"), (3, "solve --rules ten.toml")] {
        let run = measure(runs, &format!("{job} --format json"));
        assert!(run.json()["value"] == 0.5 && run.json()["exploitability"].as_f64().unwrap() < 1e-9);
        println!(
            "{job}: {:.3} s, {:.0} MB, exploitability {}",
            run.seconds,
            run.megabytes,
            run.json()["exploitability"]
        );
    }
    for job in [
        "--players 3",
        "--players 6",
        "--rules race",
        "--rules original --players 6",
        "--rules twelve.toml",
        "--players 4 --against random",
    ] {
        println!("solve {job}: {:.3} s", measure(3, &format!("solve {job}")).seconds);
    }
    println!(
        "1,000 games of six experts: {:.1} s",
        measure(1, "arena expert expert expert expert expert expert").seconds
    );

    for (preset, players) in itertools::iproduct!(["standard", "race", "original"], [2, 3, 4, 6]) {
        let (table, mut slowest) = (Table::new(preset, players), 0.0_f64);
        for seed in 0..5 {
            let mut game = Game::new(table.rules, players).unwrap();
            while !game.is_finished() {
                let start = Instant::now();
                let first = table.bots.choose(&Seat::Bot(Bot::Habit), game.view(0), seed).unwrap();
                // The very first move includes the one-time solve.
                if seed > 0 || !game.rounds().is_empty() {
                    slowest = slowest.max(start.elapsed().as_secs_f64());
                }
                let others = (1..players)
                    .map(|seat| table.bots.choose(&Seat::Bot(Bot::Random), game.view(seat), seed).unwrap());
                game.play(&[first].into_iter().chain(others).collect_vec()).unwrap();
            }
        }
        println!("slowest move, {preset}, {players} players: {:.0} ms", slowest * 1e3);
    }
}

/// With `DSS_BASELINE` set to a program that solves the job that it is given, that is timed too.
fn full() {
    for (job, flags) in [("race", "--rules race"), ("three", "--players 3"), ("original", "--rules original")]
    {
        for (runs, how) in [(3, ""), (1, " --full")] {
            let run = measure(runs, &format!("solve {flags}{how} --format json"));
            let (seconds, megabytes, lost) = (run.seconds, run.megabytes, &run.json()["exploitability"]);
            println!("solve {flags}{how}: {seconds:.2} s, {megabytes:.0} MB, exploitability {lost}");
        }
        if let Some(baseline) = std::env::var_os("DSS_BASELINE") {
            let start = Instant::now();
            assert!(std::process::Command::new(baseline).arg(job).output().unwrap().status.success());
            println!("baseline, {job}: {:.1} s", start.elapsed().as_secs_f64());
        }
    }
}

fn plain() {
    let duel = Table::new("standard", 2);
    duel.show(Bot::Greedy, Bot::Random, 100_000);
    duel.show(Bot::Expert, Bot::Random, 200_000);
    for players in (3..=6).filter(wanted) {
        let table = Table::new("standard", players);
        table.show(Bot::Expert, Bot::Random, 2000);
        table.show(Bot::Random, Bot::Expert, 1000);
        table.show(Bot::Greedy, Bot::Expert, 1000);
    }
}

/// Whether a table of `greedy` bots is a contest.
fn easy() {
    for &preset in Rules::PRESETS {
        let games = if Rules::preset(preset).unwrap().target().is_some() { 4000 } else { 20_000 };
        let greedy = Seat::Bot(Bot::Greedy);
        let duel = Table::new(preset, 2).rate(Entrant::Seat(greedy.clone()), &greedy, games, 1);
        println!("{preset}: two greedy bots tie {:.3} of games", duel.ties as f64 / games as f64);
        for players in (2..=6).filter(wanted) {
            Table::new(preset, players).show(Bot::Random, Bot::Greedy, games);
        }
    }
    Table::new("standard", 2).show(Bot::Greedy, Bot::Expert, 20_000);
}

/// The widest gap between six seeds' figures, in the last sampled position of a random game. Most is at stake there.
fn gap_between_seeds(table: &Table, seed: u64) -> f64 {
    let mut game = Game::new(table.rules, table.players).unwrap();
    let mut options = SolveOptions::default();
    while !game.is_finished() {
        if game.hands()[0].len() >= if table.players == 3 { 8 } else { 6 } {
            (options.hands, options.scores) = (game.hands().to_vec(), game.scores().to_vec());
        }
        let lay = |seat| table.bots.choose(&Seat::Bot(Bot::Random), game.view(seat), seed).unwrap();
        game.play(&(0..table.players).map(lay).collect_vec()).unwrap();
    }
    let leader = options.scores.iter().position_max().unwrap();
    options.hands.swap(0, leader);
    options.scores.swap(0, leader);
    let figures = (0..6).map(|seed| {
        options.seed = seed;
        let solution = dss::solve(&table.rules, &options).unwrap();
        solution.moves.iter().map(|rated| rated.share).chain([solution.value]).collect_vec()
    });
    let pairs_of_seeds = figures.collect_vec().into_iter().array_combinations();
    let gaps = pairs_of_seeds.flat_map(|[one, other]| one.into_iter().zip(other).map(|(a, b)| (a - b).abs()));
    gaps.fold(0.0, f64::max)
}

fn seeds() {
    for (&preset, players) in itertools::iproduct!(Rules::PRESETS, (3..=6).filter(wanted)) {
        let table = Table::new(preset, players);
        let gap =
            (0..25).into_par_iter().map(|seed| gap_between_seeds(&table, seed)).reduce(|| 0.0, f64::max);
        println!("{preset}, {players} players: shares differ by at most {gap:.3} between seeds");
    }
}

fn plans() {
    for players in (3..=6).filter(wanted) {
        let table = Table::new("standard", players);
        table.best_plan(table.plans(), Bot::Expert, if players == 3 { 10_000 } else { 2500 });
    }
}

fn race() {
    let table = Table::new("race", 2);
    table.show(Bot::Expert, Bot::Random, 1000);
    Table::new("original", 2).show(Bot::Expert, Bot::Random, 300);
    table.show(Bot::Habit, Bot::Expert, 500);
    let plan = table.rules.parse_seat("29 38 45 67").unwrap();
    println!(
        "habit against the best pairing: {}",
        shown(table.rate(Entrant::Seat(Seat::Bot(Bot::Habit)), &plan, 500, 1))
    );
}

fn main() {
    let named = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect_vec();
    for (name, part) in [
        ("speed", speed as fn()),
        ("full", full),
        ("plain", plain),
        ("easy", easy),
        ("seeds", seeds),
        ("plans", plans),
        ("race", race),
    ] {
        if named.is_empty() || named.iter().any(|word| word == name) {
            part();
        }
    }
}
