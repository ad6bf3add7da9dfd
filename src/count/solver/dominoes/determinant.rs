//! Kasteleyn's determinant, eliminated along its band as the board is swept.
//!
//! Number the free cells in reading order. A lying domino weighs 1; a standing one weighs -1 if an odd number of *free*
//! cells lie to the left of its upper cell. In the Pfaffian of these weights, a tiling's sign is the parity of its
//! crossings, and only standing dominoes cross. With k(r) of them between rows r and r + 1, the weights cancel all of that
//! parity but the sum of k(r - 1) k(r). And k(r) has the parity of the free cells down to row r, whatever the tiling. So
//! every tiling has the same, known sign, around any holes. Pairing the i-th black cell with the i-th white one turns
//! the Pfaffian into a determinant, black by white.

use num_integer::Integer;

use super::Meter;
use crate::Limit;
use crate::count::Board;
use crate::count::solver::modular::{Montgomery, multiply};

/// A way to eliminate modulo some number.
pub(in crate::count) trait Arithmetic {
    const CHANGES_PIVOT: bool;

    fn modulus(&self) -> u64;

    /// How it writes 1.
    fn one(&self) -> u64;

    /// Changes the two rows so that the second starts with 0. Neither starts with 0 yet.
    fn eliminate(&mut self, pivot: &mut [u64], row: &mut [u64]);

    /// Takes in an entry of the finished diagonal.
    fn accumulate(&self, product: u64, entry: u64) -> u64;

    /// The determinant, given the product of the diagonal.
    fn finish(&self, product: u64) -> u64;
}

/// Modulo an odd prime. Rows are scaled rather than divided, and one division at the end undoes it.
pub(in crate::count) struct Field {
    field: Montgomery,
    scale: u64,
}

impl Field {
    pub fn new(prime: u64) -> Self {
        let field = Montgomery::new(prime);
        Self {
            field,
            scale: field.one,
        }
    }
}

impl Arithmetic for Field {
    const CHANGES_PIVOT: bool = false;

    fn modulus(&self) -> u64 {
        self.field.modulus
    }

    fn one(&self) -> u64 {
        self.field.one
    }

    #[inline]
    fn eliminate(&mut self, pivot: &mut [u64], row: &mut [u64]) {
        let (field, keep, cancel) = (self.field, pivot[0], self.field.modulus - row[0]);
        self.scale = field.multiply(self.scale, keep);
        for (entry, &above) in row[1..].iter_mut().zip(&pivot[1..]) {
            *entry = field.reduce(
                u128::from(*entry) * u128::from(keep) + u128::from(above) * u128::from(cancel),
            );
        }
        row[0] = 0;
    }

    fn accumulate(&self, product: u64, entry: u64) -> u64 {
        self.field.multiply(product, entry)
    }

    fn finish(&self, product: u64) -> u64 {
        let field = self.field;
        field.reduce(
            field
                .multiply(product, field.power(self.scale, field.modulus - 2))
                .into(),
        )
    }
}

/// Modulo anything. Two rows are mixed as in Euclid's algorithm, which needs no division and keeps the determinant.
pub(in crate::count) struct Ring(pub u64);

impl Arithmetic for Ring {
    const CHANGES_PIVOT: bool = true;

    fn modulus(&self) -> u64 {
        self.0
    }

    fn one(&self) -> u64 {
        1 % self.0
    }

    fn eliminate(&mut self, pivot: &mut [u64], row: &mut [u64]) {
        let (a, b) = (pivot[0] as i64, row[0] as i64);
        let euclid = a.extended_gcd(&b);
        let factors = [euclid.x, euclid.y, -(b / euclid.gcd), a / euclid.gcd];
        let [x, y, u, v] = factors.map(|factor| {
            u128::from(if factor < 0 {
                self.0 - factor.unsigned_abs()
            } else {
                factor as u64
            })
        });
        for (above, entry) in pivot.iter_mut().zip(row) {
            let (p, q, modulus) = (u128::from(*above), u128::from(*entry), u128::from(self.0));
            (*above, *entry) = (
                ((x * p + y * q) % modulus) as u64,
                ((u * p + v * q) % modulus) as u64,
            );
        }
    }

    fn accumulate(&self, product: u64, entry: u64) -> u64 {
        multiply(product, entry, self.0)
    }

    fn finish(&self, product: u64) -> u64 {
        product
    }
}

/// A black cell's row, from the front's first column on. It is 0 from column `end`.
struct Row {
    entries: Vec<u64>,
    end: usize,
}

/// The rows that have been met and have not been a pivot yet, oldest first.
struct Front<A> {
    arithmetic: A,
    rows: Vec<Row>,
    spare: Vec<Vec<u64>>,
    /// The column of `entries[0]`, and the next column to eliminate.
    first: usize,
    column: usize,
    product: u64,
    is_negative: bool,
}

/// A row spans the white cells of up to three board rows; the rest is room to move along.
fn row_length(board: &Board) -> usize {
    3 * board.cols + 8
}

