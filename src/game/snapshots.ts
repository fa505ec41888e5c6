// Automatic snapshots. They record the fields of every object that can be reached, and later write them back into the
// same objects, so that closures and listeners stay valid.
import { type Hasher, type OwnSnapshot, ownSnapshot, refuse } from '../core/index.js';

/** The limit on the objects in one snapshot. */
const MAX_OBJECTS = 200_000;
/** The limit on fields, list items and elements of typed arrays, counted together. */
const MAX_VALUES = 20_000_000;

type FieldKey = string | symbol;
type ObjectFields = Record<FieldKey, unknown>;

/** What an object holds besides its fields. */
type ContentsKind = 'nothing' | 'items' | 'entries' | 'members' | 'bytes' | 'time';

/** What is known about one object, from one snapshot to the next. */
interface Tracked {
  readonly object: object;
  readonly contents: ContentsKind;
  readonly handling: 'copied' | 'ignored' | 'own';
  /** Whether the object is a copied array, and not an instance of a subclass of Array. */
  readonly isPlainList: boolean;
  /** The last copy that was taken or written back. A snapshot shares it if the object has not changed since. */
  latest: ObjectCopy | undefined;
  /** The number of the last walk that reached the object. */
  walk: number;
}

/** One object at one moment. */
interface ObjectCopy {
  readonly tracked: Tracked;
  /** The enumerable keys, in their order. */
  readonly listed: readonly string[];
  /**
   * The keys of all data properties, enumerable or not. This is the same array as `listed` when the keys are the same.
   */
  readonly keys: readonly FieldKey[];
  readonly values: readonly unknown[];
  readonly contents: ArrayLike<unknown>;
  /** The objects that this object refers to. */
  readonly children: readonly Tracked[];
  readonly own?: OwnSnapshot;
}

/** Every reachable object at one moment, in the order in which they were reached. */
export type GraphSnapshot = readonly ObjectCopy[];

