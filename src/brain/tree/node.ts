import type { ErrorKind, Stored } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { NONE } from '../cells.js';
import type { NodeDescription } from '../description.js';
import type { CompiledGuard } from '../guard.js';
import type { MachineBehaviour } from '../machine/behaviour.js';
import type { Deadline, State } from '../machine/state.js';
import { type CompiledValue, optionalSpans } from '../value.js';

/** What came of giving a node its turn. One that is `refused` has failed without starting anything. */
export const NodeStatus = { running: 0, done: 1, failed: 2, refused: 3 } as const;
export type NodeStatus = (typeof NodeStatus)[keyof typeof NodeStatus];

/** `repeat`, `retry` or `loop`. Each run is a lap. */
export interface Laps {
  readonly rule: 'repeat' | 'retry' | 'loop';
  readonly times: CompiledValue | undefined;
  /** How many may follow this one. */
  readonly remainingCell: number;
  readonly beganCell: number;
}

export type CompositeDescription = Partial<NodeDescription> & { each?: Partial<NodeDescription>[] };

/** How a node runs its children. */
export interface Composite {
  /** Begins a lap. The node itself need not have started: the first child to start sees to that. */
  begin(runtime: Runtime, node: TreeNode): NodeStatus;
  /** Goes on with a lap in which a child is running. */
  advance(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus;
  /** What it adds to the description of its node, and to those of the children. */
  describe?(tuning: object, errorKind: ErrorKind): CompositeDescription;
  /** What it keeps from one run to the next. */
  readonly persistentCells?: readonly number[];
  /** Its own fields of its node's save. */
  save?(cells: readonly number[]): Stored;
  load?(cells: number[], saved: Stored, isRunning: boolean): void;
}

/** A compiled node. Its hooks and traits are those of its body, a machine of one state that runs while the node does. */
export class TreeNode {
  readonly state: State;
  /** Its name after those of the nodes around it, with dots between. The outermost node's is empty. */
  readonly path: string;
  kind: NodeDescription['kind'] = 'action';
  children: readonly TreeNode[] = [];
  composite: Composite | undefined = undefined;
  /** Which child is running, where only one can be. */
  childCell = NONE;
  reactive = false;

  ifGuard: CompiledGuard | undefined = undefined;
  whileGuard: CompiledGuard | undefined = undefined;
  cooldown: Deadline | undefined = undefined;
  invert = false;
  timeout: Deadline | undefined = undefined;
  laps: Laps | undefined = undefined;

  condition: CompiledGuard | undefined = undefined;
  instant = false;
  wait: Deadline | undefined = undefined;
  until: CompiledGuard | undefined = undefined;

  /** Otherwise it starts only once a node inside it does, so that asking its conditions interrupts nothing. */
  startsAtOnce = false;
  /** Nothing in it ever starts: it is a condition, or made of them. */
  onlyConditions = false;
  /** Whether anything in it can be committed, which saves most nodes from looking. */
  mayCommit = false;
  hasOwnHooks = false;

  constructor(
    readonly body: MachineBehaviour,
    readonly parent: TreeNode | undefined,
    /** Its position among its siblings. */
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

  /** For a running node: whether it has children and laps, and none of them is under way. */
  isBetweenLaps(cells: readonly number[]): boolean {
    return this.laps !== undefined && this.composite !== undefined && !this.hasRunningChild(cells);
  }

  /** This node and the running ones inside it, outer ones first, or none if it is not running. */
  runningWithin(cells: readonly number[], found: TreeNode[] = []): TreeNode[] {
    if (!this.isRunning(cells)) return found;
    found.push(this);
    for (const child of this.children) child.runningWithin(cells, found);
    return found;
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.mayCommit && this.isRunning(cells) && (this.state.committed || this.hasCommittedInside(cells));
  }

  /** Whether something inside it is committed, so that even its own terms must wait to end it. */
  hasCommittedInside(cells: readonly number[]): boolean {
    if (!this.mayCommit) return false;
    for (const child of this.children) if (child.isCommitted(cells)) return true;
    return this.state.run?.isCommitted(cells) === true;
  }
}

/** Describes a node and those inside it. */
export function describeNode(node: TreeNode, tuning: object, errorKind: ErrorKind): NodeDescription {
  const span = optionalSpans(tuning, errorKind);
  const { each, ...ofComposite } = node.composite?.describe?.(tuning, errorKind) ?? {};
  const body = node.body.describe(tuning, errorKind);
  return {
    type: 'node',
    name: node.state.name,
    kind: node.kind,
    reactive: node.reactive,
    if: node.ifGuard?.label ?? null,
    while: node.whileGuard?.label ?? null,
    cooldown: span(node.cooldown?.seconds),
    invert: node.invert,
    timeout: span(node.timeout?.seconds),
    again: node.laps ? { rule: node.laps.rule, times: span(node.laps.times) } : null,
    condition: node.condition?.label ?? null,
    instant: node.instant,
    wait: span(node.wait?.seconds),
    until: node.until?.label ?? null,
    conditional: false,
    chance: null,
    rethink: null,
    inertia: null,
    score: null,
    ...ofComposite,
    body: node.kind === 'action' && !node.instant ? body : { ...body, clip: null },
    children: node.children.map((child, i) => ({ ...describeNode(child, tuning, errorKind), ...each?.[i] })),
  };
}
