//! Webs: a labyrinth above a row of locks, each of which opens only from two sides.
//!
//! A rock stands in each corner of the labyrinth, and takes one push to pass. Each lock has three
//! rocks. One of its keyholes is reached from the lock before, and the other from the labyrinth. A
//! map of 15 x 15 has two locks:
//!
//! ```text
//!   #####-###-###-#
//!   #----$-#-$-@-$-     the labyrinth
//!   #####-###-###-#
//!   #####-###-###-#
//!   #-###-###-###-#
//!   -$-------$-##-#
//!   #-###-###-###-#
//!   #-###-#######-#
//!   #---#-###---#-#     the keyholes
//!   ###$$$###-#$$$#     the locks
//!   ###---###-#---#
//!   ####-####-##-##
//!   ####------##.##
//! ```
//!
//! The explorer must get to every keyhole, and the ways to them can share their pushes. So the
//! answer is a Steiner tree. A solver that only adds up rooms along one way falls far short of it.

use fastrand::Rng;

use super::solved::SolvedCave;
use super::{Made, Recipe, edits};
use crate::cave::{Cave, Tile};
use crate::grid::Size;
use crate::runtime::budget::Budget;
use crate::{Cell, Direction, Limit, Limits};

/// The shortest side of a map that holds a web with two locks.
pub(super) const LEAST_SIDE: usize = 15;

/// The distance between two crossings of the labyrinth. It leaves room for the niches into which
/// the rocks of two neighbouring corners are pushed, and for a wall between those.
const PITCH: usize = 4;

/// The rows from the labyrinth's last crossings down to the locks' keyholes, and to their exits.
const ROWS_TO_KEYHOLES: usize = 3;
const ROWS_TO_EXITS: usize = 7;

/// The chance of a corridor beyond those that join the labyrinth. With many more, there is a way to
/// nearly every keyhole without a corner.
const LOOP_CHANCE: f64 = 0.08;

/// This many webs are drawn, and the one that takes the most pushes is kept.
const ATTEMPTS: usize = 8;

impl Recipe {
    /// A new web. Each side of the map must be [`LEAST_SIDE`] or more.
    pub(super) fn make_web(&self, limits: &Limits) -> Result<Made, Limit> {
        let budget = &Budget::new(limits);
        let rng = &mut self.climb.rng(0);
        let mut best: Option<SolvedCave> = None;
        for _ in 0..ATTEMPTS {
            let web = SolvedCave::with_all_threads(draw(self.random.size, rng), budget)?;
            let is_better = web.pushes > best.as_ref().and_then(|best| best.pushes);
            if is_better && !self.earlier.contains(&web.cave, budget)? {
                best = Some(web);
            }
        }
        best.map(Made::from_solved).ok_or(Limit::Effort)
    }
}

/// A random web that fills a map of this size.
pub(in crate::cave) fn draw(size @ (rows, cols): Size, rng: &mut Rng) -> Cave {
    let mut web = WebDrawing {
        size,
        crossings: ((rows - ROWS_TO_EXITS - 2) / PITCH + 1, (cols + 1) / PITCH),
        tiles: vec![Tile::Wall; rows * cols],
    };
    web.dig_labyrinth(rng);
    web.dig_locks();
    web.place_corner_rocks();
    // The explorer starts halfway between two crossings, where there is neither rock nor niche.
    let mut top_row: Vec<Cell> = (0..web.crossings.1 - 1)
        .map(|col| Cell::new(1, col * PITCH + 3))
        .collect();
    top_row.retain(|&cell| web.tile(cell) == Tile::Floor);
    let start = top_row[rng.u32(..top_row.len() as u32) as usize];
    web.set(start, Tile::Explorer);
    edits::from_fn(size, |cell| web.tile(cell)).expect("it has both ends")
}

struct WebDrawing {
    size: Size,
    /// The labyrinth's rows and columns of crossings.
    crossings: Size,
    tiles: Vec<Tile>,
}

