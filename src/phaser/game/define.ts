// Makes a Phaser game into a game that the tools can play, by way of `defineGame`.
import type Phaser from 'phaser';
import { foekitError, inDefinition, mapValues, refuse, type TuningOf, type TuningSpec } from '../../core/index.js';
import { type ActorReport, defineGame, type GameInstance, type GameStartContext } from '../../game/index.js';
import { ObjectGraph } from '../../game/internal.js';
import { heroIn, moveActor, reportsOf } from './actors.js';
import type { PhaserGame, PhaserGameConfig } from './config.js';
import { GameDisplay, installMute } from './display.js';
import { findPhaser, type PhaserHost } from './host.js';
import { InputSimulator, type KeyboardKey, keyNamed } from './input.js';
import { PageListeners } from './listeners.js';
import { SceneStarts } from './scene-starts.js';
import { ignoreFilter, moduleVariables } from './snapshots.js';
import { GameStepper } from './stepper.js';
import { openStorage } from './storage.js';
import { WallFinder } from './walls.js';

const HOOKS = 'ready outcome hits reseed tiles waypoint place setHealth'.split(' ');
const SHARED_KEYS = ['name', 'about', 'perspective', 'ticksPerSecond', 'tuning', 'bots'];
const KEYS = [...SHARED_KEYS, 'config', 'keys', 'unit', 'assets', 'state', 'ignore', 'actors', 'start', ...HOOKS];
const DEFAULT_UNIT = 32;
/** A game may take this many seconds of game time to reach its fight. */
const MAX_SECONDS_TO_FIGHT = 20;

/**
 * Resets the singletons to their state before the latest game started. There is one such function for all games,
 * because games may share singletons.
 */
let resetSingletons: (() => void) | undefined;

export function definePhaserGame<Control extends string, Tunables extends TuningSpec>(
  options: PhaserGameConfig<Control, Tunables>,
  hostFor: (assets: string | URL | undefined, name: string) => PhaserHost,
): PhaserGame {
  const name = checkOptions(options);
  const keyNames: Readonly<Record<string, string>> = options.keys;
  const keys = mapValues(keyNames, (key, control) => keyNamed(key, `${name} › keys.${control}`));
  const host = hostFor(options.assets, name);
  const starts = new SceneStarts(name);
  const { about, perspective, ticksPerSecond, tuning, bots } = options;
  const shared = { name, about, perspective, ticksPerSecond, tuning, bots };
  const game = defineGame({
    ...shared,
    unit: options.unit ?? DEFAULT_UNIT,
    controls: Object.keys(keys),
    keys: mapValues(keys, ({ codes }) => codes),
    start: (context) => startInstance(options, keys, host, starts, context),
  });
  return Object.freeze({ ...game, assets: host.assets });
}

/** Checks what `defineGame` does not, and returns the game's name. */
function checkOptions(options: unknown): string {
  const given = inDefinition.record(options, 'phaserGame', KEYS);
  const name = inDefinition.text(given.name, 'phaserGame › name');
  const config = inDefinition.record(given.config, `${name} › config`);
  if ('isBooted' in config || 'sceneConfig' in config)
    refuse('definition', `${name} › config`, 'give the object that is passed to new Phaser.Game, not the game itself.');
  inDefinition.record(given.keys, `${name} › keys`);
  inDefinition.function(given.actors, `${name} › actors`);
  if (given.start !== undefined) inDefinition.callback(given.start, `${name} › start`);
  for (const key of HOOKS) if (given[key] !== undefined) inDefinition.function(given[key], `${name} › ${key}`);
  for (const [i, root] of inDefinition.list(given.state ?? [], `${name} › state`).entries())
    if (Object(root) !== root) inDefinition.wrong(root, `${name} › state[${i}]`, 'an object that holds state');
  if (typeof given.ignore === 'function') inDefinition.function(given.ignore, `${name} › ignore`);
  else inDefinition.list(given.ignore ?? [], `${name} › ignore`);
  if (!(given.assets instanceof URL)) inDefinition.text(given.assets ?? '', `${name} › assets`);
  return name;
}

