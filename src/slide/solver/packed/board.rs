//! A puzzle as tables, for boards of up to `64 * C` free cells whose positions fit a key of `W` words.
//!
//! A *place* is a kind of piece at one of its anchors. A kind with one piece has a field of the key for its place's
//! number; any other has a bit for each place. So equal pieces need no sorting, and a move is an exclusive or.
//!
//! Where a mirror leaves the puzzle as it is, a position and its image share the lesser of their keys.

use std::ops::Range;

use super::bits::Bits;
use super::moves::Shift;
use crate::slide::solver::kinds::{Kind, mirror};
use crate::slide::{Metric, Puzzle};
use crate::{Cell, Direction};

/// The bit of a key that says that the position which was met is the key's mirror image. Comparisons leave it out.
pub(super) const FLIPPED: usize = 0;

/// This bit is in every key, so none is 0.
const PRESENT: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Place<const C: usize, const W: usize> {
    pub cover: Bits<C>,
    /// Its bits in the key of a position, and in that of the mirror image.
    pub codes: [Bits<W>; 2],
    /// The place one step away in each direction, or else itself.
    pub next: [u16; 4],
    pub image: u16,
    /// The first place of its kind.
    pub first: u16,
}

/// Some bits of one word of a key, which speak of the places from `first` on.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    first: u16,
    kind: usize,
}

