//! Breadth-first search over pushes.
//!
//! A position is the map's digits, in which every cell that the explorer can walk to is marked as
//! the explorer. So two positions that differ only by a walk are equal.

use std::collections::VecDeque;

use gridwit::cave::Cave;
use rustc_hash::FxHashSet;

const FLOOR: u8 = b'0';
const WALL: u8 = b'1';
const EXPLORER: u8 = b'2';
const TREASURE: u8 = b'3';
const ROCK: u8 = b'4';

/// The rows one after another, with a wall after each and a row of wall above and below, so that
/// no step needs a test of bounds.
fn walled_digits(cave: &Cave, stride: usize) -> Vec<u8> {
    let mut digits = vec![WALL; stride];
    for row in cave.to_string().lines().skip(1) {
        digits.extend(row.bytes());
        digits.push(WALL);
    }
    digits.resize(digits.len() + stride, WALL);
    digits
}

/// Marks the cells that the explorer can walk to, and lists them. `None` if the treasure is one.
fn flood(digits: &mut [u8], steps: [isize; 4]) -> Option<Vec<usize>> {
    let explorer = digits.iter().position(|&digit| digit == EXPLORER).unwrap();
    let mut region = vec![explorer];
    let mut visited = 0;
    while let Some(&cell) = region.get(visited) {
        visited += 1;
        for step in steps {
            let next = cell.wrapping_add_signed(step);
            if digits[next] == TREASURE {
                return None;
            }
            if digits[next] == FLOOR {
                digits[next] = EXPLORER;
                region.push(next);
            }
        }
    }
    Some(region)
}

pub fn fewest_pushes(cave: &Cave) -> Option<u64> {
    let (_, cols) = cave.size();
    let stride = cols + 1;
    let steps = [1, -1, stride as isize, -(stride as isize)];
    let mut queue = VecDeque::from([(walled_digits(cave, stride), 0)]);
    let mut seen = FxHashSet::default();
    while let Some((mut digits, pushes)) = queue.pop_front() {
        let Some(region) = flood(&mut digits, steps) else {
            return Some(pushes);
        };
        if !seen.insert(digits.clone()) {
            continue;
        }
        for &cell in &region {
            digits[cell] = FLOOR;
        }
        for cell in region {
            for step in steps {
                let rock = cell.wrapping_add_signed(step);
                let beyond = rock.wrapping_add_signed(step);
                if digits[rock] == ROCK && digits[beyond] == FLOOR {
                    let mut next = digits.clone();
                    next[rock] = EXPLORER;
                    next[beyond] = ROCK;
                    queue.push_back((next, pushes + 1));
                }
            }
        }
    }
    None
}
