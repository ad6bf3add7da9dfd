//! The fast space: up to 64 free cells, `N` pieces, and a position in one key.
//!
//! A key is a number in mixed radix. A kind with one piece is a digit that says where the piece is. For the others, each
//! cell is a digit that says which kind has its anchor there, so equal pieces need no sorting and a move is one addition.

use multiversion::multiversion;

use super::kinds::{Kind, mirror};
use super::search::{History, Space, Turn};
use super::seen::{Key, LEAST_KEY, Seen};
use super::{Metric, Puzzle};
use crate::budget::Budget;
use crate::{Cell, Direction, Limit};

/// A kind of piece at one of its anchors.
#[derive(Clone, Copy)]
struct Place<K> {
    cover: u64,
    /// What it adds to the key of the position, and to that of its mirror image.
    codes: [K; 2],
    /// The place one step away in each direction, where there is one.
    next: [u8; 4],
    is_wanted: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Position<K, const N: usize> {
    keys: [K; 2],
    occupied: u64,
    places: [u8; N],
    /// The places of the goal that are not filled.
    unmet: u8,
    /// The last piece moved, and the directions in which moving it again leads to nothing new.
    last: (u8, u8),
    /// Every cell that the last move may have touched.
    swept: u64,
}

/// A move whose result has not been looked up yet.
#[derive(Clone, Copy)]
struct Candidate<K> {
    key: K,
    swept: u64,
    parent: u16,
    piece: u8,
    place: u8,
    direction: u8,
}

struct Tables<K, const N: usize> {
    /// Each piece's kind times 64, to which the number of a place is added.
    bases: Vec<usize>,
    places: Vec<Place<K>>,
    /// For each place and direction, the cells that a step needs empty; all of them, if it cannot be made.
    needs: Vec<[u64; 4]>,
    metric: Metric,
}

pub(super) struct Packed<'a, K, const N: usize> {
    tables: Tables<K, N>,
    anchors: Vec<Vec<Cell>>,
    /// The pieces of the kinds that the goal asks for.
    asked_for: Vec<usize>,
    start: Position<K, N>,
    is_mirrored: bool,
    /// The positions met that are their own mirror image.
    symmetric: u64,
    seen: Seen<'a, K>,
    candidates: Vec<Candidate<K>>,
    budget: &'a Budget<'a>,
}

/// What each kind at each of its anchors adds to a key; `None` if keys would not fit.
fn codes<K: Key>(puzzle: &Puzzle, kinds: &[Kind]) -> Option<Vec<Vec<K>>> {
    let mut codes: Vec<Vec<u128>> = kinds.iter().map(|kind| vec![0; kind.anchors.len()]).collect();
    let mut unit: u128 = 2;
    let mut add_digit = |values: Vec<(usize, usize)>| {
        for (value, &(kind, place)) in (1..).zip(&values) {
            codes[kind][place] = unit.checked_mul(value)?;
        }
        unit = unit.checked_mul(values.len() as u128 + 1)?;
        Some(())
    };
    for (number, kind) in kinds.iter().enumerate().filter(|(_, kind)| kind.pieces.len() == 1) {
        add_digit((1..kind.anchors.len()).map(|place| (number, place)).collect())?;
    }
    for cell in (0..puzzle.walls.len()).map(|index| Cell::at(index, puzzle.cols)) {
        let shared = kinds.iter().enumerate().filter(|(_, kind)| kind.pieces.len() > 1);
        add_digit(
            shared.filter_map(|(number, kind)| Some((number, kind.anchors.binary_search(&cell).ok()?))).collect(),
        )?;
    }
    K::try_from(unit.checked_add(LEAST_KEY)?).ok()?;
    codes.into_iter().map(|codes| codes.into_iter().map(|code| K::try_from(code).ok()).collect()).collect()
}

