//! On seeded random puzzles: the plain search against an oracle on grids of letters, and every method against the plain search.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;

use super::solver::{Errand, Method};
use super::{Metric, Notation, Position, Puzzle, ReadOptions};
use crate::{Cell, Limits, Verdict};

const METRICS: [Metric; 3] = [Metric::Moves, Metric::Slides, Metric::Steps];
const PACKED: [Method; 4] = [
    Method::Any,
    Method::FromStart,
    Method::BothEnds,
    Method::Relaxed,
];

/// Rows joined by a wall, and a row of wall above and below, so that a step needs no bounds test.
type Grid = Vec<u8>;

struct Case {
    stride: usize,
    start: Grid,
    goal: Grid,
}

impl Case {
    fn stepped(&self, grid: &Grid, name: u8, by: isize) -> Option<Grid> {
        let mut next: Grid = grid
            .iter()
            .map(|&cell| if cell == name { b'.' } else { cell })
            .collect();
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
                    for way in ways
                        .into_iter()
                        .filter(|&way| metric == Metric::Moves || way == first)
                    {
                        reached.extend(
                            self.stepped(&reached[head], name, way)
                                .filter(|next| !reached.contains(next)),
                        );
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
        let wild = self
            .goal
            .iter()
            .position(|&cell| cell == b'?')
            .map(|at| grid[at]);
        let fits = |(&cell, &wanted): (&u8, &u8)| {
            (wanted == b'?') == (Some(cell) == wild)
                && (!wanted.is_ascii_uppercase() || cell == wanted)
        };
        wild.is_none_or(|name| name.is_ascii_uppercase()) && grid.iter().zip(&self.goal).all(fits)
    }

    /// Every position that can be reached from `sources`, with its distance; `None` if they are too many.
    fn distances(&self, sources: Vec<Grid>, metric: Metric) -> Option<Vec<(Grid, u64)>> {
        let (mut queue, mut found): (VecDeque<_>, _) = (
            sources.into_iter().map(|grid| (grid, 0)).collect(),
            HashMap::new(),
        );
        while let Some((grid, distance)) = queue.pop_front().filter(|_| found.len() < 700) {
            found.entry(self.canonical(&grid)).or_insert_with(|| {
                queue.extend(
                    self.neighbours(&grid, metric)
                        .into_iter()
                        .map(|next| (next, distance + 1)),
                );
                (grid, distance)
            });
        }
        (found.len() < 700).then(|| found.into_values().collect())
    }

    fn text(&self) -> String {
        let rows = |grid: &Grid| {
            let inner = grid[self.stride..grid.len() - self.stride].chunks(self.stride);
            inner
                .map(|row| String::from_utf8_lossy(&row[..self.stride - 1]).into_owned() + "\n")
                .collect::<String>()
        };
        format!("{}\n{}", rows(&self.start), rows(&self.goal))
    }
}

fn random_case(rng: &mut Rng, sizes: &[(usize, usize)]) -> Case {
    let (rows, cols) = sizes[rng.usize(..sizes.len())];
    let stride = cols + 1;
    let mut board: Grid = (0..(rows + 2) * stride)
        .map(|at| {
            if at % stride == cols || at / stride % (rows + 1) == 0 {
                b'#'
            } else {
                b'.'
            }
        })
        .collect();
    if rng.u8(..3) == 0 {
        board[stride + rng.usize(..rows * stride)] = b'#';
    }
    let shapes: [&[usize]; 7] = [
        &[0],
        &[0],
        &[0, 1],
        &[0, stride],
        &[0, 1, stride],
        &[0, 1, stride + 1],
        &[0, 1, stride, stride + 1],
    ];
    let put = |grid: &mut Grid, shape: &[usize], name: u8, rng: &mut Rng| {
        let fits = |&at: &usize| {
            shape
                .iter()
                .all(|offset| grid.get(at + offset) == Some(&b'.'))
        };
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
                let mark = if rng.u8(..3) == 0 && !goal.contains(&b'?') {
                    b'?'
                } else {
                    name
                };
                put(&mut goal, shape, mark, rng);
            }
        }
    }
    Case {
        stride,
        start,
        goal,
    }
}

