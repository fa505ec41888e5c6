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

/** JSON starts with ASCII, so UTF-16 without a byte order mark shows by a zero byte. No reader of the browser's looks for that. */
function encodingOfJson([first, second]: Uint8Array): string {
  if (first === 0xff || second === 0) return 'utf-16le';
  return first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8';
}

/** A save or a replay, and the name of its scene if that can be read. For any other file, nothing. */
export async function readStoredFile(
  file: File,
): Promise<{ readonly text: string; readonly scene?: unknown } | undefined> {
  const bytes = await bytesOf(file);
  const text = new TextDecoder(encodingOfJson(bytes)).decode(bytes);
  if (!/"format"\s*:\s*"foekit-/.test(text)) return undefined;
  try {
    return { text, scene: JSON.parse(text).scene };
  } catch {
    // The timeline will say what is wrong with it.
    return { text };
  }
}
