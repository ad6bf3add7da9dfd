//! Choosing, timing and printing benchmarks.

use std::fmt::Debug;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use gridwit::Limits;

/// Short work is repeated until it has taken this long in all, and its fastest run counts.
const LEAST_TOTAL_TIME: Duration = Duration::from_millis(100);

/// Whether the name contains every word that was given on the command line.
pub fn is_wanted(name: &str) -> bool {
    let mut words = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'));
    words.all(|word| name.contains(&word))
}

pub fn one_thread() -> Limits {
    Limits::default().threads(1)
}

/// The text of a file in `benches/corpus`.
pub fn corpus_file(path: &str) -> String {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/corpus");
    fs::read_to_string(corpus.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// A result, and how long the work for it took.
pub struct Timed<T> {
    pub result: T,
    pub seconds: f64,
}

pub fn time_once<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let began = Instant::now();
    let result = work();
    Timed {
        result,
        seconds: began.elapsed().as_secs_f64(),
    }
}

pub fn time_fastest<T>(work: impl Fn() -> T) -> Timed<T> {
    let began = Instant::now();
    let mut fastest = time_once(&work);
    while began.elapsed() < LEAST_TOTAL_TIME {
        fastest.seconds = fastest.seconds.min(time_once(&work).seconds);
    }
    fastest
}

/// Prints one line of results.
pub fn report(name: &str, seconds: f64, details: &str) {
    let milliseconds = seconds * 1e3;
    println!("{name:<40} {milliseconds:>10.3} ms  {details}");
}

/// Prints gridwit's time, and how many times as fast as the textbook method that is.
pub fn report_race(name: &str, seconds: f64, textbook_seconds: f64) {
    let ratio = textbook_seconds / seconds;
    report(
        name,
        seconds,
        &format!("{ratio:>7.1} times the textbook method"),
    );
}

pub fn race<T: PartialEq + Debug>(name: &str, gridwit: impl Fn() -> T, textbook: impl Fn() -> T) {
    let gridwit = time_fastest(gridwit);
    let textbook = time_fastest(textbook);
    assert_eq!(gridwit.result, textbook.result, "{name}");
    report_race(name, gridwit.seconds, textbook.seconds);
}
