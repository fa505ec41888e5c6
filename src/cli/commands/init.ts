import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import type { Command } from 'commander';
import { refuse } from '../../core/index.js';
import { packageFile } from '../files.js';
import { paint, print } from '../output.js';
import { prepareOutputFolder, writeFile } from '../output-file.js';

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a small boss to start from')
    .argument('[file]', 'where to write it', 'my-boss.ts')
    .action(init);
}

function init(name: string): void {
  const file = extname(name) === '' ? `${name}.ts` : name;
  if (!/\.m?ts$/.test(file)) refuse('argument', file, 'the scene is TypeScript, so end its name with ".ts".');
  if (existsSync(file)) refuse('argument', file, 'it already exists, and was left as it is. Give another name.');
  const sceneName = basename(file, extname(file)).replace(/[^\p{L}\p{N} _-]/gu, '-');
  const quoted = /^[\w./-]+$/.test(file) ? file : JSON.stringify(file);
  const text = readFileSync(packageFile('templates/my-boss.ts'), 'utf8')
    .replace("'my-boss'", `'${sceneName}'`)
    .replaceAll('my-boss.ts', () => quoted);
  prepareOutputFolder(dirname(file));
  writeFile(file, text);
  print(`Wrote ${file}. Fight it with: ${paint.bold(`npx foekit play ${quoted}`)}`);
}
