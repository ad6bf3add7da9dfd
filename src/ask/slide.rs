//! Questions about sliding blocks.

use std::fmt::Display;
use std::io::Read;

use serde::{Deserialize, Serialize, Serializer};

use super::answer::{Answer, Finding, Remark};
use super::check::GivenPlan;
use super::play::Search;
use super::{Entries, Layout, Means, Question, Row};
use crate::draw::Picture;
use crate::grid::only_entry;
use crate::slide::notation::Grid;
use crate::slide::{Goal, Metric, Notation, Plan, Position, Puzzle, ReadOptions, Side};
use crate::{Cell, Entry, InputError, Reason, Stats};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SlideQuestion {
    pub metric: Metric,
    /// For puzzles that are only a start.
    pub goal: Option<GivenGoal>,
    pub rush: bool,
    pub car: Option<String>,
    pub exit: Option<Side>,
    /// Besides those of the puzzle's text.
    pub gates: Vec<Cell>,
    /// Of the board for a list of cars.
    pub size: Option<(usize, usize)>,
    /// A well-known layout, as the puzzle itself.
    pub named: Option<String>,
    pub explore: bool,
    /// Whether to give a reason if there is no solution.
    pub why: bool,
    /// Whether to leave it at that, and never search.
    pub why_only: bool,
    pub check: Option<GivenPlan<Plan>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GivenGoal {
    Usual(Goal),
    Rows(Vec<Row>),
    Text(Vec<u8>),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SlideDetail {
    pub metric: Metric,
    /// Rush Hour's red car.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub car: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub farthest: Option<Farthest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Reason>,
}

#[derive(Serialize)]
pub struct Farthest {
    pub cost: u64,
    #[serde(serialize_with = "as_text")]
    pub puzzle: Puzzle,
}

fn as_text<S: Serializer>(puzzle: &Puzzle, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(puzzle)
}

fn grid(rows: &[Row], start: Option<&Grid>) -> Result<Grid, InputError> {
    Grid::rows(&rows.iter().map(Row::names).collect::<Vec<_>>(), start)
}

impl SlideQuestion {
    fn options(&self) -> ReadOptions {
        ReadOptions {
            notation: if self.rush { Notation::Rush } else { Notation::StartAndGoal },
            goal: if let Some(GivenGoal::Usual(goal)) = self.goal { Some(goal) } else { None },
            car: self.car.clone(),
            exit: self.exit,
            size: self.size,
        }
    }

    fn with_goal(&self, start: Result<Grid, InputError>) -> Entry<Puzzle> {
        Entry::noting(|notes| {
            let start = start?;
            let goal = match &self.goal {
                Some(GivenGoal::Rows(rows)) => Some(grid(rows, Some(&start))?),
                Some(GivenGoal::Text(text)) => Some(Grid::text(text, Some(&start))?),
                Some(GivenGoal::Usual(_)) | None => None,
            };
            if goal.is_some() && self.exit.is_some() {
                return Err(InputError::new("only Rush Hour has an exit, and it needs no goal"));
            }
            Puzzle::from_parts(start, goal, &self.options(), notes)?.metric(self.metric).with_gates(self.gates.clone())
        })
    }
}

impl Question for SlideQuestion {
    type Puzzle = Puzzle;
    type Detail = SlideDetail;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, Puzzle> {
        let (metric, gates) = (self.metric, self.gates.clone());
        Box::new(
            Puzzle::read_with(input, self.options())
                .map(move |entry| entry.and_then(|puzzle, _| puzzle.metric(metric).with_gates(gates.clone()))),
        )
    }

    fn read_one(&self, text: &[u8]) -> Entry<Puzzle> {
        match self.goal {
            Some(GivenGoal::Rows(_) | GivenGoal::Text(_)) => self.with_goal(Grid::text(text, None)),
            _ => only_entry(self.read(Box::new(text))),
        }
    }

    fn build(&self, rows: &[Row]) -> Entry<Puzzle> {
        self.with_goal(grid(rows, None))
    }

    fn own_puzzle(&self) -> Option<Entry<Puzzle>> {
        let name = self.named.as_ref()?;
        Some(Entry {
            title: Some(name.clone()),
            ..Entry::noting(|_| Puzzle::named(name)?.metric(self.metric).with_gates(self.gates.clone()))
        })
    }

    fn answer(&self, puzzle: &Puzzle, Means { limits, .. }: Means<'_>) -> Result<Answer<SlideDetail>, InputError> {
        let detail = |plan| SlideDetail {
            metric: self.metric,
            car: puzzle.red_car().map(String::from),
            plan,
            ..SlideDetail::default()
        };
        if let Some(given) = &self.check {
            return given.check(|text| puzzle.read_plan(text), |plan| puzzle.replay(plan), detail);
        } else if self.why
            && let Some(reason) = puzzle.why_not()
        {
            // It is a proof, and a search could take for ever.
            let detail = SlideDetail { why: Some(reason), ..detail(None) };
            return Ok(Answer { stats: Some(Stats::default()), ..Answer::new(Finding::Impossible, detail) });
        } else if self.why_only {
            return Ok(Answer::new(Finding::Detailed { gist: 0 }, detail(None)));
        } else if !self.explore {
            let mut answer = Answer::of_search(puzzle.solve(limits), detail);
            if self.why && matches!(answer.finding, Finding::Impossible) {
                answer.explain(Ok(None), |detail| &mut detail.why);
            }
            return Ok(answer);
        }
        let exploration = puzzle.explore(limits);
        let mut answer = Answer::of_search(exploration.outcome, detail);
        match exploration.survey {
            Ok(survey) => {
                answer.detail.states = Some(survey.positions);
                answer.detail.farthest = survey.farthest.map(|(cost, puzzle)| Farthest { cost, puzzle });
            }
            Err(limit) => answer.remarks.push(Remark::CutShort("the positions were not all explored", limit)),
        }
        Ok(answer)
    }

    fn picture<'a>(&self, puzzle: &'a Puzzle, detail: &'a SlideDetail) -> Option<Picture<'a>> {
        Some(puzzle.picture(detail.plan.as_ref()))
    }

    fn reason(detail: &SlideDetail) -> Option<&Reason> {
        detail.why.as_ref()
    }

    fn layout(puzzle: &Puzzle) -> Layout {
        let rows = |grid: Vec<Vec<String>>| grid.into_iter().map(Row::Names).collect();
        Layout {
            rows: rows(puzzle.start_rows()),
            goal: Some(rows(puzzle.goal_rows())),
            exit: puzzle.exit().filter(|&side| side != Side::default()),
            gates: puzzle.gates().to_vec(),
            car: puzzle.red_car().map(String::from),
        }
    }

    fn text(puzzle: &Puzzle) -> String {
        puzzle.to_string()
    }

    fn replay(&self, puzzle: &Puzzle, plan: &str) -> Result<Finding, InputError> {
        Ok(GivenPlan::Text(plan.into()).check(|text| puzzle.read_plan(text), |plan| puzzle.replay(plan), drop)?.finding)
    }

    fn plan(detail: &SlideDetail) -> Option<&dyn Display> {
        Some(detail.plan.as_ref()?)
    }
}

impl Search for SlideQuestion {
    type Position = Position;

    fn start(&self, puzzle: &Puzzle) -> Result<Position, InputError> {
        Ok(Position::new(puzzle))
    }
}
