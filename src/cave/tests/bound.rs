//! The first-entry bound, on which every proof rests: its three versions against each other, and
//! against true costs.

use rayon::prelude::*;

use super::*;
use crate::cave::solver::first_entry::{NEVER, UNLIMITED};
use crate::cave::solver::planes::{self, TerrainPlanes};

/// The checker's version of the bound, for each cell.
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

/// A set of cells of an 8 x 8 board, moved up, left, down or right for the directions 0 to 3.
fn shifted(cells: u64, direction: usize) -> u64 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    match direction {
        0 => cells >> 8,
        1 => (cells & !FIRST_COLUMN) >> 1,
        2 => cells << 8,
        _ => cells << 1 & !FIRST_COLUMN,
    }
}

/// The cells that can be walked to from `region`, over `free`.
fn flooded(mut region: u64, free: u64) -> u64 {
    loop {
        let before = region;
        for direction in 0..4 {
            region |= shifted(before, direction) & free;
        }
        if region == before {
            return region;
        }
    }
}

/// A faster [`oracle`] for maps of up to 8 x 8, which goes push by push on bit masks. It gives up
/// past `most_positions`.
fn true_costs(cave: &Cave, most_positions: usize) -> Option<Vec<Option<u64>>> {
    let bits: Vec<u64> = (0..cave.tiles.len())
        .map(|index| 1 << (index / cave.cols * 8 + index % cave.cols))
        .collect();
    let cells_with = |wanted: Tile| -> u64 {
        let cells = cave.tiles.iter().zip(&bits);
        cells
            .filter(|&(&tile, _)| tile == wanted)
            .map(|(_, bit)| bit)
            .sum()
    };
    let open = bits.iter().sum::<u64>() - cells_with(Tile::Wall);
    let treasure = cells_with(Tile::Treasure);

    let mut costs = vec![None; bits.len()];
    let mut reached = 0;
    let mut seen = rustc_hash::FxHashSet::default();
    let mut queue = VecDeque::from([(cells_with(Tile::Rock), cells_with(Tile::Explorer), 0)]);
    while reached != open
        && let Some((rocks, explorer, cost)) = queue.pop_front()
    {
        if seen.len() > most_positions {
            return None;
        }
        let free = open & !rocks;
        let region = flooded(explorer, free);
        if !seen.insert((rocks, region)) {
            continue;
        }
        let newly_reached = region & !reached;
        if newly_reached != 0 {
            for (index, bit) in bits.iter().enumerate() {
                if bit & newly_reached != 0 {
                    costs[index] = Some(cost);
                }
            }
            reached |= region;
        }
        for direction in 0..4 {
            let can_land = shifted(free & !treasure, direction ^ 2);
            let mut pushable = shifted(region, direction) & rocks & can_land;
            while pushable != 0 {
                let rock = 1 << pushable.trailing_zeros();
                queue.push_back((rocks ^ rock ^ shifted(rock, direction), rock, cost + 1));
                pushable ^= rock;
            }
        }
    }
    Some(costs)
}

/// Checks every square map of this side, up to rotations and mirror images of its two ends, and
/// returns their number. Smaller maps are among them, padded with wall.
fn check_every_map(side: usize) -> u64 {
    let cells = side * side;
    // Each cell but the two ends is floor, wall or rock.
    let fillings = 3u64.pow(cells as u32 - 2);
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
    let is_canonical = |&(start, goal): &(usize, usize)| {
        (0..8).all(|symmetry| (start, goal) <= (image(start, symmetry), image(goal, symmetry)))
    };
    let ends = (0..cells)
        .flat_map(|start| (0..cells).map(move |goal| (start, goal)))
        .filter(|(start, goal)| start != goal);
    let with_ends = |(start, goal): (usize, usize)| {
        for mut digits in 0..fillings {
            let mut codes = vec![0u8; cells];
            codes[start] = Tile::Explorer as u8;
            codes[goal] = Tile::Treasure as u8;
            for code in codes.iter_mut().filter(|code| **code == 0) {
                *code = [Tile::Floor, Tile::Wall, Tile::Rock][digits as usize % 3] as u8;
                digits /= 3;
            }
            let cave = Cave::from_rows(&codes.chunks(side).collect::<Vec<_>>()).unwrap();
            assert_never_overshoots(&cave, &true_costs(&cave, usize::MAX).unwrap());
        }
        fillings
    };
    ends.filter(is_canonical)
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
            &TerrainPlanes::<u32, 32>::new(&cave),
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
