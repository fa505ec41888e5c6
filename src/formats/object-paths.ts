// Finds the path that a map gives to an object: a line, a chain of points, or the object's own point fields.

import type { Point } from '../level/index.js';
import {
  hasEnemyWord,
  hasRouteWord,
  isEnemyName,
  isHeroName,
  lettersIn,
  normalizeName,
  wordsIn,
} from '../level/internal.js';
import type { Area, Draft, DraftObject } from './draft.js';
import { isName } from './spawns.js';

/** A path in the editor's pixels. */
export interface ObjectPath {
  readonly points: readonly Point[];
  readonly isClosed: boolean;
  /** Whether the points are only places to go to, so that the path begins at the object itself. */
  readonly beginsAtObject: boolean;
  /** The object's properties that gave the path. */
  readonly properties: readonly string[];
  /** The other objects that draw the path. */
  readonly sources: readonly DraftObject[];
  /** Why the path was taken to be this object's, if the map does not say so outright. */
  readonly guess?: string;
}

const DESTINATION = /^(to|end|target|dest|destination|goal|next|moveto|endpos|endposition|targetpos|targetposition)s?$/;
/** These point fields say where something appears or aims, and not where it goes. */
const OTHER_PLACE = /^(spawn|respawn|aim|look|teleport|exit|camera|drop|attack|shoot|fire)$/;
const MAX_SEARCH_SIDE = 32;

export function middleOf({ x, y, width, height }: Area): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Returns the line along the middle of a rectangle, the long way. */
export function lineThrough(area: Area): Point[] {
  const { x, y } = middleOf(area);
  const { width, height } = area;
  return [0, 1].map((end) => (width >= height ? { x: area.x + end * width, y } : { x, y: area.y + end * height }));
}

export function isPathKey(key: string): boolean {
  return hasRouteWord(key) || DESTINATION.test(lettersIn(key));
}

function isNamedForRoutes({ type, name, layer }: DraftObject): boolean {
  const isNamed = (label: string): boolean => hasRouteWord(label) && !/spawn|start/.test(lettersIn(label));
  return [type, name].some(isNamed) || (type === '' && layer.labels.concat(layer.name).some(isNamed));
}

/** Whether an object is there only to mark a place, so that nothing is lost if it becomes part of a path. */
export function isOnlyMarker(object: DraftObject): boolean {
  const { type, name, line, width, height } = object;
  if ([type, name].some((label) => isEnemyName(label) || isHeroName(label))) return false;
  return line !== undefined || isNamedForRoutes(object) || (type === '' && width * height === 0);
}

export class PathFinder {
  private readonly byId = new Map<string, DraftObject>();
  private readonly markersByName = new Map<string, DraftObject>();
  /** By an object's id, the line that has a property which refers to that object. */
  private readonly linesByOwner = new Map<string, DraftObject>();
  /** By the tile in which it begins or ends, each line that is named for routes, or that has no name and is among the enemies. */
  private readonly linesByEnd = new Map<string, DraftObject>();

  /** @param spend Counts the points that are visited, and refuses a map that has too many. */
  constructor(
    private readonly draft: Draft,
    private readonly spend: (count: number) => void,
  ) {
    for (const object of draft.objects.toReversed()) {
      const { id, name, line, references } = object;
      if (id !== undefined) this.byId.set(id, object);
      if (!isOnlyMarker(object)) continue;
      if (name !== '') this.markersByName.set(normalizeName(name), object);
      if (!line) continue;
      for (const owner of [...(references?.values() ?? [])].flat()) this.linesByOwner.set(owner, object);
      if (isNamedForRoutes(object) || (object.type + name === '' && hasEnemyWord(object.layer.name)))
        for (const end of [line.points[0], line.points.at(-1) as Point]) this.linesByEnd.set(this.tileOf(end), object);
    }
  }

  /** Returns the path that an object's fields or properties give it, or that another object's name ties to it. */
  statedPathOf(object: DraftObject): ObjectPath | undefined {
    const path = fromPointFields(object) ?? this.fromProperties(object) ?? this.fromOtherObject(object);
    this.spend(path?.points.length ?? 0);
    return path;
  }

  /** Returns a line that looks like a route, and that begins or ends within a tile of an object. */
  pathBeside(object: DraftObject): ObjectPath | undefined {
    const { width, height } = this.draft.tileSize;
    const [columns, rows] = [Math.ceil(object.width / width) + 3, Math.ceil(object.height / height) + 3];
    if (this.linesByEnd.size === 0 || Math.max(columns, rows) > MAX_SEARCH_SIDE) return undefined;
    this.spend(columns * rows);
    const middle = middleOf(object);
    let best: { line: DraftObject; distance: number } | undefined;
    for (let i = 0; i < columns * rows; i++) {
      const at = { x: object.x + ((i % columns) - 1) * width, y: object.y + (Math.floor(i / columns) - 1) * height };
      const line = this.linesByEnd.get(this.tileOf(at));
      const distance = Math.abs(at.x - middle.x) + Math.abs(at.y - middle.y);
      if (line && line !== object && !(best && best.distance <= distance)) best = { line, distance };
    }
    this.spend(best?.line.line?.points.length ?? 0);
    return best && { ...this.through([best.line], []), guess: 'the line that begins beside it' };
  }

