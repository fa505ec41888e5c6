// The plug-in's part in the page. The game's copy of foekit finds it on `globalThis`, so it imports nothing of foekit
// until the first edit.
import type { Development, Losses, Reloaders } from '../../core/index.js';
import { ERROR_EVENT, FALLBACK_EVENT, type Fallback, type PageError, UPDATE_EVENT, type Update } from './messages.js';
import { type Declared, Modules } from './modules.js';
import { Versions } from './versions.js';

interface Hot {
  on(event: string, listener: (update: Update) => void): void;
  send(event: string, data: Fallback | PageError): void;
}

type Reload = Parameters<Development['follow']>[1];

const hot = (import.meta as unknown as { hot?: Hot }).hot;
const versions = new Versions(showError);
const modules = new Modules(versions);

// The brains, hosts, worlds and timelines that are followed. The game decides how long each of them lives.
const followed = new Set<WeakRef<object>>();
const reloads = new WeakMap<object, Reload | undefined>();
const collected = new FinalizationRegistry<WeakRef<object>>((reference) => followed.delete(reference));
/** These are loaded with the first edit. Until then there is nothing to reload. */
let reloaders: Reloaders | undefined;

const development: Development = {
  define: (make, input) => versions.define(make, input),
  latest: (definition) => versions.latest(definition),
  laterVersions: (definition) => versions.laterVersions(definition),
  follow(running, reload) {
    if (!reloads.has(running)) {
      const reference = new WeakRef(running);
      followed.add(reference);
      collected.register(running, reference);
    }
    reloads.set(running, reload);
  },
  unfollow(running) {
    if (reloads.has(running)) reloads.set(running, undefined);
  },
  reloadAll,
  scheduleReload: undefined,
};
Reflect.set(globalThis, Symbol.for('foekit.development'), development);

/** The plug-in has each of the user's modules call this first. */
export function beginModule(id: string): void {
  modules.begin(id);
}

/** The plug-in has each of the user's modules call this last. */
export function endModule(id: string, declared: Declared): void {
  modules.end(id, declared);
}

function showError(error: unknown, id?: string): void {
  console.error(error);
  const { message = String(error), stack = '' } = Object(error) as Partial<Error>;
  hot?.send(ERROR_EVENT, { message, stack, id });
}

function showLosses(losses: Losses): void {
  for (const loss of new Set(losses)) console.warn(`[foekit] ${loss}`);
}

/** Returns what was lost by the reloads that finish at once. One that fails does not keep the others from being made. */
function reloadAll(): Losses {
  if (!reloaders) return [];
  const losses: string[] = [];
  for (const reference of [...followed]) {
    try {
      const result = reloads.get(reference.deref() as object)?.(reloaders) ?? [];
      if (result instanceof Promise) result.then(showLosses, showError);
      else losses.push(...result);
    } catch (error) {
      showError(error);
    }
  }
  showLosses(losses);
  return [...new Set(losses)];
}

/** Runs the new versions of the modules, and returns whether they all came to their ends. */
async function runAgain(changed: Update['modules']): Promise<boolean> {
  const unfinished = new Set(modules.unfinished.keys());
  modules.isUpdating = true;
  try {
    // Vite would add a query to an address that begins with a slash, and the module would then run twice.
    for (const { url } of changed) await import(/* @vite-ignore */ new URL(url, import.meta.url).href);
    return true;
  } catch (error) {
    const failed = [...modules.unfinished.keys()].filter((id) => !unfinished.has(id));
    for (const id of failed) modules.unfinished.delete(id);
    showError(error, failed.at(-1));
    return false;
  } finally {
    modules.isUpdating = false;
  }
}

async function takeUpdate(update: Update): Promise<void> {
  const changed = update.modules.filter(({ id }) => modules.isRunning(id));
  const hasEnemy = update.enemies.some((id) => modules.isRunning(id));
  // If the page could not load the enemy in the first place, there is no fight to keep.
  if (!hasEnemy || update.modules.some(({ id }) => modules.unfinished.has(id))) return globalThis.location.reload?.();
  for (const overlay of globalThis.document?.querySelectorAll('vite-error-overlay') ?? [])
    (overlay as Element & { close(): void }).close();
  if (!(await runAgain(changed))) return;

  const pairs = modules.pairDefinitions();
  const stale = modules.findStaleImport(update, pairs);
  if (stale) return hot?.send(FALLBACK_EVENT, { edited: update.edited, binding: stale });
  reloaders ??= { ...(await import('foekit')), ...(await import('foekit/host')) } as unknown as Reloaders;
  const reload = (): Losses => {
    const resets = modules.describeResets(update, pairs);
    showLosses(resets);
    modules.accept();
    versions.replace(pairs);
    return [...resets, ...reloadAll()];
  };
  await (development.scheduleReload ? development.scheduleReload(reload) : reload());
  console.debug('[foekit] The enemies were reloaded.');
}

// Updates are taken one at a time, in the order of the saves.
let lastUpdate = Promise.resolve();
hot?.on(UPDATE_EVENT, (update) => {
  lastUpdate = lastUpdate.then(() => takeUpdate(update)).catch(showError);
});
