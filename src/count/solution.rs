//! One of the things counted: as its cells, and as the links between them.

use super::{Board, Pattern};
use crate::{Cell, Direction};

/// A tiling, a cycle, a cover or a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(untagged)
)]
#[non_exhaustive]
pub enum Solution {
    /// A tiling's dominoes, in reading order.
    Dominoes(Vec<[Cell; 2]>),
    /// The cells of a cycle or of a path, in order.
    Cells(Vec<Cell>),
    /// The cycles of a cover.
    Cycles(Vec<Vec<Cell>>),
}

impl Solution {
    /// Its dominoes, its cycles, or its one row of cells.
    pub(crate) fn strands(&self) -> Box<dyn Iterator<Item = &[Cell]> + '_> {
        match self {
            Self::Dominoes(dominoes) => Box::new(dominoes.iter().map(|domino| &domino[..])),
            Self::Cells(cells) => Box::new(std::iter::once(&cells[..])),
            Self::Cycles(cycles) => Box::new(cycles.iter().map(Vec::as_slice)),
        }
    }

    /// The pairs of cells that it joins, as a solution of that pattern.
    pub(crate) fn links(&self, pattern: Pattern) -> impl Iterator<Item = [Cell; 2]> {
        let is_closed = matches!(pattern, Pattern::Cycles | Pattern::Covers);
        self.strands().flat_map(move |cells| {
            let closing = cells
                .last()
                .zip(cells.first())
                .filter(|_| is_closed)
                .map(|(&last, &first)| [last, first]);
            cells
                .windows(2)
                .map(|pair| [pair[0], pair[1]])
                .chain(closing)
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.strands().map(size_of_val).sum()
    }
}

/// For each cell, a bit for each direction in which it is linked.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Links {
    pub cols: usize,
    pub ways: Vec<u8>,
}

pub(super) fn bit(way: Direction) -> u8 {
    1 << way as u8
}

pub(super) fn directions(mut ways: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        Direction::ALL
            .get(ways.trailing_zeros() as usize)
            .copied()
            .inspect(|_| ways &= ways - 1)
    })
}

impl Links {
    pub(super) fn new((rows, cols): (usize, usize)) -> Self {
        Self {
            cols,
            ways: vec![0; rows * cols],
        }
    }

    pub fn of_pairs(size: (usize, usize), pairs: impl Iterator<Item = [Cell; 2]>) -> Self {
        let mut links = Self::new(size);
        for [a, b] in pairs {
            links.join(
                a.min(b),
                if a.row == b.row {
                    Direction::Right
                } else {
                    Direction::Down
                },
            );
        }
        links
    }

    /// The place of a cell's neighbour, which must be on the board.
    #[inline]
    pub(super) fn beside(&self, at: usize, way: Direction) -> usize {
        at.wrapping_add([self.cols.wrapping_neg(), 1, self.cols, usize::MAX][way as usize])
    }

    #[inline]
    pub(super) fn has(&self, at: usize, way: Direction) -> bool {
        self.ways[at] & bit(way) != 0
    }

    /// Adds a link, or takes it away if it is there.
    #[inline]
    pub(super) fn toggle(&mut self, at: usize, way: Direction) {
        let next = self.beside(at, way);
        self.ways[at] ^= bit(way);
        self.ways[next] ^= bit(way.opposite());
    }

    pub(super) fn join(&mut self, cell: Cell, way: Direction) {
        self.toggle(cell.index(self.cols), way);
    }

    /// Each link once, from its first cell in reading order.
    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, Direction)> {
        let onward = bit(Direction::Right) | bit(Direction::Down);
        self.ways
            .iter()
            .enumerate()
            .flat_map(move |(at, &ways)| directions(ways & onward).map(move |way| (at, way)))
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.edges()
            .map(|(at, way)| [at, self.beside(at, way)].map(|at| Cell::at(at, self.cols)))
    }

    /// Follows the links from `at` to where they end, and takes them away.
    fn take_strand(&mut self, mut at: usize) -> Vec<Cell> {
        let (first, mut cells) = (at, vec![Cell::at(at, self.cols)]);
        while let Some(way) = directions(self.ways[at]).next() {
            self.toggle(at, way);
            at = self.beside(at, way);
            cells.extend((at != first).then(|| Cell::at(at, self.cols)));
        }
        cells.shrink_to_fit();
        cells
    }

    /// A path runs from its `from` to its `to`.
    pub(super) fn solution(mut self, board: &Board, pattern: Pattern) -> Solution {
        let mut places = board.cells().map(|cell| cell.index(board.cols));
        match pattern {
            Pattern::Tilings => {
                let mut dominoes: Vec<_> = self.pairs().collect();
                dominoes.shrink_to_fit();
                Solution::Dominoes(dominoes)
            }
            Pattern::Cycles => Solution::Cells(
                places
                    .next()
                    .map(|first| self.take_strand(first))
                    .unwrap_or_default(),
            ),
            Pattern::Covers => {
                let mut cycles = Vec::new();
                for at in places {
                    if self.ways[at] != 0 {
                        cycles.push(self.take_strand(at));
                    }
                }
                Solution::Cycles(cycles)
            }
            Pattern::Paths { from, to } => {
                let end = places.find(|&at| self.ways[at].count_ones() < 2);
                let mut cells = end.map(|end| self.take_strand(end)).unwrap_or_default();
                if cells.last() == from.as_ref() || cells.first() == to.as_ref() {
                    cells.reverse();
                }
                Solution::Cells(cells)
            }
        }
    }
}
