// What `dodge` does in the real fight, beyond the pairs in fairness/.
import { brainsFor } from 'foekit';
import { hitbox } from 'foekit/body';
import { dodge, dodgeReport } from 'foekit/lab';
import { expect, test } from 'vitest';
import { dodgeAlone } from '../support/dodge.ts';
import { blow, bossOf, dodging, heroOf, jumper, machineOf, room, wait, windUp } from './fairness/support.ts';

const QUICK = { distances: [4], budget: 15_000 };
const fight = (states, { hero = jumper, boss, ...more } = {}) =>
  room('fight', hero, [bossOf(machineOf(states), boss)], more);
const sweep = { idle: wait(70, 'tell'), tell: windUp('sweep', 'blow', 40), blow: blow('sweep', 'low', 6, 'idle') };
const withBlow = (enter) => ({ ...sweep, blow: wait(6, 'idle', { attack: 'sweep', enter }) });
const typesIn = ({ realFight }) => realFight.failures.map(({ type }) => type);

test('a chance of 1 in 5,000 is found and named, and the result is the same for every seed', async () => {
  const scene = fight(withBlow(({ body, random }) => body.strike(random.chance(0.0002) ? 'everywhere' : 'low')));
  const [first, second] = [await dodge(scene, QUICK), await dodge(scene, { ...QUICK, seed: 99 })];
  expect(first.realFight.failures[0]).toMatchObject({
    proven: false,
    attacks: ['boss › sweep'],
    message: expect.stringMatching(/^No escape was found.*a chance of <1% came true/),
  });
  expect({ ...second, settings: first.settings }).toEqual(first);
  expect(await dodgeAlone(scene, QUICK)).toMatchObject({ ok: true, realFight: null });
});

test('a wind-up that is too short late in the fight is proven to have no escape', async () => {
  const { guard, either } = brainsFor()({ name: 'boss' });
  const seconds = either(
    guard('late', ({ time }) => time > 200),
    0.1,
    0.7,
  );
  const result = await dodge(fight({ ...sweep, tell: { telegraph: 'sweep', after: { seconds, to: 'blow' } } }), QUICK);
  expect(result.realFight.failures).toMatchObject([
    {
      type: 'too-fast',
      proven: true,
      time: expect.closeTo(201, -0.6),
      message: expect.stringMatching(/^No escape exists/),
    },
  ]);
  expect(dodgeReport(result)).toContain('No escape exists');
});

test('an attack that answers a jump fails, though a jump that is only badly timed does not', async () => {
  const tell = windUp('sweep', 'blow', 40);
  const states = (isReading) => ({
    ...withBlow(({ body, memory }) => body.strike(memory.hasJumped ? 'everywhere' : 'low')),
    tell: {
      ...tell,
      enter: ({ body, memory }) => Object.assign(memory, { hasJumped: isReading && !body.hero.onFloor }),
    },
  });
  const judged = (isReading) =>
    dodge(room('fight', jumper, [bossOf(machineOf(states(isReading), 'boss', { hasJumped: false }))]), QUICK);
  expect((await judged(true)).realFight.failures[0].message).toContain('in the air');
  expect((await judged(false)).ok).toBe(true);
});

test.each([
  ['a time limit', ({ world }) => (world.tick >= 1190 ? 'lost' : undefined)],
  [
    'a loss by a draw of the scene',
    ({ world, random }) => (world.tick === 90 && random.chance(0.1) ? 'lost' : undefined),
  ],
])('%s is no unfair attack', async (_, outcome) => {
  const { ok, notes } = await dodge(fight(sweep, { outcome }), QUICK);
  expect({ ok, notes }).toEqual({
    ok: true,
    notes: [{ where: 'fight', message: expect.stringContaining('time limit') }],
  });
});

test('two states with one telegraph look different, unless they share a clip', async () => {
  const judged = (clip) =>
    dodge(
      fight({
        idle: wait(70, 'tell'),
        tell: { telegraph: 'cut', after: { seconds: 0.2, pick: { stoop: 1, reach: 1 } } },
        stoop: { ...windUp('cut', 'low', 60), clip },
        reach: { ...windUp('cut', 'high', 60), clip },
        low: blow('cut', 'low', 6, 'idle'),
        high: blow('cut', 'high', 6, 'idle'),
      }),
      QUICK,
    );
  expect((await judged(undefined)).ok).toBe(true);
  expect(typesIn(await judged('raise'))).toEqual(['look-alike']);
});

const nova = { ...sweep, blow: blow('sweep', 'everywhere', 6, 'idle') };

test('an escape that needs two buttons that do nothing alone, held for a long time, is found', async () => {
  const both = ({ body }) => body.held('a') && body.held('b');
  const states = {
    ready: { when: { if: both, to: 'charging' } },
    charging: wait(18, 'shield', { when: { if: (context) => !both(context), to: 'ready' } }),
    shield: wait(20, 'ready', { during: dodging }),
  };
  const { attacks, ok } = await dodgeAlone(fight(nova, { hero: heroOf(states, ['a', 'b', 'c']) }), { distances: [4] });
  expect(ok).toBe(true);
  expect(attacks[0].cases[0]).toMatchObject({ verdict: 'escape', rough: true });
  expect(attacks[0].cases[0].inputs[0].held).toEqual(['a', 'b']);
});

