//! The `.map` files of the Moving AI benchmarks. Their `S` and `T` are terrain, so the header decides the notation.

use super::Map;
use crate::InputError;
use crate::grid::{Alphabet, Dialect, Line, Lines, Sheet, check_size};

pub(super) const MOVING_AI: Dialect = Dialect {
    starts: |lines, skip| Ok(lines.peek(skip)?.is_some_and(starts)),
    // A map's rows cannot be told from anything else, so after a fault the rest of the file is given up.
    read: |lines, _, _| read_map(lines).map_err(|error| lines.abandon(error)),
};

/// Their `.scen` files hold no map, and are only recognised.
pub(super) const SCENARIO: Dialect = Dialect {
    starts: |lines, skip| {
        let is_version =
            |line: &Line| line.text.trim().strip_prefix("version ").is_some_and(|number| number.parse::<f64>().is_ok());
        let is_task =
            |line: &Line| line.text.split_whitespace().count() >= 9 && line.text.contains(char::is_alphabetic);
        Ok(lines.peek(skip)?.is_some_and(is_version) && lines.peek(skip + 1)?.is_some_and(is_task))
    },
    read: |lines, _, _| {
        let line = lines.next()?.map_or(1, |line| line.number);
        let message = "this is a Moving AI scenario, which holds no map and measures by other rules: give the .map file that it names";
        Err(lines.abandon(InputError::at(line, 1, message)))
    },
};

const TERRAIN: Alphabet = Alphabet::new(
    &[(b'.', 1), (b'@', 0), (b'G', 1), (b'S', 1), (b'O', 0), (b'T', 0), (b'W', 0)],
    &[],
    "Moving AI terrain: . G S free, or @ O T W forbidden",
);

fn starts(line: &Line) -> bool {
    line.text.trim_start().strip_prefix("type").is_some_and(|kind| kind.trim() == "octile")
}

fn read_map(lines: &mut Lines<'_>) -> Result<Sheet, InputError> {
    let first = lines.next()?.map_or(1, |line| line.number);
    let mut next = |missing: &str| loop {
        match lines.next()? {
            Some(line) if line.remark().is_some() => {}
            Some(line) => {
                lines.mark_useful();
                break Ok(line);
            }
            None => break Err(InputError::at(first, 1, format!("the map is cut short: {missing}"))),
        }
    };
    let (mut rows, mut cols) = (None, None);
    let (rows, cols) = loop {
        let line = next("its header does not end with \"map\"")?;
        match (&line.text.split_whitespace().collect::<Vec<_>>()[..], rows, cols) {
            (["height", number], None, _) if number.parse::<usize>().is_ok() => rows = number.parse().ok(),
            (["width", number], _, None) if number.parse::<usize>().is_ok() => cols = number.parse().ok(),
            (["map"], Some(rows), Some(cols)) => break (rows, cols),
            _ => return Err(line.error(1, "expected \"height H\" and \"width W\", then \"map\"")),
        }
    };
    check_size(rows, cols, Map::MAX_CELLS).map_err(|message| InputError::at(first, 1, message))?;
    let mut sheet = Sheet { cols, ..Sheet::new(first) };
    for row in 0..rows {
        let line = next("it has fewer rows than its height")?;
        TERRAIN.decode(&line, &mut sheet)?;
        let width = sheet.cells.len() - row * cols;
        if width != cols {
            return Err(line.error(width.min(cols) + 1, format!("this row has {width} cells, but the width is {cols}")));
        }
    }
    match lines.peek(0)? {
        Some(line) if line.remark().is_none() && !starts(line) => {
            Err(line.error(1, format!("a row too many: the height is {rows}")))
        }
        _ => Ok(sheet),
    }
}
