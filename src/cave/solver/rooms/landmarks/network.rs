//! The *network*: a map reduced to its halls, and the histories that lead from some to others.
//!
//! A history is one way to use a room. It costs some pushes, and has one or more *openings*. An
//! opening enters a hall once all its *prerequisites*, which are other halls, have been entered.
//! In the network nothing ever closes again, which planners call the delete relaxation.
//!
//! # Example
//!
//! ```text
//! history   room     pushes   opening
//!    0      first      1      S -> A
//!    1      second     1      S -> B
//!    2      lock       3      A and B -> T
//! ```
//!
//! A *flood* from S that keeps out of B enters S and A, and so misses the treasure's hall T. So {B}
//! is a *landmark*: every plan enters one of its halls. The flood asked for B only through history
//! 1, so every plan has that history. The landmark is said to *charge* it.

use std::collections::VecDeque;

use crate::cave::solver::rooms::areas::AreaId;

/// An index into [`Network::histories`].
pub(super) type HistoryId = u32;

/// An index into [`Network::openings`].
pub(super) type OpeningId = usize;

pub(super) struct History {
    pub room: AreaId,
    pub pushes: u32,
}

pub(super) struct Opening {
    pub history: HistoryId,
    pub hall: AreaId,
    /// There is at least one. It is the start's room if the history begins there.
    pub prerequisites: Vec<AreaId>,
}

pub(super) struct Network {
    /// The hall or the room in which the explorer starts.
    pub start: AreaId,
    pub treasure: AreaId,
    /// Those of one room are next to each other.
    pub histories: Vec<History>,
    pub openings: Vec<Opening>,
    /// For each area, the openings that enter it.
    pub openings_into: Vec<Vec<OpeningId>>,
    /// For each area, the openings of which it is a prerequisite.
    pub openings_after: Vec<Vec<OpeningId>>,
}

/// What is assumed about a plan, in one branch of the search.
#[derive(Clone, Default)]
pub(super) struct Case {
    /// Halls that it enters, besides the treasure's.
    pub entered: Vec<AreaId>,
    /// Halls that it never enters.
    pub avoided: Vec<AreaId>,
}

/// Halls of which every plan of a case enters one.
#[derive(Clone)]
pub(super) struct Landmark {
    /// In ascending order.
    pub halls: Vec<AreaId>,
    /// The histories that can be the first to enter one of them, in ascending order.
    pub charged: Vec<HistoryId>,
}

/// What a flood finds at a hall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HallStatus {
    Unentered,
    Entered,
    /// The flood was told to keep out of it.
    Barred,
    /// The case says that no plan enters it.
    Avoided,
}

pub(super) struct Flood {
    /// For each area.
    pub status: Vec<HallStatus>,
    /// For each area, the opening by which it was entered.
    pub entered_by: Vec<Option<OpeningId>>,
    /// The openings that would have entered a barred hall.
    refused: Vec<OpeningId>,
}

impl Network {
    pub fn new(area_count: usize, start: AreaId, treasure: AreaId) -> Self {
        Self {
            start,
            treasure,
            histories: Vec::new(),
            openings: Vec::new(),
            openings_into: vec![Vec::new(); area_count],
            openings_after: vec![Vec::new(); area_count],
        }
    }

    pub fn area_count(&self) -> usize {
        self.openings_into.len()
    }

    /// Adds a history without openings.
    pub fn add_history(&mut self, room: AreaId, pushes: u32) {
        self.histories.push(History { room, pushes });
    }

    /// Gives the last history an opening.
    pub fn add_opening(&mut self, prerequisites: Vec<AreaId>, hall: AreaId) {
        let id = self.openings.len();
        self.openings_into[hall as usize].push(id);
        for &prerequisite in &prerequisites {
            self.openings_after[prerequisite as usize].push(id);
        }
        self.openings.push(Opening {
            history: self.histories.len() as HistoryId - 1,
            hall,
            prerequisites,
        });
    }

