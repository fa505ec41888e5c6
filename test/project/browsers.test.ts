// Holds the code that runs in a browser to the oldest browsers that docs/installing.md names. It looks up each built-in
// function and property that the source uses in MDN's compatibility data.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { relative } from 'node:path';
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { sized } from '../support/size.js';

const { api, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');

const [, chrome, firefox, safari] = /Chrome and Edge (\d+), Firefox (\d+) and Safari ([\d.]+\d)/.exec(
  readFileSync(inRoot('docs/installing.md'), 'utf8'),
);
const OLDEST = { chrome, firefox, safari };

const { options, fileNames } = ts.parseJsonConfigFileContent(
  JSON.parse(readFileSync(inRoot('tsconfig.json'), 'utf8')),
  ts.sys,
  inRoot(''),
);
const files = fileNames.filter((file) =>
  /^src\/(?!cli\/|source\/|vite\/(?!client\/)|phaser\/game\/node\/)/.test(pathOf(file)),
);

function pathOf(file) {
  return relative(inRoot(''), file).replaceAll('\\', '/');
}

/** MDN's entry for what a name refers to, if that is a part of JavaScript or of the browser. */
function featureOf(name, program) {
  const checker = program.getTypeChecker();
  const declaration = checker
    .getSymbolAtLocation(name)
    ?.declarations?.find((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  if (!declaration) return undefined;
  const owner = declaration.parent.name?.text?.replace(/^Readonly|Constructor$/, '');
  if (!owner) return javascript.builtins[name.text] ?? api[name.text] ?? api.Window[name.text];
  // TypeScript declares some members in a mixin, which MDN lists under the type that has the mixin.
  const holder = name.parent.expression && checker.getTypeAtLocation(name.parent.expression).symbol?.name;
  const typedArray = /\dArray$/.test(owner) ? 'TypedArray' : undefined;
  return [owner, typedArray, holder].map((type) => (javascript.builtins[type] ?? api[type])?.[name.text]).find(Boolean);
}

function browsersThatLack({ __compat }) {
  return Object.keys(OLDEST).filter((browser) =>
    [__compat.support[browser]]
      .flat()
      .every(({ version_added: added }) => !(Number.parseFloat(String(added).replace('≤', '')) <= OLDEST[browser])),
  );
}

// This has the compiler work out the types of the whole library, which is slow.
const longTest = test.runIf(sized(false, true));

longTest('the oldest browsers have every built-in function and property that the library uses', () => {
  const program = ts.createProgram(files, options);
  const used = new Set();
  const faults = [];
  for (const file of files) {
    const visit = (node) => {
      const feature = ts.isIdentifier(node) && featureOf(node, program);
      const lacking = feature?.__compat ? browsersThatLack(feature) : [];
      if (feature) used.add(node.text);
      if (lacking.length > 0) faults.push(`${pathOf(file)} uses ${node.text}, which is missing in ${lacking}`);
      if (!ts.isTypeNode(node)) ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(file));
  }
  expect(faults).toEqual([]);
  expect([...used]).toEqual(expect.arrayContaining(['toSorted', 'hasOwn', 'ResizeObserver', 'adoptedStyleSheets']));
});

test("the oldest browsers understand the built library's syntax and regular expressions", () => {
  const target = Object.entries(OLDEST).map((entry) => entry.join(''));
  // These browsers have `\p{…}`. esbuild says otherwise because they lack the properties of later Unicode versions.
  const supported = { 'regexp-unicode-property-escapes': true };
  const needRewriting = files
    .map((file) => pathOf(file).replace(/^src(.*)\.tsx?$/, 'dist$1.js'))
    .filter((file) => {
      const code = readFileSync(inRoot(file), 'utf8');
      return transformSync(code, { target, supported }).code !== transformSync(code).code;
    });
  expect(needRewriting).toEqual([]);
});