/// A kind, in the board's terms.
#[derive(Clone)]
pub(super) struct Sort {
    pub places: Range<usize>,
    pub pieces: Vec<usize>,
    /// The places that the goal wants filled.
    pub wanted: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Board<const C: usize, const W: usize> {
    pub places: Vec<Place<C, W>>,
    /// For each place and direction, the cells that a step needs empty; all, if there is no such step.
    pub needs: Vec<[Bits<C>; 4]>,
    /// Those steps, as moves.
    pub steps: Vec<[Shift<C, W>; 4]>,
    pub anchors: Vec<Cell>,
    pub sorts: Vec<Sort>,
    pub piece_count: usize,
    pub floor: Bits<C>,
    pub metric: Metric,
    /// What each direction becomes in the mirror.
    pub mirror: Option<[u8; 4]>,
    /// Those that hold a number, and those that hold a set.
    fields: [Vec<Field>; 2],
    /// The bits that the goal speaks of, and their values.
    goal: [Bits<W>; 2],
}

/// Finds room for the kinds in `W` words, the widest first.
fn lay_out<const W: usize>(sorts: &[Sort]) -> Option<[Vec<Field>; 2]> {
    /// The first word has that much room.
    const WIDEST: usize = 62;
    let mut wishes = Vec::new();
    for (kind, Sort { places, pieces, .. }) in sorts.iter().enumerate() {
        match pieces.len() {
            1 => wishes.push((
                places.len().next_power_of_two().ilog2().max(1),
                false,
                places.start,
                kind,
            )),
            _ => wishes.extend(
                places
                    .clone()
                    .step_by(WIDEST)
                    .map(|first| ((places.end - first).min(WIDEST) as u32, true, first, kind)),
            ),
        }
    }
    wishes.sort_by_key(|&(width, ..)| std::cmp::Reverse(width));
    let (mut used, mut fields) = ([0; W], [Vec::new(), Vec::new()]);
    used[0] = PRESENT as u32 + 1;
    for (width, is_set, first, kind) in wishes {
        let word = (0..W).rfind(|&word| used[word] + width <= 64)?;
        let field = Field {
            word,
            shift: used[word],
            mask: (1 << width) - 1,
            first: first.try_into().ok()?,
            kind,
        };
        fields[usize::from(is_set)].push(field);
        used[word] += width;
    }
    Some(fields)
}

impl Field {
    fn holding<const W: usize>(&self, value: u64) -> Bits<W> {
        Bits(std::array::from_fn(|word| {
            if word == self.word {
                value << self.shift
            } else {
                0
            }
        }))
    }
}

impl<const C: usize, const W: usize> Board<C, W> {
    /// `None` if the puzzle does not fit.
    pub fn new(puzzle: &Puzzle, kinds: &[Kind]) -> Option<Self> {
        let free: Vec<usize> = (0..puzzle.walls.len())
            .filter(|&index| !puzzle.walls[index])
            .collect();
        let (mut sorts, mut count) = (Vec::new(), 0);
        for Kind {
            pieces,
            anchors,
            wanted,
            ..
        } in kinds
        {
            let places = count..count + anchors.len();
            let wanted = places
                .clone()
                .filter(|place| wanted[place - count])
                .collect();
            count = places.end;
            sorts.push(Sort {
                places,
                pieces: pieces.clone(),
                wanted,
            });
        }
        if free.len() > 64 * C || count >= usize::from(u16::MAX) {
            return None;
        }
        let fields = lay_out::<W>(&sorts)?;
        let mut codes = vec![Bits::NONE; count];
        let mut goal = [Bits::NONE; 2];
        for (is_set, fields) in [false, true].into_iter().zip(&fields) {
            for field in fields {
                let (sort, first) = (&sorts[field.kind], usize::from(field.first));
                let end = if is_set {
                    first + field.mask.count_ones() as usize
                } else {
                    sort.places.end
                };
                for (number, code) in codes[first..end].iter_mut().enumerate() {
                    *code = field.holding(if is_set { 1 << number } else { number as u64 });
                    if sort.wanted.contains(&(first + number)) {
                        goal = [
                            goal[0]
                                | if is_set {
                                    *code
                                } else {
                                    field.holding(field.mask)
                                },
                            goal[1] | *code,
                        ];
                    }
                }
            }
        }
        // A place of the goal that is out of range, or one piece for two places: no key has these bits.
        if sorts
            .iter()
            .map(|sort| sort.wanted.len().min(sort.pieces.len()))
            .sum::<usize>()
            < puzzle.goal.len()
        {
            goal = [Bits::bit(PRESENT), Bits::NONE];
        }

        let mask = |cells: &[usize]| {
            cells.iter().fold(Bits::NONE, |mask, index| {
                mask | Bits::bit(free.partition_point(|cell| cell < index))
            })
        };
        let (images, mut places, mut needs) = (mirror(puzzle, kinds), Vec::new(), Vec::new());
        for (number, (kind, sort)) in kinds.iter().zip(&sorts).enumerate() {
            let (first, covers) = (
                sort.places.start,
                kind.covers
                    .iter()
                    .map(|cells| mask(cells))
                    .collect::<Vec<_>>(),
            );
            for (at, anchor) in kind.anchors.iter().enumerate() {
                let twin = images.as_ref().map(|mirror| &mirror.images[number]);
                let image = twin.map_or(first + at, |(kind, places)| {
                    sorts[*kind].places.start + places[at]
                });
                let next = Direction::ALL.map(|direction| {
                    kind.anchors
                        .binary_search(&anchor.shifted(direction.delta(), puzzle.size())?)
                        .ok()
                });
                needs.push(next.map(|to| to.map_or(Bits::ALL, |to| covers[to] & !covers[at])));
                places.push(Place {
                    cover: covers[at],
                    codes: [codes[first + at], codes[image]],
                    next: next.map(|to| (first + to.unwrap_or(at)) as u16),
                    image: image as u16,
                    first: first as u16,
                });
            }
        }
        // A car's path is a line.
        let metric = if puzzle.is_rush && puzzle.metric == Metric::Moves {
            Metric::Slides
        } else {
            puzzle.metric
        };
        let anchors = kinds
            .iter()
            .flat_map(|kind| kind.anchors.iter().copied())
            .collect();
        let mirror =
            images.map(|mirror| Direction::ALL.map(|direction| mirror.turned(direction) as u8));
        let (piece_count, floor) = (puzzle.pieces.len(), mask(&free));
        let board = Self {
            places,
            needs,
            steps: Vec::new(),
            anchors,
            sorts,
            piece_count,
            floor,
            metric,
            mirror,
            fields,
            goal,
        };
        let steps = |(from, place): (u16, &Place<C, W>)| {
            [0, 1, 2, 3].map(|way| board.shift([from, place.next[way]], way, 1, Bits::NONE))
        };
        Some(Self {
            steps: (0..).zip(&board.places).map(steps).collect(),
            ..board
        })
    }

    /// The puzzle with only some kinds of piece, and without its mirror. Its keys are this one's, less other bits.
    pub fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let kept = self
            .sorts
            .iter()
            .enumerate()
            .filter(|&(kind, _)| is_kept(kind));
        let piece_count = kept.map(|(_, sort)| sort.pieces.len()).sum();
        let mut board = Self {
            piece_count,
            mirror: None,
            ..self.clone()
        };
        board
            .fields
            .iter_mut()
            .for_each(|fields| fields.retain(|field| is_kept(field.kind)));
        board
    }

