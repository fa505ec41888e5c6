// Decides whether a module can safely run a second time. It follows all the code that runs as the module loads, into the
// functions of other modules too. Whatever it does not know to be harmless counts as a side effect.
import type { Node } from '@babel/types';
import { spanOf } from '../source/index.js';
import {
  changedBy,
  EVERYTHING,
  findExport,
  type Import,
  isFunction,
  isMember,
  localsOf,
  memberName,
  type SourceModule,
  unwrapped,
} from './source-module.js';

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** The entry points whose functions only make values. The others start games, or change a page. */
const DEFINING_ENTRY = /^foekit($|\/(level|body|nav|dungeon|formats|world|bestiary|scenes|physics)$)/;
/** The functions of the other entry points that only make values. */
const DEFINING_IMPORTS = words('foekit/phaser:animationClip');
/** A kit may be passed to a function, so its members are also known by their names alone. */
const DEFINING_NAMES = words(
  'machine goalSelector tree utility node state guard not all any sum between either variant',
);
/** The methods of foekit's values that start something. */
const STARTING_METHODS = words('spawn start restore playReplay');
const HARMLESS_GLOBALS =
  words(`Math Number String Boolean BigInt Symbol Array Object JSON RegExp Error Map Set WeakMap WeakSet URL
  parseInt parseFloat isNaN isFinite structuredClone Float32Array Float64Array Int8Array Int16Array Int32Array Uint8Array
  Uint16Array Uint32Array`);
/** The methods of lists and text that call their first argument. */
const CALLING_METHODS =
  words(`map flatMap filter forEach reduce reduceRight find findIndex findLast findLastIndex some every
  sort toSorted`);
/** The other methods of lists, maps, text and numbers that change nothing. */
const READING_METHODS =
  words(`at concat entries flat get has includes indexOf join keys lastIndexOf slice toReversed toSpliced
  values with charAt endsWith match padEnd padStart repeat replace replaceAll split startsWith substring test toFixed
  toLowerCase toString toUpperCase trim trimEnd trimStart describe`);
