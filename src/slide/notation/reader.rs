//! From the blocks of a file, or from arrays, to puzzles: which grid is a start, and where its goal comes from.

use std::io::Read;

use super::rush::{self, Rules};
use super::tokens::{MOST_CELLS, Names};
use super::{Goal, Notation, PLAIN_MARKS, ReadOptions, car_list, roles, tiles};
use crate::grid::Size;
use crate::slide::Puzzle;
use crate::text::words::has_word;
use crate::text::{
    Alphabet, Block, File, Grid, Heading, Job, Key, PuzzleData, Role, Row, SPACE, Settings,
    SizeLine, Spaces, Syntax, entries, only_entry,
};
use crate::{Entry, InputError, Marks, Note, Setting};

/// A start or a goal as it is written: its marks have no roles yet, and it may be a flat list.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub(super) names: Names,
    pub(super) size_line: Option<SizeLine>,
    /// Whether its shape is beyond doubt, as an array's is.
    pub(super) is_exact: bool,
}

impl Written {
    /// The grid of a text that holds only that.
    pub fn from_text(text: &[u8], options: &ReadOptions) -> Result<Self, InputError> {
        only_entry(entries(File::new(text, syntax(options)), |file, _| {
            Self::read(file, None, options)
        }))
        .puzzle
    }

    /// Takes an array, whose first row counts as line `top`.
    pub fn from_array(rows: &[Row], top: usize) -> Result<Self, InputError> {
        let grid = Grid::new(
            Block::from_array(rows, top, MOST_CELLS)?,
            Spaces::Inside,
            false,
            MOST_CELLS,
        )?;
        Ok(Self {
            names: Names::new(&grid)?,
            size_line: None,
            is_exact: true,
        })
    }

    /// Reads the next block. A goal has the size of its start's size line, unless it has one of its own.
    fn read(
        file: &mut File<'_>,
        start_size: Option<Size>,
        options: &ReadOptions,
    ) -> Result<Self, InputError> {
        let size = file
            .size()
            .map(|line| (line.rows, line.cols))
            .or(start_size);
        let is_one_line = tiles::is_at_line(
            &mut file.lines,
            size.or(options.size),
            &Alphabet::new(Job::Slide, options.marks.clone()),
        )?;
        let block = file.block(start_size, is_one_line)?;
        let spaces = match file.marks()?.role_of(SPACE) {
            Some(_) => Spaces::Given {
                has_floor_mark: block.has(b'.'),
            },
            None if block.has(b'.') => Spaces::Nowhere,
            None => Spaces::Inside,
        };
        let is_word = |row: &str| {
            row.starts_with(char::is_uppercase)
                && row.chars().skip(1).all(char::is_lowercase)
                && has_word(row, |_| false)
        };
        if size.is_none()
            && block.len() > 1
            && block.rows().next().is_some_and(|top| is_word(top.trim()))
        {
            return Err(block.error(
                0,
                1,
                "this may be a title or a row: start it with \"Title:\", or put a size line above it",
            ));
        }
        let is_list =
            |(rows, cols): Size| block.len() > 1 && block.len() == rows.saturating_mul(cols);
        let is_one_column =
            size.is_some_and(|(_, cols)| cols == 1) || options.size.is_some_and(is_list);
        let size_line = block.size;
        let grid = Grid::new(block, spaces, is_one_column, MOST_CELLS)
            .map_err(|error| error.naming_space(Role::Empty))?;
        Ok(Self {
            names: Names::new(&grid)?,
            size_line,
            is_exact: false,
        })
    }
}

fn syntax<'a>(options: &ReadOptions) -> Syntax<'a> {
    let mut syntax = Syntax::new(&[Job::Slide], options.marks.clone(), MOST_CELLS);
    syntax.takes_numbers = options.size.is_none();
    syntax
}

pub(super) fn puzzles<'a>(
    input: impl Read + 'a,
    options: ReadOptions,
) -> impl Iterator<Item = Entry<Puzzle>> {
    let own_options = options.clone();
    let syntax = syntax(&options).with_own_notation(move |lines, skip, marks| {
        Ok(car_list::starts(lines, skip)? || rush::is_at_line(lines, skip, &own_options, marks)?)
    });
    let mut reader = Reader {
        options,
        last_index: None,
    };
    entries(File::new(input, syntax), move |file, notes| {
        reader.read(file, notes)
    })
}

