// The interface that machines, goal selectors and trees all implement, and the context in which they are compiled.

import type { MemoryShape, Tunables } from '../core/index.js';
import type { ClipPosition, ClipTimings } from './brain.js';
import type { CellLayout } from './cells.js';
import type { BehaviourDescription } from './description.js';
import type { BrainRenames } from './renames.js';
import type { Runtime, Scope } from './runtime.js';
import type { ValueDescriber } from './value.js';

/**
 * A compiled machine, goal selector or tree. All brains of a kind share one behaviour, which keeps each brain's state
 * in that brain's cells. A behaviour can run another through a `run` option.
 */
export interface Behaviour {
  readonly type: BehaviourDescription['type'];
  readonly scope: Scope;
  /** The names of all the states, goals and nodes inside it. */
  readonly names: ReadonlySet<string>;
  /** Throws if the tuning makes a duration or a pick impossible. */
  describe(values: ValueDescriber): BehaviourDescription;

  start(runtime: Runtime): void;
  /** `tick`, `handle`, `complete` and `sendClipEvents` do nothing unless the behaviour is running. */
  tick(runtime: Runtime): void;
  handle(runtime: Runtime, event: string, payload: unknown): void;
  /** Acts on whatever has completed in this step, as by taking a `done` route. */
  complete(runtime: Runtime): void;
  sendClipEvents(runtime: Runtime, clips: ClipTimings, clipWindow: ClipWindow): void;
  /**
   * Goes to a state, goal or node, ignoring guards but running hooks. `path` lists the names that lead to it, outermost
   * first.
   */
  force(runtime: Runtime, path: readonly string[]): void;
  stop(runtime: Runtime): void;

  isRunning(cells: readonly number[]): boolean;
  isDone(cells: readonly number[]): boolean;
  /** Whether the behaviour is done, and ended in failure. */
  hasFailed(cells: readonly number[]): boolean;
  isCommitted(cells: readonly number[]): boolean;
  /**
   * Numbers that identify what is active and which timers are pending. Two brains that reached the same situation by
   * different histories have the same key, which lets a search merge them.
   */
  stateKey(cells: readonly number[]): number[];
  /** Draws the rest of each running wait of random length again, so that a bot cannot read it in a copy of the brain. */
  redrawWaits(runtime: Runtime): void;
  states(runtime: Runtime): string[];
  clips(runtime: Runtime): ClipPosition[];
  telegraph(runtime: Runtime): string | undefined;

  /** Returns undefined if the behaviour is still as it was before it first ran. */
  save(runtime: Runtime): object | undefined;
  /** If `shouldRun` is given, it overrules the save on whether the behaviour is running. No hook runs. */
  load(runtime: Runtime, saved: unknown, shouldRun?: boolean): void;
}

/** When a timer will end a state in the coming tick, the clip events before that deadline are sent first. */
export interface ClipWindow {
  /** The brain's time at the end of the coming tick. */
  readonly tickEnd: number;
  /** The earliest due time among the timers of the enclosing states. */
  readonly deadline: number;
}

/** What was passed to `brainsFor`, after checking. All the behaviours of one brain share it. */
export interface KitDeclaration {
  readonly name: string;
  readonly tunables: Tunables;
  readonly memory: MemoryShape;
  readonly renamed: BrainRenames;
}

/** Where in a brain a behaviour is being compiled. */
export interface CompileContext extends Omit<KitDeclaration, 'name' | 'renamed'> {
  /** The start of the places in errors, such as `zombie › melee`. */
  readonly place: string;
  readonly layout: CellLayout;
  /** The attack of the enclosing state, goal or node. */
  readonly attack?: string;
}

/** Compiles a behaviour. A definition is compiled once for itself, and again for each `run` that names it. */
export type CompileBehaviour = (context: CompileContext) => Behaviour;
