//! One solution, by a sweep that keeps only the simplest states, and more of them until it succeeds.

use super::brackets::{LONGEST, Word};
use super::course::Course;
use super::visit::Visit;
use crate::Limit;
use crate::count::solution::Links;
use crate::runtime::budget::Budget;

/// Up to this front it may keep all states in the end, and so decide. Beyond, it gives up with this many.
const WIDEST_DECIDED: usize = 26;
const WIDEST_BEAM: usize = 1 << 10;

/// Of a state after a cell: the state before, and the symbols that leave the cell.
type Origin = (u32, u8);

pub(in crate::count) fn example(course: &Course, budget: &Budget) -> Result<Option<Links>, Limit> {
    if course.widest_front > LONGEST {
        return Err(Limit::Effort);
    }
    let _memory = budget.reserve(course.board.holes.len() * 160)?;
    let mut all = Vec::new();
    for visit in (0..course.board.size().0).flat_map(|row| course.visits(row)) {
        budget.check_at(all.len())?;
        all.push(visit);
    }
    let mut beam = 64;
    loop {
        let mut memory = budget.reserve_nothing();
        let (mut history, mut held) = (Vec::<Vec<Origin>>::new(), 0);
        let (mut words, mut was_cut): (Vec<Word>, bool) = (vec![0], false);
        for visit in &all {
            budget.check()?;
            memory.resize(8 * held + 128 * words.len())?;
            let mut next = Vec::new();
            for (before, &word) in (0..).zip(&words) {
                budget.check_at(before as usize)?;
                visit.step(course.pattern, word, |word| next.push((word, before)));
            }
            // Few links first; a scramble keeps the rest varied.
            next.sort_unstable_by_key(|&(word, _)| {
                (
                    word.count_ones(),
                    word.wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835),
                )
            });
            next.dedup_by_key(|&mut (word, _)| word);
            was_cut |= next.len() > beam;
            next.truncate(beam);
            history.push(
                next.iter()
                    .map(|&(word, before)| (before, (word >> (2 * visit.at)) as u8))
                    .collect(),
            );
            words = next.into_iter().map(|(word, _)| word).collect();
            held += words.len();
        }
        match (words.is_empty(), was_cut) {
            (false, _) => return Ok(Some(trace(course, &all, &history))),
            (true, false) => return Ok(None),
            (true, true) if beam >= WIDEST_BEAM && course.widest_front > WIDEST_DECIDED => {
                return Err(Limit::Effort);
            }
            (true, true) => beam *= 4,
        }
    }
}

fn trace(course: &Course, all: &[Visit], history: &[Vec<Origin>]) -> Links {
    let (mut links, mut state) = (Links::new(course.board.size()), 0);
    for (visit, states) in all.iter().zip(history).rev() {
        let (before, leaving) = states[state];
        visit.link(Word::from(leaving) << (2 * visit.at), &mut links);
        state = before as usize;
    }
    course.original_links(&links)
}
