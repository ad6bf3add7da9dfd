//! What the maker gives the hill climb: how a child is made and rated, and how it is finished.

use fastrand::Rng;

use super::capped_search::{CappedSearch, MEMORY_FOR_EXPLORING, MEMORY_FOR_SOLVING};
use super::rectangle::{Rectangle, arrangement_of};
use super::{Recipe, Wish};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Candidate, ChildRequest, Rejection, Suitability};
use crate::slide::Position;
use crate::{Limit, Verdict};

/// The generations without gain after which the climb restarts. That pays soon, because the pieces
/// of a crowded board cannot be changed little by little.
const RESTART_AFTER: u64 = 60;

/// A child lacks up to this many of its parent's pieces, and has new ones in their place. With many
/// more, it would have little in common with its parent.
const MOST_PIECES_REPLACED: u32 = 3;

/// The stream of random numbers for finishing. The children count their streams up from 0.
const FINISHING_STREAM: u64 = u64::MAX;

/// An arrangement with its proven minimum.
#[derive(Clone)]
pub(super) struct SolvedBoard {
    pub pieces: Vec<Rectangle>,
    pub cost: u64,
}

impl Recipe {
    /// A new arrangement, in the position that is farthest from the goal of all that it reaches.
    /// That distance is its fitness.
    pub(super) fn make_child(
        &self,
        mut request: ChildRequest<'_, SolvedBoard>,
    ) -> Result<Candidate<SolvedBoard>, Rejection> {
        let rng = &mut request.rng;
        let mut pieces = match request.parent {
            // Every second child starts from somewhere along its parent's plan. A change near the
            // goal is likelier to keep that within reach, and one far from it to lengthen the way.
            Some(parent) if rng.bool() => {
                let cost_left = rng.u64(..=parent.cost);
                self.play_on(parent, cost_left, request.budget)?.pieces
            }
            Some(parent) => parent.pieces.clone(),
            None => vec![self.goal()],
        };
        remove_some(&mut pieces, rng);
        self.fill(&mut pieces, rng);
        let child = self.farthest_position(&pieces, request.budget)?;
        Ok(Candidate {
            suitability: self.suitability(child.cost),
            fitness: child.cost as i64,
            restart_after: RESTART_AFTER,
            puzzle: child,
        })
    }

    /// Explores all positions that the arrangement reaches. It is skipped if they are too many, or
    /// if none of them is solved.
    fn farthest_position(
        &self,
        pieces: &[Rectangle],
        budget: &Budget,
    ) -> Result<SolvedBoard, Rejection> {
        let search = CappedSearch::new(budget, MEMORY_FOR_EXPLORING);
        let exploration = self.puzzle(pieces).explore(&search.limits);
        let survey = exploration
            .survey
            .map_err(|limit| search.limit_for_climb(limit))?;
        let (cost, farthest) = survey.farthest.ok_or(Rejection::Skipped)?;
        let pieces = arrangement_of(&farthest).expect("it has the same pieces and goal");
        Ok(SolvedBoard { pieces, cost })
    }

    /// A board with more moves than an exact wish is ideal too, since finishing plays it on.
    fn suitability(&self, cost: u64) -> Suitability {
        match self.wish {
            // A board that is solved already is no puzzle.
            _ if cost == 0 => Suitability::Infeasible,
            Wish::Exactly(wanted) | Wish::AtLeast(wanted) if cost >= wanted => Suitability::Ideal,
            _ => Suitability::MissesWish,
        }
    }

    /// Plays a child on to the moves that are wished for and takes its idle pieces away. It is
    /// skipped if it is a duplicate.
    pub(super) fn finish(
        &self,
        farthest: &SolvedBoard,
        budget: &Budget,
    ) -> Result<SolvedBoard, Rejection> {
        // A climb comes upon the same good arrangement again and again. Looking for a duplicate
        // first spares stripping it each time.
        self.skip_duplicate(&farthest.pieces, budget)?;
        let mut board = self.play_on(farthest, self.cost_to_hand_out(farthest.cost), budget)?;
        self.strip(&mut board, budget)?;
        if board.pieces.len() < farthest.pieces.len() {
            self.skip_duplicate(&board.pieces, budget)?;
        }
        Ok(board)
    }

