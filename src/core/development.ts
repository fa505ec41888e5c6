// How the library reaches `foekit/vite`. That plug-in puts one object on `globalThis` in development, and the object
// keeps every list that hot reload needs. Without the plug-in, the library keeps no list of definitions or brains.

/** What a reload could not keep, as sentences. */
export type Losses = readonly string[];

/** The functions of these names in `foekit` and `foekit/host`. The plug-in loads them, so that a game need not ship them. */
export interface Reloaders {
  reloadBrain(brain: object, definition: unknown): Losses;
  reloadFoes(foes: object, kinds: unknown): Losses;
}

/** What the plug-in does for the library. A definition is a brain's definition, a kind or a scene. */
export interface Development {
  /** Calls `make`, and remembers how, so that the result can be made again when a definition in `input` is edited. */
  define<Input, Definition extends object>(make: (input: Input) => Definition, input: Input): Definition;
  /** The newest version of a definition. Any other value is returned as it is. */
  latest<Definition>(definition: Definition): Definition;
  /** Every version of a definition that has come after it, with the newest last. */
  laterVersions<Definition extends object>(definition: Definition): Definition[];
  /** Calls `reload` after each edit, for as long as the game holds `running`. It replaces an earlier such function. */
  follow(running: object, reload: (reloaders: Reloaders) => Losses | Promise<Losses>): void;
  unfollow(running: object): void;
  /** Brings everything that is followed up to date now, as after a rewind to before an edit. */
  reloadAll(): void;
  /** The inspector sets this while it runs a game, so that it can choose the moment at which an edit is applied. */
  scheduleReload: ((reload: () => Losses) => Promise<void>) | undefined;
}

const DEVELOPMENT = Symbol.for('foekit.development');

export function development(): Development | undefined {
  return (globalThis as { [DEVELOPMENT]?: Development })[DEVELOPMENT];
}

export function latestVersion<Definition>(definition: Definition): Definition {
  return development()?.latest(definition) ?? definition;
}

/** Makes a definition from a user's options. */
export function makeDefinition<Input, Definition extends object>(
  make: (input: Input) => Definition,
  input: Input,
): Definition {
  return development()?.define(make, input) ?? make(input);
}

/** Makes a variant, which follows the edits of its original. `make` builds a variant of this version of the original. */
export function makeVariant(original: object, changes: unknown, make: (changes: unknown) => object): object {
  type Original = { variant(changes: unknown): object };
  return makeDefinition(
    ([base, given]) => (base === original ? make(given) : (base as Original).variant(given)),
    [original, changes],
  );
}
