//! Files as people save them, through the command: what each must give, or which cause it must
//! name. A file may be refused, but it must never be read as another puzzle than its author meant.

use std::fs;

use crate::common::{CAVE, Run, assert_contains, gridwit};
use regex_lite::Regex;

/// A run of the command on a file. Its methods assert, and take regular expressions.
struct FileRun {
    run: Run,
    /// What was run and what came of it, for the message of a failure.
    report: String,
}

/// Runs the command with `file` as its standard input. The arguments are split as a shell would,
/// and in them a backslash and `n` stand for a line end.
fn given(file: &str, arguments: &str) -> FileRun {
    let words = shlex::split(arguments).unwrap();
    let words: Vec<String> = words.iter().map(|word| word.replace("\\n", "\n")).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let run = gridwit(&words, file);
    let report = format!(
        "{arguments} on {file:?}: exit {}\n{}{}",
        run.code, run.out, run.err
    );
    FileRun { run, report }
}

impl FileRun {
    #[track_caller]
    fn assert_matches(&self, pattern: &str, text: &str) {
        let is_match = Regex::new(pattern).unwrap().is_match(text.trim());
        assert!(is_match, "expected {pattern:?} from {}", self.report);
    }

    /// `output` must match all of standard output.
    #[track_caller]
    fn exits_with(&self, code: i32, output: &str) -> &Self {
        assert_eq!(self.run.code, code, "{}", self.report);
        self.assert_matches(&format!("^(?:{output})$"), &self.run.out);
        self
    }

    #[track_caller]
    fn prints(&self, output: &str) -> &Self {
        self.exits_with(0, output)
    }

    /// `message` must occur in standard error.
    #[track_caller]
    fn says(&self, message: &str) {
        self.assert_matches(message, &self.run.err);
    }

    /// Standard error must be empty, without even a note on how the file was read.
    #[track_caller]
    fn says_nothing(&self) {
        self.says("^$");
    }

    #[track_caller]
    fn is_refused(&self, cause: &str) {
        self.exits_with(2, "").says(cause);
    }

    /// For a fault that no flag can mend, the message must advise none.
    #[track_caller]
    fn is_refused_without_advice(&self, cause: &str) {
        self.is_refused(cause);
        assert!(!self.run.err.contains("--"), "{}", self.report);
    }

    fn was_refused_at_a_line(&self) -> bool {
        self.run.code == 2 && self.run.out.is_empty() && self.run.err.contains("line ")
    }
}

fn read_sample(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files");
    fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

/// `answers.tsv` has a row for each run of a file in `tests/files/`. Where its last column is
/// `yes`, a refusal that names a line is as good as the answer.
#[test]
fn each_sample_gives_what_its_table_says() {
    for row in read_sample("answers.tsv").lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [name, arguments, code, output, message, may_refuse] = fields[..] else {
            panic!("{row}")
        };
        let sample = read_sample(name);
        let as_on_windows = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
        for file in [sample, as_on_windows] {
            let result = given(&file, arguments);
            if may_refuse == "yes" && result.was_refused_at_a_line() {
                continue;
            }
            result
                .exits_with(code.parse().unwrap(), output)
                .says(message);
        }
    }
}

#[test]
fn the_habits_of_editors_and_spreadsheets_change_nothing() {
    given("..\r\r\n..\r\r\n", "dominoes")
        .prints("2")
        .says_nothing();
    given("'.' '.'\n'.' '.'", "dominoes")
        .prints("2")
        .says_nothing();
    given("3\n 1\t2  3\n 4  0  5\n 7  8  6", "slide --goal blank-last").prints("2");
    given("2E+00,4E+00,0E+00\n1E+00,3E+00,1E+00", "cave")
        .prints("1")
        .says_nothing();
}

#[test]
fn rows_on_one_line_are_refused() {
    given("..;..", "dominoes").is_refused("line of its own");
    given("\"..\", \"..\"", "dominoes").is_refused("line of its own");
}

