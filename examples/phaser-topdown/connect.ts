// This file is all that foekit needs. The rest of the game knows nothing of it.
import { phaserGame } from 'foekit/phaser/game';
import { config } from './config.js';
import type { Crypt } from './crypt.js';
import { Golem } from './golem.js';
import { Progress } from './progress.js';

export default phaserGame({
  name: 'crypt',
  config,
  keys: { left: 'A', right: 'D', up: 'W', down: 'S', slash: 'SPACE' },
  perspective: 'top-down',
  unit: 16,
  tuning: { health: 12, windUp: 750 },
  state: [Progress],
  start: (game, { tuning }) => game.scene.start('crypt', tuning),
  actors(game) {
    const { knight, golem } = game.scene.getScene<Crypt>('crypt');
    const { health, warning, move, embers } = golem;
    const attack = knight.isSlashing ? 'slash' : undefined;
    return [
      { sprite: knight, kind: 'knight', team: 'hero', health: Progress.instance.hearts, attack },
      { sprite: golem, kind: 'golem', team: 'foe', boss: true, health, telegraph: warning, attack: move },
      ...embers.getChildren().map((sprite) => ({ sprite, kind: 'ember', team: 'foe', projectile: true })),
    ];
  },
  setHealth(_game, id, health) {
    if (id instanceof Golem) id.health = health;
    else Progress.instance.hearts = health;
  },
});
