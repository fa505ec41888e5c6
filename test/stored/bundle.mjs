import { build } from 'esbuild';
import { inRoot } from '../../scripts/tools.mjs';

/** The golden fights and the built library, as one script that any engine can run. It defines `golden`. */
export async function bundleGolden() {
  const { outputFiles } = await build({
    entryPoints: [inRoot('test/stored/golden.mjs')],
    bundle: true,
    globalName: 'golden',
    // Without the paths of the project's own, `foekit` is the build.
    tsconfigRaw: {},
    logLevel: 'error',
    write: false,
  });
  return outputFiles[0].text;
}
