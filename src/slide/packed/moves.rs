//! The one move generator of the packed searches.
//!
//! It lists every move, unless a position comes with the move that led to it. Only a search by layers says so, for only
//! there may two kinds of move be left out. Both arguments need the layer before to hold every position at its distance
//! that has a cheapest way on to the one in question.
//!
//! - **A repeat** moves the last piece again, to where one move from the parent leads as well. That is not new.
//! - **A swap** moves another piece, with a lower *rank* than the last move, through none of the cells that the last one touched. A move's
//!   rank is the lesser number of the place that it leaves and of that place's image, so a mirror does not change it.
//!
//! No position X of the next layer is lost to swaps. Of all moves into X from this layer, take one of the highest rank: b,
//! from P. Had P come by a move a that makes b a swap, the two could be made in the other order. Then a would lead
//! into X from this layer as well, and it has the higher rank.

use super::bits::Bits;
use super::board::{Board, FLIPPED, MOST_PIECES, Pieces, Place, unmarked};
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
        Self { key, arrival: Arrival::UNKNOWN }
    }
}

/// Sets of steps have a bit for each direction of each piece, so a word holds those of this many pieces.
const PIECES_PER_WORD: usize = 16;

/// One position, while its moves are listed.
struct Lister<'a, const C: usize, const W: usize> {
    board: &'a Board<C, W>,
    /// The position's keys, less the piece that moves.
    keys: [Bits<W>; 2],
    mark: Bits<W>,
    /// What the last move touched, until this one has met it or cannot be a swap. Then all cells.
    swept: Bits<C>,
    out: &'a mut Vec<Entry<W>>,
}

