//! `gridwit._native`: the thin layer under the Python package in `python/`. Puzzles come as the bytes of a file.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::cave::{Cave, Recipe, Wish};
use crate::count::{self, Board, Modulus};
use crate::draw::Format;
use crate::grid::only_entry;
use crate::route::{Map, Route};
use crate::slide::{self, Puzzle};
use crate::{Cell, InputError, Limit, Limits, Outcome, Verdict};

pyo3::import_exception!(gridwit._results, InputFault);
pyo3::import_exception!(gridwit._results, LimitReached);

/// Seconds, bytes and threads.
type Allowance = (Option<f64>, Option<u64>, Option<usize>);

/// The cost and the plan, if there is one, and the seconds taken.
type Answer = (Option<u64>, Option<String>, f64);

type RouteOptions = (String, Option<(usize, usize)>, Option<(usize, usize)>);

fn fault(error: InputError) -> PyErr {
    InputFault::new_err((error.message().to_owned(), error.line(), error.column()))
}

fn reached(limit: Limit, lower_bound: Option<u64>, best: Option<(u64, String)>) -> PyErr {
    let (upper_bound, plan) = best.unzip();
    LimitReached::new_err((limit.to_string(), lower_bound, upper_bound, plan))
}

fn limits((time, memory, threads): Allowance) -> PyResult<Limits> {
    let time = time
        .map(Duration::try_from_secs_f64)
        .transpose()
        .map_err(|_| PyValueError::new_err("time_limit must be 0 or more seconds"))?;
    let limits = time.into_iter().fold(Limits::default().threads(threads.unwrap_or(0)), Limits::time);
    Ok(memory.into_iter().fold(limits, Limits::memory))
}

