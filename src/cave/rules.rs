//! The rules of the cave, stated once and plainly.

use super::{Cave, Plan, Tile};
use crate::{Cell, Direction, PlanError};

/// A cave in play.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Game<'a> {
    cave: &'a Cave,
    rocks: Vec<bool>,
    pub explorer: Cell,
}

impl<'a> Game<'a> {
    pub fn new(cave: &'a Cave) -> Self {
        Self { cave, rocks: cave.tiles.iter().map(|&tile| tile == Tile::Rock).collect(), explorer: cave.explorer }
    }

    pub fn is_won(&self) -> bool {
        self.explorer == self.cave.treasure
    }

    /// What a cell of the map holds now. The explorer hides the treasure.
    pub fn tile(&self, cell: Cell) -> Tile {
        let index = cell.index(self.cave.cols);
        match self.cave.tiles[index] {
            _ if cell == self.explorer => Tile::Explorer,
            _ if self.rocks[index] => Tile::Rock,
            Tile::Explorer | Tile::Rock => Tile::Floor,
            fixed => fixed,
        }
    }

    /// Takes a step and says whether it was a push. An illegal step changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<bool, &'static str> {
        let (size, cols) = (self.cave.size(), self.cave.cols);
        let to = self.explorer.shifted(direction.delta(), size).ok_or("the explorer would leave the map")?;
        let is_push = match self.tile(to) {
            Tile::Wall => return Err("a wall is in the way"),
            tile => tile == Tile::Rock,
        };
        if is_push {
            let landing = to.shifted(direction.delta(), size).ok_or("the rock would leave the map")?;
            match self.tile(landing) {
                Tile::Wall => return Err("a wall is behind the rock"),
                Tile::Rock => return Err("another rock is behind the rock"),
                Tile::Treasure => return Err("the rock would cover the treasure"),
                Tile::Floor | Tile::Explorer => {}
            }
            self.rocks.swap(to.index(cols), landing.index(cols));
        }
        self.explorer = to;
        Ok(is_push)
    }
}

impl Cave {
    /// Plays `plan` by the rules, and gives its number of pushes if it ends on the treasure.
    ///
    /// A plan that marks any push with a capital must mark them all.
    pub fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        let marks_pushes = plan.steps().any(|(_, is_marked)| is_marked);
        let (mut game, mut pushes) = (Game::new(self), 0);
        for (number, (direction, is_marked)) in (1..).zip(plan.steps()) {
            let from = game.explorer;
            let reason = match game.step(direction) {
                Err(reason) => reason,
                Ok(false) if is_marked => "a capital marks a push, but no rock is there",
                Ok(true) if marks_pushes && !is_marked => {
                    "it pushes a rock, but is not a capital like the other pushes"
                }
                Ok(is_push) => {
                    pushes += u64::from(is_push);
                    continue;
                }
            };
            return Err(PlanError::Illegal { number, reason: format!("{} from {from}: {reason}", direction.letter()) });
        }
        if !game.is_won() {
            let reason = format!("the explorer is at {} and the treasure at {}", game.explorer, self.treasure);
            return Err(PlanError::Unfinished { reason });
        }
        Ok(pushes)
    }
}
