import { readFileSync } from 'node:fs';
import { foekit } from 'foekit/vite';
import { build, createServer, resolveConfig } from 'vite';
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

test.each([
  ['on a server', [], true],
  ['under Vitest', [{ name: 'vitest' }], false],
])('code that runs %s is the same with and without the plug-in', async (_, others, ssr) => {
  const { folder } = viteProject({ 'main.ts': 'export let score = 0; export class Game { #lives = 3; }' });
  const codeWith = async (plugins) => {
    const server = await createServer({
      root: folder,
      configFile: false,
      plugins: [...plugins, ...others],
      optimizeDeps: { noDiscovery: true },
      server: { middlewareMode: true, ws: false, watch: null },
    });
    const { code } = await server.transformRequest('/main.ts', { ssr }).finally(() => server.close());
    return code;
  };
  expect(await codeWith([foekit()])).toBe(await codeWith([]));
});

test('a bundle has the code of a hot reload only if the game calls for one', async () => {
  const hasReload = async (main) => {
    const { folder } = viteProject({ 'main.ts': main });
    const { output } = await build({ root: folder, configFile: false, logLevel: 'silent', build: { write: false } });
    return output[0].code.includes('which is gone from there');
  };
  const game = `import { brainsFor } from 'foekit'; import { hostFoes } from 'foekit/host'; import { creature } from 'foekit/world';
    window.game = [brainsFor, hostFoes, creature];`;
  expect(await hasReload(game)).toBe(false);
  expect(await hasReload(`${game} import { reloadBrain } from 'foekit'; window.reload = reloadBrain;`)).toBe(true);
});

test('bad options are refused by name', async () => {
  expect(() => foekit({ gmae: 'a.ts' })).toThrow('Did you mean "game"?');
  expect(() => foekit({ rewind: 'no' })).toThrow('foekit/vite › rewind');
  const config = { root: viteProject({}).folder, configFile: false, plugins: [foekit({ game: 'missing.ts' })] };
  await expect(resolveConfig(config, 'serve')).rejects.toThrow(/foekit\/vite › game: there is no file .*missing.ts/);
});
