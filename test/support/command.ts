import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND } from '../../scripts/tools.mjs';

/** An empty folder that lasts until the tests end, and the built command run in it. */
export function tempProject() {
  const folder = mkdtempSync(join(process.env.FOEKIT_SCRATCH, 'project '));
  const foekit = (line) =>
    spawnSync(process.execPath, [COMMAND, ...line.split(' ')], {
      cwd: folder,
      // Node reads them as it starts, and these runs connect to nothing.
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
      encoding: 'utf8',
      timeout: 120_000,
      killSignal: 'SIGKILL',
    });
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const write = (file, text) => writeFileSync(join(folder, file), text);
  return {
    folder,
    foekit,
    read,
    write,
    edit(file, from, to) {
      if (!read(file).includes(from)) throw new Error(`${file} has no "${from}"`);
      write(file, read(file).replace(from, to));
    },
    json(line) {
      const { status, stdout, stderr } = foekit(`${line} --json`);
      if (status !== 0) throw new Error(`foekit ${line}: ${stderr || stdout}`);
      return JSON.parse(stdout);
    },
  };
}
