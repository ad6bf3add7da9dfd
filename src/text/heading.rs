//! Headings such as `Start` and `Goal state:`, which say which grid of a sliding-block puzzle
//! follows.

use super::words::is_separator;

const START_WORDS: [&str; 4] = ["start", "initial", "init", "begin"];
const GOAL_WORDS: [&str; 5] = ["goal", "target", "end", "final", "finish"];

/// The words that may follow one of those.
const BOARD_WORDS: [&str; 7] = [
    "state",
    "board",
    "position",
    "configuration",
    "grid",
    "layout",
    "puzzle",
];

/// The most bytes of a heading. The limit spares us a lowercase copy of every long row.
const LONGEST_HEADING: usize = 32;

/// Which of a sliding-block puzzle's grids follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heading {
    Start,
    Goal,
}

impl Heading {
    /// The heading that a name such as `Goal`, `Initial state:` or `goal_board` is.
    pub(super) fn called(name: &str) -> Option<Self> {
        let name = name.trim_matches(|ch| is_separator(ch) || ch == ':');
        if name.len() > LONGEST_HEADING {
            return None;
        }
        let name = name.to_lowercase();
        if START_WORDS.iter().any(|word| names_board(&name, word)) {
            Some(Self::Start)
        } else if GOAL_WORDS.iter().any(|word| names_board(&name, word)) {
            Some(Self::Goal)
        } else {
            None
        }
    }
}

/// Whether `name` is `first_word`, alone or with a word for a board after it.
fn names_board(name: &str, first_word: &str) -> bool {
    let Some(rest) = name.strip_prefix(first_word) else {
        return false;
    };
    let rest = rest.trim_start_matches([' ', '_']);
    rest.is_empty() || BOARD_WORDS.contains(&rest)
}
