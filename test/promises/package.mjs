// Observes a built package as a program that depends on it would: its manifest, its exports, and the release's programs.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { toolFile } from '../../scripts/tools.mjs';

/** Makes `project` a user's project, which has the package installed and holds a release's programs and files. */
export function setUpProject(project, packageFolder, releaseFolder) {
  mkdirSync(join(project, 'node_modules'), { recursive: true });
  symlinkSync(packageFolder, join(project, 'node_modules/foekit'), 'junction');
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  cpSync(join(releaseFolder, 'files'), project, { recursive: true });
  cpSync(join(releaseFolder, 'programs'), join(project, 'programs'), { recursive: true });
}

function node(project, args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** Lists the package's commands and entry points, and the name and `typeof` of each value that an entry point exports. */
export function observeExports(project) {
  const { bin, exports } = JSON.parse(readFileSync(join(project, 'node_modules/foekit/package.json'), 'utf8'));
  const entries = Object.keys(exports).map((path) => `foekit${path.slice(1)}`);
  const script = `const found = {};
    for (const entry of ${JSON.stringify(entries)}) {
      const values = entry.endsWith('.json') ? {} : await import(entry);
      found[entry] = Object.entries(values).map(([name, value]) => typeof value + ' ' + name);
    }
    console.log(JSON.stringify(found));`;
  const commands = Object.entries(bin).map(([name, file]) => `${name} at ${file}`);
  return { bin: commands, ...JSON.parse(node(project, ['--input-type=module', '--eval', script])) };
}

/** Lists what `observeExports` found in a release and does not find today. */
export function brokenExports(released, today) {
  return Object.entries(released).flatMap(([entry, names]) => {
    if (!today[entry]) return [`The entry point ${entry} is gone.`];
    return names.filter((name) => !today[entry].includes(name)).map((name) => `${entry} no longer has ${name}.`);
  });
}

/** Compiles the project's programs with tsc, runs each, and returns the lines that each printed. */
export function observePrograms(project) {
  const names = readdirSync(join(project, 'programs'));
  const flags = '--strict --skipLibCheck --module nodenext --target es2022 --rootDir programs --outDir built';
  node(project, [toolFile('typescript', 'tsc'), ...flags.split(' '), ...names.map((name) => `programs/${name}`)]);
  const linesOf = (name) =>
    node(project, [`built/${name.replace(/ts$/, 'js')}`])
      .trimEnd()
      .split('\n');
  return Object.fromEntries(names.map((name) => [name, linesOf(name)]));
}

/** Gives a checksum of each file under a folder, by its path from there. */
export function checksumsIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const sumOf = (path) =>
    createHash('sha256')
      .update(readFileSync(join(folder, path)))
      .digest('hex')
      .slice(0, 16);
  return Object.fromEntries(files.sort().map((path) => [path.replaceAll(sep, '/'), sumOf(path)]));
}

/** Lists the files that have been edited or removed. */
export function brokenFiles(released, today) {
  return Object.keys(released)
    .filter((path) => today[path] !== released[path])
    .map((path) => `${path} has been ${today[path] ? 'edited' : 'removed'}.`);
}
