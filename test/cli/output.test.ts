// What each command does when its standard output cannot be written.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COMMAND } from '../../scripts/tools.mjs';
import { labProject, lotteryScene } from '../support/lab-commands.js';
import { sized } from '../support/size.js';

/** Runs a line of the shell, in which `foekit` is the command. */
function shell({ folder }, line) {
  const script = `foekit() { "$0" "$COMMAND" "$@"; }; ${line}`;
  const options = { cwd: folder, env: { ...process.env, COMMAND }, encoding: 'utf8', timeout: 60_000 } as const;
  return spawnSync('bash', ['-c', script, process.execPath], options);
}

describe.skipIf(!existsSync('/dev/full'))('standard output', () => {
  test.each([
    '--help',
    'play --no-open --port 0',
    'dungeon --count 1000000',
    ...sized(
      [],
      [
        'init',
        'check duel --runs 0',
        'graph duel',
        'tunables duel --json',
        'playtest s.ts --fights 1 --bot idle --workers 1',
      ],
    ),
  ])('that is full makes "%s" print one line and exit 2', (line) => {
    const project = labProject();
    project.write('s.ts', lotteryScene());
    expect(shell(project, `foekit ${line} > /dev/full`)).toMatchObject({
      status: 2,
      stderr: 'error: standard output: the disk is full.\n',
    });
  });

  test("that fails during a fight's logging does not keep the command from writing its files", () => {
    const project = labProject();
    project.write('s.ts', lotteryScene('console.log(world.tick);'));
    expect(shell(project, 'foekit run s.ts --save save.json 1< /dev/null')).toMatchObject({
      status: 2,
      stderr: 'error: standard output: it cannot be written (EBADF).\n',
    });
    expect(JSON.parse(project.read('save.json')).format).toBe('foekit-save');
  });

  test('that takes only the start of the text is a failure', () => {
    expect(shell(labProject(), 'ulimit -f 1; foekit tunables duel --json > cut.json')).toMatchObject({
      status: 2,
      stderr: 'error: standard output: it cannot be written (EFBIG).\n',
    });
  });

  test('whose reader has gone is no failure, and an unwritable standard error keeps the exit status', () => {
    const project = labProject();
    const piped = shell(project, 'set -o pipefail; foekit dungeon --count 1000000 | head -n 1');
    expect(piped).toMatchObject({ status: 0, stderr: '' });
    expect(shell(project, 'foekit run nothing 2> /dev/full').status).toBe(2);
  });
});
