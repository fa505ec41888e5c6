import type { Description } from '../../brain/index.js';
import type { Countdown, RunningBrain } from '../../brain/internal.js';
import { outlineOf } from '../outline.js';
import { valueText } from '../words.js';

/** An active state or goal. */
export interface Visit {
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
export interface Reading {
  readonly kind: string;
  readonly description: Description | undefined;
  /** By id. */
  readonly visits: ReadonlyMap<string, Visit>;
  /** Under their headings. */
  readonly facts: Readonly<Record<string, readonly Fact[]>>;
}

/** Runs none of the user's code. */
export function readBrain(brain: RunningBrain | undefined, kind: string, facts: Reading['facts']): Reading {
  if (!brain) return { kind, description: undefined, visits: new Map(), facts };
  const { description, parts } = outlineOf(brain.program);
  const visits = parts
    .filter((part) => part.isActive(brain.cells))
    .map((part): [string, Visit] => [
      part.id,
      { elapsed: part.scope.elapsed(brain), countdowns: part.countdowns(brain) },
    ]);
  return { kind, description, visits: new Map(visits), facts: { ...facts, Memory: factsOf(brain.memory) } };
}

/** What is undefined is left out. */
export function factsOf(values: object): Fact[] {
  return Object.entries(values).flatMap(([label, value]) =>
    value === undefined ? [] : [{ label, text: valueText(value) }],
  );
}