#[test]
fn text_that_could_be_cells_is_not_skipped_as_a_remark() {
    given(". . . top\n. . .\n. . .", "dominoes").is_refused("line 1");
    given("AAB. top\nCC..\n\n....\n..AA", "slide").is_refused("line");
    given("#DIV/0!,1,0\n2,0,0\n0,0,3", "cave").is_refused("line 1");
    given("S,.,.,first\n.,#,.,second\n.,.,T,third", "route").is_refused("line 1");
    given("4 3\n4 0 $\n0 2 3\n0 1 4\n4 1 1", "cave").is_refused("line");
}

#[test]
fn a_short_row_is_not_taken_for_a_size_or_a_closing_line() {
    given("1\n1 1\n1 1\n0 1", "cycles --free 1").is_refused("short row");
    given("3,0,0\n4,4,2\n0,0", "cave").is_refused("line 3.*short row");
    given("1101\n104043\n200000", "cave").is_refused("line 1.*short row");
}

#[test]
fn what_could_be_a_setting_is_read_or_refused() {
    given("from = 1,1\nto = 2,1\n...\n...", "paths")
        .prints("1")
        .says_nothing();
    given("AAoo\nBBCC\nRed car: A", "slide").prints("1");
    given("Start: 1,1\nEnd: 2,1\n...\n...", "paths").is_refused("from = ROW,COLUMN");
    given("3 3\n0 0\n2 2\n...\n...\n...", "route").is_refused("from = ROW,COLUMN");
    given("N=2 M=4\n....\n....", "dominoes").is_refused("may be a setting");
}

#[test]
fn a_notation_with_fixed_marks_or_none_takes_no_others() {
    given(
        "type octile\nheight 1\nwidth 2\nmap\n..",
        "route --marks wall=.",
    )
    .is_refused("has its own");
    given(
        "car,orientation,col,row,length\nX,H,1,3,2",
        "slide --marks wall=X",
    )
    .is_refused("has none");
}

#[test]
fn echo_shows_the_tiles_as_they_were_read() {
    given("0 3 . 10\n2 5 4 1\n\n10 1 . 3\n5 4 0 2", "slide --echo")
        .prints("(?s).*\n10  1  .  3\n 5  4  0  2")
        .says_nothing();
    given("1 2\nz 3\n\n1 2\n3 z", "slide --marks empty=z --echo")
        .prints("(?s).*\n12\n.3\n.*")
        .says_nothing();
}

#[test]
fn the_empty_cell_has_many_marks() {
    for mark in ["0", "_", "x", "*", "@"] {
        let with_goal = "1 2 3\n4 5 6\n7 . 8\n\n1 2 3\n4 5 6\n7 8 .".replace('.', mark);
        given(&with_goal, "slide").prints("1").says("empty cell");
        let alone = "123\n456\n7.8".replace('.', mark);
        given(&alone, "slide --goal blank-last").prints("1");
    }
    given("1 2\n- 3\n\n1 2\n3 -", "slide").prints("1");
    given("1 0\n\n0 1", "slide").prints("1");
    given("AA__\n____", "slide --rush").prints("1");
}

#[test]
fn beside_a_dot_the_other_marks_of_an_empty_cell_are_pieces() {
    given("0x.\n\n.0x", "slide").prints("2").says_nothing();
}

#[test]
fn an_empty_cell_that_is_in_doubt_is_not_guessed() {
    let highest_is_empty = "1 2 3\n4 9 5\n\n1 2 3\n4 5 9";
    given(highest_is_empty, "slide").is_refused("no empty cell.*--marks 'empty=9'");
    given(highest_is_empty, "slide --marks empty=9")
        .prints("1")
        .says_nothing();
    given("0_A\n\nA0_", "slide").is_refused("both .0. and ._.");
}

