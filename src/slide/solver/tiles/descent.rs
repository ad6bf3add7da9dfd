//! One round of IDA*: depth first through all plans that the patterns do not prove longer than a bound.
//!
//! Look-ups in large tables wait for memory, so positions of one depth go down in batches, whose waits overlap.

use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::patterns::Patterns;
use crate::runtime::budget::Budget;
use crate::runtime::thread_pool::ThreadPool;
use crate::{Cell, Direction, Limit};

/// About the bytes of the positions of a batch, so that it stays in the first cache.
const BATCH_BYTES: usize = 12 << 10;

/// What a thread holds at most in a round with that bound: at each depth, the children of one batch.
pub(super) fn bytes_per_thread(bound: u64) -> usize {
    4 * BATCH_BYTES * bound as usize
}

/// For threads, a round is cut into at least this many batches, so that none is a large share.
const FEWEST_PARTS: usize = 32;

// A parent's number fits half a step.
const _: () = assert!(FEWEST_PARTS * BATCH_BYTES / size_of::<Node<16, 3>>() < 1 << 16);

/// For each cell, the home of the tile on it. The gap's home stands for the gap.
pub(super) type Order = Vec<u8>;

pub(super) enum Ending {
    /// The root's number, and the cells that the gap goes to.
    Found(usize, Vec<u8>),
    /// No plan is shorter than this.
    AtLeast(u32),
    /// The allowance is used up.
    Tired,
}

/// Why a descent does not go on.
enum Halt {
    /// The number of the position in its batch, and the gap's way from there, backwards.
    Found(usize, Vec<u8>),
    Tired,
    Limit(Limit),
}

/// A position of up to `N` cells and `G` groups.
#[derive(Clone, Copy)]
struct Node<const N: usize, const G: usize> {
    order: [u8; N],
    /// For each view: each group's index and entry, and the sum of those.
    indices: [[u32; G]; 2],
    entries: [[u8; G]; 2],
    sums: [u16; 2],
    parent: u16,
    /// The state of the automaton of detours.
    history: u16,
    gap: u8,
}

/// Where the gap can go on to.
#[derive(Clone, Copy, Default)]
struct Exits {
    /// Each is a cell, and above its byte the direction.
    steps: [u32; 4],
    count: usize,
}

/// What a tile's step does in each view.
#[derive(Clone, Copy, Default)]
struct Effect {
    groups: [u8; 2],
    shifts: [u32; 2],
}

/// A step, while it is looked up.
#[derive(Clone, Copy, Default)]
struct Probe {
    indices: [u32; 2],
    /// As in [`Exits`], with the parent's number in the upper half.
    step: u32,
    groups: [u8; 2],
    entries: [u8; 2],
    /// The estimates without that group.
    others: [u16; 2],
}

pub(super) struct Round<'a> {
    patterns: &'a Patterns,
    /// By the gap's cell and the set of headings that are open.
    exits: Vec<[Exits; 16]>,
    /// By the tile and its cell, and the gap's heading.
    effects: Vec<[Effect; 4]>,
    budget: &'a Budget<'a>,
    /// The positions moved from, and how many are allowed.
    pub work: AtomicU64,
    allowance: u64,
    /// By how little a position was over the bound.
    least_excess: AtomicU32,
    /// The first part that has a plan. Later ones give up, so the plan does not depend on the threads.
    winner: AtomicUsize,
}

impl<'a> Round<'a> {
    pub fn new(patterns: &'a Patterns, allowance: u64, budget: &'a Budget) -> Self {
        let (cells, cols) = (patterns.frame.cells, patterns.frame.cols);
        let beside = |index: usize, heading: usize| {
            Some(
                Cell::at(index, cols)
                    .shifted(Direction::ALL[heading].delta(), (cells / cols, cols))?
                    .index(cols),
            )
        };
        let exits = |gap: usize, open: usize| {
            let mut exits = Exits::default();
            for (way, to) in (0..4)
                .filter(|way| open >> way & 1 == 1)
                .filter_map(|way| Some((way, beside(gap, way)?)))
            {
                exits.steps[exits.count] = (to | way << 8) as u32;
                exits.count += 1;
            }
            exits
        };
        let effect = |tile: usize, from: usize, heading: usize| {
            let (to, views) = (
                beside(from, heading ^ 2).unwrap_or(from),
                patterns.views.each_ref(),
            );
            let shifts = views.map(|view| {
                view.terms[tile * cells + to].wrapping_sub(view.terms[tile * cells + from])
            });
            Effect {
                groups: views.map(|view| view.groups[tile]),
                shifts,
            }
        };
        Self {
            patterns,
            exits: (0..cells)
                .map(|gap| std::array::from_fn(|open| exits(gap, open)))
                .collect(),
            effects: (0..cells * cells)
                .map(|at| std::array::from_fn(|heading| effect(at / cells, at % cells, heading)))
                .collect(),
            budget,
            work: 0.into(),
            allowance,
            least_excess: u32::MAX.into(),
            winner: usize::MAX.into(),
        }
    }

