//! Both spaces against a plain breadth-first search on grids of letters, on seeded random puzzles.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;

use super::search::Errand;
use super::{Metric, Puzzle};
use crate::Limits;

/// Rows joined by a wall, and a row of wall above and below, so that a step needs no bounds test.
type Grid = Vec<u8>;

struct Case {
    stride: usize,
    start: Grid,
    goal: Grid,
}

impl Case {
    fn stepped(&self, grid: &Grid, name: u8, by: isize) -> Option<Grid> {
        let mut next: Grid = grid.iter().map(|&cell| if cell == name { b'.' } else { cell }).collect();
        for at in (0..grid.len()).filter(|&at| grid[at] == name) {
            let cell = &mut next[at.wrapping_add_signed(by)];
            *cell = (*cell == b'.').then_some(name)?;
        }
        Some(next)
    }

    fn neighbours(&self, grid: &Grid, metric: Metric) -> Vec<Grid> {
        let ways = [1, -1, self.stride as isize, -(self.stride as isize)];
        let mut all = Vec::new();
        for name in (b'A'..=b'Z').filter(|name| grid.contains(name)) {
            for first in ways {
                let (mut reached, mut head) = (Vec::from_iter(self.stepped(grid, name, first)), 0);
                while head < reached.len() && metric != Metric::Steps {
                    for way in ways.into_iter().filter(|&way| metric == Metric::Moves || way == first) {
                        reached.extend(self.stepped(&reached[head], name, way).filter(|next| !reached.contains(next)));
                    }
                    head += 1;
                }
                all.extend(reached);
            }
        }
        all
    }

    /// Renames the pieces that the goal does not name, in reading order.
    fn canonical(&self, grid: &Grid) -> Grid {
        let mut order: Vec<u8> = Vec::new();
        let rename = |&cell: &u8| {
            if !cell.is_ascii_uppercase() || self.goal.contains(&cell) {
                return cell;
            }
            order.extend((!order.contains(&cell)).then_some(cell));
            b'a' + order.iter().position(|&name| name == cell).unwrap() as u8
        };
        grid.iter().map(rename).collect()
    }

    fn is_goal(&self, grid: &Grid) -> bool {
        let wild = self.goal.iter().position(|&cell| cell == b'?').map(|at| grid[at]);
        let fits = |(&cell, &wanted): (&u8, &u8)| {
            (wanted == b'?') == (Some(cell) == wild) && (!wanted.is_ascii_uppercase() || cell == wanted)
        };
        wild.is_none_or(|name| name.is_ascii_uppercase()) && grid.iter().zip(&self.goal).all(fits)
    }

    /// Every position that can be reached from `sources`, with its distance; `None` if they are too many.
    fn distances(&self, sources: Vec<Grid>, metric: Metric) -> Option<Vec<(Grid, u64)>> {
        let (mut queue, mut found): (VecDeque<_>, _) =
            (sources.into_iter().map(|grid| (grid, 0)).collect(), HashMap::new());
        while let Some((grid, distance)) = queue.pop_front().filter(|_| found.len() < 700) {
            found.entry(self.canonical(&grid)).or_insert_with(|| {
                queue.extend(self.neighbours(&grid, metric).into_iter().map(|next| (next, distance + 1)));
                (grid, distance)
            });
        }
        (found.len() < 700).then(|| found.into_values().collect())
    }

    fn text(&self) -> String {
        let rows = |grid: &Grid| {
            let inner = grid[self.stride..grid.len() - self.stride].chunks(self.stride);
            inner.map(|row| String::from_utf8_lossy(&row[..self.stride - 1]).into_owned() + "\n").collect::<String>()
        };
        format!("{}\n{}", rows(&self.start), rows(&self.goal))
    }
}

