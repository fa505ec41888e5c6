// From the side, against a hero of its own who can only walk, `shoot` and `block`.
import { brainsFor } from 'foekit';
import { faceHero, halt, onFloor, slain } from 'foekit/body';
import { creature, projectile, scene } from 'foekit/world';

const heroKit = brainsFor()({ name: 'ranger' });
const holds = (control) => heroKit.guard(control, ({ body }) => body.held(control));
const shielded = (dodging) => (context) => Object.assign(context.body, { dodging });

const ranger = creature({
  brain: heroKit.machine({
    initial: 'walk',
    states: {
      walk: {
        update: ({ body }) => body.move(6 * (body.held('right') - body.held('left'))),
        exit: halt,
        when: [
          { if: holds('block'), since: { left: 'block', seconds: 0.5 }, to: 'block' },
          { if: heroKit.guard('pulls', ({ body }) => body.pressed('shoot')), to: 'shoot' },
        ],
      },
      block: { enter: shielded(true), exit: shielded(false), after: { seconds: 0.25, to: 'walk' } },
      shoot: {
        attack: 'dart',
        enter: ({ body }) => body.fire('dart', { vx: 30 * body.facing }),
        after: { seconds: 0.25, to: 'walk' },
      },
    },
  }),
  width: 0.8,
  height: 1.8,
  health: 5,
  invulnerability: 0.8,
  controls: ['left', 'right', 'shoot', 'block'],
  fires: [projectile({ name: 'dart', width: 0.5, height: 0.2 })],
});

const { machine, guard, tuned } = brainsFor()({
  name: 'ogre',
  tuning: { skipsWindUp: false, stinks: false, moves: { crouch: 50, heave: 50 } },
});

const ogre = creature({
  brain: machine({
    initial: 'stand',
    when: { if: slain, to: 'dead', force: true },
    states: {
      stand: {
        update: faceHero,
        exit: ({ body, tuning }) => tuning.stinks && body.hero.hurt({ attack: 'stench', damage: 1 }),
        after: {
          seconds: 0.4,
          choose: [
            {
              if: guard('desperate', ({ body, tuning }) => tuning.skipsWindUp && body.health < body.maxHealth / 2),
              to: 'hurl',
            },
            { pick: tuned.moves },
          ],
        },
      },
      crouch: { telegraph: 'quake', after: { seconds: 0.3, to: 'leap' } },
      leap: { enter: ({ body }) => body.move(0, -12), when: { if: onFloor, to: 'quake' } },
      quake: { attack: 'quake', enter: ({ body }) => body.strike('quake'), after: { seconds: 0.2, to: 'stand' } },
      heave: { telegraph: 'rock', after: { seconds: 0.5, to: 'hurl' } },
      hurl: {
        attack: 'rock',
        enter: ({ body }) => body.fire('rock', { vx: 20 * body.facing }),
        after: { seconds: 0.2, to: 'stand' },
      },
      dead: { final: true },
    },
  }),
  boss: true,
  width: 2,
  height: 3,
  health: 30,
  hitboxes: { quake: { width: 20, height: 1, y: 1 } },
  fires: [projectile({ name: 'rock', width: 1, height: 1, pierces: true })],
});

export default scene({
  name: 'ogre',
  hero: ranger,
  cast: { O: ogre },
  level: `${'.\n'.repeat(9)}.......@.......O..........\n${'#'.repeat(26)}`,
});
