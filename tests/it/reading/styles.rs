//! The ways in which people write puzzles down.

use fastrand::Rng;

use super::puzzles::{Grid, Puzzle, PuzzleKind};

/// How a grid is wrapped as a program's list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brackets {
    None,
    /// `[0, 1]` on each line.
    AroundRows,
    /// `grid = [[0, 1], [0, 0]]` on one line.
    Python,
    /// The same with a row on each line.
    PythonInLines,
    Java,
    /// A list with a string for each row.
    Strings,
    /// What NumPy prints.
    NumPy,
}

/// Marks in place of the usual ones.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    /// Each usual mark, and the one that stands for it.
    swaps: &'static [(&'static str, &'static str)],
    /// The value of `--marks`, for those that no convention explains.
    pub given: Option<&'static str>,
}

const USUAL: Marks = conventional(&[]);

/// Marks that the reader must understand without being told.
const fn conventional(swaps: &'static [(&'static str, &'static str)]) -> Marks {
    Marks { swaps, given: None }
}

/// Marks that `--marks` explains.
const fn given(swaps: &'static [(&'static str, &'static str)], flag: &'static str) -> Marks {
    Marks {
        swaps,
        given: Some(flag),
    }
}

const CAVE_MARKS: &[Marks] = &[
    given(
        &[("0", "."), ("1", "W"), ("2", "E"), ("3", "T"), ("4", "R")],
        "floor=.,wall=W,start=E,target=T,rock=R",
    ),
    given(&[("1", "-1")], "wall=-1"),
];
const BOARD_MARKS: &[Marks] = &[
    conventional(&[("#", "X")]),
    conventional(&[("#", "*")]),
    conventional(&[("#", "█")]),
    conventional(&[(".", "_")]),
    conventional(&[(".", "O")]),
    given(&[(".", "0"), ("#", "1")], "floor=0,wall=1"),
    given(&[(".", "1"), ("#", "0")], "floor=1,wall=0"),
    given(&[(".", "#"), ("#", ".")], "floor=#,wall=."),
    given(&[(".", "□"), ("#", "■")], "floor=□,wall=■"),
];
const SLIDE_MARKS: &[Marks] = &[
    conventional(&[(".", "0")]),
    conventional(&[(".", "_")]),
    conventional(&[(".", "-")]),
    given(&[(".", "z")], "empty=z"),
];
const RUSH_MARKS: &[Marks] = &[
    conventional(&[(".", "o"), ("#", "x")]),
    conventional(&[(".", "_")]),
];

/// One way to write a file.
#[derive(Clone, Debug)]
pub struct Style {
    /// Between two cells.
    pub separator: &'static str,
    pub marks: Marks,
    pub brackets: Brackets,
    /// Around each cell.
    pub quote: &'static str,
    pub indent: &'static str,
    /// Above each puzzle.
    pub heading: &'static str,
    /// Above a start and its goal.
    pub grid_headings: [&'static str; 2],
    /// What parts the two numbers of a size line, if there is one.
    pub size_separator: Option<&'static str>,
    pub line_ending: &'static str,
}

fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.usize(..choices.len())]
}

/// The plain choice half of the time, so that unusual ones are also seen alone.
fn perhaps<T: Copy>(plain: T, others: &[T], rng: &mut Rng) -> T {
    if rng.bool() { plain } else { pick(others, rng) }
}

impl Style {
    pub fn random(kind: PuzzleKind, rng: &mut Rng) -> Self {
        use Brackets::*;
        let other_marks = match kind {
            PuzzleKind::Cave => CAVE_MARKS,
            PuzzleKind::Blocks | PuzzleKind::Tiles => SLIDE_MARKS,
            PuzzleKind::RushHour => RUSH_MARKS,
            _ => BOARD_MARKS,
        };
        let headings = [
            "Title: Room 12\n",
            "First puzzle\n",
            "Level 3\n\n",
            "; made today\n",
            "# made today\n",
            "Author: me\n",
        ];
        let grid_headings = [["Start\n", "Goal\n"], ["Initial state:\n", "Goal state:\n"]];
        let has_goal = matches!(kind, PuzzleKind::Blocks | PuzzleKind::Tiles);
        Self {
            separator: pick(&["", "", " ", " ", "  ", ",", ", ", ";", "\t"], rng),
            marks: perhaps(USUAL, other_marks, rng),
            brackets: perhaps(
                None,
                &[AroundRows, Python, PythonInLines, Java, Strings, NumPy],
                rng,
            ),
            quote: perhaps("", &["", "'", "\""], rng),
            indent: perhaps("", &[" ", "    ", "\t"], rng),
            heading: perhaps("", &headings, rng),
            grid_headings: if has_goal {
                perhaps(["", ""], &grid_headings, rng)
            } else {
                ["", ""]
            },
            size_separator: perhaps(
                Option::None,
                &[Some(" "), Some(" "), Some("x"), Some(",")],
                rng,
            ),
            line_ending: perhaps("\n", &["\r\n", "\r\n", "\r", "\r\r\n"], rng),
        }
    }