impl<const C: usize, const W: usize> Lister<'_, C, W> {
    #[inline(always)]
    fn list(&mut self, to: u16, direction: usize, length: u32) {
        let Place { cover, codes, image, .. } = self.board.places[usize::from(to)];
        let (mut key, mut arrival) = (self.keys[0] ^ codes[0], Arrival::new(to, direction, length));
        if let Some(turned) = self.board.mirror {
            key = self.board.shared_key([key, self.keys[1] ^ codes[1]]);
            let mirrored = Arrival::new(image, turned[direction % 4].into(), length);
            arrival = std::hint::select_unpredictable(key.meets(Bits::bit(FLIPPED)), mirrored, arrival);
        }
        let is_swap = !cover.meets(self.swept);
        self.swept = std::hint::select_unpredictable(is_swap, self.swept, Bits::ALL);
        // Taking a swap off again is cheaper than a branch around it.
        self.out.push(Entry { key: key ^ self.mark, arrival });
        self.out.truncate(self.out.len() - usize::from(is_swap));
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
        !self.needs[at][direction % 4].meets(others) & (self.places[at].next[direction % 4] != place)
    }

    /// The open steps of up to 16 pieces. They are gathered without a branch: few pieces can move, and which is anyone's guess.
    #[inline(always)]
    fn first_steps(&self, places: &[u16], occupied: Bits<C>) -> u64 {
        let (mut by_direction, mut bits) = ([0u64; 4], [1u64, 2, 4, 8]);
        for &place in places {
            let needs = &self.needs[usize::from(place)];
            for direction in 0..4 {
                by_direction[direction] |= if needs[direction].meets(occupied) { 0 } else { bits[direction] };
                bits[direction] <<= 4;
            }
        }
        by_direction[0] | by_direction[1] | by_direction[2] | by_direction[3]
    }

    /// The cells that a move touched, and its rank. If it was not straight, nothing is taken for a swap with it.
    #[inline(always)]
    fn retraced(&self, arrival: Arrival) -> (Bits<C>, u16) {
        let (mut place, direction, length @ 1..) = arrival.parts() else { return (Bits::ALL, 0) };
        let mut swept = self.places[usize::from(place)].cover;
        for _ in 0..length {
            place = self.places[usize::from(place)].next[direction ^ 2];
            swept = swept | self.places[usize::from(place)].cover;
        }
        (swept, self.rank(place))
    }

    /// Adds the positions one move away to `out`, and leaves this one in `pieces`. Says whether it is its own image.
    #[inline(always)]
    pub fn list_moves(&self, Entry { key, arrival }: Entry<W>, pieces: &mut Pieces, out: &mut Vec<Entry<W>>) -> bool {
        self.unpack(key, pieces);
        let ((last, heading, _), mut last_piece, mut occupied) = (arrival.parts(), MOST_PIECES, Bits::NONE);
        for (piece, &place) in pieces.all().iter().enumerate() {
            occupied = occupied | self.places[usize::from(place)].cover;
            last_piece = if place == last { piece } else { last_piece };
        }
        let keys = if self.mirror.is_some() { self.keys(pieces.all().iter().copied()) } else { [unmarked(key); 2] };
        let (swept, last_rank) = self.retraced(arrival);
        let repeats: u64 = match self.metric {
            Metric::Moves => 0b1111,
            Metric::Slides => 0b0101 << (heading & 1),
            Metric::Steps => 1 << (heading ^ 2),
        };
        for (first, places) in (0..).step_by(PIECES_PER_WORD).zip(pieces.all().chunks(PIECES_PER_WORD)) {
            // If the last piece is in another word, the shift leaves nothing.
            let repeats = repeats.unbounded_shl(last_piece.wrapping_sub(first).wrapping_mul(4) as u32);
            let mut steps = self.first_steps(places, occupied) & !repeats;
            while steps != 0 {
                let (piece, direction) = (steps.trailing_zeros() as usize / 4, steps.trailing_zeros() as usize % 4);
                let from = places[piece];
                let here = &self.places[usize::from(from)];
                let mut lister = Lister {
                    board: self,
                    keys: [keys[0] ^ here.codes[0], keys[1] ^ here.codes[1]],
                    mark: key & Bits::bit(FLIPPED),
                    swept: std::hint::select_unpredictable((self.rank(from) < last_rank) & (from != last), swept, Bits::ALL),
                    out,
                };
                let (others, mut to) = (occupied ^ here.cover, here.next[direction]);
                lister.list(to, direction, 1);
                match self.metric {
                    Metric::Steps => {}
                    Metric::Slides => {
                        let mut length = 1;
                        while self.can_step(to, direction, others) {
                            (to, length) = (self.places[usize::from(to)].next[direction], length + 1);
                            lister.list(to, direction, length);
                        }
                    }
                    // A flood from each first step. Where two meet, a position is listed twice, which does no harm.
                    Metric::Moves => {
                        let bit_if = |is_set, place: u16| Bits::<C>::bit_if(is_set, usize::from(place - here.first));
                        let own_steps = steps >> (4 * piece);
                        let mut reached = (0..4).fold(bit_if(true, from), |all, way| all | bit_if(own_steps >> way & 1 == 1, here.next[way]));
                        let mut waiting = Bits::NONE;
                        loop {
                            let next = self.places[usize::from(to)].next;
                            let needs = &self.needs[usize::from(to)];
                            let around = (0..4).fold(Bits::NONE, |all, way| all | bit_if(!needs[way].meets(others), next[way]));
                            (waiting, reached) = (waiting | around & !reached, reached | around);
                            let Some(at) = waiting.first() else { break };
                            (waiting, to) = (waiting ^ Bits::bit(at), here.first + at as u16);
                            lister.list(to, 0, 0);
                        }
                    }
                }
                steps &= steps - 1;
            }
        }
        keys[0] == keys[1]
    }

    /// The keys, unmarked, of all positions one move away.
    pub fn neighbours(&self, key: Bits<W>) -> impl Iterator<Item = Bits<W>> + use<C, W> {
        let mut entries = Vec::new();
        self.list_moves(Entry::fresh(key), &mut Pieces::new(), &mut entries);
        entries.into_iter().map(|entry| unmarked(entry.key))
    }

    /// Every move, as the place that it leaves and the one that it comes to. The board must have no mirror.
    pub fn turns(&self, key: Bits<W>) -> impl Iterator<Item = (u16, u16)> {
        let (mut pieces, mut entries) = (Pieces::new(), Vec::new());
        self.list_moves(Entry::fresh(key), &mut pieces, &mut entries);
        entries.into_iter().map(move |Entry { key: next, arrival }| {
            let (to, code) = (arrival.parts().0, |place: u16| self.places[usize::from(place)].codes[0]);
            let is_origin = |&&from: &&u16| {
                key ^ code(from) ^ code(to) == next && self.places[usize::from(from)].first == self.places[usize::from(to)].first
            };
            (*pieces.all().iter().find(is_origin).expect("a piece has moved"), to)
        })
    }

    /// Whether a piece that the goal asks for can move, so that a goal position may lead out of the goal.
    pub fn is_exit(&self, pieces: &Pieces) -> bool {
        let places = || pieces.all().iter().map(|&place| usize::from(place));
        let occupied = places().fold(Bits::NONE, |all, place| all | self.places[place].cover);
        let mut wanted = self.sorts.iter().flat_map(|sort| &sort.wanted);
        wanted.any(|&place| self.needs[place].iter().any(|need| !need.meets(occupied)))
    }
}
