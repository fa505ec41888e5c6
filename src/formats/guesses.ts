// Guesses what is solid in a map that does not say, and tells the user about each guess.

import { show } from '../core/index.js';
import { type Point, Tile } from '../level/index.js';
import { hasEnemyWord, hasMonsterWord, isHeroName, normalizeName } from '../level/internal.js';
import { flagFor, isPainted, type Material } from './conventions.js';
import type { DraftObject } from './draft.js';
import {
  CREATURE_LAYER,
  GROUND,
  GROUND_LAYER,
  hasWord,
  isOnly,
  isOpenLayerName,
  isOpenValueName,
  isSortOf,
  MAIN_LAYER,
  PLATFORM,
  SLOPE,
  WALKED_ON,
  WALL,
} from './names.js';
import { type ClassifiedLayer, forTilesIn, isWall, maySlope, type UsedTile } from './tile-layers.js';
import type { AssemblyContext } from './wall-objects.js';

export interface ClassifiedObject {
  readonly object: DraftObject;
  /** A guess may replace this before the object is painted. */
  material: Material;
}

export interface ClassifiedMap {
  readonly layers: readonly ClassifiedLayer[];
  readonly objects: readonly ClassifiedObject[];
}

type Sort = 'wall' | 'ground' | 'platform';
type Member = UsedTile | ClassifiedObject;

/** The tiles and objects that share a name which suggests that they are solid. */
interface Candidate {
  readonly about: 'layer' | 'shape' | 'object';
  readonly name: string;
  readonly sort: Sort;
  readonly members: Member[];
}

const MAX_NAMES_IN_NOTE = 5;
const MAX_VALUES_IN_NOTE = 32;
const MAX_PLACES = 64;
/** A layer may hold walls that were missed if it has over this many tiles, and `MANY_MORE` times as many as are solid. */
const FEWEST_WALLS = 16;
const MANY_MORE = 4;
/** Whatever covers more of a map than this is its backdrop, or the floor of a map that is seen from above. */
const MOST_COVERED = 0.9;

/** Returns places that must be in the open, in pixels: the hero's, or else those of the first actors and items. */
export function openPlaces({ objects }: ClassifiedMap, { canvas }: AssemblyContext): Point[] {
  const { width, height } = canvas.tileSize;
  const things = objects
    .filter(({ object, material }) => !isPainted(material) && !object.isPlatform)
    .map(({ object }) => object)
    .filter((object) => object.width <= 4 * width && object.height <= 4 * height && !object.outlines)
    .filter(({ type, name, form }) => (type || name ? !sortOfName(type || name, GROUND) : form === 'marker'));
  const heroes = things.filter(({ type, name }) =>
    [type, name].some((each) => /^(player|hero)/.test(normalizeName(each))),
  );
  return placesOf(heroes.length > 0 ? heroes : things.length > 1 ? things : [], height);
}

function placesOf(objects: readonly DraftObject[], tileHeight: number): Point[] {
  // A point is often put on the very edge of the ground, or a little into it.
  return objects.slice(0, MAX_PLACES).map((each) => ({
    x: each.x + each.width / 2,
    y: each.y + each.height / 2 - (each.height === 0 ? tileHeight / 3 : 0),
  }));
}

function isActor({ type, name }: DraftObject): boolean {
  return [isHeroName, hasEnemyWord, hasMonsterWord].some((test) => test(type || name));
}

/**
 * Makes guesses where nothing more definite is found. It returns the names that look solid, but that were not taken as
 * solid because the map says what is.
 */
