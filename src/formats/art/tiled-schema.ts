// The parts of Tiled's JSON that say how a map looks.
import * as v from 'valibot';
import { isRecord } from '../../core/index.js';
import { integer, list, longList, number, word } from '../schema.js';
import { MAX_GID } from '../tiled/schema.js';
import { colour, numberOr, offByDefault, onByDefault, orElse, words } from './schema.js';

const size = numberOr(undefined, 0);
const picture = { image: words, transparentcolor: colour };

const tile = v.object({
  ...picture,
  id: integer(0),
  x: numberOr(0, 0),
  y: numberOr(0, 0),
  width: size,
  height: size,
  imagewidth: size,
  imageheight: size,
  animation: orElse(list(v.object({ tileid: integer(0), duration: number(0) })), []),
});

/** Before Tiled 1.2, a tileset's tiles were an object by id. */
const tiles = v.pipe(
  v.optional(v.unknown(), []),
  v.transform((given) =>
    isRecord(given) ? Object.entries(given).map(([id, each]) => ({ ...(each as object), id })) : given,
  ),
  list(tile),
);

export const tilesetSchema = v.object({
  ...picture,
  firstgid: numberOr(1, 0),
  source: words,
  tilewidth: numberOr(0, 0),
  tileheight: numberOr(0, 0),
  margin: numberOr(0, 0),
  spacing: numberOr(0, 0),
  columns: orElse(integer(1), undefined),
  tileoffset: orElse(v.object({ x: numberOr(0), y: numberOr(0) }), { x: 0, y: 0 }),
  tilerendersize: words,
  fillmode: words,
  objectalignment: words,
  tiles,
});

/** What an object leaves out may come from its template. */
const object = v.object({
  id: numberOr(undefined),
  template: words,
  gid: orElse(integer(0, MAX_GID), undefined),
  x: numberOr(0),
  y: numberOr(0),
  width: size,
  height: size,
  rotation: numberOr(undefined),
  opacity: numberOr(undefined, 0, 1),
  visible: v.optional(v.unknown()),
});

const data = v.union([v.string(), longList]);

const layerFields = {
  ...picture,
  name: words,
  visible: onByDefault,
  opacity: numberOr(1, 0, 1),
  tintcolor: colour,
  x: numberOr(0),
  y: numberOr(0),
  width: size,
  height: size,
  offsetx: numberOr(undefined),
  offsety: numberOr(undefined),
  parallaxx: numberOr(1),
  parallaxy: numberOr(1),
  repeatx: offByDefault,
  repeaty: offByDefault,
  draworder: words,
  encoding: v.nullish(word(['csv', 'base64', '']), ''),
  compression: v.nullish(word(['zlib', 'gzip', 'zstd', '']), ''),
  data: v.nullish(data),
  chunks: list(v.object({ x: integer(), y: integer(), width: integer(0), height: integer(0), data })),
  objects: list(object),
};

export type Layer = v.InferOutput<v.ObjectSchema<typeof layerFields, undefined>> & { layers: Layer[] };

const layer: v.GenericSchema<unknown, Layer> = v.object({ ...layerFields, layers: list(v.lazy(() => layer)) });

export const mapSchema = v.object({
  width: integer(0),
  height: integer(0),
  tilewidth: integer(1),
  tileheight: integer(1),
  renderorder: words,
  backgroundcolor: colour,
  parallaxoriginx: numberOr(0),
  parallaxoriginy: numberOr(0),
  tilesets: list(tilesetSchema),
  layers: list(layer),
});

export const templateSchema = v.object({ tileset: v.nullish(tilesetSchema), object });

export type TiledMap = v.InferOutput<typeof mapSchema>;
export type MapObject = v.InferOutput<typeof object>;
export type Tileset = v.InferOutput<typeof tilesetSchema>;
