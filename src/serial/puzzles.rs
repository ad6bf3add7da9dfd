//! Puzzles. A grid of single characters is a list of rows, each a string.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cave::Cave;
use crate::count::{self, Board, Ground};
use crate::route::{Distances, Map, Piece, Route};
use crate::slide::notation::PLAIN_MARKS;
use crate::slide::{Metric, Notation, Puzzle, ReadOptions, Side};
use crate::text::{Job, PuzzleData};
use crate::{Cell, InputError, Marks};

macro_rules! as_rows {
    ($type:ty, $build:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.text_rows())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let rows = Vec::<String>::deserialize(deserializer)?;
                $build(&PuzzleData::of_marks(rows.into_iter())).map_err(D::Error::custom)
            }
        }
    };
}

as_rows!(Cave, |data| Cave::from_data(data, &Marks::default()));
as_rows!(Map, |data| Map::from_data(
    data,
    &Default::default(),
    &mut Vec::new()
));
as_rows!(Board, |data| {
    Ground::from_data(
        data,
        Job::Dominoes,
        count::Notation::Marks,
        &Marks::default(),
        &mut Vec::new(),
    )
    .and_then(|(ground, _)| ground.into_board())
});

#[derive(Serialize, Deserialize)]
struct RouteParts {
    map: Map,
    piece: Piece,
    start: Cell,
    target: Cell,
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            map,
            piece,
            start,
            target,
        } = self.clone();
        RouteParts {
            map,
            piece,
            start,
            target,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Route {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let RouteParts {
            map,
            piece,
            start,
            target,
        } = RouteParts::deserialize(deserializer)?;
        map.route(piece, Some(start), Some(target))
            .map_err(D::Error::custom)
    }
}

/// With a red car, the goal follows from Rush Hour's rules.
#[derive(Serialize, Deserialize)]
struct SlideParts {
    start: Vec<Vec<String>>,
    goal: Vec<Vec<String>>,
    red_car: Option<String>,
    metric: Metric,
    #[serde(default)]
    exit: Option<Side>,
    #[serde(default)]
    gates: Vec<Cell>,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let red_car = self.red_car().map(String::from);
        SlideParts {
            start: self.start_rows(),
            goal: self.goal_rows(),
            red_car,
            metric: self.counts_in(),
            exit: self.exit(),
            gates: self.gates().to_vec(),
        }
        .serialize(serializer)
    }
}

impl SlideParts {
    fn build(self) -> Result<Puzzle, InputError> {
        let options = ReadOptions {
            notation: Notation::Rush,
            car: self.red_car,
            exit: self.exit,
            marks: PLAIN_MARKS.parse()?,
            ..ReadOptions::default()
        };
        let puzzle = match options.car {
            Some(_) => Puzzle::from_start_rows(&self.start, &options),
            None => Puzzle::from_plain_rows(&self.start, &self.goal),
        };
        puzzle?.metric(self.metric).with_gates(self.gates)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SlideParts::deserialize(deserializer)?
            .build()
            .map_err(D::Error::custom)
    }
}

struct DistanceRow<'a>(&'a [u32]);

impl Serialize for DistanceRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|count| count.checked_sub(1)))
    }
}

impl Serialize for Distances {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.counts.chunks(self.cols).map(DistanceRow))
    }
}

impl<'de> Deserialize<'de> for Distances {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Vec<Option<u32>>>::deserialize(deserializer)?;
        let counts: Vec<u32> = rows
            .iter()
            .flatten()
            .map(|distance| distance.map_or(0, |moves| moves.saturating_add(1)))
            .collect();
        if counts.iter().filter(|&&count| count == 1).count() != 1
            || rows.iter().any(|row| row.len() != rows[0].len())
        {
            return Err(D::Error::custom(
                "distances are rows of one length, with exactly one 0",
            ));
        }
        Ok(Self {
            cols: rows[0].len(),
            counts,
        })
    }
}
