//! Additive pattern databases: a lower bound on the steps that numbered tiles still need.
//!
//! The tiles are parted into disjoint *groups*. A *placement* of a group says on which cell each of
//! its tiles is. The group's *table* holds, for every placement, the fewest steps of the group's
//! own tiles that take them to their homes (see `tile_board.rs`). The other tiles move for free.
//! With one tile in each group, this is the Manhattan distance.
//!
//! # Invariant
//!
//! A step moves one tile, so it counts for one group only. The sum of the groups' distances
//! therefore never exceeds the steps that the position really needs.
//!
//! # Example
//!
//! Take the group of tiles 1 and 2, on a board of six cells.
//!
//! ```text
//! position: 2 1 3      goal: 1 2 3      cells: 0 1 2
//!           5 4 .            4 5 .             3 4 5
//! ```
//!
//! A placement's index has one digit for each tile, in base 6. With tile 1 as the low digit, this
//! one is 1 + 6 * 0. Each tile is one step from home, but they cannot pass each other in the row.
//! One has to leave it and come back, so the table holds at least 4.
//!
//! # Symmetry
//!
//! It is used twice. Groups that are reflections or rotations of each other share one table. And
//! each position is looked up in two [`View`]s, of which the larger sum counts.

use super::group_table;
use super::move_pruning::PruningAutomaton;
use super::tile_board::TileBoard;
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// Building the table for a group of several tiles needs a set of cells to fit one word.
pub(super) const MOST_CELLS_FOR_GROUPS: usize = 64;

/// Move pruning bars sequences of up to this many steps for each tile of a group. Finding those
/// then stays a small part of building the database.
const PRUNED_STEPS_PER_TILE: usize = 2;

/// One way to turn a position into an index for each group's table.
///
/// The first view takes the position as it is. The second first applies a symmetry of the board
/// that leaves the blank's home where it is. That gives a position which is as far from the goal,
/// but whose tiles fall into other groups, so its sum may be larger. On a board with no such
/// symmetry, the two views are the same.
pub(super) struct View {
    /// For each tile, by its home, the group that it counts for.
    pub group_of_tile: Vec<u8>,
    /// At `tile * cells + cell`: what that tile on that cell adds to its group's index. The blank
    /// adds nothing.
    pub index_terms: Vec<u32>,
}

/// The tables for one board and one size of group.
pub(super) struct PatternDatabase {
    pub board: TileBoard,
    /// The number of tiles in a group. The last group may have fewer.
    pub group_size: usize,
    pub views: [View; 2],
    /// For each group, where its table begins in `distances`.
    pub table_starts: Vec<u32>,
    /// All tables, one after the other.
    pub distances: Vec<u8>,
    /// It is kept here because it is built, grown and cached together with the tables.
    pub automaton: PruningAutomaton,
}

/// A table that has been built.
struct BuiltTable {
    /// The homes of the group that it was built for, in the order of the index's digits.
    homes: Vec<usize>,
    start: u32,
}

impl PatternDatabase {
    /// The most bytes that the tables for this size of group take. Returns `None` if their indices
    /// would not fit 32 bits.
    pub fn most_bytes(board: TileBoard, group_size: usize) -> Option<u32> {
        let cells = board.cells as u32;
        let tiles = cells - 1;
        let group_size = group_size as u32;
        let full_groups = cells
            .checked_pow(group_size)?
            .checked_mul(tiles / group_size)?;
        let last_group = cells.pow(tiles % group_size);
        full_groups.checked_add(last_group)
    }

    /// About how many placements building the tables visits.
    pub fn placements(board: TileBoard, group_size: usize) -> u64 {
        let per_group: u64 = (0..group_size)
            .map(|placed| (board.cells - placed) as u64)
            .product();
        let full_groups = (board.cells - 1) / group_size;
        per_group * full_groups as u64
    }

