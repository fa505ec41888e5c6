// LDtk's JSON, as far as foekit reads it, from version 0.5 on.
import * as v from 'valibot';
import type { Plain } from '../../core/index.js';
import type { Properties } from '../draft.js';
import { integer, label, list, longList, number, text } from '../schema.js';

const pair = v.tuple([number(), number()], 'a pair of numbers');
const gridSize = integer(1, 65_536);

/** A field that was never set is null. */
const fields = v.pipe(
  list(v.object({ __identifier: text, __value: v.optional(v.unknown()) })),
  v.transform(
    (all): Properties =>
      Object.fromEntries(
        all.flatMap(({ __identifier, __value }) => (__value == null ? [] : [[__identifier, __value as Plain]])),
      ),
  ),
);

const entity = v.object({
  __identifier: text,
  iid: v.nullish(text),
  __tags: list(text),
  __pivot: v.nullish(pair),
  defUid: v.nullish(integer()),
  px: pair,
  width: v.nullish(number(0)),
  height: v.nullish(number(0)),
  fieldInstances: fields,
});

const tiles = list(v.object({ px: pair, t: v.nullish(integer(0), 0), f: v.fallback(integer(0, 3), 0) }));

const layer = v.object({
  __identifier: text,
  __type: v.pipe(text, v.toLowerCase()),
  __cWid: integer(0),
  __cHei: integer(0),
  __gridSize: gridSize,
  __pxTotalOffsetX: v.nullish(number()),
  __pxTotalOffsetY: v.nullish(number()),
  __tilesetDefUid: v.nullish(integer()),
  pxOffsetX: v.nullish(number(), 0),
  pxOffsetY: v.nullish(number(), 0),
  layerDefUid: v.nullish(integer()),
  intGridCsv: v.nullish(longList),
  intGrid: list(v.object({ coordId: integer(0), v: integer(-1) })),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: list(entity),
});

export const levelSchema = v.object({
  pxWid: integer(1),
  pxHei: integer(1),
  fieldInstances: fields,
  layerInstances: v.array(layer, 'a list'),
});

/** Only the parts of a level that are needed to choose it. The rest is checked if the level is chosen. */
const entry = v.looseObject({ identifier: text, externalRelPath: label });

const layerDefinition = v.object({
  uid: integer(),
  parallaxFactorX: v.nullish(number(), 0),
  parallaxFactorY: v.nullish(number(), 0),
  intGridValues: list(v.object({ value: v.nullish(integer()), identifier: label, groupUid: v.nullish(integer()) })),
  intGridValuesGroups: list(v.object({ uid: integer(), identifier: label })),
});

export const projectSchema = v.object({
  defaultGridSize: v.nullish(gridSize, 16),
  defs: v.object({
    layers: list(layerDefinition),
    entities: list(
      v.object({
        uid: integer(),
        width: v.nullish(number(0)),
        height: v.nullish(number(0)),
        pivotX: v.nullish(number(), 0),
        pivotY: v.nullish(number(), 0),
        fieldDefs: list(v.object({ identifier: label, editorDisplayMode: label })),
      }),
    ),
    tilesets: list(
      v.object({
        uid: integer(),
        enumTags: list(v.object({ enumValueId: text, tileIds: list(integer(0)) })),
        customData: list(v.object({ tileId: integer(0), data: label })),
      }),
    ),
  }),
  levels: list(entry),
  worlds: list(v.object({ identifier: label, levels: list(entry) })),
});

export type LdtkProject = v.InferOutput<typeof projectSchema>;
export type LdtkLevel = v.InferOutput<typeof levelSchema>;
export type LdtkLayer = v.InferOutput<typeof layer>;
