//! The cells that the explorer can ever reach. One prover takes each in turn as its goal, and keeps what it learns.

use super::excerpt::{Excerpt, WALL};
use super::prover::{Prover, Step};
use super::{Order, Style};
use crate::cave::solver::first_entry::{NEVER, UNLIMITED};
use crate::cave::solver::problem::Problem;
use crate::{Cell, Limit};

/// The work between two looks at the limits.
const TURN: u64 = 2_000;

pub(in crate::cave) fn reach(problem: &Problem<'_>) -> Result<Vec<Cell>, Limit> {
    let Problem {
        terrain,
        needs,
        budget,
        ..
    } = problem;
    let mut memory = budget.reserve(needs.len() * (2 + size_of::<Cell>()))?;
    let excerpt = Excerpt::new(terrain, needs, &vec![true; needs.len()], budget)?;
    let (mut is_tried, mut waiting, mut cells) = (
        vec![false; excerpt.places.len()],
        vec![excerpt.start],
        Vec::new(),
    );
    let (held, mut prover) = (
        memory.bytes(),
        Prover::new(
            excerpt,
            Style {
                order: Order::Earliest,
                ..Style::PLAIN
            },
        ),
    );
    is_tried[WALL as usize] = true;
    // A cell is first entered from one that was reached before, so only the neighbours of those need a try.
    while let Some(node) = waiting.pop() {
        let place = *prover.excerpt.place(node);
        if std::mem::replace(&mut is_tried[node as usize], true) || place.need == NEVER {
            continue;
        }
        prover.aim(node, UNLIMITED);
        let is_reached = loop {
            budget
                .check()
                .and_then(|()| memory.resize(held + prover.bytes()))?;
            match prover.advance(TURN) {
                Step::Unfinished => {}
                step => break matches!(step, Step::Refuted(_)),
            }
        };
        if is_reached {
            cells.push(terrain.cell(place.spot));
            waiting.extend(place.next);
        }
    }
    cells.sort_unstable();
    Ok(cells)
}
