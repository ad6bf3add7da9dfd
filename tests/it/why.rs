//! Reasons: each is checked as a sceptic would, against plain counting and search, and through the command.

use std::collections::BTreeSet;

use crate::common::{CAVE, gridwit};
use fastrand::Rng;
use gridwit::count::Board;
use gridwit::count::Pattern;
use gridwit::slide::Puzzle;
use gridwit::{Cell, Limits, Reason, ReasonKind};
use serde_json::json;

type Cells = BTreeSet<Cell>;

fn beside(cells: &Cells, among: &Cells) -> Cells {
    let touches = |a: &Cell| {
        cells
            .iter()
            .any(|b| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1)
    };
    among.iter().copied().filter(touches).collect()
}

fn is_connected(cells: &Cells) -> bool {
    let mut part: Cells = cells.first().copied().into_iter().collect();
    cells.iter().for_each(|_| part.extend(beside(&part, cells)));
    part == *cells
}

/// Whether the walk can be led on through all free cells, and closed.
fn has_cycle(walk: &mut Vec<Cell>, free: &Cells) -> bool {
    let onward = beside(&Cells::from([walk[walk.len() - 1]]), free);
    (walk.len() == free.len() && walk.len() > 2 && onward.contains(&walk[0]))
        || onward.into_iter().any(|next| {
            walk.push(next);
            let is_found = !walk[..walk.len() - 1].contains(&next) && has_cycle(walk, free);
            walk.pop();
            is_found
        })
}

fn assert_holds(reason: &Reason, free: &Cells, is_about_cycles: bool) {
    let cells: Cells = reason.cells.iter().copied().collect();
    assert!(!cells.is_empty() && cells.is_subset(free));
    let colour = |cell: &Cell| (cell.row + cell.col) % 2;
    let has_one_colour = cells
        .iter()
        .all(|cell| colour(cell) == colour(&reason.cells[0]));
    let neighbours = beside(&cells, free);
    let holds = match reason.kind {
        ReasonKind::TooFewNeighbours => {
            let needed = if is_about_cycles {
                cells.len().max(2)
            } else {
                cells.len()
            };
            has_one_colour && neighbours.iter().eq(&reason.neighbours) && neighbours.len() < needed
        }
        ReasonKind::Colours => is_about_cycles && has_one_colour && 2 * cells.len() > free.len(),
        ReasonKind::CutCell => {
            is_about_cycles && cells.len() == 1 && !is_connected(&(free - &cells))
        }
        ReasonKind::Confined => is_about_cycles && neighbours.is_subset(&cells) && cells != *free,
        _ => false,
    };
    assert!(holds, "{reason:?}");
}

#[test]
fn the_reasons_of_boards_hold() {
    let (limits, mut kinds) = (Limits::default().threads(1), Vec::new());
    for seed in 0..20_000 {
        let rng = &mut Rng::with_seed(seed);
        let (rows, cols, holes) = (
            rng.usize(1..6),
            rng.usize(1..9),
            [0.1, 0.2, 0.3][rng.usize(..3)],
        );
        let marks: Vec<Vec<bool>> = (0..rows)
            .map(|_| (0..cols).map(|_| rng.f64() >= holes).collect())
            .collect();
        let board = Board::from_rows(&marks).unwrap();
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
        let free: Cells = cells.filter(|&cell| board.is_free(cell)).collect();

        let no_tiling = board
            .family(Pattern::Tilings)
            .unwrap()
            .why_none(&limits)
            .unwrap();
        let tilings = board.count_dominoes(None, &limits).count.unwrap().to_u64();
        assert_eq!(no_tiling.is_some(), tilings == Some(0), "{board}");
        no_tiling.inspect(|reason| assert_holds(reason, &free, false));

        if let Some(reason) = board
            .family(Pattern::Cycles)
            .unwrap()
            .why_none(&limits)
            .unwrap()
        {
            // These two rest on a chain of steps that the reason does not hold, so a plain search confirms them.
            if matches!(reason.kind, ReasonKind::ForcedLinks | ReasonKind::NoCover) {
                assert!(
                    !reason.cells.is_empty() && reason.cells.iter().all(|cell| free.contains(cell))
                );
                assert!(
                    !has_cycle(&mut free.iter().take(1).copied().collect(), &free),
                    "{board}"
                );
            } else {
                assert_holds(&reason, &free, true);
            }
            kinds.push(reason.kind);
        } else {
            let survives = |cell: &Cell| is_connected(&(&free - &Cells::from([*cell])));
            assert!(is_connected(&free) && free.iter().all(survives), "{board}");
        }
    }
    for kind in [
        ReasonKind::TooFewNeighbours,
        ReasonKind::Colours,
        ReasonKind::CutCell,
        ReasonKind::Confined,
        ReasonKind::ForcedLinks,
    ] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}

