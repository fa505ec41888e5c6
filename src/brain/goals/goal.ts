import { inDefinition, mapValues, refuse } from '../../core/index.js';
import { type Amount, compileAmount } from '../amount.js';
import type { Behaviour } from '../behaviour.js';
import { type AnyGuard, toGuard } from '../guard.js';
import { MachineBehaviour } from '../machine/behaviour.js';
import { compileChart, GOAL_BODY_KEYS } from '../machine/compile.js';
import type { AnyHook } from '../machine/state.js';
import type { Site } from '../site.js';

/** A compiled goal: when it may run, and a machine for what it does. */
export interface Goal {
  readonly name: string;
  readonly priority: number;
  readonly holds: readonly string[];
  readonly enabled: AnyGuard | undefined;
  readonly starts: AnyGuard | undefined;
  readonly continues: AnyGuard | undefined;
  readonly chance: Amount | undefined;
  readonly every: Amount | undefined;
  readonly notices: ReadonlyMap<string, AnyHook>;
  readonly body: Behaviour;
}

const OWN_KEYS = ['priority', 'holds', 'enabled', 'if', 'while', 'chance', 'every', 'notice'];

export function compileGoal(name: string, source: unknown, site: Site): Goal {
  const place = `${site.name} › ${inDefinition.name(name, `${site.name} › goals`)}`;
  const config = inDefinition.record(source, place, [...OWN_KEYS, ...GOAL_BODY_KEYS]);
  const guard = (key: string): AnyGuard | undefined =>
    key in config ? toGuard(config[key], `${place} › ${key}`) : undefined;
  const amount = (key: string): Amount | undefined =>
    config[key] === undefined
      ? undefined
      : compileAmount(config[key], { place: `${place} › ${key}`, tunables: site.tunables, drawn: false });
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
    starts: guard('if'),
    continues: config.while === true ? undefined : (guard('while') ?? guard('if')),
    chance: amount('chance'),
    every: amount('every'),
    notices: new Map(Object.entries(notices)),
    body: new MachineBehaviour(compileChart(body, { ...site, name: place }, name)),
  };
}
