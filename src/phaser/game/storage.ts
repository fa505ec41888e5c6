// Gives each fight a localStorage and a sessionStorage of its own, which begin empty and rewind with the fight.
import { runningEnvironment } from '../../game/internal.js';

const NAMES = ['localStorage', 'sessionStorage'] as const;
type Name = (typeof NAMES)[number];
type Stores = Record<Name, Map<string, string>>;

const storesOfFights = new WeakMap<object, Stores>();
/** A page with no storage of its own uses these outside a fight, as when a game's module is being imported. */
const storesOutsideFights = newStores();
let isInstalled = false;

function newStores(): Stores {
  return { localStorage: new Map(), sessionStorage: new Map() };
}

function currentStores(): Stores | undefined {
  const environment = runningEnvironment();
  return environment && storesOfFights.get(environment);
}

/** Makes the storage of the fight that is starting. Returns the object that holds its items, for snapshots. */
export function openStorage(): object {
  installStorage(true);
  const stores = newStores();
  storesOfFights.set(runningEnvironment() as object, stores);
  return stores;
}

/** Replaces the two globals. If `pageHasStorage` is true, code outside a fight still gets the page's own storage. */
export function installStorage(pageHasStorage: boolean): void {
  if (isInstalled) return;
  isInstalled = true;
  for (const name of NAMES) {
    const pageGetter = pageHasStorage ? Object.getOwnPropertyDescriptor(globalThis, name)?.get : undefined;
    const storage = storageOf(() => (currentStores() ?? storesOutsideFights)[name]);
    const get = (): Storage => (pageGetter && !currentStores() ? pageGetter.call(globalThis) : storage);
    Object.defineProperty(globalThis, name, { get, configurable: true });
  }
}

/**
 * Makes a `Storage` on top of a map. An item can also be read and written as a property, as in `localStorage.best = 3`.
 */
function storageOf(items: () => Map<string, string>): Storage {
  const methods = {
    getItem: (key: unknown) => items().get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown) => void items().set(String(key), String(value)),
    removeItem: (key: unknown) => void items().delete(String(key)),
    clear: () => items().clear(),
    key: (index: number) => [...items().keys()][index] ?? null,
    get length(): number {
      return items().size;
    },
  };
  return new Proxy({} as Storage, {
    get: (_, key) => (key in methods ? Reflect.get(methods, key) : items().get(key as string)),
    set: (_, key, value) => Boolean(items().set(String(key), String(value))),
    has: (_, key) => key in methods || items().has(key as string),
    deleteProperty: (_, key) => items().delete(String(key)) || true,
    ownKeys: () => [...items().keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items().has(key as string)
        ? { value: items().get(key as string), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
}
