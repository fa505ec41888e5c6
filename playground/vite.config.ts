import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import manifest from '../package.json' with { type: 'json' };

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Each entry point is built as a chunk beside the page. A user's scene imports those, and so shares the page's copy.
const entries = Object.entries(manifest.exports).flatMap(([path, entry]) => {
  // The plug-in for Vite runs only in Node.
  if (typeof entry === 'string' || path === './vite') return [];
  const folder = entry.default.split('/').slice(2, -1).join('/');
  return [{ name: `foekit${path.slice(1)}`, chunk: `lib/${folder}`, source: here(`../src/${folder}/index.ts`) }];
});
const importMap = { imports: Object.fromEntries(entries.map(({ name, chunk }) => [name, `./${chunk}.js`])) };

export default defineConfig({
  root: here('.'),
  base: './',
  logLevel: 'warn',
  resolve: { alias: entries.map(({ name, source }) => ({ find: new RegExp(`^${name}$`), replacement: source })) },
  plugins: [
    {
      name: 'import-map',
      transformIndexHtml: () => [{ tag: 'script', attrs: { type: 'importmap' }, children: JSON.stringify(importMap) }],
    },
  ],
  build: {
    outDir: here('../dist/playground'),
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    // Rapier is one chunk of 2 MB, which only a scene with props loads.
    chunkSizeWarningLimit: 2500,
    rolldownOptions: {
      input: {
        page: here('index.html'),
        game: here('game.html'),
        ...Object.fromEntries(entries.map(({ chunk, source }) => [chunk, source])),
      },
      // A Phaser game's bundle brings its own copy, which foekit/phaser/game finds before it would import one.
      external: ['phaser'],
      preserveEntrySignatures: 'exports-only',
      output: { entryFileNames: '[name].js' },
    },
  },
});
