// The `foekit/vite` entry point: a plug-in for Vite's development server. It runs in Node.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin, ResolvedConfig } from 'vite';
import { inArgument } from '../core/index.js';
import { parseSource } from '../source/index.js';
import { findGameFile, INSPECT_ENTRY, inspectEntry, wantsInspector, withoutModuleScripts } from './inspect-page.js';
import type { GraphModule } from './plan.js';
import { SourceModule } from './source-module.js';
import { CLIENT_ENTRY, CLIENT_FOLDER, transformModule } from './transform.js';
import { Updates } from './updates.js';

/** The options of the Vite plug-in. */
export interface PluginOptions {
  /**
   * The file whose default export is your connected game, from Vite's root. The address `/?inspect` then runs that game
   * under the inspector. By default it is `connect.ts` or `connect.js`, in the root or in `src`, if there is one.
   */
  readonly game?: string;
  /** Whether snapshots can reach your `#private` fields and top-level variables, as exact rewinds need. Default true. */
  readonly rewind?: boolean;
}

/** A plug-in, for the `plugins` of a Vite configuration. The type names nothing of Vite's, so it fits every version. */
export interface VitePlugin {
  /** The name by which Vite knows the plug-in. */
  readonly name: string;
}

const PLACE = 'foekit/vite';
const NO_GAME =
  '[foekit] ?inspect needs a connected game. Put it in connect.ts, or name its file in the plug-in\'s "game" option.';
const OWN_FOLDER = fileURLToPath(new URL('..', import.meta.url)).replaceAll('\\', '/');
const SOURCE_FILE = /^[^\0?]+\.[cm]?[jt]sx?$/;
const CLIENT_FILE = /^\/@foekit\/\w+\.js$/;
/** Vite reloads the page when it first meets a dependency, so those that an edit may come to import are named at once. */
const LIKELY_IMPORTS = ['', '/level', '/body', '/nav', '/world', '/bestiary', '/host', '/inspector'].map(
  (path) => `foekit${path}`,
);

/** Whether a module is one of the user's own source files. */
function isSource(id: string): boolean {
  return SOURCE_FILE.test(id) && !id.includes('/node_modules/') && !id.startsWith(OWN_FOLDER) && !CLIENT_FILE.test(id);
}

/**
 * Makes the Vite plug-in. In development it hot-reloads an edited enemy into the running game, and lets the inspector
 * rewind the game. It takes no part in a production build.
 *
 * @example
 * ```ts
 * import { foekit } from 'foekit/vite';
 *
 * export default { plugins: [foekit()] };
 * ```
 */
export function foekit(options: PluginOptions = {}): VitePlugin {
  inArgument.record(options, PLACE, ['game', 'rewind']);
  if (options.game !== undefined) inArgument.text(options.game, `${PLACE} › game`);
  const isRewindable = inArgument.flag(options.rewind ?? true, `${PLACE} › rewind`);
  const sources = new Map<string, SourceModule>();
  let config: ResolvedConfig;
  let updates: Updates;
  const gameFile = (): string | undefined => findGameFile(config.root, options.game);
  const handle = async (save: { modules: unknown; timestamp: number; read(): unknown }): Promise<[] | undefined> =>
    (await updates.handle(save.modules as GraphModule[], save.timestamp, save.read)) ? [] : undefined;

  const plugin: Plugin = {
    name: 'foekit',
    apply: 'serve',
    // The edits are made to the source as the user wrote it, before Vite compiles it.
    enforce: 'pre',

    config({ optimizeDeps }) {
      const isOptimised = OWN_FOLDER.includes('/node_modules/') && !optimizeDeps?.exclude?.includes('foekit');
      return isOptimised ? { optimizeDeps: { include: LIKELY_IMPORTS } } : undefined;
    },

    configResolved(resolved) {
      config = resolved;
      gameFile();
    },

    configureServer(server) {
      sources.clear();
      updates = new Updates(server, sources, isSource);
    },

    resolveId(specifier, importer) {
      if (CLIENT_FILE.test(specifier)) return specifier;
      if (importer === INSPECT_ENTRY) return this.resolve(specifier, gameFile(), { skipSelf: true });
      return importer && CLIENT_FILE.test(importer) && specifier.startsWith('./')
        ? CLIENT_FOLDER + specifier.slice(2)
        : undefined;
    },

    load(id) {
      if (id === INSPECT_ENTRY) return inspectEntry(config.root, gameFile() as string);
      if (!CLIENT_FILE.test(id)) return undefined;
      return readFileSync(new URL(`./client/${id.slice(CLIENT_FOLDER.length)}`, import.meta.url), 'utf8');
    },

    async transform(code, id, context) {
      if (context?.ssr || !isSource(id) || isUnderVitest(config)) return undefined;
      const program = parseSource(code, extname(id).replace(/^\.[cm]?/, ''));
      if (!program) {
        sources.delete(id);
        return undefined;
      }
      const module = new SourceModule(id, code, program);
      for (const specifier of new Set(module.allImports.map((each) => each.specifier))) {
        // An import that cannot be resolved is Vite's to report, unless it only names types.
        const found = /^foekit($|\/)/.test(specifier) ? null : await this.resolve(specifier, id).catch(() => null);
        if (found) module.resolved.set(specifier, found.id);
      }
      sources.set(id, module);
      return transformModule(module, isRewindable);
    },

    transformIndexHtml: {
      order: 'pre',
      handler(html, { originalUrl }) {
        const isInspected = wantsInspector(originalUrl) && gameFile() !== undefined;
        if (wantsInspector(originalUrl) && !isInspected) config.logger.warn(NO_GAME, { timestamp: true });
        // The client has a tag of its own, so that it also runs in a page whose game does not compile.
        const entries = isInspected ? [CLIENT_ENTRY, INSPECT_ENTRY] : [CLIENT_ENTRY];
        return {
          html: isInspected ? withoutModuleScripts(html) : html,
          tags: entries.map((src) => ({ tag: 'script', attrs: { type: 'module', src }, injectTo: 'head-prepend' })),
        };
      },
    },

    // Vite 5 calls this hook, and later versions call the next one in its place.
    handleHotUpdate: handle,
    hotUpdate(save) {
      return this.environment.name === 'client' && save.type !== 'delete' ? handle(save) : undefined;
    },
  };
  return plugin;
}

/** Vitest reads the same configuration, but it has no page to update. */
function isUnderVitest({ plugins }: ResolvedConfig): boolean {
  return plugins.some(({ name }) => name.startsWith('vitest'));
}

export default foekit;
