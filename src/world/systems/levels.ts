// Turns a level's spawns into actors and props, and changes a world's tiles.
import { getOwn, inArgument, mapValues, refuse, streamFor, toSeconds, unknownName } from '../../core/index.js';
import type { Level, PatrolRoute, Point, Spawn } from '../../level/index.js';
import { checkedTile, lettersOf, placeOfSpawn } from '../../level/internal.js';
import { MAX_ACTORS } from '../constants.js';
import { type TunedKind, withOwnSettings } from '../definitions/kind.js';
import { checkedRoute } from '../definitions/routes.js';
import { HERO_TYPE, type SceneSpec, spawnTypeOfKind } from '../definitions/scene.js';
import { changeSurroundings, type WorldState } from '../state/state.js';
import { LevelCopy, NO_TILE_CHANGES, type TileChange, withTileChange } from '../state/tile-changes.js';
import { spawn } from './spawning.js';

interface PlannedActor extends Point {
  readonly tunedKind: TunedKind;
  readonly route?: Required<PatrolRoute>;
}

interface SpawnPlan {
  /** The heroes are first. */
  readonly actors: readonly PlannedActor[];
  readonly placeProps: (() => void) | undefined;
}

/** Works out what a level's spawns become, and where. It changes nothing, so a bad level leaves the world as it was. */
export function planSpawns(
  world: WorldState,
  level: Level,
  recast: Readonly<Record<string, TunedKind>> = {},
): SpawnPlan {
  const { scene, setup, motion } = world;
  const kindsByType = {
    ...Object.fromEntries(scene.heroSpawns.map(({ type, kind }) => [type, setup.tunedKind(kind.name)])),
    ...mapValues(scene.cast, (kind) => setup.tunedKind(kind.name)),
    // Only a level from an editor has notes, and only its objects can name any kind of the scene.
    ...(level.notes &&
      Object.fromEntries(scene.kinds.map(({ name }) => [spawnTypeOfKind(name), setup.tunedKind(name)]))),
    ...recast,
  };
  const propTypes = scene.physics?.spawnTypes ?? [];
  const isProp = ({ type }: Spawn): boolean => propTypes.includes(type) && !getOwn(kindsByType, type);
  const letters = [
    '#',
    '=',
    '.',
    ...Object.keys({ ...scene.terrain, ...kindsByType }),
    ...lettersOf(scene.surfaces),
    ...propTypes,
  ];

  const planActor = (each: Spawn): PlannedActor => {
    const place = placeOfSpawn(level, each);
    const shared = getOwn(kindsByType, each.type);
    if (!shared) refuse('level', place, unknownName('tile or spawn', each.type, letters));
    const tunedKind = withOwnSettings(shared, each.set, place);
    const { spec, stats } = tunedKind;
    const x = inArgument.number(each.x, `${place} › x`);
    const y = inArgument.number(each.y, `${place} › y`) - motion.spawnOffset;
    const spot = motion.freeSpotNear(level, { x, y }, stats);
    const route = each.route === undefined ? undefined : checkedRoute(each.route, inArgument, `${place} › route`);
    if (spot) return { tunedKind, route, ...spot };
    const size = `the ${spec.name} is ${stats.width} wide and ${stats.height} high`;
    return refuse('level', place, `${size}, and would be inside a wall. Give it more room.`);
  };
  const actors = withHeroesFirst(level, scene).flatMap((each) => (isProp(each) ? [] : planActor(each)));
  return { actors, placeProps: world.physics?.prepare(level, level.spawns.filter(isProp)) };
}

/** `salt` keeps the random streams of a later level's actors apart from those of the first level's. */
export function spawnAll(world: WorldState, actors: readonly PlannedActor[], ...salt: number[]): void {
  const counts = new Map<string, number>();
  for (const actor of actors)
    spawn(world, actor.tunedKind, actor, spawnStream(world, actor, counts, ...salt), actor.route);
}

/**
 * An actor's random stream comes from its kind and place, and not its id, so that adding an enemy changes no other's choices.
 *
 * @param counts How many actors of each kind have begun at each place. This one is added to it.
 */
export function spawnStream(
  { setup }: WorldState,
  { tunedKind, x, y }: PlannedActor,
  counts: Map<string, number>,
  ...salt: number[]
): number {
  const identity = `${tunedKind.spec.name} ${x} ${y}`;
  const count = counts.get(identity) ?? 0;
  counts.set(identity, count + 1);
  return streamFor(setup.seed, identity, count, ...salt);
}

/** A save holds no spawns, so a world's level must have none either. */
export function withoutSpawns(level: Level): Level {
  return { ...level, spawns: [] };
}

export function enterLevel(world: WorldState, level: Level): void {
  changeSurroundings(world, { enteredLevel: level, tileChanges: NO_TILE_CHANGES, platformTime: 0 });
  updateLevel(world);
}

export function setTiles(world: WorldState, changes: readonly TileChange[]): void {
  const { level } = world;
  let { tileChanges } = world.surroundings;
  for (const [column, row, name] of changes) {
    const tile = checkedTile(level, column, row, name);
    tileChanges = withTileChange(tileChanges, level, row * level.width + column, tile);
  }
  changeSurroundings(world, { tileChanges });
  updateLevel(world);
}

/** Brings `world.level` up to date with the world's setup and surroundings. */
export function updateLevel(world: WorldState): void {
  const { enteredLevel: original = world.setup.level, tileChanges, platformTime } = world.surroundings;
  if (tileChanges.count === 0 && !original.platforms) {
    world.level = original;
    return;
  }
  // Snapshots and other worlds share the original, so it is never written to.
  if (world.levelCopy?.original !== original) world.levelCopy = new LevelCopy(original);
  world.level = world.levelCopy.apply(tileChanges);
  if (original.platforms) world.level.time = toSeconds(platformTime);
}

function withHeroesFirst(level: Level, { heroSpawns }: SceneSpec): Spawn[] {
  if (level.spawns.length > MAX_ACTORS)
    refuse('level', level.name, `it has ${level.spawns.length} spawns, and the limit is ${MAX_ACTORS}.`);
  const heroes: Spawn[] = [];
  for (const { type } of heroSpawns) {
    const [hero, second] = level.spawns.filter((each) => each.type === type);
    if (!hero && type === HERO_TYPE)
      refuse(
        'level',
        level.name,
        `it has no hero. Put a "${HERO_TYPE}" where he starts. With --level, --place enemy adds him and an enemy.`,
      );
    if (second) {
      const problem = `a second hero; the first is at ${placeOfSpawn(level, hero)}. Keep one.`;
      refuse('level', placeOfSpawn(level, second), `${problem} For co-op, give each hero a letter in "otherHeroes".`);
    }
    heroes.push(hero ?? { type, x: heroes[0].x, y: heroes[0].y, where: heroes[0].where });
  }
  return [...heroes, ...level.spawns.filter((each) => !heroes.includes(each))];
}
