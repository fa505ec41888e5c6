// Reads what one of the user's modules imports, declares and exports.
import type { Identifier, Node, Program, Statement, StringLiteral } from '@babel/types';
import { hashOf } from '../core/index.js';
import { namesIn, spanOf, walkSyntax } from '../source/index.js';

/** The name that stands for all of a module's exports. */
export const EVERYTHING = '*';
/** The variable into which the plug-in copies a default export that has no name. */
export const DEFAULT_VARIABLE = '__foekitDefault';

/** The methods of lists, maps and sets that change their object. */
export const CHANGING_METHODS = new Set(
  'push pop shift unshift splice sort reverse fill set add delete clear'.split(' '),
);

/** One export of another module. */
export interface Import {
  readonly specifier: string;
  readonly name: string;
}

/** A declaration at the top of a module. */
export interface Declaration {
  /** The function, or the expression that gives the value. */
  readonly node: Node | undefined;
  /** Whether the value is only a part of `node`, as in `const { a } = b`. */
  readonly isPart: boolean;
  /** The variable through which the module's last line can read the value, if there is one. */
  readonly variable: string | undefined;
  /** The names of the module's imports and declarations that its text mentions. */
  readonly mentions: ReadonlySet<string>;
  readonly text: string;
}

export class SourceModule {
  /** By the name that each has in this module. */
  readonly imports = new Map<string, Import>();
  readonly declarations = new Map<string, Declaration>();
  /** Each export is a name in this module, or an export of another module. */
  readonly exports = new Map<string, string | Import>();
  /** The specifiers of `export * from`. */
  readonly reExported: string[] = [];
  /** The names that are given a new value anywhere in the module. */
  readonly reassigned = new Set<string>();
  /** The names whose value, or a part of it, is changed inside a function. */
  readonly changedLater = new Set<string>();
  /** The names whose value, or a part of it, is changed anywhere. */
  readonly changed = new Set<string>();
  /** Vite's id for each specifier, apart from those of foekit. */
  readonly resolved = new Map<string, string>();

  constructor(
    readonly id: string,
    readonly source: string,
    readonly program: Program,
  ) {
    for (const statement of program.body) this.readStatement(statement);
    walkSyntax(program, (node, parents) => {
      const target = changedBy(node);
      for (const name of target ? rootsOf(target) : []) {
        if (isDeclaredWithin(name, parents)) continue;
        this.changed.add(name);
        if (node.type !== 'CallExpression' && !isMember(unwrapped(target as Node))) this.reassigned.add(name);
        if (parents.some(isFunction)) this.changedLater.add(name);
        else this.extend(name, parents[1]);
      }
    });
  }

  /** Every export of another module that this one imports or passes on. */
  get allImports(): Import[] {
    const passedOn = [...this.exports.values()].filter((each) => typeof each === 'object');
    const whole = this.reExported.map((specifier) => ({ specifier, name: EVERYTHING }));
    return [...this.imports.values(), ...passedOn, ...whole];
  }

  /** Whether the module does nothing but pass on the exports of others. */
  get isIndex(): boolean {
    return this.declarations.size === 0;
  }

  /** The hash covers what the mentioned names import too, as that decides what the text means. */
  hashOf({ text, mentions }: Declaration): string {
    return hashOf([text, [...mentions].flatMap((name) => Object.values(this.imports.get(name) ?? {}))]);
  }

  private readStatement(statement: Statement): void {
    if (statement.type === 'ImportDeclaration') {
      for (const each of statement.importKind === 'type' ? [] : statement.specifiers) {
        if (each.type === 'ImportSpecifier' && each.importKind === 'type') continue;
        const whole = each.type === 'ImportDefaultSpecifier' ? 'default' : EVERYTHING;
        const name = each.type === 'ImportSpecifier' ? nameOf(each.imported) : whole;
        this.imports.set(each.local.name, { specifier: statement.source.value, name });
      }
    } else if (statement.type === 'ExportAllDeclaration') this.reExported.push(statement.source.value);
    else if (statement.type === 'ExportDefaultDeclaration') {
      const { declaration } = statement;
      const [name] = this.readDeclaration(declaration);
      if (name === undefined)
        this.declare('default', declaration, declaration, isExpression(declaration) ? DEFAULT_VARIABLE : undefined);
      this.exports.set('default', name ?? 'default');
    } else if (statement.type === 'ExportNamedDeclaration') {
      for (const name of statement.declaration ? this.readDeclaration(statement.declaration) : [])
        this.exports.set(name, name);
      for (const each of statement.specifiers) {
        const exported = nameOf(each.exported);
        const name = each.type === 'ExportSpecifier' ? nameOf(each.local) : EVERYTHING;
        if (statement.source) this.exports.set(exported, { specifier: statement.source.value, name });
        else if (exported === name) this.exports.set(name, name);
        else {
          // An edit may give the same export another value, so the export counts as a declaration of its own.
          const local = each.type === 'ExportSpecifier' ? each.local : each;
          this.declare(`export ${exported}`, local, local, this.declarations.get(name)?.variable);
          this.exports.set(exported, `export ${exported}`);
        }
      }
    } else this.readDeclaration(statement);
  }

  /** Returns the names that a statement declares. Those of types are included, although they have no declaration here. */
  private readDeclaration(node: Node): string[] {
    const exists = !('declare' in node && node.declare);
    if (node.type === 'VariableDeclaration')
      return node.declarations.flatMap((each) => {
        const names = namesIn(each.id);
        for (const name of exists ? names : [])
          this.declare(name, each.init ?? undefined, each, name, each.id.type !== 'Identifier');
        return names;
      });
    if (isExpression(node) || !('id' in node) || node.id?.type !== 'Identifier') return [];
    const { name } = node.id;
    const isValue = ['FunctionDeclaration', 'ClassDeclaration', 'TSEnumDeclaration', 'TSModuleDeclaration'].includes(
      node.type,
    );
    if (exists && isValue) this.declare(name, node, node, undefined);
    return [name];
  }

