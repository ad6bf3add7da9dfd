//! `gridwit make`: what it prints has the properties that were asked for, it repeats no puzzle, and
//! it names the limit that stopped it.

use std::collections::{BTreeSet, HashSet};

use crate::common::{Folder, Run, assert_contains, gridwit, run_line};
use gridwit::cave::Cave;

/// Runs `gridwit make` with these arguments and `--json`.
fn make(arguments: &str) -> Run {
    run_line(&format!("make {arguments} --json"), "")
}

/// Like [`make`], but it also adds the puzzles to the tests in a folder.
fn make_into(folder: &Folder, arguments: &str) -> Run {
    folder.run(&format!("make {arguments} --json --append --out ."))
}

fn maps(run: &Run) -> Vec<String> {
    run.json_lines()
        .iter()
        .map(|made| made["map"].as_str().unwrap().into())
        .collect()
}

/// Makes a cave of 7 x 9 cells for a wish, and asserts that the threads do not change it.
fn make_on_any_threads(wish: &str) -> String {
    let line = format!("make cave --size 7x9 --generations 3000 {wish}");
    let map = run_line(&format!("{line} --threads 1"), "").out;
    run_line(&format!("{line} --threads 3"), "").assert(0, &map);
    assert_eq!(map.parse::<Cave>().unwrap().size(), (7, 9));
    map
}

#[test]
fn a_cave_has_the_pushes_that_were_asked_for() {
    let map = make_on_any_threads("--pushes 7");
    gridwit(&["cave", "--verify"], map).assert(0, "7\n");
}

#[test]
fn an_impossible_cave_takes_a_real_search_to_refute() {
    let run = gridwit(&["cave", "--verify"], make_on_any_threads("--impossible"));
    run.assert(0, "X\n");
    assert_contains(&run.err, "lessons");
}

#[test]
fn every_rock_of_a_stripped_cave_matters() {
    let made = make_on_any_threads("--pushes 4 --strip");
    gridwit(&["cave", "--verify"], &made).assert(0, "4\n");

    // Printing it anew drops the maker's comment, whose digits are no rocks.
    let map = made.parse::<Cave>().unwrap().to_string();
    for (rock, _) in map.match_indices('4') {
        let without_rock = format!("{}0{}", &map[..rock], &map[rock + 1..]);
        assert_ne!(gridwit(&["cave"], without_rock).out, "4\n");
    }
}

#[test]
fn an_unmet_wish_gives_the_nearest_map() {
    let run = run_line("make cave --size 3x3 --at-least 50 --generations 50", "");
    run.assert_code(3);
    assert_contains(&run.err, "not met");
    assert!(run.out.parse::<Cave>().is_ok());
}

#[test]
fn a_density_or_size_that_no_cave_has_is_refused() {
    run_line("make cave --rocks 2", "").assert_refused("at most 1");
    run_line("make cave --size 1x1", "").assert_refused("two cells");
}

#[test]
fn a_unique_cave_that_misses_its_pushes_still_has_one_plan_and_no_idle_rock() {
    let mut checked = 0;
    for options in [
        "--seed 12 --generations 30",
        "--count 8 --generations 3",
        "--pack --count 4 --generations 2",
    ] {
        let run = make(&format!("cave --size 8x8 --unique --pushes 14 {options}"));
        run.assert_code(3);
        assert_contains(&run.err, "generations");
        for map in maps(&run) {
            let solved = run_line("cave --json --count-plans --strip", &map).json();
            assert_eq!(solved["plans"], "1", "{map}");
            assert_eq!(solved["stripped"], map);
            checked += 1;
        }
    }
    assert_eq!(checked, 13);
}

#[test]
fn no_cave_is_printed_that_lacks_a_property() {
    for arguments in [
        // No map of two cells is impossible.
        "cave --size 1x2 --impossible --generations 5",
        // There is no time to strip any map.
        "cave --size 40x40 --strip --time-limit 0",
    ] {
        let run = make(arguments);
        run.assert(3, "");
        assert_contains(&run.err, "nothing was made");
    }
}

#[test]
fn a_stripped_cave_is_the_best_of_its_generations() {
    let climb = "cave --size 6x6 --most-pushes --generations 23";
    let plain = make(climb).json();
    let stripped = make(&format!("{climb} --strip")).json();
    assert_eq!(stripped["cost"], plain["cost"]);
    assert_eq!(stripped["generations"], 23);
}

