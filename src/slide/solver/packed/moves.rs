//! The one move generator of the packed searches.
//!
//! It lists every move, unless a position comes with the move that led to it. Only a search by layers says so, for only
//! there may two kinds of move be left out. Both arguments need the layer before to hold every position at its distance
//! that has a cheapest way on to the one in question.
//!
//! - **A repeat** moves the last piece again, to where one move from the parent leads as well. That is not new.
//! - **A swap** moves another piece, with a lower *rank* than the last move, through none of the cells that the last one
//!   touched. A move's rank is the lesser number of the place that it leaves and of that place's image, so a mirror does
//!   not change it.
//!
//! No position X of the next layer is lost to swaps. Of all moves into X from this layer, take one of the highest rank: b,
//! from P. Had P come by a move a that makes b a swap, the two could be made in the other order. Then a would lead
//! into X from this layer as well, and it has the higher rank.

use multiversion::multiversion;

use super::bits::Bits;
use super::board::{Board, FLIPPED, unmarked};
use crate::slide::Metric;

/// The move that led to a position: its place, and if it was straight, its direction and length.
#[derive(Clone, Copy)]
pub(super) struct Arrival(u32);

impl Arrival {
    pub const UNKNOWN: Self = Self(u16::MAX as u32);

    #[inline(always)]
    fn new(place: u16, direction: usize, length: u32) -> Self {
        Self(u32::from(place) | (direction as u32) << 16 | length << 18)
    }

    #[inline(always)]
    fn parts(self) -> (u16, usize, u32) {
        (self.0 as u16, (self.0 >> 16 & 3) as usize, self.0 >> 18)
    }
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Entry<const W: usize> {
    pub key: Bits<W>,
    pub arrival: Arrival,
}

impl<const W: usize> Entry<W> {
    /// From it, every move is listed.
    pub fn fresh(key: Bits<W>) -> Self {
        Self {
            key,
            arrival: Arrival::UNKNOWN,
        }
    }
}

/// Sets of steps have a bit for each direction of each piece, so a word holds those of this many pieces.
const SQUAD: usize = 16;

/// The places of that many pieces. Those beyond a position's own have no steps, so what they hold does not matter.
type Squad = [u16; SQUAD];

fn squads<const C: usize, const W: usize>(board: &Board<C, W>) -> usize {
    board.piece_count.div_ceil(SQUAD).max(1)
}

/// A straight move, or one along any path, with all that listing it needs.
#[derive(Clone, Copy)]
pub(super) struct Shift<const C: usize, const W: usize> {
    /// What it changes in the key, and in that of the image.
    changes: [Bits<W>; 2],
    arrivals: [Arrival; 2],
    /// The cells that it may touch.
    swept: Bits<C>,
    to: u16,
    rank: u16,
}

/// A position whose moves are being listed.
#[derive(Clone, Copy)]
struct Parent<const C: usize, const W: usize> {
    keys: [Bits<W>; 2],
    mark: Bits<W>,
    /// Of the last move.
    swept: Bits<C>,
    rank: u16,
}

impl<const C: usize, const W: usize> Parent<C, W> {
    #[inline(always)]
    fn list(&self, shift: &Shift<C, W>, is_mirrored: bool, out: &mut Vec<Entry<W>>) {
        let (own, image) = (
            self.keys[0] ^ shift.changes[0],
            self.keys[1] ^ shift.changes[1],
        );
        let is_flipped = is_mirrored && image.is_below(own);
        let key = std::hint::select_unpredictable(is_flipped, image | Bits::bit(FLIPPED), own)
            ^ self.mark;
        let (count, is_swap) = (
            out.len(),
            (shift.rank < self.rank) & !shift.swept.meets(self.swept),
        );
        // Taking a swap off again is cheaper than a branch around it.
        out.push(Entry {
            key,
            arrival: shift.arrivals[usize::from(is_flipped)],
        });
        out.truncate(count + usize::from(!is_swap));
    }
}

impl<const C: usize, const W: usize> Board<C, W> {
    #[inline(always)]
    fn rank(&self, place: u16) -> u16 {
        place.min(self.places[usize::from(place)].image)
    }

    /// A piece's own cells are free for it, so here an impossible step must be told by its place.
    #[inline(always)]
    fn can_step(&self, place: u16, direction: usize, others: Bits<C>) -> bool {
        let at = usize::from(place);
        !self.needs[at][direction % 4].meets(others)
            & (self.places[at].next[direction % 4] != place)
    }

    /// The cells that a move touched, and its rank. If it was not straight, nothing is taken for a swap with it.
    #[inline(always)]
    fn retraced(&self, arrival: Arrival) -> (Bits<C>, u16) {
        let (mut place, direction, length @ 1..) = arrival.parts() else {
            return (Bits::ALL, 0);
        };
        let mut swept = self.places[usize::from(place)].cover;
        for _ in 0..length {
            place = self.places[usize::from(place)].next[direction ^ 2];
            swept = swept | self.places[usize::from(place)].cover;
        }
        (swept, self.rank(place))
    }

