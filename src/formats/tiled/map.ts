// Reads a Tiled map, with its tilesets and templates, into a draft.

import { refuse, show } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { NoteList } from '../../level/internal.js';
import {
  type Area,
  type Dimensions,
  type Draft,
  type DraftLayer,
  type DraftObject,
  type LayerFacts,
  noteProperties,
  type Patch,
} from '../draft.js';
import type { MapFiles, SourceFile } from '../files.js';
import { inFile, isTrue, validate } from '../schema.js';
import { decodeCells, decodeGids } from './cells.js';
import { boundingBox, draftObject, objectCompleter } from './objects.js';
import { mapSchema, type TiledLayer } from './schema.js';
import { type Tileset, tileFinder, tilesetLoader } from './tilesets.js';

/** A layer together with the name, properties and offset that it inherits from its groups. */
interface FlatLayer {
  readonly layer: TiledLayer;
  readonly facts: LayerFacts;
  readonly offset: Point;
  readonly hasParallax: boolean;
}

export async function draftTiledMap(
  data: Readonly<Record<string, unknown>>,
  source: SourceFile,
  files: MapFiles,
): Promise<Draft> {
  const { file } = source;
  const orientation = inFile.text(data.orientation ?? 'orthogonal', `${file} › orientation`);
  if (orientation.trim().toLowerCase() !== 'orthogonal')
    refuse('level', file, `its orientation is ${show(orientation)}, and foekit reads only orthogonal maps.`);
  const map = validate(mapSchema, data, file);
  const spend = (count: number): void => files.budget.spend('properties and points', count, file);
  const flatLayers = flattenGroups(map.layers, spend);
  for (const { layer } of flatLayers) files.budget.spend('objects', layer.objects.length, file);
  files.budget.spend('files', map.tilesets.length, file);

  const loadTileset = tilesetLoader(files);
  const tilesets: [number, Tileset][] = [];
  for (const given of map.tilesets) tilesets.push([given.firstgid, await loadTileset(source, given)]);
  const tileOf = tileFinder(tilesets);
  const complete = objectCompleter(files, loadTileset);
  const objects: DraftObject[] = [];
  for (const { layer, facts, offset } of flatLayers) {
    for (const given of layer.objects) {
      const completed = await complete(given, source, tileOf);
      const object = draftObject(completed, facts, offset);
      spend(Object.keys(object.properties).length + ((completed.polygon ?? completed.polyline)?.length ?? 0));
      objects.push(object);
    }
  }

  const tileSize = { width: map.tilewidth, height: map.tileheight };
  const fitsCell = (gid: number): boolean => tileOf(gid).fits(tileSize);
  const drawnArea = (gid: number, isTurned: boolean): Area => {
    const { size, shift } = tileOf(gid);
    const [width, height] = isTurned ? [size.height, size.width] : [size.width, size.height];
    return { x: shift.x, y: shift.y + tileSize.height - height, width, height };
  };
  const isInfinite = isTrue(map.infinite) || flatLayers.some(({ layer }) => layer.chunks?.length);
  const layers = flatLayers
    .filter(({ layer }) => layer.type.toLowerCase() === 'tilelayer' || layer.data != null || layer.chunks != null)
    .map(({ layer, facts, offset, hasParallax }): DraftLayer => {
      const place = `${file} › layer ${show(facts.name)}`;
      const patches = patchesOf(layer, map, isInfinite, place);
      return {
        ...facts,
        place,
        isListed: true,
        cell: tileSize,
        offset,
        patches,
        tileOf,
        fitsCell,
        drawnArea,
        hasParallax,
      };
    });
  // The width and height that an infinite map states are only those that it was created with.
  const bounds = (isInfinite && boundsOf(layers)) || { x: 0, y: 0, width: map.width, height: map.height };
  if (bounds.width * bounds.height === 0) refuse('level', file, `it is ${bounds.width} by ${bounds.height} tiles.`);

  const notes = new NoteList();
  const distinct = [...new Set(tilesets.map(([, tileset]) => tileset))];
  noteProperties(notes, 'the map', Object.keys(map.properties));
  for (const { propertyNames } of distinct) noteProperties(notes, 'a tileset', propertyNames);
  return { tileSize, bounds, layers, objects, tiles: distinct.flatMap(({ tiles }) => [...tiles.values()]), notes };
}

function flattenGroups(layers: readonly TiledLayer[], spend: (count: number) => void, group?: FlatLayer): FlatLayer[] {
  return layers.flatMap((layer) => {
    const facts = {
      name: group ? `${group.facts.name}/${layer.name}` : layer.name,
      labels: [...(group?.facts.labels ?? []), layer.name, layer.class],
      properties: { ...group?.facts.properties, ...layer.properties },
    };
    const offset = { x: (group?.offset.x ?? 0) + layer.offsetx, y: (group?.offset.y ?? 0) + layer.offsety };
    spend(facts.labels.length + Object.keys(facts.properties).length);
    const hasParallax = group?.hasParallax || layer.parallaxx !== 1 || layer.parallaxy !== 1;
    const flat = { layer, facts, offset, hasParallax };
    return [flat, ...flattenGroups(layer.layers, spend, flat)];
  });
}

function patchesOf(layer: TiledLayer, map: Dimensions, isInfinite: boolean, place: string): Patch[] {
  const { chunks, data } = layer;
  if (chunks?.length) {
    return chunks.map((chunk) => ({
      ...chunk,
      unpack: () => decodeCells(chunk.data, layer, chunk, `${place}, chunk ${chunk.x}, ${chunk.y}`),
      unpackFlips: () => decodeGids(chunk.data, layer, chunk, place),
    }));
  }
  const isBlank = (typeof data === 'string' ? data.trim() : (data ?? [])).length === 0;
  if (isBlank && isInfinite) return [];
  const size = { width: layer.width ?? map.width, height: layer.height ?? map.height };
  const given = [data ?? [], layer, size, place] as const;
  return [{ x: 0, y: 0, ...size, unpack: () => decodeCells(...given), unpackFlips: () => decodeGids(...given) }];
}

function boundsOf(layers: readonly DraftLayer[]): Area | undefined {
  const corners = layers.flatMap(({ patches, offset, cell }) =>
    patches.flatMap((patch) => {
      const [x, y] = [patch.x + Math.round(offset.x / cell.width), patch.y + Math.round(offset.y / cell.height)];
      return [
        { x, y },
        { x: x + patch.width, y: y + patch.height },
      ];
    }),
  );
  return corners.length > 0 ? boundingBox(corners) : undefined;
}