/// The most that the front holds: a black cell for each domino that can cross it, and one board row more.
pub(super) fn bytes(board: &Board) -> usize {
    2 * (board.cols + 1) * row_length(board) * size_of::<u64>()
}

pub(in crate::count) fn count(
    board: &Board,
    arithmetic: impl Arithmetic,
    meter: &Meter,
) -> Result<u64, Limit> {
    let _memory = meter.budget.reserve(bytes(board))?;
    let ((rows, cols), one, modulus) = (board.size(), arithmetic.one(), arithmetic.modulus());
    let signed = |is_negative: bool| {
        if is_negative {
            (modulus - one) % modulus
        } else {
            one
        }
    };
    let mut front = Front {
        arithmetic,
        rows: Vec::new(),
        spare: Vec::new(),
        first: 0,
        column: 0,
        product: one,
        is_negative: false,
    };
    // For the rows above, here and below: each white cell's number, and whether an odd number of free cells lie left.
    let mut window = [(); 3].map(|()| vec![(0, false); cols]);
    let (mut seen, mut was_odd) = ([0usize; 2], false);
    let mut number_row = |row: usize, marks: &mut [(usize, bool)], is_negative: &mut bool| {
        for (left, col) in (0..cols).filter(|&col| board.has(row, col)).enumerate() {
            let colour = (row + col) % 2;
            marks[col] = (seen[colour], left % 2 == 1);
            // The cells of the other colour that the pairing puts after this one, though they came before.
            *is_negative ^= seen[1 - colour].saturating_sub(seen[colour] + colour) % 2 == 1;
            seen[colour] += 1;
        }
        let is_odd = (seen[0] + seen[1]) % 2 == 1;
        *is_negative ^= std::mem::replace(&mut was_odd, is_odd) && is_odd;
    };
    number_row(0, &mut window[2], &mut front.is_negative);
    for row in 0..=rows {
        meter.row(row, cols)?;
        window.rotate_left(1);
        number_row(row + 1, &mut window[2], &mut front.is_negative);
        front.move_along(cols);
        let [above, here, below] = &window;
        for col in (row % 2..cols).step_by(2) {
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            if board.has(row, col) {
                // The matrix is skew: an earlier cell's entry changes sign.
                let entries = [
                    board
                        .has(up, col)
                        .then(|| (above[col].0, signed(!above[col].1))),
                    board.has(row, left).then(|| (here[left].0, signed(true))),
                    board.has(row, col + 1).then(|| (here[col + 1].0, one)),
                    board
                        .has(row + 1, col)
                        .then(|| (below[col].0, signed(here[col].1))),
                ];
                front.add_row(entries, row_length(board));
            }
            // The white cell above has now met all its neighbours.
            if board.has(up, col) && !front.eliminate_column() {
                return Ok(0);
            }
            if cols > 200 {
                meter.budget.check()?;
            }
        }
        // More black cells are unmatched than there are white ones within reach.
        if front.rows.len() > cols + 1 {
            return Ok(0);
        }
    }
    let determinant = if front.rows.is_empty() {
        front.arithmetic.finish(front.product)
    } else {
        0
    };
    Ok(if front.is_negative {
        (modulus - determinant) % modulus
    } else {
        determinant
    })
}

impl<A: Arithmetic> Front<A> {
    fn move_along(&mut self, cols: usize) {
        let done = self.column - self.first;
        if done > cols {
            for row in &mut self.rows {
                row.entries.copy_within(done.., 0);
                let length = row.entries.len();
                row.entries[length - done..].fill(0);
            }
            self.first = self.column;
        }
    }

    fn add_row(&mut self, entries: [Option<(usize, u64)>; 4], length: usize) {
        let mut row = Row {
            entries: self.spare.pop().unwrap_or_else(|| vec![0; length]),
            end: 0,
        };
        for (column, entry) in entries.into_iter().flatten() {
            row.entries[column - self.first] = entry;
            row.end = column + 1;
        }
        self.rows.push(row);
    }

    /// Says whether the column has a pivot. The oldest row is taken, for it is the shortest.
    fn eliminate_column(&mut self) -> bool {
        let at = self.column - self.first;
        let Some(place) = self.rows.iter().position(|row| row.entries[at] != 0) else {
            return false;
        };
        let mut pivot = self.rows.remove(place);
        self.is_negative ^= place % 2 == 1;
        for row in self.rows[place..]
            .iter_mut()
            .filter(|row| row.entries[at] != 0)
        {
            row.end = row.end.max(pivot.end);
            let span = at..row.end - self.first;
            self.arithmetic
                .eliminate(&mut pivot.entries[span.clone()], &mut row.entries[span]);
            if A::CHANGES_PIVOT {
                pivot.end = row.end;
            }
        }
        self.product = self.arithmetic.accumulate(self.product, pivot.entries[at]);
        pivot.entries[at..pivot.end - self.first].fill(0);
        self.spare.push(pivot.entries);
        self.column += 1;
        true
    }
}
