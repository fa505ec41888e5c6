// Kinds of creature and projectile: how a user's options are checked, and how a kind is tuned.
import type { Facing } from '../../body/index.js';
import { type Program, programOf } from '../../brain/internal.js';
import {
  checkOverrides,
  currentValue,
  inDefinition,
  makeDefinition,
  makeVariant,
  mapValues,
  type Overrides,
  overridesFor,
  refuse,
  type Tunable,
  type Tunables,
  type TunableValue,
} from '../../core/index.js';
import { POINTER } from '../../game/internal.js';
import type { Clip } from '../../level/index.js';
import { FACINGS } from '../constants.js';
import type { CreatureConfig, Kind, ProjectileConfig } from '../types.js';
import { checkKindRenames, type KindRenames } from './renames.js';
import { declareStats, type Stats } from './stats.js';

export type KindRule = 'start' | 'step' | 'die' | 'gizmos';
export type Rule = (context: object, detail?: unknown) => unknown;

/** A kind with all of its checked options, which the public `Kind` hides. */
export interface KindSpec extends Kind {
  readonly $is: 'kind';
  readonly program: Program | undefined;
  readonly tunablesByName: Tunables;
  readonly statsWith: (overrides: Overrides) => Stats;
  readonly team: string | undefined;
  readonly facing: Facing | undefined;
  readonly boss: boolean;
  readonly pierces: boolean;
  readonly repeats: boolean;
  readonly walls: 'break' | 'pass' | 'stick';
  readonly friendlyFire: boolean;
  readonly layer: string | undefined;
  readonly tags: readonly string[];
  readonly controls: readonly string[];
  /** Its clips if any of them has events, and otherwise undefined. */
  readonly clipsWithEvents: Readonly<Record<string, Clip>> | undefined;
  readonly hasPatterns: boolean;
  /** The names of the hitboxes that its clips place, open and close. */
  readonly clipHitboxes: ReadonlySet<string>;
  /** The kind of each of its parts, by the part's name. */
  readonly parts: Readonly<Record<string, KindSpec>>;
  readonly targets: 'nearest' | 'threat' | undefined;
  readonly becomes: readonly KindSpec[];
  /** The kinds that it fires, becomes, or has as parts. */
  readonly dependencies: readonly KindSpec[];
  readonly rules: Readonly<Record<KindRule, Rule | undefined>>;
  readonly renamed: KindRenames;
}

/** A kind under one tuning. Actors that are tuned alike share one of these. */
export interface TunedKind {
  readonly spec: KindSpec;
  readonly stats: Stats;
  readonly program: Program | undefined;
  /** The world's overrides for this kind. */
  readonly shared: Overrides;
  /** The overrides of one spawn, which take the place of the shared ones. */
  readonly own: Overrides;
  /** The overrides that were given to one actor's brain after it was spawned. They take the place of all the others. */
  readonly brainSet: Overrides;
}

const KEYS = [
  ...['name', 'brain', 'width', 'height', 'health', 'gravity', 'hurtbox', 'hitboxes', 'clips', 'fires', 'becomes'],
  ...['tags', 'start', 'step', 'die', 'gizmos', 'renamed', 'depth', 'hurtboxes', 'defences', 'patterns', 'sheet'],
];
const CREATURE_KEYS = [
  ...KEYS,
  ...['team', 'facing', 'contactDamage', 'invulnerability', 'knockback', 'stagger', 'boss', 'phases', 'controls'],
  ...['layer', 'seat', 'sitsLower', 'climbWidth', 'pushes', 'poise', 'parts', 'targets'],
];
const PROJECTILE_KEYS = [...KEYS, 'damage', 'lifetime', 'pierces', 'repeats', 'walls', 'drag', 'friendlyFire'];
const PART_KEYS = ['kind', 'x', 'y', 'sharesDamage', 'keepsDirection'];
const MAX_CONTROLS = 30;
/** This counts the parts of parts too. */
const MAX_PARTS = 256;

/**
 * Defines a kind of creature: a brain, with a body that a world can run.
 *
 * @example
 * ```ts
 * import { brainsFor } from 'foekit';
 * import { faceHero } from 'foekit/body';
 * import { type Actor, creature } from 'foekit/world';
 *
 * const { machine } = brainsFor<Actor>()({ name: 'slime' });
 * const brain = machine({ initial: 'watch', states: { watch: { update: faceHero } } });
 *
 * export const slime = creature({ brain, width: 1, height: 0.75, health: 3, contactDamage: 1 });
 * ```
 */
