//! The lines `gates = 6,2 6,3` and `exit = left`, right below a grid. With a colon they would be remarks, as they always were.

use super::block::is_note;
use crate::grid::{Line, Lines, placed_words};
use crate::slide::{Puzzle, Side};
use crate::{Cell, InputError, Note};

pub(super) const GATES: &str = "gates";
pub(super) const EXIT: &str = "exit";

#[derive(Default)]
pub(super) struct Passages {
    /// Each with its line and column.
    gates: Vec<(Cell, usize, usize)>,
    exit: Option<(Side, usize)>,
}

/// The name of what a line sets, and where its value begins.
fn setting(line: &Line, sign: char) -> Option<(&'static str, usize)> {
    let (name, _) = line.text.split_once(sign)?;
    let is_called = |called: &str| name.trim().eq_ignore_ascii_case(called);
    let known = if is_called(GATES) || is_called("gate") { GATES } else { is_called(EXIT).then_some(EXIT)? };
    Some((known, name.len() + 1))
}

pub(super) fn is_passage(line: &Line) -> bool {
    setting(line, '=').is_some()
}

impl Passages {
    pub fn exit(&self) -> Option<Side> {
        self.exit.map(|(side, _)| side)
    }

    /// Reads such lines for as long as they come, also after a bad one.
    pub fn read(&mut self, lines: &mut Lines<'_>, notes: &mut Vec<Note>) -> Result<(), InputError> {
        let mut result = Ok(());
        while let Some(line) = lines.next()? {
            if let Some((name, start)) = setting(&line, '=') {
                result = result.and(self.take(&line, name, start));
                continue;
            }
            let remarked = setting(&line, ':').filter(|_| is_note(&line));
            let note = remarked
                .map(|(name, _)| Note::new(format!("\"{name}:\" only begins a remark; to set it, write \"{name} =\"")));
            notes.extend(note.filter(|note| !notes.contains(note)));
            lines.put_back(line);
            break;
        }
        result
    }

    fn take(&mut self, line: &Line, name: &str, start: usize) -> Result<(), InputError> {
        let (value, offset) =
            (line.text[start..].split(';').next().unwrap_or_default(), line.text[..start].chars().count());
        let words: Vec<_> = placed_words(value, ",\"").map(|(column, word)| (offset + column, word)).collect();
        if name == EXIT {
            let side = match words[..] {
                [(_, word)] if self.exit.is_none() => word.parse().ok(),
                _ => None,
            };
            self.exit = Some((
                side.ok_or_else(|| line.error(offset + 1, "expected one exit: left, right, top or bottom"))?,
                line.number,
            ));
            return Ok(());
        }
        let refuse = |column| line.error(column, "expected gates as row,column and counted from 1, such as 6,2 6,3");
        let number = |&(column, word): &(usize, &str)| {
            word.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).ok_or_else(|| refuse(column))
        };
        for pair in words.chunks(2) {
            let [row, col] = pair else { return Err(refuse(pair[0].0)) };
            self.gates.push((Cell::new(number(row)?, number(col)?), line.number, row.0));
        }
        if words.is_empty() { Err(refuse(offset + 1)) } else { Ok(()) }
    }

    /// Adds the gates. An exit must have gone into the puzzle already.
    pub fn finish(self, mut puzzle: Puzzle) -> Result<Puzzle, InputError> {
        if let Some((_, line)) = self.exit.filter(|_| !puzzle.is_rush) {
            return Err(InputError::at(
                line,
                1,
                "only Rush Hour has an exit; a goal grid says where other pieces must go",
            ));
        }
        for (gate, line, column) in self.gates {
            puzzle = puzzle.with_gates([gate]).map_err(|error| InputError::at(line, column, error.message()))?;
        }
        Ok(puzzle)
    }
}