    /// The places that the goal wants filled.
    pub fn wanted(&self) -> impl Iterator<Item = usize> {
        self.sorts
            .iter()
            .flat_map(|sort| sort.wanted.iter().copied())
    }

    /// The keys of a position that has only those.
    pub fn wanted_keys(&self) -> [Bits<W>; 2] {
        self.keys(self.wanted().map(|place| place as u16))
    }

    /// The bits that its keys use.
    pub fn key_mask(&self) -> Bits<W> {
        self.fields
            .iter()
            .flatten()
            .fold(Bits::bit(PRESENT), |all, field| {
                all | field.holding(field.mask)
            })
    }

    #[inline(always)]
    pub fn is_goal(&self, key: Bits<W>) -> bool {
        key & self.goal[0] == self.goal[1]
    }

    /// Writes the place of each piece, and gives the cells that they cover.
    #[inline(always)]
    pub fn unpack(&self, key: Bits<W>, places: &mut [u16]) -> Bits<C> {
        let bits = |field: &Field| key.0[field.word % W] >> field.shift & field.mask;
        let (mut places, mut occupied) = (places.iter_mut(), Bits::NONE);
        let mut put = |slot: &mut u16, place: u16| {
            (*slot, occupied) = (place, occupied | self.places[usize::from(place)].cover);
        };
        self.fields[0]
            .iter()
            .zip(&mut places)
            .for_each(|(field, slot)| put(slot, field.first + bits(field) as u16));
        for field in &self.fields[1] {
            let mut set = bits(field);
            while set != 0
                && let Some(slot) = places.next()
            {
                put(slot, field.first + set.trailing_zeros() as u16);
                set &= set - 1;
            }
        }
        occupied
    }

    pub fn places_of(&self, key: Bits<W>) -> Vec<u16> {
        let mut places = vec![0; self.piece_count];
        self.unpack(key, &mut places);
        places
    }

    /// The keys of the pieces at those places, and of their image.
    #[inline(always)]
    pub fn keys(&self, places: impl IntoIterator<Item = u16>) -> [Bits<W>; 2] {
        places
            .into_iter()
            .fold([Bits::bit(PRESENT); 2], |[own, image], place| {
                let codes = self.places[usize::from(place)].codes;
                [own ^ codes[0], image ^ codes[1]]
            })
    }

    /// The key that stands for both, marked if it is the image's.
    #[inline(always)]
    pub fn shared_key(&self, [own, image]: [Bits<W>; 2]) -> Bits<W> {
        let is_flipped = self.mirror.is_some() && image.is_below(own);
        std::hint::select_unpredictable(is_flipped, image | Bits::bit(FLIPPED), own)
    }

    /// The place of each piece of the puzzle, when it is at that anchor.
    pub fn places_at(&self, anchors: &[Cell]) -> Vec<u16> {
        let mut places = vec![0; anchors.len()];
        for (sort, &piece) in self
            .sorts
            .iter()
            .flat_map(|sort| sort.pieces.iter().map(move |piece| (sort, piece)))
        {
            let at = self.anchors[sort.places.clone()].binary_search(&anchors[piece]);
            places[piece] = (sort.places.start
                + at.expect("a kind has every place that its pieces can reach"))
                as u16;
        }
        places
    }

    /// The anchor of each piece, in the position that was met. Equal pieces take theirs in reading order.
    pub fn anchors_of(&self, key: Bits<W>) -> Vec<Cell> {
        let is_flipped = key.meets(Bits::bit(FLIPPED));
        let met = |&place: &u16| {
            usize::from(if is_flipped {
                self.places[usize::from(place)].image
            } else {
                place
            })
        };
        let mut places: Vec<usize> = self.places_of(key).iter().map(met).collect();
        places.sort_unstable();
        let mut anchors = vec![Cell::new(0, 0); places.len()];
        for (&piece, place) in self.sorts.iter().flat_map(|sort| &sort.pieces).zip(places) {
            anchors[piece] = self.anchors[place];
        }
        anchors
    }
}

/// A key without its mark.
#[inline(always)]
pub(super) fn unmarked<const W: usize>(key: Bits<W>) -> Bits<W> {
    key & !Bits::bit(FLIPPED)
}
