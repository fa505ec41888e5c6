import { playReplay } from 'foekit/game';
import { check, dodge, dodgeReport, playtest, playtestReport, tune } from 'foekit/lab';
import { describe, expect, test } from 'vitest';
import { arena, closureCounter, SPEED, withSetHealth } from './arena.mjs';

const scoresOf = ({ bots }) =>
  bots.map(({ name, wins, losses, medianSeconds, hitsTaken }) => ({ name, wins, losses, medianSeconds, hitsTaken }));
const casesOf = ({ attacks }) => attacks.flatMap(({ cases }) => cases);

describe('playtest', () => {
  const options = { bots: ['idle', 'masher', 'average'], fights: 4 };

  test('ranks the bots, counts the hits by attack, and says what it could not do', async () => {
    const result = await playtest(arena(), options);
    expect(result.bots.map(({ wins }) => wins)).toEqual([0, 4, 4]);
    expect(result.bots[0]).toMatchObject({ hitsBy: { blast: 12 }, lossesBy: { blast: 4 }, bossHealthLeft: 1 });
    expect(result.bots[2].hitsTaken).toBeLessThan(result.bots[1].hitsTaken);
    expect(result.map).toBe(null);
    expect(result.notes).toEqual([expect.stringContaining('gives no "tiles"')]);
    expect(playtestReport(result)).toContain('gives no &quot;tiles&quot;');
    expect(playtestReport(result)).not.toContain('world only');
  });

  test.each([
    ['in pixels', { unit: 16 }],
    ['with health in hundreds', { healthScale: 128 }],
    ['with an async start', { isAsync: true }],
    ['with other names for its directions', { names: ['a', 'd', 'w', 's'] }],
  ])('gives the same fights %s', async (_, variant) => {
    expect(scoresOf(await playtest(arena(variant), options))).toEqual(scoresOf(await playtest(arena(), options)));
  });

  test.each([20, 144])('counts real seconds at %i ticks a second', async (rate) => {
    const { bots } = await playtest(arena({ rate }), {
      bots: ['idle', 'average'],
      fights: 2,
      set: { heroHealth: 1, windUp: 1 },
    });
    expect(bots[0].medianSeconds).toBe(2);
    expect((await playtest(arena({ rate }), { bots: ['average'], fights: 2 })).bots[0].wins).toBe(2);
  });

  // The counter is also in `state` in one of the two, so that their snapshots are exact.
  const counted = (from, isListed) => (game) => {
    const counter = isListed ? Object.assign(game, { steps: 0 }) : { steps: 0 };
    return () => game.tick > from && Object.assign(game.boss, { y: 10 + (++counter.steps % 97) / 100 });
  };

  test.each([
    ['at once', 0, false],
    ['at once, with an async start', 0, true],
    ['only late in a fight', 500, false],
  ])('gives the true results where a snapshot misses state %s', async (_, from, isAsync) => {
    const fights = { bots: ['novice'], fights: 1, seconds: 10, set: { heroHealth: 9, bossHealth: 30 } };
    const leaky = await playtest(arena({ each: counted(from, false), isAsync }), fights);
    expect(leaky.bots).toEqual((await playtest(arena({ each: counted(from, true) }), fights)).bots);
    expect(leaky.notes.join()).toMatch(/rewound by restarting it.*boss 2 › y/);
  });

  test('refuses a game that stops being deterministic late in a fight', async () => {
    const each = (game) => () =>
      game.tick > 600 && Object.assign(game.boss, { y: crypto.getRandomValues(new Uint32Array(1))[0] });
    await expect(playtest(arena({ each }), { bots: ['idle'], fights: 2, set: { heroHealth: 9 } })).rejects.toThrow(
      /not deterministic.*At tick 601/,
    );
  });

  test('counts a fight in which the game throws or gives NaN as failed', async () => {
    const each = (game, seed) => () => seed === 2 && game.tick === 50 && Object.assign(game.hero, { x: Number.NaN });
    const { bots, failures } = await playtest(arena({ each }), { bots: ['idle'], fights: 3 });
    expect(bots[0].fights).toBe(2);
    expect(failures).toMatchObject([{ seed: 2, tick: 50, message: expect.stringContaining('its x is NaN') }]);
  });

  test('counts a boss that has died and left the list, but no death for one that a lost level takes with it', async () => {
    const report = ([hero, boss], { tick }) => {
      if (hero.health === 0) return [];
      return tick < 10 ? [hero, boss, { ...boss, id: 3, x: 19 }] : [hero, boss];
    };
    const more = ({ hero }) => ({ outcome: () => (hero.health === 0 ? 'lost' : undefined) });
    const [idle] = (await playtest(arena({ report, more }), { bots: ['idle'], fights: 1 })).bots;
    expect(idle).toMatchObject({ losses: 1, bossHealthLeft: 0.5 });
    expect(idle.killsBy).toEqual({ '(other)': 1 });
    expect(idle.notable[0].foeHealth).toBe(10);
  });

  test('says so when no fight ends', async () => {
    const { notes } = await playtest(arena({ more: () => ({ outcome: () => undefined }) }), {
      bots: ['idle'],
      fights: 1,
      seconds: 20,
    });
    expect(notes.join()).toMatch(/No fight was won or lost.*"outcome"/);
  });

  test('warns of a random generator that bots can foresee, until the game has a reseed', async () => {
    const each = (game, seed) => {
      game.random = seed;
      return () => {
        game.random = (game.random * 75 + 74) % 65_537;
        game.boss.y = 10 + game.random / 65_537;
      };
    };
    const notesOf = async (more) => (await arena({ each, more }).start()).notes;
    expect(await notesOf()).toEqual([expect.stringContaining('"reseed"')]);
    expect(await notesOf((game) => ({ reseed: (random) => Object.assign(game, { random }) }))).toEqual([]);
  });

  test('plays declared bots by default and by name', async () => {
    const game = arena({
      config: {
        bots: {
          runner:
            () =>
            ({ tick }) => ({ [tick % 120 < 60 ? 'up' : 'down']: true }),
        },
      },
    });
    const all = await playtest(game, { fights: 1, seconds: 2 });
    expect(all.bots.map(({ name }) => name).slice(-2)).toEqual(['expert', 'runner']);
    expect(playtestReport(all).replace(/<[^>]*>/g, '')).toContain('--bot runner');
    await expect(playtest(game, { bots: ['runer'] })).rejects.toThrow('Did you mean "runner"?');
  });
});

