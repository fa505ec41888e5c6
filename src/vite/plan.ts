// Works out which modules must run again after a save, and what the rest of the game imports from those.
import type { Binding, Update } from './client/messages.js';
import { analyseLoading, type Loading } from './side-effects.js';
import { EVERYTHING, findExport, type Import, type SourceModule } from './source-module.js';

/** A module in Vite's graph. These members are the same in every version of Vite. */
export interface GraphModule {
  readonly id: string | null;
  readonly url: string;
  readonly importers: ReadonlySet<GraphModule>;
  readonly importedModules: ReadonlySet<GraphModule>;
  lastHMRTimestamp: number;
}

/** The imports that are only data. */
const DATA = /\.json$|[?&]raw\b/;

/** Looks at the modules as they are at one moment. */
export class Planner {
  private readonly loadings = new Map<SourceModule, Loading>();

  constructor(private readonly sources: ReadonlyMap<string, SourceModule>) {}

  sourceOf({ id }: GraphModule): SourceModule | undefined {
    return this.sources.get(id ?? '');
  }

  /** What happens when a module loads, if the module is one of the user's source files. */
  loadingOf(module: GraphModule): Loading | undefined {
    const source = this.sourceOf(module);
    if (source && !this.loadings.has(source)) this.loadings.set(source, analyseLoading(source, this.sources));
    return source && this.loadings.get(source);
  }

  canRunAgain(module: GraphModule): boolean {
    const loading = this.loadingOf(module);
    return loading ? loading.sideEffect === undefined : DATA.test(module.id ?? '');
  }

  /**
   * Lists the modules through which an edit reaches a definition, up to those that make the definitions. The list is empty
   * if the edited module is no part of an enemy, or cannot run again.
   */
  modulesToRun(edited: GraphModule): GraphModule[] {
    const reached = new Set(this.canRunAgain(edited) ? [edited] : []);
    for (const { importers } of reached) for (const each of importers) if (this.canRunAgain(each)) reached.add(each);
    const needed = new Set([...reached].filter((each) => this.loadingOf(each)?.usesFoekit));
    for (const { importedModules } of needed)
      for (const each of importedModules) if (reached.has(each)) needed.add(each);
    // The game may import its enemies through a module that only passes them on.
    return needed.has(edited) ? [...reached].filter((each) => needed.has(each) || this.sourceOf(each)?.isIndex) : [];
  }

  /** Finds the bindings of some modules that hold state or that the other modules import, and all that those mention. */
  bindingsOf(modules: ReadonlySet<GraphModule>): Pick<Update, 'bindings' | 'used' | 'state'> {
    const table = new BindingTable(this.sources, new Set([...modules].map(({ id }) => id as string)));
    const used = new Set<number>();
    for (const module of modules) {
      for (const importer of [...module.importers].filter((each) => !modules.has(each))) {
        const source = this.sourceOf(importer);
        const isFromModule = ({ specifier }: Import): boolean => source?.resolved.get(specifier) === module.id;
        const names = source?.allImports.filter(isFromModule).map(({ name }) => name) ?? [];
        // An import() or a file of another language may use any export.
        for (const name of names.length > 0 ? names : [EVERYTHING])
          for (const index of table.indexesOfExport(module.id as string, name)) used.add(index);
        for (const [local, imported] of source?.imports ?? [])
          if (isFromModule(imported) && source?.changed.has(local))
            table.markAsState(module.id as string, imported.name);
      }
    }
    return { bindings: table.bindings, used: [...used], state: table.indexesOfState() };
  }
}

/** Numbers the declarations of the modules that run again. */
class BindingTable {
  readonly bindings: { -readonly [Key in keyof Binding]: Binding[Key] }[] = [];
  private readonly indexes = new Map<string, number>();

  constructor(
    private readonly sources: ReadonlyMap<string, SourceModule>,
    private readonly runAgain: ReadonlySet<string>,
  ) {}

  indexesOfExport(id: string, name: string, seen = new Set<string>()): number[] {
    const module = this.sources.get(id);
    if (!this.runAgain.has(id) || seen.has(`${id} ${name}`)) return [];
    seen.add(`${id} ${name}`);
    const follow = (from: SourceModule, imported: Import): number[] =>
      this.indexesOfExport(from.resolved.get(imported.specifier) ?? '', imported.name, seen);
    if (module && name === EVERYTHING)
      return [
        ...[...module.exports.keys()].flatMap((each) => this.indexesOfExport(id, each, seen)),
        ...module.reExported.flatMap((specifier) => follow(module, { specifier, name })),
      ];
    const found = module && findExport(module, name, this.sources);
    // This is a file of data, or an export that has been removed.
    if (!found) return [this.bindings.push({ module: id, name, references: [], isAlwaysChanged: true }) - 1];
    return 'import' in found ? follow(found.module, found.import) : this.indexesOfName(found.module, found.name);
  }

  /** The game changes this export, so the enemy's new version must not get a fresh copy of it. */
  markAsState(id: string, name: string): void {
    for (const index of this.indexesOfExport(id, name)) this.bindings[index].isAlwaysChanged = true;
  }

  indexesOfState(): number[] {
    return [...this.runAgain].flatMap((id) => {
      const module = this.sources.get(id);
      const names = module ? [...module.declarations.keys()].filter((name) => this.isChangedInPlay(module, name)) : [];
      return names.flatMap((name) => this.indexesOfName(module as SourceModule, name));
    });
  }

  private indexesOfName(module: SourceModule, name: string): number[] {
    const imported = module.imports.get(name);
    if (imported) return this.indexesOfExport(module.resolved.get(imported.specifier) ?? '', imported.name);
    const declaration = module.declarations.get(name);
    if (!declaration || !this.runAgain.has(module.id)) return [];
    const key = `${module.id} ${name}`;
    if (!this.indexes.has(key)) {
      const binding = {
        module: module.id,
        name,
        references: [] as number[],
        isAlwaysChanged: this.isChangedInPlay(module, name),
      };
      this.indexes.set(key, this.bindings.push(binding) - 1);
      binding.references = [...declaration.mentions].flatMap((each) => this.indexesOfName(module, each));
    }
    return [this.indexes.get(key) as number];
  }

  /** Whether a function of this module, or of one that runs again with it, changes a declaration's value. */
  private isChangedInPlay(module: SourceModule, name: string): boolean {
    const isChangedBy = (other: SourceModule | undefined): boolean =>
      [...(other?.changedLater ?? [])].some((local) => {
        const imported = other?.imports.get(local);
        const from = imported && this.sources.get(other?.resolved.get(imported.specifier) ?? '');
        const found = from && findExport(from, imported.name, this.sources);
        return found !== undefined && 'name' in found && found.module === module && found.name === name;
      });
    return module.changedLater.has(name) || [...this.runAgain].some((id) => isChangedBy(this.sources.get(id)));
  }
}
