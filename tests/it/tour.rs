//! One pass over the public surface, as a Rust program, a shell script and an HTTP client meet it.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::common::Server;
use gridwit::cave::{Cave, Made, Recipe, Tile, Verification, Wish};
use gridwit::count::{self, Board, Count, Modulus, Pattern, Solution, Tally};
use gridwit::route::{self, Distances, Map, Piece, Route};
use gridwit::slide::{self, Exploration, Metric, Move, Puzzle, Survey};
use gridwit::{
    Cell, Direction, Entry, InputError, Limit, Limits, Outcome, PlanError, Progress, Stats, Verdict,
};
use serde_json::{Value, json};

fn is_shareable<T: Clone + Send + Sync + std::fmt::Debug + 'static>(_: &T) {}

fn is_key<T: Eq + std::hash::Hash>(_: &T) {}

#[test]
fn a_rust_program_for_caves() -> Result<(), Box<dyn Error>> {
    let watch = |&Progress {
                     elapsed,
                     lower_bound,
                     upper_bound,
                     fraction,
                     ..
                 }: &Progress| {
        assert!(
            elapsed > Duration::ZERO
                && fraction.is_none()
                && upper_bound.is_none_or(|upper| Some(upper) >= lower_bound)
        );
    };
    let limits = Limits::default()
        .time(Duration::from_secs(60))
        .memory(1 << 30)
        .threads(1)
        .on_progress(watch);
    let cave = Cave::from_rows(&[[2, 4, 0, 0], [1, 1, 3, 1]])?;
    assert_eq!(cave.to_string(), "2 4\n2400\n1131\n");
    assert_eq!(
        (cave.size(), cave.treasure(), cave.tile(Cell::new(0, 1))),
        ((2, 4), Cell { row: 1, col: 2 }, Some(Tile::Rock))
    );
    let (outcome, verification) = cave.solve_verified(&limits);
    let Outcome {
        verdict: Verdict::Solved { cost: 2, plan, .. },
        stats: Stats { memory: 1.., .. },
        ..
    } = &outcome
    else {
        panic!("{outcome:?}")
    };
    assert!(
        matches!(verification, Verification::Confirmed { size: 0, .. }) && !outcome.is_impossible()
    );
    assert_eq!(plan.steps().next(), Some((Direction::Right, true)));
    assert_eq!((plan.to_string(), cave.replay(plan)), ("RRd".into(), Ok(2)));
    assert!(matches!(
        cave.replay(&"u".parse()?),
        Err(PlanError::Illegal { number: 1, .. })
    ));
    assert!(matches!(
        cave.replay(&"r".parse()?),
        Err(PlanError::Unfinished { .. })
    ));

    let entries: Vec<Entry<Cave>> = Cave::read_all("Title: one\n23\n\n22".as_bytes()).collect();
    let [
        Entry {
            title: Some(title),
            puzzle: Ok(_),
            ..
        },
        Entry {
            puzzle: Err(error), ..
        },
    ] = &entries[..]
    else {
        panic!("{entries:?}")
    };
    let error: &InputError = error;
    assert_eq!(
        (
            title.as_str(),
            error.message(),
            error.line(),
            error.column()
        ),
        ("one", "a second explorer", Some(4), Some(2))
    );

    let recipe = Recipe::new(6, 6)?
        .densities(0.1, 0.4)?
        .wish(Wish::AtLeast(3))
        .seed(1)
        .generations(500)
        .strip(true);
    let Made {
        cave,
        pushes: Some(3..),
        meets_wish: true,
        is_stripped: true,
        generations: 1..,
        ..
    } = recipe.make(&limits)?
    else {
        panic!()
    };
    is_shareable(&(
        cave.clone(),
        plan.clone(),
        outcome.clone(),
        recipe,
        limits,
        error.clone(),
        entries.clone(),
    ));
    is_key(&(
        cave,
        plan.clone(),
        Cell::new(0, 0),
        Piece::KING,
        Metric::Steps,
        Board::full(1, 1)?,
        Modulus::new(2)?,
    ));
    assert_eq!(
        Cave::MAX_CELLS + Board::MAX_CELLS + Map::MAX_CELLS + Puzzle::MAX_CELLS,
        (1 << 25) + (1 << 28) + 4096
    );
    Ok(())
}

