//! Every search style, the bound and the checker, against plain breadth-first search on seeded random maps.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;

use super::checker::{self, Proof};
use super::first_entry::NEVER;
use super::lessons::{Aim, LessonSearch, Style};
use super::problem::Problem;
use super::rules::Game;
use super::solve::Attempt;
use super::{Cave, Recipe, Tile, Verification, Wish};
use crate::budget::Budget;
use crate::{Cell, Direction, Limit, Limits, Verdict};

/// The fewest pushes with which the explorer stands on each cell, by trying every step from every position.
fn oracle(cave: &Cave, stops_at_treasure: bool) -> Vec<Option<u64>> {
    let mut costs = vec![None; cave.tiles.len()];
    let (mut queue, mut seen) = (VecDeque::from([(Game::new(cave), 0)]), HashSet::new());
    while let Some((game, cost)) = queue.pop_front() {
        if !seen.insert(game.clone()) {
            continue;
        }
        costs[game.explorer.index(cave.cols)].get_or_insert(cost);
        if stops_at_treasure && game.is_won() {
            break;
        }
        for direction in Direction::ALL {
            let mut next = game.clone();
            match next.step(direction) {
                Ok(true) => queue.push_back((next, cost + 1)),
                Ok(false) => queue.push_front((next, cost)),
                Err(_) => {}
            }
        }
    }
    costs
}

fn fewest_pushes(cave: &Cave) -> Option<u64> {
    oracle(cave, true)[cave.treasure.index(cave.cols)]
}

fn random_cave(rng: &mut Rng, rows: usize, cols: usize) -> Cave {
    let (walls, blocked) = (rng.f64() * 0.2, 0.35 + rng.f64() * 0.2);
    let draw = |_| {
        [0, 4, 1][{
            let chance = rng.f64();
            usize::from(chance < blocked) + usize::from(chance < walls)
        }]
    };
    let mut cells: Vec<u8> = (0..rows * cols).map(draw).collect();
    let mut places: Vec<usize> = (0..cells.len()).collect();
    if rng.u8(..3) == 0 {
        rng.shuffle(&mut places);
    }
    (cells[places[0]], cells[places[rows * cols - 1]]) = (2, 3);
    Cave::from_rows(&cells.chunks(cols).collect::<Vec<_>>()).unwrap()
}

/// Random maps, and some climbed to need many pushes, which random ones seldom do.
fn small_caves(count: u64) -> impl Iterator<Item = Cave> {
    (0..count).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        if seed % 25 == 0 {
            let recipe = Recipe::new(4, 5).unwrap().wish([Wish::MostPushes, Wish::Hardest][seed as usize % 2]);
            return recipe.seed(seed).generations(12).make(&Limits::default().threads(1)).unwrap().cave;
        }
        let (rows, cols) = [(1, 7), (2, 8), (3, 6), (4, 5), (5, 4), (6, 3), (4, 4)][rng.usize(..7)];
        random_cave(rng, rows, cols)
    })
}

fn symmetries(cave: &Cave) -> impl Iterator<Item = Cave> {
    let (rows, cols) = cave.size();
    (0..8).map(move |symmetry: usize| {
        let flip = |at: usize, length: usize, bit: usize| if symmetry & bit == 0 { at } else { length - 1 - at };
        let code = |row, col| cave.tile(Cell::new(flip(row, rows, 1), flip(col, cols, 2))).unwrap() as u8;
        let turned: Vec<Vec<u8>> = match symmetry & 4 {
            0 => (0..rows).map(|row| (0..cols).map(|col| code(row, col)).collect()).collect(),
            _ => (0..cols).map(|col| (0..rows).map(|row| code(row, col)).collect()).collect(),
        };
        Cave::from_rows(&turned).unwrap()
    })
}

fn answer<P>(verdict: &Verdict<P>) -> Option<u64> {
    match verdict {
        Verdict::Solved { cost, .. } => Some(*cost),
        Verdict::Impossible => None,
        Verdict::Unknown { .. } => panic!("no limit was set"),
    }
}

