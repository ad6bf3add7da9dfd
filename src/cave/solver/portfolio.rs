//! Which searches run on a map, and what share of the steps each gets.
//!
//! None of it affects an answer. The numbers were chosen on bred, dense and wide maps together: no single search is
//! best on all of them, and the time of each is heavy-tailed.

use crate::cave::solver::lessons::{Aim, Order, Pick, Style};

/// A map with more spots than this is *wide*, and so is one with more that need no push.
const MOST_SPOTS_WHOLE: usize = 5_000;
const MOST_OPEN_SPOTS: usize = 400;

/// A lesson with a zone costs a step for every cell that the explorer may walk to. So on a wide map most searches
/// begin with the cells this near the treasure.
const FIRST_RADIUS: usize = 4;

/// The plain searches answer most maps within this many steps, so until then they get the larger share.
const OPENING: u64 = 80_000;

/// A frugal search with the right rocks seldom works longer than this between two plans.
const PATIENCE: Option<u64> = Some(30_000);

/// The steps of a lane's first run. A long one suffices for the hardest bred maps, if the style suits them.
const SHORT_RUN: u64 = 200_000;
const LONG_RUN: u64 = 4_000_000;

/// On a wide map it is the excerpt that has to be lucky, and that shows sooner.
const WIDE_RUN: u64 = 60_000;

/// A search gets one step for this many of the most hopeful one.
#[derive(Clone, Copy)]
pub(in crate::cave) struct Slowness {
    opening: u64,
    without_plan: u64,
    with_plan: u64,
}

impl Slowness {
    pub fn after(self, steps: u64, has_plan: bool) -> u64 {
        match has_plan {
            _ if steps < OPENING => self.opening,
            false => self.without_plan,
            true => self.with_plan,
        }
    }
}

/// A search's share of the steps, and how many the others take before it joins.
#[derive(Clone, Copy)]
pub(in crate::cave) struct Seat {
    pub slowness: Slowness,
    pub delay: u64,
}

const fn seat([opening, without_plan, with_plan]: [u64; 3], delay: u64) -> Seat {
    Seat {
        slowness: Slowness {
            opening,
            without_plan,
            with_plan,
        },
        delay,
    }
}

pub(in crate::cave) const A_STAR: Seat = seat([1, 4, 4], 1);
pub(in crate::cave) const BARRIERS: Seat = seat([4, 8, 16], 4_000);

/// A row of lesson searches, each of which starts afresh, in another style, when the last has had its steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cave) enum Lane {
    /// Short runs, for maps on which a lucky choice of rocks ends the search at once.
    Short,
    /// Long runs, mostly with the rocks near the start. Which end of a map is the hard one cannot be told beforehand.
    FromStart,
    /// Long runs with the rocks near the treasure.
    FromTreasure,
}

impl Lane {
    pub const COUNT: usize = 3;

    /// The picks that its frugal searches take in turn, each with its patience.
    fn picks(self) -> &'static [(Pick, Option<u64>)] {
        use Pick::{Crowded, First, Last, NearestTreasure};
        match self {
            Self::Short => &[
                (Crowded, None),
                (Last, None),
                (Last, PATIENCE),
                (NearestTreasure, PATIENCE),
            ],
            Self::FromStart => &[
                (First, None),
                (Crowded, PATIENCE),
                (First, PATIENCE),
                (Last, PATIENCE),
            ],
            Self::FromTreasure => &[(NearestTreasure, None), (Last, None)],
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::cave) struct Lineup {
    spots: usize,
    is_wide: bool,
}

impl Lineup {
    pub fn new(needs: &[u32]) -> Self {
        let is_open = || needs.iter().filter(|&&need| need == 0).count() > MOST_OPEN_SPOTS;
        Self {
            spots: needs.len(),
            is_wide: needs.len() > MOST_SPOTS_WHOLE || is_open(),
        }
    }

    /// The lesson searches that run from first to last. Finding any plan comes first: that also settles most maps that
    /// have none, which raising the bound never does.
    pub fn steady(self) -> Vec<(Style, Seat)> {
        let down = Style {
            radius: self.is_wide.then_some(FIRST_RADIUS),
            ..Style::PLAIN
        };
        let up = Style {
            aim: Aim::Up,
            order: Order::Earliest,
            ..down
        };
        if !self.is_wide {
            return vec![(down, seat([1, 4, 8], 0)), (up, seat([4, 16, 16], 3_000))];
        }
        // These wait for longer than they take to set up, in case an excerpt is all that is needed.
        let (whole, delay) = (Style { radius: None, ..up }, 4_000 + self.spots as u64 / 2);
        vec![
            (down, seat([1, 1, 1], 0)),
            (up, seat([3, 4, 2], 1_000)),
            (
                Style {
                    frugal: Some(Pick::Crowded),
                    ..down
                },
                seat([4, 1, 4], 4_000),
            ),
            (whole, seat([1, 1, 1], delay)),
            (
                Style {
                    aim: Aim::Down,
                    ..whole
                },
                seat([1, 1, 4], delay),
            ),
        ]
    }

    /// The lanes, enough to keep that many threads busy.
    pub fn lanes(self, threads: usize) -> Vec<(Lane, Seat)> {
        if self.is_wide {
            return vec![(Lane::Short, seat([4, 4, 4], 30_000)); threads.saturating_sub(1).max(1)];
        }
        let lanes = [
            (Lane::FromStart, seat([4, 1, 1], 4_000)),
            (Lane::FromTreasure, seat([4, 1, 1], 30_000)),
            (Lane::Short, seat([4, 2, 2], 30_000)),
        ];
        lanes
            .into_iter()
            .cycle()
            .take(threads.max(Lane::COUNT))
            .collect()
    }

    /// The style of a lane's next search, and its steps. Those grow with all `steps` so far, without end.
    pub fn run(self, lane: Lane, number: u32, has_plan: bool, steps: u64) -> (Style, u64) {
        let seed =
            ((number + 1).wrapping_mul(0x85EB_CA6B) | 1).wrapping_add(lane as u32 * 0x1234_5678);
        let style = Style {
            seed,
            ..Style::PLAIN
        };
        if self.is_wide {
            let aim = if has_plan && number % 4 < 2 {
                Aim::Up
            } else {
                Aim::Down
            };
            let (radius, frugal) = (
                Some(3 + number as usize / 2 % 3),
                (number % 3 == 2).then_some(Pick::Last),
            );
            return (
                Style {
                    aim,
                    radius,
                    frugal,
                    order: Order::Earliest,
                    ..style
                },
                WIDE_RUN + steps / 16,
            );
        }
        let (pick, patience) = lane.picks()[number as usize % lane.picks().len()];
        let first_run = if lane == Lane::Short {
            SHORT_RUN
        } else {
            LONG_RUN
        };
        (
            Style {
                frugal: Some(pick),
                patience,
                ..style
            },
            first_run + steps / 8,
        )
    }
}
