//! What the caller or the file says that the marks of a grid mean.
//!
//! A *mark* is the text of one cell, such as `#` or `-1`, and its *role* is what it means, such as
//! a wall.

use std::fmt;
use std::str::FromStr;

use super::InputError;

/// The mark of a cell that is drawn as a space, or left empty in a table.
pub(crate) const SPACE: &str = " ";

/// How that mark is written in `floor=space`.
const WORD_FOR_SPACE: &str = "space";

/// What a mark can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Wall,
    Floor,
    Start,
    Target,
    Rock,
    /// The empty cell among sliding blocks.
    Empty,
    /// A mark whose every cell is a sliding block of its own.
    Single,
}

impl Role {
    const ALL: [Self; 7] = [
        Self::Wall,
        Self::Floor,
        Self::Start,
        Self::Target,
        Self::Rock,
        Self::Empty,
        Self::Single,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Start => "start",
            Self::Target => "target",
            Self::Rock => "rock",
            Self::Empty => "empty",
            Self::Single => "single",
        }
    }

    fn called(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|role| role.name().eq_ignore_ascii_case(name))
    }

    /// Whether it is the start or the target.
    pub(super) fn is_end(self) -> bool {
        matches!(self, Self::Start | Self::Target)
    }

    /// The text that gives this role to `mark`, such as `wall=X`.
    pub fn given_to(self, mark: &str) -> String {
        let mark = if mark == SPACE { WORD_FOR_SPACE } else { mark };
        format!("{}={mark}", self.name())
    }
}

impl InputError {
    /// Completes an error about a space where a cell should be, with the role that the space likely
    /// has. Only the job knows that, so such an error comes with the bare space as its example. Any
    /// other error stays as it is.
    pub(crate) fn naming_space(self, role: Role) -> Self {
        if self.example() == Some(SPACE) {
            self.settled_by_marks(role.given_to(SPACE))
        } else {
            self
        }
    }
}

/// Which digit is a free cell in a grid of 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FreeDigit {
    /// 0 is free and 1 forbidden.
    Zero,
    /// 1 is free and 0 forbidden.
    One,
}

/// The meaning of marks that are not the usual ones. It parses from, and displays as,
/// `wall=X,floor=space`.
///
/// The roles are `wall`, `floor`, `start`, `target` and `rock`, and for sliding blocks `wall`,
/// `empty` and `single`. A role may have several marks, a mark may be longer than one character,
/// and the word `space` stands for a space.
///
/// ```
/// use gridwit::route::{Map, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.marks = "wall=-1,floor=0,start=1,target=2".parse()?;
/// let map = Map::read_with("[[1, 0], [-1, 2]]".as_bytes(), options).next().unwrap().puzzle?;
/// assert_eq!(map.to_string(), "S.\n#T\n");
/// # Ok::<(), gridwit::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks(Vec<(Role, String)>);

impl Marks {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Role, &str)> {
        self.0.iter().map(|(role, mark)| (*role, mark.as_str()))
    }

    pub(crate) fn role_of(&self, mark: &str) -> Option<Role> {
        self.iter()
            .find(|&(_, given)| given == mark)
            .map(|(role, _)| role)
    }

    /// Whether some mark has this role.
    pub(crate) fn has_role(&self, role: Role) -> bool {
        self.iter().any(|(given, _)| given == role)
    }

    /// These marks together with `others`. Where both have a mark, these win.
    pub(crate) fn over(&self, others: &Self) -> Self {
        let kept = others
            .0
            .iter()
            .filter(|(_, mark)| self.role_of(mark).is_none());
        Self(self.0.iter().chain(kept).cloned().collect())
    }

    /// These marks, and the two digits if one of them is said to be free.
    pub(crate) fn with_free(&self, free: Option<FreeDigit>) -> Self {
        let (floor, wall) = match free {
            None => return self.clone(),
            Some(FreeDigit::Zero) => ("0", "1"),
            Some(FreeDigit::One) => ("1", "0"),
        };
        let digits = vec![(Role::Floor, floor.into()), (Role::Wall, wall.into())];
        self.over(&Self(digits))
    }

    /// Refuses a role that is none of a job's `roles`.
    pub(crate) fn check_roles(&self, roles: &[Role]) -> Result<(), InputError> {
        for (role, _) in self.iter() {
            if !roles.contains(&role) {
                return Err(InputError::new(format!(
                    "this job has no role called {}: its roles are {}",
                    role.name(),
                    names_of(roles)
                )));
            }
        }
        Ok(())
    }
}

fn names_of(roles: &[Role]) -> String {
    let names: Vec<&str> = roles.iter().map(|role| role.name()).collect();
    names.join(", ")
}

/// The role and the mark of one `ROLE=MARK`.
fn parse_assignment(text: &str) -> Option<(Role, &str)> {
    let (name, mark) = text.split_once('=')?;
    let role = Role::called(name.trim())?;
    match mark.trim() {
        _ if mark.is_empty() => None,
        "" | WORD_FOR_SPACE => Some((role, SPACE)),
        mark => Some((role, mark)),
    }
}

impl FromStr for Marks {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut marks = Self::default();
        if text.is_empty() {
            return Ok(marks);
        }
        for assignment in text.split(',') {
            let Some((role, mark)) = parse_assignment(assignment) else {
                return Err(InputError::new(format!(
                    "expected ROLE=MARK, such as wall=X, with a role from {}",
                    names_of(&Role::ALL)
                )));
            };
            match marks.role_of(mark) {
                None => marks.0.push((role, mark.into())),
                Some(earlier) if earlier == role => {}
                Some(_) => {
                    let message = format!("the mark {mark:?} is given two roles");
                    return Err(InputError::new(message));
                }
            }
        }
        Ok(marks)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<String> = self
            .iter()
            .map(|(role, mark)| role.given_to(mark))
            .collect();
        f.write_str(&pairs.join(","))
    }
}
