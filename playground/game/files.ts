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
  return new Uint8Array(await withinLimit(file).arrayBuffer());
}

/** Unlike `file.text()`, a FileReader knows UTF-16 by its byte order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(withinLimit(file));
  });
}

function withinLimit(file: File): File {
  if (file.size <= LARGEST_FILE_MB * 1024 * 1024) return file;
  throw new Error(`${file.name} is over the limit of ${LARGEST_FILE_MB} MB.`);
}

/** A save or a replay, and the name of its scene if that can be read. For any other file, nothing. */
export async function readStoredFile(
  file: File,
): Promise<{ readonly text: string; readonly scene?: unknown } | undefined> {
  const text = await textOf(file);
  if (!/"format"\s*:\s*"foekit-/.test(text)) return undefined;
  try {
    return { text, scene: JSON.parse(text).scene };
  } catch {
    // The timeline will say what is wrong with it.
    return { text };
  }
}
