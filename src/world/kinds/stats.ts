import type { Tuned } from '../../brain/index.js';
import {
  currentValue,
  Expect,
  inDefinition,
  isRecord,
  mapValues,
  merged,
  type NumberLimits,
  type Overrides,
  refuse,
  type Tunable,
  toFlicks,
  unknownName,
} from '../../core/index.js';

export interface HitboxStats {
  readonly width: number;
  readonly height: number;
  readonly x: number;
  readonly y: number;
  readonly damage: number;
  readonly force: number;
  readonly repeats: boolean;
}

/** A body's figures under one tuning. Times are in flicks. */
export interface Stats {
  readonly width: number;
  readonly height: number;
  readonly hurtWidth: number;
  readonly hurtHeight: number;
  readonly health: number;
  readonly gravity: number;
  readonly touchDamage: number;
  readonly invulnerability: number;
  readonly knockback: number;
  readonly stagger: number;
  readonly lifetime: number;
  readonly drag: number;
  readonly seat: number;
  readonly sitsLower: number;
  readonly pushes: boolean;
  readonly phases: readonly number[];
  readonly hitboxes: Readonly<Record<string, HitboxStats>>;
}

type Config = Readonly<Record<string, unknown>>;
type Read = (overrides: Overrides) => number;

const SIZE = { min: 0.01, max: 1000 } as const;
const OFFSET = { min: -1000, max: 1000 } as const;
const AMOUNT = { min: 0, max: 1e12 } as const;
const MODEST = { min: 0, max: 1e6 } as const;
const NOTHING: Read = () => 0;

/** Adds a body's figures to its kind's tunables, and returns the way to read them under any overrides. */
export function declareStats(
  config: Config,
  isProjectile: boolean,
  owner: string,
  tunables: Map<string, Tunable>,
  drawnBoxes: ReadonlySet<string>,
): (overrides: Overrides) => Stats {
  const brainRoots = new Set([...tunables.keys()].map((name) => name.split('.')[0]));
  const stat = (name: string, given: unknown, limits: NumberLimits): Read => {
    const place = `${owner} › ${name}`;
    let source = name;
    if (isRecord(given) && given.$is === 'tuned') source = (given as unknown as Tuned<number>).path.join('.');
    else if (brainRoots.has(name.split('.')[0])) {
      refuse(
        'definition',
        place,
        `the brain has a tunable of this name too. Rename that, or share it with ${name}: tuned.${name}.`,
      );
    } else tunables.set(name, Object.freeze({ ...limits, name, value: inDefinition.number(given, place, limits) }));
    const tunable =
      tunables.get(source) ?? refuse('definition', place, unknownName('tunable', source, tunables.keys()));
    return (overrides) => new Expect('tuning').number(currentValue(tunable, overrides), `${owner} › ${source}`, limits);
  };
  const top = (name: string, fallback: number | undefined, limits: NumberLimits): Read =>
    stat(name, config[name] ?? fallback, limits);
  const ofCreature = (name: string): Read => (isProjectile ? NOTHING : top(name, 0, MODEST));

  const health = isProjectile ? top('health', 0, AMOUNT) : top('health', undefined, { ...AMOUNT, min: 0.001 });
  const width = top('width', undefined, SIZE);
  const height = top('height', undefined, SIZE);
  const hurtbox =
    config.hurtbox === undefined
      ? undefined
      : inDefinition.record(config.hurtbox, `${owner} › hurtbox`, ['width', 'height']);
  const hurtWidth = hurtbox ? stat('hurtbox.width', hurtbox.width, SIZE) : width;
  const hurtHeight = hurtbox ? stat('hurtbox.height', hurtbox.height, SIZE) : height;
  const gravity = top('gravity', isProjectile ? 0 : 1, OFFSET);
  const touchDamage = isProjectile ? top('damage', 1, AMOUNT) : top('contactDamage', 0, AMOUNT);
  const [invulnerability, knockback, stagger] = ['invulnerability', 'knockback', 'stagger'].map(ofCreature);
  const lifetime = isProjectile ? top('lifetime', 60, MODEST) : () => Infinity;
  const optional = (name: string, fallback: Read): Read =>
    config[name] === undefined ? fallback : top(name, undefined, MODEST);
  const [drag, seat, sitsLower] = [optional('drag', NOTHING), optional('seat', height), optional('sitsLower', NOTHING)];
  const pushes = Object.freeze({
    name: 'pushes',
    value: inDefinition.flag(config.pushes ?? false, `${owner} › pushes`),
  });
  if (brainRoots.has(pushes.name))
    refuse('definition', `${owner} › pushes`, 'the body has a tunable of this name too. Rename the other.');
  if (!isProjectile) tunables.set(pushes.name, pushes);
  const phases = inDefinition
    .list(config.phases ?? [], `${owner} › phases`)
    .map((phase, i) => stat(`phases.${i}`, phase, { min: 0, max: 1 }));

  const boxes = {
    ...Object.fromEntries([...drawnBoxes].map((name) => [name, {}])),
    ...inDefinition.record(config.hitboxes ?? {}, `${owner} › hitboxes`),
  };
  const hitboxes = mapValues(boxes, (source, key) => {
    const path = `hitboxes.${inDefinition.name(key, `${owner} › hitboxes`)}`;
    const box = inDefinition.record(source, `${owner} › ${path}`, [
      'width',
      'height',
      'x',
      'y',
      'damage',
      'force',
      'repeats',
    ]);
    const repeats = inDefinition.flag(box.repeats ?? false, `${owner} › ${path}.repeats`);
    const ofShape: typeof stat = drawnBoxes.has(key) ? () => NOTHING : stat;
    const figures = {
      width: ofShape(`${path}.width`, box.width, SIZE),
      height: ofShape(`${path}.height`, box.height, SIZE),
      x: ofShape(`${path}.x`, box.x ?? 0, OFFSET),
      y: ofShape(`${path}.y`, box.y ?? 0, OFFSET),
      damage: stat(`${path}.damage`, box.damage ?? 1, AMOUNT),
      force: stat(`${path}.force`, box.force ?? 1, OFFSET),
    };
    return (overrides: Overrides) =>
      merged(mapValues(figures, (read) => read(overrides)) as Record<keyof typeof figures, number>, { repeats });
  });

  return (overrides) => ({
    width: width(overrides),
    height: height(overrides),
    hurtWidth: hurtWidth(overrides),
    hurtHeight: hurtHeight(overrides),
    health: health(overrides),
    gravity: gravity(overrides),
    touchDamage: touchDamage(overrides),
    invulnerability: toFlicks(invulnerability(overrides)),
    knockback: knockback(overrides),
    stagger: toFlicks(stagger(overrides)),
    // With none at all it would count as removed, and its flight would have no end.
    lifetime: Math.max(toFlicks(lifetime(overrides)), 1),
    drag: drag(overrides),
    seat: seat(overrides),
    sitsLower: sitsLower(overrides),
    pushes: currentValue(pushes, overrides) === true,
    phases: phases.map((read) => read(overrides)),
    hitboxes: mapValues(hitboxes, (read) => read(overrides)),
  });
}

export function phaseAt(health: number, stats: Stats): number {
  let phase = 1;
  // Two thirds of 30 must not come out as a hair under 20.
  for (const share of stats.phases) if (health <= stats.health * share * (1 + 1e-12)) phase++;
  return phase;
}
