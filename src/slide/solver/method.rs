//! The choice of method, and the switches that each method sets.
//!
//! Left to itself, the solver brings most techniques in only on large puzzles. The tests force
//! each one on small puzzles, and compare its answers with those of the plain search.

/// A way to solve sliding-block puzzles. It is public only for tests and benchmarks, and may
/// change in any release.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Every technique, each where it is likely to pay. This is what users get.
    Automatic,
    /// The plain breadth-first search alone.
    Plain,
    /// The packed breadth-first search from the start alone.
    Forward,
    /// The packed search from the start and from the goal.
    Bidirectional,
    /// The packed search, pruned by lower bounds from an abstraction.
    Abstraction,
    /// The greedy best-first search alone, which proves nothing.
    Greedy,
    /// IDA* for numbered tiles, with a new pattern database whose groups have this many tiles. The
    /// size must be at least 1, and on a board of more than 64 cells it must be 1.
    Tiles { group_size: usize },
}

/// Everything in which the methods differ. The searches read these, and never the method.
#[derive(Clone, Copy)]
pub(super) struct Switches {
    /// How numbered tiles are solved. `None` treats them like any other pieces, without even the
    /// parity argument.
    pub tiles: Option<TilesPerGroup>,
    pub blocks: BlockSearch,
    /// When the packed search adds a search from the goal.
    pub bidirectional: Usage,
    /// When the packed search prunes by an abstraction.
    pub abstraction: Usage,
    /// How many bits the packed search keeps of each position that it has passed: at most 32.
    pub fingerprint_bits: u32,
}

/// How many tiles a group of the pattern database has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TilesPerGroup {
    /// Groups grow with the work done, and the database is cached for the next puzzle.
    Growing,
    /// The database is built once, and the cache is not used.
    Fixed(usize),
}

/// The exact search for pieces of any shape.
#[derive(Clone, Copy)]
pub(super) enum BlockSearch {
    /// The packed search, or the plain one if the puzzle is too large for it.
    Packed,
    Plain,
    /// None: the solver acts as if a limit had been reached at once.
    GiveUp,
}

/// When a technique is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    Never,
    /// Once the search is large, and only if the technique promises to save work.
    WhenItPays,
    /// From the first layer on, whether it saves work or not.
    Forced,
}

/// With fingerprints this short, different positions often share one. That exercises the
/// backtracking in `packed/trail.rs`, which full fingerprints would hardly ever need.
const SHORT_FINGERPRINT_BITS: u32 = 16;

impl Method {
    pub(super) fn switches(self) -> Switches {
        let forward = Switches {
            tiles: None,
            blocks: BlockSearch::Packed,
            bidirectional: Usage::Never,
            abstraction: Usage::Never,
            fingerprint_bits: SHORT_FINGERPRINT_BITS,
        };
        match self {
            Self::Automatic => Switches {
                tiles: Some(TilesPerGroup::Growing),
                blocks: BlockSearch::Packed,
                bidirectional: Usage::WhenItPays,
                abstraction: Usage::WhenItPays,
                fingerprint_bits: u32::BITS,
            },
            Self::Plain => Switches {
                blocks: BlockSearch::Plain,
                ..forward
            },
            Self::Forward => forward,
            Self::Bidirectional => Switches {
                bidirectional: Usage::Forced,
                ..forward
            },
            Self::Abstraction => Switches {
                abstraction: Usage::Forced,
                ..forward
            },
            Self::Greedy => Switches {
                blocks: BlockSearch::GiveUp,
                ..forward
            },
            Self::Tiles { group_size } => Switches {
                tiles: Some(TilesPerGroup::Fixed(group_size)),
                ..forward
            },
        }
    }
}
