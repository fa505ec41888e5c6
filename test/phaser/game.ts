import { brainsFor } from 'foekit';
import { creature, projectile } from 'foekit/world';
import { onTestFinished } from 'vitest';
import { stage as bareStage } from './headless.mjs';

export { layerOf, Phaser, room } from './headless.mjs';

/** A stage that ends with its test. */
export async function stage(text, options) {
  const staged = await bareStage(text, options);
  const { game } = staged.scene;
  onTestFinished(() => game.scene.isBooted && game.scene.game && game.scene.destroy());
  return staged;
}

const { machine } = brainsFor()({ name: 'dummy' });
/** A creature of 1×2 tiles that stays in one state. */
export const dummy = (state = {}, config = {}) =>
  creature({ brain: machine({ initial: 'only', states: { only: state } }), width: 1, height: 2, health: 5, ...config });
export const bolt = (config) => projectile({ name: 'bolt', width: 0.5, height: 0.5, ...config });
