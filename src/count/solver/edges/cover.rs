//! Finding a *2-factor*, and then joining its cycles into one.
//!
//! A 2-factor, or *cover*, gives every cell two links, in however many cycles. (The two ends of a
//! path get one link each, so one of the *pieces* is then a path.) Every edge joins a black cell of
//! a chessboard to a white one, so finding a cover is a flow problem, solved by *augmenting paths*.
//! Let an edge lead from black to white if it has no link, and from white to black if it has one.
//! To *switch* an edge is to add its link or take it away. Switching all edges of a directed path
//! from a black cell to a white one gives its two ends one more link each. Switching those of a
//! directed cycle changes no cell's number of links.
//!
//! Joining the pieces is a local search, which may fail. It *merges* pieces wherever two run side
//! by side. When no such place is left, it *shakes* the smaller pieces by switching directed cycles
//! at random, and merges again.
//!
//! **Invariant.** Once a cover is found, every cell keeps exactly its number of links. Only the
//! edges that the propagator left undecided are ever switched.
//!
//! # Example
//!
//! These two cycles run side by side through the middle square. Switching that square's four edges
//! merges them.
//!
//! ```text
//! ┌─┐ ┌─┐   ->   ┌─────┐
//! └─┘ └─┘        └─────┘
//! ```

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::forcing::EdgePropagator;
use crate::count::links::{Links, direction_bit, directions_in};
use crate::runtime::budget::{Budget, StepCounter};
use crate::{Cell, Direction, Limit};

/// The search gives up after this many rounds of shaking that reach no new low in the number of
/// pieces. Most boards need fewer than ten.
const MOST_ROUNDS_WITHOUT_PROGRESS: usize = 200;

/// A shake switches a second cycle, fewer than this many random steps from the first. It has to be
/// near to affect the same piece.
const SECOND_SWITCH_RANGE: usize = 6;

/// A cover, and the means to change it. Cells are named by their indices in reading order.
pub(super) struct CoverSearch<'a> {
    /// The edges that may be switched.
    undecided: &'a Links,
    pub links: Links,
    /// For each cell that the last breadth-first search reached, the direction back to its start.
    way_back: Vec<Option<Direction>>,
    /// Those cells, in the order in which they were reached.
    reached: Vec<usize>,
    /// It has a fixed seed, so that the answer does not depend on luck.
    rng: Rng,
    budget: &'a Budget<'a>,
    work: StepCounter,
}

impl<'a> CoverSearch<'a> {
    /// Finds a cover that agrees with the propagator, or else cells that cannot all get their
    /// links.
    pub fn new(
        propagator: &'a EdgePropagator,
        budget: &'a Budget,
    ) -> Result<Result<Self, Vec<Cell>>, Limit> {
        let mut needed = propagator.links_needed.clone();
        let mut search = Self {
            undecided: &propagator.undecided,
            links: propagator.taken.clone(),
            way_back: vec![None; needed.len()],
            reached: Vec::new(),
            rng: Rng::with_seed(0),
            budget,
            work: StepCounter::default(),
        };

        // Take links greedily first, which leaves little for the augmenting paths.
        for (index, direction) in propagator.undecided.edges() {
            search.count_step()?;
            let neighbour = search.links.neighbour(index, direction);
            if needed[index] > 0 && needed[neighbour] > 0 {
                search.links.toggle(index, direction);
                needed[index] -= 1;
                needed[neighbour] -= 1;
            }
        }

        // Both colours need equally many links, so the white cells have theirs once the black ones
        // do.
        for start in 0..needed.len() {
            while needed[start] > 0 && search.is_black(start) {
                budget.check()?;
                let is_needy_white = |search: &Self, end| needed[end] > 0 && !search.is_black(end);
                let Some(end) = search.switch_path(start, is_needy_white)? else {
                    return Ok(Err(search.reached_cells()));
                };
                needed[start] -= 1;
                needed[end] -= 1;
            }
        }
        Ok(Ok(search))
    }

