//! The options of a picture, which are the same for every job.

use std::num::NonZeroU32;

use serde::Deserialize;

use crate::draw::Picture;

/// How to draw a picture. Each field is passed to the method of [`Picture`] that has its name.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct PictureOptions {
    /// Whether to leave out the solution.
    pub unsolved: bool,
    /// The width of a cell in pixels.
    pub scale: Option<NonZeroU32>,
    /// Whether to write a route's distances into their cells.
    pub numbers: bool,
    /// Whether to colour the cells as on a chessboard.
    pub chessboard: bool,
}

impl PictureOptions {
    pub fn apply(self, picture: Picture<'_>) -> Picture<'_> {
        let picture = picture
            .unsolved(self.unsolved)
            .numbers(self.numbers)
            .chessboard(self.chessboard);
        match self.scale {
            Some(pixels) => picture.scale(pixels.get()),
            None => picture,
        }
    }
}
