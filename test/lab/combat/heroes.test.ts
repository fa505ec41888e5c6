import { timeline } from 'foekit/inspector';
import { bots, check, dodge, dodgeReport, exploits, frames, playtest, startBot, tune } from 'foekit/lab';
import { playReplay } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { bomber, coop, fight, guardingBot, knight, ogre, verdictsOf, WHOLE_ROOM } from './scenes.ts';

const QUICK = { distances: [3], budget: 5000 };
const parrier = knight({ guard: { result: 'parried' } });
/** His guard has a control that the first hero does not have. */
const blocker = knight({ name: 'blocker', guard: { result: 'blocked' }, guardControl: 'shield' });
const squire = knight({ name: 'squire' });

describe('bots', () => {
  test('each hero has his own bot, and his own figures', async () => {
    const scene = coop(parrier, squire, ogre(WHOLE_ROOM, { health: 1000 }));
    const {
      bots: [bot],
      settings,
    } = await playtest(scene, { bots: [[guardingBot(), 'masher']], fights: 2, seconds: 20 });
    expect(settings.heroes).toEqual(['knight', 'squire']);
    expect(bot).toMatchObject({
      name: 'guarding+masher',
      timeouts: 2,
      hitsTaken: 5,
      unusedControls: ['left', 'right', 'slash', '2:right'],
    });
    expect(bot.heroes).toEqual([
      { kind: 'knight', hitsTaken: 0, damageTaken: 0, damageDealt: 0, deaths: 0 },
      { kind: 'squire', hitsTaken: 5, damageTaken: 5, damageDealt: bot.damageDealt, deaths: 2 },
    ]);
    expect(bot.damageDealt).toBeGreaterThan(10);
    expect(bot.killsBy).toEqual({});
  });

  test('one name drives every hero, and the fight is lost with the last', async () => {
    const scene = coop(parrier, knight({ name: 'squire', health: 2 }), ogre(WHOLE_ROOM));
    const [idle, masher] = (await playtest(scene, { bots: ['idle', 'masher'], fights: 1 })).bots;
    expect(idle).toMatchObject({ losses: 1, hitsTaken: 7, lossesBy: { blow: 1 } });
    expect(masher.heroes.map(({ damageDealt }) => damageDealt > 0)).toEqual([true, true]);
  });

  test('a planning bot finds the controls of the second hero', async () => {
    const scene = coop(squire, blocker, ogre(WHOLE_ROOM, { health: 1000 }));
    const [bot] = (await playtest(scene, { bots: ['idle+expert'], fights: 1, seconds: 15 })).bots;
    expect(bot.attackResults[0].blocked).toBeGreaterThan(3);
    expect(bot.heroes[1].hitsTaken).toBeLessThan(2);
  });

  test("a bot sees its own hero, while the scene's rules see the first", async () => {
    const [seenByBots, seenByRules] = [new Set(), new Set()];
    const spy = () => (world) => {
      seenByBots.add(`${world.hero.kind} of ${world.view().actors.length}`);
      return { right: world.hero.kind === 'squire' };
    };
    const scene = coop(parrier, squire, ogre({ radius: 1 }), {
      bots: { 'spy+': spy },
      step: ({ world }) => void seenByRules.add(world.hero.kind),
    });
    const world = await scene.start();
    const before = world.heroes.map(({ x }) => x);
    const bot = startBot(world, 'spy++spy+');
    for (let tick = 0; tick < 10; tick++) world.step(bot(world));
    expect([[...seenByBots], [...seenByRules]]).toEqual([['knight of 3', 'squire of 3'], ['knight']]);
    expect(world.heroes.map(({ x }, i) => x > before[i])).toEqual([false, true]);
  });

  test('two random bots do not press the same buttons', async () => {
    const world = await coop(squire, squire, ogre({ radius: 1 })).start();
    const bot = bots.random(world);
    const differing = Array.from({ length: 120 }, () => {
      const input = bot(world);
      world.step(input);
      return input.left !== input['2:left'];
    });
    expect(differing).toContain(true);
  });

  test('tune takes a bot for each hero', async () => {
    const scene = coop(parrier, squire, ogre(WHOLE_ROOM));
    const vary = { name: 'ogre.health', low: 5, high: 500 };
    const { bot, probes } = await tune(scene, { vary, bot: ['idle', 'masher'], win: 1, fights: 2 });
    expect(bot).toBe('idle+masher');
    expect(probes[0]).toMatchObject({ value: 5, winRate: 1 });
  });

  test('a wrong number of bots, and a wrong input, are refused', async () => {
    const [one, two] = [fight(squire, ogre(WHOLE_ROOM)), coop(parrier, squire, ogre(WHOLE_ROOM))];
    await expect(playtest(one, { bots: ['idle+idle'] })).rejects.toThrow(
      '"idle+idle" names 2 bots, but it has 1 hero. Give one bot.',
    );
    await expect(playtest(two, { bots: ['idle+idle+idle'] })).rejects.toThrow('names 3 bots, but it has 2 heroes');
    await expect(playtest(two, { bots: [[]] })).rejects.toThrow('names 0 bots');
    await expect(playtest(two, { bots: ['idle+exprt'] })).rejects.toThrow(/"exprt".*expert/);
    const { failures } = await playtest(two, { bots: [['idle', { name: 'odd', start: () => () => 7 }]], fights: 1 });
    expect(failures[0].message).toContain('the bot of hero 2');
    expect(() => startBot(two, 'idle')).toThrow('a world that a scene has started');
  });
});

