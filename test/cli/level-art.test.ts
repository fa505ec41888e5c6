import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { loadLevel } from '../../src/cli/level-file.js';
import { fingerprintOf } from '../../src/cli/runners/fingerprint.js';
import { tempProject } from '../support/command.js';

const PICTURES = ['tiles', 'deck', 'sky', 'far', 'near', 'miner', 'hound'].map((name) => `art/${name}.png`);

function copyOfQuarry() {
  const project = tempProject();
  cpSync(inRoot('examples/quarry'), project.folder, { recursive: true });
  return project;
}

test.skipIf(process.platform === 'win32')('the lab opens no picture', () => {
  const project = copyOfQuarry();
  const { hash } = project.json('run quarry.ts --seconds 2');
  // Whatever opened one of these pipes would wait for ever.
  for (const picture of PICTURES) rmSync(join(project.folder, picture));
  execFileSync('mkfifo', PICTURES, { cwd: project.folder });
  expect(project.json('run quarry.ts --seconds 2').hash).toBe(hash);
  const { bots } = project.json('playtest hunt --level quarry.tmx --bot idle --fights 1 --seconds 1 --workers 1');
  expect(bots).toHaveLength(1);
});

test("a queue's fingerprint stays the same when pictures and the look of --level change, and not when a wall does", async () => {
  const project = copyOfQuarry();
  project.write('given.tmx', project.read('quarry.tmx'));
  const fingerprint = async () =>
    fingerprintOf({
      scene: { name: 'quarry', tunables: [] },
      file: join(project.folder, 'quarry.ts'),
      level: await loadLevel(join(project.folder, 'given.tmx'), {}),
    });
  const before = await fingerprint();
  for (const picture of PICTURES) writeFileSync(join(project.folder, picture), 'another picture');
  project.edit('given.tmx', 'art/sky.png', 'art/night.png');
  project.edit('given.tmx', 'name="scenery"', 'name="scenery" opacity="0.5"');
  expect(await fingerprint()).toEqual(before);
  project.edit('given.tmx', 'value="true"', 'value="false"');
  expect((await fingerprint()).level).not.toBe(before.level);
});
