import * as z from 'zod';
import type { ToolChoice } from '../cost/framing/framing';
import { jsonObject, optionalText } from './wire';

export const schemaOrEmpty = jsonObject.nullish().transform((schema) => schema ?? {});

export const functionSpec = z.object({ name: z.string(), description: optionalText, parameters: schemaOrEmpty });

const named = z.object({ name: z.string().optional() });

export const toolChoice = z
  .union([z.string(), named.extend({ function: named.optional(), mode: z.string().optional() })])
  .nullish()
  .transform((choice): ToolChoice => {
    if (typeof choice === 'object' && (choice?.name ?? choice?.function?.name)) return 'named';
    const mode = typeof choice === 'object' ? choice?.mode : choice;
    if (mode === 'required' || mode === 'any') return 'required';
    return mode === 'none' ? 'none' : 'auto';
  });

export const speakerOf = (role: 'system' | 'developer' | 'user' | 'assistant') =>
  role === 'developer' ? 'system' : role;
