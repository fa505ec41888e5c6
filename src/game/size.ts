// Estimates the memory that snapshots take, so that a timeline can keep to its budget.
import type { GraphSnapshot } from './snapshots.js';

// As V8 lays things out on a 64-bit machine, with the room that a grown array has to spare.
const OBJECT_BYTES = 64;
const SLOT_BYTES = 12;

/** Roughly how many bytes of memory a value holds, apart from what has been `counted` before. */
export function sizeOf(value: unknown, counted: WeakSet<object>): number {
  let bytes = 0;
  for (const waiting = [value]; waiting.length > 0; ) {
    const next = waiting.pop();
    if (typeof next !== 'object' || next === null || counted.has(next)) continue;
    counted.add(next);
    const members = ArrayBuffer.isView(next) ? [] : Array.isArray(next) ? next : Object.values(next);
    bytes += OBJECT_BYTES + (ArrayBuffer.isView(next) ? next.byteLength : members.length * SLOT_BYTES);
    for (const member of members) if (typeof member === 'object') waiting.push(member);
  }
  return bytes;
}

/** The same for an automatic snapshot. The game's own objects, which the snapshot only refers to, are left out. */
export function sizeOfGraph(snapshot: GraphSnapshot, counted: WeakSet<object>): number {
  let bytes = snapshot.length * SLOT_BYTES;
  for (const copy of snapshot) {
    if (counted.has(copy)) continue;
    counted.add(copy);
    const { values, contents, children } = copy;
    const inside = ArrayBuffer.isView(contents) ? contents.byteLength : contents.length * SLOT_BYTES;
    bytes += 3 * OBJECT_BYTES + (values.length + children.length) * SLOT_BYTES + inside;
  }
  return bytes;
}
