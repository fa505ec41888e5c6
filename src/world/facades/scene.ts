// The public `Scene`, which starts worlds, restores saves and plays replays.
import {
  blamingSave,
  checkOverrides,
  inArgument,
  latestVersion,
  makeDefinition,
  openStored,
  overridesFor,
  type Settings,
  type TuningSpec,
} from '../../core/index.js';
import type {
  Catalog,
  Editor,
  Heartbeat,
  KindWithBrain,
  LiveGame,
  ReplayFollower,
  ReplayResult,
} from '../../game/internal.js';
import { type KindSpec, withDependencies } from '../definitions/kind.js';
import { compileScene, type SceneConfig, type SceneSpec } from '../definitions/scene.js';
import { migrateSave } from '../storage/migration.js';
import { playBack } from '../storage/playback.js';
import { loadSetup, loadState, SAVE_FORMAT, SAVE_VERSION } from '../storage/save.js';
import { throwDeferredError } from '../systems/hooks.js';
import { fitToKind } from '../systems/spawning.js';
import type { RestoreOptions, Scene, StartOptions, World } from '../types.js';
import { WorldEditor } from './editor.js';
import { followEdits } from './follow-edits.js';
import { asPlayed, startWorld } from './start.js';
import { createWorld, type Simulation } from './world.js';

/** The health with which the hero outlives any one hit, while the lab studies an enemy. */
const TOUGH_HEALTH = 100_000;
const JUST_STEP: ReplayFollower = { step: (world, input, edits) => world.step(input, edits) };

/**
 * Defines a scene. A file whose default export is a scene works with the `foekit` command.
 *
 * @example
 * ```ts
 * import { hero, patroller } from 'foekit/bestiary';
 * import { scene } from 'foekit/world';
 *
 * const yard = scene({
 *   name: 'yard',
 *   hero,
 *   cast: { p: patroller },
 *   level: `
 *     ............
 *     ............
 *     .@.......p..
 *     ############`,
 * });
 *
 * const world = await yard.start({ seed: 7 });
 * world.step({ right: true });
 * ```
 */
export function scene<
  Tunables extends TuningSpec = Record<never, never>,
  Remembered extends object = Record<never, never>,
>(config: SceneConfig<Tunables, Remembered>): Scene {
  return makeDefinition(defineScene, config);
}

function defineScene(config: unknown): SceneSpec {
  const spec: SceneSpec = Object.freeze({
    ...compileScene(config),
    async start(options: StartOptions = {}): Promise<World & LiveGame> {
      if (latestVersion(spec) !== spec) return latestVersion(spec).start(options);
      inArgument.record(options, `${spec.name} › start`, ['seed', 'set', 'level', 'spawn', 'trace']);
      await spec.physics?.load();
      const world = startWorld(spec, options, createWorld);
      (world.editor as Editor).startOptions = { level: options.level, spawn: options.spawn };
      return followEdits(world);
    },
    async restore(save: unknown, options: RestoreOptions = {}): Promise<World & LiveGame> {
      if (latestVersion(spec) !== spec) return latestVersion(spec).restore(save, options);
      inArgument.record(options, `${spec.name} › restore`, ['set', 'warn']);
      if (options.warn !== undefined) inArgument.function(options.warn, `${spec.name} › restore › warn`);
      await spec.physics?.load();
      const changes = checkOverrides(spec.allTunables, options.set ?? {}, spec.name);
      const opened = openStored(save, SAVE_FORMAT, SAVE_VERSION, 'save');
      const restored = blamingSave(() => {
        const stored = migrateSave(spec, opened, 'save', options.warn);
        const world = createWorld(loadSetup(spec, stored, 'save', changes));
        return loadState(world, stored.state, 'save › state', stored.engine);
      });
      // The save may be from before a kind gained or lost a part.
      for (const actor of [...restored.actors]) if (actor.isAlive()) fitToKind(actor);
      throwDeferredError(restored);
      return followEdits(restored);
    },
    get catalog(): Catalog {
      return catalogOf(spec);
    },
    playReplay: (replay: unknown, follower = JUST_STEP) => playBack(spec, replay, follower, createWorld),
    editorOf: (world: Simulation) => new WorldEditor(world, createWorld),
    withHeartbeat: (heartbeat: Heartbeat) => withHeartbeat(spec, heartbeat),
  });
  return spec;
}

