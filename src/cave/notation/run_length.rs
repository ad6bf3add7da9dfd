//! Sokoban's run-length encoding, which levels and plans share.
//!
//! A number repeats the character or the group in brackets that follows it. So `3#` is `###`,
//! `2(ur)` is `urur`, and groups may be nested.

const NOTHING_TO_REPEAT: &str = "a run length with nothing to repeat";

/// A character of the expanded text.
#[derive(Clone, Copy)]
pub(in crate::cave) struct ExpandedChar {
    /// Where it stood before the expansion, counted from 1, so that a message can point there.
    pub column: u32,
    pub ch: char,
}

/// Why a text cannot be expanded.
pub(in crate::cave) struct RunLengthError {
    /// Counted from 1.
    pub column: usize,
    pub cause: String,
}

impl RunLengthError {
    fn at(column: usize, cause: impl Into<String>) -> Self {
        Self {
            column,
            cause: cause.into(),
        }
    }
}

/// A character or a group that is to be repeated once its end is known.
struct Run {
    /// Where it begins in the expanded text.
    start: usize,
    times: usize,
    /// Where it begins in the given text.
    column: usize,
}

/// Expands `text` to at most `most_chars` characters. That is checked before each run is written,
/// so a short text cannot take much memory.
pub(in crate::cave) fn expand(
    text: &str,
    most_chars: usize,
) -> Result<Vec<ExpandedChar>, RunLengthError> {
    let mut expanded = Vec::new();
    let mut open_groups = Vec::new();
    // The number whose digits are being read.
    let mut number: Option<usize> = None;
    for (column, ch) in (1..).zip(text.chars()) {
        if let Some(digit) = ch.to_digit(10) {
            let tens = number.unwrap_or(0).saturating_mul(10);
            number = Some(tens.saturating_add(digit as usize));
            continue;
        }
        let times = number.take();
        if times == Some(0) {
            return Err(RunLengthError::at(column - 1, "a run of length 0"));
        }
        let run_from_here = Run {
            start: expanded.len(),
            times: times.unwrap_or(1),
            column,
        };
        let complete_run = match ch {
            '(' => {
                open_groups.push(run_from_here);
                continue;
            }
            ')' if times.is_some() => {
                return Err(RunLengthError::at(column - 1, NOTHING_TO_REPEAT));
            }
            ')' => open_groups
                .pop()
                .ok_or_else(|| RunLengthError::at(column, "a ) without its ("))?,
            _ => {
                let column = column as u32;
                expanded.push(ExpandedChar { column, ch });
                run_from_here
            }
        };
        repeat(&mut expanded, &complete_run, most_chars)
            .map_err(|cause| RunLengthError::at(column, cause))?;
    }
    if number.is_some() {
        return Err(RunLengthError::at(text.chars().count(), NOTHING_TO_REPEAT));
    }
    if let Some(group) = open_groups.pop() {
        return Err(RunLengthError::at(group.column, "a ( without its )"));
    }
    Ok(expanded)
}

/// Adds the further copies of a run whose first copy is the end of `expanded`.
fn repeat(expanded: &mut Vec<ExpandedChar>, run: &Run, most_chars: usize) -> Result<(), String> {
    let first_copy = run.start..expanded.len();
    if first_copy.len().saturating_mul(run.times) > most_chars.saturating_sub(run.start) {
        return Err(format!(
            "longer than the limit of {most_chars} characters, once expanded"
        ));
    }
    // An empty group passes that test with any number, and must not be counted through.
    if !first_copy.is_empty() {
        for _ in 1..run.times {
            expanded.extend_from_within(first_copy.clone());
        }
    }
    Ok(())
}