#[test]
fn a_cave_from_a_timed_run_is_stripped_and_comes_again_from_its_number_of_generations() {
    let climb = "cave --size 6x6 --most-pushes --strip";
    let timed = make(&format!("{climb} --time-limit 2s"));
    let made = timed.json();
    let solved = run_line("cave --json --strip", made["map"].as_str().unwrap()).json();
    assert_eq!(solved["stripped"], made["map"]);

    make(&format!("{climb} --generations {}", made["generations"])).assert(0, &timed.out);
}

#[test]
fn a_missed_wish_names_the_limit_that_was_reached() {
    for job in ["slide", "cave"] {
        let run = make(&format!("{job} --at-least 500 --generations 2"));
        run.assert_code(3);
        assert_eq!(run.json()["meets_wish"], false);
        assert_contains(&run.err, "the limit of generations");
        assert!(!run.err.contains("time"), "{}", run.err);
    }
    let run = make("slide --at-least 500 --time-limit 0");
    run.assert_code(3);
    assert_contains(&run.err, "the time limit");
}

fn slide_cost(map: &str, metric: &str) -> u64 {
    let reply = gridwit(&["slide", "--json", "--metric", metric], map).json();
    reply["cost"].as_u64().unwrap()
}

/// Asserts that a made sliding puzzle has the cost that its maker says, and that it gets cheaper
/// without any one of its pieces. The goal's own piece is `A`, and stays.
#[track_caller]
fn assert_has_its_cost_and_no_idle_piece(made: &serde_json::Value) {
    let map = made["map"].as_str().unwrap();
    let metric = made["metric"].as_str().unwrap();
    let cost = slide_cost(map, metric);
    assert_eq!(made["cost"], cost, "{map}");

    // The capital of a line that names the red car is no piece.
    let (grid, _) = map.split_once("Red car").unwrap_or((map, ""));
    for piece in ('B'..='Z').filter(|&piece| grid.contains(piece)) {
        let cost_without = slide_cost(&map.replace(piece, "."), metric);
        assert!(cost_without < cost, "{piece} in\n{map}");
    }
}

#[test]
fn sliding_blocks_have_the_moves_that_were_asked_for_and_no_idle_piece() {
    for (options, moves) in [("--rush", 9), ("--size 4x4", 12), ("--metric steps", 9)] {
        let run = make(&format!("slide --count 3 --moves {moves} {options}"));
        run.assert_code(0);
        for made in run.json_lines() {
            assert_eq!(made["cost"], moves, "{made}");
            assert_has_its_cost_and_no_idle_piece(&made);
        }
    }
}

#[test]
fn large_boards_reach_their_wish_and_have_no_idle_piece() {
    for size in ["6x6", "7x7", "8x8", "4x8", "8x5"] {
        let run = make(&format!(
            "slide --size {size} --at-least 25 --generations 400"
        ));
        assert_eq!(run.code, 0, "{size}: {}", run.err);
        let made = run.json();
        assert_eq!(made["metric"], "moves");
        assert!(made["cost"].as_u64() >= Some(25), "{made}");
        assert_has_its_cost_and_no_idle_piece(&made);
    }
}

#[test]
fn a_board_that_is_solved_already_is_never_printed() {
    for size in ["3x3", "5x4", "6x6", "8x8"] {
        let run = make(&format!("slide --size {size} --count 4 --generations 1"));
        let boards = run.json_lines();
        for made in &boards {
            assert!(made["cost"].as_u64() > Some(0), "{made}");
        }
        assert_eq!(run.code == 0, boards.len() == 4, "{}", run.err);
    }
}

/// A position on a board of 5 x 4 cells, without the names of its pieces. Each piece is a mask in
/// which bit `4 * row + column` stands for a cell. The masks are sorted.
type PieceMasks = Vec<u32>;

fn piece_masks(cells: &[char]) -> PieceMasks {
    let mut masks = PieceMasks::new();
    for &name in cells.iter().filter(|&&name| name != '.') {
        let own_cells = (0..cells.len()).filter(|&cell| cells[cell] == name);
        masks.push(own_cells.map(|cell| 1 << cell).sum());
    }
    masks.sort();
    masks.dedup();
    masks
}

