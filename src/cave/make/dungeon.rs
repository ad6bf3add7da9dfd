//! Dungeons: rooms that must be crossed one after another.
//!
//! Each room is a small cave of its own, made by a climb with its ends fixed at its doors. The
//! rooms lie in a grid with a wall of one cell between them, and the way runs through them like a
//! snake. A map of 15 x 15 has four rooms:
//!
//! ```text
//! explorer -> room 0 -> room 1
//!                         |
//!             room 3 <- room 2
//!               |
//!            treasure
//! ```
//!
//! A dungeon is hard for a plain search, which tries each arrangement of the rocks in the earlier
//! rooms with each arrangement in the current one.

use fastrand::Rng;

use super::random::{EndCells, EndsRule};
use super::solved::SolvedCave;
use super::{Made, Recipe, Wish, edits};
use crate::cave::{Cave, Tile};
use crate::grid::Size;
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::DEFAULT_GENERATIONS;
use crate::{Cell, Direction, Limit, Limits};

/// The side of a room, if the map holds two of those. A room of this size is made in a moment.
const ROOM_SIDE: usize = 7;

/// A room needs at least one push for every so many of its cells, which is 4 for 7 x 7.
const CELLS_PER_PUSH: usize = 12;

/// Dungeons are made until one can be crossed and is new. The first nearly always is, unless the
/// recipe allows no such dungeon.
const MOST_ATTEMPTS: u32 = 100;

impl Recipe {
    /// A new dungeon that can be crossed. Each side of the map must be 7 or more.
    pub(super) fn make_dungeon(&self, limits: &Limits) -> Result<Made, Limit> {
        let budget = &Budget::new(limits);
        let mut recipe = self.clone();
        for _ in 0..MOST_ATTEMPTS {
            let dungeon = SolvedCave::with_all_threads(recipe.join_rooms(budget)?, budget)?;
            if dungeon.pushes.is_some() && !self.earlier.contains(&dungeon.cave, budget)? {
                return Ok(Made::from_solved(dungeon));
            }
            budget.check()?;
            recipe.climb.seed = recipe.climb.seed.wrapping_add(1);
        }
        Err(Limit::Effort)
    }

    /// Makes the rooms, and joins each to the next by a door.
    fn join_rooms(&self, budget: &Budget) -> Result<Cave, Limit> {
        let rng = &mut self.climb.rng(0);
        let size @ (rows, cols) = self.random.size;
        let layout = RoomLayout::new(size);
        let mut tiles = vec![Tile::Wall; rows * cols];
        let mut entrance = Cell::new(0, 0);
        for number in 0..layout.room_count {
            let passage = layout.draw_passage(number, rng);
            let ends = EndCells {
                explorer: entrance,
                treasure: passage.exit,
            };
            let room = self.make_room(number, layout.room_size, ends, budget)?;
            let is_first = number == 0;
            let is_last = number + 1 == layout.room_count;
            for (index, &tile) in room.tiles.iter().enumerate() {
                let cell = layout.on_map(number, Cell::at(index, room.cols));
                tiles[cell.index(cols)] = match tile {
                    Tile::Explorer if !is_first => Tile::Floor,
                    Tile::Treasure if !is_last => Tile::Floor,
                    tile => tile,
                };
            }
            if !is_last {
                let door = layout
                    .on_map(number, passage.exit)
                    .shifted(passage.direction.delta(), size)
                    .expect("the next room lies beyond the door");
                tiles[door.index(cols)] = Tile::Floor;
                entrance = passage.next_entrance;
            }
        }
        let dungeon = edits::from_fn(size, |cell| tiles[cell.index(cols)]);
        Ok(dungeon.expect("the first and the last room hold the ends"))
    }

