//! The rooms and their rule in the checker, on random maps that are built to come apart.

use super::*;
use crate::cave::solver::rooms::{Granularity, RoomProgress, RoomSearch};

/// A lattice of small chambers. Some are empty, and so halls; passages join most neighbours, and
/// may hold a rock. The start and the treasure lie in any chamber.
fn dungeon(rng: &mut Rng, (down, across): (usize, usize), most_rocks: usize) -> Cave {
    let height = rng.usize(2..=3);
    let width = rng.usize(2..=4);
    let gap = rng.usize(2..=3);
    let mut rows = vec![vec![1u8; across * (width + gap) - gap]; down * (height + gap) - gap];
    let mut floors: Vec<Vec<(usize, usize)>> = Vec::new();
    for (top, left) in (0..down)
        .flat_map(|row| (0..across).map(move |col| (row * (height + gap), col * (width + gap))))
    {
        let cells: Vec<_> = (top..top + height)
            .flat_map(|row| (left..left + width).map(move |col| (row, col)))
            .collect();
        for &(row, col) in &cells {
            rows[row][col] = u8::from(rng.u8(..14) == 0);
        }
        // A passage that bends stops rocks; a straight one lets them through.
        if left > 0 && rng.u8(..8) > 0 {
            let (from, to) = (top + rng.usize(..height), top + rng.usize(..height));
            for col in left - gap..left {
                rows[if col == left - gap { from } else { to }][col] = 0;
            }
            for row in &mut rows[from.min(to)..=from.max(to)] {
                row[left - gap + 1] = 0;
            }
            rows[to][left - 1] = if rng.u8(..6) == 0 { 4 } else { 0 };
        }
        if top > 0 && rng.u8(..8) > 1 {
            let (from, to) = (left + rng.usize(..width), left + rng.usize(..width));
            for row in top - gap..top {
                rows[row][if row == top - gap { from } else { to }] = 0;
            }
            rows[top - gap + 1][from.min(to)..=from.max(to)].fill(0);
        }
        let rocks = if rng.u8(..4) == 0 {
            0
        } else {
            rng.usize(1..=most_rocks)
        };
        for &(row, col) in rng.choose_multiple(&cells, rocks) {
            rows[row][col] = 4;
        }
        floors.push(cells);
    }
    if rng.u8(..4) == 0 {
        rng.shuffle(&mut floors);
    }
    for (code, cells) in [(2, &floors[0]), (3, &floors[floors.len() - 1])] {
        let &(row, col) = rng.choice(cells).unwrap();
        rows[row][col] = code;
    }
    let mut cave = Cave::from_rows(&rows).unwrap();
    let cells = floors.concat();
    // Random rocks seldom force a push, so some that do are added.
    for &(row, col) in rng.choose_multiple(&cells, 20) {
        let index = Cell::new(row, col).index(cave.cols);
        let harder = changed(&cave, |cave| cave.tiles[index] = Tile::Rock);
        if cave.tiles[index] == Tile::Floor && solve(&harder) > solve(&cave) {
            cave = harder;
        }
    }
    cave
}

/// What the rooms alone make of a map, if it comes apart.
pub fn solve_by_rooms(cave: &Cave, granularity: Granularity) -> Option<(AnswerOrBound, Argument)> {
    let limits = Limits::default();
    let budget = Budget::new(&limits);
    let mut problem = Problem::new(cave, &budget, &Method::ALL, true).unwrap();
    problem.forget_the_bound();
    let mut rooms = RoomSearch::new(&problem, granularity).unwrap()?;
    while !problem.is_decided() && rooms.advance(1, 100_000).unwrap() == RoomProgress::Advancing {}
    Some(conclusion(&problem))
}

/// Goes through many granularities, most of them far finer than those that the solver uses.
fn granularity(seed: u64) -> Granularity {
    Granularity {
        most_loose_rocks: seed as usize % 3,
        most_rocks_solved_whole: [0, 0, 5, 32][seed as usize / 3 % 4],
        most_cells_beyond_chamber: [None, None, Some(0), Some(1), Some(2)][seed as usize % 5],
    }
}

