import { Agent, type Model, Runner, setTracingDisabled, tool, Usage } from '@openai/agents';
import { TASK } from '../workload';
import { ANSWER, description, name, schema, timeLoop } from './timing';

setTracingDisabled(true);

await timeLoop(({ steps, nextCall, search }) => {
  const model: Model = {
    async getResponse() {
      const call = nextCall();
      return {
        usage: new Usage({ inputTokens: 80, outputTokens: 20 }),
        output: call
          ? [{ type: 'function_call', callId: call.id, name, arguments: JSON.stringify({ query: call.query }) }]
          : [
              {
                type: 'message',
                role: 'assistant',
                status: 'completed',
                content: [{ type: 'output_text', text: ANSWER }],
              },
            ],
      };
    },
    getStreamedResponse() {
      throw new Error('This model does not stream.');
    },
  };
  const tools = [tool({ name, description, parameters: schema, execute: search })];
  const agent = new Agent({ name: 'Searcher', model, tools });
  const runner = new Runner({ tracingDisabled: true });
  return async () => (await runner.run(agent, TASK, { maxTurns: steps })).finalOutput;
});
