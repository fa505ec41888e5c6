import { expect, test } from 'vitest';
import { faultOf } from '../../scripts/check-imports.mjs';

test.each([
  ['src/world/tick/tick.ts', '../../level/index.js', undefined],
  ['src/scenes/duel.ts', 'foekit/world', undefined],
  ['src/world/tick/tick.ts', '../systems/combat.js', undefined],
  ['src/world/systems/combat.ts', '../features/gear.js', "the world's features are above its systems"],
  ['src/world/tick/tick.ts', '../../level/mover.js', 'go through the index.ts of level'],
  ['src/brain/kit.ts', '../level/index.js', 'level is not on a row below brain'],
  ['src/world/tick/tick.ts', 'foekit/bestiary', 'bestiary is not on a row below world'],
  ['src/phaser/game/index.ts', './node/page.js', 'code that runs in a browser cannot import the page for Node'],
  ['src/inspector/mount.ts', '../world/internal.js', 'the inspector sees a world only through game/internal.ts'],
  ['src/brain/kit.ts', 'commander', 'brain has no dependencies'],
  ['playground/main.tsx', '../src/world/index.js', 'playground imports as a user does, from "foekit/…"'],
])('the import rules: %s from %s', (file, specifier, fault) => expect(faultOf(file, specifier)).toBe(fault));