  private declare(
    name: string,
    node: Node | undefined,
    whole: Node,
    variable: string | undefined,
    isPart = false,
  ): void {
    this.declarations.set(name, { node, isPart, variable, mentions: new Set(), text: '' });
    this.extend(name, whole);
  }

  /** Counts some code as a part of a declaration. A later statement is one if it changes the value, as `table.set(…)` does. */
  private extend(name: string, code: Node): void {
    const declaration = this.declarations.get(name);
    if (!declaration) return;
    const mentions = new Set(declaration.mentions);
    walkSyntax(code, (each, parents) => {
      if (each.type === 'Identifier' && each.name !== name && !isPropertyName(each, parents.at(-1)))
        mentions.add(each.name);
    });
    const text = declaration.text + this.source.slice(...spanOf(code)).replaceAll('\r', '');
    this.declarations.set(name, { ...declaration, mentions, text });
  }
}

function nameOf(name: Identifier | StringLiteral): string {
  return name.type === 'Identifier' ? name.name : name.value;
}

function isPropertyName(name: Node, parent: Node | undefined): boolean {
  if (!parent || !('computed' in parent) || parent.computed) return false;
  return ('property' in parent && parent.property === name) || ('key' in parent && parent.key === name);
}

export function isExpression({ type }: Node): boolean {
  return !/Declaration$|^TSDeclare/.test(type);
}

export function isFunction(node: Node): node is Extract<Node, { params: unknown; body: Node }> {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/.test(
    node.type,
  );
}

export function isMember(node: Node): node is Extract<Node, { type: 'MemberExpression' | 'OptionalMemberExpression' }> {
  return node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
}

/** The name after the dot, in an expression such as `a.b`. */
export function memberName(node: Node): string | undefined {
  return isMember(node) && !node.computed && node.property.type === 'Identifier' ? node.property.name : undefined;
}

/** An expression without its brackets, its `await` and what TypeScript says of its type. */
export function unwrapped(node: Node): Node {
  if (node.type === 'AwaitExpression') return unwrapped(node.argument);
  const isWrapper = /^(Parenthesized|TS(As|Satisfies|NonNull|Instantiation))Expression$|^TSTypeAssertion$/.test(
    node.type,
  );
  return isWrapper ? unwrapped((node as { expression: Node }).expression) : node;
}

/** What a node writes to or changes, if anything. */
export function changedBy(node: Node): Node | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete'))
    return node.argument;
  if (node.type !== 'CallExpression' || !isMember(node.callee)) return undefined;
  const [{ object }, method = ''] = [node.callee, memberName(node.callee)];
  const isOfObject = object.type === 'Identifier' && object.name === 'Object';
  if (isOfObject) return /^(assign|define|setPrototypeOf)/.test(method) ? node.arguments[0] : undefined;
  return CHANGING_METHODS.has(method) ? object : undefined;
}

/** The variables at the start of a target, such as `a` in `a.b[c]`. */
function rootsOf(target: Node): string[] {
  const node = unwrapped(target);
  return isMember(node) ? rootsOf(node.object) : namesIn(node);
}

/** Finds the parameters and variables of a function, at any depth. A parameter has no node. */
export function localsOf(owner: Node): Map<string, Pick<Declaration, 'node' | 'isPart'>> {
  const locals = new Map<string, Pick<Declaration, 'node' | 'isPart'>>();
  for (const name of isFunction(owner) ? (owner.params as Node[]).flatMap(namesIn) : [])
    locals.set(name, { node: undefined, isPart: false });
  walkSyntax(owner, (node, parents) => {
    if (node === owner || parents.slice(1).some(isFunction)) return;
    if (node.type === 'FunctionDeclaration' && node.id) locals.set(node.id.name, { node, isPart: false });
    if (node.type !== 'VariableDeclarator') return;
    for (const name of namesIn(node.id))
      locals.set(name, { node: node.init ?? undefined, isPart: node.id.type !== 'Identifier' });
  });
  return locals;
}

const localNames = new WeakMap<Node, ReadonlyMap<string, unknown>>();

function isDeclaredWithin(name: string, parents: readonly Node[]): boolean {
  return parents.filter(isFunction).some((owner) => {
    if (!localNames.has(owner)) localNames.set(owner, localsOf(owner));
    return localNames.get(owner)?.has(name);
  });
}

/** Follows an export through any modules that pass it on, to the module that declares it. */
export function findExport(
  module: SourceModule,
  name: string,
  modules: ReadonlyMap<string, SourceModule>,
  seen = new Set<string>(),
): { module: SourceModule; name: string } | { module: SourceModule; import: Import } | undefined {
  const key = `${module.id} ${name}`;
  if (seen.has(key)) return undefined;
  seen.add(key);
  const follow = (imported: Import): ReturnType<typeof findExport> => {
    const other = modules.get(module.resolved.get(imported.specifier) ?? '');
    return other && imported.name !== EVERYTHING
      ? findExport(other, imported.name, modules, seen)
      : { module, import: imported };
  };
  const own = module.exports.get(name);
  const imported = typeof own === 'string' ? module.imports.get(own) : own;
  if (imported) return follow(imported);
  if (typeof own === 'string') return { module, name: own };
  const found = module.reExported.flatMap((specifier) => follow({ specifier, name }) ?? []);
  return found.find((each) => 'name' in each) ?? found[0];
}
