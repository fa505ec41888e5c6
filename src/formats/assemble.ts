import { refuse } from '../core/index.js';
import { type Level, type Point, type Spawn, Tile } from '../level/index.js';
import { isGround, MAX_LEVEL_SIDE, type NoteList, normalizeName } from '../level/internal.js';
import { Canvas } from './canvas.js';
import { isSlope, type Judge, terrainOf } from './conventions.js';
import { type Draft, type DraftLayer, type DraftObject, noteProperties, type Size } from './draft.js';
import type { Budget } from './limits.js';

/** What a file says of a level, besides what a world needs. */
export interface MapFacts {
  /** A tile's size in pixels. Text levels and Moving AI maps have none, and give 1 by 1. */
  readonly tileSize: { readonly width: number; readonly height: number };
  /** Where its top left is in the editor, in pixels. It is 0, 0 except in an infinite map. */
  readonly origin: Point;
  /** Tiled's tile layers or LDtk's IntGrid layers, with how many of their cells are not empty. */
  readonly layers: readonly { readonly name: string; readonly filled: number }[];
  /** How many objects or entities it has. Those that were drawn as walls are not among its spawns. */
  readonly objects: number;
}

interface Work {
  readonly canvas: Canvas;
  readonly judge: Judge;
  readonly notes: NoteList;
  readonly budget: Budget;
}

const MOST_SORTS = 100_000;
const NO_LAYER = { name: '', labels: [], properties: {} };
const OFF_GRID = "it is off the level's grid, so it was rounded to whole tiles.";