    /// The halls that every plan of the case must enter.
    pub fn goals(&self, case: &Case) -> impl Iterator<Item = AreaId> {
        case.entered.iter().copied().chain([self.treasure])
    }

    /// Takes every opening that it can, from the start on, but keeps out of the `barred` halls and
    /// of those that the case avoids.
    pub fn flood(&self, case: &Case, barred: &[AreaId]) -> Flood {
        self.flood_by(|_| true, case, barred)
    }

    /// Like [`Self::flood`], with some histories only.
    fn flood_by(
        &self,
        may_use: impl Fn(HistoryId) -> bool,
        case: &Case,
        barred: &[AreaId],
    ) -> Flood {
        let mut status = vec![HallStatus::Unentered; self.area_count()];
        for &hall in barred {
            status[hall as usize] = HallStatus::Barred;
        }
        for &hall in &case.avoided {
            status[hall as usize] = HallStatus::Avoided;
        }
        status[self.start as usize] = HallStatus::Entered;

        let mut entered_by = vec![None; self.area_count()];
        let mut refused = Vec::new();
        let mut stack = vec![self.start];
        while let Some(entered) = stack.pop() {
            for &id in &self.openings_after[entered as usize] {
                let opening = &self.openings[id];
                let hall_status = status[opening.hall as usize];
                if matches!(hall_status, HallStatus::Entered | HallStatus::Avoided) {
                    continue;
                }
                let is_entered = |&hall: &AreaId| status[hall as usize] == HallStatus::Entered;
                if !may_use(opening.history) || !opening.prerequisites.iter().all(is_entered) {
                    continue;
                }
                if hall_status == HallStatus::Barred {
                    refused.push(id);
                } else {
                    status[opening.hall as usize] = HallStatus::Entered;
                    entered_by[opening.hall as usize] = Some(id);
                    stack.push(opening.hall);
                }
            }
        }
        Flood {
            status,
            entered_by,
            refused,
        }
    }

    /// For each hall, the fewest openings that lead there from the start, if any one prerequisite
    /// were enough. It only guides searches.
    pub fn depths(&self) -> Vec<u32> {
        let mut depths = vec![u32::MAX; self.area_count()];
        depths[self.start as usize] = 0;
        let mut queue = VecDeque::from([self.start]);
        while let Some(hall) = queue.pop_front() {
            for &id in &self.openings_after[hall as usize] {
                let next = self.openings[id].hall;
                if depths[next as usize] == u32::MAX {
                    depths[next as usize] = depths[hall as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        depths
    }

    /// Whether the chosen histories alone lead to the treasure. There is a flag for each history.
    pub fn leads_to_treasure(&self, is_chosen: &[bool]) -> bool {
        let flood = self.flood_by(|id| is_chosen[id as usize], &Case::default(), &[]);
        flood.status[self.treasure as usize] == HallStatus::Entered
    }

    /// Whether a flood has failed to enter a hall that the case needs.
    pub fn misses_a_goal(&self, case: &Case, flood: &Flood) -> bool {
        self.goals(case)
            .any(|goal| flood.status[goal as usize] != HallStatus::Entered)
    }

    /// The landmark of these halls, less those that cannot come first. It is `None` if a plan can
    /// do without them all. Every landmark that counts towards a bound is checked here.
    pub fn landmark(&self, case: &Case, halls: &[AreaId]) -> Option<Landmark> {
        let flood = self.flood(case, halls);
        if !self.misses_a_goal(case, &flood) {
            return None;
        }
        Some(self.landmark_of_cut(&flood.refused))
    }

    /// The halls and the histories of some openings, of which every plan must take one.
    pub fn landmark_of_cut(&self, cut: &[OpeningId]) -> Landmark {
        let mut landmark = Landmark {
            halls: cut.iter().map(|&id| self.openings[id].hall).collect(),
            charged: cut.iter().map(|&id| self.openings[id].history).collect(),
        };
        for list in [&mut landmark.halls, &mut landmark.charged] {
            list.sort_unstable();
            list.dedup();
        }
        landmark
    }
}
