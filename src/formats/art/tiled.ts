// Reads how a Tiled map looks: its tile layers, its image layers and its tile objects.

import { show } from '../../core/index.js';
import type { Area, Dimensions } from '../draft.js';
import { type MapFiles, oncePerFile, type SourceFile } from '../files.js';
import { isFalse, validate } from '../schema.js';
import { decodeGids } from '../tiled/cells.js';
import { dataIn } from '../tiled/tilesets.js';
import { boundsOfTile, indexByArea, listedTiles } from './placed-tiles.js';
import { WHITE } from './schema.js';
import { type Layer, type MapObject, mapSchema, type TiledMap, templateSchema } from './tiled-schema.js';
import { type FindTile, type FlippedTile, fitted, pictureOf, tileLoader } from './tiled-tiles.js';
import type { ArtLayer, LayerStyle, LevelArt, PlacedTile, TileLayer } from './types.js';

/** The side of a square of a layer's index, in tiles. */
const INDEX_SIDE = 16;
const PLAIN_STYLE: LayerStyle = { opacity: 1, tint: WHITE, offset: { x: 0, y: 0 }, parallax: { x: 1, y: 1 }, scale: 1 };

/** An object together with what its template adds, and the tile that it shows. */
type CompleteObject = MapObject & { readonly shown: FlippedTile | undefined };

export async function readTiledArt(data: unknown, source: SourceFile, files: MapFiles): Promise<LevelArt> {
  const map = validate(mapSchema, data, source.file);
  const pictures = new Set<string>();
  const loadTiles = tileLoader(files, pictures);
  const findTile = await loadTiles(source, map.tilesets);
  const templateAt = oncePerFile(async (from, reference): Promise<CompleteObject> => {
    const file = await files.follow(from, reference, 'template');
    const { object, tileset } = validate(templateSchema, dataIn(file, 'template'), file.file);
    return complete(object, file, await loadTiles(file, tileset ? [tileset] : []));
  });
  const complete = async (object: MapObject, from: SourceFile, find: FindTile): Promise<CompleteObject> => {
    const base = object.template ? await templateAt(from, object.template) : undefined;
    const own = Object.fromEntries(Object.entries(object).filter(([, value]) => value != null)) as MapObject;
    return { ...base, ...own, shown: object.gid ? find(object.gid) : base?.shown };
  };

  const layers: ArtLayer[] = [];
  for (const [layer, inherited] of visibleLayers(map.layers, PLAIN_STYLE)) {
    const { offset, parallax } = inherited;
    const x = offset.x - (1 - parallax.x) * map.parallaxoriginx;
    const style = { ...inherited, offset: { x, y: offset.y - (1 - parallax.y) * map.parallaxoriginy } };
    const picture = pictureOf(layer, source.file);
    if (picture) {
      pictures.add(picture.name);
      layers.push({ ...style, picture, repeatsX: layer.repeatx, repeatsY: layer.repeaty });
    } else if (layer.objects.length > 0) {
      const objects: CompleteObject[] = [];
      for (const object of layer.objects) objects.push(await complete(object, source, findTile));
      if (layer.draworder !== 'index') objects.sort((a, b) => a.y - b.y);
      const placed = objects.flatMap(placedObject);
      if (placed.length > 0)
        layers.push({ ...style, name: layer.name, ...listedTiles(placed, INDEX_SIDE * map.tilewidth) });
    } else {
      const tilesIn = tileGrid(layer, map, findTile, `${source.file} › layer ${show(layer.name)}`);
      if (tilesIn) layers.push({ ...style, name: layer.name, tilesIn });
    }
  }
  const { backgroundcolor: background } = map;
  return { background: background?.alpha ? background.rgb : undefined, layers, pictures: [...pictures] };
}

/** Lists the layers that can be seen, each with the style that it and its groups give it. */
function visibleLayers(layers: readonly Layer[], group: LayerStyle): [Layer, LayerStyle][] {
  return layers.flatMap((layer): [Layer, LayerStyle][] => {
    // Before Tiled 0.15, an image layer had a position in place of an offset.
    const old = layer.image ? layer : { x: 0, y: 0 };
    const style = {
      opacity: group.opacity * layer.opacity * (layer.tintcolor?.alpha ?? 1),
      tint: multiplied(group.tint, layer.tintcolor?.rgb ?? WHITE),
      offset: { x: group.offset.x + (layer.offsetx ?? old.x), y: group.offset.y + (layer.offsety ?? old.y) },
      parallax: { x: group.parallax.x * layer.parallaxx, y: group.parallax.y * layer.parallaxy },
      scale: 1,
    };
    return layer.visible && style.opacity > 0 ? [[layer, style], ...visibleLayers(layer.layers, style)] : [];
  });
}

