//! The last step of reading: gives the marks of a board their roles.
//!
//! A board has one mark for its floor and one for its walls, so the whole board decides. In `S.X`
//! above `..T`, the `X` is a wall, because the board has its ends and no other wall. Above `#.T` it
//! has no role, and the board is refused until `--marks` says what it is.
//!
//! [`mark_table`] lists the marks that a board has, [`inference`] finds a role for each, and
//! [`stray`] words the error for one that is left without. The result is a [`Sheet`].

mod inference;
mod mark_table;
mod sheet;
mod stray;

use self::mark_table::MarkTable;
pub(crate) use self::sheet::Sheet;
use super::words::cells;
use super::{Alphabet, CellGrid, InputError, Job, Note, PuzzleFile, Role, RowBlock, Spaces};

impl Alphabet {
    /// Reads the next block of a file as a board, with the marks that the file gives it.
    pub fn read_next(
        &self,
        file: &mut PuzzleFile<'_>,
        most_cells: usize,
        notes: &mut Vec<Note>,
    ) -> Result<Sheet, InputError> {
        let block = file.read_block(None, false);
        let block = file.refuse_further_rows(block)?;
        let alphabet = Self {
            given: file.marks()?,
            ..*self
        };
        // A single row that has a start of its own is a puzzle, not part of a double-spaced one.
        if block.len() == 1 && !block.rows().all(|row| alphabet.may_mark_start(row)) {
            file.refuse_double_spacing(&block)?;
        }
        alphabet.read(block, most_cells, notes)
    }

    /// The board of a block, with a role for every cell.
    pub fn read(
        &self,
        block: RowBlock,
        most_cells: usize,
        notes: &mut Vec<Note>,
    ) -> Result<Sheet, InputError> {
        self.given.check_roles(self.roles())?;
        let (grid, spaces) = self.split_into_cells(block, most_cells)?;
        let table = MarkTable::new(grid)?;
        let roles = inference::infer_roles(self, &table, spaces, notes);
        let mut known_roles = Vec::new();
        for (usage, role) in table.usages.iter().zip(&roles) {
            match role {
                Some(role) => known_roles.push(*role),
                None => return Err(stray::error(self, &table, usage, &roles)),
            }
        }
        Sheet::from_table(table, &known_roles, self.job)
    }

    /// Whether a row has the start's mark, or a capital letter that could be it.
    fn may_mark_start(&self, row: &str) -> bool {
        let may_be_start = |cell: &str| {
            self.fixed_role(cell) == Some(Role::Start) || cell.starts_with(char::is_uppercase)
        };
        self.has_ends() && cells(row).any(may_be_start)
    }

    /// The rectangle of a block, and where its spaces were allowed to be cells.
    fn split_into_cells(
        &self,
        mut block: RowBlock,
        most_cells: usize,
    ) -> Result<(CellGrid, Spaces), InputError> {
        // The block took the spaces of `# # #` for separators, but here they may be floor.
        if block.has_dropped_separators() && self.may_have_space_as_floor(&block) {
            block.spell_out();
        }
        let spaces = self.spaces_of(&block);
        let is_one_column = block.size.is_some_and(|size| size.cols == 1) && !block.is_plain();
        let likely_role_of_space = match self.job {
            Job::Cave | Job::Route => Role::Floor,
            _ => Role::Wall,
        };
        let grid = CellGrid::new(block, spaces, is_one_column, most_cells)
            .map_err(|error| error.naming_space(likely_role_of_space))?;
        Ok((grid, spaces))
    }

    fn may_have_space_as_floor(&self, block: &RowBlock) -> bool {
        self.has_given_space() || (self.job == Job::Route && !self.has_floor_mark(block.text()))
    }

    /// Where a space may be a cell of this block.
    fn spaces_of(&self, block: &RowBlock) -> Spaces {
        let has_floor_mark = || self.has_floor_mark(block.text());
        if self.has_given_space() {
            return Spaces::Given {
                has_floor_mark: has_floor_mark(),
            };
        }
        match self.job {
            _ if block.is_plain() => Spaces::Nowhere,
            Job::Cave => Spaces::Nowhere,
            Job::Route if has_floor_mark() || self.given.has_role(Role::Floor) => Spaces::Nowhere,
            Job::Route => Spaces::Floor,
            _ => Spaces::Outline,
        }
    }
}
