//! Giving every cell its links, in however many pieces, and then joining the pieces into one.
//!
//! Let an open edge lead from black to white if it is not used, and back if it is. Switching all edges along a directed
//! path gives its two ends one more link each, and along a directed cycle it changes no cell's number.

use fastrand::Rng;

use super::forcing::Edges;
use crate::count::solution::{Links, bit, directions};
use crate::runtime::budget::{Budget, StepCounter};
use crate::{Cell, Direction, Limit};

/// The search gives up after this many rounds without fewer pieces than ever. Most boards need under ten.
const PATIENCE: usize = 200;

pub(super) struct Cover<'a> {
    edges: &'a Edges,
    pub links: Links,
    /// For each cell that a search has reached, the way back.
    came_by: Vec<Option<Direction>>,
    reached: Vec<usize>,
    rng: Rng,
    budget: &'a Budget<'a>,
    steps: StepCounter,
}

impl<'a> Cover<'a> {
    /// Or else cells that cannot all get their links.
    pub fn new(edges: &'a Edges, budget: &'a Budget) -> Result<Result<Self, Vec<Cell>>, Limit> {
        let (links, mut need) = (edges.taken.clone(), edges.need.clone());
        let mut cover = Self {
            edges,
            links,
            came_by: vec![None; need.len()],
            reached: Vec::new(),
            rng: Rng::with_seed(0),
            budget,
            steps: StepCounter::default(),
        };
        for (at, way) in edges.open.edges() {
            cover.step()?;
            let next = cover.links.beside(at, way);
            if need[at] > 0 && need[next] > 0 {
                cover.links.toggle(at, way);
                (need[at], need[next]) = (need[at] - 1, need[next] - 1);
            }
        }
        // The colours need equally many links, so the white cells have theirs once the black ones do.
        for at in 0..need.len() {
            while need[at] > 0 && cover.is_black(at) {
                budget.check()?;
                let cols = cover.links.cols;
                let Some(end) =
                    cover.switch_path(at, |cover, end| need[end] > 0 && !cover.is_black(end))?
                else {
                    return Ok(Err(cover
                        .reached
                        .iter()
                        .map(|&at| Cell::at(at, cols))
                        .collect()));
                };
                (need[at], need[end]) = (need[at] - 1, need[end] - 1);
            }
        }
        Ok(Ok(cover))
    }

    fn step(&mut self) -> Result<(), Limit> {
        self.steps.add(1, self.budget)
    }

    fn is_black(&self, at: usize) -> bool {
        (at / self.links.cols + at % self.links.cols).is_multiple_of(2)
    }

