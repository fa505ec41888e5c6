// The compiled form of a tree's nodes. A lap is one run of a node, which has several if it repeats.

import type { Stored } from '../../core/index.js';
import { NONE } from '../cells.js';
import type { NodeDescription } from '../description.js';
import type { CompiledGuard } from '../guard.js';
import type { MachineBehaviour } from '../machine/behaviour.js';
import type { Deadline, Since, State } from '../machine/state.js';
import type { Runtime } from '../runtime.js';
import type { CompiledValue, ValueDescriber } from '../value.js';

/** The result of beginning or advancing a node. `refused` means that the node failed without starting anything. */
export const NodeStatus = { running: 0, done: 1, failed: 2, refused: 3 } as const;
export type NodeStatus = (typeof NodeStatus)[keyof typeof NodeStatus];

/** A node's `repeat`, `retry` or `loop`. */
export interface Laps {
  readonly rule: 'repeat' | 'retry' | 'loop';
  /** Undefined if there is no limit. */
  readonly times: CompiledValue | undefined;
  /** Holds how many laps may follow the current one. */
  readonly remainingCell: number;
  /** Holds the time at which the current lap began. */
  readonly beganCell: number;
}

/** What a composite adds to the description of its node and, in `each`, to those of the children. */
export type CompositeDescription = Partial<NodeDescription> & { each?: Partial<NodeDescription>[] };

/** How a node runs its children. */
export interface Composite {
  /** Begins a lap. The node itself may not have started yet: the first child that starts will start it. */
  begin(runtime: Runtime, node: TreeNode): NodeStatus;
  /** Continues a lap in which a child is running. Unless `isTick` is true, it only acts on completions. */
  advance(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus;
  describe?(values: ValueDescriber): CompositeDescription;
  /** The cells that keep their values from one run of the node to the next. */
  readonly persistentCells?: readonly number[];
  /** The fields to add to the node's save. */
  save?(cells: readonly number[]): Stored;
  load?(cells: number[], saved: Stored, isRunning: boolean): void;
}

/** A compiled node. Its hooks and traits belong to its `body`, a one-state machine that runs while the node does. */
export class TreeNode {
  readonly state: State;
  /** The names from the top of the tree down to this node, joined by dots. The outermost node's path is empty. */
  readonly path: string;
  kind: NodeDescription['kind'] = 'action';
  children: readonly TreeNode[] = [];
  composite: Composite | undefined = undefined;
  /** Holds the index of the running child. A leaf, a parallel node and a race have no such cell. */
  childCell = NONE;
  reactive = false;

  ifGuard: CompiledGuard | undefined = undefined;
  whileGuard: CompiledGuard | undefined = undefined;
  /** A cooldown that was given as a duration. */
  cooldown: Deadline | undefined = undefined;
  /** A cooldown that was given with `entered` or `left`. */
  cooldownSince: Since | undefined = undefined;
  invert = false;
  timeout: Deadline | undefined = undefined;
  laps: Laps | undefined = undefined;

  /** For an option with an `interruptRatio`: holds its score when it started, or NONE if it has not been scored since. */
  startScoreCell: number | undefined = undefined;

  condition: CompiledGuard | undefined = undefined;
  instant = false;
  wait: Deadline | undefined = undefined;
  until: CompiledGuard | undefined = undefined;

  /** If false, the node starts only when a node inside it does, so that checking its conditions interrupts nothing. */
  startsAtOnce = false;
  /** Whether the node is a condition or is made only of conditions, so that nothing in it ever starts. */
  onlyConditions = false;
  /** Whether anything in the node can be committed. Most nodes can therefore skip looking. */
  mayCommit = false;
  /** Whether the body has an update, a cue or an event handler. If not, a node with children skips the body's tick. */
  hasOwnHooks = false;

  constructor(
    readonly body: MachineBehaviour,
    readonly parent: TreeNode | undefined,
    /** The node's position among its siblings. */
    readonly index: number,
  ) {
    this.state = body.scope;
    this.path = parent?.parent ? `${parent.path}.${this.state.name}` : parent ? this.state.name : '';
  }

  isRunning(cells: readonly number[]): boolean {
    return cells[this.state.enteredCell] !== NONE;
  }

  runningChild(cells: readonly number[]): TreeNode | undefined {
    const index = this.childCell === NONE ? NONE : cells[this.childCell];
    return index === NONE ? undefined : this.children[index];
  }

  hasRunningChild(cells: readonly number[]): boolean {
    if (this.childCell !== NONE) return cells[this.childCell] !== NONE;
    for (const child of this.children) if (child.isRunning(cells)) return true;
    return false;
  }

  /** For a running node: whether it repeats its children, and none of them is running. */
  isBetweenLaps(cells: readonly number[]): boolean {
    return this.laps !== undefined && this.composite !== undefined && !this.hasRunningChild(cells);
  }

  /** This node and the running nodes inside it, outer ones first. The list is empty if this node is not running. */
  runningWithin(cells: readonly number[], found: TreeNode[] = []): TreeNode[] {
    if (!this.isRunning(cells)) return found;
    found.push(this);
    for (const child of this.children) child.runningWithin(cells, found);
    return found;
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.mayCommit && this.isRunning(cells) && (this.state.committed || this.hasCommittedInside(cells));
  }

  /** Whether something inside the node is committed. If so, even the node's own `while` and `timeout` must wait. */
  hasCommittedInside(cells: readonly number[]): boolean {
    if (!this.mayCommit) return false;
    for (const child of this.children) if (child.isCommitted(cells)) return true;
    return this.state.run?.isCommitted(cells) === true;
  }
}

/** Describes a node and the nodes inside it. */
export function describeNode(node: TreeNode, values: ValueDescriber): NodeDescription {
  const { each, ...ofComposite } = node.composite?.describe?.(values) ?? {};
  const body = node.body.describe(values);
  const since = node.cooldownSince;
  return {
    type: 'node',
    name: node.state.name,
    kind: node.kind,
    reactive: node.reactive,
    if: node.ifGuard?.label ?? null,
    while: node.whileGuard?.label ?? null,
    cooldown: values.optionalSpan((node.cooldown ?? since)?.seconds),
    cooldownSince: since ? { mark: since.mark, node: since.state.name } : null,
    invert: node.invert,
    timeout: values.optionalSpan(node.timeout?.seconds),
    again: node.laps ? { rule: node.laps.rule, times: values.optionalSpan(node.laps.times) } : null,
    condition: node.condition?.label ?? null,
    instant: node.instant,
    wait: values.optionalSpan(node.wait?.seconds),
    until: node.until?.label ?? null,
    conditional: false,
    chance: null,
    rethink: null,
    inertia: null,
    score: null,
    interruptRatio: null,
    ...ofComposite,
    body: node.kind === 'action' && !node.instant ? body : { ...body, clip: null },
    children: node.children.map((child, i) => ({ ...describeNode(child, values), ...each?.[i] })),
  };
}
