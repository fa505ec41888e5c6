import {
  declareTunables,
  getOwn,
  hookError,
  inDefinition,
  isFoekitError,
  MemoryShape,
  mapValues,
  type Random,
  refuse,
  type Tunable,
  type Tunables,
  unknownName,
} from '../../core/index.js';
import { type Catalog, declaredBots, type GameSpec, type Heartbeat } from '../../game/internal.js';
import { type Level, parseLevel } from '../../level/index.js';
import { type KindSpec, specOf } from '../kinds/kind-spec.js';
import { PERSPECTIVES } from '../perspective.js';
import type { Plugin } from '../plugin.js';
import { TICKS_PER_SECOND } from '../rules.js';
import type { Simulation } from '../simulation.js';
import type { Scene, StartOptions } from './scene.js';

export type Rule = (context: object, payload?: unknown) => unknown;

/** A scene, as the world sees it. */
export interface SceneSpec extends Scene, Omit<GameSpec, keyof Scene> {
  readonly catalog: Catalog;
  start(options?: StartOptions): Promise<Simulation>;
  restore(save: unknown, options?: Pick<StartOptions, 'set'>): Promise<Simulation>;
  withHeartbeat(heartbeat: Heartbeat): SceneSpec;
  readonly levelFor: (context: { readonly seed: number; readonly tuning: object; readonly random: Random }) => Level;
  /** Its level, unless that is text or is made for each world. */
  readonly givenLevel: Level | undefined;
  readonly physics: Plugin | undefined;
  /** Those of its creatures and its props. */
  readonly layers: readonly string[];
  readonly hero: KindSpec;
  readonly cast: Readonly<Record<string, KindSpec>>;
  readonly kindsByName: ReadonlyMap<string, KindSpec>;
  /** Whether any of its kinds has hitboxes in its clips. */
  readonly hasDrawnBoxes: boolean;
  readonly hasClipEvents: boolean;
  readonly terrain: Readonly<Record<string, string>>;
  readonly actionsByName: Readonly<Record<string, Rule>>;
  readonly ownTunables: Tunables;
  readonly allTunables: Tunables;
  readonly memory: MemoryShape;
  readonly rules: {
    readonly start?: Rule;
    readonly step?: Rule;
    readonly outcome?: Rule;
    readonly caption?: Rule;
    readonly waypoint?: Rule;
  };
}

export const HERO_TYPE = '@';

const KEYS = [
  'name',
  'about',
  'level',
  'hero',
  'cast',
  'tuning',
  'memory',
  'start',
  'step',
  'outcome',
  'perspective',
  'terrain',
  'layers',
  'actions',
  'physics',
  'caption',
  'waypoint',
  'bots',
];

