import { defence, hitbox, warning } from 'foekit/body';
import { check, dodge, exploits, frames, playtest, playtestReport } from 'foekit/lab';
import { clip } from 'foekit/level';
import { describe, expect, test } from 'vitest';
import { bomber, fight, guardingBot, knight, ogre, room, verdictsOf, WHOLE_ROOM } from './scenes.ts';

const PARRY = { result: 'parried' };
const QUICK = { distances: [3], budget: 20_000 };

async function playGuarding(hero, boss) {
  const result = await playtest(fight(hero, boss), { bots: [guardingBot()], fights: 2, seconds: 10 });
  return { result, ...result.bots[0] };
}

describe('playtest', () => {
  test.each(['blocked', 'parried', 'reflected', 'absorbed'])(
    'a hit that is %s for no damage is not taken',
    async (result) => {
      const bot = await playGuarding(knight({ guard: { result }, health: 2 }), ogre({ ...WHOLE_ROOM, damage: 2 }));
      expect(bot).toMatchObject({ losses: 0, hitsTaken: 0, attacksFaced: 8, attacksLanded: 0, hitCells: [] });
      expect(bot.hitsBy).toEqual({});
      expect(bot.attackResults[0]).toMatchObject({ attack: 'blow', by: 'enemy', landed: 0, [result]: 8 });
    },
  );

  test('the same guard is killed by an unblockable blow, and no results are listed', async () => {
    const boss = ogre({ ...WHOLE_ROOM, damage: 2, tags: ['unblockable'] });
    const bot = await playGuarding(knight({ guard: PARRY, health: 2 }), boss);
    expect(bot).toMatchObject({ losses: 2, hitsTaken: 1, attacksLanded: 2, lossesBy: { blow: 2 } });
    expect(bot).not.toHaveProperty('attackResults');
  });

  test('chip damage is a hit taken, and stance breaks are counted on both sides', async () => {
    const guard = { result: 'blocked', damage: 0.25, attackerPoise: 1 };
    const hero = knight({ guard, poise: { max: 2, recovery: 0, stagger: 0 } });
    const bot = await playGuarding(hero, ogre(WHOLE_ROOM, { poise: { max: 4, recovery: 0, stagger: 0 } }));
    expect(bot).toMatchObject({ hitsTaken: 4, attacksLanded: 8, damageBy: { blow: 2 } });
    expect(bot.attackResults).toMatchObject([{ landed: 0, blocked: 8, stanceBreaks: 4, attackerStanceBreaks: 2 }]);
  });

  test('a grab counts though it does no damage, and the report keeps its name as text', async () => {
    const boss = ogre({ ...WHOLE_ROOM, grab: { seconds: 0.3, damage: 0 } }, { strike: { attack: '<b>hug</b>' } });
    const bot = await playGuarding(knight({ guard: PARRY }), boss);
    expect(bot.attacksLanded).toBe(8);
    expect(bot.attackResults).toMatchObject([{ attack: '<b>hug</b>', grabs: 8, parried: 0 }]);
    const page = playtestReport(bot.result);
    expect(page).toMatch(
      /Results of attacks.*grabs.*<td>&lt;b&gt;hug&lt;\/b&gt;<\/td><td>enemy<\/td>.*<td>4\.00<\/td>/s,
    );
    expect(page).not.toContain('<b>hug');
  });
});

