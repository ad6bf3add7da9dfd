//! Questions about sliding blocks.

use std::fmt::Display;
use std::io::Read;

use serde::{Deserialize, Serialize, Serializer};

use super::answer::{Answer, Finding, Remark};
use super::check::GivenPlan;
use super::play::Search;
use super::{Entries, Means, PuzzleData, Question, Row};
use crate::draw::Picture;
use crate::slide::notation::Written;
use crate::slide::{Goal, Metric, Notation, Plan, Position, Puzzle, ReadOptions, Side};
use crate::text::Job;
use crate::{Cell, Entry, InputError, Marks, Reason, Stats};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SlideQuestion {
    /// By default the one that the puzzle sets, or else moves.
    pub metric: Option<Metric>,
    pub marks: Marks,
    /// For puzzles that are only a start.
    pub goal: Option<GivenGoal>,
    pub rush: bool,
    pub car: Option<String>,
    pub exit: Option<Side>,
    /// Besides those of the puzzle's text.
    pub gates: Vec<Cell>,
    /// Of the board for a flat list of cells, or for a list of cars.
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

#[derive(Clone, Deserialize)]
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

impl SlideQuestion {
    fn options_without_goal(&self) -> ReadOptions {
        ReadOptions {
            notation: if self.rush {
                Notation::Rush
            } else {
                Notation::StartAndGoal
            },
            car: self.car.clone(),
            exit: self.exit,
            size: self.size,
            marks: self.marks.clone(),
            ..ReadOptions::default()
        }
    }

    /// Its error is about the goal's text or rows.
    pub fn options(&self) -> Result<ReadOptions, InputError> {
        let mut options = self.options_without_goal();
        match &self.goal {
            Some(GivenGoal::Usual(goal)) => options.goal = Some(*goal),
            Some(GivenGoal::Rows(rows)) => options.goal_grid = Some(Written::from_array(rows, 1)?),
            Some(GivenGoal::Text(text)) => {
                options.goal_grid = Some(Written::from_text(text, &options)?)
            }
            None => {}
        }
        Ok(options)
    }

    /// Gives a puzzle the metric and the gates that are asked for.
    fn poser(&self) -> impl Fn(Puzzle) -> Result<Puzzle, InputError> + use<> {
        let (metric, gates) = (self.metric, self.gates.clone());
        move |puzzle| {
            let metric = metric.unwrap_or(puzzle.counts_in());
            puzzle.metric(metric).with_gates(gates.iter().copied())
        }
    }
}

impl Question for SlideQuestion {
    type Puzzle = Puzzle;
    type Detail = SlideDetail;

    fn job(&self) -> Job {
        Job::Slide
    }

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, Puzzle> {
        let pose = self.poser();
        match self.options() {
            Ok(options) => Box::new(
                Puzzle::read_with(input, options)
                    .map(move |entry| entry.and_then(|puzzle, _| pose(puzzle))),
            ),
            Err(error) => Box::new(std::iter::once(Entry::noting(|_| {
                Err(error.explained(" (the place is in the goal)"))
            }))),
        }
    }

    fn build(&self, data: &PuzzleData) -> Entry<Puzzle> {
        Entry::noting(|notes| {
            let (mut data, mut options) = (data.clone(), self.options());
            // Two arrays are one puzzle, whose goal's lines count on from its start's.
            if let Some(GivenGoal::Rows(goal)) = &self.goal {
                data.goal = Some(goal.clone());
                options = Ok(self.options_without_goal());
            }
            self.poser()(Puzzle::from_data(&data, &options?, notes)?)
        })
    }

    fn own_puzzle(&self) -> Option<Entry<Puzzle>> {
        let name = self.named.as_ref()?;
        Some(Entry {
            title: Some(name.clone()),
            ..Entry::noting(|_| self.poser()(Puzzle::named(name)?))
        })
    }

    fn answer(
        &self,
        puzzle: &Puzzle,
        Means { limits, .. }: Means<'_>,
    ) -> Result<Answer<SlideDetail>, InputError> {
        let detail = |plan| SlideDetail {
            metric: puzzle.counts_in(),
            car: puzzle.red_car().map(String::from),
            plan,
            ..SlideDetail::default()
        };
        if let Some(given) = &self.check {
            return given.check(
                |text| puzzle.read_plan(text),
                |plan| puzzle.replay(plan),
                detail,
            );
        } else if self.why
            && let Some(reason) = puzzle.why_not()
        {
            // It is a proof, and a search could take for ever.
            let detail = SlideDetail {
                why: Some(reason),
                ..detail(None)
            };
            return Ok(Answer {
                stats: Some(Stats::default()),
                ..Answer::new(Finding::Impossible, detail)
            });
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
                answer.detail.farthest = survey
                    .farthest
                    .map(|(cost, puzzle)| Farthest { cost, puzzle });
            }
            Err(limit) => answer.remarks.push(Remark::CutShort(
                "the positions were not all explored",
                limit,
            )),
        }
        Ok(answer)
    }

    fn picture<'a>(&self, puzzle: &'a Puzzle, detail: &'a SlideDetail) -> Option<Picture<'a>> {
        Some(puzzle.picture(detail.plan.as_ref()))
    }

    fn reason(detail: &SlideDetail) -> Option<&Reason> {
        detail.why.as_ref()
    }

    fn data(puzzle: &Puzzle) -> PuzzleData {
        puzzle.data()
    }

    fn replay(&self, puzzle: &Puzzle, plan: &str) -> Result<Finding, InputError> {
        Ok(GivenPlan::Text(plan.into())
            .check(
                |text| puzzle.read_plan(text),
                |plan| puzzle.replay(plan),
                drop,
            )?
            .finding)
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
