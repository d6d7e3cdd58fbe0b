// The agent and the model in the picture of the live page.
import sirv from 'sirv';
import { startProxyTo } from '../lib/proxy/testing/start';
import { resultsIn, type Said, startUpstream } from '../lib/proxy/testing/upstream';
import { readLimitsFile } from '../lib/scenario/guards-file';

const GUARDS = 'guards: { budget: { usd: 2 }, approval: true }\ntools: { get_order: read-only, refund: destructive }';
const TOOLS = ['get_order', 'refund'].map((name) => ({ type: 'function', function: { name } }));

/** One run that loops and is stopped, then one that waits for a yes. */
export async function startProxyDemo() {
  const upstream = await startUpstream((request): Said => {
    const id = /[A-Z]-\d+/.exec(request.body.messages[0]?.content ?? '')?.[0];
    const usage = { input: 60 + 40 * resultsIn(request), output: 20 };
    if (id !== 'A-17' || resultsIn(request) === 0) return { calls: [['get_order', { id }]], usage };
    return { text: 'The parcel is lost, so I will refund it.', calls: [['refund', { id, amount: 240 }]], usage };
  });
  const proxy = await startProxyTo(upstream.url, { limits: readLimitsFile(GUARDS), files: sirv('out'), askMs: 60_000 });

  async function runAgent(task: string, result: string): Promise<void> {
    const messages: object[] = [{ role: 'user', content: task }];
    for (;;) {
      const body = JSON.stringify({ model: 'gpt-4o', messages, tools: TOOLS });
      const reply = await fetch(`${proxy.addresses.openai}/chat/completions`, { method: 'POST', body }).catch(() => {});
      if (!reply?.ok) return;
      const [{ message }] = (await reply.json()).choices;
      messages.push(message, { role: 'tool', tool_call_id: message.tool_calls[0].id, content: result });
    }
  }

  await runAgent('Where is order Z-9?', 'There is no such order.');
  void runAgent('Order A-17 never arrived. Can you sort it out?', 'Lost by the carrier. Paid: $240.');
  return { page: proxy.page, close: () => proxy.close().then(upstream.close) };
}
