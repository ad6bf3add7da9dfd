//! A file of puzzles as a sequence of entries, each with its title.

use std::collections::VecDeque;

use super::settings::{Key, Settings};
use super::titles::{Candidates, Habit};
use super::{File, InputError, Note};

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
    pub(crate) settings: Settings,
}

impl<T> Entry<T> {
    /// The value that the file gives a setting of this puzzle: `knight` for `piece`, if it says `piece = knight`.
    ///
    /// A map or a board is only cells, so the piece, the modulus and covers are for the caller to pass on.
    pub fn setting(&self, name: &str) -> Option<&str> {
        Some(&self.settings.find(Key::called(name)?)?.value)
    }

    /// An entry without a title, from a reader that may add notes.
    pub(crate) fn noting(read: impl FnOnce(&mut Vec<Note>) -> Result<T, InputError>) -> Self {
        let mut notes = Vec::new();
        let puzzle = read(&mut notes);
        if puzzle.is_err() {
            notes.clear();
        }
        Self {
            title: None,
            puzzle,
            notes,
            settings: Settings::default(),
        }
    }

    /// The entry of what `make` makes of this puzzle and its settings.
    pub(crate) fn and_then<U>(
        self,
        make: impl FnOnce(T, &Settings) -> Result<U, InputError>,
    ) -> Entry<U> {
        let puzzle = self.puzzle.and_then(|puzzle| make(puzzle, &self.settings));
        let notes = if puzzle.is_ok() {
            self.notes
        } else {
            Vec::new()
        };
        Entry {
            title: self.title,
            puzzle,
            notes,
            settings: self.settings,
        }
    }
}

struct Collection<'a, P, R> {
    file: File<'a>,
    read: R,
    /// The titles above the next puzzle; `None` at the end.
    upcoming: Option<Candidates>,
    waiting: VecDeque<(Entry<P>, Candidates)>,
    habit: Option<Habit>,
    count: usize,
}

/// The puzzles of a file with their titles. There is at least one entry.
///
/// `read` reads the puzzle that begins at the next line, and takes at least that line, also when it fails.
pub(crate) fn entries<'a, P, R>(file: File<'a>, read: R) -> impl Iterator<Item = Entry<P>>
where
    R: FnMut(&mut File<'a>, &mut Vec<Note>) -> Result<P, InputError>,
{
    Collection {
        file,
        read,
        upcoming: Some(Candidates::default()),
        waiting: VecDeque::new(),
        habit: None,
        count: 0,
    }
}

impl<'a, P, R> Collection<'a, P, R>
where
    R: FnMut(&mut File<'a>, &mut Vec<Note>) -> Result<P, InputError>,
{
    fn read_one(&mut self, mut titles: Candidates) {
        if self.count == 0 {
            titles = self.file.begin().opening();
        }
        let mut entry = Entry::noting(|notes| self.file.puzzle(|file| (self.read)(file, notes)));
        entry.settings = self.file.take_settings();
        entry.title = self.file.title.take();
        self.count += 1;
        let gap = self.file.take_gap();
        if self.file.goes_on() {
            if self.count == 1 {
                gap.disown_header(&mut titles);
            }
            let mut later = Candidates::default();
            self.habit = gap.share(&mut titles, &mut later, self.habit);
            self.waiting.push_back((entry, titles));
            self.upcoming = Some(later);
            return;
        }
        self.habit = self.habit.or(gap.closing(&mut titles, self.count == 1));
        match self.file.miscount(self.count) {
            // The number may as well be the size of the only board, which is then cut short.
            Some(error) if self.count == 1 => self
                .waiting
                .push_back((entry.and_then(|_, _| Err(error)), titles)),
            error => {
                self.waiting.push_back((entry, titles));
                self.waiting.extend(
                    error.map(|error| (Entry::noting(|_| Err(error)), Candidates::default())),
                );
            }
        }
    }
}

impl<'a, P, R> Iterator for Collection<'a, P, R>
where
    R: FnMut(&mut File<'a>, &mut Vec<Note>) -> Result<P, InputError>,
{
    type Item = Entry<P>;

    fn next(&mut self) -> Option<Self::Item> {
        let last_byte = self.file.lines.bytes_read + MOST_BYTES_IN_DOUBT;
        while self
            .waiting
            .front()
            .is_none_or(|(_, titles)| titles.is_doubtful() && self.habit.is_none())
            && let Some(titles) = self.upcoming.take()
        {
            self.read_one(titles);
            if self.waiting.len() > 1 && self.file.lines.bytes_read > last_byte {
                self.habit.get_or_insert(Habit::Above);
            }
        }
        let (entry, titles) = self.waiting.pop_front()?;
        Some(Entry {
            title: entry
                .title
                .or(titles.choose(self.habit.unwrap_or(Habit::Above))),
            ..entry
        })
    }
}

/// The entry of a text that must hold exactly one puzzle.
pub(crate) fn only_entry<T>(mut entries: impl Iterator<Item = Entry<T>>) -> Entry<T> {
    entries
        .next()
        .expect("a file has at least one entry")
        .and_then(|first, _| match entries.next() {
            None => Ok(first),
            Some(second) => Err(second
                .puzzle
                .err()
                .unwrap_or_else(|| InputError::new("several puzzles where one is expected"))),
        })
}
