import type { Description } from '../brain/index.js';
import type { Countdown, RunningBrain, Score } from '../brain/internal.js';
import { summaryOf } from './brain-summary.js';
import { valueText } from './text.js';

/** An active state, goal or node. */
export interface ActivePart {
  readonly elapsed: number;
  readonly countdowns: readonly Countdown[];
}

/** One line about an actor. It is `lit` while what it stands for is so. */
export interface Fact {
  readonly label: string;
  readonly text: string;
  readonly lit?: boolean;
}

/** An actor at one moment, as plain data. */
export interface ActorInfo {
  readonly kind: string;
  readonly description: Description | undefined;
  /** By id. */
  readonly activeParts: ReadonlyMap<string, ActivePart>;
  /** Of the nodes that are not active, and have one running. */
  readonly cooldowns: ReadonlyMap<string, readonly Countdown[]>;
  /** Of the options that have been scored. */
  readonly scores: ReadonlyMap<string, Score>;
  /** Under their headings. */
  readonly facts: Readonly<Record<string, readonly Fact[]>>;
}

/** Runs none of the user's code. */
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

/** What is undefined is left out. */
export function factsOf(values: object): Fact[] {
  return Object.entries(values).flatMap(([label, value]) =>
    value === undefined ? [] : [{ label, text: valueText(value) }],
  );
}
