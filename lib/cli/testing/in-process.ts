import { setMaxListeners } from 'node:events';
import { pathToFileURL } from 'node:url';
import { vi } from 'vitest';

const SIGNALS = ['SIGINT', 'SIGTERM'];

let calls = 0;
let previous = Promise.resolve();

async function call(program, args, { cwd, env }) {
  const before = { argv: process.argv, env: process.env, exitCode: process.exitCode };
  const folder = process.cwd();
  const listeners = SIGNALS.flatMap((signal) => process.listeners(signal));
  const output = { stdout: '', stderr: '' };
  const spies = Object.keys(output).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      output[name] += text;
      return true;
    }),
  );
  // Each call listens for a closed output, and the end of a process would have cleared that up.
  setMaxListeners(0);
  Object.assign(process, { argv: [process.execPath, program, ...args], env, exitCode: 0 });
  process.chdir(cwd);
  try {
    // A new query runs the entry again, while its chunks stay loaded.
    await import(`${pathToFileURL(program)}?call=${calls++}`);
    return { code: process.exitCode, ...output };
  } finally {
    process.chdir(folder);
    Object.assign(process, before);
    for (const spy of spies) spy.mockRestore();
    for (const signal of SIGNALS) {
      for (const listener of process.listeners(signal))
        if (!listeners.includes(listener)) process.off(signal, listener);
    }
  }
}

/** Runs the built command in this process, one call at a time. A new process would spend most of its time loading. */
export function runInProcess(program, args, options) {
  const ended = previous.then(() => call(program, args, options));
  previous = ended.catch(() => {});
  return ended;
}
