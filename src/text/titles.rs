//! Which puzzle a title belongs to. Files put titles above their boards or below them, and may have one of their own.
//!
//! A title that touches only one board is that board's. One that touches both or neither is *doubtful*, and follows the
//! habit that the rest of the file shows.

/// What a line of text between two puzzles is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caption {
    /// `Title: ...`
    Marked,
    Unmarked,
    /// It could be the moves of a solution.
    Moves,
}

struct Text {
    words: String,
    caption: Caption,
    /// The blank lines between it and the puzzle above.
    paragraph: usize,
}

/// The text before a puzzle, between two, or after the last.
#[derive(Default)]
pub(crate) struct Gap {
    texts: Vec<Text>,
    blanks: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Habit {
    Above,
    Below,
}

/// The titles that may be one puzzle's.
#[derive(Default)]
pub(super) struct Candidates {
    marked_above: Option<String>,
    unmarked_above: Option<String>,
    doubtful_above: Option<String>,
    below: Option<String>,
    doubtful_below: Option<String>,
}

impl Candidates {
    pub fn is_doubtful(&self) -> bool {
        self.doubtful_above.is_some() || self.doubtful_below.is_some()
    }

    pub fn choose(self, habit: Habit) -> Option<String> {
        let above = match habit {
            Habit::Above => self.marked_above.or(self.doubtful_above),
            Habit::Below => self.doubtful_below.or(self.marked_above),
        };
        self.below
            .or(above)
            .or(self.unmarked_above)
            .filter(|title| !title.is_empty())
    }
}

impl Gap {
    pub fn add_blank(&mut self) {
        self.blanks += 1;
    }

    /// The blank lines so far.
    pub fn blanks(&self) -> usize {
        self.blanks
    }

    pub fn has_marked_title(&self) -> bool {
        self.marked().next().is_some()
    }

    pub fn is_only_blank(&self) -> bool {
        self.texts.is_empty() && self.blanks > 0
    }

    pub fn add(&mut self, caption: Caption, words: &str) {
        let words = words.trim_matches(|ch: char| {
            ch.is_whitespace() || (caption != Caption::Marked && ",;\"".contains(ch))
        });
        self.texts.push(Text {
            words: words.to_owned(),
            caption,
            paragraph: self.blanks,
        });
    }

    fn marked(&self) -> impl DoubleEndedIterator<Item = &Text> {
        self.texts
            .iter()
            .filter(|text| text.caption == Caption::Marked)
    }

    /// The last line, if that is an unmarked title. A solution's moves are none, nor is the heading above them.
    fn unmarked(&self) -> Option<&Text> {
        let last = self
            .texts
            .iter()
            .rfind(|text| text.caption != Caption::Marked)?;
        let is_alone = self
            .texts
            .iter()
            .filter(|text| text.paragraph == last.paragraph)
            .count()
            == 1;
        let is_heading = is_alone && last.paragraph > 0 && last.paragraph == self.blanks;
        match last.caption {
            Caption::Moves => is_heading.then_some(last),
            _ => (is_alone || last.paragraph > 0 || self.blanks == 0).then_some(last),
        }
    }

    /// The titles above the first puzzle.
    pub(super) fn opening(&self) -> Candidates {
        let (attached, apart) = match self.marked().next_back() {
            Some(text) if text.paragraph == self.blanks => (Some(text), None),
            other => (None, other),
        };
        let unmarked = self
            .texts
            .iter()
            .rfind(|text| text.caption != Caption::Marked);
        let [marked_above, doubtful_above, unmarked_above] = [attached, apart, unmarked].map(words);
        Candidates {
            marked_above,
            doubtful_above,
            unmarked_above,
            ..Candidates::default()
        }
    }

    /// Drops what this gap, the first between two puzzles, shows to be about the whole file: a title that no other
    /// puzzle has the like of, and the number of cases.
    pub(super) fn disown_header(&self, first: &mut Candidates) {
        let is_number = |words: &str| words.parse::<u64>().is_ok();
        if self.marked().next().is_none() {
            first.doubtful_above = None;
        }
        if !self.texts.iter().any(|text| is_number(&text.words)) {
            first.unmarked_above.take_if(|words| is_number(words));
        }
    }

    /// Shares the titles out between the puzzle above and the one below, and gives the habit that the file shows now.
    pub(super) fn share(
        &self,
        earlier: &mut Candidates,
        later: &mut Candidates,
        mut habit: Option<Habit>,
    ) -> Option<Habit> {
        let mut marked: Vec<&Text> = self.marked().collect();
        // A title right above a board is taken from it only if what follows shows that to be right.
        if self.blanks == 0 && !marked.is_empty() {
            habit.take_if(|habit| *habit == Habit::Below);
        }
        if let Some(last) =
            marked.pop_if(|last| last.paragraph == self.blanks && last.paragraph > 0)
        {
            (later.marked_above, habit) = (words(Some(last)), Some(Habit::Above));
        }
        match marked.first() {
            Some(first)
                if first.paragraph == 0 && self.blanks > 0 && earlier.marked_above.is_none() =>
            {
                (earlier.below, habit) = (words(Some(marked.remove(0))), Some(Habit::Below));
            }
            first => earlier.doubtful_below = words(first.copied()),
        }
        later.doubtful_above = words(marked.pop());
        match self.unmarked() {
            Some(text) if text.paragraph == 0 && self.blanks > 0 => {
                [earlier.doubtful_below, later.doubtful_above] =
                    [words(Some(text)), words(Some(text))];
            }
            text => later.unmarked_above = words(text),
        }
        habit
    }

    /// Gives the last puzzle the title below it. Only a file that puts its titles below ends with one.
    pub(super) fn closing(&self, last: &mut Candidates, is_only_puzzle: bool) -> Option<Habit> {
        let unmarked = self
            .unmarked()
            .filter(|text| text.paragraph == 0 && !is_only_puzzle);
        last.doubtful_below = words(self.marked().next().or(unmarked));
        let is_spare =
            last.marked_above.is_some() || (unmarked.is_some() && last.unmarked_above.is_some());
        (last.doubtful_below.is_some() && !is_spare).then_some(Habit::Below)
    }
}

fn words(text: Option<&Text>) -> Option<String> {
    text.map(|text| text.words.clone())
}
