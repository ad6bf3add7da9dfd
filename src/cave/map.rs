//! The validated cave, and its text form.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use super::xsb;
use crate::grid::{Alphabet, GridReader, Sheet, Unique, only_entry};
use crate::{Cell, Entry, InputError};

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

const TILES: [Tile; 5] = [Tile::Floor, Tile::Wall, Tile::Explorer, Tile::Treasure, Tile::Rock];

pub(super) const UNIQUE: &[Unique] =
    &[Unique { code: Tile::Explorer as u8, name: "explorer" }, Unique { code: Tile::Treasure as u8, name: "treasure" }];

const DIGITS: Alphabet = Alphabet {
    cells: &[(b'0', 0), (b'4', 4), (b'1', 1), (b'2', 2), (b'3', 3)],
    unique: UNIQUE,
    legend: "0 floor, 1 wall, 2 explorer, 3 treasure or 4 rock",
};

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

    /// A cave from rows of 0 (floor), 1 (wall), 2 (explorer), 3 (treasure) and 4 (rock).
    ///
    /// ```
    /// let cave = gridwit::cave::Cave::from_rows(&[[2, 4, 0], [1, 3, 1]])?;
    /// assert_eq!(cave.solve(&Default::default()).cost(), Some(1));
    /// # Ok::<(), gridwit::InputError>(())
    /// ```
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R]) -> Result<Self, InputError> {
        Self::from_sheet(Sheet::from_rows(rows, &DIGITS, Self::MAX_CELLS)?)
    }

    /// The caves of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a) -> impl Iterator<Item = Entry<Self>> {
        GridReader::new(input, &DIGITS, xsb::DIALECT, Self::MAX_CELLS).puzzles(Self::from_sheet)
    }

    fn from_sheet(sheet: Sheet) -> Result<Self, InputError> {
        let Sheet { cols, cells, found: [explorer, treasure], line } = sheet;
        let require = |found: Option<usize>, what: &str| {
            found
                .map(|index| Cell::at(index, cols))
                .ok_or_else(|| InputError::at(line, 1, format!("the map has no {what}")))
        };
        let explorer = require(explorer, "explorer (2, or @ in XSB)")?;
        let treasure = require(treasure, "treasure (3, or . in XSB)")?;
        Ok(Self { cols, tiles: cells.into_iter().map(|code| TILES[usize::from(code)]).collect(), explorer, treasure })
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.tiles.len() / self.cols, self.cols)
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

impl FromStr for Cave {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes()))
    }
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.size().0, self.cols)?;
        for row in self.tiles.chunks(self.cols) {
            row.iter().try_for_each(|&tile| f.write_char(char::from(b'0' + tile as u8)))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
