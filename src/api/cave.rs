//! Questions about caves.

use std::fmt::Display;
use std::io::Read;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::answer::{Answer, Finding, Remark};
use super::check::GivenPlan;
use super::play::Search;
use super::{Entries, GOES_BEYOND_PAGE, Means, PuzzleData, Question, proof};
use crate::cave::{Cave, Plan, Position, Proof, Verification};
use crate::count::Count;
use crate::draw::Picture;
use crate::text::Job;
use crate::{Cell, Entry, InputError, Limits, Marks, Outcome, Verdict};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaveQuestion {
    pub marks: Marks,
    pub verify: bool,
    /// The file to write the proof to.
    pub proof: Option<PathBuf>,
    /// Whether to find a core.
    pub why: bool,
    /// Whether to find the cells that can be reached, if the treasure is none of them.
    pub reach: bool,
    /// Whether to give the map with only a core's rocks.
    pub strip: bool,
    pub count_plans: bool,
    /// A proof file to check, in place of a search.
    pub check_proof: Option<PathBuf>,
    /// A plan to replay, in place of a search.
    pub check: Option<GivenPlan<Plan>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct CaveDetail {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core: Option<Vec<Cell>>,
    /// It is not if a limit was reached first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core_is_minimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub plans: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stripped: Option<String>,
}

impl CaveQuestion {
    /// Solves, and does with the proof what was asked.
    fn solve(
        &self,
        cave: &Cave,
        limits: &Limits,
        detail: &mut CaveDetail,
        remarks: &mut Vec<Remark>,
    ) -> Outcome<Plan> {
        let mut save = |proof: &Proof| {
            remarks.extend(
                self.proof
                    .as_ref()
                    .and_then(|path| proof::save(proof, path)),
            )
        };
        if !(GOES_BEYOND_PAGE && (self.verify || self.proof.is_some())) {
            return cave.solve(limits);
        } else if !self.verify {
            let (outcome, proof) = cave.prove(limits);
            save(&proof);
            return outcome;
        }
        let mut contents = String::new();
        let (outcome, verification) = cave.solve_verified_with(limits, |proof| {
            contents = proof.contents();
            save(proof);
        });
        detail.verified = Some(matches!(verification, Verification::Confirmed { .. }));
        remarks.push(match verification {
            Verification::Confirmed { size: 0 } => {
                Remark::Plain("verified by the first-entry bound alone".into())
            }
            Verification::Confirmed { .. } => {
                Remark::Plain(format!("verified: a proof of {contents} holds"))
            }
            Verification::Unfinished(limit) => Remark::CutShort("not verified", limit),
            Verification::Rejected(fault) => {
                Remark::Alarm(format!("NOT verified, which is a bug in gridwit: {fault}"))
            }
        });
        outcome
    }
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
        Entry::noting(|_| Cave::from_data(data, &self.marks))
    }

    fn answer(
        &self,
        cave: &Cave,
        Means { limits, .. }: Means<'_>,
    ) -> Result<Answer<CaveDetail>, InputError> {
        if let Some(given) = &self.check {
            return given.check(
                str::parse,
                |plan| cave.replay(plan),
                |plan| CaveDetail {
                    plan,
                    ..CaveDetail::default()
                },
            );
        } else if GOES_BEYOND_PAGE && let Some(path) = &self.check_proof {
            return proof::verify(cave, path, limits);
        }
        let (began, mut detail, mut remarks) = (Instant::now(), CaveDetail::default(), Vec::new());
        let mut outcome = self.solve(cave, limits, &mut detail, &mut remarks);
        if GOES_BEYOND_PAGE
            && self.count_plans
            && !matches!(outcome.verdict, Verdict::Unknown { .. })
        {
            match cave.count_plans_of(&outcome.verdict, &limits.after(began.elapsed())) {
                Ok(plans) => detail.plans = Some(plans),
                Err(limit) => remarks.push(Remark::CutShort("the plans were not counted", limit)),
            }
            outcome.stats.elapsed = began.elapsed();
        }
        if (self.why || self.strip)
            && let Some(core) = cave.core(&outcome.verdict, &limits.after(began.elapsed()))
        {
            remarks.extend(
                core.unfinished
                    .map(|limit| Remark::CutShort("the core may hold idle rocks", limit)),
            );
            detail.stripped = self.strip.then(|| cave.stripped_to(&core).to_string());
            (detail.core, detail.core_is_minimal) = (
                self.why.then_some(core.rocks),
                Some(core.unfinished.is_none()),
            );
            outcome.stats.elapsed = began.elapsed();
        }
        if self.reach && outcome.is_impossible() {
            match cave.reach(&limits.after(began.elapsed())) {
                Ok(cells) => detail.reach = Some(cells),
                Err(limit) => remarks.push(Remark::CutShort(
                    "the explorer's reach was not found",
                    limit,
                )),
            }
            outcome.stats.elapsed = began.elapsed();
        }
        Ok(Answer {
            remarks,
            ..Answer::of_search(outcome, |plan| CaveDetail { plan, ..detail })
        })
    }

    fn picture<'a>(
        &self,
        cave: &'a Cave,
        CaveDetail {
            plan, core, reach, ..
        }: &'a CaveDetail,
    ) -> Option<Picture<'a>> {
        Some(match core {
            Some(core) => {
                cave.picture_core(plan.as_ref(), core, reach.as_deref().unwrap_or_default())
            }
            None => cave.picture(plan.as_ref()),
        })
    }

    fn data(cave: &Cave) -> PuzzleData {
        cave.data()
    }

    fn replay(&self, cave: &Cave, plan: &str) -> Result<Finding, InputError> {
        Ok(GivenPlan::Text(plan.into())
            .check(str::parse, |plan| cave.replay(plan), drop)?
            .finding)
    }

    fn plan(detail: &CaveDetail) -> Option<&dyn Display> {
        Some(detail.plan.as_ref()?)
    }
}

impl Search for CaveQuestion {
    type Position = Position;

    fn start(&self, cave: &Cave) -> Result<Position, InputError> {
        Ok(Position::new(cave))
    }
}
