//! Makes caves with a proven answer: at random, or by hill-climbing towards a wish.

use std::time::Duration;

use fastrand::Rng;

use super::placement::Placement;
use super::solve::{Approach, Attempt};
use super::why::answer;
use super::{Cave, Tile};
use crate::budget::Budget;
use crate::crew::Crew;
use crate::grid::check_size;
use crate::{Cell, InputError, Limit, Limits};

/// Maps tried side by side. It does not depend on the threads, so neither does the result.
const BROOD: u64 = 16;

/// Generations in a row without gain, after which the climb starts again from random maps.
const PATIENCE: u64 = 400;

/// What a made cave should be like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wish {
    /// The first random map, whatever its answer.
    #[default]
    Any,
    /// Exactly this many pushes.
    Exactly(u64),
    /// This many pushes or more.
    AtLeast(u64),
    /// No plan, although the first-entry bound does not show that.
    Impossible,
    /// As many pushes as can be had in the time.
    MostPushes,
    /// As much work for the solver as can be had in the time, in the easiest of the map's eight orientations.
    Hardest,
}

/// How to make a cave. With one version of gridwit, the same recipe gives the same maps in the same order.
///
/// ```
/// use gridwit::cave::{Recipe, Wish};
/// let made = Recipe::new(8, 8)?.wish(Wish::Exactly(6)).seed(1).make(&Default::default())?;
/// assert_eq!(made.pushes, Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    size: (usize, usize),
    walls: f64,
    rocks: f64,
    wish: Wish,
    seed: u64,
    generations: Option<u64>,
    strips: bool,
}

/// A cave with its proven answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// The map.
    pub cave: Cave,
    /// Its fewest pushes; `None` if it is impossible.
    pub pushes: Option<u64>,
    /// Whether it meets the wish. If not, it is the nearest map found.
    pub meets_wish: bool,
    /// Whether every rock is proven to affect the answer.
    pub is_stripped: bool,
    /// The generations that were finished. Given to [`Recipe::generations`], they make this map again.
    pub generations: u64,
}

#[derive(Clone)]
struct Candidate {
    cave: Cave,
    pushes: Option<u64>,
    steps: u64,
    is_plainly_impossible: bool,
}

impl Recipe {
    /// A recipe for any map of this size, with 10% walls, 38% rocks and seed 0.
    pub fn new(rows: usize, cols: usize) -> Result<Self, InputError> {
        check_size(rows, cols, Cave::MAX_CELLS).map_err(InputError::new)?;
        if rows * cols < 2 {
            return Err(InputError::new("a cave needs at least two cells"));
        }
        Ok(Self {
            size: (rows, cols),
            walls: 0.1,
            rocks: 0.38,
            wish: Wish::Any,
            seed: 0,
            generations: None,
            strips: false,
        })
    }

    /// Sets the chances that a cell is a wall or a rock. Climbing towards a wish may drift from them.
    pub fn densities(self, walls: f64, rocks: f64) -> Result<Self, InputError> {
        if !(walls >= 0.0 && rocks >= 0.0 && walls + rocks <= 1.0) {
            return Err(InputError::new("the shares of walls and rocks must be 0 or more, and at most 1 together"));
        }
        Ok(Self { walls, rocks, ..self })
    }

