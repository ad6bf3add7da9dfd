//! The *exits*: goal positions in which a piece that the goal asks for can move. Every cheapest plan ends in one, so a
//! search from the goal begins with them. They are far fewer than the goal positions, since the empty cells have to
//! lie just so.
//!
//! The other pieces are packed cell by cell, in every way. Counting the ways first says whether listing them pays, and
//! spares the listing all dead ends.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::board::Board;
use super::moves::Entry;
use crate::Limit;
use crate::runtime::budget::{Budget, Reservation};

/// The cells that are settled, and how many pieces of each kind are left, as digits. The gaps left follow from those.
type Packing<const C: usize> = (Bits<C>, u128);

/// A place whose first cell is the one to be settled next.
#[derive(Clone, Copy)]
struct Choice {
    place: u16,
    /// Of its kind's digit, in bits.
    shift: u32,
    mask: u128,
}

pub(super) struct Exits<'a, const C: usize, const W: usize> {
    board: &'a Board<C, W>,
    budget: &'a Budget<'a>,
    /// By cell.
    choices: Vec<Vec<Choice>>,
    /// One for each step out of the goal, with the gaps that it leaves to be placed.
    beginnings: Vec<(Packing<C>, usize)>,
    /// The packings that are counted so far.
    ways: FxHashMap<Packing<C>, u64>,
    memory: Reservation<'a>,
}

impl<'a, const C: usize, const W: usize> Exits<'a, C, W> {
    /// `None` if the kinds are too many for the digits.
    pub fn new(board: &'a Board<C, W>, budget: &'a Budget) -> Option<Self> {
        let (mut choices, mut left, mut shift, mut gaps) =
            (vec![Vec::new(); 64 * C], 0, 0, board.floor.count());
        for sort in &board.sorts {
            gaps -= sort.pieces.len() * board.places[sort.places.start].cover.count();
            let count = sort.pieces.len().checked_sub(sort.wanted.len())? as u128;
            let Some(bits) = count.checked_ilog2().map(|bits| bits + 1) else {
                continue;
            };
            (shift + bits <= u128::BITS).then_some(())?;
            for place in sort.places.clone() {
                let choice = Choice {
                    place: place as u16,
                    shift,
                    mask: (1 << bits) - 1,
                };
                choices[board.places[place].cover.first()?].push(choice);
            }
            (left, shift) = (left | count << shift, shift + bits);
        }
        let settled = board
            .wanted()
            .fold(!board.floor, |all, place| all | board.places[place].cover);
        let needs = board
            .wanted()
            .flat_map(|place| board.needs[place])
            .filter(|need| !need.meets(settled));
        let beginnings = needs
            .filter_map(|need| Some(((settled | need, left), gaps.checked_sub(need.count())?)))
            .collect();
        Some(Self {
            board,
            budget,
            choices,
            beginnings,
            ways: FxHashMap::default(),
            memory: budget.reserve_nothing(),
        })
    }

    /// What the next cell can be: a gap, or the first cell of a place.
    fn onward(
        &self,
        (settled, left): Packing<C>,
        gaps: usize,
    ) -> Vec<(Option<u16>, Packing<C>, usize)> {
        let Some(cell) = (!settled).first() else {
            return Vec::new();
        };
        let placed = |choice: &Choice| {
            let cover = self.board.places[usize::from(choice.place)].cover;
            (left >> choice.shift & choice.mask > 0 && !cover.meets(settled)).then(|| {
                (
                    Some(choice.place),
                    (settled | cover, left - (1 << choice.shift)),
                    gaps,
                )
            })
        };
        let gap = gaps
            .checked_sub(1)
            .map(|gaps| (None, (settled | Bits::bit(cell), left), gaps));
        self.choices[cell]
            .iter()
            .filter_map(placed)
            .chain(gap)
            .collect()
    }

    fn ways(
        &mut self,
        packing: Packing<C>,
        gaps: usize,
        most_packings: usize,
    ) -> Result<Option<u64>, Limit> {
        if packing.0 == Bits::ALL {
            return Ok(Some(1));
        } else if let Some(&ways) = self.ways.get(&packing) {
            return Ok(Some(ways));
        } else if self.ways.len() >= most_packings {
            return Ok(None);
        }
        let mut all = 0u64;
        for (_, next, gaps) in self.onward(packing, gaps) {
            let Some(ways) = self.ways(next, gaps, most_packings)? else {
                return Ok(None);
            };
            all = all.saturating_add(ways);
        }
        self.budget.check_at(self.ways.len() << 4 | 15)?;
        // A table holds its old slots while it doubles.
        self.memory
            .resize(4 * self.ways.len() * size_of::<(Packing<C>, u64)>())?;
        self.ways.insert(packing, all);
        Ok(Some(all))
    }

    /// How many there are at most, if counting that many packings tells. A later call goes on from there.
    pub fn count(&mut self, most_packings: usize) -> Result<Option<u64>, Limit> {
        let mut all = Some(0u64);
        for (packing, gaps) in self.beginnings.clone() {
            all = all
                .zip(self.ways(packing, gaps, most_packings)?)
                .map(|(all, ways)| all.saturating_add(ways));
        }
        Ok(all)
    }

    /// Only after they have been counted. Some may repeat.
    pub fn list(&self) -> Result<Vec<Entry<W>>, Limit> {
        let (keys, mut exits, mut memory) = (
            self.board.wanted_keys(),
            Vec::new(),
            self.budget.reserve_nothing(),
        );
        let mut stack: Vec<_> = self
            .beginnings
            .iter()
            .map(|&(packing, gaps)| (keys, packing, gaps))
            .collect();
        while let Some((keys, packing, gaps)) = stack.pop() {
            if packing.0 == Bits::ALL {
                self.budget.check_at(exits.len() << 4 | 15)?;
                memory.grow(size_of::<Entry<W>>())?;
                exits.push(Entry::fresh(self.board.shared_key(keys)));
            }
            for (place, next, gaps) in self.onward(packing, gaps) {
                let codes = place.map_or([Bits::NONE; 2], |place| {
                    self.board.places[usize::from(place)].codes
                });
                stack.extend((self.ways.get(&next) != Some(&0)).then_some((
                    [keys[0] ^ codes[0], keys[1] ^ codes[1]],
                    next,
                    gaps,
                )));
            }
        }
        // If the goal's own pieces are out of their range, these are no goal positions.
        exits.retain(|exit| self.board.is_goal(exit.key));
        Ok(exits)
    }
}
