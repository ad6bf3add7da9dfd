//! The textbook method for each job, written as a good contestant would: with flat arrays and a
//! fast hash function, but without pruning, symmetry or vector instructions.

pub mod cave;
pub mod count;
pub mod route;
pub mod slide;
