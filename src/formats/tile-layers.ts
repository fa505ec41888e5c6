// Classifies the tiles of a layer, and paints them onto the canvas.

import { refuse } from '../core/index.js';
import { Tile } from '../level/index.js';
import type { TilePart } from '../level/internal.js';
import { type DraftTerrain, Mark, type NamedSlope, type TileCanvas } from './canvas.js';
import { flagFor, type Material, noteRemark } from './conventions.js';
import { type Area, type DraftLayer, noteProperties, type TileFacts } from './draft.js';
import { EXACT } from './labels.js';
import { FLIPS, flipped } from './shapes/outlines.js';
import { isWhole, slantedWidth } from './shapes/parts.js';
import { exactShapeOf, outlinesOf, shapeOfTile } from './shapes/tile-shapes.js';
import { type AssemblyContext, noteOneWaySlope, OFF_GRID, type WallPainter } from './wall-objects.js';

export interface UsedTile {
  readonly id: number;
  readonly facts: TileFacts;
  /** A guess may replace this before the tile is painted. */
  material: Material;
  count: number;
}

/** A layer, with each different tile that is in it. */
export interface ClassifiedLayer {
  readonly layer: DraftLayer;
  readonly used: ReadonlyMap<number, UsedTile>;
  /** How many of the layer's cells are not empty. */
  readonly filled: number;
}

const MAX_TILES_PER_LAYER = 100_000;

export function classifyLayer(layer: DraftLayer, { classifier, budget }: AssemblyContext): ClassifiedLayer {
  const used = new Map<number, UsedTile>();
  let filled = 0;
  forTilesIn(layer, false, (id) => {
    let tile = used.get(id);
    if (!tile) {
      if (used.size === MAX_TILES_PER_LAYER)
        refuse('level', layer.place, `it has over ${MAX_TILES_PER_LAYER} different tiles.`);
      const facts = layer.tileOf(id);
      const names = Object.keys({ ...layer.properties, ...facts.properties }).length + layer.labels.length;
      budget.spend('properties and points', names + (facts.shapes?.length ?? 0), layer.place);
      budget.spend('different tiles', 1, layer.place);
      tile = { id, facts, material: classifier.classify(layer, facts, id), count: 0 };
      used.set(id, tile);
    }
    tile.count++;
    filled++;
  });
  return { layer, used, filled };
}

/** Visits each cell of a layer that is not empty, with the pixel of its top left. */
export function forTilesIn(
  { patches, cell, offset }: DraftLayer,
  wantsFlips: boolean,
  visit: (id: number, left: number, top: number, flips: number) => void,
): void {
  for (const { x, y, width, unpack, unpackFlips } of patches) {
    const ids = unpack();
    const flips = wantsFlips ? unpackFlips?.() : undefined;
    for (let i = 0; i < ids.length; i++) {
      if (ids[i] === 0) continue;
      const left = offset.x + (x + (i % width)) * cell.width;
      visit(ids[i], left, offset.y + (y + Math.floor(i / width)) * cell.height, flips ? flips[i] & FLIPS.all : 0);
    }
  }
}

export function isWall({ kind }: Material): boolean {
  return kind === 'solid' || kind === 'oneWay';
}

/** Whether a tile has a slanted collision shape, or is a slope by its name. */
export function maySlope({ material, facts }: UsedTile): boolean {
  if (!isWall(material)) return false;
  return (
    material.slope !== undefined ||
    (!material.isWhole && outlinesOf(facts).length > 0 && facts.shape !== 'part' && facts.shape !== 'whole')
  );
}

/** Paints one tile in one of its eight flips, at a pixel. It returns whether that was inside the level. */
type Brush = (left: number, top: number) => boolean;

/** @param keepsParts Whether flat collision shapes matter, which they do only if the map may have slopes. */
export function paintLayer(
  { layer, used }: ClassifiedLayer,
  context: AssemblyContext,
  walls: WallPainter,
  keepsParts: boolean,
): void {
  const { canvas, classifier, notes } = context;
  const shown = [...used.values()].filter(({ material }) => isWall(material) || material.terrain);
  const brushes = new Map(shown.map(({ id }) => [id, [] as Brush[]]));
  const wantsFlips = keepsParts || shown.some(({ facts }) => EXACT in facts.properties);
  let [painted, outside] = [0, 0];
  if (shown.length > 0) {
    forTilesIn(layer, wantsFlips, (id, left, top, flips) => {
      const byFlips = brushes.get(id);
      if (!byFlips) return;
      byFlips[flips >>> 29] ??= brushFor(used.get(id) as UsedTile, flips, layer, context, walls, keepsParts);
      if (byFlips[flips >>> 29](left, top)) painted++;
      else outside++;
    });
  }

  for (const { facts, material, count } of used.values()) {
    const { terrain } = material;
    noteRemark(notes, material, count);
    if (terrain && !terrain.ladder && !terrain.damage && !(EXACT in facts.properties && facts.shapes))
      notes.add('terrain', terrain.name, 'not modelled, so it is plain open ground.', count);
    else if (layer.intGrid && !terrain && !isWall(material) && facts.type === '')
      notes.add('layer', layer.name, 'its unnamed values are not solid, so they were left out.', count);
    const unread = layer.intGrid ? [] : classifier.unusedProperties(facts.properties);
    const keys = unread.filter((key) => key !== terrain?.name);
    noteProperties(notes, 'a tile', keys, count);
  }
  if (painted > 0 && !canvas.isOnGrid({ ...layer.offset, ...layer.cell })) notes.add('layer', layer.name, OFF_GRID);
  if (layer.hasParallax && shown.some(({ material }) => isWall(material) || material.kind === 'hazard')) {
    const advice = `If it is scenery, give ${flagFor('empty', layer.name)}.`;
    notes.add('layer', layer.name, `its parallax is not modelled. ${advice}`);
  }
  if (outside > 0)
    notes.add('layer', layer.name, 'its offset puts tiles outside the level, so they were left out.', outside);
}

