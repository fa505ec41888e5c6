// Fights that can be won only with one kind of control. Each declares a `scripted` bot, which proves that it can be won.
import { brainsFor } from 'foekit';
import { faceHero, floating, halt, hitbox, slain } from 'foekit/body';
import { creature, projectile, scene } from 'foekit/world';

const room = (floor, rows = 8) => {
  const wall = '#'.repeat(floor.length + 2);
  return [wall, ...Array(rows).fill(`#${'.'.repeat(floor.length)}#`), `#${floor}#`, wall].join('\n');
};
const ARENA = room('.....@......B.....');

const walkAt = (speed) => (context) =>
  context.body.move(speed * (context.body.held('right') - context.body.held('left')));
const walk = walkAt(7);
const pressed = (control) => (context) => context.body.pressed(control);
const landed = ({ body }) => body.onFloor && body.vy >= 0;
const jump = {
  if: ({ body }) => body.pressed('jump') && body.onFloor,
  do: ({ body }) => body.move(body.vx, -18),
  to: 'air',
};
const guarding = (dodging) => (context) => Object.assign(context.body, { dodging });
const SLASH = {
  slash: { attack: 'slash', enter: halt, during: hitbox('sword'), after: { seconds: 0.1, to: 'sheathe' } },
  sheathe: { after: { seconds: 0.2, to: 'free' } },
};

function heroWith(controls, states, more = {}) {
  return creature({
    brain: brainsFor()({ name: 'hero' }).machine({ initial: 'free', states }),
    ...{ width: 0.8, height: 1.8, health: 3, invulnerability: 0.5 },
    controls: ['left', 'right', ...controls],
    hitboxes: { sword: { width: 2, height: 2, x: 1.2 } },
    ...more,
  });
}

function bossWith(states, more = {}) {
  const kit = brainsFor()({ name: 'boss' });
  return creature({
    brain: kit.machine({
      initial: 'idle',
      when: { if: slain, to: 'dead', force: true },
      states: { ...(typeof states === 'function' ? states(kit) : states), dead: { final: true } },
    }),
    ...{ boss: true, width: 1.5, height: 2, health: 10 },
    hitboxes: { room: { width: 80, height: 30 } },
    ...more,
  });
}

/** Makes a scene. `script` gets the world, the boss, and for how many ticks the boss's wind-up has been going on. */
function fight(name, hero, boss, script, level = ARENA) {
  const scripted = () => {
    let windUp = 0;
    return (world) => {
      const foe = world.actors.find((actor) => actor.boss);
      windUp = foe.telegraph ? windUp + 1 : 0;
      const gap = foe.x - world.hero.x;
      const toward = gap < 0 ? 'left' : 'right';
      return script({ world, foe, windUp, toward, away: gap < 0 ? 'right' : 'left', gap: Math.abs(gap) });
    };
  };
  return scene({ name, hero, cast: { B: boss }, level, bots: { scripted } });
}

const PARRY_STATES = {
  free: {
    update: walk,
    when: [{ if: pressed('parry'), to: 'parry' }, { if: pressed('slash'), to: 'slash' }, jump],
  },
  air: { update: walk, when: { if: landed, to: 'free' } },
  parry: {
    enter: [halt, ({ body }) => body.afflict({ name: 'parrying' })],
    exit: ({ body }) => body.cure('parrying'),
    after: { seconds: 0.1, to: 'slack' },
  },
  slack: { after: { seconds: 0.6, to: 'free' } },
  ...SLASH,
};

/** She blocks every blow, except while she recoils from a parry. Her two attacks fill the room, and differ in timing. */
export function duellistWith({
  cut = () => 0.6,
  thrust = () => 0.9,
  controls = ['jump', 'slash', 'parry'],
  states = PARRY_STATES,
} = {}) {
  const attack = (name, seconds) => ({
    [`${name}WindUp`]: {
      telegraph: name,
      after: { seconds, choose: [{ if: ({ body }) => body.hero.has('parrying'), to: 'recoil' }, { to: name }] },
    },
    [name]: { attack: name, during: hitbox('room'), after: { seconds: 0.05, to: 'idle' } },
  });
  const boss = bossWith(
    (kit) => ({
      idle: {
        enter: guarding(true),
        update: faceHero,
        after: { seconds: kit.between(0.6, 1.2), pick: { cutWindUp: 1, thrustWindUp: 1 } },
      },
      ...attack('cut', cut(kit)),
      ...attack('thrust', thrust(kit)),
      recoil: { enter: guarding(false), after: { seconds: 1.5, to: 'idle' } },
    }),
    { health: 24 },
  );
  return fight('duellist', heroWith(controls, states), boss, ({ world, foe, windUp, toward, gap }) => ({
    [toward]: gap > 2,
    parry: windUp === (foe.telegraph === 'cut' ? 33 : 51),
    slash: foe.states.includes('recoil') && world.tick % 2 === 0,
  }));
}

export const duellist = duellistWith();

