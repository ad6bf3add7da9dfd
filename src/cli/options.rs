//! The options that every job takes.

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use fundu::{CustomDurationParser, CustomTimeUnit, TimeUnit};

use super::{signals, terminal};
use crate::api::Look;
use crate::api::answer::Wording;
use crate::count::whole_number;
use crate::draw::Format;
use crate::{Cell, FreeDigit, Limits, Marks, Setting};

/// The flag for each setting.
pub(super) const FLAGS: Wording = Wording(|setting, marks| {
    Some(String::from(match setting {
        Setting::Marks => {
            return Some(format!(
                "say what the marks mean, as in --marks {}",
                shell_word(marks)
            ));
        }
        Setting::Goal => {
            "add a blank line and a goal grid, or give --goal blank-last, blank-first, spiral, bottom-middle or @FILE"
        }
        Setting::Rush => "for Rush Hour, give --rush",
        Setting::Car => "name the red car with --car",
        Setting::Size => "give the board's size with --size",
        Setting::Free => "for a grid of 0 and 1, say which is free: --free 0 or --free 1",
        Setting::Sizes => "for full boards by their sizes, give --sizes",
        Setting::Start => "give it with --from",
        Setting::Target => "give it with --to",
        Setting::Modulus => "a full board may be up to 10^18 long with --mod",
    }))
});

/// Text as one word of a shell's command. A mark comes from a file, and must not become a command when it is pasted.
fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| "ROLE=MARK".into(), String::from)
}

#[derive(Args)]
pub(super) struct Common {
    /// Files to read; none, or -, means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// What other marks mean, such as wall=X,floor=space; the roles are wall, floor, start, target and rock, or for
    /// slide wall, empty and single
    #[arg(long, value_name = "ROLE=MARK,...")]
    marks: Vec<Marks>,
    /// Print each puzzle as it was understood, with its title and settings, and solve nothing
    #[arg(long, conflicts_with_all = ["draw", "stats"])]
    pub echo: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Draw the board and its solution: .svg, .png, or .gif for the moves one by one
    #[arg(long, value_name = "FILE", value_parser = parse_picture)]
    pub draw: Option<(PathBuf, Format)>,
    /// Print time, memory and the solver's counters to standard error
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub limits: LimitOptions,
    #[command(flatten)]
    pub look: LookOptions,
}

impl Common {
    /// Where the flag is repeated and gives a mark two roles, the later counts.
    pub fn marks(&self) -> Marks {
        self.marks
            .iter()
            .rev()
            .fold(Marks::default(), |later, earlier| later.over(earlier))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Pictures, with --draw")]
pub(super) struct LookOptions {
    /// Draw the puzzle as it is set, without its solution
    #[arg(long, requires = "draw")]
    unsolved: bool,
    /// Draw a cell this many pixels wide
    #[arg(long, value_name = "PIXELS", requires = "draw")]
    scale: Option<NonZeroU32>,
    /// Write a route's distances into their cells
    #[arg(long, requires = "draw", conflicts_with = "unsolved")]
    numbers: bool,
    /// Colour the cells as on a chessboard
    #[arg(long, requires = "draw")]
    chessboard: bool,
}

impl LookOptions {
    pub fn look(&self) -> Look {
        let Self {
            unsolved,
            scale,
            numbers,
            chessboard,
        } = *self;
        Look {
            unsolved,
            scale,
            numbers,
            chessboard,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits, for each puzzle")]
pub(super) struct LimitOptions {
    /// Give up after this long: 10s, 500ms, 2m, 1h; a bare number is seconds
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
    /// Give up rather than use more: 512MiB, 2GiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory_limit: Option<u64>,
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub threads: Option<u32>,
}

impl LimitOptions {
    /// The limits, with signals and the progress line attached.
    pub fn interactive(&self) -> Limits {
        let mut limits = Limits::default()
            .threads(self.threads.unwrap_or(0) as usize)
            .cancel_on(signals::INTERRUPTED.clone());
        if let Some(time) = self.time_limit {
            limits = limits.time(time);
        }
        if let Some(bytes) = self.memory_limit {
            limits = limits.memory(bytes);
        }
        if io::stderr().is_terminal() {
            limits.on_progress(terminal::show_progress)
        } else {
            limits
        }
    }
}

pub(super) fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let units = [
        CustomTimeUnit::with_default(TimeUnit::MilliSecond, &["ms"]),
        CustomTimeUnit::with_default(TimeUnit::Second, &["s"]),
        CustomTimeUnit::with_default(TimeUnit::Minute, &["m", "min"]),
        CustomTimeUnit::with_default(TimeUnit::Hour, &["h"]),
        CustomTimeUnit::with_default(TimeUnit::Day, &["d"]),
    ];
    let parser = CustomDurationParser::builder()
        .time_units(&units)
        .allow_time_unit_delimiter()
        .disable_infinity()
        .build();
    let time = parser
        .parse(&text.trim().to_lowercase())
        .ok()
        .and_then(|time| Duration::try_from(time).ok());
    // The parser makes the longest duration of anything longer.
    time.filter(|&time| time < Duration::MAX)
        .ok_or("expected a time such as 10s, 500ms, 2m or 1h")
}

pub(super) fn parse_memory(text: &str) -> Result<u64, &'static str> {
    // The number is a double, as `.5G` needs. A bare letter is a binary unit, as it is for Slurm; `MB` is decimal.
    let (number, unit) = text.split_at(text.trim_end().trim_end_matches(char::is_alphabetic).len());
    let binary = if unit.trim().len() == 1 && !unit.starts_with(['b', 'B']) {
        "iB"
    } else {
        ""
    };
    let factor = parse_size::parse_size(format!("1{}{binary}", unit.trim())).ok();
    let number = number
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite() && *number >= 0.0);
    number
        .zip(factor)
        .map(|(number, factor)| (number * factor as f64) as u64)
        .ok_or("expected a size such as 512MiB or 2GiB")
}

pub(super) fn parse_free(text: &str) -> Result<FreeDigit, &'static str> {
    match text {
        "0" => Ok(FreeDigit::Zero),
        "1" => Ok(FreeDigit::One),
        _ => Err("expected 0 or 1"),
    }
}

fn parse_picture(text: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = text
        .rsplit_once('.')
        .and_then(|(_, extension)| Format::from_extension(extension));
    Ok((
        text.into(),
        format.ok_or("expected a name that ends in .svg, .png or .gif")?,
    ))
}

/// `8x8`, or `8x10^18`.
pub(super) fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, &['x', 'X', '×']).ok_or("expected ROWSxCOLS, such as 8x8")
}

