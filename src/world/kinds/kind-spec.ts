import type { Facing } from '../../body/index.js';
import { type Program, programOf } from '../../brain/internal.js';
import {
  checkOverrides,
  inDefinition,
  mapValues,
  type Overrides,
  overridesFor,
  refuse,
  type Tunable,
  type Tunables,
} from '../../core/index.js';
import { POINTER } from '../../game/internal.js';
import type { Clip } from '../../level/index.js';
import type { Kind } from './kind.js';
import { declareStats, type Stats } from './stats.js';

export type KindRule = 'start' | 'step' | 'die' | 'gizmos';
type Rule = (context: object, detail?: unknown) => unknown;

/** A kind, as the world sees it. */
export interface KindSpec extends Kind {
  readonly $is: 'kind';
  readonly program: Program | undefined;
  readonly byName: Tunables;
  readonly statsUnder: (overrides: Overrides) => Stats;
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
  readonly clips: Readonly<Record<string, Clip>>;
  /** The same, if any has events. */
  readonly eventClips: Readonly<Record<string, Clip>> | undefined;
  /** The hitboxes that its clips place, open and close. */
  readonly drawnBoxes: ReadonlySet<string>;
  /** The kinds that it fires or becomes. */
  readonly brings: readonly KindSpec[];
  readonly rules: Readonly<Record<KindRule, Rule | undefined>>;
}

/** A kind under one tuning. Actors that are tuned alike share one. */
export interface Build {
  readonly kind: KindSpec;
  readonly stats: Stats;
  readonly program: Program | undefined;
  /** The world's overrides for this kind. */
  readonly shared: Overrides;
  /** Those of one spawn, which go over them. */
  readonly own: Overrides;
}

const KEYS = [
  'name',
  'brain',
  'width',
  'height',
  'health',
  'gravity',
  'hurtbox',
  'hitboxes',
  'clips',
  'fires',
  'becomes',
  'tags',
  'start',
  'step',
  'die',
  'gizmos',
];
const CREATURE_KEYS = [
  ...KEYS,
  'team',
  'facing',
  'contactDamage',
  'invulnerability',
  'knockback',
  'stagger',
  'boss',
  'phases',
  'controls',
  'layer',
  'seat',
  'sitsLower',
  'pushes',
];
const PROJECTILE_KEYS = [...KEYS, 'damage', 'lifetime', 'pierces', 'repeats', 'walls', 'drag', 'friendlyFire'];
const MOST_CONTROLS = 30;

export const FACINGS: readonly Facing[] = [-1, 1];

export function defineKind(source: unknown, isProjectile: boolean): KindSpec {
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
  const kinds = (key: string): KindSpec[] =>
    inDefinition.list(config[key] ?? [], at(key)).map((kind) => specOf(kind, at(key)));

  const byName = new Map<string, Tunable>(program?.tunables);
  const clips = mapValues(inDefinition.record(config.clips ?? {}, at('clips')), (clip, key) =>
    Array.isArray((clip as Clip)?.events)
      ? (clip as Clip)
      : inDefinition.wrong(clip, at(`clips.${key}`), 'a clip made by clip()'),
  );
  const drawnBoxes = new Set(Object.values(clips).flatMap(({ hitboxes = {} }) => Object.keys(hitboxes)));
  const statsUnder = declareStats(config, isProjectile, name, byName, drawnBoxes);
  statsUnder({});
  return Object.freeze<KindSpec>({
    $is: 'kind',
    name,
    tunables: Object.freeze([...byName.values()]),
    isProjectile,
    program,
    byName,
    statsUnder,
    team: text('team'),
    layer: text('layer'),
    tags: Object.freeze(
      inDefinition.list(config.tags ?? [], at('tags')).map((tag) => inDefinition.text(tag, at('tags'))),
    ),
    facing: config.facing === undefined ? undefined : inDefinition.oneOf(config.facing, at('facing'), FACINGS),
    boss: inDefinition.flag(config.boss ?? false, at('boss')),
    pierces: inDefinition.flag(config.pierces ?? false, at('pierces')),
    repeats: inDefinition.flag(config.repeats ?? false, at('repeats')),
    walls: inDefinition.oneOf(config.walls ?? 'break', at('walls'), ['break', 'pass', 'stick'] as const),
    friendlyFire: inDefinition.flag(config.friendlyFire ?? false, at('friendlyFire')),
    controls: inDefinition
      .list(config.controls ?? [], at('controls'), MOST_CONTROLS)
      .map((control) =>
        control === POINTER
          ? refuse('definition', at('controls'), `"${POINTER}" is taken by the mouse. Use another name.`)
          : inDefinition.name(control, at('controls')),
      ),
    clips,
    drawnBoxes,
    eventClips: Object.values(clips).some(({ events }) => events.length > 0) ? clips : undefined,
    brings: [...kinds('fires'), ...kinds('becomes')],
    rules: { start: rule('start'), step: rule('step'), die: rule('die'), gizmos: rule('gizmos') },
    brainOf: (actor) => (actor?.kind === name ? actor.brain : undefined),
    variant: (changes: object) =>
      defineKind({ ...config, ...inDefinition.record(changes, at('variant')) }, isProjectile) as never,
  });
}

export function specOf(kind: unknown, place: string): KindSpec {
  if ((kind as KindSpec)?.$is === 'kind') return kind as KindSpec;
  return inDefinition.wrong(kind, place, 'a kind made by creature() or projectile()');
}

export function buildKind(kind: KindSpec, shared: Overrides, own: Overrides = {}): Build {
  const overrides = { ...shared, ...own };
  const program = kind.program?.tuned(overridesFor(kind.program.tunables, overrides));
  return { kind, stats: kind.statsUnder(overrides), program, shared, own };
}

/** A build with one spawn's own settings. */
export function rebuilt(build: Build, settings: unknown, place: string): Build {
  const own = checkOverrides(build.kind.byName, settings ?? {}, place);
  return Object.keys(own).length === 0 ? build : buildKind(build.kind, build.shared, own);
}
