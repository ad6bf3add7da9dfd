//! The first-entry bound: for each cell, a number of pushes without which the explorer cannot stand
//! there. That number is the cell's *need*.
//!
//! Finding the true number is as hard as solving the cave. This is an admissible heuristic, from a
//! relaxation that forgets where pushed rocks have gone. It takes linear time.
//!
//! # Why it is a bound
//!
//! Take any play. From any cell, follow back the move by which each cell was *first* entered. That
//! gives a *chain* of moves from the start, and every such chain obeys these rules:
//!
//! 1. It never turns back, because the cell behind it was entered before.
//! 2. Entering a cell that began with a rock is a push, because a rock leaves a cell only when the
//!    explorer enters it.
//! 3. Going straight on after a push is a push too, because that rock still lies where it landed.
//! 4. A push needs a landing cell that is neither a wall nor the treasure. If a rock began there,
//!    that cell was entered with fewer pushes, by this chain or another.
//!
//! The bound grows all chains that obey the rules, with one round for each push. The invariant is
//! that after round k, every cell on which some play stands with k pushes has been entered.
//!
//! # Example
//!
//! ```text
//!      a b c d          needs
//!   1  @ $ - .          0 1 1 1
//!   2  # - - #          # 1 1 #
//! ```
//!
//! Round 0 enters only a1. Round 1 pushes into b1. Going straight on to c1 would push the rock onto
//! the treasure, so without row 2 the treasure's need would be [`NEVER`]. But the chain may turn,
//! and walks by b2, c2 and c1 to the treasure, whose need is 1. The bound has forgotten the rock on
//! c1. In truth this cave has no plan, which it takes a search to show.
//!
//! `planes::bound` is the same bound on bit sets, and the proof checker has a third, plain version.

use super::terrain::{Spot, Terrain, opposite};
use crate::Limit;
use crate::cave::Tile;
use crate::runtime::budget::Budget;

/// The need of a cell that cannot be entered at all.
pub(in crate::cave) const NEVER: u32 = u32::MAX;

/// An *allowance* is a number of pushes that may be made. This one allows any number: only the need
/// [`NEVER`] exceeds it.
pub(in crate::cave) const UNLIMITED: u32 = NEVER - 1;

/// What is left of an allowance after a push.
#[inline(always)]
pub(super) fn one_less(within: u32) -> u32 {
    if within == UNLIMITED {
        within
    } else {
        within - 1
    }
}

/// A set of directions has the bit `1 << direction` for each.
const ALL_DIRECTIONS: u8 = 0b1111;
const RIGHT_AND_LEFT: u8 = 0b1010;

// A spot's flags are three sets of directions. Each constant is shifted left by a direction.
/// A chain has gone on from the spot in this direction.
const WALKED_ON: u16 = 1;
/// A chain wants to push into the spot in this direction.
const PUSH_REQUESTED: u16 = 1 << 4;
/// That push has been made.
const PUSH_MADE: u16 = 1 << 8;

/// The need of every spot. Walls have [`NEVER`].
pub(super) fn needs(terrain: &Terrain, budget: &Budget) -> Result<Vec<u32>, Limit> {
    let spot_count = terrain.tiles.len();
    let _memory = budget.reserve(spot_count * size_of::<u16>())?;
    let mut chains = Chains {
        terrain,
        needs: vec![NEVER; spot_count],
        flags: vec![0; spot_count],
        walks: vec![(terrain.start, ALL_DIRECTIONS)],
        push_requests: Vec::new(),
    };
    chains.needs[terrain.start as usize] = 0;

    let mut batch = Vec::new();
    let mut visits = 0;
    for round in 0.. {
        // The walks go breadth first, so that the lists stay as short as the frontier.
        while !chains.walks.is_empty() {
            std::mem::swap(&mut batch, &mut chains.walks);
            for (spot, directions) in batch.drain(..) {
                visits += 1;
                budget.check_at(visits)?;
                chains.walk_on(spot, directions, round);
            }
        }
        if chains.push_requests.is_empty() {
            break;
        }
        std::mem::swap(&mut batch, &mut chains.push_requests);
        for (spot, direction) in batch.drain(..) {
            chains.try_push(spot, usize::from(direction), round + 1);
        }
    }
    Ok(chains.needs)
}