#[test]
fn two_numbers_above_two_columns_are_a_size_unless_they_must_be_tiles() {
    given("1 2\n0 3\n\n1 2\n3 0", "slide").prints("1");
    given("1 2\n3 0\n\n0 1\n3 2", "slide").prints("2");
    given("1 2\n0 3", "slide --goal blank-last").prints("1");
    given("3 2\n1 4\n5 6\n. 7\n\n3 2\n1 4\n. 6\n5 7", "slide --show")
        .prints("(?s)1\n\nstart\n32\n14.*");
    given("3 2\n1 2\n3 4\n. 5\n\n3 2\n1 2\n3 4\n5 .", "slide --show")
        .prints("(?s)1\n\nstart\n12\n34.*");
    given("2 1\n15\n.\n\n.\n15", "slide --plan").prints("1\n15:d");
}

/// The fifteen puzzle on one line, one move from its usual goal.
const FIFTEEN: &str = "1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12";

#[test]
fn tiles_on_one_line_are_a_square_unless_a_size_says_otherwise() {
    let with_goal = format!("{FIFTEEN}\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0");
    given(&with_goal, "slide").prints("1").says("4 x 4");
    given("123045678\n123456780", "slide")
        .prints("15")
        .says("3 x 3");
    given("1,2,3,4,5,0,7,8,6\n\n1,2,3,4,5,6,7,8,0", "slide")
        .prints("1")
        .says("3 x 3");
    given("123456078\n\n123456780", "slide --show").prints("(?s)2\n\nstart\n123\n456\n.78.*");
    given("1 9\n413726.58\n\n12345678.", "slide").prints("X");
}

#[test]
fn lists_of_tile_puzzles_have_indices_counts_and_sides() {
    let solve = |file: &str| given(file, "slide --goal blank-last");
    solve(&format!("1 {FIFTEEN}\n2. {FIFTEEN}\n\n30 123456708")).prints("-\t1\n-:2\t1\n-:3\t1");
    solve("2\n123456708\n123456078").prints("-\t1\n-:2\t2");
    solve(&format!("4\n{FIFTEEN}")).prints("1");
    solve("3\n1 2 3\n4 5 6\n7 0 8\n2\n1 2\n0 3\n0").prints("-\t1\n-:2\t1");
    solve("3\n1 2 3\n4 0 5").is_refused("cut short");
}

#[test]
fn among_tiles_a_hash_begins_a_comment() {
    given(
        "# made today\n3 # the size\n1 2 3 # top row\n# and so on\n8 4 0\n7 6 5\n# the end",
        "slide --goal spiral",
    )
    .prints("1");
    given(
        "# start state\n1 2 3\n4 0 5\n\n# goal state\n1 2 3\n4 5 0",
        "slide",
    )
    .prints("1");
}

#[test]
fn tiles_without_a_goal_get_the_flag_that_names_one() {
    for lone in [
        "123456708",
        "7  1 4 2 3 0 5 6 7 8",
        "123456708\n123456078\n123456780",
        "1 123456708\n2 123456078",
    ] {
        given(lone, "slide").is_refused("--goal");
    }
}

#[test]
fn a_named_goal_is_not_advised_where_it_would_not_help() {
    given("1 2 3\n4 0 9", "slide --goal spiral").is_refused_without_advice("from 1 to 5");
    given("AB\nC.", "slide").is_refused_without_advice("no goal");
    given("3443\n3443\n1001", "slide").is_refused("shapes");
}

#[test]
fn brackets_are_an_array_only_where_they_make_one() {
    given("[[1, 2], [0, 3]]", "slide --goal blank-last").prints("1");
    given("[[.\n\n.[[", "slide").prints("1");
    given("[[2, 4, 0], [1, 3, 1]]", "cave").prints("1");
    given("[[0, 1], [0]]", "route --free 0").is_refused("line 1, column 12: a short row");
}

/// A card of Rush Hour. Its red car is `X`.
const CARD: &str = "AA..B.\n....B.\nXX.CB.\n...C..\n..DDD.\n......\n";

