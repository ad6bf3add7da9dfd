//! A file of puzzles as a sequence of entries: what all notations share above the level of one puzzle.

use std::collections::VecDeque;

use super::titles::{Candidates, Gap, Habit};
use super::{InputError, Note};

/// Puzzles wait for the file to show where it puts its titles for at most this much text, which bounds their memory.
const MOST_BYTES_IN_DOUBT: usize = 2 << 20;

/// One puzzle of a file, or the reason why it cannot be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<T> {
    /// The title that the file gives it.
    pub title: Option<String>,
    /// The puzzle.
    pub puzzle: Result<T, InputError>,
    /// How it was understood, where that is not plain.
    pub notes: Vec<Note>,
}

impl<T> Entry<T> {
    /// An entry without a title, from a reader that may add notes.
    pub(crate) fn noting(read: impl FnOnce(&mut Vec<Note>) -> Result<T, InputError>) -> Self {
        let mut notes = Vec::new();
        let puzzle = read(&mut notes);
        Self { title: None, notes: if puzzle.is_ok() { notes } else { Vec::new() }, puzzle }
    }

    pub(crate) fn and_then<U>(self, make: impl FnOnce(T, &mut Vec<Note>) -> Result<U, InputError>) -> Entry<U> {
        let made = Entry::noting(|notes| {
            *notes = self.notes;
            make(self.puzzle?, notes)
        });
        Entry { title: self.title, ..made }
    }
}

/// A line that says how many puzzles follow.
#[derive(Clone, Copy)]
pub(crate) struct CaseCount {
    pub line: usize,
    pub cases: usize,
}

/// A reader of one notation, or of several. Its two methods are called in turn.
pub(crate) trait Source {
    type Puzzle;

    /// Reads the text up to the next puzzle, and says whether there is one.
    fn gap(&mut self, gap: &mut Gap) -> Result<bool, InputError>;

    /// Reads that puzzle. After a bad one it goes on where the next begins, if it can tell.
    fn puzzle(&mut self, notes: &mut Vec<Note>) -> Result<Self::Puzzle, InputError>;

    fn bytes_read(&self) -> usize;

    fn case_count(&self) -> Option<CaseCount>;
}

struct Collection<S: Source> {
    source: S,
    /// The titles above the next puzzle, and the error that stands in for it; `None` at the end.
    upcoming: Option<(Candidates, Option<InputError>)>,
    waiting: VecDeque<(Entry<S::Puzzle>, Candidates)>,
    habit: Option<Habit>,
    count: usize,
}

/// The puzzles of a file with their titles. There is at least one entry.
pub(crate) fn entries<S: Source>(source: S) -> impl Iterator<Item = Entry<S::Puzzle>> {
    let upcoming = Some((Candidates::default(), None));
    Collection { source, upcoming, waiting: VecDeque::new(), habit: None, count: 0 }
}

impl<S: Source> Collection<S> {
    fn read_one(&mut self, mut titles: Candidates, mut fault: Option<InputError>) {
        if self.count == 0 {
            let mut gap = Gap::default();
            fault = self.source.gap(&mut gap).map_or_else(Some, |has_puzzle| (!has_puzzle).then(empty_input));
            titles = gap.opening();
        }
        let entry = Entry::noting(|notes| fault.map_or_else(|| self.source.puzzle(notes), Err));
        self.count += 1;
        let mut gap = Gap::default();
        match self.source.gap(&mut gap) {
            Ok(false) => {
                let habit = gap.closing(&mut titles, self.count == 1);
                self.habit = self.habit.or(habit);
                self.waiting.push_back((entry, titles));
                if let Some(error) = self.miscount() {
                    self.waiting.push_back((Entry::noting(|_| Err(error)), Candidates::default()));
                }
            }
            more => {
                if self.count == 1 {
                    gap.disown_header(&mut titles);
                }
                let mut later = Candidates::default();
                self.habit = gap.share(&mut titles, &mut later, self.habit);
                self.waiting.push_back((entry, titles));
                self.upcoming = Some((later, more.err()));
            }
        }
    }

    fn miscount(&self) -> Option<InputError> {
        let CaseCount { line, cases } = self.source.case_count().filter(|count| count.cases != self.count)?;
        let hint = if self.count < cases { ": is the file cut short?" } else { "" };
        Some(InputError::at(line, 1, format!("this line says {cases} cases, but {} follow{hint}", self.count)))
    }
}

impl<S: Source> Iterator for Collection<S> {
    type Item = Entry<S::Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        let last_byte = self.source.bytes_read() + MOST_BYTES_IN_DOUBT;
        while self.waiting.front().is_none_or(|(_, titles)| titles.is_doubtful() && self.habit.is_none())
            && let Some((titles, fault)) = self.upcoming.take()
        {
            self.read_one(titles, fault);
            if self.waiting.len() > 1 && self.source.bytes_read() > last_byte {
                self.habit.get_or_insert(Habit::Above);
            }
        }
        let (entry, titles) = self.waiting.pop_front()?;
        Some(Entry { title: titles.choose(self.habit.unwrap_or(Habit::Above)), ..entry })
    }
}

pub(crate) fn empty_input() -> InputError {
    InputError::at(1, 1, "no puzzle: the input is empty")
}

/// The entry of a text that must hold exactly one puzzle.
pub(crate) fn only_entry<T>(mut entries: impl Iterator<Item = Entry<T>>) -> Entry<T> {
    entries.next().unwrap_or_else(|| Entry::noting(|_| Err(empty_input()))).and_then(|first, _| match entries.next() {
        None => Ok(first),
        Some(second) => {
            Err(second.puzzle.err().unwrap_or_else(|| InputError::new("several puzzles where one is expected")))
        }
    })
}
