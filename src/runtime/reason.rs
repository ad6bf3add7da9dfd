//! Short reasons for an impossibility, which a person can check by looking.

use std::fmt;

use crate::Cell;

/// Why a puzzle has no solution. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reason {
    /// Which argument it is.
    pub kind: ReasonKind,
    text: String,
    /// The cells that it is about, in reading order.
    pub cells: Vec<Cell>,
    /// For [`ReasonKind::TooFewNeighbours`], every free cell beside those.
    pub neighbours: Vec<Cell>,
}

/// The kinds of [`Reason`], with what its `cells` are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum ReasonKind {
    /// The cells are all that can be reached from one of them, and others would have to be.
    Confined,
    /// The cells have one colour of a chessboard, and too few neighbours for their dominoes or for
    /// a cycle.
    TooFewNeighbours,
    /// The cells are those of the chessboard's colour that has more.
    Colours,
    /// Without the one cell, the board falls apart.
    CutCell,
    /// The tiles' permutation and the gap's distance differ in parity. The cells are the gap's, at
    /// the start and the goal.
    Parity,
    /// The links that are forced, one by another, leave the one cell without its own.
    ForcedLinks,
    /// The cells cannot all get their links, even if the solution may fall into separate cycles.
    NoCover,
}

impl Reason {
    pub(crate) fn new(kind: ReasonKind, text: String, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self {
            kind,
            text,
            cells,
            neighbours: Vec::new(),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