describe('dodge', () => {
  test('an attack that can only be parried passes, with the parry as its escape', async () => {
    const { ok, attacks } = await dodge(fight(knight({ guard: PARRY }), ogre(WHOLE_ROOM)), {
      ...QUICK,
      isolated: true,
    });
    expect(ok).toBe(true);
    expect(verdictsOf(attacks[0])).toEqual(['escape']);
    expect(attacks[0].cases[0].inputs.flatMap(({ held }) => held)).toContain('guard');
  });

  test.each([
    ['is unblockable', PARRY, { tags: ['unblockable'] }],
    ['is a grab', PARRY, { grab: { seconds: 0.3, damage: 0 } }],
    ['does chip damage', { result: 'blocked', damage: 0.1 }, {}],
  ])('it fails if it %s', async (_, guard, blow) => {
    const scene = fight(knight({ guard }), ogre({ ...WHOLE_ROOM, ...blow }));
    const { ok, attacks } = await dodge(scene, { ...QUICK, budget: 3000, isolated: true });
    expect(ok).toBe(false);
    expect(attacks[0].cases.map(({ latestReaction }) => latestReaction)).toEqual([null, null]);
  });

  test('a hero who always blocks is safe, even from a blow with no wind-up', async () => {
    const hero = knight({ defences: { plate: { result: 'blocked', always: true } } });
    const { attacks } = await dodge(fight(hero, ogre(WHOLE_ROOM, { windUp: {} })), { ...QUICK, isolated: true });
    expect(verdictsOf(attacks[0])).toEqual(['safe']);
  });

  test('a ground marker is a tell, with no telegraph', async () => {
    const [marked, unmarked] = [true, false].map((isMarked) => fight(knight(), bomber({ isMarked })));
    const passed = await dodge(marked, QUICK);
    expect(passed).toMatchObject({ ok: true, realFight: { failures: [] } });
    expect(passed.attacks[0].cases[0]).toMatchObject({ verdict: 'escape', hitAt: 0.8 });
    expect((await check(marked, { runs: 0, strict: true })).findings).toEqual([]);

    expect((await dodge(unmarked, QUICK)).ok).toBe(false);
    expect((await check(unmarked, { runs: 0 })).findings).toMatchObject([{ rule: 'no-telegraph' }]);
  });

  test('where a marker lies tells two draws apart', async () => {
    // The blow covers the hero and all of the floor on one side of him.
    const aim = ({ body, random }) =>
      body.aimHitbox('blow', { at: { x: body.hero.x + random.pick([-19.5, 19.5]), y: body.hero.y } });
    const sceneWith = (during) =>
      fight(knight(), ogre({ width: 40, height: 6 }, { windUp: { telegraph: 'blow', enter: aim, during } }), {
        level: room(`${'.'.repeat(300)}@....B${'.'.repeat(300)}`),
      });
    const failuresWith = async (during) => (await dodge(sceneWith(during), QUICK)).realFight.failures;
    expect(await failuresWith(warning('blow'))).toEqual([]);
    expect(await failuresWith([])).toMatchObject([{ type: 'look-alike' }]);
  });
});

describe('check', () => {
  const reeling = { strike: { on: { parried: 'reel' } }, states: { reel: { after: { seconds: 1, to: 'idle' } } } };

  test('it comes to a state that only a parry leads to, and warns if the hero cannot parry', async () => {
    const findingsWith = async (hero) =>
      (await check(fight(hero, ogre(WHOLE_ROOM, reeling)), { runs: 3, seconds: 20 })).findings;
    expect(await findingsWith(knight({ guard: PARRY, guardControl: 'up' }))).toEqual([]);
    expect(await findingsWith(knight())).toMatchObject([
      { rule: 'never-entered', message: expect.stringContaining('"reel"') },
    ]);
  });

  test('it breaks a stance that the bots could not, and finds the error behind it', async () => {
    const kneel = { enter: ({ body }) => body.openHitbox('missing'), after: { seconds: 1, to: 'idle' } };
    const boss = ogre(
      { radius: 1 },
      { health: 500, poise: { max: 1e6 }, on: { stanceBroken: 'kneel' }, states: { kneel } },
    );
    const { findings } = await check(fight(knight(), boss), { runs: 3, seconds: 20 });
    expect(findings).toMatchObject([{ rule: 'hook-threw', where: expect.stringContaining('kneel') }]);
  });

  test("it does not look for the world's events in a kind's clips", async () => {
    const clips = Object.fromEntries(
      ['idle', 'windUp', 'blow', 'reel', 'dead'].map((name) => [name, clip({ frames: [0.1] })]),
    );
    const findingsFor = async (event) => {
      const boss = ogre(WHOLE_ROOM, { ...reeling, strike: { on: { [event]: 'reel' } }, clips });
      return (await check(fight(knight(), boss), { runs: 0 })).findings.map(({ rule }) => rule);
    };
    for (const event of ['blocked', 'parried', 'defended', 'stanceBroken', 'grabbed', 'threw', 'partDestroyed'])
      expect(await findingsFor(event)).toEqual([]);
    expect(await findingsFor('parryed')).toEqual(['missing-clip-event']);
  });
});

