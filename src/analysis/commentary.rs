//! A review in words: a verdict on each move, why a mistake was one, and each player's turning points.

use itertools::Itertools;

use super::{Review, ReviewMove};
use crate::bots::Bots;
use crate::game::{Game, Lookup, Pair, Round, is_spent};
use crate::solver::{Analyst, Position, ROUNDING};
use crate::text::{Message, Value};
use crate::{message, parallel};

/// A change in share that deserves a word.
const NOTABLE: f64 = 0.05;

/// How many likely tables are tried for a punishing reply, where there are several opponents. More are tried only until
/// one does punish.
const REPLIES: usize = 24;
const MAX_REPLIES: usize = 200;

/// What a review makes of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The hand had only this pair left.
    Forced,
    /// Good play by the others beats every pair.
    Lost,
    /// As `Lost`, but the others then gave a chance back.
    Reprieved,
    /// It gave up nothing.
    Good,
    /// It gave up nothing, but met the wrong reply.
    Unlucky,
    /// It gave up a little.
    Slip,
    /// It gave up a lot.
    Mistake,
}

/// One reply, met by the pair that was played and by a better one.
#[derive(Clone, Debug, PartialEq)]
pub struct Punishment {
    /// The round with the pair that was played.
    pub played: Round,
    /// The round with the better pair.
    pub better: Round,
    /// Whether the cards that the better pair leaves in the hand can still be laid.
    has_later: bool,
}

/// One move, judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// The judgement.
    pub verdict: Verdict,
    /// Only for a move that gave something up.
    pub punishment: Option<Punishment>,
}

/// A round that mattered to one player.
#[derive(Clone, Debug, PartialEq)]
pub struct TurningPoint {
    /// From 1.
    pub round: usize,
    /// What happened.
    pub sentence: Message,
}

/// All that is said about a review.
#[derive(Clone, Debug, PartialEq)]
pub struct Commentary {
    /// By round, then by seat.
    pub remarks: Vec<Vec<Remark>>,
    /// By seat, in the order of play.
    pub turning_points: Vec<Vec<TurningPoint>>,
}

impl Commentary {
    /// `bots` made the `review` of this `game`.
    pub fn new(bots: &Bots, game: &Game, review: &Review) -> Self {
        let analyst = &bots.analyst;
        let positions = Position::before_each_round(&analyst.lookup, game);
        let remark_on_round = |&index: &usize| {
            let (position, table) = (&positions[index], &game.rounds()[index].table);
            let remark = |(seat, rated): (usize, &ReviewMove)| Remark {
                verdict: verdict(position, rated),
                punishment: rated
                    .better
                    .first()
                    .map(|&better| punishment(analyst, position, table, seat, better)),
            };
            review.rounds[index].seats.iter().enumerate().map(remark).collect()
        };
        Self {
            remarks: parallel::map(&Vec::from_iter(0..review.rounds.len()), remark_on_round),
            turning_points: (0..game.players()).map(|seat| turning_points(review, seat)).collect(),
        }
    }
}

fn verdict(position: &Position, rated: &ReviewMove) -> Verdict {
    if position.hand_size() == 2 {
        Verdict::Forced
    } else if rated.before == 0.0 {
        if rated.after > 0.0 { Verdict::Reprieved } else { Verdict::Lost }
    } else if rated.loss == 0.0 {
        if rated.luck < -NOTABLE { Verdict::Unlucky } else { Verdict::Good }
    } else if rated.loss < NOTABLE {
        Verdict::Slip
    } else {
        Verdict::Mistake
    }
}

impl Verdict {
    /// A few words that tell a bad choice from bad luck. `better` is the better pairs, as the reader knows them.
    pub fn sentence(self, better: Value) -> Message {
        match self {
            Self::Forced => message!("verdict-forced"),
            Self::Lost => message!("verdict-lost"),
            Self::Reprieved => message!("verdict-reprieved"),
            Self::Good => message!("verdict-good"),
            Self::Unlucky => message!("verdict-unlucky"),
            Self::Slip => message!("verdict-slip", better = better),
            Self::Mistake => message!("verdict-mistake", better = better),
        }
    }
}

