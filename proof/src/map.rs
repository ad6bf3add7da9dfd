//! A validated map, and the rules of the game.
//!
//! A cell is *open* if it is on the map and no wall. A *walk* is a step to an open neighbour
//! without a rock. A *push* is a step into a rock's cell, which moves the rock one cell further to
//! its *landing*. The landing must be open, free of rocks, and not the treasure.

use std::ops::Range;

use crate::fault::{Checked, Fault, require};
use crate::format::Cell;
use crate::meter::Meter;
use crate::pushes::Pushes;

/// Up, left, down and right are 0 to 3.
pub(crate) type Direction = usize;
pub(crate) const DIRECTIONS: Range<Direction> = 0..4;

/// The letters of a plan, in the order of the directions.
const DIRECTION_LETTERS: &str = "uldr";

pub(crate) fn opposite(direction: Direction) -> Direction {
    direction ^ 2
}

const FLOOR: u8 = b'0';
const WALL: u8 = b'1';
const EXPLORER: u8 = b'2';
const TREASURE: u8 = b'3';
const ROCK: u8 = b'4';

/// The size of the largest cave that gridwit reads. Every cell's number then fits in a [`Cell`].
const MOST_CELLS: usize = 1 << 24;

/// A rectangular map with one explorer and one treasure, as it is at the start.
pub(crate) struct Map {
    pub cols: usize,
    pub explorer: Cell,
    pub treasure: Cell,
    /// The digit of each cell.
    tiles: Vec<u8>,
    /// For each cell, a bit for each direction in which its neighbour is open.
    exits: Vec<u8>,
}

/// The cells on both sides of a rock that is pushed.
#[derive(Clone, Copy)]
pub(crate) struct Push {
    /// Where the explorer stands before the push.
    pub from: Cell,
    /// Where the rock lies after it.
    pub landing: Cell,
}

impl Map {
    pub fn new(rows: &[String], meter: &Meter<'_>) -> Checked<Self> {
        let cols = rows.first().map_or(0, String::len);
        require!(
            rows.iter().all(|row| row.len() == cols) && rows.len() * cols <= MOST_CELLS,
            "a map is no rectangle of at most {MOST_CELLS} cells"
        );
        // A cell takes one byte for its tile, and one for its exits.
        meter.reserve(2 * rows.len() * cols)?;
        let tiles = rows.concat().into_bytes();
        require!(
            tiles.iter().all(|tile| (FLOOR..=ROCK).contains(tile)),
            "a map has other marks than 0 to 4"
        );
        Ok(Self {
            cols,
            explorer: only_cell_with(EXPLORER, &tiles)?,
            treasure: only_cell_with(TREASURE, &tiles)?,
            exits: find_exits(&tiles, rows.len(), cols),
            tiles,
        })
    }

    /// The number of cells, walls included.
    pub fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn rows(&self) -> usize {
        self.cell_count() / self.cols
    }

    /// All cells in reading order, walls included.
    pub fn cells(&self) -> Range<Cell> {
        0..self.cell_count() as Cell
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.tiles
            .get(cell as usize)
            .is_some_and(|&tile| tile != WALL)
    }

    pub fn starts_with_rock(&self, cell: Cell) -> bool {
        self.tiles[cell as usize] == ROCK
    }

    /// Checks that the cells are open. Every cell that a proof names passes through here before it
    /// is used.
    pub fn validate(&self, cells: impl IntoIterator<Item = Cell>, meter: &Meter<'_>) -> Checked {
        for cell in cells {
            meter.work(1)?;
            require!(self.is_open(cell), "cell {cell} is a wall or off the map");
        }
        Ok(())
    }

    /// Checks that [runs](crate::Runs) ascend, do not overlap, are not empty, and hold open cells.
    pub fn validate_runs(&self, runs: &[[u32; 2]], meter: &Meter<'_>) -> Checked {
        let mut previous_end = 0;
        for &[first, count] in runs {
            let end = u64::from(first) + u64::from(count);
            require!(
                count > 0 && u64::from(first) >= previous_end && end <= self.cell_count() as u64,
                "runs of cells are empty, out of order or off the map"
            );
            previous_end = end;
        }
        self.validate(cells_of_runs(runs), meter)
    }

