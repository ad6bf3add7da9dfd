//! Changes to a map.

use fastrand::Rng;

use crate::Cell;
use crate::cave::{Cave, Tile};
use crate::grid::Placement;

/// The map of that size with these tiles; `None` if it lacks the explorer or the treasure.
pub(super) fn drawn((rows, cols): (usize, usize), tile: impl FnMut(Cell) -> Tile) -> Option<Cave> {
    let tiles: Vec<Tile> = (0..rows * cols)
        .map(|index| Cell::at(index, cols))
        .map(tile)
        .collect();
    let find = |wanted| {
        tiles
            .iter()
            .position(|&tile| tile == wanted)
            .map(|index| Cell::at(index, cols))
    };
    Some(Cave {
        cols,
        explorer: find(Tile::Explorer)?,
        treasure: find(Tile::Treasure)?,
        tiles,
    })
}

pub(super) fn turned(cave: &Cave, symmetry: u8) -> Cave {
    placed(
        cave,
        Placement {
            corner: Cell::new(0, 0),
            size: cave.size(),
            symmetry,
        },
    )
}

/// The image of a rectangle that holds both ends.
pub(super) fn placed(cave: &Cave, placement: Placement) -> Cave {
    drawn(placement.image_size(), |cell| {
        cave.tiles[placement.original(cell).index(cave.cols)]
    })
    .expect("the rectangle holds both ends")
}

/// The map in the middle of a larger one of wall.
pub(super) fn framed(cave: &Cave, (rows, cols): (usize, usize)) -> Cave {
    let margin = |outer: usize, inner: usize| -((outer - inner) as isize / 2);
    let shift = (margin(rows, cave.size().0), margin(cols, cave.cols));
    let tile = |cell: Cell| {
        cell.shifted(shift, cave.size())
            .map_or(Tile::Wall, |cell| cave.tiles[cell.index(cave.cols)])
    };
    drawn((rows, cols), tile).expect("the frame holds the whole map")
}

/// The map with one cell changed, which holds neither end.
pub(super) fn with_tile(cave: &Cave, index: usize, tile: Tile) -> Cave {
    let mut changed = cave.clone();
    changed.tiles[index] = tile;
    changed
}

/// Every map that has a row or a column less, a rock or a wall less, or a wall for a rock.
pub(super) fn simpler(cave: &Cave) -> impl Iterator<Item = Cave> {
    let (rows, cols) = cave.size();
    let skip = |at: usize, gap: usize| at + usize::from(at >= gap);
    let without = move |size, row_gap, col_gap| {
        drawn(size, |Cell { row, col }| {
            cave.tiles[Cell::new(skip(row, row_gap), skip(col, col_gap)).index(cols)]
        })
    };
    let lower = (0..rows).filter_map(move |gap| without((rows - 1, cols), gap, cols));
    let narrower = (0..cols).filter_map(move |gap| without((rows, cols - 1), rows, gap));
    let changes = [
        (Tile::Rock, Tile::Floor),
        (Tile::Wall, Tile::Floor),
        (Tile::Rock, Tile::Wall),
    ];
    let plainer = changes.into_iter().flat_map(move |(old, new)| {
        (0..rows * cols)
            .filter(move |&index| cave.tiles[index] == old)
            .map(move |index| with_tile(cave, index, new))
    });
    lower.chain(narrower).chain(plainer)
}

/// The map with that end moved to a cell, unless an end is there.
pub(super) fn with_end(mut cave: Cave, end: Tile, cell: Cell) -> Cave {
    if cell != cave.explorer && cell != cave.treasure {
        let left = std::mem::replace(
            if end == Tile::Explorer {
                &mut cave.explorer
            } else {
                &mut cave.treasure
            },
            cell,
        );
        (
            cave.tiles[left.index(cave.cols)],
            cave.tiles[cell.index(cave.cols)],
        ) = (Tile::Floor, end);
    }
    cave
}

/// Changes a few cells near one another.
pub(super) fn mutated(cave: Cave, rng: &mut Rng) -> Cave {
    let cell = Cell::at(rng.u32(..cave.tiles.len() as u32) as usize, cave.cols);
    mutated_at(cave, cell, rng)
}

pub(super) fn mutated_at(mut cave: Cave, mut cell: Cell, rng: &mut Rng) -> Cave {
    let (size, cols) = (cave.size(), cave.cols);
    for _ in 0..rng.u32(1..=3) {
        let near = cell
            .shifted((rng.i32(-1..=1) as isize, rng.i32(-1..=1) as isize), size)
            .unwrap_or(cell);
        let (here, there) = (cell.index(cols), near.index(cols));
        match (cave.tiles[here], rng.u32(..8)) {
            (Tile::Explorer | Tile::Treasure, _) | (_, 0..2) => cave.tiles.swap(here, there),
            (Tile::Floor | Tile::Rock, 2) => cave.tiles[here] = Tile::Wall,
            (Tile::Floor, _) | (Tile::Wall, 2..5) => cave.tiles[here] = Tile::Rock,
            _ => cave.tiles[here] = Tile::Floor,
        }
        for moved in [cell, near] {
            match cave.tiles[moved.index(cols)] {
                Tile::Explorer => cave.explorer = moved,
                Tile::Treasure => cave.treasure = moved,
                _ => {}
            }
        }
        cell = near;
    }
    cave
}
