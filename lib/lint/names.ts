import { clip } from '../core/format';
import { isJsonObject, type JsonObject } from '../core/json';
import { clearSchema } from '../core/json-schema/clear-schema';
import { childrenOf, IN_PLACE } from '../core/json-schema/subschemas';
import { didYouMean } from '../core/nearest';
import type { Path } from '../core/paths';
import { isWithin } from '../core/paths';
import { argumentsOf } from '../guards/arguments/names';
import { GUARDS } from '../guards/registry';
import { toolsNamedIn } from '../run/misnamed-checks';
import type { Expectation } from '../scenario/expect-schema';
import { placeholdersIn } from '../tools/template';
import type { Note } from './finding';
import type { Linted, Subject } from './subject';

const shown = (name: string) => `"${clip(name, 40)}"`;

function dangling(path: Path, summary: string, why: string, name: string, known: string[]): Note[] {
  return known.includes(name) ? [] : [{ level: 'warning', path, summary, why: why + didYouMean(name, known) }];
}

/** One note for a name, however often it is used. */
const firstOfEach = (notes: Note[]) =>
  [...new Map(notes.toReversed().map((note) => [note.summary, note])).values()].reverse();

const argumentNames = (parameters: JsonObject) => argumentsOf(clearSchema(parameters).schema).own;

/** What a schema requires and does not declare. `around` is declared by the schemas that this is a branch of. */
export function unknownRequired(root: JsonObject, path: Path, schema = root, around: string[] = []): Note[] {
  const required = Array.isArray(schema.required) ? schema.required : [];
  const known = [...around, ...argumentsOf(root, schema).own];
  // An inner object that declares nothing is free in form.
  const isFree = (known.length === 0 && schema !== root) || schema.patternProperties !== undefined;
  const own = (isFree ? [] : required).map(String).flatMap((name, index) => {
    const why = 'Every call must have it, yet the model is not told what it is.';
    return dangling([...path, 'required', index], `${shown(name)} is required, but is no argument`, why, name, known);
  });
  const inner = childrenOf(schema).flatMap(([steps, child]) => {
    const isBranch = IN_PLACE.includes(String(steps[0]));
    return isJsonObject(child) ? unknownRequired(root, [...path, ...steps], child, isBranch ? known : []) : [];
  });
  return [...own, ...inner];
}

function inResponses({ responses, path }: Subject, known: string[]): Note[] {
  return responses.flatMap(({ when = {}, ...templates }, index) => {
    const at = [...path, 'responses', index];
    const never = 'A call that keeps to the schema never gets this response.';
    const unfilled = 'Nothing is put in its place, so it stays as it is written.';
    return firstOfEach([
      ...Object.keys(when).flatMap((name) =>
        dangling(
          [...at, 'when', name],
          `A response waits for ${shown(name)}, which is no argument`,
          never,
          name,
          known,
        ),
      ),
      ...placeholdersIn(templates, at).flatMap(([place, name]) =>
        dangling(place, `{{${clip(name, 40)}}} names no argument`, unfilled, name, known),
      ),
    ]);
  });
}

function expectationsOf({ expect, cases = [] }: Linted): [Path, Expectation][] {
  const ofCases = cases.map((each, index): [Path, Expectation] => [['cases', index, 'expect'], each.expect ?? {}]);
  return [[['expect'], expect ?? {}], ...ofCases];
}

/** What the variants set within a tool, or in the list of tools. */
function settingsUnder({ variants = [] }: Linted, prefix: string) {
  return variants.flatMap(({ set = {} }, index) =>
    Object.entries(set).flatMap(([dotted, value]) => {
      if (!dotted.startsWith(prefix)) return [];
      return { path: ['variants', index, 'set', dotted], rest: dotted.slice(prefix.length), value };
    }),
  );
}

const leadingName = (dotted: string, known: string[]) =>
  known.find((name) => isWithin(dotted, name)) ?? dotted.replace(/\..*/s, '');

function inExperiment(tool: Subject, scenario: Linted, declared: string[]): Note[] {
  const settings = settingsUnder(scenario, `tools.${tool.name}.parameters.properties.`);
  const added = settings.flatMap(({ rest }) => /^([^.]+)(?:\.type)?$/.exec(rest)?.[1] ?? []);
  const known = [...declared, ...added];
  const ofVariants = settings.flatMap(({ path, rest }) => {
    const name = leadingName(rest, known);
    const why = 'It would add a new argument, and leave the one that was meant as it is.';
    return dangling(path, `A variant changes ${shown(name)}, which is no argument`, why, name, known);
  });
  const ofChecks = expectationsOf(scenario).flatMap(([path, expect]) =>
    (['callsWith', 'neverWith'] as const).flatMap((key) =>
      (expect[key] ?? []).flatMap((call, index) =>
        Object.keys(call.tool === tool.name ? call.arguments : {}).flatMap((name) => {
          const summary = `A check looks at ${shown(name)}, which is no argument`;
          const why = 'No call that keeps to the schema has it, so the check tells nothing.';
          return dangling([...path, key, index, 'arguments', name], summary, why, name, known);
        }),
      ),
    ),
  );
  return firstOfEach([...ofVariants, ...ofChecks]);
}

export function unknownArguments(tool: Subject, _all: readonly Subject[], scenario: Linted): Note[] {
  const known = argumentNames(tool.parameters);
  // A stdio server fills in arguments that are left out.
  if (tool.mcp?.command && known.length === 0) return [];
  return [
    ...unknownRequired(tool.parameters, [...tool.path, 'parameters']),
    ...inResponses(tool, known),
    ...inExperiment(tool, scenario, known),
  ];
}

export function unknownTools(scenario: Linted): Note[] {
  if (scenario.tools.some(({ mcp }) => mcp?.all)) return [];
  const settings = settingsUnder(scenario, 'tools');
  // A variant may attach a tool, or give one another name.
  const added = settings.flatMap(({ rest, value }) =>
    [value].flat().flatMap((item) => {
      const isName = rest === '' || rest.endsWith('.name') || rest === `.${item}`;
      const name = isJsonObject(item) ? item.name : isName && item;
      return typeof name === 'string' ? name : [];
    }),
  );
  const tools = [...scenario.tools, ...(scenario.agents ?? []), ...GUARDS.flatMap((guard) => guard.tools ?? [])];
  const known = [...tools.map(({ name }) => name), ...added];
  const ofVariants = settings.flatMap(({ path, rest }) => {
    if (/^(?:\.\d+(?:\.|$)|$)/.test(rest)) return [];
    const name = leadingName(rest.slice(1), known);
    return dangling(path, `A variant changes ${shown(name)}, which is no tool`, 'It cannot be run.', name, known);
  });
  const ofChecks = expectationsOf(scenario)
    .flatMap(([at, expect]) => toolsNamedIn(expect).map(([key, name]) => ({ path: [...at, key], name })))
    .flatMap(({ path, name }) => {
      const why = 'It never runs, so the check tells nothing.';
      return dangling(path, `A check looks for ${shown(name)}, which is no tool`, why, name, known);
    });
  return firstOfEach([...ofVariants, ...ofChecks]);
}
