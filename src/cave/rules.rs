//! The rules of the cave, stated once and plainly.
//!
//! The searches have faster forms of their own. Every plan that they find is replayed here before
//! it is returned.

use crate::cave::plan::Plan;
use crate::cave::puzzle::{Cave, Tile};
use crate::grid::Size;
use crate::{Cell, Direction, PlanError};

/// A cave in play: where the rocks and the explorer are now. Unlike the public `Position`, it does
/// not remember how they got there, so two games can be compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Game {
    cols: usize,
    /// The tiles in reading order, without the explorer.
    tiles: Vec<Tile>,
    pub explorer: Cell,
    pub treasure: Cell,
}

/// What a step that the rules allow would do.
pub(super) struct LegalStep {
    /// Where the explorer comes to.
    pub to: Cell,
    /// Where the rock comes to, if the step is a push.
    pub landing: Option<Cell>,
}

impl Game {
    pub fn new(cave: &Cave) -> Self {
        let mut tiles = cave.tiles.clone();
        tiles[cave.explorer.index(cave.cols)] = Tile::Floor;
        Self {
            cols: cave.cols,
            tiles,
            explorer: cave.explorer,
            treasure: cave.treasure,
        }
    }

    pub fn size(&self) -> Size {
        (self.tiles.len() / self.cols, self.cols)
    }

    pub fn is_won(&self) -> bool {
        self.explorer == self.treasure
    }

    /// What a cell of the map holds now. The explorer hides the treasure.
    pub fn tile(&self, cell: Cell) -> Tile {
        if cell == self.explorer {
            Tile::Explorer
        } else {
            self.tiles[cell.index(self.cols)]
        }
    }

    /// The cave that starts here; `None` if the game is won, since no cave starts on its treasure.
    pub fn to_cave(&self) -> Option<Cave> {
        if self.is_won() {
            return None;
        }
        let mut tiles = self.tiles.clone();
        tiles[self.explorer.index(self.cols)] = Tile::Explorer;
        Some(Cave {
            cols: self.cols,
            tiles,
            explorer: self.explorer,
            treasure: self.treasure,
        })
    }

    /// What a step would do, or why it is illegal. This function is the whole of the rules.
    pub fn try_step(&self, direction: Direction) -> Result<LegalStep, &'static str> {
        let to = self
            .neighbour(self.explorer, direction)
            .ok_or("the explorer would leave the map")?;
        match self.tile(to) {
            Tile::Wall => return Err("a wall is in the way"),
            Tile::Rock => {}
            _ => return Ok(LegalStep { to, landing: None }),
        }
        let landing = self
            .neighbour(to, direction)
            .ok_or("the rock would leave the map")?;
        match self.tile(landing) {
            Tile::Wall => Err("a wall is behind the rock"),
            Tile::Rock => Err("another rock is behind the rock"),
            Tile::Treasure => Err("the rock would cover the treasure"),
            Tile::Floor | Tile::Explorer => Ok(LegalStep {
                to,
                landing: Some(landing),
            }),
        }
    }

    /// Takes a step and says whether it was a push. An illegal step changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<bool, &'static str> {
        let LegalStep { to, landing } = self.try_step(direction)?;
        if let Some(landing) = landing {
            self.move_rock(to, landing);
        }
        self.explorer = to;
        Ok(landing.is_some())
    }

    /// Takes back the last step, which went in that direction.
    pub fn step_back(&mut self, direction: Direction, was_push: bool) {
        if was_push {
            let rock = self.neighbour(self.explorer, direction);
            self.move_rock(rock.expect("the rock landed there"), self.explorer);
        }
        self.explorer = self
            .neighbour(self.explorer, direction.opposite())
            .expect("the explorer came from there");
    }

    /// The canonical form of the game: all games that differ only by a walk have the same one. The
    /// explorer is on the treasure if it can walk there, and otherwise on the first cell in reading
    /// order that it can walk to.
    pub fn canonical(mut self) -> Self {
        let region = self.walkable_cells();
        if region.contains(&self.treasure) {
            self.explorer = self.treasure;
        } else if let Some(&first) = region.iter().min() {
            self.explorer = first;
        }
        self
    }

    /// The canonical form of the game after each push that the explorer can walk to.
    pub fn after_each_push(&self) -> impl Iterator<Item = Self> + use<> {
        let steps = self
            .walkable_cells()
            .into_iter()
            .flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)));
        let mut before = self.clone();
        steps.filter_map(move |(cell, direction)| {
            before.explorer = cell;
            before.after_push(direction)
        })
    }

    /// The canonical form of the game after a step, if that is a legal push.
    fn after_push(&self, direction: Direction) -> Option<Self> {
        let step = self.try_step(direction).ok()?;
        let landing = step.landing?;
        let mut after = self.clone();
        after.move_rock(step.to, landing);
        after.explorer = step.to;
        Some(after.canonical())
    }

    /// The cells that the explorer can reach without a push, by breadth-first search.
    fn walkable_cells(&self) -> Vec<Cell> {
        let mut is_found = vec![false; self.tiles.len()];
        is_found[self.explorer.index(self.cols)] = true;
        let mut found = vec![self.explorer];
        let mut next = 0;
        while let Some(&cell) = found.get(next) {
            next += 1;
            for direction in Direction::ALL {
                if let Some(to) = self.neighbour(cell, direction)
                    && !matches!(self.tile(to), Tile::Wall | Tile::Rock)
                    && !is_found[to.index(self.cols)]
                {
                    is_found[to.index(self.cols)] = true;
                    found.push(to);
                }
            }
        }
        found
    }

    /// `None` beyond the edge of the map.
    fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        cell.shifted(direction.delta(), self.size())
    }

    fn move_rock(&mut self, from: Cell, to: Cell) {
        self.tiles.swap(from.index(self.cols), to.index(self.cols));
    }
}

/// The error for the step with this number, counted from 1.
pub(super) fn illegal_step(
    number: usize,
    from: Cell,
    direction: Direction,
    reason: &str,
) -> PlanError {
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
        let mut game = Game::new(self);
        let mut pushes = 0;
        for (number, (direction, is_marked)) in (1..).zip(plan.steps()) {
            let from = game.explorer;
            let illegal = |reason| illegal_step(number, from, direction, reason);
            let is_push = game.step(direction).map_err(illegal)?;
            if is_marked && !is_push {
                return Err(illegal("a capital marks a push, but no rock is there"));
            }
            if is_push && !is_marked && marks_pushes {
                return Err(illegal(
                    "it pushes a rock, but is not a capital like the other pushes",
                ));
            }
            pushes += u64::from(is_push);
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
