//! Rooms that must be crossed one after another.

use super::breed::{Candidate, Ends};
use super::edits::drawn;
use super::{Made, Recipe, Wish};
use crate::cave::{Cave, Tile};
use crate::runtime::budget::Budget;
use crate::{Cell, Limit, Limits};

/// The side of a room, where the map holds two of them.
const ROOM_SIDE: usize = 7;

/// Dungeons are tried until one is open and new. The first nearly always is, unless the recipe allows no such dungeon.
const MOST_DUNGEONS: u32 = 100;

impl Recipe {
    /// A new dungeon that can be crossed. Each side of the map is 7 or more.
    pub(super) fn dungeon(&self, limits: &Limits) -> Result<Made, Limit> {
        let budget = &Budget::new(limits);
        let mut recipe = self.clone();
        for _ in 0..MOST_DUNGEONS {
            let whole = Candidate::solved(
                recipe.rooms(budget)?,
                budget,
                limits.thread_count(),
                u64::MAX,
            )?;
            if whole.pushes.is_some() && !self.known.contains(&whole.cave, budget)? {
                return Ok(whole.into_made());
            }
            budget.check()?;
            recipe.climb.seed = recipe.climb.seed.wrapping_add(1);
        }
        Err(Limit::Effort)
    }

    /// The rooms lie along a snake, with a door from each to the next.
    fn rooms(&self, budget: &Budget) -> Result<Cave, Limit> {
        let rng = &mut self.climb.rng(0);
        let (rows, cols) = self.size;
        let [height, width] = [rows, cols].map(|length| ROOM_SIDE.min((length - 1) / 2));
        let (down, across) = ((rows + 1) / (height + 1), (cols + 1) / (width + 1));
        let (mut tiles, mut entry) = (vec![Tile::Wall; rows * cols], Cell::new(0, 0));
        for number in 0..down * across {
            let (row, turn) = (number / across, number % across);
            let col = if row % 2 == 0 {
                turn
            } else {
                across - 1 - turn
            };
            let place =
                |cell: Cell| (row * (height + 1) + cell.row) * cols + col * (width + 1) + cell.col;
            let (any_row, any_col) = (
                rng.u32(1..height as u32) as usize,
                rng.u32(1..width as u32 - 1) as usize,
            );
            // The exit, the door behind it, and the next room's entry. No exit lies on the side of its entry.
            let (exit, door, next_entry) = if turn + 1 == across {
                let exit = Cell::new(height - 1, any_col);
                (exit, place(exit) + cols, Cell::new(0, any_col))
            } else if row % 2 == 0 {
                let exit = Cell::new(any_row, width - 1);
                (exit, place(exit) + 1, Cell::new(any_row, 0))
            } else {
                let exit = Cell::new(any_row, 0);
                (exit, place(exit) - 1, Cell::new(any_row, width - 1))
            };
            let recipe = self.part(
                number as u64,
                (height, width),
                Wish::AtLeast((height * width / 12) as u64),
            );
            // A room may well repeat an earlier map.
            let recipe = Self {
                ends: Ends::Fixed([entry, exit]),
                known: Default::default(),
                ..recipe
            };
            let room = recipe.breed(&budget.limits.after(budget.elapsed()))?.cave;
            let is_last = number + 1 == down * across;
            for (index, &tile) in room.tiles.iter().enumerate() {
                let is_doorstep =
                    (tile == Tile::Explorer && number > 0) || (tile == Tile::Treasure && !is_last);
                tiles[place(Cell::at(index, width))] = if is_doorstep { Tile::Floor } else { tile };
            }
            if !is_last {
                (tiles[door], entry) = (Tile::Floor, next_entry);
            }
        }
        Ok(drawn(self.size, |cell| tiles[cell.index(cols)])
            .expect("the first and the last room hold the ends"))
    }
}
