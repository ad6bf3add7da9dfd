//! Files as people save them, through the command: what each must give, or which cause it must name.

use crate::common::{CAVE, gridwit};
use regex_lite::Regex;

/// `out` is a pattern for all of standard output, and `err` one that occurs in standard error.
#[track_caller]
fn expect(input: &str, arguments: &str, code: i32, out: &str, err: &str) {
    let words: Vec<String> = shlex::split(arguments)
        .unwrap()
        .iter()
        .map(|word| word.replace("\\n", "\n"))
        .collect();
    let run = gridwit(&words.iter().map(String::as_str).collect::<Vec<_>>(), input);
    let matches = |pattern: &str, text: &str| Regex::new(pattern).unwrap().is_match(text.trim());
    let is_right =
        run.code == code && matches(&format!("^(?:{out})$"), &run.out) && matches(err, &run.err);
    assert!(
        is_right,
        "{arguments} on {input:?}: exit {}\n{}{}",
        run.code, run.out, run.err
    );
}

/// The message names the cause, and advises no flag.
#[track_caller]
fn expect_no_advice(input: &str, arguments: &[&str], cause: &str) {
    let run = gridwit(arguments, input);
    run.assert_refused(cause);
    assert!(!run.err.contains("--"), "{}", run.err);
}

#[test]
fn each_sample_gives_what_its_table_says() {
    let read = |name: &str| {
        std::fs::read_to_string(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    for row in read("answers.tsv").lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [file, arguments, code, out, err, may_refuse] = fields[..] else {
            panic!("{row}")
        };
        for text in [
            read(file),
            format!("\u{feff}{}", read(file).replace('\n', "\r\n")),
        ] {
            let run = gridwit(&arguments.split(' ').collect::<Vec<_>>(), &text);
            if may_refuse == "yes"
                && run.code == 2
                && run.out.is_empty()
                && run.err.contains("line ")
            {
                continue;
            }
            expect(&text, arguments, code.parse().unwrap(), out, err);
        }
    }
}

#[test]
fn files_that_invite_a_misreading() {
    expect("1 2\n- 3\n\n1 2\n3 -", "slide", 0, "1", "");
    expect("123045678\n123456780", "slide", 0, "15", "3 x 3");
    expect("AAoo\nBBCC\nRed car: A", "slide", 0, "1", "");
    expect(
        "# # # # #\n# S   T #\n# # # # #",
        "route --piece wazir",
        0,
        "2",
        "",
    );
    expect("..;..", "dominoes", 2, "", "line of its own");
    expect("\"..\", \"..\"", "dominoes", 2, "", "line of its own");
    expect(
        "Start: 1,1\nEnd: 2,1\n...\n...",
        "paths",
        2,
        "",
        "from = ROW,COLUMN",
    );
    expect("from = 1,1\nto = 2,1\n...\n...", "paths", 0, "1", "^$");
    expect("..\r\r\n..\r\r\n", "dominoes", 0, "2", "^$");
    expect(". . . top\n. . .\n. . .", "dominoes", 2, "", "line 1");
    expect("AAB. top\nCC..\n\n....\n..AA", "slide", 2, "", "line");
    expect("'.' '.'\n'.' '.'", "dominoes", 0, "2", "^$");
    expect(
        "3\n 1\t2  3\n 4  0  5\n 7  8  6",
        "slide --goal blank-last",
        0,
        "2",
        "",
    );
    expect("S.#\n..X", "route", 2, "", "--marks 'target=X'");
    expect(
        "3 3\n0 0\n2 2\n...\n...\n...",
        "route",
        2,
        "",
        "from = ROW,COLUMN",
    );
    expect("#DIV/0!,1,0\n2,0,0\n0,0,3", "cave", 2, "", "line 1");
    expect(
        "S,.,.,first\n.,#,.,second\n.,.,T,third",
        "route",
        2,
        "",
        "line 1",
    );
    expect("2E+00,4E+00,0E+00\n1E+00,3E+00,1E+00", "cave", 0, "1", "^$");
    expect("N=2 M=4\n....\n....", "dominoes", 2, "", "may be a setting");
    expect(
        "0 3 . 10\n2 5 4 1\n\n10 1 . 3\n5 4 0 2",
        "slide --echo",
        0,
        "(?s).*\n10  1  .  3\n 5  4  0  2",
        "^$",
    );
    expect(
        "Title: a\n2403\n\nTitle: b\n22\n\nTitle: c\n23",
        "cave",
        2,
        "a\t.\nc\t0",
        "second explorer",
    );
    expect(
        "type octile\nheight 1\nwidth 2\nmap\n..",
        "route --marks wall=.",
        2,
        "",
        "has its own",
    );
    expect(
        "car,orientation,col,row,length\nX,H,1,3,2",
        "slide --marks wall=X",
        2,
        "",
        "has none",
    );
    expect(
        "1 2\nz 3\n\n1 2\n3 z",
        "slide --marks empty=z --echo",
        0,
        "(?s).*\n12\n.3\n.*",
        "^$",
    );
    expect("4 3\n4 0 $\n0 2 3\n0 1 4\n4 1 1", "cave", 2, "", "line");
    expect("1\n1 1\n1 1\n0 1", "cycles --free 1", 2, "", "short row");
    expect("3,0,0\n4,4,2\n0,0", "cave", 2, "", "line 3.*short row");
}

#[test]
fn the_empty_cell_has_many_marks() {
    for mark in ["0", "_", "x", "*", "@"] {
        expect(
            &"1 2 3\n4 5 6\n7 . 8\n\n1 2 3\n4 5 6\n7 8 .".replace('.', mark),
            "slide",
            0,
            "1",
            "empty cell",
        );
        expect(
            &"123\n456\n7.8".replace('.', mark),
            "slide --goal blank-last",
            0,
            "1",
            "",
        );
    }
    expect("0x.\n\n.0x", "slide", 0, "2", "^$");
    expect(
        "1 2 3\n4 9 5\n\n1 2 3\n4 5 9",
        "slide",
        2,
        "",
        "no empty cell.*--marks 'empty=9'",
    );
    expect(
        "1 2 3\n4 9 5\n\n1 2 3\n4 5 9",
        "slide --marks empty=9",
        0,
        "1",
        "^$",
    );
    expect("0_A\n\nA0_", "slide", 2, "", "both .0. and ._.");
    expect("1 0\n\n0 1", "slide", 0, "1", "");
    expect("AA__\n____", "slide --rush", 0, "1", "");
}

#[test]
fn two_numbers_above_two_columns_are_a_size_unless_they_must_be_tiles() {
    expect("1 2\n0 3\n\n1 2\n3 0", "slide", 0, "1", "");
    expect("1 2\n3 0\n\n0 1\n3 2", "slide", 0, "2", "");
    expect("1 2\n0 3", "slide --goal blank-last", 0, "1", "");
    expect(
        "3 2\n1 4\n5 6\n. 7\n\n3 2\n1 4\n. 6\n5 7",
        "slide --show",
        0,
        "(?s)1\n\nstart\n32\n14.*",
        "",
    );
    expect(
        "3 2\n1 2\n3 4\n. 5\n\n3 2\n1 2\n3 4\n5 .",
        "slide --show",
        0,
        "(?s)1\n\nstart\n12\n34.*",
        "",
    );
    expect("2 1\n15\n.\n\n.\n15", "slide --plan", 0, "1\n15:d", "");
}

#[test]
fn tiles_come_on_one_line_and_alone() {
    let fifteen = "1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12";
    expect(
        &format!("{fifteen}\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0"),
        "slide",
        0,
        "1",
        "4 x 4",
    );
    expect(
        "1,2,3,4,5,0,7,8,6\n\n1,2,3,4,5,6,7,8,0",
        "slide",
        0,
        "1",
        "3 x 3",
    );
    expect(
        "123456078\n\n123456780",
        "slide --show",
        0,
        "(?s)2\n\nstart\n123\n456\n.78.*",
        "",
    );
    expect("1 9\n413726.58\n\n12345678.", "slide", 0, "X", "");
    expect(
        &format!("1 {fifteen}\n2. {fifteen}\n\n30 123456708"),
        "slide --goal blank-last",
        0,
        "-\t1\n-:2\t1\n-:3\t1",
        "",
    );
    expect(
        "2\n123456708\n123456078",
        "slide --goal blank-last",
        0,
        "-\t1\n-:2\t2",
        "",
    );
    expect(
        &format!("4\n{fifteen}"),
        "slide --goal blank-last",
        0,
        "1",
        "",
    );
    expect(
        "3\n1 2 3\n4 5 6\n7 0 8\n2\n1 2\n0 3\n0",
        "slide --goal blank-last",
        0,
        "-\t1\n-:2\t1",
        "",
    );
    expect(
        "# made today\n3 # the size\n1 2 3 # top row\n# and so on\n8 4 0\n7 6 5\n# the end",
        "slide --goal spiral",
        0,
        "1",
        "",
    );
    expect(
        "# start state\n1 2 3\n4 0 5\n\n# goal state\n1 2 3\n4 5 0",
        "slide",
        0,
        "1",
        "",
    );
    expect(
        "3\n1 2 3\n4 0 5",
        "slide --goal blank-last",
        2,
        "",
        "cut short",
    );
    for lone in [
        "123456708",
        "7  1 4 2 3 0 5 6 7 8",
        "123456708\n123456078\n123456780",
        "1 123456708\n2 123456078",
    ] {
        expect(lone, "slide", 2, "", "--goal");
    }
    expect_no_advice(
        "1 2 3\n4 0 9",
        &["slide", "--goal", "spiral"],
        "from 1 to 5",
    );
    expect_no_advice("AB\nC.", &["slide"], "no goal");
    expect("3443\n3443\n1001", "slide", 2, "", "shapes");
    expect("[[1, 2], [0, 3]]", "slide --goal blank-last", 0, "1", "");
    expect("[[.\n\n.[[", "slide", 0, "1", "");
}

#[test]
fn rush_hour_finds_its_red_car() {
    let card = "AA..B.\n....B.\nXX.CB.\n...C..\n..DDD.\n......\n";
    expect(card, "slide --rush", 0, "4", "");
    expect(card, "slide --rush --car D", 0, "1", "^$");
    expect(&card.replace('D', "W"), "slide --rush", 0, "4", "");
    expect(
        &card.replace(['A', 'X'], "."),
        "slide --rush",
        2,
        "",
        "which car.*--car",
    );
    expect(
        &card.replace('\n', "").replace('X', "R").replace('A', "."),
        "slide --car R",
        0,
        "4",
        "",
    );
    expect(
        &format!("{card}\n{}", card.replace("DDD.", ".DDD").replace('A', "E")),
        "slide",
        2,
        "",
        "--rush",
    );
    expect(card, "slide --rush --check 'D-2 CD1 B+3 XR4'", 0, "4", "");
    expect(
        card,
        "slide --rush --check B-1",
        1,
        "move 1 is illegal: B:u: it would leave the board",
        "",
    );
    let list = "Row;Col;Car;Length;Orientation\n4;1;X;2;h\n\n4;7;B;3;v\n";
    expect(list, "slide --rush", 2, "", "line 4.*--size");
    expect(
        list,
        "slide --rush --size 9x9 --plan",
        0,
        "2\nB:u+ X:r{7}|2\nB:d X:r{7}",
        "",
    );
    expect_no_advice(
        &list.replace("4;1", "0;1"),
        &["slide", "--rush"],
        "count from 1",
    );
    expect_no_advice(
        &list.replace("4;7", "3;2"),
        &["slide", "--rush"],
        "overlaps",
    );
    expect_no_advice("X,H,1,3,2\nB,V,5,1,3", &["slide", "--rush"], "heading");
}

#[test]
fn routes_have_many_looks() {
    expect("E.#\n..X", "route", 2, "", "--marks");
    expect(
        "E.#\n..X",
        "route --marks start=E,target=X --plan",
        0,
        "2\n1,1 .*",
        "^$",
    );
    expect("Maze\n..G\nS#.", "route --plan", 0, "2\n2,1 .*", "");
    expect("a..b", "route", 0, "3", "");
    expect("SX.\n..T", "route --piece wazir --to 1,3", 0, "4", "");
    expect(".X.\n.X.", "route --from 1,1 --to 1,3", 0, "X", "");
    expect(
        "..X\n...",
        "route --from 2,1 --to 1,2",
        2,
        "",
        "stray character 'X'",
    );
    expect(
        "  ## ##\n  #A  #\n  #   B\n  #####",
        "route --piece wazir",
        0,
        "4",
        "",
    );
    expect("#S #\n# #T", "route --piece wazir", 0, "X", "");
    expect("3 3\nS#\n   \n #T", "route --piece wazir", 2, "", "");
    expect("S# \n   \n #T", "route --piece wazir", 0, "4", "");
    expect("# S #\n# T #", "route", 2, "", "part the cells or be floor");
    expect(
        "2 3\n# S #\n# T #",
        "route --distances",
        0,
        "1\n# 0 #\n# 1 #",
        "^$",
    );
    expect(
        "1 1 0\n0 1 1",
        "route --free 1 --from a2 --to c1 --piece wazir",
        0,
        "3",
        "",
    );
    expect("S10\n00T", "route --free 0", 0, "2", "");
    expect(
        "[\n [0, 1],\n [0, 0]\n]",
        "route --from 1,1 --to 2,2",
        2,
        "",
        "--free",
    );
    expect(
        "[[0, 1], [0]]",
        "route --free 0",
        2,
        "",
        "line 1, column 12: a short row",
    );
    expect("[[2, 4, 0], [1, 3, 1]]", "cave", 0, "1", "");
    expect("S.0\n..T", "route", 2, "", "stray character '0'.*--marks");
    expect(
        "3\nE2-E4\na1h8\nb1,c3\n",
        "route --piece knight",
        0,
        "E2 E4\t2\na1 h8\t6\nb1 c3\t1",
        "",
    );
    expect("a1 j10", "route", 2, "", "j10 is off the board.*--size");
    expect("a1 j10", "route --size 10x10", 0, "9", "");
    expect(
        "",
        "route --piece knight --from a1 --to b2 --plan",
        0,
        "4\n8,1 .* 7,2",
        "",
    );
    expect("S.T", "route --size 3x3", 2, "", "pairs of squares");
    expect_no_advice(
        "version 1\n0\ta.map\t4\t3\t0\t0\t3\t2\t5.0\n",
        &["route"],
        "scenario",
    );
}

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
        let (two, gap) = (
            format!("[^\t]*\t{answer}\n[^\t]*\t{answer}"),
            if job == "slide" { "\n" } else { "" },
        );
        expect(&format!("3\n{grid}"), job, 0, answer, "");
        expect(&format!("1\n3 3\n{grid}"), job, 0, answer, "");
        expect(
            &format!("2\n3 3\n{grid}{gap}3 3\n{grid}"),
            job,
            0,
            &format!("-\t{answer}\n-:2\t{answer}"),
            "",
        );
        expect(&format!("2\n\n3 3\n{grid}\n3 3\n{grid}"), job, 0, &two, "");
        expect(&format!("2\n3\n{grid}3\n{grid}"), job, 0, &two, "");
        expect(&format!("3\n{grid}3\n{grid}0\n"), job, 0, &two, "");
        expect(
            &format!("3 3\n{grid}{gap}3 3\n{grid}0 0\n"),
            job,
            0,
            &two,
            "",
        );
        expect(&format!("{grid}\n0 0\n"), job, 0, answer, "");
    }
    expect("2 2\n2 0\n0 3\n0 0", "cave", 0, "0", "");
    expect(
        "1 2\n0 3\n0 0",
        "cave --show",
        0,
        "(?s)0\n\nstart\n#@\n-.\n--.*",
        "",
    );
    expect(
        &format!("3\n{CAVE}{CAVE}"),
        "cave",
        2,
        "-\t2\n-:2\t2",
        "says 3 cases, but 2 follow",
    );
    expect("1101\n104043\n200000", "cave", 2, "", "line 1.*short row");
    expect("4\n6\n0", "dominoes --sizes", 0, "-\t36\n-:2\t6728", "^$");
    expect("2\n4\n6", "dominoes --sizes", 2, "", "number of cases");
    expect("2 2\n0 0\n2 3", "dominoes --sizes", 0, "2", "^$");
    expect("3 8\n2 2\n", "cycles", 2, "", "--sizes");
    expect_no_advice("3 8\n", &["cave"], "cut short");
    expect("..?\n...", "dominoes", 2, "", "stray.*--marks");
}

