//! Pictures of routes, over a map whose cells get darker with their distance from the start.

use super::Picture;
use super::palette::{BLUE_COUNT, FLOOR, LIGHTEST_BLUE, RED, WALL};
use super::scene::{Scene, Subject};
use crate::route::{Distances, Map, Plan, Position, Route};
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// On a larger board the distances would take longer than the route, so it is not shaded.
const MOST_SHADED_CELLS: usize = 1 << 26;

/// The diameter of the dot on each cell where the piece lands, in cells.
const LANDING_WIDTH: f64 = 0.3;

impl Route {
    /// The map with a route on it.
    pub fn picture<'a>(&self, plan: Option<&'a Plan>) -> Picture<'a> {
        Picture::new(RouteWithPlan {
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
        Picture::new(MapWithDistances {
            map: self,
            distances,
        })
    }
}

fn plain_map(map: &Map) -> Scene {
    Scene::new(
        map.size(),
        |cell| if map.is_free(cell) { FLOOR } else { WALL },
    )
}

fn shaded_map(map: &Map, distances: &Distances) -> Scene {
    let distance_count = distances.farthest() + 1;
    let mut scene = Scene::new(map.size(), |cell| match distances.get(cell) {
        Some(distance) => LIGHTEST_BLUE + (distance * u64::from(BLUE_COUNT) / distance_count) as u8,
        None if map.is_free(cell) => FLOOR,
        None => WALL,
    });
    if scene.is_detailed() {
        let (rows, cols) = map.size();
        for index in 0..rows * cols {
            let cell = Cell::at(index, cols);
            // The piece stands where the 0 would be written.
            if let Some(distance @ 1..) = distances.get(cell) {
                scene.distances.push((cell, distance));
            }
        }
    }
    scene
}

fn add_moves<I: Iterator<Item = Cell>>(
    scene: &mut Scene,
    visited: impl Fn() -> I,
    budget: &Budget,
) -> Result<(), Limit> {
    scene.line(&visited, RED, budget)?;
    if scene.is_detailed() {
        scene.dots(visited(), RED, LANDING_WIDTH);
    }
    Ok(())
}

struct RouteWithPlan<'a> {
    route: Route,
    plan: Option<&'a Plan>,
}

impl RouteWithPlan<'_> {
    /// The start, and the cell after each of that many moves, as far as they are on the map.
    fn visited(&self, moves: usize) -> impl Iterator<Item = Cell> {
        let (rows, cols) = self.route.map.size();
        let landings = self
            .plan
            .into_iter()
            .flat_map(|plan| self.route.moves_of(plan));
        let on_map = landings.take_while(move |cell| cell.row < rows && cell.col < cols);
        std::iter::once(self.route.start).chain(on_map.take(moves))
    }

    /// The shades are not essential, so a limit only leaves them out.
    fn distances(&self, budget: &Budget) -> Option<Distances> {
        let Route {
            map, piece, start, ..
        } = &self.route;
        let (rows, cols) = map.size();
        if rows * cols > MOST_SHADED_CELLS {
            return None;
        }
        map.distances(*piece, Some(*start), budget.limits)
            .ok()?
            .ok()
    }
}

impl Subject for RouteWithPlan<'_> {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        let mut scene = match self.distances(budget) {
            Some(distances) => shaded_map(&self.route.map, &distances),
            None => plain_map(&self.route.map),
        };
        add_moves(&mut scene, || self.visited(usize::MAX), budget)?;
        scene.star(self.route.target);
        scene.traveller(self.route.start);
        Ok(scene)
    }

    fn moves(&self) -> usize {
        self.plan.map_or(0, |plan| self.route.moves_of(plan).len())
    }

    fn frame(&self, moves: usize, budget: &Budget) -> Result<Scene, Limit> {
        let mut scene = plain_map(&self.route.map);
        add_moves(&mut scene, || self.visited(moves), budget)?;
        scene.star(self.route.target);
        scene.traveller(self.visited(moves).last().unwrap_or(self.route.start));
        Ok(scene)
    }
}

impl Subject for &Position {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        let rest = self.rest();
        let played = self.plan();
        let mut scene = plain_map(&rest.map);
        add_moves(&mut scene, || played.cells(), budget)?;
        scene.star(rest.target);
        scene.traveller(rest.start);
        Ok(scene)
    }
}

struct MapWithDistances<'a> {
    map: &'a Map,
    distances: &'a Distances,
}

impl Subject for MapWithDistances<'_> {
    fn summary(&self, _: &Budget) -> Result<Scene, Limit> {
        let mut scene = shaded_map(self.map, self.distances);
        scene.traveller(self.distances.start());
        Ok(scene)
    }

    fn unsolved(&self, _: &Budget) -> Result<Scene, Limit> {
        let mut scene = plain_map(self.map);
        scene.traveller(self.distances.start());
        Ok(scene)
    }
}
