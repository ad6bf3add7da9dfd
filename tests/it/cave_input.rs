//! Caves as people save them, and as they get them wrong.

use std::io::Read;

use crate::common::{CAVE, utf16};
use gridwit::cave::{Cave, Plan};
use gridwit::{InputError, Limits};
use proptest::prelude::*;

const ROWS: &str = "110131\n104040\n100101\n200000\n";
const XSB: &str = "########\n### #.##\n## $ $ #\n##  # ##\n#@     #\n########\n";

fn read(input: impl Read) -> Vec<(Option<String>, Result<Cave, InputError>)> {
    Cave::read_all(input)
        .map(|entry| (entry.title, entry.puzzle))
        .collect()
}

fn separated(separator: &str) -> String {
    ROWS.lines()
        .map(|row| {
            row.chars()
                .map(String::from)
                .collect::<Vec<_>>()
                .join(separator)
                + "\n"
        })
        .collect()
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let texts = [
        ROWS.to_owned(),
        ROWS.trim_end().to_owned(),
        CAVE.replace('\n', "\r\n"),
        CAVE.replace('\n', "\r"),
        CAVE.replace('\n', " \t\n"),
        CAVE.replace('\n', "\n\n"),
        CAVE.replace('\n', "\n  "),
        format!("\u{feff}{CAVE}\n\n"),
        format!("\n\nLevel 1\n{ROWS}"),
        format!("Cavern\n{ROWS}\nThe end"),
        format!("# my first map\n\n{CAVE}"),
        format!("; a comment\nTitle: 11O131\n{ROWS}; another\nAuthor: me\n"),
        ROWS.replace("131\n", "131 ; the top row\n"),
        format!("4x6\n{ROWS}"),
        format!("4,6,,,,\n{},,,,,\n", separated(",")),
        format!("4;6;;;;\n{}", separated(";")),
        format!("```text\n{ROWS}```\n"),
        separated(" "),
        separated("\t"),
        separated(", "),
        separated("\",\"").replace('\n', "\"\n\""),
    ];
    let mut files: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        files.push(utf16(&format!("\u{feff}Höhle\r\n{CAVE}"), to_bytes));
        let unmarked = read(&utf16(CAVE, to_bytes)[..]).remove(0).1.unwrap_err();
        assert!(
            unmarked.message().contains("save it as UTF-8"),
            "{unmarked}"
        );
    }
    files.push([b"H\xF6hle\n", CAVE.as_bytes()].concat());
    let expected = Cave::from_rows(&[
        [1, 1, 0, 1, 3, 1],
        [1, 0, 4, 0, 4, 0],
        [1, 0, 0, 1, 0, 1],
        [2, 0, 0, 0, 0, 0],
    ]);
    for file in files {
        let caves: Vec<_> = read(&file[..]).into_iter().map(|(_, cave)| cave).collect();
        assert_eq!(
            caves,
            std::slice::from_ref(&expected),
            "{:?}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn two_numbers_are_a_size_unless_they_must_be_a_row() {
    let size = |text: &str| text.parse::<Cave>().unwrap().size();
    assert_eq!(size("2 2\n2 0\n0 3"), (2, 2));
    assert_eq!(size("2 0\n0 3"), (2, 2));
    assert_eq!(size("3 2\n0 0\n0 0"), (3, 2));
    assert_eq!(size("3 2\n2 0\n0 0\n0 3"), (3, 2));
    assert_eq!(size("1 2\n23"), (1, 2));
    assert_eq!(size("1 2\n0 3\n0 0"), (3, 2));
    assert_eq!(size("2 2\n20\n03"), (2, 2));
}

#[test]
fn each_fault_is_named_with_its_place() {
    let faults = [
        ("", (1, 1), "empty"),
        ("\n; nothing\n", (1, 1), "empty"),
        ("4 6\n", (1, 1), "cut short"),
        ("4 6\n110131\n104040\n200000", (1, 1), "4 rows, but 3"),
        (
            "3 6\n110131\n104040\n100101\n200000",
            (5, 1),
            "a row too many",
        ),
        ("6 4\n110131\n104040\n100101\n200000", (1, 1), "swapped"),
        ("4 5\n110131\n104040\n100101\n200000", (1, 1), "4 rows of 6"),
        ("0 6\n110131", (1, 1), "at least one row"),
        ("110131\n10404\n200000", (2, 6), "a short row"),
        ("110131\n1 0 4 0 4 0 0\n200000", (2, 13), "a long row"),
        ("110131\n104540\n200000", (2, 4), "stray character '5'"),
        ("11O131\n104040\n200003", (1, 3), "stray character 'O'"),
        ("110101 top\n104040\n200003", (1, 11), "a short row"),
        ("110131\n104040\n200002", (3, 6), "a second explorer"),
        ("130131\n200000", (1, 5), "a second treasure"),
        ("\n110131\n104040", (2, 1), "no explorer"),
        ("2000", (1, 1), "no treasure"),
        ("99999 99999\n0", (1, 1), "limit"),
        ("99999999999999999999999 2\n0", (1, 1), "limit"),
        ("ELF\0\0\0", (1, 4), "no text"),
        ("hello", (1, 1), "only text"),
        ("#####\n#@*.#\n#####", (2, 3), "rock on the treasure"),
        ("#####\n#+$ #\n#####", (2, 2), "explorer on the treasure"),
        ("#####\n#@x.#\n#####", (2, 3), "stray character 'x'"),
        ("#####\n#@..#\n#####", (2, 4), "a second treasure"),
        ("99999999999#\n#@.#", (1, 12), "limit"),
    ];
    for (text, (line, column), cause) in faults {
        let error = text.parse::<Cave>().expect_err(text);
        assert!(error.message().contains(cause), "{text:?}: {error}");
        assert_eq!(
            (error.line(), error.column()),
            (Some(line), Some(column)),
            "{text:?}: {error}"
        );
    }
}

#[test]
fn arrays_are_checked_like_text() {
    let fault = |rows: &[&[u8]]| Cave::from_rows(rows).unwrap_err().to_string();
    assert!(fault(&[]).contains("at least one row"));
    assert!(fault(&[&[2, 3], &[0]]).starts_with("line 2, column 2: a short row"));
    assert!(fault(&[&[2, 3, 7]]).starts_with("line 1, column 3: a stray character '7'"));
    assert!(fault(&[&[2, 3, 2]]).contains("a second explorer"));
}

#[test]
fn endless_streams_are_refused() {
    struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.fill_with(|| self.0.next().unwrap());
            Ok(buffer.len())
        }
    }
    let (wide, walls) = ("0".repeat(999) + "\n", "#".repeat(999) + "\n");
    for piece in ["0", &wide, &walls, "\n", "y\n", "; x\n", "\0"] {
        let entries = read(Endless(piece.as_bytes().to_vec().into_iter().cycle()));
        assert!(matches!(entries[..], [(_, Err(_))]), "{piece:?}");
    }
}

