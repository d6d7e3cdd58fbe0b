import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { toolsOf } from '../../lib/scenario/agent-schema';
import { limitsAsAiSdkCode, limitsAsCode } from '../../lib/scenario/limits-export';
import { checkScenario } from '../../lib/scenario/scenario';
import { run } from '../run-command';

/** A program, and a text that it must print. */
type Example = { code: string; prints: string };

const STRICT_NODE = ['--strict', '--module', 'nodenext', '--target', 'es2022'];

function documented(): Example[] {
  const blocks = [...readFileSync('docs/library.md', 'utf8').matchAll(/^```ts\n(.*?)^```/gms)];
  assert.notEqual(blocks.length, 0, 'docs/library.md has no examples');
  return blocks.map(([, code = '']) => {
    const prints = /^\/\/ Prints: (.+)/m.exec(code)?.[1];
    assert(prints, `An example does not say what it prints:\n${code}`);
    return { code, prints };
  });
}

function exported(): Example {
  const { input, scenario } = checkScenario({
    task: 'Refund order A-17.',
    tools: [
      { name: 'get_order', sideEffect: 'read-only' },
      { name: 'refund', sideEffect: 'modify', requires: 'refunds', costUsd: 0.01 },
    ],
    guards: {
      budget: { usd: 0.02 },
      cycle: false,
      permission: { granted: ['refunds'] },
      prerequisite: { rules: [{ tool: 'refund', after: 'get_order' }] },
    },
  });
  return { code: limitsAsCode(input.guards ?? {}, { tools: toolsOf(scenario) }), prints: "do: 'go'" };
}

const UNOBTRUSIVE: Example = {
  code: `await import('reins');
console.log('zod settings:', Object.keys(globalThis).filter((name) => name.startsWith('__zod')).length);
export {};`,
  prints: 'zod settings: 0',
};

const MISTYPED: Example = {
  code: `import type { Guards } from 'reins';
// @ts-expect-error The types are real, and have not fallen back to any.
const guards: Guards = { 'max-steps': { limit: 'many' } };
console.log(guards);`,
  prints: 'many',
};

function check(cwd: string, name: string, examples: Example[], flags: string[]): void {
  const files = examples.map(({ code }, index) => {
    writeFileSync(join(cwd, `${name}-${index}.ts`), code);
    return `${name}-${index}.ts`;
  });
  run(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...STRICT_NODE, ...flags, ...files], { cwd });
  examples.forEach(({ code, prints }, index) => {
    const printed = execFileSync(process.execPath, [`${name}-${index}.js`], { cwd, encoding: 'utf8' });
    assert(printed.includes(prints), `This printed "${printed}", and not "${prints}":\n${code}`);
  });
}

/** Type-checks and runs code that uses the package installed in `cwd`: first on its own, then beside the AI SDK. */
export function checkLibrary(cwd: string, aiVersion: string): void {
  for (const name of ['ai', 'zod', 'react']) assert(!existsSync(join(cwd, 'node_modules', name)), `${name} came along`);
  check(cwd, 'alone', [exported(), MISTYPED, UNOBTRUSIVE], []);

  const install = ['install', '--no-audit', '--no-fund', '--prefer-offline', '--ignore-scripts', '--loglevel=error'];
  run('npm', [...install, `ai@${aiVersion}`, '@types/node@20', '@types/json-schema'], { cwd });
  copyFileSync('scripts/package/agent.ts', join(cwd, 'agent.ts'));
  const forAiSdk = { code: limitsAsAiSdkCode({ 'max-steps': { limit: 2 } }), prints: "stoppedBy: 'max-steps'" };
  check(cwd, 'documented', [...documented(), forAiSdk], ['--types', 'node', '--skipLibCheck']);
}
