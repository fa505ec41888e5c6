// The edits that the plug-in makes to each of the user's modules, in development only.
import MagicString, { type SourceMap } from 'magic-string';
import { renamePrivateFields, spanOf, variableAccessors } from '../source/index.js';
import { DEFAULT_VARIABLE, isExpression, type SourceModule } from './source-module.js';

/** The address under which the files of the `client` folder are served. */
export const CLIENT_FOLDER = '/@foekit/';
export const CLIENT_ENTRY = `${CLIENT_FOLDER}index.js`;

/** Has a module tell the page what it declares. With `isRewindable`, it also lets snapshots reach the module's state. */
export function transformModule(module: SourceModule, isRewindable: boolean): { code: string; map: SourceMap } {
  const { source, program } = module;
  const text = new MagicString(source);
  if (isRewindable) renamePrivateFields(program, text);
  // A script that has no imports or exports may be loaded in a way that does not allow one.
  if (program.sourceType === 'module') reportDeclarations(module, text);
  if (isRewindable) text.append(variableAccessors(program));
  return {
    code: text.toString(),
    map: text.generateMap({ source: module.id, includeContent: true, hires: 'boundary' }),
  };
}

function reportDeclarations(module: SourceModule, text: MagicString): void {
  const { body } = module.program;
  const id = JSON.stringify(module.id);
  // This is the first import, so the client is there before any definition is made. No line changes its number.
  const header = `import * as __foekit from ${JSON.stringify(CLIENT_ENTRY)}; __foekit.beginModule(${id}); `;
  text.appendLeft(spanOf(body[0])[0], header);
  for (const statement of body) {
    if (statement.type !== 'ExportDefaultDeclaration' || !isExpression(statement.declaration)) continue;
    // A bare name may be that of a type, which cannot be assigned.
    const { declaration } = statement;
    if (declaration.type === 'Identifier' && !module.declarations.has(declaration.name)) continue;
    text.appendLeft(spanOf(declaration)[0], `${DEFAULT_VARIABLE} = `);
  }
  const declared = [...module.declarations].map(([name, declaration]) => {
    const { node, variable } = declaration;
    const isAlias = variable === DEFAULT_VARIABLE && node?.type === 'Identifier' && !module.declarations.has(node.name);
    const value = variable && !isAlias ? `, ${variable}` : '';
    return `${JSON.stringify(name)}: [${JSON.stringify(module.hashOf(declaration))}${value}]`;
  });
  text.append(`\n;var ${DEFAULT_VARIABLE}; __foekit.endModule(${id}, { ${declared.join(', ')} });`);
}
