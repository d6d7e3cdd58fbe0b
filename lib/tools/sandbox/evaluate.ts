import variant from '@jitl/quickjs-wasmfile-release-sync';
import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { MARK, markValue, unmarkText } from '../../core/big-integers';
import { errorMessage } from '../../core/errors';
import { clip } from '../../core/format';
import { isJsonObject, parseJson, stringifyJson } from '../../core/json';
import { formatMegabytes, isLargerThan, LIMITS, RESULT_TOO_LARGE } from '../../core/limits';
import { changesBetween, isWorld } from '../world-changes';
import { type Evaluation, type Report, SANDBOX_LIMITS, type SandboxJob } from './job';

type Reply = Omit<Evaluation, 'logs'>;

const PAGE_BYTES = 65_536;
const FIRST_PAGES = 256;
/** Any more, and the host's own stack runs out first. */
const STACK_BYTES = 65_536;
const LONGEST_MESSAGE = 2000;

const OUT_OF_MEMORY = `The code used more than its limit of ${formatMegabytes(SANDBOX_LIMITS.memoryBytes)} of memory.`;
const TOO_DEEP = 'The code ran out of stack. A function may be calling itself without end.';
const NEVER_SETTLES = 'The code waits for a promise that can never settle. The sandbox has no timers and no network.';
const NO_WORLD = 'The world holds only collections of entries by key, as in: world.orders = { "A-1": { paid: true } }';
const CHANGES_TOO_LARGE = `The code changed more than ${formatMegabytes(LIMITS.resultBytes)} of the world in one call.`;

/** Runs inside the sandbox. Its reply is JSON, because a bare string would be cut at its first NUL on the way out. */
const HARNESS = `async (tool, input, log) => {
  const { parse, stringify: stringifyMarked } = JSON;
  BigInt.prototype.toJSON = function () { return '${MARK}' + this; };
  const stringify = (...given) => stringifyMarked(...given)?.replace(/"${MARK}(-?[0-9]+)"/g, '$1');
  JSON.stringify = stringify;
  const unmark = (key, value) => (typeof value === 'string' && value.startsWith('${MARK}') ? BigInt(value.slice(${MARK.length})) : value);
  const plain = (key, value) => {
    const kind = value instanceof Map ? 'Map' : value instanceof Set ? 'Set' : value instanceof Promise ? 'promise' : typeof value;
    if (['function', 'symbol', 'Map', 'Set', 'promise'].includes(kind)) throw new TypeError('it holds a ' + kind);
    return value;
  };
  const shown = (value) => (value instanceof Error || typeof value !== 'object' ? String(value) : stringify(value));
  const write = (...values) => log(values.map((value) => { try { return shown(value); } catch { return String(value); } }).join(' '));
  globalThis.console = { log: write, info: write, warn: write, error: write, debug: write };
  const { args, world: given } = input.includes('${MARK}') ? parse(input, unmark) : parse(input);
  if (given) globalThis.world = given;
  const result = await tool(args);
  if (result === undefined) return stringify({ error: 'The code returned nothing. End it with a line such as: return { ok: true };' });
  let world;
  try {
    world = given && stringifyMarked(globalThis.world ?? null);
  } catch (error) {
    if (error instanceof TypeError) return stringify({ error: 'The world cannot be written as JSON: ' + error.message + '.' });
    throw error;
  }
  try {
    const text = typeof result === 'string' ? result : stringify(result, plain);
    return stringifyMarked(text.length > ${LIMITS.resultBytes} ? { error: ${stringifyJson(RESULT_TOO_LARGE)} } : { text, world });
  } catch (error) {
    if (error instanceof TypeError) return stringify({ error: 'The result cannot be written as JSON: ' + error.message + '.' });
    throw error;
  }
}`;

const failed = (text: string): Reply => ({ outcome: 'error', text: clip(text, LONGEST_MESSAGE) });

const isNearlyFull = (memory: WebAssembly.Memory) => memory.buffer.byteLength > SANDBOX_LIMITS.memoryBytes / 2;

function describeCrash(error: unknown, memory: WebAssembly.Memory): string {
  if (error instanceof RangeError) return TOO_DEEP;
  return isNearlyFull(memory) ? OUT_OF_MEMORY : `The sandbox failed: ${errorMessage(error)}`;
}

