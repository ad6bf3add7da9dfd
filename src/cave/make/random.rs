//! Random maps, and random mutations of a map.

use fastrand::Rng;

use super::edits;
use super::solved::SolvedCave;
use crate::Cell;
use crate::cave::{Cave, Tile};
use crate::grid::{Placement, Size};
use crate::runtime::hill_climbing::{ChildRequest, Rejection};

/// The solver's steps that every child may take. A child that needs far more than its parent is
/// skipped, because a single such map could take all the time of the climb.
const STEPS_FOR_ANY_CHILD: u64 = 100_000;

/// On top of those, a child may take this many times its parent's steps, so that a climb can reach
/// harder and harder maps.
const TIMES_PARENTS_STEPS: u64 = 4;

/// The steps for a random child double with each generation in which all were too hard, up to this
/// many times. That is as good as no limit, and cannot overflow.
const MOST_DOUBLINGS_OF_STEPS: u64 = 30;

/// A mutation changes up to this many cells. With many more, a child would seldom keep what made
/// its parent fit.
const MOST_CHANGES: u32 = 3;

/// The cells of the explorer and the treasure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EndCells {
    pub explorer: Cell,
    pub treasure: Cell,
}

impl EndCells {
    fn of(cave: &Cave) -> Self {
        Self {
            explorer: cave.explorer,
            treasure: cave.treasure,
        }
    }
}

/// Where a random map has its ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum EndsRule {
    /// On any two cells.
    Anywhere,
    /// Half of the time in opposite corners, where many pushes come sooner, and otherwise anywhere.
    OftenInCorners,
    /// On these cells, from which no mutation may move them.
    Fixed(EndCells),
}

/// A distribution of random maps.
#[derive(Clone, Copy, Debug)]
pub(super) struct RandomCaves {
    pub size: Size,
    /// The chance that a cell is a wall.
    pub wall_share: f64,
    /// The chance that a cell is a rock.
    pub rock_share: f64,
    pub ends: EndsRule,
}

impl RandomCaves {
    pub fn draw(&self, rng: &mut Rng) -> Cave {
        match self.ends {
            EndsRule::Fixed(ends) => self.draw_with_ends(ends, rng),
            EndsRule::OftenInCorners if rng.bool() => {
                let cave = self.draw_corner_to_corner(rng);
                edits::turned(&cave, rng.u8(..Placement::SIZE_KEEPING_SYMMETRIES))
            }
            EndsRule::OftenInCorners | EndsRule::Anywhere => {
                let ends = self.draw_ends(rng);
                self.draw_with_ends(ends, rng)
            }
        }
    }

    /// A random map with the explorer at the bottom left and the treasure at the top right,
    /// whatever the rule for the ends says.
    pub fn draw_corner_to_corner(&self, rng: &mut Rng) -> Cave {
        let (rows, cols) = self.size;
        let ends = EndCells {
            explorer: Cell::new(rows - 1, 0),
            treasure: Cell::new(0, cols - 1),
        };
        self.draw_with_ends(ends, rng)
    }

    /// Two different cells.
    fn draw_ends(&self, rng: &mut Rng) -> EndCells {
        let (rows, cols) = self.size;
        let cells = (rows * cols) as u32;
        let explorer = rng.u32(..cells);
        let treasure = (explorer + rng.u32(1..cells)) % cells;
        EndCells {
            explorer: Cell::at(explorer as usize, cols),
            treasure: Cell::at(treasure as usize, cols),
        }
    }

    fn draw_with_ends(&self, ends: EndCells, rng: &mut Rng) -> Cave {
        let tile_at = |cell| {
            // A tile is drawn for the ends too, so the other cells do not depend on where they are.
            let drawn = self.draw_tile(rng);
            if cell == ends.explorer {
                Tile::Explorer
            } else if cell == ends.treasure {
                Tile::Treasure
            } else {
                drawn
            }
        };
        edits::from_fn(self.size, tile_at).expect("the ends are two cells of the map")
    }

    fn draw_tile(&self, rng: &mut Rng) -> Tile {
        let chance = rng.f64();
        if chance < self.wall_share {
            Tile::Wall
        } else if chance < self.wall_share + self.rock_share {
            Tile::Rock
        } else {
            Tile::Floor
        }
    }

