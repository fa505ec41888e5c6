// A traveller gets past what is in its way, or says why it cannot.
import { slot } from 'foekit';
import { Blocked, moveBox, parseLevel } from 'foekit/level';
import { findPlatformPath, travel } from 'foekit/nav';
import { physics, prop } from 'foekit/physics';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { doing, ofKind, steps, until } from '../support/worlds.js';

const DT = 1 / 60;
const BLOCKED = { status: 'stranded', reason: 'blocked' };

/** `W` travels to the hero and `E` to the level's left end. `G` is a guard that stands still, and `X` a fixed prop. */
async function errand(perspective, level, { legs = { speed: 5, jumpSpeed: 18 }, layers, hasProps } = {}) {
  const walker = (name, targetOf) => {
    const update = ({ body, memory, dt }) => {
      memory.trip = travel(body, memory.trip, targetOf(body), legs, dt);
    };
    const brain = doing({ update }, { name, memory: { trip: slot(null) } });
    return creature({ brain, width: 0.8, height: 0.9, health: 1 });
  };
  const cast = {
    W: walker('walker', ({ hero }) => hero),
    E: walker('oncoming', ({ hero }) => ({ x: 0.5, y: hero.y })),
    G: creature({ name: 'guard', width: 0.9, height: 0.9, health: 1 }),
  };
  const world = await scene({
    name: 'errand',
    perspective,
    level,
    hero: creature({ name: 'statue', width: 0.6, height: 0.9, health: 1 }),
    cast,
    layers: layers ?? { foe: { foe: true } },
    ...(hasProps && {
      physics: physics({ cast: { X: prop({ name: 'block', width: 1, height: 1, mode: 'static' }) } }),
    }),
  }).start();
  const [body] = ofKind(world, 'walker');
  const trip = () => body.brain.memory.trip;
  const settle = () => until(world, () => trip().status !== 'underway', {}, 900);
  return { world, body, trip, settle };
}

describe('a blocked traveller', () => {
  test.each([
    ['top-down', 'goes round a guard', '.\nW..G...@\n.'],
    ['top-down', 'goes round a row of guards', '.\n...G\n...G\nW..G...@\n...G\n...G'],
    ['top-down', 'takes another door', 'W..G...@\n...#\n...#\n...#\n...#\n....'],
    ['side', 'jumps over a guard', '.\n.\n.\nW..G...@\n########'],
    ['side', 'jumps over several guards in turn', '.\n.\n.\nW..G...G...G...G...G...@\n########################'],
    ['side', 'takes the floor above', '.\n.\n.\n...#####....\nW....G.....@\n############'],
  ])('%s: %s', async (perspective, _, level) => {
    const { trip, settle } = await errand(perspective, level);
    settle();
    expect(trip().status).toBe('arrived');
    expect(trip()).not.toHaveProperty('reason');
  });

  test('top-down: a whole crowd says so when a guard fills the far end of a corridor', async () => {
    const { world } = await errand('top-down', 'WWW.####\nWWW....G..@\nWWW.####');
    steps(world, 40 * 60);
    for (const { brain } of ofKind(world, 'walker')) expect(brain.memory.trip).toMatchObject(BLOCKED);
  });

  test('side: jumps over a prop', async () => {
    const { trip, settle } = await errand('side', '.\n.\n.\nW..X...@\n########', { hasProps: true });
    settle();
    expect(trip().status).toBe('arrived');
  });

  test.each([
    ['top-down', 'W..G...@'],
    ['side', '########\nW..G...@\n########'],
  ])('%s: says so while a guard fills the way, and goes on when the guard has left', async (perspective, level) => {
    const { world, body, trip, settle } = await errand(perspective, level);
    expect(settle()).toBeLessThan(300);
    let ticksMoving = 0;
    for (let tick = 0; tick < 600; tick++) {
      world.step();
      expect(trip()).toMatchObject(BLOCKED);
      if (body.vx !== 0) ticksMoving++;
    }
    expect(ticksMoving).toBeLessThan(300);
    const again = await world.scene.restore(throughJson(world.save()));
    for (const each of [world, again]) {
      ofKind(each, 'guard')[0].remove();
      steps(each, 200);
    }
    expect(trip().status).toBe('arrived');
    expect(again.hash()).toBe(world.hash());
  });

  test.each([
    ['top-down', '.\n.W......E..@\n.'],
    ['side', '.\n.\n.\n.W......E..@\n############'],
  ])('%s: passes another that it meets head on', async (perspective, level) => {
    const { world } = await errand(perspective, level);
    steps(world, 400);
    expect(world.actors.flatMap(({ brain }) => brain?.memory.trip.status ?? [])).toEqual(['arrived', 'arrived']);
  });

  test.each([
    ['top-down', '.\nW...@\n.'],
    ['side', '.\n.\n.\nW...@...\n########'],
  ])('%s: has arrived when it touches a target that blocks it', async (perspective, level) => {
    const { world, body, trip, settle } = await errand(perspective, level, { layers: { hero: { foe: true } } });
    settle();
    steps(world, 60);
    expect(trip().status).toBe('arrived');
    expect(body).toMatchObject({ x: expect.closeTo(3.8), vx: 0 });
  });
});

