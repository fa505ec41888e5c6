// What every ready-made enemy must do: answer a hit from out of sight, keep out of pits, and not walk on the spot.
import * as bestiary from 'foekit/bestiary';
import { distanceBetween } from 'foekit/body';
import { scenes } from 'foekit/scenes';
import { scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { sized } from '../support/size.ts';
import { steps } from '../support/worlds.js';

const { hero, topDownHero, field } = bestiary;
const kindNamed = (name) => scenes.flatMap(({ kinds }) => kinds).find((kind) => kind.name === name);

const approaches = ({ before, nearest }) => nearest < before - 3;
const flees = ({ before, farthest }) => farthest > before + 3;
const enters = (state) => (run) => run.states.has(state);

/** Each enemy's view, and how it answers a hit. */
const ENEMIES = [
  ['stalker', 'side', enters('chase')],
  ['patroller', 'side', approaches],
  ['huntress', 'side', enters('throwSword')],
  ['bat', 'side', approaches],
  ['leader', 'side', enters('howl')],
  ['duellist', 'side', enters('guard')],
  ['orrery', 'top-down', enters('needles')],
  ['blaster', 'top-down', approaches],
  ['chargedBlaster', 'top-down', approaches],
  ['archer', 'top-down', enters('retaliate')],
  ['stray', 'top-down', enters('retaliate')],
  ['wolf', 'top-down', approaches],
  ['golem', 'top-down', approaches],
  ['spider', 'top-down', approaches],
  ['turtle', 'top-down', flees],
  ['youngTurtle', 'top-down', flees],
  ['chaser', 'top-down', approaches],
];

const SKY = '.\n'.repeat(9);
const WALLED = {
  side: `${'.....#\n'.repeat(12)}..@..#..........E.........\n${'#'.repeat(26)}`,
  'top-down': `.\n${'.....#\n'.repeat(3)}..@..#.......E..........\n${'.....#\n'.repeat(3)}.`,
};
const HAZARDS = {
  side: {
    'the hero on the brink of a pit': `${SKY}..E..........@..............\n##############..............`,
    'the hero across a narrow pit': `${SKY}..E........@..\n#####...######`,
    'the hero across a wide pit': `${SKY}.....E.....................@..\n#######..................#####`,
    'the hero on a pillar': `${SKY}..E.........@...........\n########....#...........`,
    'the hero behind a wall': WALLED.side,
    'the hero overhead': `${SKY}.....@....\n....===...\n.\n.....E....\n##########`,
  },
  'top-down': { 'the hero walled in': '..........\n.###......\n.#@#...E..\n.###......\n..........' },
};

async function start(name, perspective, level, seed = 1) {
  const kind = kindNamed(name);
  const config = perspective === 'side' ? { hero } : { hero: topDownHero, tuning: field.tuning };
  const health = { [`${config.hero.name}.health`]: 1e6, [`${name}.health`]: 100 };
  const arena = scene({ name: 'test', perspective, level, cast: { E: kind }, outcome: () => undefined, ...config });
  const world = await arena.start({ seed, set: health });
  return { world, enemy: world.actors[1] };
}

test('the table has every creature of the built-in scenes, apart from their heroes and the beacon', () => {
  const enemies = scenes.flatMap(({ kinds, heroes }) =>
    kinds.filter((kind) => !kind.isProjectile && ![heroes[0].kind, 'beacon'].includes(kind.name)),
  );
  expect([...new Set(enemies.map(({ name }) => name))].sort()).toEqual(ENEMIES.map(([name]) => name).sort());
});

describe.each(ENEMIES)('the %s', (name, perspective, hasAnswered) => {
  test('answers a hit from an attacker that it cannot see', async () => {
    const { world, enemy } = await start(name, perspective, WALLED[perspective]);
    steps(world, 5);
    const before = distanceBetween(enemy, world.hero);
    const run = { before, nearest: before, farthest: before, states: new Set() };
    for (let tick = 0; tick < 1200 && !hasAnswered(run); tick++) {
      // A force of 0 leaves the enemy where it is, so that any move is its own.
      if (tick % 120 === 0) enemy.hurt({ attack: 'bomb', damage: 1, force: 0, by: world.hero });
      world.step();
      const distance = distanceBetween(enemy, world.hero);
      Object.assign(run, { nearest: Math.min(run.nearest, distance), farthest: Math.max(run.farthest, distance) });
      for (const state of enemy.brain.states) run.states.add(state);
    }
    expect(hasAnswered(run)).toBe(true);
  });

  test.each(Object.entries(HAZARDS[perspective]))('with %s, neither falls nor walks on the spot', async (_, level) => {
    for (let seed = 1; seed <= sized(2, 20); seed++) {
      const { world, enemy } = await start(name, perspective, level, seed);
      let ticksOnTheSpot = 0;
      for (let tick = 0; tick < 1200; tick++) {
        // The second half is played in a boss's second phase.
        if (tick === 600) enemy.health = 40;
        const { x, y } = enemy;
        world.step();
        const isWalking = enemy.vx !== 0 || enemy.brain.clips.some((clip) => ['walk', 'run'].includes(clip.name));
        ticksOnTheSpot = isWalking && enemy.x === x && enemy.y === y ? ticksOnTheSpot + 1 : 0;
        if (ticksOnTheSpot > 40) expect.fail(`it walks on the spot in ${enemy.brain.states}, with seed ${seed}`);
        const fallen = world.actors.find((actor) => !actor.projectile && actor.y > world.level.height);
        if (fallen && fallen !== world.hero)
          expect.fail(`a ${fallen.kind} fell in ${fallen.brain.states}, with seed ${seed}`);
      }
    }
  });
});

test('a stalker still hits a hero who stands on the brink', async () => {
  const { world } = await start('stalker', 'side', HAZARDS.side['the hero on the brink of a pit']);
  steps(world, 300);
  expect(world.hero.health).toBeLessThan(world.hero.maxHealth);
});

describe('a leap over a pit is finished', () => {
  /** Plays until the enemy is above the middle of the pit. */
  async function leaping(name) {
    const { world, enemy } = await start(name, 'side', `${SKY}..E.............@......\n#######....############`);
    if (name === 'leader') enemy.brain.tune({ enrageAt: 1, summons: 0, stone: { speed: 0 } });
    while (world.tick < 1200 && enemy.x < 8.5) world.step();
    expect(enemy.onFloor).toBe(false);
    return { world, enemy };
  }

  test.each(['stalker', 'leader'])('by a %s that forgets the hero in mid-air', async (name) => {
    const { world, enemy } = await leaping(name);
    enemy.brain.tune({ sight: 0, patience: 0 });
    steps(world, 120);
    expect(enemy).toMatchObject({ health: 100, onFloor: true });
  });

  test('by a leader that is hurt enough to flee', async () => {
    const { world, enemy } = await leaping('leader');
    enemy.health = 90;
    steps(world, 400);
    expect(enemy.health).toBe(90);
  });
});