    /// Sets what the map should be like.
    #[must_use]
    pub fn wish(self, wish: Wish) -> Self {
        Self { wish, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops after this many generations of 16 maps. With neither this nor a time limit, it stops after 2,000.
    #[must_use]
    pub fn generations(self, count: u64) -> Self {
        Self { generations: Some(count.max(1)), ..self }
    }

    /// Takes away the rocks that do not affect the answer, in the last fifth of the time at the latest.
    #[must_use]
    pub fn strip(self, strips: bool) -> Self {
        Self { strips, ..self }
    }

    /// Makes a cave. It fails only if a limit is reached before any map has a proven answer.
    pub fn make(&self, limits: &Limits) -> Result<Made, Limit> {
        let budget = Budget::new(limits);
        let climbing_time = limits.time.map(|time| if self.strips { time / 5 * 4 } else { time });
        let (mut best, generations) = if self.wish == Wish::Any {
            (judge(self.random_cave(&mut self.rng(0)), &budget, limits.thread_count(), u64::MAX)?, 1)
        } else {
            self.climb(&Limits::clone(limits).time(climbing_time.unwrap_or(Duration::MAX)))?
        };
        let is_stripped = self.strips && best.cave.strip(best.pushes, &budget).is_ok();
        let meets_wish = self.is_met(&best)
            || (self.wish == Wish::MostPushes && best.pushes.is_some())
            || self.wish == Wish::Hardest;
        Ok(Made { cave: best.cave, pushes: best.pushes, meets_wish, is_stripped, generations })
    }

    fn climb(&self, limits: &Limits) -> Result<(Candidate, u64), Limit> {
        let budget = Budget::new(limits);
        let _memory = budget.claim(self.size.0 * self.size.1 * (BROOD as usize + 2))?;
        let most = self.generations.unwrap_or(if limits.time == Some(Duration::MAX) { 2_000 } else { u64::MAX });
        let crew = Crew::new(limits.thread_count());
        let (mut best, mut parent): (Option<Candidate>, Option<Candidate>) = (None, None);
        let (mut generation, mut stale, mut ending) = (0, 0, Limit::Time);
        while generation < most && !best.as_ref().is_some_and(|best| self.is_met(best)) {
            // A child far harder than its parent is given up, lest it take all the time.
            let most_steps = parent.as_ref().map_or(100_000 << stale.min(30), |parent| 100_000 + 4 * parent.steps);
            let child = |number: u64| {
                let rng = &mut self.rng(generation * BROOD + number);
                let cave = match &parent {
                    Some(parent) => mutate(parent.cave.clone(), rng),
                    None => self.random_cave(rng),
                };
                match self.wish {
                    Wish::Hardest => {
                        judge_turned(cave, &budget, parent.as_ref().map_or(0, |parent| parent.steps), most_steps)
                    }
                    _ => judge(cave, &budget, 1, most_steps),
                }
            };
            let brood = crew.map((0..BROOD).collect(), child);
            let out_of_memory =
                brood.iter().filter_map(|child| child.as_ref().err()).find(|limit| **limit != Limit::Time).copied();
            if let Some(limit) = budget.check().err().or(out_of_memory) {
                ending = limit;
                // A generation cut short depends on luck, so it counts only if there is nothing else.
                best = best.or_else(|| brood.into_iter().flatten().max_by_key(|child| self.score(child)));
                break;
            }
            generation += 1;
            stale += 1;
            let score = |candidate: &Option<Candidate>| candidate.as_ref().map(|candidate| self.score(candidate));
            // An equal child replaces its parent, so that the climb drifts across plateaus.
            let fittest = brood.into_iter().flatten().max_by_key(|child| self.score(child));
            if score(&fittest) > score(&parent) {
                stale = 0;
            }
            if score(&fittest) > score(&best) {
                best.clone_from(&fittest);
            }
            if score(&fittest) >= score(&parent) {
                parent = fittest;
            }
            if parent
                .as_ref()
                .is_some_and(|parent| stale > PATIENCE || parent.is_plainly_impossible && stale > PATIENCE / 20)
            {
                (parent, stale) = (None, 0);
            }
        }
        best.map(|best| (best, generation)).ok_or(ending)
    }

    fn rng(&self, number: u64) -> Rng {
        Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!number).u64(..))
    }

    /// The explorer and the treasure are in opposite corners.
    fn random_cave(&self, rng: &mut Rng) -> Cave {
        let (rows, cols) = self.size;
        let draw = |_| match rng.f64() {
            chance if chance < self.walls => Tile::Wall,
            chance if chance < self.walls + self.rocks => Tile::Rock,
            _ => Tile::Floor,
        };
        let mut tiles: Vec<Tile> = (0..rows * cols).map(draw).collect();
        let (explorer, treasure) = (Cell::new(rows - 1, 0), Cell::new(0, cols - 1));
        tiles[explorer.index(cols)] = Tile::Explorer;
        tiles[treasure.index(cols)] = Tile::Treasure;
        Cave { cols, tiles, explorer, treasure }
    }

