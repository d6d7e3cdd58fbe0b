import type { ReactNode } from 'react';
import { childOf, type Schema, schemaAt, useScenarioSchema } from '@/components/forms/schema';
import { AddButton, type PartProps, RemoveButton, SchemaField } from '@/components/forms/schema-form';
import { Dialog } from '@/components/ui/dialog';
import { Hint } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { Checkbox } from '@/components/ui/inputs';
import { Lockable } from '@/components/ui/lock';
import type { JsonObject } from '@/lib/core/json';
import { freeName } from '@/lib/core/names';
import { edit, useDraft, useLocked, useValue } from '@/lib/page/store/draft';
import { ArgumentsForm } from './arguments-form';
import { ToolNameField } from './tool-name-field';

const TITLES: Record<string, string> = {
  system: 'System prompt',
  tools: 'May call',
  guards: 'Its own guards',
  rules: 'Its own mock rules',
};

function Fields({ schema, path, keys }: PartProps & { keys: string[] }) {
  return keys.map((key) => (
    <SchemaField key={key} schema={childOf(schema, key)} path={[...path, key]} title={TITLES[key]} />
  ));
}

const FIRST_HAND_OFF = { type: 'object', properties: { result: { type: 'string' } }, required: ['result'] };

function AgentFields({ schema, path }: PartProps) {
  const root = useScenarioSchema();
  const name = String(useValue([...path, 'name']) ?? '');
  const handoff = [...path, 'handoff'];
  const hasHandOff = useValue(handoff) !== undefined;
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        {root && <ToolNameField root={root} path={path} name={name} />}
        <Fields schema={schema} path={path} keys={['behaviour']} />
      </div>
      <Fields schema={schema} path={path} keys={['description', 'system', 'tools']} />
      <div>
        <Checkbox
          disabled={useLocked(handoff)}
          checked={hasHandOff}
          onChange={(on) => edit(handoff, on ? FIRST_HAND_OFF : undefined)}
        >
          <span className="font-semibold">Hand-off schema</span>
        </Checkbox>
        <Hint text="Its result must come back in named fields, rather than as prose." />
      </div>
      {hasHandOff && <ArgumentsForm path={handoff} title="Fields of the hand-off" noun="field" />}
      <Fold title="Its own guards and rules">
        <Fields schema={schema} path={path} keys={['guards', 'rules']} />
      </Fold>
    </>
  );
}

const StageFields = (props: PartProps) => <Fields {...props} keys={['name', 'task', 'system', 'tools']} />;

interface Team {
  title: string;
  noun: string;
  lead: string;
  Member(props: PartProps): ReactNode;
  start(taken: string[], task: string): JsonObject;
}

const TEAMS: Record<'agents' | 'stages', Team> = {
  agents: {
    title: 'Sub-agents',
    noun: 'sub-agent',
    lead: "Each is offered as a tool. It has a context and tools of its own, and spends the run's budget.",
    Member: AgentFields,
    start: (taken) => ({ name: freeName('helper', taken) }),
  },
  stages: {
    title: 'Stages',
    noun: 'stage',
    lead: 'Parts of the task, in order. Each starts with a clean context and the result of the one before.',
    Member: StageFields,
    start: (taken, task) => ({ name: freeName(`Stage ${taken.length + 1}`, taken), task }),
  },
};

function Members({ part, root }: { part: keyof typeof TEAMS; root: Schema }) {
  const input = useDraft(({ draft }) => draft?.input);
  const { noun, Member, start } = TEAMS[part];
  const names = (input?.[part] ?? []).map(({ name }) => name);
  return (
    <>
      {names.map((_name, index) => (
        <fieldset
          key={index}
          aria-label={`${noun} ${index + 1}`}
          className="flex min-w-0 flex-col gap-3 rounded-xl border p-3"
        >
          <div className="flex items-center justify-between text-xs font-semibold text-violet uppercase">
            {noun} {index + 1}
            <RemoveButton what={`${noun} ${index + 1}`} path={names.length > 1 ? [part, index] : [part]} />
          </div>
          <Member schema={schemaAt(root, [part, index])} path={[part, index]} />
        </fieldset>
      ))}
      <AddButton onClick={() => edit([part, names.length], start(names, input?.task ?? ''))}>Add a {noun}</AddButton>
    </>
  );
}

export function TeamDialog({ part }: { part: keyof typeof TEAMS }) {
  const root = useScenarioSchema();
  const { title, lead } = TEAMS[part];
  if (!root) return null;
  return (
    <Dialog wide title={title} lead={lead}>
      <Lockable path={[part]}>
        <Members part={part} root={root} />
      </Lockable>
    </Dialog>
  );
}
