//! Finds the puzzles of a file, or of arrays: which grid is a start, and which one is its goal.

use std::io::Read;

use super::assemble::{PuzzleContext, needs_no_goal_grid};
use super::options::{Notation, ReadOptions};
use super::roles::PLAIN_MARKS;
use super::tokens::{MOST_CELLS, TokenGrid};
use super::written::WrittenGrid;
use super::{car_list, rush, tiles};
use crate::grid::Size;
use crate::slide::Puzzle;
use crate::text::words::has_language;
use crate::text::{
    Alphabet, CellGrid, Heading, Job, PuzzleData, PuzzleFile, Role, RowBlock, SPACE, SettingKey,
    SizeLine, Spaces, Syntax, entries, only_entry,
};
use crate::{Entry, InputError, Note, Setting};

/// The puzzles of a file, one by one.
pub(super) fn read_file<'a>(
    input: impl Read + 'a,
    options: ReadOptions,
) -> impl Iterator<Item = Entry<Puzzle>> {
    let syntax_options = options.clone();
    let syntax = syntax(&options).with_own_notation(move |lines, skip, marks| {
        Ok(car_list::is_at_table(lines, skip)?
            || rush::is_at_one_line_board(lines, skip, &syntax_options, marks)?)
    });
    let mut reader = PuzzleReader {
        options,
        last_serial_number: None,
    };
    entries(PuzzleFile::new(input, syntax), move |file, notes| {
        reader.read_puzzle(file, notes)
    })
}

/// The puzzle that arrays and their settings describe.
pub(super) fn read_data(
    data: &PuzzleData,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, InputError> {
    let settings = data.stated_settings();
    let start = WrittenGrid::from_array(&data.rows, 1)?;
    // In errors, the goal counts as standing below the start and a blank line.
    let goal_line = data.rows.len() + 2;
    let goal = match &data.goal {
        // With a red car, the goal's rows only picture that car at the exit.
        Some(rows) if settings.find(SettingKey::RedCar).is_none() => {
            Some(WrittenGrid::from_array(rows, goal_line)?)
        }
        _ => None,
    };
    let stated_marks = settings.get(SettingKey::Marks)?.unwrap_or_default();
    let context = PuzzleContext {
        options,
        settings: &settings,
        marks: &options.marks.over(&stated_marks),
    };
    context.assemble(start, goal, &mut None, notes)
}

impl WrittenGrid {
    /// The grid of a text that holds nothing else.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub fn from_text(text: &[u8], options: &ReadOptions) -> Result<Self, InputError> {
        let file = PuzzleFile::new(text, syntax(options));
        let grids = entries(file, |file, _| read_grid(file, None, options));
        only_entry(grids).puzzle
    }
}

fn syntax<'a>(options: &ReadOptions) -> Syntax<'a> {
    let mut syntax = Syntax::new(&[Job::Slide], options.marks.clone(), MOST_CELLS);
    // With a size, a lone number on a line may be the first cell of a flat list, and is no header.
    syntax.takes_lone_numbers = options.size.is_none();
    syntax
}

fn size_of_line(line: SizeLine) -> Size {
    (line.rows, line.cols)
}

/// Reads the next block of rows as a grid. For a goal, `start_size` is what the size line of its
/// start says; that holds unless the goal has a size line of its own.
fn read_grid(
    file: &mut PuzzleFile<'_>,
    start_size: Option<Size>,
    options: &ReadOptions,
) -> Result<WrittenGrid, InputError> {
    let stated_size = file.size().map(size_of_line).or(start_size);
    let alphabet = Alphabet::new(Job::Slide, options.marks.clone());
    let is_one_line =
        tiles::is_at_one_line_grid(&mut file.lines, stated_size.or(options.size), &alphabet)?;
    let block = file.read_block(start_size, is_one_line)?;

    // A space can be the empty cell only if it is given that role, or if there is no `.`.
    let has_dot = block.has(b'.');
    let spaces = match file.marks()?.role_of(SPACE) {
        Some(_) => Spaces::Given {
            has_floor_mark: has_dot,
        },
        None if has_dot => Spaces::Nowhere,
        None => Spaces::Inside,
    };
    if stated_size.is_none() && may_begin_with_title(&block) {
        return Err(block.error(
            0,
            1,
            "this may be a title or a row: start it with \"Title:\", or put a size line above it",
        ));
    }

    let has_line_for_each_cell =
        |(rows, cols): Size| block.len() > 1 && block.len() == rows.saturating_mul(cols);
    let is_one_column = stated_size.is_some_and(|(_, cols)| cols == 1)
        || options.size.is_some_and(has_line_for_each_cell);
    let size_line = block.size;
    let grid = CellGrid::new(block, spaces, is_one_column, MOST_CELLS)
        .map_err(|error| error.naming_space(Role::Empty))?;
    Ok(WrittenGrid {
        grid: TokenGrid::new(&grid)?,
        size_line,
        has_exact_shape: false,
    })
}

