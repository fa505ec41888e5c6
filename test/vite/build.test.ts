import { readFileSync } from 'node:fs';
import { foekit } from 'foekit/vite';
import { build, resolveConfig } from 'vite';
import { expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { viteProject } from '../support/vite-project.js';

test('a production build is the same, byte for byte, with and without the plug-in', async () => {
  const { folder } = viteProject({
    'wasp.ts': readFileSync(inRoot('examples/canvas/wasp.ts'), 'utf8'),
    'connect.ts': 'export default {};',
    'main.ts': `import { waspBrain } from './wasp.js';
      let score = 0;
      class Game { #brain = waspBrain.spawn({}); step() { this.#brain.tick(0.1); return score++; } }
      window.game = new Game();`,
  });
  const filesWith = async (plugins) => {
    const { output } = await build({
      root: folder,
      configFile: false,
      logLevel: 'silent',
      plugins,
      build: { write: false, sourcemap: true },
    });
    return output.map(({ fileName, code, source }) => [fileName, code ?? source]);
  };
  const plain = await filesWith([]);
  expect(plain.join()).toContain('sees the lantern');
  expect(await filesWith([foekit()])).toEqual(plain);
});

test('bad options are refused by name', async () => {
  expect(() => foekit({ gmae: 'a.ts' })).toThrow('Did you mean "game"?');
  expect(() => foekit({ rewind: 'no' })).toThrow('foekit/vite › rewind');
  const config = { root: viteProject({}).folder, configFile: false, plugins: [foekit({ game: 'missing.ts' })] };
  await expect(resolveConfig(config, 'serve')).rejects.toThrow(/foekit\/vite › game: there is no file .*missing.ts/);
});