export function guessWalls(map: ClassifiedMap, context: AssemblyContext): Candidate[] {
  const { classifier, notes } = context;
  if (classifier.rules.solid) return [];
  openIntGridFloors(map, context);
  guessIntGridPlatforms(map, context);
  notePresumedValues(map, context);
  const named = candidatesIn(map, context);
  const candidates = withoutFloors(named, map, context);
  const isDefinite = (member: Member): boolean =>
    member.material.kind === 'solid' && !('facts' in member ? maySlope(member) : member.material.slope);
  if (membersOf(map).some(isDefinite)) {
    // Beside a layer of collisions, one that is called `walls` or `floor` is only their picture.
    const hasCollisionLayer = [...map.layers, ...map.objects.map(({ object }) => object)].some(
      ({ layer }) => classifier.labels.ofLayer(layer).solid,
    );
    return candidates.filter(({ about, sort }) => about === 'layer' && (sort === 'platform' || !hasCollisionLayer));
  }

  for (const { about, name } of named.filter((each) => each.sort === 'wall' && !candidates.includes(each))) {
    const text = "it covers the map's actors or nearly all of the map, so it was taken as a backdrop.";
    notes.add(about, name, `${text} If it is solid, give ${flagFor('solid', name)}, and --solid for the rest.`);
  }
  const hasWalls = candidates.some(({ sort }) => sort !== 'platform');
  const hasGround = candidates.some(({ sort }) => sort === 'ground');
  const hasOneWay = classifier.rules.oneWay || membersOf(map).some(({ material }) => material.kind === 'oneWay');
  for (const { about, name, sort, members } of candidates) {
    const kind = sort === 'platform' && hasWalls && hasGround && !hasOneWay ? 'oneWay' : 'solid';
    for (const member of members) member.material = { kind, isPresumed: true };
    const advice = `If that is wrong, give ${flagFor('empty', name)}, or say what is solid with --solid NAME.`;
    notes.add(about, name, `it was taken as ${kind === 'solid' ? kind : 'one-way'} because of its name. ${advice}`);
  }
  return [];
}

function membersOf({ layers, objects }: ClassifiedMap): Member[] {
  return [...layers.flatMap(({ used }) => [...used.values()]), ...objects];
}

function sortOfName(name: string, ground: RegExp): Sort | undefined {
  if (isOnly(name, ground, WALL, PLATFORM, MAIN_LAYER, SLOPE)) return 'ground';
  if (isOnly(name, WALL, PLATFORM, MAIN_LAYER, GROUND, /^invisible$/)) return 'wall';
  return isOnly(name, PLATFORM, MAIN_LAYER) ? 'platform' : undefined;
}

function candidatesIn({ layers, objects }: ClassifiedMap, { classifier }: AssemblyContext): Candidate[] {
  const found = new Map<string, Candidate | undefined>();
  const add = (member: Member, about: Candidate['about'], name: string): boolean => {
    const key = `${about} ${name}`;
    if (!found.has(key)) {
      const sort = sortOfName(name, about === 'shape' ? GROUND : GROUND_LAYER);
      found.set(key, sort && { about, name, sort, members: [] });
    }
    return found.get(key)?.members.push(member) !== undefined;
  };
  for (const { layer, used } of layers) {
    const { names, isScenery } = classifier.labels.ofLayer(layer);
    if (isScenery || layer.hasParallax || layer.intGrid) continue;
    for (const tile of used.values()) {
      if (tile.material.kind !== 'unknown' || isOpenValueName(tile.material.terrain?.name ?? tile.facts.type)) continue;
      if (!names.toReversed().some((name) => add(tile, 'layer', name)))
        classifier.labels.ofTile(tile.facts, layer).names.some((name) => add(tile, 'shape', name));
    }
  }
  // In a layer that also holds actors, an object with a name is a wall only if that name says so.
  const undecided = objects.filter(({ material }) => material.kind === 'unknown');
  const actors = undecided.length === 0 ? [] : objects.filter(({ object }) => isActor(object));
  const mixed = new Set(actors.map(({ object }) => object.layer));
  for (const each of undecided) {
    const { type, name, layer } = each.object;
    if (add(each, 'object', type || name) || type !== '') continue;
    if (name !== '' && mixed.has(layer)) continue;
    classifier.labels.ofLayer(layer).names.some((label) => add(each, 'layer', label));
  }
  return [...found.values()].filter((each) => each !== undefined);
}

