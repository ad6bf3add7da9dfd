//! The tests that use gridwit from outside, through the library and the command.
//!
//! They are one program, because each further program would link the whole library again.

mod cave_command;
mod cave_input;
mod common;
#[cfg(unix)]
mod contest;
mod count;
mod draw;
mod front_ends;
mod honest_answers;
mod library;
mod limits;
mod makers;
mod memory_account;
#[cfg(unix)]
mod output_files;
mod pictures;
mod proofs;
mod reading;
mod route;
mod saved_files;
mod slide;
mod tour;
mod why;
