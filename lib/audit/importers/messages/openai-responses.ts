import { asText, type JsonObject } from '../../../core/json';
import { readResponsesItems } from '../../../requests/openai';
import { anyAt, has, idAt, resultText, textAt } from '../fields';
import { type Dialect, hasPart, typeOf } from './dialect';

const OTHER_ITEM = /^(?:reasoning|item_reference|compaction|mcp_(?:list_tools|approval_request|approval_response))$/;
const CALL = /^(?!tool_call$)\w+_call$/;
const OUTPUT = /_(?:call_output|call_result|search_output)$/;
/** The provider runs these itself, and no separate item holds their result. */
const HOSTED = /^(?:web_search|file_search|code_interpreter|image_generation|mcp)_call$/;

/** The name and arguments of any kind of call: a function, a custom tool, a shell, a patch or a computer. */
export function readCallItem(item: JsonObject): { name: string; arguments: string } {
  const input = anyAt(item, 'arguments', 'action', 'operation') ?? {
    input: anyAt(item, 'input', 'actions', 'code', 'queries') ?? '',
  };
  return { name: textAt(item, 'name') ?? typeOf(item).replace(/_call$/, ''), arguments: asText(input) };
}

/** Every kind of call, as the function call that it amounts to. */
function plainItems(item: JsonObject): JsonObject[] {
  const type = typeOf(item);
  const call_id = idAt(item, 'call_id', 'callId', 'id') ?? '';
  const result = (output: string) => ({ type: 'function_call_output', call_id, output });
  if (OUTPUT.test(type)) return [result(resultText(anyAt(item, 'output.text', 'output', 'tools')))];
  if (!CALL.test(type)) return [item];
  const call = { type: 'function_call', call_id, ...readCallItem(item) };
  if (!HOSTED.test(type)) return [call];
  return [call, result(resultText(anyAt(item, 'error', 'output', 'outputs', 'results', 'action', 'status')))];
}

export const openAiResponses: Dialect = {
  name: 'OpenAI Responses',
  splitsTurns: true,
  matches(item) {
    if (has(item, 'role')) return hasPart(item, 'content', /^(?:input|output)_text$/);
    return [CALL, OUTPUT, OTHER_ITEM].some((pattern) => pattern.test(typeOf(item)));
  },
  read(item) {
    const { messages, uncounted } = readResponsesItems(plainItems(item), '');
    return { messages, uncounted: uncounted.filter((kind) => kind !== 'stored reasoning') };
  },
};
