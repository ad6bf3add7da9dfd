//! Numbered tiles on a rectangle with one gap: IDA* with pattern databases. With one gap, all metrics count steps.

mod descent;
mod detours;
mod patterns;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use descent::{Ending, Order, Round};
use patterns::Patterns;

use super::{Method, Task};
use crate::runtime::budget::{Budget, Reservation, ThreadNeeds};
use crate::runtime::thread_pool::ThreadPool;
use crate::slide::Puzzle;
use crate::slide::rules::Game;
use crate::{Cell, Limit};

/// A descent is as deep as a plan is long, and beyond 12 x 12 that could outgrow a thread's stack.
const MOST_CELLS: usize = 144;

/// The sizes of group that are tried in turn.
const GROUP_SIZES: [usize; 6] = [1, 3, 4, 5, 6, 7];

/// About what the building takes.
const TIME_PER_PLACEMENT: Duration = Duration::from_nanos(150);

/// A round with fewer positions before it than this is over before threads pay.
const LEAST_WORK_FOR_THREADS: u64 = 20_000;

/// Tables of up to this many bytes stay for the next puzzle. That is enough for the 15-puzzle's groups of six.
const MOST_BYTES_KEPT: usize = 40 << 20;

/// A search that has no use for the kept tables lets them stay only if the memory limit is this many times their size.
const IDLE_TABLES_MARGIN: u64 = 16;

/// What tables depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Frame {
    cells: usize,
    cols: usize,
    /// The gap's home.
    gap: usize,
}

impl Frame {
    fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (Cell::at(from, self.cols), Cell::at(to, self.cols));
        from.side_distance(to)
    }
}

/// Tables, and all the positions that have been visited for their frame.
#[derive(Clone)]
struct Stock {
    patterns: Arc<Patterns>,
    work: u64,
}

/// Tables change only how soon a plan is found, never which. So the process can share them, among a file's puzzles too.
static KEPT: Mutex<Option<Stock>> = Mutex::new(None);

fn kept() -> MutexGuard<'static, Option<Stock>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a search that does not use the kept tables: counts them against its limit, or frees them if it needs the room.
pub(super) fn claim_kept_tables<'a>(budget: &'a Budget) -> Reservation<'a> {
    let mut kept = kept();
    let bytes = kept.as_ref().map_or(0, |stock| stock.patterns.steps.len());
    if budget
        .limits
        .allows_memory(bytes as u64 * IDLE_TABLES_MARGIN)
        && let Ok(memory) = budget.reserve(bytes)
    {
        return memory;
    }
    *kept = None;
    budget.reserve_nothing()
}

/// For each piece, its home; and the frame. `None` unless it is such a puzzle, with every tile named in the goal.
fn homes(puzzle: &Puzzle) -> Option<(Vec<usize>, Frame)> {
    let ((rows, cols), cells, tiles) = (puzzle.size(), puzzle.walls.len(), puzzle.pieces.len());
    // On these boards parity is the only obstacle, so a search that it lets begin will end.
    if rows.min(cols) < 2 || cells > MOST_CELLS || tiles + 1 != cells || puzzle.goal.len() != tiles
    {
        return None;
    }
    let mut homes = vec![0; tiles];
    for demand in &puzzle.goal {
        homes[demand.piece.filter(|_| demand.shape.len() == 1)?] = demand.anchor.index(cols);
    }
    let gap = (0..cells).find(|cell| !homes.contains(cell) && !puzzle.walls.contains(&true))?;
    Some((homes, Frame { cells, cols, gap }))
}

/// `None` if it is no such puzzle. Parity must allow a plan.
pub(super) fn solve(task: &mut Task<'_>) -> Option<Result<(), Limit>> {
    let (homes, frame) = homes(task.puzzle)?;
    let order = |(_, game): (_, Game<'_>)| {
        let mut order = vec![frame.gap as u8; frame.cells];
        game.anchors
            .iter()
            .zip(&homes)
            .for_each(|(anchor, &home)| order[anchor.index(frame.cols)] = home as u8);
        order
    };
    let roots: Vec<Order> = task.openings().map(order).collect();
    Some(search(task, frame, &roots))
}

fn first_stock(task: &Task<'_>, frame: Frame) -> Result<Stock, Limit> {
    let suits = |kept: &Stock| {
        kept.patterns.frame == frame && task.budget.reserve(kept.patterns.steps.len()).is_ok()
    };
    let built = |group_size| {
        Ok(Stock {
            patterns: Arc::new(Patterns::new(frame, group_size, task.budget)?),
            work: 0,
        })
    };
    match task.method {
        Method::Tiles { group_size } => built(group_size),
        _ => {
            // Tables that do not suit would be replaced after the first round, and hold their memory until then.
            let mut kept = kept();
            kept.take_if(|stock| !suits(stock));
            kept.clone().map_or_else(|| built(1), Ok)
        }
    }
}

