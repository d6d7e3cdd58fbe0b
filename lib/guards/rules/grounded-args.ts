import * as z from 'zod';
import { type Call, didRun } from '../../core/events';
import { clip } from '../../core/format';
import type { Tool } from '../../core/tool';
import { gateAction } from '../action-option';
import { argumentsOf } from '../arguments/names';
import { createSeenNames } from '../arguments/seen-names';
import { type ArgumentKind, kindOf, targetsOf, valuesOf } from '../arguments/values';
import { CALLS_CAUGHT, type GatedCall, gate, type Objection } from '../gate';
import { defineGuard } from '../guard';
import { argumentName, nothingToEnforce, unknownArgument } from '../setting-checks';

/** A tool that makes files is given paths that nobody has seen yet. */
const makesFiles = ({ name, sideEffect }: Tool) => sideEffect === 'create' || /write|create|save|mkdir/i.test(name);

const mustExist = (kind: ArgumentKind | undefined, tool: Tool) =>
  kind === 'id' || (kind === 'path' && !makesFiles(tool));

/** `get_order.id` is the `id` of that tool alone. */
const within = (tool: Tool, name: string) =>
  name.startsWith(`${tool.name}.`) ? name.slice(tool.name.length + 1) : name;

export const groundedArgs = defineGuard({
  id: 'grounded-args',
  title: 'Grounded arguments',
  group: 'tools',
  optIn: true,
  stopReason: 'the agent used an id or path that it had made up',
  catches:
    'An id or path that is in neither the prompt, the task nor any result. An error that only echoes it back does not count.',
  costs: 'The model has to look things up that it might have guessed.',
  misfires:
    'A good guess, such as `README.md`, is blocked too. A path passes once each of its parts has been seen somewhere.',
  dial: CALLS_CAUGHT,
  example: { arguments: ['id', 'read_file.path'] },
  options: z.strictObject({
    arguments: z.array(argumentName()).max(200).default([]).meta({
      title: 'Arguments',
      description:
        'The arguments to check, such as `id`, or `read_file.path` for one tool. With none: all that are named like an id or path, except the path of a new file.',
    }),
    action: gateAction(),
  }),
  check({ arguments: names }, tools) {
    const hasTarget = (tool: Tool) => argumentsOf(tool.parameters).names.some((name) => mustExist(kindOf(name), tool));
    if (tools.length === 0 || (names.length === 0 && !tools.some(hasTarget))) {
      return nothingToEnforce(['arguments'], 'No tool takes an id or path: name the arguments to check');
    }
    return names.flatMap((name, index) => {
      const owner = tools.find((tool) => within(tool, name) !== name);
      return unknownArgument(['arguments', index], owner ? within(owner, name) : name, owner ? [owner] : tools);
    });
  },
  watch({ arguments: names }, { tools }) {
    const seen = createSeenNames();

    function checkedValues({ arguments: given }: Call, tool: Tool): { name: string; value: string }[] {
      if (names.length === 0) return targetsOf(given).filter(({ kind }) => mustExist(kind, tool));
      return names
        .map((name) => within(tool, name))
        .flatMap((name) => valuesOf(given, name).map((value) => ({ name, value: String(value) })));
    }

    function judge(call: GatedCall): Objection | undefined {
      const tool = tools.get(call.tool);
      const invented = tool && checkedValues(call, tool).find(({ value }) => !seen.has(value));
      if (!invented) return;
      const what = `${invented.name} "${clip(invented.value, 120)}"`;
      return {
        message: `The ${what} given to ${call.tool} is in neither the task nor any result.`,
        advice: `the ${what} is in neither the task nor any result. Use one that you have seen, look it up, or ask the user.`,
      };
    }

    return gate(judge, {
      'run-started': ({ system, task }) => void seen.addText(`${system}\n${task}`),
      'user-spoke': ({ text }) => void seen.addText(text),
      'call-finished': (event) => {
        // A person's reason for a denial may name the right id.
        if (didRun(event.outcome) || event.outcome === 'denied') seen.addResult(event);
      },
    });
  },
});
