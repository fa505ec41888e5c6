import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';

// The built package, loaded by Node itself: under the test runner's loader, eleven thousand searches take far longer.
const require = createRequire(import.meta.url);
const samples = process.env.FOEKIT_SAMPLES;
if (!samples) console.warn('The Moving AI scenarios were skipped: FOEKIT_SAMPLES is not set.');

describe.skipIf(!samples)('every line of a Moving AI scenario has the optimal length, within 0.01', () => {
  test.each(['random/random512-10-0', 'random/random512-25-0', 'rooms/16room_000', 'mazes/maze512-8-0'])(
    '%s',
    async (name) => {
      const { findPath } = require('foekit/nav');
      const level = await require('foekit/formats').readLevel(
        `${samples}/movingai/hog2/maps/${name}.map`,
        readFileSync,
      );
      const lines = readFileSync(`${samples}/movingai/hog2/scenarios/${name}.map.scen`, 'utf8')
        .trim()
        .split('\n')
        .slice(1);
      const wrong = lines.filter((line) => {
        const [x, y, goalX, goalY, optimal] = line.trim().split(/\s+/).slice(-5).map(Number);
        const { status, length } = findPath(level, { x, y }, { x: goalX, y: goalY });
        return !(status === 'complete' && Math.abs(length - optimal) <= 0.01);
      });
      expect(lines.length > 1000).toBe(true);
      expect(wrong).toEqual([]);
    },
  );
});
