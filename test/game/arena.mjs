// A small game whose truths can be worked out by hand, with options that each make it differ in one way.
// Seen from above, a boss marks a circle around the hero and blasts it after a wind-up. The hero runs 6 tiles a second.
import { defineGame } from 'foekit/game';

export const SPEED = 6;

export function arena(options = {}) {
  const { rate = 60, unit = 1, healthScale = 1, names = ['left', 'right', 'up', 'down'], isAsync = false } = options;
  const { each, more, report = (actors) => actors, config } = options;
  const start = ({ tuning, seed }) => {
    const hero = { x: 8, y: 10, health: tuning.heroHealth * healthScale, sinceSlash: 1 };
    const boss = { x: 12, y: 10, health: tuning.bossHealth * healthScale, doing: 'rest', ticks: rate, aim: null };
    const game = { hero, boss, tick: 0 };
    const afterStep = each?.(game, seed);
    const step = (input) => {
      const [left, right, up, down] = names.map((name) => Number(input[name]));
      const stride = SPEED / rate / Math.max(Math.hypot(right - left, down - up), 1);
      hero.x = Math.min(Math.max(hero.x + (right - left) * stride, 0.5), 19.5);
      hero.y = Math.min(Math.max(hero.y + (down - up) * stride, 0.5), 19.5);
      hero.sinceSlash += 1 / rate;
      if (input.slash && hero.sinceSlash >= 0.5) {
        hero.sinceSlash = 0;
        if (Math.hypot(hero.x - boss.x, hero.y - boss.y) < 2) boss.health -= healthScale;
      }
      if (--boss.ticks <= 0) {
        const isEnraged = boss.health <= tuning.bossHealth * healthScale * 0.2;
        const windUp = isEnraged ? tuning.enragedWindUp || tuning.windUp : tuning.windUp;
        const [doing, seconds] = {
          rest: ['windUp', windUp],
          windUp: ['blast', 0.1],
          blast: ['rest', 2 + Math.random()],
        }[boss.doing];
        if (doing === 'windUp') boss.aim = { x: hero.x, y: hero.y };
        if (doing === 'blast' && Math.hypot(hero.x - boss.aim.x, hero.y - boss.aim.y) < tuning.radius)
          hero.health -= healthScale;
        Object.assign(boss, { doing, ticks: Math.max(Math.round(seconds * rate), 1) });
      }
      game.tick++;
      afterStep?.(input);
    };
    const body = ({ x, y, health }) => ({ x: x * unit, y: y * unit, width: unit, height: unit, health });
    const actors = () =>
      report(
        [
          { id: 1, kind: 'player', team: 'hero', ...body(hero) },
          {
            id: 2,
            kind: 'boss',
            team: 'foe',
            ...body(boss),
            boss: true,
            telegraph: boss.doing === 'windUp' ? 'blast' : undefined,
            attack: boss.doing === 'blast' ? 'blast' : undefined,
          },
        ],
        game,
      );
    return { state: [game], step, actors, ...more?.(game) };
  };
  return defineGame({
    name: 'arena',
    controls: [...names, 'slash'],
    perspective: 'top-down',
    unit,
    ticksPerSecond: rate,
    tuning: { heroHealth: 3, bossHealth: 10, windUp: 0.8, enragedWindUp: 0, radius: 1.45 },
    start: isAsync ? (context) => Promise.resolve(context).then(start) : start,
    ...config,
  });
}

/** For `each`: a counter in a closure, which no snapshot reaches, moves the boss. */
export function closureCounter({ boss }) {
  let steps = 0;
  return () => {
    boss.y = 10 + (++steps % 97) / 100;
  };
}

export const withSetHealth = ({ hero, boss }) => ({
  setHealth: (id, health) => Object.assign(id === 1 ? hero : boss, { health }),
});
