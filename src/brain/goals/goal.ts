// Compiles, starts and stops a single goal.

import { inDefinition, mapValues, refuse, toSeconds } from '../../core/index.js';
import type { Behaviour, CompileContext } from '../behaviour.js';
import { type CompiledGuard, optionalGuard } from '../guard.js';
import { MachineBehaviour } from '../machine/behaviour.js';
import { compileMachine, GOAL_BODY_KEYS } from '../machine/compile.js';
import type { AnyHook, BlockReason, Runtime } from '../runtime.js';
import type { StopReason } from '../trace.js';
import { type CompiledValue, compileValue } from '../value.js';

/** The conditions under which a goal may run, and a machine for what it does. */
export interface CompiledGoal {
  readonly name: string;
  readonly priority: number;
  readonly holds: readonly string[];
  readonly enabled: CompiledGuard | undefined;
  readonly ifGuard: CompiledGuard | undefined;
  readonly whileGuard: CompiledGuard | undefined;
  readonly chance: CompiledValue | undefined;
  readonly every: CompiledValue | undefined;
  readonly notices: ReadonlyMap<string, AnyHook>;
  readonly body: Behaviour;
}

const OWN_KEYS = ['priority', 'holds', 'enabled', 'if', 'while', 'chance', 'every', 'notice'];

export function compileGoal(name: string, source: unknown, context: CompileContext): CompiledGoal {
  const place = `${context.place} › ${inDefinition.name(name, `${context.place} › goals`)}`;
  const config = inDefinition.record(source, place, [...OWN_KEYS, ...GOAL_BODY_KEYS]);
  const guard = (key: string): CompiledGuard | undefined => optionalGuard(config, key, `${place} › ${key}`);
  const value = (key: string): CompiledValue | undefined =>
    config[key] === undefined ? undefined : compileValue(config[key], `${place} › ${key}`, context.tunables);
  if (config.chance !== undefined && config.every !== undefined)
    refuse('definition', place, 'give only one of "chance" and "every".');
  const notices = mapValues(inDefinition.record(config.notice ?? {}, `${place} › notice`), (hook, event) =>
    inDefinition.function(hook as AnyHook, `${place} › notice.${event}`),
  );
  const body = Object.fromEntries(Object.entries(config).filter(([key]) => !OWN_KEYS.includes(key)));
  return {
    name,
    priority: inDefinition.number(config.priority, `${place} › priority`),
    holds: inDefinition
      .list(config.holds ?? [], `${place} › holds`)
      .map((control) => inDefinition.text(control, `${place} › holds`)),
    enabled: guard('enabled'),
    ifGuard: guard('if'),
    whileGuard: config.while === true ? undefined : (guard('while') ?? guard('if')),
    chance: value('chance'),
    every: value('every'),
    notices: new Map(Object.entries(notices)),
    body: new MachineBehaviour(compileMachine(body, { ...context, place }, name)),
  };
}

/** Whether one of a goal's guards holds. A guard that the goal lacks counts as true. */
export function passes(runtime: Runtime, { body }: CompiledGoal, guard: CompiledGuard | undefined): boolean {
  return !guard || runtime.checkGuard(guard, body.scope);
}

/**
 * Why a goal cannot start at this rethink, or undefined if it can. `holders` are the running goals that hold any of its
 * controls, and `interval` is the time that the rethink covers.
 */
export function goalBlockReason(
  runtime: Runtime,
  goal: CompiledGoal,
  holders: readonly CompiledGoal[],
  interval: number,
): BlockReason | undefined {
  const { cells, random } = runtime;
  const { body, priority, chance, every } = goal;
  if (holders.some((holder) => holder.priority <= priority || holder.body.isCommitted(cells))) return 'held';
  if (!passes(runtime, goal, goal.enabled)) return 'enabled';
  if (chance && !random.chance(chance.read(runtime, body.scope))) return 'chance';
  if (every && !random.chance(toSeconds(interval) / every.read(runtime, body.scope))) return 'chance';
  return passes(runtime, goal, goal.ifGuard) ? undefined : 'if';
}

export function startGoal(runtime: Runtime, { body, name }: CompiledGoal, holders: readonly CompiledGoal[]): void {
  for (const holder of holders) stopGoal(runtime, holder, 'interrupted');
  runtime.listener?.({ event: 'start', name, time: toSeconds(runtime.now) });
  body.start(runtime);
}

export function stopGoal(runtime: Runtime, { body, name }: CompiledGoal, reason: StopReason): void {
  body.stop(runtime);
  runtime.listener?.({ event: 'stop', name, reason, time: toSeconds(runtime.now) });
}
