import { isJsonObject, type Json, parseStructure } from '../../../core/json';

/** The tags in which open models write a call: `<tool_call>`, `[TOOL_CALLS]`, `<｜tool▁calls▁begin｜>` and their kin. */
const CALL_TAG =
  /[<[][\w:|｜]{0,20}(?:(?:tool|function)[_▁]?(?:call|request|use)|python_(?:tag|start)|action_start|start_action)[\w|｜▁]{0,20}[>\]]/gi;
/** What follows such a tag when it opens a call and is not just talked about: data, another tag, or a tool's name. */
const AFTER_TAG = /^\s*(?:[[{]|<(?!\/)|(?:call:|functions\.)?(?<name>[\w-]+))/;
/** The forms that have the tool's name in their own markup. */
const NAMED_FORMS = [
  /<function=([\w-]+)/g,
  /<invoke name="([\w-]+)"/g,
  /\bto=functions\.([\w-]+)/g,
  /\b(?:functions\.([\w-]+):\d+\s*[{<]|functools\[\{"name": ?"([\w-]+))/g,
  /<tools>\s*\{\s*"name": ?"([\w-]+)",\s*"arguments"/g,
  /^Action: ?([\w-]+)\s*\nAction Input:/gm,
];
/** A whole reply such as `[get_order(id="A-1")]`, `print(get_order(…))` or `get_order{"id": "A-1"}`. */
const BARE_CALL = /^\[?(?:print\()?(?:\w+\.)?([\w-]+)(?:\((?!.*\) \w).*\)\]?|\s*\{.*\})$/s;

const CODE = /```.*?```|`[^`\n]*`/gs;
const FENCED = /```(\w*)\s(.*?)```/gs;

const NAME_KEYS = ['name', 'tool', 'tool_name', 'function', 'action'];
const INPUT_KEYS = ['arguments', 'parameters', 'args', 'input', 'action_input'];
const WRAPPER_KEYS = ['function', 'function_call', 'tool_call', 'tool_calls'];

type IsTool = (name: Json | undefined) => boolean;

function isJsonCall(value: Json | undefined, isTool: IsTool, depth = 4): boolean {
  if (depth === 0) return false;
  if (Array.isArray(value)) return isJsonCall(value[0], isTool, depth - 1);
  // With a description it is a tool's definition.
  if (!isJsonObject(value) || 'description' in value) return false;
  const isCall = NAME_KEYS.some((key) => isTool(value[key])) && INPUT_KEYS.some((key) => key in value);
  return isCall || WRAPPER_KEYS.some((key) => isJsonCall(value[key], isTool, depth - 1));
}

function hasMarkup(prose: string, isTool: IsTool): boolean {
  const opensCall = ({ 0: tag, index }: RegExpExecArray) => {
    const after = AFTER_TAG.exec(prose.slice(index + tag.length));
    return after !== null && (after.groups?.name === undefined || isTool(after.groups.name));
  };
  const named = NAMED_FORMS.flatMap((form) => [...prose.matchAll(form)]);
  return [...prose.matchAll(CALL_TAG)].some(opensCall) || named.some((match) => match.slice(1).some(isTool));
}

/** Whether a text holds a call in a model's own markup. Markup that is shown as code is an example. */
export function hasMarkedCall(text: string, tools: readonly string[]): boolean {
  return hasMarkup(text.replace(CODE, ' '), (name) => tools.some((tool) => tool === name));
}

/** Whether a reply is a call of one of `tools` that the server did not read. With no markup, it must begin or end the reply. */
export function isCallAsText(reply: string, tools: readonly string[]): boolean {
  const isTool: IsTool = (name) => tools.some((tool) => tool === name);
  const text = reply.trim();
  const isCode = (code: string) => isTool(BARE_CALL.exec(code)?.[1]) || hasMarkup(code, isTool);
  const isJson = (code: string) => isJsonCall(parseStructure(code), isTool);
  if (hasMarkedCall(text, tools) || isTool(BARE_CALL.exec(text)?.[1])) return true;

  for (const { 0: block, 1: language = '', 2: code = '', index } of text.matchAll(FENCED)) {
    const isForCalls = language.startsWith('tool_');
    if ((isForCalls || block === text) && isCode(code.trim())) return true;
    if ((isForCalls || index === 0 || text.endsWith(block)) && isJson(code)) return true;
  }
  // Llama parts its calls with semicolons, and other models with line breaks.
  const parts = text.split(/(?<=\});?\s*(?=\{)|(?<=\})\n/);
  return [text.slice(Math.max(0, text.search(/[[{]/))), parts[0], parts.at(-1)].some((part = '') => isJson(part));
}