/// Whether the first of several rows is a capitalised word. Any letter can name a piece, so such a
/// row cannot be told from a title.
fn may_begin_with_title(block: &RowBlock) -> bool {
    let is_capitalised_word = |row: &str| {
        row.starts_with(char::is_uppercase)
            && row.chars().skip(1).all(char::is_lowercase)
            && has_language(row)
    };
    block.len() > 1
        && block
            .rows()
            .next()
            .is_some_and(|row| is_capitalised_word(row.trim()))
}

/// Reads one puzzle after another.
struct PuzzleReader {
    options: ReadOptions,
    /// The serial number of the last line of tiles that had one.
    last_serial_number: Option<usize>,
}

impl PuzzleReader {
    fn read_puzzle(
        &mut self,
        file: &mut PuzzleFile<'_>,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, InputError> {
        if file.is_at_own_notation() && file.size().is_none_or(|size| size.rows == size.cols) {
            return self.read_cars(file, notes);
        }
        let (start, goal) = self.read_start_and_goal(file)?;
        let marks = file.marks()?;
        let context = PuzzleContext {
            options: &self.options,
            settings: file.settings()?,
            marks: &marks,
        };
        context.assemble(start, goal, &mut self.last_serial_number, notes)
    }

    /// Reads the one or two grids of a puzzle. The goal may come first, if it has a heading.
    ///
    /// The second grid is read even if the first is faulty, or it would pass for the next puzzle.
    fn read_start_and_goal(
        &self,
        file: &mut PuzzleFile<'_>,
    ) -> Result<(WrittenGrid, Option<WrittenGrid>), InputError> {
        let first_heading = file.heading();
        let size_line_above = file.size();
        let first = read_grid(file, None, &self.options);
        let size_line = first
            .as_ref()
            .map_or(size_line_above, |first| first.size_line);
        let has_serial_number = first
            .as_ref()
            .is_ok_and(|first| tiles::has_serial_number(&first.grid));

        let has_second = self.has_second_grid(file, first_heading, has_serial_number);
        let does_second_touch = has_second && file.is_touching();
        let second =
            has_second.then(|| read_grid(file, size_line.map(size_of_line), &self.options));
        let first = first?;
        let second = second.transpose()?;

        let is_one_line = first.grid.rows() == 1 && first.grid.cols >= tiles::FEWEST_CELLS;
        if is_one_line && does_second_touch && file.is_touching() {
            // Three or more lines in a row are more likely a list of starts.
            return Err(file
                .abandon("lines of tiles are a start and a goal only if there are two")
                .settled_by(Setting::Goal));
        }
        if !is_one_line && !has_serial_number {
            file.refuse_further_rows(Ok(()))?;
        }
        Ok(match second {
            Some(second) if first_heading == Some(Heading::Goal) => (second, Some(first)),
            second => (first, second),
        })
    }

    /// Whether the next grid of the file belongs to the puzzle whose first grid has just been read.
    fn has_second_grid(
        &self,
        file: &mut PuzzleFile<'_>,
        first_heading: Option<Heading>,
        first_has_serial_number: bool,
    ) -> bool {
        let needs_no_goal = file
            .settings()
            .is_ok_and(|settings| needs_no_goal_grid(&self.options, settings));
        let next_heading = file.heading();
        let has_goal_heading = [first_heading, next_heading].contains(&Some(Heading::Goal));
        let stands_alone =
            needs_no_goal || first_has_serial_number || next_heading == Some(Heading::Start);
        file.goes_on() && (has_goal_heading || !stands_alone)
    }

    /// Reads a list of cars, or a Rush Hour board on one line.
    fn read_cars(
        &self,
        file: &mut PuzzleFile<'_>,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, InputError> {
        let size_line = file.size();
        let is_list = car_list::is_at_table(&mut file.lines, 0)?;
        let size = self.options.size.or(size_line.map(size_of_line));
        let grid = file.own_notation(|lines| {
            if is_list {
                return car_list::read(lines, size.unwrap_or((rush::USUAL_SIDE, rush::USUAL_SIDE)));
            }
            let line = lines.next()?.expect("a board begins on the next line");
            let message = "a Rush Hour line has a square number of characters, such as 36";
            rush::board_on_line(&line).ok_or_else(|| line.error(1, message))
        })?;

        let mut marks = file.marks()?;
        if is_list {
            if !marks.is_empty() {
                return Err(grid.error("marks are given, but a list of cars has none"));
            }
            // In a list, `o` and `x` are names of cars like any others.
            marks = PLAIN_MARKS.parse()?;
        }
        let start = WrittenGrid {
            grid,
            size_line,
            has_exact_shape: false,
        };
        let options = ReadOptions {
            notation: Notation::Rush,
            ..self.options.clone()
        };
        let context = PuzzleContext {
            options: &options,
            settings: file.settings()?,
            marks: &marks,
        };
        context.assemble(start, None, &mut None, notes)
    }
}
