//! Games of one simultaneous choice among three or more seats, `GAMES` of one shape at a time.
//!
//! Every number is an array with a place for each game, so that many small games fill the processor's vectors. A single
//! large game fills them too, since all sums run along the table. Nothing depends on how wide those vectors are.

use super::by_game;

/// By seat, then by move.
pub type ByMove<const GAMES: usize> = Vec<[f32; GAMES]>;

/// How long regret matching goes on.
#[derive(Clone, Copy)]
pub struct Effort {
    pub iterations: usize,
    /// It stops early once no seat can gain more than this.
    pub gap: f32,
}

pub struct Tensor<const GAMES: usize> {
    pub players: usize,
    pub moves: usize,
    /// By seat, then by the other seats' moves in their order, then by its own move: its share.
    shares: Vec<[f32; GAMES]>,
    scratch: Vec<[f32; GAMES]>,
}

#[inline(always)]
fn positive(number: f32) -> f32 {
    greater(0.0, number)
}

#[inline(always)]
fn greater(one: f32, other: f32) -> f32 {
    if other > one { other } else { one }
}

#[inline(always)]
pub fn greatest<const GAMES: usize>(numbers: &[[f32; GAMES]]) -> [f32; GAMES] {
    let mut most = numbers[0];
    for number in &numbers[1..] {
        most = by_game(|game| greater(most[game], number[game]));
    }
    most
}

/// What a seat's mix earns.
#[inline(always)]
pub fn expected<const GAMES: usize>(mix: &[[f32; GAMES]], shares: &[[f32; GAMES]]) -> [f32; GAMES] {
    let mut sum = [0.0; GAMES];
    for (chance, share) in mix.iter().zip(shares) {
        sum = by_game(|game| sum[game] + chance[game] * share[game]);
    }
    sum
}

/// Scales a seat's weights to add up to 1. If all are 0, they become equal.
#[inline(always)]
fn normalise<const GAMES: usize>(weights: &mut [[f32; GAMES]]) {
    let mut total = [0.0; GAMES];
    for weight in &*weights {
        total = by_game(|game| total[game] + weight[game]);
    }
    let filler: [f32; GAMES] = by_game(|game| if total[game] > 1e-20 { 0.0 } else { 1.0 });
    let scale: [f32; GAMES] = by_game(|game| 1.0 / (total[game] + filler[game] * weights.len() as f32));
    for weight in weights {
        *weight = by_game(|game| (weight[game] + filler[game]) * scale[game]);
    }
}

impl<const GAMES: usize> Tensor<GAMES> {
    pub fn new(players: usize, moves: usize) -> Self {
        let tables = moves.pow(players as u32);
        Self {
            players,
            moves,
            shares: vec![[0.0; GAMES]; players * tables],
            scratch: vec![[0.0; GAMES]; tables / moves],
        }
    }

    /// Sets a seat's share at every table. A table's number has a digit for each seat's move, the first seat's highest.
    #[inline(always)]
    pub fn set_shares(&mut self, seat: usize, share_at: impl Fn(usize) -> [f32; GAMES]) {
        let (moves, tables) = (self.moves, self.shares.len() / self.players);
        let later = moves.pow((self.players - 1 - seat) as u32);
        for (earlier, block) in
            self.shares[seat * tables..][..tables].chunks_exact_mut(moves * later).enumerate()
        {
            for (rest, shares) in block.chunks_exact_mut(moves).enumerate() {
                for (own, share) in shares.iter_mut().enumerate() {
                    *share = share_at((earlier * moves + own) * later + rest);
                }
            }
        }
    }

    pub fn random_play(&self) -> ByMove<GAMES> {
        vec![[1.0 / self.moves as f32; GAMES]; self.players * self.moves]
    }

    /// What every move earns when the seats play these mixes.
    #[inline(always)]
    pub fn earnings(&mut self, mixes: &[[f32; GAMES]]) -> ByMove<GAMES> {
        let mut earned = mixes.to_vec();
        self.find_earnings(mixes, &mut earned);
        earned
    }

