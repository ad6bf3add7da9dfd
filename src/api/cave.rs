//! Questions about caves.

use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::answer::{Answer, AnswerStatus, Remark};
use super::given_plan::GivenPlan;
use super::stopwatch::Stopwatch;
use super::{AnswerContext, Entries, Question, proof};
use crate::cave::{Cave, Core, Plan};
use crate::count::Count;
use crate::draw::Picture;
use crate::text::{Job, PuzzleData};
use crate::{Cell, Entry, InputError, Limits, Marks, Outcome, Verdict};

/// The options of the job `cave`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaveQuestion {
    /// What the map's marks mean, where they are not the usual ones.
    pub marks: Marks,
    /// Whether to have the independent checker confirm the answer.
    pub verify: bool,
    /// The file to write the proof to.
    pub proof: Option<PathBuf>,
    /// Whether to find a core: a set of rocks that alone force the answer.
    pub why: bool,
    /// Whether to find the cells that the explorer can reach, if the cave is impossible.
    pub reach: bool,
    /// Whether to give the map with only a core's rocks.
    pub strip: bool,
    /// Whether to count the cheapest plans.
    pub count_plans: bool,
    /// A proof file to check, in place of a search.
    pub check_proof: Option<PathBuf>,
    /// A plan to replay, in place of a search.
    pub check: Option<GivenPlan<Plan>>,
}

/// The parts of a cave's answer. Each is present only if it was asked for and found.
#[derive(Default, Serialize, Deserialize)]
pub struct CaveDetail {
    /// Whether the checker confirmed the proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core: Option<Vec<Cell>>,
    /// False if a limit was reached before every idle rock was taken out of the core.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core_is_minimal: Option<bool>,
    /// The cells that the explorer can reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<Vec<Cell>>,
    /// The number of cheapest plans.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub plans: Option<Count>,
    /// The text of the map with only the core's rocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stripped: Option<String>,
}

impl Question for CaveQuestion {
    type Puzzle = Cave;
    type Detail = CaveDetail;

    fn job(&self) -> Job {
        Job::Cave
    }

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, Cave> {
        Box::new(Cave::read_with(input, self.marks.clone()))
    }

    fn build(&self, data: &PuzzleData) -> Entry<Cave> {
        Entry::from_reader(|_| Cave::from_data(data, &self.marks))
    }

    fn answer(
        &self,
        cave: &Cave,
        context: AnswerContext<'_>,
    ) -> Result<Answer<CaveDetail>, InputError> {
        if let Some(plan) = &self.check {
            return check_plan(cave, plan);
        }
        if let Some(path) = &self.check_proof {
            return check_proof(cave, path, context.limits);
        }

        let mut analysis = match (self.verify, self.proof.as_deref()) {
            (true, path) => CaveAnalysis::solve_and_verify(cave, path, context.limits),
            (false, Some(path)) => CaveAnalysis::solve_and_save_proof(cave, path, context.limits),
            (false, None) => CaveAnalysis::solve(cave, context.limits),
        };
        if self.count_plans {
            analysis.count_plans();
        }
        if (self.why || self.strip)
            && let Some(core) = analysis.find_core()
        {
            if self.strip {
                analysis.detail.stripped = Some(cave.stripped_to(&core).to_string());
            }
            if self.why {
                analysis.detail.core = Some(core.rocks);
            }
        }
        if self.reach && analysis.outcome.is_impossible() {
            analysis.find_reach();
        }
        Ok(analysis.into_answer())
    }

    fn picture<'a>(cave: &'a Cave, detail: &'a CaveDetail) -> Option<Picture<'a>> {
        let plan = detail.plan.as_ref();
        let reach = detail.reach.as_deref().unwrap_or_default();
        Some(match &detail.core {
            Some(core) => cave.picture_core(plan, core, reach),
            None => cave.picture(plan),
        })
    }

    fn data(cave: &Cave) -> PuzzleData {
        cave.data()
    }

    fn plan(detail: &CaveDetail) -> Option<&dyn Display> {
        Some(detail.plan.as_ref()?)
    }
}

fn check_plan(cave: &Cave, given: &GivenPlan<Plan>) -> Result<Answer<CaveDetail>, InputError> {
    let make_detail = |plan| CaveDetail {
        plan,
        ..CaveDetail::default()
    };
    given.check(str::parse, |plan| cave.replay(plan), make_detail)
}

