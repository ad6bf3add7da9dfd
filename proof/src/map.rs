//! A validated map, and the rules of the game.

use std::ops::Range;

use crate::meter::Meter;
use crate::{Cell, Checked, Fault, Pushes, require};

/// Up, left, down and right are 0 to 3.
pub(crate) type Direction = usize;
pub(crate) const DIRECTIONS: Range<Direction> = 0..4;

pub(crate) const WALL: u8 = b'1';
pub(crate) const TREASURE: u8 = b'3';
pub(crate) const ROCK: u8 = b'4';

const MOST_CELLS: usize = 1 << 24;

pub(crate) fn opposite(direction: Direction) -> Direction {
    direction ^ 2
}

pub(crate) struct Map {
    pub cols: usize,
    pub tiles: Vec<u8>,
    pub explorer: Cell,
    pub treasure: Cell,
    /// For each cell, a bit for each direction in which its neighbour is on the map and no wall.
    exits: Vec<u8>,
}

impl Map {
    pub fn new(rows: &[String], meter: &Meter<'_>) -> Checked<Self> {
        let cols = rows.first().map_or(0, String::len);
        let is_rectangle =
            rows.iter().all(|row| row.len() == cols) && rows.len() * cols <= MOST_CELLS;
        require(is_rectangle, || {
            format!("a map is no rectangle of at most {MOST_CELLS} cells")
        })?;
        meter.hold(2 * rows.len() * cols)?;
        let tiles = rows.concat().into_bytes();
        require(
            tiles.iter().all(|tile| (b'0'..=ROCK).contains(tile)),
            || "a map has other marks than 0 to 4".into(),
        )?;
        let only = |wanted: u8| {
            let mut cells = (0..).zip(&tiles).filter(|&(_, &tile)| tile == wanted);
            match (cells.next(), cells.next()) {
                (Some((cell, _)), None) => Ok(cell),
                _ => Err(Fault::Rejected(
                    "a map needs exactly one explorer and one treasure".into(),
                )),
            }
        };
        let (explorer, treasure, mut exits) = (
            only(b'2')?,
            only(TREASURE)?,
            Vec::with_capacity(tiles.len()),
        );
        for (row, col) in (0..rows.len()).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let is_open = |row: usize, col: usize| {
                row < rows.len() && col < cols && tiles[row * cols + col] != WALL
            };
            let around = [
                (row.wrapping_sub(1), col),
                (row, col.wrapping_sub(1)),
                (row + 1, col),
                (row, col + 1),
            ];
            exits.push(
                DIRECTIONS
                    .zip(around)
                    .map(|(bit, (row, col))| u8::from(is_open(row, col)) << bit)
                    .sum(),
            );
        }
        Ok(Self {
            cols,
            tiles,
            explorer,
            treasure,
            exits,
        })
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.tiles
            .get(cell as usize)
            .is_some_and(|&tile| tile != WALL)
    }

    /// Every cell that a proof names passes through here before it is used.
    pub fn validate(&self, cells: impl IntoIterator<Item = Cell>, meter: &Meter<'_>) -> Checked {
        cells.into_iter().try_for_each(|cell| {
            meter.work(1)?;
            require(self.is_open(cell), || {
                format!("cell {cell} is a wall or off the map")
            })
        })
    }

    pub fn validate_runs(&self, runs: &[[u32; 2]], meter: &Meter<'_>) -> Checked {
        let end = |&[first, count]: &[u32; 2]| u64::from(first) + u64::from(count);
        let is_ascending = runs
            .windows(2)
            .all(|pair| end(&pair[0]) <= pair[1][0].into());
        let is_in_range = runs
            .iter()
            .all(|run| run[1] > 0 && end(run) <= self.tiles.len() as u64);
        require(is_ascending && is_in_range, || {
            "runs of cells are empty, out of order or off the map".into()
        })?;
        self.validate(cells_of(runs), meter)
    }

    pub fn name(&self, cell: Cell) -> String {
        format!(
            "row {}, column {}",
            cell as usize / self.cols + 1,
            cell as usize % self.cols + 1
        )
    }

    pub fn starts_with_rock(&self, cell: Cell) -> bool {
        self.tiles[cell as usize] == ROCK
    }

    /// The neighbour of `cell`, unless that is a wall or off the map.
    pub fn beside(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let cols = self.cols as i32;
        let is_open = self.exits[cell as usize] >> direction & 1 == 1;
        is_open.then(|| cell.wrapping_add_signed([-cols, -1, cols, 1][direction]))
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        DIRECTIONS.filter_map(move |direction| self.beside(cell, direction))
    }

    /// Where the explorer stands and where the rock lands, if the walls and the treasure allow that push.
    pub fn push(&self, rock: Cell, direction: Direction) -> Option<(Cell, Cell)> {
        let (from, landing) = (
            self.beside(rock, opposite(direction))?,
            self.beside(rock, direction)?,
        );
        (rock != self.treasure && landing != self.treasure).then_some((from, landing))
    }

    /// The pushes of a plan that is legal and ends on the treasure.
    pub fn replay(&self, plan: &str, meter: &Meter<'_>) -> Checked<Pushes> {
        meter.hold(self.tiles.len())?;
        let (mut tiles, mut at, mut pushes) = (self.tiles.clone(), self.explorer, 0);
        for (number, letter) in (1u64..).zip(plan.chars()) {
            meter.work(1)?;
            let illegal = || Fault::Rejected(format!("step {number} of the plan is illegal"));
            let direction = "uldr"
                .find(letter.to_ascii_lowercase())
                .ok_or_else(illegal)?;
            at = self.beside(at, direction).ok_or_else(illegal)?;
            if (tiles[at as usize] == ROCK) != letter.is_ascii_uppercase() {
                return Err(illegal());
            } else if tiles[at as usize] == ROCK {
                let push = self
                    .push(at, direction)
                    .filter(|&(_, landing)| tiles[landing as usize] != ROCK);
                tiles.swap(at as usize, push.ok_or_else(illegal)?.1 as usize);
                pushes += 1;
            }
        }
        require(at == self.treasure, || {
            "the plan does not end on the treasure".into()
        })
        .map(|()| pushes)
    }
}

/// The runs must be valid.
pub(crate) fn cells_of(runs: &[[u32; 2]]) -> impl Iterator<Item = Cell> {
    runs.iter().flat_map(|&[first, count]| first..first + count)
}

pub(crate) fn holds(runs: &[[u32; 2]], cell: Cell) -> bool {
    let up_to_it = &runs[..runs.partition_point(|&[first, _]| first <= cell)];
    up_to_it
        .last()
        .is_some_and(|&[first, count]| cell - first < count)
}
