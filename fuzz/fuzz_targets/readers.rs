//! Every reader of puzzles, plans, checkpoints and proofs; the first byte chooses which. None may panic, what is read must
//! print and read back the same, what is small must solve, and no true proof may be rejected or false one confirmed.
#![no_main]

use std::fmt::{Debug, Display};
use std::io::Cursor;
use std::str::FromStr;
use std::time::Duration;

use gridwit::{Cell, Entry, FreeDigit, Limits, cave, count, route, slide};

fn round_trip<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: &T) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
}

fn each<T>(entries: impl Iterator<Item = Entry<T>>, check: impl Fn(T)) {
    entries
        .take(4)
        .filter_map(|entry| entry.puzzle.ok())
        .for_each(check);
}

fn parsed<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        round_trip(&value);
    }
}

fn caves(text: &[u8], limits: &Limits) {
    each(cave::Cave::read_all(text), |cave| {
        round_trip(&cave);
        let (_, verification) = cave.solve_verified(limits);
        assert!(
            !matches!(verification, cave::Verification::Rejected(_)),
            "{verification:?}\n{cave}"
        );
    });
}

fn routes(text: &[u8], variant: usize, limits: &Limits) {
    let mut options = route::ReadOptions::default();
    (options.free, options.size) = [
        (None, None),
        (Some(FreeDigit::Zero), None),
        (None, Some((12, 30))),
    ][variant % 3];
    each(route::Map::read_with(text, options), |map| {
        round_trip(&map);
        if let Ok(route) = map.route(route::Piece::KNIGHT, None, None) {
            route.solve(limits);
        }
    });
}

fn slides(text: &[u8], variant: usize, limits: &Limits) {
    let mut options = slide::ReadOptions::default();
    match variant % 6 {
        0 => options.notation = slide::Notation::Rush,
        1 => (options.car, options.size) = (Some("B".into()), Some((3, 9))),
        2 => options.goal = Some(slide::Goal::Spiral),
        3 => options.goal = Some(slide::Goal::BottomMiddle),
        _ => {}
    }
    each(slide::Puzzle::read_with(text, options), |puzzle| {
        // Other names can spell a comment or a note.
        if puzzle
            .pieces()
            .all(|(name, _)| name.chars().all(|ch| ch.is_ascii_alphanumeric()))
        {
            round_trip(&puzzle);
        }
        puzzle.explore(limits);
    });
}

fn boards(text: &[u8], variant: usize, limits: &Limits) {
    let notation = [
        count::Notation::Marks,
        count::Notation::OneIsFree,
        count::Notation::Sizes,
    ][variant % 3];
    each(count::Board::read_all(text, notation), |board| {
        if board.size().0 * board.size().1 < 2000 {
            round_trip(&board);
            board.count_dominoes(None, limits);
            let paths = count::Pattern::Paths {
                from: Some(Cell::new(0, variant / 3)),
                to: None,
            };
            let patterns = [count::Pattern::Cycles, count::Pattern::Covers, paths];
            for family in patterns
                .into_iter()
                .filter_map(|pattern| board.family(pattern).ok())
            {
                if let (Ok(count), Ok(example)) =
                    (family.count(None, limits).count, family.example(limits))
                {
                    assert_eq!(count.to_u64() == Some(0), example.is_none(), "{board}");
                }
            }
        }
    });
}

