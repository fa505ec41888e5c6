// Scenes: how a user's options are checked, and the setup from which a world of a scene is made.
import {
  checkGameVersion,
  checkOverrides,
  declareTunables,
  type GameVersion,
  getOwn,
  hookError,
  inDefinition,
  isFoekitError,
  type MemoryOf,
  MemoryShape,
  mapValues,
  type Overrides,
  overridesFor,
  type Random,
  RandomStream,
  type RawConfig,
  refuse,
  type Settings,
  streamFor,
  type Tunable,
  type Tunables,
  type TuningOf,
  unknownName,
  valuesOf,
} from '../../core/index.js';
import {
  type Catalog,
  type DeclaredBots,
  declaredBots,
  type Editor,
  type GameSpec,
  type Heartbeat,
  type LiveGame,
  PERSPECTIVES,
} from '../../game/internal.js';
import { type Level, type Point, parseLevel, type Surface } from '../../level/index.js';
import { checkedSurfaces, lettersOf, type Surfaces, withLastingTiles } from '../../level/internal.js';
import { MAX_HEROES, TICKS_PER_SECOND } from '../constants.js';
import type {
  ButtonName,
  Kind,
  Outcome,
  Perspective,
  Physics,
  RestoreOptions,
  SaveData,
  Scene,
  StartOptions,
  World,
} from '../types.js';
import { describeHeroes } from './heroes.js';
import { type KindSpec, type Rule, specOf, type TunedKind, tuneKind } from './kind.js';
import { checkSceneRenames, type SceneRenames } from './renames.js';

/** What a scene's own rules are given. */
export interface SceneContext<Tuning, Memory> {
  /** The world that the rule is run for. */
  readonly world: World;
  /** The values of the scene's own tunables. */
  readonly tuning: Tuning;
  /** The scene's memory. It is saved and rewound with the world, as a brain's is. */
  readonly memory: Memory;
  /** The scene's own random stream. */
  readonly random: Random;
}

/** For each of a hero's controls, the key or the button that holds it, or a list of them. */
type Bindings<Name> = Readonly<Record<string, Name | readonly Name[]>>;

