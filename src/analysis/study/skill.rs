//! What becomes of a fixed plan against players who see through it.

use serde::Serialize;

use super::Figure;
use crate::analysis::{ArenaOptions, Entrant, arena_with};
use crate::bots::Bots;
use crate::error::Result;
use crate::game::{Bot, Game, Plan, Rules, Seat, Standing};
use crate::progress::Progress;
use crate::solver::{Against, Move, Position, SolveOptions, solve};
use crate::sweep::orders_of;

/// Fewer games would give an interval too wide to say anything.
const MIN_GAMES: u64 = 30;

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
    let lookup = &bots.analyst.lookup;
    if Position::opening(lookup, 2).is_solved_duel(lookup) {
        return exactly(bots, &Game::new(lookup.rules, 2)?, plan).map(Figure::exact);
    }
    // In one deal of twelve cards, each game needs an exact solve of the ten that are left after its opening.
    let games = if lookup.rules.target().is_none() { MIN_GAMES / 2 } else { MIN_GAMES };
    let seats = [Seat::Bot(Bot::Habit), Seat::Plan(plan.clone())].map(Entrant::Seat);
    let options = ArenaOptions { games, seed: bots.analyst.seed };
    Ok(arena_with(bots, &seats, &options, progress)?.seats[0].rating.into())
}

/// The two-player game, solved.
#[derive(Clone, Debug, Serialize)]
pub struct PerfectPlay {
    pub openings: Vec<Move>,
    /// The most that any play earns against a random opponent.
    pub against_random: Figure,
    /// The best pairing against random play, and its best counter.
    pub plan: Plan,
    pub counter: Plan,
    /// Their totals when they meet, and the plan's share.
    pub scores: [u16; 2],
    pub plan_share: Figure,
}

/// For rules that are solved exactly.
pub fn perfect_play(rules: &Rules, plan: &Plan) -> Result<PerfectPlay> {
    let meet = |counter: Plan| {
        let mut standing = Standing::<2>::default();
        for (&own, &other) in plan.pairs().iter().zip(counter.pairs()) {
            let points = rules.score(&[own, other]).expect("pairs of the deck").points;
            standing.add(rules, [points[0], points[1]], false);
        }
        (standing, counter)
    };
    let pairings = rules.cards().pairings();
    let meetings = pairings.iter().flat_map(orders_of).map(meet);
    let (standing, counter) = meetings.min_by_key(|(standing, _)| standing.lead(0)).expect("some plans");
    let against_random =
        Figure::exact(solve(rules, &SolveOptions { against: Against::Random, ..Default::default() })?.value);
    Ok(PerfectPlay {
        openings: solve(rules, &SolveOptions::default())?.moves,
        against_random,
        plan: plan.clone(),
        counter,
        scores: standing.scores,
        plan_share: Figure::exact(standing.lead(0).share()),
    })
}