#[test]
fn a_rust_program_for_the_other_jobs() -> Result<(), Box<dyn Error>> {
    let limits = Limits::default();
    let map = Map::open(3, 9)?;
    assert_eq!(map, Map::from_rows(&[[true; 9]; 3])?);
    assert!(
        map.is_free(Cell::new(2, 8)) && !map.is_free(Cell::new(3, 0)) && map != Map::open(9, 3)?
    );
    let table: Distances = map.distances(Piece::WAZIR, Some(Cell::new(0, 0)), &limits)??;
    assert_eq!(
        (table.farthest(), table.get(Cell::new(1, 1))),
        (10, Some(2))
    );
    let route: Route = map.route(
        Piece::leaper(1, 2)?,
        Some(Cell::new(0, 0)),
        Some(Cell::new(1, 2)),
    )?;
    let plan: route::Plan = route.solve(&limits).plan().cloned().ok_or("no plan")?;
    assert_eq!(
        (plan.to_string(), plan.cells().len(), route.replay(&plan)),
        ("1,1 2,3".into(), 2, Ok(1))
    );
    assert_eq!(
        Map::read_all("S.T".as_bytes())
            .next()
            .ok_or("no map")?
            .puzzle?
            .to_string(),
        "S.T\n"
    );

    let puzzle = Puzzle::read_all("AB\n..\n\n..\n.A".as_bytes(), slide::Notation::StartAndGoal)
        .next()
        .ok_or("none")?
        .puzzle?;
    assert_eq!(
        (puzzle.size(), puzzle.to_string()),
        ((2, 2), "AB\n..\n\n..\n.A\n".into())
    );
    let Exploration {
        outcome, survey, ..
    } = puzzle.clone().metric("steps".parse()?).explore(&limits);
    let Survey {
        positions: 12,
        farthest: Some((3, _)),
        ..
    } = survey?
    else {
        panic!()
    };
    let plan: &slide::Plan = outcome.plan().ok_or("no plan")?;
    let Move { piece, path, .. } = &plan.moves()[0];
    assert_eq!(
        (piece.as_str(), &path[..], plan.cost(Metric::Moves)),
        ("A", &[Direction::Down][..], 1)
    );
    assert_eq!(
        (
            Puzzle::names().count(),
            Puzzle::named("pennant")?.solve(&limits).cost()
        ),
        (7, Some(59))
    );

    let board = Board::read_all("111\n101\n111".as_bytes(), count::Notation::OneIsFree)
        .next()
        .ok_or("none")?
        .puzzle?;
    let Tally { count, .. } = board.count_dominoes(Some("1e9+7".parse()?), &limits);
    let count: Count = count?;
    assert_eq!(
        (count.to_u64(), count.to_bytes_le(), board.to_string()),
        (Some(2), vec![2], "...\n.#.\n...\n".into())
    );
    assert_eq!(
        board
            .family(Pattern::Cycles)
            .unwrap()
            .example(&limits)?
            .map(|cycle| matches!(cycle, Solution::Cells(cells) if cells.len() == 8)),
        Some(true)
    );
    assert_eq!(
        board
            .family(Pattern::Tilings)
            .unwrap()
            .example(&limits)?
            .map(|tiling| matches!(tiling, Solution::Dominoes(dominoes) if dominoes.len() == 4)),
        Some(true)
    );
    let stopped = limits.clone().cancel_on(Arc::new(AtomicBool::new(true)));
    assert_eq!(
        Board::full(8, 8)?.count_cycles(None, &stopped).count,
        Err(Limit::Cancelled)
    );
    assert!(matches!(
        Board::full(30, 30)?
            .count_cycles(None, &limits.memory(1 << 20))
            .count,
        Err(Limit::Memory { needed: 1.., .. })
    ));
    is_shareable(&(route, table, puzzle, board, count));
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_shell_script() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it");
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .arg(format!("{folder}/tour.sh"))
        .env("GRIDWIT", env!("CARGO_BIN_EXE_gridwit"))
        .env_remove("CLICOLOR_FORCE");
    let (output, expected) = (
        String::from_utf8(output.output().unwrap().stdout).unwrap(),
        include_str!("tour.out"),
    );
    assert_eq!(output.lines().count(), expected.lines().count(), "{output}");
    for (line, expected) in output.lines().zip(expected.lines()) {
        // Fields may be added.
        match (serde_json::from_str(line), serde_json::from_str(expected)) {
            (Ok(found @ Value::Object(_)), Ok(expected)) => assert_has(&found, expected),
            _ => assert_eq!(line, expected),
        }
    }
}

#[track_caller]
fn assert_has(found: &Value, expected: Value) {
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(name, value)| assert_eq!(&found[name], value, "{name} in {found}"));
}

#[test]
fn an_http_client() {
    let server = Server::start();
    let solved = [
        (
            json!({"rows": ["2400", "1131"]}),
            json!({"status": "solved", "cost": 2, "lower_bound": 2, "plan": "RRd"}),
        ),
        (
            json!({"job": "route", "rows": ["S#", "#T"], "piece": "wazir"}),
            json!({"status": "impossible"}),
        ),
        (
            json!({"job": "route", "rows": ["S#", "#T"]}),
            json!({"plan": [[1, 1], [2, 2]]}),
        ),
        (
            json!({"job": "slide", "rows": ["15 . ."], "goal": [". . 15"], "metric": "slides"}),
            json!({"cost": 1, "plan": [{"piece": "15", "path": "rr"}]}),
        ),
        (
            json!({"job": "slide", "rows": ["A A ."], "rush": true}),
            json!({"cost": 1}),
        ),
        (
            json!({"job": "dominoes", "rows": [".."], "modulus": "1"}),
            json!({"count": "0", "example": [[[1, 1], [1, 2]]]}),
        ),
        (
            json!({"job": "cycles", "rows": ["..."]}),
            json!({"count": "0", "example": null}),
        ),
        (
            json!({"rows": ["23", "02"]}),
            json!({"status": "error", "message": "a second explorer", "line": 2, "column": 2, "cell": [0, 1, 1]}),
        ),
        (
            json!({"rows": ["20"]}),
            json!({"status": "error", "line": 1, "cell": null}),
        ),
        (
            json!({"job": "slide", "rows": ["AA . ."], "goal": [". . B"]}),
            json!({"line": 3, "column": 3, "cell": [1, 0, 2]}),
        ),
    ];
    solved
        .into_iter()
        .for_each(|(document, expected)| assert_has(&server.solve(&document), expected));
    let json =
        |(status, body): (u16, Vec<u8>)| (status, serde_json::from_slice::<Value>(&body).unwrap());
    let (_, made) = json(server.request(
        "POST /api/make",
        r#"{"rows": 5, "cols": 5, "seed": 1, "pushes": 3}"#,
    ));
    assert_has(&server.solve(&made), json!({"cost": 3}));
    let (_, gallery) = json(server.request("GET /api/gallery", ""));
    assert!(
        gallery
            .as_array()
            .unwrap()
            .iter()
            .any(|example| example["piece"] == "knight")
    );
    assert_eq!(
        ["/", "/app.js", "/style.css", "/icon.svg"]
            .map(|path| server.request(&format!("GET {path}"), "").0),
        [200; 4]
    );
}
