//! Questions about sliding blocks.

use std::fmt::Display;
use std::io::Read;

use serde::{Deserialize, Serialize, Serializer};

use super::answer::{Answer, AnswerStatus, Remark};
use super::given_plan::GivenPlan;
use super::{AnswerContext, Entries, Question};
use crate::draw::Picture;
use crate::slide::notation::WrittenGrid;
use crate::slide::{Goal, Metric, Notation, Plan, Puzzle, ReadOptions, Side};
use crate::text::{ArrayRow, Job, PuzzleData};
use crate::{Cell, Entry, InputError, Limits, Marks, Reason, Stats};

/// The options of the job `slide`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SlideQuestion {
    /// What counts as 1. By default it is what the puzzle sets, or else moves.
    pub metric: Option<Metric>,
    /// What the grid's marks mean, where they are not the usual ones.
    pub marks: Marks,
    /// The goal for puzzles that are only a start.
    pub goal: Option<GivenGoal>,
    /// Whether to read lone grids by Rush Hour's rules.
    pub rush: bool,
    /// The name of Rush Hour's red car.
    pub car: Option<String>,
    /// The side of Rush Hour's exit.
    pub exit: Option<Side>,
    /// Cells that only the goal's pieces may cross, besides those that the puzzle names.
    pub gates: Vec<Cell>,
    /// The size of the board for a flat list of cells, or for a list of cars.
    pub size: Option<(usize, usize)>,
    /// The name of a well-known layout, which is then the puzzle itself.
    pub named: Option<String>,
    /// Whether to count the reachable positions, and find the one farthest from the goal.
    pub explore: bool,
    /// Whether to look for a reason why there is no solution, before any search.
    pub why: bool,
    /// Whether to stop after looking for that reason, and never search.
    pub why_only: bool,
    /// A plan to replay, in place of a search.
    pub check: Option<GivenPlan<Plan>>,
}

/// A goal that is given apart from its start.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GivenGoal {
    /// One of the goals that have a name, such as `blank-last`.
    Usual(Goal),
    Rows(Vec<ArrayRow>),
    /// The bytes of a file with one grid. How it is read depends on the marks and the size.
    Text(Vec<u8>),
}

/// The parts of an answer for sliding blocks.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SlideDetail {
    pub metric: Metric,
    /// The name of Rush Hour's red car.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub car: Option<String>,
    /// The number of positions that can be reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub farthest: Option<FarthestPosition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Reason>,
}

impl SlideDetail {
    fn new(puzzle: &Puzzle, plan: Option<Plan>) -> Self {
        Self {
            metric: puzzle.counts_in(),
            car: puzzle.red_car().map(String::from),
            plan,
            ..Self::default()
        }
    }
}

/// The reachable position that is farthest from the goal, as a puzzle of its own.
#[derive(Serialize)]
pub struct FarthestPosition {
    pub cost: u64,
    #[serde(serialize_with = "serialize_as_text")]
    pub puzzle: Puzzle,
}

fn serialize_as_text<S: Serializer>(puzzle: &Puzzle, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(puzzle)
}

/// The options that are applied to a puzzle after it is read. They are copied out of the
/// question, so that the iterator over a file can own them.
struct SlideOverrides {
    metric: Option<Metric>,
    gates: Vec<Cell>,
}

impl SlideOverrides {
    fn apply(&self, puzzle: Puzzle) -> Result<Puzzle, InputError> {
        let metric = self.metric.unwrap_or(puzzle.counts_in());
        puzzle.metric(metric).with_gates(self.gates.iter().copied())
    }
}

impl SlideQuestion {
    fn read_options_without_goal(&self) -> ReadOptions {
        let notation = if self.rush {
            Notation::Rush
        } else {
            Notation::StartAndGoal
        };
        ReadOptions {
            notation,
            car: self.car.clone(),
            exit: self.exit,
            size: self.size,
            marks: self.marks.clone(),
            ..ReadOptions::default()
        }
    }

    /// The options for the reader. An error is in the given goal, and not in any puzzle.
    pub fn read_options(&self) -> Result<ReadOptions, InputError> {
        let mut options = self.read_options_without_goal();
        match &self.goal {
            Some(GivenGoal::Usual(goal)) => options.goal = Some(*goal),
            Some(GivenGoal::Rows(rows)) => {
                options.goal_grid = Some(WrittenGrid::from_array(rows, 1)?)
            }
            Some(GivenGoal::Text(text)) => {
                options.goal_grid = Some(WrittenGrid::from_text(text, &options)?);
            }
            None => {}
        }
        Ok(options)
    }

