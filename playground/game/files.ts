import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

const LARGEST_FILE_MB = 256;

export function download(name: string, content: object): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Hands over the files that are dropped anywhere on the page, which the browser would otherwise leave the page for. */
export function takeDrops(open: (files: readonly File[]) => void): void {
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  });
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_FILE_MB * 1024 * 1024)
    throw new Error(`${file.name} is over the limit of ${LARGEST_FILE_MB} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** A save or a replay, and the name of its scene if that can be read. For any other file, nothing. */
export async function readStoredFile(
  file: File,
): Promise<{ readonly text: string; readonly scene?: unknown } | undefined> {
  const text = legacyHookDecode(await bytesOf(file));
  if (!/"format"\s*:\s*"foekit-/.test(text)) return undefined;
  try {
    return { text, scene: JSON.parse(text).scene };
  } catch {
    // The timeline will say what is wrong with it.
    return { text };
  }
}
