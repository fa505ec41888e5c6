// Moves a running brain to a new version of its definition. Every entry still gets one exit.
import { isFoekitError } from '../core/index.js';
import { allWithin, fitSave, type Part, partsOf } from './parts.js';
import type { Program } from './program.js';
import { RunningBrain } from './running-brain.js';

/** What an old brain leaves to its successor. */
export interface Legacy {
  /** Its behaviour, as a save that the new definition opens. */
  readonly behaviour: unknown;
  readonly wasRunning: boolean;
  /** The ids of the parts that stay active. */
  readonly kept: ReadonlySet<string>;
  /** What it had to leave, and why. */
  readonly losses: readonly string[];
}

/** Leaves, with the old exit hooks, whatever is active and has no place in the next definition. */
export function bequeath(brain: RunningBrain, next: Program): Legacy {
  const { behaviour } = brain.program;
  const parts = partsOf(behaviour);
  const wasRunning = behaviour.isRunning(brain.cells);
  const heirs = new Map(allWithin(partsOf(next.behaviour)).flatMap((part) => idsOf(part).map((id) => [id, part])));
  const losses: string[] = [];

  const shed = (part: Part): void => {
    if (!part.isActive(brain.cells)) return;
    const heir = heirs.get(part.id);
    // Without its exit hook, what its entry changed would never be put back.
    if (heir && heir.exitHooks >= part.exitHooks) {
      part.inner.forEach(shed);
      return;
    }
    const name = part.name ?? activeNames(part.inner, brain).at(-1) ?? 'its machine';
    losses.push(`was in ${name}, which ${heir ? 'has lost an exit hook' : 'is gone'}`);
    brain.act('reload', () => part.leave(brain));
  };
  parts.forEach(shed);

  const saved = fitSave(next.behaviour, behaviour.save(brain));
  if (opens(saved, next, brain)) {
    const kept = allWithin(parts).filter((part) => part.isActive(brain.cells));
    return { behaviour: saved, wasRunning, kept: new Set(kept.map(({ id }) => id)), losses };
  }
  brain.stop();
  return {
    behaviour: null,
    wasRunning,
    kept: new Set(),
    losses: ['has a brain of another shape now, so it starts again'],
  };
}

/** For a brain that has its time and memory, and has not started. Parts that are new to it are entered, with their hooks. */
export function inherit(brain: RunningBrain, { behaviour: saved, wasRunning, kept }: Legacy): void {
  const { behaviour } = brain.program;
  behaviour.load(brain, saved, wasRunning);
  const enterNew = (part: Part): void => {
    if (!part.isActive(brain.cells)) return;
    if (allWithin([part]).some((each) => idsOf(each).some((id) => kept.has(id)))) part.inner.forEach(enterNew);
    else brain.act('reload', () => part.enter(brain));
  };
  partsOf(behaviour).forEach(enterNew);
}

function idsOf({ id, formerIds }: Part): string[] {
  return [...formerIds, id];
}

function activeNames(parts: readonly Part[], { cells }: RunningBrain): string[] {
  return allWithin(parts).flatMap((part) => (part.name && part.isActive(cells) ? [part.name] : []));
}

function opens(saved: unknown, program: Program, { body, now }: RunningBrain): boolean {
  try {
    program.behaviour.load(Object.assign(new RunningBrain(program, body, 0), { now }), saved, true);
    return true;
  } catch (error) {
    if (isFoekitError(error)) return false;
    throw error;
  }
}
