//! The explorer's way, with numbered pushes.

use super::Picture;
use super::scene::{BLUE, FLOOR, STONE, Scene, Subject, WALL, is_detailed};
use crate::cave::{Cave, Plan, Position, Tile};
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// Numbers of more digits do not fit a badge.
const MOST_BADGES: usize = 999;

impl Cave {
    /// The map with a plan on it, as far as that is legal.
    pub fn picture<'a>(&'a self, plan: Option<&'a Plan>) -> Picture<'a> {
        Picture::new(Played {
            cave: self,
            plan,
            why: Why::default(),
        })
    }

    /// The same with the rocks outside `core` faded, and the cells of `reach` shaded. Both are in reading order, as
    /// [`Self::solve_with_core`] and [`Self::reach`] give them.
    pub fn picture_core<'a>(
        &'a self,
        plan: Option<&'a Plan>,
        core: &'a [Cell],
        reach: &'a [Cell],
    ) -> Picture<'a> {
        Picture::new(Played {
            cave: self,
            plan,
            why: Why {
                core: Some(core),
                reach,
            },
        })
    }
}

impl Position {
    /// The rocks and the explorer where they are now.
    pub fn picture(&self) -> Picture<'_> {
        Picture::new(self)
    }
}

struct Played<'a> {
    cave: &'a Cave,
    plan: Option<&'a Plan>,
    why: Why<'a>,
}

#[derive(Clone, Copy, Default)]
struct Why<'a> {
    core: Option<&'a [Cell]>,
    reach: &'a [Cell],
}

impl Played<'_> {
    /// The position after some steps, how many of them were legal, and from where to where the first pushes went.
    fn after(
        &self,
        steps: usize,
        budget: &Budget,
    ) -> Result<(Position, usize, Vec<[Cell; 2]>), Limit> {
        let (mut position, mut legal, mut pushes) = (Position::new(self.cave), 0, Vec::new());
        for (direction, _) in self.plan.into_iter().flat_map(Plan::steps).take(steps) {
            budget.check_at(legal)?;
            let from = position.explorer();
            if position.play(direction).is_err() {
                break;
            } else if position.cost() > pushes.len() as u64 && pushes.len() < MOST_BADGES {
                pushes.push([from, position.explorer()]);
            }
            legal += 1;
        }
        Ok((position, legal, pushes))
    }

    /// The start, and the cells of that many legal steps.
    fn way(&self, steps: usize) -> impl Iterator<Item = Cell> {
        let mut steps = self.plan.into_iter().flat_map(Plan::steps).take(steps);
        std::iter::successors(Some(self.cave.explorer()), move |cell| {
            cell.shifted(steps.next()?.0.delta(), self.cave.size())
        })
    }

    fn bytes(&self) -> usize {
        self.cave.size().0 * self.cave.size().1 + 2 * self.moves()
    }
}

fn scene<I: Iterator<Item = Cell>>(
    position: &Position,
    way: impl Fn() -> I,
    why: Why<'_>,
    budget: &Budget,
) -> Result<Scene, Limit> {
    let ((rows, cols), is_detailed) = (position.size(), is_detailed(position.size()));
    let matters = |cell: &Cell| why.core.is_none_or(|core| core.binary_search(cell).is_ok());
    let mut scene = Scene::new((rows, cols), |cell| match position.tile(cell) {
        Some(Tile::Wall) => WALL,
        Some(Tile::Rock) if !is_detailed && matters(&cell) => STONE,
        _ => FLOOR,
    });
    scene.shade_region(why.reach);
    if is_detailed {
        let cells = (0..rows * cols).map(|index| Cell::at(index, cols));
        let (core, idle): (Vec<_>, Vec<_>) = cells
            .filter(|&cell| position.tile(cell) == Some(Tile::Rock))
            .partition(matters);
        if !idle.is_empty() {
            scene.faded_rocks(idle.into_iter());
        }
        scene.rocks(core.into_iter());
    }
    scene.line(way, BLUE, budget)?;
    scene.star(position.treasure());
    scene.traveller(position.explorer());
    Ok(scene)
}

impl Subject for Played<'_> {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        let _memory = budget.reserve(self.bytes())?;
        let (legal, pushes) = self
            .after(usize::MAX, budget)
            .map(|(_, legal, pushes)| (legal, pushes))?;
        let mut scene = scene(
            &Position::new(self.cave),
            || self.way(legal),
            self.why,
            budget,
        )?;
        (1..)
            .zip(pushes)
            .for_each(|(number, [from, to])| scene.badge(from, to, number));
        Ok(scene)
    }

    fn moves(&self) -> usize {
        self.plan.map_or(0, |plan| plan.steps().count())
    }

    fn frame(&self, moves: usize, budget: &Budget) -> Result<Scene, Limit> {
        let _memory = budget.reserve(self.bytes())?;
        let (position, legal, _) = self.after(moves, budget)?;
        scene(&position, || self.way(legal), Why::default(), budget)
    }
}

impl Subject for &Position {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        scene(self, std::iter::empty, Why::default(), budget)
    }
}
