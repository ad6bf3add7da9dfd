//! The examples beside the rules in `src/text/structure/`.
//!
//! A file is written on one line, with ` / ` for a line break. What it reads as is written as the
//! size of each puzzle, after its title if it has one, or as `refused:` and a part of the message.

use serde_json::Value;

const TILES: &str = "slide --goal blank-last";

/// Runs each `(command, file, expected)`, and reports all that read otherwise.
fn check(examples: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for &(command, file, expected) in examples {
        let found = summary(command, file);
        let is_right = match expected.strip_prefix("refused: ") {
            Some(cause) => found.starts_with("refused: ") && found.contains(cause),
            None => found == expected,
        };
        if !is_right {
            faults.push(format!("{command} {file:?}: {found:?}, not {expected:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn summary(command: &str, file: &str) -> String {
    let text = file.replace(" / / ", "\n\n").replace(" / ", "\n") + "\n";
    let mut arguments: Vec<&str> = command.split(' ').collect();
    arguments.extend(["--echo", "--json"]);
    let run = crate::common::gridwit(&arguments, text);
    if run.code != 0 {
        return format!("refused: {}{}", run.err, run.out);
    }
    let puzzles: Vec<String> = run.out.lines().map(title_and_size).collect();
    puzzles.join(", ")
}

fn title_and_size(json: &str) -> String {
    let echo: Value = serde_json::from_str(json).unwrap();
    let grid = super::grid(&echo["rows"]).unwrap();
    let size = format!("{}x{}", grid.len(), grid[0].len());
    match echo["title"].as_str() {
        Some(title) => format!("{title}: {size}"),
        None => size,
    }
}

#[test]
fn two_numbers_are_a_size_or_a_row() {
    check(&[
        ("route", "2 3 / S.. / ..T", "2x3"),
        ("cave", "2 3 / 200 / 013", "2x3"),
        ("cave", "2 4 / 0 0 / 1 3", "3x2"),
        ("cave", "2 0 / 1 3", "2x2"),
        ("cave", "2 3 / 0 0 / 0 1 / 0 0", "4x2"),
        ("slide", "2 2 / A . / B C / / . A / B C", "2x2"),
        (TILES, "1 2 / 3 x", "2x2"),
        ("cave", "2 2 / 2 0 / 0 3", "2x2"),
        ("cave", "1 2 / 0 0 / 0 3", "3x2"),
        (TILES, "1 2 / 3 .", "2x2"),
        (TILES, "2 2 / 1 2 / 3 .", "2x2"),
        ("slide", "2x3 / 112 / ..2 / / ..2 / 112", "2x3"),
        (TILES, "1x3 / 245", "2x3"),
        ("cave", "1 2 / 2 3 / 1 2 / 3 2", "1x2, 1x2"),
        ("cave", "1 2 / 0 3 / 0 0", "3x2"),
        ("slide", "2 2 / 1 1 / 2 . / / 1 1 / . 2", "2x2"),
        ("slide", "2 2 / 7 1 / 3 .", "refused: or the first row"),
    ]);
}

#[test]
fn a_size_line_is_checked_against_its_rows() {
    check(&[
        ("dominoes", "2 3 / 4 4", "refused: but 0 follow"),
        ("route", "2 3 / 1 1 / S.. / ..T", "refused: two numbers"),
        ("route", "3 2 / S.. / ..T", "refused: swapped"),
        ("route", "3 3 / S.. / ..T", "refused: but 2 follow"),
        (TILES, "3 3 / 1 2 3 4 5 6 7 0 8", "3x3"),
        ("route", "2 3 / S.. / ..T / ...", "refused: a row too many"),
        ("route", "1 3 / S.T / 1 3 / T.S", "1x3, 1x3"),
        ("route", "2 3 / S.. / ..T / 0 0", "2x3"),
        ("cave", "2 / 3 / 0", "3x1"),
    ]);
}

#[test]
fn digits_are_a_number_or_a_row() {
    check(&[
        ("cave", "023", "1x3"),
        ("cave", "200003", "1x6"),
        ("cave", "3 / 200 / 010 / 003", "3x3"),
        ("route", "S.T / / 3", "refused: cut short"),
        ("cave", "23", "1x2"),
        ("cave", "1 / 3 / 200 / 010 / 003", "3x3"),
        ("cave", "23 / 4 / 0000", "refused: a short row"),
        ("cave", "2 / / 203 / / 230", "1x3, 1x3"),
        ("cave", "203 / / 230", "1x3, 1x3"),
        ("cave", "20 / 03", "2x2"),
        ("cave", "2 / 20 / 03", "2x2"),
        ("cave", "1 / 20 / 03", "refused: a short row"),
        ("cave", "2 / 2000 / 0003 / / 2000 / 0003", "2x4, 2x4"),
        ("cave", "200 / 0003", "refused: a long row"),
        ("cave", "1 / 2 3 / 200 / 013", "2x3"),
    ]);
}

#[test]
fn a_lone_number_is_a_side_or_counts_cases() {
    check(&[
        ("cave", "1 / 2 0 / 0 3", "refused: this 1 may be"),
        ("cave", "1 / 200 / 003", "2x3"),
        ("route", "2 / S. / .T", "2x2"),
        (TILES, "3 / 1 2 3 4 5 6 7 0 8", "3x3"),
        ("route", "3 / S.. / ..T", "refused: says 3 cases"),
        ("route", "1 / S.T / / 2 / T.S", "1x3, 1x3"),
        ("route", "S.T / / 7 / T.S", "refused: 7 is not the size"),
        ("route", "2 / S. / .T / 2 / T. / .S", "2x2, 2x2"),
        ("route", "1 / S.. / ..T", "2x3"),
    ]);
}

#[test]
fn prose_is_told_from_a_row_of_marks() {
    check(&[
        ("cave", "110101 top / 200003", "refused: a long row"),
        ("cave", "Room 12 / 200003", "Room 12: 1x6"),
        ("route", "AB / 2 2 / S. / .T", "AB: 2x2"),
        ("route", "AB / S. / .T", "refused: a stray character"),
        ("route", "No 5 / S.... / ....T", "No 5: 2x5"),
        ("route", "S.A / ..T", "refused: a stray character"),
        ("route", "Soxa / ...T", "refused: a stray character"),
        ("route", "Room / S... / ...T", "Room: 2x4"),
        ("route", "Sabc.... / .......T", "refused: a stray character"),
        ("route", "S... / ...T / The last", "2x4"),
        ("route", "S... / ...T / Room", "refused: a stray character"),
    ]);
}

#[test]
fn prose_is_told_from_a_row_of_names() {
    check(&[
        ("slide", "Easy one / AB. / / .AB", "Easy one: 1x3"),
        ("slide", "red blue / tan . / / red blue / . tan", "2x2"),
        ("slide", "Puzzle / / AB. / / .AB", "Puzzle: 1x3"),
        ("slide", "ABC / / AB.", "refused: line 1"),
        ("slide", "abc. / / .abc", "1x4"),
        ("slide", "Puzzle # 3 / AB. / / .AB", "Puzzle # 3: 1x3"),
        (
            "slide",
            "big 0 small / 1 2 3 / / 0 big small / 1 2 3",
            "2x3",
        ),
        ("slide", "Level 0 / AB. / / .AB", "Level 0: 1x3"),
    ]);
}

#[test]
fn prose_that_may_change_the_puzzle_is_refused() {
    check(&[
        ("route", "piece knight / S.T", "refused: may be a setting"),
        ("route", "From here on / S.T", "From here on: 1x3"),
        ("route", "Start at 1,2 / S.T", "refused: may be a setting"),
        ("route", "Room 12 of 40 / S.T", "Room 12 of 40: 1x3"),
        ("route", "Level 2 with k=3 / S.T", "refused: may be a"),
        ("route", "== Room == / S.T", "== Room ==: 1x3"),
    ]);
}

#[test]
fn comments_and_labels_are_told_from_rows() {
    check(&[
        ("route", "; note / S.T", "1x3"),
        ("route", ";.;. / S;.;T", "refused: an empty cell"),
        ("route", "speed: 3 / S.T", "refused: not understood"),
        ("slide", "A:. / / .A:", "1x3"),
        ("route", "Author: me / S.T", "1x3"),
        ("route", "# made today / S.T", "1x3"),
        ("route", "# . # / S . T", "2x3"),
        ("route", "# / # made today / S.T", "1x3"),
        ("route", "# made today / # / S.T", "1x3"),
        ("route", "# / S / T", "3x1"),
        ("cave", "# 7 / 2003 / 0000", "2x4"),
        ("slide", "# 1 2 / 3 4 0 / / # 1 2 / 3 0 4", "2x3"),
    ]);
}

#[test]
fn a_preamble_ends_where_a_puzzle_begins() {
    check(&[
        ("route", "   \nS#T", "refused: floor or a margin"),
        ("route", "   \nS.T", "1x3"),
        ("route", "maze = [[S, T]]", "1x2"),
        ("route", "start = (0, 0) / S.T", "refused: mark the ends"),
        ("route", "e2 e4 / 22 e4", "refused: expected two squares"),
        (
            "route",
            "e2 e4 / Second round / a1 b3",
            "e2 e4: 8x8, a1 b3: 8x8",
        ),
        (
            "cave",
            "23 / / Title: b / 20 / / Title: c / 203",
            "refused: no treasure",
        ),
        ("cave", "23 / / Title: b / 2 / 20 / 03", "1x2, b: 2x2"),
        ("cave", "1171 / #@ .#", "1171: 1x5"),
        ("cave", "20003 / / #@ .#", "1x5, 1x5"),
        (
            "cave",
            "23 / / 2(ur)3L / 23 / / rr / / 23",
            "1x2, 2(ur)3L: 1x2, 1x2",
        ),
        ("cave", "20l3 / 0000", "refused: a stray character"),
        ("dominoes", "... / / ...", "refused: one grid or several"),
        ("dominoes", "... / / ....", "1x3, 1x4"),
    ]);
}

#[test]
fn settings_and_titles_go_to_their_puzzles() {
    check(&[
        ("route", "piece = king / S.T / / T.S", "refused: or for all"),
        ("route", "piece = king / / S.T / / T.S", "1x3, 1x3"),
        (
            "route",
            "S.T / / piece = wazir / / T.S",
            "refused: only one",
        ),
        ("route", "S.T / / Title: One / / T.S", "1x3, One: 1x3"),
        (
            "route",
            "S.T / / Title: One / / T.S / Title: Two",
            "One: 1x3, Two: 1x3",
        ),
    ]);
}
