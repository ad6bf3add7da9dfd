//! The benchmarks behind docs/benchmarks.md.
//!
//! `cargo bench` runs all of them, and `cargo bench -- route king` those whose names contain both
//! words. Most are races: gridwit and a peer solve the same puzzle in the same run, on one thread
//! each, and must give the same answer.

mod castle;
mod cave;
mod cave_corpus;
mod cave_maps;
mod count;
mod harness;
mod route;
mod route_maps;
mod slide;
mod textbook;

fn main() {
    route::run();
    slide::run();
    count::run();
    cave::run();
    cave_corpus::run();
}
