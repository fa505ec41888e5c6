import { check } from 'foekit/lab';
import { archer, duel, patrol } from 'foekit/scenes';
import { projectile } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { back, brief, chart, findingsOf, goalSelector, guard, impRoom, never, not, onTo } from './check-support.js';

const weak = guard('weak', ({ body }) => body.health < body.maxHealth / 4);
const shuffle = (body, amount) => body.move(amount % 2 < 1 ? 1 : -1);
const strays = (findings) => findings.filter(({ rule }) => rule === 'outside-state');

describe('what is never used', () => {
  test('states that no run enters are one finding, which names only the first on each path', async () => {
    const when = [
      { if: never('a'), to: 'a' },
      { if: never('b'), to: 'b' },
    ];
    const findings = await findingsOf(chart({ idle: { when }, a: onTo('c'), b: back, c: back }));
    expect(brief(findings)).toEqual(['warning never-entered imp']);
    expect(findings[0].message).toContain('no run came to "a" and "b".');
  });

  test('a late phase is reached, whether a guard or a hit begins it', async () => {
    expect(await findingsOf(chart({ idle: { when: { if: weak, to: 'a' } }, a: back }))).toEqual([]);
    expect(await findingsOf(chart({ idle: { on: { hit: { if: weak, to: 'a' } } }, a: back }))).toEqual([]);
  });

  test('a rare move that was not drawn is no fault', async () => {
    expect(
      await findingsOf(chart({ idle: { after: { seconds: 1, pick: { a: 1e6, b: 1 } } }, a: back, b: back })),
    ).toEqual([]);
  });

  test('a branch whose guard never holds is found, though its target is reached', async () => {
    const branching = (condition) =>
      chart({
        idle: { after: { seconds: 0.2, choose: [{ if: condition, to: 'b' }, { to: 'a' }] } },
        a: onTo('b'),
        b: back,
      });
    const findings = await findingsOf(branching(never()));
    expect(brief(findings)).toEqual(['warning never-taken imp']);
    expect(findings[0].message).toContain('idle (after 0.2 s, if never → b)');
    expect(await findingsOf(branching(weak))).toEqual([]);
  });

  test('states of one name in two goals are told apart', async () => {
    const goal = (route) => ({ priority: 1, run: chart({ idle: route, a: back }) });
    const goals = { one: goal(onTo('a')), two: { ...goal({ when: { if: never(), to: 'a' } }), if: weak } };
    goals.one.if = not(weak);
    expect(brief(await findingsOf(goalSelector({ goals })))).toEqual(['warning never-entered imp']);
  });
});

describe('flicker', () => {
  const always = guard('always', () => true);

  test('guards that undo each other are found, and quick timers are not', async () => {
    const toAndFro = (more) =>
      chart({ idle: { when: { if: always, to: 'a' } }, a: { when: { if: always, to: 'idle', ...more } } });
    const findings = await findingsOf(toAndFro());
    expect(findings).toMatchObject([{ rule: 'flicker', severity: 'warning', where: 'imp', seed: 1, tick: 1 }]);
    expect(findings[0].message).toContain('between "a" and "idle"');
    expect(await findingsOf(toAndFro({ for: 0.5 }))).toEqual([]);
    expect(await findingsOf(chart({ idle: onTo('a', 0.03), a: onTo('idle', 0.03) }))).toEqual([]);
  });

  test('a goal that stops as soon as it starts is found', async () => {
    const fleeing = (goesOn) => goalSelector({ goals: { flee: { priority: 1, if: always, while: goesOn } } });
    expect(brief(await findingsOf(fleeing(never())))).toEqual(['warning flicker imp › flee']);
    expect(await findingsOf(fleeing(guard('fresh', ({ elapsed }) => elapsed < 1)))).toEqual([]);
  });
});

