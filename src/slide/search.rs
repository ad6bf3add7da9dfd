//! Breadth-first search, layer by layer. Only the last layers are kept whole; of the rest, just the move that led there.

use super::general::General;
use super::packed::Packed;
use super::rules::Game;
use super::space::{Space, Turn};
use super::{Move, Plan, Puzzle, kinds};
use crate::budget::Budget;
use crate::{Limit, Limits, Outcome, Verdict};

/// A solution together with a survey of all positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration {
    /// As from [`Puzzle::solve`].
    pub outcome: Outcome<Plan>,
    /// The survey, or the limit that cut it short.
    pub survey: Result<Survey, Limit>,
}

/// What can be reached from the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The number of positions. Equal pieces that the goal does not name are interchangeable; mirror images are distinct.
    pub positions: u64,
    /// The largest distance from the goal, and the puzzle that starts there; `None` if the goal cannot be reached.
    pub farthest: Option<(u64, Puzzle)>,
}

struct Walk<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget<'a>,
    explores: bool,
    /// The moves that cost nothing, one of which may open the plan.
    free_moves: &'a [Move],
    /// No position up to one less than this is a goal.
    lower_bound: u64,
    plan: Option<Plan>,
    found: u64,
}

/// What a search does besides finding a plan, and how.
#[derive(Clone, Copy, Default)]
pub(super) struct Errand<'a> {
    pub explores: bool,
    /// See [`Walk::free_moves`].
    pub free_moves: &'a [Move],
    /// Keeps to the general space, for tests.
    pub is_plain: bool,
}

impl Puzzle {
    /// Finds a cheapest plan in the puzzle's metric, or proves that there is none.
    ///
    /// Time is in proportion to the positions nearer than the goal, on one thread. Each takes 8 bytes, and those of the
    /// last three layers about 70.
    pub fn solve(&self, limits: &Limits) -> Outcome<Plan> {
        self.search(limits, Errand::default()).outcome
    }

    /// Solves the puzzle, counts all positions that can be reached, and finds one that is farthest from the goal.
    pub fn explore(&self, limits: &Limits) -> Exploration {
        self.search(limits, Errand { explores: true, ..Errand::default() })
    }

    pub(super) fn search(&self, limits: &Limits, Errand { explores, free_moves, is_plain }: Errand<'_>) -> Exploration {
        let budget = Budget::new(limits);
        let mut walk =
            Walk { puzzle: self, budget: &budget, explores, free_moves, lower_bound: 0, plan: None, found: 0 };
        let is_small = !is_plain && self.walls.iter().filter(|&&is_wall| !is_wall).count() <= 64;
        let kinds = is_small.then(|| kinds::kinds(self));
        let survey = if let Some(space) = kinds.as_ref().and_then(|kinds| Packed::<u64, 16>::new(self, kinds, &budget))
        {
            walk.run(space)
        } else if let Some(space) = kinds.as_ref().and_then(|kinds| Packed::<u128, 48>::new(self, kinds, &budget)) {
            walk.run(space)
        } else {
            walk.run(General::new(self, &budget))
        };
        let verdict = match (walk.plan, &survey) {
            (Some(plan), _) => {
                let opens_freely = plan.moves().first().is_some_and(|first| free_moves.contains(first));
                assert_eq!(
                    self.replay(&plan),
                    Ok(walk.lower_bound + u64::from(opens_freely)),
                    "the solver's plan must obey the rules"
                );
                Verdict::Solved { cost: walk.lower_bound, plan }
            }
            (None, Ok(_)) => Verdict::Impossible,
            (None, &Err(limit)) => Verdict::Unknown { lower_bound: walk.lower_bound, best: None, limit },
        };
        Exploration { outcome: Outcome { verdict, stats: budget.stats(vec![("positions", walk.found)]) }, survey }
    }
}