export function compileScene(
  source: unknown,
): Omit<SceneSpec, 'start' | 'restore' | 'catalog' | 'playReplay' | 'withHeartbeat'> {
  const config = inDefinition.record(source, 'scene', KEYS);
  const name = inDefinition.text(config.name, 'scene › name');
  const hero = specOf(config.hero, `${name} › hero`);
  const cast = mapValues(inDefinition.record(config.cast, `${name} › cast`), (kind, type) =>
    specOf(kind, `${name} › cast.${type}`),
  );
  if (hero.isProjectile) refuse('definition', `${name} › hero`, 'the hero must be a creature, not a projectile.');

  const kinds = new Map<string, KindSpec>();
  const include = (kind: KindSpec): void => {
    if ((kinds.get(kind.name) ?? kind) !== kind)
      refuse('definition', name, `two kinds are called "${kind.name}". Give one another "name".`);
    kinds.set(kind.name, kind);
    kind.brings.forEach(include);
  };
  [hero, ...Object.values(cast)].forEach(include);

  const physics = config.physics as Plugin | undefined;
  if (physics !== undefined && physics?.$is !== 'physics')
    inDefinition.wrong(physics, `${name} › physics`, 'what physics() of "foekit/physics" returns');
  const terrain = { ...inDefinition.record(config.terrain ?? {}, `${name} › terrain`) } as Record<string, string>;
  const taken = physics?.types.find((type) => type === HERO_TYPE || getOwn(cast, type) || getOwn(terrain, type));
  if (taken)
    refuse('definition', `${name} › physics`, `"${taken}" already stands for something else. Use another letter.`);

  const layers = inDefinition.record(config.layers ?? {}, `${name} › layers`);
  const known = [
    'hero',
    'foe',
    ...[...kinds.values()].flatMap((kind) => kind.layer ?? kind.team ?? []),
    ...(physics?.layers ?? []),
  ];
  for (const [layer, row] of Object.entries(layers)) {
    for (const [other, blocks] of Object.entries(inDefinition.record(row, `${name} › layers.${layer}`))) {
      inDefinition.flag(blocks, `${name} › layers.${layer}.${other}`);
      for (const each of [layer, other])
        if (!known.includes(each)) refuse('definition', `${name} › layers`, unknownName('layer', each, new Set(known)));
    }
  }
  const actions = mapValues(inDefinition.record(config.actions ?? {}, `${name} › actions`), (action, key) =>
    inDefinition.function(action as Rule, `${name} › actions.${key}`),
  );
  const ownTunables = declareTunables(
    { ...inDefinition.record(config.tuning ?? {}, `${name} › tuning`), layers },
    name,
  );
  const allTunables = new Map<string, Tunable>(ownTunables);
  for (const kind of kinds.values()) {
    if ([...ownTunables.keys()].some((own) => own.split('.')[0] === kind.name)) {
      refuse('definition', `${name} › tuning`, `"${kind.name}" is the name of a kind. Rename the tunable.`);
    }
    for (const tunable of kind.tunables) {
      const full = `${kind.name}.${tunable.name}`;
      allTunables.set(full, Object.freeze({ ...tunable, name: full }));
    }
  }

  const roots = new Set([...allTunables.keys()].map((full) => full.split('.')[0]));
  for (const [full, tunable] of physics?.tunables ?? []) {
    const [root] = full.split('.');
    if (roots.has(root))
      refuse('definition', `${name} › physics`, `"${root}" is also the name of a kind or a tunable. Rename one.`);
    allTunables.set(full, tunable);
  }

  const rule = (key: string): Rule | undefined =>
    config[key] === undefined ? undefined : inDefinition.function(config[key] as Rule, `${name} › ${key}`);
  return {
    name,
    about: inDefinition.text(config.about ?? '', `${name} › about`),
    controls: Object.freeze([...hero.controls]),
    tunables: Object.freeze([...allTunables.values()]),
    bots: declaredBots(config.bots, name),
    ticksPerSecond: TICKS_PER_SECOND,
    levelFor: levelMaker(config.level, name),
    givenLevel: typeof config.level === 'object' ? (config.level as Level) : undefined,
    physics,
    props: physics?.kinds ?? [],
    layers: [...new Set(known)],
    hero,
    cast,
    perspective: inDefinition.oneOf(config.perspective ?? 'side', `${name} › perspective`, PERSPECTIVES),
    kinds: Object.freeze([...kinds.values()]),
    kindsByName: kinds,
    hasClipEvents: [...kinds.values()].some(({ eventClips }) => eventClips),
    hasDrawnBoxes: [...kinds.values()].some(({ drawnBoxes }) => drawnBoxes.size > 0),
    terrain,
    actions: Object.freeze(Object.keys(actions)),
    actionsByName: actions,
    ownTunables,
    allTunables,
    memory: new MemoryShape(config.memory ?? {}, name),
    rules: {
      start: rule('start'),
      step: rule('step'),
      outcome: rule('outcome'),
      caption: rule('caption'),
      waypoint: rule('waypoint'),
    },
  };
}

function levelMaker(source: unknown, scene: string): SceneSpec['levelFor'] {
  const place = `${scene} › level`;
  if (typeof source !== 'function') {
    const level = typeof source === 'string' ? parseLevel(dedented(source), place) : checkedLevel(source, place);
    return () => level;
  }
  return (context) => {
    try {
      return checkedLevel(source(context), place);
    } catch (error) {
      // A generator that refuses its options is telling the player of a wrong tunable.
      throw isFoekitError(error) ? error : hookError(scene, 'level', error);
    }
  };
}

export function checkedLevel(source: unknown, place: string): Level {
  const level = source as Level;
  const isLevel =
    level?.tiles instanceof Uint8Array &&
    level.tiles.length === level.width * level.height &&
    Array.isArray(level.spawns);
  return isLevel ? level : inDefinition.wrong(source, place, 'a level, as parseLevel() or await readLevel() makes');
}

/** Also drops the line break that follows a template's opening quote, so that errors count rows as drawn. */
function dedented(text: string): string {
  const lines = text.replace(/^\s*\n/, '').split('\n');
  const indent = lines.reduce(
    (least, line) => (line.trim() === '' ? least : Math.min(least, line.search(/\S/))),
    Infinity,
  );
  return lines.map((line) => line.slice(indent)).join('\n');
}