describe('dodge', () => {
  test('an attack that is unfair only to the second hero fails for him alone', async () => {
    const result = await dodge(coop(parrier, squire, ogre(WHOLE_ROOM)), QUICK);
    const { ok, attacks, realFight, settings } = result;
    expect(ok).toBe(false);
    expect(settings.heroes).toEqual(['knight', 'squire']);
    expect(attacks.map((attack) => [attack.hero, verdictsOf(attack).includes('escape')])).toEqual([
      [1, true],
      [2, false],
    ]);
    expect(realFight.failures).toMatchObject([{ hero: 2, message: expect.stringContaining('For hero 2 alone') }]);
    expect(dodgeReport(result)).toMatch(/blow against hero 2.*Not covered:.*the heroes together/s);
  });

  test('it passes once he has a guard, and his escape replays', async () => {
    const scene = coop(parrier, blocker, ogre(WHOLE_ROOM));
    const { ok, attacks } = await dodge(scene, { ...QUICK, isolated: true });
    expect(ok).toBe(true);
    const [{ inputs, witness }] = attacks[1].cases;
    expect(inputs.flatMap(({ held }) => held)).toContain('shield');
    expect(await playReplay(scene, witness)).toMatchObject({ ok: true, hitsTaken: 0 });
    expect((await dodge(scene, { ...QUICK, isolated: true, without: ['shield'] })).ok).toBe(false);
  });

  test('each hero is aimed at, even where the death of the other would end the fight', async () => {
    const outcome = ({ world }) => (world.heroes.some(({ health }) => health === 0) ? 'lost' : undefined);
    const slow = knight({ name: 'slow', speed: 1 });
    const { attacks, realFight, notes } = await dodge(
      coop(squire, slow, bomber({ isMarked: true }), { outcome }),
      QUICK,
    );
    expect(attacks.map(({ cases }) => [cases[0].hitAt, cases[0].verdict === 'escape'])).toEqual([
      [0.8, true],
      [0.8, false],
    ]);
    expect(realFight.failures.map(({ hero }) => hero)).toEqual([2]);
    expect(notes).toEqual([]);
  });
});

test('frames measures against each hero', async () => {
  const wide = knight({ name: 'wide', width: 2.8 });
  const { attacks } = await frames(coop(squire, wide, ogre({ radius: 2 })), { skip: ['dodge', 'punish'] });
  expect(attacks.map(({ hero, reach }) => [hero, reach.tiles])).toEqual([
    [1, expect.closeTo(2.4, 1)],
    [2, expect.closeTo(3.4, 1)],
  ]);
});

test('exploits finds a safe spot that only the second hero has', async () => {
  const lancer = knight({ name: 'lancer', hitboxes: { sword: { width: 6, height: 2, x: 3 } } });
  const scene = coop(squire, lancer, ogre({ radius: 4 }, { health: 60 }));
  const { ok, findings } = await exploits(scene, { budget: 1_200_000 });
  const safeSpots = findings.filter(({ rule }) => rule === 'safe-spot');
  expect(ok).toBe(false);
  expect(new Set(safeSpots.map(({ hero }) => hero))).toEqual(new Set([2]));
  expect(await playReplay(scene, safeSpots[0].witness)).toMatchObject({ ok: true, outcome: 'won', hitsTaken: 0 });
});

test("check plays the second hero's brain", async () => {
  const broken = knight({ name: 'broken', hitboxes: {} });
  const { findings, heroes } = await check(coop(squire, broken, ogre({ radius: 1 })), { runs: 3, seconds: 5 });
  expect(heroes).toEqual(['squire', 'broken']);
  expect(findings).toMatchObject([{ rule: 'hook-threw', where: expect.stringContaining('broken › slash') }]);
});

test('the timeline records, rewinds and replays the input of every hero', async () => {
  const scene = coop(parrier, blocker, ogre(WHOLE_ROOM, { health: 1000 }));
  const input = ({ tick }) => [
    { right: tick < 40, slash: tick % 30 === 0 },
    { left: tick % 50 < 20, shield: tick === 120 },
  ];
  const history = timeline(await scene.start(), { input });
  const hashes = [history.world.hash()];
  for (let tick = 0; tick < 200; tick++) {
    history.step();
    hashes.push(history.world.hash());
  }
  expect(history.world.heroes.map(({ health }) => health)).toEqual([4, 5]);
  for (const tick of [135, 17, 199]) {
    history.seek(tick);
    expect(history.world.hash()).toBe(hashes[tick]);
  }
  expect(await playReplay(scene, history.replay())).toMatchObject({ ok: true, hash: hashes[200], hitsTaken: 1 });
});
