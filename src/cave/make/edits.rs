//! Builds maps, and changes them in ways that involve no chance.

use crate::Cell;
use crate::cave::{Cave, Tile};
use crate::grid::{Placement, Size};

/// The map of that size with these tiles, which are asked for in reading order; `None` if it lacks
/// the explorer or the treasure.
pub(super) fn from_fn((rows, cols): Size, mut tile_at: impl FnMut(Cell) -> Tile) -> Option<Cave> {
    let tiles: Vec<Tile> = (0..rows * cols)
        .map(|index| tile_at(Cell::at(index, cols)))
        .collect();
    let explorer = tiles.iter().position(|&tile| tile == Tile::Explorer)?;
    let treasure = tiles.iter().position(|&tile| tile == Tile::Treasure)?;
    Some(Cave {
        cols,
        tiles,
        explorer: Cell::at(explorer, cols),
        treasure: Cell::at(treasure, cols),
    })
}

/// The map turned or mirrored by a [symmetry](Placement::symmetry).
pub(super) fn turned(cave: &Cave, symmetry: u8) -> Cave {
    cut_out(cave, Placement::whole(cave.size(), symmetry))
}

/// The image of a rectangle of the map, which must hold the explorer and the treasure.
pub(super) fn cut_out(cave: &Cave, placement: Placement) -> Cave {
    let tile_at = |cell| cave.tile_at(placement.original(cell));
    from_fn(placement.image_size(), tile_at).expect("the rectangle holds both ends")
}

/// The map in the middle of a larger one that is otherwise all wall.
pub(super) fn framed(cave: &Cave, (rows, cols): Size) -> Cave {
    let (inner_rows, inner_cols) = cave.size();
    let top_margin = ((rows - inner_rows) / 2) as isize;
    let left_margin = ((cols - inner_cols) / 2) as isize;
    let tile_at = |cell: Cell| match cell.shifted((-top_margin, -left_margin), cave.size()) {
        Some(inner) => cave.tile_at(inner),
        None => Tile::Wall,
    };
    from_fn((rows, cols), tile_at).expect("the frame holds the whole map")
}

/// The map with another tile at this place in reading order. Neither the old tile nor the new one
/// may be the explorer or the treasure.
pub(super) fn with_tile(cave: &Cave, index: usize, tile: Tile) -> Cave {
    let mut changed = cave.clone();
    changed.tiles[index] = tile;
    changed
}

/// Moves an *end*, which is [`Tile::Explorer`] or [`Tile::Treasure`], to a cell and leaves floor
/// behind. It does nothing if an end is on that cell already.
pub(super) fn move_end(cave: &mut Cave, end: Tile, to: Cell) {
    if to == cave.explorer || to == cave.treasure {
        return;
    }
    let place = if end == Tile::Explorer {
        &mut cave.explorer
    } else {
        &mut cave.treasure
    };
    let from = std::mem::replace(place, to);
    cave.tiles[from.index(cave.cols)] = Tile::Floor;
    cave.tiles[to.index(cave.cols)] = end;
}

/// Every map that is one step simpler: with a row or a column less, with floor for a rock or a
/// wall, or with a wall for a rock. The larger changes come first.
pub(super) fn simplifications(cave: &Cave) -> impl Iterator<Item = Cave> {
    let (rows, cols) = cave.size();
    (0..rows)
        .filter_map(|row| without_row(cave, row))
        .chain((0..cols).filter_map(|col| without_col(cave, col)))
        .chain(each_replacement(cave, Tile::Rock, Tile::Floor))
        .chain(each_replacement(cave, Tile::Wall, Tile::Floor))
        .chain(each_replacement(cave, Tile::Rock, Tile::Wall))
}

/// `None` if the row holds an end.
fn without_row(cave: &Cave, removed: usize) -> Option<Cave> {
    let (rows, cols) = cave.size();
    from_fn((rows - 1, cols), |Cell { row, col }| {
        let old_row = if row < removed { row } else { row + 1 };
        cave.tile_at(Cell::new(old_row, col))
    })
}

/// `None` if the column holds an end.
fn without_col(cave: &Cave, removed: usize) -> Option<Cave> {
    let (rows, cols) = cave.size();
    from_fn((rows, cols - 1), |Cell { row, col }| {
        let old_col = if col < removed { col } else { col + 1 };
        cave.tile_at(Cell::new(row, old_col))
    })
}

/// Every map that has `new` in place of one tile `old`.
fn each_replacement(cave: &Cave, old: Tile, new: Tile) -> impl Iterator<Item = Cave> {
    (0..cave.tiles.len())
        .filter(move |&index| cave.tiles[index] == old)
        .map(move |index| with_tile(cave, index, new))
}