impl<'a, K: Key, const N: usize> Packed<'a, K, N> {
    pub fn new(puzzle: &Puzzle, kinds: &[Kind], budget: &'a Budget) -> Option<Self> {
        let free: Vec<usize> = (0..puzzle.walls.len()).filter(|&index| !puzzle.walls[index]).collect();
        if free.len() > 64 || puzzle.pieces.len() > N {
            return None;
        }
        let (codes, images) = (codes::<K>(puzzle, kinds)?, mirror(puzzle, kinds));
        let mask = |cells: &[usize]| {
            cells.iter().fold(0u64, |mask, index| mask | 1 << free.partition_point(|cell| cell < index))
        };
        let blank = Place { cover: 0, codes: [K::from(false); 2], next: [0; 4], is_wanted: false };
        let (bases, places, needs) =
            (vec![0; puzzle.pieces.len()], vec![blank; 64 * kinds.len()], vec![[!0; 4]; 64 * kinds.len()]);
        let mut tables = Tables { bases, places, needs, metric: puzzle.metric };
        let least = K::try_from(LEAST_KEY).ok()?;
        let mut start = Position {
            keys: [least; 2],
            occupied: 0,
            places: [0; N],
            unmet: puzzle.goal.len() as u8,
            last: (0, 0),
            swept: 0,
        };
        let (mut anchors, mut asked_for) = (vec![Vec::new(); puzzle.pieces.len()], Vec::new());
        for (number, kind) in kinds.iter().enumerate() {
            for (at, anchor) in kind.anchors.iter().enumerate() {
                let image = images.as_ref().map_or((number, at), |images| (images[number].0, images[number].1[at]));
                let (cover, codes) = (mask(&kind.covers[at]), [codes[number][at], codes[image.0][image.1]]);
                let mut place = Place { cover, codes, next: [0; 4], is_wanted: kind.wanted[at] };
                for (index, direction) in Direction::ALL.into_iter().enumerate() {
                    let to = anchor
                        .shifted(direction.delta(), puzzle.size())
                        .and_then(|to| kind.anchors.binary_search(&to).ok());
                    if let Some(to) = to {
                        (place.next[index], tables.needs[64 * number + at][index]) =
                            (to as u8, mask(&kind.covers[to]) & !cover);
                    }
                }
                tables.places[64 * number + at] = place;
            }
            for &piece in &kind.pieces {
                let at = kind.anchors.binary_search(&puzzle.pieces[piece].anchor).ok()?;
                let place = &tables.places[64 * number + at];
                start.keys = [0, 1].map(|image| start.keys[image] + place.codes[image]);
                start.occupied |= place.cover;
                start.unmet -= u8::from(place.is_wanted);
                (start.places[piece], tables.bases[piece], anchors[piece]) =
                    (at as u8, 64 * number, kind.anchors.clone());
                asked_for.extend(kind.wanted.contains(&true).then_some(piece));
            }
        }
        let (seen, is_mirrored) = (Seen::new(budget), images.is_some());
        Some(Self {
            tables,
            anchors,
            asked_for,
            start,
            is_mirrored,
            symmetric: 0,
            seen,
            candidates: Vec::new(),
            budget,
        })
    }
}

/// The lesser of a position's two keys, marked with which it is.
#[inline(always)]
fn canonical<K: Key>([own, image]: [K; 2]) -> K {
    own.min(image | K::from(true))
}

impl<K: Key, const N: usize> Tables<K, N> {
    #[inline(always)]
    fn keys_after(&self, position: &Position<K, N>, from: usize, to: usize) -> [K; 2] {
        let (from, to) = (&self.places[from].codes, &self.places[to].codes);
        [position.keys[0] - from[0] + to[0], position.keys[1] - from[1] + to[1]]
    }

    #[inline(always)]
    fn list_moves(&self, position: &Position<K, N>, parent: u16, candidates: &mut Vec<Candidate<K>>) {
        // Four bits a piece, gathered without a branch: few pieces can move, and which is anyone's guess.
        for (first, bases) in (0..).step_by(16).zip(self.bases.chunks(16)) {
            let (mut by_direction, mut bits) = ([0u64; 4], [1u64, 2, 4, 8]);
            for (base, &place) in bases.iter().zip(&position.places[first..]) {
                let needs = &self.needs[base + usize::from(place)];
                for direction in 0..4 {
                    by_direction[direction] |=
                        if needs[direction] & position.occupied == 0 { bits[direction] } else { 0 };
                    bits[direction] <<= 4;
                }
            }
            let mut steps = by_direction[0] | by_direction[1] | by_direction[2] | by_direction[3];
            steps &= !u64::from(position.last.1)
                .unbounded_shl(u32::from(position.last.0).wrapping_sub(first as u32).wrapping_mul(4));
            while steps != 0 {
                let (piece, direction) =
                    (first + steps.trailing_zeros() as usize / 4, steps.trailing_zeros() as usize % 4);
                let (base, at) = (self.bases[piece], usize::from(position.places[piece % N]));
                let here = &self.places[base + at];
                let (mut swept, is_earlier) = (here.cover, piece < usize::from(position.last.0));
                let mut list = |place: u8| {
                    swept |= self.places[base + usize::from(place)].cover;
                    let key = canonical(self.keys_after(position, base + at, base + usize::from(place)));
                    candidates.push(Candidate {
                        key,
                        swept,
                        parent,
                        piece: piece as u8,
                        place,
                        direction: direction as u8,
                    });
                    // Two moves that touch no common cell can be made in either order. The search finds each position
                    // by its first path in the order of pieces, so the order with the later piece first is never needed.
                    candidates.truncate(candidates.len() - usize::from(is_earlier & (swept & position.swept == 0)));
                };
                // The piece's own cells are free for it, so here an impossible step must be told by its mask.
                let others = position.occupied & !here.cover;
                let can_step = |place: u8, direction: usize| {
                    let need = self.needs[base + usize::from(place)][direction];
                    (need & others == 0) & (need != !0)
                };
                let mut place = here.next[direction];
                match self.metric {
                    Metric::Steps => list(place),
                    Metric::Slides => loop {
                        list(place);
                        if !can_step(place, direction) {
                            break;
                        }
                        place = self.places[base + usize::from(place)].next[direction];
                    },
                    Metric::Moves => {
                        let first_steps = steps >> (4 * (piece - first));
                        let next = |place: usize| self.places[base + place].next;
                        let mut waiting = (0..4)
                            .fold(0, |all, direction| all | (first_steps >> direction & 1) << here.next[direction]);
                        let mut reached = waiting | 1 << at;
                        while waiting != 0 {
                            place = waiting.trailing_zeros() as u8;
                            list(place);
                            let around = (0..4).fold(0, |all, direction| {
                                all | u64::from(can_step(place, direction)) << next(place.into())[direction]
                            });
                            waiting = (waiting & (waiting - 1)) | (around & !reached);
                            reached |= around;
                        }
                        steps &= !(14 << (4 * (piece - first) + direction) & 15 << (4 * (piece - first)));
                    }
                }
                steps &= steps - 1;
            }
        }
    }

