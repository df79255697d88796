//! The leads that arise in the early or the late rounds of a deal, once the opponents' cards for them are fixed.

use itertools::Itertools;

use super::leads::{LEAD_BITS, Leads};
use crate::game::{Lookup, MAX_PLAYERS, PairId, Slots};

/// Added to each round's lead, so that it is never negative.
pub(super) fn bias(lookup: &Lookup) -> u16 {
    lookup.hand(lookup.deck()).best_pair
}

/// Some rounds against `K` opponents. A *showing* is one pair from each of them.
pub(super) struct Part<const K: usize> {
    own_pairs: Vec<PairId>,
    /// By round, then by way for the opponents to play these rounds: their showing.
    showings: Vec<Vec<u32>>,
    showing_count: usize,
    /// The hands that were scored last.
    hands: [Slots; K],
    /// By the last opponent's pair: the leads by own pair, then by what the others show. That opponent's hand changes
    /// most often, so these are kept until another's does. Empty where they are not known.
    scored: Vec<Vec<Leads>>,
    /// By own pair, then showing.
    round_leads: Vec<Leads>,
    leads: Vec<Leads>,
}

impl<const K: usize> Part<K> {
    pub fn new(lookup: &Lookup, own_pairs: Vec<PairId>, rounds: usize) -> Self {
        // Any hand of this size has the same shape, so the lowest cards stand for all.
        let pairs = lookup.pairs_in((1 << (2 * rounds)) - 1);
        let is_plan = |plan: &Vec<usize>| {
            plan.iter().fold(0, |used, &i| used | lookup.slots(pairs[i])).count_ones() as usize == 2 * rounds
        };
        let plans = (0..pairs.len()).permutations(rounds).filter(is_plan).collect_vec();
        let showings = (0..rounds).map(|round| {
            (0..K).fold(vec![0], |showings, _| {
                let next = itertools::iproduct!(showings, &plans);
                next.map(|(showing, plan)| showing * pairs.len() as u32 + plan[round] as u32).collect()
            })
        });
        let showings = showings.collect_vec();
        let showing_count = pairs.len().pow(K as u32);
        Self {
            own_pairs,
            hands: [0; K],
            scored: vec![Vec::new(); lookup.pair_count()],
            round_leads: vec![0; lookup.pair_count() * showing_count],
            leads: vec![0; showings[0].len()],
            showings,
            showing_count,
        }
    }

    /// Scores every own pair against every showing from these hands.
    #[inline(always)]
    pub fn score(&mut self, lookup: &Lookup, hands: [Slots; K]) {
        if hands[..K - 1] != self.hands[..K - 1] {
            self.scored.iter_mut().for_each(Vec::clear);
        }
        self.hands = hands;
        let last_pairs = lookup.pairs_in(hands[K - 1]);
        let others_count = self.showing_count / last_pairs.len();
        for (place, &last) in last_pairs.iter().enumerate() {
            if self.scored[usize::from(last)].is_empty() {
                self.score_against(lookup, last, others_count);
            }
            for (&own, leads) in
                self.own_pairs.iter().zip(self.scored[usize::from(last)].chunks(others_count))
            {
                let start = usize::from(own) * self.showing_count + place * others_count;
                self.round_leads[start..][..others_count].copy_from_slice(leads);
            }
        }
    }

    /// Fills `scored` for one pair of the last opponent.
    fn score_against(&mut self, lookup: &Lookup, last: PairId, others_count: usize) {
        let scored = &mut self.scored[usize::from(last)];
        scored.resize(self.own_pairs.len() * others_count, 0);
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
                let biased = points[0] + Leads::from(bias(lookup));
                scored[row * others_count + showing] =
                    points[1..=K].iter().fold(0, |leads, theirs| leads << LEAD_BITS | (biased - theirs));
            }
        }
    }

    /// The leads that these own pairs take, for every way that the opponents can play these rounds.
    #[inline(always)]
    pub fn leads(&mut self, own: &[PairId]) -> &[Leads] {
        let against = |round: usize| {
            &self.round_leads[usize::from(own[round]) * self.showing_count..][..self.showing_count]
        };
        if own.len() == 2 {
            // With four cards, the pairs left over are the pairs laid, in reverse order: no look-up is needed.
            for ((lead, first), second) in self.leads.iter_mut().zip(against(0)).zip(against(1).iter().rev())
            {
                *lead = first + second;
            }
            return &self.leads;
        }
        self.leads.fill(0);
        for (round, showings) in self.showings.iter().enumerate() {
            let against = against(round);
            for (lead, &showing) in self.leads.iter_mut().zip(showings) {
                *lead += against[showing as usize];
            }
        }
        &self.leads
    }
}
