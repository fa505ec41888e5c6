// Makes the definition of a tree or a utility selector, and its variants.
import { getOwn, inDefinition, mapValues, type RawConfig, refuse } from '../../core/index.js';
import type { KitDeclaration } from '../behaviour.js';
import { copyConfig, define, readVariant, variantDeclaration } from '../definition.js';
import { Program } from '../program.js';
import { TreeBehaviour } from './behaviour.js';
import { CHILDREN_KEYS, compileTree, innerPaths } from './compile.js';

export function defineTree(declared: KitDeclaration, source: object): object {
  const config = copyConfig(source as RawConfig);
  const program = Program.compile(declared, (context) => new TreeBehaviour(compileTree(config, context)));

  return define(program, (given) => {
    const place = `${declared.name} › variant`;
    const [changes, replace, add] = readVariant(given, place);
    const paths = innerPaths((program.behaviour as TreeBehaviour).tree.nodes);
    for (const path of Object.keys(replace)) inDefinition.known(path, place, 'node', paths);
    for (const name of Object.keys(add)) {
      if (paths.length === 0) refuse('definition', place, 'its outermost node has no children to add to.');
      if (paths.includes(name)) refuse('definition', place, `it already has a node "${name}". Use "replace".`);
    }
    return defineTree(variantDeclaration(declared, changes), applyTreeVariant(config, '', replace, add));
  });
}

export function defineUtility(declared: KitDeclaration, source: object): object {
  const config = inDefinition.record(source, declared.name);
  inDefinition.record(config.options, `${declared.name} › options`);
  return defineTree(declared, { ...config, loop: config.loop ?? true });
}

function applyTreeVariant(node: RawConfig, prefix: string, replace: RawConfig, add: RawConfig = {}): RawConfig {
  const key = CHILDREN_KEYS.find((each) => each in node);
  if (!key) return node;
  const children = mapValues(
    node[key] as RawConfig,
    (child, name) =>
      getOwn(replace, prefix + name) ?? applyTreeVariant(child as RawConfig, `${prefix}${name}.`, replace),
  );
  return { ...node, [key]: { ...add, ...children } };
}
