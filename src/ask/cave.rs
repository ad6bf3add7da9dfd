//! Questions about caves.

use std::fmt::Display;
use std::io::Read;

use serde::{Deserialize, Serialize};

use super::answer::{Answer, Remark};
use super::check::GivenPlan;
use super::play::Search;
use super::{Entries, Layout, Means, Question, Row};
use crate::cave::{Cave, Plan, Position, Verification};
use crate::draw::Picture;
use crate::{Entry, InputError};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaveQuestion {
    pub verify: bool,
    /// A plan to replay, in place of a search.
    pub check: Option<GivenPlan<Plan>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct CaveDetail {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
}

impl Question for CaveQuestion {
    type Puzzle = Cave;
    type Detail = CaveDetail;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, Cave> {
        Box::new(Cave::read_all(input))
    }

    fn build(&self, rows: &[Row]) -> Entry<Cave> {
        Entry::noting(|_| Cave::from_marks(rows.iter().map(Row::marks)))
    }

    fn answer(&self, cave: &Cave, Means { limits, .. }: Means<'_>) -> Result<Answer<CaveDetail>, InputError> {
        let detail = |plan| CaveDetail { verified: None, plan };
        if let Some(given) = &self.check {
            return given.check(str::parse, |plan| cave.replay(plan), detail);
        } else if !self.verify {
            return Ok(Answer::of_search(cave.solve(limits), detail));
        }
        let (outcome, verification) = cave.solve_verified(limits);
        let mut answer = Answer::of_search(outcome, detail);
        answer.detail.verified = Some(matches!(verification, Verification::Confirmed { .. }));
        answer.remarks.push(match verification {
            Verification::Confirmed { size: 0 } => Remark::Plain("verified by the first-entry bound alone".into()),
            Verification::Confirmed { size } => Remark::Plain(format!("verified: a proof of {size} lessons holds")),
            Verification::Unfinished(limit) => Remark::CutShort("not verified", limit),
            Verification::Rejected(fault) => Remark::Alarm(format!("NOT verified, which is a bug in gridwit: {fault}")),
        });
        Ok(answer)
    }

    fn picture<'a>(&self, cave: &'a Cave, detail: &'a CaveDetail) -> Option<Picture<'a>> {
        Some(cave.picture(detail.plan.as_ref()))
    }

    fn layout(cave: &Cave) -> Layout {
        Layout::of_marks(cave.text_rows())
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
