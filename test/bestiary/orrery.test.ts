import { check, dodge, exploits, playtest } from 'foekit/lab';
import { barrage } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { sized } from '../support/size.js';
import { steps, traced, until, viewOf } from '../support/worlds.js';

async function started() {
  const world = await barrage.start({ set: { 'pilot.health': 1000 } });
  const [pilot, boss] = world.actors;
  return { world, pilot, boss, bullets: () => world.view().bullets };
}

describe('the pilot', () => {
  test.each([
    [false, 7.5],
    [true, 3],
  ])('with focus %s flies at %d tiles a second in any direction', async (focus, speed) => {
    const { world, pilot } = await started();
    steps(world, 3, { left: true, up: true, focus });
    expect(Math.hypot(pilot.vx, pilot.vy)).toBeCloseTo(speed);
  });

  test('aims at the boss by herself, and from afar does twice the damage with focus', async () => {
    const dealt = [];
    for (const focus of [false, true]) {
      const { world, pilot, boss } = await started();
      pilot.teleport(3, 3);
      boss.thinking = false;
      steps(world, 60, { fire: true, focus });
      steps(world, 60);
      dealt.push(boss.maxHealth - boss.health);
    }
    expect(dealt).toEqual([8, 16]);
  });

  test('is hit only in her core', async () => {
    const healths = [];
    for (const aside of [0.25, 0.1]) {
      const { world, pilot, boss } = await started();
      boss.brain.force(['first', 'needles']);
      pilot.teleport(pilot.x + aside, pilot.y);
      steps(world, 100);
      healths.push(pilot.health);
    }
    expect(healths).toEqual([1000, 999]);
  });
});

describe('the orrery', () => {
  test.each([
    [1, ['needles', 'rings']],
    [0.7, ['beam', 'comets', 'spiral']],
    [0.3, ['beam', 'eclipse', 'seekers']],
  ])('at %d of its health attacks with %j', async (share, attacks) => {
    const { world, boss } = await started();
    boss.health = boss.maxHealth * share;
    const seen = new Set();
    for (let tick = 0; tick < 5400; tick++) seen.add(world.step() && boss.attack);
    expect([...seen].filter(Boolean).sort()).toEqual(attacks);
  });

  test.each([-5, 0, 5])(
    '%d tiles from the middle clears its bullets for its last phase, and then has over 2,000',
    async (aside) => {
      const { world, boss, bullets } = await started();
      until(world, () => bullets().count > 50);
      boss.teleport(16 + aside, boss.y);
      boss.health = boss.maxHealth * 0.3;
      steps(world, 2);
      expect([boss.brain.is('ignite'), bullets().count]).toEqual([true, 0]);
      until(world, () => bullets().count > 2000);
      expect(boss.attack).toBe('eclipse');
    },
  );

  test('shows a harmless line where its beam begins, and then sweeps the beam over a pilot who stays', async () => {
    const { world, boss } = await started();
    const entries = traced(world);
    boss.brain.force(['second', 'aimBeam']);
    steps(world, 77);
    const { warnings, hitboxes } = viewOf(boss);
    expect([warnings.map(({ name }) => name), hitboxes.map(({ name }) => name)]).toEqual([['beam'], [null]]);
    until(world, () => entries.some(({ event }) => event === 'hit'));
    expect(world.tick / 60).toBeCloseTo(1.3 + (0.3 - 0.043) / 0.38, 1);
  });
});

describe('the scene', () => {
  test('passes a strict check, and has no exploit', async () => {
    expect(await check(barrage, { strict: true })).toMatchObject({ ok: true, findings: [] });
    expect(await exploits(barrage)).toMatchObject({ ok: true });
  }, 300_000);

  test('can be played without a hit', async () => {
    expect(await dodge(barrage, sized({ distances: [8], isolated: true }, {}))).toMatchObject({
      ok: true,
      complete: true,
    });
  }, 600_000);

  test('rewards skill', async () => {
    const { bots } = await playtest(barrage, { bots: ['masher', 'expert'], fights: sized(4, 30) });
    expect(bots[0].winRate).toBeLessThanOrEqual(0.2);
    expect(bots[1].winRate).toBeGreaterThanOrEqual(0.7);
  }, 600_000);
});
