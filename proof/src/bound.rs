//! The first-entry bound.
//!
//! # What it claims
//!
//! Given the rocks and a start, it gives every cell a *need*. No play stands on a cell with fewer
//! pushes than its need.
//!
//! # Why that is sound
//!
//! Take any play and any cell that it reaches. Follow back the step by which that cell was *first*
//! entered, then the step by which the cell before was first entered, and so on to the start. These
//! steps are the *links* of a *chain*, and they occur in the play in the chain's order. So:
//!
//! 1. A chain never turns straight back, because the cell behind was entered before.
//! 2. A link into a cell that held a rock at the start is a push, because a rock leaves its cell
//!    only when the explorer enters that cell.
//! 3. A link that goes straight on after a push is a push too, because the rock still lies where
//!    it landed, for the same reason.
//! 4. A push needs a landing that is open and not the treasure. If a rock began on the landing,
//!    then the explorer has been there before, with fewer pushes.
//!
//! [`needs`] follows all chains that obey these four rules, in the order of their pushes. The
//! play's chain is among them, so the play cannot be anywhere sooner than they are.
//!
//! # Example
//!
//! ```text
//! map       cells        needs
//! @$--      0 1 2 3      0 1 2 never
//! ##.#      4 5 6 7          2
//! ```
//!
//! The link into cell 1 is a push by rule 2. The link on to cell 2 is a second push by rule 3, and
//! from there the chain turns and walks to the treasure. Going straight on to cell 3 would be a
//! third push, which has no landing.
//!
//! A chain forgets a rock once it has turned away from it, so a need may be too low. `lessons.rs`
//! has an example. The arguments exist to close that gap.

use crate::fault::Checked;
use crate::format::Cell;
use crate::map::{DIRECTIONS, Direction, Map, Push, opposite};
use crate::meter::Meter;
use crate::pushes::{NEVER, Pushes};

/// The memory for a cell: its need, its eight flags, and its share of the lists of links.
const BYTES_PER_CELL: usize = 24;

/// A step of a chain.
#[derive(Clone, Copy)]
struct Link {
    into: Cell,
    direction: Direction,
    is_push: bool,
}

/// A link that is a push, and has not been taken yet.
struct WaitingPush {
    link: Link,
    landing: Cell,
}

/// The need of each cell on the map as it is given.
pub(crate) fn needs_at_start(map: &Map, meter: &Meter<'_>) -> Checked<Vec<Pushes>> {
    needs(map, |cell| map.starts_with_rock(cell), map.explorer, meter)
}

/// The need of each cell, for an explorer who starts on `start` among these rocks.
///
/// Round 0 takes the walks that follow from the start. Each later round takes the waiting pushes
/// that can land by then, and all walks that follow from them. So round `n` enters exactly the
/// cells that have the need `n`.
pub(crate) fn needs(
    map: &Map,
    has_rock: impl Fn(Cell) -> bool,
    start: Cell,
    meter: &Meter<'_>,
) -> Checked<Vec<Pushes>> {
    meter.reserve(map.cell_count() * BYTES_PER_CELL)?;
    let mut needs = vec![NEVER; map.cell_count()];
    let mut chains = Chains {
        map,
        has_rock: &has_rock,
        is_found: vec![[[false; 2]; 4]; map.cell_count()],
        due: Vec::new(),
        waiting: Vec::new(),
    };
    needs[start as usize] = 0;
    chains.extend_from(start, None);
    for round in 0.. {
        while let Some(link) = chains.due.pop() {
            meter.work(DIRECTIONS.len())?;
            let need = &mut needs[link.into as usize];
            *need = round.min(*need);
            chains.extend_from(link.into, Some(link));
        }
        meter.work(chains.waiting.len())?;
        // Rule 4: a rock that began on the landing must have been pushed away by now.
        let can_land = |push: &mut WaitingPush| {
            !has_rock(push.landing) || needs[push.landing as usize] <= round
        };
        for push in chains.waiting.extract_if(.., can_land) {
            chains.due.push(push.link);
        }
        if chains.due.is_empty() {
            break;
        }
    }
    Ok(needs)
}

/// The links of all chains, as far as they have been followed.
struct Chains<'a, HasRock> {
    map: &'a Map,
    has_rock: &'a HasRock,
    /// Whether a link has been found, by its cell, its direction and whether it is a push. What can
    /// follow a link depends on nothing else, so each is followed only once.
    is_found: Vec<[[bool; 2]; 4]>,
    /// The links that the current round has still to take.
    due: Vec<Link>,
    /// The pushes that a later round may take.
    waiting: Vec<WaitingPush>,
}

impl<HasRock: Fn(Cell) -> bool> Chains<'_, HasRock> {
    /// Finds the links that can follow `last`, which entered `cell`. At the start there is no
    /// `last`.
    #[inline(always)]
    fn extend_from(&mut self, cell: Cell, last: Option<Link>) {
        for direction in DIRECTIONS {
            // Rule 1.
            if last.is_some_and(|last| direction == opposite(last.direction)) {
                continue;
            }
            let Some(into) = self.map.neighbour(cell, direction) else {
                continue;
            };
            // Rules 2 and 3.
            let is_push = (self.has_rock)(into)
                || last.is_some_and(|last| last.is_push && last.direction == direction);
            let is_found = &mut self.is_found[into as usize][direction][usize::from(is_push)];
            if *is_found {
                continue;
            }
            *is_found = true;
            let link = Link {
                into,
                direction,
                is_push,
            };
            if !is_push {
                self.due.push(link);
            } else if let Some(Push { landing, .. }) = self.map.push(into, direction) {
                self.waiting.push(WaitingPush { link, landing });
            }
        }
    }
}
