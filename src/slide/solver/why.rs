//! Why numbered tiles cannot be put in order.

use crate::slide::Puzzle;
use crate::{Cell, Reason, ReasonKind};

impl Puzzle {
    /// The parity argument, where it shows that the goal cannot be reached. It needs pieces of one cell, one gap, and a
    /// goal that places every piece by name. `None` says nothing about whether there is a solution.
    pub fn why_not(&self) -> Option<Reason> {
        // For each cell, where its content has to go. Walls stay.
        let mut destination: Vec<Option<usize>> = (0..)
            .zip(&self.walls)
            .map(|(at, &is_wall)| is_wall.then_some(at))
            .collect();
        let mut is_taken = self.walls.clone();
        for demand in &self.goal {
            let piece = &self.pieces[demand.piece.filter(|_| demand.shape.len() == 1)?];
            destination[piece.anchor.index(self.cols)] = Some(demand.anchor.index(self.cols));
            is_taken[demand.anchor.index(self.cols)] = true;
        }
        let gaps = destination.iter().filter(|cell| cell.is_none()).count();
        if gaps != 1 || self.goal.len() != self.pieces.len() {
            return None;
        }
        let (gap, last_gap) = (
            destination.iter().position(Option::is_none)?,
            is_taken.iter().position(|taken| !taken)?,
        );
        let mut order: Vec<usize> = destination
            .into_iter()
            .map(|cell| cell.unwrap_or(last_gap))
            .collect();
        let mut swaps = 0;
        for at in 0..order.len() {
            while order[at] != at {
                let there = order[at];
                order.swap(at, there);
                swaps += 1;
            }
        }
        let (from, to) = (Cell::at(gap, self.cols), Cell::at(last_gap, self.cols));
        let distance = from.side_distance(to);
        let word = |number: usize| {
            if number.is_multiple_of(2) {
                "even"
            } else {
                "odd"
            }
        };
        let text = format!(
            "each step swaps the gap with a tile: the goal's order takes an {} number of swaps, but the gap's place an {} one",
            word(swaps),
            word(distance)
        );
        (swaps % 2 != distance % 2).then(|| Reason::new(ReasonKind::Parity, text, vec![from, to]))
    }
}