    /// It sums over one other seat's moves at a time.
    #[inline(always)]
    fn find_earnings(&mut self, mixes: &[[f32; GAMES]], earned: &mut [[f32; GAMES]]) {
        if (self.players, self.moves) == (3, 3) {
            return self.find_earnings_of_three(mixes, earned);
        }
        let (moves, tables) = (self.moves, self.shares.len() / self.players);
        for seat in 0..self.players {
            let mut size = tables;
            for other in (0..self.players).filter(|&other| other != seat) {
                let (mix, is_first) = (&mixes[other * moves..][..moves], size == tables);
                size /= moves;
                let (sums, rest) = self.scratch.split_at_mut(size);
                let rest = if is_first {
                    let (first, rest) = self.shares[seat * tables..][..tables].split_at(size);
                    sums.copy_from_slice(first);
                    rest
                } else {
                    &*rest
                };
                for sum in &mut *sums {
                    *sum = by_game(|game| sum[game] * mix[0][game]);
                }
                for (&chance, shares) in mix[1..].iter().zip(rest.chunks_exact(size)) {
                    if GAMES == 1 && chance[0] == 0.0 {
                        continue;
                    }
                    for (sum, share) in sums.iter_mut().zip(shares) {
                        *sum = by_game(|game| sum[game] + chance[game] * share[game]);
                    }
                }
            }
            earned[seat * moves..][..moves].copy_from_slice(&self.scratch[..moves]);
        }
    }

    /// The same sums, written out for three seats with three moves. Nearly all the games that are solved are such.
    #[inline(always)]
    fn find_earnings_of_three(&self, mixes: &[[f32; GAMES]], earned: &mut [[f32; GAMES]]) {
        let (mixes, earned) = (&mixes[..9], &mut earned[..9]);
        for seat in 0..3 {
            let (first, second) =
                (&mixes[if seat == 0 { 3 } else { 0 }..], &mixes[if seat == 2 { 3 } else { 6 }..]);
            for own in 0..3 {
                let shares = &self.shares[27 * seat + own..][..25];
                let mut sum = [0.0; GAMES];
                for reply in 0..3 {
                    let (a, b, c) = (&shares[3 * reply], &shares[9 + 3 * reply], &shares[18 + 3 * reply]);
                    let after: [f32; GAMES] = by_game(|game| {
                        a[game] * first[0][game] + b[game] * first[1][game] + c[game] * first[2][game]
                    });
                    sum = by_game(|game| sum[game] + after[game] * second[reply][game]);
                }
                earned[3 * seat + own] = sum;
            }
        }
    }

    /// Finds how much more each move is worth than its seat's mix, and returns the most of those.
    #[inline(always)]
    fn find_regrets(
        &mut self,
        mixes: &[[f32; GAMES]],
        bonuses: &[[f32; GAMES]],
        regrets: &mut [[f32; GAMES]],
    ) -> [f32; GAMES] {
        self.find_earnings(mixes, regrets);
        for (worth, bonus) in regrets.iter_mut().zip(bonuses) {
            *worth = by_game(|game| worth[game] + bonus[game]);
        }
        for (worths, mix) in regrets.chunks_exact_mut(self.moves).zip(mixes.chunks_exact(self.moves)) {
            let value = expected(mix, worths);
            for worth in worths {
                *worth = by_game(|game| worth[game] - value[game]);
            }
        }
        greatest(regrets)
    }

