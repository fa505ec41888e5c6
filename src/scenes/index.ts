// The built-in scenes. Each is a level, a cast and the rules of a fight, written as a user would write them.

import type { Scene } from 'foekit/world';
import { archer } from './archer.js';
import { barrage } from './barrage.js';
import { crates } from './crates.js';
import { duel } from './duel.js';
import { duellist } from './duellist.js';
import { dungeon } from './dungeon.js';
import { horde } from './horde.js';
import { hunt } from './hunt.js';
import { patrol } from './patrol.js';

export { dungeonPlan } from './dungeon.js';
export { archer, barrage, crates, duel, duellist, dungeon, horde, hunt, patrol };

/** Every built-in scene. */
export const scenes: readonly Scene[] = Object.freeze([
  duel,
  patrol,
  archer,
  crates,
  dungeon,
  hunt,
  horde,
  duellist,
  barrage,
]);
