import { items } from 'foekit/bestiary';
import { archer } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../../support/brains.js';

const BUSY_FIELD = {
  'hero.health': 500,
  dayLength: 20,
  localDifficulty: 1,
  'archer.health': 60,
  'archer.snow.takes': 2,
  'archer.snow.startsAfter': 1,
  'layers.hero.foe': true,
};
const EDITS = {
  100: [
    { action: 'place', payload: { kind: 'archer', x: 6, y: 10 } },
    { action: 'place', payload: { kind: 'chargedBlaster', x: 9, y: 12 } },
  ],
  130: [{ action: 'give', payload: { item: items.flameBow, x: 12, y: 12 } }],
  400: [{ set: { rain: true, difficulty: 'hard' } }, { action: 'place', payload: { kind: 'golem', x: 20, y: 8 } }],
};

describe('edits', () => {
  test('a replay keeps them', async () => {
    const world = await archer.start({ set: BUSY_FIELD });
    const recorder = record(world);
    while (world.tick < 700) recorder.step({}, EDITS[world.tick]);
    expect(await playReplay(archer, throughJson(recorder.replay()))).toMatchObject({ ok: true, hash: world.hash() });
    expect(world.sky.raining).toBe(true);
    expect(world.tuning.difficulty).toBe('hard');
  });

  test.each([
    [{ set: { difficulty: 'brutal' } }, '"peaceful"'],
    [{ action: 'plaec' }, 'Did you mean "place"?'],
  ])('%j is refused, and changes nothing', async (edit, message) => {
    const world = await archer.start();
    const before = world.save();
    expect(() => world.step({ left: true }, [{ set: { rain: true } }, edit])).toThrow(message);
    expect(world.save()).toEqual(before);
  });
});
