// Checks api/foekit.api.md against the built package. With --update, rewrites it.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { inRoot } from './tools.mjs';

const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
const scratch = inRoot('dist/api-report');

/** One module of all the entry points, so that a type that they share is reported once, and a name with two meanings shows. */
function writeWholePackage() {
  const lines = Object.entries(exports)
    .filter(([, entry]) => entry.types)
    .map(([path, entry]) => `export * as foekit${path.slice(1).replaceAll('/', '_')} from '../../${entry.default}';`);
  mkdirSync(scratch, { recursive: true });
  writeFileSync(`${scratch}/all.d.ts`, lines.join('\n'));
  return `${scratch}/all.d.ts`;
}

function extract(entry) {
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: inRoot('package.json'),
    configObject: {
      projectFolder: inRoot(''),
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: {
            strict: true,
            module: 'esnext',
            moduleResolution: 'bundler',
            skipLibCheck: true,
            target: 'es2022',
            types: [],
          },
          files: [entry],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: 'foekit',
        reportFolder: inRoot('api'),
        reportTempFolder: scratch,
        // Helper types cannot be imported, but their shapes are promises all the same.
        includeForgottenExports: true,
      },
    },
  });
  const result = Extractor.invoke(config, {
    localBuild: process.argv.includes('--update'),
    messageCallback: (message) => {
      message.handled = message.logLevel !== 'error';
    },
  });
  return { ...result, report: readFileSync(`${scratch}/foekit.api.md`, 'utf8') };
}

/** The first line of each declaration or member that has no doc comment. */
function undocumented(report) {
  return [...report.matchAll(/\(undocumented\)\n(?: *\/\/.*\n)* *(.*)/g)].map(([, line]) => line);
}

const { succeeded, apiReportChanged, report } = extract(writeWholePackage());
rmSync(scratch, { recursive: true });

const faults = undocumented(report).map((line) => `This is public, and needs a doc comment: ${line}`);
if (!succeeded)
  faults.push(
    apiReportChanged ? 'The API has changed. If you meant it: npm run api -- --update' : 'The report failed.',
  );
if (/[:<|,=] ?any\b/.test(report)) faults.push('The public API has an "any" in it.');

for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
else console.log('The API report is up to date.');
