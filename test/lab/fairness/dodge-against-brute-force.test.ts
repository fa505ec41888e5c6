import { dodge } from 'foekit/lab';
import { expect, test } from 'vitest';
import { sized } from '../../support/size.ts';
import { randomBoss, sceneOf, solve } from './brute-force.ts';
import { REACTION } from './support.ts';

/** The default `minWindow`, in ticks. */
const WINDOW = 3;
const SEEDS = Array.from({ length: sized(24, 200) }, (_, i) => i + 1);

/** The solver's window opens at the reaction time. For `dodge` it need only end there, so it opens that much sooner. */
const solveLikeDodge = (boss) => solve(boss, REACTION - WINDOW + 1);

test('the sample has bosses that are fair and bosses that are not', () => {
  const fair = SEEDS.filter((seed) => solveLikeDodge(randomBoss(seed)).window >= WINDOW);
  expect(fair.length).toBeGreaterThan(SEEDS.length / 4);
  expect(fair.length).toBeLessThan((SEEDS.length * 3) / 4);
});

test.each(SEEDS)(
  'the real fight of random boss %i is judged as brute force judges it',
  { timeout: 120_000 },
  async (seed) => {
    const boss = randomBoss(seed);
    const { realFight } = await dodge(sceneOf(boss), { distances: [4] });
    expect(realFight.failures.length === 0).toBe(solveLikeDodge(boss).window >= WINDOW);
  },
);
