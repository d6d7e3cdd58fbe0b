import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, createAgent, tool } from 'langchain';
import { TASK } from '../workload';
import { ANSWER, description, name, type Script, schema, timeLoop } from './timing';

class Model extends BaseChatModel {
  constructor(private readonly nextCall: Script['nextCall']) {
    super({});
  }

  _llmType() {
    return 'mock';
  }

  bindTools() {
    return this;
  }

  async _generate() {
    const call = this.nextCall();
    const message = call
      ? new AIMessage({ content: '', tool_calls: [{ id: call.id, name, args: { query: call.query } }] })
      : new AIMessage(ANSWER);
    return { generations: [{ text: message.text, message }] };
  }
}

await timeLoop(({ steps, nextCall, search }) => {
  const agent = createAgent({ model: new Model(nextCall), tools: [tool(search, { name, description, schema })] });
  // A step is two nodes of its graph.
  const limits = { recursionLimit: steps * 2 };
  return async () =>
    (await agent.invoke({ messages: [{ role: 'user', content: TASK }] }, limits)).messages.at(-1)?.text;
});