    #[inline(always)]
    fn play(&self, position: &mut Position<K, N>, candidate: &Candidate<K>) {
        let (piece, base) = (usize::from(candidate.piece), self.bases[usize::from(candidate.piece)]);
        let (from, to) = (base + usize::from(position.places[piece % N]), base + usize::from(candidate.place));
        // Whatever one more move of this piece reaches in these directions, the parent reached as cheaply, or is itself.
        let pointless = match self.metric {
            Metric::Moves => 0b1111,
            Metric::Slides => 0b0101 << (candidate.direction & 1),
            Metric::Steps => 1 << (candidate.direction ^ 2),
        };
        position.keys = self.keys_after(position, from, to);
        position.occupied ^= self.places[from].cover ^ self.places[to].cover;
        position.places[piece % N] = candidate.place;
        position.unmet = position.unmet + u8::from(self.places[from].is_wanted) - u8::from(self.places[to].is_wanted);
        (position.last, position.swept) = ((candidate.piece, pointless), candidate.swept);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+avx512vbmi2+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn expand<K: Key, const N: usize>(
    space: &mut Packed<'_, K, N>,
    parents: &[Position<K, N>],
    next: &mut Vec<Position<K, N>>,
    (first, history): History<'_>,
) -> Result<(), Limit> {
    let Packed { tables, candidates, seen, symmetric, .. } = space;
    candidates.clear();
    for (parent, position) in (0..).zip(parents) {
        tables.list_moves(position, parent, candidates);
    }
    seen.sift(candidates, |candidate| candidate.key)?;
    if let Some(history) = history {
        let record = |new: &Candidate<K>| {
            (first + u32::from(new.parent), Turn { piece: new.piece.into(), place: new.place.into() })
        };
        history.extend(candidates.iter().map(record));
    }
    next.reserve(candidates.len());
    for candidate in candidates.iter() {
        // Copied first and changed where it lies, which spares the processor piecing it together from small stores.
        next.push(parents[usize::from(candidate.parent)]);
        let position = next.last_mut().expect("it was just pushed");
        tables.play(position, candidate);
        *symmetric += u64::from(position.keys[0] == position.keys[1]);
    }
    Ok(())
}

impl<K: Key, const N: usize> Space for Packed<'_, K, N> {
    type Position = Position<K, N>;

    fn begin(&mut self) -> Result<Self::Position, Limit> {
        self.seen.sift(&mut vec![self.start.keys], |&keys| canonical(keys))?;
        self.symmetric = u64::from(self.start.keys[0] == self.start.keys[1]);
        Ok(self.start)
    }

    fn forget(&mut self) {
        self.seen = Seen::new(self.budget);
    }

    fn next_layer(&mut self) {
        self.seen.next_layer();
    }

    fn expand(
        &mut self,
        parents: &[Self::Position],
        next: &mut Vec<Self::Position>,
        history: History<'_>,
    ) -> Result<(), Limit> {
        expand(self, parents, next, history)
    }

    #[inline(always)]
    fn is_goal(position: &Self::Position) -> bool {
        position.unmet == 0
    }

    fn as_exit(&self, position: &Self::Position) -> Option<Self::Position> {
        let needs = |piece: usize| self.tables.needs[self.tables.bases[piece] + usize::from(position.places[piece])];
        let can_move = |&piece: &usize| needs(piece).iter().any(|need| need & position.occupied == 0);
        self.asked_for.iter().any(can_move).then_some(Position { last: (0, 0), ..*position })
    }

    /// Either the reachable positions hold the mirror image of every one of them, or of none.
    fn distinct(&self, found: u64) -> u64 {
        let holds_images = self.is_mirrored && (self.symmetric > 0 || self.seen.met_both_ways);
        if holds_images { 2 * found - self.symmetric } else { found }
    }

    fn anchor(&self, turn: Turn) -> Cell {
        self.anchors[usize::from(turn.piece)][usize::from(turn.place)]
    }

    fn anchors(&self, position: &Self::Position) -> Vec<Cell> {
        self.anchors.iter().zip(position.places).map(|(anchors, place)| anchors[usize::from(place)]).collect()
    }

    fn position_bytes(&self) -> usize {
        size_of::<Self::Position>()
    }
}
