// Identifies the exact code and level of a scene, so that a worker takes only jobs that it would play in the same way.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { bundleForHash } from '../bundle.js';
import { packageFile } from '../files.js';
import type { SceneWithLevel } from './runner.js';

/** Two processes with the same `hash` play the same fights. The other fields let a message say what differs. */
export interface Fingerprint {
  readonly hash: string;
  readonly scene: string;
  readonly code: string;
  readonly foekit: string;
  readonly level: string;
}

const HASH_DIGITS = 24;

export async function fingerprintOf({ scene, file, level }: SceneWithLevel): Promise<Fingerprint> {
  const parts = {
    scene: scene.name,
    code: digest([file && (await bundleForHash(file)), scene.tunables]),
    foekit: digest([JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version, readOwnCode()]),
    // The level's name, and anything else that comes from its file's name, is left out, as it may differ between
    // machines.
    level: digest(
      level
        ? [
            level.width,
            Buffer.from(level.tiles).toString('base64'),
            level.terrains,
            level.spawns,
            level.platforms,
            level.placements,
          ]
        : null,
    ),
  };
  return { hash: digest(parts), ...parts };
}

/** Describes how another process's scene differs from ours, in words that can follow "has". */
export function differenceOf(theirs: Fingerprint, ours: Fingerprint): string {
  if (theirs.scene !== ours.scene) return `the scene ${JSON.stringify(theirs.scene)}`;
  if (theirs.foekit !== ours.foekit) return 'another version of foekit';
  return theirs.code === ours.code ? 'another --level' : 'other code for the scene';
}

/** The source of this build. It is hashed because two builds can have the same version number and different rules. */
function readOwnCode(): string[] {
  const folder = packageFile('dist');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => name.endsWith('.js') && !name.startsWith('playground/'))
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'));
}

function digest(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, HASH_DIGITS);
}
