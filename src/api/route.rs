//! Questions about routes and distances.

use std::fmt::Display;
use std::io::Read;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::answer::{Answer, Finding, Remark};
use super::check::GivenPlan;
use super::play::Search;
use super::{Entries, Means, PuzzleData, Question};
use crate::draw::Picture;
use crate::route::squares::CHESSBOARD;
use crate::route::{Distances, Map, Piece, Plan, Position, ReadOptions, Route};
use crate::text::{Job, Key, Settings};
use crate::{Cell, Entry, FreeDigit, InputError, Marks, Reason};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RouteQuestion {
    /// By default the one that the puzzle sets, or else a king.
    pub piece: Option<Piece>,
    pub start: Option<Place>,
    pub target: Option<Place>,
    pub free: Option<FreeDigit>,
    pub marks: Marks,
    /// Of an open board: the puzzle itself, or the board for a file of squares.
    pub size: Option<(usize, usize)>,
    /// Whether to find every cell's distance. Then no target is needed.
    pub distances: bool,
    /// Whether to give a reason if there is no solution.
    pub why: bool,
    pub check: Option<GivenPlan<Plan>>,
}

#[derive(Clone, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a square such as e2, or a row and a column: rows and columns count from 1"
)]
pub enum Place {
    Square(String),
    Cell(Cell),
}

#[derive(Default, Serialize, Deserialize)]
pub struct RouteDetail {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub farthest: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distances: Option<Distances>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Reason>,
}

/// A map whose marks are the ends that are asked about, and the piece that moves on it.
pub struct RoutePuzzle {
    pub map: Map,
    pub piece: Piece,
}

impl RoutePuzzle {
    pub fn route(&self) -> Result<Route, InputError> {
        self.map.clone().route(self.piece, None, None)
    }
}

impl RouteQuestion {
    fn options(&self) -> ReadOptions {
        let has_given_ends = [self.start.is_some(), self.target.is_some()];
        ReadOptions {
            free: self.free,
            size: self.size,
            marks: self.marks.clone(),
            has_given_ends,
        }
    }

    /// Makes a puzzle of a map and its settings.
    fn poser(&self) -> impl Fn(Map, &Settings) -> Result<RoutePuzzle, InputError> + use<> {
        let (piece, start, target) = (self.piece, self.start.clone(), self.target.clone());
        move |map, settings| {
            let cell = |place: &Place| match place {
                Place::Square(name) => map.square(name),
                Place::Cell(cell) => Ok(*cell),
            };
            let ends = [
                start.as_ref().map(cell).transpose()?,
                target.as_ref().map(cell).transpose()?,
            ];
            let piece = piece.or(settings.get(Key::Piece)?).unwrap_or(Piece::KING);
            Ok(RoutePuzzle {
                map: map.with_ends(ends)?,
                piece,
            })
        }
    }
}

impl Question for RouteQuestion {
    type Puzzle = RoutePuzzle;
    type Detail = RouteDetail;

    fn job(&self) -> Job {
        Job::Route
    }

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, RoutePuzzle> {
        let pose = self.poser();
        Box::new(Map::read_with(input, self.options()).map(move |entry| entry.and_then(&pose)))
    }

    fn build(&self, data: &PuzzleData) -> Entry<RoutePuzzle> {
        Entry::noting(|notes| {
            self.poser()(
                Map::from_data(data, &self.options(), notes)?,
                &data.stated_settings(),
            )
        })
    }

    /// A start that is a square implies a chessboard.
    fn own_puzzle(&self) -> Option<Entry<RoutePuzzle>> {
        let (rows, cols) = self
            .size
            .or(matches!(self.start, Some(Place::Square(_))).then_some(CHESSBOARD))?;
        let entry = Entry::noting(|_| Map::open(rows, cols)).and_then(self.poser());
        Some(Entry {
            title: Some(format!("{rows}x{cols}")),
            ..entry
        })
    }

    fn answer(
        &self,
        puzzle: &RoutePuzzle,
        Means { limits, .. }: Means<'_>,
    ) -> Result<Answer<RouteDetail>, InputError> {
        let (began, detail) = (Instant::now(), |plan| RouteDetail {
            plan,
            ..RouteDetail::default()
        });
        let has_route = !self.distances || puzzle.map.target().is_some();
        let mut answer = match (has_route.then(|| puzzle.route()).transpose()?, &self.check) {
            (Some(route), Some(given)) => {
                return given.check(str::parse, |plan| route.replay(plan), detail);
            }
            (Some(route), None) => Answer::of_search(route.solve(limits), detail),
            (None, _) => Answer::new(Finding::Detailed { gist: 0 }, RouteDetail::default()),
        };
        if self.why && matches!(answer.finding, Finding::Impossible) {
            answer.explain(puzzle.route()?.why_not(&answer.left_of(limits)), |detail| {
                &mut detail.why
            });
        }
        if !self.distances || answer.limit().is_some() {
            return Ok(answer);
        }
        let left = limits
            .after(began.elapsed())
            .holding(Self::bytes(&answer.detail));
        match puzzle.map.distances(puzzle.piece, None, &left)? {
            Err(limit) if has_route => answer
                .remarks
                .push(Remark::CutShort("the distances were not found", limit)),
            Err(limit) => return Ok(Answer::new(Finding::unknown(limit), RouteDetail::default())),
            Ok(table) => {
                (answer.detail.farthest, answer.detail.distances) =
                    (Some(table.farthest()), Some(table))
            }
        }
        if let (Finding::Detailed { gist }, Some(farthest)) =
            (&mut answer.finding, answer.detail.farthest)
        {
            *gist = farthest;
        }
        answer.stats.get_or_insert_default().elapsed = began.elapsed();
        Ok(answer)
    }

    fn picture<'a>(&self, puzzle: &'a RoutePuzzle, detail: &'a RouteDetail) -> Option<Picture<'a>> {
        match puzzle.route() {
            Ok(route) => Some(route.picture(detail.plan.as_ref())),
            Err(_) => Some(puzzle.map.picture_distances(detail.distances.as_ref()?)),
        }
    }

    fn reason(detail: &RouteDetail) -> Option<&Reason> {
        detail.why.as_ref()
    }

    fn data(puzzle: &RoutePuzzle) -> PuzzleData {
        puzzle.map.data().with(
            Key::Piece,
            Some(puzzle.piece).filter(|&piece| piece != Piece::KING),
        )
    }

    fn replay(&self, puzzle: &RoutePuzzle, plan: &str) -> Result<Finding, InputError> {
        let route = puzzle.route()?;
        Ok(GivenPlan::Text(plan.into())
            .check(str::parse, |plan| route.replay(plan), drop)?
            .finding)
    }

    fn plan(detail: &RouteDetail) -> Option<&dyn Display> {
        Some(detail.plan.as_ref()?)
    }

    fn bytes(
        RouteDetail {
            plan, distances, ..
        }: &RouteDetail,
    ) -> usize {
        let table = distances
            .as_ref()
            .map_or(0, |table| table.size().0 * table.size().1);
        (2 * plan.as_ref().map_or(0, |plan| plan.cells().len()) + table) * size_of::<u32>()
    }
}

impl Search for RouteQuestion {
    type Position = Position;

    fn start(&self, puzzle: &RoutePuzzle) -> Result<Position, InputError> {
        puzzle.route().map(|route| Position::new(&route))
    }
}
