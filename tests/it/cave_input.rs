//! Caves and their plans as people save them, and as they get them wrong, read by the library.

use std::io::{self, Read};

use crate::common::{CAVE, assert_contains, assert_fault, utf16};
use gridwit::cave::{Cave, Plan};
use gridwit::{Entry, Limits};
use proptest::prelude::*;

/// [`CAVE`] without its size line.
const ROWS: &str = "110131\n104040\n100101\n200000\n";

/// [`CAVE`] in XSB, the notation of Sokoban, with a wall around it.
const XSB: &str = "########\n### #.##\n## $ $ #\n##  # ##\n#@     #\n########\n";

fn read(input: impl Read) -> Vec<Entry<Cave>> {
    Cave::read_all(input).collect()
}

fn rows_separated_by(separator: &str) -> String {
    let mut text = String::new();
    for row in ROWS.lines() {
        let cells: Vec<String> = row.chars().map(String::from).collect();
        text += &cells.join(separator);
        text.push('\n');
    }
    text
}

/// Asserts that a file holds the cave of [`ROWS`], and nothing else.
#[track_caller]
fn assert_is_the_cave(file: &[u8]) {
    let expected = Cave::from_rows(&[
        [1, 1, 0, 1, 3, 1],
        [1, 0, 4, 0, 4, 0],
        [1, 0, 0, 1, 0, 1],
        [2, 0, 0, 0, 0, 0],
    ]);
    let caves: Vec<_> = read(file).into_iter().map(|entry| entry.puzzle).collect();
    assert_eq!(caves, [expected], "{:?}", String::from_utf8_lossy(file));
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
        format!("4,6,,,,\n{},,,,,\n", rows_separated_by(",")),
        format!("4;6;;;;\n{}", rows_separated_by(";")),
        format!("```text\n{ROWS}```\n"),
        rows_separated_by(" "),
        rows_separated_by("\t"),
        rows_separated_by(", "),
        rows_separated_by("\",\"").replace('\n', "\"\n\""),
    ];
    for text in texts {
        assert_is_the_cave(text.as_bytes());
    }
}

#[test]
fn utf16_is_read_only_with_a_byte_order_mark() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_is_the_cave(&utf16(&format!("\u{feff}Höhle\r\n{CAVE}"), to_bytes));

        let unmarked = read(&utf16(CAVE, to_bytes)[..]).remove(0);
        assert_contains(unmarked.puzzle.unwrap_err().message(), "save it as UTF-8");
    }
}

#[test]
fn a_title_in_latin_1_does_no_harm() {
    assert_is_the_cave(&[b"H\xF6hle\n", CAVE.as_bytes()].concat());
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
    for (text, place, cause) in faults {
        assert_fault::<Cave>(text, place, cause);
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

/// A stream that repeats some bytes for ever.
struct EndlessStream<'a>(std::iter::Cycle<std::str::Bytes<'a>>);

impl Read for EndlessStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn endless_streams_are_refused() {
    let floor_row = "0".repeat(999) + "\n";
    let wall_row = "#".repeat(999) + "\n";
    for repeated in ["0", &floor_row, &wall_row, "\n", "y\n", "; x\n", "\0"] {
        let entries = read(EndlessStream(repeated.bytes().cycle()));
        assert_eq!(entries.len(), 1, "{repeated:?}");
        assert!(entries[0].puzzle.is_err(), "{repeated:?}");
    }
}

#[test]
fn every_way_of_writing_xsb_reads_the_same() {
    let expected: Cave = XSB.parse().unwrap();
    assert_eq!(expected.solve(&Limits::default()).cost(), Some(2));

    let ragged = "  ######\n### #.#\n## $ $ #\n #  # #  \n#@     #\n########\n";
    let run_length_encoded = "8#|3#-#.2#|2#2(-$)-#\n2#2-#-2#|#p5_#|8#";
    for text in [
        ragged,
        run_length_encoded,
        &format!("6 8\n{XSB}"),
        &format!("12\n{XSB}rurUrRu\n"),
        &format!("#12\n\n{XSB}"),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn the_space_outside_an_xsb_level_is_wall() {
    // The gaps above the explorer and below the treasure lead outside.
    let cave: Cave = "  # #\n ##@#\n  #$#\n  ###\n  #.#".parse().unwrap();
    assert!(cave.solve(&Limits::default()).is_impossible());
}

#[test]
fn a_file_holds_several_maps_and_a_bad_one_hides_none() {
    let bad = ROWS.replace("104040", "10x040");
    let text = format!(
        "Collection: mine\n\n\
         First\n{XSB}Author: me\nComment:\n#### not a row\nComment-End:\n\n\
         {XSB}Title: Second\n\n\
         {bad}\n\
         {CAVE}{CAVE}\
         Title: Last\n{ROWS}"
    );
    let entries = read(text.as_bytes());
    let summary: Vec<_> = entries
        .iter()
        .map(|entry| (entry.title.as_deref(), entry.puzzle.is_ok()))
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
}

#[test]
fn several_maps_do_not_parse_as_one() {
    assert!(format!("{CAVE}{CAVE}").parse::<Cave>().is_err());
}

#[test]
fn plans_take_run_lengths() {
    let plan: Plan = "2(ur)\n3L *d".parse().unwrap();
    assert_eq!(plan.to_string(), "ururLLLd");
}

#[test]
fn a_plan_that_cannot_be_read_gets_the_cause() {
    for (text, cause) in [
        ("u[r]", "reverse play"),
        ("{u}", "several players"),
        ("ur\n x", "line 2, column 2"),
        ("2(u", "without"),
        ("u3", "nothing to repeat"),
    ] {
        assert_contains(text.parse::<Plan>().expect_err(text), cause);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_reader_never_panics(
        text in "([0-4 ,;\n\r#@$.*|()x\"é-]|Title:|Comment:|\n\n|2 2\n){0,60}",
        bytes in any::<Vec<u8>>(),
    ) {
        for input in [text.as_bytes(), &bytes] {
            let entries = read(input);
            prop_assert!(!entries.is_empty());
            for cave in entries.into_iter().filter_map(|entry| entry.puzzle.ok()) {
                prop_assert_eq!(cave.to_string().parse(), Ok(cave));
            }
        }
    }

    #[test]
    fn print_then_parse_is_the_identity(rows in 1..7usize, cols in 2..7usize, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        // Two cells are the explorer and the treasure. The others are floor, wall or rock.
        let mut cells: Vec<u8> = (2..rows * cols).map(|_| [0, 1, 4][rng.usize(..3)]).collect();
        cells.extend([2, 3]);
        rng.shuffle(&mut cells);
        let cave = Cave::from_rows(&cells.chunks(cols).collect::<Vec<_>>()).unwrap();
        prop_assert_eq!(cave.to_string().parse(), Ok(cave));
    }
}
