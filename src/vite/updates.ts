// Answers each save of a file. It either sends an update to the pages, or leaves the save to Vite.
import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { ErrorPayload, ViteDevServer } from 'vite';
import {
  ERROR_EVENT,
  FALLBACK_EVENT,
  type Fallback,
  type PageError,
  UPDATE_EVENT,
  type Update,
} from './client/messages.js';
import { type GraphModule, Planner } from './plan.js';
import type { SourceModule } from './source-module.js';

/** What serves modules to browsers. This is the server itself in Vite 5, and its client environment from Vite 6 on. */
interface BrowserModules {
  readonly moduleGraph: {
    getModuleById(id: string): GraphModule | undefined;
    invalidateModule(module: GraphModule): void;
  };
  transformRequest(url: string): Promise<unknown>;
  reloadModule(module: GraphModule): Promise<void>;
}

export class Updates {
  /** The modules that have been given a new address. A page that failed to run one tries again with the next update. */
  private readonly renewed = new Set<GraphModule>();
  /** The saved modules that have not been sent yet, because one of them does not compile. */
  private readonly unsent = new Set<GraphModule>();
  private lastSave: Promise<unknown> = Promise.resolve();

  /** @param sources The user's modules by id. The plug-in's transform keeps this up to date. */
  constructor(
    private readonly server: ViteDevServer,
    private readonly sources: Map<string, SourceModule>,
    private readonly isSource: (id: string) => boolean,
  ) {
    server.ws.on(FALLBACK_EVENT, (fallback: Fallback) => this.fallBack(fallback));
    server.ws.on('connection', () => this.forgetData());
    // Vite 5 tells no plug-in of a new file, which may be the one that a waiting save imports.
    if (!server.environments)
      server.watcher.on('add', () => {
        if (this.unsent.size > 0)
          this.handle([...this.unsent], Date.now(), () => {}).catch((error) => this.showCompileError(error));
      });
    server.ws.on(ERROR_EVENT, (error: PageError, page) => {
      this.log('error', error.message);
      page.send({ type: 'error', err: { ...error, plugin: 'foekit' } });
    });
  }

  /**
   * Returns whether the plug-in has dealt with a save.
   *
   * @param read Waits until an editor has finished writing the file.
   */
  handle(edited: readonly GraphModule[], timestamp: number, read: () => unknown): Promise<boolean> {
    const handled = this.lastSave.then(() => this.handleNow(edited, timestamp, read));
    this.lastSave = handled.catch(() => {});
    return handled;
  }

  private get browser(): BrowserModules {
    return (this.server.environments?.client ?? this.server) as unknown as BrowserModules;
  }

  private async handleNow(edited: readonly GraphModule[], timestamp: number, read: () => unknown): Promise<boolean> {
    const sourcesBefore = new Map(this.sources);
    const before = new Planner(sourcesBefore);
    // A module that has never compiled may be the reason why an earlier save is still waiting.
    const isAwaited = ({ id }: GraphModule): boolean =>
      this.unsent.size > 0 && this.isSource(id ?? '') && !sourcesBefore.has(id ?? '');
    if (edited.length === 0 || !edited.every((each) => before.modulesToRun(each).length > 0 || isAwaited(each)))
      return this.leaveToVite(edited, before);

    await read();
    for (const module of edited) this.unsent.add(module);
    try {
      for (const module of [...edited, ...this.unsent])
        if (module.importers.size > 0) await this.compile(module, new Set());
    } catch (error) {
      for (const [id, source] of sourcesBefore) this.sources.set(id, source);
      this.showCompileError(error);
      return true;
    }
    const saved = [...this.unsent].filter(({ importers }) => importers.size > 0);
    this.unsent.clear();

    const planner = new Planner(this.sources);
    // A new module runs for the first time, so it may do anything.
    const changed = saved.filter((each) => before.canRunAgain(each));
    const lists = changed.map((each) => planner.modulesToRun(each));
    if (changed.length === 0 || lists.some((list) => list.length === 0)) {
      for (const module of saved) if (!edited.includes(module)) await this.browser.reloadModule(module);
      return this.leaveToVite(edited, planner);
    }
    this.send(saved, lists.flat(), timestamp, planner);
    return true;
  }

