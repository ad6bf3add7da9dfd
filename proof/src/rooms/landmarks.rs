//! The rule for landmarks, which adds up the costs of all that a plan has to fetch.
//!
//! # What it claims
//!
//! The map is divided into rooms and halls, as for the rule for rooms. Each room has a list of
//! [`histories`], and a plan has one of them in each room that leads it into a new hall.
//!
//! A *landmark* is a set of halls of which every plan enters one. It *charges* the histories that
//! can be the first to do so. The proof gives each landmark a weight, and says how much weight a
//! push is worth. A history's *load* is the sum of the weights of the landmarks that charge it. A
//! room's *excess* is the most by which a load there exceeds the worth of that history's pushes.
//! Then for every plan:
//!
//! ```text
//! the worth of its pushes  >=  the sum of the weights - the sum of the excesses
//! ```
//!
//! The proof may *split* the plans into those that enter some hall and those that never do, again
//! and again, and give other weights for each case.
//!
//! # Why that is sound
//!
//! For a landmark, the checker *floods*: from the start's hall on, it takes every opening whose
//! prerequisites it has entered, but keeps out of the landmark's halls and the avoided ones. The
//! flood must miss the treasure, or a hall that the case says is entered. So every plan of the case
//! leaves the flood. Where it first does so, it comes out of a room by an opening whose
//! prerequisites are all in the flood. The histories with such an opening are the charged ones.
//!
//! So every landmark charges one of the plan's histories, and their loads add up to at least the
//! sum of the weights. Each load is at most the worth of the plan's pushes in that room, plus the
//! room's excess.
//!
//! # Example
//!
//! ```text
//! map           rooms X, Y and L, and the halls S, A, B and T
//! -$-@-$-       XXXSYYY
//! #-###-#       #A###B#
//! #--#--#       #AA#BB#
//! ##$$$##       ##LLL##
//! ##---##       ##LLL##
//! ###.###       ###T###
//! ```
//!
//! X leads from S to A for 1 push, and Y to B. The lock L opens T for 3 pushes, with A and B as
//! prerequisites. So {A}, {B} and {T} are landmarks. Give them the weights 1, 1 and 3, and a push
//! the worth 1. No room has an excess, so a plan takes 5 pushes.

use std::collections::{BTreeMap, HashMap};

use super::floor_plan::{FloorPlan, RegionId, Room};
use super::histories::{self, Halls, History};
use super::{ProvenPart, check_part, crossing};
use crate::fault::{Checked, Fault, require};
use crate::format::{Case, Crossing, Landmark, Landmarks};
use crate::map::Map;
use crate::meter::Meter;
use crate::pushes::{NEVER, Pushes};

/// The memory of an opening in a [`Network`], and of a hall's places in its tables.
const BYTES_PER_ITEM: usize = 128;

/// Sums of weights. No sum or product here comes near its limit.
type Weight = u128;

/// Checks that the landmarks show that `too_few` pushes do not reach the treasure.
pub(crate) fn check<'a>(
    map: &'a Map,
    proof: &Landmarks,
    too_few: Pushes,
    meter: &'a Meter<'a>,
) -> Checked {
    let floor_plan = FloorPlan::new(map, &proof.cells, meter)?;
    let network = Network::new(&floor_plan, list_all_histories(&floor_plan, proof)?)?;

    // The cases that still lack their weights. The last is the next in the file.
    let mut open_cases = vec![Assumptions {
        entered: vec![floor_plan.hall_at(map.treasure)?],
        avoided: Vec::new(),
    }];
    for case in &proof.cases {
        let Some(assumed) = open_cases.pop() else {
            return Err(Fault::Rejected("there are too many cases".into()));
        };
        match case {
            Case::Split(cell) => {
                let hall = floor_plan.hall_at(*cell)?;
                meter.reserve(
                    2 * size_of::<RegionId>() * (assumed.entered.len() + assumed.avoided.len()),
                )?;
                let mut without_hall = assumed.clone();
                without_hall.avoided.push(hall);
                let mut with_hall = assumed;
                with_hall.entered.push(hall);
                open_cases.extend([without_hall, with_hall]);
            }
            Case::Weights {
                per_push,
                landmarks,
            } => {
                let per_push = Weight::from(*per_push);
                let net_weight = network.net_weight(&assumed, per_push, landmarks)?;
                // If `too_few` stands for any number, only a worth of 0 can pass.
                require!(
                    net_weight > per_push * Weight::from(too_few),
                    "the landmarks weigh too little"
                );
            }
        }
    }
    require!(open_cases.is_empty(), "a case has no weights");
    Ok(())
}

