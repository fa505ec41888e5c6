// The package installs beside any version of Phaser, so the version is checked where Phaser is used.
import { refuse } from '../core/index.js';

const OLDEST = { major: 3, minor: 60 };

/** Refuses a Phaser that is too old. Every such version sets the global `Phaser`, so no other copy needs checking. */
export function checkPhaserVersion(place: string): void {
  const version = (globalThis as { Phaser?: { VERSION?: string } }).Phaser?.VERSION ?? '';
  const [major, minor] = version.split('.').map(Number);
  if (!version || !(major < OLDEST.major || (major === OLDEST.major && minor < OLDEST.minor))) return;
  const problem = `it needs Phaser ${OLDEST.major}.${OLDEST.minor} or later, but this game has ${version}.`;
  refuse('argument', place, `${problem} Run "npm install phaser@3" to update it.`);
}
