// A game with no foekit brains, whose hero has one special control that is needed to win. It tells foekit little: the
// hero's own attacks and states are not reported, and the boss's wind-up is reported only if `hasTelegraph`.
import { defineGame } from 'foekit/game';

const isNear = ({ hero, boss }) => Math.abs(hero.x - boss.x) < 2.5;

/** Each rule plays one tick of the special control. `strike` says whether the boss's blow hurts, on each of its ticks. */
const RULES = {
  parry: {
    step({ hero, boss }, pressed) {
      if (pressed.special && hero.busy <= 0) Object.assign(hero, { guard: 7, busy: 30 });
      if (pressed.slash && hero.busy <= 0) {
        hero.busy = 18;
        if (isNear({ hero, boss }) && boss.open > 0) boss.health--;
      }
    },
    strike({ hero, boss }) {
      if (hero.guard > 0) boss.open = 80;
      return hero.guard <= 0;
    },
  },
  charge: {
    step(game, _, { special }) {
      const { hero, boss } = game;
      if (!special && hero.charge >= 60 && isNear(game)) boss.health -= 2;
      hero.charge = special ? hero.charge + 1 : 0;
    },
    strike: ({ tick }) => tick > 900,
  },
  pointer: {
    step({ hero, boss }, _, { pointer }) {
      if (!pointer || hero.busy > 0) return;
      hero.busy = 30;
      if (Math.hypot(pointer.x - boss.x, pointer.y - (boss.y - 1)) < 1) boss.health--;
    },
    strike: ({ tick }) => tick > 900,
  },
  air: {
    step(game, pressed) {
      const { hero, boss } = game;
      if (!pressed.special || hero.y > 7.5 || hero.busy > 0) return;
      hero.busy = 40;
      if (isNear(game)) boss.health--;
    },
    strike: ({ tick }) => tick > 900,
  },
  sprint: {
    step(game, pressed, { left, right, special }) {
      const { hero, boss } = game;
      if (special && hero.busy <= 0) hero.x += (right - left) * 0.2;
      if (!pressed.slash || hero.busy > 0) return;
      hero.busy = 12;
      if (isNear(game) && boss.windUp === 0) boss.health -= 0.25;
    },
    strike: ({ hero, boss }) => Math.abs(hero.x - boss.x) < 9,
  },
};

export function ownDuel(rule, { hasTelegraph = true } = {}) {
  const { step, strike } = RULES[rule];
  return defineGame({
    name: rule,
    controls: ['left', 'right', 'jump', 'slash', 'special'],
    start() {
      const hero = { x: 26, y: 10, vy: 0, health: 3, busy: 0, guard: 0, charge: 0 };
      const boss = { x: 30, y: 10, health: 10, rest: 90, windUp: 0, open: 0 };
      const game = { hero, boss, tick: 0, held: {} };
      return {
        state: [game],
        step(input) {
          const pressed = { slash: input.slash && !game.held.slash, special: input.special && !game.held.special };
          game.held = { slash: input.slash, special: input.special };
          game.tick++;
          hero.busy--;
          hero.guard--;
          boss.open--;
          hero.x += (input.right - input.left) * 0.08;
          hero.vy = input.jump && hero.y === 10 ? -0.3 : hero.vy + 0.015;
          hero.y = Math.min(hero.y + hero.vy, 10);
          step(game, pressed, input);
          if (boss.windUp > 0 && --boss.windUp === 0) {
            if (strike(game)) hero.health--;
            boss.rest = 90 + Math.floor(Math.random() * 40);
          } else if (boss.windUp === 0 && --boss.rest === 0) boss.windUp = 60;
        },
        actors: () => [
          { id: 1, kind: 'player', team: 'hero', x: hero.x, y: hero.y, width: 1, height: 2, health: hero.health },
          {
            ...{ id: 2, kind: 'boss', team: 'foe', x: boss.x, y: boss.y, width: 2, height: 2, health: boss.health },
            telegraph: hasTelegraph && boss.windUp > 0 ? 'blow' : undefined,
          },
        ],
      };
    },
  });
}
