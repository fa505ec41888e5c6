import { expect, test } from 'vitest';
import { labProject } from '../support/lab-commands.ts';

test('tunables lists names with their defaults and limits, and a far-off --set points to it', () => {
  const { foekit } = labProject();
  expect(foekit('tunables horde COUNT').stdout).toMatch(
    /^name +default +takes\ncount +2000 +whole numbers from 1 up to 10000\n$/,
  );
  expect(foekit('run duel --set zzzzzzzz=1').stderr).toContain('"foekit tunables <scene>" lists them all');
});
