//! The first-entry bound, on which every proof rests: its three versions against each other, and against true costs.

use rayon::prelude::*;

use super::*;
use crate::cave::solver::first_entry::{NEVER, UNLIMITED};
use crate::cave::solver::planes::{self, Ground};

/// The checker's, for each cell.
fn plain_bound(cave: &Cave) -> Vec<Option<u64>> {
    gridwit_proof::first_entry_bound(&cave.text_rows().collect::<Vec<_>>()).unwrap()
}

fn assert_never_overshoots(cave: &Cave, costs: &[Option<u64>]) {
    let or_never = |pushes: Option<u64>| pushes.unwrap_or(u64::MAX);
    assert!(
        plain_bound(cave)
            .into_iter()
            .zip(costs)
            .all(|(need, &cost)| or_never(need) <= or_never(cost)),
        "{cave}"
    );
}

/// [`oracle`] on bit masks of 8 x 8 cells, push by push. It gives up past `most_positions`.
fn true_costs(cave: &Cave, most_positions: usize) -> Option<Vec<Option<u64>>> {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    let step = |cells: u64, way: usize| {
        [
            cells >> 8,
            (cells & !FIRST_COLUMN) >> 1,
            cells << 8,
            cells << 1 & !FIRST_COLUMN,
        ][way]
    };
    let bits: Vec<u64> = (0..cave.tiles.len())
        .map(|at| 1 << (at / cave.cols * 8 + at % cave.cols))
        .collect();
    let mask = |is_in: fn(Tile) -> bool| {
        cave.tiles
            .iter()
            .zip(&bits)
            .filter(|(tile, _)| is_in(**tile))
            .map(|(_, bit)| bit)
            .sum::<u64>()
    };
    let (open, treasure) = (
        mask(|tile| tile != Tile::Wall),
        mask(|tile| tile == Tile::Treasure),
    );
    let (mut costs, mut seen, mut reached) =
        (vec![None; bits.len()], rustc_hash::FxHashSet::default(), 0);
    let mut queue = VecDeque::from([(
        mask(|tile| tile == Tile::Rock),
        mask(|tile| tile == Tile::Explorer),
        0,
    )]);
    while let Some((rocks, mut region, cost)) = queue.pop_front().filter(|_| reached != open) {
        let (free, mut before) = (open & !rocks, 0);
        while region != before {
            (before, region) = (
                region,
                (0..4).fold(region, |grown, way| grown | step(region, way) & free),
            );
        }
        if seen.len() > most_positions {
            return None;
        } else if !seen.insert((rocks, region)) {
            continue;
        } else if region & !reached != 0 {
            costs
                .iter_mut()
                .zip(&bits)
                .filter(|(_, bit)| *bit & region & !reached != 0)
                .for_each(|(it, _)| *it = Some(cost));
            reached |= region;
        }
        for way in 0..4 {
            let mut pushable = step(region, way) & rocks & step(free & !treasure, way ^ 2);
            while pushable != 0 {
                let rock = 1 << pushable.trailing_zeros();
                queue.push_back((rocks ^ rock ^ step(rock, way), rock, cost + 1));
                pushable ^= rock;
            }
        }
    }
    Some(costs)
}

/// Checks every square map of this side but for turns and mirror images, and counts them. Walls make the smaller ones.
fn check_every_map(side: usize) -> u64 {
    let (cells, fillings) = (side * side, 3u64.pow((side * side) as u32 - 2));
    let image = |at: usize, symmetry: usize| {
        let flip = |along: usize, bit: usize| {
            if symmetry & bit == 0 {
                along
            } else {
                side - 1 - along
            }
        };
        let (row, col) = (flip(at / side, 1), flip(at % side, 2));
        if symmetry & 4 == 0 {
            row * side + col
        } else {
            col * side + row
        }
    };
    let is_first = |&(start, goal): &(usize, usize)| {
        (0..8).all(|it| (start, goal) <= (image(start, it), image(goal, it)))
    };
    let ends = (0..cells)
        .flat_map(|start| (0..cells).map(move |goal| (start, goal)))
        .filter(|(a, b)| a != b);
    let with_ends = |(start, goal): (usize, usize)| {
        for mut digits in 0..fillings {
            let mut codes = vec![0u8; cells];
            (codes[start], codes[goal]) = (2, 3);
            for code in codes.iter_mut().filter(|code| **code == 0) {
                (*code, digits) = ([0, 1, 4][digits as usize % 3], digits / 3);
            }
            let cave = Cave::from_rows(&codes.chunks(side).collect::<Vec<_>>()).unwrap();
            assert_never_overshoots(&cave, &true_costs(&cave, usize::MAX).unwrap());
        }
        fillings
    };
    ends.filter(is_first)
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(with_ends)
        .sum()
}

#[test]
fn the_three_versions_are_equal() {
    let limits = Limits::default();
    let budget = Budget::new(&limits);
    let larger = (0..300).map(|seed| random_cave(&mut Rng::with_seed(seed), 20, 17));
    for cave in small_caves(1000).chain(larger) {
        let problem = Problem::new(&cave, &budget, &Method::ALL, false).unwrap();
        let mut needs = vec![None; cave.tiles.len()];
        for (spot, &need) in (0..)
            .zip(&problem.needs)
            .filter(|&(_, &need)| need != NEVER)
        {
            needs[problem.cell_number(spot) as usize] = Some(need.into());
        }
        assert_eq!(needs, plain_bound(&cave), "{cave}");
        let on_planes = planes::bound(
            &Ground::<u32, 32>::new(&cave),
            &planes::rocks(&cave),
            planes::bit(cave.explorer),
            UNLIMITED,
        );
        assert_eq!(on_planes.need, problem.bounds().lower, "{cave}");
    }
}

#[test]
fn it_never_overshoots_on_random_maps_of_up_to_64_cells() {
    for cave in small_caves(1000) {
        assert_eq!(
            true_costs(&cave, usize::MAX),
            Some(oracle(&cave, false)),
            "{cave}"
        );
    }
    let mut with_pushes = 0;
    for seed in 0..1500 {
        let (rows, cols) = [(5, 5), (6, 6), (4, 8), (7, 7), (8, 8), (8, 5)][seed as usize % 6];
        let cave = random_cave(&mut Rng::with_seed(seed), rows, cols);
        let Some(costs) = true_costs(&cave, 30_000) else {
            continue;
        };
        assert_never_overshoots(&cave, &costs);
        with_pushes += usize::from(costs.iter().any(|&cost| cost > Some(2)));
    }
    assert!(with_pushes > 150, "{with_pushes}");
}

#[test]
fn it_never_overshoots_on_any_map_up_to_3_by_3() {
    assert_eq!(check_every_map(3), 12 * 3u64.pow(7));
}

#[test]
#[ignore = "takes five minutes; run it when the bound changes"]
fn it_never_overshoots_on_any_map_up_to_4_by_4() {
    assert_eq!(check_every_map(4), 33 * 3u64.pow(14));
}
