import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the whole test run a home folder of its own, so that the command never writes to the user's. */
export function setup() {
  const home = mkdtempSync(join(tmpdir(), 'reins-'));
  Object.assign(process.env, { HOME: home, USERPROFILE: home });
  return () => rmSync(home, { recursive: true, force: true });
}
