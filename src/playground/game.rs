//! A game in the page. The page keeps only the moves, and each call plays them again by the library's rules.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::answers::answer_line;
use super::document::Document;
use super::json_line;
use crate::api::AnyQuestion;
use crate::api::answer::Answer;
use crate::api::play::{Planned, Play, Search};
use crate::{Cell, Direction, InputError, Limits, PlanError, cave, route, slide};

#[derive(Deserialize)]
pub(super) struct Game {
    pub doc: Document,
    #[serde(default)]
    moves: Vec<Value>,
    attempt: Option<Attempt>,
}

/// What the player does next.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Attempt {
    Move(Value),
    /// Takes the explorer or the piece to a cell.
    Go(Cell),
    /// Follows a plan a little way. It is a plan from the game's anchor.
    Hint(Vec<Value>),
}

#[derive(Default, Serialize)]
struct State {
    /// Those that were legal, the attempt's included.
    moves: Vec<Value>,
    /// The moves after this many have not changed what is left to pay, so they need no new search.
    anchor: usize,
    rows: Vec<String>,
    cost: u64,
    won: bool,
    /// Where the explorer or the piece has stood.
    way: Vec<Cell>,
    /// Where the piece may go.
    options: Vec<Cell>,
    /// Rush Hour's red car, and the side by which it leaves a cell of the edge.
    exit: Option<(String, Cell, Direction)>,
    /// The rule that the attempt broke.
    refusal: Option<String>,
    /// How many moves of its plan a hint stands for.
    followed: usize,
}

/// What the page needs of a position beyond the rules.
trait Table: Play<Move: Clone> + Clone {
    /// Whether a move that costs nothing can always be taken back for nothing.
    const WALKS_FREELY: bool = false;

    fn traveller(&self) -> Option<Cell> {
        None
    }

    fn moves_to(&self, _cell: Cell) -> Result<Vec<Self::Move>, &'static str> {
        Err("choose a piece to move")
    }

    /// The moves to play, and how many of the plan they stand for.
    fn hint(&self, _anchor: Self, plan: &[Self::Move]) -> (Vec<Self::Move>, usize) {
        (plan.iter().take(1).cloned().collect(), 1)
    }

    fn add_marks(&self, _state: &mut State) {}
}

impl Table for cave::Position {
    const WALKS_FREELY: bool = true;

    fn traveller(&self) -> Option<Cell> {
        Some(self.explorer())
    }

    fn moves_to(&self, cell: Cell) -> Result<Vec<Direction>, &'static str> {
        let leads_there =
            |step: &Direction| self.explorer().shifted(step.delta(), self.size()) == Some(cell);
        let step = Direction::ALL
            .into_iter()
            .find(leads_there)
            .map(|step| vec![step]);
        step.or_else(|| self.walk_to(cell))
            .ok_or("the explorer cannot walk there")
    }

    /// Up to the plan's first push, from wherever the explorer has strolled to.
    fn hint(&self, mut anchor: Self, plan: &[Direction]) -> (Vec<Direction>, usize) {
        for (followed, &step) in (1..).zip(plan) {
            let from = anchor.explorer();
            if anchor.play(step).is_ok() && anchor.cost() > self.cost() {
                return (
                    self.walk_to(from)
                        .map(|walk| [walk, vec![step]].concat())
                        .unwrap_or_default(),
                    followed,
                );
            }
        }
        (
            self.walk_to(self.treasure()).unwrap_or_default(),
            plan.len(),
        )
    }
}

impl Table for route::Position {
    fn traveller(&self) -> Option<Cell> {
        Some(self.rest().start())
    }

    fn moves_to(&self, cell: Cell) -> Result<Vec<Cell>, &'static str> {
        Ok(if cell == self.rest().start() {
            Vec::new()
        } else {
            vec![cell]
        })
    }

    fn add_marks(&self, state: &mut State) {
        state.options = if self.is_won() {
            Vec::new()
        } else {
            self.legal_moves()
        };
    }
}

