//! The explorer's way, with numbered pushes.

use super::Picture;
use super::scene::{BLUE, FLOOR, STONE, Scene, WALL};
use crate::Cell;
use crate::cave::{Cave, Game, Plan, Tile};

/// The game after some steps, the cells visited, and the number of each step that was a push.
fn played<'a>(cave: &'a Cave, plan: Option<&Plan>, steps: usize) -> (Game<'a>, Vec<Cell>, Vec<usize>) {
    let mut game = Game::new(cave);
    let (mut way, mut pushes) = (vec![game.explorer], Vec::new());
    for (direction, _) in plan.into_iter().flat_map(Plan::steps).take(steps) {
        let Ok(is_push) = game.step(direction) else { break };
        pushes.extend(is_push.then_some(way.len()));
        way.push(game.explorer);
    }
    (game, way, pushes)
}

fn scene(cave: &Cave, game: &Game<'_>, way: &[Cell]) -> Scene {
    let ((rows, cols), is_detailed) = (cave.size(), Scene::is_detailed(cave.size()));
    let mut scene = Scene::new(cave.size(), |cell| match game.tile(cell) {
        Tile::Wall => WALL,
        Tile::Rock if !is_detailed => STONE,
        _ => FLOOR,
    });
    let cells = (0..if is_detailed { rows * cols } else { 0 }).map(|index| Cell::at(index, cols));
    cells.filter(|&cell| game.tile(cell) == Tile::Rock).for_each(|cell| scene.rock(cell));
    scene.line(way, BLUE);
    scene.star(cave.treasure());
    scene.traveller(game.explorer);
    scene
}

impl Picture for (&Cave, Option<&Plan>) {
    fn summary(&self) -> Scene {
        let (_, way, pushes) = played(self.0, self.1, usize::MAX);
        let mut scene = scene(self.0, &Game::new(self.0), &way);
        (1..1000).zip(pushes).for_each(|(number, step)| scene.badge(way[step - 1], way[step], number));
        scene
    }

    fn moves(&self) -> usize {
        self.1.map_or(0, |plan| plan.steps().count())
    }

    fn frame(&self, moves: usize) -> Scene {
        let (game, way, _) = played(self.0, self.1, moves);
        scene(self.0, &game, &way)
    }
}
