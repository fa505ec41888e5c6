// Compares the declarations of a release with those of a built package.
//
// The compiler does most of the work. The release's declarations are compiled beside the package's, followed by one
// assignment for each export. Assignment accepts some breaking changes, and members.mjs looks for those.
import { join } from 'node:path';
import ts from 'typescript';
import { lostMembers } from './members.mjs';

const OPTIONS = {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'],
  types: [],
  skipLibCheck: true,
};

/**
 * Lists the ways in which the types of the package in `folder` could break a program that was written for a release.
 *
 * `declarations` is the release's api.d.ts, which has one namespace for each entry point. `roles` says how programs use
 * the exported types, as described in roles.mjs.
 */
export function brokenTypes(declarations, folder, roles) {
  const released = parse(withStrictMembers(declarations));
  const exports = exportsIn(released);
  const checks = exports.flatMap((each) => checksOf(each, roles));
  const head = `${withSharedTypes(released, exports, roles)}\n`;
  const { program, source } = compile(join(folder, 'release.mts'), head + checks.map(({ code }) => code).join('\n'));
  const checker = program.getTypeChecker();

  const firstLine = source.getLineAndCharacterOfPosition(head.length).line;
  const checkAt = (position) => checks[source.getLineAndCharacterOfPosition(position).line - firstLine];
  const faults = [];
  for (const { start, messageText } of program.getSemanticDiagnostics(source)) {
    // An error above the checks follows from a change that one of the checks reports.
    if (start >= head.length)
      faults.push(`${checkAt(start).label}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
  }

  const findLost = lostMembers(checker);
  for (const statement of source.statements) {
    if (!ts.isFunctionDeclaration(statement) || statement.getStart() < head.length) continue;
    const [before, after] = statement.parameters.map(({ type }) => checker.getTypeFromTypeNode(type));
    if (after) faults.push(...findLost(before, after, checkAt(statement.getStart()).label));
  }
  return faults;
}

function parse(text) {
  return ts.createSourceFile('api.d.ts', text, ts.ScriptTarget.Latest, true);
}

const parsedFiles = new Map();

/** Compiles text as if it were a file of the package, where it can import the package by name. */
function compile(file, text) {
  const host = ts.createCompilerHost(OPTIONS);
  const { getSourceFile } = host;
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.getSourceFile = (path, options) => {
    if (join(path) === file) return ts.createSourceFile(path, text, options);
    if (!parsedFiles.has(path)) parsedFiles.set(path, getSourceFile(path, options));
    return parsedFiles.get(path);
  };
  const program = ts.createProgram([file], OPTIONS, host);
  return { program, source: program.getSourceFile(file) };
}

/**
 * Rewrites each method as a property, because the compiler lets a method's parameters be narrowed. Also drops the
 * members that programs cannot name, which would never match between two copies: private ones, and those under a symbol.
 */
function withStrictMembers(text) {
  const { factory } = ts;
  const isHidden = (member) =>
    (member.name && (ts.isComputedPropertyName(member.name) || ts.isPrivateIdentifier(member.name))) ||
    ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private;
  const isMethod = (node) => ts.isMethodSignature(node) || ts.isMethodDeclaration(node);

  function asProperty(method) {
    const overloads = method.parent.members.filter((other) => isMethod(other) && other.name.text === method.name.text);
    if (overloads[0] !== method) return undefined;
    const calls = overloads.map(({ typeParameters, parameters, type }) =>
      factory.createCallSignature(typeParameters, parameters, type),
    );
    const parts = [method.modifiers, method.name, method.questionToken, factory.createTypeLiteralNode(calls)];
    return ts.isMethodSignature(method)
      ? factory.createPropertySignature(...parts)
      : factory.createPropertyDeclaration(...parts);
  }

  const rewrite = (context) =>
    function visit(node) {
      if ((ts.isTypeElement(node) || ts.isClassElement(node)) && isHidden(node)) return undefined;
      const next = isMethod(node) ? asProperty(node) : node;
      return next && ts.visitEachChild(next, visit, context);
    };
  return ts.createPrinter().printFile(ts.transform(parse(text), [rewrite]).transformed[0]);
}

const isType = (node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);

/** Lists each export with its entry point. A name that is both a type and a value is listed twice. */
function exportsIn(released) {
  const nameOf = (node) => (ts.isVariableStatement(node) ? node.declarationList.declarations[0] : node).name?.text;
  return released.statements.filter(ts.isModuleDeclaration).flatMap((namespace) => {
    const entry = namespace.name.text.replaceAll('_', '/');
    return namespace.body.statements[0].exportClause.elements.flatMap(({ name, propertyName = name }) => {
      const local = propertyName.text;
      const nodes = released.statements.filter((node) => nameOf(node) === local && !ts.isModuleDeclaration(node));
      const base = { name: name.text, local, label: `${entry} ${name.text}`, today: `import('${entry}').${name.text}` };
      const types = nodes.filter(isType).map((node) => ({ ...base, node }));
      return nodes.every(isType) ? types : [...types, base];
    });
  });
}

const angled = (list) => (list.length > 0 ? `<${list.join(', ')}>` : '');
const parametersOf = (node) => angled((node.typeParameters ?? []).map((each) => each.getText()));
const argumentsOf = (node) => angled((node.typeParameters ?? []).map((each) => each.name.text));
const isShared = ({ name, node }, { received, growing }) => node && [...received, ...growing].includes(name);

/**
 * A program that gets a World from foekit and hands it back holds today's World, and not the release's. So wherever the
 * release mentions such a type, it is made to mean today's. The release's own version is kept under another name.
 */
function withSharedTypes(released, exports, roles) {
  const shared = new Map(exports.filter((each) => isShared(each, roles)).map((each) => [each.node, each]));
  const texts = released.statements.map((node) => {
    if (!shared.has(node)) return node.getText();
    const { local, today } = shared.get(node);
    const renamed = node.getText().replace(new RegExp(`\\b${local}\\b`), `Released${local}`);
    return `${renamed}\ntype ${local}${parametersOf(node)} = ${today}${argumentsOf(node)};`;
  });
  return texts.join('\n');
}

/** The lines that compile only if an export is compatible. A function with two parameters also has its members compared. */
function checksOf(exported, roles) {
  const { name, local, label, today, node } = exported;
  let count = 0;
  const line = (rest) => ({ label, code: `function check_${label.replace(/\W/g, '_')}_${!node}_${count++}${rest}` });
  if (!node) return [line(`(before: typeof ${local}, after: typeof ${today}) { before = after; }`)];

  const old = isShared(exported, roles) ? `Released${local}` : local;
  const isReceived = roles.received.includes(name);
  const assignment = isReceived ? 'before = after' : 'after = before';
  const compare = (parameters, given) =>
    line(`${parameters}(before: ${old}${given}, after: ${today}${given}) { ${assignment}; }`);
  const checks = [compare(parametersOf(node), argumentsOf(node))];

  // A program may leave out the type arguments that have defaults.
  const required = { typeParameters: node.typeParameters?.filter((each) => !each.default) };
  if (required.typeParameters?.length !== node.typeParameters?.length)
    checks.push(compare(parametersOf(required), argumentsOf(required)));

  // A method that programs implement must not be called with more than it was promised.
  const methods = isReceived ? [] : (node.members ?? []).filter(({ type }) => type?.members?.[0]?.parameters);
  for (const { name: key } of methods) {
    const of = (type) => `NonNullable<${type}${argumentsOf(node)}['${key.text}']>`;
    const call = `(...given: Parameters<${of(today)}>) => unknown`;
    checks.push(line(`${parametersOf(node)}(method: ${of(old)}): ${call} { return method; }`));
  }
  return checks;
}