describe('frames', () => {
  const measure = async (boss) => (await frames(fight(knight(), boss), { skip: ['dodge', 'punish'] })).attacks[0];
  const HALF_HERO = 0.4;

  test.each([
    ['a circle', { radius: 2, x: 1 }, 3],
    ['a beam', { length: 7, width: 0.5 }, 7],
    ['a box that is turned on its side', { width: 0.5, height: 6, angle: Math.PI / 2 }, 3],
  ])('it measures the reach and the active time of %s', async (_, blow, edge) => {
    const attack = await measure(ogre(blow));
    expect(attack).toMatchObject({ harm: ['hitbox'], startup: { ticks: [36, 36] }, active: { ticks: [12, 12] } });
    expect(attack.reach.tiles).toBeCloseTo(edge + HALF_HERO, 1);
    expect(attack).not.toHaveProperty('hitStop');
    expect(attack).not.toHaveProperty('hold');
  });

  test('a marked blow on the ground starts with its marker, and reaches across the room', async () => {
    const attack = await measure(bomber({ isMarked: true }));
    expect(attack).toMatchObject({ startup: { ticks: [48, 48] }, reach: { isLowerBound: true } });
    expect(attack.reach.tiles).toBeGreaterThan(15);
  });

  test('hit-stop and the hold of a grab are measured, and do not lengthen the active time', async () => {
    const attack = await measure(ogre({ radius: 2, hitStop: 0.1, grab: { seconds: 0.5 } }));
    expect(attack).toMatchObject({
      active: { ticks: [12, 12] },
      hitStop: { ticks: [6, 6] },
      hold: { ticks: [30, 30] },
    });
    expect(attack.reach.tiles).toBeCloseTo(2 + HALF_HERO, 1);
  });
});

describe('exploits', () => {
  const rulesFoundIn = async (boss) => {
    const { findings, rules } = await exploits(fight(knight(), boss), { budget: 600_000 });
    return {
      findings,
      found: findings.map(({ rule }) => rule),
      verdicts: Object.fromEntries(rules.map(({ rule, verdict }) => [rule, verdict])),
    };
  };

  test('a stance that breaks again and again is a stun-lock, until a defence guards the poise', async () => {
    const kneeling = (during) =>
      ogre(
        { radius: 5 },
        {
          ...{ health: 40, poise: { max: 2, stagger: 0 }, defences: { steady: { poise: 0 } } },
          on: { stanceBroken: 'kneel' },
          states: {
            kneel: { during, after: { seconds: 1, to: 'answer' } },
            answer: { during: [during, hitbox('blow')].flat(), attack: 'blow', after: { seconds: 0.2, to: 'idle' } },
          },
        },
      );
    const { findings } = await rulesFoundIn(kneeling([]));
    expect(findings.find(({ rule }) => rule === 'stun-lock').advice).toContain('more poise');
    expect((await rulesFoundIn(kneeling(defence('steady')))).verdicts['stun-lock']).toBe('none found');
  });

  test('a stagger that locks is mended by super armour', async () => {
    const staggering = (more) => ogre({ radius: 5 }, { health: 40, stagger: 0.5, ...more });
    expect((await rulesFoundIn(staggering())).found).toContain('stun-lock');
    const armoured = staggering({ defences: { hide: { superArmour: true, always: true } } });
    expect((await rulesFoundIn(armoured)).verdicts['stun-lock']).toBe('none found');
  });

  test('a hero who is grabbed is not safe, though the grab does no damage', async () => {
    const grabbing = (blow) =>
      ogre({ ...blow, grab: { seconds: 0.2, x: 1.5, damage: 0 } }, { health: 100, windUp: { telegraph: 'blow' } });
    expect((await rulesFoundIn(grabbing({ radius: 0.2 }))).found).toContain('safe-spot');
    expect((await rulesFoundIn(grabbing(WHOLE_ROOM))).found).not.toContain('safe-spot');
  });
});
