//! The validated cave, and its text form.

use std::fmt;

use crate::text::Sheet;
use crate::{Cell, InputError};

/// What a cell holds at the start. The discriminants are the digits of the text form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Floor = 0,
    /// A wall.
    Wall = 1,
    /// The explorer.
    Explorer = 2,
    /// The treasure.
    Treasure = 3,
    /// A rock.
    Rock = 4,
}

impl Tile {
    pub(crate) fn digit(self) -> char {
        char::from(b'0' + self as u8)
    }
}

const TILES: [Tile; 5] = [
    Tile::Floor,
    Tile::Wall,
    Tile::Explorer,
    Tile::Treasure,
    Tile::Rock,
];

/// A map with walls, rocks, one explorer and one treasure.
///
/// It parses from digits or XSB, and displays as a size line and digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cave {
    pub(super) cols: usize,
    pub(super) tiles: Vec<Tile>,
    pub(super) explorer: Cell,
    pub(super) treasure: Cell,
}

impl Cave {
    /// The most cells a cave may have: 4096 x 4096, in any shape.
    pub const MAX_CELLS: usize = 1 << 24;

    pub(super) fn from_sheet(sheet: Sheet) -> Result<Self, InputError> {
        let Sheet {
            cols,
            cells,
            ends: [explorer, treasure],
            line,
        } = sheet;
        let require = |found: Option<usize>, what: &str| {
            found
                .map(|index| Cell::at(index, cols))
                .ok_or_else(|| InputError::in_puzzle(line, format!("the map has no {what}")))
        };
        let explorer = require(explorer, "explorer (2, or @ in XSB)")?;
        let treasure = require(treasure, "treasure (3, or . in XSB)")?;
        Ok(Self {
            cols,
            tiles: cells
                .into_iter()
                .map(|code| TILES[usize::from(code)])
                .collect(),
            explorer,
            treasure,
        })
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.tiles.len() / self.cols, self.cols)
    }

    /// The rows of tiles, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks(self.cols)
    }

    pub(crate) fn text_rows(&self) -> impl Iterator<Item = String> {
        self.rows()
            .map(|row| row.iter().map(|tile| tile.digit()).collect())
    }

    /// Where the explorer starts.
    pub fn explorer(&self) -> Cell {
        self.explorer
    }

    /// Where the treasure is.
    pub fn treasure(&self) -> Cell {
        self.treasure
    }

    /// What `cell` holds, if it is on the map.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        let (rows, cols) = self.size();
        (cell.row < rows && cell.col < cols).then(|| self.tiles[cell.index(cols)])
    }
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.data().fmt(f)
    }
}