/**
 * Plays a replay, or its JSON text, and checks it against today's rules. Where the fight differs from the recording, the
 * result says so, and play goes on from the recorded state.
 *
 * @example
 * ```ts
 * import { duel } from 'foekit/scenes';
 * import { playReplay, record } from 'foekit/world';
 *
 * const recorder = record(await duel.start());
 * recorder.step({ jump: true });
 *
 * const { divergence } = await playReplay(duel, recorder.replay());
 * if (divergence) console.log(`The fight differs at tick ${divergence.tick}: ${divergence.reason}`);
 * ```
 */
export function playReplay(scene: Scene, replay: unknown): Promise<ReplayResult> {
  return playBack(scene as SceneSpec, replay, JUST_STEP, createWorld);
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
  const playReplay: SceneSpec['playReplay'] = (replay, follower = JUST_STEP) =>
    spec.playReplay(replay, {
      ...follower,
      step(world, input, edits) {
        heartbeat(world.seed, world.tick);
        return follower.step(world, input, edits);
      },
    });
  return { ...spec, start, playReplay };
}

/** What a scene can tell the lab of its kinds without playing. */
function catalogOf(scene: SceneSpec): Catalog {
  return {
    names: [...scene.kindsByName.keys(), ...scene.props],
    teamOf: (kind) => scene.kindsByName.get(kind)?.team,
    partKindsOf: (kind) => [...partKindsOf(scene.kindsByName.get(kind))].map(({ name }) => name),
    isOnlyPart: (kind) => isOnlyPart(scene, kind),
    brains: (set) => brainsOf(scene, set),
    countSpawns: (setup) => asPlayed(scene, setup.level, setup).spawns.length,
    toughHeroSettings(): Settings {
      const tunables = scene.heroes.map(({ kind }) => scene.allTunables.get(`${kind}.health`));
      return Object.fromEntries(
        tunables.flatMap((health) =>
          typeof health?.value === 'number' ? [[health.name, Math.min(health.max ?? Infinity, TOUGH_HEALTH)]] : [],
        ),
      );
    },
  };
}

function brainsOf(scene: SceneSpec, set: Settings): KindWithBrain[] {
  const overrides = checkOverrides(scene.allTunables, set, scene.name);
  const heroTeam = scene.hero.team ?? 'hero';
  const heroKinds = scene.heroSpawns.map(({ kind }) => kind);
  const herosOwn = withDependencies(heroKinds);
  const othersOwn = withDependencies(Object.values(scene.cast).filter(({ team }) => team !== heroTeam));
  const owning = [...scene.kindsByName.values()].filter(({ parts }) => Object.keys(parts).length > 0);
  return [...scene.kindsByName.values()].flatMap((kind) => {
    const { name, program, isProjectile, clips, team } = kind;
    if (!program) return [];
    const description = program.tuned(overridesFor(program.tunables, overrides, `${name}.`)).describe();
    const isHero = heroKinds.includes(kind);
    const isOnHerosSide = isHero || team === heroTeam || (herosOwn.has(kind) && !othersOwn.has(kind));
    const owners = owning.filter((each) => partKindsOf(each).has(kind)).map((each) => each.name);
    return { name, isHero, isOnHerosSide, isProjectile, owners, clips, description };
  });
}

function partKindsOf(whole: KindSpec | undefined): Set<KindSpec> {
  const kinds = new Set(Object.values(whole?.parts ?? {}));
  for (const { parts, becomes } of kinds) for (const kind of [...Object.values(parts), ...becomes]) kinds.add(kind);
  return kinds;
}

function isOnlyPart({ kindsByName, cast }: SceneSpec, name: string): boolean {
  const kind = kindsByName.get(name) as KindSpec;
  const all = [...kindsByName.values()];
  const partKinds = new Set(all.flatMap((each) => [...partKindsOf(each)]));
  const makesByItself = (other: KindSpec): boolean => {
    const asParts = [...Object.values(other.parts), ...(partKinds.has(other) ? other.becomes : [])];
    return other.dependencies.filter((each) => each === kind).length > asParts.filter((each) => each === kind).length;
  };
  return partKinds.has(kind) && !Object.values(cast).includes(kind) && !all.some(makesByItself);
}
