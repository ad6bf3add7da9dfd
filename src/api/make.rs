//! Orders for made puzzles.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::cave::{self, Challenge, Response};
use crate::slide::{self, Metric};
use crate::{InputError, Limit};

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
    /// The caves that it must differ from.
    pub unlike: Vec<String>,
}

#[derive(Deserialize)]
#[serde(remote = "slide::Wish", rename_all = "snake_case")]
enum SlideWish {
    MostMoves,
    Exactly(u64),
    AtLeast(u64),
}

#[derive(Clone, Deserialize)]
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
    /// The puzzles that it must differ from.
    #[serde(default)]
    pub unlike: Vec<String>,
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
    #[serde(skip)]
    pub shortfall: Option<Shortfall>,
}

/// What a limit has kept from being done. The puzzle has every property that was asked for all the same.
#[derive(Clone, Copy)]
pub enum Shortfall {
    WishMissed(Limit),
    /// A rival fails the map, and may fail a simpler one too.
    NotShrunk(Limit),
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

fn parse_each<P: FromStr<Err = InputError>>(texts: &[String]) -> Result<Vec<P>, InputError> {
    let parse = |text: &String| {
        text.parse()
            .map_err(|error| InputError::new(format!("unlike: {error}")))
    };
    texts.iter().map(parse).collect()
}

impl CaveOrder {
    pub fn recipe(&self) -> Result<cave::Recipe, InputError> {
        if self.unique && self.wish == cave::Wish::Impossible {
            return Err(InputError::new(
                "an impossible cave has no plan, so it cannot have a unique one",
            ));
        }
        let mut recipe = cave::Recipe::new(self.rows, self.cols)?
            .seed(self.seed)
            .wish(self.wish);
        if let Some((walls, rocks)) = self.densities {
            recipe = recipe.densities(walls, rocks)?;
        }
        if let Some(count) = self.generations {
            recipe = recipe.generations(count);
        }
        Ok(recipe
            .strip(self.strip)
            .unique(self.unique)
            .unlike(&parse_each(&self.unlike)?))
    }

    pub fn deliver(&self, made: &cave::Made) -> Delivery {
        Delivery {
            map: made.cave.to_string(),
            status: if made.pushes.is_some() {
                "solved"
            } else {
                "impossible"
            },
            seed: self.seed,
            generations: made.generations,
            meets_wish: made.meets_wish,
            cost: made.pushes,
            difficulty: made.difficulty,
            shortfall: made.limit.map(Shortfall::WishMissed),
            ..Delivery::default()
        }
    }

    pub fn deliver_test(&self, group: &'static str, made: &cave::Made) -> Delivery {
        Delivery {
            group: Some(group),
            difficulty: None,
            ..self.deliver(made)
        }
    }

    /// The slowest map meets the wish as well, where no wrong answer is found in the whole time.
    pub fn deliver_challenge(
        &self,
        Challenge {
            made,
            response,
            elapsed,
            ..
        }: &Challenge,
    ) -> Delivery {
        let (verdict, answer) = match *response {
            Response::Answer(cost) if cost == made.pushes => (Ruling::Right, Some(spelled(cost))),
            Response::Answer(cost) => (Ruling::Wrong, Some(spelled(cost))),
            Response::Nonsense => (Ruling::Wrong, None),
            Response::Late => (Ruling::Late, None),
            Response::Crashed => (Ruling::Crashed, None),
        };
        let rival = Some(RivalResult {
            verdict,
            answer,
            seconds: elapsed.as_secs_f64(),
        });
        let shortfall = match made.limit {
            Some(limit) if made.meets_wish => Some(Shortfall::NotShrunk(limit)),
            Some(Limit::Time) | None => None,
            Some(limit) => Some(Shortfall::WishMissed(limit)),
        };
        let meets_wish = !matches!(shortfall, Some(Shortfall::WishMissed(_)));
        Delivery {
            rival,
            meets_wish,
            shortfall,
            ..self.deliver(made)
        }
    }
}

impl SlideOrder {
    pub fn recipe(&self) -> Result<slide::Recipe, InputError> {
        if self.wish == slide::Wish::Exactly(0) {
            return Err(InputError::new(
                "a board of 0 moves is solved already, so it is no puzzle",
            ));
        }
        let (rows, cols) = self.size.unwrap_or(if self.rush { (6, 6) } else { (5, 4) });
        let recipe = if self.rush {
            slide::Recipe::rush_hour(rows, cols)
        } else {
            slide::Recipe::klotski(rows, cols)
        }?;
        let recipe = recipe
            .metric(self.metric)
            .seed(self.seed)
            .wish(self.wish)
            .unlike(&parse_each(&self.unlike)?);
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
            shortfall: made.limit.map(Shortfall::WishMissed),
            ..Delivery::default()
        }
    }
}
