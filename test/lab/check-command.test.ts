import { rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { tempProject } from '../support/command.js';
import { sized } from '../support/size.ts';

const project = tempProject();
afterAll(() => rmSync(project.folder, { recursive: true }));

test('a warning fails only with --strict', () => {
  const lenient = project.foekit('check duel --runs 0');
  expect({ status: lenient.status, stdout: lenient.stdout }).toEqual({
    status: 0,
    stdout: expect.stringContaining('warning huntress › throwSilk'),
  });
  expect(project.foekit('check duel --runs 0 --strict').status).toBe(1);
  expect(project.foekit('check duel --runs 0 --strict --ignore no-telegraph').status).toBe(0);
  expect(project.foekit('check duel --runs=-1').status).toBe(2);
});

test('the scene from init is sound, and a hook that throws in it is an error with its file and line', () => {
  project.foekit('init');
  expect(project.json('check my-boss.ts --strict')).toMatchObject({ ok: true, findings: [], runs: 12 });

  project.edit('my-boss.ts', 'body.move(body.hero.x - body.x, -24)', 'body.mount.move(0, -24)');
  const line = project.read('my-boss.ts').split('body.mount')[0].split('\n').length;
  const { status, stdout } = project.foekit('check my-boss.ts --runs 3 --json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { rule: 'hook-threw', where: 'warden › stomp', at: expect.stringContaining(`my-boss.ts:${line}:`) },
  ]);
});

test('graph prints the tuned diagram and nothing else', () => {
  project.write('noisy.ts', "export { duel as default } from 'foekit/scenes';\nconsole.log('hello');");
  const { status, stdout } = project.foekit('graph noisy.ts --kind barb --set barb.shakeTime=2');
  expect({ status, stdout }).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^stateDiagram-v2\n {2}state "barb".*after 2 s\n$/s),
  });
  expect(project.foekit('graph duel --kind brab')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"barb"'),
  });
});

test('the hunt passes, with all its trees, options and goals seen to run', () => {
  expect(project.json(`check hunt --strict --runs ${sized(6, 12)}`)).toMatchObject({ ok: true, findings: [] });
});
