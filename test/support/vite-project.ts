import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from './command.js';

const { dependencies } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
const PAGE = '<!doctype html><html><head></head><body><script type="module" src="/main.ts"></script></body></html>';

/**
 * A project with some files. The built package is copied into it, so that Vite pre-bundles it as it does an installed one.
 * Its dependencies and the other `packages` are linked.
 */
export function viteProject(files, packages = []) {
  const project = tempProject();
  const inModules = (path) => join(project.folder, 'node_modules', path);
  const filter = (path) => !/\.d\.ts$|playground$|types-before/.test(path);
  for (const name of ['dist', 'package.json'])
    cpSync(inRoot(name), inModules(`foekit/${name}`), { recursive: true, filter });
  for (const name of [...Object.keys(dependencies), ...packages]) {
    mkdirSync(dirname(inModules(name)), { recursive: true });
    symlinkSync(inRoot(`node_modules/${name}`), inModules(name), 'junction');
  }
  for (const [name, text] of Object.entries({ 'package.json': '{ "type": "module" }', 'index.html': PAGE, ...files }))
    project.write(name, text);
  return project;
}
