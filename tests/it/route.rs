//! Routes against plain breadth-first search, and through the command.

use std::collections::{HashMap, VecDeque};

use crate::common::{gridwit, utf16};
use fastrand::Rng;
use gridwit::route::{Map, Piece};
use gridwit::{Cell, Limits};
use serde_json::json;

fn oracle(free: &[Vec<bool>], leaps: &[(isize, isize)], start: Cell) -> HashMap<Cell, u64> {
    let (mut distances, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(cell) = queue.pop_front() {
        for &(a, b) in leaps {
            for (down, right) in [
                (a, b),
                (a, -b),
                (-a, b),
                (-a, -b),
                (b, a),
                (b, -a),
                (-b, a),
                (-b, -a),
            ] {
                let next = Cell::new(
                    cell.row.wrapping_add_signed(down),
                    cell.col.wrapping_add_signed(right),
                );
                if free.get(next.row).and_then(|row| row.get(next.col)) == Some(&true)
                    && !distances.contains_key(&next)
                {
                    distances.insert(next, distances[&cell] + 1);
                    queue.push_back(next);
                }
            }
        }
    }
    distances
}

#[test]
fn every_piece_agrees_with_the_oracle() {
    let limits = Limits::default();
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let (rows, cols, holes) = (
            rng.usize(1..42),
            rng.usize(1..42),
            [0.0, 0.1, 0.3, 0.55][rng.usize(..4)],
        );
        let mut free: Vec<Vec<bool>> = (0..rows)
            .map(|_| (0..cols).map(|_| rng.f64() >= holes).collect())
            .collect();
        let ends: Vec<Cell> = (0..5)
            .map(|_| Cell::new(rng.usize(..rows), rng.usize(..cols)))
            .collect();
        ends.iter().for_each(|cell| free[cell.row][cell.col] = true);
        let (a, b) = (rng.u16(..4), rng.u16(1..19));
        let (piece, leaps) = match seed % 4 {
            0 => (Piece::KING, vec![(0, 1), (1, 1)]),
            1 => (Piece::KNIGHT, vec![(1, 2)]),
            2 => (Piece::WAZIR, vec![(0, 1)]),
            _ => (Piece::leaper(a, b).unwrap(), vec![(a as isize, b as isize)]),
        };
        let (map, expected) = (
            Map::from_rows(&free).unwrap(),
            oracle(&free, &leaps, ends[0]),
        );
        assert_eq!(map.to_string().parse().as_ref(), Ok(&map));
        let table = map
            .distances(piece, Some(ends[0]), &limits)
            .unwrap()
            .unwrap();
        for cell in (0..rows).flat_map(|row| (0..=cols).map(move |col| Cell::new(row, col))) {
            assert_eq!(
                table.get(cell),
                expected.get(&cell).copied(),
                "{piece} from {} to {cell}\n{map}",
                ends[0]
            );
        }
        for &target in &ends {
            let route = map
                .clone()
                .route(piece, Some(ends[0]), Some(target))
                .unwrap();
            let (outcome, reason) = (route.solve(&limits), route.why_not(&limits).unwrap());
            assert_eq!(reason.is_some(), outcome.is_impossible());
            let region = reason.map(|reason| reason.cells);
            assert!(region.is_none_or(|cells| cells.len() == expected.len()
                && cells.iter().all(|it| expected.contains_key(it))));
            assert_eq!(
                outcome.cost(),
                expected.get(&target).copied(),
                "{piece} from {} to {target}\n{map}",
                ends[0]
            );
            assert_eq!(outcome.is_impossible(), outcome.cost().is_none());
        }
    }
}

#[test]
fn the_command_answers_and_shows() {
    gridwit(&["route", "--plan", "--show"], "S#.\n.#.\n..T\n")
        .assert(0, "3\n1,1 2,1 3,2 3,3\n0 # .\n1 # .\n. 2 3\n");
    assert_eq!(
        gridwit(&["route", "--json"], "S#\n#T").json()["plan"],
        json!([[1, 1], [2, 2]])
    );
    gridwit(&["route", "--piece", "wazir"], "S#\n#T").assert(0, "X\n");
    gridwit(
        &[
            "route", "--size", "8x8", "--piece", "2,1", "--from", "1,1", "--to", "8,8",
        ],
        "",
    )
    .assert(0, "6\n");
    gridwit(&["route", "--to", "1,1", "--plan"], "S.T").assert(0, "0\n1,1\n");
    gridwit(
        &["route", "--distances", "--piece", "knight"],
        "S..\n...\n.#.",
    )
    .assert(0, "6\n0 3 6\n5 X 1\n2 # 4\n");
}

/// Reported against PathFinding.js: no path through diagonal gaps.
#[test]
fn a_king_passes_between_corners() {
    gridwit(&["route"], "#######\n#######\n##S#T##\n###.###\n#######\n").assert(0, "2\n");
}

#[test]
fn moving_ai_maps_are_read_by_their_header() {
    let map = "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.T.G\r\nS@W.\r\n....\r\n";
    gridwit(
        &["route", "--from", "1,1", "--to", "1,3"],
        utf16(&format!("\u{feff}{map}"), u16::to_le_bytes),
    )
    .assert(0, "5\n");
    gridwit(&["route"], map).assert_refused("no start");
    gridwit(&["route"], map.replace("height 3", "height 4")).assert_refused("cut short");
    gridwit(&["route"], map.replace("height 3", "height 2"))
        .assert_refused("line 7, column 1: a row too many");
    gridwit(&["route"], map.replace("width 4", "width 999999999")).assert_refused("limit");
}

#[test]
fn bad_questions_are_refused() {
    gridwit(&["route", "--from", "1,2"], "S#T").assert_refused("the start 1,2 is a forbidden cell");
    gridwit(&["route", "--to", "2,1"], "S#T").assert_refused("off the map");
    gridwit(&["route", "--from", "0,1"], "S#T").assert_refused("counted from 1");
    gridwit(&["route"], "S.S\n..T").assert_refused("line 1, column 3: a second start");
    gridwit(&["route"], "S,,.\n.,,T").assert_refused("line 1, column 3: an empty cell");
    gridwit(&["route", "--piece", "0,0"], "ST").assert_refused("does not move");
}

#[test]
fn plans_are_checked_and_limits_kept() {
    let check = |plan| gridwit(&["route", "--check", plan], "S#.\n..T");
    check("1,1 2,2 2,3").assert(0, "2\n");
    check("[[2,1],[2,2],[2,3]]").assert(0, "3\n");
    check("1,2").assert(
        1,
        "move 1 is illegal: from 1,1 to 1,2: that cell is forbidden\n",
    );
    check("2,3").assert(
        1,
        "move 1 is illegal: from 1,1 to 2,3: the piece does not move so\n",
    );
    check("2,2 2").assert_refused("no column");
    let reply = gridwit(
        &[
            "route",
            "--json",
            "--size",
            "999x999",
            "--from",
            "1,1",
            "--to",
            "999,9",
            "--memory-limit",
            "1KiB",
        ],
        "",
    )
    .json();
    assert_eq!(
        (&reply["status"], &reply["lower_bound"]),
        (&json!("unknown"), &json!(998))
    );
}
