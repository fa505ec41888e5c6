// Puts a Phaser game behind `defineGame`.
import type Phaser from 'phaser';
import { foekitError, inDefinition, mapValues, refuse, type TuningOf, type TuningSpec } from '../../core/index.js';
import { type ActorReport, defineGame, type GameInstance, type GameStartContext } from '../../game/index.js';
import { ObjectGraph } from '../../game/internal.js';
import { heroIn, moveActor, reportsOf } from './actors.js';
import type { PhaserGame, PhaserGameConfig } from './config.js';
import { Controls, type Key, keyNamed } from './controls.js';
import { Driver } from './driver.js';
import { findEngine, type Host } from './host.js';
import { PageListeners } from './listeners.js';
import { moduleVariables } from './module-variables.js';
import { SceneStarts } from './scene-starts.js';
import { Screen } from './screen.js';
import { soundSwitch } from './sound.js';
import { openStorage } from './storage.js';
import { recogniseUnchanging } from './unchanging.js';
import { Walls } from './walls.js';

const PASSED_ON = ['name', 'about', 'perspective', 'ticksPerSecond', 'tuning', 'bots'] as const;
const FUNCTIONS = 'start ready outcome hits reseed tiles waypoint place setHealth'.split(' ');
const KEYS = [...PASSED_ON, 'config', 'keys', 'unit', 'assets', 'state', 'ignore', 'actors', ...FUNCTIONS];
const DEFAULT_UNIT = 32;
/** A game may take this long, in its own time, to reach its fight. */
const LONGEST_OPENING_SECONDS = 20;

/** Puts the singletons back as they were before the latest game started. All games share it, as they may share those. */
let resetSingletons: (() => void) | undefined;

export function definePhaserGame<Control extends string, Tunables extends TuningSpec>(
  options: PhaserGameConfig<Control, Tunables>,
  hostFor: (assets: string | URL | undefined, name: string) => Host,
): PhaserGame {
  const name = check(options);
  const keys = mapValues(options.keys as Record<string, string>, (key, control) =>
    keyNamed(key, `${name} › keys.${control}`),
  );
  const host = hostFor(options.assets, name);
  const starts = new SceneStarts(name);
  const game = defineGame({
    ...(Object.fromEntries(PASSED_ON.map((key) => [key, options[key]])) as Pick<
      typeof options,
      (typeof PASSED_ON)[number]
    >),
    unit: options.unit ?? DEFAULT_UNIT,
    controls: Object.keys(keys),
    keys: mapValues(keys, ({ codes }) => codes),
    start: (context) => startInstance(options, keys, host, starts, context),
  });
  return Object.freeze({ ...game, assets: host.assets });
}

/** Checks what `defineGame` does not, and returns the game's name. */
function check(options: unknown): string {
  const given = inDefinition.record(options, 'phaserGame', KEYS);
  const name = inDefinition.text(given.name, 'phaserGame › name');
  const config = inDefinition.record(given.config, `${name} › config`);
  if ('isBooted' in config || 'sceneConfig' in config)
    refuse('definition', `${name} › config`, 'give the object that is passed to new Phaser.Game, not the game itself.');
  inDefinition.record(given.keys, `${name} › keys`);
  inDefinition.function(given.actors, `${name} › actors`);
  for (const key of FUNCTIONS) if (given[key] !== undefined) inDefinition.function(given[key], `${name} › ${key}`);
  for (const [i, root] of inDefinition.list(given.state ?? [], `${name} › state`).entries())
    if (Object(root) !== root) inDefinition.wrong(root, `${name} › state[${i}]`, 'an object that holds state');
  if (typeof given.ignore !== 'function') inDefinition.list(given.ignore ?? [], `${name} › ignore`);
  if (!(given.assets instanceof URL)) inDefinition.text(given.assets ?? '', `${name} › assets`);
  return name;
}