/** The options of `scene`. */
export interface SceneConfig<Tunables, Remembered, C = SceneContext<TuningOf<Tunables>, MemoryOf<Remembered>>> {
  /** The scene's name, which saves and replays carry. */
  readonly name: string;
  /** One line that describes the scene, for the playground's list. */
  readonly about?: string;
  /** A level, its text, or a function that makes a level for each world. An indent that all rows of a text share is dropped. */
  readonly level:
    | Level
    | string
    | ((context: { readonly seed: number; readonly tuning: TuningOf<Tunables>; readonly random: Random }) => Level);
  /** From above, only projectiles fall, and a position is the middle of a square footprint. Default `side`. */
  readonly perspective?: Perspective;
  /** The letters of the level that are kinds of open ground, as in `{ '~': 'water' }`. */
  readonly terrain?: Readonly<Record<string, string>>;
  /** The letters of the level that are slopes, ladders, hazards or moving platforms, as in `{ '/': 'slopeUp', H: 'ladder' }`. */
  readonly surfaces?: Readonly<Record<string, Surface>>;
  /**
   * Which collision layers block each other, as in `{ hero: { foe: true } }`. Each pair is a tunable, such as
   * `layers.hero.foe`. Props collide with every layer that is not set to false.
   */
  readonly layers?: Readonly<Record<string, Readonly<Record<string, boolean>>>>;
  /** The kind that the level's `@` becomes. Its `controls` are the scene's. */
  readonly hero: Kind;
  /**
   * For co-op: the kind of each further hero, by its letter in the level. Each hero has its own input and its own kind's
   * `controls`. A hero whose letter is not in the level starts where the first hero does. There can be 8 heroes in all.
   */
  readonly otherHeroes?: Readonly<Record<string, Kind>>;
  /** The keys of each control, as `KeyboardEvent.code` names them: `{ guard: 'KeyK' }`. A list has an item for each hero. */
  readonly keys?: Bindings<string> | readonly Bindings<string>[];
  /** The gamepad and mouse buttons of each control: `{ guard: ['LB', 'MouseRight'] }`. A list has an item for each hero. */
  readonly buttons?: Bindings<ButtonName> | readonly Bindings<ButtonName>[];
  /** The kind that each other letter, or each type of an editor's object, becomes. An object called `Mob` becomes the first enemy here. */
  readonly cast: Readonly<Record<string, Kind>>;
  /** The scene's rigid props. */
  readonly physics?: Physics;
  /** The scene's own tunables, with their defaults. */
  readonly tuning?: Tunables;
  /** All that the scene's rules remember, with its first values. */
  readonly memory?: Remembered;
  /** Runs once, after the level's actors are placed. */
  readonly start?: (context: C) => void;
  /** Runs at the start of every tick. */
  readonly step?: (context: C) => void;
  /** What a player can do to the world from outside it. The edits of a step call these, and replays keep those calls. */
  readonly actions?: Readonly<Record<string, (context: C, payload: unknown) => void>>;
  /** Is asked after every tick whether the fight is over. By default it is won when no foe lives, or else lost when every hero is dead. */
  readonly outcome?: (context: C) => Outcome | undefined;
  /** Says where the player should go next. Bots head there, or else for the nearest foe. It must change nothing. */
  readonly waypoint?: (context: C) => Point | undefined;
  /** Returns a line of text for the player, such as the score, which the view carries. It must change nothing. */
  readonly caption?: (context: C) => string;
  /** Bots of your own, which the tools offer beside the built-in ones. */
  readonly bots?: DeclaredBots<World>;
  /** The old names of the scene and its parts, so that older saves and replays still open. */
  readonly renamed?: {
    /** The scene's former name, or a list of them. */
    readonly from?: string | readonly string[];
    /** Today's name for each old name of a kind of actor or prop. Null drops the saved actors or props of that kind. */
    readonly kinds?: Readonly<Record<string, string | null>>;
    /** Today's dotted name for each old name of a tunable or a group, as `set` takes them. */
    readonly tunables?: Readonly<Record<string, string>>;
    /** Today's name for each old key of the scene's memory. */
    readonly memory?: Readonly<Record<string, string>>;
    /** Today's name for each old name of a terrain. */
    readonly terrains?: Readonly<Record<string, string>>;
  };
  /** Your game's own version, which saves and replays carry. Raise it when older saves need `migrate`. Default 1. */
  readonly version?: number;
  /**
   * Brings a save from an older `version` of your game up to date, by changing the copy that it is given. `from` is the
   * version that made the save. Whatever `renamed` covers already has today's name.
   */
  readonly migrate?: (save: SaveData, from: number) => unknown;
}

export type SceneRule = 'start' | 'step' | 'outcome' | 'caption' | 'waypoint';

/** A scene with all of its checked options, which the public `Scene` hides. */
export interface SceneSpec extends Scene, Omit<GameSpec, keyof Scene> {
  readonly catalog: Catalog;
  start(options?: StartOptions): Promise<World & LiveGame>;
  restore(save: unknown, options?: RestoreOptions): Promise<World & LiveGame>;
  withHeartbeat(heartbeat: Heartbeat): SceneSpec;
  /** Makes the editor of one of its worlds. A host's scene lacks this, so a game with hosted foes ships no editor. */
  editorOf?(world: LiveGame): Editor;
  readonly levelFor: (context: { readonly seed: number; readonly tuning: object; readonly random: Random }) => Level;
  /** The scene's level, unless that was given as text or as a function. */
  readonly givenLevel: Level | undefined;
  readonly physics: PhysicsDefinition | undefined;
  /** The collision layers of its creatures and its props. */
  readonly layers: readonly string[];
  readonly hero: KindSpec;
  /** The type of spawn and the kind of each hero, in order. The first is `hero`. */
  readonly heroSpawns: readonly { readonly type: string; readonly kind: KindSpec }[];
  /** Whether any of its kinds has a hitbox that is not a plain upright box. */
  readonly hasShapedHitboxes: boolean;
  readonly cast: Readonly<Record<string, KindSpec>>;
  readonly kindsByName: ReadonlyMap<string, KindSpec>;
  /** Whether any of its kinds has hitboxes in its clips. */
  readonly hasClipHitboxes: boolean;
  readonly hasClipEvents: boolean;
  readonly hasPatterns: boolean;
  readonly terrain: Readonly<Record<string, string>>;
  readonly surfaces: Surfaces;
  readonly actionsByName: Readonly<Record<string, Rule>>;
  readonly ownTunables: Tunables;
  readonly allTunables: Tunables;
  readonly memory: MemoryShape;
  readonly renamed: SceneRenames;
  readonly gameVersion: GameVersion;
  readonly rules: Readonly<Record<SceneRule, Rule | undefined>>;
}