    pub fn has_usual_marks(&self) -> bool {
        self.marks.swaps.is_empty()
    }

    /// The mark that this style writes for a usual one.
    pub fn mark<'a>(&self, usual: &'a str) -> &'a str {
        self.marks
            .swaps
            .iter()
            .find(|swap| swap.0 == usual)
            .map_or(usual, |swap| swap.1)
    }

    /// The puzzle in this style's marks.
    pub fn marked(&self, puzzle: &Puzzle) -> Puzzle {
        let marked_row =
            |row: &Vec<String>| row.iter().map(|cell| self.mark(cell).to_owned()).collect();
        puzzle
            .iter()
            .map(|grid| grid.iter().map(marked_row).collect())
            .collect()
    }

    /// The text of a file. The puzzles are in this style's marks, and may have a typo.
    pub fn file(&self, puzzles: &[Puzzle]) -> String {
        let texts: Vec<String> = puzzles.iter().map(|puzzle| self.puzzle(puzzle)).collect();
        texts.join("\n").replace('\n', self.line_ending)
    }

    fn puzzle(&self, puzzle: &Puzzle) -> String {
        let mut texts = Vec::new();
        for (grid, heading) in puzzle.iter().zip(self.grid_headings) {
            // A typo may change the width of one row, but not the median.
            let mut widths: Vec<usize> = grid.iter().map(Vec::len).collect();
            widths.sort_unstable();
            let cols = widths[widths.len() / 2];
            let size_line = self
                .size_separator
                .map(|separator| format!("{}{separator}{cols}\n", grid.len()));
            let lines: String = self
                .grid(grid)
                .lines()
                .map(|line| format!("{}{line}\n", self.indent))
                .collect();
            texts.push(format!("{heading}{}{lines}", size_line.unwrap_or_default()));
        }
        format!("{}{}", self.heading, texts.join("\n"))
    }

    fn grid(&self, grid: &Grid) -> String {
        let has_long_marks = grid.iter().flatten().any(|cell| cell.chars().count() > 1);
        let rows = |open: &str, separator: &str, quote: &str, close: &str| -> Vec<String> {
            let row = |cells: &Vec<String>| {
                let quoted: Vec<String> = cells
                    .iter()
                    .map(|cell| format!("{quote}{cell}{quote}"))
                    .collect();
                format!("{open}{}{close}", quoted.join(separator))
            };
            grid.iter().map(row).collect()
        };
        match self.brackets {
            Brackets::Strings if !has_long_marks => {
                format!("maze = [\n  {}\n]", rows("\"", "", "", "\"").join(",\n  "))
            }
            Brackets::None | Brackets::Strings => {
                let needs_separator =
                    self.separator.is_empty() && (has_long_marks || !self.quote.is_empty());
                rows(
                    "",
                    if needs_separator { " " } else { self.separator },
                    self.quote,
                    "",
                )
                .join("\n")
            }
            Brackets::AroundRows => rows("[", ", ", self.quote, "]").join("\n"),
            Brackets::Python => format!("grid = [{}]", rows("[", ", ", self.quote, "]").join(", ")),
            Brackets::PythonInLines => format!(
                "[\n    {},\n]",
                rows("[", ",", self.quote, "]").join(",\n    ")
            ),
            Brackets::Java => format!(
                "int[][] grid = {{\n  {}\n}};",
                rows("{", ", ", self.quote, "}").join(",\n  ")
            ),
            Brackets::NumPy => format!("[{}]", rows("[", " ", self.quote, "]").join("\n ")),
        }
    }
}
