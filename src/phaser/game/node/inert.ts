// Stand-ins for what Node does not have, which a game can call in any way without harm.
import { STATELESS } from '../unchanging.js';

/** It takes the place of whatever only WebGL or Web Audio has. Each of its members is itself, and so is what a call returns. */
export const INERT: object = new Proxy(function inert() {}.bind(undefined), {
  get: (_, key) =>
    key === Symbol.toPrimitive ? () => 0 : typeof key === 'symbol' || key === 'then' ? undefined : INERT,
  set: () => true,
  has: (_, key) => key === STATELESS,
  apply: () => INERT,
  construct: () => INERT,
});

const PROMISING = ['resume', 'suspend', 'close'];

/** Web Audio's context, for a game that makes its own sounds. */
export function SilentAudioContext(): object {
  const finish = async (): Promise<void> => {};
  return new Proxy(INERT, { get: (_, key) => (PROMISING.includes(key as string) ? finish : Reflect.get(INERT, key)) });
}
