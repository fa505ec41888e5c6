import { show } from '../../core/index.js';
import { listed } from '../words.js';

export const RULES = [
  'unreachable-state',
  'unreachable-node',
  'dead-end',
  'never-done',
  'unheeded-end',
  'shadowed-branch',
  'zero-weight',
  'late-cue',
  'blocked-goal',
  'outscored-option',
  'missing-clip',
  'unused-clip',
  'missing-clip-event',
  'no-telegraph',
  'never-entered',
  'never-taken',
  'flicker',
  'outside-state',
  'hook-threw',
] as const;

/** The id of one of `check`'s rules. */
export type CheckRule = (typeof RULES)[number];

/** Something to say of one place. */
export interface Remark {
  /** A kind and the way down to its state, goal or node, as in `huntress › throwSilk`; or else the scene. */
  readonly where: string;
  readonly message: string;
}

/** One fault. Its message ends with the mend. */
export interface Finding extends Remark {
  readonly rule: CheckRule;
  /** An error cannot be what was meant. A warning can. */
  readonly severity: 'error' | 'warning';
  /** For what happened at one moment of a run: which run, and when. */
  readonly seed?: number;
  readonly bot?: string;
  readonly tick?: number;
  /** What a hook threw. */
  readonly error?: unknown;
}

export const PATH_SEPARATOR = ' › ';

export function quoted(names: readonly (string | null)[]): string {
  return listed(names.map(show));
}

/** Kinds that share a brain share its faults, which are told once. */
export function mergeAcrossKinds<T extends Remark>(notes: readonly T[]): T[] {
  const groups = new Map<string, { first: T; kinds: Set<string> }>();
  for (const note of notes) {
    const [kind, ...path] = note.where.split(PATH_SEPARATOR);
    const key = JSON.stringify([path, note.message]);
    const group = groups.get(key) ?? { first: note, kinds: new Set() };
    groups.set(key, group);
    group.kinds.add(kind);
  }
  return [...groups.values()].map(({ first, kinds }) => {
    const others = [...kinds].slice(1);
    return others.length > 0 ? { ...first, message: `${first.message} The same goes for ${listed(others)}.` } : first;
  });
}
