import { join } from 'node:path';
import { playReplay } from 'foekit/game';
import { bots } from 'foekit/lab';
import { expect, test } from 'vitest';
import { tempProject } from '../support/command.js';
import { programs } from './manual.js';

// One that declares what its reader's game supplies can only be compiled.
const runnable = programs.filter(({ program }) => !/^declare /m.test(program));

async function play(file) {
  const { default: scene } = await import(file);
  if (!scene?.start) return;
  const world = await scene.start();
  const bot = bots.random(world);
  for (let tick = 0; tick < 1200; tick++) world.step(bot(world));
  await (scene.restore ? scene.restore(world.save()) : playReplay(scene, world.replay()));
}

test.each(runnable)('$place runs', async ({ program }) => {
  const { folder, write } = tempProject();
  write('program.ts', program);
  await expect(play(join(folder, 'program.ts'))).resolves.toBeUndefined();
});
