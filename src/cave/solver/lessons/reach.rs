//! The reach: the cells on which the explorer can ever stand.
//!
//! One prover takes each cell in turn as its goal. It keeps its witnesses and its proven lessons
//! from one goal to the next, so most goals are settled at once.

use super::excerpt::{Excerpt, WALL};
use super::options::{LessonOptions, QueueOrder};
use super::prover::{Prover, ProverResult};
use crate::cave::solver::first_entry::{NEVER, UNLIMITED};
use crate::cave::solver::problem::Problem;
use crate::{Cell, Limit};

/// The prover's work between two checks of the limits.
const WORK_BETWEEN_CHECKS: u64 = 2_000;

/// The memory for each spot: two flags, and its cell in the result.
const BYTES_PER_SPOT: usize = 2 + size_of::<Cell>();

/// The cells of the reach, in reading order.
pub(in crate::cave::solver) fn reach(problem: &Problem<'_>) -> Result<Vec<Cell>, Limit> {
    let Problem {
        terrain,
        needs,
        budget,
        ..
    } = problem;
    let own_bytes = problem.spot_count() * BYTES_PER_SPOT;
    let mut memory = budget.reserve(own_bytes)?;
    // Every cell is exact and every rock is there, so the prover's plans hold on the real map.
    let excerpt = Excerpt::new(terrain, needs, &vec![true; problem.spot_count()], budget)?;

    let mut is_tried = vec![false; excerpt.nodes.len()];
    is_tried[WALL as usize] = true;
    let mut goals = vec![excerpt.start];
    let options = LessonOptions {
        order: QueueOrder::NearestStartFirst,
        ..LessonOptions::PLAIN
    };
    let mut prover = Prover::new(excerpt, options);

    let mut cells = Vec::new();
    while let Some(goal) = goals.pop() {
        let node = *prover.excerpt.node(goal);
        if is_tried[goal as usize] || node.need == NEVER {
            continue;
        }
        is_tried[goal as usize] = true;
        prover.set_goal(goal, UNLIMITED);
        let is_reached = loop {
            budget.check()?;
            memory.resize(own_bytes + prover.bytes())?;
            match prover.advance(WORK_BETWEEN_CHECKS) {
                ProverResult::Unfinished => {}
                ProverResult::Proven => break false,
                ProverResult::Refuted(_) => break true,
            }
        };
        if is_reached {
            cells.push(terrain.cell(node.spot));
            // A cell is first entered from one that was reached before, so only the neighbours of
            // reached cells need to be tried.
            goals.extend(node.next);
        }
    }
    cells.sort_unstable();
    Ok(cells)
}
