//! Games of three choices each. These are most of all games solved, and need no simplex: the best mix is one row,
//! two rows at which two columns cross, or three rows at which all three do.

use super::mix::{greater, least, lesser, most};

/// How many games are solved at once.
pub const LANES: usize = 4;

/// By column, then by row, then by game.
type Games<const GAMES: usize> = [[[f64; GAMES]; 3]; 3];

/// The value of one game, given by columns.
#[inline]
pub fn value_of_three(columns: &[[f64; 3]; 3]) -> f64 {
    let sure = most((0..3).map(|row| least(columns.map(|column| column[row]))));
    if sure >= least(columns.map(most)) {
        return sure;
    }
    best_guarantees(&columns.map(|column| column.map(|cell| [cell])))[0]
}

/// For games given by rows: the least that the best mix of rows earns, and the most that that of columns allows.
/// Each is a real mix played against every reply, so the two check each other.
#[inline(always)]
pub fn guarantees_of_three(rows: &Games<LANES>) -> ([f64; LANES], [f64; LANES]) {
    let (mut own, mut theirs) = (*rows, *rows);
    for row in 0..3 {
        for column in 0..3 {
            own[column][row] = rows[row][column];
            for game in 0..LANES {
                theirs[row][column][game] = 1.0 - rows[row][column][game];
            }
        }
    }
    let mut ceilings = best_guarantees(&theirs);
    for ceiling in &mut ceilings {
        *ceiling = 1.0 - *ceiling;
    }
    (best_guarantees(&own), ceilings)
}

/// Any mix's guarantee is a true lower bound, so a badly rounded candidate does no harm.
#[inline(always)]
fn best_guarantees<const GAMES: usize>(columns: &Games<GAMES>) -> [f64; GAMES] {
    let mut best = [0.0; GAMES];
    let mut gaps = [[[0.0; GAMES]; 3]; 3];
    for one in 0..3 {
        for row in 0..3 {
            for game in 0..GAMES {
                gaps[one][row][game] = columns[one][row][game] - columns[(one + 1) % 3][row][game];
            }
        }
    }
    let mut full = [[0.0; GAMES]; 3];
    for row in 0..3 {
        let (next, last) = ((row + 1) % 3, (row + 2) % 3);
        try_mix(columns, [row], [[1.0; GAMES]], &mut best);
        for gap in &gaps {
            try_mix(columns, [row, next], [gap[next], gap[row]], &mut best);
        }
        for game in 0..GAMES {
            full[row][game] =
                gaps[0][next][game] * gaps[1][last][game] - gaps[0][last][game] * gaps[1][next][game];
        }
    }
    try_mix(columns, [0, 1, 2], full, &mut best);
    best
}

/// Raises `best` to what a mix of these rows guarantees. Its weights may have any sign and sum.
#[inline(always)]
fn try_mix<const GAMES: usize, const ROWS: usize>(
    columns: &Games<GAMES>,
    rows: [usize; ROWS],
    weights: [[f64; GAMES]; ROWS],
    best: &mut [f64; GAMES],
) {
    let (mut shares, mut totals) = ([[0.0; GAMES]; 3], [f64::MIN_POSITIVE; GAMES]);
    for place in 0..ROWS {
        for game in 0..GAMES {
            let weight = weights[place][game].abs();
            totals[game] += weight;
            for column in 0..3 {
                shares[column][game] += weight * columns[column][rows[place]][game];
            }
        }
    }
    for game in 0..GAMES {
        let worst = lesser(lesser(shares[0][game], shares[1][game]), shares[2][game]);
        best[game] = greater(best[game], worst / totals[game]);
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::RngExt;

    use super::super::Matrix;
    use super::super::tests::awkward;
    use super::*;
    use crate::chance::stream;

    #[test]
    fn the_short_way_for_three_choices_agrees_with_the_simplex() {
        let mut rng = stream(6, &[]);
        for round in 0..50_000 {
            let matrix = if round % 2 == 0 {
                awkward(&mut rng, 3, 0.0)
            } else {
                Matrix { size: 3, cells: (0..9).map(|_| rng.random()).collect() }
            };
            let (value, cell) =
                (matrix.solve().value, |row: usize, column: usize| matrix.cells[3 * row + column]);
            let (floors, ceilings) =
                guarantees_of_three(&from_fn(|row| from_fn(|column| [cell(row, column); LANES])));
            for found in
                [value_of_three(&from_fn(|column| from_fn(|row| cell(row, column)))), floors[0], ceilings[0]]
            {
                assert!((found - value).abs() < 1e-11, "{matrix:?}");
            }
        }
    }
}