    /// The move between two places. A `length` of 0 says that it is not straight.
    #[inline(always)]
    pub fn shift(
        &self,
        [from, to]: [u16; 2],
        direction: usize,
        length: u32,
        swept: Bits<C>,
    ) -> Shift<C, W> {
        let (here, there) = (
            &self.places[usize::from(from)],
            &self.places[usize::from(to)],
        );
        let turned = self
            .mirror
            .map_or(direction, |turned| turned[direction % 4].into());
        Shift {
            changes: [
                here.codes[0] ^ there.codes[0],
                here.codes[1] ^ there.codes[1],
            ],
            arrivals: [
                Arrival::new(to, direction, length),
                Arrival::new(there.image, turned, length),
            ],
            swept: swept | here.cover | there.cover,
            to,
            rank: self.rank(from),
        }
    }

    /// Lists the moves that go on after a first step.
    #[inline(always)]
    fn go_on(
        &self,
        parent: &Parent<C, W>,
        from: u16,
        direction: usize,
        others: Bits<C>,
        out: &mut Vec<Entry<W>>,
    ) {
        let here = &self.places[usize::from(from)];
        let mut shift = self.steps[usize::from(from)][direction];
        if self.metric == Metric::Slides {
            for length in 2.. {
                if !self.can_step(shift.to, direction, others) {
                    return;
                }
                let to = self.places[usize::from(shift.to)].next[direction];
                shift = self.shift([from, to], direction, length, shift.swept);
                parent.list(&shift, self.mirror.is_some(), out);
            }
        }
        // A flood from each first step. Where two meet, a position is listed twice, which does no harm.
        let around = |place: u16| {
            let (next, needs) = (
                self.places[usize::from(place)].next,
                &self.needs[usize::from(place)],
            );
            (0..4).fold(Bits::<C>::NONE, |all, way| {
                all | Bits::bit_if(
                    !needs[way].meets(others),
                    usize::from(next[way] - here.first),
                )
            })
        };
        let (mut reached, mut waiting) = (
            around(from) | Bits::bit(usize::from(from - here.first)),
            Bits::NONE,
        );
        loop {
            let fresh = around(shift.to) & !reached;
            (waiting, reached) = (waiting | fresh, reached | fresh);
            let Some(at) = waiting.first() else { return };
            waiting = waiting ^ Bits::bit(at);
            shift = self.shift([from, here.first + at as u16], 0, 0, shift.swept);
            parent.list(&shift, self.mirror.is_some(), out);
        }
    }

    /// Every move from one position.
    fn all_moves(&self, key: Bits<W>) -> Batch<C, W> {
        let mut batch = Batch::default();
        batch.list(self, &[Entry::fresh(key)]);
        batch
    }

    /// The keys, unmarked, of all positions one move away.
    pub fn neighbours(&self, key: Bits<W>) -> impl Iterator<Item = Bits<W>> + use<C, W> {
        self.all_moves(key)
            .listed
            .into_iter()
            .map(|entry| unmarked(entry.key))
    }

    /// Every move, as the place that it leaves and the one that it comes to. The board must have no mirror.
    pub fn turns(&self, key: Bits<W>) -> impl Iterator<Item = (u16, u16)> {
        let places = self.places_of(key);
        self.all_moves(key)
            .listed
            .into_iter()
            .map(move |Entry { key: next, arrival }| {
                let (to, code) = (arrival.parts().0, |place: u16| {
                    self.places[usize::from(place)].codes[0]
                });
                let is_origin = |&&from: &&u16| {
                    key ^ code(from) ^ code(to) == next
                        && self.places[usize::from(from)].first
                            == self.places[usize::from(to)].first
                };
                (
                    *places.iter().find(is_origin).expect("a piece has moved"),
                    to,
                )
            })
    }

