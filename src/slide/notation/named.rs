//! Well-known layouts.

use crate::InputError;
use crate::slide::Puzzle;

/// Names, starts and goals, with rows parted by spaces.
const LAYOUTS: [(&str, &str, &str); 7] = [
    (
        "klotski",
        "BAAC BAAC DEEF DGHF I..J",
        ".... .... .... .AA. .AA.",
    ),
    (
        "pennant",
        "AABB AACC DE.. FGHH FGII",
        ".... .... .... AA.. AA..",
    ),
    (
        "quzzle",
        "AABB AACD ..CD EFFG EHHI",
        "..AA ..AA .... .... ....",
    ),
    (
        "century",
        "BAAC DAAE DF.E GF.H IIJJ",
        ".... .... .... .AA. .AA.",
    ),
    (
        "super-century",
        "BCDE BFAA GFAA GHHI ..JJ",
        ".... .... .... .AA. .AA.",
    ),
    (
        "mas",
        "CCCAA DDEEA BFFGG BBHHH ..I..",
        "...AA ...BA ...BB ..... .....",
    ),
    ("eight", "867 254 3.1", "123 456 78."),
];

impl Puzzle {
    /// The names that [`Self::named`] knows. `klotski` is the classic Red Donkey, or Huarong Dao.
    pub fn names() -> impl Iterator<Item = &'static str> {
        LAYOUTS.iter().map(|&(name, ..)| name)
    }

    /// A well-known layout.
    pub fn named(name: &str) -> Result<Self, InputError> {
        let unknown = || {
            InputError::new(format!(
                "no layout is called {name:?}: there are {}",
                Self::names().collect::<Vec<_>>().join(", ")
            ))
        };
        let (_, start, goal) = LAYOUTS
            .iter()
            .find(|layout| layout.0 == name)
            .ok_or_else(unknown)?;
        let rows = |grid: &str| {
            grid.split(' ')
                .map(|row| row.chars().map(String::from).collect())
                .collect::<Vec<Vec<_>>>()
        };
        Self::from_rows(&rows(start), &rows(goal))
    }
}
