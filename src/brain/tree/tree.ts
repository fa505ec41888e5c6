import { getOwn, inDefinition, mapValues, refuse, unknownName } from '../../core/index.js';
import type { BrainDefinition } from '../brain.js';
import type { Context } from '../context.js';
import { define } from '../definition.js';
import { Program } from '../program.js';
import type { Declared } from '../site.js';
import { copied, redeclared } from '../variant.js';
import { TreeBehaviour } from './behaviour.js';
import { CHILDREN_KEYS } from './compile.js';
import type { TreeVariantConfig } from './config.js';

type Config = Readonly<Record<string, unknown>>;

/** A behaviour tree's or a utility selector's definition. Its brains' `states` are the running nodes. */
export interface Tree<Body, Tuning, Memory, Events> extends BrainDefinition<Body, Tuning, Memory, Events, string> {
  /** Another tree, made of this one and some changes. */
  variant(
    changes: TreeVariantConfig<Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): Tree<Body, Tuning, Memory, Events>;
}

export function defineTree(declared: Declared, source: object): object {
  const config = copied(source as Config);
  const program = Program.compile(declared, (site) => new TreeBehaviour(config, site));

  const variant = (given: unknown): object => {
    const place = `${declared.name} › variant`;
    const changes = inDefinition.record(given, place, ['name', 'set', 'replace', 'add']);
    const [replace, add] = ['replace', 'add'].map((key) =>
      inDefinition.record(changes[key] ?? {}, `${place} › ${key}`),
    );
    const paths = [...(program.behaviour as TreeBehaviour).nodes.keys()].slice(1);
    for (const path of Object.keys(replace))
      if (!paths.includes(path)) refuse('definition', place, unknownName('node', path, paths));
    for (const name of Object.keys(add)) {
      if (paths.length === 0) refuse('definition', place, 'its outermost node has no children to add to.');
      if (paths.includes(name)) refuse('definition', place, `it already has a node "${name}". Use "replace".`);
    }
    return defineTree(redeclared(declared, changes), varied(config, '', replace, add));
  };
  return Object.freeze({ ...define(program), variant });
}

export function defineUtility(declared: Declared, source: object): object {
  const config = inDefinition.record(source, declared.name);
  inDefinition.record(config.options, `${declared.name} › options`);
  return defineTree(declared, { ...config, loop: config.loop ?? true });
}

function varied(node: Config, prefix: string, replace: Config, add: Config = {}): Config {
  const key = CHILDREN_KEYS.find((each) => each in node);
  if (!key) return node;
  const children = mapValues(
    node[key] as Config,
    (child, name) => getOwn(replace, prefix + name) ?? varied(child as Config, `${prefix}${name}.`, replace),
  );
  return { ...node, [key]: { ...add, ...children } };
}