describe('in another engine', () => {
  /** Travels with an integrator whose fall in a tick is off by `error` times gravity times dt squared. */
  function run(level, start, target, options, { error = 0, isWall = () => false, perspective } = {}) {
    const body = { level, ...start, width: 0.75, height: 0.75, vx: 0, vy: 0, onFloor: true, perspective };
    body.move = (vx, vy = body.vy) => Object.assign(body, { vx, vy });
    const gravity = perspective ? 0 : 90;
    let [trip, jumps] = [null, 0];
    for (let tick = 0; tick < 1800 && (trip?.status ?? 'underway') === 'underway'; tick++) {
      trip = throughJson(travel(body, trip, target, { speed: 5, gravity: 90, ...options }, DT));
      if (body.onFloor && body.vy < 0) jumps++;
      const [dx, dy] = [body.vx * DT, body.vy * DT + (0.5 + error) * gravity * DT * DT];
      if (perspective) {
        if (!isWall(body.x + dx, body.y)) body.x += dx;
        if (!isWall(body.x, body.y + dy)) body.y += dy;
        continue;
      }
      body.vy += gravity * DT;
      body.onFloor = (moveBox(level, body, isWall(body.x + dx, body.y) ? 0 : dx, dy) & Blocked.down) !== 0;
      if (body.onFloor) body.vy = 0;
    }
    return { ...trip, jumps };
  }

  const SHELF = '.\n.\n......====\n.\n.\n##########';
  const STAIRS = '.\n.\n......====\n.\n#####\n##########';
  const [FROM, TO] = [
    { x: 7.5, y: 5 },
    { x: 8.5, y: 2 },
  ];

  test('a jump that keeps falling short is given up', () => {
    const trip = run(parseLevel(SHELF), FROM, TO, { jumpSpeed: 24 }, { error: 1 });
    expect(trip).toMatchObject({ status: 'stranded', path: 'unreachable', reason: 'jumpFailed' });
    expect(trip.jumps).toBeLessThanOrEqual(5);
  });

  test('another route is then taken, and with a margin it is taken at once', () => {
    const level = parseLevel(STAIRS);
    const learning = run(level, FROM, TO, { jumpSpeed: 24 }, { error: 1 });
    expect(learning.status).toBe('arrived');
    expect(learning.jumps).toBeGreaterThan(2);
    expect(run(level, FROM, TO, { jumpSpeed: 24, margin: 0.5 }, { error: 1 })).toMatchObject({
      status: 'arrived',
      jumps: 2,
    });
  });

  test('a body that can jump harder does so after two failures, or at once with a margin', () => {
    const jump = (margin) => run(parseLevel(SHELF), FROM, TO, { jumpSpeed: 30, margin }, { error: 1.5 });
    expect(jump(0)).toMatchObject({ status: 'arrived', jumps: 3 });
    expect(jump(0.5)).toMatchObject({ status: 'arrived', jumps: 1 });
  });

  test('a body that is off the floor on every other tick still walks, jumps and stays arrived', () => {
    const level = parseLevel(SHELF);
    const body = { level, x: 0.5, y: 5, width: 0.75, height: 0.75, vx: 0, vy: 0, onFloor: true };
    body.move = (vx, vy = body.vy) => Object.assign(body, { vx, vy });
    let trip = null;
    for (let tick = 0; tick < 300; tick++) {
      trip = travel(body, trip, TO, { speed: 5, gravity: 90, jumpSpeed: 26 }, DT);
      // This engine moves the body first and adds gravity afterward.
      body.onFloor = (moveBox(level, body, body.vx * DT, body.vy * DT) & Blocked.down) !== 0;
      body.vy = body.onFloor ? 0 : body.vy + 90 * DT;
      if (tick > 240) expect(trip.status).toBe('arrived');
    }
  });

  test('a margin rules out a jump that has less to spare, and cannot be negative', () => {
    const legs = { width: 0.75, height: 0.75, speed: 5, jumpSpeed: 24, gravity: 90 };
    const find = (margin) => findPlatformPath(parseLevel(SHELF), FROM, TO, { ...legs, margin }).status;
    expect([find(0.1), find(0.3)]).toEqual(['complete', 'unreachable']);
    expect(() => find(-1)).toThrow('findPlatformPath › margin');
  });

  test.each([
    [3, { status: 'arrived' }],
    [9, BLOCKED],
  ])('from above, a wall %i tiles long that the level does not have ends as %o', (length, expected) => {
    const level = parseLevel('..........\n'.repeat(9));
    const isWall = (x, y) => Math.abs(x - 5) < 0.9 && Math.abs(y - 4.5) < length / 2 + 0.4;
    const trip = run(level, { x: 0.5, y: 4.5 }, { x: 9.5, y: 4.5 }, {}, { isWall, perspective: 'top-down' });
    expect(trip).toMatchObject(expected);
  });

  test.each([
    [1, { status: 'arrived' }],
    [9, BLOCKED],
  ])('from the side, a wall %i tiles high that the level does not have ends as %o', (height, expected) => {
    const isWall = (x, y) => Math.abs(x - 5) < 0.9 && y > 5 - height;
    const level = parseLevel('.\n.\n.\n.\n.\n##########');
    expect(run(level, { x: 0.5, y: 5 }, { x: 9.5, y: 5 }, { jumpSpeed: 24 }, { isWall })).toMatchObject(expected);
  });
});
