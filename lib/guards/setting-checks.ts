import * as z from 'zod';
import { clip } from '../core/format';
import { didYouMean } from '../core/nearest';
import type { Path } from '../core/paths';
import type { Tool } from '../core/tool';
import { argumentsOf } from './arguments/names';
import type { SettingProblem } from './guard';

/** An option that names a tool, for which the page offers the scenario's tools. */
export const toolName = (title: string, description: string) =>
  z.string().min(1).meta({ title, description, names: 'tool' });

/** An option that names an argument, for which the page offers those of the rule's tool, or else of every tool. */
export const argumentName = () => z.string().min(1).meta({ names: 'argument' });

export function nothingToEnforce(path: Path, reason: string): SettingProblem[] {
  return [{ path, message: `has nothing to enforce. ${reason}, or switch this guard off` }];
}

function unknown(path: Path, what: string, name: string, known: string[]): SettingProblem[] {
  return [{ path, message: `${what} named "${clip(name, 128)}".${didYouMean(name, known)}` }];
}

export function unknownTool(path: Path, name: string, tools: readonly Tool[]): SettingProblem[] {
  const names = tools.map((tool) => tool.name);
  return names.includes(name) ? [] : unknown(path, 'there is no tool', name, names);
}

/** A problem unless one of these tools takes the argument. An empty list of tools is reported elsewhere. */
export function unknownArgument(path: Path, name: string, tools: readonly Tool[]): SettingProblem[] {
  const declared = tools.map(({ parameters }) => argumentsOf(parameters));
  const isTaken = declared.some(({ names, open }) => names.includes(name) || open.some((at) => name.startsWith(at)));
  if (isTaken || tools.length === 0) return [];
  const what = tools.length === 1 ? `${tools[0]?.name} has no argument` : 'no tool has an argument';
  const known = declared.flatMap(({ names }) => names);
  return unknown(path, what, name, known);
}
