import { playtest } from 'foekit/lab';
import { describe, expect, test } from 'vitest';
import { ledge, windsUp } from './ledge.mjs';

const idleIn = (game) => playtest(game, { bots: ['idle'], fights: 1 });

describe('a hit is blamed', () => {
  test.each([
    [
      "on a turret's shot, and not on another enemy's wind-up",
      (now) => (now.foe.id === 2 ? windsUp(now, 'stare') : now.tick === 20 && now.shoot()),
      [160, 300],
      'ball',
    ],
    [
      'on a body that touches the hero, and not on an attack far away',
      ({ foe, tick, hurt }) => (foe.id === 2 ? tick === 20 && hurt() : Object.assign(foe, { attack: 'swing' })),
      [105, 900],
      'contact',
    ],
    [
      'on a distant attack that has just struck, and not on a harmless body',
      (now) => now.foe.id === 3 && windsUp(now, 'nova') && now.hurt(),
      [105, 900],
      'nova',
    ],
    [
      'on a stab, and not on a shot that is only near',
      (now) => (now.tick === 0 ? now.shoot({ x: 116, vx: 0 }) : windsUp(now, 'stab') && now.hurt()),
      [130],
      'stab',
    ],
  ])('%s', async (_, script, foesAt, cause) => {
    expect((await idleIn(ledge(script, { foesAt }))).bots[0].hitsBy).toEqual({ [cause]: 5 });
  });
});

test('says that a fight cannot be won when no enemy is in the team "foe"', async () => {
  const script = (now) => windsUp(now, 'nova') && now.hurt();
  const more = ({ foes }) => void Object.assign(foes[0], { team: 'enemy' });
  const warning = expect.stringContaining('Give the enemies team: "foe"');
  expect((await idleIn(ledge(script, { more }))).notes).toContainEqual(warning);
  expect((await idleIn(ledge(script))).notes).not.toContainEqual(warning);
});

test.each([
  ['Math.random', () => Math.floor(Math.random() * 65_536)],
  ['the clock', () => Date.now() % 65_536],
])('warns of a random generator that is seeded from %s', async (_, seed) => {
  const script = ({ game, foe }) => {
    game.random = (game.random * 75 + 74) % 65_537;
    foe.x = 200 + (game.random % 50);
  };
  const more = (game) => void Object.assign(game, { random: seed() });
  expect((await ledge(script, { more }).start()).notes).toEqual([expect.stringContaining('"reseed"')]);
});

test('does not warn of a game that only places an enemy at random', async () => {
  const more = ({ foes }) => void Object.assign(foes[0], { x: 200 + Math.random() });
  expect((await ledge(() => {}, { more }).start()).notes).toEqual([]);
});
