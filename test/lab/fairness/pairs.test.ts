import { expect, test } from 'vitest';
import { pairs } from './pairs.ts';
import { firstHurt } from './support.ts';

// Between attacks the hero presses buttons at random, so each seed meets them in other places and states. Being unhurt when
// up to 3 ticks late shows a window of more than 0.05 s.
test.each(pairs)('$name: a hero who reacts after 0.25 s is unhurt once it is mended', async (pair) => {
  for (const late of [0, 1, 2, 3]) {
    const seconds = late === 0 ? pair.seconds : undefined;
    expect(await firstHurt(pair.mended, { ...pair, seconds }, 1 + late, late), `${late} late`).toBeUndefined();
  }
});

test.each(pairs)('$name: the same hero is hurt by the flaw', async (pair) => {
  expect(await firstHurt(pair.flawed, pair, 1, 0)).toBeGreaterThan(0);
});
