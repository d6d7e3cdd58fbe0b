import { clipLine } from '../../../core/format';
import { asText, isJsonObject, type Json, type JsonObject, stringifyJson } from '../../../core/json';
import type { PlanStep } from '../schema';

/** `{{2}}`, `{{2.customer.email}}`, `{{each 2.id where overdue}}` or `{{user}}`. */
export const REFERENCE =
  /\{\{(?:(each|first) )?(\d{1,6}|user)((?:\.[^\s.{}]{1,128}){0,8})(?: where ([^{}]{1,200}))?\}\}/g;

export const FROM_USER = '{{user}}';

export function referenceTo(step: number, key?: string, { which = '', where = '' } = {}): string {
  return `{{${which && `${which} `}${step}${key ? `.${key}` : ''}${where && ` where ${where}`}}}`;
}

/** The numbers of the steps that these arguments refer to. */
export function stepsNamedIn(args: Json): number[] {
  return [...asText(args).matchAll(REFERENCE)].map(([, , step]) => Number(step)).filter(Boolean);
}

/** The arguments with each text in them changed, however deep. */
export function mapTexts(args: JsonObject, change: (text: string) => Json): JsonObject {
  function visit(value: Json): Json {
    if (typeof value === 'string') return change(value);
    if (Array.isArray(value)) return value.map(visit);
    return isJsonObject(value) ? mapTexts(value, change) : value;
  }
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, visit(value)]));
}

/** The steps at these indexes, with each reference following its step. One to a step that is gone is left to the user. */
export function rearranged<Step extends PlanStep>(steps: Step[], order: number[]): Step[] {
  const renumber = (text: string) =>
    text.replace(REFERENCE, (written, _which, step) => {
      const now = order.indexOf(Number(step) - 1) + 1;
      return now === 0 ? FROM_USER : written.replace(step, String(now));
    });
  return order
    .flatMap((at) => steps[at] ?? [])
    .map((step) => (step.arguments ? { ...step, arguments: mapTexts(step.arguments, renumber) } : step));
}

export function describeArguments({ arguments: args = {} }: PlanStep): string {
  const shown = (value: Json) => clipLine(typeof value === 'string' && value !== '' ? value : stringifyJson(value), 80);
  return Object.entries(args)
    .map(([name, value]) => `${name}: ${shown(value)}`)
    .join(', ');
}
