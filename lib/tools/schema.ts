import * as z from 'zod';
import { readType } from '../core/json-schema/keywords';
import { addressSchema, jsonValue } from '../core/schemas';
import { BUILT_IN_TOOLS, isReal, SIDE_EFFECTS, type Tool } from '../core/tool';
import { latencySchema, responseSchema } from './response-schema';

const builtInNamed = (name: string) => BUILT_IN_TOOLS.find((tool) => tool.name === name);

/** Any other fault of a schema is for lint to note, since its user may not be able to mend it. */
export const parametersSchema = z
  .record(z.string(), jsonValue)
  .refine(({ type }) => [readType(type ?? 'object') ?? 'object'].flat().includes('object'), {
    path: ['type'],
    error: '"type" must be "object" here, because a tool takes named arguments',
  });

const variableName = z
  .string()
  .regex(/^[a-z_]\w*$/i, 'must be only the name of a variable, such as HELP_KEY, and never its value');

export const mcpSchema = z
  .strictObject({
    url: addressSchema.optional().describe("The server's Streamable HTTP address."),
    command: z
      .array(z.string(), { error: 'must be a list of the program and its arguments, such as [node, help.js]' })
      .refine(([program]) => program, 'needs a program first, as in [node, help.js]')
      .optional()
      .describe(
        'In place of `url`: the program and arguments of a stdio server. Only the command line starts it, with `--live`, afresh for each run. A description or arguments that the tool leaves out come from the server.',
      ),
    env: z
      .array(variableName, { error: 'must be a list of the names of variables, such as [HELP_KEY]' })
      .optional()
      .meta({
        title: 'Variables',
        description:
          'The names of the environment variables that the program is given, besides `PATH`, `HOME` and the like.',
      }),
    cwd: z
      .string()
      .min(1)
      .optional()
      .meta({ title: 'Folder', description: "The folder that the program starts in. Left out: the scenario's." }),
    all: z.boolean().optional().meta({
      title: 'Take all its tools',
      description: "Stands for each of the program's tools that has no entry of its own, under the server's names.",
    }),
    trustLevels: z.boolean().optional().meta({
      title: 'Accept its levels',
      description:
        'Where `sideEffect` is left out, takes the level that the program suggests, in place of `destructive`.',
    }),
    tool: z.string().min(1).optional().describe("The server's name for the tool. Left out: the same as `name`."),
  })
  .superRefine((mcp, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: 'custom', message, path: [key] });
    if (mcp.command && mcp.url) refuse('command', 'cannot stand beside url. Give one of the two');
    if (!mcp.command && mcp.url === undefined) refuse('url', "is missing. Give the server's address, or its command");
    if (mcp.all && mcp.tool) refuse('tool', 'cannot stand beside all');
    for (const key of ['env', 'cwd', 'all', 'trustLevels'] as const) {
      if (mcp[key] && !mcp.command) refuse(key, 'is only for a server that is started by command');
    }
  });

export const toolSchema = z
  .strictObject({
    name: z
      .string()
      .regex(
        /^[\w.\u4e00-\u9fff-]{1,128}$/,
        'A tool name is 1 to 128 ASCII letters, Chinese characters, digits, underscores, dashes or dots',
      )
      .describe('What the model calls it. The built-in `ask_user` and `give_up` need nothing but their name.'),
    description: z.string().default('').describe('Tells the model what the tool does, and when not to use it.'),
    sideEffect: z.enum(SIDE_EFFECTS).default('destructive').describe('What a call does to the world.'),
    idempotent: z.boolean().optional().meta({
      title: 'Safe to run twice',
      description: 'Whether the same call can safely run twice. Left out: false, unless the tool is read-only.',
    }),
    parameters: parametersSchema
      .default(() => ({ type: 'object', properties: {} }))
      .meta({ title: 'Arguments', description: 'The JSON Schema of its arguments.' }),
    responses: z
      .array(responseSchema)
      .default(() => [])
      .describe('What the simulated tool answers. The first match wins. With none, it acknowledges every call.'),
    code: z
      .string()
      .optional()
      .describe(
        'Makes it real: JavaScript that gets `args`, may read and change `world`, and returns the result. It runs in a sandbox with no network.',
      ),
    mcp: mcpSchema
      .optional()
      .meta({ title: 'MCP server', description: 'Makes it real: each call goes to this MCP server.' }),
    latencyMs: latencySchema
      .default(200)
      .meta({ title: 'Time it takes, in ms', description: 'Simulated milliseconds that a call takes.' }),
    costUsd: z
      .number()
      .min(0)
      .max(1_000_000)
      .default(0)
      .meta({ title: 'Cost of a call, in dollars', description: 'Dollars that each call costs.' }),
    requires: z
      .union([z.string().min(1), z.array(z.string().min(1))], { error: 'must be a permission, or a list of them' })
      .optional()
      .meta({
        title: 'Permissions it needs',
        description: 'What a run must be granted to call it. The `permission` guard enforces this.',
      }),
  })
  .superRefine(({ name, responses, code, mcp }, context) => {
    const ways = { responses: responses.length > 0, code: code !== undefined, mcp: mcp !== undefined };
    const [first, second] = Object.entries(ways).flatMap(([key, isGiven]) => (isGiven ? key : []));
    if (first && builtInNamed(name)) {
      const message = `${name} is built in, so it takes no ${first}. Give a tool of your own another name`;
      context.addIssue({ code: 'custom', message, path: [first] });
    } else if (second) {
      const message = `cannot stand beside ${first}. A tool answers in one way: responses, code or mcp`;
      context.addIssue({ code: 'custom', message, path: [second] });
    }
  })
  .overwrite((tool) => {
    const builtIn = builtInNamed(tool.name);
    if (!builtIn) return tool;
    return {
      ...tool,
      description: tool.description || builtIn.description,
      parameters: Object.keys(tool.parameters.properties ?? {}).length > 0 ? tool.parameters : builtIn.parameters,
      sideEffect: builtIn.sideEffect,
    };
  });

export const worldSchema = z
  .record(
    z.string().regex(/^[^/]+$/, 'The name of a collection holds no slash'),
    z
      .record(z.string(), jsonValue.meta({ title: 'Entry' }))
      .meta({ title: 'Collection', description: 'A collection: records or texts, by key.' }),
  )
  .describe('What simulated and JavaScript tools read and change. Each run starts from it afresh.');

export type ToolInput = z.input<typeof toolSchema>;
export type ToolDefinition = z.output<typeof toolSchema>;
export type World = z.output<typeof worldSchema>;

export function toTool(definition: ToolDefinition): Tool {
  const { name, description, parameters, sideEffect, costUsd, requires } = definition;
  const idempotent = definition.idempotent ?? sideEffect === 'read-only';
  const permissions = requires && { requires: [requires].flat() };
  return {
    name,
    description,
    parameters,
    sideEffect,
    idempotent,
    costUsd,
    ...permissions,
    ...(isReal(definition) && { real: true }),
  };
}