/** A message shows this many steps of a path at most. */
const MAX_PATH_STEPS = 12;
/** The command's bundler renames `#x` to a key such as `#x$3fa9c1`. */
const RENAMED_PRIVATE = /^(#.+)\$\w+$/;
const NONE: readonly never[] = [];
const FUNCTION_KEYS: readonly FieldKey[] = ['length', 'name', 'prototype', 'arguments', 'caller'];

/** Takes and restores snapshots of all the objects that can be reached from some roots. */
export class ObjectGraph {
  private readonly known = new WeakMap<object, Tracked>();
  private walks = 0;

  /** `place` names the roots in error messages. */
  constructor(
    private readonly roots: readonly object[],
    private readonly isIgnored: (object: object) => boolean,
    private readonly place: string,
  ) {}

  take(): GraphSnapshot {
    const walk = ++this.walks;
    const copies: ObjectCopy[] = [];
    const queue = [this.track(this.roots)];
    queue[0].walk = walk;
    let values = 0;
    for (const tracked of queue) {
      const { latest } = tracked;
      const length = tracked.contents === 'nothing' ? 0 : lengthOf(tracked);
      if (values + length > MAX_VALUES) this.refuseSize(copies, queue, MAX_VALUES, tracked);
      const copy = latest && isUnchanged(latest) ? latest : this.copy(tracked);
      copies.push(copy);
      values += copy.values.length + length;
      for (const child of copy.children) {
        if (child.walk === walk) continue;
        child.walk = walk;
        queue.push(child);
      }
      if (queue.length > MAX_OBJECTS) this.refuseSize(copies, queue, MAX_OBJECTS);
    }
    return copies;
  }

  restore(snapshot: GraphSnapshot): void {
    for (const copy of snapshot) {
      if (copy.own) copy.own.restore();
      else if (copy.tracked.handling === 'copied' && !isUnchanged(copy)) writeBack(copy);
      copy.tracked.latest = copy;
    }
  }

  private track(object: object): Tracked {
    let tracked = this.known.get(object);
    if (!tracked) {
      const isIgnored = isHostObject(object) || (object !== this.roots && this.isIgnored(object));
      const handling = isIgnored ? 'ignored' : ownSnapshot in object ? 'own' : 'copied';
      const contents = handling === 'copied' ? contentsKind(object) : 'nothing';
      const isPlainList = contents === 'items' && object.constructor === Array;
      tracked = { object, contents, handling, isPlainList, latest: undefined, walk: 0 };
      this.known.set(object, tracked);
    }
    return tracked;
  }

  private copy(tracked: Tracked): ObjectCopy {
    const { object, latest } = tracked;
    const children: Tracked[] = [];
    if (tracked.handling === 'own') {
      const own = (object as { [ownSnapshot](): OwnSnapshot | undefined })[ownSnapshot]();
      this.collect(own?.reaches ?? NONE, children);
      return { tracked, listed: NONE, keys: NONE, values: NONE, contents: NONE, children, own };
    }
    const now = listedKeys(tracked);
    const isSameShape = latest !== undefined && areSame(latest.listed, now);
    const listed = isSameShape ? latest.listed : now;
    const keys = isSameShape ? latest.keys : dataKeys(tracked, listed);
    const values = valuesOf(object, listed, keys);
    const contents = contentsOf(tracked);
    this.collect(values, children);
    if (tracked.contents !== 'bytes') this.collect(contents, children);
    tracked.latest = { tracked, listed, keys, values, contents, children, own: undefined };
    return tracked.latest;
  }

  private collect(values: ArrayLike<unknown>, children: Tracked[]): void {
    // A huge list is cut short once it has more objects than the limit, which the walk then refuses.
    const distinct = values.length > MAX_OBJECTS ? new Set<Tracked>() : undefined;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (typeof value === 'object' ? value === null : typeof value !== 'function' || !this.hasState(value)) continue;
      const child = this.track(value as object);
      if (child.handling === 'ignored') continue;
      children.push(child);
      if (distinct && distinct.add(child).size > MAX_OBJECTS) return;
    }
  }

  /**
   * Whether a function has fields to copy. Most have none, but a class may have static fields, and those that were
   * #private are not enumerable.
   */
  private hasState(value: object): boolean {
    if (this.roots.includes(value) || Object.keys(value).length > 0) return true;
    return 'prototype' in value && Object.getOwnPropertyNames(value).some((key) => key.startsWith('#'));
  }

  private refuseSize(copies: GraphSnapshot, reached: readonly Tracked[], limit: number, culprit?: Tracked): never {
    const tree = new PathTree(copies);
    const path = tree.pathTo(culprit ?? tree.heaviest(reached));
    const what = limit === MAX_OBJECTS ? 'objects' : 'values';
    return refuse(
      'definition',
      this.place,
      `a snapshot would hold more than the limit of ${limit.toLocaleString('en')} ${what}. ` +
        `${culprit ? 'The limit is passed at' : 'Most of them are reached through'} ${path}. ` +
        'If that never changes, list it in "ignore". Otherwise give the game its own "snapshot" and "rewind".',
    );
  }
}

/** The global object and the page's nodes lead to everything, and are no part of a game's state. */
function isHostObject(object: object): boolean {
  const host = object as { window?: unknown; nodeType?: unknown };
  if (object === globalThis || ('window' in object && host.window === object)) return true;
  return 'cloneNode' in object && typeof host.nodeType === 'number';
}

function contentsKind(object: object): ContentsKind {
  if (Array.isArray(object)) return 'items';
  if (object instanceof Map) return 'entries';
  if (object instanceof Set) return 'members';
  if (ArrayBuffer.isView(object) || object instanceof ArrayBuffer) return 'bytes';
  return object instanceof globalThis.Date ? 'time' : 'nothing';
}

function lengthOf({ object, contents }: Tracked): number {
  if (contents === 'items') return (object as unknown[]).length;
  if (contents === 'bytes') return (object as Uint8Array).length ?? (object as ArrayBuffer).byteLength;
  return contents === 'entries' || contents === 'members' ? (object as Set<unknown>).size : 0;
}

