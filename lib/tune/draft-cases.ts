import { InputError } from '../core/errors';
import { clip } from '../core/format';
import { isJsonObject, parseJson, stringifyJson } from '../core/json';
import type { SupportQuestion } from '../core/ports';
import { toolsOf } from '../scenario/agent-schema';
import type { Case } from '../scenario/experiment-schema';
import type { Scenario } from '../scenario/schema';

const MOST = { drafts: 24, shownTasks: 30, prompt: 8000 };

const WRITE_CASES = `You write test cases for an AI agent. Each is a request in the words of a real user, with every detail that the call needs, such as an id. It never names a tool. Vary the wording, and include requests that could be mistaken for another tool's.
Write one JSON object on each line, and nothing else:
{"task": "the user's request", "tool": "the one tool that it needs"}
For a request that the agent should answer without any tool, write "tool": null.`;

function offeredTools(scenario: Scenario) {
  return toolsOf(scenario).filter(({ name }) => scenario.mainTools?.includes(name) ?? true);
}

export function draftQuestion(scenario: Scenario): SupportQuestion {
  const tools = offeredTools(scenario).map(({ name, description, parameters }) => ({ name, description, parameters }));
  if (tools.length === 0) throw new InputError('Cases are drafted from the tools, and this scenario has none.');
  const count = Math.min(MOST.drafts, Math.max(8, tools.length + 3));
  const known = (scenario.cases ?? []).flatMap(({ task, holdout }) => (task && !holdout ? clip(task, 200) : []));
  const parts = [
    scenario.system && `The agent's instructions:\n${clip(scenario.system, MOST.prompt)}`,
    `Its tools:\n${tools.map((tool) => stringifyJson(tool)).join('\n')}`,
    known.length > 0 && `These cases exist, so write others:\n${known.slice(-MOST.shownTasks).join('\n')}`,
    `Write ${count} cases. Cover as many tools as you can, and make three of them need no tool.`,
  ];
  return { role: 'case-writer', system: WRITE_CASES, messages: [parts.filter(Boolean).join('\n\n')] };
}

/** An object with no other inside it, wherever the model put it: on a line, in a list or in a code block. */
const FLAT_OBJECT = /\{(?:"(?:[^"\\]|\\.)*"|[^{}"])*\}/g;

/** A draft that names no real tool, or repeats a case, is left out. */
export function readDrafts(reply: string, scenario: Scenario): Case[] {
  const names = offeredTools(scenario).map(({ name }) => name);
  const seen = new Set(scenario.cases?.map(({ task }) => task));
  const cases = (reply.match(FLAT_OBJECT) ?? []).flatMap((text): Case[] => {
    const draft = parseJson(text);
    const { task, tool } = isJsonObject(draft) ? draft : {};
    if (typeof task !== 'string' || task.trim() === '' || seen.has(task)) return [];
    seen.add(task);
    if (tool === null) return [{ task, expect: { neverTries: names }, tags: ['drafted', 'no tool'] }];
    return typeof tool === 'string' && names.includes(tool)
      ? [{ task, expect: { calls: [tool] }, tags: ['drafted'] }]
      : [];
  });
  if (cases.length > 0) return cases.slice(0, MOST.drafts);
  throw new InputError(`The support model wrote no new case that can be read. It said: "${clip(reply, 200)}"`);
}
