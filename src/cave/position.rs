//! A cave that is played step by step, with undo.

use crate::cave::rules::{Game, illegal_step};
use crate::cave::solver::free_walk;
use crate::cave::{Cave, Plan, Tile};
use crate::runtime::budget::Budget;
use crate::{Cell, Direction, Limits, Outcome, PlanError, Stats, Verdict};

/// A cave in play, with the steps that led there.
///
/// ```
/// use gridwit::Direction;
/// use gridwit::cave::{Cave, Position};
///
/// let mut position = Position::new(&"2400\n1131".parse::<Cave>()?);
/// assert_eq!(position.legal_moves(), [Direction::Right]);
/// position.play(Direction::Right)?;
/// assert_eq!(position.cost(), 1);
/// assert_eq!(position.solve(&Default::default()).cost(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    game: Game,
    /// The direction of each step so far, and whether it was a push.
    steps: Vec<(Direction, bool)>,
    pushes: u64,
}

impl Position {
    /// The start of a cave.
    pub fn new(cave: &Cave) -> Self {
        Self {
            game: Game::new(cave),
            steps: Vec::new(),
            pushes: 0,
        }
    }

    /// The steps that can be taken, clockwise from up.
    pub fn legal_moves(&self) -> Vec<Direction> {
        Direction::ALL
            .into_iter()
            .filter(|&direction| self.game.try_step(direction).is_ok())
            .collect()
    }

    /// Takes a step, which pushes if a rock is there. An illegal one changes nothing.
    pub fn play(&mut self, direction: Direction) -> Result<(), PlanError> {
        let number = self.steps.len() + 1;
        let from = self.game.explorer;
        let is_push = self
            .game
            .step(direction)
            .map_err(|reason| illegal_step(number, from, direction, reason))?;
        self.steps.push((direction, is_push));
        self.pushes += u64::from(is_push);
        Ok(())
    }

    /// Takes back the last step and gives it; `None` at the start.
    pub fn undo(&mut self) -> Option<Direction> {
        let (direction, was_push) = self.steps.pop()?;
        self.game.step_back(direction, was_push);
        self.pushes -= u64::from(was_push);
        Some(direction)
    }

    /// Whether the explorer stands on the treasure.
    pub fn is_won(&self) -> bool {
        self.game.is_won()
    }

    /// The pushes so far.
    pub fn cost(&self) -> u64 {
        self.pushes
    }

    /// The steps so far.
    pub fn plan(&self) -> Plan {
        self.steps.iter().copied().collect()
    }

    /// The fewest further pushes, with the plan from here. See [`Cave::solve`].
    pub fn solve(&self, limits: &Limits) -> Outcome<Plan> {
        match self.game.to_cave() {
            Some(cave) => cave.solve(limits),
            // The game is won.
            None => Outcome {
                verdict: Verdict::Solved {
                    cost: 0,
                    plan: Plan::default(),
                },
                stats: Stats::default(),
            },
        }
    }

    /// The shortest walk to a cell. It is `None` if that would take a push, or if the game is won.
    #[cfg_attr(not(feature = "playground"), expect(dead_code))]
    pub(crate) fn walk_to(&self, cell: Cell) -> Option<Vec<Direction>> {
        if matches!(self.tile(cell)?, Tile::Wall | Tile::Rock) {
            return None;
        }
        // The solver's search for a way without pushes goes wherever this field says.
        let mut cave = self.game.to_cave()?;
        cave.treasure = cell;
        let Ok(Some(walk)) = free_walk::shortest(&cave, &Budget::new(&Limits::default())) else {
            return None;
        };
        Some(walk.steps().map(|(direction, _)| direction).collect())
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.game.size()
    }

    /// Where the explorer is.
    pub fn explorer(&self) -> Cell {
        self.game.explorer
    }

    /// Where the treasure is.
    pub fn treasure(&self) -> Cell {
        self.game.treasure
    }

    /// What `cell` holds now, if it is on the map. The explorer hides the treasure.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        let (rows, cols) = self.size();
        (cell.row < rows && cell.col < cols).then(|| self.game.tile(cell))
    }
}