function bytesOf(object: object): Uint8Array {
  return ArrayBuffer.isView(object)
    ? new Uint8Array(object.buffer, object.byteOffset, object.byteLength)
    : new Uint8Array(object as ArrayBuffer);
}

function contentsOf({ object, contents }: Tracked): ArrayLike<unknown> {
  switch (contents) {
    case 'nothing':
      return NONE;
    case 'items':
      return copyOfItems(object as unknown[]);
    case 'entries':
      return entriesOf(object as Map<unknown, unknown>);
    case 'members':
      return [...(object as Set<unknown>)];
    case 'bytes':
      return bytesOf(object).slice();
    case 'time':
      return [(object as globalThis.Date).getTime()];
  }
}

/** Each key, followed by its value. */
function entriesOf(map: Map<unknown, unknown>): unknown[] {
  const entries: unknown[] = [];
  for (const [key, value] of map) entries.push(key, value);
  return entries;
}

/** `slice` is avoided for a subclass of Array, because it would call the subclass's constructor. */
function copyOfItems(items: unknown[]): unknown[] {
  return items.constructor === Array ? items.slice() : Array.from(items);
}

/**
 * An object's enumerable keys. The indexes of an array are left out, because listing them is slow. For a plain array,
 * all keys are left out.
 */
function listedKeys({ object, contents, isPlainList }: Tracked): readonly string[] {
  if (contents === 'bytes' || isPlainList) return NONE;
  const keys = Object.keys(object);
  return contents === 'items' ? keys.filter((key) => !/^\d+$/.test(key)) : keys;
}

/** Getters and setters are left out, as they only give access to state that is kept elsewhere. */
function dataKeys({ object, contents }: Tracked, listed: readonly string[]): readonly FieldKey[] {
  if (contents === 'bytes' || contents === 'items') return listed;
  const keys = Reflect.ownKeys(object).filter(
    (key) =>
      'value' in (Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor) &&
      !(typeof object === 'function' && FUNCTION_KEYS.includes(key)),
  );
  return areSame(keys, listed) ? listed : keys;
}

function valuesOf(object: object, listed: readonly string[], keys: readonly FieldKey[]): readonly unknown[] {
  if (keys.length === 0) return NONE;
  return keys === listed && !Array.isArray(object)
    ? Object.values(object)
    : keys.map((key) => (object as ObjectFields)[key]);
}

