import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from '../support/command.js';
import { sized } from '../support/size.js';
import { blocks, textOf, transcriptOf } from './manual.js';

const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
const shellLines = blocks
  .filter(({ language }) => language === 'sh' || language === 'console')
  .flatMap(({ place, language, code }) =>
    code
      .replace(/ \\\n +/g, ' ')
      .split('\n')
      .filter((line) => language === 'sh' || line.startsWith('$ '))
      .map((line) => ({ place, line: line.replace(/^\$ |npx | +# .*/g, '') })),
  );

/** By command. */
let flags;

beforeAll(() => {
  const { foekit } = tempProject();
  const commands = foekit('--help').stdout.match(/(?<=^ {2})(?!help)[a-z]+/gm);
  const optionsOf = (command) =>
    foekit(`${command} --help`)
      .stdout.match(/^ {2}-.*?(?= {2}|$)/gm)
      .join(' ');
  flags = new Map(commands.map((command) => [command, flagsIn(optionsOf(command))]));
});

test('each command line in the manual uses a command and flags that exist', () => {
  const { scripts } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
  const isWrong = ({ line }) => {
    const script = /^npm run (?:-s )?(\S+)/.exec(line)?.[1];
    if (script) return !(script in scripts);
    const command = /^foekit (\w+)/.exec(line)?.[1];
    return command && !(flags.has(command) && flagsIn(line).every((flag) => flags.get(command).includes(flag)));
  };
  expect(shellLines.length).toBeGreaterThan(20);
  expect(shellLines.filter(isWrong)).toEqual([]);
});

test('the command reference has every command and flag', () => {
  const [common, ...sections] = textOf('docs/command.md').split(/^(?=#+ `)/m);
  const missing = [...flags].flatMap(([command, own]) => {
    const section = sections.find((text) => new RegExp(`^#+ \`${command}\\b`).test(text));
    const known = ['--help', ...flagsIn(common + section)];
    return section ? own.filter((flag) => !known.includes(flag)).map((flag) => `${command} ${flag}`) : [command];
  });
  expect(missing).toEqual([]);
});

const turns = blocks
  .filter(({ language }) => language === 'console')
  .flatMap((block) => transcriptOf(block).map((turn) => ({ ...block, ...turn })));
const quick = turns.filter(
  ({ page, line, output }) => page === 'docs/tutorial.md' && output.length > 0 && !line.startsWith('tune'),
);

test.each(sized(quick, turns))(
  '$place: "$line" prints what is shown',
  ({ program, line, output }) => {
    const { foekit, write } = tempProject();
    const file = /\S+\.ts\b/.exec(line)?.[0];
    if (file) write(file, program);
    const { status, stdout, stderr } = foekit(line);
    const printed = stdout.replace(/ +$/gm, '');
    // A line of "…" stands for any number of lines, and a "…" at the end of a line for the rest of it too.
    for (const passage of `${output.join('\n')}\n`.split('…\n')) expect(printed, stderr).toContain(passage);
    expect(status, stderr).toBe(output.some((shown) => /^(failed|missed|error)\b/.test(shown)) ? 1 : 0);
  },
  600_000,
);
