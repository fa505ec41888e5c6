// This file is all that it takes to connect the game to foekit's tools.
import { type ActorReport, defineGame } from 'foekit/game';
import { Cave } from './cave.js';
import { draw } from './draw.js';
import { type Entity, MAP, STEPS_A_SECOND, TILE } from './engine.js';

function reportOf(entity: Entity & Pick<ActorReport, 'attack' | 'telegraph' | 'state' | 'brain'>): ActorReport {
  const { kind, width, height, health, attack, telegraph, state, brain } = entity;
  const role = { team: kind === 'knight' ? 'hero' : 'foe', projectile: kind === 'shockwave', boss: kind === 'ogre' };
  const feet = { x: entity.middle, y: entity.y + height };
  return { id: entity, kind, ...role, ...feet, width, height, health, attack, telegraph, state, brain };
}

export default defineGame({
  name: 'cave',
  controls: ['left', 'right', 'jump', 'slash'],
  keys: { left: 'ArrowLeft', right: 'ArrowRight', jump: 'KeyZ', slash: 'KeyX' },
  unit: TILE,
  ticksPerSecond: STEPS_A_SECOND,
  tuning: { knightHealth: 4, ogreHealth: 20, windUp: 0.6 },
  bots: { hopper: () => (game) => ({ jump: true, slash: true, [game.tick % 200 < 100 ? 'right' : 'left']: true }) },
  start({ seed, tuning }) {
    const cave = new Cave(tuning, seed);
    return {
      state: [cave],
      step: (input) => cave.update(input),
      actors: () => cave.entities.map(reportOf),
      tiles: MAP.join('\n'),
      setHealth: (entity, health) => Object.assign(entity, { health }),
      draw: () => draw(cave),
    };
  },
});
