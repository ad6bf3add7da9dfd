//! Pictures of caves: the explorer's walk as a line, with a numbered badge at each push.

use super::Picture;
use super::palette::{BLUE, FLOOR, STONE, WALL};
use super::scene::{Scene, Subject, is_detailed};
use crate::cave::{Cave, Plan, Position, Tile};
use crate::runtime::budget::Budget;
use crate::{Cell, Direction, Limit};

/// Numbers of more than three digits do not fit a badge.
const MOST_BADGES: usize = 999;

/// What a position keeps of each step that was played, in order to undo it.
const BYTES_PER_STEP: usize = 2;

impl Cave {
    /// The map with a plan on it, as far as that is legal.
    pub fn picture<'a>(&'a self, plan: Option<&'a Plan>) -> Picture<'a> {
        Picture::new(CaveWithPlan {
            cave: self,
            plan,
            emphasis: Emphasis::default(),
        })
    }

    /// The same with the rocks outside `core` faded, and the cells of `reach` shaded. Both are in
    /// reading order, as [`Self::solve_with_core`] and [`Self::reach`] give them.
    pub fn picture_core<'a>(
        &'a self,
        plan: Option<&'a Plan>,
        core: &'a [Cell],
        reach: &'a [Cell],
    ) -> Picture<'a> {
        let emphasis = Emphasis {
            core: Some(core),
            reach,
        };
        Picture::new(CaveWithPlan {
            cave: self,
            plan,
            emphasis,
        })
    }
}

impl Position {
    /// The rocks and the explorer where they are now.
    pub fn picture(&self) -> Picture<'_> {
        Picture::new(self)
    }
}

/// The parts of a cave that explain its answer.
#[derive(Clone, Copy, Default)]
struct Emphasis<'a> {
    core: Option<&'a [Cell]>,
    reach: &'a [Cell],
}

impl Emphasis<'_> {
    fn fades(&self, rock: Cell) -> bool {
        self.core
            .is_some_and(|core| core.binary_search(&rock).is_err())
    }
}

struct CaveWithPlan<'a> {
    cave: &'a Cave,
    plan: Option<&'a Plan>,
    emphasis: Emphasis<'a>,
}

/// The result of playing a plan up to its first illegal step.
struct PlayedSteps {
    position: Position,
    legal_steps: usize,
    /// The explorer's cells before and after each push that gets a badge.
    pushes: Vec<[Cell; 2]>,
}

impl CaveWithPlan<'_> {
    fn directions(&self) -> impl Iterator<Item = Direction> {
        let steps = self.plan.into_iter().flat_map(Plan::steps);
        steps.map(|(direction, _is_push)| direction)
    }

    fn replay(&self, most_steps: usize, budget: &Budget) -> Result<PlayedSteps, Limit> {
        let mut position = Position::new(self.cave);
        let mut legal_steps = 0;
        let mut pushes = Vec::new();
        for direction in self.directions().take(most_steps) {
            budget.check_at(legal_steps)?;
            let from = position.explorer();
            let cost_before = position.cost();
            if position.play(direction).is_err() {
                break;
            }
            if position.cost() > cost_before && pushes.len() < MOST_BADGES {
                pushes.push([from, position.explorer()]);
            }
            legal_steps += 1;
        }
        Ok(PlayedSteps {
            position,
            legal_steps,
            pushes,
        })
    }

    /// The explorer's cell at the start, and after each of that many legal steps.
    fn walk(&self, steps: usize) -> impl Iterator<Item = Cell> {
        let mut directions = self.directions().take(steps);
        std::iter::successors(Some(self.cave.explorer()), move |cell| {
            cell.shifted(directions.next()?.delta(), self.cave.size())
        })
    }

    fn bytes_to_replay(&self) -> usize {
        let (rows, cols) = self.cave.size();
        rows * cols + BYTES_PER_STEP * self.moves()
    }
}

fn add_rocks(scene: &mut Scene, position: &Position, emphasis: Emphasis<'_>) {
    let (rows, cols) = position.size();
    let cells = (0..rows * cols).map(|index| Cell::at(index, cols));
    let rocks = cells.filter(|&cell| position.tile(cell) == Some(Tile::Rock));
    let (faded, solid): (Vec<_>, Vec<_>) = rocks.partition(|&rock| emphasis.fades(rock));
    if !faded.is_empty() {
        scene.faded_rocks(&faded);
    }
    scene.rocks(&solid);
}

fn scene<I: Iterator<Item = Cell>>(
    position: &Position,
    walk: impl Fn() -> I,
    emphasis: Emphasis<'_>,
    budget: &Budget,
) -> Result<Scene, Limit> {
    let rocks_are_shapes = is_detailed(position.size());
    let mut scene = Scene::new(position.size(), |cell| match position.tile(cell) {
        Some(Tile::Wall) => WALL,
        Some(Tile::Rock) if !rocks_are_shapes && !emphasis.fades(cell) => STONE,
        _ => FLOOR,
    });
    scene.shade_region(emphasis.reach);
    if rocks_are_shapes {
        add_rocks(&mut scene, position, emphasis);
    }
    scene.line(walk, BLUE, budget)?;
    scene.star(position.treasure());
    scene.traveller(position.explorer());
    Ok(scene)
}

impl Subject for CaveWithPlan<'_> {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        let _memory = budget.reserve(self.bytes_to_replay())?;
        let PlayedSteps {
            legal_steps,
            pushes,
            ..
        } = self.replay(usize::MAX, budget)?;
        let start = Position::new(self.cave);
        let mut scene = scene(&start, || self.walk(legal_steps), self.emphasis, budget)?;
        for (number, [from, to]) in (1..).zip(pushes) {
            scene.badge(from, to, number);
        }
        Ok(scene)
    }

    fn moves(&self) -> usize {
        self.directions().count()
    }

    fn frame(&self, moves: usize, budget: &Budget) -> Result<Scene, Limit> {
        let _memory = budget.reserve(self.bytes_to_replay())?;
        let replay = self.replay(moves, budget)?;
        let walk = || self.walk(replay.legal_steps);
        scene(&replay.position, walk, Emphasis::default(), budget)
    }
}

impl Subject for &Position {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        scene(self, std::iter::empty, Emphasis::default(), budget)
    }
}