/** What a scene needs to know of its `physics` before a world is started. */
export interface PhysicsDefinition {
  readonly $is: 'physics';
  /** The names of its kinds of prop. */
  readonly kinds: readonly string[];
  readonly layers: readonly string[];
  /** The types of spawn that become props. */
  readonly spawnTypes: readonly string[];
  readonly tunables: Tunables;
  spawnables(overrides: Overrides): Spawnable[];
  load(): Promise<void>;
}

export interface Size {
  readonly width: number;
  readonly height: number;
  /** From above, its size along y. The default is its width. */
  readonly depth?: number;
}

/** A kind of actor or prop that an editor's object can become. */
export interface Spawnable {
  readonly kind: string;
  /** The type of spawn that stands for this kind. */
  readonly type: string;
  readonly isProp: boolean;
  readonly tunables: Tunables;
  readonly sizeWith: (set: Settings, place: string) => Size;
}

export const HERO_TYPE = '@';

/** A type of spawn that names a kind. It clashes with nothing, as no name begins with `$` and a level's letters are single. */
export function spawnTypeOfKind(kind: string): string {
  return `$${kind}`;
}

const KEYS = [
  ...['name', 'about', 'level', 'hero', 'cast', 'tuning', 'memory', 'start', 'step', 'outcome', 'perspective'],
  ...['terrain', 'layers', 'actions', 'physics', 'caption', 'waypoint', 'bots', 'renamed', 'version', 'migrate'],
  ...['otherHeroes', 'keys', 'buttons', 'surfaces'],
];

