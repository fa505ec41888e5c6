import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from './command.js';

/** A project with some files, to which the built package and the given other packages are linked. */
export function viteProject(files, packages = []) {
  const project = tempProject();
  const modules = join(project.folder, 'node_modules');
  mkdirSync(modules);
  symlinkSync(inRoot(''), join(modules, 'foekit'), 'junction');
  for (const name of packages) symlinkSync(inRoot(`node_modules/${name}`), join(modules, name), 'junction');
  project.write('package.json', '{ "type": "module" }');
  project.write(
    'index.html',
    '<!doctype html><html><head></head><body><script type="module" src="/main.ts"></script></body></html>',
  );
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  return project;
}