    /// Whether a piece that the goal asks for can move, so that a goal position may lead out of the goal.
    pub fn is_exit(&self, occupied: Bits<C>) -> bool {
        self.wanted()
            .any(|place| self.needs[place].iter().any(|need| !need.meets(occupied)))
    }
}

/// The moves of some positions. They are listed in stages, and only the last has branches that are anyone's guess.
#[derive(Default)]
pub(super) struct Batch<const C: usize, const W: usize> {
    /// For each position in turn: its pieces, the cells that they cover, and their open steps less the repeats.
    places: Vec<Squad>,
    pub occupied: Vec<Bits<C>>,
    steps: Vec<u64>,
    pub listed: Vec<Entry<W>>,
}

impl<const C: usize, const W: usize> Batch<C, W> {
    /// Gives the number of parents that are their own image.
    pub fn list(&mut self, board: &Board<C, W>, parents: &[Entry<W>]) -> u64 {
        self.places
            .resize(parents.len() * squads(board), [0; SQUAD]);
        self.steps.resize(self.places.len(), 0);
        self.occupied.resize(parents.len(), Bits::NONE);
        self.listed.clear();
        unpack(board, parents, &mut self.places, &mut self.occupied);
        find_steps(board, parents, self);
        match board.mirror {
            Some(_) => follow_steps::<C, W, true>(board, parents, self),
            None => follow_steps::<C, W, false>(board, parents, self),
        }
    }
}

/// For each direction, those in which a piece that has just stepped that way would only repeat its move.
fn repeats(metric: Metric) -> [u64; 4] {
    [0, 1, 2, 3].map(|heading| match metric {
        Metric::Moves => 0b1111,
        Metric::Slides => 0b0101 << (heading & 1),
        Metric::Steps => 1 << (heading ^ 2),
    })
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn unpack<const C: usize, const W: usize>(
    board: &Board<C, W>,
    parents: &[Entry<W>],
    places: &mut [Squad],
    occupied: &mut [Bits<C>],
) {
    for ((parent, places), occupied) in parents
        .iter()
        .zip(places.chunks_exact_mut(squads(board)))
        .zip(occupied)
    {
        *occupied = board.unpack(parent.key, places.as_flattened_mut());
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn find_steps<const C: usize, const W: usize>(
    board: &Board<C, W>,
    parents: &[Entry<W>],
    batch: &mut Batch<C, W>,
) {
    let (mut squads, repeats) = (
        batch.places.iter().zip(&mut batch.steps),
        repeats(board.metric),
    );
    for (parent, &occupied) in parents.iter().zip(&batch.occupied) {
        let (last, heading, _) = { parent.arrival }.parts();
        for (first, (places, steps)) in (0..board.piece_count).step_by(SQUAD).zip(&mut squads) {
            let (mut by_direction, mut bits) = ([0u64; 4], [1u64, 2, 4, 8]);
            for &place in &places[..SQUAD.min(board.piece_count - first)] {
                let needs = &board.needs[usize::from(place)];
                for direction in 0..4 {
                    by_direction[direction] |= if needs[direction].meets(occupied) {
                        0
                    } else {
                        bits[direction]
                    };
                    bits[direction] <<= 4;
                }
            }
            let last_piece = (0..SQUAD).fold(0u16, |all, piece| {
                all | if places[piece] == last { 1 << piece } else { 0 }
            });
            let repeated = repeats[heading].unbounded_shl(4 * last_piece.trailing_zeros());
            *steps =
                (by_direction[0] | by_direction[1] | by_direction[2] | by_direction[3]) & !repeated;
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn follow_steps<const C: usize, const W: usize, const IS_MIRRORED: bool>(
    board: &Board<C, W>,
    parents: &[Entry<W>],
    batch: &mut Batch<C, W>,
) -> u64 {
    let (mut out, mut symmetric, squads) = (std::mem::take(&mut batch.listed), 0, squads(board));
    // A move goes on in the directions in which a second one would be a repeat, but not back.
    let closed = repeats(board.metric).map(|repeats| [0, 1, 2, 3].map(|way| !repeats >> way & 1));
    let closed: [[u64; 4]; 4] = std::array::from_fn(|heading| {
        std::array::from_fn(|way| closed[heading][way] | u64::from(way == heading ^ 2))
    });
    let each = batch
        .places
        .chunks_exact(squads)
        .zip(batch.steps.chunks_exact(squads))
        .zip(&batch.occupied);
    for (&Entry { key, arrival }, ((places, steps), &occupied)) in parents.iter().zip(each) {
        let all = &places.as_flattened()[..board.piece_count];
        let keys = if IS_MIRRORED {
            board.keys(all.iter().copied())
        } else {
            [unmarked(key); 2]
        };
        let (swept, rank) = board.retraced(arrival);
        let parent = Parent {
            keys,
            mark: key & Bits::bit(FLIPPED),
            swept,
            rank,
        };
        symmetric += u64::from(keys[0] == keys[1]);
        for (places, mut steps) in places.iter().zip(steps.iter().copied()) {
            while steps != 0 {
                let (from, direction) = (
                    places[steps.trailing_zeros() as usize / 4],
                    steps.trailing_zeros() as usize % 4,
                );
                let step = &board.steps[usize::from(from)][direction];
                parent.list(step, IS_MIRRORED, &mut out);
                steps &= steps - 1;
                if board.metric != Metric::Steps {
                    // The cells of the first step are all free for the piece.
                    let (others, needs) =
                        (occupied & !step.swept, &board.needs[usize::from(step.to)]);
                    let is_open = |way: usize| {
                        (needs[way] & others)
                            .0
                            .iter()
                            .fold(closed[direction][way], |all, word| all | word)
                            == 0
                    };
                    if is_open(0) | is_open(1) | is_open(2) | is_open(3) {
                        board.go_on(&parent, from, direction, others, &mut out);
                    }
                }
            }
        }
    }
    batch.listed = out;
    symmetric
}