#[test]
fn xsb_is_read_with_its_habits() {
    let expected: Cave = XSB.parse().unwrap();
    assert_eq!(expected.solve(&Limits::default()).cost(), Some(2));
    let ragged = "  ######\n### #.#\n## $ $ #\n #  # #  \n#@     #\n########\n";
    let packed = "8#|3#-#.2#|2#2(-$)-#\n2#2-#-2#|#p5_#|8#";
    for text in [
        ragged,
        packed,
        &format!("6 8\n{XSB}"),
        &format!("12\n{XSB}rurUrRu\n"),
        &format!("#12\n\n{XSB}"),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text}");
    }
    // The gaps lead outside, and that is wall.
    assert!(
        "  # #\n ##@#\n  #$#\n  ###\n  #.#"
            .parse::<Cave>()
            .unwrap()
            .solve(&Limits::default())
            .is_impossible()
    );
}

#[test]
fn a_file_holds_several_maps_and_a_bad_one_hides_none() {
    let bad = ROWS.replace("104040", "10x040");
    let text = format!(
        "Collection: mine\n\nFirst\n{XSB}Author: me\nComment:\n#### not a row\nComment-End:\n\n\
         {XSB}Title: Second\n\n{bad}\n{CAVE}{CAVE}Title: Last\n{ROWS}"
    );
    let entries = read(text.as_bytes());
    let summary: Vec<_> = entries
        .iter()
        .map(|(title, cave)| (title.as_deref(), cave.is_ok()))
        .collect();
    assert_eq!(
        summary,
        [
            (Some("First"), true),
            (Some("Second"), true),
            (None, false),
            (None, true),
            (None, true),
            (Some("Last"), true)
        ]
    );
    assert!(format!("{CAVE}{CAVE}").parse::<Cave>().is_err());
}

#[test]
fn plans_take_run_lengths_and_name_what_they_refuse() {
    assert_eq!(
        "2(ur)\n3L *d".parse::<Plan>().unwrap().to_string(),
        "ururLLLd"
    );
    for (text, cause) in [
        ("u[r]", "reverse play"),
        ("{u}", "several players"),
        ("ur\n x", "line 2, column 2"),
        ("2(u", "without"),
        ("u3", "nothing to repeat"),
    ] {
        assert!(
            text.parse::<Plan>()
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_reader_never_panics(text in "([0-4 ,;\n\r#@$.*|()x\"é-]|Title:|Comment:|\n\n|2 2\n){0,60}", bytes in any::<Vec<u8>>()) {
        for input in [text.as_bytes(), &bytes] {
            let entries = read(input);
            prop_assert!(!entries.is_empty());
            for cave in entries.into_iter().filter_map(|(_, cave)| cave.ok()) {
                prop_assert_eq!(cave.to_string().parse(), Ok(cave));
            }
        }
    }

    #[test]
    fn print_then_parse_is_the_identity(rows in 1..7usize, cols in 2..7usize, seed: u64) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut cells: Vec<u8> = (2..rows * cols).map(|_| [0, 1, 4][rng.usize(..3)]).collect();
        cells.extend([2, 3]);
        rng.shuffle(&mut cells);
        let cave = Cave::from_rows(&cells.chunks(cols).collect::<Vec<_>>()).unwrap();
        prop_assert_eq!(cave.to_string().parse(), Ok(cave));
    }
}
