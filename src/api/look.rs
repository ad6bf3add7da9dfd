//! How a picture is to look.

use serde::Deserialize;

use crate::draw::Picture;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Look {
    pub unsolved: bool,
    /// Pixels to a cell.
    pub scale: Option<std::num::NonZeroU32>,
    pub numbers: bool,
    pub chessboard: bool,
}

impl Look {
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
