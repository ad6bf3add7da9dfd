//! The rule for barriers, by induction on the length of a plan.
//!
//! The explorer cannot walk out of a barrier's zone, and pushing other rocks changes nothing for it. So a plan must push
//! one of its rocks, and then faces a barrier that needs at most one push fewer. Or the first-entry bound, with these
//! rocks alone, shows the need directly.

use crate::map::{DIRECTIONS, Map};
use crate::meter::Meter;
use crate::{Barrier, Cell, Checked, Pushes, after_push, allowance, bound, require};

/// What a cell is to one barrier.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Outside,
    Rock,
    Zone,
}

pub(crate) fn check(
    map: &Map,
    barriers: &[Barrier],
    too_few: Pushes,
    meter: &Meter<'_>,
) -> Checked {
    let roles = barriers
        .iter()
        .map(|barrier| roles(map, barrier, meter))
        .collect::<Checked<Vec<_>>>()?;
    let is_covered =
        |numbers: &[u32], has_rock: &dyn Fn(Cell) -> bool, at: Cell, within: Pushes| {
            for number in numbers.iter().map(|&number| number as usize) {
                require(number < barriers.len(), || {
                    format!("barrier {number} is missing")
                })?;
                let barrier = &barriers[number];
                meter.work(1 + barrier.rocks.len())?;
                if allowance(barrier.within) >= within
                    && roles[number][at as usize] == Role::Zone
                    && barrier.rocks.iter().all(|&rock| has_rock(rock))
                {
                    return Checked::Ok(true);
                }
            }
            Ok(false)
        };
    for (number, barrier) in barriers.iter().enumerate() {
        let (role, within) = (
            |cell: Cell| roles[number][cell as usize],
            allowance(barrier.within),
        );
        require(role(map.treasure) == Role::Outside, || {
            format!("barrier {number} does not leave out the treasure")
        })?;
        let Some(leads_to) = &barrier.leads_to else {
            let needs = meter.scope(|| {
                bound::needs(map, |cell| role(cell) == Role::Rock, barrier.inside, meter)
            })?;
            require(needs[map.treasure as usize] > within, || {
                format!("the bound does not show barrier {number}")
            })?;
            continue;
        };
        let Some(within) = after_push(within) else {
            continue;
        };
        for (rock, direction) in barrier
            .rocks
            .iter()
            .flat_map(|&rock| DIRECTIONS.map(move |way| (rock, way)))
        {
            let is_legal = |&(from, landing): &(Cell, Cell)| {
                role(from) == Role::Zone && role(landing) != Role::Rock
            };
            let Some((from, landing)) = map.push(rock, direction).filter(is_legal) else {
                continue;
            };
            let has_rock =
                |cell: Cell| cell == landing || (cell != rock && role(cell) == Role::Rock);
            require(is_covered(leads_to, &has_rock, rock, within)?, || {
                format!(
                    "barrier {number}: nothing covers the push from {} to {}",
                    map.name(from),
                    map.name(rock)
                )
            })?;
        }
    }
    let covers_start = is_covered(
        &[0],
        &|cell| map.starts_with_rock(cell),
        map.explorer,
        too_few,
    )?;
    require(covers_start, || {
        "the first barrier does not cover the start".into()
    })
}

/// The zone is flooded here, so it is closed under walking whatever the proof says.
fn roles(map: &Map, barrier: &Barrier, meter: &Meter<'_>) -> Checked<Vec<Role>> {
    map.validate(barrier.rocks.iter().copied().chain([barrier.inside]), meter)?;
    require(!barrier.rocks.contains(&barrier.inside), || {
        format!("a rock lies on {}", map.name(barrier.inside))
    })?;
    meter.hold(map.tiles.len() + size_of::<Vec<Role>>())?;
    let (mut roles, mut stack) = (vec![Role::Outside; map.tiles.len()], vec![barrier.inside]);
    barrier
        .rocks
        .iter()
        .for_each(|&rock| roles[rock as usize] = Role::Rock);
    while let Some(cell) = stack.pop() {
        meter.work(1)?;
        if roles[cell as usize] == Role::Outside {
            roles[cell as usize] = Role::Zone;
            stack.extend(
                map.neighbours(cell)
                    .filter(|&next| roles[next as usize] == Role::Outside),
            );
        }
    }
    Ok(roles)
}
