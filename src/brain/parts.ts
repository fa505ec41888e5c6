// One view of states, goals and nodes, for the inspector and for hot reload. These are functions, and not methods of
// the behaviours, so that a game without those tools does not bundle them.

import { toSeconds } from '../core/index.js';
import type { Behaviour } from './behaviour.js';
import { NEVER, NONE, UNRESOLVED } from './cells.js';
import type { GoalSelectorBehaviour } from './goals/behaviour.js';
import type { MachineBehaviour } from './machine/behaviour.js';
import { enterState } from './machine/enter-exit.js';
import { flicksSince } from './machine/since.js';
import { isRepeat, type Since, type State, type StateTimer } from './machine/state.js';
import type { Runtime, Scope } from './runtime.js';
import type { TreeBehaviour } from './tree/behaviour.js';
import type { TreeNode } from './tree/node.js';
import { nodeAt } from './tree/store.js';
import type { UtilitySelector } from './tree/utility.js';
import type { CompiledValue } from './value.js';

/** The progress of a timer, a cue, a cooldown, or a guard that must hold for a time. Times are in seconds. */
export interface Countdown {
  readonly type: 'timer' | 'cue' | 'hold' | 'wait' | 'timeout' | 'cooldown';
  readonly label: string;
  readonly elapsed: number;
  /** Null if a function decides the length. */
  readonly length: number | null;
}

/** A utility option's score at the last rethink. */
export interface Score {
  /** Includes the inertia or the `interruptRatio`, if the option was running at that rethink. */
  readonly total: number;
  /** What each factor measured, and what its curve turned that into. */
  readonly factors: readonly { readonly input: number; readonly output: number }[];
}

/** A state, a goal, a node or a whole machine. */
export interface BrainPart {
  /** The part's name, prefixed by the id of whatever runs it. Moving a state within its machine keeps its id. */
  readonly id: string;
  /** The ids that the part had before it was renamed. */
  readonly formerIds: readonly string[];
  /** For a whole tree: translates the old id of a part inside it, in case a node has been moved or renamed. */
  currentId?(old: string): string;
  /** Undefined for a whole machine or tree. */
  readonly name: string | undefined;
  readonly scope: Scope;
  readonly children: readonly BrainPart[];
  /** The source text of the exit hooks, which shows whether a reload has changed them. */
  readonly exitSource: string;
  isActive(cells: readonly number[]): boolean;
  /** A part that is not active can only have a cooldown. */
  countdowns(runtime: Runtime): Countdown[];
  /** Returns undefined unless the part is a utility option that has been scored. */
  score?(cells: readonly number[]): Score | undefined;
  /** Properly enters a part that loading a save has marked as active, and the parts inside it. */
  enter(runtime: Runtime): void;
  /** Runs the part's own enter or exit hooks, and changes nothing else. */
  runHooks(runtime: Runtime, which: 'enter' | 'exit'): void;
}

/** The id of a state, goal or node in the behaviour `owner`. Without a name, the id of what the part `owner` runs. */
export function idWithin(owner: string, name = ''): string {
  return `${owner}.${name}`;
}

/** A behaviour's outermost parts. */
export function partsOf(behaviour: Behaviour, id = ''): BrainPart[] {
  switch (behaviour.type) {
    case 'state':
      return [machinePart(behaviour as MachineBehaviour, id)];
    case 'goals':
      return goalParts(behaviour as GoalSelectorBehaviour, id);
    case 'node':
      return [treePart(behaviour as TreeBehaviour, id)];
  }
}

/** These parts and all the parts inside them, outer ones first. */
export function flattenParts(parts: readonly BrainPart[]): BrainPart[] {
  return parts.flatMap((part) => [part, ...flattenParts(part.children)]);
}

function machinePart({ machine }: MachineBehaviour, machineId: string): BrainPart {
  const partOf = (state: State): BrainPart => {
    const id = state.parent ? idWithin(machineId, state.name) : machineId;
    return {
      id,
      formerIds: [...machine.renamed].flatMap(([old, now]) => (now === state ? [idWithin(machineId, old)] : [])),
      name: state.parent && state.name,
      scope: state,
      children: state.run ? partsOf(state.run, idWithin(id)) : state.children.map(partOf),
      exitSource: state.exit.map((hook) => `${hook.name} ${hook}`).join(),
      isActive: (cells) => state.isActive(cells),
      countdowns: (runtime) => (state.isActive(runtime.cells) ? stateCountdowns(state, runtime) : []),
      enter: (runtime) => enterState(runtime, state),
      runHooks(runtime, which) {
        for (const hook of state[which]) runtime.callHook(hook, state, which);
      },
    };
  };
  return partOf(machine.root);
}

function goalParts({ goals, byName }: GoalSelectorBehaviour, selectorId: string): BrainPart[] {
  return goals.map((goal) => ({
    ...partsOf(goal.body, idWithin(selectorId, goal.name))[0],
    name: goal.name,
    formerIds: [...byName].flatMap(([old, now]) =>
      now === goal && old !== goal.name ? [idWithin(selectorId, old)] : [],
    ),
  }));
}

