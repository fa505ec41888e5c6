import { inArgument, refuse, unknownName } from '../../core/index.js';
import type { StartOptions } from '../../world/index.js';
import { checkTaskOptions, type Progress, START_OPTIONS, TASK_OPTIONS, type TaskOptions } from '../task.js';

/** How far `frames` has come, counted in attacks. */
export interface FramesProgress extends Progress {
  /** The kind of enemy that makes the attack that is measured next. */
  readonly kind: string;
  /** The attack's name. */
  readonly attack: string;
}

/** The two windows that are found by searching. */
export type WindowName = 'dodge' | 'punish';

const WINDOW_NAMES: readonly WindowName[] = ['dodge', 'punish'];

/** The options of `frames`. */
export interface FramesOptions extends Omit<StartOptions, 'trace'>, TaskOptions<FramesProgress> {
  /** The names of the attacks to measure. The default is all of them. */
  readonly attacks?: readonly string[];
  /** Seconds from an attack's first sign before the hero may begin to dodge it, up to 20. Default 0.25. */
  readonly reaction?: number;
  /** The windows to leave unmeasured. They take most of the time. */
  readonly skip?: readonly WindowName[];
}

/** Checks the options, and fills in their defaults. */
export function resolveFramesOptions(options: FramesOptions): {
  reaction: number;
  skip: readonly WindowName[];
  start: Omit<StartOptions, 'trace'>;
} {
  inArgument.record(options, 'frames', [...START_OPTIONS, 'attacks', 'reaction', 'skip', ...TASK_OPTIONS]);
  checkTaskOptions(options, 'frames');
  const { reaction = 0.25, attacks, skip = [], seed, set, level, spawn } = options;
  inArgument.number(reaction, 'frames › reaction', { min: 0, max: 20 });
  if (attacks !== undefined && inArgument.list(attacks, 'frames › attacks').length === 0)
    inArgument.wrong(attacks, 'frames › attacks', 'at least one name');
  for (const name of inArgument.list(skip, 'frames › skip')) inArgument.oneOf(name, 'frames › skip', WINDOW_NAMES);
  return { reaction, skip, start: { seed, set, level, spawn } };
}

/** The attacks that the options ask for. It throws if they name an attack that is not among `all`. */
export function chosenAttacks<Attack extends { readonly name: string }>(
  all: readonly Attack[],
  { attacks }: FramesOptions,
): readonly Attack[] {
  const names = new Set(all.map(({ name }) => name));
  for (const name of attacks ?? [])
    if (!names.has(name)) refuse('argument', 'frames › attacks', unknownName('attack', name, names));
  return all.filter(({ name }) => attacks?.includes(name) ?? true);
}
