//! Puzzles as text.

use std::fmt;

use super::passages::{EXIT, GATES};
use super::rush::RED_CAR_NOTE;
use crate::slide::{Puzzle, Side};

/// Rows of names as text. They are spaced unless every name is one letter.
pub fn lay_out(grid: &[Vec<String>], paint: impl Fn(&str) -> String) -> String {
    let width = grid.iter().flatten().map(|name| name.chars().count()).max().unwrap_or(1);
    let is_plain =
        width == 1 && grid.iter().flatten().all(|name| name.chars().all(|ch| ch.is_ascii() || ch.is_alphanumeric()));
    let padded = |name: &String| " ".repeat(width - name.chars().count()) + &paint(name);
    grid.iter()
        .map(|row| row.iter().map(padded).collect::<Vec<_>>().join(if is_plain { "" } else { " " }) + "\n")
        .collect()
}

impl Puzzle {
    fn passage_lines(&self) -> String {
        let gates: String = self.gates.iter().map(|gate| format!(" {gate}")).collect();
        let exit = self.exit().filter(|&side| side != Side::default()).map(|side| format!("{EXIT} = {side}\n"));
        exit.unwrap_or_default() + &if gates.is_empty() { gates } else { format!("{GATES} ={gates}\n") }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((rows, cols), start) = (self.size(), lay_out(&self.start_rows(), str::to_owned));
        let (goal, separator) = match self.red_car() {
            Some(car) => (format!("{RED_CAR_NOTE} {car}\n{}", self.passage_lines()), ""),
            None => (lay_out(&self.goal_rows(), str::to_owned) + &self.passage_lines(), "\n"),
        };
        // Rows of numbers can pass for a size, and a lone row for a square. A size line rules that out.
        let text = format!("{start}{separator}{goal}");
        let is_alike = |other: Self| (other.size(), other.start_rows()) == (self.size(), self.start_rows());
        if (cols > 2 && rows > 1) || text.parse().is_ok_and(is_alike) {
            f.write_str(&text)
        } else if self.is_rush {
            write!(f, "{rows} {cols}\n{text}")
        } else {
            write!(f, "{rows} {cols}\n{start}\n{rows} {cols}\n{goal}")
        }
    }
}
