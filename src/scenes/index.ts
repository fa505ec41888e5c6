import type { Scene } from 'foekit/world';
import { archer } from './archer.js';
import { crates } from './crates.js';
import { duel } from './duel.js';
import { patrol } from './patrol.js';

export { archer, crates, duel, patrol };

/** Every built-in scene. */
export const scenes: readonly Scene[] = Object.freeze([duel, patrol, archer, crates]);
