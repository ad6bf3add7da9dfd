//! A sliding-block puzzle to step through.

use super::rules::{Game, illegal};
use super::solver::Errand;
use super::{Move, Plan, Puzzle};
use crate::{Limits, Outcome, PlanError};

/// A puzzle in play, with the moves that led there.
///
/// ```
/// use gridwit::Direction;
/// use gridwit::slide::{Move, Position, Puzzle};
///
/// let mut position = Position::new(&"A..\n\n..A".parse::<Puzzle>()?);
/// position.play(Move::new("A", [Direction::Right]))?;
/// // Moving the same piece on is part of the same move.
/// let rest = position.solve(&Default::default());
/// assert_eq!((rest.cost(), rest.plan().unwrap().to_string()), (Some(0), "A:r".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    /// It starts where the pieces are now.
    rest: Puzzle,
    moves: Vec<Move>,
}

impl Position {
    /// The start of a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            rest: puzzle.clone(),
            moves: Vec::new(),
        }
    }

    /// What counts as one move in the puzzle's metric: each piece to each place that it can reach, by a shortest path.
    pub fn legal_moves(&self) -> Vec<Move> {
        (0..self.rest.pieces.len())
            .flat_map(|piece| self.moves_of(piece))
            .collect()
    }

    fn moves_of(&self, piece: usize) -> Vec<Move> {
        let reach = Game::new(&self.rest).reach(piece);
        (0..reach.anchors().len())
            .map(|number| Move::new(&self.rest.pieces[piece].name, reach.path(number)))
            .collect()
    }

    /// Takes a piece along a path of any length. An illegal move changes nothing.
    pub fn play(&mut self, one: Move) -> Result<(), PlanError> {
        self.shift(&one)
            .map_err(|fault| illegal(self.moves.len() + 1, &one, fault))?;
        self.moves.push(one);
        Ok(())
    }

    fn shift(&mut self, one: &Move) -> Result<(), &'static str> {
        let mut game = Game::new(&self.rest);
        game.play(one)?;
        let anchors = game.anchors;
        self.rest
            .pieces
            .iter_mut()
            .zip(anchors)
            .for_each(|(piece, anchor)| piece.anchor = anchor);
        Ok(())
    }

    /// Takes back the last move and gives it; `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        let way_back = Move::new(
            &last.piece,
            last.path.iter().rev().map(|step| step.opposite()),
        );
        self.shift(&way_back).expect("every move can be undone");
        Some(last)
    }

    /// Whether the goal is met.
    pub fn is_won(&self) -> bool {
        Game::new(&self.rest).unmet().is_none()
    }

    /// What the moves so far cost in the puzzle's metric.
    pub fn cost(&self) -> u64 {
        self.plan().cost(self.rest.metric)
    }

    /// The moves so far.
    pub fn plan(&self) -> Plan {
        self.moves.iter().cloned().collect()
    }

    /// The least further cost, with the plan from here. Where the metric takes moving the last piece on as part of its
    /// move, that is free: the plan may then have a move more than it costs. See [`Puzzle::solve`].
    pub fn solve(&self, limits: &Limits) -> Outcome<Plan> {
        let mut free_moves = Vec::new();
        if let Some((name, &step)) = self
            .moves
            .iter()
            .rev()
            .find_map(|one| Some((&one.piece, one.path.last()?)))
        {
            free_moves = self.moves_of(self.rest.piece_called(name).expect("it has moved"));
            free_moves.retain(|one| self.rest.metric.joins(step, one.path[0]));
        }
        self.rest
            .search(
                limits,
                Errand {
                    free_moves: &free_moves,
                    ..Errand::default()
                },
            )
            .0
    }

    /// What is left to do: the puzzle that starts where the pieces are.
    pub fn rest(&self) -> &Puzzle {
        &self.rest
    }
}
