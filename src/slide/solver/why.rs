//! The parity argument, which shows that numbered tiles cannot be put in order.
//!
//! Each step swaps the blank with a tile, and moves the blank by one cell. So in any plan the
//! number of swaps and the distance that the blank ends up from its start are both even or both
//! odd. The start and the goal fix both parities, and if they differ there is no plan.
//!
//! ```text
//! start: 2 1      goal: 1 2
//!        3 .            3 .
//! ```
//!
//! Here the order takes one swap, which is odd, while the blank stays where it is, which is even.

use crate::slide::Puzzle;
use crate::{Cell, Reason, ReasonKind};

impl Puzzle {
    /// The parity argument, where it shows that the goal cannot be reached. It needs pieces of one
    /// cell, one empty cell, and a goal that places every piece by name. `None` says nothing about
    /// whether there is a solution.
    pub fn why_not(&self) -> Option<Reason> {
        // For each cell, where its content has to go. A wall stays where it is.
        let mut destinations: Vec<Option<usize>> = (0..self.walls.len())
            .map(|cell| self.walls[cell].then_some(cell))
            .collect();
        let mut is_filled_in_goal = self.walls.clone();
        for goal_place in &self.goal {
            if goal_place.shape.len() != 1 {
                return None;
            }
            let from = self.pieces[goal_place.piece?].anchor.index(self.cols);
            let to = goal_place.anchor.index(self.cols);
            destinations[from] = Some(to);
            is_filled_in_goal[to] = true;
        }
        let blanks = destinations.iter().filter(|to| to.is_none()).count();
        if blanks != 1 || !self.goal_places_every_piece() {
            return None;
        }

        let start_blank = destinations.iter().position(Option::is_none)?;
        let goal_blank = is_filled_in_goal.iter().position(|is_filled| !is_filled)?;
        let permutation = destinations.iter().map(|to| to.unwrap_or(goal_blank));
        let swaps = swaps_to_sort(permutation.collect());
        let from = Cell::at(start_blank, self.cols);
        let to = Cell::at(goal_blank, self.cols);
        let distance = from.side_distance(to);
        if swaps % 2 == distance % 2 {
            return None;
        }
        let text = format!(
            "each step swaps the gap with a tile: the goal's order takes an {} number of swaps, but the gap's place an {} one",
            parity_name(swaps),
            parity_name(distance)
        );
        Some(Reason::new(ReasonKind::Parity, text, vec![from, to]))
    }
}

/// The fewest swaps that sort a permutation of the numbers from 0 up.
fn swaps_to_sort(mut permutation: Vec<usize>) -> usize {
    let mut swaps = 0;
    for index in 0..permutation.len() {
        while permutation[index] != index {
            let destination = permutation[index];
            permutation.swap(index, destination);
            swaps += 1;
        }
    }
    swaps
}

fn parity_name(number: usize) -> &'static str {
    if number.is_multiple_of(2) {
        "even"
    } else {
        "odd"
    }
}
