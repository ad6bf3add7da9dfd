//! A grid of digits as a JSON array of rows, on one line or many.

use super::{Dialect, InputError, Lines, Sheet, Syntax};

pub(crate) const JSON_ROWS: Dialect = Dialect { starts, read };

fn starts(lines: &mut Lines<'_>, skip: usize) -> Result<bool, InputError> {
    let after_bracket = lines.peek(skip)?.and_then(|line| line.text.trim().strip_prefix('['));
    Ok(after_bracket.is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('[')))
}

fn read(lines: &mut Lines<'_>, syntax: &Syntax, _: Option<(usize, usize)>) -> Result<Sheet, InputError> {
    let (mut text, mut first, mut depth) = (String::new(), None, 0);
    while let Some(line) = lines.next()? {
        first.get_or_insert(line.number);
        depth += line.text.matches('[').count() as isize - line.text.matches(']').count() as isize;
        text.push_str(&line.text);
        text.push('\n');
        if depth <= 0 {
            break;
        }
    }
    lines.mark_useful();
    let first = first.unwrap_or(1);
    let rows: Vec<Vec<u8>> = serde_json::from_str(&text).map_err(|error| {
        let message = "expected JSON rows of digits, such as [[0, 1], [0, 0]]";
        InputError::at(first + error.line().saturating_sub(1), error.column().max(1), message)
    })?;
    let marks = rows.iter().map(|row| row.iter().map(|&digit| char::from_digit(digit.into(), 10).ok_or(digit)));
    let sheet = Sheet::from_marks(marks, syntax).map_err(|error| {
        let place = error.line().zip(error.column());
        let place = place.map_or(String::new(), |(row, entry)| format!("row {row}, entry {entry}: "));
        InputError::at(first, 1, place + error.message()).settled_by(error.setting())
    })?;
    Ok(Sheet { line: first, ..sheet })
}
