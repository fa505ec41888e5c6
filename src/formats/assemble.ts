// Turns a draft into a level: it paints the layers and wall shapes onto one grid, and makes spawns of the other
// objects.

import { refuse } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import { TileCanvas } from './canvas.js';
import { isPainted, type TileClassifier } from './conventions.js';
import { type Draft, noteProperties } from './draft.js';
import {
  type ClassifiedObject,
  guessOneWayObjects,
  guessWalls,
  noteLittleSolid,
  noteUnusedLayers,
  openPlaces,
} from './guesses.js';
import type { Budget } from './limits.js';
import { spawnFor } from './spawns.js';
import { finishTiles } from './terrains.js';
import { classifyLayer, isWall, maySlope, paintLayer } from './tile-layers.js';
import { classifyObject, WallPainter } from './wall-objects.js';

/** What a file says about a level, beyond what a world needs. */
export interface MapFacts {
  /** A tile's size in pixels. Text levels and Moving AI maps have none, and give 1 by 1. */
  readonly tileSize: { readonly width: number; readonly height: number };
  /** Where the level's top left is in the editor, in pixels. It is 0, 0 except in an infinite map. */
  readonly origin: Point;
  /** Tiled's tile layers or LDtk's IntGrid layers, with how many of their cells are not empty. */
  readonly layers: readonly { readonly name: string; readonly filled: number }[];
  /**
   * How many objects or entities the map has. This counts the ones that became walls, which are not among the spawns.
   */
  readonly objects: number;
  /** For each of the level's `platforms`, where its object is in the file, in the form of a spawn's `where`. */
  readonly platformObjects?: readonly string[];
}

/** Classifies a draft's tiles, and converts its pixels into tiles. */
export function assemble(draft: Draft, name: string, classifier: TileClassifier, budget: Budget): Level & MapFacts {
  const { bounds, tileSize, notes } = draft;
  const { width, height } = bounds;
  if (Math.max(width, height) > MAX_LEVEL_SIDE)
    refuse('level', name, `it is ${width} by ${height} tiles, and the limit is ${MAX_LEVEL_SIDE} each way.`);
  classifier.checkNames(draft, name);
  for (const { patches, cell } of draft.layers) {
    const tilesInCell = Math.ceil(cell.width / tileSize.width) * Math.ceil(cell.height / tileSize.height);
    for (const patch of patches) budget.spend('unpacked tiles', patch.width * patch.height * tilesInCell, name);
  }
  budget.spend('unpacked tiles', width * height, name);

  const canvas = new TileCanvas(bounds, tileSize, (amount) => budget.spend('pieces of shapes', amount, name));
  const context = { canvas, classifier, notes, budget };
  const layers = draft.layers.map((layer) => classifyLayer(layer, context));
  const objects = draft.objects.map(
    (object): ClassifiedObject => ({ object, material: classifyObject(object, classifier) }),
  );
  const map = { layers, objects };
  const unusedLayers = guessWalls(map, context);
  guessOneWayObjects(map, context);

  const walls = new WallPainter(context, name, openPlaces(map, context));
  const mayHaveSlopes =
    layers.some(({ used }) => [...used.values()].some(maySlope)) ||
    objects.some(({ object, material }) => isWall(material) && (object.outlines || material.slope));
  for (const layer of draft.isTopFirst ? layers.toReversed() : layers) paintLayer(layer, context, walls, mayHaveSlopes);
  for (const { object, material } of objects) if (isPainted(material)) walls.paint(object, material);
  walls.finish();
  noteUnusedLayers(unusedLayers, map, context);
  const { tiles, terrains } = finishTiles(canvas, notes);

  for (const layer of new Set([...draft.layers, ...draft.objects.map((object) => object.layer)]))
    noteProperties(notes, 'a layer', classifier.unusedProperties(layer.properties));
  if (tileSize.width !== tileSize.height)
    notes.add('level', '', `its tiles of ${tileSize.width} by ${tileSize.height} pixels are taken as square.`);
  if (!terrains.some(({ shape }) => shape)) noteLittleSolid(map, context);
  const { origin } = canvas;
  const spawns = objects
    .filter(({ material }) => !isPainted(material) || material.staysSpawn)
    .map(({ object }) => spawnFor(object, origin, tileSize));
  return {
    ...{ name, width, height, tiles, spawns, ...(terrains.length > 0 && { terrains }), tileSize, origin },
    layers: layers.flatMap(({ layer, filled }) => (layer.isListed ? { name: layer.name, filled } : [])),
    objects: draft.objects.length,
    notes: notes.list(),
  };
}