#[test]
fn rush_hour_finds_its_red_car() {
    given(CARD, "slide --rush").prints("4");
    given(CARD, "slide --rush --car D")
        .prints("1")
        .says_nothing();
    given(&CARD.replace('D', "W"), "slide --rush").prints("4");
    given(&CARD.replace(['A', 'X'], "."), "slide --rush").is_refused("which car.*--car");
    let one_line = CARD.replace('\n', "").replace('X', "R").replace('A', ".");
    given(&one_line, "slide --car R").prints("4");
}

#[test]
fn two_cards_are_not_taken_for_a_start_and_a_goal() {
    let other_card = CARD.replace("DDD.", ".DDD").replace('A', "E");
    given(&format!("{CARD}\n{other_card}"), "slide").is_refused("--rush");
}

#[test]
fn plans_for_rush_hour_come_in_its_own_notations() {
    given(CARD, "slide --rush --check 'D-2 CD1 B+3 XR4'").prints("4");
    given(CARD, "slide --rush --check B-1")
        .exits_with(1, "move 1 is illegal: B:u: it would leave the board");
}

#[test]
fn rush_hour_comes_as_a_list_of_cars() {
    let list = "Row;Col;Car;Length;Orientation\n4;1;X;2;h\n\n4;7;B;3;v\n";
    given(list, "slide --rush").is_refused("line 4.*--size");
    given(list, "slide --rush --size 9x9 --plan").prints("2\nB:u+ X:r{7}|2\nB:d X:r{7}");
    given(&list.replace("4;1", "0;1"), "slide --rush").is_refused_without_advice("count from 1");
    given(&list.replace("4;7", "3;2"), "slide --rush").is_refused_without_advice("overlaps");
    given("X,H,1,3,2\nB,V,5,1,3", "slide --rush").is_refused_without_advice("heading");
}

#[test]
fn the_ends_of_a_route_have_many_marks() {
    given("Maze\n..G\nS#.", "route --plan").prints("2\n2,1 .*");
    given("a..b", "route").prints("3");
    given("S.#\n..X", "route").is_refused("--marks 'target=X'");
    given("E.#\n..X", "route").is_refused("--marks");
    given("E.#\n..X", "route --marks start=E,target=X --plan")
        .prints("2\n1,1 .*")
        .says_nothing();
}

#[test]
fn in_a_route_an_x_is_a_wall_unless_it_could_be_the_target() {
    given("SX.\n..T", "route --piece wazir --to 1,3").prints("4");
    given(".X.\n.X.", "route --from 1,1 --to 1,3").prints("X");
    given("..X\n...", "route --from 2,1 --to 1,2").is_refused("stray character 'X'");
}

#[test]
fn in_a_route_spaces_are_floor_or_part_the_cells() {
    given("# # # # #\n# S   T #\n# # # # #", "route --piece wazir").prints("2");
    given("  ## ##\n  #A  #\n  #   B\n  #####", "route --piece wazir").prints("4");
    given("#S #\n# #T", "route --piece wazir").prints("X");
    given("3 3\nS#\n   \n #T", "route --piece wazir").is_refused("");
    given("S# \n   \n #T", "route --piece wazir").prints("4");
    given("# S #\n# T #", "route").is_refused("part the cells or be floor");
    given("2 3\n# S #\n# T #", "route --distances")
        .prints("1\n# 0 #\n# 1 #")
        .says_nothing();
}

#[test]
fn a_route_of_digits_needs_to_be_told_which_is_free() {
    given(
        "1 1 0\n0 1 1",
        "route --free 1 --from a2 --to c1 --piece wazir",
    )
    .prints("3");
    given("S10\n00T", "route --free 0").prints("2");
    given("[\n [0, 1],\n [0, 0]\n]", "route --from 1,1 --to 2,2").is_refused("--free");
    given("S.0\n..T", "route").is_refused("stray character '0'.*--marks");
}

