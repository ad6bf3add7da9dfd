//! A file of puzzles as a sequence of entries, each with its title.
//!
//! Entries are given out as they are read, so a file may be endless. Only a puzzle whose title is
//! doubtful waits, until the file shows on which side it puts its titles.

use std::collections::VecDeque;

use super::file::PuzzleFile;
use super::titles::{PossibleTitles, TitleSide};
use crate::text::{InputError, Note, SettingKey, Settings};

/// How much more text is read while a puzzle waits. After that, titles are assumed to stand above.
/// The limit bounds the memory of the waiting puzzles.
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
    /// The value that the file gives a setting of this puzzle: `knight` for `piece`, if it says
    /// `piece = knight`.
    ///
    /// A map or a board is only cells, so the piece, the modulus and covers are for the caller to
    /// pass on.
    pub fn setting(&self, name: &str) -> Option<&str> {
        let setting = self.settings.find(SettingKey::called(name)?)?;
        Some(&setting.value)
    }

    /// The entry, without a title, of the puzzle that `read` gives. It keeps the notes that `read`
    /// adds, unless that fails.
    pub(crate) fn from_reader(read: impl FnOnce(&mut Vec<Note>) -> Result<T, InputError>) -> Self {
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

    /// The same entry with its puzzle converted, which may use the settings and may fail.
    pub(crate) fn and_then<U>(
        self,
        convert: impl FnOnce(T, &Settings) -> Result<U, InputError>,
    ) -> Entry<U> {
        let puzzle = self
            .puzzle
            .and_then(|puzzle| convert(puzzle, &self.settings));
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

/// The puzzles of a file with their titles. There is at least one entry.
///
/// `read_puzzle` reads the puzzle that begins at the next line. It must take at least that line or
/// give up the file, also when it fails.
pub(crate) fn entries<'a, P, R>(
    file: PuzzleFile<'a>,
    read_puzzle: R,
) -> impl Iterator<Item = Entry<P>>
where
    R: FnMut(&mut PuzzleFile<'a>, &mut Vec<Note>) -> Result<P, InputError>,
{
    Collection {
        file,
        read_puzzle,
        next_titles: Some(PossibleTitles::default()),
        waiting: VecDeque::new(),
        title_side: None,
    }
}

/// The entry of a text that must hold exactly one puzzle.
pub(crate) fn only_entry<T>(mut entries: impl Iterator<Item = Entry<T>>) -> Entry<T> {
    let first = entries.next().expect("a file has at least one entry");
    first.and_then(|puzzle, _| {
        let Some(second) = entries.next() else {
            return Ok(puzzle);
        };
        // If the second is faulty, its fault says more, since it may be the rest of the first.
        second.puzzle?;
        Err(InputError::new("several puzzles where one is expected"))
    })
}

/// The iterator that [`entries`] gives.
struct Collection<'a, P, R> {
    file: PuzzleFile<'a>,
    read_puzzle: R,
    /// The titles above the next puzzle, or `None` at the end of the file.
    next_titles: Option<PossibleTitles>,
    /// The entries that were read and are not yet given out.
    waiting: VecDeque<(Entry<P>, PossibleTitles)>,
    /// Where the file puts its titles, if it has shown that.
    title_side: Option<TitleSide>,
}

impl<'a, P, R> Collection<'a, P, R>
where
    R: FnMut(&mut PuzzleFile<'a>, &mut Vec<Note>) -> Result<P, InputError>,
{
    /// Reads the next puzzle, which has `titles` above it, and adds it to those that wait.
    fn read_entry(&mut self, mut titles: PossibleTitles) {
        let is_first = self.file.is_first();
        if is_first {
            titles = self.file.begin().titles_of_first_puzzle();
        }
        let mut entry =
            Entry::from_reader(|notes| self.file.puzzle(|file| (self.read_puzzle)(file, notes)));
        entry.settings = self.file.take_settings();
        entry.title = self.file.take_own_title();

        let captions = self.file.take_captions();
        if self.file.goes_on() {
            if is_first {
                captions.drop_titles_of_file(&mut titles);
            }
            let mut next_titles = PossibleTitles::default();
            self.title_side = captions.share_out(&mut titles, &mut next_titles, self.title_side);
            self.next_titles = Some(next_titles);
            self.waiting.push_back((entry, titles));
        } else {
            let side = captions.offer_to_last_puzzle(&mut titles, is_first);
            self.title_side = self.title_side.or(side);
            self.add_last_entry(entry, titles, is_first);
        }
    }

    /// Adds the file's last entry, and an error if the file announced another number of cases.
    fn add_last_entry(&mut self, entry: Entry<P>, titles: PossibleTitles, is_only_puzzle: bool) {
        match self.file.check_case_count() {
            Ok(()) => self.waiting.push_back((entry, titles)),
            // The number may as well be the size of the only board, which is then cut short.
            Err(error) if is_only_puzzle => {
                let refused = entry.and_then(|_, _| Err(error));
                self.waiting.push_back((refused, titles));
            }
            Err(error) => {
                self.waiting.push_back((entry, titles));
                let miscount = Entry::from_reader(|_| Err(error));
                self.waiting
                    .push_back((miscount, PossibleTitles::default()));
            }
        }
    }

    /// Whether an entry waits whose title is settled.
    fn has_entry_ready(&self) -> bool {
        match self.waiting.front() {
            Some((_, titles)) => self.title_side.is_some() || !titles.is_doubtful(),
            None => false,
        }
    }
}

impl<'a, P, R> Iterator for Collection<'a, P, R>
where
    R: FnMut(&mut PuzzleFile<'a>, &mut Vec<Note>) -> Result<P, InputError>,
{
    type Item = Entry<P>;

    fn next(&mut self) -> Option<Self::Item> {
        let end_of_doubt = self.file.lines.bytes_read() + MOST_BYTES_IN_DOUBT;
        while !self.has_entry_ready()
            && let Some(titles) = self.next_titles.take()
        {
            self.read_entry(titles);
            if self.waiting.len() > 1 && self.file.lines.bytes_read() > end_of_doubt {
                self.title_side.get_or_insert(TitleSide::Above);
            }
        }
        let (mut entry, titles) = self.waiting.pop_front()?;
        if entry.title.is_none() {
            entry.title = titles.choose(self.title_side.unwrap_or(TitleSide::Above));
        }
        Some(entry)
    }
}
