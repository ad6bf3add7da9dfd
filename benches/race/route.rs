//! Routes of a king and a knight, against breadth-first search.

use gridwit::Cell;
use gridwit::route::{Map, Piece};

use crate::harness::{is_wanted, one_thread, race};
use crate::route_maps::{self, RouteMap};
use crate::textbook;

const SIDE: usize = 4000;

pub fn run() {
    race_on("open", route_maps::open);
    race_on("random", route_maps::random);
    race_on("maze", route_maps::maze);
    race_on("spiral", route_maps::spiral);
}

fn race_on(map_name: &str, make_map: fn(usize) -> RouteMap) {
    let limits = one_thread();
    let pieces = [
        (Piece::KING, textbook::route::KING),
        (Piece::KNIGHT, textbook::route::KNIGHT),
    ];
    for (piece, moves) in pieces {
        let name = format!("route {map_name} {piece}");
        if !is_wanted(&name) {
            continue;
        }
        let RouteMap { is_free, target } = make_map(SIDE);
        let start = Cell::new(0, 0);
        let map = Map::from_rows(&is_free).unwrap();
        let route = map.route(piece, Some(start), Some(target)).unwrap();
        race(
            &name,
            || route.solve(&limits).cost(),
            || textbook::route::distance(&is_free, &moves, start, target),
        );
    }
}
