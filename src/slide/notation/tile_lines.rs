//! Squares of numbered tiles with a line each: lone starts, or a start with its goal right below.
//!
//! Two such lines with a blank one between are a start and a goal like any other, and are not read here.

use super::block::{Block, is_note};
use super::tiles::{self, OneLine};
use super::{ReadOptions, pair};
use crate::grid::Lines;
use crate::slide::Puzzle;
use crate::slide::tokens::{self, Names};
use crate::{InputError, Note, Setting};

/// `None` if the next line begins nothing of the kind.
pub(super) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Option<Puzzle>, InputError> {
    let Some(line) = lines.peek(0)? else { return Ok(None) };
    let Some(OneLine { square, has_index }) = tiles::one_line(line) else { return Ok(None) };
    // If the index is no tile's number, it may be one more tile.
    let is_surely_indexed = has_index && tiles::numbers(&tokens::cells(line)).is_none();
    let is_above_row = lines.peek(1)?.is_some_and(|next| next.remark().is_none() && !is_note(next));
    let second = lines.peek(1)?.and_then(tiles::one_line).map(|line| line.square);
    let is_lone = match options.goal {
        Some(_) => true,
        None => lines.content_below(1)?.is_none() || (is_surely_indexed && (second.is_some() || !is_above_row)),
    };
    if is_lone {
        lines.next()?;
        notes.push(tiles::folding_note(&square));
        return pair::lone_puzzle(Block::exactly(square), options, notes).map(Some);
    }
    // Equal lines are the two rows of standing pieces.
    let differs =
        |other: &Names| square.tokens.iter().zip(&other.tokens).any(|(ours, theirs)| ours.name != theirs.name);
    let Some(second) = second.filter(|second| !has_index && differs(second) && is_same_set(&square, second)) else {
        return Ok(None);
    };
    let mut count = 0;
    while lines.peek(0)?.and_then(tiles::one_line).is_some() {
        lines.next()?;
        count += 1;
    }
    if count > 2 {
        return Err(pair::no_goal(&square).settled_by(Setting::Goal));
    }
    let row = |square: Names| Block {
        names: Names { cols: square.tokens.len(), ..square },
        with_size_line: None,
        size: None,
    };
    pair::puzzle(row(square), row(second), notes).map(Some)
}

fn is_same_set(first: &Names, second: &Names) -> bool {
    first.tokens.iter().all(|token| second.has(&token.name))
}