    /// Tries to join all pieces into one, and says whether it did.
    pub fn join_pieces(&mut self) -> Result<bool, Limit> {
        let mut fewest_pieces = usize::MAX;
        let mut rounds_without_progress = 0;
        while rounds_without_progress < MOST_ROUNDS_WITHOUT_PROGRESS {
            self.budget.check()?;
            let mut pieces = DisjointPieces::of(&self.links, self.budget)?;
            while self.merge_neighbours(&mut pieces)? {
                self.budget.check()?;
            }
            if pieces.count == 1 {
                return Ok(true);
            }
            if pieces.count < fewest_pieces {
                fewest_pieces = pieces.count;
                rounds_without_progress = 0;
            } else {
                rounds_without_progress += 1;
            }
            self.shake(&mut pieces)?;
        }
        Ok(false)
    }

    fn count_step(&mut self) -> Result<(), Limit> {
        self.work.add(1, self.budget)
    }

    fn is_black(&self, index: usize) -> bool {
        (index / self.links.cols + index % self.links.cols).is_multiple_of(2)
    }

    fn reached_cells(&self) -> Vec<Cell> {
        let cell_at = |&index: &usize| Cell::at(index, self.links.cols);
        self.reached.iter().map(cell_at).collect()
    }

    /// Searches breadth first for a directed path from `start` to a cell that is wanted. If there
    /// is one, it switches the path and gives that cell.
    fn switch_path(
        &mut self,
        start: usize,
        is_wanted: impl Fn(&Self, usize) -> bool,
    ) -> Result<Option<usize>, Limit> {
        for index in self.reached.drain(..) {
            self.way_back[index] = None;
        }
        self.reached.push(start);
        let mut expanded = 0;
        while let Some(&index) = self.reached.get(expanded) {
            expanded += 1;
            self.count_step()?;
            let leading_away = if self.is_black(index) {
                !self.links.direction_bits[index]
            } else {
                self.links.direction_bits[index]
            };
            let usable = leading_away & self.undecided.direction_bits[index];
            // A random order lets repeated shakes find different paths.
            let mut directions = Direction::ALL;
            directions.rotate_left(self.rng.usize(..4));
            for direction in directions {
                if usable & direction_bit(direction) == 0 {
                    continue;
                }
                let next = self.links.neighbour(index, direction);
                if next == start || self.way_back[next].is_some() {
                    continue;
                }
                self.way_back[next] = Some(direction.opposite());
                self.reached.push(next);
                if is_wanted(self, next) {
                    self.switch_way_back(next);
                    return Ok(Some(next));
                }
            }
        }
        Ok(None)
    }

    /// Switches the edges from a reached cell back to the start of the search.
    fn switch_way_back(&mut self, mut index: usize) {
        while let Some(direction) = self.way_back[index] {
            self.links.toggle(index, direction);
            index = self.links.neighbour(index, direction);
        }
    }

    /// Switches a shortest directed cycle through an undecided edge, if there is one.
    fn switch_cycle(&mut self, index: usize, direction: Direction) -> Result<(), Limit> {
        let neighbour = self.links.neighbour(index, direction);
        let leads_to_neighbour = self.is_black(index) != self.links.has(index, direction);
        let [tail, head] = if leads_to_neighbour {
            [index, neighbour]
        } else {
            [neighbour, index]
        };
        if self.switch_path(head, |_, end| end == tail)?.is_some() {
            self.links.toggle(index, direction);
        }
        Ok(())
    }

    /// Goes once over all squares of four cells, from a random one on, and merges the pieces that
    /// run side by side through them. Says whether it is worth going again: some pieces were
    /// merged, and more than one is left.
    fn merge_neighbours(&mut self, pieces: &mut DisjointPieces) -> Result<bool, Limit> {
        use Direction::{Down, Right};
        let undecided = self.undecided;
        let cols = undecided.cols;
        let pieces_before = pieces.count;
        let area = self.links.direction_bits.len();
        let first = self.rng.usize(..area);
        for top_left in (first..area).chain(0..first) {
            if !(undecided.has(top_left, Right) && undecided.has(top_left, Down)) {
                continue;
            }
            self.count_step()?;
            let sides = [
                (top_left, Right),
                (top_left + cols, Right),
                (top_left, Down),
                (top_left + 1, Down),
            ];
            if !sides
                .iter()
                .all(|&(index, direction)| undecided.has(index, direction))
            {
                continue;
            }
            let [top, bottom, left, right] =
                sides.map(|(index, direction)| self.links.has(index, direction));
            let has_two_parallel_links = top == bottom && left == right && top != left;
            // Opposite corners lie one on each of the two links.
            if has_two_parallel_links && pieces.unite(top_left, top_left + cols + 1) {
                for (index, direction) in sides {
                    self.links.toggle(index, direction);
                }
            }
        }
        Ok(pieces.count < pieces_before && pieces.count > 1)
    }

