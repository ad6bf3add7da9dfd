//! An Aztec diamond, with some edges left out, whose tilings are those of a given board one for one.
//!
//! Turned by 45 degrees, a diamond is a table of squares. Cells of one colour lie between the squares of a column, and
//! those of the other between the squares of a row. Lay such a table over the board. The cells that it adds, and the
//! holes, get fixed dominoes as far as that goes. Each one left over gets a new row or column of squares through it.
//! Along that line one cell after the other is forced, from both ends, and the squares hand on whatever crosses them.
//! Where the two forced runs meet, the square must cover the leftover cell.

use super::matching::{self, NONE};
use crate::count::Board;
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// A row or a column of squares.
#[derive(Clone, Copy)]
enum Line {
    /// With its number in the table that was laid over the board.
    Laid(usize),
    /// For a leftover cell, with the place of the line that crosses it there.
    Added(usize),
}

pub(super) struct Diamond<'a> {
    board: &'a Board,
    /// The rows and the columns.
    lines: [Vec<Line>; 2],
    /// The squares along each side of the table that was laid, and how far the board's sums and differences are from it.
    laid: [usize; 2],
    origin: [isize; 2],
    /// The fixed dominoes, by [`Self::place`].
    partners: Vec<u32>,
}

impl<'a> Diamond<'a> {
    /// The board has a tiling with a domino in it.
    pub fn around(board: &'a Board, budget: &Budget) -> Result<Self, Limit> {
        let turned = || {
            board
                .cells()
                .map(|Cell { row, col }| [(row + col) as isize, row as isize - col as isize])
        };
        let range = |axis: usize| {
            turned().fold((isize::MAX, isize::MIN), |(low, high), at| {
                (low.min(at[axis]), high.max(at[axis]))
            })
        };
        let [(top, bottom), (left, right)] = [0, 1].map(range);
        // A cell has one even coordinate and one odd, and a square two odd ones.
        let origin = [top, left - (top + left + 1).rem_euclid(2)];
        let laid = [bottom - top, right - origin[1]].map(|span| (span as usize).div_ceil(2).max(1));
        let mut diamond = Self {
            board,
            lines: Default::default(),
            laid,
            origin,
            partners: Vec::new(),
        };

        let side = laid[0] + laid[1];
        let _memory = budget.reserve(side.saturating_mul(side).saturating_mul(64))?;
        let points = (0..=2 * laid[0])
            .flat_map(|y| (1 - y % 2..=2 * laid[1]).step_by(2).map(move |x| [y, x]));
        let others: Vec<[usize; 2]> = points
            .filter(|&point| diamond.cell(point).is_none())
            .collect();
        budget.check_after(side * side)?;
        let mut outside = Board {
            cols: side,
            holes: vec![true; side * side],
        };
        others
            .iter()
            .for_each(|&point| outside.holes[diamond.place(point)] = false);
        diamond.partners = matching::most_dominoes(&outside, budget)?;

        let leftovers: Vec<_> = others
            .into_iter()
            .filter(|&point| diamond.partners[diamond.place(point)] == NONE)
            .collect();
        // Each line with its coordinate, and the other coordinate of its leftover cell.
        let lines = [0, 1].map(|axis| {
            let added = leftovers
                .iter()
                .filter(|point| point[axis] % 2 == 0)
                .map(|point| (point[axis], point[1 - axis]));
            let mut lines: Vec<_> = added
                .chain((0..laid[axis]).map(|number| (2 * number + 1, 0)))
                .collect();
            lines.sort_unstable();
            lines
        });
        diamond.lines = [0, 1].map(|axis| {
            let line = |&(own, other): &(usize, usize)| match own % 2 {
                1 => Line::Laid(own / 2),
                _ => Line::Added(lines[1 - axis].partition_point(|line| line.0 < other)),
            };
            lines[axis].iter().map(line).collect()
        });
        assert_eq!(
            diamond.lines[0].len(),
            diamond.lines[1].len(),
            "the board has as many black cells as white"
        );
        Ok(diamond)
    }

    pub fn order(&self) -> usize {
        self.lines[0].len()
    }

    /// The free cell of the board at a point of the table that was laid.
    fn cell(&self, [y, x]: [usize; 2]) -> Option<Cell> {
        let (sum, difference) = (y as isize + self.origin[0], x as isize + self.origin[1]);
        let [row, col] =
            [sum + difference, sum - difference].map(|twice| usize::try_from(twice / 2).ok());
        Some(Cell::new(row?, col?)).filter(|&cell| self.board.is_free(cell))
    }

    /// The place of a point on an upright board that holds the whole table.
    fn place(&self, [y, x]: [usize; 2]) -> usize {
        (y + x) / 2 * (self.laid[0] + self.laid[1]) + (y + 2 * self.laid[1] - x) / 2
    }

    /// The two ends of an edge, which has two rows and two columns for each square, if that square was laid.
    fn ends(&self, row: usize, col: usize) -> Option<[[usize; 2]; 2]> {
        let (Line::Laid(y), Line::Laid(x)) = (self.lines[0][row / 2], self.lines[1][col / 2])
        else {
            return None;
        };
        Some([
            [2 * (y + row % 2), 2 * x + 1],
            [2 * y + 1, 2 * (x + col % 2)],
        ])
    }

    /// The board's domino that an edge stands for.
    pub fn domino(&self, row: usize, col: usize) -> Option<[Cell; 2]> {
        let [a, b] = self.ends(row, col)?;
        Some([self.cell(a)?, self.cell(b)?])
    }

    pub fn has_edge(&self, row: usize, col: usize) -> bool {
        if let Some([a, b]) = self.ends(row, col) {
            return self.domino(row, col).is_some()
                || self.partners[self.place(a)] as usize == self.place(b);
        }
        // An added line's squares have only the edges on the side away from its leftover cell.
        let allows = |line: Line, along: usize| match line {
            Line::Laid(_) => true,
            Line::Added(crossing) if along / 2 == crossing => row % 2 != col % 2,
            Line::Added(crossing) => along % 2 == usize::from(along / 2 > crossing),
        };
        allows(self.lines[0][row / 2], col) && allows(self.lines[1][col / 2], row)
    }
}