/** Ends the fight after 12 s, so that the hero has to deal damage at a good rate. */
const DOOM = {
  idle: { after: { seconds: 12, to: 'doom' } },
  doom: { enter: ({ body }) => body.hero.hurt({ attack: 'doom', damage: 99 }) },
};

/** The boss flies to and fro out of reach. The hero shoots toward the pointer, and not at all without it. */
export const shooter = fight(
  'shooter',
  heroWith(
    ['fire'],
    {
      free: { update: walk, when: { if: ({ body }) => body.held('fire') && !!body.world.pointer, to: 'shoot' } },
      shoot: {
        attack: 'bolt',
        enter: ({ body }) => {
          const [x, y] = [body.x, body.y - 1];
          const [dx, dy] = [body.world.pointer.x - x, body.world.pointer.y - y];
          const speed = 18 / (Math.hypot(dx, dy) || 1);
          body.fire('bolt', { x, y, vx: dx * speed, vy: dy * speed });
        },
        update: walk,
        after: { seconds: 0.4, to: 'free' },
      },
    },
    { fires: [projectile({ name: 'bolt', width: 0.3, height: 0.3 })] },
  ),
  bossWith({
    ...DOOM,
    idle: { ...DOOM.idle, during: floating, update: ({ body, elapsed }) => body.move(elapsed % 4 < 2 ? -4 : 4, 0) },
  }),
  ({ foe, toward }) => ({ [toward]: true, fire: true, pointer: { x: foe.x + foe.vx * 0.25, y: foe.y - 1 } }),
  ARENA.replace('B', '.').replace(/^((?:.*\n){3}#.{12})\./, '$1B'),
);

/** Only a blow that has been charged for a second does any damage. */
export const charger = fight(
  'charger',
  heroWith(['slash'], {
    free: { update: walk, when: { if: pressed('slash'), to: 'charge' } },
    charge: {
      update: walkAt(2),
      when: [
        { if: ({ body, elapsed }) => !body.held('slash') && elapsed >= 1, to: 'slash' },
        { if: ({ body }) => !body.held('slash'), to: 'sheathe' },
      ],
    },
    ...SLASH,
  }),
  bossWith(DOOM, { health: 5 }),
  ({ world, toward, gap }) => ({ [toward]: gap > 2, slash: gap < 3 && world.tick % 90 < 65 }),
);

/** A wave covers the floor for longer than a jump lasts. `hover` does nothing on the ground. */
export const hoverer = fight(
  'hoverer',
  heroWith(['jump', 'slash', 'hover'], {
    free: { update: walk, when: [jump, { if: pressed('slash'), to: 'slash' }] },
    air: {
      update: walk,
      when: [
        { if: landed, to: 'free' },
        { if: ({ body }) => body.held('hover'), to: 'hover' },
      ],
    },
    hover: {
      enter: ({ body }) => body.move(0, 0),
      during: floating,
      when: { if: ({ body }) => !body.held('hover'), to: 'fall' },
    },
    fall: { when: { if: landed, to: 'free' } },
    ...SLASH,
  }),
  bossWith(
    {
      idle: { after: { seconds: 1.2, to: 'windUp' } },
      windUp: { telegraph: 'wave', after: { seconds: 0.7, to: 'wave' } },
      wave: { attack: 'wave', during: hitbox('floor'), after: { seconds: 1.4, to: 'idle' } },
    },
    { health: 30, hitboxes: { floor: { width: 80, height: 0.5, y: 0.75 } } },
  ),
  ({ world, foe, windUp, toward, gap }) => ({
    [toward]: gap > 2,
    slash: foe.states.includes('idle') && world.tick % 2 === 0,
    jump: windUp === 30,
    hover: windUp > 40 || foe.attack === 'wave',
  }),
);

/** A blast reaches so far that the hero escapes only by running with `sprint` held for the whole wind-up. */
export const sprinter = fight(
  'sprinter',
  heroWith(
    ['slash', 'sprint'],
    {
      free: {
        update: (context) => walkAt(context.body.held('sprint') ? 12 : 4)(context),
        when: { if: pressed('slash'), to: 'slash' },
      },
      ...SLASH,
    },
    { health: 1 },
  ),
  bossWith(
    (kit) => ({
      idle: { after: { seconds: kit.between(3, 3.5), to: 'windUp' } },
      windUp: { telegraph: 'blast', after: { seconds: 2.4, to: 'blast' } },
      blast: { attack: 'blast', during: hitbox('near'), after: { seconds: 0.1, to: 'idle' } },
    }),
    { health: 24, hitboxes: { near: { width: 36, height: 30 } } },
  ),
  ({ world, foe, toward, away, gap }) =>
    foe.states.includes('idle')
      ? { [toward]: gap > 2, sprint: true, slash: gap <= 2 && world.tick % 2 === 0 }
      : { [away]: gap < 19, sprint: true },
  room(`${'.'.repeat(24)}@...B${'.'.repeat(28)}`),
);