function describeThrown(thrown: unknown, memory: WebAssembly.Memory): string {
  // With no room left even for an error, QuickJS throws null.
  if (thrown === null && isNearlyFull(memory)) return OUT_OF_MEMORY;
  if (!isJsonObject(thrown) || typeof thrown.message !== 'string' || typeof thrown.stack !== 'string') {
    return typeof thrown === 'string' ? thrown : unmarkText(stringifyJson(thrown) ?? 'The code threw undefined.');
  }
  const { name, message, stack } = thrown;
  if (message === 'out of memory' || message === 'string too long') return OUT_OF_MEMORY;
  if (message === 'stack overflow') return TOO_DEEP;
  const line = /tool\.js:(\d+)/.exec(stack)?.[1];
  return `${name}: ${message}${line ? ` (line ${line})` : ''}`;
}

function readReply(json: string, job: SandboxJob): Reply {
  const reply = parseJson(json);
  const { text, world, error = OUT_OF_MEMORY } = isJsonObject(reply) ? reply : {};
  if (typeof text !== 'string') return failed(String(error));
  if (isLargerThan(text, LIMITS.resultBytes)) return failed(RESULT_TOO_LARGE);
  if (!job.world) return { outcome: 'ok', text };
  const after = parseJson(unmarkText(String(world)));
  if (!isWorld(after)) return failed(NO_WORLD);
  const changes = changesBetween(job.world, after);
  if (isLargerThan(stringifyJson(changes), LIMITS.resultBytes)) return failed(CHANGES_TOO_LARGE);
  return { outcome: 'ok', text, ...(changes.length > 0 && { changes }) };
}

/** No handle is freed: the whole machine is thrown away after one job. */
function runIn(
  context: QuickJSContext,
  memory: WebAssembly.Memory,
  job: SandboxJob,
  report: (report: Report) => void,
): Reply {
  const threw = (error: QuickJSHandle) => failed(describeThrown(context.dump(error), memory));
  let lines = 0;
  const log = context.newFunction('log', (line) => {
    if (++lines > SANDBOX_LIMITS.logLines + 1) return;
    const text = lines > SANDBOX_LIMITS.logLines ? '(Later lines are left out.)' : context.getString(line);
    report({ is: 'logged', line: clip(text, LONGEST_MESSAGE) });
  });
  const harness = context.unwrapResult(context.evalCode(HARNESS, 'harness.js'));
  // The code starts on the first line, so that errors have the line numbers of the editor.
  const tool = context.evalCode(`(async function (args) {${job.code}\n})`, 'tool.js', { type: 'global' });
  if (tool.error) return threw(tool.error);
  const input = context.newString(stringifyJson(markValue({ args: job.arguments, world: job.world })));
  const called = context.callFunction(harness, context.undefined, tool.value, input, log);
  if (called.error) return threw(called.error);
  const jobs = context.runtime.executePendingJobs();
  if (jobs.error) return threw(jobs.error);
  const state = context.getPromiseState(called.value);
  if (state.type === 'pending') return failed(NEVER_SETTLES);
  return state.type === 'rejected' ? threw(state.error) : readReply(context.getString(state.value), job);
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Runs a tool's code in QuickJS, which is given nothing of the host but a log. Each job has a new machine. */
export async function evaluate(job: SandboxJob, report: (report: Report) => void): Promise<void> {
  // QuickJS's own memory limit is not reliable, so the WebAssembly memory is capped.
  const wasmMemory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: SANDBOX_LIMITS.memoryBytes / PAGE_BYTES });
  try {
    compiled ??= WebAssembly.compile(wasm);
    const quickJs = await newQuickJSWASMModuleFromVariant(
      newVariant(variant, { wasmModule: await compiled, wasmMemory }),
    );
    const context = quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext();
    report({ is: 'running' });
    const reply = runIn(context, wasmMemory, job, report);
    // WebAssembly memory never shrinks, so a thread whose memory grew is ended and not reused.
    report({ is: 'done', isReusable: wasmMemory.buffer.byteLength === FIRST_PAGES * PAGE_BYTES, ...reply });
  } catch (error) {
    report({ is: 'done', isReusable: false, ...failed(describeCrash(error, wasmMemory)) });
  }
}