    /// A cell in the words of a message, where rows and columns count from 1.
    pub fn describe(&self, cell: Cell) -> String {
        let row = cell as usize / self.cols + 1;
        let col = cell as usize % self.cols + 1;
        format!("row {row}, column {col}")
    }

    /// The neighbour of `cell` in that direction, if it is open.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let cols = self.cols as i32;
        let is_open = (self.exits[cell as usize] >> direction) & 1 == 1;
        is_open.then(|| cell.wrapping_add_signed([-cols, -1, cols, 1][direction]))
    }

    /// The open neighbours of `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        DIRECTIONS.filter_map(move |direction| self.neighbour(cell, direction))
    }

    /// The push of a rock that lies on `rock`, if the walls and the treasure allow it. Whether
    /// another rock is in the way is for the caller to see.
    pub fn push(&self, rock: Cell, direction: Direction) -> Option<Push> {
        let from = self.neighbour(rock, opposite(direction))?;
        let landing = self.neighbour(rock, direction)?;
        (rock != self.treasure && landing != self.treasure).then_some(Push { from, landing })
    }

    /// Checks that a plan is legal and ends on the treasure, and gives its number of pushes. Its
    /// pushes, and only they, must be in capitals.
    pub fn replay(&self, plan: &str, meter: &Meter<'_>) -> Checked<Pushes> {
        meter.reserve(self.cell_count())?;
        let mut has_rock: Vec<bool> = self.tiles.iter().map(|&tile| tile == ROCK).collect();
        let mut explorer = self.explorer;
        let mut pushes = 0;
        for (number, letter) in (1u64..).zip(plan.chars()) {
            meter.work(1)?;
            let illegal = || Fault::Rejected(format!("step {number} of the plan is illegal"));
            let direction = DIRECTION_LETTERS
                .find(letter.to_ascii_lowercase())
                .ok_or_else(illegal)?;
            explorer = self.neighbour(explorer, direction).ok_or_else(illegal)?;
            let is_push = has_rock[explorer as usize];
            if is_push != letter.is_ascii_uppercase() {
                return Err(illegal());
            }
            if is_push {
                let Push { landing, .. } = self.push(explorer, direction).ok_or_else(illegal)?;
                if has_rock[landing as usize] {
                    return Err(illegal());
                }
                has_rock[explorer as usize] = false;
                has_rock[landing as usize] = true;
                pushes += 1;
            }
        }
        require!(
            explorer == self.treasure,
            "the plan does not end on the treasure"
        );
        Ok(pushes)
    }
}

/// Finds the explorer or the treasure.
fn only_cell_with(wanted: u8, tiles: &[u8]) -> Checked<Cell> {
    let mut found = (0..tiles.len()).filter(|&index| tiles[index] == wanted);
    match (found.next(), found.next()) {
        (Some(index), None) => Ok(index as Cell),
        _ => Err(Fault::Rejected(
            "a map needs exactly one explorer and one treasure".into(),
        )),
    }
}

/// Works out [`Map::exits`].
fn find_exits(tiles: &[u8], rows: usize, cols: usize) -> Vec<u8> {
    let mut exits = Vec::with_capacity(tiles.len());
    for row in 0..rows {
        for col in 0..cols {
            let index = row * cols + col;
            let up = row > 0 && tiles[index - cols] != WALL;
            let left = col > 0 && tiles[index - 1] != WALL;
            let down = row + 1 < rows && tiles[index + cols] != WALL;
            let right = col + 1 < cols && tiles[index + 1] != WALL;
            exits.push(
                u8::from(up) | u8::from(left) << 1 | u8::from(down) << 2 | u8::from(right) << 3,
            );
        }
    }
    exits
}

/// The cells of runs that have passed [`Map::validate_runs`].
pub(crate) fn cells_of_runs(runs: &[[u32; 2]]) -> impl Iterator<Item = Cell> {
    runs.iter().flat_map(|&[first, count]| first..first + count)
}

/// Whether runs that have passed [`Map::validate_runs`] hold the cell.
pub(crate) fn runs_contain(runs: &[[u32; 2]], cell: Cell) -> bool {
    let begun_by_cell = &runs[..runs.partition_point(|&[first, _]| first <= cell)];
    begun_by_cell
        .last()
        .is_some_and(|&[first, count]| cell - first < count)
}
