import * as z from 'zod';
import { BUILT_IN_TOOLS, SIDE_EFFECTS, type Tool } from '../core/tool';
import { latencySchema, responseSchema } from './response-schema';
import { schemaProblems } from './schema-problems';

const builtInNamed = (name: string) => BUILT_IN_TOOLS.find((tool) => tool.name === name);

export const parametersSchema = z.record(z.string(), z.json()).superRefine((parameters, context) => {
  for (const problem of schemaProblems(parameters)) context.addIssue({ code: 'custom', ...problem });
});

export const toolSchema = z
  .strictObject({
    name: z
      .string()
      .regex(/^[\w.-]{1,128}$/, 'A tool name is 1 to 128 ASCII letters, digits, underscores, dashes or dots')
      .describe('What the model calls it. `ask_user` and `give_up` are built in, and need nothing but their name.'),
    description: z.string().default('').describe('Tells the model what the tool does, and when not to use it.'),
    sideEffect: z.enum(SIDE_EFFECTS).default('destructive').describe('What a call does to the world.'),
    idempotent: z
      .boolean()
      .optional()
      .describe('Whether the same call can safely run twice. Left out: false, unless the tool is read-only.'),
    parameters: parametersSchema
      .default(() => ({ type: 'object', properties: {} }))
      .describe('The JSON Schema of its arguments.'),
    responses: z
      .array(responseSchema)
      .default(() => [])
      .describe('What the simulated tool answers. The first match wins. With none, it acknowledges every call.'),
    latencyMs: latencySchema.default(200).describe('Simulated milliseconds that a call takes.'),
    costUsd: z.number().min(0).max(1_000_000).default(0).describe('Dollars that each call costs.'),
    requires: z
      .union([z.string().min(1), z.array(z.string().min(1))], { error: 'must be a permission, or a list of them' })
      .optional()
      .describe('What a run must be granted to call it. The `permission` guard enforces this.'),
  })
  .superRefine(({ name, responses }, context) => {
    if (!builtInNamed(name) || responses.length === 0) return;
    const message = `${name} is built in, so it takes no responses. Give a tool of your own another name`;
    context.addIssue({ code: 'custom', message, path: ['responses'] });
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
    z.record(z.string(), z.json()).describe('A collection: records or texts, by key.'),
  )
  .describe('What simulated tools read and change. Each run starts from it afresh.');

export type ToolInput = z.input<typeof toolSchema>;
export type ToolDefinition = z.output<typeof toolSchema>;
export type World = z.output<typeof worldSchema>;

export function toTool(definition: ToolDefinition): Tool {
  const { name, description, parameters, sideEffect, costUsd, requires } = definition;
  const idempotent = definition.idempotent ?? sideEffect === 'read-only';
  const permissions = requires && { requires: [requires].flat() };
  return { name, description, parameters, sideEffect, idempotent, costUsd, ...permissions };
}