fn check(cave: &Cave, proof: &Proof, answer: Option<u64>) -> bool {
    let limits = Limits::default();
    let confirms =
        |within| matches!(checker::check(cave, proof, within, &Budget::new(&limits)), Verification::Confirmed { .. });
    answer == Some(0) || confirms(answer.map(|pushes| pushes - 1))
}

fn solve_with_proof(cave: &Cave) -> (Option<u64>, Proof) {
    let attempt = Attempt::new(cave, &Budget::new(&Limits::default()), 1, u64::MAX, true);
    (answer(&attempt.verdict), attempt.proof.unwrap())
}

#[test]
fn each_style_alone_agrees_with_the_oracle_and_the_checker() {
    let limits = Limits::default();
    let mut answers = HashSet::new();
    for (seed, cave) in (0..).zip(small_caves(3000)) {
        let expected = fewest_pushes(&cave);
        answers.insert(expected);
        for (aim, radius, is_frugal) in [
            (Aim::Down, None, false),
            (Aim::Down, None, true),
            (Aim::Down, Some(1), false),
            (Aim::Down, Some(1), true),
            (Aim::Up, None, false),
            (Aim::Up, Some(1), true),
        ] {
            let budget = Budget::new(&limits);
            let problem = Problem::new(&cave, &budget, true).unwrap();
            let style = Style { aim, seed: seed % 3, radius, is_frugal };
            let mut search = LessonSearch::new(&problem, style);
            // Raising the bound never ends on an impossible map.
            let is_endless = aim == Aim::Up && expected.is_none();
            while !(problem.is_decided() || is_endless && problem.bounds().0 > 12) {
                search.advance(50).unwrap();
            }
            drop(search);
            let (verdict, proof) = problem.conclude(Limit::Time);
            let found = match verdict {
                Verdict::Unknown { lower_bound, best: None, .. } if is_endless => Some(lower_bound),
                verdict => {
                    assert_eq!(answer(&verdict), expected, "{style:?}\n{cave}");
                    expected
                }
            };
            assert!(check(&cave, &proof.unwrap(), found), "{style:?}\n{cave}");
        }
    }
    assert!(answers.contains(&None) && (0..8).all(|pushes| answers.contains(&Some(pushes))), "{answers:?}");
}

#[test]
fn the_answer_is_the_same_under_all_symmetries_and_threads() {
    let larger = (0..60).map(|seed| random_cave(&mut Rng::with_seed(seed), 12, 14));
    for (number, cave) in larger.chain(small_caves(1000)).enumerate() {
        let expected = if number < 60 { solve_with_proof(&cave).0 } else { fewest_pushes(&cave) };
        for (threads, turned) in (1..).zip(symmetries(&cave)) {
            assert_eq!(answer(&turned.solve(&Limits::default().threads(threads)).verdict), expected, "{turned}");
        }
    }
}

#[test]
fn the_bound_equals_its_plain_twin_and_never_overshoots() {
    let limits = Limits::default();
    let budget = Budget::new(&limits);
    let larger = (0..300).map(|seed| random_cave(&mut Rng::with_seed(seed), 20, 17));
    for cave in small_caves(1000).chain(larger) {
        let problem = Problem::new(&cave, &budget, false).unwrap();
        let mut needs = vec![u64::MAX; cave.tiles.len()];
        for (spot, &need) in (0..).zip(&problem.needs).filter(|&(_, &need)| need != NEVER) {
            needs[problem.terrain.cell(spot).index(cave.cols)] = need.into();
        }
        assert_eq!(needs, checker::plain_bound(&cave, &budget).unwrap(), "{cave}");
        if cave.tiles.len() <= 20 {
            let truth = oracle(&cave, false);
            assert!(needs.iter().zip(truth).all(|(&need, cost)| need <= cost.unwrap_or(u64::MAX)), "{cave}");
        }
    }
}

