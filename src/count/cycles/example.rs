//! One Hamiltonian cycle, by a sweep that keeps only the simplest states, and more of them until it succeeds.

use super::brackets::{NONE, Word, symbol};
use super::sparse::{Visit, visits};
use crate::budget::Budget;
use crate::count::Board;
use crate::{Cell, Direction, Limit};

/// Of a state after a cell: the state before, and the ways out of the cell that it takes.
type Origin = (u32, [bool; 2]);

pub(super) fn cycle(board: &Board, budget: &Budget) -> Result<Option<Vec<Cell>>, Limit> {
    let _memory = budget.claim(board.holes.len() * 160)?;
    let all: Vec<Visit> = (0..board.size().0).flat_map(|row| visits(board, row)).collect();
    let mut beam = 64;
    loop {
        let mut memory = budget.empty_claim();
        let (mut history, mut held) = (Vec::<Vec<Origin>>::new(), 0);
        let (mut words, mut was_cut): (Vec<Word>, bool) = (vec![0], false);
        for (number, visit) in (1..).zip(&all) {
            budget.check()?;
            memory.resize(8 * held + 96 * words.len())?;
            let mut next = Vec::new();
            (0..)
                .zip(&words)
                .for_each(|(before, &word)| visit.step(word, number == all.len(), |word| next.push((word, before))));
            // Few path ends first; a scramble keeps the rest varied.
            next.sort_unstable_by_key(|&(word, _)| {
                (word.count_ones(), word.wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835))
            });
            next.dedup_by_key(|&mut (word, _)| word);
            was_cut |= next.len() > beam;
            next.truncate(beam);
            let taken = |word: Word| [0, 1].map(|exit| exit < visit.exits && symbol(word, visit.at + exit) != NONE);
            history.push(next.iter().map(|&(word, before)| (before, taken(word))).collect());
            words = next.into_iter().map(|(word, _)| word).collect();
            held += words.len();
        }
        match (words.is_empty(), was_cut) {
            (false, _) => return Ok(Some(trace(board, &all, &history))),
            (true, false) => return Ok(None),
            (true, true) => beam *= 4,
        }
    }
}

fn trace(board: &Board, all: &[Visit], history: &[Vec<Origin>]) -> Vec<Cell> {
    let beside = |cell: Cell, direction: Direction| {
        cell.shifted(direction.delta(), board.size()).filter(|&next| board.is_free(next))
    };
    // For each cell, a bit for each direction in which the cycle leaves it.
    let (mut links, mut state) = (vec![0u8; board.holes.len()], 0);
    for (&Visit { cell, .. }, states) in all.iter().zip(history).rev() {
        let (before, taken) = states[state];
        state = before as usize;
        let exits = [Direction::Down, Direction::Right]
            .into_iter()
            .filter_map(|direction| Some((direction, beside(cell, direction)?)));
        for ((direction, next), _) in exits.zip(taken).filter(|&(_, is_taken)| is_taken) {
            links[cell.index(board.cols)] |= 1 << direction as u8;
            links[next.index(board.cols)] |= 1 << direction.opposite() as u8;
        }
    }
    let onward = |&(from, at): &(Cell, Cell)| {
        let ways =
            Direction::ALL.into_iter().filter(|&direction| links[at.index(board.cols)] >> direction as u8 & 1 == 1);
        ways.filter_map(|direction| beside(at, direction)).find(|&next| next != from).map(|next| (at, next))
    };
    std::iter::successors(Some((all[0].cell, all[0].cell)), onward).map(|(_, at)| at).take(all.len()).collect()
}
