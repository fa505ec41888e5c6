import type { ErrorKind, Stored } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { compileRules, describeChances, drawIndex, isConditional, type PickRules, totalWeight } from '../pick.js';
import type { CompileContext, RawConfig } from '../program.js';
import { type CompiledValue, compileValue } from '../value.js';
import { type Composite, type CompositeDescription, NodeStatus, type TreeNode } from './node.js';
import { advanceNode, beginNode } from './step.js';

/** A parallel node, which the first failure decides, or a race, which the first end of either sort does. */
export class ParallelOrRace implements Composite {
  constructor(private readonly isRace: boolean) {}

  begin(runtime: Runtime, node: TreeNode): NodeStatus {
    for (const child of node.children) {
      const status = beginNode(runtime, child);
      if (this.decides(status)) return status;
    }
    return node.hasRunningChild(runtime.cells) ? NodeStatus.running : NodeStatus.done;
  }

  advance(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus {
    const { cells } = runtime;
    let decision: NodeStatus | undefined;
    for (const child of node.children) {
      if (!child.isRunning(cells)) continue;
      // While one is committed they all go on, and none may miss this tick.
      if (decision !== undefined && !node.hasCommittedInside(cells)) break;
      const status = advanceNode(runtime, child, isTick);
      if (this.decides(status)) decision ??= status;
    }
    return decision ?? (node.hasRunningChild(cells) ? NodeStatus.running : NodeStatus.done);
  }

  private decides(status: NodeStatus): boolean {
    return status !== NodeStatus.running && (this.isRace || status !== NodeStatus.done);
  }
}

/** A sequence, which goes on after each success, or a selector, which goes on after each failure. */
export class SequenceOrSelector implements Composite {
  constructor(private readonly isSequence: boolean) {}

  begin(runtime: Runtime, node: TreeNode): NodeStatus {
    return this.beginAt(runtime, node, 0);
  }

  advance(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus {
    const { cells } = runtime;
    const child = node.runningChild(cells) as TreeNode;
    if (isTick && node.reactive && !child.isCommitted(cells)) {
      for (let i = 0; i < child.index; i++) {
        const earlier = node.children[i];
        if (this.isSequence && !earlier.onlyConditions) continue;
        const status = beginNode(runtime, earlier);
        if (!this.movesToNext(status)) return status;
        if (!child.isRunning(cells)) return this.beginAt(runtime, node, i + 1);
      }
    }
    const status = advanceNode(runtime, child, isTick);
    return this.movesToNext(status) ? this.beginAt(runtime, node, child.index + 1) : status;
  }

  private beginAt(runtime: Runtime, node: TreeNode, first: number): NodeStatus {
    for (let i = first; i < node.children.length; i++) {
      const status = beginNode(runtime, node.children[i]);
      if (!this.movesToNext(status)) return status;
    }
    return this.isSequence ? NodeStatus.done : NodeStatus.failed;
  }

  private movesToNext(status: NodeStatus): boolean {
    return status !== NodeStatus.running && (status === NodeStatus.done) === this.isSequence;
  }
}

/** A pick: one child, drawn by weight from those that can start. */
export class WeightedPick implements Composite {
  readonly persistentCells: readonly number[];
  private readonly place: string;
  private readonly names: readonly string[];
  private readonly weights: readonly CompiledValue[];
  private readonly rules: PickRules | undefined;

  constructor(choices: readonly (readonly [string, RawConfig])[], { place, tunables, layout }: CompileContext) {
    this.place = place;
    this.names = choices.map(([name]) => name);
    this.weights = choices.map(([name, { weight = 1 }]) =>
      compileValue(weight, `${place} › the weight of ${name}`, tunables),
    );
    this.rules = compileRules(choices, place, tunables, (initial) => layout.addCell(initial));
    this.persistentCells = this.rules?.cells ?? [];
  }

  begin(runtime: Runtime, { children, state }: TreeNode): NodeStatus {
    const open = this.weights.map((weight) => weight.read(runtime, state));
    while (totalWeight(open) > 0) {
      const drawn = drawIndex(this.rules?.applyTo(open, runtime, state) ?? open, runtime.random);
      const status = beginNode(runtime, children[drawn]);
      if (status !== NodeStatus.refused) {
        this.rules?.recordDraw(runtime.cells, drawn);
        return status;
      }
      open[drawn] = 0;
    }
    return NodeStatus.failed;
  }

  advance(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus {
    return advanceNode(runtime, node.runningChild(runtime.cells) as TreeNode, isTick);
  }

  describe(tuning: object, errorKind: ErrorKind): CompositeDescription {
    const { place, names, weights, rules } = this;
    const chances = describeChances({ place, names, weights, rules }, tuning, errorKind);
    return {
      conditional: isConditional({ weights, rules }, tuning, errorKind),
      each: chances.map((chance) => ({ chance })),
    };
  }

  save(cells: readonly number[]): Stored {
    return { draws: this.rules?.hasDrawn(cells) ? this.rules.save(cells) : undefined };
  }

  load(cells: number[], { draws }: Stored): void {
    if (draws !== undefined) this.rules?.load(cells, draws);
  }
}
