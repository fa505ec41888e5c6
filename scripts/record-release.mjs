// Records what a release promises, for the tests in test/promises: node scripts/record-release.mjs <a built clone of it>
//
// First make the folder test/fixtures/releases/<its version>, with three things in it:
//   programs/      small TypeScript programs that print what they find
//   commands.txt   command lines that between them use every flag
//   files/         the files that those lines read
// This script adds api.d.ts and record.json. It never replaces a record.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import ts from 'typescript';
import { observeRuns } from '../test/promises/command.mjs';
import { checksumsIn, observeExports, observePrograms, setUpProject } from '../test/promises/package.mjs';
import { inRoot } from './tools.mjs';

/** Joins the declarations of all entry points into one text without comments, with a namespace for each entry point. */
function declarationsOf(clone, exports, project) {
  const [entry, joined] = [join(project, 'all.d.ts'), join(project, 'joined.d.ts')];
  const lines = Object.entries(exports)
    .filter(([, { types }]) => types)
    .map(([path]) => `export * as foekit${path.slice(1).replaceAll('/', '_')} from 'foekit${path.slice(1)}';`);
  writeFileSync(entry, lines.join('\n'));
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', types: [] };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(clone, 'package.json'),
    configObject: {
      projectFolder: project,
      mainEntryPointFilePath: entry,
      bundledPackages: ['foekit'],
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      dtsRollup: { enabled: true, untrimmedFilePath: joined },
    },
  });
  const messageCallback = (message) => {
    message.handled = message.logLevel !== 'error';
  };
  if (!Extractor.invoke(config, { localBuild: true, messageCallback }).succeeded)
    throw new Error('The declarations could not be joined.');
  const source = ts.createSourceFile(joined, readFileSync(joined, 'utf8'), ts.ScriptTarget.Latest);
  const printer = ts.createPrinter({ removeComments: true });
  const oneLine = (node) => printer.printNode(ts.EmitHint.Unspecified, node, source).replace(/\s*\n\s*/g, ' ');
  return `${source.statements.map(oneLine).join('\n')}\n`;
}

/** A command or flag is guarded by the lines that use it, so each one in the help must be in some line. */
function requireEveryFlag(command, lines) {
  const helpOf = (...words) => execFileSync(process.execPath, [command, ...words, '--help'], { encoding: 'utf8' });
  const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
  const subcommands = namesIn(helpOf().split('\nCommands:')[1], /^ {2}(?!help )([\w-]+)/gm);
  const unused = subcommands.flatMap((name) => {
    const used = lines
      .map((line) => line.split(' '))
      .filter(([first]) => first === name)
      .flat();
    const words = [name, ...namesIn(helpOf(name), /^ {2}(?:-\w, )?(?!--help )(--[\w-]+)/gm)];
    return words.filter((word) => !used.includes(word)).map((word) => (word === name ? name : `${name} ${word}`));
  });
  if (unused.length > 0) throw new Error(`Add lines to commands.txt that use these: ${unused.join(', ')}`);
}

async function observe(clone, { bin }, folder, project) {
  const command = join(clone, bin.foekit);
  const lines = readFileSync(join(folder, 'commands.txt'), 'utf8').match(/^[^#\n].*/gm);
  requireEveryFlag(command, lines);
  const results = await observeRuns(command, lines, project);
  const runs = lines.map((line) => {
    const { stderr, ...result } = results[line];
    if (![0, 1, 'serving'].includes(result.status)) throw new Error(`The release refuses "foekit ${line}": ${stderr}`);
    return [line, result];
  });
  return {
    exports: observeExports(project),
    runs: Object.fromEntries(runs),
    programs: observePrograms(project),
  };
}

/** Writes each entry of each section on one line, which keeps the record short. */
function jsonOf(record) {
  const linesOf = (section) =>
    Object.entries(section).map((pair) => `  ${pair.map((part) => JSON.stringify(part)).join(': ')}`);
  const sections = Object.entries(record).map(([name, section]) => `"${name}": {\n${linesOf(section).join(',\n')}\n}`);
  return `{\n${sections.join(',\n')}\n}\n`;
}

if (process.argv.length !== 3) throw new Error('Give the folder of a built clone of the release.');
const clone = resolve(process.argv[2]);
const manifest = JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8'));
const place = `releases/${manifest.version}`;
const folder = inRoot(`test/fixtures/${place}`);
if (existsSync(join(folder, 'record.json'))) throw new Error(`Release ${manifest.version} is already recorded.`);

const project = mkdtempSync(join(tmpdir(), 'foekit-release-'));
try {
  setUpProject(project, clone, folder);
  const record = await observe(clone, manifest, folder, project);
  writeFileSync(join(folder, 'api.d.ts'), declarationsOf(clone, manifest.exports, project));
  const own = Object.entries(checksumsIn(folder)).map(([path, sum]) => [`${place}/${path}`, sum]);
  const fixtures = { ...checksumsIn(join(clone, 'test/fixtures')), ...Object.fromEntries(own) };
  writeFileSync(join(folder, 'record.json'), jsonOf({ ...record, fixtures }));
  console.log(`Recorded release ${manifest.version} in test/fixtures/${place}.`);
} finally {
  rmSync(project, { recursive: true });
}
