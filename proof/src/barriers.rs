//! The rule for barriers, which argue forwards from the start.
//!
//! # What it claims
//!
//! A [`Barrier`] has some rocks, and a *zone*: the cells that can be walked to from `inside` with
//! only those rocks on the map. It says that with at least these rocks, from anywhere in the zone,
//! `within` pushes are too few to reach the treasure. It *covers* the positions of which it says
//! so. The first barrier must cover the start.
//!
//! # Why that is sound
//!
//! Fewer rocks never hurt, so it is enough to consider each barrier with its own rocks alone. The
//! checker sees that the treasure is outside the zone, and then one of two things:
//!
//! - the first-entry bound shows that the treasure needs more than `within` pushes; or
//! - each push from the zone leads to a position that a barrier covers for `within - 1` pushes.
//!
//! Suppose that some plan breaks a barrier, and take the shortest such plan. The bound is true, so
//! this barrier is of the second kind. The plan cannot walk out of the zone, so it pushes one of
//! the barrier's rocks. The rest of it is a shorter plan that breaks a barrier, which cannot be.
//! This is an induction on the length of the plan, so barriers may lead to one another in a circle.
//!
//! # Example
//!
//! ```text
//! map        cells
//! #@$-.      0 1 2 3 4
//! ##--#      5 6 7 8 9
//! ```
//!
//! Two barriers show that no number of pushes will do:
//!
//! - Barrier 0 has a rock on 2 and the zone {1}, so it covers the start. Its only push puts the
//!   rock on 3 and the explorer on 2, and barrier 1 covers that.
//! - Barrier 1 has a rock on 3 and the zone {1, 2, 7, 8}. The bound shows it, because that rock can
//!   land neither on the treasure nor off the map.

use crate::bound;
use crate::fault::{Checked, require};
use crate::format::{Barrier, Cell};
use crate::map::{DIRECTIONS, Map, Push};
use crate::meter::Meter;
use crate::pushes::{Pushes, allowance, less_one_push};

/// What a cell is to one barrier.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellRole {
    Rock,
    Zone,
    Outside,
}

struct BarrierChecker<'a> {
    map: &'a Map,
    barriers: &'a [Barrier],
    /// For each barrier, the role of each cell.
    roles: Vec<Vec<CellRole>>,
    meter: &'a Meter<'a>,
}

/// Checks that the barriers show that `too_few` pushes do not reach the treasure.
pub(crate) fn check<'a>(
    map: &'a Map,
    barriers: &'a [Barrier],
    too_few: Pushes,
    meter: &'a Meter<'a>,
) -> Checked {
    let mut roles = Vec::new();
    for barrier in barriers {
        roles.push(cell_roles(map, barrier, meter)?);
    }
    let checker = BarrierChecker {
        map,
        barriers,
        roles,
        meter,
    };
    for number in 0..barriers.len() {
        checker.check_barrier(number)?;
    }
    let starts_with_rock = |cell| map.starts_with_rock(cell);
    require!(
        checker.is_covered(&starts_with_rock, map.explorer, too_few, &[0])?,
        "the first barrier does not cover the start"
    );
    Ok(())
}

/// Validates a barrier's cells and finds its zone. The checker floods the zone itself, so no walk
/// leads out of it, whatever the proof says.
fn cell_roles(map: &Map, barrier: &Barrier, meter: &Meter<'_>) -> Checked<Vec<CellRole>> {
    map.validate(barrier.rocks.iter().copied(), meter)?;
    map.validate([barrier.inside], meter)?;
    require!(
        !barrier.rocks.contains(&barrier.inside),
        "a rock lies on {}",
        map.describe(barrier.inside)
    );
    meter.reserve(map.cell_count() + size_of::<Vec<CellRole>>())?;
    let mut roles = vec![CellRole::Outside; map.cell_count()];
    for &rock in &barrier.rocks {
        roles[rock as usize] = CellRole::Rock;
    }
    let mut stack = vec![barrier.inside];
    while let Some(cell) = stack.pop() {
        meter.work(1)?;
        if roles[cell as usize] == CellRole::Outside {
            roles[cell as usize] = CellRole::Zone;
            let is_unflooded = |&next: &Cell| roles[next as usize] == CellRole::Outside;
            stack.extend(map.neighbours(cell).filter(is_unflooded));
        }
    }
    Ok(roles)
}

impl BarrierChecker<'_> {
    fn role(&self, number: usize, cell: Cell) -> CellRole {
        self.roles[number][cell as usize]
    }

    fn check_barrier(&self, number: usize) -> Checked {
        require!(
            self.role(number, self.map.treasure) == CellRole::Outside,
            "barrier {number} does not leave out the treasure"
        );
        match &self.barriers[number].leads_to {
            None => self.check_by_bound(number),
            Some(leads_to) => self.check_by_pushes(number, leads_to),
        }
    }

    /// Checks that the treasure's need, among the barrier's rocks alone, is above its allowance.
    fn check_by_bound(&self, number: usize) -> Checked {
        let barrier = &self.barriers[number];
        let has_rock = |cell| self.role(number, cell) == CellRole::Rock;
        let needs = self
            .meter
            .scope(|| bound::needs(self.map, has_rock, barrier.inside, self.meter))?;
        require!(
            needs[self.map.treasure as usize] > allowance(barrier.within),
            "the bound does not show barrier {number}"
        );
        Ok(())
    }

    /// Checks that the barriers `leads_to` cover the position after each push from the zone.
    fn check_by_pushes(&self, number: usize, leads_to: &[u32]) -> Checked {
        let barrier = &self.barriers[number];
        let Some(pushes_left) = less_one_push(allowance(barrier.within)) else {
            // Without a push the explorer stays in the zone.
            return Ok(());
        };
        let has_rock = |cell| self.role(number, cell) == CellRole::Rock;
        for &rock in &barrier.rocks {
            for direction in DIRECTIONS {
                let Some(Push { from, landing }) = self.map.push(rock, direction) else {
                    continue;
                };
                if self.role(number, from) != CellRole::Zone || has_rock(landing) {
                    continue;
                }
                // After the push, the explorer stands where the rock lay.
                let has_rock_after = |cell| cell == landing || (cell != rock && has_rock(cell));
                require!(
                    self.is_covered(&has_rock_after, rock, pushes_left, leads_to)?,
                    "barrier {number}: nothing covers the push from {} to {}",
                    self.map.describe(from),
                    self.map.describe(rock)
                );
            }
        }
        Ok(())
    }

    /// Whether one of the barriers `numbers` says that `within` pushes are too few for the position
    /// with these rocks and this explorer.
    fn is_covered(
        &self,
        has_rock: &dyn Fn(Cell) -> bool,
        explorer: Cell,
        within: Pushes,
        numbers: &[u32],
    ) -> Checked<bool> {
        for &number in numbers {
            let number = number as usize;
            require!(number < self.barriers.len(), "barrier {number} is missing");
            let barrier = &self.barriers[number];
            self.meter.work(1 + barrier.rocks.len())?;
            if allowance(barrier.within) >= within
                && self.role(number, explorer) == CellRole::Zone
                && barrier.rocks.iter().all(|&rock| has_rock(rock))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
