// The fight of the Phaser fixture. Follow renames here, and change nothing else.
import { huntress, patroller } from 'foekit/bestiary';
import { room, stage } from '../phaser/headless.mjs';

export const KINDS = [huntress, patroller];

export const arena = (start = stage) => start(room(26, 14), { hero: [12, 14] });

export function addFoes(game) {
  game.add(huntress, 22, 14, { seed: 5, set: { health: 10 } }).hurt(6);
  game.add(patroller, 8, 14, { set: { health: 7 } }).hurt(1);
  game.add(patroller, 2, 14, { fit: false }).sprite.disableBody();
  return game;
}
