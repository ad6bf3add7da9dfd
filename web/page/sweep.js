// The sweep of a count, cell by cell: each state with its word, its count, and one of the ways that lead to it.

/** @import { SweptCell } from "./api.js" */
/** @import { View } from "./board.js" */
/** @import { Cell } from "./document.js" */
/** @import { Session } from "./session.js" */
/** @import { Show } from "./stepper.js" */

import { thumbnail } from "./board.js";
import { gridOf } from "./document.js";
import { cellOf } from "./grid.js";
import { thingsOf } from "./jobs.js";
import { button, counted, list, made, press } from "./page.js";

/** @type {Record<string, {opening: string, legend: string}>} */
const WORDS = {
  tilings: {
    opening:
      "The cells are covered in reading order. What comes next depends only on which cells ahead are covered already: the profile. So ways with the same profile are counted together.",
    legend: "A profile has a 1 for each column whose next cell is covered.",
  },
  loops: {
    opening:
      "The cells are joined in reading order, so a loop begins as separate paths. What comes next depends only on where their ends stick out, and which ends belong together. Paths cannot cross, so their ends pair up like brackets.",
    legend:
      "Matching brackets are the two ends of one path, and a dot is an edge that no path takes.",
  },
  covers: {
    opening:
      "The cells are joined in reading order. Any loop may close, so it does not matter which ends belong together: what comes next depends only on where they stick out.",
    legend:
      "A bar is an edge that a loop takes, and a dot is one that none takes.",
  },
  paths: {
    opening:
      "The cells are joined in reading order, so a path begins as separate pieces. What comes next depends only on where their ends stick out, and which ends belong together. Pieces cannot cross, so their ends pair up like brackets.",
    legend:
      "Matching brackets are the two ends of one piece, a bar is a piece that comes from an end of the whole path, and a dot is an edge that no piece takes.",
  },
};

/** A point on the way from one cell to the next. @param {Cell[]} edge @param {number} share @returns {Cell} */
const along = ([[row, col], [toRow, toCol]], share) => [
  row + share * (toRow - row),
  col + share * (toCol - col),
];

/** @param {Session} session @param {SweptCell[]} cells @returns {Show} */
export function sweep({ doc, redraw }, cells) {
  const [things, grid] = [thingsOf(doc), gridOf(doc)];
  const { opening, legend } = WORDS[things];
  let chosen = { step: 0, number: 0 };

  /** @param {number} step @param {number} number @returns {Partial<View>} */
  function picture(step, number) {
    const { front, states } = cells[step - 1];
    const [region, cut] = [
      cells.slice(0, step).map(({ cell }) => cellOf(cell)),
      front.map((edge) => edge.map(cellOf)),
    ];
    if (states.length === 0) return { region };
    const links = [];
    for (
      let [at, state] = [step - 1, number];
      at >= 0;
      state = cells[at--].states[state].parent
    ) {
      links.push(
        ...cells[at].states[state].links.map((link) => link.map(cellOf)),
      );
    }
    const symbols = [...states[number].word];
    if (doc.job === "dominoes") {
      return {
        region,
        links,
        labels: cut
          .map(([cell], at) => ({ cell, text: symbols[at] }))
          .filter(({ cell }) => grid[cell[0]]?.[cell[1]] === "."),
      };
    }
    // A path's end stops at the front, where its bracket stands.
    const stubs = links.map((link) =>
      cut.some((edge) => String(edge) === String(link))
        ? [link[0], along(link, 0.4)]
        : link,
    );
    return {
      region,
      links: stubs,
      labels: cut
        .map((edge, at) => ({ cell: along(edge, 0.75), text: symbols[at] }))
        .filter(({ text }) => text !== "."),
    };
  }

  /** @param {number} step */
  function caption(step) {
    if (step === 0) return opening;
    const {
      cell: [row, col],
      states,
    } = cells[step - 1];
    if (states.length === 0)
      return `No way gets past row ${row}, column ${col}. So there are no ${things}.`;
    if (step === cells.length)
      return `All cells are swept, and the one state that is left holds the answer: ${counted(BigInt(states[0].count), things)}.`;
    const ways = states.reduce((sum, { count }) => sum + BigInt(count), 0n);
    return `After row ${row}, column ${col}: ${counted(ways, "ways")} in ${counted(states.length, "states")}. ${legend} Click a state to see one of its ways.`;
  }

  /** @param {number} step */
  function frame(step) {
    if (chosen.step !== step) chosen = { step, number: 0 };
    list("states", [doc, step], () =>
      (cells[step - 1]?.states ?? []).map(({ word, count }, number) => {
        const one = button(
          "",
          () => ((chosen = { step, number }), redraw()),
          String(number),
        );
        one.append(
          thumbnail({
            job: doc.job,
            grid,
            ...picture(step, number),
            labels: [],
          }),
          made("code", "", word || "closed"),
          counted(BigInt(count), "ways"),
        );
        return one;
      }),
    );
    press("states", String(chosen.number));
    return {
      ...(step > 0 && {
        ...picture(step, chosen.number),
        newest: [cellOf(cells[step - 1].cell)],
      }),
      caption: caption(step),
    };
  }

  return { length: cells.length, frame };
}
