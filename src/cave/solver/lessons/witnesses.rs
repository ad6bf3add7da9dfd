//! Positions that are known to be reachable, indexed so that one AND tests 512 of them.

use super::excerpt::{Excerpt, Node, WALL};
use crate::Direction;
use crate::cave::solver::terrain::Push;
use crate::runtime::budget::bytes_of;

const BLOCK: usize = 512;

/// The explorer's region is noted only this far. A witness that must go farther is copied; see [`Witnesses::add`].
const REGION_CAP: usize = 400;

/// One bit for each witness of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u64; BLOCK / 64]);

impl Row {
    const NONE: Self = Self([0; BLOCK / 64]);
    const ALL: Self = Self([!0; BLOCK / 64]);

    #[inline(always)]
    fn and(mut self, other: &Self) -> Self {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(word, other)| *word &= other);
        self
    }

    #[inline(always)]
    fn any(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    fn first(&self) -> Option<usize> {
        self.0
            .iter()
            .position(|&word| word != 0)
            .map(|word| word * 64 + self.0[word].trailing_zeros() as usize)
    }

    fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn flip(&mut self, bit: usize) {
        self.0[bit / 64 % 8] ^= 1 << (bit % 64);
    }
}

/// Slots 0 and 1 are the constant rows, which stand for every node that no witness of the block touches.
struct Block {
    rows: Vec<Row>,
    /// For each node, the slots of two rows: who has it free of rocks, and who can walk there.
    slots: Vec<[u32; 2]>,
    /// Ascending costs, each with the witnesses that cost at most that.
    by_cost: Vec<(u32, Row)>,
}

const FREE: usize = 0;
const REACHED: usize = 1;

impl Block {
    fn new(excerpt: &Excerpt) -> Self {
        let slots = excerpt
            .places
            .iter()
            .map(|place| [u32::from(!place.starts_with_rock), 0])
            .collect();
        let mut rows = Vec::with_capacity(2 + (2 * excerpt.places.len()).min(2048));
        rows.extend([Row::NONE, Row::ALL]);
        Self {
            rows,
            slots,
            by_cost: Vec::new(),
        }
    }

    #[inline(always)]
    fn row(&self, node: Node, kind: usize) -> &Row {
        &self.rows[self.slots[node as usize][kind] as usize]
    }

    #[inline(always)]
    fn flip(&mut self, node: Node, kind: usize, bit: usize) {
        let slot = &mut self.slots[node as usize][kind];
        if *slot < 2 {
            self.rows.push(self.rows[*slot as usize]);
            *slot = self.rows.len() as u32 - 1;
        }
        self.rows[*slot as usize].flip(bit);
    }

    fn note_cost(&mut self, cost: u32, bit: usize) {
        let at = self.by_cost.partition_point(|&(other, _)| other < cost);
        if self.by_cost.get(at).is_none_or(|&(other, _)| other != cost) {
            self.by_cost.insert(
                at,
                (
                    cost,
                    at.checked_sub(1)
                        .map_or(Row::NONE, |below| self.by_cost[below].1),
                ),
            );
        }
        self.by_cost[at..]
            .iter_mut()
            .for_each(|(_, row)| row.flip(bit));
    }

    /// Who costs at most `within` and, unless `at` is [`WALL`], can walk there; `None` if nobody.
    #[inline(always)]
    fn candidates(&self, at: Node, within: u32) -> Option<Row> {
        let within = self
            .by_cost
            .partition_point(|&(cost, _)| cost <= within)
            .checked_sub(1)?;
        let row = self.by_cost[within].1;
        Some(if at == WALL {
            row
        } else {
            row.and(self.row(at, REACHED))
        })
        .filter(Row::any)
    }

    #[inline(always)]
    fn matches(&self, free: &[Node], at: Node, within: u32) -> Option<Row> {
        let row = free
            .iter()
            .fold(self.candidates(at, within)?, |row, &node| {
                row.and(self.row(node, FREE))
            });
        Some(row).filter(Row::any)
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.rows) + bytes_of(&self.slots) + bytes_of(&self.by_cost)
    }
}

struct Witness {
    cost: u32,
    parent: u32,
    /// The step from its parent.
    from: Node,
    to: Node,
    push: Option<Push>,
    /// Where its part of `changes` ends.
    changes_end: usize,
}

