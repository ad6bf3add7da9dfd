//! Writes the rooms and their arrivals as a proof. `docs/proofs.md` describes the format.
//!
//! The checker tries the positions of junctions for itself. For a crossing it needs the small cave
//! and its proof, so the argument has those on which some arrival rests.

use gridwit_proof::{self as format, Argument, runs};
use rustc_hash::FxHashMap;

use super::areas::AreaId;
use super::crossing::Crossing;
use super::floor_plan::FloorPlan;
use super::parts::Parts;
use crate::cave::solver::first_entry::NEVER;
use crate::cave::solver::problem::Problem;
use crate::cave::solver::terrain::Spot;
use crate::runtime::budget::Reservation;
use crate::{Cell, Limit};

/// The memory of an arrival or a crossing, in a list that may have doubled.
const BYTES_PER_AREA: usize = 48;

/// The argument for these arrivals, which are given by area. Its memory is added to `memory`.
pub(super) fn argument(
    problem: &Problem<'_>,
    floor_plan: &FloorPlan<'_>,
    parts: &Parts<'_>,
    arrivals: &[u32],
    memory: &mut Reservation<'_>,
) -> Result<Argument, Limit> {
    // A crossing that begins in a room begins at the start.
    let arrival = |id: AreaId| {
        if floor_plan.area(id).is_room {
            0
        } else {
            arrivals[id as usize]
        }
    };

    let mut stated_arrivals = Vec::new();
    for hall in 0..floor_plan.areas.len() as AreaId {
        if arrival(hall) > 0 {
            stated_arrivals.push(format::Arrival {
                hall: name_of(problem, floor_plan, hall),
                pushes: unless_never(arrival(hall)),
            });
        }
    }

    // A crossing needs a proof only if it makes the explorer later.
    let mut needed: Vec<Crossing> = parts.by_crossing.keys().copied().collect();
    needed.retain(|crossing| arrival(crossing.from) < arrival(crossing.to));
    let (crossings, parts) = crossings(problem, floor_plan, parts, needed, memory)?;
    Ok(Argument::Rooms(format::Rooms {
        cells: room_cells(problem, floor_plan, memory)?,
        arrivals: stated_arrivals,
        crossings,
        parts,
    }))
}

/// A proof names an area by any one of its cells.
pub(super) fn name_of(
    problem: &Problem<'_>,
    floor_plan: &FloorPlan<'_>,
    area: AreaId,
) -> format::Cell {
    problem.cell_number(floor_plan.area(area).cells[0])
}

/// The cells of all rooms. Their memory, and that of an item for each area, is added to `memory`.
pub(super) fn room_cells(
    problem: &Problem<'_>,
    floor_plan: &FloorPlan<'_>,
    memory: &mut Reservation<'_>,
) -> Result<format::Runs, Limit> {
    let room_spots = (0..problem.spot_count() as Spot).filter(|&spot| floor_plan.is_in_room(spot));
    let cells = runs(room_spots.map(|spot| problem.cell_number(spot)));
    memory.grow(2 * size_of_val(&cells[..]) + floor_plan.areas.len() * BYTES_PER_AREA)?;
    Ok(cells)
}

/// These crossings, which may have repeats, and the parts that they use.
pub(super) fn crossings(
    problem: &Problem<'_>,
    floor_plan: &FloorPlan<'_>,
    parts: &Parts<'_>,
    mut needed: Vec<Crossing>,
    memory: &mut Reservation<'_>,
) -> Result<(Vec<format::Crossing>, Vec<format::Part>), Limit> {
    // They are sorted, so that the proof does not depend on the order of a hash table.
    needed.sort_unstable();
    needed.dedup();

    let mut exported_crossings = Vec::new();
    let mut exported_parts = Vec::new();
    let mut part_numbers = FxHashMap::default();
    for crossing in needed {
        let placed = parts.by_crossing[&crossing];
        let next_number = exported_parts.len();
        let number = *part_numbers.entry(placed.id).or_insert(next_number);
        if number == next_number {
            exported_parts.push(export_part(parts.problem(placed.id), memory)?);
        }
        let origin = placed.placement.original(Cell::new(0, 0));
        let [down, right] = placed.placement.axes();
        exported_crossings.push(format::Crossing {
            room: name_of(problem, floor_plan, crossing.room),
            part: number as u32,
            origin: origin.index(problem.cave.cols) as u32,
            down,
            right,
        });
    }
    Ok((exported_crossings, exported_parts))
}

fn export_part(part: &Problem<'_>, memory: &mut Reservation<'_>) -> Result<format::Part, Limit> {
    let (lower_bound, argument) = part.lower_bound_with_proof(memory)?;
    memory.grow(part.cave.tiles.len())?;
    Ok(format::Part {
        map: part.cave.text_rows().collect(),
        needs: unless_never(lower_bound),
        argument,
    })
}

/// A proof says "never" by leaving the number out.
fn unless_never(pushes: u32) -> Option<u32> {
    (pushes != NEVER).then_some(pushes)
}