#[test]
fn a_route_comes_as_two_squares_of_a_chessboard() {
    given("3\nE2-E4\na1h8\nb1,c3\n", "route --piece knight").prints("E2 E4\t2\na1 h8\t6\nb1 c3\t1");
    given("a1 j10", "route").is_refused("j10 is off the board.*--size");
    given("a1 j10", "route --size 10x10").prints("9");
    given("", "route --piece knight --from a1 --to b2 --plan").prints("4\n8,1 .* 7,2");
    given("S.T", "route --size 3x3").is_refused("pairs of squares");
}

#[test]
fn a_moving_ai_scenario_is_named_as_no_map() {
    given("version 1\n0\ta.map\t4\t3\t0\t0\t3\t2\t5.0\n", "route")
        .is_refused_without_advice("scenario");
}

#[test]
fn a_stray_mark_on_a_board_gets_the_flag_that_explains_it() {
    given("..?\n...", "dominoes").is_refused("stray.*--marks");
}

/// The files of online judges may begin with the number of cases, give each a side or a size, and
/// end with a line of zeros.
#[test]
fn judges_count_their_cases_and_close_with_zeros() {
    let jobs = [
        ("cave", "240\n031\n000\n", "0"),
        ("cave", "2 4 0\n0 3 1\n0 0 0\n", "0"),
        ("route", "S..\n.#.\n..T\n", "3"),
        ("route --free 0 --from 1,1 --to 3,3", "000\n010\n000\n", "3"),
        ("cycles", "...\n.#.\n...\n", "1"),
        ("dominoes --free 1", "111\n101\n111\n", "2"),
        ("slide", "A..\n.#.\n...\n\n...\n...\n..A\n", "1"),
    ];
    for (job, grid, answer) in jobs {
        given(&format!("3\n{grid}"), job).prints(answer);
        given(&format!("1\n3 3\n{grid}"), job).prints(answer);
        given(&format!("{grid}\n0 0\n"), job).prints(answer);

        // Sliding blocks have a blank line between their grids, and so between their cases too.
        let gap = if job == "slide" { "\n" } else { "" };
        let unnamed_twice = format!("-\t{answer}\n-:2\t{answer}");
        given(&format!("2\n3 3\n{grid}{gap}3 3\n{grid}"), job).prints(&unnamed_twice);

        let twice = format!("[^\t]*\t{answer}\n[^\t]*\t{answer}");
        given(&format!("2\n\n3 3\n{grid}\n3 3\n{grid}"), job).prints(&twice);
        given(&format!("2\n3\n{grid}3\n{grid}"), job).prints(&twice);
        given(&format!("3\n{grid}3\n{grid}0\n"), job).prints(&twice);
        given(&format!("3 3\n{grid}{gap}3 3\n{grid}0 0\n"), job).prints(&twice);
    }
}

#[test]
fn two_zeros_below_two_columns_close_the_file_unless_they_must_be_a_row() {
    given("2 2\n2 0\n0 3\n0 0", "cave").prints("0");
    given("1 2\n0 3\n0 0", "cave --show").prints("(?s)0\n\nstart\n#@\n-.\n--.*");
}

#[test]
fn missing_cases_are_reported_after_the_answers() {
    given(&format!("3\n{CAVE}{CAVE}"), "cave")
        .exits_with(2, "-\t2\n-:2\t2")
        .says("says 3 cases, but 2 follow");
}

#[test]
fn a_file_of_sizes_needs_its_flag() {
    given("4\n6\n0", "dominoes --sizes")
        .prints("-\t36\n-:2\t6728")
        .says_nothing();
    given("2\n4\n6", "dominoes --sizes").is_refused("number of cases");
    given("2 2\n0 0\n2 3", "dominoes --sizes")
        .prints("2")
        .says_nothing();
    given("3 8\n2 2\n", "cycles").is_refused("--sizes");
    given("3 8\n", "cave").is_refused_without_advice("cut short");
}

/// Puts two Sokoban levels into a layout: for `{0}` one that takes no push, and for `{1}` one that
/// takes one.
fn with_levels(layout: &str) -> String {
    layout
        .replace("{0}", "#####\n#@ .#\n#####\n")
        .replace("{1}", "######\n#@$  #\n##.###\n")
}

