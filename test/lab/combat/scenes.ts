// Small fights with defences, grabs, markers, parts and several heroes. Most come flawed or mended, by one option.
import { brainsFor } from 'foekit';
import { defence, faceHero, halt, hitbox, slain, warning } from 'foekit/body';
import { creature, scene } from 'foekit/world';

export function room(floor) {
  const wall = '#'.repeat(floor.length + 2);
  return [wall, ...Array(8).fill(`#${'.'.repeat(floor.length)}#`), `#${floor}#`, wall].join('\n');
}

export const ARENA = room('.......@....B.......');
/** A hitbox that no walk escapes. */
export const WHOLE_ROOM = { width: 80, height: 30 };

const pressed = (control) => (context) => context.body.pressed(control);

/** A hero who walks and slashes. With a `guard`, he raises that defence for a third of a second. */
export function knight({ name = 'knight', guard, speed = 8, guardControl = 'guard', ...more } = {}) {
  const walk = ({ body }) => body.move(speed * (body.held('right') - body.held('left')));
  const toGuard = guard ? [{ if: pressed(guardControl), to: 'guard' }] : [];
  const states = {
    free: { update: walk, when: [...toGuard, { if: pressed('slash'), to: 'slash' }] },
    slash: { attack: 'slash', enter: halt, during: hitbox('sword'), after: { seconds: 0.1, to: 'sheathe' } },
    sheathe: { after: { seconds: 0.1, to: 'free' } },
    ...(guard && { guard: { enter: halt, during: defence('guard'), after: { seconds: 0.35, to: 'free' } } }),
  };
  return creature({
    brain: brainsFor()({ name }).machine({ initial: 'free', states }),
    ...{ width: 0.8, height: 1.8, health: 5, invulnerability: 0.5 },
    controls: ['left', 'right', 'slash', ...(guard ? [guardControl] : [])],
    hitboxes: { sword: { width: 2, height: 2, x: 1.2 } },
    ...(guard && { defences: { guard } }),
    ...more,
  });
}

export function enemy(name, states, { on, ...more } = {}) {
  const when = { if: slain, to: 'dead', force: true };
  return creature({
    brain: brainsFor()({ name }).machine({ initial: 'idle', when, on, states: { ...states, dead: { final: true } } }),
    ...{ width: 1.5, height: 2, health: 10 },
    ...more,
  });
}

/** A boss that rests, winds up for `seconds`, and then opens its hitbox `blow` for a fifth of a second. */
export function ogre(blow, { seconds = 0.6, windUp = { telegraph: 'blow' }, strike, states, ...more } = {}) {
  return enemy(
    'ogre',
    {
      idle: { enter: faceHero, after: { seconds: 1.5, to: 'windUp' } },
      windUp: { enter: faceHero, ...windUp, after: { seconds, to: 'blow' } },
      blow: { attack: 'blow', during: hitbox('blow'), after: { seconds: 0.2, to: 'idle' }, ...strike },
      ...states,
    },
    { boss: true, hitboxes: { blow }, ...more },
  );
}

export function fight(hero, boss, more = {}) {
  return scene({ name: 'fight', hero, cast: { B: boss }, level: ARENA, ...more });
}

/** A bot that guards just before each blow of an `ogre`, and does nothing else. */
export function guardingBot(control = 'guard') {
  return {
    name: 'guarding',
    start() {
      let windUp = 0;
      return (world) => {
        windUp = world.actors.some(({ telegraph }) => telegraph) ? windUp + 1 : 0;
        return { [control]: windUp === 34 };
      };
    },
  };
}

export const aimAtHero = ({ body }) => body.aimHitbox('blow', { at: { x: body.hero.x, y: body.hero.y } });

/** An ogre that has no telegraph, and whose blow lands where the hero stood. It may mark that place first. */
export function bomber({ isMarked }) {
  return ogre({ radius: 1.5 }, { seconds: 0.8, windUp: { enter: aimAtHero, during: isMarked ? warning('blow') : [] } });
}

/**
 * A boss whose hands slam the floor under the hero when it commands them. The wind-up is the `hand`'s, the `owner`'s, or
 * missing.
 */
export function golem({ windUp, hand: ofHand, slot, ...more }) {
  const hand = enemy(
    'hand',
    {
      idle: { on: { aim: { do: aimAtHero }, slam: windUp === 'hand' ? 'raise' : 'slam' } },
      ...(windUp === 'hand' && { raise: { telegraph: 'slam', enter: aimAtHero, after: { seconds: 0.7, to: 'slam' } } }),
      slam: {
        attack: 'slam',
        enter: windUp ? [] : aimAtHero,
        during: hitbox('blow'),
        after: { seconds: 0.2, to: 'idle' },
      },
    },
    { width: 1, height: 1, gravity: 0, health: 50, hitboxes: { blow: { radius: 1.5 } }, ...ofHand },
  );
  const turnOf = (side) => ({
    [`${side}Ready`]: {
      ...(windUp === 'owner' && { telegraph: 'slam', enter: ({ body }) => body.command(side, 'aim') }),
      after: { seconds: 0.7, to: `${side}Slam` },
    },
    [`${side}Slam`]: { enter: ({ body }) => body.command(side, 'slam'), after: { seconds: 2, to: 'idle' } },
  });
  const part = (x) => ({ kind: hand, x, y: 0.5, keepsDirection: true, ...slot });
  return enemy(
    'golem',
    { idle: { after: { seconds: 0.5, pick: { leftReady: 1, rightReady: 1 } } }, ...turnOf('left'), ...turnOf('right') },
    { boss: true, parts: { left: part(-3), right: part(3) }, ...more },
  );
}

/** A scene with two heroes. */
export function coop(first, second, boss, more = {}) {
  return fight(first, boss, { otherHeroes: { '&': second }, level: room('....@.....B.....&....'), ...more });
}

/** The verdicts that `dodge` gave, without repeats. */
export function verdictsOf({ cases }) {
  return [...new Set(cases.map(({ verdict }) => verdict))];
}
