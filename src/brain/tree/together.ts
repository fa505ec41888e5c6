import type { Runtime } from '../behaviour.js';
import { type Flow, type Node, Status } from './node.js';
import { advance, begin } from './step.js';

/** A parallel node, which the first failure decides, or a race, which the first end of either sort does. */
export class Together implements Flow {
  constructor(private readonly isRace: boolean) {}

  begin(runtime: Runtime, node: Node): Status {
    for (const child of node.children) {
      const status = begin(runtime, child);
      if (this.decides(status)) return status;
    }
    return node.hasRunningChild(runtime.cells) ? Status.running : Status.done;
  }

  advance(runtime: Runtime, node: Node, ticks: boolean): Status {
    const { cells } = runtime;
    let decision: Status | undefined;
    for (const child of node.children) {
      if (!child.isRunning(cells)) continue;
      // While one is committed they all go on, and none may miss this tick.
      if (decision !== undefined && !node.isHeld(cells)) break;
      const status = advance(runtime, child, ticks);
      if (this.decides(status)) decision ??= status;
    }
    return decision ?? (node.hasRunningChild(cells) ? Status.running : Status.done);
  }

  private decides(status: Status): boolean {
    return status !== Status.running && (this.isRace || status !== Status.done);
  }
}
