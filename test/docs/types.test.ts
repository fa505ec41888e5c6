import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from '../support/command.js';
import { programs } from './manual.js';

/** A project that emits declarations must be able to name whatever it exports. */
const EXPORTER = `
import { brainsFor, slot, tunable } from 'foekit';
import { type Actor, creature } from 'foekit/world';
export const tuning = { pace: tunable(1, { min: 0 }), odds: { idle: 1 } };
export const memory = { seen: slot<{ x: number } | null>(null) };
export const bare = brainsFor<Actor>()({ name: 'bare' });
export const kit = brainsFor<Actor>()({ name: 'imp', tuning, memory });
export const { machine, goalSelector, tree, utility, node, state, guard, not, sum, between, either, tuned } = kit;
export const { pace, odds } = tuned;
export const always = guard('always', () => true);
export const figure = either(always, sum(pace, 1), 2);
export const duration = between(1, 2);
export const idle = state<'idle'>({ after: { seconds: duration, to: 'idle' } });
export const rest = node({ wait: 1 });
export const brain = machine({ initial: 'idle', states: { idle } });
export const others = [tree(rest), goalSelector({ goals: { rest: { priority: 1 } } })];
export const imp = creature({ brain, width: 1, height: 1, health: 1 });
export const found = imp.brainOf(undefined);
`;

let folder;
let files;

// The package is copied, and not linked, as the compiler can name any type of a folder that is not in node_modules.
beforeAll(() => {
  ({ folder } = tempProject());
  const installed = join(folder, 'node_modules/foekit');
  mkdirSync(installed, { recursive: true });
  const filter = (path) => path.endsWith('.d.ts') || statSync(path).isDirectory();
  cpSync(inRoot('dist'), join(installed, 'dist'), { recursive: true, filter });
  cpSync(inRoot('package.json'), join(installed, 'package.json'));
  for (const name of readdirSync(inRoot('node_modules')).filter((each) => !each.startsWith('.')))
    symlinkSync(inRoot(`node_modules/${name}`), join(folder, 'node_modules', name), 'junction');

  const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
  const entries = Object.keys(exports).filter((path) => exports[path].types);
  const sources = {
    'exporter.ts': EXPORTER,
    ...Object.fromEntries(
      entries.map((path, i) => [`entry-${i}.ts`, `export * as entry from 'foekit${path.slice(1)}';`]),
    ),
    ...Object.fromEntries(programs.map(({ place, program }) => [`${place.replace(/\W/g, '-')}.ts`, program])),
  };
  for (const [name, text] of Object.entries({ ...sources, 'package.json': '{ "type": "module" }' }))
    writeFileSync(join(folder, name), text);
  files = Object.keys(sources).map((name) => join(folder, name));
});

test.each([
  ['bundler', 'esnext'],
  ['nodenext', 'nodenext'],
])("the manual's programs and the package's own types compile under %s resolution", (moduleResolution, module) => {
  const settings = { module, moduleResolution, target: 'es2022', strict: true, declaration: true, types: ['node'] };
  const { options } = ts.convertCompilerOptionsFromJson({ ...settings, typeRoots: ['node_modules/@types'] }, folder);
  // Excalibur's own declarations have imports with no extension, which `nodenext` cannot follow.
  const usesExcalibur = (file) => /from '(foekit\/)?excalibur'/.test(readFileSync(file, 'utf8'));
  const program = ts.createProgram(
    files.filter((file) => module !== 'nodenext' || !usesExcalibur(file)),
    options,
  );
  const ours = program.getSourceFiles().filter(({ fileName }) => join(fileName).startsWith(folder));
  const faults = [
    ...program.getOptionsDiagnostics(),
    ...ours.flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
      ...program.getDeclarationDiagnostics(file),
    ]),
  ];
  const host = { getCanonicalFileName: (name) => name, getCurrentDirectory: () => folder, getNewLine: () => '\n' };
  expect(ts.formatDiagnostics(faults, host)).toBe('');
  expect(ours.some(({ fileName }) => fileName.endsWith('foekit/dist/brain/kit.d.ts'))).toBe(true);
});