/// What is known about the plans of one case.
#[derive(Clone)]
struct Assumptions {
    /// The halls that they all enter, that of the treasure among them.
    entered: Vec<RegionId>,
    /// The halls that none of them enters.
    avoided: Vec<RegionId>,
}

/// For each room, its histories.
fn list_all_histories(floor_plan: &FloorPlan<'_>, proof: &Landmarks) -> Checked<Vec<Vec<History>>> {
    let (map, meter) = (floor_plan.map, floor_plan.meter);
    let mut parts = Vec::new();
    for part in &proof.parts {
        parts.push(check_part(part, meter)?);
    }
    let mut crossings = BTreeMap::<RegionId, Vec<&Crossing>>::new();
    for crossing in &proof.crossings {
        map.validate([crossing.room], meter)?;
        let room = floor_plan.region_at(crossing.room);
        crossings.entry(room).or_default().push(crossing);
    }
    let mut horizons = BTreeMap::new();
    for horizon in &proof.horizons {
        map.validate([horizon.room], meter)?;
        let room = floor_plan.region_at(horizon.room);
        horizons.insert(room, Pushes::from(horizon.pushes));
    }

    let mut lists = Vec::new();
    for room in floor_plan.rooms()?.values() {
        lists.push(match crossings.get(&room.id) {
            Some(crossings) => histories_by_crossings(floor_plan, room, crossings, &parts)?,
            None => histories::list(floor_plan, room, horizons.get(&room.id).copied())?,
        });
    }
    Ok(lists)
}

/// The histories of a room with two ends: one for each way through it that may be possible. It
/// costs what its part needs, or nothing if the proof gives no part for that way.
fn histories_by_crossings(
    floor_plan: &FloorPlan<'_>,
    room: &Room,
    crossings: &[&Crossing],
    parts: &[ProvenPart],
) -> Checked<Vec<History>> {
    let [one, other] = floor_plan.ends_by_arrival(room)[..] else {
        return Err(floor_plan.fault(room, "it has a crossing, but not two ends"));
    };
    // For each hall that can be the far end: the near end, and the pushes.
    let mut ways = BTreeMap::new();
    for (near, far) in [(one, other), (other, one)] {
        if let Some(far_hall) = far.hall {
            ways.insert(far_hall, (near.hall, 0));
        }
    }
    for crossing in crossings {
        let missing = || {
            floor_plan.fault(
                room,
                "its part is missing, or does not end in one of its halls",
            )
        };
        let part = parts.get(crossing.part as usize).ok_or_else(missing)?;
        let exit = crossing::cell_under(floor_plan.map, &part.map, crossing, part.map.treasure);
        let far_hall = floor_plan.region_at(exit.ok_or_else(missing)?);
        let (near_hall, pushes) = ways.get_mut(&far_hall).ok_or_else(missing)?;
        floor_plan.meter.scope(|| {
            crossing::check(floor_plan, room, *near_hall, far_hall, &part.map, crossing)
        })?;
        *pushes = part.needs;
    }

    let mut histories = Vec::new();
    for (far_hall, (near_hall, pushes)) in ways {
        if pushes != NEVER {
            let openings = vec![(far_hall, Halls::from_iter(near_hall))];
            histories.push(History { pushes, openings });
        }
    }
    Ok(histories)
}

/// All histories, with their openings arranged for flooding. Halls have small numbers here.
struct Network<'a> {
    floor_plan: &'a FloorPlan<'a>,
    /// The number of each hall that the start or a history mentions. The start's region has 0.
    numbers: HashMap<RegionId, usize>,
    /// For each room, the pushes of its histories. Histories are numbered in this order.
    pushes: Vec<Vec<Pushes>>,
    openings: Vec<Opening>,
    /// For each hall, the openings of which it is a prerequisite. The start is one of them all.
    openings_after: Vec<Vec<usize>>,
}

struct Opening {
    history: usize,
    hall: usize,
    prerequisite_count: usize,
}

/// What a flood finds at a hall.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HallStatus {
    Unentered,
    Entered,
    InLandmark,
    Avoided,
}

