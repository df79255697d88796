//! The leads that arise in the early or the late rounds of a deal, once the opponents' cards for them are fixed.
//!
//! Under a tie-break, a part's lead is four times its points, plus who holds the tie-break within that part: 0, 1 or 2
//! for the opponent, nobody or oneself. The late part counts that twice, since it outranks the early one. The sum of
//! the two is then ordered as [`Lead`](crate::game::Lead) is.

use itertools::Itertools;

use super::leads::{Leads, lead_bits};
use crate::game::{Lookup, MAX_PLAYERS, PairId, Slots, TieBreak, with_players};

/// How many rounds a part has, and from how many cards. The early part also holds an odd deck's spare card.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub cards: usize,
    pub rounds: usize,
    pub is_late: bool,
}

/// Added to each round's lead in points, so that it is never negative.
fn bias(lookup: &Lookup) -> u16 {
    lookup.hand(lookup.deck()).best_pair
}

impl Shape {
    /// The lead that means that all its rounds were level. Its leads run up to twice that.
    pub fn level(self, lookup: &Lookup) -> usize {
        let points = usize::from(bias(lookup)) * self.rounds;
        match lookup.rules.tie_break() {
            TieBreak::None => points,
            TieBreak::Latest => 4 * points + 1 + usize::from(self.is_late),
        }
    }
}

/// Some rounds against the opponents. A *showing* is one pair from each of them.
pub(super) struct Part {
    shape: Shape,
    tie_break: TieBreak,
    own_pairs: Vec<PairId>,
    /// By round, then by way for the opponents to play these rounds: their showing.
    showings: Vec<Vec<u32>>,
    showing_count: usize,
    /// The hands that were scored last.
    hands: Vec<Slots>,
    /// By the last opponent's pair: the leads by own pair, then by what the others show. That opponent's hand changes
    /// most often, so these are kept until another's does. Empty where they are not known.
    scored: Vec<Vec<Leads>>,
    /// By own pair, then showing.
    round_leads: Vec<Leads>,
    leads: Vec<Leads>,
    /// A lead of 1 over each opponent.
    ones: Leads,
}

impl Part {
    pub fn new(lookup: &Lookup, opponents: usize, own_pairs: Vec<PairId>, shape: Shape) -> Self {
        let Shape { cards, rounds, .. } = shape;
        // Any hand of this size has the same shape, so the lowest cards stand for all.
        let pairs = lookup.pairs_in((1 << cards) - 1);
        let is_plan = |plan: &Vec<usize>| {
            plan.iter().fold(0, |used, &i| used | lookup.slots(pairs[i])).count_ones() as usize == 2 * rounds
        };
        let plans = (0..pairs.len()).permutations(rounds).filter(is_plan).collect_vec();
        let showings = (0..rounds).map(|round| {
            (0..opponents).fold(vec![0], |showings, _| {
                let next = itertools::iproduct!(showings, &plans);
                next.map(|(showing, plan)| showing * pairs.len() as u32 + plan[round] as u32).collect()
            })
        });
        let showings = showings.collect_vec();
        let showing_count = pairs.len().pow(opponents as u32);
        Self {
            shape,
            tie_break: lookup.rules.tie_break(),
            own_pairs,
            hands: vec![0; opponents],
            scored: vec![Vec::new(); lookup.pair_count()],
            round_leads: vec![0; lookup.pair_count() * showing_count],
            leads: vec![0; showings[0].len()],
            showings,
            showing_count,
            ones: (0..opponents).map(|opponent| 1 << (lead_bits(opponents) * opponent)).sum(),
        }
    }

