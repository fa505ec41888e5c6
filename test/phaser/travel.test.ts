import { brainsFor, slot } from 'foekit';
import { aimAhead } from 'foekit/body';
import { pointsAhead, travel } from 'foekit/nav';
import { creature, GRAVITY, scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { bolt, dummy, room, stage } from './game.js';

const legs = { speed: 6, jumpSpeed: 18 };
const { machine } = brainsFor()({ name: 'hound', memory: { trip: slot(null) } });
/** Where each body stood whenever its brain thought. */
const trails = new WeakMap();
const chase = ({ body, memory, dt }) => {
  trails.set(body, [...(trails.get(body) ?? []), [body.x, body.y, memory.trip?.link]]);
  memory.trip = travel(body, memory.trip, body.hero, legs, dt);
};
const hound = creature({
  brain: machine({ initial: 'chase', states: { chase: { update: chase } } }),
  width: 0.8,
  height: 1.2,
  health: 3,
  gizmos: ({ body, memory }) => [
    { label: 'route', shape: 'line', points: pointsAhead(body, memory.trip, legs) },
    { label: 'nose', shape: 'circle', centre: { x: body.x, y: body.y }, radius: 2, lit: true },
    { label: 'den', shape: 'box', left: 1, top: 2, width: 3, height: 4 },
  ],
});

const COURSE = `
  ......................
  ......................
  ..............#....###
  ............###====###
  ..............#....###
  ........##....#....###
  ..............#....###
  .H............#..@.###
  ####...###..##########`;

test.each([
  { hz: 60, gravity: 49 * 32 },
  { hz: 30, gravity: 300, tile: [16, 24], at: [100, -50] },
  { hz: 144, gravity: 0, scale: 1.5 },
])('a chaser goes just where it goes in a world, with %j', async ({ gravity, ...options }) => {
  const world = await scene({ name: 'course', level: COURSE, hero: dummy(), cast: { H: hound } }).start();
  const actor = world.actors.find(({ kind }) => kind === 'hound');
  const game = await stage(COURSE, { hero: [17.5, 8], ...options });
  game.world.gravity.y = gravity;
  const { body, memory } = game.add(hound, 1.5, 8).brain;

  game.until(() => memory.trip?.status === 'arrived', 10);
  const trail = trails.get(body);
  for (const _ of trail) world.step();
  expect(trail.map(([, , link]) => link)).toEqual(expect.arrayContaining(['walk', 'jump', 'dropThrough']));
  expect(trail).toEqual(trails.get(actor).map(([x, y, link]) => [expect.closeTo(x, 6), expect.closeTo(y, 6), link]));
});

test("a lob leads a running hero, whatever the scene's gravity", async () => {
  const { add, hero, hits, run, world } = await stage(room(30, 8), { hero: [10, 8] });
  world.gravity.y = 200;
  hero.body.setVelocityX(4 * 32);
  const enter = ({ body }) =>
    body.fire('bolt', aimAhead(body, { ...body.hero, vy: 0 }, { speed: 28, gravity: GRAVITY }));
  add(dummy({ enter }, { fires: [bolt({ gravity: 1 })] }), 2, 8);
  run(1.5);
  expect(hits).toHaveLength(1);
});

test('gizmos come in pixels', async () => {
  const { add, run } = await stage(room(10, 4), { hero: [7.5, 4], at: [100, 50] });
  const foe = add(hound, 2, 4);
  run(1 / 60);
  const [route, nose, den] = foe.gizmos();
  expect(route.points[0]).toEqual({ x: 167.2, y: 178 });
  expect(route.points.at(-1)).toEqual({ x: 340, y: 178 });
  expect(nose).toEqual({ label: 'nose', shape: 'circle', centre: { x: 167.2, y: 178 }, radius: 64, lit: true });
  expect(den).toEqual({ label: 'den', shape: 'box', left: 132, top: 114, width: 96, height: 128 });
  expect(add(dummy(), 5, 4).gizmos()).toEqual([]);
});
