//! The `.map` files of the Moving AI benchmarks. Their `S` and `T` are terrain, so the header decides the notation.

use super::Map;
use crate::InputError;
use crate::grid::{Size, check_size};
use crate::text::{Alphabet, Block, Job, Line, Lines, RowForm, Sheet};

const TERRAIN: &str = "floor=.,floor=G,floor=S,wall=@,wall=O,wall=T,wall=W";

const SCENARIO: &str = "this is a Moving AI scenario, which holds no map and measures by other rules: give the .map file that it names";

/// Whether a map begins after `skip` lines, or a `.scen` file, which is only recognised.
pub(super) fn starts(lines: &mut Lines<'_>, skip: usize) -> Result<bool, InputError> {
    let is_version = |line: &Line| {
        line.text
            .trim()
            .strip_prefix("version ")
            .is_some_and(|number| number.parse::<f64>().is_ok())
    };
    let is_task = |line: &Line| {
        line.text.split_whitespace().count() >= 9 && line.text.contains(char::is_alphabetic)
    };
    Ok(lines.peek(skip)?.is_some_and(is_type)
        || (lines.peek(skip)?.is_some_and(is_version)
            && lines.peek(skip + 1)?.is_some_and(is_task)))
}

fn is_type(line: &Line) -> bool {
    line.text
        .trim_start()
        .strip_prefix("type")
        .is_some_and(|kind| kind.trim() == "octile")
}

/// A map's rows cannot be told from anything else, so after a fault the rest of the file is given up.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Sheet, InputError> {
    read_map(lines).map_err(|error| lines.abandon(error))
}

fn read_map(lines: &mut Lines<'_>) -> Result<Sheet, InputError> {
    let first = lines.next()?.expect("a map begins on the next line");
    if !is_type(&first) {
        return Err(first.error(1, SCENARIO));
    }
    let (rows, cols) = read_header(lines, &first)?;
    check_size(rows, cols, Map::MAX_CELLS).map_err(|message| first.error(1, message))?;
    let mut block = Block::new(RowForm::Strings);
    while block.len() < rows {
        let line = next_line(lines, &first, "it has fewer rows than its height")?;
        let row = line.text.trim();
        let width = row.chars().count();
        if width != cols {
            return Err(line.error(
                width.min(cols) + 1,
                format!("this row has {width} cells, but the width is {cols}"),
            ));
        } else if let Some(at) = row
            .bytes()
            .position(|byte| !matches!(byte, b'.' | b'@' | b'G' | b'S' | b'O' | b'T' | b'W'))
        {
            return Err(line.error(
                at + 1,
                "expected Moving AI terrain: . G S free, or @ O T W forbidden",
            ));
        }
        block.push(line.number, 0, row);
    }
    match lines.peek(0)? {
        Some(line)
            if line.remark().is_none() && line.text.trim().len() == cols && !is_type(line) =>
        {
            Err(line.error(1, format!("a row too many: the height is {rows}")))
        }
        _ => {
            Alphabet::new(Job::Route, TERRAIN.parse()?).read(block, Map::MAX_CELLS, &mut Vec::new())
        }
    }
}

fn read_header(lines: &mut Lines<'_>, first: &Line) -> Result<Size, InputError> {
    let (mut rows, mut cols) = (None, None);
    loop {
        let line = next_line(lines, first, "its header does not end with \"map\"")?;
        match (
            &line.text.split_whitespace().collect::<Vec<_>>()[..],
            rows,
            cols,
        ) {
            (["height", number], None, _) if number.parse::<usize>().is_ok() => {
                rows = number.parse().ok()
            }
            (["width", number], _, None) if number.parse::<usize>().is_ok() => {
                cols = number.parse().ok()
            }
            (["map"], Some(rows), Some(cols)) => return Ok((rows, cols)),
            _ => return Err(line.error(1, "expected \"height H\" and \"width W\", then \"map\"")),
        }
    }
}

/// The next line that is no remark. Without one, the map lacks what `missing` says.
fn next_line(lines: &mut Lines<'_>, first: &Line, missing: &str) -> Result<Line, InputError> {
    while let Some(line) = lines.next()? {
        if line.remark().is_none() {
            lines.mark_useful();
            return Ok(line);
        }
    }
    Err(first.error(1, format!("the map is cut short: {missing}")))
}
