//! From grids to a puzzle: a start with its goal, or a start alone.

use super::block::Block;
use super::{Goal, Notation, ReadOptions, empty_mark, rush, tiles};
use crate::slide::Puzzle;
use crate::slide::tokens::Names;
use crate::{InputError, Note, Setting};

pub(super) fn puzzle(start: Block, goal: Block, notes: &mut Vec<Note>) -> Result<Puzzle, InputError> {
    let may_fold = start.size.is_none() && goal.size.is_none();
    let (mut start, mut goal) = settle_size_lines(start, goal, notes);
    // Tiles in one row cannot pass each other, so nobody asks for another order of them.
    if let (true, Some(first), Some(second)) = (may_fold, tiles::folded(&start), tiles::folded(&goal))
        && tiles::numbers(&start.tokens) != tiles::numbers(&goal.tokens)
    {
        notes.push(tiles::folding_note(&first));
        (start, goal) = (first, second);
    }
    let are_rush_grids = || [&start, &goal].iter().all(|&names| rush::is_board(names));
    from_names(start.clone(), goal.clone(), notes)
        .map_err(|error| error.settled_by(are_rush_grids().then_some(Setting::Rush)))
}

fn from_names(mut start: Names, mut goal: Names, notes: &mut Vec<Note>) -> Result<Puzzle, InputError> {
    empty_mark::apply(&mut start, Some(&mut goal), notes)?;
    Puzzle::from_grids(&start, &goal)
}

/// Above rows two wide, two numbers that fit them are a size line, unless only as a row they make the grids agree, or
/// complete a set of tiles.
fn settle_size_lines(start: Block, goal: Block, notes: &mut Vec<Note>) -> (Names, Names) {
    if let (Some(long_start), Some(long_goal)) = (&start.with_size_line, &goal.with_size_line)
        && start.names.size() == goal.names.size()
        && start.names.tokens.iter().all(|token| token.name == "." || token.number().is_some())
        && from_names(long_start.clone(), long_goal.clone(), &mut Vec::new()).is_ok()
    {
        let is_row = tiles::is_complete(long_start) && start.names.size().0 > 1;
        notes.push(Note::new(format!(
            "the two numbers atop each grid are taken as {}; a size line above both grids leaves no doubt",
            if is_row { "tiles" } else { "its size, not as tiles" }
        )));
        if is_row {
            return (long_start.clone(), long_goal.clone());
        }
    }
    let readings = |block: &Block| [block.names.clone()].into_iter().chain(block.with_size_line.clone());
    let agreeing =
        readings(&start).find_map(|first| Some((readings(&goal).find(|second| second.size() == first.size())?, first)));
    agreeing.map_or((start.names, goal.names), |(goal, start)| (start, goal))
}

pub(super) fn lone_puzzle(start: Block, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Puzzle, InputError> {
    if options.notation == Notation::Rush || options.exit.is_some() {
        return rush::puzzle(start.names, options, notes);
    }
    let is_rush_board = rush::is_board(&start.names);
    let mut start = start.with_size_line.filter(tiles::is_complete).unwrap_or(start.names);
    empty_mark::apply(&mut start, None, notes)?;
    if let Some(goal) = options.goal {
        return Puzzle::from_start(&start).and_then(|_| Puzzle::from_grids(&start, &goal.grid(&start)?));
    } else if is_rush_board {
        return Err(no_goal(&start).settled_by(Setting::Rush));
    }
    Puzzle::from_start(&start)?;
    Err(no_goal(&start).settled_by(Goal::is_possible(&start).then_some(Setting::Goal)))
}

pub(super) fn no_goal(start: &Names) -> InputError {
    InputError::at(start.tokens[0].line, 1, "no goal: only a start is given")
}
