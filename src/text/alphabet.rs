//! The marks that each job's boards may have. This is the one table of conventions.
//!
//! A mark is *given* if the caller or the file says what it means, *usual* if it has its role
//! wherever it stands, and one of the *other* marks if it has its role only on a board with no
//! better mark for that. The questions here are about one mark or one line. Those that need the
//! whole board are in [`super::roles`].

use super::words::{cells, without_fraction};
use super::{Job, Marks, Role, SPACE};

const CAVE_MARKS: [(&str, Role); 5] = [
    ("0", Role::Floor),
    ("1", Role::Wall),
    ("2", Role::Start),
    ("3", Role::Target),
    ("4", Role::Rock),
];
const MARKS_WITH_ENDS: [(&str, Role); 4] = [
    (".", Role::Floor),
    ("#", Role::Wall),
    ("S", Role::Start),
    ("T", Role::Target),
];
const MARKS_WITHOUT_ENDS: [(&str, Role); 2] = [(".", Role::Floor), ("#", Role::Wall)];

pub(super) const OTHER_FLOORS: [&str; 5] = ["O", "o", "_", "-", "·"];
pub(super) const OTHER_WALLS: [&str; 7] = ["*", "X", "x", "%", "@", "W", "█"];
pub(crate) const OTHER_EMPTY_CELLS: [&str; 9] = ["0", "00", "_", "-", "-1", "x", "*", "@", SPACE];

/// The marks of one job, with those that the caller and the file give.
pub(crate) struct Alphabet {
    pub job: Job,
    pub given: Marks,
    /// Whether the caller names the start, and the target, whatever the board marks.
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

    /// The roles that a mark can have in this job.
    pub fn roles(&self) -> &'static [Role] {
        use Role::{Empty, Floor, Rock, Single, Start, Target, Wall};
        match self.job {
            Job::Cave => &[Wall, Floor, Start, Target, Rock],
            Job::Route | Job::Paths => &[Wall, Floor, Start, Target],
            Job::Slide => &[Wall, Empty, Single],
            Job::Dominoes | Job::Cycles => &[Wall, Floor],
        }
    }

    /// Whether this job's boards may mark a start and a target.
    pub(super) fn has_ends(&self) -> bool {
        self.roles().contains(&Role::Start)
    }

    fn usual_marks(&self) -> &'static [(&'static str, Role)] {
        match self.job {
            Job::Cave => &CAVE_MARKS,
            Job::Route | Job::Paths => &MARKS_WITH_ENDS,
            Job::Slide | Job::Dominoes | Job::Cycles => &MARKS_WITHOUT_ENDS,
        }
    }

    fn usual_role(&self, mark: &str) -> Option<Role> {
        let (_, role) = self
            .usual_marks()
            .iter()
            .find(|(usual, _)| *usual == mark)?;
        Some(*role)
    }

    /// The role that a mark has on any board: the given one, or else its usual one.
    ///
    /// Whoever gives a usual mark another role has an alphabet of their own. Then no usual role is
    /// assumed, but for `S` and `T`.
    pub(super) fn fixed_role(&self, mark: &str) -> Option<Role> {
        if let Some(given) = self.given.role_of(mark) {
            return Some(given);
        }
        let role = self.usual_role(mark)?;
        let is_lettered_end = self.job != Job::Cave && role.is_end();
        (is_lettered_end || !self.redefines_usual_mark()).then_some(role)
    }

    fn redefines_usual_mark(&self) -> bool {
        let is_redefined = |&(mark, usual): &(&str, Role)| {
            self.given.role_of(mark).is_some_and(|given| given != usual)
        };
        self.usual_marks().iter().any(is_redefined)
    }

    /// Whether the mark is a given one, a usual one or one of the others.
    pub(super) fn could_be_mark(&self, mark: &str) -> bool {
        self.given.role_of(mark).is_some()
            || self.usual_role(mark).is_some()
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
        // The first test is only a faster way to the answer for the usual row.
        text.bytes().all(is_usual)
            || cells(text).all(|cell| self.could_be_mark(&without_fraction(cell)))
    }

    /// Whether a text has a mark for the floor other than the space.
    pub(super) fn has_floor_mark(&self, text: &str) -> bool {
        let is_given_floor_in_text = |(role, mark): (Role, &str)| {
            role == Role::Floor && mark != SPACE && text.contains(mark)
        };
        // These must stand twice, since a single `O` or `o` may be an end.
        let stands_twice = |mark: &&str| text.matches(mark).nth(1).is_some();
        text.contains('.')
            || text.contains('0')
            || self.given.iter().any(is_given_floor_in_text)
            || OTHER_FLOORS.iter().any(stands_twice)
    }

    /// Whether the caller or the file gives the space a role.
    pub(super) fn has_given_space(&self) -> bool {
        self.given.role_of(SPACE).is_some()
    }

    /// Whether a `blank` line could be a row of cells that are all spaces, in one grid with `row`.
    pub(super) fn is_row_of_spaces(&self, blank: &str, row: &str) -> bool {
        let is_as_wide = blank.chars().count() >= row.trim_end_matches(' ').chars().count()
            || blank.contains([',', ';', '\t']);
        // A line of commas is how a spreadsheet saves the empty row between two boards.
        let may_be_floor =
            self.job == Job::Route && !self.has_floor_mark(row) && !blank.contains([',', ';']);
        !blank.is_empty() && is_as_wide && (self.has_given_space() || may_be_floor)
    }
}

/// Whether a mark could be the blank among numbered tiles.
pub(crate) fn is_blank(mark: &str, alphabet: &Alphabet) -> bool {
    if alphabet.given.has_role(Role::Empty) {
        return alphabet.given.role_of(mark) == Some(Role::Empty);
    }
    mark == "." || OTHER_EMPTY_CELLS.contains(&mark)
}
