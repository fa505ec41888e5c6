// LDtk's JSON, as far as foekit reads it, from version 0.5 on.
import * as v from 'valibot';
import type { Plain } from '../../core/index.js';
import type { Properties } from '../draft.js';
import { label, list, longList, number, text, whole } from '../schema.js';

const pair = v.tuple([number(), number()], 'a pair of numbers');
const gridSize = whole(1, 65_536);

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
  __pivot: v.nullish(pair),
  defUid: v.nullish(whole()),
  px: pair,
  width: v.nullish(number(0)),
  height: v.nullish(number(0)),
  fieldInstances: fields,
});

const tiles = list(v.object({ px: pair, t: v.nullish(whole(0), 0) }));

const layer = v.object({
  __identifier: text,
  __type: v.pipe(text, v.toLowerCase()),
  __cWid: whole(0),
  __cHei: whole(0),
  __gridSize: gridSize,
  __pxTotalOffsetX: v.nullish(number()),
  __pxTotalOffsetY: v.nullish(number()),
  __tilesetDefUid: v.nullish(whole()),
  pxOffsetX: v.nullish(number(), 0),
  pxOffsetY: v.nullish(number(), 0),
  layerDefUid: v.nullish(whole()),
  intGridCsv: v.nullish(longList),
  intGrid: list(v.object({ coordId: whole(0), v: whole(-1) })),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: list(entity),
});

export const levelSchema = v.object({
  pxWid: whole(1),
  pxHei: whole(1),
  fieldInstances: fields,
  layerInstances: v.array(layer, 'a list'),
});

/** Of a level, only what is needed to choose it. The rest is checked if it is chosen. */
const entry = v.looseObject({ identifier: text, externalRelPath: label });

const layerDefinition = v.object({
  uid: whole(),
  intGridValues: list(v.object({ value: v.nullish(whole()), identifier: label, groupUid: v.nullish(whole()) })),
  intGridValuesGroups: list(v.object({ uid: whole(), identifier: label })),
});

export const projectSchema = v.object({
  defaultGridSize: v.nullish(gridSize, 16),
  defs: v.object({
    layers: list(layerDefinition),
    entities: list(
      v.object({
        uid: whole(),
        width: v.nullish(number(0)),
        height: v.nullish(number(0)),
        pivotX: v.nullish(number(), 0),
        pivotY: v.nullish(number(), 0),
      }),
    ),
    tilesets: list(
      v.object({
        uid: whole(),
        enumTags: list(v.object({ enumValueId: text, tileIds: list(whole(0)) })),
        customData: list(v.object({ tileId: whole(0), data: label })),
      }),
    ),
  }),
  levels: list(entry),
  worlds: list(v.object({ identifier: label, levels: list(entry) })),
});

export type LdtkProject = v.InferOutput<typeof projectSchema>;
export type LdtkLevel = v.InferOutput<typeof levelSchema>;
export type LdtkLayer = v.InferOutput<typeof layer>;