    /// The map with new random tiles in the square of three by three around `middle`. The ends
    /// stay.
    pub fn redraw_around(&self, cave: &Cave, middle: Cell, rng: &mut Rng) -> Cave {
        let tile_at = |cell: Cell| match cave.tile_at(cell) {
            end @ (Tile::Explorer | Tile::Treasure) => end,
            _ if cell.king_distance(middle) <= 1 => self.draw_tile(rng),
            old => old,
        };
        edits::from_fn(self.size, tile_at).expect("the ends stay")
    }

    /// A mutation of the parent, or a random map if there is no parent, with its answer.
    pub fn solved_child(
        &self,
        request: &mut ChildRequest<'_, SolvedCave>,
    ) -> Result<SolvedCave, Rejection> {
        let cave = self.child(request)?;
        solve_child(cave, request)
    }

    /// The map of [`Self::solved_child`], for a maker that changes it before [`solve_child`].
    pub fn child(&self, request: &mut ChildRequest<'_, SolvedCave>) -> Result<Cave, Rejection> {
        let rng = &mut request.rng;
        let cave = match request.parent {
            Some(parent) => mutate_near(&parent.cave, draw_cell(&parent.cave, rng), rng),
            None => self.draw(rng),
        };
        match self.ends {
            EndsRule::Fixed(ends) if ends != EndCells::of(&cave) => Err(Rejection::Skipped),
            _ => Ok(cave),
        }
    }
}

/// Solves a child, or skips it if it takes the solver more steps than a child may.
pub(super) fn solve_child(
    cave: Cave,
    request: &ChildRequest<'_, SolvedCave>,
) -> Result<SolvedCave, Rejection> {
    let doublings = request
        .generations_without_gain
        .min(MOST_DOUBLINGS_OF_STEPS);
    let most_steps = match request.parent {
        Some(parent) => STEPS_FOR_ANY_CHILD + TIMES_PARENTS_STEPS * parent.solver_steps,
        None => STEPS_FOR_ANY_CHILD << doublings,
    };
    Ok(SolvedCave::within_steps(cave, most_steps, request.budget)?)
}

/// Any cell of the map.
pub(super) fn draw_cell(cave: &Cave, rng: &mut Rng) -> Cell {
    let index = rng.u32(..cave.tiles.len() as u32);
    Cell::at(index as usize, cave.cols)
}

/// The map with a few changes along a random walk that begins on `first`.
pub(super) fn mutate_near(parent: &Cave, first: Cell, rng: &mut Rng) -> Cave {
    let mut cave = parent.clone();
    let mut cell = first;
    for _ in 0..rng.u32(1..=MOST_CHANGES) {
        let down = rng.i32(-1..=1) as isize;
        let right = rng.i32(-1..=1) as isize;
        let next = cell.shifted((down, right), cave.size()).unwrap_or(cell);
        match draw_change(cave.tile_at(cell), rng) {
            TileChange::Becomes(tile) => cave.tiles[cell.index(cave.cols)] = tile,
            TileChange::SwapsWithNext => swap_tiles(&mut cave, cell, next),
        }
        cell = next;
    }
    cave
}

enum TileChange {
    Becomes(Tile),
    /// It changes places with the tile on the next cell of the walk.
    SwapsWithNext,
}

/// Rolls a die of eight sides. An end can only be swapped, so the map keeps exactly one of each.
fn draw_change(tile: Tile, rng: &mut Rng) -> TileChange {
    match (tile, rng.u32(..8)) {
        (Tile::Explorer | Tile::Treasure, _) | (_, 0..2) => TileChange::SwapsWithNext,
        (Tile::Floor | Tile::Rock, 2) => TileChange::Becomes(Tile::Wall),
        (Tile::Floor, 3..) | (Tile::Wall, 2..5) => TileChange::Becomes(Tile::Rock),
        (Tile::Rock, 3..) | (Tile::Wall, 5..) => TileChange::Becomes(Tile::Floor),
    }
}

fn swap_tiles(cave: &mut Cave, one: Cell, other: Cell) {
    cave.tiles
        .swap(one.index(cave.cols), other.index(cave.cols));
    for cell in [one, other] {
        match cave.tile_at(cell) {
            Tile::Explorer => cave.explorer = cell,
            Tile::Treasure => cave.treasure = cell,
            _ => {}
        }
    }
}
