// Snapshots of Rapier's own state, and their form in a save.
import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat';
import { hashOf, isRecord } from '../core/index.js';
import { rapier } from './rapier.js';

/** Says which of Rapier's bodies stands for a prop or an actor. Rapier's own `userData` does not survive a restore. */
export interface BodyHandle {
  readonly key: number;
  readonly kind: string;
  readonly handle: number;
}

/** All that is needed to make an engine again exactly as it was. */
export interface EngineSnapshot {
  readonly bytes: Uint8Array;
  readonly mirrors: readonly BodyHandle[];
  readonly signature: string;
}

const CHUNK = 0x2000;

/** Rapier's `World.restoreSnapshot` leaks its pipeline and its raw result, so this does the same work and frees them. */
export function restoreRapierWorld({ bytes, mirrors }: EngineSnapshot): RapierWorld | undefined {
  const { SerializationPipeline, World } = rapier();
  const pipeline = new SerializationPipeline();
  const raw = pipeline.raw.deserializeAll(bytes);
  pipeline.free();
  if (!raw) return undefined;
  const rapierWorld = World.fromRaw(raw);
  raw.free();
  if (mirrors.every(({ handle }) => rapierWorld.bodies.contains(handle))) return rapierWorld;
  rapierWorld.free();
  return undefined;
}

/** `state` is the saved state of the props, which the snapshot must match when it is loaded. */
export function saveEngineSnapshot({ bytes, mirrors, signature }: EngineSnapshot, state: object): object {
  const saved = {
    rapier: rapier().version(),
    signature,
    mirrors: mirrors.map(({ key, kind, handle }) => [key, kind, String(handle)]),
    bytes: toBase64(bytes),
  };
  return { ...saved, check: hashOf([saved, state]) };
}

/** Damaged bytes can crash Rapier, so this returns nothing unless the data is intact, of this Rapier version, and of this state. */
export function loadEngineSnapshot(data: unknown, state: object): EngineSnapshot | undefined {
  if (!isRecord(data) || data.rapier !== rapier().version()) return undefined;
  const { check, ...saved } = data;
  try {
    if (hashOf([saved, state]) !== check) return undefined;
    return {
      bytes: fromBase64(saved.bytes as string),
      mirrors: (saved.mirrors as [number, string, string][]).map(([key, kind, handle]) => ({
        key,
        kind,
        handle: Number(handle),
      })),
      signature: saved.signature as string,
    };
  } catch {
    return undefined;
  }
}

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += CHUNK)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHUNK));
  return btoa(binary);
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
