//! The first-entry bound: for every cell, a number of pushes without which the explorer cannot stand there.
//!
//! Take any play, and follow back from a cell the step by which each cell was *first* entered. Along this chain:
//!
//! - It never turns back, for the cell behind was entered before.
//! - Entering a cell that held a rock at the start is a push: a rock leaves only when the explorer enters.
//! - So is going straight on after a push: that rock still lies where it landed.
//! - A push needs a landing cell that is no wall or treasure. If a rock began there, the cell was entered with fewer
//!   pushes, by this chain or another.
//!
//! The bound grows all chains that obey these rules, one round a push.

use crate::Limit;
use crate::cave::Tile;
use crate::cave::solver::terrain::{Spot, Terrain};
use crate::runtime::budget::Budget;

/// The need of a cell that no chain enters.
pub(in crate::cave) const NEVER: u32 = u32::MAX;

/// An allowance of any number of pushes. Only the need [`NEVER`] exceeds it.
pub(in crate::cave) const UNLIMITED: u32 = NEVER - 1;

/// What is left of an allowance after a push.
#[inline(always)]
pub(in crate::cave) fn one_less(within: u32) -> u32 {
    if within == UNLIMITED {
        within
    } else {
        within - 1
    }
}

/// Bits of a cell's marks, each shifted by a direction: a walk has left it that way, a push into it was wished, or made.
const LEFT: u16 = 1;
const WISHED: u16 = 1 << 4;
const PUSHED: u16 = 1 << 8;

struct Chains<'a> {
    terrain: &'a Terrain,
    needs: Vec<u32>,
    marks: Vec<u16>,
    /// Cells entered in this round, each with the directions in which the chain may go on.
    walks: Vec<(Spot, u8)>,
    /// Pushes to try in the next round.
    wishes: Vec<(Spot, u8)>,
}

/// The bound for every spot. Linear in time and memory.
pub(in crate::cave) fn needs(terrain: &Terrain, budget: &Budget) -> Result<Vec<u32>, Limit> {
    let spots = terrain.tiles.len();
    let _memory = budget.reserve(spots * size_of::<u16>())?;
    let (walks, wishes) = (vec![(terrain.start, 0b1111)], Vec::new());
    let mut chains = Chains {
        terrain,
        needs: vec![NEVER; spots],
        marks: vec![0; spots],
        walks,
        wishes,
    };
    chains.needs[terrain.start as usize] = 0;
    let (mut due, mut steps) = (Vec::new(), 0);
    for round in 0.. {
        // Breadth first, so that the lists stay as short as the front.
        while !chains.walks.is_empty() {
            std::mem::swap(&mut due, &mut chains.walks);
            for (spot, onward) in due.drain(..) {
                steps += 1;
                budget.check_at(steps)?;
                chains.walk_on(spot, onward, round);
            }
        }
        if chains.wishes.is_empty() {
            break;
        }
        std::mem::swap(&mut due, &mut chains.wishes);
        for (spot, direction) in due.drain(..) {
            chains.push(spot, usize::from(direction), round + 1);
        }
    }
    Ok(chains.needs)
}

impl Chains<'_> {
    fn walk_on(&mut self, spot: Spot, onward: u8, round: u32) {
        let mut fresh = u16::from(onward) & !self.marks[spot as usize];
        self.marks[spot as usize] |= fresh * LEFT;
        while fresh != 0 {
            let direction = fresh.trailing_zeros() as usize;
            fresh &= fresh - 1;
            let to = self.terrain.next(spot, direction);
            match self.terrain.tile(to) {
                Tile::Wall => {}
                Tile::Rock => self.wish(to, direction),
                // A cell entered with no push is left in every direction: no chain needs to come back to it.
                _ if round == 0 && self.needs[to as usize] == 0 => {}
                _ => {
                    let onward = if round == 0 {
                        0b1111
                    } else {
                        0b1111 ^ (1 << (direction ^ 2))
                    };
                    self.needs[to as usize] = self.needs[to as usize].min(round);
                    if u16::from(onward) & !self.marks[to as usize] != 0 {
                        self.walks.push((to, onward));
                    }
                }
            }
        }
    }

    fn wish(&mut self, spot: Spot, direction: usize) {
        if self.marks[spot as usize] & WISHED << direction == 0 {
            self.marks[spot as usize] |= WISHED << direction;
            self.wishes.push((spot, direction as u8));
        }
    }

    fn push(&mut self, spot: Spot, direction: usize, round: u32) {
        let landing = self.terrain.next(spot, direction);
        let is_clear = match self.terrain.tile(landing) {
            Tile::Wall | Tile::Treasure => false,
            Tile::Rock => self.needs[landing as usize] < round,
            Tile::Floor | Tile::Explorer => true,
        };
        if !is_clear || self.marks[spot as usize] & PUSHED << direction != 0 {
            return;
        }
        self.marks[spot as usize] |= PUSHED << direction;
        if self.needs[spot as usize] == NEVER {
            self.needs[spot as usize] = round;
            // The pushes that this cell's rock blocked get another try.
            for toward in 0..4 {
                let blocked = self.terrain.next(spot, toward ^ 2);
                if self.marks[blocked as usize] & (WISHED | PUSHED) << toward == WISHED << toward {
                    self.wishes.push((blocked, toward as u8));
                }
            }
        }
        // Where the explorer can walk without a push, pushing on leads nowhere that walking does not.
        if self.needs[landing as usize] != 0 {
            self.wish(landing, direction);
        }
        self.walks.push((spot, 0b1010 >> (direction & 1)));
    }
}
