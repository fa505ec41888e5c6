import type { Random, Settings, Tunable } from '../../brain/index.js';
import { checkOverrides, inArgument, type MemoryOf, type TuningOf, type TuningSpec } from '../../core/index.js';
import type { Catalog, DeclaredBots, Game, Heartbeat, ReplayFollower, ReplayResult } from '../../game/internal.js';
import type { Level, Point } from '../../level/index.js';
import type { Kind } from '../kinds/kind.js';
import type { Perspective } from '../perspective.js';
import type { Physics } from '../plugin.js';
import type { Simulation } from '../simulation.js';
import { playReplay, projectReplay } from '../stored/playback.js';
import { openSave } from '../stored/store.js';
import type { Outcome, World, WorldListener } from '../world.js';
import { catalogOf } from './catalog.js';
import { compileScene, type SceneSpec } from './scene-spec.js';
import { startWorld } from './start.js';

/** What a scene's own rules are given. */
export interface SceneContext<Tuning, Memory> {
  readonly world: World;
  readonly tuning: Tuning;
  /** Saved and rewound with the world, like a brain's. */
  readonly memory: Memory;
  /** The scene's own stream. */
  readonly random: Random;
}

/** What `scene` takes. */
export interface SceneConfig<Tunables, Remembered, C = SceneContext<TuningOf<Tunables>, MemoryOf<Remembered>>> {
  /** Saves and replays carry it. */
  readonly name: string;
  /** One line for the playground's list. */
  readonly about?: string;
  /** Text may be indented: the indent that all rows share is dropped. A function makes one for each world. */
  readonly level:
    | Level
    | string
    | ((context: { readonly seed: number; readonly tuning: TuningOf<Tunables>; readonly random: Random }) => Level);
  /** Top-down, nothing falls but projectiles, and a position is the middle of a square footprint. Default `side`. */
  readonly perspective?: Perspective;
  /** The letters that are kinds of open ground: `{ '~': 'water' }`. */
  readonly terrain?: Readonly<Record<string, string>>;
  /** Which layers block which, both ways: `{ hero: { foe: true } }`. Each pair is a tunable, as `layers.hero.foe`. Props meet all layers but those set to false. */
  readonly layers?: Readonly<Record<string, Readonly<Record<string, boolean>>>>;
  /** What `@` becomes. Its `controls` are the scene's. */
  readonly hero: Kind;
  /** What the level's other letters become, or an editor's objects of these types. `Mob` is the first enemy here. */
  readonly cast: Readonly<Record<string, Kind>>;
  /** Its rigid props. */
  readonly physics?: Physics;
  readonly tuning?: Tunables;
  readonly memory?: Remembered;
  /** Runs once, after the level's actors are placed. */
  readonly start?: (context: C) => void;
  /** Runs at the start of every tick. */
  readonly step?: (context: C) => void;
  /** What a player can do to the world from outside it. A step's edits call these, and replays keep them. */
  readonly actions?: Readonly<Record<string, (context: C, payload: unknown) => void>>;
  /** Asked after every tick. By default it is won when no foe lives, and otherwise lost when the hero is dead. */
  readonly outcome?: (context: C) => Outcome | undefined;
  /** Where the player is meant to go next. Bots head there, and without it, for the nearest foe. It must change nothing. */
  readonly waypoint?: (context: C) => Point | undefined;
  /** A line for the player, such as the floor or the score. The view carries it. It must change nothing. */
  readonly caption?: (context: C) => string;
  /** Bots of your own, which the tools offer beside the built-in ones. */
  readonly bots?: DeclaredBots<World>;
}

/** How one world of a scene differs from another. */
export interface StartOptions {
  /** Default 1. */
  readonly seed?: number;
  /** The scene's tunables by name, and its kinds' as `kind.name`. */
  readonly set?: Settings;
  /** In place of the scene's own. */
  readonly level?: Level;
  /** The name of the kind that spawns of a type become, in place of the cast's. An editor's objects go by name too. */
  readonly spawn?: Readonly<Record<string, string>>;
  /** Listens from before the first actor is placed. */
  readonly trace?: WorldListener;
}

/** A level, a cast and the rules of a fight: frozen, and shared by all worlds that are started from it. */
export interface Scene extends Game<World> {
  readonly name: string;
  readonly about: string;
  /** The one that its worlds begin in. */
  readonly perspective: Perspective;
  /** Its hero, its cast, and all that those can fire or become. */
  readonly kinds: readonly Kind[];
  /** The names of its kinds of prop. */
  readonly props: readonly string[];
  /** The names of its actions. */
  readonly actions: readonly string[];
  /** The buttons that an `Input` may hold. */
  readonly controls: readonly string[];
  /** All that `set` takes. */
  readonly tunables: readonly Tunable[];
  /** Makes a new world, at tick 0. */
  start(options?: StartOptions): Promise<World>;
  /** Makes a new world from a save, or its JSON text. No hook runs. `set` goes over the tunables that were saved. */
  restore(save: unknown, options?: Pick<StartOptions, 'set'>): Promise<World>;
}

/** Defines a scene. A file whose default export is one works with the `foekit` command. */
export function scene<
  Tunables extends TuningSpec = Record<never, never>,
  Remembered extends object = Record<never, never>,
>(config: SceneConfig<Tunables, Remembered>): Scene {
  const compiled = compileScene(config);
  const spec: SceneSpec = Object.freeze({
    ...compiled,
    async start(options: StartOptions = {}): Promise<Simulation> {
      inArgument.record(options, `${spec.name} › start`, ['seed', 'set', 'level', 'spawn', 'trace']);
      await spec.physics?.load();
      return startWorld(spec, options);
    },
    async restore(save: unknown, options: StartOptions = {}): Promise<Simulation> {
      inArgument.record(options, `${spec.name} › restore`, ['set']);
      await spec.physics?.load();
      return openSave(spec, save, checkOverrides(spec.allTunables, options.set ?? {}, spec.name));
    },
    get catalog(): Catalog {
      return catalogOf(spec);
    },
    playReplay: (replay: unknown, follower?: ReplayFollower): Promise<ReplayResult> =>
      follower ? projectReplay(spec, replay, follower) : playReplay(spec, replay),
    withHeartbeat: (heartbeat: Heartbeat): SceneSpec => withHeartbeat(spec, heartbeat),
  });
  return spec;
}

function withHeartbeat(spec: SceneSpec, heartbeat: Heartbeat): SceneSpec {
  const start: SceneSpec['start'] = async (options) => {
    heartbeat(options?.seed ?? 1, 0);
    const world = await spec.start(options);
    const step = world.step.bind(world);
    world.step = (input, edits) => {
      heartbeat(world.seed, world.tick);
      return step(input, edits);
    };
    return world;
  };
  return { ...spec, start };
}
