// A side-view game in pixels, whose enemies follow a script that each test writes.
// The hero runs 6 tiles a second, jumps 3 tiles for 0.6 s, and has a slash that the game does not report.
import { defineGame } from 'foekit/game';

const CYCLE = 240;

/** `script` runs on each tick for each living foe. Its `tick` counts through a cycle of 4 s. */
export function ledge(script, options = {}) {
  const { foeHealth = 10, heroHealth = 5, foesAt = [160], controls = [], isPit, onSlash, each, listed, more } = options;
  const start = () => {
    const hero = { x: 100, y: 0, vy: 0, health: heroHealth, cooldown: 0 };
    const foes = foesAt.map((x, i) => ({ id: 2 + i, kind: `foe${i + 1}`, x, y: 0, health: foeHealth, age: -30 }));
    const game = { hero, foes, shots: [], nextId: 100 };
    const hurt = () => hero.health--;
    const move = ({ left, right, jump }) => {
      hero.x = Math.min(Math.max(hero.x + 1.6 * (right - left), 0), 320);
      if (jump && hero.y === 0) hero.vy = -5.3;
      hero.y += hero.vy;
      hero.vy += 0.3;
      if (hero.y >= 0 && hero.y < 12 && !isPit?.(hero.x)) hero.y = hero.vy = 0;
      if (hero.y > 2000) hero.health = 0;
    };
    const slash = () => {
      hero.cooldown = 30;
      for (const foe of foes.filter(({ x }) => Math.abs(x - hero.x) < 36)) {
        foe.health -= foeHealth / 10;
        onSlash?.(foe);
      }
    };
    const step = (input) => {
      move(input);
      if (--hero.cooldown <= 0 && input.slash) slash();
      each?.(game);
      for (const foe of foes.filter(({ health }) => health > 0)) {
        foe.telegraph = foe.attack = undefined;
        const vx = 2.5 * Math.sign(hero.x - foe.x || 1);
        const shoot = (shot) => game.shots.push({ id: game.nextId++, x: foe.x, vx, height: 8, life: 150, ...shot });
        const gap = Math.abs(foe.x - hero.x);
        if (++foe.age >= 0) script({ game, hero, foe, tick: foe.age % CYCLE, gap, input, hurt, shoot });
      }
      for (const shot of game.shots) {
        shot.x += shot.vx;
        const hits = Math.abs(shot.x - hero.x) < 10 && hero.y > -shot.height;
        if (hits) hurt();
        shot.life = hits ? 0 : shot.life - 1;
      }
      game.shots = game.shots.filter(({ life }) => life > 0);
    };
    const actors = () => [
      { id: 1, kind: 'player', team: 'hero', width: 12, height: 24, ...hero },
      ...foes.map((foe) => ({ team: 'foe', width: 24, height: 32, ...foe })),
      ...(listed?.(game.shots) ?? game.shots).map((shot) => ({
        ...{ kind: 'ball', team: 'foe', projectile: true, y: 0, width: 8 },
        ...shot,
      })),
    ];
    return { state: [game], step, actors, ...more?.(game) };
  };
  return defineGame({ name: 'ledge', controls: ['left', 'right', 'jump', 'slash', ...controls], unit: 16, start });
}

/** Reports a wind-up and then a short attack, and returns whether this is the tick of the blow. */
export function windsUp({ foe, tick }, name, ticks = 40) {
  if (tick < ticks) foe.telegraph = name;
  else if (tick < ticks + 6) foe.attack = name;
  return tick === ticks;
}