/// Resumes from a stored checkpoint with some bytes changed, and its checksum put right. Each three
/// bytes of `changes` give an offset and a new value.
fn checkpoint(changes: &[u8], variant: usize, limits: &Limits) {
    const CHECKSUM_BYTES: usize = 4;
    let full = |rows, cols| count::Board::full(rows, cols).unwrap();
    let (saved, board, pattern): (&[u8], _, _) = match variant % 4 {
        0 => (
            include_bytes!("../../tests/stored/checkpoint-1-dense.bin"),
            full(8, 400),
            count::Pattern::Cycles,
        ),
        1 => (
            include_bytes!("../../tests/stored/checkpoint-1-dense-narrow.bin"),
            full(3, 9000),
            count::Pattern::Cycles,
        ),
        2 => (
            include_bytes!("../../tests/stored/checkpoint-2-dense.bin"),
            full(3, 500),
            count::Pattern::Paths {
                from: Some(gridwit::Cell::new(0, 0)),
                to: None,
            },
        ),
        _ => {
            // This is the board `stairs` of tests/it/count.rs.
            let is_free = |row: usize, col: usize| (row / 2).abs_diff(col / 2) <= 2;
            let rows: [[bool; 40]; 40] =
                std::array::from_fn(|row| std::array::from_fn(|col| is_free(row, col)));
            (
                include_bytes!("../../tests/stored/checkpoint-2-sparse.bin"),
                count::Board::from_rows(&rows).unwrap(),
                count::Pattern::Covers,
            )
        }
    };

    let mut bytes = saved[..saved.len() - CHECKSUM_BYTES].to_vec();
    let length = bytes.len() as isize;
    for &[low, high, value] in changes.as_chunks().0 {
        // A negative offset counts from the end. So small ones reach the header and the counters.
        let offset = i16::from_le_bytes([low, high]) as isize;
        bytes[offset.rem_euclid(length) as usize] = value;
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let family = board.family(pattern).unwrap();
    let saved = Some(Cursor::new(bytes));
    family.resume(None, saved, limits, |_| {}).ok();
}

/// The bytes as a proof file, or else as changes to a stored one: each three choose a number in it, and its new value.
fn proofs(bytes: &[u8], variant: usize, limits: &Limits) {
    let stored = [
        include_str!("../../tests/proofs-1/lessons-X.json"),
        include_str!("../../tests/proofs-1/barriers-10.json"),
        include_str!("../../tests/proofs-1/crossings-4.json"),
        include_str!("../../tests/proofs-1/visits-8.json"),
    ];
    let text = stored.get(variant % 5).map_or(bytes.to_vec(), |text| {
        let pieces = text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let mut pieces: Vec<Vec<u8>> = pieces.map(Vec::from).collect();
        for &[low, high, value] in bytes.as_chunks().0 {
            let place = usize::from(u16::from_le_bytes([low, high])) % (pieces.len() / 2);
            let number = &mut pieces[2 * place + 1];
            match (number.len(), value) {
                // A row of a map.
                (cols @ 5.., _) => number[usize::from(value / 5) % cols] = b'0' + value % 5,
                (_, u8::MAX) => *number = u32::MAX.to_string().into(),
                _ => *number = value.to_string().into(),
            }
        }
        pieces.concat()
    });
    let Ok(Ok(proof)) = cave::Proof::read(&text[..], limits) else {
        return;
    };
    let Ok(mut json) = serde_json::from_slice::<serde_json::Value>(&text) else {
        return;
    };
    let rows: Vec<String> = serde_json::from_value(json["map"].take()).unwrap_or_default();
    let Ok(cave) = rows.join("\n").parse::<cave::Cave>() else {
        return;
    };
    if let cave::Verification::Confirmed { .. } = cave.verify(&proof, limits)
        && let Some(cost) = cave.solve(limits).cost()
    {
        let claim = proof.claim();
        assert!(
            claim == cave::Claim::Minimum(cost)
                || matches!(claim, cave::Claim::AtLeast(least) if least <= cost)
        );
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else {
        return;
    };
    let (variant, text) = (usize::from(choice / 8), String::from_utf8_lossy(bytes));
    let limits = Limits::default()
        .time(Duration::from_millis(2))
        .memory(16 << 20)
        .threads(1);
    match choice % 8 {
        0 => caves(bytes, &limits),
        1 => routes(bytes, variant, &limits),
        2 => slides(bytes, variant, &limits),
        3 => proofs(bytes, variant, &limits.time(Duration::from_millis(20))),
        4 => boards(bytes, variant, &limits),
        5 => checkpoint(bytes, variant, &limits.time(Duration::from_millis(20))),
        6 => [
            parsed::<cave::Plan>,
            parsed::<route::Plan>,
            parsed::<slide::Plan>,
            parsed::<count::Modulus>,
        ][variant % 4](&text),
        _ => drop(slide::Puzzle::named("klotski").unwrap().read_plan(&text)),
    }
});
