// The numbers of a kind's body, such as its size and its health. Each of them is a tunable.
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
  type RawConfig,
  refuse,
  type Tunable,
  toFlicks,
  unknownName,
} from '../../core/index.js';
import type { ClipBox } from '../../level/index.js';

export interface HitboxStats extends ClipBox {
  readonly damage: number;
  readonly force: number;
  readonly repeats: boolean;
}

/** The numbers of a kind's body, under one tuning. Times are in flicks. */
export interface Stats {
  readonly width: number;
  readonly height: number;
  readonly hurtWidth: number;
  readonly hurtHeight: number;
  readonly health: number;
  readonly gravity: number;
  readonly contactDamage: number;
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

type ReadStat = (overrides: Overrides) => number;

const SIZE = { min: 0.01, max: 1000 } as const;
const OFFSET = { min: -1000, max: 1000 } as const;
const AMOUNT = { min: 0, max: 1e12 } as const;
const CREATURE_HEALTH = { ...AMOUNT, min: 0.001 } as const;
const MODEST_AMOUNT = { min: 0, max: 1e6 } as const;
const HITBOX_KEYS = ['width', 'height', 'x', 'y', 'damage', 'force', 'repeats'];
const ZERO: ReadStat = () => 0;

/** Adds a body's numbers to its kind's tunables. Returns a function that reads them under any overrides. */
export function declareStats(
  config: RawConfig,
  isProjectile: boolean,
  owner: string,
  tunables: Map<string, Tunable>,
  clipHitboxes: ReadonlySet<string>,
): (overrides: Overrides) => Stats {
  const brainRoots = new Set([...tunables.keys()].map((name) => name.split('.')[0]));
  const stat = (name: string, given: unknown, limits: NumberLimits): ReadStat => {
    const place = `${owner} › ${name}`;
    let source = name;
    if (isRecord(given) && given.$is === 'tuned') source = (given as unknown as Tuned<number>).path.join('.');
    else if (brainRoots.has(name.split('.')[0])) {
      const advice = `Rename that, or share it with ${name}: tuned.${name}.`;
      refuse('definition', place, `the brain has a tunable of this name too. ${advice}`);
    } else tunables.set(name, Object.freeze({ ...limits, name, value: inDefinition.number(given, place, limits) }));
    const tunable =
      tunables.get(source) ?? refuse('definition', place, unknownName('tunable', source, tunables.keys()));
    return (overrides) => new Expect('tuning').number(currentValue(tunable, overrides), `${owner} › ${source}`, limits);
  };
  const topLevel = (name: string, fallback: number | undefined, limits: NumberLimits): ReadStat =>
    stat(name, config[name] ?? fallback, limits);
  const creatureStat = (name: string): ReadStat => (isProjectile ? ZERO : topLevel(name, 0, MODEST_AMOUNT));

  const health = isProjectile ? topLevel('health', 0, AMOUNT) : topLevel('health', undefined, CREATURE_HEALTH);
  const width = topLevel('width', undefined, SIZE);
  const height = topLevel('height', undefined, SIZE);
  const hurtbox =
    config.hurtbox === undefined
      ? undefined
      : inDefinition.record(config.hurtbox, `${owner} › hurtbox`, ['width', 'height']);
  const hurtWidth = hurtbox ? stat('hurtbox.width', hurtbox.width, SIZE) : width;
  const hurtHeight = hurtbox ? stat('hurtbox.height', hurtbox.height, SIZE) : height;
  const gravity = topLevel('gravity', isProjectile ? 0 : 1, OFFSET);
  const contactDamage = isProjectile ? topLevel('damage', 1, AMOUNT) : topLevel('contactDamage', 0, AMOUNT);
  const [invulnerability, knockback, stagger] = ['invulnerability', 'knockback', 'stagger'].map(creatureStat);
  const lifetime = isProjectile ? topLevel('lifetime', 60, MODEST_AMOUNT) : () => Infinity;
  const optional = (name: string, fallback: ReadStat): ReadStat =>
    config[name] === undefined ? fallback : topLevel(name, undefined, MODEST_AMOUNT);
  const [drag, seat, sitsLower] = [optional('drag', ZERO), optional('seat', height), optional('sitsLower', ZERO)];
  const pushes = { name: 'pushes', value: inDefinition.flag(config.pushes ?? false, `${owner} › pushes`) };
  if (brainRoots.has(pushes.name))
    refuse('definition', `${owner} › pushes`, 'the body has a tunable of this name too. Rename the other.');
  if (!isProjectile) tunables.set(pushes.name, Object.freeze(pushes));
  const phases = inDefinition
    .list(config.phases ?? [], `${owner} › phases`)
    .map((phase, i) => stat(`phases.${i}`, phase, { min: 0, max: 1 }));

  const boxes = {
    ...Object.fromEntries([...clipHitboxes].map((name) => [name, {}])),
    ...inDefinition.record(config.hitboxes ?? {}, `${owner} › hitboxes`),
  };
  const hitboxes = mapValues(boxes, (source, key) => {
    const path = `hitboxes.${inDefinition.name(key, `${owner} › hitboxes`)}`;
    const box = inDefinition.record(source, `${owner} › ${path}`, HITBOX_KEYS);
    const repeats = inDefinition.flag(box.repeats ?? false, `${owner} › ${path}.repeats`);
    const shapeStat: typeof stat = clipHitboxes.has(key) ? () => ZERO : stat;
    const readers = {
      width: shapeStat(`${path}.width`, box.width, SIZE),
      height: shapeStat(`${path}.height`, box.height, SIZE),
      x: shapeStat(`${path}.x`, box.x ?? 0, OFFSET),
      y: shapeStat(`${path}.y`, box.y ?? 0, OFFSET),
      damage: stat(`${path}.damage`, box.damage ?? 1, AMOUNT),
      force: stat(`${path}.force`, box.force ?? 1, OFFSET),
    };
    return (overrides: Overrides) =>
      merged(mapValues(readers, (read) => read(overrides)) as Record<keyof typeof readers, number>, { repeats });
  });

  return (overrides) => ({
    width: width(overrides),
    height: height(overrides),
    hurtWidth: hurtWidth(overrides),
    hurtHeight: hurtHeight(overrides),
    health: health(overrides),
    gravity: gravity(overrides),
    contactDamage: contactDamage(overrides),
    invulnerability: toFlicks(invulnerability(overrides)),
    knockback: knockback(overrides),
    stagger: toFlicks(stagger(overrides)),
    // A projectile with a lifetime of 0 would count as removed, and its `die` rule would never run.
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
  // The margin keeps two thirds of 30 from coming out as slightly less than 20.
  for (const share of stats.phases) if (health <= stats.health * share * (1 + 1e-12)) phase++;
  return phase;
}

/** A body's health after its tuning has changed. Full health stays full, and a wounded body is never healed. */
export function healthAfterTuning(health: number, before: Stats, after: Stats): number {
  return health === before.health ? after.health : Math.min(health, after.health);
}
