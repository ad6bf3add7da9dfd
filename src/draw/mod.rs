//! Pictures of boards, positions and solutions, as SVG, PNG and GIF, in one look for all jobs.
//!
//! Things differ in shape and lightness, never in hue alone, so a picture reads without colour vision.
//!
//! ```
//! use gridwit::{Limits, cave::Cave, draw::Format};
//!
//! let (cave, limits): (Cave, _) = ("2400\n1131".parse()?, Limits::default());
//! let svg = cave.picture(cave.solve(&limits).plan()).title("Two pushes").render(Format::Svg, &limits)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cave;
mod count;
mod raster;
mod route;
mod scene;
mod slide;
mod vector;

use crate::budget::Budget;
use crate::{Limit, Limits};
use scene::Subject;

/// Something to draw. The puzzles and positions of every job have methods that make one.
pub struct Picture<'a> {
    subject: Box<dyn Subject + 'a>,
    title: String,
}

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The whole solution at a glance, as shapes.
    Svg,
    /// The same, as at most 1,200 pixels a side.
    Png,
    /// The moves one by one, in at most 150 frames.
    Gif,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// A limit was reached first.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// An encoder failed, for this reason.
    #[error("the picture cannot be encoded: {0}")]
    Encoding(String),
}

impl Format {
    /// The format of a file name's extension, in either case and without the dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let formats = [("svg", Self::Svg), ("png", Self::Png), ("gif", Self::Gif)];
        formats.into_iter().find_map(|(name, format)| name.eq_ignore_ascii_case(extension).then_some(format))
    }
}

impl<'a> Picture<'a> {
    fn new(subject: impl Subject + 'a) -> Self {
        Self { subject: Box::new(subject), title: String::new() }
    }

    /// Sets the title that an SVG file carries.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The bytes of the file. Time is looked at only where the work is long, so a small still picture is always drawn.
    pub fn render(&self, format: Format, limits: &Limits) -> Result<Vec<u8>, DrawError> {
        let budget = Budget::new(limits);
        match format {
            Format::Svg => {
                let scene = self.subject.summary(&budget)?;
                let bitmap = if scene.is_detailed() { None } else { Some(raster::ground_png(&scene)?) };
                Ok(vector::file(scene, &self.title, bitmap).into_bytes())
            }
            Format::Png => raster::png(self.subject.summary(&budget)?, &budget),
            Format::Gif => raster::gif(&*self.subject, &budget),
        }
    }
}
