import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { refuse } from '../core/index.js';
import { checkOutputs, withFileErrors } from './files.js';

/** Refuses a `--report` that could not be written, or that would replace anything but a page. */
export function checkReportFile(file: string | undefined, inputs: readonly (string | undefined)[]): void {
  if (file === undefined) return;
  if (/(^|[/\\])$/.test(file)) refuse('argument', '--report', 'give the name of a file, such as report.html.');
  checkOutputs([file], inputs);
  const existing = withFileErrors(file, () => statSync(file, { throwIfNoEntry: false }));
  // It may be a file that the scene imports, which is not among the inputs.
  if (existing?.isFile() && existing.size > 0 && !/\.html?$/i.test(file))
    refuse('argument', file, 'the report would replace it, and it is not a page. Give a name that ends in .html.');
  withFileErrors(file, () => {
    if (existing) accessSync(file, constants.W_OK);
    // A file is replaced by way of a new one beside it. The dot fails if its folder is a file.
    if (!existing || existing.isFile()) accessSync(`${dirname(file)}/.`, constants.W_OK);
  });
}