/// The answer must be proven.
fn cost_by(method: Method, puzzle: &Puzzle, limits: &Limits) -> Option<u64> {
    let outcome = puzzle
        .search(
            limits,
            Errand {
                method,
                ..Errand::default()
            },
        )
        .0;
    assert!(!matches!(outcome.verdict, Verdict::Unknown { .. }));
    outcome.cost()
}

/// The cost, the positions and the farthest distance; `None` at a limit.
fn survey_by(
    method: Method,
    puzzle: &Puzzle,
    limits: &Limits,
) -> Option<(Option<u64>, u64, Option<u64>)> {
    let (outcome, survey) = puzzle.search(
        limits,
        Errand {
            method,
            explores: true,
            free_moves: &[],
        },
    );
    let survey = survey.ok()??;
    let farthest = survey.farthest.map(|(distance, hardest)| {
        assert_eq!(
            hardest.solve(&Limits::default()).cost(),
            Some(distance),
            "{hardest}"
        );
        distance
    });
    Some((outcome.cost(), survey.positions, farthest))
}

#[test]
fn all_methods_agree_with_the_oracle() {
    let (limits, mut tally) = (Limits::default(), [0; 3]);
    for seed in 0..2500 {
        let case = random_case(
            &mut Rng::with_seed(seed),
            &[(1, 7), (2, 5), (3, 3), (3, 4), (4, 3), (4, 4), (3, 5)],
        );
        let metric = METRICS[seed as usize % 3];
        let Some(all) = case.distances(vec![case.start.clone()], metric) else {
            continue;
        };
        let (goals, costs): (Vec<Grid>, Vec<u64>) = all
            .iter()
            .filter(|(grid, _)| case.is_goal(grid))
            .cloned()
            .unzip();
        let cost = costs.into_iter().min();
        let farthest = case
            .distances(goals, metric)
            .unwrap()
            .into_iter()
            .map(|(_, distance)| distance)
            .max();
        let puzzle = case.text().parse::<Puzzle>().unwrap().metric(metric);
        assert_eq!(
            puzzle.to_string().parse::<Puzzle>().unwrap().metric(metric),
            puzzle
        );
        tally[usize::from(cost.is_some())] += 1;
        tally[2] += usize::from(
            super::solver::kinds::mirror(&puzzle, &super::solver::kinds::kinds(&puzzle)).is_some(),
        );
        for method in PACKED.into_iter().chain([Method::Plain]) {
            assert_eq!(
                cost_by(method, &puzzle, &limits),
                cost,
                "{method:?} {metric}\n{puzzle}"
            );
        }
        for method in [Method::Plain, Method::Any] {
            let (found, positions, hardest) = survey_by(method, &puzzle, &limits).unwrap();
            assert_eq!(
                (found, positions, hardest),
                (cost, all.len() as u64, farthest),
                "{metric}\n{puzzle}"
            );
        }
    }
    assert!(tally.iter().all(|&count| count > 150), "{tally:?}");
}

/// Holds every method against the plain search, and gives the number of positions; 0 if those are too many for it.
fn compare(puzzle: &Puzzle, most_positions: u64) -> u64 {
    let limits = Limits::default().threads(2);
    let Some(packed) = survey_by(Method::FromStart, puzzle, &limits.clone().memory(4 << 20))
        .filter(|survey| survey.1 <= most_positions)
    else {
        return 0;
    };
    let (plain, metric) = (
        survey_by(Method::Plain, puzzle, &limits).unwrap(),
        puzzle.metric,
    );
    assert_eq!(packed, plain, "{metric}\n{puzzle}");
    for method in PACKED {
        assert_eq!(
            cost_by(method, puzzle, &limits),
            plain.0,
            "{method:?} {metric}\n{puzzle}"
        );
    }
    let scouted = puzzle
        .search(
            &limits,
            Errand {
                method: Method::Scout,
                ..Errand::default()
            },
        )
        .0;
    assert_eq!(
        scouted.plan().is_some(),
        plain.0.is_some(),
        "{metric}\n{puzzle}"
    );
    plain.1
}