fn random_case(rng: &mut Rng) -> Case {
    let (rows, cols) = [(1, 7), (2, 5), (3, 3), (3, 4), (4, 3), (4, 4), (3, 5)][rng.usize(..7)];
    let stride = cols + 1;
    let mut board: Grid = (0..(rows + 2) * stride)
        .map(|at| if at % stride == cols || at / stride % (rows + 1) == 0 { b'#' } else { b'.' })
        .collect();
    if rng.u8(..3) == 0 {
        board[stride + rng.usize(..rows * stride)] = b'#';
    }
    let shapes: [&[usize]; 7] =
        [&[0], &[0], &[0, 1], &[0, stride], &[0, 1, stride], &[0, 1, stride + 1], &[0, 1, stride, stride + 1]];
    let put = |grid: &mut Grid, shape: &[usize], name: u8, rng: &mut Rng| {
        let fits = |&at: &usize| shape.iter().all(|offset| grid.get(at + offset) == Some(&b'.'));
        let at = rng.choice((0..grid.len()).filter(fits).collect::<Vec<_>>())?;
        shape.iter().for_each(|offset| grid[at + offset] = name);
        Some(())
    };
    let (mut start, mut goal, empties) = (board.clone(), board, rng.usize(1..=4));
    for name in b'A'..=b'P' {
        let shape = shapes[rng.usize(..shapes.len())];
        if start.iter().filter(|&&cell| cell == b'.').count() >= empties + shape.len()
            && put(&mut start, shape, name, rng).is_some()
        {
            let is_first = !goal.iter().any(|cell| !b".#".contains(cell));
            if is_first || rng.u8(..8) == 0 {
                let mark = if rng.u8(..3) == 0 && !goal.contains(&b'?') { b'?' } else { name };
                put(&mut goal, shape, mark, rng);
            }
        }
    }
    Case { stride, start, goal }
}

#[test]
fn both_spaces_agree_with_the_oracle() {
    let (limits, mut tally) = (Limits::default(), [0; 3]);
    for seed in 0..2500 {
        let case = random_case(&mut Rng::with_seed(seed));
        let metric = [Metric::Moves, Metric::Slides, Metric::Steps][seed as usize % 3];
        let Some(all) = case.distances(vec![case.start.clone()], metric) else { continue };
        let (goals, costs): (Vec<Grid>, Vec<u64>) = all.iter().filter(|(grid, _)| case.is_goal(grid)).cloned().unzip();
        let cost = costs.into_iter().min();
        let farthest = case.distances(goals, metric).unwrap().into_iter().map(|(_, distance)| distance).max();
        let puzzle = case.text().parse::<Puzzle>().unwrap().metric(metric);
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap().metric(metric), puzzle);
        tally[usize::from(cost.is_some())] += 1;
        tally[2] += usize::from(super::kinds::mirror(&puzzle, &super::kinds::kinds(&puzzle)).is_some());
        for is_plain in [false, true] {
            assert_eq!(
                puzzle.search(&limits, Errand { is_plain, ..Errand::default() }).outcome.cost(),
                cost,
                "{metric}\n{puzzle}"
            );
            let exploration = puzzle.search(&limits, Errand { is_plain, explores: true, free_moves: &[] });
            let survey = exploration.survey.unwrap();
            assert_eq!((exploration.outcome.cost(), survey.positions), (cost, all.len() as u64), "{metric}\n{puzzle}");
            assert_eq!(survey.farthest.as_ref().map(|&(distance, _)| distance), farthest, "{metric}\n{puzzle}");
            assert_eq!(
                survey.farthest.and_then(|(_, hardest)| hardest.solve(&limits).cost()),
                farthest,
                "{metric}\n{puzzle}"
            );
        }
    }
    assert!(tally.iter().all(|&count| count > 150), "{tally:?}");
}

/// More than 16 pieces take the wide keys; Rush Hour holds cars to their axis.
#[test]
fn wide_keys_and_cars_agree_with_the_general_space() {
    let crowded = "ABCDE\nFGHIJ\nKLMNO\nPQRS.\nTTUV.\n\n....V\n.....\n.....\n.....\n..TT.";
    let limits = Limits::default();
    for text in [crowded, "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", "oGoBBooGCCDDAAHoooooHoIoEEFFIooooooo"] {
        for metric in [Metric::Moves, Metric::Slides, Metric::Steps] {
            let puzzle = text.parse::<Puzzle>().unwrap().metric(metric);
            let [packed, general] = [false, true].map(|is_plain| {
                let exploration = puzzle.search(&limits, Errand { is_plain, explores: true, free_moves: &[] });
                let survey = exploration.survey.unwrap();
                (exploration.outcome.cost().unwrap(), survey.positions, survey.farthest.unwrap().0)
            });
            assert_eq!(packed, general, "{text}");
        }
    }
}
