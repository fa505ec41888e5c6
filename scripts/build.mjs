// Builds the library and the playground into dist/.
import { chmodSync, rmSync } from 'node:fs';
import { build } from 'vite';
import { finishDeclarations } from './declarations.mjs';
import { inRoot, runTool } from './tools.mjs';

rmSync(inRoot('dist'), { recursive: true, force: true });
runTool('typescript', 'tsc', ['-p', 'tsconfig.build.json']);
finishDeclarations();
chmodSync(inRoot('dist/cli/main.js'), 0o755);
await build({ configFile: inRoot('playground/vite.config.ts') });
