//! What every search is given, and where it records what it has found out.

use super::method::Switches;
use crate::runtime::budget::Budget;
use crate::slide::rules::Game;
use crate::slide::{Move, Plan, Puzzle};
use crate::{Cell, Limit, Verdict};

/// A move as a search knows it: which piece goes where, but not along which path.
#[derive(Clone, Copy)]
pub(super) struct Relocation {
    /// The piece's index in the puzzle.
    pub piece: usize,
    /// Its anchor after the move.
    pub to: Cell,
}

/// One attempt to solve one puzzle.
///
/// A search starts from all of the attempt's *roots* at once. Root 0 is the puzzle's start. If the
/// puzzle is the rest of a game in progress, carrying the last piece further may cost nothing, and
/// then the position after each such *free move* is a root too.
pub(super) struct Attempt<'a> {
    pub puzzle: &'a Puzzle,
    pub budget: &'a Budget<'a>,
    pub switches: Switches,
    free_moves: &'a [Move],
    /// It is proven that no plan costs less than this.
    pub lower_bound: u64,
    /// The plan that was found, with its cost.
    best: Option<(u64, Plan)>,
    /// Whether it is proven that `best` is a cheapest plan, or that there is no plan.
    pub is_decided: bool,
    /// The positions that the searches have visited, for `--stats`.
    pub positions: u64,
}

impl<'a> Attempt<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        budget: &'a Budget<'a>,
        switches: Switches,
        free_moves: &'a [Move],
    ) -> Self {
        Self {
            puzzle,
            budget,
            switches,
            free_moves,
            lower_bound: 0,
            best: None,
            is_decided: false,
            positions: 0,
        }
    }

    pub fn root_count(&self) -> usize {
        1 + self.free_moves.len()
    }

    /// The free move that leads to the root with this index. The start has none.
    fn free_move_to(&self, root: usize) -> Option<&'a Move> {
        Some(&self.free_moves[root.checked_sub(1)?])
    }

    /// The position of the root with this index.
    pub fn root(&self, root: usize) -> Game<'a> {
        let mut game = Game::new(self.puzzle);
        if let Some(free_move) = self.free_move_to(root) {
            game.play(free_move).expect("a free move is legal");
        }
        game
    }

    /// Records that no plan costs less than `cost`.
    pub fn raise_bound(&mut self, cost: u64) {
        self.lower_bound = self.lower_bound.max(cost);
        self.report_bound();
    }

    /// Puts the lower bound into the progress reports.
    pub fn report_bound(&self) {
        self.budget
            .report(|progress| progress.lower_bound = Some(self.lower_bound));
    }

    pub fn has_plan(&self) -> bool {
        self.best.is_some()
    }

    /// Records the plan that makes these moves from the root with this index. The rules supply
    /// each move's path and then replay the whole plan, so a faulty search cannot give a wrong one.
    pub fn record_plan(&mut self, root: usize, relocations: &[Relocation]) {
        let free_move = self.free_move_to(root);
        let mut moves = Vec::from_iter(free_move.cloned());
        let mut game = self.root(root);
        for &Relocation { piece, to } in relocations {
            let destinations = game.destinations(piece);
            let index = destinations
                .anchors()
                .position(|anchor| anchor == to)
                .expect("a search makes only legal moves");
            let name = &self.puzzle.pieces[piece].name;
            moves.push(Move::new(name, destinations.path(index)));
            game.place(piece, to);
        }

        let plan = Plan::from_iter(moves);
        let full_cost = self
            .puzzle
            .replay(&plan)
            .expect("the solver's plan must obey the rules");
        let cost = full_cost - u64::from(free_move.is_some());
        assert!(cost >= self.lower_bound, "no plan may beat a proven bound");
        self.best = Some((cost, plan));
    }

    /// What the attempt has proven. `limit` is what stopped the exact search, if anything did.
    pub fn into_verdict(self, limit: Option<Limit>) -> Verdict<Plan> {
        match (self.best, limit) {
            // Even a greedy plan is a cheapest one if it meets the lower bound.
            (Some((cost, plan)), _) if self.is_decided || cost == self.lower_bound => {
                Verdict::Solved { cost, plan }
            }
            (best, Some(limit)) if !self.is_decided => Verdict::Unknown {
                lower_bound: self.lower_bound,
                best,
                limit,
            },
            _ => Verdict::Impossible,
        }
    }
}
