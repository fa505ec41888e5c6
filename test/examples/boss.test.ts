import { check, dodge, playtest } from 'foekit/lab';
import { expect, test } from 'vitest';
import boss from '../../examples/boss/boss.ts';

test('the oracle adds minions in her second phase and spirals in her third', async () => {
  const seen = [];
  for (const share of [1, 0.6, 0.3]) {
    const world = await boss.start({ set: { 'hero.health': 1000 } });
    const oracle = world.actors[1];
    const names = new Set();
    oracle.health = oracle.maxHealth * share;
    world.trace(({ event, name }) => (event === 'enter' || event === 'spawn') && names.add(name));
    while (world.tick < 1500) world.step();
    seen.push(['ring', 'fan', 'wisp', 'spiral'].filter((name) => names.has(name)).join(' '));
  }
  expect(seen).toEqual(['ring fan', 'ring fan wisp', 'ring fan wisp spiral']);
});

test('she is sound, can be dodged, and beats mashing', async () => {
  expect((await check(boss, { runs: 0 })).findings).toEqual([]);
  const { ok, attacks } = await dodge(boss, { distances: [2] });
  expect(ok).toBe(true);
  expect(attacks.map(({ name }) => name)).toEqual(['ring', 'fan', 'spiral', 'burst']);
  expect((await playtest(boss, { bots: ['masher'], fights: 3 })).bots[0].losses).toBe(3);
});
