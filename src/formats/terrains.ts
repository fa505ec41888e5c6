// Turns a painted canvas into a level's tiles and terrains.

import { Tile } from '../level/index.js';
import type { Terrain } from '../level/internal.js';
import {
  FIRST_SPARE_LETTER,
  FIRST_TERRAIN,
  MAX_TERRAINS,
  type NoteList,
  normalizeName,
  rulesOf,
  slopeShape,
} from '../level/internal.js';
import { type DraftTerrain, Mark, type TileCanvas } from './canvas.js';
import { shapeNamedSlopes } from './shapes/named-slopes.js';
import { settleShapes } from './shapes/settle.js';
import { shapesIn, simplifiedToFit } from './shapes/simplify.js';

const FIRST_LETTER = 'a'.charCodeAt(0);
/** A map's slopes leave this many tile numbers free, for the terrains of the scene that plays it. */
const SPARE_TERRAINS = 16;

export function finishTiles(canvas: TileCanvas, notes: NoteList): { tiles: Uint8Array; terrains: Terrain[] } {
  shapeNamedSlopes(canvas, notes);
  const settled = settleShapes(canvas, notes);
  openFloorsForLadders(canvas, notes);
  const room = MAX_TERRAINS - SPARE_TERRAINS - canvas.terrains.filter(rulesOf).length;
  const slopes = simplifiedToFit(canvas, settled, room, notes);
  const shapes = shapesIn(slopes);

  const kept = withinLimit(canvas.terrains, MAX_TERRAINS - shapes.length, notes);
  const numbers = new Map(kept.map((terrain, i) => [terrain, FIRST_TERRAIN + i]));
  const codes = [
    Tile.empty,
    Tile.solid,
    Tile.oneWay,
    ...canvas.terrains.map((each) => numbers.get(each) ?? Tile.empty),
  ];
  const tiles = new Uint8Array(canvas.tiles.length);
  for (let i = 0; i < tiles.length; i++) tiles[i] = codes[canvas.tiles[i]];
  const shapeCodes = new Map(shapes.map((shape, i) => [shape, FIRST_TERRAIN + kept.length + i]));
  for (const [index, shape] of slopes)
    tiles[index] = shapeCodes.get(shape) ?? (shape.length > 0 ? Tile.solid : tiles[index]);

  const usualNames = new Map([
    [canvas.known(slopeShape([0, 1])), 'slopeUp'],
    [canvas.known(slopeShape([1, 0])), 'slopeDown'],
  ]);
  let others = 0;
  const named = shapes.map((shape) => ({ name: usualNames.get(shape) ?? `slope${++others}`, shape }));
  return { tiles, terrains: withNamesAndLetters([...kept, ...named]) };
}

/**
 * Lets a ladder through a floor that it is drawn over, if the ladder comes from the open below and there is room above.
 * A ladder whose foot is sunk in the ground, or that is drawn on a wall, makes no hole.
 */
function openFloorsForLadders(canvas: TileCanvas, notes: NoteList): void {
  const { tiles, marks, width } = canvas;
  const isCovered = (index: number): boolean => tiles[index] === Tile.solid && (marks[index] & Mark.ladder) !== 0;
  for (let foot = width; foot < tiles.length; foot++) {
    if (!(marks[foot] & Mark.ladder) || !canvas.terrainAt(foot)?.ladder) continue;
    let above = foot - width;
    while (isCovered(above)) above -= width;
    if (above < 0 || tiles[above] === Tile.solid) continue;
    for (let i = foot - width; i > above; i -= width) {
      tiles[i] = tiles[foot];
      notes.add('shape', 'ladder', 'it is drawn over a solid floor, so it passes through that floor.');
    }
  }
}

/** Leaves out the terrains that there is no room for. The plain ones go first. */
function withinLimit(terrains: readonly DraftTerrain[], limit: number, notes: NoteList): DraftTerrain[] {
  const byWorth = [...terrains.filter(rulesOf), ...terrains.filter((terrain) => !rulesOf(terrain))];
  const lost = new Set(byWorth.slice(limit));
  if (lost.size > 0)
    notes.add('level', '', `a level holds ${MAX_TERRAINS} terrains, so ${lost.size} more became empty tiles.`);
  return terrains.filter((terrain) => !lost.has(terrain));
}

/** Gives each terrain a letter, and a number after its name if another has the same name. */
function withNamesAndLetters(terrains: readonly DraftTerrain[]): Terrain[] {
  const taken = new Set<string>();
  return terrains.map((terrain, i) => {
    let { name } = terrain;
    for (let count = 2; taken.has(normalizeName(name)); count++) name = `${terrain.name}_${count}`;
    taken.add(normalizeName(name));
    return { letter: String.fromCharCode(i + (i < 26 ? FIRST_LETTER : FIRST_SPARE_LETTER)), ...terrain, name };
  });
}
