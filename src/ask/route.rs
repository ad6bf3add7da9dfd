//! Questions about routes and distances.

use std::fmt::Display;
use std::io::Read;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::answer::{Answer, Finding};
use super::check::GivenPlan;
use super::play::Search;
use super::{Entries, Layout, Means, Question, Row};
use crate::draw::Picture;
use crate::route::squares::CHESSBOARD;
use crate::route::{Distances, Map, Piece, Plan, Position, ReadOptions, Route};
use crate::{Cell, Entry, FreeDigit, InputError, Reason};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RouteQuestion {
    /// By default a king.
    pub piece: Option<Piece>,
    pub start: Option<Place>,
    pub target: Option<Place>,
    pub free: Option<FreeDigit>,
    /// Of an open board: the puzzle itself, or the board for a file of squares.
    pub size: Option<(usize, usize)>,
    /// Whether to find every cell's distance. Then no target is needed.
    pub distances: bool,
    /// Whether to give a reason if there is no solution.
    pub why: bool,
    pub check: Option<GivenPlan<Plan>>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a square such as e2, or a row and a column: rows and columns count from 1")]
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

fn cell(place: Option<&Place>, map: &Map) -> Result<Option<Cell>, InputError> {
    match place {
        None => Ok(None),
        Some(Place::Square(name)) => map.square(name).map(Some),
        Some(&Place::Cell(cell)) => Ok(Some(cell)),
    }
}

impl RouteQuestion {
    fn piece(&self) -> Piece {
        self.piece.unwrap_or(Piece::KING)
    }

    pub fn route(&self, map: &Map) -> Result<Route, InputError> {
        map.clone().route(self.piece(), cell(self.start.as_ref(), map)?, cell(self.target.as_ref(), map)?)
    }
}

impl Question for RouteQuestion {
    type Puzzle = Map;
    type Detail = RouteDetail;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, Map> {
        Box::new(Map::read_with(input, ReadOptions { free: self.free, size: self.size }))
    }

    fn build(&self, rows: &[Row]) -> Entry<Map> {
        Entry::noting(|notes| Map::from_marks(rows.iter().map(Row::marks), self.free, notes))
    }

    /// A start that is a square implies a chessboard.
    fn own_puzzle(&self) -> Option<Entry<Map>> {
        let (rows, cols) = self.size.or(matches!(self.start, Some(Place::Square(_))).then_some(CHESSBOARD))?;
        Some(Entry { title: Some(format!("{rows}x{cols}")), ..Entry::noting(|_| Map::open(rows, cols)) })
    }

    fn answer(&self, map: &Map, Means { limits, .. }: Means<'_>) -> Result<Answer<RouteDetail>, InputError> {
        let (began, detail) = (Instant::now(), |plan| RouteDetail { plan, ..RouteDetail::default() });
        let has_route = !self.distances || self.target.is_some() || map.target().is_some();
        let mut answer = match (has_route.then(|| self.route(map)).transpose()?, &self.check) {
            (Some(route), Some(given)) => return given.check(str::parse, |plan| route.replay(plan), detail),
            (Some(route), None) => Answer::of_search(route.solve(limits), detail),
            (None, _) => Answer::new(Finding::Detailed { gist: 0 }, RouteDetail::default()),
        };
        if self.why && matches!(answer.finding, Finding::Impossible) {
            answer.explain(self.route(map)?.why_not(&answer.left_of(limits)), |detail| &mut detail.why);
        }
        if !self.distances || answer.limit().is_some() {
            return Ok(answer);
        }
        let left = limits.after(began.elapsed()).holding(Self::bytes(&answer.detail));
        match map.distances(self.piece(), cell(self.start.as_ref(), map)?, &left)? {
            Err(limit) => return Ok(Answer::new(Finding::unknown(limit), RouteDetail::default())),
            Ok(table) => (answer.detail.farthest, answer.detail.distances) = (Some(table.farthest()), Some(table)),
        }
        if let (Finding::Detailed { gist }, Some(farthest)) = (&mut answer.finding, answer.detail.farthest) {
            *gist = farthest;
        }
        answer.stats.get_or_insert_default().elapsed = began.elapsed();
        Ok(answer)
    }

    fn picture<'a>(&self, map: &'a Map, detail: &'a RouteDetail) -> Option<Picture<'a>> {
        match self.route(map) {
            Ok(route) => Some(route.picture(detail.plan.as_ref())),
            Err(_) => Some(map.picture_distances(detail.distances.as_ref()?)),
        }
    }

    fn reason(detail: &RouteDetail) -> Option<&Reason> {
        detail.why.as_ref()
    }

    fn layout(map: &Map) -> Layout {
        Layout::of_marks(map.text_rows())
    }

    fn text(map: &Map) -> String {
        format!("{} {}\n{map}", map.size().0, map.size().1)
    }

    fn replay(&self, map: &Map, plan: &str) -> Result<Finding, InputError> {
        let route = self.route(map)?;
        Ok(GivenPlan::Text(plan.into()).check(str::parse, |plan| route.replay(plan), drop)?.finding)
    }

    fn plan(detail: &RouteDetail) -> Option<&dyn Display> {
        Some(detail.plan.as_ref()?)
    }

    fn bytes(RouteDetail { plan, distances, .. }: &RouteDetail) -> usize {
        let table = distances.as_ref().map_or(0, |table| table.size().0 * table.size().1);
        (2 * plan.as_ref().map_or(0, |plan| plan.cells().len()) + table) * size_of::<u32>()
    }
}

impl Search for RouteQuestion {
    type Position = Position;

    fn start(&self, map: &Map) -> Result<Position, InputError> {
        self.route(map).map(|route| Position::new(&route))
    }
}
