// Snapshots of Rapier's own state, and their form in a save.
import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat';
import { hashOf, isRecord } from '../core/index.js';
import { rapier } from './rapier.js';

/** Links a prop or an actor to its Rapier body. Rapier's own `userData` does not survive a restore. */
export interface BodyHandle {
  /** A prop's id, or an actor's id negated. */
  readonly key: number;
  /** The body is made again whenever this text changes. For a prop it is the name of the prop's kind. */
  readonly shapeKey: string;
  readonly handle: number;
}

/** Everything that is needed to rebuild an engine exactly as it was. */
export interface EngineSnapshot {
  readonly bytes: Uint8Array;
  readonly handles: readonly BodyHandle[];
  readonly signature: string;
}

/** Bytes are encoded this many at a time, because a call can take only so many arguments. */
const BASE64_CHUNK = 0x2000;

/**
 * Rapier's `World.restoreSnapshot` leaks its pipeline and its raw result, so this does the same work and frees them.
 */
export function restoreRapierWorld({ bytes, handles }: EngineSnapshot): RapierWorld | undefined {
  const { SerializationPipeline, World } = rapier();
  const pipeline = new SerializationPipeline();
  const raw = pipeline.raw.deserializeAll(bytes);
  pipeline.free();
  if (!raw) return undefined;
  const rapierWorld = World.fromRaw(raw);
  raw.free();
  if (handles.every(({ handle }) => rapierWorld.bodies.contains(handle))) return rapierWorld;
  rapierWorld.free();
  return undefined;
}

/** `state` is the saved state of the props, which the snapshot must match when it is loaded. */
export function saveEngineSnapshot({ bytes, handles, signature }: EngineSnapshot, state: object): object {
  const saved = {
    rapier: rapier().version(),
    signature,
    mirrors: handles.map(({ key, shapeKey, handle }) => [key, shapeKey, String(handle)]),
    bytes: toBase64(bytes),
  };
  return { ...saved, check: hashOf([saved, state]) };
}

/**
 * Damaged bytes can crash Rapier. So this returns undefined unless the data is intact, was written by this version of
 * Rapier, and was saved together with `state`.
 */
export function loadEngineSnapshot(data: unknown, state: object): EngineSnapshot | undefined {
  if (!isRecord(data) || data.rapier !== rapier().version()) return undefined;
  const { check, ...saved } = data;
  try {
    if (hashOf([saved, state]) !== check) return undefined;
    const rows = saved.mirrors as [number, string, string][];
    const handles = rows.map(([key, shapeKey, handle]) => ({ key, shapeKey, handle: Number(handle) }));
    return { bytes: fromBase64(saved.bytes as string), handles, signature: saved.signature as string };
  } catch {
    return undefined;
  }
}

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BASE64_CHUNK)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BASE64_CHUNK));
  return btoa(binary);
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