test('slowing time only puts an attack off, and striking first is no escape', async () => {
  const update = ({ body }) => Object.assign(body.world, { timeScale: body.held('slow') ? 0.05 : 1 });
  const states = {
    ready: { update, when: { if: ({ body }) => body.held('slash'), to: 'slash' } },
    slash: wait(6, 'ready', { attack: 'slash', during: hitbox('sword') }),
  };
  const hero = heroOf(states, ['slow', 'slash']).variant({ hitboxes: { sword: { width: 60, height: 4 } } });
  const result = await dodge(fight(nova, { hero, boss: { stagger: 2 } }), QUICK);
  expect(result.attacks[0].cases.map(({ verdict }) => verdict)).not.toContain('escape');
  expect(typesIn(result)).toContain('no-escape');
});

test('minWindow decides how narrow an escape may be', async () => {
  const scene = fight({ ...sweep, blow: blow('sweep', 'low', 32, 'idle') });
  const caseWith = async (minWindow) => {
    const { ok, attacks } = await dodgeAlone(scene, { ...QUICK, minWindow });
    return { ok, ...attacks[0].cases[0] };
  };
  expect(await caseWith(0.05)).toMatchObject({ ok: true, narrow: false, widestWindow: 5 / 60 });
  expect(await caseWith(0.1)).toMatchObject({ ok: false, verdict: 'escape', narrow: true, widestWindow: 5 / 60 });
});

/** A fight whose sweep fills the room whenever `isHuge` says so. */
function sweepThatGrows(isHuge, { states = {}, memory = {}, boss = {}, hero = jumper } = {}) {
  const growing = withBlow((context) => context.body.strike(isHuge(context) ? 'everywhere' : 'low'));
  return room('fight', hero, [bossOf(machineOf({ ...states, ...growing }, 'boss', memory), boss)]);
}

test('a rare draw that has its effect several attacks later is found', async () => {
  const isHuge = ({ memory, random }) => {
    memory.blows++;
    if (memory.hugeBlow === 0 && memory.blows % 50 === 0 && random.chance(0.001)) memory.hugeBlow = memory.blows + 4;
    return memory.blows === memory.hugeBlow;
  };
  const result = await dodge(sweepThatGrows(isHuge, { memory: { blows: 0, hugeBlow: 0 } }), QUICK);
  expect(typesIn(result)).toEqual(['no-escape']);
});

test('a rare draw that is made as the fight starts is found', async () => {
  const enter = ({ memory, random }) => Object.assign(memory, { isHuge: random.chance(0.01) });
  const more = { states: { born: wait(1, 'idle', { enter }) }, memory: { isHuge: false } };
  const result = await dodge(
    sweepThatGrows(({ memory }) => memory.isHuge, more),
    QUICK,
  );
  expect(typesIn(result)).toEqual(['no-escape']);
});

test.each([
  ['a narrow band of the health of the boss', ({ body }) => body.health === 17],
  ['low health late in the fight', ({ body, time }) => time > 130 && body.health < 15 && body.health > 10],
  ['a hero who is hurt but not nearly dead', ({ body }) => body.hero.health === 2],
])('an attack that comes only with %s is found', async (_, isHuge) => {
  expect(typesIn(await dodge(sweepThatGrows(isHuge), QUICK))).toEqual(['no-escape']);
});

test('an attack that answers a roll fails, unless it leaves time to roll again', async () => {
  const states = {
    free: { when: { if: ({ body }) => body.pressed('roll'), to: 'roll' } },
    roll: wait(18, 'rise', dodging),
    rise: wait(30, 'free'),
  };
  const judged = (ticks) => {
    const choose = [{ if: ({ body }) => body.hero.dodging, to: 'snap' }, { to: 'tell' }];
    const boss = {
      idle: { after: { seconds: 1.5, choose } },
      tell: windUp('sweep', 'blow', 40),
      snap: windUp('sweep', 'blow', ticks),
      blow: blow('sweep', 'everywhere', 2, 'idle'),
    };
    return dodge(fight(boss, { hero: heroOf(states, ['roll']) }), QUICK);
  };
  expect((await judged(22)).realFight.failures[0].message).toContain('just after he has pressed "roll"');
  expect((await judged(60)).ok).toBe(true);
});

test('draws that look different only just in time pass, as the hero can wait and see', async () => {
  const scene = fight({
    idle: wait(60, 'tell'),
    tell: { telegraph: 'swing', after: { seconds: 0.3, pick: { stoop: 1, rear: 1 } } },
    stoop: windUp('swing', 'low', 22),
    rear: windUp('swing', 'high', 22),
    low: blow('swing', 'low', 6, 'idle'),
    high: blow('swing', 'high', 6, 'idle'),
  });
  expect((await dodge(scene, QUICK)).realFight.failures).toEqual([]);
});
