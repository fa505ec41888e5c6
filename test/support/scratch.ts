import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Both runners' global set-up. It gives the run one folder for all its temporary projects, and removes it at the end. */
export default function setUp() {
  const folder = mkdtempSync(join(realpathSync(tmpdir()), 'foekit tests '));
  process.env.FOEKIT_SCRATCH = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
