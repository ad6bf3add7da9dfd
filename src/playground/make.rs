//! The call `make`.

use serde::Deserialize;

use super::document::{Document, LONGEST_SIDE};
use crate::api::Question;
use crate::api::cave::CaveQuestion;
use crate::cave::{Recipe, Wish};
use crate::{InputError, Limits};

/// The cave that the page asks for.
#[derive(Deserialize)]
pub(super) struct MakeRequest {
    rows: usize,
    cols: usize,
    seed: u64,
    /// The answer that the cave should have. `None` asks for an impossible one.
    pushes: Option<u64>,
}

impl MakeRequest {
    pub fn make(&self, limits: &Limits) -> Result<Document, InputError> {
        let wish = self.pushes.map_or(Wish::Impossible, Wish::Exactly);
        let recipe = Recipe::new(self.rows.min(LONGEST_SIDE), self.cols.min(LONGEST_SIDE))?
            .seed(self.seed)
            .wish(wish);
        // `Recipe::make` would bring the maker of unique caves into the static site.
        let made = recipe
            .make_ordinary(limits)
            .map_err(|limit| InputError::new(limit.to_string()))?;
        let title = if made.meets_wish {
            format!("Made map {}", self.seed)
        } else {
            "The nearest map that was found in time".into()
        };
        Document::new(CaveQuestion::default().whole_data(&made.cave, Some(title)))
    }
}
