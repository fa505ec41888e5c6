// The huntress's state machine, followed by her moves. It is apart from her kind so that it can be used without a
// world.

import { dropping, faceHero, floating, halt, hitbox, looping, moveToward, onFloor, sideOf, slain } from 'foekit/body';
import { distanceBeforePit, isAtPit, isBlocked } from './ground.js';
import { type HuntressContext, kit } from './tuning.js';

const { machine, guard, not, either, sum, tuned } = kit;
const { calm, enraged: angry } = tuned;

const enraged = guard('enraged', ({ body, tuning }) => body.health <= body.maxHealth * tuning.enrageAt);
const near = guard('near the hero', ({ body, tuning }) => Math.abs(body.hero.x - body.x) <= tuning.runUntil);
const blocked = guard('at a wall or a pit', (context) => isBlocked(context, sideOf(context.body, context.body.hero)));
const fallIfAirborne = { if: not(onFloor), to: 'fall' } as const;

/** The huntress's brain. It runs on any `HuntressBody`. */
export const huntressBrain = machine({
  initial: 'idle',
  when: { if: slain, to: 'dead', force: true },
  states: {
    idle: {
      enter: halt,
      exit: faceHero,
      when: { if: dropping, to: 'fall' },
      after: {
        seconds: either(enraged, angry.rest, calm.rest),
        choose: [{ if: enraged, pick: angry.idle }, { pick: calm.idle }],
      },
    },
    jump: {
      redirect: fallIfAirborne,
      enter: ({ body, tuning }) => body.move(0, -tuning.jumpSpeed),
      when: {
        if: guard('coming down', ({ body }) => body.vy >= 0),
        choose: [{ if: enraged, pick: angry.jump }, { pick: calm.jump }],
      },
    },
    fall: { when: { if: onFloor, to: 'idle' } },
    run: {
      redirect: fallIfAirborne,
      during: looping('footsteps'),
      enter: runAtHero,
      update: runAtHero,
      exit: halt,
      when: [
        { if: near, choose: [{ if: enraged, pick: angry.run }, { pick: calm.run }] },
        { if: blocked, to: 'idle' },
      ],
    },

    squat: { telegraph: 'floorDash', enter: faceHero, after: { seconds: tuned.squatTime, to: 'dashOnFloor' } },
    dashOnFloor: {
      attack: 'floorDash',
      during: hitbox('dash'),
      enter: dashAhead,
      update: stopAtPit,
      exit: halt,
      after: { seconds: tuned.floorDashTime, to: 'idle' },
    },

    aim: {
      telegraph: 'airDash',
      during: floating,
      enter: faceHero,
      after: { seconds: tuned.aimTime, to: 'dashInAir' },
    },
    dashInAir: {
      attack: 'airDash',
      during: [floating, hitbox('dash')],
      enter: diveAtHero,
      when: { if: onFloor, to: 'idle' },
    },

    throwSword: {
      telegraph: 'sword',
      attack: 'sword',
      at: { seconds: tuned.swordWindUp, do: fireSword },
      after: {
        seconds: sum(tuned.swordWindUp, tuned.swordRecovery),
        choose: [{ if: enraged, pick: angry.throwSword }, { pick: calm.throwSword }],
      },
    },
    throwSilk: {
      telegraph: 'silk',
      attack: 'silk',
      during: floating,
      at: { seconds: tuned.silkWindUp, do: spinSilk },
      exit: ({ body }) => body.closeHitbox('silk'),
      after: {
        seconds: sum(tuned.silkWindUp, tuned.silkTime),
        choose: [{ if: onFloor, to: 'idle' }, { if: enraged, pick: angry.throwSilk }, { pick: calm.throwSilk }],
      },
    },
    throwBarb: {
      telegraph: 'barb',
      attack: 'barb',
      enter: ({ body }) => body.sound('conjure'),
      at: { seconds: tuned.barbWindUp, do: placeBarbs },
      after: { seconds: tuned.barbWindUp, to: 'idle' },
    },

    dead: { final: true, enter: halt },
  },
});

/** Keeps a barb clear of the walls and of the next column. */
const BARB_MARGIN = 0.25;

function runAtHero(context: HuntressContext): void {
  const { body, tuning } = context;
  const side = sideOf(body, body.hero);
  body.move(isAtPit(context, side, tuning.runSpeed) ? 0 : side * tuning.runSpeed);
}

function stopAtPit(context: HuntressContext): void {
  const { body, tuning } = context;
  if (isAtPit(context, body.facing, tuning.floorDashSpeed)) body.move(0);
}

function dashAhead(context: HuntressContext): void {
  const { body, tuning } = context;
  body.move(body.facing * tuning.floorDashSpeed);
  stopAtPit(context);
  body.effect('dust');
  body.sound('dash');
}

function diveAtHero(context: HuntressContext): void {
  const { body, tuning } = context;
  const { hero } = body;
  const [side, apart] = [sideOf(body, hero), Math.abs(hero.x - body.x)];
  const clear = distanceBeforePit(context, side, apart);
  const x = clear < apart ? body.x + side * clear : hero.x;
  // She only dives downward, so a platform above her is passed over for the floor beneath it.
  const floor = body.floorBelow({ x, y: clear < apart ? body.y : Math.max(hero.y, body.y) });
  moveToward(body, { x, y: floor }, tuning.airDashSpeed);
  body.effect('gust');
  body.sound('dash');
}

function fireSword({ body, tuning }: HuntressContext): void {
  body.fire('sword', { vx: body.facing * tuning.swordSpeed });
  body.sound('throw');
}

function spinSilk({ body }: HuntressContext): void {
  body.openHitbox('silk');
  body.sound('silk');
}

function placeBarbs({ body, tuning: { barbs }, random }: HuntressContext): void {
  const count =
    body.shotsOut('barb') >= barbs.crowd ? 1 : random.integer(barbs.fewest, Math.max(barbs.fewest, barbs.most));
  const left = body.wallToward(-1);
  const column = (body.wallToward(1) - left) / count;
  const floor = body.floorBelow(body);
  for (let i = 0; i < count; i++) {
    const x = left + i * column + random.between(BARB_MARGIN, column - BARB_MARGIN);
    body.fire('barb', { x, y: floor - random.between(barbs.lowest, barbs.highest) });
  }
}
