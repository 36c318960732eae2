// The formula that the SAT view speaks of.

import { byId } from "../dom.js";
import { now } from "../work.js";

export function formula() {
  return {
    puzzle: now.work.puzzle,
    encoding: byId("encoding", HTMLSelectElement).value,
    presolve: byId("presolve", HTMLSelectElement).value,
  };
}