pub(super) struct Witnesses {
    blocks: Vec<Block>,
    all: Vec<Witness>,
    /// Witness by witness, the nodes that have gained or lost a rock since the start.
    changes: Vec<Node>,
    full_block_bytes: usize,
    /// Scratch: for each node, whether a flood may still enter it.
    passable: Vec<bool>,
    region: Vec<Node>,
    kept: Vec<Row>,
    tails: Vec<Row>,
    live_blocks: Vec<usize>,
}

impl Witnesses {
    /// Holds the start alone.
    pub fn new(excerpt: &Excerpt) -> Self {
        let mut passable: Vec<bool> = excerpt
            .places
            .iter()
            .map(|place| !place.starts_with_rock)
            .collect();
        passable[WALL as usize] = false;
        let mut witnesses = Self {
            blocks: Vec::new(),
            all: Vec::new(),
            changes: Vec::new(),
            full_block_bytes: 0,
            passable,
            region: Vec::new(),
            kept: Vec::new(),
            tails: Vec::new(),
            live_blocks: Vec::new(),
        };
        witnesses.index(
            excerpt,
            Witness {
                cost: 0,
                parent: 0,
                from: WALL,
                to: excerpt.start,
                push: None,
                changes_end: 0,
            },
            0,
            excerpt.start,
            usize::MAX,
        );
        witnesses
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn bytes(&self) -> usize {
        // The next block begins with slots for the whole excerpt, too many to be counted only afterwards.
        let last_and_next = self
            .blocks
            .last()
            .map_or(0, |last| last.bytes() + bytes_of(&last.slots));
        let blocks = self.full_block_bytes + last_and_next;
        blocks
            + bytes_of(&self.all)
            + bytes_of(&self.changes)
            + bytes_of(&self.tails)
            + bytes_of(&self.passable)
    }

    /// Adds what `parent` becomes when its explorer steps into `to`, pushing in `direction` if a rock is there.
    #[inline(always)]
    pub fn add(
        &mut self,
        excerpt: &Excerpt,
        parent: usize,
        from: Node,
        to: Node,
        direction: Option<usize>,
    ) {
        let inherited = parent
            .checked_sub(1)
            .map_or(0, |before| self.all[before].changes_end);
        let begin = self.changes.len();
        self.changes
            .extend_from_within(inherited..self.all[parent].changes_end);
        let has_rock = excerpt.place(to).starts_with_rock != self.changes[begin..].contains(&to);
        let push = direction.filter(|_| has_rock).map(|direction| {
            let landing = excerpt.place(to).next[direction];
            for node in [to, landing]
                .into_iter()
                .filter(|&node| !excerpt.is_hall(node))
            {
                match self.changes[begin..]
                    .iter()
                    .position(|&changed| changed == node)
                {
                    Some(at) => drop(self.changes.swap_remove(begin + at)),
                    None => self.changes.push(node),
                }
            }
            Push {
                rock: excerpt.place(to).spot,
                direction: Direction::ALL[direction],
            }
        });
        let cost = self.all[parent].cost + u32::from(push.is_some());
        let witness = Witness {
            cost,
            parent: parent as u32,
            from,
            to,
            push,
            changes_end: self.changes.len(),
        };
        self.index(excerpt, witness, begin, to, REGION_CAP);
    }

    #[inline(always)]
    fn index(
        &mut self,
        excerpt: &Excerpt,
        witness: Witness,
        changes_begin: usize,
        explorer: Node,
        cap: usize,
    ) {
        let bit = self.all.len() % BLOCK;
        if bit == 0 {
            self.full_block_bytes += self.blocks.last().map_or(0, Block::bytes);
            self.blocks.push(Block::new(excerpt));
        }
        let block = self.blocks.last_mut().expect("a block was just made");
        block.note_cost(witness.cost, bit);
        self.all.push(witness);
        let (changes, passable) = (&self.changes[changes_begin..], &mut self.passable[..]);
        for &node in changes {
            block.flip(node, FREE, bit);
            passable[node as usize] ^= true;
        }
        self.region.clear();
        self.region.push(explorer);
        passable[explorer as usize] = false;
        let mut head = 0;
        while head < self.region.len().min(cap) {
            let fresh = excerpt.neighbours(self.region[head]).iter();
            self.region
                .extend(fresh.filter(|&&node| std::mem::take(&mut passable[node as usize])));
            head += 1;
        }
        for &node in &self.region {
            block.flip(node, REACHED, bit);
            passable[node as usize] = true;
        }
        changes
            .iter()
            .for_each(|&node| passable[node as usize] ^= true);
    }

    /// Keeps only those whose steps can still be taken now that the excerpt has more rocks.
    pub fn replay(&mut self, excerpt: &Excerpt) {
        // Only their steps are needed. The rest goes first, so that it is never held twice.
        self.blocks = Vec::new();
        self.changes = Vec::new();
        let mut fresh = Self::new(excerpt);
        let mut renumbered = vec![Some(0)];
        for &Witness {
            parent,
            from,
            to,
            push,
            ..
        } in &self.all[1..]
        {
            let direction = push.map(|push| push.direction as usize);
            let parent = renumbered[parent as usize].filter(|&parent: &usize| {
                let has = |node: Node, kind: usize| {
                    fresh.blocks[parent / BLOCK]
                        .row(node, kind)
                        .has(parent % BLOCK)
                };
                has(from, REACHED)
                    && has(
                        direction.map_or(to, |direction| excerpt.place(to).next[direction]),
                        FREE,
                    )
            });
            renumbered.push(parent.map(|parent| {
                fresh.add(excerpt, parent, from, to, direction);
                fresh.len() - 1
            }));
        }
        *self = fresh;
    }

    /// For each node, how often the witnesses' plays push from it or onto it.
    pub fn uses(&self, excerpt: &Excerpt) -> Vec<u64> {
        let (mut heirs, mut uses) = (vec![1; self.all.len()], vec![0; excerpt.places.len()]);
        for (
            number,
            &Witness {
                parent,
                from,
                to,
                push,
                ..
            },
        ) in self.all.iter().enumerate().skip(1).rev()
        {
            let landing = push.map_or(to, |push| excerpt.place(to).next[push.direction as usize]);
            heirs[parent as usize] += heirs[number];
            uses[from as usize] += heirs[number];
            uses[landing as usize] += heirs[number];
        }
        uses
    }

    /// Whether a witness from number `since` on has `free` free and its explorer `at` (anywhere, for [`WALL`]).
    #[inline(always)]
    pub fn any(&self, free: &[Node], at: Node, within: u32, since: usize) -> bool {
        for block in self.blocks[since / BLOCK..].iter().rev() {
            if block.matches(free, at, within).is_some() {
                return true;
            }
        }
        false
    }

    /// The cheapest such witness.
    #[inline(always)]
    pub fn cheapest(&self, free: &[Node], at: Node, mut within: u32) -> Option<usize> {
        let mut best = None;
        for (number, block) in self.blocks.iter().enumerate() {
            let Some(row) = block.matches(free, at, within) else {
                continue;
            };
            for (cost, cheap) in &block.by_cost {
                if let Some(bit) = Some(row.and(cheap))
                    .filter(Row::any)
                    .and_then(|row| row.first())
                {
                    (best, within) = (Some(number * BLOCK + bit), cost.saturating_sub(1));
                    break;
                }
            }
        }
        best
    }

    /// Drops nodes from `free`, first to last, as long as no witness matches. None may match at the outset.
    #[inline(always)]
    pub fn generalise(&mut self, free: &mut Vec<Node>, at: Node, within: u32) {
        // For each block, `kept` is the AND over the nodes kept so far, and `tails` the AND over those not yet tried.
        let count = free.len();
        self.kept.clear();
        self.tails.clear();
        self.live_blocks.clear();
        for (number, block) in self.blocks.iter().enumerate() {
            let Some(candidates) = block.candidates(at, within) else {
                continue;
            };
            self.kept.push(candidates);
            self.live_blocks.push(number);
            let mut tail = Row::ALL;
            for &node in free.iter().rev() {
                self.tails.push(tail);
                tail = tail.and(block.row(node, FREE));
            }
        }
        let mut length = 0;
        for tried in 0..count {
            let mut is_needed = false;
            for (live, kept) in self.kept.iter().enumerate() {
                is_needed |= kept
                    .and(&self.tails[live * count + count - 1 - tried])
                    .any();
            }
            if is_needed {
                for (kept, &number) in self.kept.iter_mut().zip(&self.live_blocks) {
                    *kept = kept.and(self.blocks[number].row(free[tried], FREE));
                }
                free[length] = free[tried];
                length += 1;
            }
        }
        free.truncate(length);
    }

    /// The pushes that lead from the start to a witness.
    pub fn pushes(&self, mut witness: usize) -> Vec<Push> {
        let mut pushes = Vec::new();
        while witness != 0 {
            pushes.extend(self.all[witness].push);
            witness = self.all[witness].parent as usize;
        }
        pushes.reverse();
        pushes
    }
}
