//! The fast space: up to 64 free cells, `N` pieces, and a position in one key.
//!
//! A key is a number in mixed radix. A kind with one piece is a digit that says where the piece is. For the others, each
//! cell is a digit that says which kind has its anchor there, so equal pieces need no sorting and a move is one addition.
//!
//! Positions that differ only by equal pieces, or by a mirror that leaves the puzzle as it is, form a *class*. The search
//! keeps the first position that it meets of each class. Moves are listed parent by parent and piece by piece, and two
//! kinds are left out:
//!
//! - **A repeat** moves the last piece again, to where one move from the grandparent leads as well. That is not new.
//! - **A swap** moves an earlier piece than the last, through none of the cells that the last move touched.
//!
//! No class is lost to swaps. Let X be a class of the next layer, and P the first kept position with a move b into X.
//! Suppose that b is a swap, and that P came from G by the move a. Then b can be made from G, and a after it, into X.
//! So the position Q after b lies in P's layer. By induction on layers, Q's class was met by G's move b at the latest,
//! which is before P. The position kept for that class is Q up to equal pieces and the mirror, so the image of a takes
//! it into X, and P was not the first. This needs breadth-first order, and holds for any number of roots.

use multiversion::multiversion;

use super::kinds::{Kind, mirror};
use super::seen::{Key, LEAST_KEY, Seen};
use super::space::{History, Space, Turn};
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
    /// The last piece moved, and a bit for each direction in which moving it is a repeat. Both are 0 for a root.
    last_piece: u8,
    repeats: u8,
    /// Every cell that the last move may have touched.
    swept: u64,
}

/// A kind has at most one place for each of the 64 cells.
const PLACES_PER_KIND: usize = 64;

/// The cells that a step needs empty, if it cannot be made at all.
const BLOCKED: u64 = !0;

/// Sets of steps have a bit for each direction of each piece, so a word holds those of this many pieces.
const PIECES_PER_WORD: usize = 16;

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
    /// Where the places of each piece's kind begin.
    bases: Vec<usize>,
    places: Vec<Place<K>>,
    /// For each place and direction, the cells that a step needs empty, or [`BLOCKED`].
    needs: Vec<[u64; 4]>,
    metric: Metric,
}

