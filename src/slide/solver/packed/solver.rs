//! Chooses among the packed searches by how the work goes. It begins breadth first from the start. A search from the goal
//! joins in once the exits are fewer than a layer; and while layers grow fast, relaxed distances cut them short.

use super::bits::Bits;
use super::board::{Board, unmarked};
use super::exits::Exits;
use super::layers::{Hands, Layers, Watch};
use super::moves::Entry;
use super::relaxed::{NEVER, Relaxed};
use crate::Limit;
use crate::slide::solver::{Method, Task};

/// The other methods are considered again each time the positions have grown this many times.
const REVIEW_EVERY: u64 = 2;

/// Below this many positions, the search is over before they are set up.
const FIRST_REVIEW: u64 = 1 << 14;

/// A packing counted, or a relaxed position, for this many positions found. Either costs as much as about three of those.
const POSITIONS_PER_TRY: u64 = 64;

/// While relaxed distances do cut the search, they get a larger share.
const POSITIONS_PER_RELAXED: u64 = 4;

/// Layers that grow less than this are not cut much by the few moves that a relaxation foresees.
const FAST_GROWTH: f64 = 1.35;

/// Relaxed distances must promise to save this factor, since each bound takes a search of its own.
const LEAST_SAVING: f64 = 5.0;

/// Even a test that asks for both ends does without, if the packings or the exits are more than this.
const MOST_FORCED: u64 = 20_000;

pub(super) struct Solver<'a, 'b, const C: usize, const W: usize> {
    pub board: &'b Board<C, W>,
    pub task: &'b mut Task<'a>,
    pub hands: Hands<'a, W>,
    /// For each of the task's openings, its key and that of its image.
    pub starts: Vec<[Bits<W>; 2]>,
    relaxed: Option<Relaxed<'a, C, W>>,
    /// The kinds of the next relaxation.
    to_relax: Option<Vec<bool>>,
}

impl<'a, 'b, const C: usize, const W: usize> Solver<'a, 'b, C, W> {
    pub fn new(board: &'b Board<C, W>, task: &'b mut Task<'a>) -> Self {
        let starts = task
            .openings()
            .map(|(_, game)| board.keys(board.places_at(&game.anchors)))
            .collect();
        let to_relax = Some(
            board
                .sorts
                .iter()
                .map(|sort| !sort.wanted.is_empty())
                .collect(),
        );
        Self {
            board,
            hands: Hands::new(task.budget),
            task,
            starts,
            relaxed: None,
            to_relax,
        }
    }

    pub fn roots(&self) -> Vec<Entry<W>> {
        self.starts
            .iter()
            .map(|&keys| Entry::fresh(self.board.shared_key(keys)))
            .collect()
    }

    /// The keys from a root to a position of the newest layer.
    pub fn way_to(&self, layers: &Layers<'a, '_, C, W>, key: Bits<W>) -> Vec<Bits<W>> {
        let is_root = |key| {
            self.starts
                .iter()
                .any(|&keys| unmarked(layers.board.shared_key(keys)) == key)
        };
        layers
            .way_back(unmarked(key), is_root)
            .into_iter()
            .rev()
            .collect()
    }

    /// Takes a way from a root to the goal for a plan. Each key may be that of the position's image.
    pub fn offer(&mut self, way: &[Bits<W>]) {
        let board = self.board;
        let is_at = |keys: [Bits<W>; 2], key: Bits<W>| {
            keys[0] == key || (board.mirror.is_some() && keys[1] == key)
        };
        let opening = self
            .starts
            .iter()
            .position(|&keys| is_at(keys, way[0]))
            .expect("it begins at a root");
        let (_, game) = self
            .task
            .openings()
            .nth(opening)
            .expect("each root has an opening");
        let (mut places, unmirrored) = (board.places_at(&game.anchors), board.keeping(|_| true));
        let mut turn = |&key: &Bits<W>| {
            let moved = |(from, to): (u16, u16)| {
                places
                    .iter()
                    .map(move |&place| if place == from { to } else { place })
            };
            let own = board.keys(places.iter().copied())[0];
            let (from, to) = unmirrored
                .turns(own)
                .find(|&turn| is_at(board.keys(moved(turn)), key))
                .expect("it is a move away");
            let piece = places
                .iter()
                .position(|&place| place == from)
                .expect("a piece is there");
            places[piece] = to;
            (piece, board.anchors[usize::from(to)])
        };
        let turns: Vec<_> = way[1..].iter().map(&mut turn).collect();
        self.task.offer(opening, turns);
    }

    pub fn conclude(&mut self, way: Vec<Bits<W>>) {
        self.offer(&way);
        self.task.is_decided = true;
    }