/// Where a crossing of the labyrinth is on the map.
fn on_map(crossing: Cell) -> Cell {
    Cell::new(crossing.row * PITCH + 1, crossing.col * PITCH + 1)
}

impl WebDrawing {
    fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell.index(self.size.1)]
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles[cell.index(self.size.1)] = tile;
    }

    /// Digs straight corridors from each cell to the next.
    fn dig(&mut self, cells: &[Cell]) {
        for pair in cells.windows(2) {
            for row in pair[0].row.min(pair[1].row)..=pair[0].row.max(pair[1].row) {
                for col in pair[0].col.min(pair[1].col)..=pair[0].col.max(pair[1].col) {
                    self.set(Cell::new(row, col), Tile::Floor);
                }
            }
        }
    }

    fn all_crossings(&self) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = self.crossings;
        (0..rows * cols).map(move |index| Cell::at(index, cols))
    }

    /// A random depth-first search, whose corridors wind a lot, and then a few loops. It begins
    /// with a corridor in the top row, so that the explorer has a place there.
    fn dig_labyrinth(&mut self, rng: &mut Rng) {
        let mut path = vec![Cell::new(0, 0), Cell::new(0, 1)];
        self.dig(&[on_map(path[0]), on_map(path[1])]);
        while let Some(&crossing) = path.last() {
            let mut undug = Vec::new();
            for direction in Direction::ALL {
                undug.extend(crossing.shifted(direction.delta(), self.crossings));
            }
            undug.retain(|&next| self.tile(on_map(next)) == Tile::Wall);
            if undug.is_empty() {
                path.pop();
            } else {
                let next = undug[rng.u32(..undug.len() as u32) as usize];
                self.dig(&[on_map(crossing), on_map(next)]);
                path.push(next);
            }
        }

        for crossing in self.all_crossings() {
            for direction in [Direction::Right, Direction::Down] {
                if let Some(next) = crossing.shifted(direction.delta(), self.crossings)
                    && rng.f64() < LOOP_CHANCE
                {
                    self.dig(&[on_map(crossing), on_map(next)]);
                }
            }
        }
    }

    /// A lock lies below every second column of crossings, and the treasure behind the last.
    fn dig_locks(&mut self) {
        let (rows, cols) = self.crossings;
        let mut way_in = on_map(Cell::new(rows - 1, 0));
        let keyhole_row = way_in.row + ROWS_TO_KEYHOLES;
        let rock_row = keyhole_row + 1;
        let exit_row = way_in.row + ROWS_TO_EXITS;
        for col in (1..cols).step_by(2) {
            let above = on_map(Cell::new(rows - 1, col));
            let [left, middle, right] = [above.col - 2, above.col - 1, above.col];
            let riser = above.col - PITCH;
            self.dig(&[
                way_in,
                Cell::new(way_in.row, riser),
                Cell::new(keyhole_row, riser),
                Cell::new(keyhole_row, left),
            ]);
            self.dig(&[above, Cell::new(keyhole_row, right)]);
            self.dig(&[
                Cell::new(rock_row + 1, left),
                Cell::new(rock_row + 1, right),
            ]);
            way_in = Cell::new(exit_row, middle);
            self.dig(&[Cell::new(rock_row + 1, middle), way_in]);
            for rock_col in left..=right {
                self.set(Cell::new(rock_row, rock_col), Tile::Rock);
            }
        }
        self.set(way_in, Tile::Treasure);
    }

    /// Puts a rock on each crossing that is a corner, with a niche opposite each of its corridors.
    fn place_corner_rocks(&mut self) {
        for crossing in self.all_crossings() {
            let corner = on_map(crossing);
            let beside = Direction::ALL.map(|direction| {
                corner
                    .shifted(direction.delta(), self.size)
                    .expect("no crossing is on the edge")
            });
            let [up, right, down, left] = beside.map(|cell| self.tile(cell) != Tile::Wall);
            if up != down && left != right {
                for cell in beside {
                    self.set(cell, Tile::Floor);
                }
                self.set(corner, Tile::Rock);
            }
        }
    }
}
