// Connects the whole game to the lab, so that bots fight the crab with this game's own diver. The game does not use this file.
//   npx foekit check connect.ts
//   npx foekit playtest connect.ts --bot masher,novice --fights 5
import { phaserGame } from 'foekit/phaser/game';
import { config, type Reef } from './reef.js';

export default phaserGame({
  name: 'reef',
  config,
  keys: { left: 'A', right: 'D', up: 'W', down: 'S', stab: 'J', guard: 'K' },
  perspective: 'top-down',
  actors(game) {
    const { diver, boss, foes } = game.scene.scenes[0] as Reef;
    const enemies = foes.all.map(({ sprite, kind, health, brain }) => ({
      sprite,
      kind,
      team: 'foe',
      boss: sprite === boss.sprite,
      health,
      brain,
    }));
    return [{ sprite: diver, kind: 'diver', team: 'hero', health: diver.health }, ...enemies];
  },
});
