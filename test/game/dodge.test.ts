import { dodge } from 'foekit/lab';
import { describe, expect, test } from 'vitest';
import { ledge, windsUp } from './ledge.mjs';

const judged = (game) => dodge(game, { budget: 2000, isolated: true });
const casesOf = ({ attacks }) => attacks.flatMap(({ cases }) => cases);
const namesOf = ({ attacks }) => attacks.map(({ name }) => name);
const notesOf = ({ notes }) => notes.map(({ message }) => message).join('\n');
/** This attack hits a hero who is on the floor. With `isSure`, it hits the hero anywhere. */
const quake = (now, isSure = false, ticks = 40) =>
  windsUp(now, 'quake', ticks) && (isSure || now.hero.y === 0) && now.hurt();

describe('an attack that cannot be escaped fails', () => {
  test.each([
    [
      'when it does its harm a second after it has ended',
      ledge((now) => {
        windsUp(now, 'curse');
        if (now.tick === 106) now.hurt();
      }),
    ],
    [
      'when only its wind-up is reported, long before the blow',
      ledge(({ foe, tick, hurt }) => {
        if (tick < 30) foe.telegraph = 'doom';
        if (tick === 150) hurt();
      }),
    ],
    [
      "when the game's own list of hits names it long after it has ended",
      ledge(
        (now) => {
          windsUp(now, 'curse');
          now.game.hits = now.tick === 120 && now.hurt() ? [{ attack: 'curse', attacker: 2 }] : [];
        },
        { more: (game) => ({ hits: () => game.hits }) },
      ),
    ],
    [
      'when striking first would interrupt it',
      ledge(
        (now) => {
          if (now.tick === 0) now.foe.x = now.hero.x + 20;
          quake(now, true);
        },
        { onSlash: (foe) => Object.assign(foe, { age: 60 }) },
      ),
    ],
    [
      'when the only way out is into a deep pit',
      ledge((now) => windsUp(now, 'nova', 60) && now.hero.y <= 0 && now.hurt(), {
        isPit: (x) => x < 80,
        foesAt: [900],
      }),
    ],
    [
      'when it is the rarer and slower of two forms',
      ledge((now) => {
        if (now.tick === 0) now.foe.isBig = Math.random() < 0.3;
        quake(now, now.foe.isBig, now.foe.isBig ? 50 : 40);
      }),
    ],
    ...[0.5, 1, 10_000].map((foeHealth) => [
      `when it comes in the last phase of a foe with ${foeHealth} health`,
      ledge((now) => quake(now, now.foe.health <= 0.2 * foeHealth), {
        foeHealth,
        foesAt: [900],
        more: ({ hero, foes }) => ({ setHealth: (id, health) => Object.assign(id === 1 ? hero : foes[0], { health }) }),
      }),
    ]),
  ])('%s', async (_, game) => {
    const result = await judged(game);
    expect(result.ok).toBe(false);
    expect(casesOf(result).map(({ verdict }) => verdict)).toContainEqual(expect.stringMatching(/none|unknown/));
  });
});

describe('a combo is one attack', () => {
  const combo = (secondName, gapTicks, secondReach) =>
    ledge(
      ({ foe, tick, gap, hurt }) => {
        const second = 66 + gapTicks;
        if (tick < 60) foe.telegraph = 'combo';
        else if (tick < 66) foe.attack = 'cut';
        else if (tick >= second && tick < second + 6) foe.attack = secondName;
        if ((tick === 60 && gap < 30) || (tick === second && gap < secondReach)) hurt();
      },
      { foesAt: [135] },
    );

  test.each([
    ['thrust', 0],
    ['cut', 25],
  ])('with a second blow called %s after %i ticks', async (name, gapTicks) => {
    const [fair, unfair] = [await judged(combo(name, gapTicks, 45)), await judged(combo(name, gapTicks, 1000))];
    expect(fair.ok).toBe(true);
    expect(namesOf(fair)).toEqual(['combo']);
    expect(unfair.ok).toBe(false);
    expect(namesOf(unfair)).toEqual(['combo']);
  });
});

test('a mark that bursts later is judged by when it bursts', async () => {
  const result = await judged(
    ledge((now) => {
      if (windsUp(now, 'meteor')) now.foe.aim = now.hero.x;
      if (now.tick === 100 && Math.abs(now.hero.x - now.foe.aim) < 20) now.hurt();
    }),
  );
  expect(result.ok).toBe(true);
  expect(notesOf(result)).not.toContain('was not judged');
  // The hero needs 13 ticks to run 20 pixels.
  for (const each of casesOf(result).filter(({ cornered }) => !cornered))
    expect(each).toMatchObject({ hitAt: expect.closeTo(100 / 60), latestReaction: expect.closeTo(87 / 60) });
});

test('a parry that harms the attacker is an escape, and the slash is not part of it', async () => {
  const script = (now) => windsUp(now, 'nova') && (now.input.parry ? now.foe.health-- : now.hurt());
  const result = await judged(ledge(script, { controls: ['parry'] }));
  const used = new Set(casesOf(result).flatMap(({ inputs }) => inputs.flatMap(({ held }) => held)));
  expect({ ok: result.ok, used: [...used] }).toEqual({ ok: true, used: ['parry'] });
});

test('a shot that is listed while it waits in its pool is not passed unseen', async () => {
  const result = await judged(
    ledge((now) => windsUp(now, 'spit') && now.shoot({ id: 50, x: 400, vx: -4, height: 500 }), {
      listed: (shots) => (shots.length > 0 ? shots : [{ id: 50, x: -999, height: 8 }]),
    }),
  );
  expect(result.ok).toBe(false);
  expect(notesOf(result)).toContain('while it waits in a pool');
});

test('a steady drain of health does not make an attack instant', async () => {
  const result = await judged(
    ledge(quake, { each: ({ hero }) => Object.assign(hero, { health: hero.health - 0.001 }) }),
  );
  expect(result.ok).toBe(false);
  expect(casesOf(result)).toEqual([]);
  expect(notesOf(result)).toContain('something else always hit the hero');
});
