// The level that `--level` gives, which the server reads from the disk.
import { readLevel } from 'foekit/formats';
import type { Level } from 'foekit/level';

/** A level as JSON holds it. */
export type SentLevel = Omit<Level, 'tiles'> & { readonly tiles: readonly number[]; readonly format?: string };

/** Takes the level that the server has sent. An editor's map is also read here, so that the page learns of its art. */
export async function receiveLevel(sent: SentLevel): Promise<Level> {
  if (sent.format === 'tiled' || sent.format === 'ldtk') {
    // If the map is edited just now and does not read, the level is played with the plain drawing.
    await readForArt(sent.name).catch(() => {});
  }
  return { ...sent, tiles: Uint8Array.from(sent.tiles) };
}

async function readForArt(address: string): Promise<void> {
  const files = new Map<string, string>(await (await fetch('./level-files.json')).json());
  await readLevel(address, (path) => files.get(path));
}

/** Reads the level as it is on disk now. */
export async function fetchGivenLevel(): Promise<Level> {
  const response = await fetch('./launch.json');
  if (!response.ok) throw new Error(await response.text());
  return receiveLevel((await response.json()).level);
}

/** Whether two versions of a map play alike, so that only their art can differ. */
export function playAlike(a: Level, b: Level): boolean {
  const rest = ({ width, terrains, spawns, platforms }: Level): string =>
    JSON.stringify([width, terrains, spawns, platforms]);
  return a.tiles.length === b.tiles.length && a.tiles.every((tile, i) => tile === b.tiles[i]) && rest(a) === rest(b);
}
