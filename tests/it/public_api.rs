//! One pass over the library's public names, as a Rust program uses them.
//!
//! These tests guard the shape of the interface more than the answers: they name its types and
//! fields, and pass its errors on with `?`. So a change that would break a user's program stops
//! them from compiling.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridwit::cave::{self, Cave, Made, Recipe, Tile, Verification, Wish};
use gridwit::count::{self, Board, Count, Modulus, Pattern, Solution, Tally};
use gridwit::route::{self, Distances, Map, Piece, Route};
use gridwit::slide::{self, Exploration, Metric, Move, Puzzle, Survey};
use gridwit::{
    Cell, Direction, Entry, InputError, Limit, Limits, Outcome, PlanError, Progress, Stats, Verdict,
};

type TestResult = Result<(), Box<dyn Error>>;

#[test]
fn puzzles_and_results_can_be_shared_between_threads() {
    fn assert_shareable<T: Clone + Send + Sync + Debug + 'static>() {}
    assert_shareable::<Cave>();
    assert_shareable::<cave::Plan>();
    assert_shareable::<Outcome<cave::Plan>>();
    assert_shareable::<Recipe>();
    assert_shareable::<Limits>();
    assert_shareable::<InputError>();
    assert_shareable::<Entry<Cave>>();
    assert_shareable::<Route>();
    assert_shareable::<Distances>();
    assert_shareable::<Puzzle>();
    assert_shareable::<Board>();
    assert_shareable::<Count>();
}

#[test]
fn puzzles_and_their_parts_can_be_keys() {
    fn assert_hashable<T: Eq + Hash>() {}
    assert_hashable::<Cave>();
    assert_hashable::<cave::Plan>();
    assert_hashable::<Cell>();
    assert_hashable::<Piece>();
    assert_hashable::<Metric>();
    assert_hashable::<Board>();
    assert_hashable::<Modulus>();
}

#[test]
fn each_job_states_its_largest_puzzle() {
    assert_eq!(Cave::MAX_CELLS, 1 << 24);
    assert_eq!(Board::MAX_CELLS, 1 << 24);
    assert_eq!(Map::MAX_CELLS, 1 << 28);
    assert_eq!(Puzzle::MAX_CELLS, 4096);
}

fn check_progress(progress: &Progress) {
    assert!(progress.elapsed > Duration::ZERO);
    // Only a count knows how much of its work is done.
    assert!(progress.fraction.is_none());
    if progress.upper_bound.is_some() {
        assert!(progress.upper_bound >= progress.lower_bound);
    }
}

fn generous_limits() -> Limits {
    Limits::default()
        .time(Duration::from_secs(60))
        .memory(1 << 30)
        .threads(1)
        .on_progress(check_progress)
}

/// The explorer must push the rock twice, to get above the treasure.
fn small_cave() -> Result<Cave, InputError> {
    Cave::from_rows(&[[2, 4, 0, 0], [1, 1, 3, 1]])
}

#[test]
fn a_cave_is_built_and_inspected() -> TestResult {
    let cave = small_cave()?;
    assert_eq!(cave.to_string(), "2 4\n2400\n1131\n");
    assert_eq!(cave.size(), (2, 4));
    assert_eq!(cave.treasure(), Cell { row: 1, col: 2 });
    assert_eq!(cave.tile(Cell::new(0, 1)), Some(Tile::Rock));
    Ok(())
}

#[test]
fn a_cave_is_solved_and_verified() -> TestResult {
    let cave = small_cave()?;
    let (outcome, verification) = cave.solve_verified(&generous_limits());
    assert!(matches!(
        verification,
        Verification::Confirmed { size: 0, .. }
    ));
    assert!(!outcome.is_impossible());

    let Outcome { verdict, stats, .. } = &outcome;
    assert!(matches!(stats, Stats { memory: 1.., .. }), "{stats:?}");
    let Verdict::Solved { cost: 2, plan, .. } = verdict else {
        panic!("{verdict:?}")
    };
    assert_eq!(plan.steps().next(), Some((Direction::Right, true)));
    assert_eq!(plan.to_string(), "RRd");
    assert_eq!(cave.replay(plan), Ok(2));
    Ok(())
}

#[test]
fn a_wrong_plan_gives_an_error_to_match_on() -> TestResult {
    let cave = small_cave()?;
    let illegal = cave.replay(&"u".parse()?);
    assert!(matches!(illegal, Err(PlanError::Illegal { number: 1, .. })));
    let unfinished = cave.replay(&"r".parse()?);
    assert!(matches!(unfinished, Err(PlanError::Unfinished { .. })));
    Ok(())
}

#[test]
fn a_file_gives_entries_with_their_titles_and_errors() {
    let entries: Vec<Entry<Cave>> = Cave::read_all("Title: one\n23\n\n22".as_bytes()).collect();
    let [good, bad] = &entries[..] else {
        panic!("{entries:?}")
    };
    assert_eq!(good.title.as_deref(), Some("one"));
    assert!(good.puzzle.is_ok());

    let error: &InputError = bad.puzzle.as_ref().unwrap_err();
    assert_eq!(error.message(), "a second explorer");
    assert_eq!(error.line(), Some(4));
    assert_eq!(error.column(), Some(2));
}

