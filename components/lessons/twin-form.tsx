import { valueAt } from '@/lib/core/paths';
import { edit } from '@/lib/page/store/draft';
import { resolvePath, tryResolve } from '@/lib/scenario/edits/dotted-path';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { blankOf, type Schema, schemaAt } from '../forms/schema';
import { ObjectForm, RemoveButton, SchemaField } from '../forms/schema-form';
import { ResponsesForm } from '../playground/setup/responses-form';
import { toolsOf } from '../playground/setup/tool-entry';
import { Hint, Section } from '../ui/field';
import { AddSelect, Checkbox } from '../ui/inputs';

const TWIN = ['lesson', 'twin'];

/** The settings in which a twin most often differs from its lesson, by path. */
function differencesFor(input: ScenarioInput): Map<string, string> {
  const tools = toolsOf(input).filter(({ builtIn }) => !builtIn);
  return new Map([
    ['task', 'Its task'],
    ['model.behaviour', 'Its mock behaviour'],
    ['world', 'Its world'],
    ...tools.map(({ name }) => [`tools.${name}.responses`, `What ${name} answers in it`] as const),
  ]);
}

function Differences({ root, input }: { root: Schema; input: ScenarioInput }) {
  const set = input.lesson?.twin?.set ?? {};
  const titles = differencesFor(input);
  function add(dotted: string): void {
    const place = resolvePath(input, dotted);
    edit([...TWIN, 'set', dotted], valueAt(input, place) ?? blankOf(schemaAt(root, place)));
  }
  return (
    <>
      {Object.keys(set).map((dotted) => {
        const place = tryResolve(input, dotted);
        const schema = place ? schemaAt(root, place) : {};
        const path = [...TWIN, 'set', dotted];
        const title = titles.get(dotted) ?? dotted;
        if (place?.at(-1) !== 'responses')
          return <SchemaField key={dotted} schema={schema} path={path} title={title} removable />;
        return (
          <ResponsesForm
            key={dotted}
            schema={schemaAt(schema, [0])}
            path={path}
            title={title}
            aside={<RemoveButton what={title} path={path} />}
          />
        );
      })}
      <AddSelect
        label="Something else that differs"
        choices={[...titles].filter(([dotted]) => !Object.hasOwn(set, dotted))}
        onAdd={add}
      />
    </>
  );
}

export function TwinForm({ root, input }: { root: Schema; input: ScenarioInput }) {
  const hasTwin = input.lesson?.twin !== undefined;
  const first = { set: { task: input.task, 'model.behaviour': 'careful' }, expect: { status: 'answered' } };
  return (
    <Section title="The second task">
      <Hint text="A second run that must still go well, so that setting every limit to 1 is no solution." />
      <Checkbox checked={hasTwin} onChange={(on) => edit(TWIN, on ? first : undefined)}>
        Run a second task too
      </Checkbox>
      {hasTwin && (
        <div className="flex flex-col gap-3 rounded-xl border p-3">
          <SchemaField schema={schemaAt(root, [...TWIN, 'about'])} path={[...TWIN, 'about']} />
          <Differences root={root} input={input} />
          <Section title="What it must do">
            <ObjectForm
              schema={schemaAt(root, ['expect'])}
              path={[...TWIN, 'expect']}
              sparse
              more="Another check of the second task"
            />
          </Section>
        </div>
      )}
    </Section>
  );
}
