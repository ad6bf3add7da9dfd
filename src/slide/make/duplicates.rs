//! Duplicate detection: tells whether a board repeats a puzzle that was made before.
//!
//! Two boards are the same puzzle if their goals agree and the pieces of one can be slid to where
//! those of the other stand. Either may first be turned or mirrored, and names do not count.
//!
//! An earlier puzzle is kept in each orientation in which it has the recipe's board and goal. A new
//! board is first compared with it by what no move changes. Only if that agrees is the solver asked
//! for a way from one to the other. Every move can be taken back, so one direction is enough.

use std::sync::Arc;

use super::Recipe;
use super::capped_search::{CappedSearch, MEMORY_FOR_SOLVING};
use super::rectangle::{Rectangle, arrangement_of};
use crate::grid::{Placement, Size};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::Rejection;
use crate::slide::Puzzle;
use crate::slide::puzzle::GoalPlace;
use crate::{Limit, Verdict};

/// A board that a new one must differ from, turned so that its goal is the recipe's.
#[derive(Clone, Debug)]
pub(super) struct EarlierBoard {
    pieces: Vec<Rectangle>,
    invariant: Vec<PieceInvariant>,
}

/// What no move changes about a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
struct PieceInvariant {
    /// `None` unless it is a car.
    track: Option<Track>,
    size: Size,
}

/// The row or the column along which a car of Rush Hour moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Track {
    ArrayRow(usize),
    Col(usize),
}

impl Track {
    fn of(car: Rectangle) -> Self {
        if car.is_horizontal() {
            Self::ArrayRow(car.top_left.row)
        } else {
            Self::Col(car.top_left.col)
        }
    }
}

impl Recipe {
    /// Keeps each image of the puzzle that has this recipe's board and goal. The recipe cannot
    /// repeat any other, nor a puzzle with other rules or with pieces that are no rectangles.
    pub(super) fn remember(&mut self, puzzle: &Puzzle) {
        let has_same_rules = puzzle.is_rush == self.is_rush
            && puzzle.gates.is_empty()
            && !puzzle.walls.contains(&true);
        if !has_same_rules {
            return;
        }
        let Some(pieces) = arrangement_of(puzzle) else {
            return;
        };
        let goal = Rectangle {
            top_left: puzzle.goal[0].anchor,
            size: pieces[0].size,
        };
        for board in Placement::whole(puzzle.size(), 0).with_each_symmetry() {
            if board.image_size() == self.size && goal.image(board) == self.goal() {
                let pieces: Vec<_> = pieces.iter().map(|piece| piece.image(board)).collect();
                let invariant = self.invariant(&pieces);
                Arc::make_mut(&mut self.earlier).push(EarlierBoard { pieces, invariant });
            }
        }
    }

    /// Skips a board unless it is proven to be new.
    pub(super) fn skip_duplicate(
        &self,
        pieces: &[Rectangle],
        budget: &Budget,
    ) -> Result<(), Rejection> {
        let invariant = self.invariant(pieces);
        for earlier in self.earlier.iter() {
            if earlier.invariant == invariant && self.leads_to(pieces, &earlier.pieces, budget)? {
                return Err(Rejection::Skipped);
            }
        }
        Ok(())
    }

    /// What no move changes about an arrangement, in a canonical order. Cars cannot pass each
    /// other, so those of one track are listed in their order along it.
    fn invariant(&self, pieces: &[Rectangle]) -> Vec<PieceInvariant> {
        let mut pieces = pieces.to_vec();
        if self.is_rush {
            pieces.sort_unstable_by_key(|&car| (Track::of(car), car.top_left));
        } else {
            pieces.sort_unstable_by_key(|piece| piece.size);
        }
        let invariant_of = |piece: Rectangle| PieceInvariant {
            track: self.is_rush.then(|| Track::of(piece)),
            size: piece.size,
        };
        pieces.into_iter().map(invariant_of).collect()
    }

    /// Whether some moves turn one arrangement into another that has the same invariant. That is a
    /// puzzle whose goal gives a place to every piece.
    fn leads_to(
        &self,
        start: &[Rectangle],
        end: &[Rectangle],
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let end = self.puzzle(end);
        let mut puzzle = self.puzzle(start);
        let goals_piece = puzzle.goal[0].piece;
        puzzle.goal.clear();
        for (number, piece) in end.pieces.iter().enumerate() {
            puzzle.goal.push(GoalPlace {
                // Only the goal's own piece has a name. Any piece of the right shape will do
                // elsewhere.
                piece: goals_piece.filter(|_| end.is_named(number)),
                shape: piece.shape.clone(),
                anchor: piece.anchor,
            });
        }
        let search = CappedSearch::new(budget, MEMORY_FOR_SOLVING);
        match puzzle.solve(&search.limits).verdict {
            Verdict::Solved { .. } | Verdict::Unknown { best: Some(_), .. } => Ok(true),
            Verdict::Impossible => Ok(false),
            Verdict::Unknown { limit, .. } => Err(search.limit_for_climb(limit)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn is_new(recipe: Recipe, old: &str, new: &str) -> bool {
        let recipe = recipe.unlike([&old.parse().unwrap()]);
        let pieces = arrangement_of(&new.parse().unwrap()).unwrap();
        recipe
            .skip_duplicate(&pieces, &Budget::new(&Limits::default()))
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
