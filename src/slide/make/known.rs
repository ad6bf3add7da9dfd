//! Tells whether a board repeats a puzzle that was made before.
//!
//! Two boards are the same puzzle if their goals agree and the pieces of one can be slid to where those of the other
//! stand. Either may first be turned or mirrored, and names do not count.

use std::sync::Arc;

use super::Recipe;
use super::block::{Block, Size, Symmetry, arrangement};
use super::trial::{MEMORY_OF_A_CHECK, Trial};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::Rejection;
use crate::slide::Puzzle;
use crate::slide::puzzle::Demand;
use crate::{Limit, Verdict};

/// A board that a new one must differ from, laid down as the recipe's boards are.
#[derive(Clone, Debug)]
pub(super) struct Known {
    blocks: Vec<Block>,
    stock: Stock,
}

/// What no move changes, so that few boards need a search to be told apart: each piece's lane, if it is a car, and its
/// size. The cars of a lane are in their order.
type Stock = Vec<(Option<Lane>, Size)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lane {
    Row(usize),
    Col(usize),
}

impl Recipe {
    fn stock(&self, blocks: &[Block]) -> Stock {
        let mut blocks = blocks.to_vec();
        let lane = |block: &Block| match block.size {
            _ if !self.is_rush => None,
            (1, _) => Some(Lane::Row(block.first.row)),
            _ => Some(Lane::Col(block.first.col)),
        };
        if self.is_rush {
            blocks.sort_unstable_by_key(|block| (lane(block), block.first));
        } else {
            blocks.sort_unstable_by_key(|block| block.size);
        }
        blocks
            .iter()
            .map(|block| (lane(block), block.size))
            .collect()
    }

    /// Keeps each image of the puzzle that has this recipe's board and goal. The recipe can repeat no other.
    pub(super) fn remember(&mut self, puzzle: &Puzzle) {
        let has_same_rules = puzzle.is_rush == self.is_rush
            && puzzle.gates.is_empty()
            && !puzzle.walls.contains(&true);
        let Some(blocks) = arrangement(puzzle).filter(|_| has_same_rules) else {
            return;
        };
        let goal = Block {
            first: puzzle.goal[0].anchor,
            size: blocks[0].size,
        };
        let board = puzzle.size();
        for symmetry in Symmetry::all() {
            if symmetry.size(board) == self.size && symmetry.image(goal, board) == self.goal() {
                let blocks: Vec<Block> = blocks
                    .iter()
                    .map(|&block| symmetry.image(block, board))
                    .collect();
                let stock = self.stock(&blocks);
                Arc::make_mut(&mut self.known).push(Known { blocks, stock });
            }
        }
    }

    /// Passes a board over unless it is proven to be new.
    pub(super) fn check_new(&self, blocks: &[Block], budget: &Budget) -> Result<(), Rejection> {
        let stock = self.stock(blocks);
        for known in self.known.iter().filter(|known| known.stock == stock) {
            if self.leads_to(blocks, &known.blocks, budget)? {
                return Err(Rejection::PassedOver);
            }
        }
        Ok(())
    }

    /// Whether some moves turn one arrangement into another of the same stock.
    fn leads_to(&self, start: &[Block], end: &[Block], budget: &Budget) -> Result<bool, Limit> {
        let end = self.puzzle(end);
        let mut puzzle = self.puzzle(start);
        let goal_piece = puzzle.goal[0].piece;
        let demands = end.pieces.iter().enumerate().map(|(number, piece)| Demand {
            piece: goal_piece.filter(|_| end.is_named(number)),
            shape: piece.shape.clone(),
            anchor: piece.anchor,
        });
        puzzle.goal = demands.collect();
        let trial = Trial::new(budget, MEMORY_OF_A_CHECK);
        match puzzle.solve(&trial.limits).verdict {
            Verdict::Solved { .. } | Verdict::Unknown { best: Some(_), .. } => Ok(true),
            Verdict::Impossible => Ok(false),
            Verdict::Unknown { limit, .. } => Err(trial.blame(limit)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn is_new(recipe: Recipe, old: &str, new: &str) -> bool {
        let recipe = recipe.unlike([&old.parse().unwrap()]);
        let blocks = arrangement(&new.parse().unwrap()).unwrap();
        recipe
            .check_new(&blocks, &Budget::new(&Limits::default()))
            .is_ok()
    }

    #[test]
    fn turning_renaming_and_sliding_leave_a_board_the_same() {
        let recipe = || Recipe::klotski(3, 4).unwrap();
        let goal = "\n\n..AA\n..AA\n....";
        let board = format!("AABC\nAABD\nEE..{goal}");
        let same = [
            board.clone(),
            format!("AAxy\nAAxz\nww..{goal}"),
            format!("AABC\nAAB.\n.EED{goal}"),
            "ww..\nQQxz\nQQxy\n\n....\n..QQ\n..QQ".into(),
            "AAE\nAAE\nBB.\nCD.\n\n...\n...\nAA.\nAA.".into(),
        ];
        for old in same {
            assert!(!is_new(recipe(), &old, &board), "{old}");
        }
        let other_goal = "AABC\nAABD\nEE..\n\n....\n..AA\n..AA";
        assert!(is_new(recipe(), other_goal, &board));
    }

    #[test]
    fn boards_of_the_same_cars_differ_if_no_moves_lead_from_one_to_the_other() {
        let recipe = || Recipe::rush_hour(3, 4).unwrap();
        let rush = |grid: &str| format!("{grid}\nRed car: A");
        assert!(!is_new(
            recipe(),
            &rush("...B\nAA.B\n...."),
            &rush("....\n.AAB\n...B")
        ));
        // The lorry fills its column, so the red car stays on its side of it.
        assert!(is_new(
            recipe(),
            &rush("..B..\nAAB..\n..B.."),
            &rush("..B.\nAAB.\n..B.")
        ));
        let recipe = Recipe::rush_hour(3, 5).unwrap();
        assert!(is_new(
            recipe,
            &rush("..B..\nAAB..\n..B.."),
            &rush("..B..\n..BAA\n..B..")
        ));
    }
}