fn check_proof(
    cave: &Cave,
    path: &Path,
    limits: &Limits,
) -> Result<Answer<CaveDetail>, InputError> {
    let stopwatch = Stopwatch::start(limits);
    let status = proof::check_file(cave, path, limits)?;
    let is_verified = !matches!(
        status,
        AnswerStatus::Invalid { .. } | AnswerStatus::Unknown { .. }
    );
    let detail = CaveDetail {
        verified: Some(is_verified),
        ..CaveDetail::default()
    };
    Ok(Answer::new(status, detail).with_stats(stopwatch.stats()))
}

/// A cave that has been searched, and whose answer is being added to step by step. All the steps
/// share one time limit. A step that reaches a limit leaves a remark, and the main result stands.
pub struct CaveAnalysis<'a> {
    cave: &'a Cave,
    stopwatch: Stopwatch<'a>,
    outcome: Outcome<Plan>,
    pub detail: CaveDetail,
    remarks: Vec<Remark>,
}

impl<'a> CaveAnalysis<'a> {
    /// Begins with a plain search.
    pub fn solve(cave: &'a Cave, limits: &'a Limits) -> Self {
        Self::begin(cave, limits, |_, _| cave.solve(limits))
    }

    fn solve_and_save_proof(cave: &'a Cave, path: &Path, limits: &'a Limits) -> Self {
        Self::begin(cave, limits, |_, remarks| {
            proof::solve_and_save(cave, path, limits, remarks)
        })
    }

    fn solve_and_verify(cave: &'a Cave, path: Option<&Path>, limits: &'a Limits) -> Self {
        Self::begin(cave, limits, |detail, remarks| {
            let (outcome, is_confirmed) = proof::solve_and_verify(cave, path, limits, remarks);
            detail.verified = Some(is_confirmed);
            outcome
        })
    }

    fn begin(
        cave: &'a Cave,
        limits: &'a Limits,
        search: impl FnOnce(&mut CaveDetail, &mut Vec<Remark>) -> Outcome<Plan>,
    ) -> Self {
        let stopwatch = Stopwatch::start(limits);
        let mut detail = CaveDetail::default();
        let mut remarks = Vec::new();
        let outcome = search(&mut detail, &mut remarks);
        Self {
            cave,
            stopwatch,
            outcome,
            detail,
            remarks,
        }
    }

    /// Counts the cheapest plans, if the search has proven the answer.
    fn count_plans(&mut self) {
        let verdict = &self.outcome.verdict;
        if matches!(verdict, Verdict::Unknown { .. }) {
            return;
        }
        let limits = self.stopwatch.remaining();
        match self.cave.count_plans_of(verdict, &limits) {
            Ok(plans) => self.detail.plans = Some(plans),
            Err(limit) => {
                let remark = Remark::CutShort("the plans were not counted", limit);
                self.remarks.push(remark);
            }
        }
        self.record_time();
    }

    /// Finds a core, if the search has proven the answer. The caller chooses what to show of it.
    pub fn find_core(&mut self) -> Option<Core> {
        let limits = self.stopwatch.remaining();
        let core = self.cave.core(&self.outcome.verdict, &limits)?;
        self.detail.core_is_minimal = Some(core.unfinished.is_none());
        if let Some(limit) = core.unfinished {
            let remark = Remark::CutShort("the core may hold idle rocks", limit);
            self.remarks.push(remark);
        }
        self.record_time();
        Some(core)
    }

    /// Finds the cells that the explorer can reach.
    pub fn find_reach(&mut self) {
        match self.cave.reach(&self.stopwatch.remaining()) {
            Ok(cells) => self.detail.reach = Some(cells),
            Err(limit) => {
                let remark = Remark::CutShort("the explorer's reach was not found", limit);
                self.remarks.push(remark);
            }
        }
        self.record_time();
    }

    /// Makes the answer's time include the steps after the search.
    fn record_time(&mut self) {
        self.outcome.stats.elapsed = self.stopwatch.elapsed();
    }

    pub fn into_answer(self) -> Answer<CaveDetail> {
        let mut answer = Answer::of_search(self.outcome, |plan| CaveDetail {
            plan,
            ..self.detail
        });
        answer.remarks = self.remarks;
        answer
    }
}
