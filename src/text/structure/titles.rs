//! Decides which puzzle a title belongs to.
//!
//! Files put their titles above the boards or below them, and may have a title of their own. A
//! `Title:` line that touches only one board is that board's. One that touches both or neither is
//! *doubtful*, and follows the placement that the rest of the file shows:
//!
//! ```text
//! S.T
//!
//! Title: One      touches neither board, so it is doubtful
//!
//! T.S
//! Title: Two      ends the file, so titles stand below, and "One" is the first board's
//! ```
//!
//! Without the last line, "One" would be the second board's, since titles usually stand above.

/// What a line of text between two puzzles is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CaptionKind {
    /// `Title: ...`
    Marked,
    /// Prose that does not say what it is.
    Unmarked,
    /// It could be the moves of a solution.
    Moves,
}

/// A line of text between two puzzles, which may be the title of one.
struct Caption {
    text: String,
    kind: CaptionKind,
    /// The blank lines between it and the puzzle above.
    blanks_above: usize,
}

/// The captions of one preamble, and the blank lines among them.
#[derive(Default)]
pub(super) struct Captions {
    lines: Vec<Caption>,
    blanks: usize,
}

/// On which side of its boards a file puts their titles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TitleSide {
    Above,
    Below,
}

/// The titles that may be one puzzle's.
#[derive(Default)]
pub(super) struct PossibleTitles {
    /// A `Title:` above it that touches only this puzzle.
    marked_above: Option<String>,
    /// A `Title:` below it that touches only this puzzle.
    marked_below: Option<String>,
    /// The last resort: prose above it.
    unmarked_above: Option<String>,
    /// It is this puzzle's if the file puts its titles above.
    doubtful_above: Option<String>,
    /// It is this puzzle's if the file puts its titles below.
    doubtful_below: Option<String>,
}

impl PossibleTitles {
    /// Whether the choice may depend on where the file puts its titles.
    pub fn is_doubtful(&self) -> bool {
        self.doubtful_above.is_some() || self.doubtful_below.is_some()
    }

    /// The puzzle's title, in a file that puts them on that `side`.
    pub fn choose(self, side: TitleSide) -> Option<String> {
        let by_side = match side {
            TitleSide::Above => self.marked_above.or(self.doubtful_above),
            TitleSide::Below => self.doubtful_below.or(self.marked_above),
        };
        let title = self.marked_below.or(by_side).or(self.unmarked_above);
        title.filter(|title| !title.is_empty())
    }
}

impl Captions {
    pub fn add(&mut self, kind: CaptionKind, text: &str) {
        // A spreadsheet pads a line with separators and puts it in quotes.
        let is_padding =
            |ch: char| ch.is_whitespace() || (kind != CaptionKind::Marked && ",;\"".contains(ch));
        self.lines.push(Caption {
            text: text.trim_matches(is_padding).to_owned(),
            kind,
            blanks_above: self.blanks,
        });
    }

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

    /// Whether there are blank lines and no captions.
    pub fn has_only_blanks(&self) -> bool {
        self.lines.is_empty() && self.blanks > 0
    }

    /// The first puzzle's titles, if these captions stand at the top of the file.
    pub fn titles_of_first_puzzle(&self) -> PossibleTitles {
        let mut titles = PossibleTitles {
            unmarked_above: text_of(self.last_unmarked()),
            ..PossibleTitles::default()
        };
        if let Some(title) = self.marked().next_back() {
            if title.blanks_above == self.blanks {
                titles.marked_above = text_of(Some(title));
            } else {
                // It stands apart, so it may be the title of the whole file.
                titles.doubtful_above = text_of(Some(title));
            }
        }
        titles
    }

    /// Takes from the `first` puzzle's titles what is about the whole file, if these captions stand
    /// between the first two puzzles. That is a title apart, or a number such as that of the cases,
    /// if the second puzzle has nothing of the kind.
    pub fn drop_titles_of_file(&self, first: &mut PossibleTitles) {
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        if !self.has_marked_title() {
            first.doubtful_above = None;
        }
        if !self.lines.iter().any(|caption| is_number(&caption.text)) {
            first.unmarked_above.take_if(|title| is_number(title));
        }
    }

    /// Shares these captions out between the puzzle `above` them and the one `below`. It is told
    /// on which `side` the file has put its titles so far, and gives the side that it shows now.
    pub fn share_out(
        &self,
        above: &mut PossibleTitles,
        below: &mut PossibleTitles,
        mut side: Option<TitleSide>,
    ) -> Option<TitleSide> {
        let mut marked: Vec<&Caption> = self.marked().collect();
        // A title that touches both boards is taken from the one below only if the lines that are
        // still to come show that to be right.
        if self.blanks == 0 && !marked.is_empty() && side == Some(TitleSide::Below) {
            side = None;
        }
        if let Some(title) = marked.pop_if(|title| self.touches_only_below(title)) {
            below.marked_above = text_of(Some(title));
            side = Some(TitleSide::Above);
        }
        match marked.first() {
            Some(title) if self.touches_only_above(title) && above.marked_above.is_none() => {
                above.marked_below = text_of(Some(marked.remove(0)));
                side = Some(TitleSide::Below);
            }
            title => above.doubtful_below = text_of(title.copied()),
        }
        below.doubtful_above = text_of(marked.pop());

        match self.unmarked_title() {
            Some(title) if self.touches_only_above(title) => {
                above.doubtful_below = text_of(Some(title));
                below.doubtful_above = text_of(Some(title));
            }
            title => below.unmarked_above = text_of(title),
        }
        side
    }

    /// Offers the `last` puzzle its title, if these captions end the file. Gives the side that
    /// this shows: a file that ends with a title puts them below, unless that puzzle has another.
    pub fn offer_to_last_puzzle(
        &self,
        last: &mut PossibleTitles,
        is_only_puzzle: bool,
    ) -> Option<TitleSide> {
        let unmarked = self
            .unmarked_title()
            .filter(|title| title.blanks_above == 0 && !is_only_puzzle);
        last.doubtful_below = text_of(self.marked().next().or(unmarked));
        let has_another =
            last.marked_above.is_some() || (unmarked.is_some() && last.unmarked_above.is_some());
        (last.doubtful_below.is_some() && !has_another).then_some(TitleSide::Below)
    }

    fn touches_only_above(&self, caption: &Caption) -> bool {
        caption.blanks_above == 0 && self.blanks > 0
    }

    fn touches_only_below(&self, caption: &Caption) -> bool {
        caption.blanks_above == self.blanks && self.blanks > 0
    }

    fn marked(&self) -> impl DoubleEndedIterator<Item = &Caption> {
        self.lines
            .iter()
            .filter(|caption| caption.kind == CaptionKind::Marked)
    }

    fn last_unmarked(&self) -> Option<&Caption> {
        self.lines
            .iter()
            .rfind(|caption| caption.kind != CaptionKind::Marked)
    }

    /// The last caption without `Title:`, if it can be a title.
    fn unmarked_title(&self) -> Option<&Caption> {
        let last = self.last_unmarked()?;
        let paragraph = self
            .lines
            .iter()
            .filter(|caption| caption.blanks_above == last.blanks_above);
        let is_alone = paragraph.count() == 1;
        let is_title = match last.kind {
            // A title such as `Dull` reads as moves too, but it stands where no solution would.
            CaptionKind::Moves => is_alone && self.touches_only_below(last),
            // Several lines below a board are remarks on it.
            _ => is_alone || !self.touches_only_above(last),
        };
        is_title.then_some(last)
    }
}

fn text_of(caption: Option<&Caption>) -> Option<String> {
    caption.map(|caption| caption.text.clone())
}
