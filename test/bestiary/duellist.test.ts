import { dodge, exploits, playtest } from 'foekit/lab';
import { duellist } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { steps, traced, until } from '../support/worlds.js';

/** Starts the scene with the fencer standing still, at the first tick of one of the duellist's states. */
async function at(state, set = {}) {
  const world = await duellist.start({ set: { 'fencer.health': 1000, 'fencer.poise.max': 1000, ...set } });
  const [fencer, boss] = world.actors;
  // The duellist lunges only at a fencer who keeps away from him.
  const input = () => (state === 'crouch' ? { left: true } : {});
  while (!boss.brain.is(state)) world.step(input());
  const entries = traced(world);
  const results = () =>
    entries.filter(({ event, actor }) => event === 'hit' && actor === 1).map((hit) => hit.result ?? 'hit');
  return { world, fencer, boss, results };
}

describe('the fencer', () => {
  test.each([
    [0, 'blocked', 0.25],
    [26, 'parried', 0],
  ])('who raises his guard %d ticks into the wind-up has %s the cut', async (wait, result, damage) => {
    const { world, fencer, boss, results } = await at('raise');
    const { health } = fencer;
    steps(world, wait);
    until(world, () => boss.brain.is('raiseAgain'), { guard: true });
    expect([results(), health - fencer.health]).toEqual([[result], damage]);
  });

  test.each(['crouch', 'reach'])('cannot guard against the attack after %s', async (state) => {
    const { world, fencer, boss, results } = await at(state);
    fencer.teleport(boss.x + 2 * boss.facing, fencer.y);
    fencer.facing = -boss.facing;
    const { health } = fencer;
    until(world, () => boss.brain.is('recover'), { guard: true });
    expect([results()[0], health - fencer.health]).toEqual(['hit', 2]);
  });

  test('who parries a whole combo brings the duellist to his knees, where a slash does double damage', async () => {
    const { world, boss } = await at('raise', { 'duellist.poise.max': 6 });
    steps(world, 26);
    until(world, () => boss.brain.is('raiseAgain'), { guard: true });
    steps(world, 24);
    until(world, () => boss.brain.is('kneel'), { guard: true }, 30);
    until(world, () => world.hero.brain.is('free'));
    steps(world, 20, { slash: true });
    expect(boss.health).toBe(28);
  });
});

describe('the scene', () => {
  test('is fair', async () => {
    expect(await dodge(duellist)).toMatchObject({ ok: true, complete: true });
    expect(await exploits(duellist)).toMatchObject({ ok: true, complete: true });
  });

  test('rewards skill', async () => {
    const { bots } = await playtest(duellist, { bots: ['masher', 'expert'], fights: 10 });
    expect(bots[0].winRate).toBeLessThanOrEqual(0.2);
    expect(bots[1].winRate).toBeGreaterThanOrEqual(0.7);
  });
});