describe('state outside the brain', () => {
  const entering = (enter) => chart({ idle: onTo('a'), a: { enter, ...back } });

  // Each is given where to keep its state: outside, or in memory.
  test.each([
    ['a counter', (kept) => entering((c) => shuffle(c.body, kept(c).count++))],
    ['a counter that shows once', (kept) => entering((c) => ++kept(c).count === 7 && c.body.sound('roar'))],
    [
      'a latch in a late phase',
      (kept) =>
        entering((c) => {
          if (weak(c)) kept(c).count = 1;
          c.body.move(kept(c).count);
        }),
    ],
    [
      'an aim that is taken in one state and used in the next',
      (kept) =>
        chart({
          idle: { enter: (c) => (kept(c).count = c.time), ...onTo('a') },
          a: { enter: (c) => c.body.move(kept(c).count / 100), ...back },
        }),
    ],
    [
      'a counter that its state resets',
      (kept) =>
        chart({
          idle: onTo('a', 2),
          a: { enter: (c) => (kept(c).count = 0), update: (c) => ++kept(c).count > 20 && c.finish(), done: 'idle' },
        }),
    ],
  ])('%s is found in a variable, and not in memory', async (_name, make) => {
    const outside = { count: 0 };
    expect(brief(await findingsOf(make(() => outside)))).toEqual(['error outside-state imp']);
    expect(await findingsOf(make(({ memory }) => memory))).toEqual([]);
  });

  test('the finding gives the enemy, the tick and what differed', async () => {
    let count = 0;
    const [finding] = await findingsOf(
      entering(({ memory }) => (memory.count = ++count)),
      { seed: 5 },
    );
    expect(finding).toMatchObject({ where: 'imp', seed: 5, bot: 'idle', tick: 30 });
    expect(finding.message).toMatch(
      /^at tick 30 \(seed 5, idle bot\), imp 2 in idle .* memory\.count was 1, then \d+\./,
    );
  });

  const born = Date.now();
  test.each([
    ['Math.random', () => Math.random() < 1e-9],
    ['Math.random', () => Math.random() > 1 - 1e-9],
    ['Date.now', () => Date.now() - born > 3_600_000],
    ['new Date', () => new Date() > new Date(born + 1e10)],
    ['performance.now', () => performance.now() > 1e8],
  ])('%s is found, though it would hardly ever show: %s', async (name, ask) => {
    const [finding] = strays(await findingsOf(entering(({ body }) => ask() && body.sound('roar'))));
    expect(finding).toMatchObject({ where: 'imp', tick: 30 });
    expect(finding.message).toContain(`calls ${name}.`);
  });

  test('a clock that changes nothing is no fault, and the real ones are put back', async () => {
    const globals = () => [Math.random, Date, Date.now, performance.now];
    const before = globals();
    const timed = entering(() => {
      const start = performance.now();
      while (Math.random() < 0.5 || Math.random() > 0.9);
      return [performance.now() - start, new Date(0), Date.now()];
    });
    expect(await findingsOf(timed)).toEqual([]);
    await findingsOf(entering(() => Date.now() > born + 1e10 && null.boom));
    expect(globals()).toEqual(before);
  });

  test('a list that is changed in place is found', async () => {
    const growing = entering(({ memory }) => {
      if (memory.list.length === 0) memory.list = [0];
      else memory.list.push(1);
    });
    const [finding] = await findingsOf(growing);
    expect({ rule: finding.rule, where: finding.where }).toEqual({ rule: 'outside-state', where: 'imp' });
    expect(finding.message).toContain('changed in place');
  });

  const dart = projectile({ name: 'dart', width: 1, height: 1 });
  test.each([
    ["a kind's step", 'imp', 1, { body: { step: ({ body }) => body.move(Math.random()) } }],
    ["a kind's start", 'imp', 0, { body: { start: ({ memory }) => (memory.count = Date.now()) } }],
    [
      'a shot, which is laid at its shooter',
      'imp',
      50,
      {
        body: { fires: [dart], step: ({ body }) => body.world.tick === 50 && body.fire('dart', { vx: Math.random() }) },
      },
    ],
    [
      'a blow, which is not laid at its victim',
      'imp',
      1,
      { body: { step: ({ body }) => body.hero.hurt({ attack: 'curse', damage: Math.random(), by: body }) } },
    ],
    [
      "a scene's step",
      'room',
      200,
      {
        rules: {
          memory: { roll: 0 },
          step: ({ world, memory }) => (memory.roll = world.tick === 200 ? Math.random() : memory.roll),
        },
      },
    ],
  ])('it is found in %s', async (_name, where, tick, options) => {
    expect(await findingsOf(chart({ idle: {} }), options)).toMatchObject([{ rule: 'outside-state', where, tick }]);
  });
});

