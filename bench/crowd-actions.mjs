// What an actor can ask or do on each tick. Every member of a crowd does one of these, and the crowd is as dense at any size.
import { brainsFor } from 'foekit';
import { canSee, hear, steer } from 'foekit/body';
import { physics, prop, propsOf } from 'foekit/physics';
import { creature, projectile, scene } from 'foekit/world';

const HAT = { name: 'hat', slot: 'head' };
/** A noise is heard for this many ticks, so a crowd's noises have reached their full number by then. */
const SETTLING_TICKS = 15;

const PATTERNS = {
  spray: { repeat: 9, every: 0.5, count: 2, x: 1.4, bullet: { speed: 9, lifetime: 0.2 } },
  seeker: { aim: 'target', bullet: { speed: 9, homing: 2, lifetime: 0.2 } },
};

const isTurnOf = ({ id, world }, every) => (id + world.tick) % every === 0;

/** An action that changes the world is followed by a query, which would otherwise not pay for a stale index. */
export const ACTIONS = {
  'stand still': () => {},
  'make a noise and hear': (body) => {
    // One loud noise must not slow the search for the quiet ones.
    if (body.id === 2) body.sound('roar', { carries: 1000 });
    body.sound('step', { carries: 2 });
    hear(body, body.world.noises, ({ name }) => name === 'step');
  },
  'see and probe': (body) => [canSee(body, body.hero, { range: 8 }), body.world.fits('orc', body), body.hero.level],
  'nearest, within': (body) => [body.nearest(Infinity), body.within(3)],
  'nearest of a rare sort': (body) => body.nearest(Infinity, ({ x, y }) => x % 10 === 5 && y % 10 === 5),
  'steer and collide': (body) =>
    steer(body, { speed: 2, acceleration: 20 }, 1 / 60)
      .seek(body.hero)
      .separate(body.within(3), 3)
      .go(),
  'walk near a prop': (body) => body.move(1, 0),
  'actor by id': (body) => body.world.actor(body.id - 1),
  alertAllies: (body) => body.alertAllies(body, 3),
  'take, return and count tokens': (body) => {
    if (isTurnOf(body, 2)) body.takeToken('turn');
    else body.returnToken('turn');
    body.tokensOut('turn');
  },
  'die and count tokens': (body) => {
    body.takeToken('turn');
    body.health = body.health === 0 ? 1 : 0;
    body.tokensOut('turn');
  },
  'fire, shotsOut': (body) => [body.fire('dart', { vx: 1 }), body.shotsOut('dart'), body.nearest(3)],
  'summon and remove': (body) => [body.fire('imp').remove(), body.nearest(3)],
  teleport: (body) => [body.teleport(body.x, body.y), body.nearest(3)],
  become: (body) => body.become('orc'),
  'strike a rival': (body) => body.strike('club'),
  'strike and alert on dying of poison': (body) => {
    body.health = 1;
    body.timeScale = 60;
    body.afflict({ name: 'poison', seconds: 1, damage: 1 });
  },
  'hold a hitbox open': (body) => body.openHitbox('club'),
  'hit the whole crowd': (body) => body.id === 2 && isTurnOf(body, 2) && body.openHitbox('blast'),
  'fire a pattern at rivals': (body) => body.firePattern('spray'),
  'fire and stop a pattern': (body) => [body.stopPattern('spray'), body.firePattern('spray')],
  'fire and clear bullets': (body) => [body.clearBullets(), body.firePattern('spray')],
  'fire bullets that seek the nearest': (body) => body.firePattern('seeker'),
  ride: (body) => body.id % 2 === 1 && body.ride(body.world.actor(body.id - 1)),
  'drop and take': ({ world, x, y }) => [world.drop(HAT, { x, y }), world.take(world.drops[0])],
  setTile: ({ world, x, y }) => world.setTile(x + 1, y + 1, world.tick % 2 ? 'oneWay' : 'empty'),
  'leave a wall': (body) => {
    const { world, x, y } = body;
    world.setTile(Math.floor(x), Math.floor(y), 'solid');
    body.teleport(x, y);
    world.setTile(Math.floor(x), Math.floor(y), 'empty');
  },
};

/** Makes a crowd that does one action. Each call of the function that this returns plays the same ticks again. */
export async function crowdThat(action, count, ticks) {
  const body = { width: 0.6, height: 1, health: 1e6, gravity: 0 };
  const hitboxes = { club: { width: 2, height: 2, x: 1 }, blast: { width: 1000, height: 1000 } };
  const fires = [
    projectile({ name: 'dart', width: 0.2, height: 0.2, lifetime: 0.02 }),
    creature({ name: 'imp', ...body }),
  ];
  const act = {
    enter: ({ body }) => action === 'become' && body.nearest(3),
    update: ({ body }) => ACTIONS[action](body),
  };
  const brain = brainsFor()({ name: 'orc' }).machine({ initial: 'act', states: { act } });
  const die = ({ body }) => action.includes('poison') && [body.strike('club'), body.alertAllies(body, 3)];
  const patterns = /pattern|bullets/.test(action) ? PATTERNS : undefined;
  const orc = creature({ brain, hitboxes, fires, die, patterns, ...body });
  // From above, a hitbox casts a ray to each victim, and those rays would be longer in a larger crowd.
  const perspective = action === 'hit the whole crowd' ? 'side' : 'top-down';
  const columns = Math.ceil(Math.sqrt(count));
  const side = Math.max(2 * columns + 6, action.includes('prop') ? 100 : 0);
  // The fence runs along the top of the level, and is long enough for the whole crowd to count as near it.
  const fence = prop({ name: 'fence', width: 100, height: 0.2, mode: 'static' });
  const world = await scene({
    ...{ name: 'crowd', perspective, outcome: () => undefined, layers: { foe: { rivals: true } } },
    // Those on the hero's team go for the nearest enemy.
    hero: creature({ name: 'hero', ...body, team: action.includes('seek') ? 'rivals' : undefined }),
    physics: action.includes('prop') ? physics({ kinds: [fence] }) : undefined,
    cast: { o: orc, r: orc.variant({ name: 'rival', team: 'rivals' }) },
    level: `@\n${`${'.'.repeat(side)}\n`.repeat(side)}`,
  }).start();
  for (let i = 0; i < count; i++)
    world.spawn(i % 2 ? 'rival' : 'orc', { x: 3 + 2 * (i % columns), y: 3 + 2 * Math.floor(i / columns) });
  if (action.includes('prop')) propsOf(world).add('fence', { x: 50, y: 1.5 });
  if (action.includes('noise')) for (let i = 0; i < SETTLING_TICKS; i++) world.step();
  const start = world.snapshot();
  return () => {
    world.rewind(start);
    for (let i = 0; i < ticks; i++) world.step();
  };
}