/// The positions that one step of one piece leads to.
fn next_positions(position: &PieceMasks) -> Vec<PieceMasks> {
    const LEFT_COLUMN: u32 = 0x11111;
    const BOARD: u32 = 0xFFFFF;
    let occupied: u32 = position.iter().sum();
    let mut positions = Vec::new();
    for (index, &piece) in position.iter().enumerate() {
        let available = (BOARD & !occupied) | piece;
        let left = (piece & !LEFT_COLUMN) >> 1;
        let right = (piece << 1) & !LEFT_COLUMN;
        let up = piece >> 4;
        let down = piece << 4;
        for moved in [left, right, up, down] {
            // The piece loses a cell if it leaves the board or runs into another.
            if (moved & available).count_ones() == piece.count_ones() {
                let mut next = position.clone();
                next[index] = moved;
                next.sort();
                positions.push(next);
            }
        }
    }
    positions
}

/// The least of all positions that a board of 5 x 4 cells or its mirror image can reach. Two boards
/// are the same puzzle exactly if they have the same one.
fn least_position(map: &str) -> PieceMasks {
    let rows: Vec<&str> = map.lines().filter(|line| line.len() == 4).take(5).collect();
    let cells: Vec<char> = rows.iter().flat_map(|row| row.chars()).collect();
    let mirrored: Vec<char> = rows.iter().flat_map(|row| row.chars().rev()).collect();
    assert_eq!(cells.len(), 20, "{map}");

    let mut unvisited = vec![piece_masks(&cells), piece_masks(&mirrored)];
    let mut seen: HashSet<PieceMasks> = unvisited.iter().cloned().collect();
    while let Some(position) = unvisited.pop() {
        for next in next_positions(&position) {
            if seen.insert(next.clone()) {
                unvisited.push(next);
            }
        }
    }
    seen.into_iter().min().unwrap()
}

#[test]
fn no_two_boards_of_a_run_or_a_folder_are_positions_of_one_puzzle() {
    let folder = Folder::new();
    let mut puzzles = BTreeSet::new();
    // Both runs begin with the same seed.
    for count in [12, 3] {
        let arguments = format!("slide --moves 30 --generations 2000 --count {count}");
        let run = make_into(&folder, &arguments);
        run.assert_code(0);
        puzzles.extend(maps(&run).iter().map(|map| least_position(map)));
    }
    assert_eq!(puzzles.len(), 15);
}

#[test]
fn a_run_ends_short_rather_than_repeat_a_cave() {
    // Between the two ends there is a floor, a wall or a rock.
    let run = make("cave --size 1x3 --count 5 --generations 20");
    run.assert_code(3);
    let mut made = maps(&run);
    made.sort();
    assert_eq!(made, ["1 3\n203\n", "1 3\n213\n", "1 3\n243\n"]);
}

#[test]
fn many_caves_without_walls_are_told_apart() {
    // One generation is 16 random maps, so a seed fails if they are all taken for earlier ones.
    let run = make("cave --size 8x8 --walls 0 --count 1000 --generations 1");
    run.assert_code(0);
    assert_eq!(BTreeSet::from_iter(maps(&run)).len(), 1000);
}

#[test]
fn a_judges_folder_has_right_answers_and_is_written_once() {
    let folder = Folder::new();
    let line = "make cave --size 6x6 --most-pushes --generations 20 --count 3 --out .";
    folder.run(line).assert_code(0);
    for test in ["01", "02", "03"] {
        let answer = folder.read(&format!("{test}.out"));
        folder.run(&format!("cave {test}.in")).assert(0, &answer);
    }
    folder.run(line).assert_refused("exists already");
}

#[test]
fn append_numbers_on_after_the_tests_of_a_folder() {
    let folder = Folder::new();
    let line = "make cave --size 4x4 --count 2 --out .";
    folder.run(line).assert_code(0);
    folder.run(line).assert_code(2);
    folder.run(&format!("{line} --append")).assert_code(0);
    assert!(folder.has("04.out"));
}

#[test]
fn an_appended_cave_is_no_turned_copy_of_one_in_the_folder() {
    let folder = Folder::new();
    folder.write("01.in", "3 1\n3\n0\n2\n");
    folder.write("own.in", "1 3\n342\n");
    let run = folder.run("make cave --size 1x3 --append --out .");
    run.assert_code(0);
    assert_eq!(folder.read("02.in"), "1 3\n213\n");
}

#[test]
fn a_second_pack_from_the_same_seed_has_other_caves() {
    let folder = Folder::new();
    let pack = "cave --size 5x5 --pack --count 6 --pushes 3 --generations 2000";
    let mut caves = BTreeSet::new();
    for _ in 0..2 {
        caves.extend(maps(&make_into(&folder, pack)));
    }
    assert_eq!(caves.len(), 12);
}
