//! The ways of reasoning, each with a switch and a counter.

/// A way of reasoning about caves. It is public only for the benchmarks, and may change in any release.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    Lessons,
    FrugalLessons,
    Barriers,
    AStar,
    Rooms,
    Stroll,
}

impl Method {
    pub const ALL: [Self; 6] = [
        Self::Lessons,
        Self::FrugalLessons,
        Self::Barriers,
        Self::AStar,
        Self::Rooms,
        Self::Stroll,
    ];

    pub(in crate::cave) fn counter(self) -> &'static str {
        match self {
            Self::Lessons => "lesson steps",
            Self::FrugalLessons => "frugal lesson steps",
            Self::Barriers => "barrier steps",
            Self::AStar => "A* steps",
            Self::Rooms => "room steps",
            Self::Stroll => "stroll steps",
        }
    }
}

/// The work done on a cave.
#[derive(Clone, Copy, Default)]
pub(in crate::cave) struct Effort {
    steps: [u64; Method::ALL.len()],
    pub restarts: u32,
    /// The different rooms that were solved as caves of their own.
    pub rooms: usize,
}

impl Effort {
    pub fn steps(&self) -> u64 {
        self.steps.iter().sum()
    }

    pub fn add(&mut self, method: Method, steps: u64) {
        self.steps[method as usize] += steps;
    }

    pub fn counters(&self) -> Vec<(&'static str, u64)> {
        let by_method = Method::ALL.map(|method| (method.counter(), self.steps[method as usize]));
        let details = by_method
            .into_iter()
            .chain([("different rooms", self.rooms as u64)]);
        let totals = [("steps", self.steps()), ("restarts", self.restarts.into())];
        totals
            .into_iter()
            .chain(details.filter(|&(_, count)| count > 0))
            .collect()
    }
}