/// All chains that have been grown so far.
struct Chains<'a> {
    terrain: &'a Terrain,
    needs: Vec<u32>,
    /// For each spot, which moves have been made, so that none is made twice.
    flags: Vec<u16>,
    /// The spots entered in this round, each with the set of directions in which to go on.
    walks: Vec<(Spot, u8)>,
    /// The pushes to try in the next round: the spot to be entered, and the direction.
    push_requests: Vec<(Spot, u8)>,
}

impl Chains<'_> {
    /// Goes on from a spot in those of `directions` that no chain has taken from it yet.
    fn walk_on(&mut self, spot: Spot, directions: u8, round: u32) {
        let mut untaken = u16::from(directions) & !self.flags[spot as usize];
        self.flags[spot as usize] |= untaken * WALKED_ON;
        while untaken != 0 {
            let direction = untaken.trailing_zeros() as usize;
            untaken &= untaken - 1;
            let next = self.terrain.next(spot, direction);
            match self.terrain.tile(next) {
                Tile::Wall => {}
                Tile::Rock => self.request_push(next, direction),
                _ => self.walk_into(next, direction, round),
            }
        }
    }

    #[inline(always)]
    fn walk_into(&mut self, spot: Spot, direction: usize, round: u32) {
        let onward = if round > 0 {
            ALL_DIRECTIONS ^ (1 << opposite(direction))
        } else if self.needs[spot as usize] != 0 {
            // A cell that is entered with no push is left in every direction at once, so that no
            // chain has to come back to it.
            ALL_DIRECTIONS
        } else {
            return;
        };
        self.needs[spot as usize] = self.needs[spot as usize].min(round);
        if u16::from(onward) & !self.flags[spot as usize] != 0 {
            self.walks.push((spot, onward));
        }
    }

    fn request_push(&mut self, spot: Spot, direction: usize) {
        if self.flags[spot as usize] & (PUSH_REQUESTED << direction) == 0 {
            self.flags[spot as usize] |= PUSH_REQUESTED << direction;
            self.push_requests.push((spot, direction as u8));
        }
    }

    /// Pushes into `spot`, if the landing allows that in this round.
    fn try_push(&mut self, spot: Spot, direction: usize, round: u32) {
        let landing = self.terrain.next(spot, direction);
        let can_land = match self.terrain.tile(landing) {
            Tile::Wall | Tile::Treasure => false,
            Tile::Rock => self.needs[landing as usize] < round,
            Tile::Floor | Tile::Explorer => true,
        };
        if !can_land || self.flags[spot as usize] & (PUSH_MADE << direction) != 0 {
            return;
        }
        self.flags[spot as usize] |= PUSH_MADE << direction;
        if self.needs[spot as usize] == NEVER {
            self.needs[spot as usize] = round;
            self.retry_pushes_onto(spot);
        }
        // Going straight on is another push. It is pointless if the explorer can walk to that cell
        // from the start.
        if self.needs[landing as usize] != 0 {
            self.request_push(landing, direction);
        }
        // Turning is a walk. The shift gives up and down after a push to the right or the left.
        let turns = RIGHT_AND_LEFT >> (direction & 1);
        self.walks.push((spot, turns));
    }

    /// A spot has just been entered for the first time, so the pushes that its rock blocked get
    /// another try.
    #[inline(always)]
    fn retry_pushes_onto(&mut self, landing: Spot) {
        for direction in 0..4 {
            let spot = self.terrain.next(landing, opposite(direction));
            let flags = self.flags[spot as usize] >> direction;
            if flags & (PUSH_REQUESTED | PUSH_MADE) == PUSH_REQUESTED {
                self.push_requests.push((spot, direction as u8));
            }
        }
    }
}
