// A puzzle's text and its link carry its whole question, and a refusal names an edit that works.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, test } from "node:test";
import { cellsMarked, toOneBased, withMark } from "../page/grid.js";
import { JOBS } from "../page/jobs.js";
import { fromFragment, toFragment } from "../page/link.js";
import { gridOf, questionOf, withGrid } from "../page/puzzle.js";
import { GRIDWIT, loadCore, serve } from "./harness.js";

const server = await serve();
after(server.stop);
const core = await loadCore();
const BACK_ENDS = { server: server.call, site: core };
const TABS = Object.keys(JOBS);

const answerOf = ({ status, cost, count, message }) =>
  `${status} ${cost ?? count ?? message ?? ""}`.trim();
const solve = async (call, doc) =>
  answerOf(await call("solve", JSON.stringify(doc)));

/** What the command replies to a text, with no flag that says how to read it. */
function commandReplies(job, text) {
  const { stdout } = spawnSync(GRIDWIT, [job, "--json"], {
    input: text,
    encoding: "utf8",
  });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The board of a path with those ends, on its first and its last free cell. */
function withEnds(doc, ends) {
  const marked = [
    ...cellsMarked(gridOf(doc), "S"),
    ...cellsMarked(gridOf(doc), "T"),
  ];
  let grid = withMark(gridOf(doc), marked, ".");
  const free = cellsMarked(grid, ".");
  for (const end of ends) {
    grid = withMark(grid, [free.at(end === "S" ? 0 : -1)], end);
  }
  return withGrid(doc, grid);
}

/** A board of cars mirrored, so that an exit at the right comes to be on that side. */
function withExit(doc, exit) {
  let grid = gridOf(doc);
  if (exit === "left" || exit === "top") {
    grid = grid.map((row) => row.toReversed());
  }
  if (exit === "top" || exit === "bottom") {
    grid = grid[0].map((_, col) => grid.map((row) => row[col]));
  }
  return { ...withGrid(doc, grid), exit };
}

const TITLES = [
  "",
  "2 3",
  'S.T; #1, "é" 华容道',
  "job = cycles",
  "Goal",
  "[1, 2]",
];
const MODULI = [{ modulus: "1000" }, { modulus: "2^61-1" }];

/** For each job, an example with each of the settings that the page offers. */
const SETTINGS = {
  cave: () => [],
  route: () => ["king", "knight", "wazir", "1,3"].map((piece) => ({ piece })),
  slide: (doc) => [
    ...["moves", "slides", "steps"].map((metric) => ({ metric })),
    { gates: cellsMarked(gridOf(doc), ".").slice(0, 1).map(toOneBased) },
    {
      gates: cellsMarked(gridOf(doc), ".").slice(-2).map(toOneBased),
      metric: "steps",
    },
    ...(doc.rush
      ? ["right", "left", "top", "bottom"].map((exit) => withExit(doc, exit))
      : []),
  ],
  dominoes: () => MODULI,
  cycles: () => [...MODULI, { covers: true }, { covers: true, modulus: "7" }],
  paths: (doc) => [
    ...MODULI,
    ...["", "S", "T", "ST"].map((ends) => withEnds(doc, ends)),
  ],
};

/** Nobody knows its answer, so only its question can be compared. */
const isUnsolved = (doc) => doc.title === "At the frontier";

const gallery = core("gallery", "");

for (const job of TABS) {
  test(`${job}: the page, the command on its text, and that text opened from any tab agree`, async () => {
    const examples = gallery.filter((doc) => doc.job === job);
    const questions = examples.flatMap((example) =>
      [{}, ...SETTINGS[job](example)].map((setting) => ({
        ...example,
        ...setting,
      })),
    );
    const docs = [
      ...questions,
      ...TITLES.map((title) => ({ ...examples[0], title })),
    ];
    const answers = new Set();
    for (const doc of docs) {
      const text = core("text", JSON.stringify(doc));
      assert.equal(await server.call("text", JSON.stringify(doc)), text);
      const reopened = core(`open/${job}`, text).docs[0];
      assert.equal(reopened?.title, doc.title, text);
      for (const call of Object.values(BACK_ENDS)) {
        for (const tab of TABS) {
          assert.deepEqual(
            await call(`open/${tab}`, text),
            { docs: [reopened], faults: [], notes: [] },
            text,
          );
        }
      }
      if (isUnsolved(doc)) {
        assert.deepEqual(reopened, doc);
        continue;
      }
      const answer = await solve(core, doc);
      assert.match(answer, /^(solved \d+|impossible( 0)?)$/, text);
      assert.deepEqual(commandReplies(job, text).map(answerOf), [answer], text);
      assert.equal(await solve(server.call, reopened), answer, text);
      answers.add(answer);
    }
    assert.ok(answers.size >= 4, [...answers].join());
  });
}

/** Puzzles as stored links and shelves hold them, with the answers that they must keep. */
const STORED_PUZZLES = [
  [{ rows: ["1 0 2"], goal: ["0 1 2"] }, "solved 1"],
  [{ rows: ["1 - 2"], goal: ["- 1 2"] }, "impossible"],
  [{ rows: ["1 2", "3 A"], goal: ["1 2", "A 3"] }, "impossible"],
  [{ rows: ["o x ."], goal: [". o x"] }, "solved 2"],
  [
    {
      rows: ["A A B C", "A A B C", "D D E F", "G G E F", "G G . ."],
      goal: [". . . .", ". . . .", ". . . .", ". . E .", ". . E ."],
    },
    "solved 1",
  ],
  [{ rush: true, rows: ["A A o", "x o o"] }, "solved 1"],
  [{ rush: true, rows: ["A A x", ". . x", "b b ."] }, "impossible"],
  [{ rush: true, car: "x", rows: ["x x B", ". . B", ". . ."] }, "solved 2"],
  [{ rush: true, rows: ["X X B", "A A B", ". . ."] }, "solved 2"],
  [
    {
      rush: true,
      rows: [
        "A A . . . .",
        ". . . . . .",
        "B B C C . .",
        ". . . . . .",
        ". . . . . .",
        ". . . . . .",
      ],
    },
    "solved 1",
  ],
  [
    { rush: true, car: "x", exit: "left", rows: ["_ R R", "_ X X", "_ x x"] },
    "impossible",
  ],
  [
    {
      rush: true,
      car: "gone",
      exit: "bottom",
      rows: ["X . A", "X . A", ". . #"],
    },
    "solved 1",
  ],
];

test("a stored link keeps its meaning, and so does its text", async () => {
  for (const [fields, answer] of STORED_PUZZLES) {
    const doc = fromFragment(toFragment({ job: "slide", ...fields }));
    const text = core("text", JSON.stringify(doc));
    assert.equal(await solve(core, doc), answer, text);
    assert.deepEqual(
      commandReplies("slide", text).map(answerOf),
      [answer],
      text,
    );
    assert.equal(
      await solve(core, core("open/cave", text).docs[0]),
      answer,
      text,
    );
  }
});

test("marks are part of a link and of the question", async () => {
  const [doc] = core(
    "open/slide",
    "marks = wall=#\nAAx\n..x\n...\nRed car: A",
  ).docs;
  const linked = fromFragment(toFragment(doc));
  const unmarked = { ...doc, marks: undefined };
  assert.deepEqual(
    [await solve(core, linked), await solve(core, unmarked)],
    ["solved 2", "impossible"],
  );
  assert.notEqual(questionOf(linked), questionOf(unmarked));
  assert.throws(
    () => fromFragment(toFragment({ ...doc, marks: 7 })),
    /damaged/,
  );
});

test("a text that names no job opens for one that reads all of it, and the tab's own goes first", () => {
  for (const tab of TABS) {
    const { docs, faults, notes } = core(`open/${tab}`, "AB.\n\n..?");
    assert.deepEqual(
      [docs.map(({ job }) => job), faults],
      [["slide"], []],
      tab,
    );
    assert.equal(
      notes.some((note) => note.includes("taken to be slide")),
      tab !== "slide",
    );
  }
  for (const tab of ["route", "paths"]) {
    assert.equal(core(`open/${tab}`, "S.\n.T").docs[0].job, tab);
  }
  assert.equal(core("open/cave", "covers = yes\n..\n..").docs[0].job, "cycles");
  assert.deepEqual(core("open/route", "job = cave\nS.\n.T").docs, []);
});

/** A tab, a text that it refuses, the advice, the edit that follows it, and the answer then. */
const REFUSALS = [
  [
    "route",
    "S.~\n.~T\n~..",
    /first line such as "(marks = wall=~)"/,
    (text, line) => `${line}\n${text}`,
    "solved 2",
  ],
  [
    "dominoes",
    "1001\n1001",
    /first line such as "(marks = floor=0,wall=1)"/,
    (text, line) => `${line}\n${text}`,
    "solved 2",
  ],
  [
    "cycles",
    "8 8",
    /a line such as "(full 8x8)"/,
    (_, line) => line,
    "solved 4638576",
  ],
  [
    "slide",
    "BB.\nCC.\nAA.\nRR.",
    /last line such as "(Red car: A)"/,
    (text, line) => `${text}\n${line}`,
    "solved 1",
  ],
  [
    "slide",
    "1 2 3\n4 . 5",
    /put the goal below/,
    (text) => `${text}\n\n1 2 3\n4 5 .`,
    "solved 1",
  ],
  [
    "slide",
    "1 2 3 4 5 6 7 8 9 10 0 11\n\n1 2 3 4 5 6 7 8 9 10 11 0",
    /in a line above it, such as "(3x4)"/,
    (text, line) => `${line}\n${text}`,
    "solved 1",
  ],
  ["route", "a1 j1", /draw the board/, () => "S........T", "solved 9"],
];

test("a refusal names an edit that works on the page", async () => {
  for (const [tab, text, advice, edit, answer] of REFUSALS) {
    const { docs, faults } = core(`open/${tab}`, text);
    assert.deepEqual(docs, [], text);
    assert.match(faults[0], advice);
    const edited = core(`open/${tab}`, edit(text, advice.exec(faults[0])[1]));
    assert.deepEqual(
      [edited.faults, edited.docs.map(({ job }) => job)],
      [[], [tab]],
      text,
    );
    assert.equal(await solve(core, edited.docs[0]), answer, text);
  }
});
