//! The fewest moves of a king, a knight or any leaper around forbidden cells.
//!
//! Only the landing cell must be free: a king passes between two forbidden cells that touch at a corner, and a knight jumps.
//!
//! ```
//! use gridwit::route::{Map, Piece};
//!
//! let map: Map = "S#.\n.#.\n..T".parse()?;
//! assert_eq!(map.clone().route(Piece::KING, None, None)?.solve(&Default::default()).cost(), Some(3));
//! assert_eq!(map.route(Piece::WAZIR, None, None)?.solve(&Default::default()).cost(), Some(4));
//! # Ok::<(), gridwit::InputError>(())
//! ```

mod best_first;
mod labels;
mod map;
mod moving_ai;
mod piece;
mod plan;
mod position;
mod reader;
mod rules;
mod solve;
pub(crate) mod squares;
mod wave;
mod why;

pub use map::{Map, Route};
pub use piece::Piece;
pub use plan::Plan;
pub use position::Position;
pub use reader::ReadOptions;
pub use solve::Distances;
