// The Play mode: turns keys and pointers into attempts, and says how the game stands.

/** @import { State } from "./api.js" */
/** @import { View } from "./board.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Cell } from "./document.js" */
/** @import { Game } from "./game.js" */
/** @import { Spot } from "./mode.js" */

import { gridOf } from "./document.js";
import {
  at,
  blocksOf,
  cellOf,
  placeOf,
  stepped,
  steppedWithin,
  stepsTowards,
} from "./grid.js";
import { JOBS, unitOf } from "./jobs.js";
import { Mode } from "./mode.js";
import { control, counted, element, say, sentence } from "./page.js";

/** @type {Record<string, string>} */
const KEYS = {
  cave: "Arrow keys walk and push. Or: click where to walk, and a rock beside you to push it.",
  route: "Click a dot. Or: arrow keys choose a cell and Space moves there.",
  slide: "Drag a block. Or: arrow keys choose, Space takes hold or lets go.",
};

/** How the game stands, and whether that is bad news. @param {Game} game @returns {[string, boolean?]} */
function standing({ doc, state, outlook, answer, opening, owesHint }) {
  if (!state)
    return opening.status === "running"
      ? [""]
      : [sentence(opening.message), true];
  if (!outlook)
    return [
      `Solved in ${counted(state.cost, unitOf(doc))}${state.cost === answer.value?.cost ? ": nobody can do better!" : "."}`,
    ];
  if (outlook.status === "running")
    return [owesHint ? "Thinking… The hint will follow." : "Thinking…"];
  if (outlook.status === "stopped")
    return ["Stopped. Hint starts the solver again."];
  const { status, cost = 0, message = outlook.message } = outlook.value ?? {};
  if (status === "solved") {
    const free =
      doc.job === "cave"
        ? "The treasure can be reached on foot."
        : "The last move can still be finished.";
    return [
      `${counted(cost, unitOf(doc))} to go, at best.${cost === 0 ? ` ${free}` : ""}`,
    ];
  }
  if (status === "unknown") return ["The solver cannot tell from here."];
  if (status !== "impossible") return [sentence(message), true];
  if (outlook === answer) return ["This one is impossible.", true];
  return [
    answer.value?.plan
      ? "It has become impossible. Undo to get back."
      : "It is impossible from here.",
    true,
  ];
}

export class Player extends Mode {
  /** @type {Cell} */
  #cursor = [0, 0];
  /** The block that moves. @type {string | undefined} */
  #held;
  /** The game that those two are of. @type {Game | undefined} */
  #shown;

  /** @param {Desk} desk */
  constructor(desk) {
    super(desk);
    element("hint").onclick = () => this.hint();
    element("undo-move").onclick = () => this.undo();
    element("redo-move").onclick = () => this.redo();
    element("restart").onclick = () => this.#letGo().restart();
  }

  get keys() {
    return `${KEYS[this.desk.doc.job]} H hints, Z undoes, Y redoes.`;
  }

  get #game() {
    return /** @type {Game} */ (this.desk.session.game);
  }

  get #grid() {
    return gridOf({
      ...this.desk.doc,
      rows: this.#game.state?.rows ?? this.desk.doc.rows,
    });
  }

  /** @returns {Partial<View>} */
  view() {
    const [game, { doc }] = [this.#game, this.desk];
    const {
      state,
      outlook,
      answer: { value: best },
    } = game;
    const way = state?.way.map(cellOf) ?? [];
    if (state && this.#shown !== game)
      [this.#shown, this.#cursor, this.#held] = [
        game,
        way.at(-1) ?? [0, 0],
        undefined,
      ];
    say(
      "score",
      `You: ${counted(state?.cost ?? 0, unitOf(doc))} · Best: ${best?.cost ?? (best?.status === "impossible" ? "none" : "?")}`,
    );
    say("outlook", ...standing(game));
    say("refusal", game.refusal, true);
    control("undo-move").disabled = !game.canUndo;
    control("redo-move").disabled = !game.canRedo;
    control("restart").disabled = !state?.moves.length;
    control("hint").disabled =
      !outlook ||
      (outlook.value !== undefined &&
        !outlook.value.plan &&
        !outlook.value.rest);
    const cursor = doc.job === "cave" || this.#held ? undefined : this.#cursor;
    return {
      grid: this.#grid,
      way,
      options: state?.options.map(cellOf),
      held: this.#held,
      cursor,
    };
  }

  /** @param {Spot} spot */
  grabs({ cell, part }) {
    const [name, { job }] = [at(this.#grid, cell) ?? "", this.desk.doc];
    return (
      part === "rows" &&
      (job === "slide"
        ? blocksOf(this.#grid).includes(name)
        : name === JOBS[job].ends[0])
    );
  }

  /** @param {Cell} cell */
  #takeHold(cell) {
    [this.#cursor, this.#held] = [
      cell,
      blocksOf(this.#grid).find((name) => name === at(this.#grid, cell)),
    ];
  }

  /** For whatever moves blocks from under the cursor. */
  #letGo() {
    this.#game.inTurn(async () => (this.#held = undefined));
    return this.#game;
  }

  /** Moves the held block by the first of the steps that is legal. @param {Game} game @param {string[]} steps */
  async #shove(game, steps) {
    for (const path of steps) {
      if (
        this.#held &&
        (await game.attempt({ move: { piece: this.#held, path } }))
      ) {
        this.#cursor = stepped(this.#cursor, path);
        return true;
      }
    }
    return false;
  }

  /** @param {Game} game @param {Cell} cell */
  async #go(game, cell) {
    if (at(this.#grid, cell) !== undefined)
      await game.attempt({ go: placeOf((this.#cursor = cell)) });
  }

  /** Input takes its turn behind the moves that the core has still to judge. @param {(game: Game, state: State) => unknown} deed */
  #inTurn(deed) {
    const game = this.#game;
    game.inTurn(async (state) => deed(game, state));
  }

  /** @param {Spot} spot */
  press({ cell, part }) {
    if (part === "goal") this.#letGo();
    else
      this.#inTurn((game) =>
        game.doc.job === "slide" ? this.#takeHold(cell) : this.#go(game, cell),
      );
  }

  /** @param {Cell[]} cells */
  drag(cells) {
    const last = cells[cells.length - 1];
    this.#inTurn(async (game, { options }) => {
      if (game.doc.job === "slide")
        while (await this.#shove(game, stepsTowards(this.#cursor, last)));
      else if (game.doc.job === "cave")
        for (const cell of cells) await this.#go(game, cell);
      // A leaper is dragged over cells that it cannot stop on.
      else if (options.some((place) => String(cellOf(place)) === String(last)))
        await this.#go(game, last);
    });
  }

  /** @param {string} step */
  arrow(step) {
    this.#inTurn(async (game) => {
      if (game.doc.job === "cave") await game.attempt({ move: step });
      else if (this.#held) await this.#shove(game, [step]);
      else this.#cursor = steppedWithin(this.#grid, this.#cursor, step);
    });
  }

  choose() {
    this.#inTurn(async (game) => {
      if (game.doc.job === "route") await this.#go(game, this.#cursor);
      else if (this.#held) this.#held = undefined;
      else if (game.doc.job === "slide") this.#takeHold(this.#cursor);
    });
  }

  undo() {
    this.#letGo().undo();
  }

  redo() {
    this.#letGo().redo();
  }

  hint() {
    this.#letGo().hint();
  }
}