/** Visits each cell that some tiles and objects cover. An object counts as its whole box. */
function forCellsOf(
  members: ReadonlySet<Member>,
  { layers, objects }: ClassifiedMap,
  { canvas }: AssemblyContext,
  visit: (index: number, member: Member) => void,
): void {
  for (const { layer, used } of layers) {
    if (![...used.values()].some((tile) => members.has(tile))) continue;
    forTilesIn(layer, false, (id, left, top) => {
      const tile = used.get(id) as UsedTile;
      if (members.has(tile)) canvas.forCellsNear(left, top, layer.cell, (index) => visit(index, tile));
    });
  }
  for (const each of objects) {
    const { object } = each;
    if (!members.has(each) || object.form !== 'box') continue;
    canvas.spend(canvas.cellsUnder(object) / 20);
    canvas.forCellsNear(object.x, object.y, object, (index) => visit(index, each));
  }
}

function cellsAt(places: readonly Point[], { canvas }: AssemblyContext): number[] {
  const cells = places
    .map((place) => canvas.inTiles(place))
    .map(({ x, y }) => canvas.indexOf(Math.floor(x), Math.floor(y)));
  return cells.filter((index) => index >= 0);
}

/**
 * Leaves out what is a backdrop, or the floor of a map that is seen from above. The actors stand inside such a floor,
 * and not on top of it or sunk in its top row. With no actors to go by, ground is a floor if walls lie along more of its top than air does.
 */
function withoutFloors(candidates: readonly Candidate[], map: ClassifiedMap, context: AssemblyContext): Candidate[] {
  if (candidates.length === 0) return [];
  const { width, tiles } = context.canvas;
  const BITS = { wall: 1, ground: 2, platform: 4 } as const;
  const bitOf = new Map(candidates.flatMap(({ members, sort }) => members.map((each) => [each, BITS[sort]] as const)));
  const covered = new Uint8Array(tiles.length);
  forCellsOf(new Set(bitOf.keys()), map, context, (index, member) => {
    covered[index] |= bitOf.get(member) as number;
  });
  const places = cellsAt(openPlaces(map, context), context);
  const actorObjects = map.objects.flatMap(({ object }) => (isActor(object) ? object : []));
  const actors = cellsAt(placesOf(actorObjects, context.canvas.tileSize.height), context);
  const isFloor = (sort: Sort): boolean => {
    const bit = BITS[sort];
    const isInside = (index: number): boolean => (covered[index] & bit) !== 0 && covered[index - width] > 0;
    let [cells, underAir, underWalls] = [0, 0, 0];
    for (let i = 0; i < covered.length; i++) {
      if (!(covered[i] & bit)) continue;
      cells++;
      if (covered[i - width] === 0) underAir += Number(covered[i] === bit);
      else if (covered[i] === bit && covered[i - width] & BITS.wall) underWalls++;
    }
    if (cells > MOST_COVERED * covered.length) return true;
    // A wall behind one part of a platformer has enemies in front of it, even if the hero starts elsewhere.
    const isStoodOn = (index: number): boolean =>
      (covered[index + width] & BITS.ground) !== 0 && !(covered[index] & BITS.ground);
    const hasActorInFront = sort === 'wall' && actors.some((index) => isInside(index) && isStoodOn(index));
    if (hasActorInFront && !isFloor('ground')) return true;
    if (places.length > 0) return places.filter(isInside).length > places.length / 2;
    return sort === 'ground' && underWalls > underAir;
  };
  const floors = (['wall', 'ground', 'platform'] as const).filter(isFloor);
  return candidates.filter(({ sort }) => !floors.includes(sort));
}

