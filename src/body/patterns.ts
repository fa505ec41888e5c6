// The capability of firing bullet patterns, and the `during` value that uses it.
import type { During } from '../brain/index.js';
import { inDefinition } from '../core/index.js';

/** A body that fires bullet patterns, which it knows by name. */
export interface FiringPatterns {
  /** Begins a pattern. Its bullets take the name of the brain's `attack`. */
  firePattern(name: string): void;
  /** Stops a pattern from firing any more. Its bullets fly on. */
  stopPattern(name: string): void;
}

/** For a state's `during`: begins one of the body's bullet patterns, and stops it if the state ends first. */
export function pattern(name: string): During<{ readonly body: FiringPatterns }> {
  inDefinition.text(name, 'pattern › name');
  const exit = ({ body }: { readonly body: FiringPatterns }): void => body.stopPattern(name);
  // A hot reload compares exit hooks by name and source text, so the hook is named after its pattern.
  return { enter: ({ body }) => body.firePattern(name), exit: Object.defineProperty(exit, 'name', { value: name }) };
}