#[test]
fn a_cave_is_made_from_a_recipe() -> TestResult {
    let recipe = Recipe::new(6, 6)?
        .densities(0.1, 0.4)?
        .wish(Wish::AtLeast(3))
        .seed(1)
        .generations(500)
        .strip(true);
    let made: Made = recipe.make(&generous_limits())?;
    assert_eq!(made.cave.size(), (6, 6));
    assert!(made.pushes >= Some(3));
    assert!(made.meets_wish);
    assert!(made.is_stripped);
    assert!(made.generations >= 1);
    Ok(())
}

#[test]
fn a_map_is_built_read_and_inspected() -> TestResult {
    let map = Map::open(3, 9)?;
    assert_eq!(map, Map::from_rows(&[[true; 9]; 3])?);
    assert_ne!(map, Map::open(9, 3)?);
    assert!(map.is_free(Cell::new(2, 8)));
    assert!(!map.is_free(Cell::new(3, 0)));

    let entry = Map::read_all("S.T".as_bytes()).next().ok_or("no map")?;
    assert_eq!(entry.puzzle?.to_string(), "S.T\n");
    Ok(())
}

#[test]
fn a_map_gives_a_table_of_distances() -> TestResult {
    let map = Map::open(3, 9)?;
    let start = Cell::new(0, 0);
    let table: Distances = map.distances(Piece::WAZIR, Some(start), &Limits::default())??;
    assert_eq!(table.farthest(), 10);
    assert_eq!(table.get(Cell::new(1, 1)), Some(2));
    Ok(())
}

#[test]
fn a_route_is_solved_and_replayed() -> TestResult {
    let start = Cell::new(0, 0);
    let target = Cell::new(1, 2);
    let route: Route = Map::open(3, 9)?.route(Piece::leaper(1, 2)?, Some(start), Some(target))?;
    let outcome = route.solve(&Limits::default());
    let plan: &route::Plan = outcome.plan().ok_or("no plan")?;
    assert_eq!(plan.to_string(), "1,1 2,3");
    assert_eq!(plan.cells().len(), 2);
    assert_eq!(route.replay(plan), Ok(1));
    Ok(())
}

#[test]
fn sliding_blocks_are_read_and_explored() -> TestResult {
    let text = "AB\n..\n\n..\n.A";
    let mut entries = Puzzle::read_all(text.as_bytes(), slide::Notation::StartAndGoal);
    let puzzle = entries.next().ok_or("no puzzle")?.puzzle?;
    assert_eq!(puzzle.size(), (2, 2));
    assert_eq!(puzzle.to_string(), "AB\n..\n\n..\n.A\n");

    let exploration: Exploration = puzzle.metric("steps".parse()?).explore(&Limits::default());
    let survey: Survey = exploration.survey?;
    assert_eq!(survey.positions, 12);
    assert!(matches!(survey.farthest, Some((3, _))));

    let plan: &slide::Plan = exploration.outcome.plan().ok_or("no plan")?;
    let Move { piece, path, .. } = &plan.moves()[0];
    assert_eq!(piece.as_str(), "A");
    assert_eq!(path[..], [Direction::Down]);
    assert_eq!(plan.cost(Metric::Moves), 1);
    Ok(())
}

#[test]
fn famous_sliding_blocks_are_built_in() -> TestResult {
    assert_eq!(Puzzle::names().count(), 7);
    let outcome = Puzzle::named("pennant")?.solve(&Limits::default());
    assert_eq!(outcome.cost(), Some(59));
    Ok(())
}

#[test]
fn a_board_is_read_and_counted() -> TestResult {
    let mut entries = Board::read_all("111\n101\n111".as_bytes(), count::Notation::OneIsFree);
    let ring = entries.next().ok_or("no board")?.puzzle?;
    assert_eq!(ring.to_string(), "...\n.#.\n...\n");

    let tally: Tally = ring.count_dominoes(Some("1e9+7".parse()?), &Limits::default());
    let count: Count = tally.count?;
    assert_eq!(count.to_u64(), Some(2));
    assert_eq!(count.to_bytes_le(), [2]);
    Ok(())
}

#[test]
fn a_family_gives_an_example() -> TestResult {
    let limits = Limits::default();
    let ring: Board = "...\n.#.\n...\n".parse()?;
    let cycle = ring.family(Pattern::Cycles)?.example(&limits)?;
    assert!(matches!(cycle, Some(Solution::Cells(cells)) if cells.len() == 8));
    let tiling = ring.family(Pattern::Tilings)?.example(&limits)?;
    assert!(matches!(tiling, Some(Solution::Dominoes(dominoes)) if dominoes.len() == 4));
    Ok(())
}

#[test]
fn a_count_names_the_limit_that_stopped_it() -> TestResult {
    let cancelled = Limits::default().cancel_on(Arc::new(AtomicBool::new(true)));
    let tally = Board::full(8, 8)?.count_cycles(None, &cancelled);
    assert_eq!(tally.count, Err(Limit::Cancelled));

    let little_memory = Limits::default().memory(1 << 20);
    let tally = Board::full(30, 30)?.count_cycles(None, &little_memory);
    assert!(matches!(
        tally.count,
        Err(Limit::Memory { needed: 1.., .. })
    ));
    Ok(())
}
