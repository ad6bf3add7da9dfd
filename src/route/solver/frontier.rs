//! Gathers the next frontier of the breadth-first search, chunk by chunk.

/// Two bitboards for one chunk: `[unreached, unexpanded]`.
///
/// - `unreached` is the free cells that the search has not come to.
/// - `unexpanded` is those, and the cells that it has reached but not yet moved on from.
///
/// So their difference is the chunk's part of the next frontier, and reaching a cell writes only
/// one word. This is an array rather than a struct because a vector of zeroed arrays comes straight
/// from the allocator, without a pass to fill it.
pub(super) type ChunkState = [u64; 2];

/// The free cells of a chunk that the search has not come to.
#[inline(always)]
pub(super) fn unreached(chunks: &[ChunkState], chunk: usize) -> u64 {
    chunks[chunk][0]
}

/// Takes the cells out of a chunk that were reached since the last time, and gives them.
#[inline(always)]
pub(super) fn take_frontier([unreached, unexpanded]: &mut ChunkState) -> u64 {
    let frontier = *unexpanded ^ *unreached;
    *unexpanded = *unreached;
    frontier
}

/// The next frontier, while it is gathered.
pub(super) struct NextFrontier<'a> {
    pub chunks: &'a mut [ChunkState],
    /// The first `count` of these are the chunks that hold some of it, each once. There must be
    /// room for one more than will be listed.
    pub listed: &'a mut [u32],
    pub count: usize,
}

impl NextFrontier<'_> {
    /// Adds those of a chunk's `cells` that are free and not yet reached.
    ///
    /// A branch that depended on the map would often be mispredicted, so there is none. The chunk
    /// is always written to the list, and is counted only if these are its first new cells.
    #[inline(always)]
    pub fn reach(&mut self, chunk: usize, cells: u64) {
        let [unreached, unexpanded] = &mut self.chunks[chunk];
        self.listed[self.count] = chunk as u32;
        let was_not_listed = *unreached == *unexpanded;
        let has_new_cells = *unreached & cells != 0;
        self.count += usize::from(was_not_listed & has_new_cells);
        *unreached &= !cells;
    }
}