#[test]
fn all_methods_agree_on_tens_of_thousands_of_positions() {
    let large = (0..150).filter(|&seed| {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = random_case(rng, &[(4, 4), (4, 5), (5, 4), (3, 6), (5, 5)])
            .text()
            .parse::<Puzzle>()
            .unwrap();
        let cell = |_| Cell::at(rng.usize(..puzzle.walls.len()), puzzle.cols);
        let gated = puzzle
            .clone()
            .with_gates((0..seed % 4 / 3 * 2).map(cell))
            .unwrap_or(puzzle);
        compare(&gated.metric(METRICS[seed as usize % 3]), 60_000) > 10_000
    });
    assert!(large.count() >= 10);
}

/// The larger boards take the wider sets of cells, and the longer keys.
#[test]
fn all_methods_agree_on_cars() {
    let mut compared = [0; 3];
    for seed in 0..150 {
        let (rng, (side, cars)) = (
            &mut Rng::with_seed(seed),
            [(6, 40), (9, 400), (12, 4000)][seed as usize % 3],
        );
        let mut rows = vec![vec![".".to_owned(); side]; side];
        for car in 0..cars {
            let (length, is_lying) = (rng.usize(2..4), car == 0 || rng.bool());
            let (along, across) = (
                rng.usize(..=if car == 0 { 1 } else { side - length }),
                rng.usize(..side),
            );
            let cells = || {
                (along..along + length).map(|at| if is_lying { (across, at) } else { (at, across) })
            };
            if cells().all(|(row, col)| rows[row][col] == ".") {
                cells().for_each(|(row, col)| rows[row][col] = format!("c{car}"));
            }
        }
        // Walls in some gaps keep the positions few.
        rows.iter_mut()
            .flatten()
            .filter(|name| *name == "." && rng.usize(..16) < side - 5)
            .for_each(|name| *name = "#".into());
        // A board may have no gap left, and is then read only if the empty cell's mark is given.
        let marks = "empty=.".parse().unwrap();
        let options = ReadOptions {
            notation: Notation::Rush,
            car: Some("c0".into()),
            marks,
            ..ReadOptions::default()
        };
        let puzzle = Puzzle::from_start_rows(&rows, &options)
            .unwrap()
            .metric(METRICS[seed as usize / 3 % 3]);
        compared[seed as usize % 3] += usize::from(compare(&puzzle, 5_000) > 20);
    }
    assert!(compared.iter().all(|&count| count >= 10), "{compared:?}");
}

#[test]
fn all_methods_agree_on_many_pieces_and_on_well_known_boards() {
    let crowded = "ABCDE\nFGHIJ\nKLMNO\nPQRS.\nTTUV.\n\n....V\n.....\n.....\n.....\n..TT.";
    for text in [
        crowded,
        "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM",
        "oGoBBooGCCDDAAHoooooHoIoEEFFIooooooo",
    ] {
        for metric in METRICS {
            assert!(
                compare(&text.parse::<Puzzle>().unwrap().metric(metric), u64::MAX) > 0,
                "{text}"
            );
        }
    }
}

/// Only layers of many thousands of positions are shared among threads.
#[test]
fn threads_change_no_answer() {
    let puzzle: Puzzle = "AAB.C\nAADEF\nGGDHH\nI.JK.\n\n.....\n.....\n...AA\n...AA"
        .parse()
        .unwrap();
    let wide: Puzzle = "AB..\nCD..\nEF..\n\n..FE\n..DC\n..BA".parse().unwrap();
    for puzzle in [puzzle, wide] {
        let alone = survey_by(Method::FromStart, &puzzle, &Limits::default().threads(1)).unwrap();
        assert_eq!(
            survey_by(Method::FromStart, &puzzle, &Limits::default().threads(3)),
            Some(alone)
        );
        PACKED.into_iter().for_each(|method| {
            assert_eq!(
                cost_by(method, &puzzle, &Limits::default().threads(3)),
                alone.0
            )
        });
    }
}

