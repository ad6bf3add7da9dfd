//! A solver for caves that makes one tempting mistake, which its argument names.
//!
//! The tests use it to show that gridwit's suites catch each [`Mistake`]. It also serves as an
//! example of a contestant's program, and shares no code with gridwit:
//!
//! ```sh
//! rustc -O --edition=2024 tests/rivals/wrong.rs
//! gridwit make cave --against './wrong greedy'
//! ```
//!
//! It reads a size line and then the rows of a map, in which 0 is floor, 1 a wall, 2 the explorer,
//! 3 the treasure and 4 a rock. It prints the least number of pushes with which the explorer gets
//! to the treasure, or `X` if there is no way.
//!
//! The search is Dijkstra's algorithm over whole positions: a step costs 1 if it pushes a rock, and
//! else nothing. With the argument `none`, or without one, it makes no mistake. It is then right,
//! but fast enough only for small maps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    /// Takes a rock with eight free cells around it off the map, since one can walk round it. But
    /// that rock may be in the way of another that must be pushed there.
    OpenSpace,
    /// Never pushes a rock with four free sides, for the same reason. But that rock may have to
    /// make room for another.
    LeaveLoneRocks,
    /// Pushes each rock in one direction only, which leaves fewer positions. But a rock may have to
    /// go round a corner, or back again.
    OneWay,
    /// Pushes each rock at most once. But a rock may have to go a long way.
    Once,
    /// Lets a rock land on the treasure, as on a goal in Sokoban. The rules forbid that.
    OntoTreasure,
    /// Pushes two rocks in a row together. By the rules, the second rock blocks the first.
    TwoRocks,
    /// Tries first the push that ends nearest to the treasure, and takes the first plan that it
    /// finds. But a detour may need fewer pushes.
    Greedy,
}

impl Mistake {
    fn named(name: &str) -> Option<Self> {
        match name {
            "none" => None,
            "open-space" => Some(Self::OpenSpace),
            "leave-lone-rocks" => Some(Self::LeaveLoneRocks),
            "one-way" => Some(Self::OneWay),
            "once" => Some(Self::Once),
            "onto-treasure" => Some(Self::OntoTreasure),
            "two-rocks" => Some(Self::TwoRocks),
            "greedy" => Some(Self::Greedy),
            _ => panic!("no mistake is called {name}"),
        }
    }
}

/// A row and a column.
type Cell = (i32, i32);

/// So many rows down, and so many columns to the right.
type Direction = (i32, i32);

