import type { Runtime } from '../behaviour.js';
import { type Flow, type Node, Status } from './node.js';
import { advance, begin } from './step.js';

/** A sequence, which goes on after each success, or a selector, which goes on after each failure. */
export class InTurn implements Flow {
  constructor(private readonly isSequence: boolean) {}

  begin(runtime: Runtime, node: Node): Status {
    return this.beginAt(runtime, node, 0);
  }

  advance(runtime: Runtime, node: Node, ticks: boolean): Status {
    const { cells } = runtime;
    const child = node.runningChild(cells) as Node;
    if (ticks && node.reactive && !child.isCommitted(cells)) {
      for (let i = 0; i < child.index; i++) {
        const earlier = node.children[i];
        if (this.isSequence && !earlier.onlyAsks) continue;
        const status = begin(runtime, earlier);
        if (!this.goesOn(status)) return status;
        if (!child.isRunning(cells)) return this.beginAt(runtime, node, i + 1);
      }
    }
    const status = advance(runtime, child, ticks);
    return this.goesOn(status) ? this.beginAt(runtime, node, child.index + 1) : status;
  }

  private beginAt(runtime: Runtime, node: Node, first: number): Status {
    for (let i = first; i < node.children.length; i++) {
      const status = begin(runtime, node.children[i]);
      if (!this.goesOn(status)) return status;
    }
    return this.isSequence ? Status.done : Status.failed;
  }

  private goesOn(status: Status): boolean {
    return status !== Status.running && (status === Status.done) === this.isSequence;
  }
}
