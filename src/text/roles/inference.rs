//! Finds the roles of the marks that are neither given nor usual, from what else the board has.

use super::mark_table::{MarkTable, MarkUsage};
use crate::text::alphabet::{OTHER_FLOORS, OTHER_WALLS};
use crate::text::{Alphabet, Job, Note, Role, SPACE, Spaces};

/// Letters that mark a target rather than a start, the likeliest first: target, goal, finish, end.
pub(super) const TARGET_LETTERS: &str = "TGFE";

/// The role of each of the table's usages, or `None` where no convention gives one.
pub(super) fn infer_roles(
    alphabet: &Alphabet,
    table: &MarkTable,
    spaces: Spaces,
    notes: &mut Vec<Note>,
) -> Vec<Option<Role>> {
    let usages = &table.usages;
    let fixed_role = |usage: &MarkUsage| alphabet.fixed_role(&usage.mark);
    let mut inference = RoleInference {
        alphabet,
        usages,
        roles: usages.iter().map(fixed_role).collect(),
    };
    if alphabet.job == Job::Cave {
        return inference.roles;
    }
    // One row of a single mark, such as `-----`, is a line drawn between two puzzles.
    let (rows, _) = table.grid.size();
    let is_dividing_line = usages.len() == 1 && rows == 1;
    if !is_dividing_line {
        inference.find_floor(spaces);
    }
    inference.find_wall();
    if alphabet.job != Job::Route {
        inference.find_walls_of_count();
    }
    if alphabet.has_ends() {
        notes.extend(inference.find_lettered_ends());
    }
    inference.roles
}

/// The marks of a board and their roles so far. A mark is known by its index in both lists.
struct RoleInference<'a> {
    alphabet: &'a Alphabet,
    usages: &'a [MarkUsage],
    roles: Vec<Option<Role>>,
}

impl RoleInference<'_> {
    /// On a board with no floor, the floor is the space if that may be, or one of the other floors.
    fn find_floor(&mut self, spaces: Spaces) {
        if self.has_mark_for(Role::Floor) {
            return;
        }
        let space = self.index_of(SPACE).filter(|_| spaces == Spaces::Floor);
        if let Some(floor) = space.or_else(|| self.only_one_of(&OTHER_FLOORS)) {
            self.roles[floor] = Some(Role::Floor);
        }
    }

    /// On a board with no wall, the wall is one of the other walls. The board must have a floor,
    /// since `XXX` alone may as well draw the free cells.
    fn find_wall(&mut self) {
        if self.board_has(Role::Floor)
            && !self.has_mark_for(Role::Wall)
            && let Some(wall) = self.only_one_of(&OTHER_WALLS)
        {
            self.roles[wall] = Some(Role::Wall);
        }
    }

    /// In a count, `*` is always a wall, and so are the spaces of an outline that has a floor.
    fn find_walls_of_count(&mut self) {
        let star = self.index_of("*");
        let outside = self.index_of(SPACE).filter(|_| self.board_has(Role::Floor));
        for wall in [star, outside].into_iter().flatten() {
            self.roles[wall].get_or_insert(Role::Wall);
        }
    }

    /// Takes two letters that stand once each as the ends, and gives a note on which is which. The
    /// way is as long from either, so a wrong order would show only in a plan.
    fn find_lettered_ends(&mut self) -> Option<Note> {
        let mut ends: Vec<usize> = (0..self.roles.len())
            .filter(|&index| self.could_be_end(index))
            .collect();
        if ends.iter().all(|&end| self.roles[end].is_some()) {
            return None;
        }
        ends.sort_by_key(|&end| self.likeness_to_target(end));
        let [start, target] = ends[..] else {
            return None;
        };

        // Whoever names an end by its cell may mean an unusual letter as an obstacle.
        let [is_start_given, is_target_given] = self.alphabet.has_given_ends;
        let is_start_unusual = self.roles[start].is_none() && self.capital(start) != "S";
        let is_target_unusual =
            self.roles[target].is_none() && !TARGET_LETTERS.contains(&self.capital(target));
        if (is_start_given && is_start_unusual) || (is_target_given && is_target_unusual) {
            return None;
        }

        self.roles[start] = Some(Role::Start);
        self.roles[target] = Some(Role::Target);
        Some(Note::new(format!(
            "{} is taken as the start and {} as the target",
            self.usages[start].mark, self.usages[target].mark
        )))
    }

    fn could_be_end(&self, index: usize) -> bool {
        let usage = &self.usages[index];
        match self.roles[index] {
            Some(role) => role.is_end(),
            None => usage.is_lone_letter() && !OTHER_WALLS.contains(&usage.mark.as_str()),
        }
    }

    /// A key that sorts the start before the target: by a role that one has already, then by the
    /// letter `S`, then by the target's letters, and last by the alphabet.
    fn likeness_to_target(&self, index: usize) -> (bool, bool, Option<usize>, String) {
        let letter = self.capital(index);
        let is_target = self.roles[index] == Some(Role::Target);
        let is_start = self.roles[index] == Some(Role::Start) || letter == "S";
        let rank_as_target = TARGET_LETTERS
            .find(&letter)
            .map(|place| TARGET_LETTERS.len() - place);
        (is_target, !is_start, rank_as_target, letter)
    }

    /// The one among `marks` that the board has without a role, if it has exactly one. A mark that
    /// stands once is passed over where it may be an end.
    fn only_one_of(&self, marks: &[&str]) -> Option<usize> {
        let lone_mark_may_be_end = self.lone_mark_may_be_end();
        let is_eligible = |&index: &usize| {
            let usage = &self.usages[index];
            self.roles[index].is_none()
                && marks.contains(&usage.mark.as_str())
                && (usage.is_repeated() || !lone_mark_may_be_end)
        };
        let mut eligible = (0..self.roles.len()).filter(is_eligible);
        match (eligible.next(), eligible.next()) {
            (Some(index), None) => Some(index),
            _ => None,
        }
    }

    /// Whether the board lacks an end, and has too few lone letters to spare one.
    fn lone_mark_may_be_end(&self) -> bool {
        let has_both_ends = self.has_mark_for(Role::Start) && self.has_mark_for(Role::Target);
        let lone_letters = self.usages.iter().filter(|usage| usage.is_lone_letter());
        self.alphabet.has_ends() && !has_both_ends && lone_letters.count() <= 2
    }

    fn board_has(&self, role: Role) -> bool {
        self.roles.contains(&Some(role))
    }

    /// Whether a mark has this role, on the board or among those that are given.
    fn has_mark_for(&self, role: Role) -> bool {
        self.board_has(role) || self.alphabet.given.has_role(role)
    }

    fn index_of(&self, mark: &str) -> Option<usize> {
        self.usages.iter().position(|usage| usage.mark == mark)
    }

    fn capital(&self, index: usize) -> String {
        self.usages[index].mark.to_ascii_uppercase()
    }
}