impl Table for slide::Position {
    fn add_marks(&self, state: &mut State) {
        let puzzle = self.rest();
        if let (Some(car), Some(cell), Some(side)) =
            (puzzle.red_car(), puzzle.exit_cell(), puzzle.exit())
        {
            state.exit = Some((car.into(), cell, side.direction()));
        }
    }
}

/// A game, played as far as it is legal.
struct Played<P> {
    position: P,
    state: State,
}

impl<P: Table> Played<P> {
    fn new<S: Search<Position = P>>(question: &S, game: &Game) -> Result<Self, InputError> {
        let position = question.start(&game.doc.puzzle(question)?)?;
        let state = State {
            way: position.traveller().into_iter().collect(),
            ..State::default()
        };
        let mut played = Self { position, state };
        played.play(parsed(&game.moves)?).ok();
        Ok(played)
    }

    /// Stops at a win.
    fn play(&mut self, moves: Vec<P::Move>) -> Result<(), PlanError> {
        let Self { position, state } = self;
        for one in moves {
            if position.is_won() {
                break;
            }
            let (value, cost) = (
                serde_json::json!(one),
                P::WALKS_FREELY.then(|| position.cost()),
            );
            position.play(one)?;
            state.moves.push(value);
            state.way.extend(position.traveller());
            if cost.is_none_or(|cost| position.cost() > cost) {
                state.anchor = state.moves.len();
            }
        }
        Ok(())
    }

    fn at_anchor(&self) -> P {
        let mut position = self.position.clone();
        (self.state.anchor..self.state.moves.len()).for_each(|_| drop(position.undo()));
        position
    }

    fn after(mut self, attempt: Option<&Attempt>) -> Result<State, InputError> {
        let moves = match attempt {
            None => Ok(Vec::new()),
            Some(Attempt::Move(one)) => Ok(parsed(std::slice::from_ref(one))?),
            Some(&Attempt::Go(cell)) => self.position.moves_to(cell).map_err(String::from),
            Some(Attempt::Hint(plan)) => {
                let (moves, followed) = self.position.hint(self.at_anchor(), &parsed(plan)?);
                self.state.followed = followed;
                Ok(moves)
            }
        };
        let refusal = moves
            .and_then(|moves| self.play(moves).map_err(|error| error.rule().into()))
            .err();
        let Self {
            position,
            mut state,
        } = self;
        position.add_marks(&mut state);
        let rows = position
            .rows()
            .into_iter()
            .map(super::document::row_text)
            .collect();
        Ok(State {
            rows,
            cost: position.cost(),
            won: position.is_won(),
            refusal,
            ..state
        })
    }

    fn outlook(&self, limits: &Limits) -> Vec<u8> {
        answer_line(&Answer::of_search(self.at_anchor().solve(limits), |plan| {
            Planned { plan }
        }))
    }
}

fn parsed<M: serde::de::DeserializeOwned>(moves: &[Value]) -> Result<Vec<M>, InputError> {
    moves
        .iter()
        .map(|one| M::deserialize(one).map_err(|error| InputError::new(error.to_string())))
        .collect()
}

/// Runs the body on the game as it stands, whichever search's it is.
macro_rules! with_played {
    ($game:expr, |$played:ident| $body:expr) => {
        match $game.doc.question() {
            AnyQuestion::Cave(question) => Played::new(&question, $game).and_then(|$played| $body),
            AnyQuestion::Route(question) => Played::new(&question, $game).and_then(|$played| $body),
            AnyQuestion::Slide(question) => Played::new(&question, $game).and_then(|$played| $body),
            _ => Err(InputError::new("only cave, route and slide can be played")),
        }
    };
}

impl Game {
    pub fn play(&self) -> Result<Vec<u8>, InputError> {
        with_played!(self, |played| played.after(self.attempt.as_ref()))
            .map(|state| json_line(&state))
    }

    /// The least further cost, with a plan from the anchor.
    pub fn outlook(&self, limits: &Limits) -> Result<Vec<u8>, InputError> {
        with_played!(self, |played| Ok(played.outlook(limits)))
    }
}
