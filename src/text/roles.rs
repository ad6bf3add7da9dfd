//! Gives the marks of a board their roles. This is the one table of conventions, for every job.
//!
//! A board has one mark for its floor and one for its walls, so the whole board decides: `X` is a wall beside `.`, but
//! beside `.` and `#` it is unknown. A mark that the table leaves unknown is refused, and [`Marks`] can say what it is.

use super::cells::{Grid, Spaces};
use super::marks::{Marks, Role, SPACE};
use super::sheet::{Sheet, Table, Usage};
use super::words::{cells, without_fraction};
use super::{Block, File, Form, InputError, Job, Note, Setting};

/// Marks that have their role wherever they stand.
const CAVE_MARKS: [(&str, Role); 5] = [
    ("0", Role::Floor),
    ("1", Role::Wall),
    ("2", Role::Start),
    ("3", Role::Target),
    ("4", Role::Rock),
];
const BOARD_MARKS: [(&str, Role); 4] = [
    (".", Role::Floor),
    ("#", Role::Wall),
    ("S", Role::Start),
    ("T", Role::Target),
];

/// Marks that have their role on a board that has no other mark for it.
const OTHER_FLOORS: [&str; 5] = ["O", "o", "_", "-", "·"];
const OTHER_WALLS: [&str; 7] = ["*", "X", "x", "%", "@", "W", "█"];
pub(crate) const OTHER_EMPTY_CELLS: [&str; 9] = ["0", "00", "_", "-", "-1", "x", "*", "@", SPACE];

/// Letters that mark a target rather than a start, the likeliest first: goal, finish, end.
const TARGET_LETTERS: &str = "TGFE";

/// What a job makes of marks.
pub(crate) struct Alphabet {
    pub job: Job,
    pub given: Marks,
    /// Whether the caller names the start and the target, whatever the board marks.
    pub has_given_ends: [bool; 2],
}

impl Alphabet {
    pub fn new(job: Job, given: Marks) -> Self {
        Self {
            job,
            given,
            has_given_ends: [false; 2],
        }
    }