    /// Looks for a plan of `bound` steps from any of the roots, none of which has a shorter one.
    pub fn run(
        &self,
        roots: &[Order],
        bound: u32,
        pool: Option<&ThreadPool>,
    ) -> Result<Ending, Limit> {
        let halt = match (self.patterns.frame.cells, self.patterns.starts.len()) {
            (..=16, ..=3) => self.run_as::<16, 3>(roots, bound, pool),
            (..=32, ..=8) => self.run_as::<32, 8>(roots, bound, pool),
            (..=64, ..=24) => self.run_as::<64, 24>(roots, bound, pool),
            _ => self.run_as::<{ super::MOST_CELLS }, { super::MOST_CELLS }>(roots, bound, pool),
        };
        match halt {
            Ok(()) => Ok(Ending::AtLeast(bound + self.least_excess.load(Relaxed))),
            Err(Halt::Found(root, way_back)) => {
                Ok(Ending::Found(root, way_back.into_iter().rev().collect()))
            }
            Err(Halt::Tired) => Ok(Ending::Tired),
            Err(Halt::Limit(limit)) => Err(limit),
        }
    }

    fn root<const N: usize, const G: usize>(&self, order: &[u8]) -> Node<N, G> {
        let Patterns {
            frame,
            starts,
            steps,
            ..
        } = self.patterns;
        let gap = order
            .iter()
            .position(|&home| usize::from(home) == frame.gap)
            .expect("there is a gap") as u8;
        let mut root = Node {
            order: [0; N],
            indices: [[0; G]; 2],
            entries: [[0; G]; 2],
            sums: [0; 2],
            parent: 0,
            history: 0,
            gap,
        };
        root.order[..order.len()].copy_from_slice(order);
        for (number, view) in self.patterns.views.iter().enumerate() {
            root.indices[number][..starts.len()].copy_from_slice(starts);
            for (cell, tile) in order.iter().map(|&tile| usize::from(tile)).enumerate() {
                root.indices[number][usize::from(view.groups[tile])] +=
                    view.terms[tile * frame.cells + cell];
            }
            for group in 0..starts.len() {
                root.entries[number][group] = steps[root.indices[number][group] as usize];
                root.sums[number] += u16::from(root.entries[number][group]);
            }
        }
        root
    }

    fn run_as<const N: usize, const G: usize>(
        &self,
        roots: &[Order],
        bound: u32,
        pool: Option<&ThreadPool>,
    ) -> Result<(), Halt> {
        let roots: Vec<Node<N, G>> = roots.iter().map(|order| self.root(order)).collect();
        let nearest = roots
            .iter()
            .map(|root| u32::from(root.sums[0].max(root.sums[1])))
            .min()
            .unwrap_or(0);
        if nearest > bound {
            self.least_excess.store(nearest - bound, Relaxed);
            return Ok(());
        }
        // The children of all parts are held until the threads are done with them.
        let parts = pool.map_or(0, |_| 4 * BATCH_BYTES * FEWEST_PARTS);
        let bytes = parts + pool.map_or(1, ThreadPool::threads) * bytes_per_thread(bound.into());
        let _memory = self.budget.reserve(bytes).map_err(Halt::Limit)?;
        Descent {
            round: self,
            pool,
            part: 0,
            steps: Vec::new(),
            probes: Vec::new(),
            spare: Vec::new(),
        }
        .descend(&roots, bound)
    }
}

struct Descent<'a, const N: usize, const G: usize> {
    round: &'a Round<'a>,
    /// Until the positions are enough to be shared out.
    pool: Option<&'a ThreadPool<'a>>,
    part: usize,
    steps: Vec<u32>,
    probes: Vec<Probe>,
    spare: Vec<Vec<Node<N, G>>>,
}