const SIDES: [Direction; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const CORNERS: [Direction; 4] = [(-1, -1), (-1, 1), (1, 1), (1, -1)];

fn neighbour((row, col): Cell, (down, right): Direction) -> Cell {
    (row + down, col + right)
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Position {
    explorer: Cell,
    /// Each rock, with the direction in which it was pushed. Only the two mistakes that need the
    /// direction record it, since it makes positions differ that are otherwise the same.
    rocks: BTreeMap<Cell, Option<Direction>>,
}

/// A position that waits in the queue. The least comes first, comparing the fields in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedPosition {
    /// This is 0 unless the solver is greedy, so a right solver goes by the pushes.
    greedy_rank: u32,
    pushes: u32,
    position: Position,
}

struct Solver {
    mistake: Option<Mistake>,
    /// All cells of the map but the walls.
    ground: HashSet<Cell>,
    treasure: Cell,
}

impl Solver {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn is_free(&self, cell: Cell, position: &Position) -> bool {
        self.ground.contains(&cell) && !position.rocks.contains_key(&cell)
    }

    fn is_free_towards(&self, cell: Cell, directions: [Direction; 4], position: &Position) -> bool {
        directions
            .into_iter()
            .all(|direction| self.is_free(neighbour(cell, direction), position))
    }

    /// The position without the rocks that have eight free cells around them.
    fn without_rocks_in_open_space(&self, position: &Position) -> Position {
        let mut simpler = position.clone();
        for &rock in position.rocks.keys() {
            if self.is_free_towards(rock, SIDES, position)
                && self.is_free_towards(rock, CORNERS, position)
            {
                simpler.rocks.remove(&rock);
            }
        }
        simpler
    }

    /// Whether the mistake keeps the solver from trying a push.
    fn overlooks_push(&self, position: &Position, rock: Cell, direction: Direction) -> bool {
        let earlier_push = position.rocks[&rock];
        match self.mistake {
            Some(Mistake::LeaveLoneRocks) => self.is_free_towards(rock, SIDES, position),
            Some(Mistake::OneWay) => earlier_push.is_some_and(|earlier| earlier != direction),
            Some(Mistake::Once) => earlier_push.is_some(),
            _ => false,
        }
    }

    /// The position after the explorer has pushed a rock, if the solver thinks that it can.
    fn push(&self, position: &Position, rock: Cell, direction: Direction) -> Option<Position> {
        if self.overlooks_push(position, rock, direction) {
            return None;
        }
        let mut landing = neighbour(rock, direction);
        if self.makes(Mistake::TwoRocks) && position.rocks.contains_key(&landing) {
            // Rocks are all alike, so moving both is the same as the first jumping over the second.
            landing = neighbour(landing, direction);
        }
        if !self.is_free(landing, position) {
            return None;
        }
        if landing == self.treasure && !self.makes(Mistake::OntoTreasure) {
            return None;
        }

        let records_direction = self.makes(Mistake::OneWay) || self.makes(Mistake::Once);
        let mut rocks = position.rocks.clone();
        rocks.remove(&rock);
        rocks.insert(landing, records_direction.then_some(direction));
        Some(Position {
            explorer: rock,
            rocks,
        })
    }

    /// The rank of a position that a push has led to. Walks have rank 0, and so come before it.
    fn greedy_rank(&self, position: &Position) -> u32 {
        if !self.makes(Mistake::Greedy) {
            return 0;
        }
        let (row, col) = position.explorer;
        let (treasure_row, treasure_col) = self.treasure;
        1 + row.abs_diff(treasure_row) + col.abs_diff(treasure_col)
    }

    /// What follows if the explorer takes one step, which may push a rock.
    fn step(&self, from: &QueuedPosition, direction: Direction) -> Option<QueuedPosition> {
        let cell = neighbour(from.position.explorer, direction);
        if from.position.rocks.contains_key(&cell) {
            let position = self.push(&from.position, cell, direction)?;
            Some(QueuedPosition {
                greedy_rank: self.greedy_rank(&position),
                pushes: from.pushes + 1,
                position,
            })
        } else if self.ground.contains(&cell) {
            let mut position = from.position.clone();
            position.explorer = cell;
            Some(QueuedPosition {
                greedy_rank: 0,
                pushes: from.pushes,
                position,
            })
        } else {
            None
        }
    }

    /// What the solver takes for the least number of pushes, or `None` if it finds no way.
    fn solve(&self, mut start: Position) -> Option<u32> {
        if self.makes(Mistake::OpenSpace) {
            start = self.without_rocks_in_open_space(&start);
        }
        let mut seen = HashSet::new();
        let mut queue = BinaryHeap::new();
        queue.push(Reverse(QueuedPosition {
            greedy_rank: 0,
            pushes: 0,
            position: start,
        }));
        while let Some(Reverse(current)) = queue.pop() {
            if current.position.explorer == self.treasure {
                return Some(current.pushes);
            }
            if !seen.insert(current.position.clone()) {
                continue;
            }
            for direction in SIDES {
                if let Some(next) = self.step(&current, direction) {
                    queue.push(Reverse(next));
                }
            }
        }
        None
    }
}

fn main() {
    let argument = std::env::args().nth(1);
    let mistake = Mistake::named(argument.as_deref().unwrap_or("none"));
    let text = std::io::read_to_string(std::io::stdin()).expect("the map is text");

    let mut ground = HashSet::new();
    let mut rocks = BTreeMap::new();
    let mut explorer = None;
    let mut treasure = None;
    // The first line is the size, which the rows show as well.
    for (row, line) in (0..).zip(text.lines().skip(1)) {
        for (col, digit) in (0..).zip(line.chars()) {
            let cell = (row, col);
            match digit {
                '0' => {}
                '2' => explorer = Some(cell),
                '3' => treasure = Some(cell),
                '4' => {
                    rocks.insert(cell, None);
                }
                _ => continue,
            }
            ground.insert(cell);
        }
    }

    let solver = Solver {
        mistake,
        ground,
        treasure: treasure.expect("the map has a treasure"),
    };
    let start = Position {
        explorer: explorer.expect("the map has an explorer"),
        rocks,
    };
    match solver.solve(start) {
        Some(pushes) => println!("{pushes}"),
        None => println!("X"),
    }
}