function treePart({ tree }: TreeBehaviour, treeId: string): BrainPart {
  const partOf = (node: TreeNode): BrainPart => {
    const [body] = partsOf(node.body, node.parent ? idWithin(treeId, node.path) : treeId);
    const children = node.children.map(partOf);
    return {
      ...body,
      name: node.parent && node.state.name,
      children: [...body.children, ...children],
      countdowns: (runtime) => [...nodeCountdowns(node, runtime), ...body.countdowns(runtime)],
      score: (cells) => scoreOf(node, cells),
      enter(runtime) {
        body.enter(runtime);
        if (node.instant) node.state.finish(runtime, 'done');
        for (const child of children) if (child.isActive(runtime.cells)) child.enter(runtime);
      },
    };
  };
  const prefix = idWithin(treeId);
  const currentId = (old: string): string => {
    // A node's path ends at the double dot, where the id of the behaviour that the node runs begins.
    const path = old.startsWith(prefix) ? /^[^.]+(\.[^.]+)*/.exec(old.slice(prefix.length))?.[0] : undefined;
    const node = path === undefined ? undefined : nodeAt(tree, path);
    return path && node ? prefix + node.path + old.slice(prefix.length + path.length) : old;
  };
  return { ...partOf(tree.root), currentId };
}

/** The length in seconds of a deadline that runs from a state's entry. */
function deadlineLength(cell: number, state: State, cells: readonly number[]): number | null {
  return cells[cell] === UNRESOLVED ? null : toSeconds(cells[cell] - cells[state.enteredCell]);
}

function stateCountdowns(state: State, runtime: Runtime): Countdown[] {
  const { cells, tuning } = runtime;
  const pending = (type: Countdown['type'], { cell, seconds: { label } }: StateTimer): Countdown[] =>
    cells[cell] === NEVER
      ? []
      : [{ type, label, elapsed: state.elapsed(runtime), length: deadlineLength(cell, state, cells) }];
  return [
    ...state.timerRoutes.flatMap(({ timer }) => pending('timer', timer)),
    ...state.cues.flatMap((cue) => (isRepeat(cue) ? repeatCountdown(cue, runtime) : pending('cue', cue))),
    ...state.holdRoutes.map(
      ({ guard, timer }): Countdown => ({
        type: 'hold',
        label: guard?.label ?? '',
        elapsed: toSeconds(cells[timer.cell]),
        length: timer.seconds.range(tuning, 'tuning')?.max ?? null,
      }),
    ),
  ];
}

function repeatCountdown({ cell, seconds }: StateTimer, runtime: Runtime): Countdown[] {
  const due = runtime.cells[cell];
  if (due === NEVER) return [];
  if (due === UNRESOLVED) return [{ type: 'cue', label: seconds.label, elapsed: 0, length: null }];
  return [countdownTo(due, 'cue', seconds, runtime)];
}

/** A countdown for which only the due time is known. If its length was random, the longest possible is assumed. */
function countdownTo(due: number, type: Countdown['type'], seconds: CompiledValue, runtime: Runtime): Countdown {
  const left = toSeconds(Math.max(due - runtime.now, 0));
  const length = Math.max(seconds.range(runtime.tuning, 'tuning')?.max ?? 0, left);
  return { type, label: seconds.label, elapsed: length - left, length };
}

function nodeCountdowns(node: TreeNode, runtime: Runtime): Countdown[] {
  const { cells, now } = runtime;
  const { state, cooldown } = node;
  if (node.isRunning(cells)) {
    return (['wait', 'timeout'] as const).flatMap((type) => {
      const deadline = node[type];
      if (!deadline) return [];
      const length = deadlineLength(deadline.cell, state, cells);
      return { type, label: deadline.seconds.label, elapsed: state.elapsed(runtime), length };
    });
  }
  if (node.cooldownSince) return sinceCountdown(node.cooldownSince, runtime);
  if (!cooldown || cells[cooldown.cell] <= now) return [];
  return [countdownTo(cells[cooldown.cell], 'cooldown', cooldown.seconds, runtime)];
}

/** If a guard decides the length, the longest is assumed. If a function decides it, there is no countdown. */
function sinceCountdown(since: Since, runtime: Runtime): Countdown[] {
  const elapsed = Math.max(toSeconds(flicksSince(runtime, since)), 0);
  const length = since.seconds.range(runtime.tuning, 'tuning')?.max ?? 0;
  return elapsed < length ? [{ type: 'cooldown', label: since.seconds.label, elapsed, length }] : [];
}

function scoreOf({ parent, index }: TreeNode, cells: readonly number[]): Score | undefined {
  if (parent?.kind !== 'utility') return undefined;
  const { scoreCell, factors } = (parent.composite as UtilitySelector).options[index];
  if (cells[scoreCell] === NONE) return undefined;
  return {
    total: cells[scoreCell],
    factors: factors.map(({ inputCell, outputCell }) => ({ input: cells[inputCell], output: cells[outputCell] })),
  };
}
