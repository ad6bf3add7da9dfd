//! Samples against full listings, by Pearson's chi-squared test.

use std::collections::HashMap;

use fastrand::Rng;

use super::patterns::patterns;
use super::random_board;
use crate::Limits;
use crate::count::solution::Links;
use crate::count::solver::dominoes::shuffle;
use crate::count::solver::sweep;
use crate::count::{Board, Family, Pattern, Solution};
use crate::runtime::budget::Budget;

const DRAWS_PER_SOLUTION: usize = 20;

/// Sums the statistic over many boards. It has the mean `freedom`, and twice that variance.
#[derive(Default)]
struct Fit {
    statistic: f64,
    freedom: f64,
}

impl Fit {
    fn add(&mut self, family: &Family<'_>, seed: u64, draw: impl FnOnce(Vec<Rng>) -> Vec<Links>) {
        let listed = family.list(&Limits::default()).take(301);
        let mut seen: HashMap<Solution, f64> =
            listed.map(|solution| (solution.unwrap(), 0.0)).collect();
        if !(2..=300).contains(&seen.len()) {
            return;
        }
        let (mut seeds, expected) = (Rng::with_seed(seed), DRAWS_PER_SOLUTION as f64);
        for links in draw(
            (0..DRAWS_PER_SOLUTION * seen.len())
                .map(|_| seeds.fork())
                .collect(),
        ) {
            *seen.get_mut(&family.checked(links)).unwrap() += 1.0;
        }
        self.statistic += seen
            .values()
            .map(|times| (times - expected).powi(2) / expected)
            .sum::<f64>();
        self.freedom += (seen.len() - 1) as f64;
    }

    fn assert_uniform(&self) {
        let Self { statistic, freedom } = *self;
        assert!(
            freedom > 300.0 && (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{statistic} {freedom}"
        );
    }
}

#[test]
fn both_sweeps_draw_every_pattern_uniformly() {
    // So little memory makes them take several levels of snapshots.
    let limits = Limits::default().memory(4 << 20);
    for is_dense in [false, true] {
        let (mut fits, budget): ([Fit; 7], _) = (Default::default(), Budget::new(&limits));
        for seed in 0..120 {
            let rng = &mut Rng::with_seed(seed);
            let (rows, cols, pairs) = (rng.usize(4..=7), rng.usize(4..=6), rng.usize(..3));
            let board = random_board(rng, rows, cols, pairs);
            for (pattern, fit) in patterns(&board, rng).into_iter().zip(&mut fits) {
                let family = board.family(pattern).unwrap();
                let course = || sweep::Course::by(&family, is_dense, &budget).unwrap();
                fit.add(&family, seed, |rngs| {
                    sweep::samples(&course(), rngs, &budget).unwrap()
                });
            }
        }
        fits.iter().for_each(Fit::assert_uniform);
    }
}

#[test]
fn shuffling_is_uniform_around_holes() {
    let (limits, mut fit) = (Limits::default(), Fit::default());
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let (rows, cols, pairs) = (rng.usize(2..=8), rng.usize(2..=8), rng.usize(..7));
        let board = random_board(rng, rows, cols, pairs);
        let draw = |rngs| shuffle::samples(&board, rngs, &Budget::new(&limits)).unwrap();
        fit.add(&board.family(Pattern::Tilings).unwrap(), seed, draw);
    }
    fit.assert_uniform();
}

/// Far beyond where weights are exact. A strip three wide has one fair choice for every two rows.
#[test]
fn rounded_weights_stay_fair() {
    let board = Board::full(4000, 3).unwrap();
    let cycle = &board
        .family(Pattern::Cycles)
        .unwrap()
        .samples(1, 1, &Limits::default())
        .unwrap()[0];
    let is_left_rung =
        |[a, b]: &[crate::Cell; 2]| a.row == b.row && a.col + b.col == 1 && a.row % 2 == 1;
    let left = cycle.links(Pattern::Cycles).filter(is_left_rung).count();
    assert!(left.abs_diff(1000) < 90, "{left}");
}

#[test]
fn a_seed_gives_the_same_samples_whatever_the_limits() {
    let holed = random_board(&mut Rng::with_seed(2), 60, 60, 8);
    for (board, pattern) in [
        (Board::full(30, 14).unwrap(), Pattern::Cycles),
        (holed, Pattern::Tilings),
    ] {
        let family = board.family(pattern).unwrap();
        let few = family
            .samples(2, 7, &Limits::default().threads(1).memory(48 << 20))
            .unwrap();
        assert_eq!(
            few,
            family.samples(3, 7, &Limits::default().threads(2)).unwrap()[..2]
        );
        assert_ne!(few[0], few[1]);
    }
}
