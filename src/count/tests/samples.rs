//! Samples against full listings, by Pearson's chi-squared test.

use std::collections::HashMap;

use fastrand::Rng;

use super::patterns::patterns;
use super::random_board;
use crate::Limits;
use crate::count::links::Links;
use crate::count::solver::dominoes::shuffle;
use crate::count::solver::sweep;
use crate::count::{Board, Family, Pattern, Solution, rules};
use crate::runtime::budget::Budget;

const DRAWS_PER_SOLUTION: usize = 20;

/// The statistic, summed over many boards. If the samples are uniform, its mean is the degrees of
/// `freedom`, and its variance is twice that.
#[derive(Default)]
struct ChiSquared {
    statistic: f64,
    freedom: f64,
}

impl ChiSquared {
    fn add(&mut self, family: &Family<'_>, seed: u64, draw: impl FnOnce(Vec<Rng>) -> Vec<Links>) {
        let listed = family.list(&Limits::default()).take(301);
        let mut seen: HashMap<Solution, f64> =
            listed.map(|solution| (solution.unwrap(), 0.0)).collect();
        if !(2..=300).contains(&seen.len()) {
            return;
        }
        let mut seeds = Rng::with_seed(seed);
        let expected = DRAWS_PER_SOLUTION as f64;
        for links in draw(
            (0..DRAWS_PER_SOLUTION * seen.len())
                .map(|_| seeds.fork())
                .collect(),
        ) {
            *seen
                .get_mut(&rules::checked_solution(family, links))
                .unwrap() += 1.0;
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
        let mut fits: [ChiSquared; 7] = Default::default();
        let budget = Budget::new(&limits);
        for seed in 0..120 {
            let rng = &mut Rng::with_seed(seed);
            let rows = rng.usize(4..=7);
            let cols = rng.usize(4..=6);
            let hole_pairs = rng.usize(..3);
            let board = random_board(rng, rows, cols, hole_pairs);
            for (pattern, fit) in patterns(&board, rng).into_iter().zip(&mut fits) {
                let family = board.family(pattern).unwrap();
                let layout = || sweep::layout_by(&family, is_dense, &budget).unwrap();
                fit.add(&family, seed, |rngs| {
                    sweep::samples(&layout(), rngs, &budget).unwrap()
                });
            }
        }
        fits.iter().for_each(ChiSquared::assert_uniform);
    }
}

#[test]
fn shuffling_is_uniform_around_holes() {
    let limits = Limits::default();
    let mut fit = ChiSquared::default();
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let rows = rng.usize(2..=8);
        let cols = rng.usize(2..=8);
        let hole_pairs = rng.usize(..7);
        let board = random_board(rng, rows, cols, hole_pairs);
        let draw = |rngs| shuffle::samples(&board, rngs, &Budget::new(&limits)).unwrap();
        fit.add(&board.family(Pattern::Tilings).unwrap(), seed, draw);
    }
    fit.assert_uniform();
}

/// This board has far more cycles than a weight holds exactly. A strip three wide has one fair
/// choice for every two rows.
#[test]
fn rounded_weights_stay_fair() {
    let board = Board::full(4000, 3).unwrap();
    let cycle = &board
        .family(Pattern::Cycles)
        .unwrap()
        .samples(1, 1, &Limits::default())
        .unwrap()[0];
    let is_left_rung = |[from, to]: &[crate::Cell; 2]| {
        from.row == to.row && from.col + to.col == 1 && from.row % 2 == 1
    };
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
