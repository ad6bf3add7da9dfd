//! The solver's methods. Each can be switched off, and each has a counter in `--stats`.

/// A way of reasoning about caves. It is public only for the benchmarks, and may change in any
/// release.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Lesson searches that know all rocks from the start.
    Lessons,
    /// Lesson searches that start with no rocks, and put back those that get in a plan's way.
    FrugalLessons,
    Barriers,
    AStar,
    Rooms,
    /// The room search's bound for webs of locks and keys. It runs only together with `Rooms`.
    Landmarks,
    /// The search for a plan without pushes.
    FreeWalk,
}

impl Method {
    pub const ALL: [Self; 7] = [
        Self::Lessons,
        Self::FrugalLessons,
        Self::Barriers,
        Self::AStar,
        Self::Rooms,
        Self::Landmarks,
        Self::FreeWalk,
    ];

    /// The name of its counter in `--stats`.
    pub(in crate::cave) fn counter(self) -> &'static str {
        match self {
            Self::Lessons => "lesson steps",
            Self::FrugalLessons => "frugal lesson steps",
            Self::Barriers => "barrier steps",
            Self::AStar => "A* steps",
            Self::Rooms => "room steps",
            Self::Landmarks => "landmark steps",
            Self::FreeWalk => "free walk steps",
        }
    }
}

/// The work done on a cave.
#[derive(Clone, Copy, Default)]
pub(in crate::cave) struct Effort {
    steps_by_method: [u64; Method::ALL.len()],
    /// How many searches the scheduler's restart series have begun.
    pub restarts: u32,
    /// How many rooms were solved as caves of their own. Copies of a room count once.
    pub different_rooms: usize,
}

impl Effort {
    /// The steps of all methods together.
    pub fn steps(&self) -> u64 {
        self.steps_by_method.iter().sum()
    }

    pub fn add(&mut self, method: Method, steps: u64) {
        self.steps_by_method[method as usize] += steps;
    }

    /// This work together with that of a room search, whose count of rooms replaces this one's.
    pub fn with_room_search(mut self, rooms: Self) -> Self {
        for method in Method::ALL {
            self.add(method, rooms.steps_by_method[method as usize]);
        }
        self.different_rooms = rooms.different_rooms;
        self
    }

    /// The counters for `--stats`: the two totals, and then every other count that is not 0.
    pub fn counters(&self) -> Vec<(&'static str, u64)> {
        let mut counters = vec![("steps", self.steps()), ("restarts", self.restarts.into())];
        for method in Method::ALL {
            let steps = self.steps_by_method[method as usize];
            if steps > 0 {
                counters.push((method.counter(), steps));
            }
        }
        if self.different_rooms > 0 {
            counters.push(("different rooms", self.different_rooms as u64));
        }
        counters
    }
}