impl Walk<'_> {
    fn run<S: Space>(&mut self, mut space: S) -> Result<Survey, Limit> {
        let exits = self.spread(&mut space)?;
        let positions = space.distinct(self.found);
        let farthest =
            if self.explores && self.plan.is_some() { Some(self.farthest(&mut space, exits)?) } else { None };
        Ok(Survey { positions, farthest })
    }

    /// Searches from the start until the goal, or to the end if it explores. Gives the ways out of the goal that it met.
    fn spread<S: Space>(&mut self, space: &mut S) -> Result<Vec<S::Position>, Limit> {
        let (mut layer, mut next, mut exits, mut openings) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for opening in std::iter::once(None).chain(self.free_moves.iter().map(Some)) {
            if let Some(root) = space.root(&self.game_after(opening).anchors)? {
                layer.push(root);
                openings.push(opening);
            }
        }
        self.found = layer.len() as u64;
        // For each position but the roots, in the order found: its parent's index in the layer before, and the turn.
        let (mut history, mut layer_starts) = (Vec::<(u32, Turn)>::new(), Vec::new());
        let mut memory = self.budget.empty_claim();
        self.plan = layer.iter().position(S::is_goal).map(|root| openings[root].into_iter().cloned().collect());
        while !layer.is_empty() && (self.explores || self.plan.is_none()) {
            space.next_layer();
            layer_starts.push(history.len());
            self.lower_bound += u64::from(self.plan.is_none());
            self.budget.report(|progress| progress.lower_bound = Some(self.lower_bound));
            for (batch, parents) in layer.chunks(S::BATCH).enumerate() {
                if batch % S::BATCHES_PER_LOOK == 0 {
                    self.budget.check()?;
                    let positions = layer.len().max(next.len()) + layer.len() + exits.len();
                    // Indices within a layer must fit 32 bits.
                    let bytes = if next.len() < 1 << 31 {
                        positions * space.position_bytes() + size_of_val(&history[..])
                    } else {
                        usize::MAX
                    };
                    memory.resize(bytes)?;
                }
                let (known, is_open) = (next.len(), self.plan.is_none());
                space.expand(parents, &mut next, ((batch * S::BATCH) as u32, is_open.then_some(&mut history)))?;
                if is_open && let Some(goal) = (known..next.len()).find(|&at| S::is_goal(&next[at])) {
                    let (root, turns) = trace(&std::mem::take(&mut history), &layer_starts, goal);
                    self.plan = Some(self.spell_out(space, openings[root], &turns));
                }
                if self.explores {
                    exits.extend(
                        parents
                            .iter()
                            .filter(|position| S::is_goal(position))
                            .filter_map(|position| space.as_exit(position)),
                    );
                } else if self.plan.is_some() {
                    break;
                }
            }
            self.found += next.len() as u64;
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Ok(exits)
    }

    fn game_after(&self, opening: Option<&Move>) -> Game<'_> {
        let mut game = Game::new(self.puzzle);
        if let Some(opening) = opening {
            game.play(opening).expect("a free move is legal");
        }
        game
    }

    /// Gives each turn its piece's name and a shortest path.
    fn spell_out(&self, space: &impl Space, opening: Option<&Move>, turns: &[Turn]) -> Plan {
        let mut game = self.game_after(opening);
        let play = |&turn: &Turn| {
            let (piece, anchor) = (usize::from(turn.piece), space.anchor(turn));
            let reach = game.reach(piece);
            let path = reach
                .path(reach.anchors().position(|place| place == anchor).expect("the search made only legal moves"));
            game.place(piece, anchor);
            Move::new(&self.puzzle.pieces[piece].name, path)
        };
        opening.cloned().into_iter().chain(turns.iter().map(play)).collect()
    }

    /// Searches outwards from all goal positions at once.
    fn farthest<S: Space>(&self, space: &mut S, mut layer: Vec<S::Position>) -> Result<(u64, Puzzle), Limit> {
        let (mut next, mut memory) = (Vec::new(), self.budget.empty_claim());
        let mut farthest = (0, self.puzzle.clone());
        space.forget();
        for distance in 1.. {
            space.next_layer();
            for (batch, parents) in layer.chunks(S::BATCH).enumerate() {
                if batch % S::BATCHES_PER_LOOK == 0 {
                    self.budget.check()?;
                    memory.resize((layer.len().max(next.len()) + layer.len()) * space.position_bytes())?;
                }
                space.expand(parents, &mut next, (0, None))?;
            }
            // Only the first two layers can touch the goal.
            if distance <= 2 {
                next.retain(|position| !S::is_goal(position));
            }
            if next.is_empty() {
                if distance > 1 {
                    farthest = (distance - 1, Game::at(self.puzzle, space.anchors(&layer[0])).to_puzzle());
                }
                break;
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Ok(farthest)
    }
}

/// The root that a position of the last layer was reached from, and the turns from there.
fn trace(history: &[(u32, Turn)], layer_starts: &[usize], mut index: usize) -> (usize, Vec<Turn>) {
    let mut turns = Vec::new();
    for start in layer_starts.iter().rev() {
        let (parent, turn) = history[start + index];
        turns.push(turn);
        index = parent as usize;
    }
    turns.reverse();
    (index, turns)
}
