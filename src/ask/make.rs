//! Orders for made caves.

use serde::{Deserialize, Serialize};

use crate::cave::{Cave, Made, Recipe, Wish};
use crate::{InputError, Limit, Limits};

#[derive(Deserialize)]
#[serde(remote = "Wish", rename_all = "snake_case")]
enum WishForm {
    Any,
    Exactly(u64),
    AtLeast(u64),
    Impossible,
    MostPushes,
    Hardest,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub rows: usize,
    pub cols: usize,
    pub seed: u64,
    /// The chances of a wall and of a rock, if not the usual ones.
    pub densities: Option<(f64, f64)>,
    #[serde(with = "WishForm")]
    pub wish: Wish,
    pub strip: bool,
    pub generations: Option<u64>,
}

/// Serialised, it is the command's JSON.
#[derive(Serialize)]
pub struct Delivery {
    #[serde(skip)]
    pub cave: Cave,
    pub map: String,
    status: &'static str,
    seed: u64,
    pub generations: u64,
    pub meets_wish: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// Whether idle rocks were to go, and some may be left.
    #[serde(skip)]
    pub has_idle_rocks: bool,
}

impl Order {
    /// The outer error says that the order is bad; the inner one, that no map had a proven answer within the limits.
    pub fn make(&self, limits: &Limits) -> Result<Result<Delivery, Limit>, InputError> {
        let mut recipe = Recipe::new(self.rows, self.cols)?.seed(self.seed).wish(self.wish).strip(self.strip);
        if let Some((walls, rocks)) = self.densities {
            recipe = recipe.densities(walls, rocks)?;
        }
        if let Some(count) = self.generations {
            recipe = recipe.generations(count);
        }
        Ok(recipe.make(limits).map(|Made { cave, pushes, meets_wish, is_stripped, generations }| Delivery {
            map: cave.to_string(),
            cave,
            status: if pushes.is_some() { "solved" } else { "impossible" },
            seed: self.seed,
            generations,
            meets_wish,
            cost: pushes,
            has_idle_rocks: self.strip && !is_stripped,
        }))
    }
}
