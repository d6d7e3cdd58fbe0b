import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const NOT_AN_INPUT = /\.test\.ts$|(^|[\\/])testing[\\/]|^public[\\/](workers[\\/]|scenario\.schema\.json)/;

function filesUnder(path: string): string[] {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesUnder(join(path, name))) : [path];
}

/** A hash of the names and contents of the sources in these files and folders. */
function fingerprint(paths: string[]): string {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesUnder).sort()) {
    if (!NOT_AN_INPUT.test(file)) hash.update(`${file}\0`).update(readFileSync(file)).update('\0');
  }
  return hash.digest('hex').slice(0, 12);
}

/** Runs `make` unless `product` was last made from these very inputs. */
export async function unlessFresh(product: string, inputs: string[], make: (id: string) => Promise<void>) {
  const id = fingerprint(inputs);
  const stamp = join('.cache', 'built', dirname(product));
  if (existsSync(product) && existsSync(stamp) && readFileSync(stamp, 'utf8') === id) return;
  rmSync(stamp, { force: true });
  await make(id);
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, id);
}