    fn make_room(
        &self,
        number: usize,
        size @ (rows, cols): Size,
        ends: EndCells,
        budget: &Budget,
    ) -> Result<Cave, Limit> {
        let wish = Wish::AtLeast((rows * cols / CELLS_PER_PUSH) as u64);
        let mut recipe = self.sub_recipe(number as u64, size, wish);
        recipe.random.ends = EndsRule::Fixed(ends);
        // Only the whole dungeon must be new. A room may well repeat an earlier map.
        recipe.earlier = Default::default();
        // A room whose exit is next to its entrance can never meet the wish. Its climb must end
        // even under a time limit, or it would leave no time for the other rooms.
        recipe.climb.generations.get_or_insert(DEFAULT_GENERATIONS);
        let made = recipe.make_ordinary(&budget.limits.after(budget.elapsed()))?;
        Ok(made.cave)
    }
}

/// Where the rooms lie on the map. They are numbered along the snake.
struct RoomLayout {
    room_size: Size,
    rooms_per_row: usize,
    room_count: usize,
}

/// The way from a room to the next. Its cells count from the top left of their own rooms.
struct Passage {
    exit: Cell,
    direction: Direction,
    next_entrance: Cell,
}

impl RoomLayout {
    /// There are at least two rooms each way, with a wall between them.
    fn new((rows, cols): Size) -> Self {
        let height = ROOM_SIDE.min((rows - 1) / 2);
        let width = ROOM_SIDE.min((cols - 1) / 2);
        let rooms_per_col = (rows + 1) / (height + 1);
        let rooms_per_row = (cols + 1) / (width + 1);
        Self {
            room_size: (height, width),
            rooms_per_row,
            room_count: rooms_per_col * rooms_per_row,
        }
    }

    /// The snake runs to the right in the first row of rooms, to the left in the next, and so on.
    fn runs_right(&self, number: usize) -> bool {
        (number / self.rooms_per_row).is_multiple_of(2)
    }

    /// Where a cell of the room with this number is on the map.
    fn on_map(&self, number: usize, cell: Cell) -> Cell {
        let (height, width) = self.room_size;
        let rooms_above = number / self.rooms_per_row;
        let place_in_row = number % self.rooms_per_row;
        let rooms_to_left = if self.runs_right(number) {
            place_in_row
        } else {
            self.rooms_per_row - 1 - place_in_row
        };
        Cell::new(
            rooms_above * (height + 1) + cell.row,
            rooms_to_left * (width + 1) + cell.col,
        )
    }

    /// A random exit in the side of a room that faces the next one. It avoids the top row and, in
    /// the bottom side, both corners, so it never lies on the same side as the room's entrance.
    fn draw_passage(&self, number: usize, rng: &mut Rng) -> Passage {
        let (height, width) = self.room_size;
        let row = rng.u32(1..height as u32) as usize;
        let col = rng.u32(1..width as u32 - 1) as usize;
        let is_last_in_row = (number + 1).is_multiple_of(self.rooms_per_row);
        if is_last_in_row {
            Passage {
                exit: Cell::new(height - 1, col),
                direction: Direction::Down,
                next_entrance: Cell::new(0, col),
            }
        } else if self.runs_right(number) {
            Passage {
                exit: Cell::new(row, width - 1),
                direction: Direction::Right,
                next_entrance: Cell::new(row, 0),
            }
        } else {
            Passage {
                exit: Cell::new(row, 0),
                direction: Direction::Left,
                next_entrance: Cell::new(row, width - 1),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_room_that_cannot_need_a_push_does_not_use_up_the_time() {
        let limits = Limits::default().time(Duration::from_secs(120)).threads(1);
        let budget = Budget::new(&limits);
        let side_by_side = EndCells {
            explorer: Cell::new(3, 0),
            treasure: Cell::new(3, 1),
        };
        let recipe = Recipe::new(9, 8).unwrap();
        assert!(recipe.make_room(0, (4, 3), side_by_side, &budget).is_ok());
        assert_eq!(budget.check(), Ok(()));
    }
}
