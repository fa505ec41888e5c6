// Turns a draft into a level: it paints the layers and wall shapes onto one grid, and makes spawns of the other
// objects.

import { refuse } from '../core/index.js';
import { type Level, type Point, type Spawn, Tile } from '../level/index.js';
import {
  FIRST_SPARE_LETTER,
  FIRST_TERRAIN,
  isGround,
  MAX_LEVEL_SIDE,
  type NoteList,
  normalizeName,
} from '../level/internal.js';
import { isSlope, type TileClassifier, terrainOf } from './conventions.js';
import { type Area, type Dimensions, type Draft, type DraftLayer, type DraftObject, noteProperties } from './draft.js';
import type { Budget } from './limits.js';
import { spawnFor } from './spawns.js';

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

interface AssemblyContext {
  readonly canvas: TileCanvas;
  readonly classifier: TileClassifier;
  readonly notes: NoteList;
  readonly budget: Budget;
}

const MAX_TILES_PER_LAYER = 100_000;
const NO_LAYER = { name: '', labels: [], properties: {} };
const OFF_GRID = "it is off the level's grid, so it was rounded to whole tiles.";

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

  const canvas = new TileCanvas(bounds, tileSize);
  const context = { canvas, classifier, notes, budget };
  const bottomFirst = draft.isTopFirst ? draft.layers.toReversed() : draft.layers;
  const filled = new Map(bottomFirst.map((layer) => [layer, paintLayer(layer, context)]));
  const origin = { x: bounds.x * tileSize.width, y: bounds.y * tileSize.height };
  const spawns: Spawn[] = [];
  for (const object of draft.objects) {
    const tile = wallFor(object, classifier);
    if (tile === Tile.empty) spawns.push(spawnFor(object, origin, tileSize));
    else {
      budget.spend('unpacked tiles', canvas.tilesUnder(object), name);
      paintWall(object, tile, context);
    }
  }

  const { tiles, terrains } = canvas;
  for (const layer of new Set([...draft.layers, ...draft.objects.map((object) => object.layer)]))
    noteProperties(notes, 'a layer', classifier.unusedProperties(layer.properties));
  if (tileSize.width !== tileSize.height)
    notes.add('level', '', `its tiles of ${tileSize.width} by ${tileSize.height} pixels are taken as square.`);
  if (!tiles.includes(Tile.solid)) {
    const advice = 'Name a layer "collision", or say what is solid with the option "solid" (--solid NAME).';
    notes.add('level', '', `nothing solid was found. ${advice}`);
  }
  return {
    ...{ name, width, height, tiles, spawns, ...(terrains.length > 0 && { terrains }), tileSize, origin },
    layers: draft.layers.flatMap((layer) =>
      layer.isListed ? { name: layer.name, filled: filled.get(layer) ?? 0 } : [],
    ),
    objects: draft.objects.length,
    notes: notes.list(),
  };
}

/** Paints a layer onto the canvas, and returns how many of the layer's cells are filled. */
function paintLayer(layer: DraftLayer, { canvas, classifier, notes, budget }: AssemblyContext): number {
  const { cell, offset, name, fitsCell } = layer;
  const describeTile = (id: number) => {
    const { type, properties, shape } = layer.tileOf(id);
    const facts = { layer: name, id, type, properties, shape };
    budget.spend('properties and points', Object.keys({ ...layer.properties, ...properties }).length, layer.place);
    budget.spend('different tiles', 1, layer.place);
    const collision = classifier.classify(layer, facts);
    const terrain = collision === 'empty' ? terrainOf(facts) : undefined;
    return { facts, terrain, tile: terrain === undefined ? Tile[collision] : canvas.tileFor(terrain), count: 0 };
  };
  const usedTiles = new Map<number, ReturnType<typeof describeTile>>();
  let [filled, painted, outside] = [0, 0, 0];
  for (const { x, y, width, unpack } of layer.patches) {
    const ids = unpack();
    for (let i = 0; i < ids.length; i++) {
      if (ids[i] === 0) continue;
      let used = usedTiles.get(ids[i]);
      if (!used) {
        if (usedTiles.size === MAX_TILES_PER_LAYER)
          refuse('level', layer.place, `it has over ${MAX_TILES_PER_LAYER} different tiles.`);
        used = describeTile(ids[i]);
        usedTiles.set(ids[i], used);
      }
      used.count++;
      filled++;
      if (used.tile === Tile.empty) continue;
      const left = offset.x + (x + (i % width)) * cell.width;
      if (canvas.paint(used.tile, left, offset.y + (y + Math.floor(i / width)) * cell.height, cell)) painted++;
      else outside++;
    }
  }

  for (const { facts, terrain, tile, count } of usedTiles.values()) {
    if (terrain !== undefined) notes.add('terrain', terrain, 'not modelled, so it is plain open ground.', count);
    else if (tile === Tile.empty) {
      if (layer.intGrid) notes.add('layer', name, 'its unnamed values are not solid, so they were left out.', count);
    } else if (isSlope(facts)) notes.add('shape', 'slope', 'not modelled, so it fills its whole tile.', count);
    else if (facts.shape === 'part' && tile === Tile.solid)
      notes.add('shape', 'part of a tile', 'not modelled, so it fills its whole tile.', count);
    if (isGround(tile) && fitsCell?.(facts.id) === false)
      notes.add('shape', 'large or shifted tile', 'not modelled, so it fills its own cell only.', count);
    const unread = layer.intGrid ? [] : classifier.unusedProperties(facts.properties).filter((key) => key !== terrain);
    noteProperties(notes, 'a tile', unread, count);
  }
  if (painted > 0 && !canvas.isOnGrid({ ...offset, ...cell })) notes.add('layer', name, OFF_GRID);
  if (layer.hasParallax && [...usedTiles.values()].some(({ tile }) => isGround(tile)))
    notes.add('layer', name, 'its parallax is not modelled. If it is scenery, set its property "solid" to false.');
  if (outside > 0) notes.add('layer', name, 'its offset puts tiles outside the level, so they were left out.', outside);
  return filled;
}

