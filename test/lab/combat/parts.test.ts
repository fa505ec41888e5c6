import { check, dodge, exploits, frames, playtest } from 'foekit/lab';
import { describe, expect, test } from 'vitest';
import { fight, golem, knight, room, verdictsOf } from './scenes.ts';

const QUICK = { distances: [5], budget: 60_000 };
const STONE = { stone: { width: 1.5, height: 2, multiplier: 0 } };
const sceneWith = (options, hero = knight()) =>
  fight(hero, golem(options), { level: room('....@.........B.........') });

describe('dodge and check', () => {
  test.each(['hand', 'owner'])("a slam passes if the %s winds it up, and is the boss's attack", async (windUp) => {
    // The real fight is slow to judge, so it is judged only where the attack passes from one actor to another.
    const isolated = windUp === 'hand';
    const { ok, attacks, notes, realFight } = await dodge(sceneWith({ windUp }), { ...QUICK, isolated });
    expect({ ok, notes }).toEqual({ ok: true, notes: [] });
    expect(attacks).toMatchObject([{ kind: 'golem', name: 'slam' }]);
    expect(attacks[0].cases[0]).toMatchObject({ verdict: 'escape', hitAt: expect.closeTo(0.7, 1) });
    expect(realFight?.attacks).toEqual(isolated ? undefined : ['golem › slam']);
    expect((await check(sceneWith({ windUp }), { runs: 3, seconds: 20 })).findings).toEqual([]);
  });

  test('a slam with no wind-up fails, and the boss is blamed', async () => {
    const { ok, attacks, realFight } = await dodge(sceneWith({}), QUICK);
    expect(ok).toBe(false);
    expect(attacks).toMatchObject([{ kind: 'golem', name: 'slam' }]);
    expect(verdictsOf(attacks[0])).not.toContain('escape');
    expect(realFight.failures).toMatchObject([{ attacks: ['golem › slam'] }]);
    expect((await check(sceneWith({}), { runs: 0 })).findings).toMatchObject([
      { rule: 'no-telegraph', where: 'hand › slam' },
    ]);
  });

  test('the hero is not staged inside a hand that hurts to touch', async () => {
    const scene = sceneWith({ windUp: 'hand', hand: { contactDamage: 1 } });
    const { attacks } = await dodge(scene, { ...QUICK, distances: [3], isolated: true });
    expect(attacks[0].cases[0]).toMatchObject({ cornered: false, verdict: 'escape' });
  });

  test('check destroys a part before its owner', async () => {
    const on = { partDestroyed: { do: ({ body }) => body.command('tail', 'slam') } };
    const { findings } = await check(sceneWith({ windUp: 'hand', health: 500, on }), { runs: 3, seconds: 20 });
    expect(findings).toMatchObject([{ rule: 'hook-threw', message: expect.stringContaining('tail') }]);
  });
});

describe('playtest', () => {
  test('shared damage is counted once, and a part is not a kill', async () => {
    const scene = sceneWith({ windUp: 'hand', hurtboxes: STONE, slot: { sharesDamage: 1 } }, knight({ health: 99 }));
    const [bot] = (await playtest(scene, { bots: ['masher'], fights: 2, seconds: 30 })).bots;
    expect(bot).toMatchObject({ wins: 2, damageDealt: 10 });
    expect(bot.killsBy).toEqual({ slash: 2 });
  });

  test("an owner's wind-up and its hand's blow are one attack", async () => {
    const scene = sceneWith({ windUp: 'owner' }, knight({ health: 3 }));
    const [bot] = (await playtest(scene, { bots: ['idle'], fights: 1 })).bots;
    expect(bot).toMatchObject({ attacksFaced: 3, attacksLanded: 3, lossesBy: { slam: 1 } });
    expect(bot.notable[0].foeHealth).toBe(10);
  });

  test.each(['masher', 'average'])('%s walks past a hand that cannot be hurt', async (name) => {
    const hand = { defences: { plate: { result: 'blocked', always: true } } };
    const scene = sceneWith({ windUp: 'hand', hand, slot: { x: -6 } }, knight({ health: 99 }));
    expect((await playtest(scene, { bots: [name], fights: 1, seconds: 30 })).bots[0].wins).toBe(1);
  });
});

test.each(['hand', 'owner'])('frames times a slam from the wind-up of the %s', async (windUp) => {
  const scene = sceneWith({ windUp, hurtboxes: STONE });
  const { attacks } = await frames(scene, { skip: ['dodge'] });
  expect(attacks).toMatchObject([{ kind: 'golem', name: 'slam', harm: ['hitbox'], active: { ticks: [12, 12] } }]);
  expect(attacks[0].startup.ticks).toEqual([42, 42]);
  // Only the hands can be hurt, so a punish window shows that a blow on one of those counts.
  expect(attacks[0].punishWindow.ticks[0]).toBeGreaterThan(30);
});

describe('exploits', () => {
  const search = (options, budget = 1_500_000) => exploits(sceneWith({ windUp: 'hand', ...options }), { budget });

  test('a boss that is hurt only through its hands has an opening, and can be beaten', async () => {
    const { findings, rules } = await search({ health: 30, hurtboxes: STONE, slot: { sharesDamage: 1 } });
    expect(findings).toEqual([]);
    expect(rules.find(({ rule }) => rule === 'no-opening').tried).toContain('a blow on golem that cost no hit');
    expect(rules.find(({ rule }) => rule === 'stalemate').verdict).toBe('none found');
  });

  test('it is a stalemate if the hands break first', async () => {
    const { findings } = await search(
      { health: 30, hurtboxes: STONE, hand: { health: 5 }, slot: { sharesDamage: 1 } },
      3_000_000,
    );
    expect(findings.filter(({ rule }) => rule === 'stalemate')).toMatchObject([
      { enemy: 'golem', message: expect.stringContaining('with 20 health') },
    ]);
  });
});