/// A seat's points less the best of the others'.
fn lead(round: &Round, seat: usize) -> i32 {
    let others = round.points.iter().enumerate().filter(|&(other, _)| other != seat);
    i32::from(round.points[seat]) - others.map(|(_, &points)| i32::from(points)).fold(0, i32::max)
}

impl Punishment {
    fn new(
        lookup: &Lookup,
        position: &Position,
        replies: &[Pair],
        seat: usize,
        [played, better]: [Pair; 2],
    ) -> Self {
        let score = |pair| {
            let mut table = replies.to_vec();
            table[seat] = pair;
            lookup.rules.score(&table).expect("pairs of the deck")
        };
        let (better, mut next) = (score(better), *position);
        let is_over = next.play(lookup, &lookup.ids(&better.table));
        Self { played: score(played), better, has_later: !is_over && !is_spent(next.hands[seat]) }
    }

    /// How much further ahead the better pair leaves the seat after this round.
    fn points_gained(&self, seat: usize) -> i32 {
        lead(&self.better, seat) - lead(&self.played, seat)
    }

    /// The reply, and what each pair scores against it.
    pub fn sentences(&self, seat: usize, names: &[Value]) -> Vec<Message> {
        let others = (0..names.len()).filter(|&other| other != seat);
        let replies = others.map(|other| {
            let [one, another] = self.played.table[other].cards();
            message!("punish-laid", name = names[other].clone(), one = one, other = another)
        });
        let result = |round: &Round| {
            let [one, other] = round.table[seat].cards();
            let points = round.points[seat];
            let theirs = i32::from(points) - lead(round, seat);
            if names.len() == 2 {
                message!("punish-score", one = one, other = other, points = points, theirs = theirs)
            } else {
                message!("punish-score-best", one = one, other = other, points = points, theirs = theirs)
            }
        };
        let mut sentences = vec![
            message!("punish-played", replies = Value::list(replies), result = result(&self.played)),
            message!("punish-better", result = result(&self.better)),
        ];
        if self.points_gained(seat) <= 0 && !self.has_later {
            sentences.push(message!("punish-totals"));
        } else if self.points_gained(seat) <= 0 {
            let spent = self.better.table[seat].cards();
            let kept = self.played.table[seat].cards().into_iter().filter(|card| !spent.contains(card));
            sentences.push(message!("punish-later", cards = Value::list(kept)));
        }
        sentences
    }
}

/// The reply under which the better pair leaves the seat's share furthest above the played one's.
/// A reply that shows it in the round's own points is preferred, since a child can check those.
fn punishment(
    analyst: &Analyst,
    position: &Position,
    table: &[Pair],
    seat: usize,
    better: Pair,
) -> Punishment {
    let lookup = &analyst.lookup;
    let mut replies = vec![table.to_vec()];
    if position.players == 2 {
        let pairs = lookup.pairs_in(position.hands[1 - seat]);
        replies.extend(pairs.iter().map(|&pair| vec![lookup.pair(pair); 2]));
    } else {
        replies.extend(analyst.likely_tables(position, MAX_REPLIES));
    }
    let weighed = replies.iter().map(|replies| {
        let punishment = Punishment::new(lookup, position, replies, seat, [table[seat], better]);
        let outlook = |round: &Round| analyst.outlook(position, &round.table, seat);
        let share_gained = outlook(&punishment.better) - outlook(&punishment.played);
        let plain_to_see = share_gained > ROUNDING && punishment.points_gained(seat) > 0;
        ((plain_to_see, share_gained, punishment.points_gained(seat)), punishment)
    });
    let (least, mut is_found) = (if position.players == 2 { replies.len() } else { REPLIES }, false);
    let weighed = weighed.enumerate().take_while_inclusive(|(tried, ((_, share_gained, _), _))| {
        is_found |= *share_gained > ROUNDING;
        *tried < least || !is_found
    });
    let weighed = weighed.map(|(_, weighed)| weighed).collect_vec().into_iter();
    // Of equals the last is taken, so the reply that was really played goes last.
    let best =
        weighed.rev().max_by(|(one, _), (other, _)| one.partial_cmp(other).expect("shares are numbers"));
    best.expect("the table that was played").1
}

