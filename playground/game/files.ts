// Downloads files, and reads the files that the user chooses or drops on the page.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

const MAX_FILE_MB = 256;

export function download(name: string, content: object): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Calls `open` with the files that are dropped anywhere on the page. By default the browser would navigate to the file.
 */
export function onFileDrop(open: (files: readonly File[]) => void): void {
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  });
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_MB * 1024 * 1024) throw new Error(`${file.name} is over the limit of ${MAX_FILE_MB} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * Reads a save or a replay, with the name of its scene if that can be read. It returns undefined for any other file.
 */
export async function readStoredFile(
  file: File,
): Promise<{ readonly text: string; readonly scene?: unknown } | undefined> {
  const text = legacyHookDecode(await bytesOf(file));
  if (!/"format"\s*:\s*"foekit-/.test(text)) return undefined;
  try {
    return { text, scene: JSON.parse(text).scene };
  } catch {
    // The timeline reports the syntax error when it opens the text.
    return { text };
  }
}