/** Opens the IntGrid values such as `floor` and `grass` that the actors stand inside, if other values are walls. */
function openIntGridFloors(map: ClassifiedMap, context: AssemblyContext): void {
  const solids = membersOf(map).filter(({ material }) => material.kind === 'solid');
  const likely = solids.filter(
    (each) => each.material.isPresumed && 'facts' in each && isSortOf(each.facts.type, WALKED_ON),
  );
  if (likely.length === 0) return;
  const places = new Set(cellsAt(openPlaces(map, context), context));
  const { width } = context.canvas;
  const near = new Map<number, Member>();
  forCellsOf(new Set(solids), map, context, (index, member) => {
    if (places.has(index) || places.has(index + width)) near.set(index, member);
  });
  // An actor with air above its cell has only sunk into the ground of a platformer.
  const inside = [...places].flatMap((index) => (near.has(index - width) ? (near.get(index) ?? []) : []));
  const found = inside.filter((member) => likely.includes(member));
  const floors = new Set(found as UsedTile[]);
  if (found.length * 2 <= places.size || floors.size === solids.length) return;
  for (const tile of floors) {
    const { type } = tile.facts;
    const text = `the map's actors stand inside it, so it was taken as the floor of a map that is seen from above.`;
    tile.material = { kind: 'empty', terrain: { name: type }, remark: [type, `${text} If not, name it with --solid.`] };
  }
}

/**
 * Among the colliders, a `platform` that is at most half a tile thick is nearly always one to jump up through. So is one
 * that is a tile thick, if that is its type and the walls need no type.
 */
export function guessOneWayObjects({ objects }: ClassifiedMap, { canvas, classifier, notes }: AssemblyContext): void {
  if (classifier.rules.oneWay) return;
  const solids = objects.filter(({ material }) => material.kind === 'solid');
  const withPlainWalls = new Set(
    solids.flatMap(({ object }) => (object.type + object.name === '' ? object.layer : [])),
  );
  for (const each of solids) {
    const { type, name, height, layer } = each.object;
    const label = type || name;
    const thickest = canvas.tileSize.height / (type !== '' && withPlainWalls.has(layer) ? 1 : 2);
    if (height > thickest || !isOnly(label, PLATFORM) || classifier.isRuled(label)) continue;
    const text = 'it is thin, so it was taken as one-way. If it is solid, give --one-way none.';
    each.material = { kind: 'oneWay', slope: each.material.slope };
    notes.add('object', label, text);
  }
}

/** An IntGrid that has a value for platforms beside those for its walls nearly always means one-way platforms. */
function guessIntGridPlatforms(map: ClassifiedMap, { classifier }: AssemblyContext): void {
  const members = membersOf(map);
  if (classifier.rules.oneWay || members.some(({ material }) => material.kind === 'oneWay')) return;
  const solids = members.filter(({ material }) => material.kind === 'solid');
  const platforms = solids.filter(
    (each): each is UsedTile =>
      'facts' in each && each.material.isPresumed === true && isOnly(each.facts.type, /^platforms?$/),
  );
  if (platforms.length === solids.length) return;
  const text = 'it was taken as one-way because of its name. If it is solid, give --one-way none.';
  for (const tile of platforms) tile.material = { kind: 'oneWay', remark: [tile.facts.type, text] };
}

function notePresumedValues({ layers }: ClassifiedMap, { notes }: AssemblyContext): void {
  for (const { layer, used } of layers) {
    const values = [...used.values()].filter(({ material }) => material.isPresumed).sort((a, b) => a.id - b.id);
    if (values.length === 0) continue;
    const names = values.map(({ id, facts }) => (facts.type ? `${id} (${show(facts.type)})` : String(id)));
    const subject = `${values.length > 1 ? 'values' : 'value'} ${listed(names, MAX_VALUES_IN_NOTE)}`;
    const { id, facts } = values[values.length - 1];
    const advice = `Change one with a flag such as ${flagFor('empty', facts.type || String(id))}, --one-way, --ladder or --hazard.`;
    notes.add('layer', layer.name, `its ${subject} ${values.length > 1 ? 'were' : 'was'} taken as solid. ${advice}`);
  }
}

function listed(items: readonly string[], most: number): string {
  const all = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return all.length > 1 ? `${all.slice(0, -1).join(', ')} and ${all.at(-1)}` : all[0];
}