/** Checks a scene's options. `scene` in facades/scene.ts adds the methods. */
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
  const heroSpawns = [{ type: HERO_TYPE, kind: hero }, ...otherHeroSpawns(config, name)];
  const heroKinds = heroSpawns.map(({ kind }) => kind);

  const kinds = new Map<string, KindSpec>();
  const include = (kind: KindSpec): void => {
    if (kinds.get(kind.name) === kind) return;
    if (kinds.has(kind.name))
      refuse('definition', name, `two kinds are called "${kind.name}". Give one another "name".`);
    kinds.set(kind.name, kind);
    kind.dependencies.forEach(include);
  };
  [...heroKinds, ...Object.values(cast)].forEach(include);

  const physics = config.physics as PhysicsDefinition | undefined;
  if (physics !== undefined && physics?.$is !== 'physics')
    inDefinition.wrong(physics, `${name} › physics`, 'what physics() of "foekit/physics" returns');
  const terrain = { ...inDefinition.record(config.terrain ?? {}, `${name} › terrain`) } as Record<string, string>;
  const isHeros = (type: string): boolean => heroSpawns.some((each) => each.type === type);
  const taken = physics?.spawnTypes.find((type) => isHeros(type) || getOwn(cast, type) || getOwn(terrain, type));
  if (taken)
    refuse('definition', `${name} › physics`, `"${taken}" already stands for something else. Use another letter.`);

  const surfaces = surfacesIn(config, name, [
    ...Object.keys({ ...cast, ...terrain }),
    ...heroSpawns.map(({ type }) => type),
    ...(physics?.spawnTypes ?? []),
  ]);

  const layers = inDefinition.record(config.layers ?? {}, `${name} › layers`);
  const kindLayers = [...kinds.values()].flatMap((kind) => kind.layer ?? kind.team ?? []);
  const knownLayers = new Set(['hero', 'foe', ...kindLayers, ...(physics?.layers ?? [])]);
  for (const [layer, row] of Object.entries(layers)) {
    for (const [other, blocks] of Object.entries(inDefinition.record(row, `${name} › layers.${layer}`))) {
      inDefinition.flag(blocks, `${name} › layers.${layer}.${other}`);
      for (const each of [layer, other])
        if (!knownLayers.has(each)) refuse('definition', `${name} › layers`, unknownName('layer', each, knownLayers));
    }
  }
  const actions = mapValues(inDefinition.record(config.actions ?? {}, `${name} › actions`), (action, key) =>
    inDefinition.function(action as Rule, `${name} › actions.${key}`),
  );
  const tuning = inDefinition.record(config.tuning ?? {}, `${name} › tuning`);
  const ownTunables = declareTunables({ ...tuning, layers }, name);
  const allTunables = new Map<string, Tunable>(ownTunables);
  const ownRoots = new Set([...ownTunables.keys()].map((own) => own.split('.')[0]));
  for (const kind of kinds.values()) {
    if (ownRoots.has(kind.name))
      refuse('definition', `${name} › tuning`, `"${kind.name}" is the name of a kind. Rename the tunable.`);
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

  const rule = (key: SceneRule): Rule | undefined =>
    config[key] === undefined ? undefined : inDefinition.function(config[key] as Rule, `${name} › ${key}`);
  const memory = new MemoryShape(config.memory ?? {}, name);
  const props = physics?.kinds ?? [];
  const levelFor = levelMaker(config.level, name);
  const givenLevel = typeof config.level === 'object' ? (config.level as Level) : undefined;
  const terrains = [
    ...Object.values(terrain),
    ...[...surfaces.terrains, ...(givenLevel?.terrains ?? [])].map((each) => each.name),
  ];
  return {
    name,
    about: inDefinition.text(config.about ?? '', `${name} › about`),
    controls: Object.freeze([...hero.controls]),
    tunables: Object.freeze([...allTunables.values()]),
    bots: declaredBots(config.bots, name),
    ticksPerSecond: TICKS_PER_SECOND,
    levelFor,
    givenLevel,
    physics,
    props,
    layers: [...knownLayers],
    hero,
    heroSpawns,
    heroes: describeHeroes(heroKinds, config, name),
    hasShapedHitboxes: [...kinds.values()].some((kind) =>
      Object.values(kind.statsWith({}).hitboxes).some(({ isPlain }) => !isPlain),
    ),
    cast,
    perspective: inDefinition.oneOf(config.perspective ?? 'side', `${name} › perspective`, PERSPECTIVES),
    kinds: Object.freeze([...kinds.values()]),
    kindsByName: kinds,
    hasClipEvents: [...kinds.values()].some(({ clipsWithEvents }) => clipsWithEvents),
    hasPatterns: [...kinds.values()].some(({ hasPatterns }) => hasPatterns),
    hasClipHitboxes: [...kinds.values()].some(({ clipHitboxes }) => clipHitboxes.size > 0),
    terrain,
    surfaces,
    actions: Object.freeze(Object.keys(actions)),
    actionsByName: actions,
    ownTunables,
    allTunables,
    memory,
    renamed: checkSceneRenames(config.renamed, { name, kindsByName: kinds, props, allTunables, memory, terrains }),
    gameVersion: checkGameVersion(config, name),
    rules: {
      start: rule('start'),
      step: rule('step'),
      outcome: rule('outcome'),
      caption: rule('caption'),
      waypoint: rule('waypoint'),
    },
  };
}

/** @param taken The letters that the scene's other options use. */
function surfacesIn(config: RawConfig, scene: string, taken: readonly string[]): Surfaces {
  const place = `${scene} › surfaces`;
  const surfaces = checkedSurfaces(config.surfaces ?? {}, place);
  for (const letter of lettersOf(surfaces)) {
    if (taken.includes(letter))
      refuse('definition', place, `"${letter}" already stands for something else. Use another letter.`);
    const terrain = surfaces.terrains.find((each) => each.letter === letter);
    if (config.perspective === 'top-down' && (!terrain || terrain.shape || terrain.ladder))
      refuse(
        'definition',
        `${place}.${letter}`,
        'a top-down scene can have hazards, but no slopes, ladders or platforms.',
      );
  }
  return surfaces;
}

