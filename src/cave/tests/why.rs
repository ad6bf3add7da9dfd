//! Cores and reaches against the oracle.

use super::*;

/// The cave with only those of its rocks that are kept.
fn with_rocks(cave: &Cave, is_kept: impl Fn(Cell) -> bool) -> Cave {
    let mut bare = cave.clone();
    for (index, tile) in bare.tiles.iter_mut().enumerate() {
        if *tile == Tile::Rock && !is_kept(Cell::at(index, cave.cols)) {
            *tile = Tile::Floor;
        }
    }
    bare
}

#[test]
fn a_core_forces_the_answer_and_has_no_idle_rock() {
    let mut largest = 0;
    for cave in small_caves(1500) {
        let expected = fewest_pushes(&cave);
        let core = cave.solve_with_core(&Limits::default()).1.unwrap();
        let bare = with_rocks(&cave, |rock| core.rocks.contains(&rock));
        assert_eq!(
            (fewest_pushes(&bare), core.unfinished),
            (expected, None),
            "{cave}"
        );
        for &rock in &core.rocks {
            assert_ne!(
                fewest_pushes(&with_rocks(&bare, |other| other != rock)),
                expected,
                "{cave}"
            );
        }
        largest = largest.max(core.rocks.len());
    }
    assert!(largest > 5, "{largest}");
}

#[test]
fn a_core_that_is_cut_short_still_forces_the_answer() {
    let cave: Cave = include_str!("../../../puzzles/cave/ten-pushes.txt")
        .parse()
        .unwrap();
    let core = cave
        .core(
            &cave.solve(&Limits::default()).verdict,
            &Limits::default().memory(1),
        )
        .unwrap();
    assert!(matches!(core.unfinished, Some(Limit::Memory { .. })));
    assert_eq!(
        solve(&with_rocks(&cave, |rock| core.rocks.contains(&rock))),
        Some(10)
    );
}

#[test]
fn the_reach_is_where_the_oracle_gets() {
    let in_dungeons = rooms::dungeons(150, true)
        .map(|(cave, _)| cave)
        .filter(|cave| solve(cave).is_none());
    for cave in small_caves(3000).chain(in_dungeons) {
        let costs = oracle(&cave, false);
        let expected = (0..costs.len())
            .filter(|&at| costs[at].is_some())
            .map(|at| Cell::at(at, cave.cols));
        assert_eq!(
            cave.reach(&Limits::default()),
            Ok(expected.collect()),
            "{cave}"
        );
    }
}
