/**
 * The source of a stdio MCP server that is hard to end: it leaves a child that ignores every signal and outlives it.
 * Both note their ids in `pids`.
 */
export const STUBBORN_SERVER = `
const { appendFileSync } = require('node:fs');
const stubborn = 'for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => {}); setTimeout(() => {}, 30000)';
const child = require('node:child_process').spawn(process.execPath, ['-e', stubborn], { stdio: 'ignore' });
child.unref();
appendFileSync('pids', process.pid + ' ' + child.pid + ' ');
let calls = 0;
const tool = (name, description, readOnlyHint) => ({ name, description, inputSchema: { type: 'object' }, annotations: { readOnlyHint } });
const tools = [tool('look', 'Look around.', true), tool('hang', 'Never answer.', true), tool('wipe', 'Wipe the disk.', false)];
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const reply = (result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  if (method === 'initialize') reply({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'a', version: '1' } });
  if (method === 'tools/list') reply({ tools });
  if (params?.name === 'hang') return appendFileSync('pids', '!');
  if (method !== 'tools/call') return;
  const text = ['Call', ++calls, process.env.HELP_KEY, process.env.OTHER_KEY, /"n":\\d+/.exec(line)].join(' ');
  reply({ content: [{ type: 'text', text }] });
});
`;