/** Points out each layer that is named like walls, but that is mostly open in the finished level. */
export function noteUnusedLayers(unused: readonly Candidate[], map: ClassifiedMap, context: AssemblyContext): void {
  const { canvas, notes } = context;
  const hasWalls = map.layers.filter(({ used }) => [...used.values()].some(({ material }) => isWall(material)));
  // In LDtk, the layers that are not listed are the art that is drawn over the IntGrids.
  const art = map.layers.filter(({ layer }) => !layer.isListed);
  const decided = new Set<Member>([...hasWalls, ...art].flatMap(({ used }) => [...used.values()]));
  const owners = new Map(unused.flatMap((each) => each.members.map((member) => [member, each] as const)));
  const openMinusSolid = new Map<Candidate, number>();
  forCellsOf(new Set([...owners.keys()].filter((member) => !decided.has(member))), map, context, (index, member) => {
    const owner = owners.get(member) as Candidate;
    const isOpen = !canvas.hasWall(index) && canvas.tiles[index] === 0;
    openMinusSolid.set(owner, (openMinusSolid.get(owner) ?? 0) + (isOpen ? 1 : -1));
  });
  for (const [{ name, sort }, balance] of openMinusSolid) {
    const flag = sort === 'platform' ? flagFor('oneWay', name) : `${flagFor('solid', name)}, and --solid for the rest`;
    if (balance > 0)
      notes.add(
        'layer',
        name,
        `it was left open, as other things in the map are marked as solid. If that is wrong, give ${flag}.`,
      );
  }
}

/** Tells the user if nothing or almost nothing is solid, and which layers are the most likely to be. */
export function noteLittleSolid(map: ClassifiedMap, context: AssemblyContext): void {
  const { notes, canvas, classifier } = context;
  const solid = canvas.tiles.reduce((count, tile) => count + Number(tile === Tile.solid), 0);
  if (solid === 0) {
    const flags = likelySolidFlags(map, context);
    const advice = 'Name a layer "collision", or say what is solid with the option "solid"';
    notes.add('level', '', `nothing solid was found. ${advice}${flags ? `. Try ${flags}.` : ' (--solid NAME).'}`);
  } else if (solid < canvas.width / 2 && !classifier.rules.solid) {
    const undecided = ({ used }: ClassifiedLayer): number =>
      [...used.values()].reduce((sum, { material, count }) => sum + (material.kind === 'unknown' ? count : 0), 0);
    const layers = map.layers.filter((layer) => undecided(layer) > Math.max(MANY_MORE * solid, FEWEST_WALLS));
    const flags = likelySolidFlags({ layers, objects: [] }, context);
    const advice = `If the walls are drawn as tiles, try ${flags}, or give their numbers with --solid.`;
    if (flags) notes.add('level', '', `only ${solid} of its tiles ${solid > 1 ? 'are' : 'is'} solid. ${advice}`);
  }
}

/** Lists the flags for the layers that are the most likely to be solid. */
function likelySolidFlags({ layers, objects }: ClassifiedMap, { canvas }: AssemblyContext): string {
  const shapes = objects.filter(({ object }) => object.form !== 'marker' && object.type + object.name === '');
  const isFull = new Set(layers.flatMap(({ layer, filled }) => (filled >= canvas.tiles.length ? layer.name : [])));
  const rankOf = (name: string): number => {
    const own = name.slice(name.lastIndexOf('/') + 1);
    if (isOpenLayerName(own) || hasWord(own, CREATURE_LAYER) || isFull.has(name)) return 3;
    return sortOfName(own, GROUND) ? 0 : isOnly(own, MAIN_LAYER) ? 1 : 2;
  };
  const all = [...layers.filter(({ filled }) => filled > 0), ...shapes.map(({ object }) => object)];
  const ranked = [...new Set(all.map(({ layer }) => layer.name))]
    .filter(Boolean)
    .map((name) => ({ name, rank: rankOf(name) }))
    .sort((a, b) => a.rank - b.rank);
  const likely = ranked.filter(({ rank }) => rank < 3 || ranked[0].rank === 3).slice(0, MAX_NAMES_IN_NOTE);
  return likely.map(({ name }) => flagFor('solid', name)).join(' or ');
}
