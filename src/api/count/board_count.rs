//! Counting the solutions on a board, with an example and a reason for zero if they are asked for.
//!
//! A count's memory grows exponentially with the board's width, but a reason or an example can
//! often be found on any board. So a board that is too wide to count still gets the answer 0 if
//! either shows that it has no solution.

use super::detail::{CountAnswer, CountDetail};
use crate::api::answer::{Answer, AnswerStatus, Remark};
use crate::api::stopwatch::Stopwatch;
use crate::count::{Family, Modulus, Pattern, Tally};
use crate::{InputError, Limit, Limits, Reason};

/// Does the counting itself, with or without a checkpoint. It may add remarks.
type CountFunction<'a> = dyn Fn(&Limits, &mut Vec<Remark>) -> Result<Tally, InputError> + 'a;

/// One count, and what is wanted besides the number.
pub(super) struct BoardCount<'a> {
    pub family: Family<'a>,
    pub modulus: Option<Modulus>,
    pub wants_reason: bool,
    pub wants_example: bool,
}

impl BoardCount<'_> {
    pub fn answer(
        &self,
        limits: &Limits,
        count: &CountFunction,
    ) -> Result<CountAnswer, InputError> {
        let stopwatch = Stopwatch::start(limits);
        let reason_sought = self.wants_reason.then(|| self.family.why_none(limits));
        if let Some(Ok(Some(reason))) = reason_sought {
            return Ok(self.zero_because(reason).with_stats(stopwatch.stats()));
        }

        let mut remarks = Vec::new();
        let tally = count(&stopwatch.remaining(), &mut remarks)?;
        // A residue of 0 does not show that there is no solution.
        let is_zero = self.modulus.is_none() && tally.is_zero();
        let is_too_wide = matches!(tally.count, Err(Limit::Memory { .. }));
        if is_too_wide && self.family.pattern != Pattern::Tilings {
            if reason_sought.is_none()
                && let Ok(Some(reason)) = self.family.why_none(&stopwatch.remaining())
            {
                return Ok(self.zero_because(reason).with_stats(stopwatch.stats()));
            }
            remarks.extend(self.remark_on_width(limits));
        }

        let mut answer = CountAnswer::of_tally(tally);
        answer.remarks = remarks;
        if is_zero && let Some(found) = reason_sought {
            answer.detail.why = answer.reason_or_remark(found);
        }
        if self.wants_example && (is_too_wide || answer.limit().is_none()) {
            let example = if is_zero {
                Ok(None)
            } else {
                self.family.example(&stopwatch.remaining())
            };
            match example {
                // It is proven that there is no example, so the count is known after all.
                Ok(None) if is_too_wide => {
                    answer.status = AnswerStatus::counted(0);
                    answer.remarks.clear();
                    answer.detail.example = Some(None);
                }
                Ok(example) => answer.detail.example = Some(example),
                Err(limit) => {
                    let remark = Remark::CutShort("no example was found", limit);
                    answer.remarks.push(remark);
                }
            }
        }
        Ok(answer)
    }

    /// The answer 0, which the reason proves without any counting.
    fn zero_because(&self, reason: Reason) -> CountAnswer {
        let detail = CountDetail {
            example: self.wants_example.then_some(None),
            why: self.wants_reason.then_some(reason),
            ..CountDetail::default()
        };
        Answer::new(AnswerStatus::counted(0), detail)
    }

    /// Says how much narrower the board must be to fit in the memory limit.
    fn remark_on_width(&self, limits: &Limits) -> Option<Remark> {
        let widest = self.family.widest(self.modulus, limits)?;
        let (rows, cols) = self.family.board.size();
        if widest >= rows.min(cols) {
            return None;
        }
        let text = format!("a board whose shorter side is at most {widest} would fit");
        Some(Remark::Information(text))
    }
}