    /// The minimum that a finished board gets, if its farthest position has `farthest_cost`.
    fn cost_to_hand_out(&self, farthest_cost: u64) -> u64 {
        match self.wish {
            Wish::Exactly(wanted) => wanted.min(farthest_cost),
            // A small board has few farthest positions, on which all seeds would end. So any cost
            // in the upper half of the range is taken.
            Wish::AtLeast(wanted) if wanted < farthest_cost => {
                let lowest = wanted.max(1).midpoint(farthest_cost);
                self.climb.rng(FINISHING_STREAM).u64(lowest..=farthest_cost)
            }
            _ => farthest_cost,
        }
    }

    /// Follows a cheapest plan until `cost_left` remains. That is the minimum of the new position,
    /// because a cheaper way from there would make the whole plan cheaper.
    fn play_on(
        &self,
        start: &SolvedBoard,
        cost_left: u64,
        budget: &Budget,
    ) -> Result<SolvedBoard, Limit> {
        if cost_left == start.cost {
            return Ok(start.clone());
        }
        let puzzle = self.puzzle(&start.pieces);
        let search = CappedSearch::new(budget, MEMORY_FOR_SOLVING);
        let plan = match puzzle.solve(&search.limits).verdict {
            Verdict::Solved { plan, .. } => plan,
            Verdict::Unknown { limit, .. } => return Err(search.limit_for_climb(limit)),
            Verdict::Impossible => unreachable!("a solved board has a plan"),
        };
        let moves_to_play = start.cost - cost_left;
        let mut position = Position::new(&puzzle);
        for next_move in plan.moves().iter().take(moves_to_play as usize) {
            position
                .play(next_move.clone())
                .expect("the solver's plan is legal");
        }
        assert_eq!(
            position.cost(),
            moves_to_play,
            "each move of the solver's plan costs 1"
        );
        Ok(SolvedBoard {
            pieces: arrangement_of(position.rest()).expect("it has the same pieces and goal"),
            cost: cost_left,
        })
    }

    /// Takes away the pieces that the minimum does not depend on. One pass is enough: fewer pieces
    /// never hurt, so a piece that is needed stays needed when others go.
    fn strip(&self, board: &mut SolvedBoard, budget: &Budget) -> Result<(), Limit> {
        for number in (1..board.pieces.len()).rev() {
            let mut others = board.pieces.clone();
            others.remove(number);
            if !self.has_plan_below(&others, board.cost, budget)? {
                board.pieces = others;
            }
        }
        Ok(())
    }

    /// Whether some plan costs less than `cost`. An unfinished search may have shown enough to
    /// tell.
    fn has_plan_below(
        &self,
        pieces: &[Rectangle],
        cost: u64,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let search = CappedSearch::new(budget, MEMORY_FOR_SOLVING);
        match self.puzzle(pieces).solve(&search.limits).verdict {
            Verdict::Solved { cost: minimum, .. } => Ok(minimum < cost),
            Verdict::Impossible => Ok(false),
            Verdict::Unknown {
                best: Some((found, _)),
                ..
            } if found < cost => Ok(true),
            Verdict::Unknown { lower_bound, .. } if lower_bound >= cost => Ok(false),
            Verdict::Unknown { limit, .. } => Err(search.limit_for_climb(limit)),
        }
    }
}

/// Takes a few random pieces away, but never the first, which is the goal's.
fn remove_some(pieces: &mut Vec<Rectangle>, rng: &mut Rng) {
    let removable = pieces.len() as u32 - 1;
    let count = rng.u32(1..=MOST_PIECES_REPLACED).min(removable);
    for _ in 0..count {
        let index = rng.u32(1..pieces.len() as u32);
        pieces.swap_remove(index as usize);
    }
}