    pub fn solve(&mut self) -> Result<(), Limit> {
        let (board, method) = (self.board, self.task.method);
        let mut ahead = Layers::new(board, self.roots(), true, &mut self.hands)?;
        let (mut exits, mut exit_count) = (Exits::new(board, self.task.budget), None);
        let mut review = if method == Method::Any {
            FIRST_REVIEW
        } else {
            0
        };
        if let Some(goal) = self
            .starts
            .iter()
            .map(|keys| keys[0])
            .find(|&key| board.is_goal(key))
        {
            self.conclude(vec![goal]);
        }
        while !self.task.is_decided {
            self.task.raise_bound(ahead.depth + 1);
            let before = ahead.len();
            if let Some(goal) = ahead.advance(
                Watch {
                    stops_at_goal: true,
                    ..Watch::default()
                },
                &mut self.hands,
            )? {
                self.conclude(self.way_to(&ahead, goal));
                break;
            }
            self.task.is_decided = ahead.len() == 0;
            if ahead.found >= review && !self.task.is_decided {
                review = REVIEW_EVERY * ahead.found;
                let (share, growth) = (
                    ahead.found / POSITIONS_PER_TRY,
                    ahead.len() as f64 / before as f64,
                );
                if let Some(exits) = exits
                    .as_mut()
                    .filter(|_| matches!(method, Method::Any | Method::BothEnds))
                {
                    exit_count = exits.count(if method == Method::Any {
                        share as usize
                    } else {
                        MOST_FORCED as usize
                    })?;
                }
                let is_hopeful = growth >= FAST_GROWTH
                    && exit_count.is_none_or(|count| count > ahead.len() as u64);
                if method == Method::Relaxed || (method == Method::Any && is_hopeful) {
                    self.task.raise_bound(ahead.depth + 1);
                    self.search_within_bounds(ahead.found, growth)?;
                }
            }
            let pays = |count: &u64| {
                *count <= ahead.len() as u64
                    || (method == Method::BothEnds && *count <= MOST_FORCED)
            };
            if let Some(exits) =
                exits.take_if(|_| !self.task.is_decided && exit_count.filter(pays).is_some())
            {
                self.relaxed = None;
                let behind = Layers::new(board, exits.list()?, true, &mut self.hands)?;
                drop(exits);
                return self.meet(ahead, behind);
            }
        }
        Ok(())
    }

    /// Goes on at whichever end has the smaller layer. As long as the two newest layers share nothing, no plan is as
    /// cheap as their depths together: such a plan would have a position in both.
    fn meet(
        &mut self,
        mut ahead: Layers<'a, 'b, C, W>,
        mut behind: Layers<'a, 'b, C, W>,
    ) -> Result<(), Limit> {
        while ahead.len() > 0 && behind.len() > 0 {
            self.task.raise_bound(ahead.depth + behind.depth + 1);
            let shards = ahead.shards_wanted().max(behind.shards_wanted());
            ahead.split(shards);
            behind.split(shards);
            let meeting = if ahead.len() < behind.len() {
                ahead.advance(
                    Watch {
                        meets: Some(&behind.now),
                        ..Watch::default()
                    },
                    &mut self.hands,
                )?
            } else {
                behind.advance_outwards(Some(&ahead.now), &mut self.hands)?
            };
            if let Some(middle) = meeting {
                let rest = behind.way_back(middle, |key| self.board.is_goal(key));
                self.offer(&[&self.way_to(&ahead, middle), &rest[1..]].concat());
                break;
            }
        }
        self.task.is_decided = true;
        Ok(())
    }

    /// Tightens the relaxation for as long as it stays that small, and gives its distance from the start.
    fn relax(&mut self, most_positions: u64) -> Result<u64, Limit> {
        let roots: Vec<_> = self.starts.iter().map(|keys| keys[0]).collect();
        let nearest = |relaxed: &Relaxed<'_, C, W>| {
            roots
                .iter()
                .map(|&root| (relaxed.distance(root), root))
                .min()
        };
        while let Some(is_kept) = self.to_relax.clone()
            && let Some(relaxed) =
                Relaxed::new(self.board, is_kept, &roots, most_positions, &mut self.hands)?
        {
            self.to_relax =
                nearest(&relaxed).and_then(|(_, root)| relaxed.tighter(self.board, root));
            self.relaxed = Some(relaxed);
        }
        Ok(self
            .relaxed
            .as_ref()
            .and_then(nearest)
            .map_or(0, |(distance, _)| distance))
    }

    /// Searches breadth first under one bound after another, through only the positions that the relaxed distance leaves
    /// within it. That distance changes by at most one with a move, so all cheapest ways to such a position stay too.
    /// Returns undecided once this does not pay.
    fn search_within_bounds(&mut self, mut work: u64, mut growth: f64) -> Result<(), Limit> {
        let (board, is_forced) = (
            self.board.keeping(|_| true),
            self.task.method == Method::Relaxed,
        );
        let (mut share, mut last) = (POSITIONS_PER_TRY, None);
        loop {
            // For the tests, it grows slowly, so that every stage is used.
            let foreseen = self.relax(if is_forced {
                50 + work / 2
            } else {
                work / share
            })?;
            self.task.is_decided = foreseen == NEVER;
            let is_exact = self.to_relax.is_none();
            if foreseen == NEVER
                || !(is_exact || is_forced || growth.powf(foreseen as f64) >= LEAST_SAVING)
            {
                return Ok(());
            }
            self.task.raise_bound(foreseen);
            let (bound, Some(relaxed)) = (self.task.lower_bound, &self.relaxed) else {
                return Ok(());
            };
            let roots = self
                .starts
                .iter()
                .map(|keys| Entry::fresh(keys[0]))
                .collect();
            let mut layers = Layers::new(&board, roots, true, &mut self.hands)?;
            while layers.len() > 0 && layers.depth < bound {
                let left = bound - layers.depth - 1;
                let is_within = |key| relaxed.distance(key) <= left;
                let watch = Watch {
                    stops_at_goal: true,
                    keeps: Some(&is_within),
                    ..Watch::default()
                };
                if let Some(goal) = layers.advance(watch, &mut self.hands)? {
                    self.conclude(self.way_to(&layers, goal));
                    return Ok(());
                }
            }
            self.task.raise_bound(bound + 1);
            if let Some((before, _)) = last.filter(|&(_, was_foreseen)| was_foreseen == foreseen) {
                growth = layers.found as f64 / before as f64;
            }
            if is_forced && growth == 1.0 {
                return Ok(());
            }
            (work, share, last) = (
                work + layers.found,
                POSITIONS_PER_RELAXED,
                Some((layers.found, foreseen)),
            );
        }
    }
}