    pub fn roles(&self) -> &'static [Role] {
        match self.job {
            Job::Cave => &[
                Role::Wall,
                Role::Floor,
                Role::Start,
                Role::Target,
                Role::Rock,
            ],
            Job::Route | Job::Paths => &[Role::Wall, Role::Floor, Role::Start, Role::Target],
            Job::Slide => &[Role::Wall, Role::Empty, Role::Single],
            Job::Dominoes | Job::Cycles => &[Role::Wall, Role::Floor],
        }
    }

    fn usual_marks(&self) -> &'static [(&'static str, Role)] {
        match self.job {
            Job::Cave => &CAVE_MARKS,
            Job::Route | Job::Paths => &BOARD_MARKS,
            _ => &BOARD_MARKS[..2],
        }
    }

    /// Whether some board of this job could have the mark.
    pub(super) fn could_be_mark(&self, mark: &str) -> bool {
        self.given.role_of(mark).is_some()
            || self.usual_marks().iter().any(|&(usual, _)| usual == mark)
            || (self.job != Job::Cave
                && (OTHER_FLOORS.contains(&mark) || OTHER_WALLS.contains(&mark)))
    }

    /// Whether every cell of a line could be a mark.
    pub(super) fn has_only_marks(&self, text: &str) -> bool {
        let is_usual = |byte: u8| {
            self.usual_marks()
                .iter()
                .any(|(mark, _)| mark.as_bytes()[0] == byte)
        };
        // The first test is the fast one for the usual row.
        text.bytes().all(is_usual)
            || cells(text).all(|cell| self.could_be_mark(&without_fraction(cell)))
    }

    /// Whether a text has a mark for the floor other than the space.
    pub(super) fn has_floor_mark(&self, text: &str) -> bool {
        let given = self
            .given
            .iter()
            .filter(|&(role, mark)| role == Role::Floor && mark != SPACE);
        let mut marks = [".", "0"].into_iter().chain(given.map(|(_, mark)| mark));
        // A single `O` or `o` may be an end.
        marks.any(|mark| text.contains(mark))
            || OTHER_FLOORS
                .iter()
                .any(|mark| text.matches(mark).nth(1).is_some())
    }

    fn may_have_space_as_floor(&self, block: &Block) -> bool {
        self.given.role_of(SPACE).is_some()
            || (self.job == Job::Route && !self.has_floor_mark(&block.text))
    }

    fn spaces(&self, block: &Block) -> Spaces {
        let has_floor_mark = || self.has_floor_mark(&block.text);
        match self.job {
            _ if self.given.role_of(SPACE).is_some() => Spaces::Given {
                has_floor_mark: has_floor_mark(),
            },
            Job::Cave => Spaces::Nowhere,
            _ if block.is_plain => Spaces::Nowhere,
            Job::Route if has_floor_mark() || self.given.names(Role::Floor) => Spaces::Nowhere,
            Job::Route => Spaces::Floor,
            _ => Spaces::Outline,
        }
    }

    /// Reads the next block of a file as a board, with the marks that the file gives it.
    pub fn read_next(
        &self,
        file: &mut File<'_>,
        most_cells: usize,
        notes: &mut Vec<Note>,
    ) -> Result<Sheet, InputError> {
        let block = file.block(None, false);
        let block = file.refuse_further_rows(block)?;
        let alphabet = Self {
            given: file.marks()?,
            ..*self
        };
        // A row that has its own start is a puzzle.
        let has_start = |row: &str| {
            cells(row).any(|cell| {
                alphabet.fixed_role(cell) == Some(Role::Start)
                    || cell.starts_with(char::is_uppercase)
            })
        };
        if block.len() == 1 && !(self.roles().contains(&Role::Start) && block.rows().all(has_start))
        {
            file.refuse_double_spacing(&block)?;
        }
        alphabet.read(block, most_cells, notes)
    }

    /// The board of a block, with a role for every cell.
    pub fn read(
        &self,
        mut block: Block,
        most_cells: usize,
        notes: &mut Vec<Note>,
    ) -> Result<Sheet, InputError> {
        self.given.check_roles(self.roles())?;
        if block.is_compacted() && self.may_have_space_as_floor(&block) {
            block.restore_separators();
        }
        let spaces = self.spaces(&block);
        let is_one_column = block.size.is_some_and(|size| size.cols == 1) && !block.is_plain;
        let space_role = if matches!(self.job, Job::Cave | Job::Route) {
            Role::Floor
        } else {
            Role::Wall
        };
        let grid = Grid::new(block, spaces, is_one_column, most_cells)
            .map_err(|error| error.naming_space(space_role))?;
        let table = Table::new(grid)?;
        let mut roles: Vec<_> = table
            .usages
            .iter()
            .map(|usage| self.fixed_role(&usage.mark))
            .collect();
        self.add_other_marks(&table, spaces, &mut roles);
        self.add_lettered_ends(&table.usages, &mut roles, notes);
        let mut known = Vec::new();
        for (usage, role) in table.usages.iter().zip(&roles) {
            known.push(role.ok_or_else(|| self.stray(&table, usage, &roles))?);
        }
        table.into_sheet(&known, self.job)
    }

    /// The role that is given to a mark, or its usual one. Whoever gives a usual mark another role has an alphabet of
    /// their own, so then nothing is assumed but a board's ends.
    pub(super) fn fixed_role(&self, mark: &str) -> Option<Role> {
        let usual = self.usual_marks();
        let is_contradicted = |&(mark, role): &(&str, Role)| {
            self.given.role_of(mark).is_some_and(|given| given != role)
        };
        let is_end =
            |role: Role| self.job != Job::Cave && matches!(role, Role::Start | Role::Target);
        let is_assumed = |role: &Role| is_end(*role) || !usual.iter().any(is_contradicted);
        let usual_role = usual
            .iter()
            .find(|&&(usual, _)| usual == mark)
            .map(|&(_, role)| role);
        self.given.role_of(mark).or(usual_role.filter(is_assumed))
    }

    /// Whether a blank line could be a row of cells that are spaces, in the grid of which `row` is one.
    pub(super) fn is_row_of_spaces(&self, blank: &str, row: &str) -> bool {
        let is_as_wide = blank.chars().count() >= row.trim_end_matches(' ').chars().count()
            || blank.contains([',', ';', '\t']);
        let may_be_floor =
            self.job == Job::Route && !self.has_floor_mark(row) && !blank.contains([',', ';']);
        !blank.is_empty() && (self.given.role_of(SPACE).is_some() || may_be_floor) && is_as_wide
    }

    fn add_other_marks(&self, table: &Table, spaces: Spaces, roles: &mut [Option<Role>]) {
        if self.job == Job::Cave {
            return;
        }
        let has = |roles: &[Option<Role>], role: Role| {
            roles.contains(&Some(role)) || self.given.names(role)
        };
        // A mark that stands once may be an end, unless others mark both.
        let may_be_end = self.roles().contains(&Role::Start)
            && !(has(roles, Role::Start) && has(roles, Role::Target));
        let letters = table
            .usages
            .iter()
            .filter(|usage| usage.is_lone_letter())
            .count();
        let is_sure = |usage: &Usage| usage.second.is_some() || !may_be_end || letters > 2;
        let only = |roles: &[Option<Role>], marks: &[&str]| {
            let is_candidate = |&at: &usize| {
                roles[at].is_none() && marks.contains(&table.usages[at].mark.as_str())
            };
            let mut candidates = (0..roles.len())
                .filter(is_candidate)
                .filter(|&at| is_sure(&table.usages[at]));
            candidates.next().filter(|_| candidates.next().is_none())
        };
        let position = |mark: &str| table.usages.iter().position(|usage| usage.mark == mark);
        // A row of dashes alone is a rule between puzzles.
        let is_rule = table.usages.len() == 1 && table.grid.size().0 == 1;
        if !has(roles, Role::Floor) && !is_rule {
            let floor = if spaces == Spaces::Floor {
                position(SPACE)
            } else {
                None
            };
            floor
                .or_else(|| only(roles, &OTHER_FLOORS))
                .into_iter()
                .for_each(|at| roles[at] = Some(Role::Floor));
        }
        // On a board with no floor, such marks may as well draw the cells.
        if roles.contains(&Some(Role::Floor)) && !has(roles, Role::Wall) {
            only(roles, &OTHER_WALLS)
                .into_iter()
                .for_each(|at| roles[at] = Some(Role::Wall));
        }
        if self.job != Job::Route {
            let outside = position(SPACE).filter(|_| roles.contains(&Some(Role::Floor)));
            for at in position("*").into_iter().chain(outside) {
                roles[at].get_or_insert(Role::Wall);
            }
        }
    }

    /// Any two letters that stand once are the ends. The way is as long from either, so the order shows only in a plan.
    fn add_lettered_ends(
        &self,
        usages: &[Usage],
        roles: &mut [Option<Role>],
        notes: &mut Vec<Note>,
    ) {
        let is_end = |&at: &usize| match roles[at] {
            None => usages[at].is_lone_letter() && !OTHER_WALLS.contains(&usages[at].mark.as_str()),
            Some(role) => matches!(role, Role::Start | Role::Target),
        };
        let mut ends: Vec<usize> = (0..roles.len()).filter(is_end).collect();
        if !matches!(self.job, Job::Route | Job::Paths)
            || ends.len() != 2
            || ends.iter().all(|&at| roles[at].is_some())
        {
            return;
        }
        let letter = |at: usize| usages[at].mark.to_ascii_uppercase();
        ends.sort_by_key(|&at| {
            let target_rank = TARGET_LETTERS
                .find(&letter(at))
                .map(|rank| TARGET_LETTERS.len() - rank);
            (
                roles[at] == Some(Role::Target),
                roles[at] != Some(Role::Start) && letter(at) != "S",
                target_rank,
                letter(at),
            )
        });
        // Who names an end on a board with an unusual letter may mean that letter as an obstacle.
        let is_usual = [
            letter(ends[0]) == "S",
            TARGET_LETTERS.contains(&letter(ends[1])),
        ];
        if (0..2)
            .any(|end| self.has_given_ends[end] && roles[ends[end]].is_none() && !is_usual[end])
        {
            return;
        }
        roles[ends[0]] = Some(Role::Start);
        roles[ends[1]] = Some(Role::Target);
        let [start, target] = [ends[0], ends[1]].map(|at| &usages[at].mark);
        notes.push(Note::new(format!(
            "{start} is taken as the start and {target} as the target"
        )));
    }

    /// The error for a mark without a role.
    fn stray(&self, table: &Table, usage: &Usage, roles: &[Option<Role>]) -> InputError {
        let mark = usage.mark.as_str();
        let legend = match self.job {
            Job::Cave => "0 floor, 1 wall, 2 explorer, 3 treasure or 4 rock",
            Job::Route => ". free, # forbidden, and S and T or any two letters for the ends",
            Job::Paths => ". free, # forbidden, or S and T for the ends",
            _ => ". free, or # forbidden",
        };
        let refuse = |message: String| table.error(usage.first, message);
        if mark.contains(char::REPLACEMENT_CHARACTER) {
            return refuse("bytes that are not UTF-8 text: save the file as UTF-8".into());
        } else if table.grid.block.form != Form::Array
            && mark.chars().nth(1).is_some()
            && mark
                .chars()
                .filter(|ch| self.could_be_mark(&ch.to_string()))
                .nth(1)
                .is_some()
        {
            return refuse(format!(
                "{mark:?} is no cell: put each row on a line of its own"
            ))
            .settled_by_marks(Role::Wall.given_to(mark));
        }
        let error = match mark.parse::<char>() {
            Ok(ch) => refuse(format!("a stray character {ch:?}: expected {legend}")),
            Err(_) => refuse(format!("a stray value {mark}: expected {legend}")),
        };
        let is_binary =
            |usage: &Usage| matches!(usage.mark.as_str(), "0" | "1") || usage.is_lone_letter();
        if self.job != Job::Cave
            && self.given.is_empty()
            && mark.starts_with(['0', '1'])
            && table.usages.iter().all(is_binary)
        {
            return error.settled_by(Setting::Free);
        }
        let lacks = |role: &Role| self.roles().contains(role) && !roles.contains(&Some(*role));
        let looks_like_a_wall = OTHER_WALLS.contains(&mark);
        let ends = if TARGET_LETTERS.contains(mark) {
            [Role::Target, Role::Start]
        } else {
            [Role::Start, Role::Target]
        };
        let likely = match usage.second {
            _ if mark == SPACE => Some(Role::Floor),
            None if !(looks_like_a_wall && lacks(&Role::Wall)) => ends.into_iter().find(lacks),
            _ => Some(Role::Floor).filter(|role| lacks(role) && !looks_like_a_wall),
        };
        error.settled_by_marks(likely.unwrap_or(Role::Wall).given_to(mark))
    }
}
