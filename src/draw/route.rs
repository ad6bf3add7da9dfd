//! The route, over distances from the start as ever darker shades.

use super::Picture;
use super::scene::{DEPTHS, FLOOR, NEAR, RED, Scene, Subject, WALL};
use crate::route::{Distances, Map, Plan, Position, Route};
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// On a larger board the shades would take longer than the route, and are left out.
const MOST_SHADED_CELLS: usize = 1 << 26;

impl Route {
    /// The map with a route on it.
    pub fn picture<'a>(&self, plan: Option<&'a Plan>) -> Picture<'a> {
        Picture::new(Travelled {
            route: self.clone(),
            plan,
        })
    }
}

impl Position {
    /// The piece where it is now, with the way that it came.
    pub fn picture(&self) -> Picture<'_> {
        Picture::new(self)
    }
}

impl Map {
    /// The map, shaded by distances that were found on it.
    pub fn picture_distances<'a>(&'a self, distances: &'a Distances) -> Picture<'a> {
        Picture::new((self, distances))
    }
}

fn ground(map: &Map, distances: Option<&Distances>) -> Scene {
    let span = distances.map_or(1, |distances| distances.farthest() + 1);
    let mut scene = Scene::new(map.size(), |cell| {
        match distances.and_then(|distances| distances.get(cell)) {
            Some(distance) => NEAR + (distance * u64::from(DEPTHS) / span) as u8,
            None if map.is_free(cell) => FLOOR,
            None => WALL,
        }
    });
    if let Some(distances) = distances.filter(|_| scene.is_detailed()) {
        let (rows, cols) = map.size();
        let cells = (0..rows * cols).map(|index| Cell::at(index, cols));
        // The piece stands where the 0 would.
        scene.distances = cells
            .filter_map(|cell| Some((cell, distances.get(cell).filter(|&moves| moves > 0)?)))
            .collect();
    }
    scene
}

fn add_way<I: Iterator<Item = Cell>>(
    scene: &mut Scene,
    way: impl Fn() -> I,
    budget: &Budget,
) -> Result<(), Limit> {
    scene.line(&way, RED, budget)?;
    if scene.is_detailed() {
        scene.bars(way().map(|cell| [cell; 2]), RED, 0.3);
    }
    Ok(())
}

struct Travelled<'a> {
    route: Route,
    plan: Option<&'a Plan>,
}

impl Travelled<'_> {
    /// The start, and the cells of that many moves, as far as they are on the map.
    fn way(&self, moves: usize) -> impl Iterator<Item = Cell> {
        let cells = self
            .plan
            .into_iter()
            .flat_map(|plan| self.route.moves_of(plan))
            .take(moves);
        [self.route.start]
            .into_iter()
            .chain(cells.map_while(|cell| cell.shifted((0, 0), self.route.map.size())))
    }

    fn scene(
        &self,
        mut scene: Scene,
        moves: usize,
        traveller: Cell,
        budget: &Budget,
    ) -> Result<Scene, Limit> {
        add_way(&mut scene, || self.way(moves), budget)?;
        scene.star(self.route.target);
        scene.traveller(traveller);
        Ok(scene)
    }
}

impl Subject for Travelled<'_> {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        let Route {
            map, piece, start, ..
        } = &self.route;
        let is_shaded = map.size().0 * map.size().1 <= MOST_SHADED_CELLS;
        // The shades are a nicety, so a limit only leaves them out.
        let distances = is_shaded
            .then(|| {
                map.distances(*piece, Some(*start), budget.limits)
                    .ok()?
                    .ok()
            })
            .flatten();
        self.scene(ground(map, distances.as_ref()), usize::MAX, *start, budget)
    }

    fn moves(&self) -> usize {
        self.plan.map_or(0, |plan| self.route.moves_of(plan).len())
    }

    fn frame(&self, moves: usize, budget: &Budget) -> Result<Scene, Limit> {
        self.scene(
            ground(&self.route.map, None),
            moves,
            self.way(moves).last().unwrap_or(self.route.start),
            budget,
        )
    }
}

impl Subject for &Position {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        let (rest, plan) = (self.rest(), self.plan());
        let mut scene = ground(&rest.map, None);
        add_way(&mut scene, || plan.cells(), budget)?;
        scene.star(rest.target);
        scene.traveller(rest.start);
        Ok(scene)
    }
}

impl Subject for (&Map, &Distances) {
    fn summary(&self, _: &Budget) -> Result<Scene, Limit> {
        let mut scene = ground(self.0, Some(self.1));
        scene.traveller(self.1.start());
        Ok(scene)
    }

    fn unsolved(&self, _: &Budget) -> Result<Scene, Limit> {
        let mut scene = ground(self.0, None);
        scene.traveller(self.1.start());
        Ok(scene)
    }
}
