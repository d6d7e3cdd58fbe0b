import * as z from 'zod';
import { formatList } from '../../core/format';
import { gateAction } from '../action-option';
import { CALLS_CAUGHT, gate } from '../gate';
import { defineGuard } from '../guard';
import { nothingToEnforce } from '../setting-checks';

export const permission = defineGuard({
  id: 'permission',
  title: 'Permission',
  group: 'tools',
  optIn: true,
  stopReason: 'the agent reached for a tool that it has no permission for',
  catches: 'A call of a tool that `requires` a permission that the run was not granted.',
  costs: 'The model still sees the tool, so it pays for its description and may spend a step on it.',
  misfires: 'A tool that declares no `requires` is open to every run.',
  dial: CALLS_CAUGHT,
  example: { granted: ['orders:read'] },
  options: z.strictObject({
    granted: z.array(z.string().min(1)).default([]).meta({
      title: 'Granted',
      description: 'The permissions of this run. A tool needs all that it requires.',
      names: 'permission',
    }),
    action: gateAction(),
  }),
  check(_options, tools) {
    return tools.some(({ requires }) => requires?.length) ? [] : nothingToEnforce([], 'Give a tool a "requires"');
  },
  suggest(tools) {
    const toRead = tools.flatMap(({ sideEffect, requires = [] }) => (sideEffect === 'read-only' ? requires : []));
    return { granted: [...new Set(toRead)] };
  },
  watch({ granted }, { tools }) {
    return gate(({ tool }) => {
      const lacking = tools.get(tool)?.requires?.filter((name) => !granted.includes(name));
      if (!lacking?.length) return;
      const names = formatList(lacking.map((name) => `"${name}"`));
      const message = `${tool} requires the permission${lacking.length > 1 ? 's' : ''} ${names}, which this run was not granted.`;
      return { message, advice: `${message} Do not try again. Do without it, or tell the user what is needed.` };
    });
  },
});
