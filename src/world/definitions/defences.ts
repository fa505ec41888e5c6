// A kind's defences and its poise: how their options are checked, and their numbers under one tuning.
import { inDefinition, merged, type NumberLimits, toFlicks } from '../../core/index.js';
import type { DefenceResult } from '../types.js';
import { ANGLE, HIT_STOP } from './shapes.js';
import { AMOUNT, type DeclareStat, MODEST_AMOUNT, namesIn, OFFSET, type Read, readAll } from './stat-readers.js';

export interface DefenceStats {
  readonly name: string;
  readonly result: DefenceResult | undefined;
  readonly damage: number;
  readonly force: number;
  readonly poise: number;
  readonly heal: number;
  readonly attackerPoise: number;
  /** In seconds. */
  readonly hitStop: number;
  /** Infinity if the defence covers all sides. */
  readonly arc: number;
  readonly only: readonly string[] | undefined;
  readonly except: readonly string[];
  readonly hurtboxes: readonly string[] | undefined;
  readonly superArmour: boolean;
  readonly always: boolean;
  readonly condition: ((context: object, hit: object) => unknown) | undefined;
}

/** Times are in flicks. */
export interface PoiseStats {
  readonly max: number;
  readonly recovery: number;
  readonly delay: number;
  readonly stagger: number;
}

export const DEFENCE_RESULTS: readonly DefenceResult[] = ['blocked', 'parried', 'reflected', 'absorbed'];
/** The tags of the attacks that a defence with a result lets through, unless it names them or has its own `except`. */
const UNANSWERABLE = ['unblockable', 'grab'];
const DEFENCE_KEYS = [
  ...['result', 'damage', 'force', 'poise', 'heal', 'attackerPoise', 'hitStop'],
  ...['arc', 'only', 'except', 'hurtboxes', 'superArmour', 'always', 'if'],
];

/** @param hurtboxNames The names of the kind's `hurtboxes`. */
export function declareDefences(
  given: unknown,
  owner: string,
  stat: DeclareStat,
  hurtboxNames: readonly string[],
): Read<DefenceStats[]> {
  const configs = Object.entries(inDefinition.record(given ?? {}, `${owner} › defences`));
  const readers = configs.map(([name, source]): Read<DefenceStats> => {
    const path = `defences.${inDefinition.name(name, `${owner} › defences`)}`;
    const place = `${owner} › ${path}`;
    const config = inDefinition.record(source, place, DEFENCE_KEYS);
    const optional = <Value>(key: string, check: (value: unknown, place: string) => Value): Value | undefined =>
      config[key] === undefined ? undefined : check(config[key], `${place}.${key}`);
    const number = (key: string, fallback: number, limits: NumberLimits): Read<number> =>
      config[key] === undefined ? () => fallback : stat(`${path}.${key}`, config[key], limits);

    const result = optional('result', (value, at) => inDefinition.oneOf(value, at, DEFENCE_RESULTS));
    const only = optional('only', namesIn);
    const hurtboxes = optional('hurtboxes', namesIn);
    for (const each of hurtboxes ?? []) inDefinition.known(each, `${place}.hurtboxes`, 'hurtbox', hurtboxNames);
    const superArmour = inDefinition.flag(config.superArmour ?? false, `${place}.superArmour`);
    const options = {
      name,
      result,
      only,
      except: optional('except', namesIn) ?? (result ? UNANSWERABLE.filter((tag) => !only?.includes(tag)) : []),
      hurtboxes,
      superArmour,
      always: inDefinition.flag(config.always ?? false, `${place}.always`),
      condition: optional('if', (value, at) => inDefinition.function(value as DefenceStats['condition'], at)),
    };
    const read = readAll({
      damage: number('damage', result ? 0 : 1, MODEST_AMOUNT),
      force: number('force', result || superArmour ? 0 : 1, OFFSET),
      poise: number('poise', result && result !== 'blocked' ? 0 : 1, MODEST_AMOUNT),
      heal: number('heal', 0, MODEST_AMOUNT),
      attackerPoise: number('attackerPoise', 0, AMOUNT),
      hitStop: number('hitStop', 0, HIT_STOP),
      arc: number('arc', Infinity, { ...ANGLE, min: 0 }),
    });
    return (overrides) => merged(read(overrides), options);
  });
  return (overrides) => readers.map((read) => read(overrides));
}

export function declarePoise(given: unknown, owner: string, stat: DeclareStat): Read<PoiseStats> {
  const config = inDefinition.record(given, `${owner} › poise`, ['max', 'recovery', 'delay', 'stagger']);
  const time = (key: string, fallback: number): Read<number> => {
    const seconds = stat(`poise.${key}`, config[key] ?? fallback, MODEST_AMOUNT);
    return (overrides) => toFlicks(seconds(overrides));
  };
  const max = stat('poise.max', config.max, { ...AMOUNT, min: 0.001 });
  return readAll({
    max,
    recovery:
      config.recovery === undefined
        ? (overrides) => max(overrides) / 4
        : stat('poise.recovery', config.recovery, AMOUNT),
    delay: time('delay', 2),
    stagger: time('stagger', 1),
  });
}