    /// Builds the tables. Groups of several tiles need at most [`MOST_CELLS_FOR_GROUPS`].
    pub fn new(board: TileBoard, group_size: usize, budget: &Budget) -> Result<Self, Limit> {
        let symmetries = board.symmetries();
        let mut memory = budget.reserve_nothing();
        let mut view = View::empty(board);
        let mut table_starts = Vec::new();
        let mut distances = Vec::new();
        let mut tables = Vec::new();
        for (number, group) in (0..).zip(groups(board, group_size)) {
            if table_for(&group, &tables, &symmetries).is_none() {
                let start = distances.len();
                let length = board.cells.pow(group.len() as u32);
                memory.grow(length)?;
                distances.reserve_exact(length);
                distances.resize(start + length, 0);
                group_table::fill(board, &group, &mut distances[start..], budget)?;
                tables.push(BuiltTable {
                    homes: group.clone(),
                    start: start as u32,
                });
            }
            let (table, symmetry) = table_for(&group, &tables, &symmetries).expect("it was built");
            view.add_group(number, &group, table, symmetry);
            table_starts.push(table.start);
        }

        let symmetry = symmetries
            .iter()
            .rfind(|images| images[board.blank_home] == board.blank_home)
            .expect("the identity leaves the blank's home where it is");
        let second_view = view.after_symmetry(symmetry);
        Ok(Self {
            board,
            group_size,
            views: [view, second_view],
            table_starts,
            distances,
            automaton: PruningAutomaton::new(PRUNED_STEPS_PER_TILE * group_size, budget)?,
        })
    }

    /// The memory that it counts for. All but the tables is small.
    pub fn bytes(&self) -> usize {
        self.distances.len()
    }

    pub fn group_count(&self) -> usize {
        self.table_starts.len()
    }
}

impl View {
    fn empty(board: TileBoard) -> Self {
        Self {
            group_of_tile: vec![0; board.cells],
            index_terms: vec![0; board.cells * board.cells],
        }
    }

    /// Lets a group be looked up in `table`. `symmetry` maps the group's homes onto the table's.
    fn add_group(&mut self, number: u8, group: &[usize], table: &BuiltTable, symmetry: &[usize]) {
        let cells = symmetry.len();
        for &tile in group {
            let digit = table
                .homes
                .iter()
                .position(|&home| home == symmetry[tile])
                .expect("the table is for the group's image");
            let digit_weight = cells.pow(digit as u32);
            self.group_of_tile[tile] = number;
            for (cell, &image) in symmetry.iter().enumerate() {
                self.index_terms[tile * cells + cell] = (image * digit_weight) as u32;
            }
        }
    }

    /// The view that applies a symmetry to the tiles and the cells, and then looks up like this
    /// one.
    fn after_symmetry(&self, symmetry: &[usize]) -> Self {
        let cells = symmetry.len();
        let mut group_of_tile = Vec::with_capacity(cells);
        let mut index_terms = Vec::with_capacity(cells * cells);
        for &tile in symmetry {
            group_of_tile.push(self.group_of_tile[tile]);
            for &cell in symmetry {
                index_terms.push(self.index_terms[tile * cells + cell]);
            }
        }
        Self {
            group_of_tile,
            index_terms,
        }
    }
}

/// A table that serves a group, with the symmetry that maps the group's homes onto the table's.
fn table_for<'t>(
    group: &[usize],
    tables: &'t [BuiltTable],
    symmetries: &'t [Vec<usize>],
) -> Option<(&'t BuiltTable, &'t [usize])> {
    for table in tables {
        for symmetry in symmetries {
            let is_in_table = |&home: &usize| table.homes.contains(&symmetry[home]);
            if table.homes.len() == group.len() && group.iter().all(is_in_table) {
                return Some((table, symmetry));
            }
        }
    }
    None
}

/// Parts the tiles, by their homes, into groups of `size`.
///
/// A table gains most where its tiles get in each other's way, so groups should be compact. The
/// homes are put in a line that snakes through bands two columns wide, and takes the row of the
/// blank's home last. Then that line is cut up. For the 15-puzzle, groups of six are:
///
/// ```text
/// a a b b
/// a a b b
/// a a b b
/// c c c .
/// ```
fn groups(board: TileBoard, size: usize) -> Vec<Vec<usize>> {
    const BAND_WIDTH: usize = 2;
    let blank_row = Cell::at(board.blank_home, board.cols).row;
    let mut homes: Vec<usize> = (0..board.cells)
        .filter(|&home| home != board.blank_home)
        .collect();
    homes.sort_by_key(|&home| {
        let Cell { row, col } = Cell::at(home, board.cols);
        if row == blank_row {
            let after_every_band = board.cols;
            return (after_every_band, -(col as isize), 0);
        }
        // Even bands run away from the blank's row, and odd ones back towards it.
        let band = col / BAND_WIDTH;
        let rows_away = row.abs_diff(blank_row) as isize;
        let along_band = if band.is_multiple_of(2) {
            rows_away
        } else {
            -rows_away
        };
        (band, along_band, col)
    });
    homes.chunks(size).map(<[usize]>::to_vec).collect()
}
