import type { Scene } from 'foekit/world';
import { duel } from './duel.js';

export { duel };

/** Every built-in scene. */
export const scenes: readonly Scene[] = Object.freeze([duel]);
