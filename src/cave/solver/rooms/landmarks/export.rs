//! Writes the cases and their weights as a proof. `docs/proofs.md` describes the format.
//!
//! The checker lists the histories of junctions for itself, up to the same horizons.

use gridwit_proof::{self as format, Argument};

use super::collection::{Collected, HistoryLists, HistorySource};
use super::programme::Node;
use crate::Limit;
use crate::cave::solver::problem::Problem;
use crate::cave::solver::rooms::areas::AreaId;
use crate::cave::solver::rooms::crossing::Crossing;
use crate::cave::solver::rooms::export::{self, name_of};
use crate::cave::solver::rooms::floor_plan::FloorPlan;
use crate::cave::solver::rooms::parts::Parts;
use crate::runtime::budget::Reservation;

/// The argument for these cases. Its memory is added to `memory`.
pub(super) fn argument(
    problem: &Problem<'_>,
    floor_plan: &FloorPlan<'_>,
    parts: &Parts<'_>,
    lists: &HistoryLists<'_>,
    collected: &Collected<'_>,
    cases: &[Node],
    memory: &mut Reservation<'_>,
) -> Result<Argument, Limit> {
    let name = |id: AreaId| name_of(problem, floor_plan, id);
    let crossings = needed_crossings(collected, cases);

    let mut has_crossing = vec![false; floor_plan.areas.len()];
    for crossing in &crossings {
        has_crossing[crossing.room as usize] = true;
    }
    // A room that is neither listed nor crossed may cost nothing, and the horizon 0 says so.
    let mut horizons = Vec::new();
    for (room, area) in (0..).zip(&floor_plan.areas) {
        let horizon = if lists.is_listed(room) {
            lists.horizon(room)
        } else {
            (area.is_room && !has_crossing[room as usize]).then_some(0)
        };
        if let Some(pushes) = horizon {
            horizons.push(format::Horizon {
                room: name(room),
                pushes,
            });
        }
    }

    let mut exported_cases = Vec::new();
    for node in cases {
        exported_cases.push(export_case(node, &name, memory)?);
    }
    let (crossings, parts) = export::crossings(problem, floor_plan, parts, crossings, memory)?;
    Ok(Argument::Landmarks(format::Landmarks {
        cells: export::room_cells(problem, floor_plan, memory)?,
        horizons,
        crossings,
        parts,
        cases: exported_cases,
    }))
}

/// The crossings that are impossible, and those that a landmark charges. The checker takes any
/// other to cost nothing, which does no harm.
fn needed_crossings(collected: &Collected<'_>, cases: &[Node]) -> Vec<Crossing> {
    let mut crossings = collected.impossible_crossings.clone();
    for node in cases {
        let Node::Leaf(weights) = node else {
            continue;
        };
        for (landmark, _) in &weights.landmarks {
            for &history in &landmark.charged {
                if let HistorySource::Crossing(crossing) = collected.sources[history as usize] {
                    crossings.push(crossing);
                }
            }
        }
    }
    crossings
}

fn export_case(
    node: &Node,
    name: &impl Fn(AreaId) -> format::Cell,
    memory: &mut Reservation<'_>,
) -> Result<format::Case, Limit> {
    let weights = match node {
        Node::Split(hall) => return Ok(format::Case::Split(name(*hall))),
        Node::Leaf(weights) => weights,
    };
    memory.grow(weights.bytes())?;
    let mut landmarks = Vec::new();
    for (landmark, weight) in &weights.landmarks {
        landmarks.push(format::Landmark {
            halls: landmark.halls.iter().copied().map(name).collect(),
            weight: *weight,
        });
    }
    Ok(format::Case::Weights {
        per_push: weights.per_push,
        landmarks,
    })
}