  private tileOf({ x, y }: Point): string {
    const { width, height } = this.draft.tileSize;
    return `${Math.floor(x / width)} ${Math.floor(y / height)}`;
  }

  /** Any property can refer to a line. Only one that is named for a path can refer to points. */
  private fromProperties(object: DraftObject): ObjectPath | undefined {
    const links = Object.keys(object.properties)
      .map((key) => ({ key, targets: this.targetsOf(object, key) }))
      .filter(({ key, targets }) => targets.length > 0 && (isPathKey(key) || targets.every(({ line }) => line)));
    const toLine = links.filter(({ targets }) => targets[0].line);
    const chosen = toLine.length > 0 ? [toLine.find(({ key }) => isPathKey(key)) ?? toLine[0]] : links;
    if (chosen.length === 0) return undefined;
    const [targets, keys] = [chosen.flatMap((link) => link.targets), chosen.map((link) => link.key)];
    return this.through(targets, keys);
  }

  /** Returns the markers that a property refers to, by reference, by name, or by an id that is written as a number. */
  private targetsOf(object: DraftObject, key: string): DraftObject[] {
    const { byId, markersByName } = this;
    const value = object.properties[key];
    if (typeof value === 'string' && !isName(value)) return [];
    const ids = object.references?.get(key);
    const named = (text: string): DraftObject | undefined =>
      markersByName.get(normalizeName(text)) ??
      (/^(path|route|line)(id)?$/.test(lettersIn(key)) ? byId.get(text) : undefined);
    const isLabel = typeof value === 'string' || (typeof value === 'number' && isPathKey(key));
    const whole = !ids && isLabel ? named(String(value)) : undefined;
    const parts = !ids && !whole && typeof value === 'string' && isPathKey(key) ? value.split(',') : [];
    this.spend(ids?.length ?? parts.length);
    const found = ids?.map((id) => byId.get(id)) ?? (whole ? [whole] : parts.map(named));
    const isUsable = (target: DraftObject | undefined): target is DraftObject =>
      target !== undefined && target !== object && (isOnlyMarker(target) || (hasRouteWord(key) && !target.type));
    return found.filter(isUsable);
  }

  private fromOtherObject(object: DraftObject): ObjectPath | undefined {
    const { id, name } = object;
    const owned = id === undefined ? undefined : this.linesByOwner.get(id);
    if (owned && owned !== object) return this.through([owned], []);
    if (name === '' || object.line) return undefined;
    const line = ['', 'path', 'route', 'patrol']
      .flatMap((word) => [name + word, word + name])
      .map((each) => this.markersByName.get(normalizeName(each)))
      .find((each) => each?.line && (each.type === '' || hasRouteWord(each.type)));
    return line && { ...this.through([line], []), guess: 'the line that is named after it' };
  }

  /** Makes a path of one line, of one rectangle's long middle line, or of points that may each refer to the next. */
  private through(targets: readonly DraftObject[], properties: readonly string[]): ObjectPath {
    const [first] = targets;
    const { width, height } = this.draft.tileSize;
    const whole = { beginsAtObject: false, properties, sources: [first] };
    if (first.line) return { ...first.line, ...whole };
    if (targets.length === 1 && (first.width > 2 * width || first.height > 2 * height))
      return { points: lineThrough(first), isClosed: false, ...whole };
    const chain = new Set(targets);
    let next = this.nextAfter(targets[targets.length - 1]);
    for (; next && !chain.has(next); next = this.nextAfter(next)) chain.add(next);
    const sources = [...chain];
    const isClosed = next === first;
    return { points: sources.map(middleOf), isClosed, beginsAtObject: !isClosed, properties, sources };
  }

  /** Returns the marker that an object names as the next place to go. */
  nextAfter(point: DraftObject): DraftObject | undefined {
    const keys = Object.keys(point.properties);
    this.spend(keys.length);
    return keys.filter(isPathKey).flatMap((key) => this.targetsOf(point, key))[0];
  }
}

/** The fields that are named for a path are joined in their order. With none, the object's other point fields are. */
function fromPointFields({ pointFields = [] }: DraftObject): ObjectPath | undefined {
  const usable = pointFields.filter(({ name }) => !wordsIn(name).some((word) => OTHER_PLACE.test(word)));
  const named = usable.filter(({ name }) => isPathKey(name) || /^(start|from)/.test(lettersIn(name)));
  const fields = named.length > 0 ? named : usable;
  if (fields.length === 0) return undefined;
  const properties = fields.map(({ name }) => name);
  return {
    points: fields.flatMap(({ points }) => points),
    isClosed: fields.some(({ isLoop }) => isLoop),
    ...{ beginsAtObject: true, properties, sources: [] },
    ...(named.length === 0 && { guess: `its field ${properties.map((name) => JSON.stringify(name)).join(' and ')}` }),
  };
}
