import type { ErrorKind, Stored } from '../../core/index.js';
import type { Amount } from '../amount.js';
import type { Runtime } from '../behaviour.js';
import type { NodeDescription } from '../description.js';
import type { AnyGuard } from '../guard.js';
import type { MachineBehaviour } from '../machine/behaviour.js';
import { NONE, type State } from '../machine/state.js';

/** What came of giving a node its turn. One that is `refused` has failed without starting anything. */
export const Status = { running: 0, done: 1, failed: 2, refused: 3 } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** A length of time, and the cell that holds when it runs out. */
export interface Deadline {
  readonly seconds: Amount;
  readonly cell: number;
}

/** `repeat`, `retry` or `loop`. Each run is a lap. */
export interface Laps {
  readonly rule: 'repeat' | 'retry' | 'loop';
  readonly times: Amount | undefined;
  /** How many may follow this one. */
  readonly leftCell: number;
  readonly beganCell: number;
}

/** How a node runs its children. */
export interface Flow {
  /** Begins a lap. The node itself need not have started: the first child to start sees to that. */
  begin(runtime: Runtime, node: Node): Status;
  /** Goes on with a lap in which a child is running. */
  advance(runtime: Runtime, node: Node, ticks: boolean): Status;
  /** What it adds to the description of its node, and to those of the children. */
  describe?(tuning: object, blame: ErrorKind): Partial<NodeDescription> & { each?: Partial<NodeDescription>[] };
  /** What it keeps from one run to the next. */
  readonly lastingCells?: readonly number[];
  /** Its own fields of its node's save. */
  save?(cells: readonly number[]): Stored;
  load?(cells: number[], saved: Stored, isRunning: boolean): void;
}

/** A compiled node. Its hooks and traits are those of its body, a machine of one state that runs while the node does. */
export class Node {
  readonly state: State;
  /** Its name after those of the nodes around it, with dots between. The outermost node's is empty. */
  readonly path: string;
  kind: NodeDescription['kind'] = 'action';
  children: readonly Node[] = [];
  flow: Flow | undefined = undefined;
  /** Which child is running, where only one can be. */
  childCell = NONE;
  reactive = false;

  starts: AnyGuard | undefined = undefined;
  continues: AnyGuard | undefined = undefined;
  cooldown: Deadline | undefined = undefined;
  inverts = false;
  timeout: Deadline | undefined = undefined;
  laps: Laps | undefined = undefined;

  condition: AnyGuard | undefined = undefined;
  instant = false;
  wait: Deadline | undefined = undefined;
  until: AnyGuard | undefined = undefined;

  /** Otherwise it starts only once a node inside it does, so that asking its conditions interrupts nothing. */
  startsAtOnce = false;
  /** Nothing in it ever starts: it is a condition, or made of them. */
  onlyAsks = false;
  /** Whether anything in it can be committed, which saves most nodes from looking. */
  mayCommit = false;

  constructor(
    readonly body: MachineBehaviour,
    readonly parent: Node | undefined,
    /** Its position among its siblings. */
    readonly index: number,
  ) {
    this.state = body.scope;
    this.path = parent?.parent ? `${parent.path}.${this.state.name}` : parent ? this.state.name : '';
  }

  isRunning(cells: readonly number[]): boolean {
    return cells[this.state.enteredCell] !== NONE;
  }

  runningChild(cells: readonly number[]): Node | undefined {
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
    return this.laps !== undefined && this.flow !== undefined && !this.hasRunningChild(cells);
  }

  /** This node and the running ones inside it, outer ones first, or none if it is not running. */
  runningWithin(cells: readonly number[], found: Node[] = []): Node[] {
    if (!this.isRunning(cells)) return found;
    found.push(this);
    for (const child of this.children) child.runningWithin(cells, found);
    return found;
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.mayCommit && this.isRunning(cells) && (this.state.committed || this.isHeld(cells));
  }

  /** Whether something inside it is committed, so that even its own terms must wait to end it. */
  isHeld(cells: readonly number[]): boolean {
    if (!this.mayCommit) return false;
    for (const child of this.children) if (child.isCommitted(cells)) return true;
    return this.state.run?.isCommitted(cells) === true;
  }
}