export function creature<Tuning, Memory, Events, State extends string>(
  config: CreatureConfig<Tuning, Memory, Events, State>,
): Kind<Tuning, Memory, Events, State> {
  return makeDefinition((given) => defineKind(given, false), config) as Kind as Kind<Tuning, Memory, Events, State>;
}

/**
 * Defines a kind of projectile, for an actor to `fire`. A projectile is on its shooter's team, and may have a brain.
 *
 * @example
 * ```ts
 * import { creature, projectile } from 'foekit/world';
 *
 * const rock = projectile({ name: 'rock', width: 0.4, height: 0.4, damage: 2, gravity: 1 });
 *
 * export const catapult = creature({
 *   name: 'catapult',
 *   width: 2,
 *   height: 1,
 *   health: 10,
 *   fires: [rock],
 *   step({ body }) {
 *     if (body.beats(2) > 0) body.fire('rock', { vx: 8 * body.facing, vy: -15 });
 *   },
 * });
 * ```
 */
export function projectile<Tuning, Memory, Events, State extends string>(
  config: ProjectileConfig<Tuning, Memory, Events, State>,
): Kind<Tuning, Memory, Events, State> {
  return makeDefinition((given) => defineKind(given, true), config) as Kind as Kind<Tuning, Memory, Events, State>;
}

function defineKind(source: unknown, isProjectile: boolean): KindSpec {
  const maker = isProjectile ? 'projectile' : 'creature';
  const config = { ...inDefinition.record(source, maker) };
  const program = 'brain' in config ? programOf(config.brain, `${config.name ?? maker} › brain`) : undefined;
  const name = inDefinition.name(config.name ?? program?.name, `${maker} › name`);
  inDefinition.record(config, name, isProjectile ? PROJECTILE_KEYS : CREATURE_KEYS);
  const at = (key: string): string => `${name} › ${key}`;

  const text = (key: string): string | undefined =>
    config[key] === undefined ? undefined : inDefinition.text(config[key], at(key));
  const rule = (key: KindRule): Rule | undefined =>
    config[key] === undefined ? undefined : inDefinition.function(config[key] as Rule, at(key));
  const flag = (key: string): boolean => inDefinition.flag(config[key] ?? false, at(key));
  const list = <Item>(key: string, check: (item: unknown, place: string) => Item, maxLength?: number): Item[] =>
    inDefinition.list(config[key] ?? [], at(key), maxLength).map((item) => check(item, at(key)));

  const tunablesByName = new Map<string, Tunable>(program?.tunables);
  const clips = mapValues(inDefinition.record(config.clips ?? {}, at('clips')), (clip, key) =>
    Array.isArray((clip as Clip)?.events)
      ? (clip as Clip)
      : inDefinition.wrong(clip, at(`clips.${key}`), 'a clip made by clip()'),
  );
  const clipHitboxes = new Set(Object.values(clips).flatMap(({ hitboxes = {} }) => Object.keys(hitboxes)));
  const parts = checkedParts(config.parts, name);
  const statsWith = declareStats(config, isProjectile, name, tunablesByName, clipHitboxes);
  const hitboxes = Object.keys(statsWith({}).hitboxes);
  const makeChanged = (changes: unknown): KindSpec =>
    defineKind({ ...config, ...inDefinition.record(changes, at('variant')) }, isProjectile);
  const kind: KindSpec = Object.freeze<KindSpec>({
    $is: 'kind',
    name,
    tunables: Object.freeze([...tunablesByName.values()]),
    isProjectile,
    program,
    tunablesByName,
    statsWith,
    team: text('team'),
    layer: text('layer'),
    tags: Object.freeze(list('tags', (tag, place) => inDefinition.text(tag, place))),
    facing: config.facing === undefined ? undefined : inDefinition.oneOf(config.facing, at('facing'), FACINGS),
    boss: flag('boss'),
    pierces: flag('pierces'),
    repeats: flag('repeats'),
    walls: inDefinition.oneOf(config.walls ?? 'break', at('walls'), ['break', 'pass', 'stick'] as const),
    friendlyFire: flag('friendlyFire'),
    controls: list('controls', checkedControl, MAX_CONTROLS),
    clips,
    sheet: config.sheet as object | undefined,
    clipHitboxes,
    hasPatterns: Object.keys(config.patterns ?? {}).length > 0,
    clipsWithEvents: Object.values(clips).some(({ events }) => events.length > 0) ? clips : undefined,
    parts,
    targets:
      config.targets === undefined
        ? undefined
        : inDefinition.oneOf(config.targets, at('targets'), ['nearest', 'threat'] as const),
    becomes: list('becomes', specOf),
    dependencies: [...list('fires', specOf), ...list('becomes', specOf), ...Object.values(parts)],
    rules: { start: rule('start'), step: rule('step'), die: rule('die'), gizmos: rule('gizmos') },
    renamed: checkKindRenames(config.renamed, { name, program, tunables: tunablesByName, hitboxes }),
    brainOf: (actor) => (actor?.kind === name ? actor.brain : undefined),
    variant: (changes: object) => makeVariant(kind, changes, makeChanged) as never,
  });
  return kind;
}

