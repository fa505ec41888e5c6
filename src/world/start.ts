import {
  checkOverrides,
  inArgument,
  mapValues,
  RandomStream,
  refuse,
  show,
  streamFor,
  valuesOf,
} from '../core/index.js';
import { withTerrain } from '../level/index.js';
import { bare, placeCast, planCast } from './casting.js';
import type { StartOptions } from './scene.js';
import { checkedLevel, type SceneSpec } from './scene-spec.js';
import { Setup } from './setup.js';
import { Simulation } from './simulation.js';

/** Makes a world at tick 0, with the level's actors in it. */
export function startWorld(scene: SceneSpec, options: StartOptions): Simulation {
  const seed = inArgument.number(options.seed ?? 1, `${scene.name} › seed`, { integer: true });
  const overrides = checkOverrides(scene.allTunables, options.set ?? {}, scene.name);
  const drawn =
    options.level === undefined
      ? scene.levelFor({
          seed,
          tuning: valuesOf(scene.ownTunables, overrides),
          random: new RandomStream(streamFor(seed, 'level')),
        })
      : checkedLevel(options.level, `${scene.name} › level`);
  // This also makes a copy, so that changing the level afterwards does not reach into the world.
  const level = withTerrain(drawn, scene.terrain);
  const world = new Simulation(new Setup(scene, bare(level), seed, overrides));
  const recast = mapValues(inArgument.record(options.spawn ?? {}, `${scene.name} › spawn`), (kind) =>
    world.setup.build(kind as string),
  );
  const { actors, placeProps } = planCast(world, level, recast);

  if (options.trace) world.trace(options.trace);
  placeProps?.();
  placeCast(world, actors);
  world.begin();
  const hasNoEnemy = scene.rules.outcome ? world.runRule('outcome') === 'won' : !world.hasLivingFoe();
  if (hasNoEnemy) {
    const letters = Object.entries(scene.cast).map(([type, kind]) => `${show(type)} (${kind.name})`);
    refuse('level', level.name, `it has no enemy, so it would be won at once. Its letters are ${letters.join(', ')}.`);
  }
  return world;
}
