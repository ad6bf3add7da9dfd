//! Links that are decided one by one, with all that each decision forces.

use crate::count::solution::{Links, bit, directions};
use crate::count::{Board, Pattern};
use crate::runtime::budget::{Budget, StepCounter};
use crate::{Cell, Direction, Limit};

/// The masks, the other end, two decisions, and places in the queue.
pub(super) const BYTES_PER_CELL: usize = 64;

/// The place of a cell that cannot get its links.
pub(super) type Conflict = usize;

struct Decision {
    at: u32,
    way: Direction,
    /// If the link was taken: the far ends of the two strands that it joined.
    joined: Option<[u32; 2]>,
}

pub(super) struct Edges {
    pub taken: Links,
    /// Those not decided yet.
    pub open: Links,
    /// How many more links each cell needs.
    pub need: Vec<u8>,
    /// For the end of a strand, its other end. A path counts as a cycle with one more link, between its ends.
    far_end: Vec<u32>,
    is_connected: bool,
    links_left: usize,
    trail: Vec<Decision>,
    /// Cells that a decision has touched.
    queue: Vec<usize>,
    /// One decision may force nothing, or the whole board.
    steps: StepCounter,
}

impl Edges {
    /// For a pattern without a free end, on a board whose colours suit it.
    pub fn new(
        board: &Board,
        pattern: Pattern,
        budget: &Budget,
    ) -> Result<Result<Self, Conflict>, Limit> {
        let (size, cols) = (board.size(), board.cols);
        let (mut open, mut need) = (Links::new(size), vec![0; board.holes.len()]);
        let mut queue = Vec::new();
        for cell @ Cell { row, col } in board.cells() {
            budget.check_at(queue.len())?;
            queue.push(cell.index(cols));
            need[cell.index(cols)] = pattern.degree(cell);
            let onward = [
                (board.has(row, col + 1), Direction::Right),
                (board.has(row + 1, col), Direction::Down),
            ];
            onward
                .into_iter()
                .filter(|&(is_free, _)| is_free)
                .for_each(|(_, way)| open.join(cell, way));
        }
        let mut edges = Self {
            taken: Links::new(size),
            open,
            links_left: need.iter().map(|&links| usize::from(links)).sum::<usize>() / 2,
            far_end: (0..need.len() as u32).collect(),
            need,
            is_connected: pattern.is_connected(),
            trail: Vec::new(),
            queue,
            steps: StepCounter::default(),
        };
        if let [Some(from), Some(to)] = pattern.ends().map(|end| end.map(|end| end.index(cols))) {
            if from == to {
                return Ok(Err(from));
            }
            edges.pair_ends(from, to);
        }
        Ok(edges.settle(budget)?.map(|()| edges))
    }

    /// Makes two cells the ends of one strand. A link between them would close it, which only the last link may.
    fn pair_ends(&mut self, a: usize, b: usize) {
        (self.far_end[a], self.far_end[b]) = (b as u32, a as u32);
        let closing = directions(self.open.ways[a]).find(|&way| self.open.beside(a, way) == b);
        if let Some(way) = closing.filter(|_| self.is_connected && self.links_left > 1) {
            self.close(a, way, None);
        }
    }

    fn close(&mut self, at: usize, way: Direction, joined: Option<[u32; 2]>) {
        self.open.toggle(at, way);
        self.trail.push(Decision {
            at: at as u32,
            way,
            joined,
        });
        self.queue.extend([at, self.open.beside(at, way)]);
    }

    fn take(&mut self, at: usize, way: Direction) -> Result<(), Conflict> {
        let next = self.open.beside(at, way);
        if let Some(full) = [at, next].into_iter().find(|&cell| self.need[cell] == 0) {
            return Err(full);
        }
        let ends = [self.far_end[at], self.far_end[next]];
        self.close(at, way, Some(ends));
        self.taken.toggle(at, way);
        (self.need[at], self.need[next], self.links_left) =
            (self.need[at] - 1, self.need[next] - 1, self.links_left - 1);
        self.pair_ends(ends[0] as usize, ends[1] as usize);
        Ok(())
    }

    /// A cell that has its links takes no more, and one with just enough edges left takes them all.
    fn settle(&mut self, budget: &Budget) -> Result<Result<(), Conflict>, Limit> {
        while let Some(at) = self.queue.pop() {
            self.steps.add(1, budget)?;
            if let conflict @ Err(_) = self.settle_cell(at) {
                return Ok(conflict);
            }
        }
        Ok(Ok(()))
    }

    fn settle_cell(&mut self, at: usize) -> Result<(), Conflict> {
        let need = u32::from(self.need[at]);
        let ways = self.open.ways[at];
        match directions(ways).next() {
            _ if ways.count_ones() < need => return Err(at),
            Some(way) if need == 0 => self.close(at, way, None),
            Some(way) if need == ways.count_ones() => self.take(at, way)?,
            _ => {}
        }
        Ok(())
    }

    /// Decides an open edge. After a conflict, only [`Self::undo`] may follow.
    pub fn decide(
        &mut self,
        at: usize,
        way: Direction,
        is_taken: bool,
        budget: &Budget,
    ) -> Result<Result<(), Conflict>, Limit> {
        if !is_taken {
            self.close(at, way, None);
        } else if let conflict @ Err(_) = self.take(at, way) {
            return Ok(conflict);
        }
        self.settle(budget)
    }

    /// How far the decisions have come.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        self.queue.clear();
        for Decision { at, way, joined } in self.trail.drain(mark..).rev() {
            let (at, next) = (at as usize, self.open.beside(at as usize, way));
            self.open.toggle(at, way);
            if let Some([a, b]) = joined {
                self.taken.toggle(at, way);
                (self.need[at], self.need[next], self.links_left) =
                    (self.need[at] + 1, self.need[next] + 1, self.links_left + 1);
                (self.far_end[a as usize], self.far_end[b as usize]) = (at as u32, next as u32);
            }
        }
    }

    /// Tries each open edge both ways, and where one way ends in a conflict takes the other, until nothing changes.
    pub fn probe(&mut self, budget: &Budget) -> Result<Result<(), Conflict>, Limit> {
        loop {
            let before = self.mark();
            for at in 0..self.need.len() {
                budget.check_at(at)?;
                let onward = self.open.ways[at] & (bit(Direction::Right) | bit(Direction::Down));
                for (way, is_taken) in
                    directions(onward).flat_map(|way| [(way, true), (way, false)])
                {
                    let mark = self.mark();
                    let fails =
                        self.open.has(at, way) && self.decide(at, way, is_taken, budget)?.is_err();
                    self.undo(mark);
                    if fails && self.decide(at, way, !is_taken, budget)?.is_err() {
                        return Ok(Err(at));
                    }
                }
            }
            budget.check()?;
            if self.mark() == before {
                return Ok(Ok(()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Limits;

    #[test]
    fn the_time_limit_is_noticed_while_the_links_of_a_long_board_are_forced() {
        let board = Board::full(2, 100_000).unwrap();
        let no_time = Limits::default().time(Duration::ZERO);
        assert_eq!(
            Edges::new(&board, Pattern::Cycles, &Budget::new(&no_time)).err(),
            Some(Limit::Time)
        );
    }
}
