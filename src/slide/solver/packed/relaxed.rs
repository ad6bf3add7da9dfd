//! Lower bounds from the puzzle with some kinds of piece taken away. A plan of the whole puzzle, less the moves of those,
//! is a plan of the relaxed one and costs no more. So the relaxed distance never overshoots, and it changes by at most
//! one with a move.
//!
//! At first only the goal's kinds stay. Then the kind that first spoils a cheapest relaxed plan comes back, and so on.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::board::Board;
use super::layers::{Hands, Layers, Watch};
use super::moves::Entry;
use crate::Limit;
use crate::runtime::budget::Reservation;

/// The distance of a position that does not reach the goal.
pub(super) const NEVER: u64 = u32::MAX as u64;

pub(super) struct Relaxed<'a, const C: usize, const W: usize> {
    board: Board<C, W>,
    is_kept: Vec<bool>,
    mask: Bits<W>,
    /// Of all positions that the roots reach, but for the goal's.
    distances: FxHashMap<Bits<W>, u32>,
    _memory: Reservation<'a>,
}

impl<'a, const C: usize, const W: usize> Relaxed<'a, C, W> {
    /// `None` if it has more than that many positions. The roots are keys of `whole` without its mirror.
    pub fn new(
        whole: &Board<C, W>,
        is_kept: Vec<bool>,
        roots: &[Bits<W>],
        most_positions: u64,
        hands: &mut Hands<'a, W>,
    ) -> Result<Option<Self>, Limit> {
        let board = whole.keeping(|kind| is_kept[kind]);
        let (mask, mut distances) = (board.key_mask(), FxHashMap::default());
        let mut all = Layers::new(
            &board,
            roots
                .iter()
                .map(|&root| Entry::fresh(root & mask))
                .collect(),
            false,
            hands,
        )?;
        while all.len() > 0 {
            all.advance(
                Watch {
                    gathers_exits: true,
                    ..Watch::default()
                },
                hands,
            )?;
            if all.found > most_positions {
                return Ok(None);
            }
        }
        let memory = hands
            .budget
            .reserve(all.found as usize * size_of::<(Bits<W>, u32)>() * 5 / 2)?;
        distances.reserve(all.found as usize);
        let mut outwards = Layers::new(&board, std::mem::take(&mut all.exits), false, hands)?;
        while outwards.len() > 0 {
            outwards.advance_outwards(None, hands)?;
            distances.extend(outwards.keys().map(|key| (key, outwards.depth as u32)));
        }
        drop((all, outwards));
        Ok(Some(Self {
            board,
            is_kept,
            mask,
            distances,
            _memory: memory,
        }))
    }

    /// No plan from a position that the roots reach is cheaper.
    #[inline]
    pub fn distance(&self, key: Bits<W>) -> u64 {
        if self.board.is_goal(key) {
            0
        } else {
            self.distances
                .get(&(key & self.mask))
                .map_or(NEVER, |&moves| moves.into())
        }
    }

    /// The kinds for the next relaxation; `None` if this one has a cheapest plan that is a plan of the whole puzzle.
    pub fn tighter(&self, whole: &Board<C, W>, root: Bits<W>) -> Option<Vec<bool>> {
        let nearer = |&key: &Bits<W>| {
            self.board
                .neighbours(key)
                .find(|&next| self.distance(next) < self.distance(key))
        };
        let way: Vec<_> = std::iter::successors(Some(root & self.mask), nearer).collect();
        // How many of its moves can be made while the pieces of more kinds stay where they are.
        let lasts = |is_kept: &dyn Fn(usize) -> bool| {
            let board = whole.keeping(is_kept);
            let idle = root & board.key_mask() & !self.mask;
            way.windows(2)
                .take_while(|pair| {
                    board
                        .neighbours(pair[0] | idle)
                        .any(|next| next == pair[1] | idle)
                })
                .count()
        };
        if lasts(&|_| true) == way.len() - 1 {
            return None;
        }
        let absent = (0..self.is_kept.len()).filter(|&kind| !self.is_kept[kind]);
        let spoiler =
            absent.min_by_key(|&spoiler| lasts(&|kind| self.is_kept[kind] || kind == spoiler))?;
        Some(
            (0..)
                .zip(&self.is_kept)
                .map(|(kind, &is_kept)| is_kept || kind == spoiler)
                .collect(),
        )
    }
}
