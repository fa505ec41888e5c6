// Finds the tiles that have changed since a cache took its copy of a level.

/** If more tiles than this differ from a cache's copy, the level is treated as a different one. */
export const MAX_CHANGED_TILES = 256;

/** Returns the indexes at which two lists of tiles differ. It stops early once there are too many. */
export function changedIndexes(ours: Uint8Array, theirs: Uint8Array): number[] {
  const changed: number[] = [];
  const [a, b] = [wordsOf(ours), wordsOf(theirs)];
  for (let word = 0; word <= a.length && changed.length <= MAX_CHANGED_TILES; word++) {
    while (word < a.length && a[word] === b[word]) word++;
    for (let i = 4 * word; i < Math.min(4 * word + 4, ours.length); i++) if (ours[i] !== theirs[i]) changed.push(i);
  }
  return changed;
}

/** Views the tiles as 32-bit words, to compare four at a time. Up to three tiles at the end are left out. */
function wordsOf(tiles: Uint8Array): Int32Array {
  const aligned = tiles.byteOffset % 4 === 0 ? tiles : new Uint8Array(tiles);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
}