function brushFor(
  { id, facts, material }: UsedTile,
  flips: number,
  layer: DraftLayer,
  { canvas, notes }: AssemblyContext,
  walls: WallPainter,
  keepsParts: boolean,
): Brush {
  const { cell } = layer;
  const fitsCell = layer.fitsCell?.(id) ?? true;
  const each =
    (visit: (index: number) => void, remark?: readonly [name: string, text: string]): Brush =>
    (left, top) => {
      if (remark) notes.add('shape', ...remark);
      if (!fitsCell && isWall(material))
        notes.add('shape', 'large or shifted tile', 'not modelled, so it fills its own cell only.');
      return canvas.forCellsNear(left, top, cell, visit);
    };
  const filling = (tile: Tile, remark?: readonly [string, string]): Brush =>
    each((index) => canvas.put(index, tile), remark);
  if (material.terrain) return filling(canvas.tileFor(withExactShape(material.terrain, facts, flips, canvas)));

  const plain = material.kind === 'solid' ? Tile.solid : Tile.oneWay;
  const isShaped = keepsParts && !material.isWhole;
  const shape = isShaped ? shapeOfTile(facts, flips, canvas) : undefined;
  const isSlope = shape && (plain === Tile.solid ? slantedWidth(shape) > 0 : slantedWidth(shape, ['top']) >= 0.5);
  if (plain === Tile.oneWay && (isSlope || material.slope)) noteOneWaySlope(notes);
  if (isSlope && !fitsCell && layer.drawnArea) {
    const area = layer.drawnArea(id, (flips & FLIPS.diagonal) !== 0);
    return (left, top) => paintLargeTile(facts, flips, { ...area, x: left + area.x, y: top + area.y }, walls);
  }
  if (material.slope && !isSlope) {
    const slope = flippedSlope(material.slope, flips);
    if (cell.width === canvas.tileSize.width) return each((index) => canvas.addNamedSlope(index, slope));
    return (x, y) => walls.addSlopeBox({ x, y, ...cell }, slope);
  }
  if (shape && !isWhole(shape) && (isSlope || plain === Tile.solid))
    return each((index) => canvas.addShape(index, shape, Mark.partTile));
  const isPart =
    plain === Tile.solid && facts.shape !== 'none' && facts.shape !== 'whole' && !(shape && isWhole(shape));
  return filling(plain, isPart ? ['part of a tile', 'not modelled, so it fills its whole tile.'] : undefined);
}

function withExactShape(terrain: DraftTerrain, facts: TileFacts, flips: number, canvas: TileCanvas): DraftTerrain {
  const shape: readonly TilePart[] = EXACT in facts.properties ? exactShapeOf(facts, flips, canvas) : [];
  return shape.length > 0 ? { ...terrain, shape } : terrain;
}

/** Paints the collision shapes of a tile that reaches beyond its cell, where the tile is drawn. */
function paintLargeTile(facts: TileFacts, flips: number, area: Area, walls: WallPainter): boolean {
  const outlines = outlinesOf(facts).map(({ points }) => ({
    points: points.map((point) => {
      const { x, y } = flipped(point, flips);
      return { x: area.x + x * area.width, y: area.y + y * area.height };
    }),
  }));
  return walls.paintOutlines(outlines, area);
}

/** Flips a slope by flipping the corner of the tile that it fills. */
function flippedSlope(slope: NamedSlope, flips: number): NamedSlope {
  if (flips === 0) return slope;
  const corner = flipped({ x: Number(slope.rise >= 0 !== slope.isCeiling), y: Number(!slope.isCeiling) }, flips);
  const isCeiling = corner.y === 0;
  if (slope.rise === 0) return { ...slope, isCeiling: isCeiling && !(flips & FLIPS.diagonal) };
  return { ...slope, isCeiling, rise: (corner.x === 1) !== isCeiling ? 1 : -1 };
}