function multiplied(a: number, b: number): number {
  const channel = (shift: number): number => Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift;
  return channel(16) | channel(8) | channel(0);
}

function placedObject(object: CompleteObject): PlacedTile[] {
  const { id, shown, x, y, rotation, opacity } = object;
  if (!shown || isFalse(object.visible)) return [];
  const { look, tileset } = shown;
  const [width, height] = [object.width || look.tile.width, object.height || look.tile.height];
  const alignment = ['', 'unspecified'].includes(tileset.objectalignment) ? 'bottomleft' : tileset.objectalignment;
  const along = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  const box = { x: x - along('left', 'right') * width, y: y - along('top', 'bottom') * height, width, height };
  const turn = rotation ? { x, y, angle: (rotation * Math.PI) / 180 } : undefined;
  const placed = { ...look, ...fitted(shown, box), opacity, turn };
  const where = id === undefined ? `the object at ${x}, ${y}` : `object ${id}`;
  return [{ ...placed, object: { where, box: boundsOfTile(placed) } }];
}

/** Returns a way to find the tiles of a tile layer, or undefined if none of them has a picture. */
function tileGrid(layer: Layer, map: TiledMap, findTile: FindTile, place: string): TileLayer['tilesIn'] | undefined {
  const cell = { width: map.tilewidth, height: map.tileheight };
  const { data } = layer;
  const whole = { x: 0, y: 0, width: layer.width ?? map.width, height: layer.height ?? map.height };
  const isBlank = !data || (typeof data === 'string' ? data.trim() : data).length === 0;
  const chunks = (layer.chunks.length > 0 || isBlank ? layer.chunks : [{ ...whole, data }]).map((chunk) => {
    const { x, y, width, height } = chunk;
    return { x, y, width, height, gids: decodeGids(chunk.data, layer, chunk, place) };
  });

  const inCell = new Map<number, PlacedTile | undefined>([[0, undefined]]);
  for (const { gids } of chunks) {
    for (let i = 0; i < gids.length; i++) {
      if (gids[i] === gids[i - 1] || inCell.has(gids[i])) continue;
      const found = findTile(gids[i]);
      inCell.set(gids[i], found && placedInCell(found, cell));
    }
  }
  const used = [...inCell.values()].filter((placed) => placed !== undefined);
  if (used.length === 0) return undefined;
  // A large or shifted tile reaches into an area from a cell outside it.
  const furthest = (reach: (placed: PlacedTile) => number): number =>
    used.reduce((most, placed) => Math.max(most, reach(placed)), 0);
  const before = { x: furthest(({ x }) => -x), y: furthest(({ y }) => -y) };
  const after = { x: furthest(({ x, width }) => x + width), y: furthest(({ y, height }) => y + height) };
  const chunksIn = indexByArea(chunks, (chunk) => chunk, INDEX_SIDE);
  const [across, down] = ['left', 'up'].map((word) => (map.renderorder.includes(word) ? -1 : 1));

  return (area) => {
    const left = Math.floor((area.x - after.x) / cell.width) + 1;
    const top = Math.floor((area.y - after.y) / cell.height) + 1;
    const right = Math.ceil((area.x + area.width + before.x) / cell.width);
    const bottom = Math.ceil((area.y + area.height + before.y) / cell.height);
    const found: { column: number; row: number; placed: PlacedTile }[] = [];
    for (const { x, y, width, height, gids } of chunksIn({
      x: left,
      y: top,
      width: right - left,
      height: bottom - top,
    }))
      for (let row = Math.max(top, y); row < Math.min(bottom, y + height); row++)
        for (let column = Math.max(left, x); column < Math.min(right, x + width); column++) {
          const placed = inCell.get(gids[(row - y) * width + column - x]);
          if (placed) found.push({ column, row, placed });
        }
    return found
      .sort((a, b) => (a.row - b.row) * down || (a.column - b.column) * across)
      .map(({ column, row, placed }) => ({
        ...placed,
        cell: { x: column, y: row },
        x: placed.x + column * cell.width,
        y: placed.y + row * cell.height,
      }));
  };
}

/** Places a tile in the cell at 0, 0. A tile of another size than the cell shares the cell's bottom left corner. */
function placedInCell(found: FlippedTile, cell: Dimensions): PlacedTile {
  const { look, tileset } = found;
  const size = tileset.tilerendersize === 'grid' ? cell : look.tile;
  const box: Area = fitted(found, { x: 0, y: cell.height - size.height, width: size.width, height: size.height });
  if (!look.flipsDiagonal) return { ...look, ...box };
  return { ...look, x: box.x, y: box.y + box.height - box.width, width: box.height, height: box.width };
}
