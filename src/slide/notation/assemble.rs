//! Makes a puzzle out of its written grids, its settings and the caller's options.
//!
//! Files and arrays both end up here. A puzzle gets its goal in exactly one way: from a grid of its
//! own, from a goal that the caller gives for all puzzles, or from Rush Hour's exit.

use super::goal::Goal;
use super::options::{Notation, ReadOptions};
use super::rush::{self, RushSettings};
use super::tokens::TokenGrid;
use super::written::WrittenGrid;
use super::{grids, roles, tiles};
use crate::slide::Puzzle;
use crate::text::{Alphabet, Job, SettingKey, Settings};
use crate::{InputError, Marks, Note, Setting};

/// Whether Rush Hour's rules are asked for, by the caller or by the puzzle's settings.
fn is_rush(options: &ReadOptions, settings: &Settings) -> bool {
    let is_stated =
        settings.find(SettingKey::RedCar).is_some() || settings.find(SettingKey::Exit).is_some();
    options.notation == Notation::Rush || options.exit.is_some() || is_stated
}

/// Whether the caller gives one goal for all puzzles.
fn has_given_goal(options: &ReadOptions) -> bool {
    options.goal.is_some() || options.goal_grid.is_some()
}

/// Whether a start needs no goal grid of its own.
pub(super) fn needs_no_goal_grid(options: &ReadOptions, settings: &Settings) -> bool {
    is_rush(options, settings) || has_given_goal(options)
}

/// All that is said about one puzzle besides its grids.
pub(super) struct PuzzleContext<'a> {
    pub options: &'a ReadOptions,
    /// The puzzle's own settings, such as `metric = steps`. The options override them.
    pub settings: &'a Settings,
    pub marks: &'a Marks,
}

impl PuzzleContext<'_> {
    /// The puzzle with this start, and this goal if it has a grid for it. For `last_serial_number`,
    /// see [`tiles::into_shape`].
    pub fn assemble(
        &self,
        start: WrittenGrid,
        goal: Option<WrittenGrid>,
        last_serial_number: &mut Option<usize>,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, InputError> {
        let Self {
            options,
            settings,
            marks,
        } = *self;
        let alphabet = Alphabet::new(Job::Slide, marks.clone());
        marks.check_roles(alphabet.roles())?;
        let is_size_stated =
            start.has_exact_shape || start.size_line.is_some() || options.size.is_some();
        let start = tiles::into_shape(start, options.size, &alphabet, last_serial_number, notes)?;
        let exit = options.exit.or(settings.get(SettingKey::Exit)?);
        self.refuse_two_goals(&start, goal.is_some())?;

        let puzzle = if is_rush(options, settings) {
            let rush_settings = RushSettings {
                red_car: options.car.clone().or(settings.get(SettingKey::RedCar)?),
                exit: exit.unwrap_or_default(),
                is_size_stated,
            };
            rush::puzzle(start, &rush_settings, marks, notes)?
        } else {
            let goal = match goal.or_else(|| options.goal_grid.clone()) {
                Some(goal) => Some(goal_into_shape(goal, &start, &alphabet)?),
                None => None,
            };
            self.puzzle_with_goal(start, goal, notes)?
        };
        let puzzle = self.add_gates(puzzle)?;
        Ok(puzzle.metric(settings.get(SettingKey::Metric)?.unwrap_or_default()))
    }

    fn refuse_two_goals(&self, start: &TokenGrid, has_goal_grid: bool) -> Result<(), InputError> {
        let settings = self.settings;
        let rush_setting = settings
            .find(SettingKey::Exit)
            .or(settings.find(SettingKey::RedCar));
        if has_goal_grid && let Some(setting) = rush_setting {
            return Err(setting.error_at(
                1,
                "only Rush Hour has an exit and a red car, and this puzzle has a goal grid",
            ));
        }
        let sources = [
            has_goal_grid,
            has_given_goal(self.options),
            is_rush(self.options, settings),
        ];
        if sources.iter().filter(|&&has_goal| has_goal).count() > 1 {
            return Err(start.error(
                "this puzzle has two goals: a grid, a usual goal and Rush Hour's exit exclude each other",
            ));
        }
        Ok(())
    }

    /// The puzzle, by the ordinary rules. If it is faulty and looks like Rush Hour, the error
    /// suggests those rules.
    fn puzzle_with_goal(
        &self,
        mut start: TokenGrid,
        mut goal: Option<TokenGrid>,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, InputError> {
        let could_be_board = |grid: &TokenGrid| rush::could_be_board(grid, self.marks);
        let looks_like_rush = could_be_board(&start) && goal.as_ref().is_none_or(could_be_board);
        let result = roles::assign(&mut start, goal.as_mut(), None, self.marks, notes)
            .and_then(|()| self.join_start_and_goal(&start, goal.as_ref()));
        match result {
            Err(error) if looks_like_rush => Err(error.settled_by(Setting::Rush)),
            Ok(_) if self.options.car.is_some() => Err(start
                .error("a red car is named, but this puzzle has a goal and no cars")
                .settled_by(Setting::Rush)),
            result => result,
        }
    }

    /// The puzzle of two grids whose marks have their roles. Without a goal grid, it takes the
    /// usual goal that the caller names.
    fn join_start_and_goal(
        &self,
        start: &TokenGrid,
        goal: Option<&TokenGrid>,
    ) -> Result<Puzzle, InputError> {
        let without_goal = grids::puzzle_without_goal(start)?;
        roles::refuse_merged_singles(&without_goal, start, self.marks)?;
        match (goal, self.options.goal) {
            // The caller's goal comes from another text than the start, so an error says which.
            (Some(goal), _) if self.options.goal_grid.is_some() => grids::puzzle(start, goal)
                .map_err(|error| error.explained(" (the place is in the goal)")),
            (Some(goal), _) => grids::puzzle(start, goal),
            (None, Some(usual)) => grids::puzzle(start, &usual.grid_for(start)?),
            (None, None) => {
                let first_line = start.tokens[0].line;
                let error = InputError::at(first_line, 1, "no goal: only a start is given");
                Err(error.settled_by(Goal::any_suits(start).then_some(Setting::Goal)))
            }
        }
    }

    fn add_gates(&self, mut puzzle: Puzzle) -> Result<Puzzle, InputError> {
        for setting in self.settings.all(SettingKey::Gates) {
            for (column, gate) in setting.cells()? {
                puzzle = puzzle
                    .with_gates([gate])
                    .map_err(|error| setting.error_at(column, error.message()))?;
            }
        }
        Ok(puzzle)
    }
}

/// Gives a goal its rows and columns. A flat list of as many cells as the start takes its shape.
fn goal_into_shape(
    goal: WrittenGrid,
    start: &TokenGrid,
    alphabet: &Alphabet,
) -> Result<TokenGrid, InputError> {
    let takes_shape_of_start = goal.size_line.is_none()
        && goal.grid.is_flat()
        && goal.grid.tokens.len() == start.tokens.len();
    let size = takes_shape_of_start.then(|| start.size());
    // The notes would only repeat those about the start.
    tiles::into_shape(goal, size, alphabet, &mut None, &mut Vec::new())
}
