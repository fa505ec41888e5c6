import { distanceBetween, wallAhead } from '../../body/index.js';
import { type Coroutine, type GameBot, type Input, type LiveGame, runCoroutine } from '../../game/internal.js';
import type { Actor } from '../../world/index.js';
import { discoverAbilities, type HeroAbilities, inputOf } from '../abilities.js';
import { scaledTicks } from '../ticks.js';
import { DistanceMap } from './compass.js';
import { objectiveOf } from './targets.js';

/** It lets go on one tick in so many, for heroes who attack only on a fresh press. */
const RELEASE_EVERY = 6;
/** Without this it would shiver about the point that it is going to. */
const DEAD_ZONE = 0.15;

/** Walks straight in with its attack held. It jumps only at a wall, and never dodges. */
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
  return (game) => {
    const { hero, tick } = game;
    const isTopDown = game.perspective === 'top-down';
    const destinations = objectiveOf(game).destinations.toSorted(
      (a, b) => distanceBetween(hero, a) - distanceBetween(hero, b),
    );
    const to = (isTopDown ? distanceMap.aim(game, destinations).nextFrom(hero) : undefined) ?? destinations[0] ?? hero;
    const toward = (gap: number, less: string | undefined, more: string | undefined): string[] =>
      Math.abs(gap) < DEAD_ZONE ? [] : [gap < 0 ? less : more].filter((control) => control !== undefined);
    const steering = [
      ...toward(to.x - hero.x, directions.left, directions.right),
      ...(isTopDown
        ? toward(to.y - hero.y, directions.up ?? controlIfPresent(game, 'up'), directions.down ?? controlIfPresent(game, 'down'))
        : []),
    ];
    // Only a world's actor can sense a wall. In another game, a hero who walks and does not move is at one.
    const isAtWall = (): boolean =>
      game.staging ? wallAhead(hero as unknown as Actor, hero.width) : wasWalking && hero.vx === 0;
    const hop = !isTopDown && isAtWall() ? jump.held : [];
    wasWalking = steering.length > 0;
    const every = Math.max(scaledTicks(game, RELEASE_EVERY), 2);
    const buttons = tick % every === every - 1 ? [] : [...(areAttacksGuessed ? attacks : attacks.slice(0, 1)), ...hop];
    return inputOf([...steering, ...buttons]);
  };
}

/** A world can change its perspective after the hero's controls have been tried. */
function controlIfPresent({ definition }: LiveGame, control: string): string | undefined {
  return definition.controls.includes(control) ? control : undefined;
}