/** Judges a draft's tiles, and turns its pixels into tiles. */
export function assemble(draft: Draft, name: string, judge: Judge, budget: Budget): Level & MapFacts {
  const { bounds, tileSize, notes } = draft;
  const { width, height } = bounds;
  if (Math.max(width, height) > MAX_LEVEL_SIDE)
    refuse('level', name, `it is ${width} by ${height} tiles, and the limit is ${MAX_LEVEL_SIDE} each way.`);
  judge.checkNames(draft, name);
  for (const { patches, cell } of draft.layers) {
    const tilesInCell = Math.ceil(cell.width / tileSize.width) * Math.ceil(cell.height / tileSize.height);
    for (const patch of patches) budget.spend('unpacked tiles', patch.width * patch.height * tilesInCell, name);
  }
  budget.spend('unpacked tiles', width * height, name);

  const canvas = new Canvas(bounds, tileSize);
  const work = { canvas, judge, notes, budget };
  const upwards = draft.isTopFirst ? draft.layers.toReversed() : draft.layers;
  const filled = new Map(upwards.map((layer) => [layer, paintLayer(layer, work)]));
  const origin = { x: bounds.x * tileSize.width, y: bounds.y * tileSize.height };
  const spawns: Spawn[] = [];
  for (const object of draft.objects) {
    const tile = wallFor(object, judge);
    if (tile === Tile.empty) spawns.push(spawnFor(object, origin, tileSize));
    else {
      budget.spend('unpacked tiles', canvas.tilesUnder(object), name);
      paintWall(object, tile, work);
    }
  }

  const { tiles, terrains } = canvas;
  for (const layer of new Set([...draft.layers, ...draft.objects.map((object) => object.layer)]))
    noteProperties(notes, 'a layer', judge.unreadIn(layer.properties));
  if (tileSize.width !== tileSize.height)
    notes.add('level', '', `its tiles of ${tileSize.width} by ${tileSize.height} pixels are taken as square.`);
  if (!tiles.includes(Tile.solid)) {
    const mend = 'Name a layer "collision", or say what is solid with the option "solid" (--solid NAME).';
    notes.add('level', '', `nothing solid was found. ${mend}`);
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

/** Returns how many of its cells are filled. */
function paintLayer(layer: DraftLayer, { canvas, judge, notes, budget }: Work): number {
  const { cell, offset, name, fitsCell } = layer;
  const sortOf = (id: number) => {
    const { type, properties, shape } = layer.tileOf(id);
    const facts = { layer: name, id, type, properties, shape };
    budget.spend('properties and points', Object.keys({ ...layer.properties, ...properties }).length, layer.place);
    budget.spend('different tiles', 1, layer.place);
    const footing = judge.footingOf(layer, facts);
    const terrain = footing === 'empty' ? terrainOf(facts) : undefined;
    return { facts, terrain, tile: terrain === undefined ? Tile[footing] : canvas.tileFor(terrain), count: 0 };
  };
  const sorts = new Map<number, ReturnType<typeof sortOf>>();
  let [filled, painted, lost] = [0, 0, 0];
  for (const { x, y, width, unpack } of layer.patches) {
    const ids = unpack();
    for (let i = 0; i < ids.length; i++) {
      if (ids[i] === 0) continue;
      let sort = sorts.get(ids[i]);
      if (!sort) {
        if (sorts.size === MOST_SORTS) refuse('level', layer.place, `it has over ${MOST_SORTS} different tiles.`);
        sort = sortOf(ids[i]);
        sorts.set(ids[i], sort);
      }
      sort.count++;
      filled++;
      if (sort.tile === Tile.empty) continue;
      const left = offset.x + (x + (i % width)) * cell.width;
      if (canvas.paint(sort.tile, left, offset.y + (y + Math.floor(i / width)) * cell.height, cell)) painted++;
      else lost++;
    }
  }

  for (const { facts, terrain, tile, count } of sorts.values()) {
    if (terrain !== undefined) notes.add('terrain', terrain, 'not modelled, so it is plain open ground.', count);
    else if (tile === Tile.empty) {
      if (layer.intGrid) notes.add('layer', name, 'its unnamed values are not solid, so they were left out.', count);
    } else if (isSlope(facts)) notes.add('shape', 'slope', 'not modelled, so it fills its whole tile.', count);
    else if (facts.shape === 'part' && tile === Tile.solid)
      notes.add('shape', 'part of a tile', 'not modelled, so it fills its whole tile.', count);
    if (isGround(tile) && fitsCell?.(facts.id) === false)
      notes.add('shape', 'large or shifted tile', 'not modelled, so it fills its own cell only.', count);
    const unread = layer.intGrid ? [] : judge.unreadIn(facts.properties).filter((key) => key !== terrain);
    noteProperties(notes, 'a tile', unread, count);
  }
  if (painted > 0 && !canvas.isOnGrid({ ...offset, ...cell })) notes.add('layer', name, OFF_GRID);
  if (layer.hasParallax && [...sorts.values()].some(({ tile }) => isGround(tile)))
    notes.add('layer', name, 'its parallax is not modelled. If it is scenery, set its property "solid" to false.');
  if (lost > 0) notes.add('layer', name, 'its offset puts tiles outside the level, so they were left out.', lost);
  return filled;
}

/** A shape is a wall by its layer or its type. Its properties count only if it is nothing else, such as a foe. */
function wallFor({ form, layer, type, name, properties }: DraftObject, judge: Judge): Tile {
  if (form === 'marker' || [type, name].some((label) => /^(player|mob)$/.test(normalizeName(label)))) return Tile.empty;
  const facts = { layer: layer.name, id: 0, type, properties: type || name ? {} : properties, shape: 'none' } as const;
  return Tile[judge.byNames(layer, facts)];
}

function paintWall(object: DraftObject, tile: Tile, { canvas, judge, notes }: Work): void {
  const label = object.type || object.name;
  if (object.form === 'outline')
    notes.add('shape', 'polygon, curve or turned box', 'not modelled, so it was left out.');
  else if (!canvas.paint(tile, object.x, object.y, object))
    notes.add('shape', 'rectangle', 'it is outside the level, so it was left out.');
  else {
    if (!canvas.isOnGrid(object)) notes.add('shape', 'rectangle', OFF_GRID);
    // One that the user meant for a foe would otherwise be missed.
    if (label && wallFor({ ...object, layer: NO_LAYER }, judge) === Tile.empty)
      notes.add('object', label, 'its layer makes it ground, so it is no spawn.');
    noteProperties(notes, 'a wall', judge.unreadIn(object.properties));
  }
}

function spawnFor(object: DraftObject, origin: Point, tileSize: Size): Spawn {
  const { type, name, x, y, width, height, properties, where } = object;
  return {
    type,
    ...(name !== '' && { name }),
    x: (x + width / 2 - origin.x) / tileSize.width,
    y: (y + height - origin.y) / tileSize.height,
    height: height / tileSize.height,
    properties,
    where,
  };
}