test('tune finds the health at which the masher stops winning', async () => {
  const result = await tune(arena(), {
    bot: 'masher',
    win: 0.5,
    vary: { name: 'bossHealth', low: 2, high: 40, step: 1 },
    fights: 20,
  });
  const winsAt = async (bossHealth) =>
    (await playtest(arena(), { bots: ['masher'], fights: 20, set: { bossHealth } })).bots[0].winRate;
  const { bossHealth } = result.values;
  expect([await winsAt(bossHealth - 3), await winsAt(bossHealth + 3)]).toEqual([1, 0]);
});

describe('check', () => {
  test('passes a sound game, and says what it did not look at', async () => {
    const result = await check(arena(), { runs: 3 });
    expect(result).toMatchObject({ ok: true, findings: [], runs: 3 });
    expect(result.notes.map(({ message }) => message).join()).toMatch(/no actor has a foekit brain.*no "setHealth"/);
  });

  const late = (game) => {
    const counter = closureCounter(game);
    return () => game.boss.health <= 2 && counter();
  };
  const generator = (game) => {
    game.script = (function* () {
      for (let y = 0; ; y++) yield y;
    })();
    return () => Object.assign(game.boss, { y: game.script.next().value });
  };
  class Secret {
    #steps = 0;
    next() {
      return this.#steps++;
    }
  }
  const secret = (game) => {
    game.secret = new Secret();
    return () => Object.assign(game.boss, { y: game.secret.next() });
  };
  let outlived = 0;

  test.each([
    ['a closure', { each: closureCounter }, 1, /At tick 1, boss 2 › y is .*closure.*listed in "state"/],
    ['a closure in the last phase', { each: late, more: withSetHealth }, expect.any(Number), /boss 2 › y/],
    ['a generator', { each: generator }, 1, /state\[0\]\.script is a Generator/],
    ['#private fields', { each: secret }, 1, /state\[0\]\.secret has #private fields/],
    [
      'a module variable',
      { each: (game) => () => Object.assign(game.boss, { y: outlived++ }) },
      1,
      /not deterministic.*module variable/,
    ],
  ])('reports state in %s', async (_, options, tick, message) => {
    const { ok, findings } = await check(arena(options));
    expect(ok).toBe(false);
    expect(findings).toEqual([
      { rule: 'outside-state', severity: 'error', where: 'boss', tick, message: expect.stringMatching(message) },
    ]);
  });

  test('reports code that throws', async () => {
    const each = (game) => () => game.hero.health === 1 && game.nothing.here;
    expect((await check(arena({ each }), { runs: 1 })).findings).toMatchObject([
      { rule: 'hook-threw', where: 'arena', seed: 1 },
    ]);
  });
});

describe('dodge', () => {
  test.each([
    [60, 1],
    [30, 16],
    [100, 0.5],
  ])('finds the true latest reaction at %i ticks a second and %d units a tile', async (rate, unit) => {
    const game = arena({ rate, unit });
    const result = await dodge(game);
    const open = casesOf(result).filter(({ cornered }) => !cornered);
    // The hero must run the circle's radius before the wind-up ends.
    const truth = (Math.round(0.8 * rate) - Math.ceil((1.45 / SPEED) * rate)) / rate;
    expect(result.ok).toBe(true);
    expect(result.attacks.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['boss blast']);
    expect(open.length).toBeGreaterThan(1);
    for (const each of open) {
      expect(each).toMatchObject({
        verdict: 'escape',
        hitAt: expect.closeTo(0.8),
        latestReaction: expect.closeTo(truth),
      });
      expect(await playReplay(game, JSON.stringify(each.witness))).toMatchObject({ ok: true, hitsTaken: 0 });
    }
    expect(dodgeReport(result)).toContain('Every attack that was tried');
  });

  test('fails an attack that is too quick, and passes it for a quicker player', async () => {
    const set = { windUp: 0.4 };
    const result = await dodge(arena(), { set, distances: [4] });
    expect(result.ok).toBe(false);
    expect(casesOf(result)[0]).toMatchObject({ verdict: 'none', latestReaction: expect.closeTo(0.15), witness: null });
    expect((await dodge(arena(), { set, distances: [4], reaction: 0.15 })).ok).toBe(true);
  });

  test('finds an unfair last phase with setHealth, and without it says that one may be missing', async () => {
    const options = { set: { enragedWindUp: 0.3, bossHealth: 1000 }, distances: [2, 4] };
    expect((await dodge(arena({ more: withSetHealth }), options)).ok).toBe(false);
    const blind = await dodge(arena(), options);
    expect(blind.notes.map(({ message }) => message).join()).toContain('a later phase may be missing');
  });

  test('calls an attack with no wind-up instant', async () => {
    const report = (actors) => actors.map((actor) => ({ ...actor, telegraph: undefined }));
    const result = await dodge(arena({ report }));
    expect(result.ok).toBe(false);
    expect(new Set(casesOf(result).map(({ verdict }) => verdict))).toEqual(new Set(['instant']));
  });

  test('does not pass a game that reports no attack', async () => {
    const report = (actors) => actors.map((actor) => ({ ...actor, telegraph: undefined, attack: undefined }));
    const { ok, notes } = await dodge(arena({ report }));
    expect(ok).toBe(false);
    expect(notes[0].message).toContain('no attack was seen');
  });

  test('gives the same reaction when it has to rewind by restarting, and refuses where that is async', async () => {
    const options = { distances: [4], set: { bossHealth: 3, heroHealth: 2 } };
    const [first] = casesOf(await dodge(arena({ each: closureCounter }), options));
    expect(first).toMatchObject({ verdict: 'escape', latestReaction: expect.closeTo(0.55) });
    await expect(dodge(arena({ each: closureCounter, isAsync: true }))).rejects.toThrow(/async start.*closure/);
  });
});
