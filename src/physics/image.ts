import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat';
import { hashOf, isRecord } from '../core/index.js';
import { rapier } from './rapier.js';

/** Which of Rapier's bodies stands for a prop or an actor. Rapier forgets its own `userData` on a restore. */
export interface Mirror {
  readonly key: number;
  readonly kind: string;
  readonly handle: number;
}

/** An engine, frozen. */
export interface Image {
  readonly bytes: Uint8Array;
  readonly mirrors: readonly Mirror[];
  readonly signature: string;
}

const CHUNK = 0x2000;

/** `World.restoreSnapshot` leaks its pipeline and the raw result, so this does its work through Rapier's internals. */
export function thaw({ bytes, mirrors }: Image): RapierWorld | undefined {
  const { SerializationPipeline, World } = rapier();
  const pipeline = new SerializationPipeline();
  const raw = pipeline.raw.deserializeAll(bytes);
  pipeline.free();
  if (!raw) return undefined;
  const space = World.fromRaw(raw);
  raw.free();
  if (mirrors.every(({ handle }) => space.bodies.contains(handle))) return space;
  space.free();
  return undefined;
}

/** `state` is the plain state that the image belongs to. */
export function saveImage({ bytes, mirrors, signature }: Image, state: object): object {
  const saved = {
    rapier: rapier().version(),
    signature,
    mirrors: mirrors.map(({ key, kind, handle }) => [key, kind, String(handle)]),
    bytes: toBase64(bytes),
  };
  return { ...saved, check: hashOf([saved, state]) };
}

/** Nothing, unless it is whole, from this version of Rapier, and of this very state: damaged bytes can crash Rapier. */
export function loadImage(data: unknown, state: object): Image | undefined {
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
