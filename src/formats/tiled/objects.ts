import { cos, sin } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { Area, DraftObject, LayerFacts, Size } from '../draft.js';
import { type Files, oncePerFile, type Source } from '../files.js';
import { parsed } from '../schema.js';
import { withoutFlips } from './cells.js';
import { type TiledObject, templateSchema } from './schema.js';
import { cornersOf, dataIn, type LoadTileset, type SetTile, tileFinder } from './tilesets.js';

/** An object with what its template adds, and the tile that it shows. */
interface Whole extends TiledObject {
  readonly tile: SetTile | undefined;
}

type Complete = (object: TiledObject, from: Source, tileOf: (gid: number) => SetTile) => Promise<Whole>;

/** Gives the way to fill objects in from their templates. A template's gid is of its own tileset, not the map's. */
export function objectCompleter(files: Files, loadTileset: LoadTileset): Complete {
  const templateAt = oncePerFile(async (from, reference): Promise<Whole> => {
    const source = await files.follow(from, reference, 'template');
    const { object, tileset } = parsed(templateSchema, dataIn(source, 'template'), source.file);
    return complete(
      object,
      source,
      tileFinder(tileset ? [[tileset.firstgid, await loadTileset(source, tileset)]] : []),
    );
  });
  const complete: Complete = async (object, from, tileOf) => {
    const base = object.template ? await templateAt(from, object.template) : undefined;
    return {
      ...base,
      ...(Object.fromEntries(Object.entries(object).filter(([, value]) => value != null)) as TiledObject),
      type: object.type || object.class || (base?.type ?? ''),
      properties: { ...base?.properties, ...object.properties },
      tile: object.gid ? tileOf(withoutFlips(object.gid)) : base?.tile,
    };
  };
  return complete;
}

export function draftObject(object: Whole, layer: LayerFacts, offset: Point): DraftObject {
  const { id, tile, polygon, polyline, rotation } = object;
  const size = { width: object.width || (tile?.size.width ?? 0), height: object.height || (tile?.size.height ?? 0) };
  const outline = polygon ?? polyline ?? cornersOf(size, tile?.anchor);
  const box = boxAround(rotation ? turned(outline, rotation) : outline);
  const type = object.type || (tile?.type ?? '');
  return {
    type,
    name: object.name ?? '',
    where: id == null ? `the object at ${object.x}, ${object.y}` : `object ${id}`,
    properties: { ...tile?.properties, ...object.properties },
    layer,
    form: tile && type ? 'marker' : formOf(object, box),
    ...box,
    x: offset.x + object.x + box.x,
    y: offset.y + object.y + box.y,
  };
}

function formOf({ polygon, polyline, ellipse, capsule, text, rotation }: Whole, box: Size): DraftObject['form'] {
  if (polygon || polyline) return 'outline';
  if (text || box.width * box.height === 0) return 'marker';
  return ellipse || capsule || (rotation ?? 0) % 90 !== 0 ? 'outline' : 'box';
}

/** Clockwise about the object's position. The rounding keeps a quarter turn exact. */
function turned(points: readonly Point[], degrees: number): Point[] {
  const angle = ((degrees % 360) * Math.PI) / 180;
  const [c, s] = [cos(angle), sin(angle)].map((value) => Math.round(value * 1e9) / 1e9);
  return points.map(({ x, y }) => ({ x: x * c - y * s, y: x * s + y * c }));
}

export function boxAround(points: readonly Point[]): Area {
  const extreme = (pick: (a: number, b: number) => number, axis: 'x' | 'y'): number =>
    points.reduce((best, point) => pick(best, point[axis]), points[0]?.[axis] ?? 0);
  const [x, y] = [extreme(Math.min, 'x'), extreme(Math.min, 'y')];
  return { x, y, width: extreme(Math.max, 'x') - x, height: extreme(Math.max, 'y') - y };
}
