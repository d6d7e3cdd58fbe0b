import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { bundleForNode } from '../../../../scripts/build/bundles';
import { sandboxThreads } from '../../../cli/start-sandbox';

/** Builds the sandbox's thread for one test file, as the command ships it. */
export function builtSandbox() {
  const folder = mkdtempSync(join(tmpdir(), 'reins-sandbox-'));
  beforeAll(() => {
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    return bundleForNode({ sandbox: 'lib/cli/sandbox-thread.ts' }, folder);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return sandboxThreads(join(folder, 'sandbox.js'));
}