#[test]
fn parity_decides_full_boards_and_never_denies_a_solution() {
    let (limits, mut denied) = (Limits::default(), 0);
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (rows, cols) = [(2, 2), (2, 3), (3, 2), (2, 4), (1, 4), (3, 3)][seed as usize % 6];
        // The square of 9 has a wall in the middle, which leaves a ring.
        let mut picture = || {
            let mut names: Vec<char> = ".ABCDEFG".chars().take(rows * cols).collect();
            rng.shuffle(&mut names);
            if rows * cols == 9 {
                names.insert(4, '#');
            }
            names
                .chunks(cols)
                .flat_map(|row| row.iter().chain(&['\n']))
                .collect::<String>()
        };
        let puzzle: Puzzle = format!("{}\n{}", picture(), picture()).parse().unwrap();
        let (has_reason, is_impossible) = (
            puzzle.why_not().is_some(),
            puzzle.solve(&limits).is_impossible(),
        );
        let is_decisive = rows.min(cols) == 2 && rows * cols > 4;
        assert!(
            if is_decisive {
                has_reason == is_impossible
            } else {
                is_impossible || !has_reason
            },
            "{puzzle}"
        );
        denied += usize::from(has_reason);
    }
    assert!(denied > 200, "{denied}");
    for has_slack in ["AB\n..\n\nBA\n..", "AB\nC.\n\nB.\n.."] {
        assert_eq!(has_slack.parse::<Puzzle>().unwrap().why_not(), None);
    }
}

#[test]
fn a_cave_names_its_core_and_shows_its_reach() {
    gridwit(&["cave", "--why"], "4111\n2400\n1131").assert(0, "2\nforced by 1 rock: 2,2\n");
    gridwit(&["cave", "--why"], "423").assert(0, "0\nno rock matters\n");
    let reply = gridwit(&["cave", "--why", "--json"], CAVE).json();
    assert_eq!(
        (&reply["core"], &reply["core_is_minimal"]),
        (&json!([[2, 3], [2, 5]]), &json!(true))
    );
    let shown = "why: $ matters, o does not, ~ is floor that can be reached\n~o~##\n~@~$.\n##~##\n";
    gridwit(&["cave", "--why", "--show"], "04011\n02043\n11011")
        .assert(0, &format!("X\nforced by 1 rock: 2,4\n\n{shown}"));
}

#[test]
fn the_other_jobs_give_their_reasons() {
    let confined = "X\nthe piece can reach 2 cells, and the target lies outside\nS ~ # . T\n";
    gridwit(&["route", "--why", "--show"], "S.#.T").assert(0, confined);
    gridwit(&["route", "--why"], "S.T").assert(0, "2\n");

    let mutilated = format!("#.......\n{}.......#\n", "........\n".repeat(6));
    let why = &gridwit(&["dominoes", "--why", "--json"], &mutilated).json()["why"];
    assert_eq!(why["kind"], "too_few_neighbours");
    assert_eq!(
        ["cells", "neighbours"].map(|field| why[field].as_array().unwrap().len()),
        [32, 30]
    );
    assert!(
        gridwit(&["cycles", "--why"], &mutilated)
            .out
            .contains("one has 32 cells and the other 30")
    );
    // A count that is 0 only modulo something has no reason.
    gridwit(&["dominoes", "--why", "--mod", "2"], "..\n..").assert(0, "0\n");

    let loyd = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0";
    let reply = gridwit(&["slide", "--why", "--json", "--goal", "blank-last"], loyd).json();
    assert_eq!(
        (&reply["status"], &reply["why"]["kind"]),
        (&json!("impossible"), &json!("parity"))
    );
}
