// Runs one of examples/ against the built package, and prints its address. PORT chooses the port.
import { existsSync, readdirSync } from 'node:fs';
import { createServer, runnerImport } from 'vite';
import { inRoot } from './tools.mjs';

const names = readdirSync(inRoot('examples'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);
const name = process.argv[2]?.toLowerCase();
if (!names.includes(name)) {
  console.error(`Name an example: ${names.map((each) => `"npm run example ${each}"`).join(', ')}.`);
  process.exit(2);
}

const root = inRoot(`examples/${name}`);
// Node 20 cannot run TypeScript by itself.
if (name === 'server') await runnerImport(`${root}/server.ts`, { root, logLevel: 'warn' });
else if (!existsSync(`${root}/index.html`)) {
  // One with no page of its own is a scene, which the playground plays.
  const port = process.env.PORT ? ['--port', process.env.PORT] : [];
  process.argv.splice(2, Infinity, 'play', `${root}/${name}.ts`, '--no-open', ...port);
  await import('../dist/cli/main.js');
} else {
  const { foekit } = await import('../dist/vite/index.js');
  const server = await createServer({
    root,
    plugins: [foekit()],
    configFile: false,
    logLevel: 'warn',
    cacheDir: inRoot(`node_modules/.cache/example-${name}`),
    server: { host: '127.0.0.1', port: Number(process.env.PORT ?? 5173), cors: false },
  });
  await server.listen();
  console.log(server.resolvedUrls.local[0]);
}