/// Maps, each with a granularity to try. The small ones are small enough for the oracle.
pub fn dungeons(count: u64, are_small: bool) -> impl Iterator<Item = (Cave, Granularity)> {
    (0..count).map(move |seed| {
        let rng = &mut Rng::with_seed(seed);
        let shapes = if are_small {
            [(1, 3), (2, 2), (1, 4)]
        } else {
            [(1, 7), (3, 3), (2, 4)]
        };
        let shape = rng.choice(shapes).unwrap();
        (
            dungeon(rng, shape, if are_small { 3 } else { 4 }),
            granularity(seed),
        )
    })
}

#[test]
fn rooms_agree_with_the_oracle_and_the_checker() {
    let mut answered = 0;
    let mut with_parts = 0;
    let mut with_junctions = 0;
    for (are_small, count) in [(true, 8000), (false, 8000)] {
        for (cave, granularity) in dungeons(count, are_small) {
            let Some((found, proof)) = solve_by_rooms(&cave, granularity) else {
                continue;
            };
            let expected = if are_small {
                fewest_pushes(&cave)
            } else {
                solve_alone(&cave, SingleSearch::Barriers).0.unwrap()
            };
            assert!(fits(found, expected), "{granularity:?}: {found:?}\n{cave}");
            assert!(
                check(&cave, &proof, found.unwrap_or_else(Some)),
                "{granularity:?}\n{cave}"
            );
            if let (Argument::Rooms(proof), Ok(Some(1..))) = (&proof, found) {
                answered += 1;
                with_parts += usize::from(proof.parts.len() > 1);
                with_junctions += usize::from(
                    proof.crossings.len() < proof.arrivals.len() && proof.arrivals.len() > 1,
                );
            }
        }
    }
    assert!(
        answered > 1000 && with_parts > 100 && with_junctions > 100,
        "{answered} {with_parts} {with_junctions}"
    );
}

/// Between rooms, the lesson search leaves out the cells that no rock can reach.
#[test]
fn lessons_over_halls_agree_with_the_oracle_and_the_checker() {
    let limits = Limits::default();
    let mut count = 0;
    let budget = Budget::new(&limits);
    for (cave, _) in dungeons(4000, true) {
        if Problem::new(&cave, &budget, &Method::ALL, false)
            .unwrap()
            .sparse_rock_range()
            .unwrap()
            .is_some()
        {
            let (found, proof) = solve_alone(&cave, PLAIN_LESSONS);
            assert_eq!(found, Ok(fewest_pushes(&cave)), "{cave}");
            assert!(check(&cave, &proof, found.unwrap()), "{cave}");
            count += 1;
        }
    }
    assert!(count > 500, "{count}");
}

/// Claims one push more, bending the proof to fit, and tries each proof on an easier map: neither
/// must ever pass.
#[test]
fn the_checker_confirms_no_false_arrival() {
    let mut attempts = [0, 0];
    for (cave, granularity) in dungeons(5000, false) {
        let Some((Ok(Some(pushes @ 1..)), Argument::Rooms(proof))) =
            solve_by_rooms(&cave, granularity)
        else {
            continue;
        };
        for (late, bends_parts) in
            (1..=pushes as u32).flat_map(|late| [(late, false), (late, true)])
        {
            let bent = changed(&proof, |proof| {
                let arrivals = proof
                    .arrivals
                    .iter_mut()
                    .filter_map(|arrival| arrival.pushes.as_mut());
                arrivals.for_each(|arrival| *arrival += u32::from(*arrival >= late));
                let needs = proof
                    .parts
                    .iter_mut()
                    .filter_map(|part| part.needs.as_mut());
                needs.for_each(|needs| *needs += u32::from(bends_parts));
            });
            attempts[0] += 1;
            assert!(
                !check(&cave, &Argument::Rooms(bent), Some(pushes + 1)),
                "{cave}"
            );
        }
        for index in (0..cave.tiles.len())
            .filter(|&index| cave.tiles[index] != Tile::Floor)
            .step_by(3)
        {
            let easier = changed(&cave, |cave| cave.tiles[index] = Tile::Floor);
            if matches!(cave.tiles[index], Tile::Wall | Tile::Rock)
                && solve(&easier) != Some(pushes)
            {
                attempts[1] += 1;
                assert!(
                    !check(&easier, &Argument::Rooms(proof.clone()), Some(pushes)),
                    "{easier}"
                );
            }
        }
    }
    assert!(attempts.iter().all(|&count| count > 500), "{attempts:?}");
}