async function startInstance<Control extends string, Tunables extends TuningSpec>(
  options: PhaserGameConfig<Control, Tunables>,
  keys: Readonly<Record<string, KeyboardKey>>,
  host: PhaserHost,
  starts: SceneStarts,
  context: GameStartContext<TuningOf<Tunables>>,
): Promise<GameInstance> {
  const { name, config, perspective = 'side', ticksPerSecond = 60, unit = DEFAULT_UNIT } = options;
  const state = [...(options.state ?? []), ...moduleVariables()];
  const phaser = await findPhaser();
  const ignore = ignoreFilter(phaser, options.ignore ?? []);

  // If the config holds a scene as an object, every game that is made from the config shares that scene, as it would a
  // singleton.
  const scenes = [config.scene ?? []].flat().filter((scene) => typeof scene === 'object');
  const reset = snapshotSingletons([...state, ...scenes], ignore, `${name} › state`);
  const storage = openStorage();
  const listeners = new PageListeners();
  const stepper = new GameStepper(phaser, host, { name, config, seed: context.seed, ticksPerSecond });
  const { game } = stepper;

  let fightScenes: readonly Phaser.Scene[] = [];
  const walls = new WallFinder(game, phaser, unit);
  const actors = (): ActorReport[] => {
    let reports: ActorReport[] = [];
    try {
      reports = reportsOf(options.actors(game), perspective);
    } catch (error) {
      // A game often stops its scene when the fight is over, and a stopped scene's groups throw when they are read.
      if (!fightScenes.some(({ sys }) => sys.settings.status >= phaser.Scenes.SHUTDOWN)) throw error;
    }
    walls.hero = heroIn(reports);
    return reports;
  };

  const abandon = (): void => {
    stepper.destroyAfterFailure();
    listeners.close();
    reset();
  };

  try {
    const watchStart = options.start && starts.watch(game.scene);
    await stepper.boot();
    if (watchStart) {
      if (!(await watchStart(() => stepper.runBeforeFight(() => options.start?.(game, context))))) {
        abandon();
        return startInstance(options, keys, host, starts, context);
      }
      await stepper.waitForScenes();
    }
    const hasHero = (): boolean => heroIn(actors()) !== undefined;
    await stepUntilFight(stepper, options.ready ? () => Boolean(options.ready?.(game)) : hasHero, !options.ready);
  } catch (error) {
    abandon();
    throw error;
  }

  fightScenes = game.scene.getScenes(true);
  const simulator = new InputSimulator(game, phaser, keys, listeners);
  const display = host.isShown ? new GameDisplay(game, phaser) : undefined;
  const hasGameObjects = actors().every((actor) => actor?.id instanceof phaser.GameObjects.GameObject);
  const { outcome, hits, waypoint, setHealth, place, tiles } = options;
  if (!tiles) walls.scan();
  const ownState = [game, stepper.random, simulator.held, walls.found, storage, listeners];
  const instance: GameInstance = {
    state: [...state, ...ownState, ...(display ? [display] : [])],
    ignore,
    step(input) {
      stepper.step(() => simulator.press(input));
      if (!tiles) walls.afterStep();
    },
    actors,
    outcome: outcome && (() => outcome(game)),
    hits: hits && (() => hits(game)),
    waypoint: waypoint && (() => waypoint(game)),
    setHealth: setHealth && ((id, health) => setHealth(game, id, health)),
    place: hasGameObjects ? (id, at) => moveActor(id, at, perspective) : undefined,
    ...(place && { place: (id, at) => place(game, id, at) }),
    tiles: () => (tiles ? tiles(game) : walls.found.rows),
    reseed(seed) {
      stepper.random.sow([String(seed)]);
      options.reseed?.(game, seed);
    },
    stop() {
      stepper.destroy();
      listeners.close();
      if (resetSingletons === reset) reset();
    },
  };
  if (!display) return instance;
  // A page that shows the game also needs its canvas, and the point of its world that is under the mouse.
  return Object.assign(instance, {
    draw: () => display.draw(),
    mute: installMute(game),
    canvas: game.canvas,
    pointAt: (x: number, y: number) => display.pointAt(x, y),
  });
}

/**
 * Snapshots some objects, and returns a function that restores them. If the previous game's singletons have not been
 * reset yet, they are reset first.
 */
function snapshotSingletons(roots: readonly object[], ignore: (object: object) => boolean, place: string): () => void {
  resetSingletons?.();
  const graph = new ObjectGraph(roots, ignore, place);
  const snapshot = graph.take();
  resetSingletons = () => {
    resetSingletons = undefined;
    graph.restore(snapshot);
  };
  return resetSingletons;
}

/**
 * Steps the game until its fight can begin. Until then the user's functions may throw, because their scene does not
 * exist yet.
 */
async function stepUntilFight(stepper: GameStepper, isReady: () => boolean, waitsForHero: boolean): Promise<void> {
  let thrown: unknown;
  const hasBegun = await stepper.stepUntil(MAX_SECONDS_TO_FIGHT, () => {
    try {
      thrown = undefined;
      return isReady();
    } catch (error) {
      thrown = error;
      return false;
    }
  });
  if (hasBegun) return;
  const asked = waitsForHero ? '"actors"' : '"ready"';
  const notReady = waitsForHero ? 'lists no actor with team: "hero"' : 'is still false';
  const answer = thrown instanceof Error ? `throws "${thrown.message}"` : notReady;
  const running = stepper.game.scene.getScenes(true).map(({ sys }) => JSON.stringify(sys.settings.key));
  const problem = `the fight has not begun after ${MAX_SECONDS_TO_FIGHT} seconds of game time, as ${asked} ${answer}.`;
  const scenes = running.length > 0 ? `The running scenes are ${running.join(', ')}.` : 'No scene is running.';
  const advice = `If the game waits at a menu, go to the fight in "start": start: (game) => game.scene.start('boss').`;
  throw foekitError('definition', stepper.setup.name, `${problem} ${scenes} ${advice}`, thrown);
}
