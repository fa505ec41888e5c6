// The ways in which a node can run its children. The utility selector has its own file.

import { type Stored, totalWeight } from '../../core/index.js';
import type { CompileContext } from '../behaviour.js';
import {
  compileRules,
  describeChances,
  isConditional,
  type NamedConfigs,
  type PickRules,
  type PickTable,
} from '../pick.js';
import type { Runtime } from '../runtime.js';
import { type CompiledValue, compileValue, type ValueDescriber } from '../value.js';
import { type Composite, type CompositeDescription, NodeStatus, type TreeNode } from './node.js';
import { advanceNode, beginNode } from './step.js';

/** Runs all the children together. The first failure ends a parallel node, and any first result ends a race. */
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
      // While any child is committed, all the children keep running, so none may miss this tick.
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

/** Runs the children in turn. A sequence moves on after each success, and a selector after each failure. */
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

/** Runs one child, drawn by weight from those that can start. */
export class WeightedPick implements Composite, PickTable {
  readonly persistentCells: readonly number[];
  readonly place: string;
  readonly names: readonly string[];
  readonly weights: readonly CompiledValue[];
  readonly rules: PickRules | undefined;

  constructor(choices: NamedConfigs, context: CompileContext) {
    const { place, tunables } = context;
    this.place = place;
    this.names = choices.map(([name]) => name);
    this.weights = choices.map(([name, { weight = 1 }]) =>
      compileValue(weight, `${place} › the weight of ${name}`, tunables),
    );
    this.rules = compileRules(choices, place, context);
    this.persistentCells = this.rules?.cells ?? [];
  }

  begin(runtime: Runtime, { children, state }: TreeNode): NodeStatus {
    const open = this.weights.map((weight) => weight.read(runtime, state));
    while (totalWeight(open) > 0) {
      const drawn = runtime.random.weighted(this.rules?.applyTo(open, runtime, state) ?? open);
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

  describe(values: ValueDescriber): CompositeDescription {
    const each = describeChances(this, values).map((chance) => ({ chance }));
    return { conditional: isConditional(this, values), each };
  }

  save(cells: readonly number[]): Stored {
    return { draws: this.rules?.hasDrawn(cells) ? this.rules.save(cells) : undefined };
  }

  load(cells: number[], { draws }: Stored): void {
    if (draws !== undefined) this.rules?.load(cells, draws);
  }
}
