// Installs Reins outside the checkout, from a tarball and from a git URL, and uses it as a newcomer would.
// The tarball holds the working tree; the git URL gives the last commit.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { checkLibrary } from './package/library';
import { run } from './run-command';

const scratch = mkdtempSync(join(tmpdir(), 'reins-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

async function checkPage(address: string): Promise<void> {
  const get = async (path: string) => {
    const response = await fetch(new URL(path, address));
    assert.equal(response.status, 200, `${path} is not served`);
    return response.text();
  };
  const html = await get('./');
  assert.match(html, /<head><meta http-equiv="Content-Security-Policy"/);
  const assets = [...html.matchAll(/(?:src|href)="(\.\/_next\/[^"]+)"/g)].flatMap(([, path]) => path ?? []);
  assert.notEqual(assets.length, 0, 'the page loads no scripts');
  await Promise.all([...assets, 'workers/engine.js', 'workers/editor.js', 'scenario.schema.json'].map(get));
}

async function checkServe(reins: string, cwd: string): Promise<void> {
  const server = spawn(reins, ['--port', '0'], { cwd, stdio: ['ignore', 'pipe', 'inherit'], timeout: 60_000 });
  try {
    const { value: line = '' } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const address = /http:\S+/.exec(line)?.[0];
    assert(address, 'reins printed no address');
    await checkPage(address);
  } finally {
    server.kill();
  }
}

function checkLesson(reins: string, cwd: string): void {
  const json = (...args: string[]) => {
    const { stdout, stderr } = spawnSync(reins, [...args, '--json'], { cwd, encoding: 'utf8' });
    assert.equal(stderr, '');
    return JSON.parse(stdout);
  };
  const [lesson] = json('list');
  const { status, stoppedBy, steps, costUsd } = json('run', lesson.id, '--set', 'guards.max-steps.limit=2');
  assert.deepEqual({ status, stoppedBy, steps }, { status: 'stopped', stoppedBy: 'max-steps', steps: 2 });
  assert(costUsd > 0, 'the run was not priced');
}

async function checkInstall(name: string, source: string, aiVersion: string): Promise<void> {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true, "type": "module" }');
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source], { cwd });
  const reins = join(cwd, 'node_modules', '.bin', 'reins');
  await checkServe(reins, cwd);
  checkLesson(reins, cwd);
  checkLibrary(cwd, aiVersion);
  console.log(`Installed from ${name}, reins serves the page, runs a lesson and guards a loop of ai ${aiVersion}.`);
}

run('npm', ['pack', '--loglevel=warn', '--pack-destination', scratch]);
const [tarball = ''] = readdirSync(scratch);
await checkInstall('tarball', join(scratch, tarball), '6');
await checkInstall('git', `git+${pathToFileURL(process.cwd())}`, '7');
