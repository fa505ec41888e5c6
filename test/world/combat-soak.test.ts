// Random fights between random kinds that mix shapes, defences, poise, hit-stop, grabs, parts and two heroes.
import { brainsFor } from 'foekit';
import { defence, detached, faceHero, hitbox, warning } from 'foekit/body';
import { creature, playReplay, projectile, record, scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { RandomStream } from '../../src/core/index.js';
import { sized } from '../support/size.js';

const LEVEL = `
  ################
  #..............#
  #..............#
  #....==...#....#
  #..............#
  #..............#
  #.@.&.A..B...A.#
  #..............#
  ################`;
const RESULTS = [undefined, 'blocked', 'parried', 'reflected', 'absorbed'];

function randomShape(random) {
  const [x, y] = [random.between(-1, 2), random.between(-1, 1)];
  return random.pick([
    { x, y, width: 3, height: 1 },
    { x, y, radius: 1.2 },
    { x, y, width: 3, height: 1, angle: 0.5, sweep: random.pick([0, 40]) },
    { x, y, length: 9, width: 0.4, sweep: random.between(-3, 3) },
  ]);
}

function randomHitbox(random) {
  const grab = random.chance(0.3) ? { seconds: 0.3, x: 1.5, y: -1, speed: 15, lift: 9 } : undefined;
  const [repeats, keepsDirection] = [random.chance(0.3), random.chance(0.3)];
  return { ...randomShape(random), grab, repeats, keepsDirection, hitStop: random.pick([0, 0, 0.06]) };
}

function randomDefence(random) {
  const [result, arc, hitStop] = [random.pick(RESULTS), random.pick([undefined, 3]), random.pick([0, 0.04])];
  return { result, arc, hitStop, attackerPoise: 1, heal: 0.1, superArmour: random.chance(0.3) };
}

const DEEDS = [
  faceHero,
  ({ body, random }) => body.move(random.pick([-40, -4, 0, 4, 40]), random.pick([-9, 0, 9])),
  ({ body }) => body.aimHitbox('a', { toward: body.hero }),
  ({ body }) => body.aimHitbox('b', { at: body.hero }),
  ({ body }) => body.aimHitbox('a'),
  ({ body }) => body.strike('b'),
  ({ body }) => body.throwVictim(),
  ({ body, random }) => body.fire('dart', { vx: random.pick([-400, -12, 12]), hitStop: 0.02 }),
  ({ body, random }) => random.chance(0.2) && body.teleport(random.between(1, 15), random.between(2, 8)),
];

function randomKind(random, name, more = {}, isPart = false) {
  const names = ['s0', 's1', 's2', 's3', 's4'];
  const holds = [hitbox('a'), hitbox('b'), warning('a'), defence('c'), defence('d'), ...(isPart ? [detached] : [])];
  const enter = (context) => void [1, 2].map(() => context.random.pick(DEEDS)(context));
  const state = () => ({
    during: holds.filter(() => random.chance(0.3)),
    enter,
    after: { seconds: random.between(0.05, 0.4), to: random.pick(names) },
    on: { [random.pick(['parried', 'defended', 'grabbed', 'stanceBroken'])]: random.pick(names) },
  });
  const states = Object.fromEntries(names.map((each) => [each, state()]));
  return creature({
    brain: brainsFor()({ name }).machine({ initial: 's0', states }),
    ...{ width: 0.9, depth: random.pick([0.5, 1.4]), height: 1.5, health: isPart ? 30 : 500 },
    ...{ stagger: random.pick([0, 0.1]), knockback: random.pick([0, 9]), invulnerability: random.pick([0, 0.2]) },
    contactDamage: random.pick([0, 0, 1]),
    hitboxes: { a: randomHitbox(random), b: randomHitbox(random) },
    hurtboxes: random.pick([undefined, { eye: { ...randomShape(random), multiplier: 2 }, body: { radius: 0.6 } }]),
    defences: { c: randomDefence(random), d: randomDefence(random) },
    poise: random.pick([undefined, { max: 5, stagger: 0.2 }]),
    targets: random.pick([undefined, 'threat']),
    ...more,
  });
}

function randomScene(random) {
  const fires = [projectile({ name: 'dart', width: 0.2, height: 0.2, pierces: random.chance(0.5), lifetime: 1 })];
  const part = randomKind(random, 'part', { fires }, true);
  const parts = { left: { kind: part, x: -1.5, sharesDamage: 0.5 }, right: { kind: part, x: 1.5, y: -1 } };
  const kind = (name, more) => randomKind(random, name, { fires, ...more });
  return scene({
    name: 'soak',
    level: LEVEL,
    perspective: random.pick(['side', 'top-down']),
    layers: random.pick([undefined, { hero: { foe: true }, foe: { foe: true } }]),
    hero: kind('first', { controls: ['go'] }),
    otherHeroes: { '&': kind('second', { parts: { left: parts.left } }) },
    cast: { A: kind('minion'), B: kind('boss', { parts }) },
    step({ world, random }) {
      if (!random.chance(0.04)) return;
      const [one, other] = [1, 2].map(() => random.pick(world.actors.filter((each) => !each.projectile)));
      random.pick([
        () => Object.assign(world, { perspective: random.pick(['side', 'top-down']) }),
        () => Object.assign(world, { timeScale: random.pick([0, 1e-6, 0.3, 1, 1, 1, 20]) }),
        () => one.id > 2 && !one.owner && one.become(random.pick(['minion', 'boss'])),
        () => world.actors.length < 30 && world.spawn('boss', { x: 8, y: 6 }),
        () => one.id > 5 && one.remove(),
        () => one !== other && ![one, other].some((each) => each.mount || each.rider) && one.ride(other),
        () => one.ride(),
      ])();
    },
  });
}

const SEEDS = Array.from({ length: sized(3, 150) }, (_, i) => i + 1);

test.each(SEEDS)('a random fight is the same after a save and after a rewind (seed %d)', async (seed) => {
  const soak = randomScene(new RandomStream(seed));
  const world = await soak.start({ seed });
  const recorder = record(world);
  for (let round = 0; round < 12; round++) {
    const [restored, rewound] = [await soak.restore(JSON.stringify(world.save())), world.copy()];
    const snapshot = rewound.snapshot();
    for (let tick = 0; tick < 5; tick++) rewound.step();
    rewound.rewind(snapshot);
    for (let tick = 0; tick < 25; tick++) {
      recorder.step();
      for (const each of [restored, rewound]) {
        each.step();
        expect(each.stateKey(0), `tick ${world.tick}`).toBe(world.stateKey(0));
      }
      for (const actor of world.actors)
        if (actor.heldBy) expect([actor.staggered, actor.heldBy.holding === actor]).toEqual([true, true]);
    }
    for (const each of [restored, rewound]) {
      expect(each.hash()).toBe(world.hash());
      expect(JSON.stringify(each.view())).toBe(JSON.stringify(world.view()));
    }
  }
  expect(await playReplay(soak, JSON.stringify(recorder.replay()))).toMatchObject({ ok: true, hash: world.hash() });
});
