//! Sorts the pieces into *kinds*: sets of pieces that a search need not tell apart.
//!
//! Swapping two of Klotski's four small squares changes nothing that matters, so a search that
//! told them apart would visit each position 24 times over. Treating such pieces as one is a
//! symmetry reduction.
//!
//! # Invariant
//!
//! Swapping two pieces of one kind changes neither the legal moves nor whether the goal is met. So
//! two pieces are of one kind only if they have the same shape, may move in the same directions,
//! have the same *range*, and are not named by the goal. A piece's range is the set of anchors that
//! it could reach if it were alone on the board. (An anchor is a piece's first cell in reading
//! order.)
//!
//! # Example
//!
//! ```text
//! start: A b c . # d .      goal: . A . . # . .
//! ```
//!
//! There are three kinds. `A` is a kind of its own, since the goal names it. `b` and `c` share one,
//! whose range is the four cells left of the wall. `d` has their shape, but another range.

use crate::slide::Puzzle;
use crate::{Cell, Direction};

/// A set of interchangeable pieces. A piece that the goal names is a kind of its own.
pub(in crate::slide) struct PieceKind {
    /// The pieces' indices in the puzzle.
    pub pieces: Vec<usize>,
    /// The range of these pieces, in reading order.
    pub anchors: Vec<Cell>,
    /// For each anchor, the indices of the cells that a piece covers there, in rising order.
    pub covers: Vec<Vec<usize>>,
    /// For each anchor, whether the goal asks for a piece of this kind there.
    pub is_goal_anchor: Vec<bool>,
    /// Whether this is a single piece that the goal names.
    pub is_named: bool,
}

/// The kinds of a puzzle, in the order of their first pieces.
pub(in crate::slide) fn piece_kinds(puzzle: &Puzzle) -> Vec<PieceKind> {
    let mut kinds: Vec<PieceKind> = Vec::new();
    for piece in 0..puzzle.pieces.len() {
        let existing = if puzzle.is_named(piece) {
            None
        } else {
            kinds.iter_mut().find(|kind| kind.admits(puzzle, piece))
        };
        match existing {
            Some(kind) => kind.pieces.push(piece),
            None => kinds.push(PieceKind::of(puzzle, piece)),
        }
    }
    kinds
}

impl PieceKind {
    /// A kind that has only this piece so far.
    fn of(puzzle: &Puzzle, piece: usize) -> Self {
        let is_named = puzzle.is_named(piece);
        let shape = &puzzle.pieces[piece].shape;
        let is_in_goal = |&anchor: &Cell| {
            puzzle.goal.iter().any(|goal_place| {
                goal_place.anchor == anchor
                    && goal_place.shape == *shape
                    && goal_place.piece == is_named.then_some(piece)
            })
        };
        let (anchors, covers): (Vec<Cell>, _) = range_of(puzzle, piece).into_iter().unzip();
        Self {
            pieces: vec![piece],
            is_goal_anchor: anchors.iter().map(is_in_goal).collect(),
            anchors,
            covers,
            is_named,
        }
    }

    /// Whether a piece that the goal does not name is of this kind. Steps can be undone, so two
    /// ranges that share one anchor are the same.
    fn admits(&self, puzzle: &Puzzle, piece: usize) -> bool {
        let member = &puzzle.pieces[self.pieces[0]];
        let piece = &puzzle.pieces[piece];
        !self.is_named
            && member.shape == piece.shape
            && member.freedom == piece.freedom
            && self.anchors.binary_search(&piece.anchor).is_ok()
    }
}

/// Each anchor that a piece could reach alone, with the cells that it covers there, in reading
/// order.
fn range_of(puzzle: &Puzzle, piece_index: usize) -> Vec<(Cell, Vec<usize>)> {
    let piece = &puzzle.pieces[piece_index];
    let mut range = Vec::new();
    let mut is_seen = vec![false; puzzle.walls.len()];
    let mut stack = vec![piece.anchor];
    while let Some(anchor) = stack.pop() {
        if is_seen[anchor.index(puzzle.cols)] {
            continue;
        }
        is_seen[anchor.index(puzzle.cols)] = true;
        let Some(cover) = puzzle.cover(&piece.shape, anchor) else {
            continue;
        };
        if cover
            .iter()
            .any(|&cell| puzzle.is_barred(piece_index, cell))
        {
            continue;
        }
        range.push((anchor, cover));
        for direction in Direction::ALL {
            if piece.may_move(direction) {
                stack.extend(anchor.shifted(direction.delta(), puzzle.size()));
            }
        }
    }
    range.sort_unstable();
    range
}
