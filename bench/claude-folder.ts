import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { recordedRuns } from './audit';

interface Recorded {
  role: string;
  content: string | null;
  tool_calls?: { function: { name: string; arguments: string } }[];
}

const PROJECTS = 12;
const PROMPT_TOKENS = 15_000;
/** Claude Code compacts a history before it outgrows the window. */
const MOST_TOKENS = 180_000;
const SUB_AGENT_EVERY = 4;
const RESUMED_EVERY = 10;

const tokensIn = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);

/** A recorded run as Claude Code writes one: a line for each block, and each result twice in its line. */
function transcript(messages: Recorded[], common: object, startedAt: number): object[] {
  const lines: object[] = [];
  const callIds: string[] = [];
  let [cached, fresh] = [0, PROMPT_TOKENS];
  let parentUuid: string | null = null;
  function add(type: string, message: object, more?: object): void {
    const [uuid, timestamp] = [randomUUID(), new Date(startedAt + lines.length * 2000).toISOString()];
    lines.push({ parentUuid, ...common, type, message: { role: type, ...message }, uuid, timestamp, ...more });
    parentUuid = uuid;
  }
  for (const { role, content, tool_calls = [] } of messages) {
    const text = content ?? '';
    const result = role === 'tool' && [{ type: 'tool_result', tool_use_id: callIds.shift(), content: text }];
    if (role === 'user' || result)
      add('user', { content: result || text }, { toolUseResult: result && { stdout: text } });
    fresh += tokensIn(text);
    if (role !== 'assistant') continue;
    const calls = tool_calls.map(({ function: { name, arguments: input } }) => {
      return { type: 'tool_use', id: `toolu_${randomUUID()}`, name, input: { command: input } };
    });
    callIds.push(...calls.map(({ id }) => id));
    const blocks = [{ type: 'text', text }, ...calls];
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: fresh,
      cache_read_input_tokens: cached,
      output_tokens: tokensIn(blocks),
    };
    const reply = { id: `msg_${randomUUID()}`, type: 'message', model: 'claude-sonnet-4-6', usage };
    for (const block of blocks) add('assistant', { ...reply, content: [block] }, { requestId: `req_${reply.id}` });
    [cached, fresh] = [(cached + fresh) % MOST_TOKENS, 0];
  }
  return lines;
}

/** Fills a `projects` folder from the long recorded runs, with sub-agents and resumed sessions. The bills are made up. */
export function writeClaudeFolder(dataFolder: string, folder: string, bytes: number): void {
  const runs = recordedRuns(dataFolder, 'long-runs');
  let [written, next] = [0, 0];
  const nextRun = (): Recorded[] => JSON.parse(runs[next++ % runs.length] ?? '').messages;
  function write(file: string, lines: object[]): void {
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    written += Buffer.byteLength(text);
  }
  let previous: object[] = [];
  for (let count = 0; written < bytes; count++) {
    const [sessionId, project, at] = [randomUUID(), `app${count % PROJECTS}`, Date.UTC(2026, 5) + count * 3.6e6];
    const common = { isSidechain: false, userType: 'external', cwd: `/code/${project}`, sessionId, version: '2.1.0' };
    const path = join(folder, `-code-${project}`, sessionId);
    const copied = count % RESUMED_EVERY === 0 ? previous.map((line) => ({ ...line, sessionId })) : [];
    previous = transcript(nextRun(), common, at);
    write(`${path}.jsonl`, [{ type: 'mode', mode: 'normal', sessionId }, ...copied, ...previous]);
    if (count % SUB_AGENT_EVERY > 0) continue;
    write(
      `${path}/subagents/agent-a1.jsonl`,
      transcript(nextRun(), { ...common, isSidechain: true, agentId: 'a1' }, at),
    );
    write(`${path}/subagents/agent-a1.meta.json`, [{ agentType: 'Explore' }]);
  }
}