  /** Has Vite compile a module and any new modules that it imports, which brings the graph and the sources up to date. */
  private async compile(module: GraphModule, seen: Set<GraphModule>): Promise<void> {
    seen.add(module);
    this.browser.moduleGraph.invalidateModule(module);
    await this.browser.transformRequest(module.url);
    for (const each of module.importedModules)
      if (!seen.has(each) && this.isSource(each.id ?? '') && !this.sources.has(each.id ?? ''))
        await this.compile(each, seen);
  }

  /**
   * Vite's own update would give a new address to every module that imports the edited one, up to the game's main file. A
   * module that loads later would then run those a second time. So only the modules that run again get one here.
   */
  private send(
    saved: readonly GraphModule[],
    toRun: readonly GraphModule[],
    timestamp: number,
    planner: Planner,
  ): void {
    const { renewed, server } = this;
    for (const module of toRun) {
      this.browser.moduleGraph.invalidateModule(module);
      module.lastHMRTimestamp = Math.max(timestamp, module.lastHMRTimestamp + 1);
      renewed.add(module);
    }
    for (const module of renewed)
      if (module.importers.size === 0 || !planner.canRunAgain(module)) renewed.delete(module);
    const base = server.config.base.replace(/\/$/, '');
    const modules = [...renewed]
      .filter((module) => planner.sourceOf(module))
      .map(({ id, url, lastHMRTimestamp }) => ({ id: id as string, url: `${base}${url}?t=${lastHMRTimestamp}` }));
    const edited = saved.map(({ id }) => id as string);
    const enemies = toRun.filter((module) => planner.loadingOf(module)?.usesFoekit).map(({ id }) => id as string);
    server.ws.send(UPDATE_EVENT, { edited, enemies, modules, ...planner.bindingsOf(renewed) } satisfies Update);
    this.log('info', `hot reload ${edited.map((id) => this.shortName(id)).join(', ')}`);
  }

  private leaveToVite(edited: readonly GraphModule[], planner: Planner): false {
    for (const module of edited) {
      const { usesFoekit, sideEffect } = planner.loadingOf(module) ?? {};
      if (!usesFoekit || !sideEffect) continue;
      const advice = 'To hot-reload an enemy, give it a file that only defines things.';
      this.log('info', `${this.shortName(module.id ?? '')} cannot run twice, as ${sideEffect}. ${advice}`);
    }
    return false;
  }

  private fallBack({ edited, binding: { module, name } }: Fallback): void {
    const what = `"${name.replace(/^export /, '')}" from ${this.shortName(module)}`;
    this.log(
      'info',
      `The game imports ${what}. That has changed or holds state, and only definitions can be hot-reloaded.`,
    );
    this.forgetData();
    for (const id of edited) {
      const saved = this.browser.moduleGraph.getModuleById(id);
      if (saved) void this.browser.reloadModule(saved);
    }
  }

  /**
   * A page cannot tell which version of a JSON file it has, so an edited one counts as changed in every later update. That
   * ends here, when the game has been loaded with the newest version.
   */
  private forgetData(): void {
    for (const module of this.renewed) if (!this.isSource(module.id ?? '')) this.renewed.delete(module);
  }

  private showCompileError(error: unknown): void {
    const { message, id, frame, plugin, loc } = error as ErrorPayload['err'];
    const plain = (text: string): string => stripVTControlCharacters(text);
    this.log('error', `${message}${frame ? `\n${frame}` : ''}`);
    const err = { message: plain(message), stack: '', id, frame: frame && plain(frame), plugin, loc };
    this.server.ws.send({ type: 'error', err });
  }

  private shortName(id: string): string {
    return relative(this.server.config.root, id);
  }

  private log(level: 'info' | 'error', message: string): void {
    this.server.config.logger[level](`[foekit] ${message}`, { timestamp: true });
  }
}
