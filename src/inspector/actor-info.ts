// What the panel shows about one actor at one tick, as plain data.
import type { Description } from '../brain/index.js';
import type { Countdown, RunningBrain, Score } from '../brain/internal.js';
import { summaryOf } from './brain-summary.js';
import { valueText } from './text.js';

/** The timing of an active state, goal or node. */
export interface ActivePart {
  readonly elapsed: number;
  readonly countdowns: readonly Countdown[];
}

/** One row of the Body tab. `lit` highlights a row whose condition is true, such as a hitbox that is open. */
export interface Fact {
  readonly label: string;
  readonly text: string;
  readonly lit?: boolean;
}

/** An actor at one moment. Its maps are keyed by the id of a state, goal or node. */
export interface ActorInfo {
  readonly kind: string;
  readonly description: Description | undefined;
  readonly activeParts: ReadonlyMap<string, ActivePart>;
  /** The running cooldowns of inactive nodes. */
  readonly cooldowns: ReadonlyMap<string, readonly Countdown[]>;
  /** The last score of each utility option that has been scored. */
  readonly scores: ReadonlyMap<string, Score>;
  /** The rows of the Body tab, by heading. */
  readonly facts: Readonly<Record<string, readonly Fact[]>>;
}

/** Copies a brain's present state. It runs none of the user's code. */
export function readBrain(brain: RunningBrain | undefined, kind: string, facts: ActorInfo['facts']): ActorInfo {
  const activeParts = new Map<string, ActivePart>();
  const cooldowns = new Map<string, readonly Countdown[]>();
  const scores = new Map<string, Score>();
  if (!brain) return { kind, description: undefined, activeParts, cooldowns, scores, facts };
  const { description, parts } = summaryOf(brain.program);
  for (const part of parts) {
    const countdowns = part.countdowns(brain);
    const score = part.score?.(brain.cells);
    if (part.isActive(brain.cells)) activeParts.set(part.id, { elapsed: part.scope.elapsed(brain), countdowns });
    else if (countdowns.length > 0) cooldowns.set(part.id, countdowns);
    if (score) scores.set(part.id, score);
  }
  return { kind, description, activeParts, cooldowns, scores, facts: { ...facts, Memory: factsOf(brain.memory) } };
}

/** Makes a row for each field of an object, except those fields that are undefined. */
export function factsOf(values: object): Fact[] {
  return Object.entries(values).flatMap(([label, value]) =>
    value === undefined ? [] : [{ label, text: valueText(value) }],
  );
}