    fn is_met(&self, candidate: &Candidate) -> bool {
        match self.wish {
            Wish::Any => true,
            Wish::Exactly(pushes) => candidate.pushes == Some(pushes),
            Wish::AtLeast(pushes) => candidate.pushes >= Some(pushes),
            Wish::Impossible => candidate.pushes.is_none() && !candidate.is_plainly_impossible,
            Wish::MostPushes | Wish::Hardest => false,
        }
    }

    /// Higher is nearer to the wish. Impossible maps lie next to those with many pushes.
    fn score(&self, candidate: &Candidate) -> (bool, Option<u64>) {
        let nearness = match self.wish {
            Wish::Exactly(wanted) => candidate.pushes.map(|pushes| u64::MAX - pushes.abs_diff(wanted)),
            Wish::Hardest => Some(candidate.steps),
            Wish::Impossible if self.is_met(candidate) => Some(candidate.steps),
            _ => candidate.pushes,
        };
        (self.is_met(candidate), nearness)
    }
}

fn judge(cave: Cave, budget: &Budget, threads: usize, most_steps: u64) -> Result<Candidate, Limit> {
    let Attempt { verdict, effort, is_plainly_impossible, .. } =
        Attempt::new(&cave, budget, Approach { most_steps, ..Approach::new(threads) });
    Ok(Candidate { cave, pushes: answer(&verdict)?, steps: effort.steps(), is_plainly_impossible })
}

/// Gives a map the steps of its easiest orientation, or of the first one that takes fewer than `steps_to_beat`.
fn judge_turned(cave: Cave, budget: &Budget, steps_to_beat: u64, most_steps: u64) -> Result<Candidate, Limit> {
    let mut easiest = judge(cave, budget, 1, most_steps)?;
    for symmetry in 1..Placement::SYMMETRIES {
        if easiest.steps < steps_to_beat {
            break;
        }
        match judge(turned(&easiest.cave, symmetry), budget, 1, easiest.steps) {
            Ok(other) => easiest.steps = easiest.steps.min(other.steps),
            // It takes more steps than the easiest so far.
            Err(Limit::Time) => budget.check()?,
            Err(limit) => return Err(limit),
        }
    }
    Ok(easiest)
}

fn turned(cave: &Cave, symmetry: u8) -> Cave {
    let placement = Placement { corner: Cell::new(0, 0), size: cave.size(), symmetry };
    let (_, cols) = placement.image_size();
    let tile = |index| cave.tiles[placement.original(Cell::at(index, cols)).index(cave.cols)];
    let image = |cell| placement.image(cell).expect("the rectangle is the whole map");
    let tiles = (0..cave.tiles.len()).map(tile).collect();
    Cave { cols, tiles, explorer: image(cave.explorer), treasure: image(cave.treasure) }
}

/// Changes a few cells near one another.
fn mutate(mut cave: Cave, rng: &mut Rng) -> Cave {
    let (size, cols) = (cave.size(), cave.cols);
    let mut cell = Cell::at(rng.u32(..cave.tiles.len() as u32) as usize, cols);
    for _ in 0..rng.u32(1..=3) {
        let near = cell.shifted((rng.i32(-1..=1) as isize, rng.i32(-1..=1) as isize), size).unwrap_or(cell);
        let (here, there) = (cell.index(cols), near.index(cols));
        match (cave.tiles[here], rng.u32(..8)) {
            (Tile::Explorer | Tile::Treasure, _) | (_, 0..2) => cave.tiles.swap(here, there),
            (Tile::Floor | Tile::Rock, 2) => cave.tiles[here] = Tile::Wall,
            (Tile::Floor, _) | (Tile::Wall, 2..5) => cave.tiles[here] = Tile::Rock,
            _ => cave.tiles[here] = Tile::Floor,
        }
        for moved in [cell, near] {
            match cave.tiles[moved.index(cols)] {
                Tile::Explorer => cave.explorer = moved,
                Tile::Treasure => cave.treasure = moved,
                _ => {}
            }
        }
        cell = near;
    }
    cave
}
