// What the plug-in and the page tell each other over Vite's socket.

export const UPDATE_EVENT = 'foekit:update';
export const FALLBACK_EVENT = 'foekit:fallback';
export const ERROR_EVENT = 'foekit:error';

/** A declaration at the top of a module that runs again. */
export interface Binding {
  /** Vite's id of the module. */
  readonly module: string;
  readonly name: string;
  /** The indexes, in `Update.bindings`, of the bindings that the declaration mentions. */
  readonly references: readonly number[];
  /** Whether the binding has no counterpart to compare with, or holds state that a second run would split in two. */
  readonly isAlwaysChanged: boolean;
}

/** Asks a page to run some modules again, and to move its enemies to the definitions that those modules make. */
export interface Update {
  /** The ids of the modules that were saved. */
  readonly edited: readonly string[];
  /** The ids of the modules whose definitions this save reaches. */
  readonly enemies: readonly string[];
  /** The source files that this save or an earlier one has given a new address. A page runs each address only once. */
  readonly modules: readonly { readonly id: string; readonly url: string }[];
  readonly bindings: readonly Binding[];
  /** The indexes of the bindings that the game's own modules import, and so still hold in their old versions. */
  readonly used: readonly number[];
  /** The indexes of the bindings whose values are changed in play. A new run gives them their first values again. */
  readonly state: readonly number[];
}

/** A page cannot take an update, because the game imports a binding that has changed and is not a definition. */
export interface Fallback {
  readonly edited: readonly string[];
  readonly binding: Pick<Binding, 'module' | 'name'>;
}

/** An error that a page met as it took an update. */
export interface PageError {
  readonly message: string;
  readonly stack: string;
  /** The id of the module that threw as it ran, if one did. */
  readonly id: string | undefined;
}
