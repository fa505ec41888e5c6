// Moves a running brain to a new version of its definition. Every entry still gets one exit, from the same version.
import { isFoekitError } from '../core/index.js';
import { type BrainPart, fitSave, flattenParts, partsOf } from './parts.js';
import type { Program } from './program.js';
import { RunningBrain } from './running-brain.js';
import { CLIPS_CELL, CLOCK_CELL } from './site.js';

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
  const { behaviour, blank } = brain.program;
  const active = activeIn(brain);
  const wasRunning = behaviour.isRunning(brain.cells);
  const saved = fitSave(next.behaviour, behaviour.save(brain));
  const trial = loaded(saved, next, brain, wasRunning);
  const heirs = heirsOf(active, trial ? activeIn(trial) : []);

  const kept = new Map<string, boolean>();
  const leaving: BrainPart[] = [];
  const losses = trial ? [] : ['has a brain of another shape now, so it starts again'];
  for (const part of active) {
    const heir = heirs.get(part);
    if (heir) kept.set(heir.id, heir.exitCode !== part.exitCode);
    if (heir?.exitCode === part.exitCode) continue;
    const isInsideALoss = leaving.some((outer) => !heirs.has(outer) && flattenParts([outer]).includes(part));
    leaving.push(part);
    if (heir)
      losses.push(
        `left and entered ${part.name ?? (part.idNow ? 'its tree' : 'its machine')} again, as its exit hooks have changed`,
      );
    else if (trial && part.name && !isInsideALoss) losses.push(`was in ${part.name}, which is gone from there`);
  }
  brain.runAsStep('reload', () => {
    for (const part of leaving.reverse()) part.runHooks(brain, 'exit');
    // So that no event from those hooks moves it on.
    Object.assign(brain.cells, blank, { [CLOCK_CELL]: brain.now, [CLIPS_CELL]: brain.cells[CLIPS_CELL] });
  });
  return { behaviour: trial ? saved : undefined, wasRunning, kept, losses };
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
function heirsOf(olds: readonly BrainPart[], news: readonly BrainPart[]): Map<BrainPart, BrainPart> {
  const unclaimed = new Map(news.map((part) => [part.id, part]));
  const heirs = new Map<BrainPart, BrainPart>();
  for (const idOf of [(id: string) => id, (id: string) => news.reduce(followed, id)]) {
    for (const old of olds.filter((each) => !heirs.has(each))) {
      const heir = unclaimed.get(idOf(old.id));
      if (heir && unclaimed.delete(heir.id)) heirs.set(old, heir);
    }
  }
  return heirs;
}

/** An old id, after whatever rename or move this part knows of. What a part runs follows it. */
function followed(id: string, part: BrainPart): string {
  const former = part.formerIds.find((each) => `${id}.`.startsWith(`${each}.`));
  const renamed = former === undefined ? id : part.id + id.slice(former.length);
  return part.idNow?.(renamed) ?? renamed;
}

function activeIn({ program, cells }: RunningBrain): BrainPart[] {
  return flattenParts(partsOf(program.behaviour)).filter((part) => part.isActive(cells));
}

function loaded(
  saved: unknown,
  program: Program,
  { body, now }: RunningBrain,
  isRun: boolean,
): RunningBrain | undefined {
  const brain = Object.assign(new RunningBrain(program, body, 0), { now });
  try {
    program.behaviour.load(brain, saved, isRun);
    return brain;
  } catch (error) {
    if (isFoekitError(error)) return undefined;
    throw error;
  }
}