pub(super) fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = pair(text, &[','])
        .and_then(|(row, col)| Some(Cell::new(row.checked_sub(1)?, col.checked_sub(1)?)));
    cell.ok_or("expected ROW,COL, both counted from 1")
}

fn pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .or_else(|| whole_number(text.trim())?.try_into().ok())
    };
    let (first, second) = text.split_once(separators)?;
    Some((number(first)?, number(second)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_sizes_take_their_units() {
        assert_eq!(parse_time("2"), Ok(Duration::from_secs(2)));
        assert_eq!(parse_time("1.5m"), Ok(Duration::from_secs(90)));
        assert_eq!(parse_time("250 ms"), Ok(Duration::from_millis(250)));
        assert_eq!(parse_memory("2GiB"), Ok(2 << 30));
        assert_eq!(parse_memory("1.5mb"), Ok(1_500_000));
        let numbers = [
            ("3", 3.0),
            ("+3", 3.0),
            ("3.", 3.0),
            (".5", 0.5),
            ("003.50", 3.5),
            ("2e1", 20.0),
            ("2.5E+1", 25.0),
            ("50e-2", 0.5),
            ("0", 0.0),
            ("-0", 0.0),
        ];
        for ((number, value), gap) in numbers
            .into_iter()
            .flat_map(|number| [(number, ""), (number, "  ")])
        {
            for (unit, seconds) in [
                ("", 1.0),
                ("MS", 1e-3),
                ("s", 1.0),
                ("m", 60.0),
                ("Min", 60.0),
                ("h", 3600.0),
                ("D", 86_400.0),
            ] {
                let text = format!("{gap}{number}{gap}{unit}{gap}");
                assert_eq!(
                    parse_time(&text),
                    Ok(Duration::from_secs_f64(value * seconds)),
                    "{text:?}"
                );
            }
            let binary = [
                ("K", 10),
                ("kib", 10),
                ("m", 20),
                ("MiB", 20),
                ("G", 30),
                ("GIB", 30),
                ("t", 40),
                ("TiB", 40),
            ];
            let decimal = [
                ("kB", 1e3),
                ("KB", 1e3),
                ("mb", 1e6),
                ("GB", 1e9),
                ("TB", 1e12),
            ];
            for (unit, bytes) in binary
                .map(|(unit, bits)| (unit, 2f64.powi(bits)))
                .into_iter()
                .chain(decimal)
            {
                let text = format!("{gap}{number}{gap}{unit}{gap}");
                assert_eq!(parse_memory(&text), Ok((value * bytes) as u64), "{text:?}");
            }
        }
        assert_eq!(
            ["7", "7b", "1e30"].map(parse_memory),
            [Ok(7), Ok(7), Ok(u64::MAX)]
        );
        for bad in ["", "-1", "inf", "nan", "1e999", "10 parsecs", "s"] {
            assert!(
                parse_time(bad).is_err() && parse_memory(bad).is_err(),
                "{bad}"
            );
        }
    }
}
