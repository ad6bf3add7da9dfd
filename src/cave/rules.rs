//! The rules of the cave, stated once and plainly.

use crate::cave::{Cave, Plan, Tile};
use crate::{Cell, Direction, PlanError};

/// A cave in play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Game {
    cols: usize,
    /// Without the explorer.
    ground: Vec<Tile>,
    pub explorer: Cell,
    pub treasure: Cell,
}

impl Game {
    pub fn new(cave: &Cave) -> Self {
        let mut ground = cave.tiles.clone();
        ground[cave.explorer.index(cave.cols)] = Tile::Floor;
        Self {
            cols: cave.cols,
            ground,
            explorer: cave.explorer,
            treasure: cave.treasure,
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.ground.len() / self.cols, self.cols)
    }

    pub fn is_won(&self) -> bool {
        self.explorer == self.treasure
    }

    /// What a cell of the map holds now. The explorer hides the treasure.
    pub fn tile(&self, cell: Cell) -> Tile {
        if cell == self.explorer {
            Tile::Explorer
        } else {
            self.ground[cell.index(self.cols)]
        }
    }

    /// The cave that starts here; `None` if the game is won, for no cave starts so.
    pub fn to_cave(&self) -> Option<Cave> {
        let mut tiles = self.ground.clone();
        tiles[self.explorer.index(self.cols)] = Tile::Explorer;
        (!self.is_won()).then_some(Cave {
            cols: self.cols,
            tiles,
            explorer: self.explorer,
            treasure: self.treasure,
        })
    }

    /// Where a step takes the explorer, and the rock if it pushes one.
    pub fn try_step(&self, direction: Direction) -> Result<(Cell, Option<Cell>), &'static str> {
        let to = self
            .explorer
            .shifted(direction.delta(), self.size())
            .ok_or("the explorer would leave the map")?;
        match self.tile(to) {
            Tile::Wall => return Err("a wall is in the way"),
            Tile::Rock => {}
            _ => return Ok((to, None)),
        }
        let landing = to
            .shifted(direction.delta(), self.size())
            .ok_or("the rock would leave the map")?;
        match self.tile(landing) {
            Tile::Wall => Err("a wall is behind the rock"),
            Tile::Rock => Err("another rock is behind the rock"),
            Tile::Treasure => Err("the rock would cover the treasure"),
            Tile::Floor | Tile::Explorer => Ok((to, Some(landing))),
        }
    }

    /// Takes a step and says whether it was a push. An illegal step changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<bool, &'static str> {
        let (to, landing) = self.try_step(direction)?;
        if let Some(landing) = landing {
            self.ground
                .swap(to.index(self.cols), landing.index(self.cols));
        }
        self.explorer = to;
        Ok(landing.is_some())
    }

    /// The cells that can be walked to, the explorer's own first.
    fn region(&self) -> Vec<Cell> {
        let (mut region, mut is_seen, mut next) =
            (vec![self.explorer], vec![false; self.ground.len()], 0);
        is_seen[self.explorer.index(self.cols)] = true;
        while let Some(&cell) = region.get(next) {
            let neighbours = Direction::ALL
                .iter()
                .filter_map(|direction| cell.shifted(direction.delta(), self.size()));
            let open = neighbours.filter(|&to| !matches!(self.tile(to), Tile::Wall | Tile::Rock));
            region.extend(
                open.filter(|to| !std::mem::replace(&mut is_seen[to.index(self.cols)], true)),
            );
            next += 1;
        }
        region
    }

    /// The same game for all that differ only by a walk: the explorer is on the treasure, or else as early as can be.
    pub fn settled(self) -> Self {
        let explorer = self
            .region()
            .into_iter()
            .min_by_key(|&cell| (cell != self.treasure, cell));
        Self {
            explorer: explorer.unwrap_or(self.explorer),
            ..self
        }
    }

    /// The settled game after each push that can be walked to.
    pub fn after_each_push(&self) -> impl Iterator<Item = Self> + use<> {
        let mut game = self.clone();
        let steps = self
            .region()
            .into_iter()
            .flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)));
        steps.filter_map(move |(cell, direction)| {
            game.explorer = cell;
            game.try_step(direction).ok()?.1?;
            let mut after = game.clone();
            after.step(direction).ok().map(|_| after.settled())
        })
    }

    /// Takes back the last step, which went that way.
    pub fn step_back(&mut self, direction: Direction, was_push: bool) {
        let beside = |direction: Direction| self.explorer.shifted(direction.delta(), self.size());
        let (ahead, behind) = (beside(direction), beside(direction.opposite()));
        if let Some(rock) = ahead.filter(|_| was_push) {
            self.ground
                .swap(rock.index(self.cols), self.explorer.index(self.cols));
        }
        self.explorer = behind.expect("the explorer came from there");
    }
}

pub(super) fn illegal(number: usize, from: Cell, direction: Direction, reason: &str) -> PlanError {
    PlanError::Illegal {
        number,
        reason: format!("{} from {from}: {reason}", direction.letter()),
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
            return Err(illegal(number, from, direction, reason));
        }
        if !game.is_won() {
            let reason = format!(
                "the explorer is at {} and the treasure at {}",
                game.explorer, self.treasure
            );
            return Err(PlanError::Unfinished { reason });
        }
        Ok(pushes)
    }
}
