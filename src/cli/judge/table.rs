//! The table of programs against puzzles, printed row by row.

use std::io::{self, Write};

use serde::Serialize;

use crate::api::make::Ruling;
use crate::cli::batch::print_json;
use crate::cli::terminal::printable;

/// Wide enough for a mark and a time.
const LEAST_WIDTH: usize = 10;

/// One program on one puzzle. Serialised, it is the command's JSON.
#[derive(Serialize)]
pub(super) struct Mark<'a> {
    pub solver: &'a str,
    pub verdict: Ruling,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

pub(super) struct Table<'a> {
    solvers: Vec<&'a str>,
    is_json: bool,
    rows: Vec<(String, Vec<Mark<'a>>)>,
}

impl<'a> Table<'a> {
    pub fn new(solvers: Vec<&'a str>, is_json: bool) -> Self {
        Self {
            solvers,
            is_json,
            rows: Vec::new(),
        }
    }

    /// The puzzle's name comes last, because the longest is not known until the end.
    fn print_line(&self, cells: impl Iterator<Item = String>, label: &str) -> io::Result<()> {
        let padded = |(cell, name): (String, &&str)| {
            format!(
                "{:1$}  ",
                printable(&cell),
                name.chars().count().max(LEAST_WIDTH)
            )
        };
        writeln!(
            io::stdout(),
            "{}{}",
            cells.zip(&self.solvers).map(padded).collect::<String>(),
            printable(label)
        )
    }

    pub fn add(&mut self, puzzle: &str, marks: Vec<Mark<'a>>) -> io::Result<()> {
        if self.is_json {
            return marks.iter().try_for_each(|mark| print_json(puzzle, mark));
        } else if self.rows.is_empty() {
            self.print_line(self.solvers.iter().map(|&name| name.into()), "puzzle")?;
        }
        let cell = |Mark {
                        verdict, seconds, ..
                    }: &Mark<'_>| match verdict {
            Ruling::Right => format!("O {seconds:.2} s"),
            Ruling::Wrong => format!("X {seconds:.2} s"),
            Ruling::Late => format!("? {seconds:.2} s"),
            Ruling::Crashed => "X crashed".into(),
        };
        self.print_line(marks.iter().map(cell), puzzle)?;
        self.rows.push((puzzle.into(), marks));
        Ok(())
    }

    /// The totals, and the reason for each `X`.
    pub fn finish(&self) -> io::Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let columns = || {
            (0..self.solvers.len())
                .map(|column| self.rows.iter().map(move |(_, marks)| &marks[column]))
        };
        writeln!(io::stdout())?;
        let labels = [
            (Ruling::Right, "right (O)"),
            (Ruling::Wrong, "wrong (X)"),
            (Ruling::Crashed, "crashed (X)"),
            (Ruling::Late, "late (?)"),
        ];
        for (ruling, label) in labels {
            self.print_line(
                columns().map(|marks| {
                    marks
                        .filter(|mark| mark.verdict == ruling)
                        .count()
                        .to_string()
                }),
                label,
            )?;
        }
        self.print_line(
            columns().map(|marks| format!("{:.2} s", marks.map(|mark| mark.seconds).sum::<f64>())),
            "in all",
        )?;
        let marks = self
            .rows
            .iter()
            .flat_map(|(puzzle, marks)| marks.iter().map(move |mark| (puzzle, mark)));
        let reasons = marks.filter_map(|(puzzle, mark)| {
            Some(format!(
                "{} on {puzzle}: {}",
                mark.solver,
                mark.message.as_ref()?
            ))
        });
        for (number, reason) in reasons.enumerate() {
            writeln!(
                io::stdout(),
                "{}{}",
                if number == 0 { "\n" } else { "" },
                printable(&reason)
            )?;
        }
        Ok(())
    }
}
