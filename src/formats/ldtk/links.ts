// Reads what ties an LDtk entity to places and to other entities: its point fields, its references and its tags.

import * as v from 'valibot';
import { isRecord } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { DraftObject } from '../draft.js';
import { number } from '../schema.js';
import type { LdtkLayer, LdtkProject } from './schema.js';

const cellSchema = v.object({ cx: number(), cy: number() });

/** Returns, for each entity's definition, the names of the point fields that the editor draws as loops. */
export function loopFieldsOf(entities: LdtkProject['defs']['entities']): ReadonlyMap<unknown, ReadonlySet<string>> {
  return new Map(
    entities.map(({ uid, fieldDefs }) => {
      const loops = fieldDefs.filter(({ editorDisplayMode }) => editorDisplayMode === 'PointPathLoop');
      return [uid, new Set(loops.map(({ identifier }) => identifier))];
    }),
  );
}

export function linksOf(
  { iid, px, __tags: aliases, fieldInstances }: LdtkLayer['entityInstances'][number],
  { __gridSize: side }: LdtkLayer,
  offset: Point,
  loopFields: ReadonlySet<string> | undefined,
  pivot: readonly number[],
): Partial<DraftObject> {
  const middleOfCell = (column: number, row: number): Point => ({
    x: offset.x + (column + 0.5) * side,
    y: offset.y + (row + 0.5) * side,
  });
  const fields = Object.entries(fieldInstances).map(([name, value]) => {
    const items = ([value].flat() as unknown[]).filter(isRecord);
    const points = items.flatMap((item) => {
      const { success, output } = v.safeParse(cellSchema, item);
      return success ? middleOfCell(output.cx, output.cy) : [];
    });
    const ids = items.flatMap(({ entityIid }) => (typeof entityIid === 'string' ? entityIid : []));
    return { name, points, ids, isLoop: loopFields?.has(name) ?? false };
  });
  // A pivot on the right or bottom edge lies on the far side of the entity's cell.
  const [column, row] = [0, 1].map((axis) => Math.floor((px[axis] - (pivot[axis] === 1 ? 1 : 0)) / side));
  return {
    ...{ id: iid ?? undefined, position: middleOfCell(column, row), aliases },
    pointFields: fields.filter(({ points }) => points.length > 0),
    references: new Map(fields.filter(({ ids }) => ids.length > 0).map(({ name, ids }) => [name, ids])),
  };
}