    /// Switches a shortest directed path from `start` to a cell that is wanted, and gives that cell.
    fn switch_path(
        &mut self,
        start: usize,
        is_wanted: impl Fn(&Self, usize) -> bool,
    ) -> Result<Option<usize>, Limit> {
        self.reached
            .drain(..)
            .for_each(|at| self.came_by[at] = None);
        self.reached.push(start);
        for head in 0.. {
            let Some(&at) = self.reached.get(head) else {
                break;
            };
            self.step()?;
            let usable = if self.is_black(at) {
                !self.links.ways[at]
            } else {
                self.links.ways[at]
            };
            let mut ways = Direction::ALL;
            ways.rotate_left(self.rng.usize(..4));
            for way in ways
                .into_iter()
                .filter(|&way| usable & self.edges.open.ways[at] & bit(way) != 0)
            {
                let next = self.links.beside(at, way);
                if next != start && self.came_by[next].is_none() {
                    self.came_by[next] = Some(way.opposite());
                    self.reached.push(next);
                    if is_wanted(self, next) {
                        let mut back = next;
                        while let Some(way) = self.came_by[back] {
                            self.links.toggle(back, way);
                            back = self.links.beside(back, way);
                        }
                        return Ok(Some(next));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Switches a shortest directed cycle through an open edge, if there is one.
    fn switch_cycle(&mut self, at: usize, way: Direction) -> Result<(), Limit> {
        let next = self.links.beside(at, way);
        let [tail, head] = if self.is_black(at) == self.links.has(at, way) {
            [next, at]
        } else {
            [at, next]
        };
        if self.switch_path(head, |_, end| end == tail)?.is_some() {
            self.links.toggle(at, way);
        }
        Ok(())
    }

    /// Says whether one piece came of it.
    pub fn join(&mut self) -> Result<bool, Limit> {
        let budget = self.budget;
        let (mut fewest, mut patience) = (usize::MAX, PATIENCE);
        while patience > 0 {
            budget.check()?;
            let mut pieces = Pieces::of(&self.links, budget)?;
            while self.merge(&mut pieces)? {
                budget.check()?;
            }
            match pieces.count {
                1 => return Ok(true),
                count if count < fewest => (fewest, patience) = (count, PATIENCE),
                _ => patience -= 1,
            }
            self.shake(&mut pieces)?;
        }
        Ok(false)
    }

    /// Where two pieces run side by side through a square, turning its two links makes them one. Says whether it did.
    fn merge(&mut self, pieces: &mut Pieces) -> Result<bool, Limit> {
        let (before, open, length) = (pieces.count, &self.edges.open, self.links.ways.len());
        let (right, down, first) = (Direction::Right, Direction::Down, self.rng.usize(..length));
        for at in (first..length)
            .chain(0..first)
            .filter(|&at| open.has(at, right) && open.has(at, down))
        {
            self.step()?;
            let sides = [
                (at, right),
                (at + open.cols, right),
                (at, down),
                (at + 1, down),
            ];
            let is_parallel = |[a, b, c, d]: [bool; 4]| a == b && c == d && a != c;
            if sides.iter().all(|&(at, way)| open.has(at, way))
                && is_parallel(sides.map(|(at, way)| self.links.has(at, way)))
                && pieces.unite(at, at + open.cols + 1)
            {
                sides
                    .into_iter()
                    .for_each(|(at, way)| self.links.toggle(at, way));
            }
        }
        Ok(pieces.count < before && pieces.count > 1)
    }

    /// Changes each piece but the largest at random, beside an edge that leads out of it.
    fn shake(&mut self, pieces: &mut Pieces) -> Result<(), Limit> {
        let open = &self.edges.open;
        let mut borders = Vec::new();
        for (at, way) in open.edges() {
            self.step()?;
            if pieces.root(at) != pieces.root(open.beside(at, way)) {
                borders.push((at, way));
            }
        }
        self.rng.shuffle(&mut borders);
        let mut shaken = rustc_hash::FxHashSet::default();
        for (at, way) in borders {
            self.step()?;
            let roots = [at, open.beside(at, way)].map(|at| pieces.root(at));
            let smaller = if pieces.sizes[roots[0]] < pieces.sizes[roots[1]] {
                roots[0]
            } else {
                roots[1]
            };
            if shaken.insert(smaller) {
                self.budget.check()?;
                self.switch_cycle(at, way)?;
                // Merging might only undo that, so another edge nearby is switched too.
                let mut near = at;
                for _ in 0..self.rng.usize(..6) {
                    near = self
                        .rng
                        .choice(directions(open.ways[near]).collect::<Vec<_>>())
                        .map_or(near, |way| open.beside(near, way));
                }
                if let Some(way) = self
                    .rng
                    .choice(directions(open.ways[near]).collect::<Vec<_>>())
                {
                    self.switch_cycle(near, way)?;
                }
            }
        }
        Ok(())
    }
}

/// The connected pieces, as a forest of disjoint sets.
struct Pieces {
    parents: Vec<u32>,
    sizes: Vec<u32>,
    count: usize,
}

impl Pieces {
    fn of(links: &Links, budget: &Budget) -> Result<Self, Limit> {
        let (length, count) = (
            links.ways.len(),
            links.ways.iter().filter(|&&ways| ways != 0).count(),
        );
        let mut pieces = Self {
            parents: (0..length as u32).collect(),
            sizes: vec![1; length],
            count,
        };
        for (step, (at, way)) in links.edges().enumerate() {
            budget.check_at(step)?;
            pieces.unite(at, links.beside(at, way));
        }
        Ok(pieces)
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at
    }

    /// Says whether they were apart.
    fn unite(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        let (smaller, larger) = if self.sizes[a] < self.sizes[b] {
            (a, b)
        } else {
            (b, a)
        };
        if a != b {
            self.parents[smaller] = larger as u32;
            self.sizes[larger] += self.sizes[smaller];
            self.count -= 1;
        }
        a != b
    }
}