    /// The nearest to an equilibrium that predictive regret matching finds, when each move is worth its share and its
    /// bonus. Nothing makes it converge among three or more, so it keeps the best that it has seen. Each seat plays as
    /// its twin does, or one chair would be better than another.
    #[inline(always)]
    pub fn match_regrets(
        &mut self,
        twins: &[usize],
        bonuses: &[[f32; GAMES]],
        effort: Effort,
    ) -> ByMove<GAMES> {
        let (moves, zeros) = (self.moves, vec![[0.0; GAMES]; bonuses.len()]);
        // How much more each move would have earned so far, but never less than nothing; and the mixes played so far.
        let (mut summed, mut played, mut regrets) = (zeros.clone(), zeros.clone(), zeros.clone());
        let (mut mixes, mut average) = (self.random_play(), zeros.clone());
        let (mut best, mut least_gap) = (zeros, [f32::INFINITY; GAMES]);
        for iteration in 1..=effort.iterations {
            // Every eighth turn tries the average instead, and learns nothing.
            let is_average = iteration % 8 == 0;
            if is_average {
                average.copy_from_slice(&played);
                average.chunks_exact_mut(moves).for_each(normalise);
            }
            let tried = if is_average { &average } else { &mixes };
            let gap = self.find_regrets(tried, bonuses, &mut regrets);
            // By bits, since a choice between two floats in memory is made lane by lane.
            let is_nearer: [u32; GAMES] =
                by_game(|game| u32::from(gap[game] < least_gap[game]).wrapping_neg());
            for (kept, chance) in best.iter_mut().zip(tried) {
                let bits = |game: usize| {
                    chance[game].to_bits() & is_nearer[game] | kept[game].to_bits() & !is_nearer[game]
                };
                *kept = by_game(|game| f32::from_bits(bits(game)));
            }
            least_gap = by_game(|game| least_gap[game].min(gap[game]));
            if least_gap.iter().fold(true, |are_near, &gap| are_near & (gap <= effort.gap)) {
                break;
            }
            if is_average {
                continue;
            }

            let weight = (iteration * iteration) as f32;
            for (((played, summed), chance), regret) in
                played.iter_mut().zip(&mut summed).zip(&mut mixes).zip(&regrets)
            {
                *played = by_game(|game| played[game] + weight * chance[game]);
                *summed = by_game(|game| positive(summed[game] + regret[game]));
                // It predicts that the same regrets will come once more.
                *chance = by_game(|game| positive(summed[game] + regret[game]));
            }
            for (seat, &twin) in twins.iter().enumerate() {
                if seat == twin {
                    normalise(&mut mixes[seat * moves..][..moves]);
                } else {
                    mixes.copy_within(twin * moves..(twin + 1) * moves, seat * moves);
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::RngExt;

    use super::*;
    use crate::chance::stream;

    #[test]
    fn earnings_are_plain_sums_and_games_side_by_side_do_not_mix() {
        let rng = &mut stream(1, &[]);
        for (players, moves) in [(3, 3), (3, 10), (4, 6), (6, 3)] {
            let tables = usize::pow(moves, players as u32);
            let shares: Vec<[f32; 4]> = (0..players * tables).map(|_| from_fn(|_| rng.random())).collect();
            let (mut four, mut one) = (Tensor::<4>::new(players, moves), Tensor::<1>::new(players, moves));
            for seat in 0..players {
                four.set_shares(seat, |table| shares[seat * tables + table]);
                one.set_shares(seat, |table| [shares[seat * tables + table][2]]);
            }
            let (seats, effort) = (Vec::from_iter(0..players), Effort { iterations: 200, gap: -1.0 });
            let mixes = four.match_regrets(&seats, &vec![[0.0; 4]; players * moves], effort);
            let alone = one.match_regrets(&seats, &vec![[0.0]; players * moves], effort);
            assert!(mixes.iter().zip(&alone).all(|(mix, alone)| mix[2] == alone[0]));

            let mut plain = vec![0.0; players * moves];
            for (seat, table) in itertools::iproduct!(0..players, 0..tables) {
                let place =
                    |seat: usize| seat * moves + table / moves.pow((players - 1 - seat) as u32) % moves;
                let others =
                    seats.iter().filter(|&&other| other != seat).map(|&other| alone[place(other)][0]);
                plain[place(seat)] += others.product::<f32>() * shares[seat * tables + table][2];
            }
            assert!(
                one.earnings(&alone).iter().zip(plain).all(|(found, plain)| (found[0] - plain).abs() < 1e-5)
            );
            let zeros = vec![[0.0]; alone.len()];
            let gaps = [alone, one.random_play()]
                .map(|mixes| one.find_regrets(&mixes, &zeros, &mut zeros.clone())[0]);
            assert!(gaps[0] < gaps[1]);
        }
    }
}
