//! The validated cave. Every other part of the job relies on its being a rectangle with exactly one
//! explorer and one treasure.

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
    /// Its digit in the text form.
    pub(crate) fn digit(self) -> char {
        char::from(b'0' + self as u8)
    }
}

/// The tiles in the order of their digits.
const TILES_BY_DIGIT: [Tile; 5] = [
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
    /// In reading order. They include the explorer and the treasure.
    pub(super) tiles: Vec<Tile>,
    pub(super) explorer: Cell,
    pub(super) treasure: Cell,
}

impl Cave {
    /// The most cells a cave may have: 4096 x 4096, in any shape.
    pub const MAX_CELLS: usize = 1 << 24;

    /// A cave from cells that have been read. The reader has refused a second explorer or treasure,
    /// so what is left to check is that neither is missing.
    pub(super) fn from_sheet(sheet: Sheet) -> Result<Self, InputError> {
        let missing = |what| InputError::in_puzzle(sheet.line, format!("the map has no {what}"));
        let [explorer, treasure] = sheet.ends;
        let explorer = explorer.ok_or_else(|| missing("explorer (2, or @ in XSB)"))?;
        let treasure = treasure.ok_or_else(|| missing("treasure (3, or . in XSB)"))?;
        let tile_of = |digit| TILES_BY_DIGIT[usize::from(digit)];
        Ok(Self {
            cols: sheet.cols,
            tiles: sheet.cells.into_iter().map(tile_of).collect(),
            explorer: Cell::at(explorer, sheet.cols),
            treasure: Cell::at(treasure, sheet.cols),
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

    /// The rows as strings of digits.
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
        (cell.row < rows && cell.col < cols).then(|| self.tile_at(cell))
    }

    /// What a cell holds that is known to be on the map.
    pub(super) fn tile_at(&self, cell: Cell) -> Tile {
        self.tiles[cell.index(self.cols)]
    }
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.data().fmt(f)
    }
}
