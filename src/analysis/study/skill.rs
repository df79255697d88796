//! What good play earns.

use itertools::Itertools;
use serde::Serialize;

use super::figure::Figure;
use crate::analysis::{ArenaOptions, Entrant, arena_with};
use crate::bots::Bots;
use crate::error::Result;
use crate::game::{Bot, Game, Pair, Plan, Rules, Seat};
use crate::progress::Progress;
use crate::solver::{Against, Move, Position, SolveOptions, solve};

/// Full searches that one figure may cost: about five seconds on two cores.
const SEARCHES: f64 = 350.0;

/// Fewer games would give an interval too wide to say anything.
const MIN_GAMES: u64 = 30;

/// How many games of this length the searches pay for.
/// All but a deal's last two rounds need one, and the opening is shared.
fn affordable_games(rules: &Rules, players: usize, rounds: f64) -> u64 {
    let searched = rounds * (1.0 - 2.0 / rules.rounds_per_deal() as f64) - 1.0;
    let cheaper =
        if players == 3 && rules.cards().len() <= 8 && rules.target().is_none() { 3.0 } else { 1.0 };
    (cheaper * SEARCHES / searched.max(rounds / 20.0)) as u64
}

fn in_arena(
    bots: &Bots,
    first: Bot,
    others: Seat,
    players: usize,
    games: u64,
    progress: Progress,
) -> Result<Figure> {
    let seats = [Seat::Bot(first)].into_iter().chain(std::iter::repeat_n(others, players - 1));
    let options = ArenaOptions { games, seed: bots.analyst.seed };
    Ok(arena_with(bots, &seats.map(Entrant::Seat).collect_vec(), &options, progress)?.seats[0].rating.into())
}

/// `expert`'s share among random opponents, in games of about `rounds` rounds. `None` if that costs too much.
pub fn expert_share(bots: &Bots, players: usize, rounds: f64, progress: Progress) -> Result<Option<Figure>> {
    let rules = &bots.analyst.tables.rules;
    if let Some(share) = bots.analyst.expert_against_random(&Position::opening(&bots.analyst.tables, players))
    {
        return Ok(Some(Figure::exact(share)));
    }
    // With twelve cards, two players in one deal need a whole exact solve for every game.
    let games =
        if players == 2 && rules.target().is_none() { 0 } else { affordable_games(rules, players, rounds) };
    (games >= MIN_GAMES)
        .then(|| in_arena(bots, Bot::Expert, Seat::Bot(Bot::Random), players, games, progress))
        .transpose()
}

/// `habit`'s share against one opponent who keeps to a plan. Several would only cancel each other.
pub fn habit_share(bots: &Bots, plan: &Plan, progress: Progress) -> Result<Figure> {
    fn exactly(bots: &Bots, game: &Game, plan: &Plan) -> Result<f64> {
        if game.is_finished() {
            return Ok(game.share(0));
        }
        let played = game.hands()[0]
            .pairs()
            .into_iter()
            .zip(bots.mix(Bot::Habit, game.view(0))?)
            .filter(|&(_, chance)| chance > 0.0);
        let shares = played.map(|(pair, chance)| {
            let mut next = game.clone();
            next.play(&[pair, plan.pairs()[game.rounds().len()]])?;
            Ok(chance * exactly(bots, &next, plan)?)
        });
        shares.sum()
    }
    let tables = &bots.analyst.tables;
    if Position::opening(tables, 2).is_solved_duel(tables) {
        return exactly(bots, &Game::new(tables.rules, 2)?, plan).map(Figure::exact);
    }
    // In one deal of twelve cards, each game needs an exact solve of the ten that are left after its opening.
    let games = if tables.rules.target().is_none() { MIN_GAMES / 2 } else { 2 * MIN_GAMES };
    in_arena(bots, Bot::Habit, Seat::Plan(plan.clone()), 2, games, progress)
}

/// The two-player game, solved.
#[derive(Clone, Debug, Serialize)]
pub struct PerfectPlay {
    pub openings: Vec<Move>,
    /// The most that any play earns against a random opponent.
    pub against_random: Figure,
    /// The best pairing against random play, and its best counter.
    pub plan: Plan,
    pub counter: Vec<Pair>,
    /// Their totals when they meet, and the plan's share.
    pub scores: [u16; 2],
    pub plan_share: Figure,
}

/// For rules that are solved exactly.
pub fn perfect_play(rules: &Rules, plan: &Plan) -> Result<PerfectPlay> {
    let meet = |counter: Vec<Pair>| {
        let rounds = plan
            .pairs()
            .iter()
            .zip(&counter)
            .map(|(&own, &other)| rules.score(&[own, other]).expect("pairs of the deck").points);
        (
            rounds.fold([0, 0], |scores: [u16; 2], points| {
                [0, 1].map(|seat| scores[seat] + u16::from(points[seat]))
            }),
            counter,
        )
    };
    let plans =
        rules.cards().pairings().into_iter().flat_map(|pairing| {
            pairing.pairs().iter().copied().permutations(plan.pairs().len()).collect_vec()
        });
    let lead = |scores: &[u16; 2]| i32::from(scores[0]) - i32::from(scores[1]);
    let (scores, counter) = plans.map(meet).min_by_key(|(scores, _)| lead(scores)).expect("some plans");
    let against_random =
        Figure::exact(solve(rules, &SolveOptions { against: Against::Random, ..Default::default() })?.value);
    let plan_share = Figure::exact(f64::from(lead(&scores).signum() + 1) / 2.0);
    Ok(PerfectPlay {
        openings: solve(rules, &SolveOptions::default())?.moves,
        against_random,
        plan: plan.clone(),
        counter,
        scores,
        plan_share,
    })
}