/// The seat's costliest choice, and the round in which its chances moved most.
fn turning_points(review: &Review, seat: usize) -> Vec<TurningPoint> {
    let moves = review.rounds.iter().map(|round| (round.round, &round.seats[seat]));
    let largest = |size: fn(&ReviewMove) -> f64| {
        let notable = moves.clone().filter(|(_, rated)| size(rated) >= NOTABLE);
        notable.max_by(|(_, one), (_, other)| size(one).total_cmp(&size(other)))
    };
    let found = [largest(|rated| rated.loss), largest(|rated| (rated.after - rated.before).abs())];
    let in_order =
        found.into_iter().flatten().unique_by(|&(round, _)| round).sorted_by_key(|&(round, _)| round);
    in_order.map(|(round, rated)| TurningPoint { round, sentence: turning_sentence(rated) }).collect()
}

fn turning_sentence(rated: &ReviewMove) -> Message {
    let [one, other] = rated.cards.cards();
    let rose = rated.after > rated.before;
    match rated.better.first().map(|pair| Value::list(pair.cards())) {
        Some(better) if rose => message!("turn-risky", one = one, other = other, better = better),
        Some(better) => message!("turn-mistake", one = one, other = other, better = better),
        None if rose => message!("turn-rise", one = one, other = other),
        None => message!("turn-fall", one = one, other = other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::review_with;
    use crate::chance::stream;
    use crate::testing::{played, random_game, random_rules};
    use crate::{Lang, quietly};

    fn commented(game: &Game) -> (Bots, Review, Commentary) {
        let bots = Bots::new(game.rules(), 0).unwrap();
        let review = review_with(&bots, game, &quietly).unwrap();
        let commentary = Commentary::new(&bots, game, &review);
        (bots, review, commentary)
    }

    #[test]
    fn a_move_that_went_on_to_win_is_not_called_hopeless() {
        let game = played("38 56/67 47/49 38/25 29");
        assert_eq!(game.winners(), [1]);
        let (_, _, commentary) = commented(&game);
        assert_eq!(commentary.remarks[2][1].verdict, Verdict::Reprieved);
        let turns =
            commentary.turning_points[0].iter().map(|turn| (turn.round, turn.sentence.text(Lang::En)));
        assert!(
            turns.clone().any(|(round, words)| round == 3 && words.contains("better")),
            "{:?}",
            turns.collect_vec()
        );
    }

    #[test]
    fn every_faulted_move_is_shown_a_legal_reply_that_punishes_it() {
        let rng = &mut stream(2, &[]);
        let mut faulted = 0;
        for players in [2, 2, 2, 3, 4, 6].into_iter().cycle().take(60) {
            let rules = random_rules(rng, 4..=7);
            let game = random_game(rules, players, rules.rounds_per_deal(), rng);
            let (bots, review, commentary) = commented(&game);
            let positions = Position::before_each_round(&bots.analyst.lookup, &game);
            for (index, seat) in itertools::iproduct!(0..game.rounds().len(), 0..players) {
                let (rated, position) = (&review.rounds[index].seats[seat], &positions[index]);
                let punishment = &commentary.remarks[index][seat].punishment;
                assert_eq!(punishment.is_some(), rated.loss > 0.0);
                let Some(Punishment { played, better, .. }) = punishment else { continue };
                assert_eq!((played.table[seat], better.table[seat]), (rated.cards, rated.better[0]));
                for (hand, pair) in position.hands.iter().zip(bots.analyst.lookup.ids(&played.table)) {
                    assert!(bots.analyst.lookup.pairs_in(*hand).contains(&pair));
                }
                let outlook = |round: &Round| bots.analyst.outlook(position, &round.table, seat);
                assert!(outlook(better) > outlook(played), "{rules:?} {played:?} {better:?}");
                faulted += 1;
            }
        }
        assert!(faulted > 20);
    }
}
