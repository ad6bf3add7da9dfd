//! Well-known layouts.

use crate::InputError;
use crate::slide::Puzzle;

/// A puzzle with a name. Its grids have their rows parted by spaces.
struct NamedLayout {
    name: &'static str,
    start: &'static str,
    goal: &'static str,
}

const LAYOUTS: [NamedLayout; 7] = [
    NamedLayout {
        name: "klotski",
        start: "BAAC BAAC DEEF DGHF I..J",
        goal: ".... .... .... .AA. .AA.",
    },
    NamedLayout {
        name: "pennant",
        start: "AABB AACC DE.. FGHH FGII",
        goal: ".... .... .... AA.. AA..",
    },
    NamedLayout {
        name: "quzzle",
        start: "AABB AACD ..CD EFFG EHHI",
        goal: "..AA ..AA .... .... ....",
    },
    NamedLayout {
        name: "century",
        start: "BAAC DAAE DF.E GF.H IIJJ",
        goal: ".... .... .... .AA. .AA.",
    },
    NamedLayout {
        name: "super-century",
        start: "BCDE BFAA GFAA GHHI ..JJ",
        goal: ".... .... .... .AA. .AA.",
    },
    NamedLayout {
        name: "mas",
        start: "CCCAA DDEEA BFFGG BBHHH ..I..",
        goal: "...AA ...BA ...BB ..... .....",
    },
    NamedLayout {
        name: "eight",
        start: "867 254 3.1",
        goal: "123 456 78.",
    },
];

fn rows_of(grid: &str) -> Vec<Vec<String>> {
    grid.split(' ')
        .map(|row| row.chars().map(String::from).collect())
        .collect()
}

impl Puzzle {
    /// The names that [`Self::named`] knows. `klotski` is the classic Red Donkey, or Huarong Dao.
    pub fn names() -> impl Iterator<Item = &'static str> {
        LAYOUTS.iter().map(|layout| layout.name)
    }

    /// A well-known layout.
    pub fn named(name: &str) -> Result<Self, InputError> {
        let Some(layout) = LAYOUTS.iter().find(|layout| layout.name == name) else {
            let names = Self::names().collect::<Vec<_>>().join(", ");
            return Err(InputError::new(format!(
                "no layout is called {name:?}: there are {names}"
            )));
        };
        Self::from_rows(&rows_of(layout.start), &rows_of(layout.goal))
    }
}
