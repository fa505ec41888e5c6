// Every way of deciding, nested: a machine that runs a tree, with options, a pick and a machine in it, and then goals.
import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { faceHero, halt, hitbox } from 'foekit/body';
import { creature, scene } from 'foekit/world';

const { machine, goalSelector, tree, guard, tuned } = brainsFor()({ name: 'warden', tuning: { windUp: 0.5 } });
const gap = ({ body }) => Math.abs(body.hero.x - body.x);
const near = guard('near', (context) => gap(context) < 3);
const hurt = guard('hurt', ({ body }) => body.health < body.maxHealth / 2);
const walk = (speed) => ({ enter: faceHero, update: ({ body }) => body.move(speed * body.facing), exit: halt });

const swipe = {
  sequence: {
    close: { condition: near },
    rear: { telegraph: 'swipe', enter: faceHero, wait: tuned.windUp },
    slash: { attack: 'swipe', committed: true, during: hitbox('claw'), wait: 0.2 },
  },
};
const pace = machine({
  initial: 'look',
  states: {
    look: { after: { seconds: 0.4, to: 'sniff' } },
    sniff: { after: { seconds: 0.4, to: 'end' } },
    end: { final: true },
  },
});

const guardDuty = tree({
  loop: true,
  reactive: true,
  timeout: 20,
  selector: {
    strike: { ...swipe, cooldown: 3 },
    roam: {
      options: {
        chase: {
          score: {
            distance: { of: gap, from: 2, to: 10, curve: 'early' },
            wounds: { of: ({ body }) => body.maxHealth - body.health, from: 10, to: 0, curve: 'smooth' },
          },
          ...walk(3),
          until: near,
          timeout: 4,
        },
        loiter: {
          weight: 0.3,
          pick: { pace: { run: pace, weight: 3, maxInARow: 2 }, back: { ...walk(-2), wait: [0.3, 0.6] } },
        },
      },
    },
  },
});

const brain = machine({
  initial: 'calm',
  states: {
    calm: { run: guardDuty, when: { if: hurt, to: 'wild' }, failed: 'rest' },
    rest: { after: { seconds: 1, pick: { calm: 3, wild: 1 }, maxMisses: 2 } },
    wild: {
      run: goalSelector({
        goals: {
          maul: { priority: 1, holds: ['move'], if: near, run: tree({ ...swipe, repeat: 2 }) },
          rush: { priority: 2, holds: ['move'], ...walk(5) },
        },
      }),
      after: { seconds: 6, to: 'rest' },
    },
  },
});

export default scene({
  name: 'warden',
  hero,
  cast: {
    W: creature({ brain, width: 1.5, height: 2, health: 10, hitboxes: { claw: { width: 3, height: 2, x: 1.5 } } }),
  },
  level: `${'.\n'.repeat(9)}#......@.........W.......#\n${'#'.repeat(26)}`,
});
