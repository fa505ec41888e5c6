import { bots, playtest, playtestReport, tune } from 'foekit/lab';
import { parseLevel } from 'foekit/level';
import { crates, duel } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { ownDuel } from '../game/duels.mjs';
import { tempProject } from '../support/command.ts';
import { charger, duellist, duellistWith, hoverer, shooter, sprinter } from './duels.ts';

const scoresOf = async (game, names, fights, options = {}) =>
  (await playtest(game, { bots: names, fights, seconds: 60, ...options })).bots;

describe('the expert', () => {
  test.each([
    ['a timed parry', duellist],
    ['the pointer', shooter],
    ['a charged attack', charger],
    ['a move in the air', hoverer],
    ['a sprint', sprinter],
  ])('wins a scene that needs %s', async (_, scene) => {
    const [scripted, masher, expert] = await scoresOf(scene, ['scripted', 'masher', 'expert'], 6);
    expect([scripted.wins, masher.wins]).toEqual([6, 0]);
    expect(expert.wins).toBeGreaterThanOrEqual(5);
  });

  test.each([
    ['a timed parry', ownDuel('parry')],
    ['a parry of a blow with no reported wind-up', ownDuel('parry', { hasTelegraph: false })],
    ['the pointer', ownDuel('pointer')],
    ['a charged attack', ownDuel('charge')],
    ['an attack in the air', ownDuel('air')],
    ['a sprint', ownDuel('sprint')],
  ])('wins a game of your own that needs %s', async (_, game) => {
    const [masher, expert] = await scoresOf(game, ['masher', 'expert'], 2);
    expect([masher.wins, expert.wins]).toEqual([0, 2]);
  });

  test('cannot parry a wind-up whose length is drawn at random', async () => {
    for (const length of [({ between }) => between(0.5, 1.5), () => [0.5, 0.75, 1, 1.25, 1.5]]) {
      const [expert] = await scoresOf(duellistWith({ cut: length, thrust: length }), ['expert'], 6);
      expect(expert.wins).toBe(0);
      expect(expert.attacksLanded / expert.attacksFaced).toBeGreaterThan(0.4);
    }
  });

  test('cannot parry a wind-up that is shorter than its reaction', async () => {
    const [expert] = await scoresOf(duellistWith({ cut: () => 0.15, thrust: () => 0.15 }), ['expert'], 6);
    expect(expert.wins).toBe(0);
    expect(expert.attacksLanded / expert.attacksFaced).toBeGreaterThan(0.5);
  });

  test('presses neither the pointer nor a control that does nothing', async () => {
    const world = await duellistWith({ controls: ['jump', 'slash', 'parry', 'taunt'] }).start();
    const bot = bots.expert(world);
    const pressed = new Set();
    while (world.tick < 600) {
      const input = bot(world);
      for (const control of Object.keys(input)) pressed.add(control);
      world.step(input);
    }
    expect([...pressed].filter((control) => control !== 'jump').sort()).toEqual(['left', 'parry', 'right', 'slash']);
  });
});

test('a worse bot mistimes more of its parries', async () => {
  const scores = await scoresOf(duellist, ['novice', 'average', 'expert'], 8, { seconds: 20 });
  const [novice, average, expert] = scores.map(({ attacksLanded, attacksFaced }) => attacksLanded / attacksFaced);
  expect(novice).toBeGreaterThan(average);
  expect(average).toBeGreaterThan(expert);
  expect(novice).toBeLessThan(0.9);
});

test('what a bot has learned in one fight does not reach the next', async () => {
  const hashOf = async (seed) => {
    const world = await duellist.start({ seed });
    const bot = bots.average(world);
    while (world.tick < 400 && !world.outcome) world.step(bot(world));
    return world.hash();
  };
  const first = await hashOf(1);
  await hashOf(2);
  expect(await hashOf(1)).toBe(first);
});

describe('a playtest', () => {
  test('reports a bot that deals no damage, and the controls that no bot used', async () => {
    const result = await playtest(duellist, { bots: ['idle', 'masher'], fights: 3 });
    expect(result.bots[1]).toMatchObject({ damageDealt: 0, attacksFaced: 9, attacksLanded: 9 });
    expect(result.unusedControls).toEqual(['left', 'jump', 'parry']);
    expect(result.warnings).toEqual([
      expect.stringContaining('The masher bot dealt no damage in 3 fights'),
      expect.stringContaining('No bot used "left", "jump" and "parry"'),
    ]);
    expect(playtestReport(result)).toContain('No bot used &quot;left&quot;, &quot;jump&quot; and &quot;parry&quot;');
  });

  test('does not let the random bot hide a control that the others never use', async () => {
    const scene = duellistWith({ controls: ['jump', 'slash', 'parry', '<taunt>'] });
    const result = await playtest(scene, { bots: ['random', 'average'], fights: 3, seconds: 10 });
    expect(result.bots[0].unusedControls).toEqual([]);
    expect(result.unusedControls).toContain('<taunt>');
    expect(result.warnings.join()).toMatch(/No bot but random used .*"<taunt>"/);
    expect(playtestReport(result)).not.toContain('<taunt>');
  });

  test('counts the damage dealt, and warns of nothing when the bot can play', async () => {
    const result = await playtest(charger, { bots: ['expert'], fights: 1 });
    expect(result.bots[0].damageDealt).toBe(5);
    expect(result.warnings).toEqual([]);
  });

  test('does not blame a bot that has no enemy to hurt', async () => {
    const { bots: scores, warnings } = await playtest(crates, {
      bots: ['idle'],
      fights: 1,
      seconds: 1,
      level: parseLevel('.@.\n###'),
    });
    expect(scores[0].damageDealt).toBe(null);
    expect(warnings.join()).not.toContain('no damage');
  });
});

describe('tune', () => {
  const vary = { name: 'boss.health', low: 1, high: 4 };

  test('warns when its bot cannot play the hero', async () => {
    const { warnings } = await tune(duellist, { vary, bot: 'masher', win: 0.5, fights: 2 });
    expect(warnings).toEqual([
      expect.stringContaining(
        'it dealt no damage, and was hit by 100% of the attacks, and never used "left", "jump" and "parry"',
      ),
    ]);
  });

  test.each(['masher', 'novice'])('does not warn of %s in the duel', async (bot) => {
    const { warnings } = await tune(duel, {
      vary: { name: 'huntress.health', low: 10, high: 11 },
      bot,
      win: 0.5,
      fights: 7,
    });
    expect(warnings).toEqual([]);
  });

  test('warns when a bot that deals damage has left a control unused', async () => {
    const start = () => (world) => ({ fire: true, pointer: { x: world.actors[1].x, y: world.actors[1].y - 1 } });
    const { warnings } = await tune(shooter, { vary, bot: { name: 'mine', start }, win: 1, fights: 10 });
    expect(warnings).toEqual([expect.stringContaining('it never used "left" and "right". ')]);
  });
});

test('the commands print the warnings', () => {
  const project = tempProject();
  const line = 'duel --bot idle --fights 1 --seconds 2 --workers 1';
  expect(project.foekit(`playtest ${line}`).stdout).toContain('warning: The idle bot dealt no damage in 1 fight');
  expect(project.foekit(`tune ${line} --vary huntress.health=1..2 --win 0`).stdout).toContain(
    'warning: The idle bot may be unable to play this hero',
  );
});
