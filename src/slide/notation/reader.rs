//! A file of sliding-block puzzles: finds where each begins, and hands it to the notation that knows it.

use std::io::Read;

use super::block::{self, Block, is_note};
use super::passages::Passages;
use super::{Notation, ReadOptions, car_list, json, pair, rush, tile_lines, tiles};
use crate::grid::{Caption, CaseCount, Gap, Line, Lines, Remark, Source, empty_input};
use crate::slide::Puzzle;
use crate::slide::tokens::{self, Names};
use crate::{InputError, Note};

pub(super) struct Reader<'a> {
    lines: Lines<'a>,
    options: ReadOptions,
    /// The number of the line below the last one-line Rush Hour board. What stands there is meant as another.
    next_rush_line: Option<usize>,
    case_count: Option<CaseCount>,
    has_begun: bool,
}

impl Source for Reader<'_> {
    type Puzzle = Puzzle;

    fn gap(&mut self, gap: &mut Gap) -> Result<bool, InputError> {
        let mut has_title = false;
        while self.skip_remarks(gap)? {
            json::refuse(&mut self.lines)?;
            if self.has_begun && self.is_at_trailer()? {
                self.lines.next()?;
            } else if !has_title && self.is_title()? {
                has_title = true;
                gap.add(Caption::Unmarked, &self.lines.next()?.map(|line| line.text).unwrap_or_default());
            } else if !self.has_begun && self.case_count.is_none() && self.note_case_count()? {
                self.lines.next()?;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn puzzle(&mut self, notes: &mut Vec<Note>) -> Result<Puzzle, InputError> {
        self.has_begun = true;
        let first = self.lines.next()?.expect("the gap ended at a line");
        let mut passages = Passages::default();
        let puzzle = if self.is_rush_line(&first) {
            self.next_rush_line = Some(first.number + 1);
            let options = self.options_with(&mut passages, notes)?;
            let names = rush::one_line(&first).ok_or_else(|| first.error(1, "a Rush Hour line has 36 characters"))?;
            rush::puzzle(names, &options, notes)
        } else if car_list::is_heading(&first) {
            self.lines.put_back(first);
            let names = car_list::read(&mut self.lines, self.options.size.unwrap_or((rush::SIDE, rush::SIDE)));
            let options = self.options_with(&mut passages, notes)?;
            rush::from_plain_names(&names?, &options, notes)
        } else {
            let unheaded = car_list::is_car(&first).then(|| {
                first.error(1, "a list of cars needs a heading that says which number is which, such as car,orientation,col,row,length")
            });
            self.lines.put_back(first);
            self.grids(&mut passages, notes).map_err(|error| unheaded.unwrap_or(error))
        };
        let below = passages.read(&mut self.lines, notes);
        let puzzle = puzzle.and_then(|puzzle| below.and_then(|()| passages.finish(puzzle)))?;
        self.lines.mark_useful();
        Ok(puzzle)
    }

    fn bytes_read(&self) -> usize {
        self.lines.bytes_read
    }

    fn case_count(&self) -> Option<CaseCount> {
        self.case_count
    }
}

impl<'a> Reader<'a> {
    pub fn new(input: impl Read + 'a, options: ReadOptions) -> Self {
        Self { lines: Lines::new(input, 1 << 20), options, next_rush_line: None, case_count: None, has_begun: false }
    }

    /// The grid of a text that holds only that.
    pub fn only_grid(mut self, start: Option<&Block>) -> Result<Block, InputError> {
        if !self.gap(&mut Gap::default())? {
            return Err(empty_input());
        }
        let grid = block::read(&mut self.lines, start, false)?;
        self.skip_remarks(&mut Gap::default())?;
        self.lines.next()?.map_or(Ok(grid), |line| Err(line.error(1, "a second grid where one is expected")))
    }

    /// Says whether anything follows.
    fn skip_remarks(&mut self, gap: &mut Gap) -> Result<bool, InputError> {
        loop {
            let is_comment = tiles::is_at_comment(&mut self.lines)?;
            let Some(line) = self.lines.peek(0)? else { return Ok(false) };
            match line.remark() {
                Some(Remark::Title(title)) => gap.add(Caption::Marked, &title),
                Some(Remark::Blank) => gap.add_blank(),
                None if !is_note(line) && !is_comment => return Ok(true),
                _ => {}
            }
            self.lines.next()?;
        }
    }

    /// Whether only a closing `0 0` or a `#` comment is left.
    fn is_at_trailer(&mut self) -> Result<bool, InputError> {
        let is_comment = self.lines.peek(0)?.is_some_and(|line| tokens::is_prose(&tokens::words(line)));
        Ok(self.lines.is_at_closing()? || (is_comment && self.lines.content_below(1)?.is_none()))
    }

    fn is_rush_line(&self, line: &Line) -> bool {
        let is_expected =
            self.options.car.is_some() || self.options.exit.is_some() || self.options.notation == Notation::Rush;
        rush::is_meant(line, is_expected) || self.next_rush_line == Some(line.number)
    }

    /// An unmarked title needs a blank line after it, and another width than the grid's.
    fn is_title(&mut self) -> Result<bool, InputError> {
        let is_alone = self.lines.peek(1)?.is_some_and(|next| next.remark() == Some(Remark::Blank));
        let Some(line) = self.lines.next()? else { return Ok(false) };
        let is_puzzle = line.size().is_some()
            || self.is_rush_line(&line)
            || car_list::is_heading(&line)
            || (self.options.notation == Notation::Rush
                && Names::new([&line], false).is_ok_and(|row| row.has(".") && rush::is_board(&row)))
            || tiles::one_line(&line).is_some();
        let is_title = self.lines.content_below(0)?.filter(|_| is_alone && !is_puzzle).is_some_and(|(_, below)| {
            let width = if tokens::words(below).len() > 1 {
                tokens::cells(&line).len()
            } else {
                tokens::words(&line).iter().flat_map(tokens::letters).count()
            };
            // Two numbers are no goal for a row without any, so they are a size line.
            width != tokens::cells(below).len()
                || (below.size().is_some() && !line.text.contains(|ch: char| ch.is_ascii_digit()))
                || car_list::is_heading(below)
        });
        self.lines.put_back(line);
        Ok(is_title)
    }

    /// A first number that is neither a row of the grid below nor its side is the number of cases.
    fn note_case_count(&mut self) -> Result<bool, InputError> {
        let Some(line) = self.lines.peek(0)?.filter(|line| tiles::one_line(line).is_none()) else { return Ok(false) };
        let (Some(cases), width, line) = (block::lone_number(line), tokens::cells(line).len(), line.number) else {
            return Ok(false);
        };
        let Some(number) = self.lines.next()? else { return Ok(false) };
        let is_above_side = block::side_at(&mut self.lines)?.is_some();
        let is_above_other =
            self.lines.peek(0)?.is_some_and(|next| next.remark().is_none() && tokens::cells(next).len() != width);
        self.lines.put_back(number);
        if is_above_side || (is_above_other && block::side_at(&mut self.lines)?.is_none()) {
            self.case_count = Some(CaseCount { line, cases });
        }
        Ok(self.case_count.is_some())
    }

    /// The options for a puzzle, after the lines below it that say more.
    fn options_with(&mut self, passages: &mut Passages, notes: &mut Vec<Note>) -> Result<ReadOptions, InputError> {
        passages.read(&mut self.lines, notes)?;
        Ok(ReadOptions { exit: self.options.exit.or(passages.exit()), ..self.options.clone() })
    }

    fn grids(&mut self, passages: &mut Passages, notes: &mut Vec<Note>) -> Result<Puzzle, InputError> {
        if let Some(puzzle) = tile_lines::read(&mut self.lines, &self.options, notes)? {
            return Ok(puzzle);
        }
        let start = block::read(&mut self.lines, None, self.options.goal.is_some());
        let options = self.options_with(passages, notes)?;
        let red_car = self
            .lines
            .peek(0)?
            .and_then(|line| Some(line.text.trim().strip_prefix(rush::RED_CAR_NOTE)?.trim().to_owned()));
        if let Some(red_car) = red_car {
            self.lines.next()?;
            let options = self.options_with(passages, notes)?;
            return rush::from_plain_names(
                &start?.names,
                &ReadOptions { car: options.car.or(Some(red_car)), ..options },
                notes,
            );
        }
        let is_lone = options.goal.is_some() || options.exit.is_some() || options.notation == Notation::Rush;
        if is_lone || !self.skip_to_goal()? {
            return pair::lone_puzzle(start?, &options, notes);
        }
        let goal = block::read(&mut self.lines, start.as_ref().ok(), false);
        pair::puzzle(start?, goal?, notes)
    }

    /// Says whether a goal follows. If none does, a title on the way stays for the start.
    fn skip_to_goal(&mut self) -> Result<bool, InputError> {
        Ok(self.lines.content_below(0)?.is_some()
            && self.skip_remarks(&mut Gap::default())?
            && !self.lines.is_at_closing()?)
    }
}
