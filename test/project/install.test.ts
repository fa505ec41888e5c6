// Installs the packed package beside the versions of other packages that games already have, and uses it there.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { programs } from '../docs/manual.js';
import { background, labProject, lotteryScene } from '../support/lab-commands.js';
import { writeScriptGame } from '../support/phaser-project.js';
import { freePort, startRedis, urlOf } from '../support/redis.js';
import { sized } from '../support/size.js';
import { packTarball } from '../support/tarball.js';

vi.setConfig({ testTimeout: 600_000 });

const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));

/** These projects have neither engine, and so cannot compile the adapters for them. */
const OTHER_ENGINES = /\/(excalibur|kaplay)\b/;

const SUPPORTED = [
  { phaser: '3.87.0', bullmq: '5.81.6', ioredis: '5.11.1', typescript: '4.9.5' },
  ...sized(
    [],
    [
      { phaser: '3.60.0', bullmq: '5.0.0', ioredis: '5.0.0', typescript: '5.0.4' },
      { phaser: '3.90.0', bullmq: '5.81.6', ioredis: '6.2.0', typescript: '5.4.5' },
      { phaser: '4.2.1', bullmq: '6.0.0', ioredis: '5.11.1', typescript: '5.9.3' },
    ],
  ),
];

/** A patroller on an Arcade sprite must walk, and must turn before the end of its floor. */
const ARCADE_PROGRAM = `import { patroller } from 'foekit/bestiary';
import { room, stage } from './headless.mjs';
const { add, until } = await stage(room(12, 4));
const { body } = add(patroller, 6, 4);
until(() => body.x < 3);
until(() => body.x > 6);
console.log(body.y);`;

let tarball;
beforeAll(() => {
  tarball = packTarball();
});

/** Makes a project that depends on `packages` and on foekit, and runs "npm install" in it. */
async function install(packages, ...flags) {
  const project = labProject();
  const run = (program, ...args) => background(program, args, project.folder);
  project.write('package.json', JSON.stringify({ dependencies: { ...packages, foekit: `file:${tarball}` } }));
  const { status, stderr } = await run('npm', 'install', '--prefer-offline', '--no-audit', ...flags).ended;
  expect(stderr).not.toContain('ERESOLVE');
  expect(status, stderr).toBe(0);
  const node = (line) => run(process.execPath, ...line.split(' '));
  cpSync(inRoot('test/phaser/headless.mjs'), join(project.folder, 'headless.mjs'));
  project.write('arcade.mjs', ARCADE_PROGRAM);
  project.write('s.ts', lotteryScene());
  writeScriptGame(project);
  vi.stubEnv('FOEKIT_PHASER', './node_modules/phaser/dist/phaser.js');
  return { ...project, node, foekit: (line) => node(`node_modules/foekit/dist/cli/main.js ${line}`) };
}

async function expectTypesToCompile({ write, node }) {
  const entries = Object.keys(exports).filter((path) => exports[path].types && !OTHER_ENGINES.test(path));
  write('entries.ts', entries.map((path, i) => `export * as entry${i} from 'foekit${path.slice(1)}';`).join('\n'));
  for (const [i, { program }] of programs.entries()) if (!OTHER_ENGINES.test(program)) write(`manual-${i}.ts`, program);
  const compile = async (files, options) => {
    const compilerOptions = { strict: true, noEmit: true, module: 'esnext', moduleResolution: 'node', types: [] };
    write('tsconfig.json', JSON.stringify({ include: [files], compilerOptions: { ...compilerOptions, ...options } }));
    const { stdout, stderr } = await node('node_modules/typescript/bin/tsc').ended;
    return (stdout + stderr).split('\n').filter(Boolean);
  };
  // Some versions of Phaser have errors in their own declarations.
  const faults = await compile('entries.ts', { target: 'es2015' });
  expect(faults.filter((line) => !/^(node_modules\/phaser\/| )/.test(line))).toEqual([]);
  if (sized(false, true))
    expect(await compile('manual-*.ts', { target: 'esnext', esModuleInterop: true, skipLibCheck: true })).toEqual([]);
}

async function expectQueueToWork(project) {
  const port = await freePort();
  await startRedis(project, port);
  const line = 'playtest s.ts --bot idle --fights 20 --json';
  const worker = project.foekit(`worker s.ts --workers 1 --redis ${urlOf(port)}`);
  const { stdout } = await project.foekit(line).ended;
  await worker.says('Taking fights');
  expect(await project.foekit(`${line} --redis ${urlOf(port)}`).ended).toEqual({ status: 0, stdout, stderr: '' });
}

test.each(SUPPORTED)(
  'it works beside Phaser $phaser, BullMQ $bullmq, ioredis $ioredis and TypeScript $typescript',
  async (packages) => {
    const project = await install(packages);
    await expectTypesToCompile(project);
    expect(await project.node('arcade.mjs').ended).toEqual({ status: 0, stdout: '4\n', stderr: '' });
    const fight = await project.foekit('run connect.js --bot average').ended;
    expect(fight).toMatchObject({ status: 0, stdout: expect.stringMatching(/outcome +won/) });
    await expectQueueToWork(project);
  },
);

test.each([
  { phaser: '4.0.0-rc.4', bullmq: '4.18.2', ioredis: '4.28.5' },
  { phaser: '3.55.2', ioredis: '5.0.0', excalibur: '0.29.3', kaplay: '4000.0.0-alpha.23' },
])('npm finds no conflict with %j', async (packages) => {
  await install(packages, '--package-lock-only');
});

test.runIf(sized(false, true))('beside packages that are too old, only what needs them fails', async () => {
  const { foekit, node } = await install({ phaser: '3.55.2', bullmq: '4.18.2', ioredis: '4.28.5' });
  const stderrOf = async (running) => (await running.ended).stderr;
  expect((await foekit('run s.ts').ended).status).toBe(0);
  expect(await stderrOf(node('arcade.mjs'))).toContain('it needs Phaser 3.60 or later, but this game has 3.55.2');
  expect(await stderrOf(foekit('run connect.js'))).toContain('it needs Phaser 3.60 or later');
  const queue = foekit(`worker s.ts --redis ${urlOf(await freePort())}`);
  expect(await stderrOf(queue)).toContain('it needs bullmq 5.0 or later, but 4.18.2 is installed');
});
