import { type Plain, refuse, show } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { NoteList } from '../../level/internal.js';
import { isNamedForCollisions, isNamedOpen } from '../conventions.js';
import {
  type Draft,
  type DraftLayer,
  type DraftObject,
  noteProperties,
  type Patch,
  PLAIN_TILE,
  type TileFacts,
} from '../draft.js';
import type { Budget } from '../limits.js';
import { inLevel } from '../schema.js';
import type { LdtkLayer, LdtkLevel, LdtkProject } from './schema.js';

type Definitions = LdtkProject['defs'];
type Tiles = ReadonlyMap<number, TileFacts>;

const VALUES = { min: 0, max: 0x7fff_ffff, integer: true } as const;

/** Gives the way to draft a project's levels. */
export function levelDrafter(
  { defs, defaultGridSize }: LdtkProject,
  budget: Budget,
): (level: LdtkLevel, place: string) => Draft {
  const values = new Map<unknown, Tiles>(defs.layers.map((layer) => [layer.uid, valuesOf(layer)]));
  const tags = new Map<unknown, Tiles>(defs.tilesets.map((tileset) => [tileset.uid, tagsOf(tileset)]));
  const entities = new Map<unknown, Definitions['entities'][number]>(defs.entities.map((each) => [each.uid, each]));
  const tiles = [...values.values(), ...tags.values()].flatMap((each) => [...each.values()]);

  const objectsIn = (layer: LdtkLayer): DraftObject[] => {
    const facts = { name: layer.__identifier, labels: [], properties: {} };
    const offset = offsetOf(layer);
    return layer.entityInstances.map((entity) => {
      // Before 0.8, only an entity's definition has its size and pivot.
      const definition = entities.get(entity.defUid);
      const [width, height] = [entity.width ?? definition?.width ?? 0, entity.height ?? definition?.height ?? 0];
      const [across, down] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
      const [x, y] = entity.px;
      return {
        ...{
          type: entity.__identifier,
          name: '',
          where: `the entity at ${x}, ${y}`,
          properties: entity.fieldInstances,
        },
        ...{ x: offset.x + x - across * width, y: offset.y + y - down * height, width, height },
        layer: facts,
        form: width > 0 && height > 0 ? 'box' : 'marker',
      };
    });
  };

  return ({ pxWid, pxHei, layerInstances, fieldInstances }, levelPlace) => {
    for (const { entityInstances } of layerInstances) budget.spend('objects', entityInstances.length, levelPlace);
    const grids = layerInstances.filter(({ __type }) => __type === 'intgrid');
    const named = grids.filter(({ __identifier }) => isNamedForCollisions(__identifier));
    const colliding = new Set(
      named.length > 0 ? named : grids.filter(({ __identifier }) => !isNamedOpen(__identifier)),
    );
    const layers = layerInstances
      .filter((layer) => layer.__type === 'intgrid' || layer.gridTiles.length + layer.autoLayerTiles.length > 0)
      .map((layer): DraftLayer => {
        const isGrid = layer.__type === 'intgrid';
        const known = isGrid ? values.get(layer.layerDefUid) : tags.get(layer.__tilesetDefUid);
        const place = `${levelPlace} › layer ${show(layer.__identifier)}`;
        const whole = { x: 0, y: 0, width: layer.__cWid, height: layer.__cHei, unpack: () => intGridOf(layer, place) };
        return {
          ...{ name: layer.__identifier, place, labels: [], properties: {}, isListed: isGrid },
          intGrid: isGrid ? (colliding.has(layer) ? 'collisions' : 'other') : undefined,
          cell: { width: layer.__gridSize, height: layer.__gridSize },
          offset: offsetOf(layer),
          patches: isGrid ? [whole] : tilesOf(layer),
          tileOf: (id) => known?.get(id) ?? PLAIN_TILE,
        };
      });

    const used = [...colliding].filter(({ intGridCsv, intGrid }) => intGridCsv?.some(Number) || intGrid.length > 0);
    const side =
      finestOf(used) ?? finestOf(layerInstances.filter(({ gridTiles }) => gridTiles.length > 0)) ?? defaultGridSize;
    const notes = new NoteList();
    noteProperties(notes, 'the level', Object.keys(fieldInstances));
    return {
      tileSize: { width: side, height: side },
      bounds: { x: 0, y: 0, width: Math.ceil(pxWid / side), height: Math.ceil(pxHei / side) },
      ...{ layers, isTopFirst: true, objects: layerInstances.flatMap(objectsIn), tiles, notes },
    };
  };
}

function finestOf(layers: readonly LdtkLayer[]): number | undefined {
  return layers.map(({ __gridSize }) => __gridSize).sort((a, b) => a - b)[0];
}

function offsetOf(layer: LdtkLayer): Point {
  return { x: layer.__pxTotalOffsetX ?? layer.pxOffsetX, y: layer.__pxTotalOffsetY ?? layer.pxOffsetY };
}

/** Before 0.8 a value has no number but its place in the list. */
function valuesOf({ intGridValues, intGridValuesGroups }: Definitions['layers'][number]): Tiles {
  const groups = new Map<unknown, string>(intGridValuesGroups.map(({ uid, identifier }) => [uid, identifier]));
  return new Map(
    intGridValues.map(({ value, identifier, groupUid }, i) => {
      const group = groups.get(groupUid);
      return [value ?? i + 1, { ...PLAIN_TILE, type: identifier, properties: group ? { [group]: true } : {} }];
    }),
  );
}

function tagsOf({ enumTags, customData }: Definitions['tilesets'][number]): Tiles {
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
    const isSound = typeof value === 'number' && value >>> 0 === value;
    cells[i] = isSound ? value : inLevel.number(value, `${place} › value ${i}`, VALUES);
  });
  // Before 0.8 the grid is sparse, and its values are one lower.
  for (const { coordId, v } of intGridCsv ? [] : intGrid)
    cells[inLevel.number(coordId, `${place} › coordId`, { max: cells.length - 1 })] = v + 1;
  return cells;
}

/** Each is a patch of its own, since a cell can hold a stack of them. */
function tilesOf({ __cWid: width, __cHei: height, __gridSize: side, gridTiles, autoLayerTiles }: LdtkLayer): Patch[] {
  return [...gridTiles, ...autoLayerTiles].flatMap(({ px, t }) => {
    const [x, y] = px.map((at) => Math.floor(at / side));
    return x >= 0 && x < width && y >= 0 && y < height ? { x, y, width: 1, height: 1, unpack: () => [t + 1] } : [];
  });
}