pub(super) struct Packed<'a, K, const N: usize> {
    tables: Tables<K, N>,
    anchors: Vec<Vec<Cell>>,
    /// The pieces of the kinds that the goal asks for.
    asked_for: Vec<usize>,
    /// A board with no piece on it yet.
    empty: Position<K, N>,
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
        let (bases, places, needs) = (
            vec![0; puzzle.pieces.len()],
            vec![blank; PLACES_PER_KIND * kinds.len()],
            vec![[BLOCKED; 4]; PLACES_PER_KIND * kinds.len()],
        );
        let mut tables = Tables { bases, places, needs, metric: puzzle.metric };
        let least = K::try_from(LEAST_KEY).ok()?;
        let empty = Position {
            keys: [least; 2],
            occupied: 0,
            places: [0; N],
            unmet: puzzle.goal.len() as u8,
            last_piece: 0,
            repeats: 0,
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
                        (place.next[index], tables.needs[PLACES_PER_KIND * number + at][index]) =
                            (to as u8, mask(&kind.covers[to]) & !cover);
                    }
                }
                tables.places[PLACES_PER_KIND * number + at] = place;
            }
            for &piece in &kind.pieces {
                (tables.bases[piece], anchors[piece]) = (PLACES_PER_KIND * number, kind.anchors.clone());
                asked_for.extend(kind.wanted.contains(&true).then_some(piece));
            }
        }
        let (seen, is_mirrored) = (Seen::new(budget), images.is_some());
        Some(Self {
            tables,
            anchors,
            asked_for,
            empty,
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

    /// The open first steps of the pieces from `first` on, less the repeats. They are gathered without a branch: few
    /// pieces can move, and which is anyone's guess.
    #[inline(always)]
    fn first_steps(&self, position: &Position<K, N>, first: usize, bases: &[usize]) -> u64 {
        let (mut by_direction, mut bits) = ([0u64; 4], [1u64, 2, 4, 8]);
        for (base, &place) in bases.iter().zip(&position.places[first..]) {
            let needs = &self.needs[base + usize::from(place)];
            for direction in 0..4 {
                by_direction[direction] |= if needs[direction] & position.occupied == 0 { bits[direction] } else { 0 };
                bits[direction] <<= 4;
            }
        }
        // If the last piece is in another word, the shift leaves nothing.
        let shift = u32::from(position.last_piece).wrapping_sub(first as u32).wrapping_mul(4);
        (by_direction[0] | by_direction[1] | by_direction[2] | by_direction[3])
            & !u64::from(position.repeats).unbounded_shl(shift)
    }

    #[inline(always)]
    fn list_moves(&self, position: &Position<K, N>, parent: u16, candidates: &mut Vec<Candidate<K>>) {
        for (first, bases) in (0..).step_by(PIECES_PER_WORD).zip(self.bases.chunks(PIECES_PER_WORD)) {
            let mut steps = self.first_steps(position, first, bases);
            while steps != 0 {
                let (piece, direction) =
                    (first + steps.trailing_zeros() as usize / 4, steps.trailing_zeros() as usize % 4);
                let (base, at) = (self.bases[piece], usize::from(position.places[piece % N]));
                let here = &self.places[base + at];
                let (mut swept, is_earlier) = (here.cover, piece < usize::from(position.last_piece));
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
                    // Taking a swap off again is cheaper than a branch around it.
                    let is_swap = is_earlier & (swept & position.swept == 0);
                    candidates.truncate(candidates.len() - usize::from(is_swap));
                };
                // The piece's own cells are free for it, so here an impossible step must be told by its mask.
                let others = position.occupied & !here.cover;
                let can_step = |place: u8, direction: usize| {
                    let need = self.needs[base + usize::from(place)][direction];
                    (need & others == 0) & (need != BLOCKED)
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
                    // One flood over the piece's places, as bits, serves all its first steps.
                    Metric::Moves => {
                        let own_shift = 4 * (piece - first);
                        let next = |place: usize| self.places[base + place].next;
                        let mut waiting = (0..4).fold(0, |all, direction| {
                            all | (steps >> own_shift >> direction & 1) << here.next[direction]
                        });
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
                        let later_directions = 0b1110 << direction & 0b1111;
                        steps &= !(later_directions << own_shift);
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
        let repeats = match self.metric {
            Metric::Moves => 0b1111,
            Metric::Slides => 0b0101 << (candidate.direction & 1),
            Metric::Steps => 1 << (candidate.direction ^ 2),
        };
        position.keys = self.keys_after(position, from, to);
        position.occupied ^= self.places[from].cover ^ self.places[to].cover;
        position.places[piece % N] = candidate.place;
        position.unmet = position.unmet + u8::from(self.places[from].is_wanted) - u8::from(self.places[to].is_wanted);
        (position.last_piece, position.repeats, position.swept) = (candidate.piece, repeats, candidate.swept);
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

    fn root(&mut self, anchors: &[Cell]) -> Result<Option<Self::Position>, Limit> {
        let mut root = self.empty;
        for (piece, anchor) in anchors.iter().enumerate() {
            let at =
                self.anchors[piece].binary_search(anchor).expect("a kind has every place that its pieces can reach");
            let place = &self.tables.places[self.tables.bases[piece] + at];
            root.keys = [0, 1].map(|image| root.keys[image] + place.codes[image]);
            root.occupied |= place.cover;
            root.unmet -= u8::from(place.is_wanted);
            root.places[piece] = at as u8;
        }
        let mut fresh = vec![root];
        self.seen.sift(&mut fresh, |root| canonical(root.keys))?;
        self.symmetric += u64::from(!fresh.is_empty() && root.keys[0] == root.keys[1]);
        Ok(fresh.pop())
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
        self.asked_for.iter().any(can_move).then_some(Position { last_piece: 0, repeats: 0, ..*position })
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
