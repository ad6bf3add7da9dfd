//! What the caller says that the marks of a grid mean.

use std::fmt;
use std::str::FromStr;

use super::InputError;

/// The mark of a cell that is drawn as a space, or left empty in a table.
pub(crate) const SPACE: &str = " ";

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
        [
            "wall", "floor", "start", "target", "rock", "empty", "single",
        ][self as usize]
    }

    /// The text that gives this role to `mark`, such as `wall=X`.
    pub fn given_to(self, mark: &str) -> String {
        format!(
            "{}={}",
            self.name(),
            if mark == SPACE { "space" } else { mark }
        )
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

/// The meaning of marks that are not the usual ones. It parses from, and displays as, `wall=X,floor=space`.
///
/// The roles are `wall`, `floor`, `start`, `target` and `rock`, and for sliding blocks `wall`, `empty` and `single`. A
/// role may have several marks, a mark may be longer than one character, and the word `space` stands for a space.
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

    pub(crate) fn names(&self, role: Role) -> bool {
        self.iter().any(|(given, _)| given == role)
    }

    /// These marks, and those of `others` to which they give no role.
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
        self.over(&Self(vec![
            (Role::Floor, floor.into()),
            (Role::Wall, wall.into()),
        ]))
    }

    /// Refuses a role that is none of a job's `roles`.
    pub(crate) fn check_roles(&self, roles: &[Role]) -> Result<(), InputError> {
        match self.iter().find(|(role, _)| !roles.contains(role)) {
            None => Ok(()),
            Some((role, _)) => {
                let message = format!(
                    "this job has no role called {}: its roles are {}",
                    role.name(),
                    list(roles)
                );
                Err(InputError::new(message))
            }
        }
    }
}

fn list(roles: &[Role]) -> String {
    roles
        .iter()
        .map(|role| role.name())
        .collect::<Vec<_>>()
        .join(", ")
}

impl FromStr for Marks {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut marks = Self::default();
        for pair in text.split(',').filter(|_| !text.is_empty()) {
            let (name, mark) = pair.split_once('=').unwrap_or((pair, ""));
            let role = Role::ALL
                .into_iter()
                .find(|role| role.name().eq_ignore_ascii_case(name.trim()));
            let (Some(role), false) = (role, mark.is_empty()) else {
                let roles = list(&Role::ALL);
                return Err(InputError::new(format!(
                    "expected ROLE=MARK, such as wall=X, with a role from {roles}"
                )));
            };
            let mark = match mark.trim() {
                "" | "space" => SPACE,
                mark => mark,
            };
            match marks.role_of(mark) {
                None => marks.0.push((role, mark.into())),
                Some(earlier) if earlier == role => {}
                Some(_) => {
                    return Err(InputError::new(format!(
                        "the mark {mark:?} is given two roles"
                    )));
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
