// Snapshots of the variables at the top of a game's files, which the command's bundler makes reachable.
import { type OwnSnapshot, ownSnapshot } from '../../core/index.js';

type Values = Record<string, unknown>;
/** What the bundler adds to the end of each file. */
type Access = readonly [read: () => Values, write: (values: Values) => void];

class ModuleVariables {
  /** A snapshot reads the values through this object, so that it hashes them and its messages name them. */
  private readonly values: Values = {};

  constructor(private readonly access: Access) {}

  [ownSnapshot](): OwnSnapshot {
    const [read, write] = this.access;
    const values = read();
    return { restore: () => write(values), reaches: [Object.assign(this.values, values)], key: () => 0 };
  }
}

/** An object for each file that has such variables. Outside the command there are none. */
export function moduleVariables(): object[] {
  const files = Reflect.get(globalThis, Symbol.for('foekit.moduleVariables')) as readonly Access[] | undefined;
  return files?.map((access) => new ModuleVariables(access)) ?? [];
}
