// Holds today's build to the record of each release. CONTRIBUTING.md describes the two promises.
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { COMMAND, inRoot } from '../../scripts/tools.mjs';
import { tempProject } from '../support/command.js';
import { brokenRuns, observeRuns } from './command.mjs';
import { brokenExports, brokenFiles, checksumsIn, observeExports, observePrograms, setUpProject } from './package.mjs';
import { ROLES } from './roles.mjs';
import { brokenTypes } from './types.mjs';

describe.each(readdirSync(inRoot('test/fixtures/releases')))('release %s', (version) => {
  const folder = inRoot(`test/fixtures/releases/${version}`);
  const record = JSON.parse(readFileSync(`${folder}/record.json`, 'utf8'));
  const declarations = readFileSync(`${folder}/api.d.ts`, 'utf8');
  let project;
  beforeAll(() => {
    project = tempProject().folder;
    setUpProject(project, inRoot(''), folder);
  });

  test('no type or member is removed or narrowed', () => {
    expect(brokenTypes(declarations, inRoot(''), ROLES)).toEqual([]);
  });

  test('the comparison of types reaches every interface', () => {
    // If the release had had one more optional member in each interface, all of those would be reported as gone.
    const names = [];
    const promised = declarations.replace(/^(declare interface (\w+).*)\}$/gm, (_, start, name) => {
      names.push(name);
      return `${start} extraOf${name}?: 1; }`;
    });
    const faults = brokenTypes(promised, inRoot(''), ROLES).join('\n');
    expect(names).toContain('World');
    expect(names.filter((name) => !faults.includes(`.extraOf${name} is gone.`))).toEqual([]);
  });

  test('every entry point still exports its values', () => {
    expect(brokenExports(record.exports, observeExports(project))).toEqual([]);
  });

  test('its command lines end as they did, with the same JSON fields and routes', { timeout: 300_000 }, async () => {
    expect(brokenRuns(record.runs, await observeRuns(COMMAND, Object.keys(record.runs), project))).toEqual([]);
  });

  test('its programs compile unchanged, and print what they did', () => {
    expect(observePrograms(project)).toEqual(record.programs);
  });

  test('none of its fixtures is edited or removed', () => {
    expect(brokenFiles(record.fixtures, checksumsIn(inRoot('test/fixtures')))).toEqual([]);
  });
});
