// The numbers of a kind's body, such as its size and its health. Each of them is a tunable.

import {
  currentValue,
  inDefinition,
  mapValues,
  merged,
  type NumberLimits,
  type RawConfig,
  refuse,
  type Tunable,
  toFlicks,
} from '../../core/index.js';
import { type DefenceStats, declareDefences, declarePoise, type PoiseStats } from './defences.js';
import { declarePatterns, type PatternSpec } from './patterns.js';
import { declareHitboxes, declareHurtboxes, type HitboxStats, type HurtboxStats, reachOf } from './shapes.js';
import {
  AMOUNT,
  type DeclareStat,
  MODEST_AMOUNT,
  OFFSET,
  type Read,
  readAll,
  SIZE,
  statDeclarer,
  ZERO,
} from './stat-readers.js';

/** Where one of a kind's parts is attached, from the owner's middle, and how much of the part's damage the owner takes. */
export interface PartStats {
  readonly x: number;
  readonly y: number;
  readonly sharesDamage: number;
  readonly keepsDirection: boolean;
}

/** The numbers of a kind's body, under one tuning. Times are in flicks. */
export interface Stats {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly hurtWidth: number;
  readonly hurtHeight: number;
  readonly hurtDepth: number;
  /** If the kind has these, they take the place of the box above. */
  readonly hurtboxes: readonly HurtboxStats[] | undefined;
  /** How far `hurtboxes` can reach from the body's middle. */
  readonly hurtboxReach: number;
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
  readonly climbWidth: number;
  readonly pushes: boolean;
  readonly phases: readonly number[];
  readonly hitboxes: Readonly<Record<string, HitboxStats>>;
  readonly defences: readonly DefenceStats[];
  readonly poise: PoiseStats | undefined;
  readonly parts: Readonly<Record<string, PartStats>>;
  readonly patterns: Readonly<Record<string, PatternSpec>>;
}

const CREATURE_HEALTH = { ...AMOUNT, min: 0.001 } as const;

/** Adds a body's numbers to its kind's tunables. Returns a function that reads them under any overrides. */
export function declareStats(
  config: RawConfig,
  isProjectile: boolean,
  owner: string,
  tunables: Map<string, Tunable>,
  clipHitboxes: ReadonlySet<string>,
): Read<Stats> {
  const hasBrainTunablePushes = [...tunables.keys()].some((name) => name.split('.')[0] === 'pushes');
  const stat = statDeclarer(owner, tunables);
  const topLevel = (name: string, fallback: number | undefined, limits: NumberLimits): Read<number> =>
    stat(name, config[name] ?? fallback, limits);
  const creatureStat = (name: string): Read<number> => (isProjectile ? ZERO : topLevel(name, 0, MODEST_AMOUNT));

  const health = isProjectile ? topLevel('health', 0, AMOUNT) : topLevel('health', undefined, CREATURE_HEALTH);
  const width = topLevel('width', undefined, SIZE);
  const height = topLevel('height', undefined, SIZE);
  const hurtbox =
    config.hurtbox === undefined
      ? undefined
      : inDefinition.record(config.hurtbox, `${owner} › hurtbox`, ['width', 'height']);
  const hurtWidth = hurtbox ? stat('hurtbox.width', hurtbox.width, SIZE) : width;
  const hurtHeight = hurtbox ? stat('hurtbox.height', hurtbox.height, SIZE) : height;
  const depth = config.depth === undefined ? width : topLevel('depth', undefined, SIZE);
  const hurtDepth = hurtbox ? hurtWidth : depth;
  const climbWidth = config.climbWidth === undefined ? width : topLevel('climbWidth', undefined, SIZE);
  const gravity = topLevel('gravity', isProjectile ? 0 : 1, OFFSET);
  const contactDamage = isProjectile ? topLevel('damage', 1, AMOUNT) : topLevel('contactDamage', 0, AMOUNT);
  const [invulnerability, knockback, stagger] = ['invulnerability', 'knockback', 'stagger'].map(creatureStat);
  const lifetime = isProjectile ? topLevel('lifetime', 60, MODEST_AMOUNT) : () => Infinity;
  const optional = (name: string, fallback: Read<number>): Read<number> =>
    config[name] === undefined ? fallback : topLevel(name, undefined, MODEST_AMOUNT);
  const [drag, seat, sitsLower] = [optional('drag', ZERO), optional('seat', height), optional('sitsLower', ZERO)];
  const pushes = { name: 'pushes', value: inDefinition.flag(config.pushes ?? false, `${owner} › pushes`) };
  if (hasBrainTunablePushes)
    refuse('definition', `${owner} › pushes`, 'the body has a tunable of this name too. Rename the other.');
  if (!isProjectile) tunables.set(pushes.name, Object.freeze(pushes));
  const phases = inDefinition
    .list(config.phases ?? [], `${owner} › phases`)
    .map((phase, i) => stat(`phases.${i}`, phase, { min: 0, max: 1 }));

  const hitboxes = declareHitboxes(config.hitboxes, owner, stat, clipHitboxes);
  if (hurtbox && config.hurtboxes !== undefined)
    refuse(
      'definition',
      `${owner} › hurtboxes`,
      'these take the place of "hurtbox". Keep only one of the two options.',
    );
  const hurtboxes = config.hurtboxes === undefined ? undefined : declareHurtboxes(config.hurtboxes, owner, stat);
  const defences = declareDefences(config.defences, owner, stat, Object.keys(config.hurtboxes ?? {}));
  const poise = config.poise === undefined ? undefined : declarePoise(config.poise, owner, stat);
  const parts = declareParts(config.parts, owner, stat);
  const patterns = declarePatterns(config.patterns, owner, stat);

  return (overrides) => ({
    width: width(overrides),
    height: height(overrides),
    depth: depth(overrides),
    hurtWidth: hurtWidth(overrides),
    hurtHeight: hurtHeight(overrides),
    hurtDepth: hurtDepth(overrides),
    hurtboxes: hurtboxes?.(overrides),
    hurtboxReach: Math.max(0, ...(hurtboxes?.(overrides) ?? []).map((each) => reachOf(each, each.form))),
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
    climbWidth: Math.min(climbWidth(overrides), width(overrides)),
    pushes: currentValue(pushes, overrides) === true,
    phases: phases.map((read) => read(overrides)),
    hitboxes: hitboxes(overrides),
    defences: defences(overrides),
    poise: poise?.(overrides),
    parts: parts(overrides),
    patterns: patterns(overrides),
  });
}

function declareParts(given: unknown, owner: string, stat: DeclareStat): Read<Record<string, PartStats>> {
  return readAll(
    mapValues(inDefinition.record(given ?? {}, `${owner} › parts`), (source, name): Read<PartStats> => {
      const path = `parts.${name}`;
      const config = source as RawConfig;
      const keepsDirection = inDefinition.flag(config.keepsDirection ?? false, `${owner} › ${path}.keepsDirection`);
      const read = readAll({
        x: stat(`${path}.x`, config.x ?? 0, OFFSET),
        y: stat(`${path}.y`, config.y ?? 0, OFFSET),
        sharesDamage: stat(`${path}.sharesDamage`, config.sharesDamage ?? 0, MODEST_AMOUNT),
      });
      return (overrides) => merged(read(overrides), { keepsDirection });
    }),
  );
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
