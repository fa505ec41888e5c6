// Lists the levels of an LDtk project, and reads each into a draft.

import { isRecord, type Plain, refuse, show } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { NoteList } from '../../level/internal.js';
import {
  type Draft,
  type DraftLayer,
  type DraftObject,
  noteProperties,
  type Patch,
  PLAIN_TILE,
  type TileFacts,
} from '../draft.js';
import type { MapFiles, SourceFile } from '../files.js';
import type { Budget } from '../limits.js';
import { hasWord, isOpenLayerName, SOLID } from '../names.js';
import { inFile, validate } from '../schema.js';
import { FLIPS } from '../shapes/outlines.js';
import { parseJsonFile } from '../syntax.js';
import { linksOf, loopFieldsOf } from './links.js';
import { type LdtkLayer, type LdtkLevel, type LdtkProject, levelSchema, projectSchema } from './schema.js';

/** One of a file's levels, which has not been read yet. */
export interface LevelEntry {
  readonly title: string;
  /** The world that the level is in, if the project has several. */
  readonly world?: string;
  readonly draft: () => Promise<Draft>;
}

export function ldtkLevels(data: unknown, source: SourceFile, files: MapFiles): LevelEntry[] {
  const project = validate(projectSchema, data, source.file);
  const draftLevel = levelDrafter(project, files.budget);
  const load = async (level: unknown, from: SourceFile, place: string): Promise<Draft> => {
    if (!isRecord(level) || level.layerInstances != null || !level.externalRelPath)
      return draftLevel(validate(levelSchema, level, place), place);
    const path = inFile.text(level.externalRelPath, `${place} › externalRelPath`);
    const external = await files.follow(from, path, 'level file');
    return load(parseJsonFile(external.text, external.file), external, external.file);
  };
  const choices = [{ identifier: undefined, levels: project.levels }, ...project.worlds].flatMap(
    ({ identifier, levels }) =>
      levels.map((level) => ({
        title: level.identifier,
        world: identifier,
        draft: () => load(level, source, `${source.file} › level ${show(level.identifier)}`),
      })),
  );
  return choices.length > 0 ? choices : refuse('level', source.file, 'this LDtk project has no levels.');
}

type Definitions = LdtkProject['defs'];
type TilesById = ReadonlyMap<number, TileFacts>;

const VALUE_RANGE = { min: 0, max: 0x7fff_ffff, integer: true } as const;

/** Returns a function that reads any level of the project into a draft. */
function levelDrafter(
  { defs, defaultGridSize }: LdtkProject,
  budget: Budget,
): (level: LdtkLevel, place: string) => Draft {
  const values = new Map<unknown, TilesById>(defs.layers.map((layer) => [layer.uid, valuesOf(layer)]));
  const tags = new Map<unknown, TilesById>(defs.tilesets.map((tileset) => [tileset.uid, tagsOf(tileset)]));
  const entities = new Map<unknown, Definitions['entities'][number]>(defs.entities.map((each) => [each.uid, each]));
  const withParallax = new Set<unknown>(
    defs.layers.flatMap((each) => (each.parallaxFactorX || each.parallaxFactorY ? each.uid : [])),
  );
  const tiles = [...values.values(), ...tags.values()].flatMap((each) => [...each.values()]);

  const loops = loopFieldsOf(defs.entities);

  const objectsIn = (layer: LdtkLayer): DraftObject[] => {
    const facts = { name: layer.__identifier, labels: [], properties: {} };
    const offset = offsetOf(layer);
    return layer.entityInstances.map((entity) => {
      // Before LDtk 0.8, only an entity's definition has its size and pivot.
      const definition = entities.get(entity.defUid);
      const [width, height] = [entity.width ?? definition?.width ?? 0, entity.height ?? definition?.height ?? 0];
      const [pivotAcross, pivotDown] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
      const [x, y] = entity.px;
      return {
        type: entity.__identifier,
        name: '',
        where: `the entity at ${x}, ${y}`,
        properties: entity.fieldInstances,
        x: offset.x + x - pivotAcross * width,
        y: offset.y + y - pivotDown * height,
        width,
        height,
        layer: facts,
        form: width > 0 && height > 0 ? 'box' : 'marker',
        ...linksOf(entity, layer, offset, loops.get(entity.defUid), [pivotAcross, pivotDown]),
      };
    });
  };

  return ({ pxWid, pxHei, layerInstances, fieldInstances }, levelPlace) => {
    for (const { entityInstances } of layerInstances) budget.spend('objects', entityInstances.length, levelPlace);
    const grids = layerInstances.filter(({ __type }) => __type === 'intgrid');
    const named = grids.filter(({ __identifier }) => hasWord(__identifier, SOLID) && !isOpenLayerName(__identifier));
    const colliding = new Set(
      named.length > 0 ? named : grids.filter(({ __identifier }) => !isOpenLayerName(__identifier)),
    );
    const layers = layerInstances
      .filter((layer) => layer.__type === 'intgrid' || layer.gridTiles.length + layer.autoLayerTiles.length > 0)
      .map((layer): DraftLayer => {
        const isGrid = layer.__type === 'intgrid';
        const known = isGrid ? values.get(layer.layerDefUid) : tags.get(layer.__tilesetDefUid);
        const place = `${levelPlace} › layer ${show(layer.__identifier)}`;
        const wholeGrid = {
          x: 0,
          y: 0,
          width: layer.__cWid,
          height: layer.__cHei,
          unpack: () => intGridOf(layer, place),
        };
        return {
          ...{ name: layer.__identifier, place, labels: [], properties: {}, isListed: isGrid },
          intGrid: isGrid ? (colliding.has(layer) ? 'collisions' : 'other') : undefined,
          cell: { width: layer.__gridSize, height: layer.__gridSize },
          offset: offsetOf(layer),
          patches: isGrid ? [wholeGrid] : tilesOf(layer),
          tileOf: (id) => known?.get(id) ?? PLAIN_TILE,
          hasParallax: withParallax.has(layer.layerDefUid),
        };
      });

    const used = [...colliding].filter(({ intGridCsv, intGrid }) => intGridCsv?.some(Number) || intGrid.length > 0);
    const side =
      smallestGridSize(used) ??
      smallestGridSize(layerInstances.filter(({ gridTiles }) => gridTiles.length > 0)) ??
      defaultGridSize;
    const notes = new NoteList();
    noteProperties(notes, 'the level', Object.keys(fieldInstances));
    return {
      tileSize: { width: side, height: side },
      bounds: { x: 0, y: 0, width: Math.ceil(pxWid / side), height: Math.ceil(pxHei / side) },
      ...{ layers, isTopFirst: true, objects: layerInstances.flatMap(objectsIn), tiles, notes },
    };
  };
}

