import type { Scene } from 'foekit/world';
import { rememberBundle } from './source-place.js';

const POLL_MS = 300;

export async function importOwnScene(source: string): Promise<Scene> {
  return (await importOwnFile(source)) as Scene;
}

/** Runs the user's file as it is on disk now, and returns its scene or its game. */
export async function importOwnFile(source: string): Promise<unknown> {
  const response = await fetch('./scene.js');
  const code = await response.text();
  if (!response.ok) throw new Error(code);
  const url = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  rememberBundle(url, code);
  const { default: scene } = await import(/* @vite-ignore */ url).finally(() => URL.revokeObjectURL(url));
  if (typeof scene?.start === 'function') return scene;
  throw new Error(`${source}: its default export is not a scene. End it with: export default scene({ … }).`);
}

/** Which edit of the user's files the server has. There is none for a built-in scene, or once the server has stopped. */
export async function askRevision(): Promise<string | undefined> {
  try {
    const response = await fetch('./revision');
    return response.ok ? await response.text() : undefined;
  } catch {
    return undefined;
  }
}

/** It asks again and again, as a few tabs that each held a connection open would use up all that a browser allows. */
export async function watchEdits(first: string, onEdit: () => void | Promise<void>): Promise<never> {
  for (let seen = first; ; ) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const revision = (await askRevision()) ?? seen;
    if (revision !== seen) await onEdit();
    seen = revision;
  }
}
