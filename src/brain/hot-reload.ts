// Hot reload migrates a running brain to a new version of its definition. `planMigration` saves the old brain and finds
// what can go on, `beginMigration` leaves the rest, and `finishMigration` loads the result under the new version. Every
// enter hook is still matched by one exit hook from the same version of the code.

import { isFoekitError, isRecord, renameKeys, type Stored } from '../core/index.js';
import type { Behaviour } from './behaviour.js';
import { BrainRuntime } from './brain-runtime.js';
import { CLIPS_CELL, CLOCK_CELL, NONE } from './cells.js';
import type { GoalSelectorBehaviour } from './goals/behaviour.js';
import type { MachineBehaviour } from './machine/behaviour.js';
import type { State } from './machine/state.js';
import { stateNamed, VISIT_FIELDS, wasActive } from './machine/store.js';
import { type BrainPart, flattenParts, partsOf } from './parts.js';
import type { Program } from './program.js';
import { renameInBrainState } from './renames.js';
import type { TreeBehaviour } from './tree/behaviour.js';
import type { TreeNode } from './tree/node.js';
import { nodeAt } from './tree/store.js';

/** What is carried from the old brain to the new one. */
export interface BrainMigration {
  /** A save of the old behaviour, adapted so that the new definition can load it. */
  readonly behaviour: unknown;
  readonly wasRunning: boolean;
  /** The new ids of the parts that stay active. True means that the part's exit hooks ran, so it must enter again. */
  readonly kept: ReadonlyMap<string, boolean>;
  /** The old parts whose exit hooks must run, outer ones first. */
  readonly leaving: readonly BrainPart[];
  /** Messages about what could not be kept as it was. */
  readonly losses: readonly string[];
}

/**
 * Moves a brain to another program in place, and adds what it could not keep to `losses`. If a hook throws, the move is
 * finished before the error is thrown on.
 *
 * @param owner The brain's name in `losses`.
 * @param betweenHooks Runs after the old version's exit hooks, and before the new version's entry hooks.
 */
export function migrateBrain(
  brain: BrainRuntime,
  next: Program,
  owner: string,
  losses: string[],
  betweenHooks?: () => void,
): void {
  const migration = planMigration(brain, next);
  try {
    beginMigration(brain, migration);
  } finally {
    const renamed = renameKeys(brain.memory, (key) => next.renamed.memory.get(key));
    const memory = next.memory.fit(renamed, owner, losses);
    betweenHooks?.();
    brain.switchProgram(next);
    Object.assign(brain.memory, memory);
    finishMigration(brain, migration);
  }
  losses.push(...describeMigration(brain, migration, owner));
}

/** Works out which of a brain's active parts can continue under `next`. It changes nothing. */
export function planMigration(brain: BrainRuntime, next: Program): BrainMigration {
  const { behaviour } = brain.program;
  const active = activeParts(brain);
  const wasRunning = behaviour.isRunning(brain.cells);
  const { memory, tunables } = next.renamed;
  const renamed = renameInBrainState({ behaviour: behaviour.save(brain) }, memory, (name) => tunables.get(name));
  const saved = adaptSave(next.behaviour, (renamed as Stored).behaviour);
  const preview = tryLoad(saved, next, brain, wasRunning);
  const matches = matchParts(active, preview ? activeParts(preview) : []);

  const kept = new Map<string, boolean>();
  const leaving: BrainPart[] = [];
  const losses = preview ? [] : ['has a brain of another shape now, so it starts again'];
  for (const part of active) {
    const match = matches.get(part);
    if (match) kept.set(match.id, match.exitSource !== part.exitSource);
    if (match?.exitSource === part.exitSource) continue;
    const isInsideALoss = leaving.some((outer) => !matches.has(outer) && flattenParts([outer]).includes(part));
    leaving.push(part);
    const what = part.name ?? (part.currentId ? 'its tree' : 'its machine');
    if (match) losses.push(`left and entered ${what} again, as its exit hooks have changed`);
    else if (preview && part.name && !isInsideALoss) losses.push(`was in ${part.name}, which is gone from there`);
  }
  return { behaviour: preview ? saved : undefined, wasRunning, kept, leaving, losses };
}

/** Runs the exit hooks of the parts that cannot simply continue. The brain must not run its old program afterwards. */
export function beginMigration(brain: BrainRuntime, { leaving }: BrainMigration): void {
  const { initialCells } = brain.program;
  brain.runAsStep('reload', () => {
    for (const part of leaving.toReversed()) part.runHooks(brain, 'exit');
    // Resetting the cells stops the behaviour, so that events from those hooks cause no transitions.
    Object.assign(brain.cells, initialCells, { [CLOCK_CELL]: brain.now, [CLIPS_CELL]: brain.cells[CLIPS_CELL] });
  });
}

/** Resumes the behaviour in a brain that has the new program, its time and its memory, and in which nothing is active. */
export function finishMigration(brain: BrainRuntime, { behaviour: saved, wasRunning, kept }: BrainMigration): void {
  const { behaviour } = brain.program;
  behaviour.load(brain, saved, wasRunning);
  const resume = (part: BrainPart): void => {
    if (!part.isActive(brain.cells)) return;
    if (flattenParts([part]).some(({ id }) => kept.has(id))) {
      if (kept.get(part.id) ?? true) part.runHooks(brain, 'enter');
      part.children.forEach(resume);
    } else part.enter(brain);
  };
  brain.runAsStep('reload', () => partsOf(behaviour).forEach(resume));
}

/** A sentence about the parts that a finished migration could not keep, if there were any. */
export function describeMigration(
  brain: BrainRuntime | undefined,
  { losses }: BrainMigration,
  owner: string,
): string[] {
  const states = brain?.program.behaviour.states(brain) ?? [];
  const now = states.length > 0 ? ` It is now in ${states.join(' › ')}.` : '';
  return losses.length > 0 ? [`${owner} ${losses.join(', and ')}.${now}`] : [];
}

