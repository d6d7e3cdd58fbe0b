import { auditLog } from '../../audit';
import { readLog } from '..';
import { gatherLogs } from '../folders';

export const jsonl = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

export const fileOf = (content, name = 'log') =>
  new File([typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content)], name);

export async function read(content) {
  const found = { runs: [], problems: [], warnings: [], notes: [] };
  for await (const entry of readLog(fileOf(content))) {
    if (entry.kind === 'run') found.runs.push(entry.run);
    else if (entry.kind !== 'progress') found[`${entry.kind}s`].push(entry.message);
  }
  return found;
}

/** Audits files together, by name. One with a slash in its name is in a folder. */
export async function audit(contents) {
  const files = Object.entries(contents).map(([name, content]) =>
    Object.assign(fileOf(content, name), { isInFolder: name.includes('/') }),
  );
  const { logs, unread } = await gatherLogs(files);
  const [rows, messages, counted] = [[], [...unread], new Set<number>()];
  for (const log of logs) {
    for await (const entry of auditLog(log, undefined, counted)) {
      if (entry.kind === 'run') rows.push(entry.run.summary);
      else if (entry.kind !== 'progress') messages.push(entry);
    }
  }
  return { rows, messages: messages.map(({ kind, message }) => `${kind}: ${message}`) };
}

/** A conversation in brief: what was said, called and answered, in order. */
export function gist({ messages }) {
  return messages.flatMap(({ role, text, calls = [], isError }) => [
    ...(text ? [`${isError ? 'error' : role}: ${text}`] : []),
    ...calls.map(({ name, input }) => `call: ${name} ${input}`),
  ]);
}

export const chatCall = (id, name, args) => ({
  id,
  type: 'function',
  function: { name, arguments: JSON.stringify(args) },
});

/** A run in OpenAI Chat form that makes each `[tool, arguments, result]` in a step of its own. */
export function chatRun(steps, extra = {}) {
  const made = steps.flatMap(([name, args, content], index) => [
    { role: 'assistant', content: null, tool_calls: [chatCall(`c${index}`, name, args)] },
    { role: 'tool', tool_call_id: `c${index}`, content },
  ]);
  return {
    messages: [{ role: 'user', content: 'Where is parcel P-7?' }, ...made, { role: 'assistant', content: 'In Leeds.' }],
    ...extra,
  };
}

export const healthyRun = (extra) => chatRun([['track', { id: 'P-7' }, 'At the Leeds depot']], extra);
export const loopingRun = (extra) => chatRun(Array(12).fill(['track', { id: 'P-7' }, 'Error']), extra);
