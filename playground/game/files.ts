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

/** A save or a replay, parsed. For any other file, nothing. */
export async function readStoredFile(file: File): Promise<{ readonly scene?: unknown } | undefined> {
  const bytes = await bytesOf(file);
  const isLittleEndian = bytes[0] === 0xff || bytes[1] === 0;
  const text = new TextDecoder(
    isLittleEndian ? 'utf-16le' : bytes[0] === 0xfe || bytes[0] === 0 ? 'utf-16be' : 'utf-8',
  ).decode(bytes);
  if (!/"format"\s*:\s*"foekit-/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`It is cut off, or damaged. ${(error as Error).message}`);
  }
}