async function startInstance<Control extends string, Tunables extends TuningSpec>(
  options: PhaserGameConfig<Control, Tunables>,
  keys: Readonly<Record<string, Key>>,
  host: Host,
  starts: SceneStarts,
  context: GameStartContext<TuningOf<Tunables>>,
): Promise<GameInstance> {
  const { name, config, perspective = 'side', ticksPerSecond = 60, unit = DEFAULT_UNIT } = options;
  const state = [...(options.state ?? []), ...moduleVariables()];
  const engine = await findEngine();
  const ignore = recogniseUnchanging(engine, options.ignore ?? []);

  // A scene that the config holds as an object is shared by every game that is made from it, as a singleton is.
  const scenes = [config.scene ?? []].flat().filter((scene) => typeof scene === 'object');
  const reset = keepForLater([...state, ...scenes], ignore, `${name} › state`);
  const storage = openStorage();
  const listeners = new PageListeners();
  const driver = new Driver(engine, host, { name, config, seed: context.seed, ticksPerSecond });
  const { game } = driver;
  const stop = (): void => {
    driver.destroy();
    listeners.close();
    if (resetSingletons === reset) reset();
  };
  let fightScenes: readonly Phaser.Scene[] = [];
  const walls = new Walls(game, engine, unit);
  const actors = (): ActorReport[] => {
    let reports: ActorReport[] = [];
    try {
      reports = reportsOf(options.actors(game), perspective);
    } catch (error) {
      // A game often stops its scene when the fight is over, and a stopped scene's groups throw when they are read.
      if (!fightScenes.some(({ sys }) => sys.settings.status >= engine.Scenes.SHUTDOWN)) throw error;
    }
    walls.follow(heroIn(reports));
    return reports;
  };

  const abandon = (): void => {
    driver.abandon();
    listeners.close();
    reset();
  };

  try {
    const watch = options.start && starts.watch(game.scene);
    await driver.boot();
    if (watch) {
      if (!(await watch(() => driver.call(() => options.start?.(game, context))))) {
        abandon();
        return startInstance(options, keys, host, starts, context);
      }
      await driver.settle();
    }
    const hasHero = (): boolean => heroIn(actors()) !== undefined;
    await openFight(driver, name, options.ready ? () => Boolean(options.ready?.(game)) : hasHero, !options.ready);
  } catch (error) {
    abandon();
    throw error;
  }

  fightScenes = game.scene.getScenes(true);
  const controls = new Controls(game, engine, keys, listeners);
  const screen = host.isShown ? new Screen(game, engine, controls) : undefined;
  const hasGameObjects = actors().every((actor) => actor?.id instanceof engine.GameObjects.GameObject);
  const { outcome, hits, waypoint, setHealth, place, tiles } = options;
  if (!tiles) walls.look();
  const instance: GameInstance = {
    state: [...state, game, driver.random, controls.held, walls.seen, storage, listeners, ...(screen ? [screen] : [])],
    ignore,
    step(input) {
      driver.step(() => controls.press(input));
      if (!tiles) walls.afterStep();
    },
    actors,
    outcome: outcome && (() => outcome(game)),
    hits: hits && (() => hits(game)),
    waypoint: waypoint && (() => waypoint(game)),
    setHealth: setHealth && ((id, health) => setHealth(game, id, health)),
    place: hasGameObjects ? (id, at) => moveActor(id, at, perspective) : undefined,
    ...(place && { place: (id, at) => place(game, id, at) }),
    tiles: () => (tiles ? tiles(game) : walls.seen.rows),
    reseed(seed) {
      driver.random.sow([String(seed)]);
      options.reseed?.(game, seed);
    },
    stop,
  };
  if (!screen) return instance;
  // A page that shows the game also needs its canvas, and the point of its world that is under the mouse.
  return Object.assign(instance, {
    draw: () => screen.draw(),
    mute: soundSwitch(game),
    canvas: game.canvas,
    pointAt: (x: number, y: number) => screen.pointAt(x, y),
  });
}

/** Returns a function that puts some objects back as they are now. It first does that for the game before, if need be. */
function keepForLater(roots: readonly object[], ignore: (object: object) => boolean, place: string): () => void {
  resetSingletons?.();
  const graph = new ObjectGraph(roots, ignore, place);
  const snapshot = graph.take();
  resetSingletons = () => {
    resetSingletons = undefined;
    graph.restore(snapshot);
  };
  return resetSingletons;
}

/** Steps the game until its fight can begin. Until then, the user's functions may throw, as their scene is not made yet. */
async function openFight(driver: Driver, name: string, isReady: () => boolean, waitsForHero: boolean): Promise<void> {
  let thrown: unknown;
  const hasOpened = await driver.stepUntil(LONGEST_OPENING_SECONDS, () => {
    try {
      thrown = undefined;
      return isReady();
    } catch (error) {
      thrown = error;
      return false;
    }
  });
  if (hasOpened) return;
  const asked = waitsForHero ? '"actors"' : '"ready"';
  const answer = waitsForHero ? 'lists no actor with team: "hero"' : 'is still false';
  const running = driver.game.scene.getScenes(true).map(({ sys }) => JSON.stringify(sys.settings.key));
  throw foekitError(
    'definition',
    name,
    `the fight has not begun after ${LONGEST_OPENING_SECONDS} seconds of game time, as ${asked} ` +
      `${thrown instanceof Error ? `throws "${thrown.message}"` : answer}. ` +
      `${running.length > 0 ? `The running scenes are ${running.join(', ')}.` : 'No scene is running.'} ` +
      `If the game waits at a menu, go to the fight in "start": start: (game) => game.scene.start('boss').`,
    thrown,
  );
}
