//! Pictures of boards and their solutions, as SVG, PNG and GIF, in one look for all jobs.
//!
//! Things differ in shape and lightness, never in hue alone, so a picture reads without colour vision.

mod cave;
mod count;
mod raster;
mod route;
mod scene;
mod slide;

pub(crate) use count::{Joined, links};
use scene::Scene;

/// A puzzle with its solution, if it has one.
pub(crate) trait Picture {
    /// The whole solution at a glance.
    fn summary(&self) -> Scene;

    /// How many moves the solution has.
    fn moves(&self) -> usize;

    /// The board after that many moves.
    fn frame(&self, moves: usize) -> Scene;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    Gif,
}

impl Format {
    pub fn from_extension(extension: &str) -> Option<Self> {
        let formats = [("svg", Self::Svg), ("png", Self::Png), ("gif", Self::Gif)];
        formats.into_iter().find_map(|(name, format)| name.eq_ignore_ascii_case(extension).then_some(format))
    }

    pub fn render(self, picture: &dyn Picture, title: &str) -> std::io::Result<Vec<u8>> {
        match self {
            Self::Svg => picture.summary().svg(title).map(String::into_bytes),
            Self::Png => raster::png(&picture.summary()),
            Self::Gif => raster::gif(picture),
        }
    }
}
