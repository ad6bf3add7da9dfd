//! Finding one solution by *beam search*: a sweep that keeps only a few words after each cell.
//!
//! It keeps the words with the fewest links, which tend to be the easiest to finish. If none
//! survives to the end, it starts again with a wider beam. If a sweep fails without having dropped
//! any word, there is no solution.

use super::cell_step::CellStep;
use super::layout::SweepLayout;
use super::word::{MAX_PLUGS, Word};
use crate::Limit;
use crate::count::Pattern;
use crate::count::links::Links;
use crate::runtime::budget::Budget;

/// The first sweep keeps this many words, and each further one [`BEAM_GROWTH`] times as many. A
/// narrow beam is cheap, so little is lost if it fails.
const FIRST_BEAM: usize = 64;
const BEAM_GROWTH: usize = 4;

/// With a frontier of up to this many edges, the beam widens until the question is decided.
const WIDEST_FRONTIER_DECIDED: usize = 26;
/// With a wider frontier there are too many words for that, and the search gives up after this
/// beam.
const LAST_BEAM: usize = 1 << 10;

/// A cell's step and its list of back pointers, in lists that may have doubled.
const BYTES_PER_CELL: usize = 160;
/// A word in the beam, and its successors.
const BYTES_PER_BEAM_WORD: usize = 128;

/// An odd number with well-mixed bits. Multiplying by it puts words into an order that looks
/// random.
const SCRAMBLER: Word = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;

/// How a word in the beam after a cell was reached.
#[derive(Clone, Copy)]
struct BackPointer {
    /// The index of the word before the cell, in its beam.
    predecessor: u32,
    /// The word's plugs from the cell's first exit on.
    exit_plugs: u8,
}

/// How a sweep with one width of beam ended.
enum BeamOutcome {
    /// With the links of a solution on the swept board.
    Solved(Links),
    NoSolution,
    /// No word survived, but some were dropped.
    TooNarrow,
}

/// A solution, `None` if there is none, or [`Limit::Effort`] if the frontier is too wide to tell.
pub(in crate::count) fn example(
    layout: &SweepLayout,
    budget: &Budget,
) -> Result<Option<Links>, Limit> {
    if layout.widest_frontier > MAX_PLUGS {
        return Err(Limit::Effort);
    }
    let board = &layout.board;
    let _memory = budget.reserve(board.holes.len() * BYTES_PER_CELL)?;
    let mut steps = Vec::new();
    for step in (0..board.rows()).flat_map(|row| layout.steps_of_row(row)) {
        budget.check_at(steps.len())?;
        steps.push(step);
    }

    let mut beam = FIRST_BEAM;
    loop {
        match sweep(&steps, layout.pattern, board.size(), beam, budget)? {
            BeamOutcome::Solved(links) => return Ok(Some(layout.original_links(&links))),
            BeamOutcome::NoSolution => return Ok(None),
            BeamOutcome::TooNarrow => {
                if beam >= LAST_BEAM && layout.widest_frontier > WIDEST_FRONTIER_DECIDED {
                    return Err(Limit::Effort);
                }
                beam *= BEAM_GROWTH;
            }
        }
    }
}

/// Sweeps a board of that size, and keeps at most `beam` words after each cell.
fn sweep(
    steps: &[CellStep],
    pattern: Pattern,
    size: (usize, usize),
    beam: usize,
    budget: &Budget,
) -> Result<BeamOutcome, Limit> {
    let mut memory = budget.reserve_nothing();
    let mut history: Vec<Vec<BackPointer>> = Vec::new();
    let mut pointer_count = 0;
    let mut words: Vec<Word> = vec![0];
    let mut has_dropped_words = false;
    for step in steps {
        budget.check()?;
        let history_bytes = size_of::<BackPointer>() * pointer_count;
        memory.resize(history_bytes + BYTES_PER_BEAM_WORD * words.len())?;

        let mut successors = Vec::new();
        for (predecessor, &word) in (0u32..).zip(&words) {
            budget.check_at(predecessor as usize)?;
            step.for_each_successor(pattern, word, |word| successors.push((word, predecessor)));
        }
        // Words with few links come first. Among equals, scrambling keeps the beam varied.
        successors
            .sort_unstable_by_key(|&(word, _)| (word.count_ones(), word.wrapping_mul(SCRAMBLER)));
        successors.dedup_by_key(|&mut (word, _)| word);
        has_dropped_words |= successors.len() > beam;
        successors.truncate(beam);

        let pointers = successors.iter().map(|&(word, predecessor)| BackPointer {
            predecessor,
            exit_plugs: (word >> (2 * step.position)) as u8,
        });
        history.push(pointers.collect());
        words = successors.into_iter().map(|(word, _)| word).collect();
        pointer_count += words.len();
    }

    Ok(if !words.is_empty() {
        BeamOutcome::Solved(trace_back(steps, &history, size))
    } else if has_dropped_words {
        BeamOutcome::TooNarrow
    } else {
        BeamOutcome::NoSolution
    })
}

/// Follows the back pointers from the empty word, which is the only one after the last cell.
fn trace_back(steps: &[CellStep], history: &[Vec<BackPointer>], size: (usize, usize)) -> Links {
    let mut links = Links::new(size);
    let mut index = 0;
    for (step, pointers) in steps.iter().zip(history).rev() {
        let pointer = pointers[index];
        step.add_links(
            Word::from(pointer.exit_plugs) << (2 * step.position),
            &mut links,
        );
        index = pointer.predecessor as usize;
    }
    links
}
