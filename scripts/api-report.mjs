// Checks api/*.api.md against the built package. With --update, rewrites them.
import { readFileSync } from 'node:fs';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { inRoot } from './tools.mjs';

const update = process.argv.includes('--update');
const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));

for (const [path, { types }] of Object.entries(exports).filter(([, entry]) => entry.types)) {
  const name = `foekit${path.slice(1).replace('/', '-')}`;
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: inRoot('package.json'),
    configObject: {
      projectFolder: inRoot(''),
      mainEntryPointFilePath: inRoot(types),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { strict: true, module: 'nodenext', target: 'es2022', types: [] },
          files: [inRoot(types)],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: inRoot('api'),
        reportTempFolder: inRoot('node_modules/.cache/api'),
        // Helper types cannot be imported, but their shapes are promises all the same.
        includeForgottenExports: true,
      },
    },
  });
  const { succeeded, apiReportChanged } = Extractor.invoke(config, {
    localBuild: update,
    messageCallback: (message) => {
      message.handled = message.logLevel !== 'error';
    },
  });
  const usesAny = /[:<|,=] ?any\b/.test(readFileSync(config.reportTempFolder.concat(`/${name}.api.md`), 'utf8'));
  if (usesAny) console.error(`${name}: the public API has an "any" in it.`);
  else if (!succeeded)
    console.error(
      `${name}: ${apiReportChanged ? 'the API has changed. If you meant it: npm run api -- --update' : 'the report failed.'}`,
    );
  else console.log(`${name}: the report is up to date.`);
  if (usesAny || !succeeded) process.exitCode = 1;
}
