//! Writes the rooms and their arrivals as a proof. `docs/proofs.md` describes the format.
//!
//! The checker tries the positions of junctions for itself. For a crossing it needs the small cave
//! and its proof, so the argument has those on which some arrival rests.

use gridwit_proof::{self as format, Argument, runs};
use rustc_hash::FxHashMap;

use super::areas::AreaId;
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
    // A proof names an area by any one of its cells.
    let name = |id: AreaId| problem.cell_number(floor_plan.area(id).cells[0]);
    // A crossing that begins in a room begins at the start.
    let arrival = |id: AreaId| {
        if floor_plan.area(id).is_room {
            0
        } else {
            arrivals[id as usize]
        }
    };

    let room_spots = (0..problem.spot_count() as Spot).filter(|&spot| floor_plan.is_in_room(spot));
    let mut proof = format::Rooms {
        cells: runs(room_spots.map(|spot| problem.cell_number(spot))),
        arrivals: Vec::new(),
        crossings: Vec::new(),
        parts: Vec::new(),
    };
    memory.grow(2 * size_of_val(&proof.cells[..]) + floor_plan.areas.len() * BYTES_PER_AREA)?;

    for hall in 0..floor_plan.areas.len() as AreaId {
        if arrival(hall) > 0 {
            proof.arrivals.push(format::Arrival {
                hall: name(hall),
                pushes: unless_never(arrival(hall)),
            });
        }
    }

    // A crossing needs a proof only if it makes the explorer later. They are sorted, so that the
    // proof does not depend on the order of a hash table.
    let mut crossings: Vec<_> = parts.by_crossing.iter().collect();
    crossings.retain(|(crossing, _)| arrival(crossing.from) < arrival(crossing.to));
    crossings.sort_unstable_by_key(|&(crossing, _)| crossing);

    let mut part_numbers = FxHashMap::default();
    for (crossing, placed) in crossings {
        let next_number = proof.parts.len();
        let number = *part_numbers.entry(placed.id).or_insert(next_number);
        if number == next_number {
            proof
                .parts
                .push(export_part(parts.problem(placed.id), memory)?);
        }
        let origin = placed.placement.original(Cell::new(0, 0));
        let [down, right] = placed.placement.axes();
        proof.crossings.push(format::Crossing {
            room: name(crossing.room),
            part: number as u32,
            origin: origin.index(problem.cave.cols) as u32,
            down,
            right,
        });
    }
    Ok(Argument::Rooms(proof))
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