function smallestGridSize(layers: readonly LdtkLayer[]): number | undefined {
  return layers.map(({ __gridSize }) => __gridSize).sort((a, b) => a - b)[0];
}

function offsetOf(layer: LdtkLayer): Point {
  return { x: layer.__pxTotalOffsetX ?? layer.pxOffsetX, y: layer.__pxTotalOffsetY ?? layer.pxOffsetY };
}

/** Maps a layer's IntGrid values to tiles. Before LDtk 0.8, a value's number is its position in the list. */
function valuesOf({ intGridValues, intGridValuesGroups }: Definitions['layers'][number]): TilesById {
  const groups = new Map<unknown, string>(intGridValuesGroups.map(({ uid, identifier }) => [uid, identifier]));
  return new Map(
    intGridValues.map(({ value, identifier, groupUid }, i) => {
      const group = groups.get(groupUid);
      return [value ?? i + 1, { ...PLAIN_TILE, type: identifier, properties: group ? { [group]: true } : {} }];
    }),
  );
}

function tagsOf({ enumTags, customData }: Definitions['tilesets'][number]): TilesById {
  const tiles = new Map<number, TileFacts & { properties: Record<string, Plain> }>();
  const tag = (id: number, key: string, value: Plain): void => {
    const tile = tiles.get(id + 1) ?? { ...PLAIN_TILE, properties: Object.create(null) };
    tile.properties[key] = value;
    tiles.set(id + 1, tile);
  };
  for (const { enumValueId, tileIds } of enumTags) for (const id of tileIds) tag(id, enumValueId, true);
  for (const { tileId, data } of customData) tag(tileId, 'customData', data);
  return tiles;
}

function intGridOf({ __cWid: width, __cHei: height, intGridCsv, intGrid }: LdtkLayer, place: string): Uint32Array {
  const cells = new Uint32Array(width * height);
  if (intGridCsv && intGridCsv.length !== cells.length)
    refuse('level', place, `it should have ${width} by ${height} values, but has ${intGridCsv.length}.`);
  intGridCsv?.forEach((given, i) => {
    const value = typeof given === 'string' && /^\d+$/.test(given) ? Number(given) : given;
    const isValid = typeof value === 'number' && value >>> 0 === value;
    cells[i] = isValid ? value : inFile.number(value, `${place} › value ${i}`, VALUE_RANGE);
  });
  // Before LDtk 0.8 the grid is sparse, and its values are one lower.
  for (const { coordId, v } of intGridCsv ? [] : intGrid)
    cells[inFile.number(coordId, `${place} › coordId`, { max: cells.length - 1 })] = v + 1;
  return cells;
}

/** Makes a separate patch of each tile, because one cell can hold a stack of tiles. */
function tilesOf({ __cWid: width, __cHei: height, __gridSize: side, gridTiles, autoLayerTiles }: LdtkLayer): Patch[] {
  return [...gridTiles, ...autoLayerTiles].flatMap(({ px, t, f }) => {
    const [x, y] = px.map((at) => Math.floor(at / side));
    if (x < 0 || x >= width || y < 0 || y >= height) return [];
    const flips = (f & 1 ? FLIPS.across : 0) + (f & 2 ? FLIPS.down : 0);
    return { x, y, width: 1, height: 1, unpack: () => [t + 1], unpackFlips: () => [flips] };
  });
}
