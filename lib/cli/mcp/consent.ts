import { resolve } from 'node:path';
import { InputError } from '../../core/errors';
import { formatList } from '../../core/format';
import { stringifyJson } from '../../core/json';
import { valueAt } from '../../core/paths';
import { reviewLive } from '../../run/live-review';
import { tryResolve } from '../../scenario/edits/dotted-path';
import { withSetting } from '../../scenario/edits/settings';
import type { ScenarioInput } from '../../scenario/schema';
import { formatCommand, ONLY_ON_COMMAND_LINE, type Program, programOf } from '../../tools/mcp/program';
import { mcpSchema } from '../../tools/schema';
import { tryStat } from '../files';
import { describeLive } from '../run/live';
import { withSettings } from '../run/settings';
import type { Source } from '../run/source';
import { sayAside } from '../terminal';

interface Flags {
  set?: string[];
  seed?: number;
  live?: boolean;
}

/** The scenario as each variant changes it, unchecked. A setting that leads nowhere is for the plan to report. */
function variantsOf({ input, scenario: { variants = [] } }: Source): ScenarioInput[] {
  return variants.map(({ set = {} }) =>
    Object.entries(set).reduce((changed, [path, value]) => {
      try {
        return withSetting(changed, [path, value ?? undefined]);
      } catch {
        return changed;
      }
    }, input),
  );
}

function programsIn({ tools }: ScenarioInput): Program[] {
  return [tools].flat().flatMap((tool) => programOf(mcpSchema.safeParse(valueAt(tool, ['mcp'])).data) ?? []);
}

function describeProgram({ command, env = [], cwd }: Program): string {
  return [
    `Program     ${formatCommand(command)}`,
    `  folder    ${stringifyJson(cwd)}`,
    `  variables ${env.length > 0 ? formatList(env) : 'none'}, besides the usual PATH, HOME and the like`,
  ].join('\n');
}

function checkStartable({ command, env = [], cwd = '.' }: Program): void {
  const needs = `${formatCommand(command)} needs`;
  const unset = env.filter((name) => process.env[name] === undefined);
  if (unset.length > 0) throw new InputError(`${needs} ${formatList(unset)} to be set in the environment.`);
  if (!tryStat(cwd)?.isDirectory())
    throw new InputError(`${needs} the folder ${stringifyJson(cwd)}, which is not there.`);
}

/**
 * The source with the user's settings, and with its stdio servers' tools filled in. A scenario may be anyone's, so
 * only `--live` starts a server, and only one that the same command without `--live` would have shown.
 */
export async function withServers(given: Source, flags: Flags, { runsVariants = false } = {}): Promise<Source> {
  const { set = [], seed, live } = flags;
  // A setting may name a tool that is known only once its server has listed it.
  const takesAll = given.kind === 'scenario' && given.scenario.tools.some(({ mcp }) => mcp?.all);
  const canWait = (text: string) => !/^tools\b/.test(text) || !tryResolve(given.input, text.replace(/=.*/s, ''));
  const later = takesAll ? set.filter(canWait) : [];
  const source = await withSettings(
    given,
    set.filter((text) => !later.includes(text)),
    seed,
  );

  const locate = ({ command, env, cwd = '.' }: Program) => ({ command, env, cwd: resolve(given.folder ?? '.', cwd) });
  const named = [source.input, ...(runsVariants ? variantsOf(source) : [])].flatMap(programsIn).map(locate);
  const programs = new Map(named.map((program) => [stringifyJson(program), program]));
  if (programs.size === 0) return later.length > 0 ? withSettings(source, later, undefined) : source;

  const shown = [...programs.values()].map(describeProgram).join('\n');
  const starts = `This ${given.kind} would start a program, which can do all that you can do on this computer.\n${shown}`;
  if (given.kind === 'link') throw new InputError(`${starts}\n${ONLY_ON_COMMAND_LINE}`);
  if (!live) {
    const review = await reviewLive(source.scenario);
    const rest = review ? `\n${runsVariants ? 'For each run:\n' : ''}${describeLive(review, given)}` : '';
    throw new InputError(`${starts}${rest}\nNothing was started. To allow that, add --live.`);
  }
  programs.forEach(checkStartable);
  sayAside(shown);

  const [{ openPrograms }, { withListedTools }] = await Promise.all([import('./stdio'), import('./listed-tools')]);
  const findAllowed = (program: Program) => programs.get(stringifyJson(locate(program)));
  const listed = {
    ...source,
    ...(await withListedTools(source, findAllowed)),
    openPrograms: () => openPrograms(findAllowed),
  };
  return later.length > 0 ? withSettings(listed, later, undefined) : listed;
}
