//! Cave solvers that each take one tempting shortcut, named by the argument. They share no code with gridwit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

type Cell = (i32, i32);

const STEPS: [Cell; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

fn plus(cell: Cell, step: Cell) -> Cell {
    (cell.0 + step.0, cell.1 + step.1)
}

/// The explorer, and each rock with the way that it has been pushed, where that matters.
type Position = (Cell, BTreeMap<Cell, Option<Cell>>);

struct Solver {
    shortcut: String,
    open: HashSet<Cell>,
    treasure: Cell,
}

impl Solver {
    fn is_free(&self, cell: Cell, (_, rocks): &Position) -> bool {
        self.open.contains(&cell) && !rocks.contains_key(&cell)
    }

    /// The position after one step, and its cost.
    fn step(&self, position: &Position, step: Cell) -> Option<(Position, u32)> {
        let to = plus(position.0, step);
        let mut rocks = position.1.clone();
        let Some(way) = rocks.remove(&to) else {
            return self.open.contains(&to).then_some(((to, rocks), 0));
        };
        let mut landing = plus(to, step);
        match &self.shortcut[..] {
            "two-rocks" if rocks.contains_key(&landing) => landing = plus(landing, step),
            "one-way" if way.is_some_and(|way| way != step) => return None,
            "once" if way.is_some() => return None,
            "leave-lone-rocks"
                if STEPS
                    .iter()
                    .all(|&side| self.is_free(plus(to, side), position)) =>
            {
                return None;
            }
            _ => {}
        }
        if !self.is_free(landing, position)
            || (landing == self.treasure && self.shortcut != "onto-treasure")
        {
            return None;
        }
        rocks.insert(
            landing,
            matches!(&self.shortcut[..], "one-way" | "once").then_some(step),
        );
        Some(((to, rocks), 1))
    }

    fn solve(&self, mut start: Position) -> Option<u32> {
        if self.shortcut == "open-space" {
            let (map, around) = (
                start.clone(),
                (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))),
            );
            start.1.retain(|&rock, _| {
                around
                    .clone()
                    .filter(|&step| self.is_free(plus(rock, step), &map))
                    .count()
                    < 8
            });
        }
        let distance =
            |cell: Cell| cell.0.abs_diff(self.treasure.0) + cell.1.abs_diff(self.treasure.1);
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, 0, start))]), HashSet::new());
        while let Some(Reverse((_, cost, position))) = queue.pop() {
            if position.0 == self.treasure {
                return Some(cost);
            } else if seen.insert(position.clone()) {
                for (next, price) in STEPS
                    .into_iter()
                    .filter_map(|step| self.step(&position, step))
                {
                    let is_greedy = self.shortcut == "greedy" && price > 0;
                    queue.push(Reverse((
                        if is_greedy { 1 + distance(next.0) } else { 0 },
                        cost + price,
                        next,
                    )));
                }
            }
        }
        None
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("a map");
    let rows = (0..).zip(text.lines().skip(1));
    let tiles: Vec<_> = rows
        .flat_map(|(row, line)| {
            (0..)
                .zip(line.chars())
                .map(move |(col, tile)| ((row, col), tile))
        })
        .collect();
    let cells = |wanted: &'static str| {
        tiles
            .iter()
            .filter(move |(_, tile)| wanted.contains(*tile))
            .map(|&(cell, _)| cell)
    };
    let shortcut = std::env::args().nth(1).unwrap_or_default();
    let solver = Solver {
        shortcut,
        open: cells("0234").collect(),
        treasure: cells("3").next().expect("a treasure"),
    };
    let start = (
        cells("2").next().expect("an explorer"),
        cells("4").map(|rock| (rock, None)).collect(),
    );
    println!(
        "{}",
        solver
            .solve(start)
            .map_or("X".into(), |cost| cost.to_string())
    );
}
