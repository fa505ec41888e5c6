// Reads how a level of an LDtk project looks: its background, its tile layers and auto-layers, and its entities' tiles.

import * as v from 'valibot';
import { isRecord } from '../../core/index.js';
import type { Area } from '../draft.js';
import { type MapFiles, resolvePath, type SourceFile } from '../files.js';
import { list, number, validate } from '../schema.js';
import { parseJsonFile } from '../syntax.js';
import { listedTiles } from './placed-tiles.js';
import { colour, numberOr, onByDefault, orElse, WHITE, words } from './schema.js';
import type { ArtLayer, ArtTile, LayerStyle, LevelArt, PictureLayer, PlacedTile } from './types.js';

/** The side of a square of a layer's index, in cells. */
const INDEX_SIDE = 16;

const uid = numberOr(undefined);
const pair = v.tuple([number(), number()]);
const rectangle = v.tuple([number(), number(), number(), number()]);

const projectSchema = v.object({
  defs: v.object({
    tilesets: list(v.object({ uid, relPath: words, tileGridSize: numberOr(undefined, 1) })),
    entities: list(v.object({ uid, tileRenderMode: words, tileOpacity: numberOr(1, 0, 1) })),
    layers: list(
      v.object({
        uid,
        tilesetDefUid: uid,
        autoTilesetDefUid: uid,
        tilePivotX: numberOr(0),
        tilePivotY: numberOr(0),
        parallaxFactorX: numberOr(0, -1, 1),
        parallaxFactorY: numberOr(0, -1, 1),
        parallaxScaling: onByDefault,
      }),
    ),
  }),
  levels: list(v.unknown()),
  worlds: list(v.object({ levels: list(v.unknown()) })),
});

const tiles = list(v.object({ px: pair, src: orElse(pair, undefined), f: numberOr(0), a: numberOr(1, 0, 1) }));

/** Before LDtk 1.0, an entity's tile is a list. */
const entityTile = v.union([
  v.pipe(
    v.object({ tilesetUid: uid, x: number(), y: number(), w: number(1), h: number(1) }),
    v.transform(({ tilesetUid, x, y, w, h }) => ({ tilesetUid, srcRect: [x, y, w, h] })),
  ),
  v.object({ tilesetUid: uid, srcRect: rectangle }),
]);

const entitySchema = v.object({
  defUid: uid,
  px: pair,
  __pivot: orElse(pair, [0, 0]),
  __tile: orElse(entityTile, undefined),
  width: numberOr(undefined, 0),
  height: numberOr(undefined, 0),
});

const layerSchema = v.object({
  __identifier: words,
  layerDefUid: uid,
  visible: onByDefault,
  __opacity: numberOr(1, 0, 1),
  __gridSize: number(1),
  __tilesetDefUid: uid,
  __pxTotalOffsetX: numberOr(undefined),
  __pxTotalOffsetY: numberOr(undefined),
  pxOffsetX: numberOr(0),
  pxOffsetY: numberOr(0),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: list(entitySchema),
});

const levelSchema = v.object({
  pxWid: number(),
  pxHei: number(),
  __bgColor: colour,
  bgRelPath: words,
  bgPos: words,
  __bgPos: orElse(v.object({ topLeftPx: pair, scale: pair, cropRect: rectangle }), undefined),
  layerInstances: list(layerSchema),
});

type Definitions = v.InferOutput<typeof projectSchema>['defs'];
type Level = v.InferOutput<typeof levelSchema>;
type Layer = v.InferOutput<typeof layerSchema>;
/** Returns a rectangle of a tileset's picture. LDtk's own icons have no picture, and give undefined. */
type CutTile = (tileset: number | undefined, rectangle: readonly number[]) => ArtTile | undefined;

/** `index` counts the levels of all the project's worlds, in the file's order. */
export async function readLdtkArt(
  data: unknown,
  index: number,
  source: SourceFile,
  files: MapFiles,
): Promise<LevelArt> {
  const { defs, levels, worlds } = validate(projectSchema, data, source.file);
  let given = [...levels, ...worlds.flatMap((world) => world.levels)][index];
  if (isRecord(given) && given.layerInstances == null && typeof given.externalRelPath === 'string') {
    const { text, file } = await files.follow(source, given.externalRelPath, 'level file');
    given = parseJsonFile(text, file);
  }
  const level = validate(levelSchema, given, source.file);

  const pictures = new Set<string>();
  const paths = new Map(defs.tilesets.map(({ uid, relPath }) => [uid, relPath]));
  const cutTiles = new Map<string, ArtTile>();
  const cut: CutTile = (tileset, [x, y, width, height]) => {
    const [path, key] = [paths.get(tileset), `${tileset} ${x} ${y} ${width} ${height}`];
    if (path && !cutTiles.has(key)) {
      const name = resolvePath(source.file, path);
      pictures.add(name);
      cutTiles.set(key, { picture: { name }, width, height, cornerIn: () => ({ x, y }) });
    }
    return cutTiles.get(key);
  };

  const layers = level.layerInstances.toReversed().flatMap((layer): ArtLayer[] => {
    if (!layer.visible || layer.__opacity === 0) return [];
    const definition = defs.layers.find(({ uid }) => uid === layer.layerDefUid);
    const placed = [...tilesOf(layer, definition, defs, cut), ...entitiesOf(layer, defs, cut)];
    const contents = { name: layer.__identifier, ...listedTiles(placed, INDEX_SIDE * layer.__gridSize) };
    return placed.length > 0 ? [{ ...styleOf(layer, definition, level), ...contents }] : [];
  });
  const backdrop = backdropOf(level, source.file);
  if (backdrop) pictures.add(backdrop.picture.name);
  return {
    background: level.__bgColor?.rgb,
    layers: backdrop ? [backdrop, ...layers] : layers,
    pictures: [...pictures],
  };
}

