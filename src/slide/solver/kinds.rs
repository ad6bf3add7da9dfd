//! Which pieces are interchangeable, and whether mirror images are.

use crate::slide::Puzzle;
use crate::{Cell, Direction};

/// Pieces that the search need not tell apart: they have one shape and one range, and the goal names none of them.
/// A piece that the goal names is a kind of its own.
pub(in crate::slide) struct Kind {
    pub pieces: Vec<usize>,
    /// Where such a piece could go if it were alone on the board: its anchors, ascending, and the cells it covers there.
    pub anchors: Vec<Cell>,
    pub covers: Vec<Vec<usize>>,
    /// Which of those the goal wants filled by this kind.
    pub wanted: Vec<bool>,
    is_named: bool,
}

pub(in crate::slide) fn kinds(puzzle: &Puzzle) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for (number, piece) in puzzle.pieces.iter().enumerate() {
        let is_named = puzzle.is_named(number);
        let is_alike = |kind: &&mut Kind| {
            let first = &puzzle.pieces[kind.pieces[0]];
            !is_named
                && !kind.is_named
                && (&first.shape, first.freedom) == (&piece.shape, piece.freedom)
                && kind.anchors.binary_search(&piece.anchor).is_ok()
        };
        if let Some(kind) = kinds.iter_mut().find(is_alike) {
            kind.pieces.push(number);
            continue;
        }
        let (mut range, mut stack, mut is_seen) = (
            Vec::new(),
            vec![piece.anchor],
            vec![false; puzzle.walls.len()],
        );
        while let Some(anchor) = stack.pop() {
            if !std::mem::replace(&mut is_seen[anchor.index(puzzle.cols)], true)
                && let Some(cover) = puzzle.cover(&piece.shape, anchor)
                && !cover.iter().any(|&index| puzzle.is_barred(number, index))
            {
                range.push((anchor, cover));
                let directions = Direction::ALL
                    .into_iter()
                    .filter(|&direction| piece.freedom >> direction as u8 & 1 == 1);
                stack.extend(
                    directions
                        .filter_map(|direction| anchor.shifted(direction.delta(), puzzle.size())),
                );
            }
        }
        range.sort_unstable();
        let (anchors, covers): (Vec<Cell>, _) = range.into_iter().unzip();
        let demands = || {
            puzzle.goal.iter().filter(|demand| {
                demand.shape == piece.shape && demand.piece == is_named.then_some(number)
            })
        };
        let wanted = anchors
            .iter()
            .map(|&anchor| demands().any(|demand| demand.anchor == anchor))
            .collect();
        kinds.push(Kind {
            pieces: vec![number],
            anchors,
            covers,
            wanted,
            is_named,
        });
    }
    kinds
}

pub(in crate::slide) struct Mirror {
    /// For each kind, the kind and the places that it becomes.
    pub images: Vec<(usize, Vec<usize>)>,
    /// One of the two directions that it exchanges.
    across: Direction,
}

impl Mirror {
    pub fn turned(&self, direction: Direction) -> Direction {
        if [self.across, self.across.opposite()].contains(&direction) {
            direction.opposite()
        } else {
            direction
        }
    }
}

/// `None` if no mirror leaves the puzzle as it is.
///
/// A position and its image are equally far from the goal only if the image of every kind, with all its places and all
/// that the goal wants of it, is a kind too. Quzzle, whose goal is in a corner, is the trap.
pub(in crate::slide) fn mirror(puzzle: &Puzzle, kinds: &[Kind]) -> Option<Mirror> {
    let (rows, cols) = puzzle.size();
    let across = |index: usize| index / cols * cols + (cols - 1 - index % cols);
    let down = |index: usize| (rows - 1 - index / cols) * cols + index % cols;
    [
        (&across as &dyn Fn(usize) -> usize, Direction::Right),
        (&down, Direction::Down),
    ]
    .into_iter()
    .find_map(|(reflect, across)| {
        let image = |kind: &Kind, other: &Kind| -> Option<Vec<usize>> {
            let freedom = |kind: &Kind| puzzle.pieces[kind.pieces[0]].freedom;
            let outline = |kind: &Kind| {
                (
                    kind.pieces.len(),
                    kind.anchors.len(),
                    kind.is_named,
                    freedom(kind),
                )
            };
            let place = |(cover, wanted): (&Vec<usize>, &bool)| {
                let mut cells: Vec<usize> = cover.iter().map(|&index| reflect(index)).collect();
                cells.sort_unstable();
                other
                    .covers
                    .binary_search(&cells)
                    .ok()
                    .filter(|&place| other.wanted[place] == *wanted)
            };
            (outline(kind) == outline(other))
                .then(|| kind.covers.iter().zip(&kind.wanted).map(place).collect())?
        };
        let twin = |kind: &Kind| {
            kinds
                .iter()
                .enumerate()
                .find_map(|(number, other)| Some((number, image(kind, other)?)))
        };
        let images: Vec<_> = kinds.iter().map(twin).collect::<Option<_>>()?;
        (0..kinds.len())
            .all(|number| images[images[number].0].0 == number)
            .then_some(Mirror { images, across })
    })
}