function otherHeroSpawns(config: RawConfig, scene: string): SceneSpec['heroSpawns'] {
  const given = Object.entries(inDefinition.record(config.otherHeroes ?? {}, `${scene} › otherHeroes`));
  inDefinition.list(given, `${scene} › otherHeroes`, MAX_HEROES - 1);
  const taken = [
    HERO_TYPE,
    '#',
    '=',
    '.',
    ...Object.keys({ ...(config.cast as object), ...(config.terrain as object) }),
  ];
  return given.map(([type, source]) => {
    const place = `${scene} › otherHeroes.${type}`;
    const kind = specOf(source, place);
    if (kind.isProjectile) refuse('definition', place, 'a hero must be a creature, not a projectile.');
    if (taken.includes(type))
      refuse('definition', place, `"${type}" already stands for something else. Use another letter.`);
    return { type, kind };
  });
}

/** Makes a scene's own level, for one seed and one set of overrides. */
export function makeLevel({ levelFor, ownTunables }: SceneSpec, seed: number, overrides: Overrides): Level {
  const random = new RandomStream(streamFor(seed, 'level'));
  return levelFor({ seed, tuning: valuesOf(ownTunables, overrides), random });
}

function levelMaker(source: unknown, scene: string): SceneSpec['levelFor'] {
  const place = `${scene} › level`;
  if (typeof source !== 'function') {
    const level = typeof source === 'string' ? parseLevel(dedented(source), place) : checkedLevel(source, place);
    return () => level;
  }
  inDefinition.function(source, place);
  return (context) => {
    try {
      return checkedLevel(source(context), place);
    } catch (error) {
      // If a level generator refuses its options, the fault is in a tunable and not in the scene's code.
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
  if (!isLevel) inDefinition.wrong(source, place, 'a level, as parseLevel() or await readLevel() makes');
  return withLastingTiles(level);
}

/** Removes the indent that all rows share. It also drops a first blank line, so that errors count rows as they are drawn. */
function dedented(text: string): string {
  const lines = text.replace(/^\s*\n/, '').split('\n');
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join('\n');
}

const HOW_TO_JOIN = 'A kind joins a scene through "cast", "fires" or "becomes".';

/** The level, seed and tuning of a world. A world whose tuning changes gets a new one. */
export class Setup {
  readonly overrides: Overrides;
  /** The values of the scene's own tunables. */
  readonly tuning: Readonly<Record<string, unknown>>;
  /** For each collision layer that is blocked, the layers that block it. */
  readonly blockers = new Map<string, string[]>();
  private readonly tunedKinds = new Map<string, TunedKind>();

  constructor(
    readonly scene: SceneSpec,
    readonly level: Level,
    readonly seed: number,
    settings: unknown,
  ) {
    this.overrides = checkOverrides(scene.allTunables, settings, scene.name);
    this.tuning = valuesOf(scene.ownTunables, this.overrides) as Record<string, unknown>;
    for (const [layer, row] of Object.entries((this.tuning as { layers?: object }).layers ?? {})) {
      for (const other of Object.keys(row).filter((each) => row[each])) {
        this.blockers.set(layer, [...(this.blockers.get(layer) ?? []), other]);
        this.blockers.set(other, [...(this.blockers.get(other) ?? []), layer]);
      }
    }
    for (const [name, kind] of scene.kindsByName)
      this.tunedKinds.set(name, tuneKind(kind, overridesFor(kind.tunablesByName, this.overrides, `${name}.`)));
  }

  withSettings(settings: unknown): Setup {
    const { scene, level, seed, overrides } = this;
    return new Setup(scene, level, seed, { ...overrides, ...checkOverrides(scene.allTunables, settings, scene.name) });
  }

  /** @param _asker The kind that uses the name. It matters only under a host, where two kinds can share a name. */
  tunedKind(kind: string, _asker?: KindSpec): TunedKind {
    const { tunedKinds, scene } = this;
    return (
      tunedKinds.get(kind) ??
      refuse('argument', scene.name, `${unknownName('kind', kind, tunedKinds.keys())} ${HOW_TO_JOIN}`)
    );
  }
}
