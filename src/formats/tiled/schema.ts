// Tiled's JSON, as far as foekit reads it. Its XML is first put into the same shape.
import * as v from 'valibot';
import { isRecord, type Plain } from '../../core/index.js';
import type { Properties } from '../draft.js';
import { integer, isTrue, label, list, longList, number, text, word } from '../schema.js';

export const MAX_GID = 0xffff_ffff;

const property = v.object({ name: text, type: label, value: v.optional(v.unknown(), '') });

function typedValue(type: unknown, value: unknown): Plain {
  if (type === 'list' && Array.isArray(value))
    return value.map((item) => (isRecord(item) ? typedValue(item.type, item.value ?? '') : item));
  if (type === 'bool') return isTrue(value);
  const isNumeric =
    ['int', 'float', 'object'].includes(type as string) && typeof value === 'string' && value.trim() !== '';
  return isNumeric && Number.isFinite(Number(value)) ? Number(value) : (value as Plain);
}

/** Before Tiled 1.2, properties were an object of values rather than a list. */
const properties = v.pipe(
  v.optional(v.unknown(), []),
  v.transform((given) => (isRecord(given) ? Object.entries(given).map(([name, value]) => ({ name, value })) : given)),
  list(property),
  v.transform(
    (all): Properties => Object.fromEntries(all.map(({ name, type, value }) => [name, typedValue(type, value)])),
  ),
);

export function propertiesFrom(given: unknown): Properties {
  return v.parse(v.fallback(properties, {}), given);
}

const points = v.nullish(v.array(v.object({ x: number(), y: number() }), 'a list'));

/** What an object leaves out may come from its template. */
const objectFields = v.object({
  id: v.nullish(integer()),
  name: v.nullish(text),
  type: label,
  class: label,
  template: label,
  gid: v.nullish(integer(0, MAX_GID)),
  x: v.optional(number(), 0),
  y: v.optional(number(), 0),
  width: v.nullish(number()),
  height: v.nullish(number()),
  rotation: v.nullish(number()),
  polygon: points,
  polyline: points,
  ellipse: v.optional(v.unknown()),
  capsule: v.optional(v.unknown()),
  text: v.optional(v.unknown()),
  properties,
  referenceNames: v.optional(v.array(v.string()), []),
});

/** A property that refers to an object holds only a number, so the names of such properties are listed beside them. */
function withReferenceNames(given: unknown): unknown {
  if (!isRecord(given)) return given;
  const isReference = (each: unknown): boolean => isRecord(each) && each.type === 'object';
  const refers = (each: unknown): boolean =>
    isReference(each) || (isRecord(each) && Array.isArray(each.value) && each.value.some(isReference));
  const all = Array.isArray(given.properties) ? given.properties : [];
  return { ...given, referenceNames: all.filter(refers).map(({ name }) => String(name)) };
}

const object = v.pipe(v.unknown(), v.transform(withReferenceNames), objectFields);

const tile = v.object({
  id: integer(0),
  type: label,
  class: label,
  width: v.nullish(number(0)),
  height: v.nullish(number(0)),
  imagewidth: v.nullish(number(0)),
  imageheight: v.nullish(number(0)),
  properties,
  objectgroup: v.nullish(v.object({ objects: list(object) })),
});

/** Before Tiled 1.2, a tileset's tiles were an object by id. This turns them into a list. */
function withTileList(given: unknown): unknown {
  if (!isRecord(given) || !(isRecord(given.tiles) || isRecord(given.tileproperties))) return given;
  const [tiles, values] = [given.tiles, given.tileproperties].map((each) => (isRecord(each) ? each : {}));
  const ids = Object.keys({ ...tiles, ...values });
  return { ...given, tiles: ids.map((id) => ({ ...(tiles[id] as object), id, properties: values[id] })) };
}

export const tilesetSchema = v.pipe(
  v.unknown(),
  v.transform(withTileList),
  v.object({
    firstgid: v.nullish(integer(0), 1),
    source: label,
    tilewidth: v.nullish(number(0), 0),
    tileheight: v.nullish(number(0), 0),
    tileoffset: v.nullish(v.object({ x: v.nullish(number(), 0), y: v.nullish(number(), 0) }), {}),
    tilerendersize: v.pipe(label, v.toLowerCase()),
    objectalignment: v.pipe(label, v.toLowerCase()),
    properties,
    tiles: list(tile),
  }),
);

const data = v.union([v.string(), longList], 'tiles, as a list or as text');

const layerFields = {
  type: label,
  name: label,
  class: label,
  width: v.nullish(integer(0)),
  height: v.nullish(integer(0)),
  offsetx: v.nullish(number(), 0),
  offsety: v.nullish(number(), 0),
  parallaxx: v.nullish(number(), 1),
  parallaxy: v.nullish(number(), 1),
  encoding: v.nullish(word(['csv', 'base64', '']), ''),
  compression: v.nullish(word(['zlib', 'gzip', 'zstd', '']), ''),
  data: v.nullish(data),
  chunks: v.nullish(
    v.array(v.object({ x: integer(), y: integer(), width: integer(0), height: integer(0), data }), 'a list'),
  ),
  objects: list(object),
  properties,
};

export type TiledLayer = v.InferOutput<v.ObjectSchema<typeof layerFields, undefined>> & { layers: TiledLayer[] };

const layer: v.GenericSchema<unknown, TiledLayer> = v.object({ ...layerFields, layers: list(v.lazy(() => layer)) });

export const mapSchema = v.object({
  width: integer(0),
  height: integer(0),
  tilewidth: integer(1, 65_536),
  tileheight: integer(1, 65_536),
  infinite: v.optional(v.unknown()),
  tilesets: list(tilesetSchema),
  layers: v.array(layer, 'a list'),
  properties,
});

export const templateSchema = v.object({ tileset: v.nullish(tilesetSchema), object });

export type TiledObject = v.InferOutput<typeof object>;
export type TiledTile = v.InferOutput<typeof tile>;
export type TiledTileset = v.InferOutput<typeof tilesetSchema>;
