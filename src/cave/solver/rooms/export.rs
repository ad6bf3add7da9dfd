//! The rooms and their arrivals, restated for the checker, with only the parts that those lean on.

use gridwit_proof::{Argument, Arrival, Crossing, Part, runs};
use rustc_hash::FxHashMap;

use super::Rooms;
use super::regions::{NO_REGION, RegionId};
use crate::cave::solver::first_entry::NEVER;
use crate::cave::solver::terrain::Spot;
use crate::runtime::budget::Reservation;
use crate::{Cell, Limit};

/// An arrival or a crossing, in a list that may have doubled.
const BYTES_PER_REGION: usize = 48;

impl Rooms<'_, '_> {
    /// `times` are the arrivals, by region.
    pub(super) fn argument(
        &self,
        times: &[u32],
        memory: &mut Reservation<'_>,
    ) -> Result<Argument, Limit> {
        let Self { problem, plan, .. } = self;
        let (finite, name) = (
            |pushes: u32| (pushes != NEVER).then_some(pushes),
            |id: RegionId| problem.number(plan.region(id).cells[0]),
        );
        let is_in_room =
            |&spot: &Spot| plan.at(spot) != NO_REGION && plan.region(plan.at(spot)).is_room;
        let cells = runs(
            (0..plan.region_of.len() as Spot)
                .filter(is_in_room)
                .map(|spot| problem.number(spot)),
        );
        memory.grow(2 * size_of_val(&cells[..]) + plan.regions.len() * BYTES_PER_REGION)?;
        let time = |id: RegionId| {
            if plan.region(id).is_room {
                0
            } else {
                times[id as usize]
            }
        };
        let late_halls = (0..plan.regions.len() as RegionId).filter(|&id| time(id) > 0);
        let arrivals = late_halls
            .map(|hall| Arrival {
                hall: name(hall),
                pushes: finite(time(hall)),
            })
            .collect();
        let mut ways: Vec<_> = self
            .ways
            .iter()
            .filter(|&(&[from, _, to], _)| time(from) < time(to))
            .collect();
        ways.sort_unstable_by_key(|&(way, _)| way);
        let (mut crossings, mut parts, mut numbers) =
            (Vec::new(), Vec::new(), FxHashMap::default());
        for (&[_, room, _], &(number, placement)) in ways {
            let part = *numbers.entry(number).or_insert(parts.len());
            if part == parts.len() {
                let small = &self.crossings[number].problem;
                let (lower, argument) = small.lower_bound_with_proof(memory)?;
                memory.grow(small.cave.tiles.len())?;
                parts.push(Part {
                    map: small.cave.text_rows().collect(),
                    needs: finite(lower),
                    argument,
                });
            }
            let (origin, [down, right]) = (placement.original(Cell::new(0, 0)), placement.axes());
            let origin = origin.index(problem.cave.cols) as u32;
            crossings.push(Crossing {
                room: name(room),
                part: part as u32,
                origin,
                down,
                right,
            });
        }
        Ok(Argument::Rooms(gridwit_proof::Rooms {
            cells,
            arrivals,
            crossings,
            parts,
        }))
    }
}
