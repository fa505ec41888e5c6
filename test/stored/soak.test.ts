// `npm run test:soak` does the same for an hour of each scene, and watches memory too.
import { scenes } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { sized } from '../support/size.js';
import { soak } from './soak.mjs';

test.each(scenes.map((scene) => [scene.name, scene]))(
  '%s stays sound, and the same if restored',
  async (name, scene) => {
    const set = { horde: { count: 40 }, dungeon: { rooms: 4 } }[name];
    const { hits, save, rewind, transplant } = await soak(scene, { seed: 1, ticks: sized(900, 7200), gap: 30, set });
    expect(Math.min(hits, save, rewind, transplant)).toBeGreaterThan(0);
  },
);
