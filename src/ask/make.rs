//! Orders for made puzzles.

use serde::{Deserialize, Serialize};

use crate::InputError;
use crate::cave::{self, Challenge, Response};
use crate::slide::{self, Metric};

#[derive(Deserialize)]
#[serde(remote = "cave::Wish", rename_all = "snake_case")]
enum CaveWish {
    Any,
    Exactly(u64),
    AtLeast(u64),
    Impossible,
    MostPushes,
    Hardest,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaveOrder {
    pub rows: usize,
    pub cols: usize,
    pub seed: u64,
    /// The chances of a wall and of a rock, if not the usual ones.
    pub densities: Option<(f64, f64)>,
    #[serde(with = "CaveWish")]
    pub wish: cave::Wish,
    pub strip: bool,
    pub unique: bool,
    pub generations: Option<u64>,
}

#[derive(Deserialize)]
#[serde(remote = "slide::Wish", rename_all = "snake_case")]
enum SlideWish {
    MostMoves,
    Exactly(u64),
    AtLeast(u64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlideOrder {
    /// By default that of the classic.
    pub size: Option<(usize, usize)>,
    pub rush: bool,
    pub metric: Metric,
    pub seed: u64,
    #[serde(with = "SlideWish")]
    pub wish: slide::Wish,
    pub generations: Option<u64>,
}

/// Serialised, it is the command's JSON.
#[derive(Default, Serialize)]
pub struct Delivery {
    pub map: String,
    status: &'static str,
    pub seed: u64,
    pub generations: u64,
    pub meets_wish: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<Metric>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<u64>,
    /// In a suite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<RivalResult>,
    /// Whether what is idle was to go, and some may be left.
    #[serde(skip)]
    pub is_untidy: bool,
}

#[derive(Serialize)]
pub struct RivalResult {
    pub verdict: Ruling,
    /// If it gave one.
    pub answer: Option<String>,
    pub seconds: f64,
}

/// How a program did on a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    Right,
    Wrong,
    Late,
    Crashed,
}

/// A minimum as the command prints it.
pub fn spelled(cost: Option<u64>) -> String {
    cost.map_or("X".into(), |cost| cost.to_string())
}

impl CaveOrder {
    pub fn recipe(&self) -> Result<cave::Recipe, InputError> {
        if self.unique && self.wish == cave::Wish::Impossible {
            return Err(InputError::new("an impossible cave has no plan, so it cannot have a unique one"));
        }
        let mut recipe = cave::Recipe::new(self.rows, self.cols)?.seed(self.seed).wish(self.wish);
        if let Some((walls, rocks)) = self.densities {
            recipe = recipe.densities(walls, rocks)?;
        }
        if let Some(count) = self.generations {
            recipe = recipe.generations(count);
        }
        Ok(recipe.strip(self.strip).unique(self.unique))
    }

    pub fn deliver(&self, made: &cave::Made) -> Delivery {
        Delivery {
            map: made.cave.to_string(),
            status: if made.pushes.is_some() { "solved" } else { "impossible" },
            seed: self.seed,
            generations: made.generations,
            meets_wish: made.meets_wish,
            cost: made.pushes,
            difficulty: made.difficulty,
            is_untidy: (self.strip || self.unique) && !made.is_stripped,
            ..Delivery::default()
        }
    }

    pub fn deliver_test(&self, group: &'static str, made: &cave::Made) -> Delivery {
        Delivery { group: Some(group), difficulty: None, ..self.deliver(made) }
    }

    /// The slowest map meets the wish as well, where no wrong answer is found.
    pub fn deliver_challenge(&self, Challenge { made, response, elapsed, is_minimal }: &Challenge) -> Delivery {
        let (verdict, answer) = match *response {
            Response::Answer(cost) if cost == made.pushes => (Ruling::Right, Some(spelled(cost))),
            Response::Answer(cost) => (Ruling::Wrong, Some(spelled(cost))),
            Response::Nonsense => (Ruling::Wrong, None),
            Response::Late => (Ruling::Late, None),
            Response::Crashed => (Ruling::Crashed, None),
        };
        let rival = Some(RivalResult { verdict, answer, seconds: elapsed.as_secs_f64() });
        Delivery { rival, meets_wish: true, is_untidy: made.meets_wish && !is_minimal, ..self.deliver(made) }
    }
}

impl SlideOrder {
    pub fn recipe(&self) -> Result<slide::Recipe, InputError> {
        let (rows, cols) = self.size.unwrap_or(if self.rush { (6, 6) } else { (5, 4) });
        let recipe = if self.rush { slide::Recipe::rush_hour(rows, cols) } else { slide::Recipe::klotski(rows, cols) }?;
        let recipe = recipe.metric(self.metric).seed(self.seed).wish(self.wish);
        Ok(match self.generations {
            Some(count) => recipe.generations(count),
            None => recipe,
        })
    }

    pub fn deliver(&self, made: &slide::Made) -> Delivery {
        Delivery {
            map: made.puzzle.to_string(),
            status: "solved",
            seed: self.seed,
            generations: made.generations,
            meets_wish: made.meets_wish,
            cost: Some(made.cost),
            metric: Some(self.metric),
            is_untidy: !made.is_stripped,
            ..Delivery::default()
        }
    }
}
