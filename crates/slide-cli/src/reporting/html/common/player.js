// Buttons, a slider and keys that step through something.
"use strict";

class Player {
  step = 0;
  last = 0;
  /** The milliseconds of a step in play. */
  delay = 500;
  /** @type {number | undefined} */
  #timer;
  #show;
  #back = button("◀", { class: "back", "aria-label": "Step back" }, () => this.jump(this.step - 1));
  #play = button("Play", { class: "play" }, () => this.#toggle());
  #next = button("▶", { class: "next", "aria-label": "Step on" }, () => this.jump(this.step + 1));
  #slider = html("input", { type: "range", min: 0, value: 0, "aria-label": "Step" });
  controls = html("p", { class: "controls" }, [this.#back, this.#play, this.#next, this.#slider]);

  /**
   * @param {HTMLElement} area Where its keys work. The innermost area gets a key.
   * @param {(step: number) => void} show
   */
  constructor(area, show) {
    this.#show = show;
    this.#slider.oninput = () => this.jump(this.#slider.valueAsNumber);
    area.tabIndex = -1;
    area.addEventListener("keydown", (event) => this.#press(event));
    // A button that was clicked gives up the focus, so that Space plays and does not repeat it.
    area.addEventListener("click", (event) => {
      const isClicked = event.detail > 0 && event.target instanceof HTMLButtonElement;
      if (isClicked) area.focus({ preventScroll: true });
    }, { capture: true });
  }

  /**
   * Starts afresh.
   * @param {number} last
   */
  load(last, first = 0) {
    this.last = last;
    this.#slider.max = String(last);
    this.jump(first);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.#go(step);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#play.textContent = "Play";
  }

  /** @param {number} wanted */
  #go(wanted) {
    this.step = clamp(wanted, 0, this.last);
    this.#slider.valueAsNumber = this.step;
    // Not `disabled`: such a button drops the focus, and Space would then scroll the page.
    fill(this.#back, { "aria-disabled": this.step === 0 });
    fill(this.#next, { "aria-disabled": this.step === this.last });
    this.#show(this.step);
  }

  #tick() {
    if (this.step + 1 >= this.last) return this.jump(this.last);
    this.#timer = setTimeout(() => this.#tick(), this.delay);
    this.#go(this.step + 1);
  }

  #toggle() {
    if (this.#timer !== undefined) return this.pause();
    if (this.step === this.last) this.step = -1;
    this.#play.textContent = "Pause";
    this.#tick();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.defaultPrevented || isBrowserShortcut(event)) return;
    const takesSpace = event.target instanceof Element && event.target.matches("button, summary");
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: this.step - 1, ArrowRight: this.step + 1, Home: 0, End: this.last };
    const wanted = steps[event.key];
    if (wanted !== undefined) this.jump(wanted);
    else if (event.key === " " && !takesSpace) this.#toggle();
    else return;
    event.preventDefault();
  }
}
