import { isFoekitError, isRecord, type Stored } from '../core/index.js';
import type { Behaviour } from './behaviour.js';
import { CLIPS_CELL, CLOCK_CELL, NONE } from './cells.js';
import type { GoalSelectorBehaviour } from './goals/behaviour.js';
import type { MachineBehaviour } from './machine/behaviour.js';
import type { State } from './machine/state.js';
import { VISIT_FIELDS, wasActive } from './machine/store.js';
import { type BrainPart, flattenParts, partsOf } from './parts.js';
import type { Program } from './program.js';
import { RunningBrain } from './running-brain.js';
import type { TreeBehaviour } from './tree/behaviour.js';
import type { TreeNode } from './tree/node.js';
import { nodeAt } from './tree/store.js';

/** What an old brain leaves to its successor. */
export interface BrainMigration {
  /** Its behaviour, as a save that the new definition opens. */
  readonly behaviour: unknown;
  readonly wasRunning: boolean;
  /** By the new ids of the parts that stay active: whether each has been left by its hooks, and so needs an entry. */
  readonly kept: ReadonlyMap<string, boolean>;
  /** What it could not keep as it was. */
  readonly losses: readonly string[];
}

/** Runs the exit hooks of whatever is active and cannot simply go on in the next definition. The brain is then spent. */
export function beginMigration(brain: RunningBrain, next: Program): BrainMigration {
  const { behaviour, initialCells } = brain.program;
  const active = activeParts(brain);
  const wasRunning = behaviour.isRunning(brain.cells);
  const saved = adaptSave(next.behaviour, behaviour.save(brain));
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
    if (match)
      losses.push(
        `left and entered ${part.name ?? (part.currentId ? 'its tree' : 'its machine')} again, as its exit hooks have changed`,
      );
    else if (preview && part.name && !isInsideALoss) losses.push(`was in ${part.name}, which is gone from there`);
  }
  brain.runAsStep('reload', () => {
    for (const part of leaving.reverse()) part.runHooks(brain, 'exit');
    // So that no event from those hooks moves it on.
    Object.assign(brain.cells, initialCells, { [CLOCK_CELL]: brain.now, [CLIPS_CELL]: brain.cells[CLIPS_CELL] });
  });
  return { behaviour: preview ? saved : undefined, wasRunning, kept, losses };
}

/** For a brain that has its time and memory, and has not started. */
export function finishMigration(brain: RunningBrain, { behaviour: saved, wasRunning, kept }: BrainMigration): void {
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

/** Which new part goes on from each old one. None has two to go on from, and one that has stayed in place goes first. */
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

/** An old id, after whatever rename or move this part knows of. What a part runs follows it. */
function renamedId(id: string, part: BrainPart): string {
  const former = part.formerIds.find((each) => `${id}.`.startsWith(`${each}.`));
  const renamed = former === undefined ? id : part.id + id.slice(former.length);
  return part.currentId?.(renamed) ?? renamed;
}

function activeParts({ program, cells }: RunningBrain): BrainPart[] {
  return flattenParts(partsOf(program.behaviour)).filter((part) => part.isActive(cells));
}

function tryLoad(
  saved: unknown,
  program: Program,
  { body, now }: RunningBrain,
  shouldRun: boolean,
): RunningBrain | undefined {
  const brain = Object.assign(new RunningBrain(program, body, 0), { now });
  try {
    program.behaviour.load(brain, saved, shouldRun);
    return brain;
  } catch (error) {
    if (isFoekitError(error)) return undefined;
    throw error;
  }
}

/** A save from another version of a behaviour, without what this one no longer has. */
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
  const fit = ({ run }: State, each: Stored): Stored => ({ ...each, run: run && adaptSave(run, each.run) });
  const states: Record<string, Stored> = {};
  const active: State[] = [];
  const known = Object.entries((saved.states ?? {}) as Record<string, Stored>).flatMap(([name, each]) => {
    const state = machine.states.get(name) ?? machine.renamed.get(name);
    return state ? [{ name, each, state }] : [];
  });
  // States that were active together may have been moved apart. The innermost wins.
  for (const { name, each, state } of known.reverse()) {
    const staysActive = wasActive(each) && active.every((other) => canCoexist(other, state));
    if (staysActive) active.push(state);
    const kept = Object.entries(each).filter(([field]) => staysActive || !VISIT_FIELDS.includes(field));
    states[name] = fit(state, Object.fromEntries(kept));
  }
  return { ...fit(machine.root, saved), states };
}

function canCoexist(a: State, b: State): boolean {
  let shared = a;
  while (!shared.contains(b)) shared = shared.parent as State;
  return shared === a || shared === b || shared.parallel;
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
  // Two may have become one, and those that ran together may have been moved apart. The innermost wins.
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

/** Whether they are in different children of a node that runs one at a time. */
function areExclusive(a: TreeNode, b: TreeNode): boolean {
  const ancestry = (node: TreeNode | undefined): TreeNode[] => (node ? [node, ...ancestry(node.parent)] : []);
  const shared = ancestry(a).find((outer) => ancestry(b).includes(outer)) as TreeNode;
  return shared !== a && shared !== b && shared.childCell !== NONE;
}
