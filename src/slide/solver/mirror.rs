//! Finds a mirror that leaves a puzzle as it is, so that a search may treat a position and its
//! mirror image as one. This symmetry reduction halves Klotski's positions.
//!
//! # Invariant
//!
//! A position and its image must be equally far from the goal. That holds if the image of every
//! kind of piece (see `kinds.rs`), with its whole range and all that the goal asks of it, is a kind
//! too. Walls and gates need no test of their own, since they act only through the ranges. The
//! start need not be symmetric.
//!
//! # Example
//!
//! ```text
//! start: A . b      goal 1: . A .      goal 2: . . A
//! ```
//!
//! With goal 1, `A . b` and its image `b . A` are both one move from the goal. With goal 2 the
//! image is won and the start is not, so there is no mirror. Quzzle, whose goal is in a corner, is
//! such a puzzle: merging its images would make it look impossible.

use super::kinds::PieceKind;
use crate::Direction;
use crate::slide::Puzzle;

/// A reflection of the board under which the puzzle stays the same.
pub(in crate::slide) struct Mirror {
    /// For each kind, what it becomes.
    pub images: Vec<KindImage>,
    reflection: Reflection,
}

/// What one kind of piece becomes in the mirror.
pub(in crate::slide) struct KindImage {
    pub kind: usize,
    /// For each anchor of the original kind, the index of its image among the anchors of `kind`.
    pub anchors: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Reflection {
    LeftRight,
    TopBottom,
}

impl Reflection {
    /// The image of the cell with this index.
    fn of_cell(self, cell: usize, (rows, cols): (usize, usize)) -> usize {
        let row = cell / cols;
        let col = cell % cols;
        match self {
            Self::LeftRight => row * cols + (cols - 1 - col),
            Self::TopBottom => (rows - 1 - row) * cols + col,
        }
    }
}

impl Mirror {
    /// A mirror that leaves the puzzle as it is. If both would, only the left-right one is used.
    pub fn find(puzzle: &Puzzle, kinds: &[PieceKind]) -> Option<Self> {
        Self::by(Reflection::LeftRight, puzzle, kinds)
            .or_else(|| Self::by(Reflection::TopBottom, puzzle, kinds))
    }

    fn by(reflection: Reflection, puzzle: &Puzzle, kinds: &[PieceKind]) -> Option<Self> {
        let mut images = Vec::new();
        for kind in kinds {
            let image = kinds.iter().enumerate().find_map(|(index, other)| {
                Some(KindImage {
                    kind: index,
                    anchors: reflect_onto(reflection, puzzle, kind, other)?,
                })
            });
            images.push(image?);
        }
        // Reflecting twice must give each kind back, or two kinds would share an image.
        let is_own_inverse = (0..kinds.len()).all(|kind| images[images[kind].kind].kind == kind);
        is_own_inverse.then_some(Self { images, reflection })
    }

    /// What a direction becomes in the mirror.
    pub fn reflect(&self, direction: Direction) -> Direction {
        match (self.reflection, direction) {
            (Reflection::LeftRight, Direction::Left | Direction::Right)
            | (Reflection::TopBottom, Direction::Up | Direction::Down) => direction.opposite(),
            _ => direction,
        }
    }
}

/// For each anchor of `kind`, the index of the anchor of `other` that is its image. Returns `None`
/// unless `other` is exactly the image of `kind`.
fn reflect_onto(
    reflection: Reflection,
    puzzle: &Puzzle,
    kind: &PieceKind,
    other: &PieceKind,
) -> Option<Vec<usize>> {
    let freedom = |kind: &PieceKind| puzzle.pieces[kind.pieces[0]].freedom;
    let is_alike = kind.pieces.len() == other.pieces.len()
        && kind.anchors.len() == other.anchors.len()
        && kind.is_named == other.is_named
        && freedom(kind) == freedom(other);
    if !is_alike {
        return None;
    }
    let mut images = Vec::new();
    for (cover, &is_goal_anchor) in kind.covers.iter().zip(&kind.is_goal_anchor) {
        let mut reflected: Vec<usize> = cover
            .iter()
            .map(|&cell| reflection.of_cell(cell, puzzle.size()))
            .collect();
        reflected.sort_unstable();
        let image = other.covers.binary_search(&reflected).ok()?;
        if other.is_goal_anchor[image] != is_goal_anchor {
            return None;
        }
        images.push(image);
    }
    Some(images)
}
