//! The textbook method for each job.

use std::collections::VecDeque;

use gridwit::cave::Cave;
use rustc_hash::{FxHashMap, FxHashSet};

pub const PRIME: u64 = 1_000_000_007;

/// Rows joined by a wall, with a row of wall above and below; and the steps between neighbours.
fn walled<'a>(rows: impl Iterator<Item = &'a str>, wall: &str) -> (Vec<u8>, [isize; 4]) {
    let rows: Vec<&str> = rows.collect();
    let stride = rows[0].len() + 1;
    (
        format!("{0}{1}{wall}{0}", wall.repeat(stride), rows.join(wall)).into_bytes(),
        [1, -1, stride as isize, -(stride as isize)],
    )
}

/// Breadth first over pushes.
pub fn cave(cave: &Cave) -> Option<u64> {
    let (start, steps) = walled(cave.to_string().lines().skip(1), "1");
    let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), FxHashSet::default());
    while let Some((mut grid, cost)) = queue.pop_front() {
        let (mut region, mut head) = (vec![grid.iter().position(|&cell| cell == b'2')?], 0);
        while let Some(&at) = region.get(head) {
            head += 1;
            for to in steps.map(|step| at.wrapping_add_signed(step)) {
                match grid[to] {
                    b'3' => return Some(cost),
                    b'0' => (grid[to], _) = (b'2', region.push(to)),
                    _ => {}
                }
            }
        }
        if !seen.insert(grid.clone()) {
            continue;
        }
        region.iter().for_each(|&at| grid[at] = b'0');
        for (rock, step) in region
            .iter()
            .flat_map(|at| steps.map(|step| (at.wrapping_add_signed(step), step)))
        {
            if grid[rock] == b'4' && grid[rock.wrapping_add_signed(step)] == b'0' {
                let mut next = grid.clone();
                (next[rock], next[rock.wrapping_add_signed(step)]) = (b'2', b'4');
                queue.push_back((next, cost + 1));
            }
        }
    }
    None
}

/// Breadth first, from corner to corner of a square.
pub fn route(free: &[Vec<bool>], leaps: &[(isize, isize)]) -> Option<u64> {
    let turns = |&(a, b): &(isize, isize)| {
        [
            (a, b),
            (a, -b),
            (-a, b),
            (-a, -b),
            (b, a),
            (b, -a),
            (-b, a),
            (-b, -a),
        ]
    };
    let moves: Vec<_> = leaps
        .iter()
        .flat_map(turns)
        .collect::<FxHashSet<_>>()
        .into_iter()
        .collect();
    let (side, mut unseen, mut queue) = (
        free.len(),
        free.to_vec(),
        VecDeque::from([(0usize, 0usize, 0)]),
    );
    while let Some((row, col, distance)) = queue.pop_front() {
        if (row, col) == (side - 1, side - 1) {
            return Some(distance);
        }
        for (row, col) in moves.iter().map(|&(down, right)| {
            (
                row.wrapping_add_signed(down),
                col.wrapping_add_signed(right),
            )
        }) {
            if row < side && col < side && std::mem::take(&mut unseen[row][col]) {
                queue.push_back((row, col, distance + 1));
            }
        }
    }
    None
}

/// Breadth first by steps. Unnamed pieces are renamed in reading order, so that equal ones are interchangeable.
pub fn slide(text: &str) -> Option<u64> {
    let (start, goal) = text.split_once("\n\n")?;
    let ((start, steps), (goal, _)) = (walled(start.lines(), "#"), walled(goal.lines(), "#"));
    let mut names: Vec<u8> = start
        .iter()
        .copied()
        .filter(u8::is_ascii_alphanumeric)
        .collect::<FxHashSet<_>>()
        .into_iter()
        .collect();
    names.sort_unstable();
    let unnamed: Vec<u8> = names
        .iter()
        .copied()
        .filter(|name| !goal.contains(name))
        .collect();
    let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), FxHashSet::default());
    while let Some((grid, cost)) = queue.pop_front() {
        if grid
            .iter()
            .zip(&goal)
            .all(|(cell, wanted)| *wanted == b'.' || cell == wanted)
        {
            return Some(cost);
        }
        for (name, step) in names
            .iter()
            .flat_map(|&name| steps.map(|step| (name, step)))
        {
            let ahead = || {
                (0..grid.len())
                    .filter(|&at| grid[at] == name)
                    .map(|at| at.wrapping_add_signed(step))
            };
            if ahead().all(|to| grid[to] == name || grid[to] == b'.') {
                let mut next: Vec<u8> = grid
                    .iter()
                    .map(|&cell| if cell == name { b'.' } else { cell })
                    .collect();
                ahead().for_each(|to| next[to] = name);
                let (mut renamed, mut fresh) = ([None; 128], unnamed.iter().copied());
                for cell in next.iter_mut().filter(|cell| unnamed.contains(cell)) {
                    *cell =
                        *renamed[usize::from(*cell)].get_or_insert_with(|| fresh.next().unwrap());
                }
                if seen.insert(next.clone()) {
                    queue.push_back((next, cost + 1));
                }
            }
        }
    }
    None
}

/// The broken profile.
pub fn dominoes(rows: usize, cols: usize) -> Option<u64> {
    let mut ways = vec![0; 1 << cols];
    ways[0] = 1;
    for col in (0..rows).flat_map(|_| 0..cols) {
        let mut next = vec![0; ways.len()];
        for (profile, &count) in ways.iter().enumerate().filter(|&(_, &count)| count != 0) {
            next[profile ^ 1 << col] += count;
            if col + 1 < cols && profile >> col & 3 == 0 {
                next[profile | 2 << col] += count;
            }
        }
        ways = next.into_iter().map(|count| count % PRIME).collect();
    }
    Some(ways[0])
}

/// Brackets in a hash table, two bits each: 1 opens and 2 closes.
pub fn cycles(rows: usize, cols: usize) -> Option<u64> {
    let mut ways = FxHashMap::from_iter([(0u64, 1)]);
    for col in (0..rows).flat_map(|_| 0..cols).take(rows * cols - 1) {
        let mut next = FxHashMap::default();
        for (word, count) in ways {
            let (word, has_right) = (if col == 0 { word << 2 } else { word }, col + 1 < cols);
            let (symbol, rest) = (|at: usize| word >> (2 * at) & 3, word & !(15 << (2 * col)));
            let mut add = |word: u64| {
                let sum: &mut u64 = next.entry(word).or_default();
                *sum = (*sum + count) % PRIME;
            };
            match (symbol(col), symbol(col + 1)) {
                (0, 0) if has_right => add(rest | 9 << (2 * col)),
                (0, 0) | (1, 2) => {}
                (0, end) | (end, 0) => {
                    (col..=col + usize::from(has_right)).for_each(|at| add(rest | end << (2 * at)))
                }
                (2, 1) => add(rest),
                (same, _) => {
                    let (mut at, mut depth) = (col + usize::from(same == 1), 1);
                    while depth > 0 {
                        at = if same == 1 { at + 1 } else { at - 1 };
                        depth += i32::from(symbol(at) == same) - i32::from(symbol(at) == 3 - same);
                    }
                    add(rest ^ 3 << (2 * at));
                }
            }
        }
        ways = next;
    }
    ways.get(&(9 << (2 * cols - 2))).copied()
}