/**
 * Returns the tile that an object is painted as, or empty if it is a spawn. Its layer or its type can make it a wall.
 * Its properties count only if it has no type and no name, so that a foe is never taken for a wall.
 */
function wallFor({ form, layer, type, name, properties }: DraftObject, classifier: TileClassifier): Tile {
  if (form === 'marker' || [type, name].some((label) => /^(player|mob)$/.test(normalizeName(label)))) return Tile.empty;
  const facts = { layer: layer.name, id: 0, type, properties: type || name ? {} : properties, shape: 'none' } as const;
  return Tile[classifier.classifyByNames(layer, facts)];
}

function paintWall(object: DraftObject, tile: Tile, { canvas, classifier, notes }: AssemblyContext): void {
  const label = object.type || object.name;
  if (object.form === 'outline')
    notes.add('shape', 'polygon, curve or turned box', 'not modelled, so it was left out.');
  else if (!canvas.paint(tile, object.x, object.y, object))
    notes.add('shape', 'rectangle', 'it is outside the level, so it was left out.');
  else {
    if (!canvas.isOnGrid(object)) notes.add('shape', 'rectangle', OFF_GRID);
    // Without this note, an object that the user meant as a foe would vanish unexplained.
    if (label && wallFor({ ...object, layer: NO_LAYER }, classifier) === Tile.empty)
      notes.add('object', label, 'its layer makes it ground, so it is no spawn.');
    noteProperties(notes, 'a wall', classifier.unusedProperties(object.properties));
  }
}

const MAX_TILE_CODES = 256;
const FIRST_LETTER = 'a'.charCodeAt(0);

/** The grid onto which an editor's layers are painted. Solid covers one-way, and one-way covers terrain. */
class TileCanvas {
  readonly tiles: Uint8Array;
  private readonly terrainNames: string[] = [];

  constructor(
    private readonly bounds: Area,
    private readonly tileSize: Dimensions,
  ) {
    this.tiles = new Uint8Array(bounds.width * bounds.height);
  }

  get terrains(): NonNullable<Level['terrains']> {
    return this.terrainNames.map((name, i) => ({
      letter: String.fromCharCode(i + (i < 26 ? FIRST_LETTER : FIRST_SPARE_LETTER)),
      name,
    }));
  }

  /** Returns a terrain's tile number, or the empty tile if every number is taken. */
  tileFor(terrain: string): Tile {
    const known = this.terrainNames.findIndex((name) => normalizeName(name) === normalizeName(terrain));
    if (known >= 0) return FIRST_TERRAIN + known;
    if (FIRST_TERRAIN + this.terrainNames.length === MAX_TILE_CODES) return Tile.empty;
    return FIRST_TERRAIN + this.terrainNames.push(terrain) - 1;
  }

  /** Paints the tiles nearest to a rectangle of pixels, at least one. Returns whether any of them was in the level. */
  paint(tile: Tile, x: number, y: number, { width, height }: Dimensions): boolean {
    const { bounds, tileSize, tiles } = this;
    const left = Math.round(x / tileSize.width) - bounds.x;
    const top = Math.round(y / tileSize.height) - bounds.y;
    const right = Math.min(Math.max(Math.round((x + width) / tileSize.width) - bounds.x, left + 1), bounds.width);
    const bottom = Math.min(Math.max(Math.round((y + height) / tileSize.height) - bounds.y, top + 1), bounds.height);
    for (let row = Math.max(top, 0); row < bottom; row++) {
      for (let i = row * bounds.width + Math.max(left, 0); i < row * bounds.width + right; i++)
        if (tiles[i] !== Tile.solid && (tiles[i] !== Tile.oneWay || tile === Tile.solid)) tiles[i] = tile;
    }
    return Math.max(left, 0) < right && Math.max(top, 0) < bottom;
  }

  isOnGrid({ x, y, width, height }: Area): boolean {
    const { tileSize } = this;
    const inTiles = [x / tileSize.width, width / tileSize.width, y / tileSize.height, height / tileSize.height];
    return inTiles.every(Number.isInteger);
  }

  /** Returns an upper bound on the tiles that painting a rectangle of this many pixels covers. */
  tilesUnder({ width, height }: Dimensions): number {
    const { bounds, tileSize } = this;
    const columns = Math.min(Math.ceil(width / tileSize.width), bounds.width);
    return columns * Math.min(Math.ceil(height / tileSize.height), bounds.height);
  }
}
