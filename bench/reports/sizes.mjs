// What a game ships, minified and gzipped. Rapier is loaded only by scenes with props, and is counted apart.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { inRoot } from '../../scripts/tools.mjs';

const RAPIER = '@dimforge/rapier2d-deterministic-compat';
const MACHINE = `
  import { brainsFor } from 'foekit';
  const { machine } = brainsFor()({ name: 'door' });
  export const door = machine({ initial: 'shut', states: { shut: { after: { seconds: 1, to: 'open' } }, open: {} } });
`;

async function bundled(contents, external = [RAPIER, 'phaser', 'excalibur', 'kaplay']) {
  // The project's own tsconfig would lead `foekit` to the source, and not to the built package.
  const options = {
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
    external,
  };
  const root = inRoot('');
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: root,
    stdin: { contents, resolveDir: root },
  });
  const [{ contents: code }] = outputFiles;
  return { files: Object.keys(Object.values(metafile.outputs)[0].inputs), kB: gzipSync(code).length / 1000 };
}

export default async () => {
  const machine = await bundled(MACHINE);
  const strays = machine.files.filter((file) => !/^(<stdin>$|dist\/(core|brain)\/)/.test(file));
  if (strays.length > 0) throw new Error(`A machine alone brings in ${strays.join(', ')}.`);

  const rows = [{ bundle: 'a machine alone', kB: machine.kB, aim: 'under 8' }];
  const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
  // The plug-in for Vite runs in Node, and is no part of a game.
  for (const path of Object.keys(exports).filter((path) => !path.endsWith('.json') && path !== './vite')) {
    const entry = `foekit${path.slice(1)}`;
    rows.push({ bundle: entry, kB: (await bundled(`export * from '${entry}';`)).kB, aim: '' });
  }
  rows.push({ bundle: 'Rapier', kB: (await bundled(`export * from '${RAPIER}';`, [])).kB, aim: '' });
  return { rows };
};
