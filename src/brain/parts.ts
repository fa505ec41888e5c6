import type { Behaviour, Runtime, Scope } from './behaviour.js';
import type { SelectorBehaviour } from './goals/behaviour.js';
import { fitSelectorSave, goalParts } from './goals/parts.js';
import type { MachineBehaviour } from './machine/behaviour.js';
import { fitMachineSave, stateParts } from './machine/parts.js';
import type { TreeBehaviour } from './tree/behaviour.js';
import { fitTreeSave, nodeParts } from './tree/parts.js';

/** A timer, a cue, a cooldown, or a guard that has to hold for a time. Both figures are seconds. */
export interface Countdown {
  readonly type: 'timer' | 'cue' | 'hold' | 'wait' | 'timeout' | 'cooldown';
  readonly label: string;
  readonly elapsed: number;
  /** Null where a function decides. */
  readonly length: number | null;
}

/** How an option of a utility selector stood at the last rethink. */
export interface Score {
  /** With the inertia, if it was running then. */
  readonly total: number;
  /** What each factor measured, and what its curve made of that. */
  readonly factors: readonly { readonly input: number; readonly output: number }[];
}

/** A state, a goal, a node or a whole machine, for the tools that reach into a running brain. */
export interface BrainPart {
  /** Its name after those of whatever runs it. It stays the same when a state moves within its machine. */
  readonly id: string;
  /** Its ids from before it was renamed. */
  readonly formerIds: readonly string[];
  /** For a whole tree: the id that a part inside it has now, if a node has been moved or renamed since it had this one. */
  idNow?(old: string): string;
  /** A whole machine has none. */
  readonly name: string | undefined;
  readonly scope: Scope;
  readonly children: readonly BrainPart[];
  /** The text of its exit hooks, which tells whether an edit has changed them. */
  readonly exitCode: string;
  isActive(cells: readonly number[]): boolean;
  /** While it is not active, it can only have a cooldown. */
  countdowns(runtime: Runtime): Countdown[];
  /** Only an option that has been scored has one. */
  score?(cells: readonly number[]): Score | undefined;
  /** Enters a part that a save has made active without an entry, and those inside it. */
  enter(runtime: Runtime): void;
  /** Runs its own hooks, and changes nothing else. */
  runHooks(runtime: Runtime, which: 'enter' | 'exit'): void;
}

/** The id of a state or goal of the behaviour `owner`. Without a name, that of what the state `owner` runs. */
export function idWithin(owner: string, name = ''): string {
  return `${owner}.${name}`;
}

// These are not methods, so that a game which uses no tool ships none of this.

/** A behaviour's outermost parts. */
export function partsOf(behaviour: Behaviour, id = ''): BrainPart[] {
  switch (behaviour.type) {
    case 'state':
      return [stateParts(behaviour as MachineBehaviour, id)];
    case 'goals':
      return goalParts(behaviour as SelectorBehaviour, id);
    case 'node':
      return [nodeParts(behaviour as TreeBehaviour, id)];
  }
}

/** A save from another version of a behaviour, without what this one no longer has. */
export function fitSave(behaviour: Behaviour, saved: unknown): unknown {
  switch (behaviour.type) {
    case 'state':
      return fitMachineSave(behaviour as MachineBehaviour, saved);
    case 'goals':
      return fitSelectorSave(behaviour as SelectorBehaviour, saved);
    case 'node':
      return fitTreeSave(behaviour as TreeBehaviour, saved);
  }
}

/** These parts and all inside them, outer ones first. */
export function flattenParts(parts: readonly BrainPart[]): BrainPart[] {
  return parts.flatMap((part) => [part, ...flattenParts(part.children)]);
}
