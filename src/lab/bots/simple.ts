// The two bots that do not look ahead: `random` and `masher`.
import { distanceBetween, wallAhead } from '../../body/index.js';
import { mix, streamFor } from '../../core/index.js';
import {
  type Coroutine,
  type GameBot,
  type GameSpec,
  type Input,
  type LiveGame,
  runCoroutine,
} from '../../game/internal.js';
import type { Actor } from '../../world/index.js';
import { discoverAbilities, type HeroAbilities, inputOf } from '../abilities.js';
import { scaledTicks } from '../game-queries.js';
import { hasSurfaces } from '../surfaces.js';
import { DistanceMap, objectiveOf } from './navigation.js';

const HOLD_TICKS = { min: 6, spread: 18 } as const;
const HELD_ONE_TIME_IN = 3;

/**
 * Holds each control at random, for a few ticks at a time. Its input depends only on the seed and the tick, so saving
 * and resuming a fight does not change how it plays.
 */
export function randomBot(game: LiveGame & { readonly scene?: GameSpec }): GameBot<LiveGame> {
  // A program may give this bot only a seed and a scene, in place of a whole world.
  const { seed, scene, definition = scene as GameSpec, heroIndex } = game;
  const schedules = definition.controls.map((control) => {
    const key = streamFor(seed, heroIndex ? `bot ${heroIndex}` : 'bot', control);
    return { control, key, hold: scaledTicks({ definition }, HOLD_TICKS.min + ((key >>> 0) % HOLD_TICKS.spread)) };
  });
  return ({ tick }) => {
    const input: Record<string, boolean> = {};
    for (const { control, key, hold } of schedules) {
      if ((mix(key ^ mix(Math.floor(tick / hold))) >>> 0) % HELD_ONE_TIME_IN === 0) input[control] = true;
    }
    return input;
  };
}

/** The masher releases its buttons once in this many ticks, because some heroes attack only on a fresh press. */
const RELEASE_EVERY = 6;
/** The masher does not steer within this many tiles of its destination, or it would jitter back and forth. */
const DEAD_ZONE = 0.15;

/**
 * Walks straight in with its attack held, and never dodges. It jumps only at a wall, unless the level has slopes, ladders,
 * hazards or moving platforms. There it follows a route.
 */
export function masherBot(): GameBot<LiveGame> {
  let play: ((game: LiveGame) => Input) | undefined;
  function* begin(game: LiveGame): Coroutine<Input> {
    play = createMasher(yield* discoverAbilities(game));
    return play(game);
  }
  return (game) => play?.(game) ?? runCoroutine(begin(game));
}

function createMasher(abilities: HeroAbilities): (game: LiveGame) => Input {
  const { directions, attacks, areAttacksGuessed, jump } = abilities;
  const distanceMap = new DistanceMap(abilities);
  let wasWalking = false;
  let last = { x: Number.NaN, input: inputOf([]) };
  return (game) => {
    const { hero, tick } = game;
    const isTopDown = game.perspective === 'top-down';
    const destinations = objectiveOf(game).destinations.toSorted(
      (a, b) => distanceBetween(hero, a) - distanceBetween(hero, b),
    );
    const every = Math.max(scaledTicks(game, RELEASE_EVERY), 2);
    const isReleasing = tick % every === every - 1;
    const attack = isReleasing ? [] : areAttacksGuessed ? attacks : attacks.slice(0, 1);
    const guide = hasSurfaces(game) ? distanceMap.aim(game, objectiveOf(game).destinations).guide : undefined;
    if (guide) {
      const controls = guide.controls(game, last.input);
      // A route knows nothing of crates, so the masher hops over whatever stops its walk.
      const isStopped =
        hero.onFloor &&
        hero.x === last.x &&
        controls.some((control) => last.input[control] && abilities.steering.flat().includes(control));
      last = { x: hero.x, input: inputOf([...controls, ...attack, ...(isStopped && !isReleasing ? jump.held : [])]) };
      return last.input;
    }
    const to = (isTopDown ? distanceMap.aim(game, destinations).nextFrom(hero) : undefined) ?? destinations[0] ?? hero;
    const toward = (gap: number, less: string | undefined, more: string | undefined): string[] =>
      Math.abs(gap) < DEAD_ZONE ? [] : [gap < 0 ? less : more].filter((control) => control !== undefined);
    const steering = [
      ...toward(to.x - hero.x, directions.left, directions.right),
      ...(isTopDown
        ? toward(
            to.y - hero.y,
            directions.up ?? controlIfPresent(game, 'up'),
            directions.down ?? controlIfPresent(game, 'down'),
          )
        : []),
    ];
    // Only a world's actor can sense a wall. In a user's game, a hero who walks but does not move is taken to be at a
    // wall.
    const isAtWall = (): boolean =>
      game.staging ? wallAhead(hero as unknown as Actor, hero.width) : wasWalking && hero.vx === 0;
    const hop = !isTopDown && isAtWall() ? jump.held : [];
    wasWalking = steering.length > 0;
    return inputOf([...steering, ...attack, ...(isReleasing ? [] : hop)]);
  };
}

/** Finds a direction control by name, because a world can turn top-down after the hero's controls were tested. */
function controlIfPresent({ definition }: LiveGame, control: string): string | undefined {
  return definition.controls.includes(control) ? control : undefined;
}
