import { getOwn, inArgument, mapValues, refuse, streamFor, unknownName } from '../../core/index.js';
import { type Level, type Point, type Spawn, withTerrain } from '../../level/index.js';
import { placeOfSpawn } from '../../level/internal.js';
import { freeSpotNear } from '../actors/footprint.js';
import { place } from '../actors/spawning.js';
import { type Build, rebuilt } from '../kinds/kind-spec.js';
import { MOST_ACTORS } from '../rules.js';
import type { Simulation } from '../simulation.js';
import { removeExpired } from '../step/tick.js';
import { inLevel } from '../surroundings.js';
import { adopted } from './adoption.js';
import { typeOfKind } from './roles.js';
import { checkedLevel, HERO_TYPE } from './scene-spec.js';

interface Entry extends Point {
  readonly build: Build;
}

interface Plan {
  /** The hero is first. */
  readonly actors: readonly Entry[];
  readonly placeProps: (() => void) | undefined;
}

/** Works out what a level's spawns become, and where. It changes nothing, so a wrong level leaves the world whole. */
export function planCast(world: Simulation, level: Level, recast: Readonly<Record<string, Build>> = {}): Plan {
  const { scene, setup, isTopDown } = world;
  const builds = {
    [HERO_TYPE]: setup.build(scene.hero.name),
    ...mapValues(scene.cast, (kind) => setup.build(kind.name)),
    ...(level.notes && Object.fromEntries(scene.kinds.map(({ name }) => [typeOfKind(name), setup.build(name)]))),
    ...recast,
  };
  const propTypes = scene.physics?.types ?? [];
  const isProp = ({ type }: Spawn): boolean => propTypes.includes(type) && !getOwn(builds, type);
  const letters = ['#', '=', '.', ...Object.keys({ ...scene.terrain, ...builds }), ...propTypes];

  const entryFor = (spawn: Spawn): Entry => {
    const where = placeOfSpawn(level, spawn);
    const shared =
      getOwn(builds, spawn.type) ?? refuse('level', where, unknownName('tile or spawn', spawn.type, letters));
    const build = rebuilt(shared, spawn.set, where);
    const { width, height } = build.stats;
    // A spawn stands on the bottom of its tile, which from above is half a tile below the middle.
    const wanted = {
      x: inArgument.number(spawn.x, `${where} › x`),
      y: inArgument.number(spawn.y, `${where} › y`) - (isTopDown ? 0.5 : 0),
    };
    const spot =
      freeSpotNear(level, isTopDown, wanted, build.stats) ??
      refuse(
        'level',
        where,
        `the ${build.kind.name} is ${width} wide and ${height} high, and would be inside a wall. Give it more room.`,
      );
    return { build, ...spot };
  };
  return {
    actors: heroFirst(level)
      .filter((spawn) => !isProp(spawn))
      .map(entryFor),
    placeProps: world.physics?.prepare(level, level.spawns.filter(isProp)),
  };
}

/** `occasion` keeps the streams of a later level apart from those of the first. */
export function placeCast(world: Simulation, entries: readonly Entry[], ...occasion: number[]): void {
  const seen = new Map<string, number>();
  for (const { build, x, y } of entries) {
    // The stream comes from kind and place, not id, so that adding an enemy does not change another's choices.
    const identity = `${build.kind.name} ${x} ${y}`;
    const copies = seen.get(identity) ?? 0;
    seen.set(identity, copies + 1);
    place(world, build, x, y, streamFor(world.seed, identity, copies, ...occasion));
  }
}

/** A save holds no spawns, so no world may see any. */
export function bare(level: Level): Level {
  return { ...level, spawns: [] };
}

export function changeLevel(world: Simulation, next: Level): void {
  const { notes } = checkedLevel(next, 'changeLevel');
  const level = notes ? adopted(next, world.setup, world.isTopDown) : withTerrain(next, world.scene.terrain);
  const {
    actors: [start, ...others],
    placeProps,
  } = planCast(world, level);
  world.afterTick(() => {
    for (const actor of world.actors.slice(1)) actor.remove();
    removeExpired(world);
    world.surroundings = inLevel(world.surroundings, bare(level));
    placeProps?.();
    world.hero.teleport(start.x, start.y);
    placeCast(world, others, world.tick);
  });
}

function heroFirst(level: Level): Spawn[] {
  if (level.spawns.length > MOST_ACTORS)
    refuse('level', level.name, `it has ${level.spawns.length} spawns, and the limit is ${MOST_ACTORS}.`);
  const [hero, second] = level.spawns.filter(({ type }) => type === HERO_TYPE);
  if (!hero) refuse('level', level.name, `it has no hero. Put a "${HERO_TYPE}" where he starts.`);
  if (second)
    refuse(
      'level',
      placeOfSpawn(level, second),
      `a second hero; the first is at ${placeOfSpawn(level, hero)}. Keep one.`,
    );
  return [hero, ...level.spawns.filter((spawn) => spawn !== hero)];
}