pub(super) fn from_data(
    data: &PuzzleData,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, InputError> {
    let settings = data.stated_settings();
    let start = Written::from_array(&data.rows, 1)?;
    let own_goal = data
        .goal
        .as_ref()
        .filter(|_| settings.find(Key::RedCar).is_none());
    let goal = own_goal
        .map(|goal| Written::from_array(goal, data.rows.len() + 2))
        .transpose()?;
    let marks = options
        .marks
        .over(&settings.get(Key::Marks)?.unwrap_or_default());
    Reader {
        options: options.clone(),
        last_index: None,
    }
    .puzzle(start, goal, &settings, &marks, notes)
}

fn is_rush(options: &ReadOptions, settings: &Settings) -> bool {
    let is_stated = settings.find(Key::RedCar).is_some() || settings.find(Key::Exit).is_some();
    options.notation == Notation::Rush || options.exit.is_some() || is_stated
}

/// Whether a start needs no goal grid below it.
fn is_lone(options: &ReadOptions, settings: &Settings) -> bool {
    is_rush(options, settings) || options.goal.is_some() || options.goal_grid.is_some()
}

struct Reader {
    options: ReadOptions,
    /// The number before the last line of tiles.
    last_index: Option<usize>,
}

impl Reader {
    fn read(&mut self, file: &mut File<'_>, notes: &mut Vec<Note>) -> Result<Puzzle, InputError> {
        if file.is_at_own_notation() && file.size().is_none_or(|size| size.rows == size.cols) {
            return self.read_own_notation(file, notes);
        }
        let first_heading = file.heading();
        let size_line = file.size();
        let first = Written::read(file, None, &self.options);
        let size_line = first.as_ref().map_or(size_line, |first| first.size_line);
        let first_size = size_line.map(|line| (line.rows, line.cols));
        let is_lone = file
            .settings()
            .is_ok_and(|settings| is_lone(&self.options, settings));
        let has_heading = [first_heading, file.heading()].contains(&Some(Heading::Goal));
        let is_indexed = first
            .as_ref()
            .is_ok_and(|first| tiles::has_index(&first.names));
        let is_next_start =
            file.heading() == Some(Heading::Start) && first_heading != Some(Heading::Goal);
        let has_second =
            file.goes_on() && (has_heading || !(is_lone || is_indexed || is_next_start));
        let is_list = has_second && file.is_touching();
        let second = has_second.then(|| Written::read(file, first_size, &self.options));
        let is_one_line = first
            .as_ref()
            .is_ok_and(|first| first.names.size().0 == 1 && first.names.cols > 3);
        let (first, second) = (first?, second.transpose()?);
        if is_one_line && is_list && file.is_touching() {
            return Err(file
                .abandon("lines of tiles are a start and a goal only if there are two")
                .settled_by(Setting::Goal));
        } else if !is_one_line && !is_indexed {
            file.refuse_further_rows(Ok(()))?;
        }
        let (start, goal) = match second {
            Some(second) if first_heading == Some(Heading::Goal) => (second, Some(first)),
            second => (first, second),
        };
        let marks = file.marks()?;
        self.puzzle(start, goal, file.settings()?, &marks, notes)
    }

    /// Reads a list of cars, or a Rush Hour board on one line.
    fn read_own_notation(
        &mut self,
        file: &mut File<'_>,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, InputError> {
        let size_line = file.size();
        let is_list = car_list::starts(&mut file.lines, 0)?;
        let size = self
            .options
            .size
            .or(size_line.map(|line| (line.rows, line.cols)));
        let names = file.own_notation(|lines| {
            if is_list {
                return car_list::read(lines, size.unwrap_or((rush::SIDE, rush::SIDE)));
            }
            let line = lines.next()?.expect("a board begins on the next line");
            rush::folded(&line).ok_or_else(|| {
                line.error(
                    1,
                    "a Rush Hour line has a square number of characters, such as 36",
                )
            })
        })?;
        if is_list && !file.marks()?.is_empty() {
            return Err(names.tokens[0].error("marks are given, but a list of cars has none"));
        }
        let marks = if is_list {
            PLAIN_MARKS.parse()?
        } else {
            file.marks()?
        };
        let mut rush = Self {
            options: ReadOptions {
                notation: Notation::Rush,
                ..self.options.clone()
            },
            last_index: None,
        };
        rush.puzzle(
            Written {
                names,
                size_line,
                is_exact: false,
            },
            None,
            file.settings()?,
            &marks,
            notes,
        )
    }

    fn puzzle(
        &mut self,
        start: Written,
        goal: Option<Written>,
        settings: &Settings,
        marks: &Marks,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, InputError> {
        let alphabet = Alphabet::new(Job::Slide, marks.clone());
        marks.check_roles(alphabet.roles())?;
        let options = &self.options;
        let is_sized = start.is_exact || start.size_line.is_some() || options.size.is_some();
        let start = tiles::shaped(start, options.size, &alphabet, &mut self.last_index, notes)?;
        let exit = options
            .exit
            .or(settings.get(Key::Exit)?)
            .unwrap_or_default();
        if let (Some(stated), Some(_)) = (
            settings.find(Key::Exit).or(settings.find(Key::RedCar)),
            &goal,
        ) {
            return Err(stated.error_at(
                1,
                "only Rush Hour has an exit and a red car, and this puzzle has a goal grid",
            ));
        }
        let has_given_goal = options.goal.is_some() || options.goal_grid.is_some();
        if is_lone(options, settings)
            && (goal.is_some() || (has_given_goal && is_rush(options, settings)))
        {
            return Err(start.tokens[0]
                .error("this puzzle has two goals: a grid, a usual goal and Rush Hour's exit exclude each other"));
        }
        let mut puzzle = if is_rush(options, settings) {
            let car = options.car.clone().or(settings.get(Key::RedCar)?);
            rush::puzzle(
                start,
                &Rules {
                    car,
                    exit,
                    is_sized,
                },
                marks,
                notes,
            )?
        } else {
            let goal = goal.or_else(|| options.goal_grid.clone());
            let is_flat = |goal: &Written| {
                goal.size_line.is_none()
                    && goal.names.tokens.len() == start.tokens.len()
                    && (goal.names.cols == 1 || goal.names.size().0 == 1)
            };
            let shaped = |goal: Written| {
                let size = is_flat(&goal).then(|| start.size());
                tiles::shaped(goal, size, &alphabet, &mut None, &mut Vec::new())
            };
            let goal = goal.map(shaped).transpose()?;
            self.with_goal(start, goal, marks, notes)?
        };
        for stated in settings.all(Key::Gates) {
            for (column, gate) in stated.cells()? {
                puzzle = puzzle
                    .with_gates([gate])
                    .map_err(|error| stated.error_at(column, error.message()))?;
            }
        }
        Ok(puzzle.metric(settings.get(Key::Metric)?.unwrap_or_default()))
    }

    fn with_goal(
        &self,
        mut start: Names,
        mut goal: Option<Names>,
        marks: &Marks,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, InputError> {
        let are_rush_boards = [&start]
            .into_iter()
            .chain(&goal)
            .all(|names| rush::is_board(names, marks));
        let first = start.tokens[0].clone();
        let puzzle = roles::assign(&mut start, goal.as_mut(), None, marks, notes).and_then(|()| {
            let lone = Puzzle::from_start(&start)?;
            roles::refuse_merged_singles(&lone, &start, marks)?;
            match (goal, self.options.goal) {
                (Some(goal), _) if self.options.goal_grid.is_some() => {
                    Puzzle::from_grids(&start, &goal)
                        .map_err(|error| error.explained(" (the place is in the goal)"))
                }
                (Some(goal), _) => Puzzle::from_grids(&start, &goal),
                (None, Some(usual)) => Puzzle::from_grids(&start, &usual.grid(&start)?),
                (None, None) => {
                    let error = InputError::at(first.line, 1, "no goal: only a start is given");
                    Err(error.settled_by(Goal::is_possible(&start).then_some(Setting::Goal)))
                }
            }
        });
        match puzzle {
            Err(error) if are_rush_boards => Err(error.settled_by(Setting::Rush)),
            Ok(_) if self.options.car.is_some() => Err(first
                .error("a red car is named, but this puzzle has a goal and no cars")
                .settled_by(Setting::Rush)),
            puzzle => puzzle,
        }
    }
}
