//! The count of plans, and the caves that are made to have one, against a search that tries every
//! move.

use std::collections::BTreeSet;

use super::*;

/// Every cheapest plan as its pushes, each of which is the cell entered and the direction.
fn cheapest_plans(cave: &Cave) -> BTreeSet<Vec<(Cell, u8)>> {
    let mut plans = BTreeSet::new();
    let Some(pushes) = fewest_pushes(cave) else {
        return plans;
    };
    let mut stack = vec![(Game::new(cave), Vec::new())];
    let mut seen = HashSet::new();
    while let Some((game, so_far)) = stack.pop() {
        if game.is_won() {
            plans.insert(so_far);
        } else if seen.insert((game.explorer, so_far.clone())) {
            for direction in Direction::ALL {
                let mut next = game.clone();
                let mut plan = so_far.clone();
                let Ok(is_push) = next.step(direction) else {
                    continue;
                };
                plan.extend(is_push.then_some((next.explorer, direction as u8)));
                if plan.len() as u64 <= pushes {
                    stack.push((next, plan));
                }
            }
        }
    }
    plans
}

/// A map that hill climbing has given many cheapest plans. Random maps seldom have more than two.
fn with_many_plans(seed: u64) -> Cave {
    let rng = &mut Rng::with_seed(seed);
    let limits = Limits::default().threads(1);
    let plans = |cave: &Cave| cave.count_plans(&limits).unwrap();
    let mut cave = random_cave(rng, 4, 5);
    for _ in 0..400 {
        let mut child = cave.clone();
        let index = rng.usize(..20);
        if !matches!(cave.tiles[index], Tile::Explorer | Tile::Treasure) {
            child.tiles[index] = [Tile::Floor, Tile::Rock, Tile::Wall][rng.usize(..3)];
        }
        cave = std::cmp::max_by_key(cave, child, plans);
    }
    cave
}

#[test]
fn both_ways_of_counting_plans_agree_with_listing_them() {
    let limits = Limits::default().threads(1);
    let mut counts = BTreeSet::new();
    let budget = &Budget::new(&limits);
    for cave in small_caves(1000).chain((0..40).map(with_many_plans)) {
        let listed = cheapest_plans(&cave).len() as u64;
        assert_eq!(
            cave.count_plans(&limits).unwrap().to_u64(),
            Some(listed),
            "{cave}"
        );
        if let Some(pushes) = fewest_pushes(&cave) {
            assert_eq!(
                cave.plans_by_solver(pushes, budget).unwrap(),
                listed.into(),
                "{cave}"
            );
        }
        counts.insert(listed);
    }
    assert!(counts.len() > 8, "{counts:?}");
}

/// The cave has that answer and one cheapest plan, and it needs each rock and each cell of floor.
fn assert_is_worth_playing(cave: &Cave, pushes: Option<u64>) {
    assert_eq!(
        (fewest_pushes(cave), cheapest_plans(cave).len()),
        (pushes, 1),
        "{cave}"
    );
    for (index, &tile) in cave.tiles.iter().enumerate() {
        let mut changed = cave.clone();
        changed.tiles[index] = match tile {
            Tile::Rock => Tile::Floor,
            Tile::Floor => Tile::Wall,
            _ => continue,
        };
        assert_ne!(
            fewest_pushes(&changed),
            pushes,
            "cell {index} is idle in\n{cave}"
        );
    }
}

#[test]
fn a_unique_cave_has_one_plan_and_nothing_idle_and_its_ends_are_anywhere() {
    let mut starts = BTreeSet::new();
    for seed in 0..10 {
        let recipe = Recipe::new(5, 6)
            .unwrap()
            .wish(Wish::Exactly(4))
            .unique(true)
            .seed(seed);
        let made = recipe.make(&Limits::default()).unwrap();
        assert!(made.meets_wish && made.is_stripped);
        assert_is_worth_playing(&made.cave, Some(4));
        starts.insert(made.cave.explorer);
    }
    assert!(starts.len() > 5, "{starts:?}");
}

#[test]
fn a_pack_rises_in_difficulty() {
    let pack = Recipe::new(6, 6)
        .unwrap()
        .wish(Wish::Exactly(6))
        .pack(4, &Limits::default());
    let pack: Vec<_> = pack.into_iter().map(Result::unwrap).collect();
    assert!(pack.is_sorted_by_key(|made| made.difficulty.unwrap()));
    assert_eq!(
        pack.iter()
            .flat_map(|made| made.pushes)
            .collect::<BTreeSet<_>>(),
        BTreeSet::from([3, 4, 5, 6])
    );
    pack.iter()
        .for_each(|made| assert_is_worth_playing(&made.cave, made.pushes));
}

#[test]
fn the_twenty_caves_of_the_gallery_are_worth_playing() {
    let caves: Vec<Cave> = include_str!("../../../puzzles/cave/pack.txt")
        .split("\n\n")
        .map(|text| text.parse().unwrap())
        .collect();
    assert_eq!(caves.len(), 20);
    caves
        .iter()
        .for_each(|cave| assert_is_worth_playing(cave, fewest_pushes(cave)));
}