function areSame(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

function areSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/**
 * Snapshots and rewinds spend nearly all their time here. Each kind of list has a loop of its own, which V8 then
 * compiles for that kind alone.
 */
function isUnchanged(copy: ObjectCopy): boolean {
  const { object, handling, contents, isPlainList } = copy.tracked;
  if (isPlainList) return hasSameItems(object as unknown[], copy.contents);
  if (handling === 'own') return false;
  if (contents === 'nothing') return hasSameKeys(Object.keys(object), copy.listed) && hasSameValues(object, copy);
  if (contents === 'bytes') return areSameBytes(copy.contents as Uint8Array, bytesOf(object));
  if (!hasSameKeys(listedKeys(copy.tracked), copy.listed) || !hasSameFields(object, copy)) return false;
  return areSame(copy.contents, contentsOf(copy.tracked));
}

function hasSameKeys(now: readonly string[], before: readonly string[]): boolean {
  if (now.length !== before.length) return false;
  for (let i = 0; i < now.length; i++) if (now[i] !== before[i]) return false;
  return true;
}

function hasSameValues(object: object, copy: ObjectCopy): boolean {
  const { keys, listed, values } = copy;
  if (keys.length === 0) return true;
  if (keys !== listed) return hasSameFields(object, copy);
  const now = Object.values(object);
  for (let i = 0; i < now.length; i++) if (!isSame(now[i], values[i])) return false;
  return true;
}

function hasSameFields(object: object, { keys, values }: ObjectCopy): boolean {
  for (let i = 0; i < keys.length; i++) if (!isSame((object as ObjectFields)[keys[i]], values[i])) return false;
  return true;
}

function hasSameItems(now: readonly unknown[], before: ArrayLike<unknown>): boolean {
  if (now.length !== before.length) return false;
  for (let i = 0; i < now.length; i++) if (!isSame(now[i], before[i])) return false;
  return true;
}

/** Gives the same answer as `Object.is`, which is slower when the types are not known. */
function isSame(a: unknown, b: unknown): boolean {
  return typeof a === 'number' ? typeof b === 'number' && Object.is(a, b) : a === b;
}

/**
 * Restores one object. It uses `Reflect`, which does not throw if the object has been frozen since the snapshot.
 * Verification catches any state that is lost that way.
 */
function writeBack({ tracked, listed, keys, values, contents }: ObjectCopy): void {
  const object = tracked.object as ObjectFields;
  const now = listedKeys(tracked);
  if (!areSame(listed, now)) {
    // Keys are deleted and added again from the first that differs, because a game may depend on their order.
    const first = now.findIndex((key, i) => key !== listed[i]);
    for (const key of first < 0 ? [] : now.slice(first))
      if (keys === listed || keys.includes(key) || !listed.includes(key)) Reflect.deleteProperty(object, key);
    for (const [i, key] of keys.entries())
      if (!Object.hasOwn(object, key))
        Reflect.defineProperty(object, key, { value: values[i], writable: true, configurable: true, enumerable: true });
  }
  for (let i = 0; i < keys.length; i++)
    if (!isSame(object[keys[i]], values[i])) Reflect.set(object, keys[i], values[i]);
  writeContents(tracked, contents);
}

function writeContents({ object, contents: kind }: Tracked, contents: ArrayLike<unknown>): void {
  if (kind === 'items' && !Object.isFrozen(object)) {
    const items = object as unknown[];
    items.length = contents.length;
    for (let i = 0; i < contents.length; i++) {
      if (i in contents) items[i] = contents[i];
      else delete items[i];
    }
  } else if (kind === 'entries') {
    // A subclass may have replaced these methods with ones that do more.
    Map.prototype.clear.call(object);
    for (let i = 0; i < contents.length; i += 2) Map.prototype.set.call(object, contents[i], contents[i + 1]);
  } else if (kind === 'members') {
    Set.prototype.clear.call(object);
    for (let i = 0; i < contents.length; i++) Set.prototype.add.call(object, contents[i]);
  } else if (kind === 'bytes') bytesOf(object).set(contents as Uint8Array);
  else if (kind === 'time') (object as globalThis.Date).setTime(contents[0] as number);
}

/** Adds every value of a snapshot to a hash. It returns false if some state could not be read. */
export function hashSnapshot(snapshot: GraphSnapshot, hasher: Hasher): boolean {
  const positions = new Map(snapshot.map(({ tracked }, i) => [tracked.object, i]));
  const addAll = (values: ArrayLike<unknown>): void => {
    hasher.add(values.length);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (typeof value === 'object' && value !== null) hasher.add(positions.get(value) ?? null);
      else if (typeof value === 'function') hasher.add(identityOf(value));
      else hasher.add(typeof value === 'bigint' || typeof value === 'symbol' ? value.toString() : value);
    }
  };
  for (const { listed, values, contents, own } of snapshot) {
    if (own && !own.key) return false;
    if (own?.key) hasher.add(own.key());
    addAll(listed);
    addAll(values);
    addAll(contents);
  }
  return true;
}

const identities = new WeakMap<object, number>();
let functionsSeen = 0;

/** A number that is unique to one function. */
export function identityOf(value: object): number {
  if (!identities.has(value)) identities.set(value, ++functionsSeen);
  return identities.get(value) as number;
}

