//! What the page asks the library to do.

use std::str::FromStr;

use serde::Deserialize;

use super::document::{Document, Kind, LONGEST_SIDE};
use crate::cave::{Cave, Recipe, Wish};
use crate::cli::count::Counter;
use crate::cli::reply::Reply;
use crate::cli::search::PlanOptions;
use crate::count::{Board, Modulus};
use crate::draw::Format;
use crate::grid::only_entry;
use crate::route::{Map, Piece};
use crate::slide::{Notation, Puzzle};
use crate::{InputError, Limits};

fn option<T: FromStr<Err = InputError>>(text: &str) -> Result<Option<T>, InputError> {
    (!text.trim().is_empty()).then(|| text.trim().parse()).transpose()
}

/// Solves a document, and lets `finish` use the reply while the puzzle lives.
fn answer<T>(document: &Document, limits: &Limits, finish: impl FnOnce(Reply<'_>) -> T) -> Result<T, InputError> {
    let (text, plans) = (document.text()?, PlanOptions::default());
    Ok(match document.job {
        Kind::Cave => {
            let cave: Cave = text.parse()?;
            finish(plans.reply(&cave, cave.solve(limits), true))
        }
        Kind::Route => {
            let route = text.parse::<Map>()?.route(option(&document.piece)?.unwrap_or(Piece::KING), None, None)?;
            finish(plans.reply(&route, route.solve(limits), true))
        }
        Kind::Slide => {
            let notation = if document.rush { Notation::Rush } else { Notation::StartAndGoal };
            let puzzle = only_entry(Puzzle::read_all(text.as_bytes(), notation))?
                .metric(option(&document.metric)?.unwrap_or_default());
            finish(plans.reply(&puzzle, puzzle.solve(limits), true))
        }
        Kind::Dominoes | Kind::Cycles => {
            let (board, modulus): (Board, Option<Modulus>) = (text.parse()?, option(&document.modulus)?);
            let counter = Counter {
                counts_cycles: document.job == Kind::Cycles,
                modulus,
                prints_example: true,
                draws: true,
                checkpoint: None,
            };
            finish(counter.answer(&board, limits))
        }
    })
}

/// A line of JSON as the command line prints it; an error also names its cell.
pub(super) fn solve(document: &Document, limits: &Limits) -> Vec<u8> {
    let line = |reply: Reply<'_>| {
        let mut line = Vec::new();
        reply.write_json(&mut line).expect("writing to memory does not fail");
        line
    };
    answer(document, limits, line).unwrap_or_else(|error| {
        let mut reply = Reply::error(&error);
        reply.set("cell", document.locate(&error).map(Vec::from));
        line(reply)
    })
}

pub(super) fn draw(document: &Document, format: Format, limits: &Limits) -> Result<Vec<u8>, String> {
    let drawn = answer(document, limits, |reply| reply.picture.map(|draw| draw(format, &document.title)));
    drawn.map_err(|error| error.to_string())?.ok_or("there is nothing to draw")?.map_err(|error| error.to_string())
}

#[derive(Deserialize)]
pub(super) struct Order {
    rows: usize,
    cols: usize,
    seed: u64,
    /// `None` asks for an impossible map.
    pushes: Option<u64>,
}

pub(super) fn make(order: &Order, limits: &Limits) -> Result<Document, String> {
    let recipe =
        Recipe::new(order.rows.min(LONGEST_SIDE), order.cols.min(LONGEST_SIDE)).map_err(|error| error.to_string())?;
    let made = recipe
        .seed(order.seed)
        .wish(order.pushes.map_or(Wish::Impossible, Wish::Exactly))
        .make(limits)
        .map_err(|limit| limit.to_string())?;
    let title = if made.meets_wish {
        format!("Made map {}", order.seed)
    } else {
        "The nearest map that was found in time".into()
    };
    Ok(Document::of_cave(&made.cave, title))
}