const PURE_COMMENT = /[@#]__PURE__\s*\*\/\s*$/;
const MAX_QUOTED_LENGTH = 40;
const MAX_ALIASES = 50;

/** The place in which a name is looked up. */
interface Scope {
  readonly module: SourceModule;
  readonly locals: ReturnType<typeof localsOf>;
  /** A module's own scope has no outer one. */
  readonly outer: Scope | undefined;
}

/** What is known of the value of an expression. */
type Value =
  | { readonly is: 'foekit' | 'harmless global' | 'unknown' }
  | { readonly is: 'namespace'; readonly module: SourceModule }
  | { readonly is: 'written out'; readonly node: Node; readonly scope: Scope };

const UNKNOWN: Value = { is: 'unknown' };

/** What happens when a module loads. */
export interface Loading {
  /** Why the module must not run twice, such as `line 4 runs "new Phaser.Game"`. It is undefined if the module can. */
  readonly sideEffect: string | undefined;
  /** Whether the module calls foekit to make something. */
  readonly usesFoekit: boolean;
}

export function analyseLoading(module: SourceModule, modules: ReadonlyMap<string, SourceModule>): Loading {
  const variable = [...module.reassigned].find(
    (name) => module.declarations.has(name) && module.changedLater.has(name),
  );
  const walker = new LoadingWalker(module, modules);
  walker.run(module.program, walker.scopeOf(module));
  const sideEffect = walker.sideEffect ?? (variable && `it keeps state in the variable "${variable}"`);
  return { sideEffect, usesFoekit: walker.usesFoekit };
}

class LoadingWalker {
  sideEffect: string | undefined;
  usesFoekit = false;
  private readonly called = new Set<Node>();
  private readonly scopes = new Map<SourceModule, Scope>();

  constructor(
    private readonly subject: SourceModule,
    private readonly modules: ReadonlyMap<string, SourceModule>,
  ) {}

  scopeOf(module: SourceModule): Scope {
    const scope = this.scopes.get(module) ?? {
      module,
      locals: new Map([...localsOf(module.program), ...module.declarations]),
      outer: undefined,
    };
    this.scopes.set(module, scope);
    return scope;
  }

  /** Follows code that runs now. A function that is only written down here does not run. */
  run(node: Node, scope: Scope): void {
    if (isFunction(node) || ('declare' in node && node.declare)) return;
    const target = changedBy(node);
    if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression')
      this.report(node, scope, 'declares a class');
    else if (target) {
      if (!this.isOwn(target, scope, node.type === 'CallExpression')) this.report(node, scope, 'changes', target);
    } else if (node.type === 'TaggedTemplateExpression') this.call(node, node.tag, [], scope);
    else if (node.type === 'ImportExpression' || node.type.startsWith('JSX')) this.report(node, scope, 'runs', node);
    else if ('callee' in node && 'arguments' in node) this.call(node, node.callee, node.arguments, scope);
    for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') this.run(child, scope);
  }

  private call(node: Node, given: Node, parameters: readonly Node[], scope: Scope): void {
    const [start] = spanOf(node);
    if (PURE_COMMENT.test(scope.module.source.slice(Math.max(start - 40, 0), start))) return;
    const callee = unwrapped(given);
    const name = callee.type === 'Identifier' ? callee.name : (memberName(callee) ?? '');
    const value = this.valueOf(callee, scope);
    const isMethod = isMember(callee);
    if (value.is === 'written out' && isFunction(value.node)) this.enter(value.node, value.scope);
    else if (isMethod && CALLING_METHODS.has(name)) {
      if (parameters[0]) this.call(parameters[0], parameters[0], [], scope);
    } else if (value.is === 'harmless global') {
      // `Array.from` calls its second argument.
      if (name === 'from' && parameters[1]) this.call(parameters[1], parameters[1], [], scope);
    } else if (DEFINING_NAMES.has(name) || (value.is === 'foekit' && !(isMethod && STARTING_METHODS.has(name))))
      this.usesFoekit = true;
    else if (!(isMethod && READING_METHODS.has(name))) this.report(node, scope, 'calls', callee);
  }

  private enter(owner: Node, outer: Scope): void {
    if (this.called.has(owner) || !isFunction(owner)) return;
    this.called.add(owner);
    const scope = { module: outer.module, locals: localsOf(owner), outer };
    for (const part of [...(owner.params as Node[]), owner.body]) this.run(part, scope);
  }

  /** Whether a change is to a variable, or to a new object, that belongs to this run of the module. */
  private isOwn(given: Node, scope: Scope, changesContents: boolean): boolean {
    const target = unwrapped(given);
    if (isMember(target)) return this.isOwn(target.object, scope, true);
    if (target.type !== 'Identifier') return isNewObject(target);
    const home = homeOf(target.name, scope);
    if (!home || (!home.outer && home.module !== this.subject)) return false;
    const { node, isPart } = home.locals.get(target.name) ?? {};
    return !changesContents || (node !== undefined && !isPart && isNewObject(unwrapped(node)));
  }

  private valueOf(given: Node, scope: Scope, depth = 0): Value {
    const node = unwrapped(given);
    if (depth > MAX_ALIASES) return UNKNOWN;
    if (node.type === 'Identifier') return this.valueOfName(node.name, scope, depth + 1);
    if (node.type === 'CallExpression')
      return this.valueOf(node.callee, scope, depth + 1).is === 'foekit' ? { is: 'foekit' } : UNKNOWN;
    if (!isMember(node)) return { is: 'written out', node, scope };
    const owner = this.valueOf(node.object, scope, depth + 1);
    const name = memberName(node) ?? '';
    if (owner.is === 'namespace') return this.valueOfExport(owner.module, name, depth + 1);
    if (owner.is !== 'written out') return owner;
    const members = owner.node.type === 'ObjectExpression' ? owner.node.properties : [];
    const member = members.find((each) => 'key' in each && each.key.type === 'Identifier' && each.key.name === name);
    return member
      ? this.valueOf(member.type === 'ObjectProperty' ? member.value : member, owner.scope, depth + 1)
      : UNKNOWN;
  }

  private valueOfName(name: string, scope: Scope, depth: number): Value {
    const home = homeOf(name, scope);
    const { node, isPart } = home?.locals.get(name) ?? {};
    if (home) {
      const value = node ? this.valueOf(node, home, depth) : UNKNOWN;
      return isPart && value.is !== 'foekit' && value.is !== 'harmless global' ? UNKNOWN : value;
    }
    const imported = scope.module.imports.get(name);
    if (imported) return this.valueOfImport(scope.module, imported, depth);
    return HARMLESS_GLOBALS.has(name) ? { is: 'harmless global' } : UNKNOWN;
  }

  private valueOfImport(importer: SourceModule, { specifier, name }: Import, depth: number): Value {
    if (DEFINING_ENTRY.test(specifier) || DEFINING_IMPORTS.has(`${specifier}:${name}`)) return { is: 'foekit' };
    const module = this.modules.get(importer.resolved.get(specifier) ?? '');
    if (!module) return UNKNOWN;
    return name === EVERYTHING ? { is: 'namespace', module } : this.valueOfExport(module, name, depth);
  }

  private valueOfExport(module: SourceModule, name: string, depth: number): Value {
    const found = findExport(module, name, this.modules);
    if (!found) return UNKNOWN;
    if ('import' in found) return this.valueOfImport(found.module, found.import, depth);
    return this.valueOfName(found.name, this.scopeOf(found.module), depth);
  }

  private report(node: Node, { module }: Scope, deed: string, quoted?: Node): void {
    const text = quoted && module.source.slice(...spanOf(quoted)).replace(/\s+/g, ' ');
    const quote = text ? ` "${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}"` : '';
    const file = module === this.subject ? '' : ` of ${module.id.split('/').at(-1)}`;
    this.sideEffect ??= `line ${node.loc?.start.line}${file} ${deed}${quote}`;
  }
}

function homeOf(name: string, scope: Scope | undefined): Scope | undefined {
  return !scope || scope.locals.has(name) ? scope : homeOf(name, scope.outer);
}

/** Whether an expression makes an object that nothing else holds yet. */
function isNewObject(node: Node): boolean {
  if (node.type !== 'CallExpression') return /^(Object|Array|New)Expression$/.test(node.type);
  if (node.callee.type === 'Identifier') return node.callee.name === 'Array';
  return /^(map|flatMap|filter|slice|concat|split|from|keys|values|entries|fromEntries|fill|sort)$/.test(
    memberName(node.callee) ?? '',
  );
}