#[test]
fn the_checker_confirms_maps_too_big_for_the_oracle() {
    let mut with_lessons = [0, 0];
    for seed in 0..150 {
        let side = [15, 24, 75][seed as usize % 3];
        let cave = random_cave(&mut Rng::with_seed(seed), side, side);
        let (outcome, verification) = cave.solve_verified(&Limits::default());
        let Verification::Confirmed { lessons } = verification else { panic!("{verification:?}\n{cave}") };
        with_lessons[usize::from(outcome.is_impossible())] += usize::from(lessons > 0);
    }
    assert!(with_lessons.iter().all(|&count| count >= 5), "{with_lessons:?}");
}

#[test]
fn the_checker_rejects_damaged_proofs() {
    let mut proofs = 0;
    for cave in (0..200).map(|seed| random_cave(&mut Rng::with_seed(seed), 9, 9)) {
        let (answer, proof) = solve_with_proof(&cave);
        let Some(last) = proof.lessons.len().checked_sub(1).filter(|&last| last > 3) else { continue };
        proofs += 1;
        let survives = |damage: &dyn Fn(&mut Proof)| {
            let mut damaged = proof.clone();
            damage(&mut damaged);
            check(&cave, &damaged, answer)
        };
        assert!(survives(&|_| {}));
        assert!(!survives(&|proof| proof.lessons.clear()), "{cave}");
        assert!(!survives(&|proof| proof.lessons.truncate(1)), "{cave}");
        assert!(
            !survives(&|proof| (proof.lessons[last].free, proof.lessons[last].zone) = (Vec::new(), None)),
            "{cave}"
        );
        assert!(!survives(&|proof| proof.lessons[0].within = Some(0)), "{cave}");
        if let Some(pushes) = answer {
            assert!(!check(&cave, &proof, Some(pushes + 1)), "{cave}");
            assert!(!survives(&|proof| proof.lessons.iter_mut().for_each(|lesson| lesson.within = None)), "{cave}");
        }
    }
    assert!(proofs > 20, "{proofs}");
}

/// However a proof is bent, and whatever map it is held against, it must never confirm what is false.
#[test]
fn the_checker_confirms_nothing_false() {
    let rng = &mut Rng::with_seed(1);
    let mut attempts = 0;
    for cave in small_caves(3000) {
        let (answer, proof) = solve_with_proof(&cave);
        let rocks = (0..cave.tiles.len()).filter(|&index| cave.tiles[index] == Tile::Rock && !proof.lessons.is_empty());
        for index in rocks {
            let mut easier = cave.clone();
            easier.tiles[index] = Tile::Floor;
            if fewest_pushes(&easier) == answer {
                continue;
            }
            for _ in 0..20 {
                let mut bent = proof.clone();
                let everything: Vec<usize> = (0..bent.lessons.len()).collect();
                for lesson in &mut bent.lessons {
                    lesson.leans_on.clone_from(&everything);
                    if rng.u8(..8) == 0 {
                        lesson.free.push(Cell::at(rng.usize(..cave.tiles.len()), cave.cols));
                    }
                }
                attempts += 1;
                assert!(!check(&easier, &bent, answer), "{easier}");
            }
        }
    }
    assert!(attempts > 5000, "{attempts}");
}

/// Long corridors are where a witness's region is cut short, and has to be extended.
#[test]
fn a_long_way_round_changes_nothing() {
    for (seed, cave) in (0..).zip(small_caves(400)).filter(|(_, cave)| cave.explorer.col == 0) {
        let long = |row: usize| {
            let mut codes = vec![u8::from(row != cave.explorer.row); 1500];
            codes.extend(cave.tiles[row * cave.cols..][..cave.cols].iter().map(|&tile| tile as u8));
            if row == cave.explorer.row {
                codes.swap(0, 1500);
            }
            codes
        };
        let cave = Cave::from_rows(&(0..cave.size().0).map(long).collect::<Vec<_>>()).unwrap();
        let (expected, proof) = solve_with_proof(&cave);
        assert!(check(&cave, &proof, expected));
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        let problem = Problem::new(&cave, &budget, false).unwrap();
        let mut search = LessonSearch::new(&problem, Style { aim: Aim::Down, seed, radius: None, is_frugal: false });
        while !problem.is_decided() {
            search.advance(1000).unwrap();
        }
        drop(search);
        assert_eq!(answer(&problem.conclude(Limit::Time).0), expected);
    }
}
