//! The options that every job takes.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::terminal;
use crate::Limits;
use crate::draw::Format;

#[derive(Args)]
pub(super) struct Common {
    /// Files to read; none, or -, means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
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
    pub fn quiet(&self) -> Limits {
        let limits = Limits::default().threads(self.threads.unwrap_or(0) as usize);
        let limits = self.time_limit.into_iter().fold(limits, Limits::time);
        self.memory_limit.into_iter().fold(limits, Limits::memory)
    }

    /// The limits, with Ctrl-C and the progress line attached.
    pub fn interactive(&self) -> Limits {
        terminal::attach(self.quiet())
    }
}

/// A number times its unit's factor.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.trim_end_matches(|ch: char| ch.is_ascii_alphabetic()).len());
    let &(_, factor) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))?;
    number.trim().parse::<f64>().ok().map(|number| number * factor).filter(|&value| value >= 0.0 && value.is_finite())
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let units = [("", 1.0), ("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0), ("d", 86_400.0)];
    let time = quantity(text, &units).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a time such as 10s, 500ms, 2m or 1h")
}

fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let names = [["K", "KiB", "kB"], ["M", "MiB", "MB"], ["G", "GiB", "GB"], ["T", "TiB", "TB"]];
    let mut units = vec![("", 1.0), ("B", 1.0)];
    for (power, [short, binary, decimal]) in (1..).zip(names) {
        units.extend([(short, 1024f64.powi(power)), (binary, 1024f64.powi(power)), (decimal, 1000f64.powi(power))]);
    }
    quantity(text, &units).map(|bytes| bytes as u64).ok_or("expected a size such as 512MiB or 2GiB")
}

fn parse_picture(text: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = text.rsplit_once('.').and_then(|(_, extension)| Format::from_extension(extension));
    Ok((text.into(), format.ok_or("expected a name that ends in .svg, .png or .gif")?))
}

/// `8x8`.
pub(super) fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, &['x', 'X', '×']).ok_or("expected ROWSxCOLS, such as 8x8")
}

pub(super) fn pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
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
        for bad in ["", "-1", "inf", "nan", "1e999", "10 parsecs", "s"] {
            assert!(parse_time(bad).is_err() && parse_memory(bad).is_err(), "{bad}");
        }
    }
}
