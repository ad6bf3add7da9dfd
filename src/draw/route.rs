//! The route, over distances from the start as ever darker shades.

use super::Picture;
use super::scene::{DEPTHS, FLOOR, NEAR, RED, Scene, WALL};
use crate::route::{Distances, Plan, Route};
use crate::{Cell, Limits};

fn scene(route: &Route, plan: Option<&Plan>, moves: usize, distances: Option<Distances>) -> Scene {
    let span = distances.as_ref().map_or(1, |distances| distances.farthest() + 1);
    let mut scene =
        Scene::new(route.map.size(), |cell| match distances.as_ref().and_then(|distances| distances.get(cell)) {
            Some(distance) => NEAR + (distance * u64::from(DEPTHS) / span) as u8,
            None if route.map.is_free(cell) => FLOOR,
            None => WALL,
        });
    let (rows, cols) = route.map.size();
    let cells = plan.into_iter().flat_map(Plan::cells).skip_while(|&cell| cell == route.start);
    let way: Vec<Cell> = [route.start]
        .into_iter()
        .chain(cells.take(moves).take_while(|cell| cell.row < rows && cell.col < cols))
        .collect();
    scene.line(&way, RED);
    if Scene::is_detailed((rows, cols)) {
        scene.bars(way.iter().map(|&cell| [cell; 2]), RED, 0.3);
    }
    scene.star(route.target);
    scene.traveller(if moves == usize::MAX { route.start } else { way[way.len() - 1] });
    scene
}

impl Picture for (&Route, Option<&Plan>) {
    fn summary(&self) -> Scene {
        // On a board too large for that, the shades are left out.
        let limits = Limits::default().memory(256 << 20);
        let distances = self.0.map.distances(self.0.piece, Some(self.0.start), &limits).ok().and_then(Result::ok);
        scene(self.0, self.1, usize::MAX, distances)
    }

    fn moves(&self) -> usize {
        self.1.map_or(0, |plan| plan.cells().len().saturating_sub(1))
    }

    fn frame(&self, moves: usize) -> Scene {
        scene(self.0, self.1, moves, None)
    }
}