    /// Changes each piece that has a neighbour at least as large, at a random edge between the two.
    fn shake(&mut self, pieces: &mut DisjointPieces) -> Result<(), Limit> {
        let undecided = self.undecided;
        let mut edges_between_pieces = Vec::new();
        for (index, direction) in undecided.edges() {
            self.count_step()?;
            if pieces.root(index) != pieces.root(undecided.neighbour(index, direction)) {
                edges_between_pieces.push((index, direction));
            }
        }
        self.rng.shuffle(&mut edges_between_pieces);

        let mut shaken = FxHashSet::default();
        for (index, direction) in edges_between_pieces {
            self.count_step()?;
            let neighbour = undecided.neighbour(index, direction);
            let [smaller, _] = pieces.roots_by_size(index, neighbour);
            if shaken.insert(smaller) {
                self.budget.check()?;
                self.switch_cycle(index, direction)?;
                // Merging might only undo that, so another cycle nearby is switched too.
                self.switch_cycle_near(index)?;
            }
        }
        Ok(())
    }

    fn switch_cycle_near(&mut self, mut index: usize) -> Result<(), Limit> {
        for _ in 0..self.rng.usize(..SECOND_SWITCH_RANGE) {
            if let Some(direction) = self.random_undecided_edge(index) {
                index = self.undecided.neighbour(index, direction);
            }
        }
        match self.random_undecided_edge(index) {
            Some(direction) => self.switch_cycle(index, direction),
            None => Ok(()),
        }
    }

    fn random_undecided_edge(&mut self, index: usize) -> Option<Direction> {
        let directions: Vec<Direction> =
            directions_in(self.undecided.direction_bits[index]).collect();
        self.rng.choice(directions)
    }
}

/// The connected pieces of a cover, as a union-find structure over the cells.
struct DisjointPieces {
    /// For each cell, a cell of its piece that is nearer to the root. A root has itself.
    towards_root: Vec<u32>,
    /// For each root, the number of cells in its piece.
    sizes: Vec<u32>,
    count: usize,
}

impl DisjointPieces {
    fn of(links: &Links, budget: &Budget) -> Result<Self, Limit> {
        let area = links.direction_bits.len();
        let mut pieces = Self {
            towards_root: (0..area as u32).collect(),
            sizes: vec![1; area],
            count: links
                .direction_bits
                .iter()
                .filter(|&&ways| ways != 0)
                .count(),
        };
        for (edges_done, (index, direction)) in links.edges().enumerate() {
            budget.check_at(edges_done)?;
            pieces.unite(index, links.neighbour(index, direction));
        }
        Ok(pieces)
    }

    /// The cell that stands for a cell's piece. The way there is halved for the next time.
    fn root(&mut self, mut index: usize) -> usize {
        while self.towards_root[index] as usize != index {
            self.towards_root[index] = self.towards_root[self.towards_root[index] as usize];
            index = self.towards_root[index] as usize;
        }
        index
    }

    /// The roots of two cells' pieces, that of the smaller piece first.
    fn roots_by_size(&mut self, first: usize, second: usize) -> [usize; 2] {
        let first = self.root(first);
        let second = self.root(second);
        if self.sizes[first] < self.sizes[second] {
            [first, second]
        } else {
            [second, first]
        }
    }

    /// Makes one piece of those of two cells, and says whether they were apart.
    fn unite(&mut self, first: usize, second: usize) -> bool {
        let [smaller, larger] = self.roots_by_size(first, second);
        if smaller == larger {
            return false;
        }
        self.towards_root[smaller] = larger as u32;
        self.sizes[larger] += self.sizes[smaller];
        self.count -= 1;
        true
    }
}
