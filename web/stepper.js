// Back, a slider and forward, for stepping through an explanation or a trace.

import { byId, make } from "./dom.js";
import { attempt } from "./notice.js";

export class Stepper {
  index = 0;
  last = 0;

  /** @param {string} id @param {() => unknown} show shows the step at `index` */
  constructor(id, show) {
    this.show = show;
    this.back = make("button", { onclick: () => this.go(this.index - 1) }, "Back");
    this.forward = make(
      "button",
      { className: "primary", onclick: () => this.go(this.index + 1) },
      "Forward",
    );
    this.slider = make("input", { type: "range", min: "0", ariaLabel: "Step" });
    this.slider.oninput = () => this.go(this.slider.valueAsNumber);
    byId(id).classList.add("stepper");
    byId(id).append(this.back, this.slider, this.forward);
  }

  /** The keys that step while the grid has the keyboard. */
  get keys() {
    return {
      ArrowLeft: () => this.go(this.index - 1),
      ArrowRight: () => this.go(this.index + 1),
      Home: () => this.go(0),
      End: () => this.go(this.last),
    };
  }

  reset() {
    this.index = 0;
    this.setLast(0);
  }

  /** @param {number} last */
  setLast(last) {
    this.last = last;
    this.slider.max = String(last);
    this.slider.value = String(this.index);
    // A button that is truly disabled would drop the keyboard.
    this.back.ariaDisabled = String(this.index === 0);
    this.forward.ariaDisabled = String(this.index === last);
  }

  /** @param {number} index */
  go(index) {
    if (index < 0 || index > this.last || index === this.index) return;
    this.index = index;
    this.setLast(this.last);
    attempt(this.show);
  }
}
