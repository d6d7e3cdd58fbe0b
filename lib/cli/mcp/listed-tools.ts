import { InputError } from '../../core/errors';
import { clip, formatList } from '../../core/format';
import { toolsOf } from '../../scenario/agent-schema';
import { type CheckedScenario, checkScenario } from '../../scenario/scenario';
import { type ListedTool, offersOf } from '../../tools/mcp/offers';
import { formatCommand, type Program, programOf } from '../../tools/mcp/program';
import type { ToolInput } from '../../tools/schema';
import type { Source } from '../run/source';
import { sayAside } from '../terminal';
import { listProgramTools } from './stdio';

/** Asks each stdio server for its tools. They fill in missing details, and replace an entry with `all`. */
export async function withListedTools(
  { input, scenario, kind }: Source,
  findAllowed: (program: Program) => Program | undefined,
): Promise<CheckedScenario> {
  const serverOf = ({ mcp }: ToolInput) => {
    const program = programOf(mcp);
    return program && findAllowed(program);
  };
  const lists = new Map<Program | undefined, ListedTool[]>();
  for (const program of scenario.tools.map(serverOf)) {
    if (program && !lists.has(program)) lists.set(program, await listProgramTools(program));
  }
  const single = scenario.tools.filter(({ mcp }) => !mcp?.all);
  const taken = toolsOf({ ...scenario, tools: single }).map(({ name }) => name);

  function complete(written: ToolInput, program: Program): ToolInput[] {
    const { all, trustLevels, ...mcp } = { ...written.mcp, cwd: program.cwd };
    const listed = lists.get(program) ?? [];
    const isNamedBy = (tool: ToolInput, { name }: ListedTool) => (tool.mcp?.tool ?? tool.name) === name;
    const hasOwnEntry = (each: ListedTool) =>
      single.some((tool) => serverOf(tool) === program && isNamedBy(tool, each));
    const wanted = listed.filter((each) => (all ? !hasOwnEntry(each) : isNamedBy(written, each)));
    if (!all && wanted.length === 0) {
      const offered = clip(formatList(listed.map(({ name }) => name)), 1000) || 'none';
      throw new InputError(
        `${formatCommand(program.command)} has no tool "${mcp.tool ?? written.name}". It has ${offered}. To take them all, set mcp.all.`,
      );
    }
    return offersOf(wanted, mcp, taken).flatMap(({ tool, suggested, problem }) => {
      const { name, description, parameters } = tool;
      const level = trustLevels && kind === 'scenario' && !written.sideEffect && suggested;
      if (!all) return { description, parameters, ...level, ...written, mcp };
      if (problem) sayAside(`The server's tool ${name} is left out. ${problem}`);
      else taken.push(name);
      return problem ? [] : { ...level, ...written, name, description, parameters, mcp: tool.mcp };
    });
  }

  const tools = input.tools?.flatMap<ToolInput | string>((tool) => {
    const program = typeof tool !== 'string' && serverOf(tool);
    return program ? complete(tool, program) : tool;
  });
  return checkScenario({ ...input, tools });
}