impl<const N: usize, const G: usize> Descent<'_, N, G> {
    const BATCH: usize = BATCH_BYTES / size_of::<Node<N, G>>();

    /// Goes on from these positions for the steps that are `left`.
    fn descend(&mut self, nodes: &[Node<N, G>], left: u32) -> Result<(), Halt> {
        let Round {
            budget,
            work,
            allowance,
            winner,
            ..
        } = self.round;
        if left == 0 {
            // Only a group at home has the entry 0.
            return nodes
                .iter()
                .position(|node| node.sums[0] == 0)
                .map_or(Ok(()), |goal| Err(Halt::Found(goal, Vec::new())));
        }
        let before = work.fetch_add(nodes.len() as u64, Relaxed);
        if before >> 12 != (before + nodes.len() as u64) >> 12 || before == 0 {
            budget.check().map_err(Halt::Limit)?;
        }
        if before > *allowance || winner.load(Relaxed) < self.part {
            return Err(Halt::Tired);
        }
        let mut children = self.spare.pop().unwrap_or_default();
        self.expand(nodes, left - 1, &mut children);
        let in_batch = |number: usize| {
            move |halt| match halt {
                Halt::Found(at, way_back) => Halt::Found(number * Self::BATCH + at, way_back),
                other => other,
            }
        };
        let ending = match self.pool {
            None => (children.chunks(Self::BATCH).enumerate()).try_for_each(|(number, batch)| {
                self.descend(batch, left - 1).map_err(in_batch(number))
            }),
            Some(_) if children.len() < FEWEST_PARTS * Self::BATCH => {
                self.descend(&children, left - 1)
            }
            Some(pool) => {
                let descend = |(part, batch)| {
                    let ending = Self {
                        round: self.round,
                        pool: None,
                        part,
                        steps: Vec::new(),
                        probes: Vec::new(),
                        spare: Vec::new(),
                    }
                    .descend(batch, left - 1);
                    winner.fetch_min(
                        if let Err(Halt::Found(..)) = ending {
                            part
                        } else {
                            usize::MAX
                        },
                        Relaxed,
                    );
                    ending.map_err(in_batch(part))
                };
                // A plan stands whatever became of the other parts, and a bound only if all were finished.
                let halts = pool
                    .queue(children.chunks(Self::BATCH).enumerate().collect(), descend)
                    .into_iter()
                    .filter_map(Result::err);
                let weight = |halt: &Halt| match halt {
                    Halt::Found(at, _) => (0, *at),
                    Halt::Limit(_) => (1, 0),
                    Halt::Tired => (2, 0),
                };
                halts.min_by_key(weight).map_or(Ok(()), Err)
            }
        };
        if let Err(Halt::Found(at, mut way_back)) = ending {
            way_back.push(children[at].gap);
            return Err(Halt::Found(children[at].parent.into(), way_back));
        }
        self.spare.push(children);
        ending
    }

    /// The positions one step on that are estimated at no more than the steps that are then `left`.
    fn expand(&mut self, nodes: &[Node<N, G>], left: u32, children: &mut Vec<Node<N, G>>) {
        let (
            Round {
                patterns,
                exits,
                effects,
                ..
            },
            mut count,
            mut least_over,
        ) = (self.round, 0, u32::MAX);
        self.steps.resize(self.steps.len().max(4 * nodes.len()), 0);
        let steps = &mut self.steps[..];
        for (parent, node) in (0..).zip(nodes) {
            let open = patterns.detours.open[usize::from(node.history)];
            let exits = &exits[usize::from(node.gap)][usize::from(open) % 16];
            steps[count..][..4].copy_from_slice(&exits.steps.map(|step| step | parent << 16));
            count += exits.count;
        }
        let (cells, table) = (patterns.frame.cells, &patterns.steps[..]);
        self.probes.clear();
        self.probes.extend(steps[..count].iter().map(|&step| {
            let (node, to) = (&nodes[step as usize >> 16], usize::from(step as u8));
            let Effect { groups, shifts } =
                effects[usize::from(node.order[to]) * cells + to][step as usize >> 8 & 3];
            let indices = [0, 1].map(|view| {
                node.indices[view][usize::from(groups[view])].wrapping_add(shifts[view])
            });
            let others = [0, 1].map(|view| {
                node.sums[view] - u16::from(node.entries[view][usize::from(groups[view])])
            });
            Probe {
                indices,
                step,
                groups,
                entries: [0; 2],
                others,
            }
        }));
        let probes = &mut self.probes[..];
        probes
            .iter_mut()
            .for_each(|probe| probe.entries = probe.indices.map(|index| table[index as usize]));
        let sums =
            |probe: &Probe| [0, 1].map(|view| probe.others[view] + u16::from(probe.entries[view]));
        count = 0;
        for (at, probe) in (0..).zip(&*probes) {
            let estimate = u32::from(sums(probe)[0].max(sums(probe)[1]));
            least_over = least_over.min(estimate.wrapping_sub(left + 1));
            steps[count] = at;
            count += usize::from(estimate <= left);
        }
        self.round
            .least_excess
            .fetch_min(least_over.saturating_add(1), Relaxed);
        let kept = || steps[..count].iter().map(|&at| &probes[at as usize]);
        children.clear();
        children.extend(kept().map(|probe| nodes[probe.step as usize >> 16]));
        for (child, probe) in children.iter_mut().zip(kept()) {
            child
                .order
                .swap(child.gap.into(), usize::from(probe.step as u8));
            (child.parent, child.gap) = ((probe.step >> 16) as u16, probe.step as u8);
            child.history =
                patterns.detours.next[usize::from(child.history)][probe.step as usize >> 8 & 3];
            child.sums = sums(probe);
            for (view, group) in probe.groups.map(usize::from).into_iter().enumerate() {
                (child.indices[view][group], child.entries[view][group]) =
                    (probe.indices[view], probe.entries[view]);
            }
        }
    }
}
