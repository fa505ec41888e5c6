// Sorts a draft's objects before its tiles are painted: it finds the moving platforms, takes out the lines that are
// paths, and gives each other object its patrol route.

import { refuse } from '../core/index.js';
import type { MovingPlatform, Point } from '../level/index.js';
import { hasEnemyWord, isEnemyName, isHeroName, labelOfSpawn, lettersIn, MAX_PLATFORMS } from '../level/internal.js';
import type { TileClassifier } from './conventions.js';
import type { Draft, DraftObject } from './draft.js';
import { EXACT } from './labels.js';
import type { Budget } from './limits.js';
import { platformFor, platformSortOf } from './moving-platforms.js';
import { distancesOf } from './object-distances.js';
import { isOnlyMarker, isPathKey, middleOf, type ObjectPath, PathFinder } from './object-paths.js';
import { PropertyReader, saysLoop } from './object-properties.js';
import { aliasesFrom, isName } from './spawns.js';
import { liftStampedActors } from './stamped-actors.js';

export interface SortedObjects {
  /** The draft, with only the objects that become walls or spawns. */
  readonly draft: Draft;
  readonly platforms: readonly MovingPlatform[];
  /** Where the object of each platform is in the file. */
  readonly platformObjects: readonly string[];
  /** For each listed layer, how many of its tiles became objects. */
  readonly liftedTiles: readonly number[];
}

export function sortObjects(draft: Draft, place: string, classifier: TileClassifier, budget: Budget): SortedObjects {
  const spend = (count: number): void => budget.spend('properties and points', count, place);
  const lifted = liftStampedActors(draft, classifier, budget);
  const objects = [...draft.objects, ...lifted.flatMap((each) => each.objects)].map(withAliases);
  for (const { layer } of objects) spend(layer.labels.length + Object.keys(layer.properties).length);
  const finder = new PathFinder({ ...draft, objects }, spend);
  const sorts = new Map(objects.map((object) => [object, platformSortOf(object)]));
  const paths = new Map<DraftObject, ObjectPath | undefined>();
  const waypoints = new Set(objects.flatMap((object) => finder.nextAfter(object) ?? []));
  for (const object of objects) {
    const sort = sorts.get(object);
    if (!sort && isOnlyMarker(object) && (waypoints.has(object) || !isLoneActor(object))) continue;
    const wantsNearby = sort ? sort === 'moving' : !object.line && labelOfSpawn(object) !== '';
    paths.set(object, finder.statedPathOf(object) ?? (wantsNearby ? finder.pathBeside(object) : undefined));
  }
  // A line stays in the map if only something like a door refers to it, as the line may be a wall.
  const isFollowed = (object: DraftObject, { properties }: ObjectPath): boolean =>
    sorts.get(object) !== undefined || properties.some(isPathKey) || isEnemy(object);
  const followed = new Set(
    [...paths].flatMap(([object, path]) => (path && isFollowed(object, path) ? path.sources : [])),
  );

  const platforms: MovingPlatform[] = [];
  const platformObjects: string[] = [];
  const others: DraftObject[] = [];
  for (const object of objects) {
    if (followed.has(object)) continue;
    const [sort, path] = [sorts.get(object), paths.get(object)];
    // Among the colliders, a lift that goes nowhere is a wall like the rest.
    const isCollider = sort && !object.line && classifier.labels.ofLayer(object.layer).solid;
    const platform = sort && platformFor(object, isCollider ? 'plain' : sort, path, draft);
    if (!platform) {
      others.push(withRoute(object, path, draft));
      continue;
    }
    // The object stays a spawn, so that a scene can cast it, unless `toTiledMap` wrote it for a platform.
    if (!(EXACT in object.properties)) others.push({ ...object, isPlatform: true });
    platformObjects.push(object.where);
    if (platforms.push(platform) > MAX_PLATFORMS)
      refuse('level', place, `it has over ${MAX_PLATFORMS} moving platforms, which is the limit.`);
  }
  return {
    draft: { ...draft, objects: others, layers: lifted.map(({ layer }) => layer) },
    ...{ platforms, platformObjects },
    liftedTiles: lifted.flatMap((each) => (each.layer.isListed ? each.objects.length : [])),
  };
}

function withAliases(object: DraftObject): DraftObject {
  const aliases = new Set([...aliasesFrom(object.properties), ...(object.aliases ?? [])]);
  for (const known of [object.type, object.name]) aliases.delete(known);
  return { ...object, aliases: [...aliases].filter(isName) };
}

/** A point with a name and no type can be an actor, although it can also be a waypoint. */
function isLoneActor({ line, name, layer }: DraftObject): boolean {
  return !line && ![name, layer.name].some((label) => /(?<!spawn)point|node|path|route/.test(lettersIn(label)));
}

function isEnemy({ type, name, aliases = [], layer }: DraftObject): boolean {
  return [type, name, ...aliases, layer.name].some(hasEnemyWord);
}

/** Gives an object its route. An object that is a line stands at the line's first point. */
function withRoute(object: DraftObject, path: ObjectPath | undefined, draft: Draft): DraftObject {
  const isActor = [object.type, object.name].some((label) => isEnemyName(label) || isHeroName(label));
  const marked: DraftObject = isActor ? { ...object, form: 'marker' } : object;
  if (!path && !object.line && Object.keys(object.properties).length === 0) return marked;

  const reader = new PropertyReader(object.properties);
  const start = middleOf(object);
  const routed = (points: readonly Point[], isClosed: boolean, guess?: string): DraftObject => {
    const loop = saysLoop(reader) ?? isClosed;
    const properties = [...(path?.properties ?? []), ...reader.used];
    const routeSource = properties.length > 0 || guess ? { properties, ...(guess && { guess }) } : undefined;
    return { ...marked, route: { points, loop }, routeSource };
  };
  if (path) {
    const points = path.beginsAtObject ? [start, ...path.points] : path.points;
    return routed(points, path.isClosed, path.guess && `its route is ${path.guess}.`);
  }
  const { line, width, height } = object;
  // A small polygon is the object's outline, and not a way to walk.
  if (line && (!line.isClosed || width > 2 * draft.tileSize.width || height > 2 * draft.tileSize.height))
    return { ...routed(line.points, line.isClosed), position: line.points[0], standsAtPosition: true };
  const distances = distancesOf(object, reader, draft, 'actor');
  if (!distances) return marked;
  const ends = distances.moves.map(({ x, y }) => ({ x: start.x + x, y: start.y + y }));
  return routed(
    distances.startsBetween ? ends : [start, ...ends],
    false,
    `for its route, foekit took ${distances.assumption}.`,
  );
}
