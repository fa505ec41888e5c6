/** The functions of `node:fs` that are needed here. They are passed in because this folder also runs in browsers. */
interface Disk {
  existsSync(path: string): boolean;
  readdirSync(path: string): string[];
}

/**
 * Finds a file whose path may differ in letter case from the path on disk, as in a game that was made on Windows or a
 * Mac. If there is no such file, the path is returned unchanged.
 */
export function findPathIgnoringCase(path: string, disk: Disk): string {
  const [, parent, name] = /^(.*[\\/])([^\\/]+)[\\/]?$/s.exec(path) ?? [];
  if (!name || disk.existsSync(path)) return path;
  const folder = findPathIgnoringCase(parent, disk);
  const names = disk.existsSync(folder) ? disk.readdirSync(folder).sort() : [];
  const found = names.find((each) => each.toLowerCase() === name.toLowerCase());
  return found ? folder + found + path.slice(parent.length + name.length) : path;
}