function styleOf(layer: Layer, definition: Definitions['layers'][number] | undefined, level: Level): LayerStyle {
  const { parallaxFactorX: x = 0, parallaxFactorY: y = 0, parallaxScaling: isScaled = false } = definition ?? {};
  // A layer that is not scaled lines up with the level while the view is on the level's middle.
  const middle = isScaled ? { x: 0, y: 0 } : { x: level.pxWid / 2, y: level.pxHei / 2 };
  return {
    opacity: layer.__opacity,
    tint: WHITE,
    offset: {
      x: (layer.__pxTotalOffsetX ?? layer.pxOffsetX) - middle.x * x,
      y: (layer.__pxTotalOffsetY ?? layer.pxOffsetY) - middle.y * y,
    },
    parallax: { x: 1 - x, y: 1 - y },
    scale: isScaled ? Math.max(1 - x, 0.01) : 1,
  };
}

function tilesOf(
  layer: Layer,
  definition: Definitions['layers'][number] | undefined,
  { tilesets }: Definitions,
  cut: CutTile,
): PlacedTile[] {
  const tileset = layer.__tilesetDefUid ?? definition?.tilesetDefUid ?? definition?.autoTilesetDefUid;
  const side = tilesets.find(({ uid }) => uid === tileset)?.tileGridSize ?? layer.__gridSize;
  const spare = layer.__gridSize - side;
  return [...layer.autoLayerTiles, ...layer.gridTiles].flatMap(({ px, src, f, a }) => {
    const tile = src && cut(tileset, [...src, side, side]);
    if (!tile) return [];
    const [x, y] = [px[0] + spare * (definition?.tilePivotX ?? 0), px[1] + spare * (definition?.tilePivotY ?? 0)];
    const cell = { x: Math.floor(px[0] / layer.__gridSize), y: Math.floor(px[1] / layer.__gridSize) };
    return { tile, cell, x, y, width: side, height: side, flipsX: (f & 1) > 0, flipsY: (f & 2) > 0, opacity: a };
  });
}

function entitiesOf({ entityInstances }: Layer, { entities }: Definitions, cut: CutTile): PlacedTile[] {
  const definitions = new Map(entities.map((definition) => [definition.uid, definition]));
  return entityInstances.flatMap((entity) => {
    const { px, __pivot: pivot, __tile: shown } = entity;
    const tile = shown && cut(shown.tilesetUid, shown.srcRect);
    if (!shown || !tile) return [];
    const definition = definitions.get(entity.defUid);
    const around = (width: number, height: number): Area => ({
      x: px[0] - pivot[0] * width,
      y: px[1] - pivot[1] * height,
      width,
      height,
    });
    const box = around(entity.width ?? tile.width, entity.height ?? tile.height);
    const common = { opacity: definition?.tileOpacity, object: { where: `the entity at ${px[0]}, ${px[1]}`, box } };
    const mode = definition?.tileRenderMode;
    const [left, top] = shown.srcRect;
    if (mode === 'Repeat')
      return repeated(box, tile).map((area) => {
        const part = cut(shown.tilesetUid, [left, top, area.width, area.height]) as ArtTile;
        return { ...common, ...area, tile: part };
      });
    const fit = Math.min(box.width / tile.width, box.height / tile.height);
    const scale = mode === 'FitInside' ? fit : mode?.startsWith('FullSize') ? 1 : undefined;
    return { ...common, tile, ...(scale === undefined ? box : around(tile.width * scale, tile.height * scale)) };
  });
}

/** An entity that would hold more copies of its tile than this shows only the first so many each way. */
const MAX_COPIES = 64;

/** The rectangles that fill a box with copies of a tile. Those at the right and the bottom may be cut short. */
function repeated(box: Area, tile: ArtTile): Area[] {
  const steps = (length: number, step: number): number[] =>
    Array.from({ length: Math.min(Math.ceil(length / step), MAX_COPIES) }, (_, i) => i * step);
  return steps(box.height, tile.height).flatMap((y) =>
    steps(box.width, tile.width).map((x) => ({
      x: box.x + x,
      y: box.y + y,
      width: Math.min(tile.width, box.width - x),
      height: Math.min(tile.height, box.height - y),
    })),
  );
}

function backdropOf({ bgRelPath, bgPos, __bgPos: place }: Level, file: string): PictureLayer | undefined {
  if (!bgRelPath) return undefined;
  const repeats = bgPos === 'Repeat';
  const [x, y] = place?.topLeftPx ?? [0, 0];
  const style = { opacity: 1, tint: WHITE, offset: { x, y }, parallax: { x: 1, y: 1 }, scale: 1 };
  const layer = { ...style, picture: { name: resolvePath(file, bgRelPath) }, repeatsX: repeats, repeatsY: repeats };
  if (!place || repeats) return layer;
  const [left, top, width, height] = place.cropRect;
  return { ...layer, crop: { x: left, y: top, width, height }, stretch: { x: place.scale[0], y: place.scale[1] } };
}