impl<'a> Network<'a> {
    fn new(floor_plan: &'a FloorPlan<'a>, lists: Vec<Vec<History>>) -> Checked<Self> {
        let start = floor_plan.region_at(floor_plan.map.explorer);
        let mut network = Self {
            floor_plan,
            numbers: HashMap::new(),
            pushes: Vec::new(),
            openings: Vec::new(),
            openings_after: Vec::new(),
        };
        network.number(start);
        for (index, history) in lists.iter().flatten().enumerate() {
            for (hall, prerequisites) in &history.openings {
                floor_plan
                    .meter
                    .reserve(BYTES_PER_ITEM * (1 + prerequisites.len()))?;
                let mut prerequisites = prerequisites.clone();
                prerequisites.insert(start);
                network.add_opening(index, *hall, &prerequisites);
            }
        }
        for list in lists {
            network
                .pushes
                .push(list.iter().map(|history| history.pushes).collect());
        }
        Ok(network)
    }

    fn number(&mut self, hall: RegionId) -> usize {
        *self.numbers.entry(hall).or_insert_with(|| {
            self.openings_after.push(Vec::new());
            self.openings_after.len() - 1
        })
    }

    fn add_opening(&mut self, history: usize, hall: RegionId, prerequisites: &Halls) {
        for &prerequisite in prerequisites {
            let number = self.number(prerequisite);
            self.openings_after[number].push(self.openings.len());
        }
        let opening = Opening {
            history,
            hall: self.number(hall),
            prerequisite_count: prerequisites.len(),
        };
        self.openings.push(opening);
    }

    /// The sum of the weights less that of the excesses, or 0 if that is negative.
    fn net_weight(
        &self,
        assumed: &Assumptions,
        per_push: Weight,
        landmarks: &[Landmark],
    ) -> Checked<Weight> {
        let history_count = self.pushes.iter().map(Vec::len).sum();
        self.floor_plan.meter.work(history_count)?;
        let mut loads: Vec<Weight> = vec![0; history_count];
        let mut net_weight = 0;
        for landmark in landmarks {
            net_weight += Weight::from(landmark.weight);
            for history in self.charged_histories(assumed, landmark)? {
                loads[history] += Weight::from(landmark.weight);
            }
        }

        let mut loads = loads.into_iter();
        for pushes_in_room in &self.pushes {
            let mut excess = 0;
            for (&pushes, load) in pushes_in_room.iter().zip(&mut loads) {
                excess = load
                    .saturating_sub(per_push * Weight::from(pushes))
                    .max(excess);
            }
            net_weight = net_weight.saturating_sub(excess);
        }
        Ok(net_weight)
    }

    /// Checks that the halls are a landmark, by a flood, and gives each history that it charges
    /// once.
    fn charged_histories(&self, assumed: &Assumptions, landmark: &Landmark) -> Checked<Vec<usize>> {
        let mut status = vec![HallStatus::Unentered; self.numbers.len()];
        let mut set_status = |hall: RegionId, new: HallStatus| {
            if let Some(&number) = self.numbers.get(&hall) {
                status[number] = new;
            }
        };
        for &cell in &landmark.halls {
            set_status(self.floor_plan.hall_at(cell)?, HallStatus::InLandmark);
        }
        for &hall in &assumed.avoided {
            set_status(hall, HallStatus::Avoided);
        }
        status[0] = HallStatus::Entered;
        let assumption_count = assumed.entered.len() + assumed.avoided.len();
        self.floor_plan
            .meter
            .work(self.openings.len() + assumption_count)?;

        let mut charged = Vec::new();
        let mut prerequisites_entered = vec![0; self.openings.len()];
        let mut stack = vec![0];
        while let Some(hall) = stack.pop() {
            for &index in &self.openings_after[hall] {
                let opening = &self.openings[index];
                prerequisites_entered[index] += 1;
                if prerequisites_entered[index] < opening.prerequisite_count {
                    continue;
                }
                match status[opening.hall] {
                    HallStatus::Unentered => {
                        status[opening.hall] = HallStatus::Entered;
                        stack.push(opening.hall);
                    }
                    HallStatus::InLandmark => charged.push(opening.history),
                    HallStatus::Entered | HallStatus::Avoided => {}
                }
            }
        }

        let is_in_flood = |hall: &RegionId| {
            let number = self.numbers.get(hall);
            number.is_some_and(|&number| status[number] == HallStatus::Entered)
        };
        require!(
            !assumed.entered.iter().all(is_in_flood),
            "a plan can do without a landmark"
        );
        charged.sort_unstable();
        charged.dedup();
        Ok(charged)
    }
}