/**
 * Pairs each old part with the new part that continues it. A new part is matched at most once, and unchanged ids are
 * matched before renamed ones.
 */
function matchParts(oldParts: readonly BrainPart[], newParts: readonly BrainPart[]): Map<BrainPart, BrainPart> {
  const unmatched = new Map(newParts.map((part) => [part.id, part]));
  const matches = new Map<BrainPart, BrainPart>();
  for (const idOf of [(id: string) => id, (id: string) => newParts.reduce(renamedId, id)]) {
    for (const old of oldParts.filter((each) => !matches.has(each))) {
      const match = unmatched.get(idOf(old.id));
      if (match && unmatched.delete(match.id)) matches.set(old, match);
    }
  }
  return matches;
}

/** Applies any rename or move that `part` knows of to an old id. Ids inside a renamed part are renamed with it. */
function renamedId(id: string, part: BrainPart): string {
  const former = part.formerIds.find((each) => `${id}.`.startsWith(`${each}.`));
  const renamed = former === undefined ? id : part.id + id.slice(former.length);
  return part.currentId?.(renamed) ?? renamed;
}

function activeParts({ program, cells }: BrainRuntime): BrainPart[] {
  return flattenParts(partsOf(program.behaviour)).filter((part) => part.isActive(cells));
}

/** Loads a save into a scratch brain, to see what would be active. Returns undefined if the save does not fit. */
function tryLoad(saved: unknown, program: Program, old: BrainRuntime, shouldRun: boolean): BrainRuntime | undefined {
  const brain = Object.assign(new BrainRuntime(program, old.body, 0), { now: old.now });
  try {
    program.behaviour.load(brain, saved, shouldRun);
    return brain;
  } catch (error) {
    if (isFoekitError(error)) return undefined;
    throw error;
  }
}

/** Adapts a save from another version of a behaviour, by dropping whatever this version lacks. */
function adaptSave(behaviour: Behaviour, saved: unknown): unknown {
  switch (behaviour.type) {
    case 'state':
      return adaptMachineSave(behaviour as MachineBehaviour, saved);
    case 'goals':
      return adaptGoalsSave(behaviour as GoalSelectorBehaviour, saved);
    case 'node':
      return adaptTreeSave(behaviour as TreeBehaviour, saved);
  }
}

function adaptMachineSave({ machine }: MachineBehaviour, saved: unknown): unknown {
  if (!isRecord(saved)) return saved;
  const withAdaptedRun = ({ run }: State, each: Stored): Stored => ({ ...each, run: run && adaptSave(run, each.run) });
  const states: Record<string, Stored> = {};
  const active: State[] = [];
  const known = Object.entries((saved.states ?? {}) as Record<string, Stored>).flatMap(([name, each]) => {
    const state = stateNamed(machine, name);
    return state ? [{ name, each, state }] : [];
  });
  // States that were active together may have been moved apart. The innermost state stays active.
  for (const { name, each, state } of known.reverse()) {
    const staysActive = wasActive(each) && active.every((other) => canCoexist(other, state));
    if (staysActive) active.push(state);
    const kept = Object.entries(each).filter(([field]) => staysActive || !VISIT_FIELDS.includes(field));
    states[name] = withAdaptedRun(state, Object.fromEntries(kept));
  }
  return { ...withAdaptedRun(machine.root, saved), states };
}

function canCoexist(a: State, b: State): boolean {
  return a.contains(b) || b.contains(a) || a.isInOtherRegion(b);
}

function adaptGoalsSave({ byName }: GoalSelectorBehaviour, saved: unknown): unknown {
  if (!isRecord(saved) || !isRecord(saved.goals)) return saved;
  const goals = Object.entries(saved.goals).flatMap(([name, each]) => {
    const goal = byName.get(name);
    return goal ? [[name, adaptSave(goal.body, each)]] : [];
  });
  return { ...saved, goals: Object.fromEntries(goals) };
}

function adaptTreeSave({ tree }: TreeBehaviour, saved: unknown): unknown {
  if (!isRecord(saved) || !isRecord(saved.nodes)) return saved;
  const known = Object.entries(saved.nodes).flatMap(([path, each]) => {
    const node = nodeAt(tree, path);
    return node && isRecord(each) ? [{ node, each, isRunning: wasActive(each), hasMoved: node.path !== path }] : [];
  });
  // Two saved nodes may map to one node, and nodes that ran together may have been moved apart. A running node is kept
  // first, then a node that has not moved, and then the innermost.
  const kept: typeof known = [];
  const byPrecedence = known
    .reverse()
    .sort((a, b) => Number(b.isRunning) - Number(a.isRunning) || Number(a.hasMoved) - Number(b.hasMoved));
  for (const next of byPrecedence) {
    const fits = ({ node, isRunning }: typeof next): boolean =>
      node !== next.node && !(isRunning && next.isRunning && areExclusive(node, next.node));
    if (kept.every(fits)) kept.push(next);
  }
  const nodes = kept.map(({ node, each }) => [node.path, adaptSave(node.body, each)]);
  return { ...saved, nodes: Object.fromEntries(nodes) };
}

/** Whether two nodes are under different children of a node that runs one child at a time. */
function areExclusive(a: TreeNode, b: TreeNode): boolean {
  const ancestry = (node: TreeNode | undefined): TreeNode[] => (node ? [node, ...ancestry(node.parent)] : []);
  const shared = ancestry(a).find((outer) => ancestry(b).includes(outer)) as TreeNode;
  return shared !== a && shared !== b && shared.childCell !== NONE;
}
