//! Counts of tilings and cycles, against the dynamic programmes that contestants write.

use gridwit::count::{Board, Modulus, Pattern};

use crate::harness::{corpus_file, is_wanted, one_thread, report_race, time_fastest};
use crate::textbook::count::{self as textbook, PRIME};

const FULL_SIZES: [(usize, usize); 3] = [(16, 16), (100, 15), (1000, 10)];

/// Boards of 15 x 100 with 2% and 10% of holes, and with 10% in blocks.
const IN_CORPUS: [&str; 3] = ["holes02-15x100", "holes10-15x100", "blocks10-15x100"];

pub fn run() {
    let mut boards = Vec::new();
    for (rows, cols) in FULL_SIZES {
        boards.push((
            format!("full-{rows}x{cols}"),
            Board::full(rows, cols).unwrap(),
        ));
    }
    for name in IN_CORPUS {
        let text = corpus_file(&format!("count/{name}.txt"));
        boards.push((name.to_owned(), text.parse().unwrap()));
    }
    for (name, board) in &boards {
        race_on(
            &format!("dominoes {name}"),
            board,
            Pattern::Tilings,
            textbook::tilings,
        );
    }
    for (name, board) in &boards {
        race_on(
            &format!("cycles {name}"),
            board,
            Pattern::Cycles,
            textbook::cycles,
        );
    }
}

/// The textbook method counts only modulo a prime. Both gridwit's modular count and its exact one
/// are compared with that.
fn race_on(name: &str, board: &Board, pattern: Pattern, textbook_count: fn(&Board) -> u64) {
    if !is_wanted(name) {
        return;
    }
    let limits = one_thread();
    let family = board.family(pattern).unwrap();
    let textbook = time_fastest(|| textbook_count(board));
    for (kind, modulus) in [("modular", Modulus::new(PRIME).ok()), ("exact", None)] {
        let gridwit = time_fastest(|| family.count(modulus, &limits).count.unwrap());
        assert_eq!(
            residue(&gridwit.result.to_bytes_le()),
            textbook.result,
            "{name}"
        );
        report_race(&format!("{name} {kind}"), gridwit.seconds, textbook.seconds);
    }
}

/// The number with these bytes, lowest first, modulo the prime.
fn residue(bytes: &[u8]) -> u64 {
    let mut residue = 0;
    for &byte in bytes.iter().rev() {
        residue = (residue * 256 + u64::from(byte)) % PRIME;
    }
    residue
}
