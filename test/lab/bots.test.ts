import { bots, check, graph, playtest, tune } from 'foekit/lab';
import { parseLevel } from 'foekit/level';
import { archer, crates, duel, dungeon, horde, patrol } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { sized } from '../support/size.ts';
import { traced } from '../support/worlds.ts';
import lantern from './bosses/lantern.ts';
import ogre from './bosses/ogre.ts';

const REACTIONS = { novice: 24, average: 18, expert: 12 };

function play(world, name, ticks, each = () => {}) {
  const bot = bots[name](world);
  const inputs = [];
  while (inputs.length < ticks && !world.outcome) {
    each(world);
    inputs.push(bot(world));
    world.step(inputs.at(-1));
  }
  return inputs;
}

const scoresOf = async (scene, names, fights, set) => (await playtest(scene, { bots: names, fights, set })).bots;
const firstDifference = (a, b) => a.findIndex((item, i) => JSON.stringify(item) !== JSON.stringify(b[i]));

describe.each(['masher', ...Object.keys(REACTIONS)])('%s', (name) => {
  test.each([duel, archer, crates])('leaves the world of $name alone, and plays the same again', async (scene) => {
    const [played, replayed] = [await scene.start(), await scene.start()];
    const traces = [played, replayed].map(traced);
    // A plan among props costs far more than another.
    const ticks = scene === crates ? sized(40, 90) : 90;
    const inputs = play(played, name, ticks);
    for (const input of inputs) replayed.step(input);
    expect(replayed.hash()).toEqual(played.hash());
    expect(traces[1]).toEqual(traces[0]);
    expect(play(await scene.start(), name, ticks)).toEqual(inputs);
    expect(inputs.some(({ slow }) => slow)).toBe(false);
  });
});

describe.each(Object.entries(REACTIONS))('%s, who reacts in %d ticks,', (name, reaction) => {
  test('cannot foresee a random choice', async () => {
    let reacted = 0;
    for (let seed = 1; seed <= 8; seed++) {
      // Two worlds that differ only in what she will draw, from tick 60 on.
      const runs = [];
      for (const state of [111, 999]) {
        const seen = [];
        const inputs = play(await duel.start({ seed }), name, 300, (world) => {
          if (world.tick === 60) world.actors[1].brain.random.state = state + seed;
          seen.push(world.save().state.actors.map(({ brain, ...body }) => [body, brain?.behaviour]));
        });
        runs.push({ seen, inputs });
      }
      const [shows, acts] = ['seen', 'inputs'].map((key) => firstDifference(runs[0][key], runs[1][key]));
      if (acts < 0) continue;
      reacted++;
      expect(acts, `seed ${seed}`).toBeGreaterThanOrEqual(shows + reaction);
      expect(shows).toBeGreaterThan(60);
    }
    expect(reacted).toBeGreaterThan(3);
  });
});

test('a bot with nothing to go for keeps out of pits', async () => {
  const level = parseLevel('.\n.\n.\n....@....\n..#####..');
  const {
    bots: [bot],
  } = await playtest(crates, { bots: ['average'], level, fights: 6, seconds: 3 });
  expect(bot.losses).toBeLessThan(3);
});

test('a bot goes on after a rewind', async () => {
  const world = await duel.start();
  const [bot, start] = [bots.expert(world), world.snapshot()];
  const run = () => {
    for (let tick = 0; tick < 100; tick++) world.step(bot(world));
    return world.hash();
  };
  const hash = run();
  world.rewind(start);
  expect(run()).toBe(hash);
});

describe('skill', () => {
  // The full comparison, of 300 fights each, is in "npm run test:bots".
  test('tells in the duel', async () => {
    const [novice, average, expert] = await scoresOf(duel, Object.keys(REACTIONS), 24, { 'huntress.health': 20 });
    expect(novice.winRate).toBeLessThan(average.winRate);
    expect(average.winRate).toBeLessThan(expert.winRate);
    expect(expert.winRate).toBeGreaterThanOrEqual(0.85);
    expect(novice.hitsTaken).toBeGreaterThan(average.hitsTaken);
    expect(average.hitsTaken).toBeGreaterThan(expert.hitsTaken);
  });

  test('is not needed against her at 10 health, where trading blows wins, but is at 20', async () => {
    const [[usual], [sturdy]] = [
      await scoresOf(duel, ['masher'], 60),
      await scoresOf(duel, ['masher'], 60, { 'huntress.health': 20 }),
    ];
    expect(usual.winRate).toBeGreaterThan(0.6);
    expect(sturdy.winRate).toBeLessThan(0.1);
  });

  test.each([patrol, archer])('lets the expert win $name', async (scene) => {
    const fights = sized(1, 3);
    const [expert] = await scoresOf(scene, ['expert'], fights);
    expect(expert.wins).toBe(fights);
  });

  test('gets a bot over pits', async () => {
    const level = parseLevel(`${'.\n'.repeat(6)}.@.....................P..\n######...#####....########`);
    const [expert] = (await playtest(patrol, { bots: ['expert'], level, fights: 5, seconds: 30 })).bots;
    expect(expert.wins).toBe(5);
  });

  test('takes a bot past enemies to the beacons, before the torch burns out', async () => {
    const [average] = await scoresOf(horde, ['average'], 1, { count: 60, kindle: 0.5, torch: 8 });
    expect(average.wins).toBe(1);
  });

  test('takes a bot to a scene’s waypoint', async () => {
    const world = await dungeon.start({ set: { rooms: 3, floors: 2, 'hero.health': 200 } });
    play(world, 'novice', 3000);
    expect({ outcome: world.outcome, caption: world.view().caption }).toEqual({
      outcome: 'won',
      caption: 'Floor 2 of 2',
    });
  });
});

describe.each([
  ['lantern', lantern, 'lantern.health', 20, 400],
  ['ogre', ogre, 'ogre.health', 2, 120],
])('the %s', (_, scene, health, low, high) => {
  test('is checked and drawn', async () => {
    expect(
      (await check(scene, { runs: 6, seconds: 20 })).findings.filter(({ severity }) => severity === 'error'),
    ).toEqual([]);
    expect(graph(scene)).toContain(scene.name);
  });

  test('is played better by the better bot, and hurt by the masher', async () => {
    const [idle, novice, expert] = await scoresOf(scene, ['idle', 'novice', 'expert'], 4);
    expect(idle.wins).toBe(0);
    expect(expert.wins).toBe(4);
    expect(expert.hitsTaken).toBeLessThan(novice.hitsTaken);
    const world = await scene.start();
    play(world, 'masher', 400);
    expect(world.actors[1].health).toBeLessThan(world.actors[1].maxHealth);
  });

  test('is tuned', async () => {
    const { verdict, values } = await tune(scene, {
      bot: 'masher',
      win: 0.5,
      vary: { name: health, low, high },
      fights: 20,
    });
    expect(verdict).toBe('found');
    expect(values[health]).toBeGreaterThan(low);
    expect(values[health]).toBeLessThan(high);
  });
});
