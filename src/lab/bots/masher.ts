import { distanceBetween, wallAhead } from '../../body/index.js';
import type { World } from '../../world/index.js';
import type { Simulation } from '../../world/internal.js';
import { inputOf, repertoireOf } from '../repertoire.js';
import { Compass } from './compass.js';
import type { Bot } from './index.js';
import { aimIn } from './targets.js';

/** It lets go on one tick in so many, for heroes who attack only on a fresh press. */
const RELEASE_EVERY = 6;
/** Without this it would shiver about the point that it is going to. */
const NEAR_ENOUGH = 0.15;

/** Walks straight in with its attack held. It jumps only at a wall, and never dodges. */
export function masherBot(first: World): Bot {
  const repertoire = repertoireOf(first as Simulation);
  const compass = new Compass(repertoire);
  return (played) => {
    const world = played as Simulation;
    const { hero, scene, tick, isTopDown } = world;
    const destinations = aimIn(world).destinations.toSorted(
      (a, b) => distanceBetween(hero, a) - distanceBetween(hero, b),
    );
    const to = (isTopDown ? compass.aim(world, destinations).nextFrom(hero) : undefined) ?? destinations[0] ?? hero;
    const toward = (gap: number, less: string, more: string): string[] =>
      Math.abs(gap) < NEAR_ENOUGH ? [] : [gap < 0 ? less : more];
    const steering = [
      ...toward(to.x - hero.x, 'left', 'right'),
      ...(isTopDown ? toward(to.y - hero.y, 'up', 'down') : []),
    ];
    const hop = !isTopDown && wallAhead(hero, hero.width) ? repertoire.jump.held : [];
    const buttons = tick % RELEASE_EVERY === RELEASE_EVERY - 1 ? [] : [...repertoire.attacks.slice(0, 1), ...hop];
    return inputOf([...steering.filter((control) => scene.controls.includes(control)), ...buttons]);
  };
}
