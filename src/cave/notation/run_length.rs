//! Sokoban's run lengths, which levels and plans share: `3#` is `###`, and `2(ur)` is `urur`.

/// A character with its column in the text it came from.
pub(in crate::cave) type Placed = (u32, char);

/// Expands `text` to at most `most` characters. An error is a column and a cause.
pub(in crate::cave) fn expand(text: &str, most: usize) -> Result<Vec<Placed>, (usize, String)> {
    let mut expanded: Vec<Placed> = Vec::new();
    let mut open_groups: Vec<(usize, usize, usize)> = Vec::new();
    let mut count: Option<usize> = None;
    let mut last_column = 1;
    for (column, ch) in (1..).zip(text.chars()) {
        last_column = column;
        if let Some(digit) = ch.to_digit(10) {
            count = Some(
                count
                    .unwrap_or(0)
                    .saturating_mul(10)
                    .saturating_add(digit as usize),
            );
            continue;
        }
        let (start, times) = match (ch, count.take()) {
            (_, Some(0)) => return Err((column - 1, "a run of length 0".into())),
            ('(', times) => {
                open_groups.push((expanded.len(), times.unwrap_or(1), column));
                continue;
            }
            (')', Some(_)) => {
                return Err((column - 1, "a run length with nothing to repeat".into()));
            }
            (')', None) => match open_groups.pop() {
                Some((start, times, _)) => (start, times),
                None => return Err((column, "a ) without its (".into())),
            },
            (_, times) => {
                expanded.push((column as u32, ch));
                (expanded.len() - 1, times.unwrap_or(1))
            }
        };
        let end = expanded.len();
        if (end - start).saturating_mul(times) > most.saturating_sub(start) {
            return Err((
                column,
                format!("longer than the limit of {most} characters, once expanded"),
            ));
        }
        if end > start {
            (1..times).for_each(|_| expanded.extend_from_within(start..end));
        }
    }
    match (count, open_groups.pop()) {
        (Some(_), _) => Err((last_column, "a run length with nothing to repeat".into())),
        (_, Some((_, _, column))) => Err((column, "a ( without its )".into())),
        _ => Ok(expanded),
    }
}