/** Describes the objects in a snapshot whose insides could not be copied, such as `state[0].script is a generator`. */
export function uncopiedIn(snapshot: GraphSnapshot): string[] {
  const tree = new PathTree(snapshot);
  const firstOfEach = new Map<string, Tracked>();
  const classes = new Set<unknown>();
  const { getPrototypeOf } = Object;
  for (const { tracked } of snapshot) {
    const { object } = tracked;
    const tag = Object.prototype.toString.call(object).slice(8, -1);
    let problem = /Generator|Iterator|Weak|Promise/.test(tag) ? `is a ${tag}` : undefined;
    for (let proto = getPrototypeOf(object); proto && !classes.has(proto); proto = getPrototypeOf(proto)) {
      classes.add(proto);
      if (typeof proto.constructor === 'function' && /\bthis\.#\w/.test(String(proto.constructor)))
        problem = 'has #private fields';
    }
    if (problem && !firstOfEach.has(problem)) firstOfEach.set(problem, tracked);
  }
  return [...firstOfEach].map(([problem, tracked]) => `${tree.pathTo(tracked)} ${problem}`);
}

/** The shortest way from the roots to each object, for messages. */
class PathTree {
  private readonly parents = new Map<Tracked, ObjectCopy>();

  constructor(private readonly copies: GraphSnapshot) {
    for (const copy of copies)
      for (const child of copy.children)
        if (child !== copies[0].tracked && !this.parents.has(child)) this.parents.set(child, copy);
  }

  /** The innermost object through which more than half of all objects are reached. */
  heaviest(reached: readonly Tracked[]): Tracked {
    const sizes = new Map<Tracked, number>();
    for (const tracked of reached.toReversed()) {
      const size = (sizes.get(tracked) ?? 0) + 1;
      if (size * 2 > reached.length) return tracked;
      const parent = (this.parents.get(tracked) as ObjectCopy).tracked;
      sizes.set(parent, (sizes.get(parent) ?? 0) + size);
    }
    return this.copies[0].tracked;
  }

  pathTo(target: Tracked): string {
    const steps: string[] = [];
    for (let tracked = target, parent = this.parents.get(target); parent; parent = this.parents.get(tracked)) {
      steps.push(stepTo(tracked.object, parent));
      tracked = parent.tracked;
    }
    return `state${steps.reverse().slice(0, MAX_PATH_STEPS).join('')}${steps.length > MAX_PATH_STEPS ? '…' : ''}`;
  }
}

function stepTo(child: object, { tracked, keys, values, contents }: ObjectCopy): string {
  if (values.includes(child)) return `.${String(keys[values.indexOf(child)]).replace(RENAMED_PRIVATE, '$1')}`;
  const index = Array.prototype.indexOf.call(contents, child);
  if (tracked.contents === 'items') return `[${index}]`;
  const key = tracked.contents === 'entries' && index % 2 === 1 ? contents[index - 1] : undefined;
  return typeof key === 'string' || typeof key === 'number' ? `.get(${JSON.stringify(key)})` : '[…]';
}

// These sizes follow V8 on a 64-bit machine, and include the spare room of an array that has grown.
const OBJECT_BYTES = 64;
const SLOT_BYTES = 12;

/**
 * Estimates the bytes that a value holds, so that a timeline can keep to its budget. Objects in `counted` are skipped.
 */
export function sizeOf(value: unknown, counted: WeakSet<object>): number {
  let bytes = 0;
  for (const stack = [value]; stack.length > 0; ) {
    const next = stack.pop();
    if (typeof next !== 'object' || next === null || counted.has(next)) continue;
    counted.add(next);
    const members = ArrayBuffer.isView(next) ? [] : Array.isArray(next) ? next : Object.values(next);
    bytes += OBJECT_BYTES + (ArrayBuffer.isView(next) ? next.byteLength : members.length * SLOT_BYTES);
    for (const member of members) if (typeof member === 'object') stack.push(member);
  }
  return bytes;
}

/**
 * Estimates the bytes of an automatic snapshot. The game's own objects, which the snapshot only refers to, are left
 * out.
 */
export function sizeOfGraph(snapshot: GraphSnapshot, counted: WeakSet<object>): number {
  let bytes = snapshot.length * SLOT_BYTES;
  for (const copy of snapshot) {
    if (counted.has(copy)) continue;
    counted.add(copy);
    const { values, contents, children } = copy;
    const inside = ArrayBuffer.isView(contents) ? contents.byteLength : contents.length * SLOT_BYTES;
    bytes += 3 * OBJECT_BYTES + (values.length + children.length) * SLOT_BYTES + inside;
  }
  return bytes;
}
