import { inArgument, mapValues, own, refuse, show, streamFor, unknownName } from '../core/index.js';
import { type Level, type Spawn, withTerrain } from '../level/index.js';
import { freeSpotNear } from './footprint.js';
import { rebuilt } from './kind-spec.js';
import { MOST_ACTORS } from './rules.js';
import type { StartOptions } from './scene.js';
import { checkedLevel, HERO_TYPE, type SceneSpec } from './scene-spec.js';
import { Setup } from './setup.js';
import { Simulation } from './simulation.js';
import { place } from './spawning.js';

/** Makes a world at tick 0, with the level's actors in it. */
export function startWorld(scene: SceneSpec, options: StartOptions): Simulation {
  const drawn = options.level === undefined ? scene.level : checkedLevel(options.level, `${scene.name} › level`);
  // This also makes a copy, so that changing the level afterwards does not reach into the world.
  const level = withTerrain(drawn, scene.terrain);
  const isTopDown = scene.perspective === 'top-down';
  const seed = inArgument.number(options.seed ?? 1, `${scene.name} › seed`, { integer: true });
  const setup = new Setup(scene, level, seed, options.set ?? {});
  const builds = {
    [HERO_TYPE]: setup.build(scene.hero.name),
    ...mapValues(scene.cast, (kind) => setup.build(kind.name)),
    ...mapValues(inArgument.record(options.spawn ?? {}, `${scene.name} › spawn`), (kind) =>
      setup.build(kind as string),
    ),
  };

  const entries = heroFirst(level).map((spawn) => {
    const where = placeOf(level, spawn);
    const shared =
      own(builds, spawn.type) ??
      refuse(
        'level',
        where,
        unknownName('tile or spawn', spawn.type, ['#', '=', '.', ...Object.keys({ ...scene.terrain, ...builds })]),
      );
    const build = rebuilt(shared, spawn.set, where);
    const { width, height } = build.stats;
    // A spawn stands on the bottom of its tile, which from above is half a tile below the middle.
    const wanted = {
      x: inArgument.number(spawn.x, `${where} › x`),
      y: inArgument.number(spawn.y, `${where} › y`) - (isTopDown ? 0.5 : 0),
    };
    const spot = freeSpotNear(level, isTopDown, wanted, build.stats);
    return spot
      ? { build, ...spot }
      : refuse(
          'level',
          where,
          `the ${build.kind.name} is ${width} wide and ${height} high, and would be inside a wall. Give it more room.`,
        );
  });

  const world = new Simulation(setup);
  if (options.trace) world.trace(options.trace);
  const seen = new Map<string, number>();
  for (const { build, x, y } of entries) {
    // The stream comes from kind and place, not id, so that adding an enemy does not change another's choices.
    const identity = `${build.kind.name} ${x} ${y}`;
    const copies = seen.get(identity) ?? 0;
    seen.set(identity, copies + 1);
    place(world, build, x, y, streamFor(seed, identity, copies));
  }
  world.begin();
  const hasNoEnemy = scene.rules.outcome ? world.runRule('outcome') === 'won' : !world.hasLivingFoe();
  if (hasNoEnemy) {
    const letters = Object.entries(scene.cast).map(([type, kind]) => `${show(type)} (${kind.name})`);
    refuse('level', level.name, `it has no enemy, so it would be won at once. Its letters are ${letters.join(', ')}.`);
  }
  return world;
}

function placeOf(level: Level, { where, x, y }: Spawn): string {
  return `${level.name}, ${where ?? `x ${x}, y ${y}`}`;
}

function heroFirst(level: Level): Spawn[] {
  if (level.spawns.length > MOST_ACTORS)
    refuse('level', level.name, `it has ${level.spawns.length} spawns, and the limit is ${MOST_ACTORS}.`);
  const [hero, second] = level.spawns.filter(({ type }) => type === HERO_TYPE);
  if (!hero) refuse('level', level.name, `it has no hero. Put a "${HERO_TYPE}" where he starts.`);
  if (second)
    refuse('level', placeOf(level, second), `a second hero; the first is at ${placeOf(level, hero)}. Keep one.`);
  return [hero, ...level.spawns.filter((spawn) => spawn !== hero)];
}
