//! The searches for pieces of any shape, on positions that are packed into a few words.

mod bits;
mod board;
mod exits;
mod layers;
mod moves;
mod relaxed;
mod scout;
mod sieve;
mod solver;
mod survey;
mod trail;

use board::Board;
use solver::Solver;

use super::Survey;
use super::Task;
use super::kinds::{Kind, kinds};
use crate::Limit;

/// The most free cells of a packed board.
const MOST_CELLS: usize = 256;

/// A solver, whatever the size of its board and its keys.
pub(super) trait Packed {
    fn solve(&mut self) -> Result<(), Limit>;

    fn survey(&mut self) -> Result<Survey, Limit>;

    fn scout(&mut self) -> Result<(), Limit>;
}

impl<const C: usize, const W: usize> Packed for Solver<'_, '_, C, W> {
    fn solve(&mut self) -> Result<(), Limit> {
        self.solve()
    }

    fn survey(&mut self) -> Result<Survey, Limit> {
        self.survey()
    }

    fn scout(&mut self) -> Result<(), Limit> {
        self.scout()
    }
}

type Work<T> = fn(&mut dyn Packed) -> T;

fn run_as<const C: usize, const W: usize, T>(
    task: &mut Task<'_>,
    kinds: &[Kind],
    work: Work<T>,
) -> Option<T> {
    let board = Board::<C, W>::new(task.puzzle, kinds)?;
    let mut solver = Solver::new(&board, task);
    let result = work(&mut solver);
    solver.task.positions += solver.hands.found;
    Some(result)
}

/// Does the work with the smallest words that the puzzle fits, if any.
pub(super) fn run<T>(task: &mut Task<'_>, work: Work<T>) -> Option<T> {
    let free_cells = task
        .puzzle
        .walls
        .iter()
        .filter(|&&is_wall| !is_wall)
        .count();
    let kinds = (free_cells <= MOST_CELLS).then(|| kinds(task.puzzle))?;
    // Each size adds to what the static site has to download.
    #[cfg(target_family = "wasm")]
    let sizes = [run_as::<1, 1, T>, run_as::<1, 2, T>, run_as::<4, 4, T>];
    #[cfg(not(target_family = "wasm"))]
    let sizes = [
        run_as::<1, 1, T>,
        run_as::<1, 2, T>,
        run_as::<1, 4, T>,
        run_as::<2, 2, T>,
        run_as::<4, 4, T>,
    ];
    sizes.into_iter().find_map(|run| run(task, &kinds, work))
}
