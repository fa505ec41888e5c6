// Finds the pictures that maps are drawn with.
import { type LevelSource, onLevelRead, readLevelArt } from '../formats/internal.js';

/** Runs `work`, and returns the names of the pictures in every map that is read meanwhile. */
export async function picturesOfLevelsReadBy(work: () => Promise<unknown>): Promise<string[]> {
  const sources: LevelSource[] = [];
  const stop = onLevelRead((source) => sources.push(source));
  await work().finally(stop);
  // The page reads the same art, and reports any fault in it.
  const results = await Promise.allSettled(sources.map(readLevelArt));
  return results.flatMap((result) => (result.status === 'fulfilled' ? result.value.pictures : []));
}