function checkedParts(given: unknown, owner: string): Record<string, KindSpec> {
  let count = 0;
  return mapValues(inDefinition.record(given ?? {}, `${owner} › parts`), (source, name) => {
    const place = `${owner} › parts.${inDefinition.name(name, `${owner} › parts`)}`;
    const kind = specOf(inDefinition.record(source, place, PART_KEYS).kind, `${place}.kind`);
    if (kind.isProjectile) refuse('definition', `${place}.kind`, 'a part must be a creature, not a projectile.');
    const kinds = withKindsOfParts(kind);
    if (kinds.some((each) => each.name === owner))
      refuse('definition', place, `a part cannot own its owner, but this one is or has a part that is a ${owner}.`);
    count += kinds.length;
    if (count > MAX_PARTS)
      refuse('definition', place, `a kind has at most ${MAX_PARTS} parts, with the parts of those.`);
    return kind;
  });
}

/** A kind, followed by the kind of each of its parts at any depth. */
export function withKindsOfParts(kind: KindSpec): KindSpec[] {
  return [kind, ...Object.values(kind.parts).flatMap(withKindsOfParts)];
}

/** Some kinds, followed by every kind that they can fire, become or have as a part, at any depth. */
export function withDependencies(first: readonly KindSpec[]): Set<KindSpec> {
  const kinds = new Set(first);
  for (const { dependencies } of kinds) for (const kind of dependencies) kinds.add(kind);
  return kinds;
}

function checkedControl(name: unknown, place: string): string {
  if (name === POINTER) refuse('definition', place, `"${POINTER}" is taken by the mouse. Use another name.`);
  return inDefinition.name(name, place);
}

export function specOf(kind: unknown, place: string): KindSpec {
  if ((kind as KindSpec)?.$is === 'kind') return kind as KindSpec;
  return inDefinition.wrong(kind, place, 'a kind made by creature() or projectile()');
}

export function tuneKind(spec: KindSpec, shared: Overrides, own: Overrides = {}): TunedKind {
  const overrides = { ...shared, ...own };
  const program = spec.program?.tuned(overridesFor(spec.program.tunables, overrides));
  return { spec, stats: spec.statsWith(overrides), program, shared, own, brainSet: {} };
}

/** Checks the settings of one spawn, and returns the kind with those settings. */
export function withOwnSettings(tunedKind: TunedKind, settings: unknown, place: string): TunedKind {
  const own = checkOverrides(tunedKind.spec.tunablesByName, settings ?? {}, place);
  return Object.keys(own).length === 0 ? tunedKind : tuneKind(tunedKind.spec, tunedKind.shared, own);
}

/**
 * Returns the kind with another tuning of its brain, and with the body's values that follow from it. Throws if the body
 * cannot take those values. A tunable in `changes` counts as the actor's own, even if its value stays the same.
 */
export function withProgram(tunedKind: TunedKind, program: Program, changes: Overrides): TunedKind {
  const { spec, shared, own } = tunedKind;
  const atSpawn = { ...shared, ...own };
  const named = { ...tunedKind.brainSet, ...changes };
  const brainSet: Record<string, TunableValue> = {};
  for (const [name, tunable] of program.tunables) {
    const value = currentValue(tunable, program.overrides);
    const wasNamed = Object.hasOwn(named, name) && Object.hasOwn(program.overrides, name);
    if (wasNamed || String(value) !== String(currentValue(tunable, atSpawn))) brainSet[name] = value;
  }
  return { spec, stats: spec.statsWith({ ...atSpawn, ...brainSet }), program, shared, own, brainSet };
}

/** The tunables that were set on one actor alone, whether at its spawn or on its brain. */
export function ownOverrides({ own, brainSet }: TunedKind): Overrides {
  return { ...own, ...brainSet };
}
