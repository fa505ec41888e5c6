// Reads the objects of a Tiled map: fills them in from their templates, and finds their bounding boxes.

import type { Point } from '../../level/index.js';
import type { Area, Dimensions, DraftObject, LayerFacts } from '../draft.js';
import { baseName, type MapFiles, oncePerFile, type SourceFile } from '../files.js';
import { validate } from '../schema.js';
import { withoutFlips } from './cells.js';
import { type TiledObject, templateSchema } from './schema.js';
import { cornersOf, outlinesOfObject, rotated } from './shapes.js';
import { dataIn, type LoadTileset, type TilesetTile, tileFinder } from './tilesets.js';

/** An object together with what its template adds, and the tile that it shows. */
interface CompleteObject extends TiledObject {
  readonly tile: TilesetTile | undefined;
}

type ObjectCompleter = (
  object: TiledObject,
  from: SourceFile,
  tileOf: (gid: number) => TilesetTile,
) => Promise<CompleteObject>;

/**
 * Returns a function that fills objects in from their templates. A template's gid refers to the template's own tileset.
 */
export function objectCompleter(files: MapFiles, loadTileset: LoadTileset): ObjectCompleter {
  const templateAt = oncePerFile(async (from, reference): Promise<CompleteObject> => {
    const source = await files.follow(from, reference, 'template');
    const { object, tileset } = validate(templateSchema, dataIn(source, 'template'), source.file);
    const tileOf = tileFinder(tileset ? [[tileset.firstgid, await loadTileset(source, tileset)]] : []);
    return complete(object, source, tileOf);
  });
  const complete: ObjectCompleter = async (object, from, tileOf) => {
    const base = object.template ? await templateAt(from, object.template) : undefined;
    return {
      ...base,
      ...(Object.fromEntries(Object.entries(object).filter(([, value]) => value != null)) as TiledObject),
      type: object.type || object.class || (base?.type ?? ''),
      properties: { ...base?.properties, ...object.properties },
      referenceNames: [...new Set([...(base?.referenceNames ?? []), ...object.referenceNames])],
      tile: object.gid ? tileOf(withoutFlips(object.gid)) : base?.tile,
    };
  };
  return complete;
}

export function draftObject(object: CompleteObject, layer: LayerFacts, offset: Point): DraftObject {
  const { id, tile, polygon, polyline, rotation } = object;
  const size = { width: object.width || (tile?.size.width ?? 0), height: object.height || (tile?.size.height ?? 0) };
  const outline = polygon ?? polyline ?? cornersOf(size, tile?.anchor);
  const box = boundingBox(rotation ? rotated(outline, rotation) : outline);
  const type = object.type || (tile?.type ?? '');
  return {
    type,
    name: object.name ?? '',
    where: id == null ? `the object at ${object.x}, ${object.y}` : `object ${id}`,
    properties: { ...tile?.properties, ...object.properties },
    layer,
    form: tile && type ? 'marker' : formOf(object, box),
    outlines: outlinesOfObject(object, size, tile, offset),
    ...box,
    x: offset.x + object.x + box.x,
    y: offset.y + object.y + box.y,
    ...linksOf(object, offset),
  };
}

function linksOf(object: CompleteObject, offset: Point): Partial<DraftObject> {
  const { id, gid, template, tile, polygon, polyline, rotation, properties, referenceNames } = object;
  const position = { x: offset.x + object.x, y: offset.y + object.y };
  const points = rotated(polygon ?? polyline ?? [], rotation ?? 0).map(({ x, y }) => ({
    x: position.x + x,
    y: position.y + y,
  }));
  // A polyline that ends where it began is a loop too.
  const endsAtStart = points.length > 2 && points[0].x === points.at(-1)?.x && points[0].y === points.at(-1)?.y;
  const line = { points: endsAtStart ? points.slice(0, -1) : points, isClosed: endsAtStart || polygon != null };
  // A template's gid belongs to the template's own tileset, so the template's name is used in its place.
  const source = template ? baseName(template).replace(/\.\w+$/, '') : gid ? `tile ${withoutFlips(gid)}` : '';
  return {
    ...{ id: id?.toString(), position, aliases: [tile?.type ?? '', source] },
    line: points.length > 1 ? line : undefined,
    references: new Map(referenceNames.map((name) => [name, [properties[name]].flat().map(String)])),
  };
}

function formOf(
  { polygon, polyline, ellipse, capsule, text, rotation }: CompleteObject,
  box: Dimensions,
): DraftObject['form'] {
  if (polygon || polyline) return 'outline';
  if (text || box.width * box.height === 0) return 'marker';
  return ellipse || capsule || (rotation ?? 0) % 90 !== 0 ? 'outline' : 'box';
}

export function boundingBox(points: readonly Point[]): Area {
  const extreme = (pick: (a: number, b: number) => number, axis: 'x' | 'y'): number =>
    points.reduce((best, point) => pick(best, point[axis]), points[0]?.[axis] ?? 0);
  const [x, y] = [extreme(Math.min, 'x'), extreme(Math.min, 'y')];
  return { x, y, width: extreme(Math.max, 'x') - x, height: extreme(Math.max, 'y') - y };
}