/// Tiles in a random order, some random steps from a random goal; or, with no `steps`, in any order.
fn random_tiles(rng: &mut Rng, (rows, cols): (usize, usize), steps: Option<usize>) -> Puzzle {
    let mut names: Vec<String> = (0..rows * cols)
        .map(|tile| {
            if tile == 0 {
                ".".into()
            } else {
                format!("t{tile}")
            }
        })
        .collect();
    let mut shuffled = |rng: &mut Rng| {
        rng.shuffle(&mut names);
        names
            .chunks(cols)
            .map(<[String]>::to_vec)
            .collect::<Vec<_>>()
    };
    let goal = shuffled(rng);
    let start = if steps.is_some() {
        goal.clone()
    } else {
        shuffled(rng)
    };
    let mut position = Position::new(&Puzzle::from_rows(&start, &goal).unwrap());
    (0..steps.unwrap_or(0)).for_each(|_| {
        position
            .play(rng.choice(position.legal_moves()).unwrap())
            .unwrap()
    });
    position.rest().clone()
}

#[test]
fn tiles_agree_with_breadth_first_search_for_every_size_of_group() {
    let (limits, mut longest) = (Limits::default().threads(2), 0);
    for seed in 0..240 {
        let rng = &mut Rng::with_seed(seed);
        let size @ (rows, cols) = [
            (2, 2),
            (2, 3),
            (4, 2),
            (3, 3),
            (2, 5),
            (3, 4),
            (4, 4),
            (5, 4),
            (6, 6),
            (9, 9),
        ][seed as usize % 10];
        let puzzle = random_tiles(
            rng,
            size,
            (rows * cols > 10).then_some(if rows > 5 { 12 } else { 80 }),
        )
        .metric(METRICS[seed as usize % 3]);
        let cost = cost_by(
            if rows * cols <= 8 || rows > 6 {
                Method::Plain
            } else {
                Method::BothEnds
            },
            &puzzle,
            &limits,
        );
        let largest = match rows * cols {
            ..=10 => 5,
            11..=20 => 3,
            21..=64 => 2,
            _ => 1,
        };
        for method in (1..=largest.min(rows * cols - 1))
            .map(|group_size| Method::Tiles { group_size })
            .chain([Method::Any])
        {
            assert_eq!(
                cost_by(method, &puzzle, &limits),
                cost,
                "{method:?}\n{puzzle}"
            );
        }
        longest = longest.max(cost.unwrap_or(0));
    }
    assert!(longest > 35, "{longest}");
}

#[test]
fn a_plan_for_tiles_depends_neither_on_tables_nor_on_threads() {
    let puzzle = random_tiles(&mut Rng::with_seed(1), (4, 4), Some(400));
    let plans = [(3, 1), (4, 1), (3, 3)].map(|(group_size, threads)| {
        let errand = Errand {
            method: Method::Tiles { group_size },
            ..Errand::default()
        };
        let outcome = puzzle.search(&Limits::default().threads(threads), errand).0;
        assert!(outcome.stats.counters[0].1 > 100_000, "{outcome:?}");
        outcome.plan().unwrap().clone()
    });
    assert!(plans.iter().all(|plan| *plan == plans[0]));
}

#[test]
fn at_a_limit_there_is_a_plan_as_well_as_a_bound() {
    let tiles = random_tiles(&mut Rng::with_seed(1), (5, 4), Some(3000));
    let Verdict::Unknown {
        lower_bound, best, ..
    } = tiles
        .search(
            &Limits::default(),
            Errand {
                method: Method::Scout,
                ..Errand::default()
            },
        )
        .0
        .verdict
    else {
        panic!("a scout proves nothing")
    };
    assert!(best.is_some_and(|(cost, plan)| cost > lower_bound && tiles.replay(&plan) == Ok(cost)));
}