    /// Scores every own pair against every showing from these hands.
    pub fn score(&mut self, lookup: &Lookup, hands: &[Slots]) {
        let (&last_hand, others) = hands.split_last().expect("an opponent");
        if !self.hands.starts_with(others) {
            self.scored.iter_mut().for_each(Vec::clear);
        }
        self.hands.copy_from_slice(hands);
        let last_pairs = lookup.pairs_in(last_hand);
        let others_count = self.showing_count / last_pairs.len();
        for (place, &last) in last_pairs.iter().enumerate() {
            if self.scored[usize::from(last)].is_empty() {
                with_players!(hands.len() + 1, N => self.score_against::<{ N - 1 }>(lookup, last, others_count));
            }
            for (&own, leads) in
                self.own_pairs.iter().zip(self.scored[usize::from(last)].chunks(others_count))
            {
                let start = usize::from(own) * self.showing_count + place * others_count;
                self.round_leads[start..][..others_count].copy_from_slice(leads);
            }
        }
    }

    /// Fills `scored` for one pair of the last of `K` opponents.
    fn score_against<const K: usize>(&mut self, lookup: &Lookup, last: PairId, others_count: usize) {
        let scored = &mut self.scored[usize::from(last)];
        scored.resize(self.own_pairs.len() * others_count, 0);
        let bias = Leads::from(bias(lookup));
        let mut table = [last; MAX_PLAYERS];
        for showing in 0..others_count {
            let mut digits = showing;
            for (pair, &hand) in table[1..K].iter_mut().zip(&self.hands) {
                let pairs = lookup.pairs_in(hand);
                *pair = pairs[digits % pairs.len()];
                digits /= pairs.len();
            }
            for (row, &own) in self.own_pairs.iter().enumerate() {
                table[0] = own;
                let points = lookup.score(&table[..=K]).map(Leads::from);
                let biased = points[0] + bias;
                scored[row * others_count + showing] =
                    points[1..=K].iter().fold(0, |leads, theirs| leads << lead_bits(K) | (biased - theirs));
            }
        }
        if self.tie_break == TieBreak::Latest {
            for leads in scored {
                let holder = |shift: usize| {
                    let lead = (*leads >> shift) % (1 << lead_bits(K));
                    ((lead.cmp(&bias) as i8 + 1) as Leads) << shift
                };
                *leads = 4 * *leads + (0..K).map(|opponent| holder(lead_bits(K) * opponent)).sum::<Leads>();
            }
        }
    }

    /// The leads that these own pairs take, for every way that the opponents can play these rounds.
    #[inline(always)]
    pub fn leads(&mut self, own: &[PairId]) -> &[Leads] {
        if self.shape.cards == 4 && self.tie_break == TieBreak::None {
            // With four cards, the pairs left over are the pairs laid, in reverse order: no look-up is needed.
            let against = |round: usize| {
                &self.round_leads[usize::from(own[round]) * self.showing_count..][..self.showing_count]
            };
            for ((lead, first), second) in self.leads.iter_mut().zip(against(0)).zip(against(1).iter().rev())
            {
                *lead = first + second;
            }
        } else {
            self.add_up_rounds(own);
        }
        &self.leads
    }

    fn add_up_rounds(&mut self, own: &[PairId]) {
        let (ones, holders) = (self.ones, 3 * self.ones);
        match self.tie_break {
            TieBreak::None => self.fold_rounds(own, 0, |so_far, round| so_far + round),
            TieBreak::Latest => {
                // A round takes the tie-break over, unless it is level.
                self.fold_rounds(own, ones, |so_far, round| {
                    let level = 3 * (round & ones);
                    (so_far & (!holders | level)) + (round & !level)
                });
                if self.shape.is_late {
                    self.leads.iter_mut().for_each(|leads| *leads += *leads & holders);
                }
            }
        }
    }

    fn fold_rounds(&mut self, own: &[PairId], first: Leads, add: impl Fn(Leads, Leads) -> Leads) {
        self.leads.fill(first);
        for (&own, showings) in own.iter().zip(&self.showings) {
            let against = &self.round_leads[usize::from(own) * self.showing_count..][..self.showing_count];
            for (lead, &showing) in self.leads.iter_mut().zip(showings) {
                *lead = add(*lead, against[showing as usize]);
            }
        }
    }
}
