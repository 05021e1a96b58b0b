// One search: a sentence, its graph, a state with its board, and at the end its solution.
"use strict";

class Panel {
  board = svg("svg", { class: "board", role: "img", "aria-label": "The state's board" });
  #sentence = html("p", { class: "sentence" });
  #facts = html("p", { class: "facts", "aria-live": "polite" });
  #solution = html("div", { class: "solution" });
  /** @type {number | undefined} */
  #inspected;
  #player;

  /**
   * @param {Search} search
   * @param {Listener} listener
   */
  constructor(search, listener) {
    const { name, about, twin, moves } = search;
    this.progress = new Progress(search, 0);
    this.graph = new Graph(listener);
    this.#player = new Player(this.#solution, () => this.#showState());
    this.#player.controls.addEventListener("click", () => listener.pin(undefined));
    this.#solution.append("Its solution, on the board:", this.#player.controls);
    this.element = html("figure", { class: "panel" }, [
      html("figcaption", {}, [html("b", {}, name.split(/(?=:)/).flatMap((part) => [html("wbr"), part]))]),
      // What changes its length comes below the graph and the board, which so stay in place.
      this.graph.view,
      html("div", { class: "detail" }, [this.board, this.#facts]),
      this.#sentence,
      this.#solution,
      html("div", {}, [html("p", { class: "about" }, [about]), ...(twin ? [html("p", { class: "twin" }, [twin])] : [])]),
    ]);
    this.length = moves?.length ?? 0;
  }

  /** @param {number} delay The milliseconds of a move, when its solution is played. */
  set delay(delay) {
    this.#player.delay = delay;
  }

  /** @param {number} step */
  show(step) {
    const wasOver = this.progress.isOver;
    this.progress = new Progress(this.progress.search, step);
    const { title, text } = narrate(this.progress);
    this.#sentence.replaceChildren(html("b", {}, [title]), " ", text);
    this.graph.draw(this.progress);
    this.#solution.hidden = !this.progress.isOver || this.length === 0;
    // A solution that is being played goes on while the other searches do.
    if (wasOver && this.progress.isOver) this.#showState();
    else this.#player.load(this.length, this.length);
  }

  /**
   * @param {number | undefined} node
   * @param {boolean} isPinned
   */
  inspect(node, isPinned) {
    this.#inspected = node;
    this.#showState(isPinned);
  }

  #showState(mayScroll = true) {
    const { search, isOver, current } = this.progress;
    const { path, moves, frames } = search;
    const played = this.#player.step;
    const showsSolution = this.#inspected === undefined && isOver && moves;
    const node = showsSolution ? path[played] : (this.#inspected ?? current?.node ?? 0);
    // One state may stand for several boards, so on its solution a search shows its own. A set
    // of positions is shown as that.
    const move = showsSolution ? played : search.family === "regression" ? -1 : path.indexOf(node);
    const frame = move >= 0 ? frames[move] : trace.nodes[node].frame;

    let title = node === undefined ? "" : `State ${trace.nodes[node].number}`;
    if (this.#inspected !== undefined) title = `Inspecting ${title.toLowerCase()}`;
    if (showsSolution) title = played > 0 ? `Move ${played} of ${moves.length}: ${moves[played - 1]}` : "The start";
    const lines = showsSolution ? [played === moves.length ? "Won!" : ""] : factsOf(node, this.progress);
    this.board.replaceChildren();
    if (trace.film && frame !== null) drawBoard(this.board, trace.film, frame);
    else if (!trace.film) lines.push("Too large to draw");
    else lines.push(goalsOf(search).includes(node) ? "Any position that is won" : "Its puzzle cannot draw it");
    this.#facts.replaceChildren(html("b", {}, [title]), lines.join("\n"));
    this.graph.ring(node, this.#inspected !== undefined);
    if (mayScroll) this.graph.reveal();
  }
}