#[test]
fn a_title_names_its_own_level() {
    let (free, one) = ("#####\n#@ .#\n#####\n", "######\n#@$  #\n##.###\n");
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
    let filled = |layout: &str| layout.replace("{0}", free).replace("{1}", one);
    layouts
        .into_iter()
        .for_each(|layout| expect(&filled(layout), "cave", 0, "A\t0\nB\t1", "Sokoban"));
    for layout in [
        "Title: Set\n\n{0}\n{1}",
        "{0}\nSolution\nrr\n\n{1}",
        "{0}rr\n\n{1}Rd",
    ] {
        expect(&filled(layout), "cave", 0, "-\t0\n-:2\t1", "");
    }
    for title in ["1171", "1-1", "7x7", "3x6", "123456", "Dull"] {
        expect(
            &filled(&format!("{title}\n{{0}}\n{title}\n{{1}}")),
            "cave",
            0,
            &format!("{title}\t0\n{title}\t1"),
            "",
        );
    }
    expect(
        &filled("{0}1171\n\n{1}7x7"),
        "cave",
        0,
        "1171\t0\n7x7\t1",
        "",
    );
    expect(
        "A.\n\n.A\nTitle: One\n\nA..\n\n..A\nTitle: Two",
        "slide --metric steps",
        0,
        "One\t1\nTwo\t2",
        "",
    );
    expect_no_advice("#####\n#@*.#\n#####", &["cave"], "Sokoban");
}

#[test]
fn check_takes_each_jobs_own_output() {
    for (job, puzzle) in [
        ("cave", CAVE),
        ("cave", "23"),
        ("route", "S#.\n..T"),
        ("slide", "AB\n..\n\n.A\n.."),
    ] {
        let (cost, text) = (
            gridwit(&[job], puzzle).out,
            gridwit(&[job, "--plan"], puzzle).out,
        );
        let json = gridwit(&[job, "--json"], puzzle).out;
        for output in [&text, &format!("level 1\t{text}"), &json, text.trim_end()] {
            gridwit(&[job, "--check", output], puzzle).assert(0, &cost);
        }
        for lie in [format!("1{text}"), json.replace("\"cost\":", "\"cost\":1")] {
            let run = gridwit(&[job, "--check", &lie], puzzle);
            assert!(
                run.code == 1 && run.out.contains("is said to cost"),
                "{lie}: {}",
                run.out
            );
        }
        gridwit(&[job, "--check", "X\n"], puzzle).assert_refused("no plan");
    }
    gridwit(&["cave", "--check", "?\nrurUrRu"], CAVE).assert(0, "2\n");
    gridwit(&["cave", "--check", "2\nrux"], CAVE).assert_refused("line 2, column 3");
}