/// The next size of group, and the positions still to be visited before it is built: one for each of its placements, which
/// takes about a fifth of the time that the building will.
fn next_tables(
    Stock { patterns, work }: &Stock,
    own_work: u64,
    budget: &Budget,
) -> Option<(usize, u64)> {
    let size = GROUP_SIZES
        .into_iter()
        .find(|size| (patterns.group_size + 1..patterns.frame.cells).contains(size))?;
    let (bytes, placements) = (
        Patterns::most_bytes(patterns.frame, size)?,
        Patterns::placements(patterns.frame, size),
    );
    // Tables that will not stay serve this puzzle alone, so its own work has to pay for them.
    let work = if bytes as usize <= MOST_BYTES_KEPT {
        *work
    } else {
        own_work
    };
    let time_left = budget
        .limits
        .after(budget.elapsed())
        .time
        .unwrap_or(Duration::MAX);
    (TIME_PER_PLACEMENT.mul_f64(placements as f64) < time_left / 2)
        .then(|| (size, placements.saturating_sub(work)))
}

fn search(task: &mut Task<'_>, frame: Frame, roots: &[Order]) -> Result<(), Limit> {
    let budget = task.budget;
    let mut stock = first_stock(task, frame)?;
    let mut pool = None;
    let mut idle_tables = budget.reserve_nothing();
    let mut memory = budget.reserve(stock.patterns.steps.len())?;
    let mut can_grow = task.method == Method::Any && frame.cells <= 64;
    while !task.is_decided {
        let larger = next_tables(&stock, task.positions, budget).filter(|_| can_grow);
        if let Some((size, 0)) = larger {
            match Patterns::new(frame, size, budget) {
                Ok(patterns) => stock.patterns = Arc::new(patterns),
                Err(Limit::Memory { .. }) => can_grow = false,
                Err(limit) => return Err(limit),
            }
            memory.resize(stock.patterns.steps.len())?;
            if stock.patterns.steps.len() <= MOST_BYTES_KEPT {
                *kept() = Some(stock.clone());
            } else {
                drop(idle_tables);
                idle_tables = claim_kept_tables(budget);
            }
            continue;
        }
        if task.positions > LEAST_WORK_FOR_THREADS && pool.is_none() {
            let needs = ThreadNeeds {
                shared: 0,
                buffers: descent::bytes_per_thread(task.lower_bound),
            };
            pool = Some(ThreadPool::within(
                budget,
                budget.limits.thread_count(),
                needs,
            ));
        }
        let round = Round::new(
            &stock.patterns,
            larger.map_or(u64::MAX, |(_, work_left)| work_left),
            budget,
        );
        let ending = round.run(
            roots,
            task.lower_bound as u32,
            pool.as_ref().filter(|pool| pool.threads() > 1),
        );
        let work = round.work.load(Relaxed);
        (task.positions, stock.work) = (task.positions + work, stock.work + work);
        if task.method == Method::Any && stock.patterns.steps.len() <= MOST_BYTES_KEPT {
            *kept() = Some(stock.clone());
        }
        match ending? {
            Ending::Tired => {}
            Ending::AtLeast(steps) => task.raise_bound(steps.into()),
            Ending::Found(opening, gaps) => offer(task, opening, &gaps, &roots[opening], frame),
        }
    }
    Ok(())
}

/// Turns the cells that the gap goes to into a plan.
fn offer(task: &mut Task<'_>, opening: usize, gaps: &[u8], root: &[u8], frame: Frame) {
    let mut anchors = task
        .openings()
        .nth(opening)
        .expect("each root has an opening")
        .1
        .anchors;
    let mut gap = Cell::at(
        root.iter()
            .position(|&home| usize::from(home) == frame.gap)
            .expect("it has a gap"),
        frame.cols,
    );
    let turn = |&to: &u8| {
        let tile = anchors
            .iter()
            .position(|anchor| anchor.index(frame.cols) == usize::from(to))
            .expect("a tile is there");
        std::mem::swap(&mut anchors[tile], &mut gap);
        (tile, anchors[tile])
    };
    task.offer(opening, gaps.iter().map(turn));
    task.is_decided = true;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn other_puzzles_pay_only_for_tables_that_stay() {
        let (limits, frame) = (
            Limits::default(),
            Frame {
                cells: 16,
                cols: 4,
                gap: 15,
            },
        );
        let budget = Budget::new(&limits);
        let after = |group_size| {
            let mut patterns = Patterns::new(frame, 1, &budget).unwrap();
            patterns.group_size = group_size;
            next_tables(
                &Stock {
                    patterns: Arc::new(patterns),
                    work: u64::MAX,
                },
                0,
                &budget,
            )
        };
        assert_eq!(
            (after(5), after(6)),
            (Some((6, 0)), Some((7, Patterns::placements(frame, 7))))
        );
    }
}