    fn overrides(&self) -> SlideOverrides {
        SlideOverrides {
            metric: self.metric,
            gates: self.gates.clone(),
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
        let options = match self.read_options() {
            Ok(options) => options,
            Err(error) => {
                let error = error.explained(" (the place is in the goal)");
                return Box::new(std::iter::once(Entry::from_reader(|_| Err(error))));
            }
        };
        let overrides = self.overrides();
        let puzzles = Puzzle::read_with(input, options);
        Box::new(puzzles.map(move |entry| entry.and_then(|puzzle, _| overrides.apply(puzzle))))
    }

    fn build(&self, data: &PuzzleData) -> Entry<Puzzle> {
        Entry::from_reader(|notes| {
            let puzzle = if let Some(GivenGoal::Rows(goal)) = &self.goal {
                // Two arrays are read as one puzzle, so that in an error the goal's rows are
                // numbered on from the start's.
                let start_and_goal = PuzzleData {
                    goal: Some(goal.clone()),
                    ..data.clone()
                };
                Puzzle::from_data(&start_and_goal, &self.read_options_without_goal(), notes)?
            } else {
                Puzzle::from_data(data, &self.read_options()?, notes)?
            };
            self.overrides().apply(puzzle)
        })
    }

    fn own_puzzle(&self) -> Option<Entry<Puzzle>> {
        let name = self.named.as_ref()?;
        let mut entry = Entry::from_reader(|_| self.overrides().apply(Puzzle::named(name)?));
        entry.title = Some(name.clone());
        Some(entry)
    }

    fn answer(
        &self,
        puzzle: &Puzzle,
        context: AnswerContext<'_>,
    ) -> Result<Answer<SlideDetail>, InputError> {
        let make_detail = |plan| SlideDetail::new(puzzle, plan);
        if let Some(given) = &self.check {
            let parse = |text: &str| puzzle.read_plan(text);
            return given.check(parse, |plan| puzzle.replay(plan), make_detail);
        }
        // A reason proves that there is no solution, where a search could take for ever.
        if self.why
            && let Some(reason) = puzzle.why_not()
        {
            let mut answer = Answer::new(AnswerStatus::Impossible, make_detail(None));
            answer.detail.why = Some(reason);
            return Ok(answer.with_stats(Stats::default()));
        }
        if self.why_only {
            let no_reason = AnswerStatus::Summarised { number: 0 };
            return Ok(Answer::new(no_reason, make_detail(None)));
        }
        if self.explore {
            return Ok(explore(puzzle, context.limits));
        }

        let mut answer = Answer::of_search(puzzle.solve(context.limits), make_detail);
        if self.why && answer.is_impossible() {
            // The reason was looked for above, so this only adds the remark that there is none.
            answer.reason_or_remark(Ok(None));
        }
        Ok(answer)
    }

    fn picture<'a>(puzzle: &'a Puzzle, detail: &'a SlideDetail) -> Option<Picture<'a>> {
        Some(puzzle.picture(detail.plan.as_ref()))
    }

    fn data(puzzle: &Puzzle) -> PuzzleData {
        puzzle.data()
    }

    fn plan(detail: &SlideDetail) -> Option<&dyn Display> {
        Some(detail.plan.as_ref()?)
    }

    fn reason(detail: &SlideDetail) -> Option<&Reason> {
        detail.why.as_ref()
    }
}

/// Solves the puzzle, and goes on through every position that can be reached.
fn explore(puzzle: &Puzzle, limits: &Limits) -> Answer<SlideDetail> {
    let exploration = puzzle.explore(limits);
    let mut answer = Answer::of_search(exploration.outcome, |plan| SlideDetail::new(puzzle, plan));
    match exploration.survey {
        Ok(survey) => {
            answer.detail.states = Some(survey.positions);
            answer.detail.farthest = survey
                .farthest
                .map(|(cost, puzzle)| FarthestPosition { cost, puzzle });
        }
        Err(limit) => {
            let remark = Remark::CutShort("the positions were not all explored", limit);
            answer.remarks.push(remark);
        }
    }
    answer
}