/// Works on another thread, while this one, without the GIL, watches for Ctrl-C.
fn watched<T: Send>(py: Python<'_>, limits: Limits, work: impl FnOnce(&Limits) -> T + Send) -> PyResult<T> {
    let is_cancelled = Arc::<AtomicBool>::default();
    let limits = limits.cancel_on(is_cancelled.clone());
    py.detach(|| {
        std::thread::scope(|scope| {
            let (is_running, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || (work(&limits), is_running).0);
            while ended.recv_timeout(Duration::from_millis(50)) == Err(mpsc::RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// Most puzzles take less time than starting a thread, so each gets a short try on this one first.
fn interruptible<T: Send>(
    py: Python<'_>,
    allowance: Allowance,
    work: impl Fn(&Limits) -> T + Sync,
    limit_of: fn(&T) -> Option<Limit>,
) -> PyResult<T> {
    const SHORT_TRY: Duration = Duration::from_millis(10);
    let (limits, began) = (limits(allowance)?, Instant::now());
    let short = limits.clone().time(limits.time.map_or(SHORT_TRY, |time| time.min(SHORT_TRY)));
    let result = py.detach(|| work(&short));
    if limit_of(&result) != Some(Limit::Time) || short.time == limits.time {
        return Ok(result);
    }
    watched(py, limits.after(began.elapsed()), &work)
}

fn search<P: Display + Send>(
    py: Python<'_>,
    allowance: Allowance,
    solve: impl Fn(&Limits) -> Outcome<P> + Sync,
) -> PyResult<Answer> {
    let began = Instant::now();
    let limit_of =
        |outcome: &Outcome<P>| if let Verdict::Unknown { limit, .. } = outcome.verdict { Some(limit) } else { None };
    match interruptible(py, allowance, solve, limit_of)?.verdict {
        Verdict::Solved { cost, plan } => Ok((Some(cost), Some(plan.to_string()), began.elapsed().as_secs_f64())),
        Verdict::Impossible => Ok((None, None, began.elapsed().as_secs_f64())),
        Verdict::Unknown { lower_bound, best, limit } => {
            Err(reached(limit, Some(lower_bound), best.map(|(cost, plan)| (cost, plan.to_string()))))
        }
    }
}

fn parse<T: FromStr<Err = InputError>>(text: &str) -> PyResult<T> {
    text.parse().map_err(fault)
}

fn read_cave(text: &[u8]) -> PyResult<Cave> {
    only_entry(Cave::read_all(text)).map_err(fault)
}

fn read_route(text: &[u8], (piece, start, target): &RouteOptions) -> PyResult<Route> {
    let cell = |place: &Option<(usize, usize)>| {
        let from_one = |(row, col): (usize, usize)| Some(Cell::new(row.checked_sub(1)?, col.checked_sub(1)?));
        place
            .map(|place| from_one(place).ok_or_else(|| fault(InputError::new("rows and columns count from 1"))))
            .transpose()
    };
    only_entry(Map::read_all(text)).map_err(fault)?.route(parse(piece)?, cell(start)?, cell(target)?).map_err(fault)
}

fn read_slide(text: &[u8], (metric, is_rush): &(String, bool)) -> PyResult<Puzzle> {
    let notation = if *is_rush { slide::Notation::Rush } else { slide::Notation::StartAndGoal };
    Ok(only_entry(Puzzle::read_all(text, notation)).map_err(fault)?.metric(parse(metric)?))
}

fn read_board(text: &[u8], free: Option<u8>) -> PyResult<Board> {
    let notation = match free {
        None => count::Notation::Marks,
        Some(0) => count::Notation::ZeroIsFree,
        Some(1) => count::Notation::OneIsFree,
        Some(_) => return Err(PyValueError::new_err("free must be 0 or 1")),
    };
    only_entry(Board::read_all(text, notation)).map_err(fault)
}

#[pymodule]
mod _native {
    use super::*;

    #[pyfunction]
    fn cave(py: Python<'_>, text: &[u8], allowance: Allowance) -> PyResult<Answer> {
        let cave = read_cave(text)?;
        search(py, allowance, |limits| cave.solve(limits))
    }

    #[pyfunction]
    fn route(py: Python<'_>, text: &[u8], options: RouteOptions, allowance: Allowance) -> PyResult<Answer> {
        let route = read_route(text, &options)?;
        search(py, allowance, |limits| route.solve(limits))
    }

    #[pyfunction]
    fn slide(py: Python<'_>, text: &[u8], options: (String, bool), allowance: Allowance) -> PyResult<Answer> {
        let puzzle = read_slide(text, &options)?;
        search(py, allowance, |limits| puzzle.solve(limits))
    }

    /// The count in base 256, lowest digit first.
    #[pyfunction]
    fn count(
        py: Python<'_>,
        is_cycles: bool,
        text: &[u8],
        free: Option<u8>,
        modulus: Option<&str>,
        allowance: Allowance,
    ) -> PyResult<Vec<u8>> {
        let (board, modulus): (_, Option<Modulus>) = (read_board(text, free)?, modulus.map(parse).transpose()?);
        let count = |limits: &Limits| if is_cycles { board.count_cycles(modulus, limits) } else { board.count_dominoes(modulus, limits) }.count;
        let count = interruptible(py, allowance, count, |count| count.as_ref().err().copied())?;
        count.map(|count| count.to_bytes_le()).map_err(|limit| reached(limit, None, None))
    }

    /// Primes whose product is proven to exceed the count.
    #[pyfunction]
    fn moduli(
        py: Python<'_>,
        is_cycles: bool,
        text: &[u8],
        free: Option<u8>,
        allowance: Allowance,
    ) -> PyResult<Vec<u64>> {
        let board = read_board(text, free)?;
        watched(py, limits(allowance)?, |limits| board.moduli(is_cycles, limits))?
            .map_err(|limit| reached(limit, None, None))
    }

    /// The map, its pushes, whether it meets the wish, and the generations.
    #[pyfunction]
    fn make_cave(
        py: Python<'_>,
        board: (usize, usize, f64, f64),
        wish: (String, u64),
        method: (u64, Option<u64>, bool),
        allowance: Allowance,
    ) -> PyResult<(String, Option<u64>, bool, u64)> {
        let ((rows, cols, walls, rocks), (wish, pushes), (seed, generations, strips)) = (board, wish, method);
        let wishes = [
            ("any", Wish::Any),
            ("exactly", Wish::Exactly(pushes)),
            ("at_least", Wish::AtLeast(pushes)),
            ("impossible", Wish::Impossible),
            ("most_pushes", Wish::MostPushes),
            ("hardest", Wish::Hardest),
        ];
        let (_, wish) = wishes
            .into_iter()
            .find(|(name, _)| *name == wish)
            .ok_or_else(|| PyValueError::new_err(format!("no wish is called {wish:?}")))?;
        let recipe = Recipe::new(rows, cols).and_then(|recipe| recipe.densities(walls, rocks)).map_err(fault)?;
        let recipe = generations.into_iter().fold(recipe.wish(wish).seed(seed).strip(strips), Recipe::generations);
        let made = watched(py, limits(allowance)?, |limits| recipe.make(limits))?
            .map_err(|limit| reached(limit, None, None))?;
        Ok((made.cave.to_string(), made.pushes, made.meets_wish && made.is_stripped == strips, made.generations))
    }

    #[pyfunction]
    fn draw(
        job: &str,
        text: &[u8],
        options: &Bound<'_, PyAny>,
        plan: Option<&str>,
        extension: &str,
    ) -> PyResult<Vec<u8>> {
        let format = Format::from_extension(extension)
            .ok_or_else(|| PyValueError::new_err("the formats are .svg, .png and .gif"))?;
        Ok(match job {
            "cave" => format.render(&(&read_cave(text)?, plan.map(parse).transpose()?.as_ref()), job),
            "route" => {
                format.render(&(&read_route(text, &options.extract()?)?, plan.map(parse).transpose()?.as_ref()), job)
            }
            _ => format.render(&(&read_slide(text, &options.extract()?)?, plan.map(parse).transpose()?.as_ref()), job),
        }?)
    }

    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| crate::cli::run(arguments))
    }
}