#[test]
fn a_title_names_its_own_level_from_above_or_below() {
    let layouts = [
        "{0}Title: A\n{1}Title: B",
        "Title: Set\n{0}Title: A\n\n{1}Title: B",
        "Title: Set\n\n{0}\nTitle: A\n\n{1}\nTitle: B\n",
        "Title: A\n\n{0}\nTitle: B\n\n{1}",
        "Title: A\n{0}Title: B\n{1}",
        "Title: Set\nAuthor: me\n\nA\n\n{0}\nSolution\nrr\n\nB\n\n{1}\nSolution\nRd\n",
        "My set\n\n{0}A\n\n{1}B",
        "A\n{0}B\n\n{1}",
        "; 1\n{0}Author: me\nTitle: A\nComment:\nTitle: not this\nComment-End:\n\n; 2\n{1}Title: B\nRd\n",
    ];
    for layout in layouts {
        given(&with_levels(layout), "cave")
            .prints("A\t0\nB\t1")
            .says("Sokoban");
    }
    given(
        "A.\n\n.A\nTitle: One\n\nA..\n\n..A\nTitle: Two",
        "slide --metric steps",
    )
    .prints("One\t1\nTwo\t2");
}

#[test]
fn a_title_stays_with_its_level_when_another_is_refused() {
    given("Title: a\n2403\n\nTitle: b\n22\n\nTitle: c\n23", "cave")
        .exits_with(2, "a\t.\nc\t0")
        .says("second explorer");
}

#[test]
fn a_solution_or_the_title_of_a_set_names_no_level() {
    for layout in [
        "Title: Set\n\n{0}\n{1}",
        "{0}\nSolution\nrr\n\n{1}",
        "{0}rr\n\n{1}Rd",
    ] {
        given(&with_levels(layout), "cave").prints("-\t0\n-:2\t1");
    }
}

#[test]
fn a_title_may_look_like_a_row_a_size_or_a_plan() {
    for title in ["1171", "1-1", "7x7", "3x6", "123456", "Dull"] {
        let file = with_levels(&format!("{title}\n{{0}}\n{title}\n{{1}}"));
        given(&file, "cave").prints(&format!("{title}\t0\n{title}\t1"));
    }
    given(&with_levels("{0}1171\n\n{1}7x7"), "cave").prints("1171\t0\n7x7\t1");
}

#[test]
fn a_level_that_only_sokoban_can_have_is_named_as_such() {
    given("#####\n#@*.#\n#####", "cave").is_refused_without_advice("Sokoban");
}

#[test]
fn check_takes_each_jobs_own_output() {
    for (job, puzzle) in [
        ("cave", CAVE),
        ("cave", "23"),
        ("route", "S#.\n..T"),
        ("slide", "AB\n..\n\n.A\n.."),
    ] {
        let check = |output: &str| gridwit(&[job, "--check", output], puzzle);
        let cost = gridwit(&[job], puzzle).out;
        let text = gridwit(&[job, "--plan"], puzzle).out;
        let json = gridwit(&[job, "--json"], puzzle).out;
        for output in [&text, &format!("level 1\t{text}"), &json, text.trim_end()] {
            check(output).assert(0, &cost);
        }

        // A digit 1 in front of the cost makes it false.
        for lie in [format!("1{text}"), json.replace("\"cost\":", "\"cost\":1")] {
            let run = check(&lie);
            assert_eq!(run.code, 1, "{lie}: {}", run.out);
            assert_contains(run.out, "is said to cost");
        }
        check("X\n").assert_refused("no plan");
    }
}

#[test]
fn check_takes_the_best_plan_of_a_stopped_search() {
    gridwit(&["cave", "--check", "?\nrurUrRu"], CAVE).assert(0, "2\n");
}

#[test]
fn a_fault_in_a_plan_below_its_cost_is_named_with_its_place() {
    gridwit(&["cave", "--check", "2\nrux"], CAVE).assert_refused("line 2, column 3");
}
