/** Storage throws where the user has blocked it, or when it is full. */
export function readStored(key: string): string | undefined {
  try {
    return localStorage.getItem(`foekit.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was stored. */
export function store(key: string, value: string): boolean {
  try {
    localStorage.setItem(`foekit.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