describe('a hook that throws', () => {
  const boom = () => {
    throw new Error('boom');
  };

  test('is one finding, with the seed and tick at which a plain run throws too', async () => {
    const brain = chart({ idle: onTo('a', [1, 2, 3]), a: { enter: boom, ...back } });
    const findings = await findingsOf(brain, { seed: 4 });
    expect(findings).toMatchObject([{ rule: 'hook-threw', severity: 'error', where: 'imp › a', seed: 4, bot: 'idle' }]);
    expect(findings[0].message).toContain('enter threw: boom');

    const world = await impRoom(brain).start({ seed: 4 });
    while (world.tick < findings[0].tick - 1) world.step();
    expect(() => world.step()).toThrow('boom');
  });

  test('is found at the start, in a late phase, at a death, and where memory cannot be saved', async () => {
    const found = async (...given) => brief(await findingsOf(...given));
    expect(await found(chart({ idle: { enter: boom } }))).toEqual(['error hook-threw imp › idle']);
    expect(await found(chart({ idle: { update: (c) => weak(c) && boom() } }))).toEqual(['error hook-threw imp › idle']);
    expect(await found(chart({ idle: {} }), { body: { die: boom }, seconds: 20 })).toEqual(['error hook-threw imp']);
    expect(await found(chart({ idle: { update: ({ memory }) => (memory.count = 0 / 0) } }))).toEqual([
      'error hook-threw imp › memory.count',
    ]);
    expect(await found(chart({ idle: { update: ({ body, memory }) => (memory.count = body.hero) } }))).toEqual([
      'error hook-threw imp › memory.count',
    ]);
  });
});

describe('the built-in scenes', () => {
  test("the duel's one fault is the silk, which a wind-up mends", async () => {
    const { findings } = await check(duel);
    expect(brief(findings)).toEqual(['warning no-telegraph huntress › throwSilk']);
    expect(findings[0].message).toContain('Raise "silkWindUp"');
    expect((await check(duel, { set: { 'huntress.silkWindUp': 0.4 } })).findings).toEqual([]);
  });

  test('the patrol has none', async () => {
    expect((await check(patrol, { runs: 6, seconds: 40 })).findings).toEqual([]);
  });

  test("the field has no error, and only the archer's blow has no wind-up", async () => {
    const { findings, notes } = await check(archer, { runs: 3, seconds: 15, ignore: ['never-entered'] });
    expect(brief(findings)).toEqual(['warning no-telegraph archer › alive › actions › melee › swing']);
    expect(JSON.stringify(notes)).toContain('chargedBlaster');
  });
});

test.each([
  [[{}], 'expected a scene'],
  [[duel, { run: 3 }], 'Did you mean "runs"?'],
  [[duel, { runs: 1e9 }], 'from 0 to 10000'],
  [[duel, { seconds: 0 }], 'from 1 to 3600'],
  [[duel, { ignore: ['flickr'] }], 'Did you mean "flicker"?'],
  [[duel, { set: { 'huntress.helth': 1 } }], 'Did you mean "huntress.health"?'],
  [[duel, { spawn: { H: 'nobody' } }], 'no kind "nobody"'],
])('bad input is refused: %#', (given, words) => expect(check(...given)).rejects.toThrow(words));
