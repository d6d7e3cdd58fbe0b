import { ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { childOf, formOf, type Schema } from '@/components/forms/schema';
import { AddButton, Control, ObjectForm, type PartProps, RemoveButton } from '@/components/forms/schema-form';
import { useProblem } from '@/components/forms/use-problem';
import { LintNotes } from '@/components/lint/lint-notes';
import { IconButton } from '@/components/ui/button';
import { ErrorText, Hint, Section } from '@/components/ui/field';
import { Select } from '@/components/ui/inputs';
import { Lockable, LockMark } from '@/components/ui/lock';
import { isJsonObject, type JsonObject } from '@/lib/core/json';
import { edit, useLocked, useValue } from '@/lib/page/store/draft';
import { ANY_RESULT } from '@/lib/tools/no-result';

/** What a response can do, each with the keys that it starts with. The first key is its main one. */
const KINDS = {
  read: ['Read an entry of the world', { read: 'records/{{id}}' }],
  list: ['List entries of the world', { list: 'records' }],
  search: ['Search the world', { search: 'records' }],
  write: ['Write an entry of the world', { write: 'records/{{id}}' }],
  update: ['Update an entry of the world', { update: 'records/{{id}}' }],
  edit: ['Edit a text in the world', { edit: 'files/{{path}}', find: '{{find}}', replace: '{{replace}}' }],
  remove: ['Delete an entry of the world', { remove: 'records/{{id}}' }],
  result: ['Return a result', { result: 'Done.' }],
  improvise: ['Let a model make up a result', ANY_RESULT],
  error: ['Fail with a message', { error: 'Error' }],
  structured: [
    'Fail with a structured error',
    { error: { code: 'NOT_FOUND', message: '', recoverable: false, recommendedAction: '' } },
  ],
  sequence: ['Answer in sequence', { sequence: [{ result: 'pending' }, { result: 'done' }] }],
  hang: ['Hang', { hang: true }],
} satisfies Record<string, [string, JsonObject]>;

type Kind = keyof typeof KINDS;
const KIND_NAMES = Object.keys(KINDS) as Kind[];
const CONDITIONS = ['when', 'whenWorld', 'chance'];

function kindOf(response: JsonObject): Kind {
  const kind = KIND_NAMES.find((name) => name in response) ?? 'result';
  return kind === 'error' && isJsonObject(response.error) ? 'structured' : kind;
}

function withKind(response: JsonObject, kind: Kind): JsonObject {
  const conditions = Object.fromEntries(Object.entries(response).filter(([key]) => CONDITIONS.includes(key)));
  // The words that were typed carry over between the two kinds of error.
  const { error } = response;
  if (kind === 'structured' && typeof error === 'string')
    return { ...conditions, error: { ...KINDS.structured[1].error, message: error } };
  if (kind === 'error' && isJsonObject(error)) return { ...conditions, error: error.message ?? 'Error' };
  return { ...conditions, ...KINDS[kind][1] };
}

function ResponseList({ schema, path, noun, focused }: PartProps & { noun: string; focused?: boolean }) {
  const value = useValue(path);
  const responses = Array.isArray(value) ? value.filter(isJsonObject) : [];
  const kinds = responses.map(kindOf);
  const focusAt = focused ? kinds.findLastIndex((kind) => kind === 'error' || kind === 'result') : -1;
  const raise = (index: number) =>
    edit(path, responses.toSpliced(index - 1, 2, ...responses.slice(index - 1, index + 1).reverse()));
  return (
    <>
      {responses.map((response, index) => (
        <Response
          key={index}
          schema={schema}
          path={[...path, index]}
          response={response}
          name={`${noun} ${index + 1}`}
          focused={index === focusAt}
          onRaise={index > 0 ? () => raise(index) : undefined}
        />
      ))}
      <Lockable path={path}>
        <AddButton onClick={() => edit(path, [...responses, KINDS.result[1]])}>
          Add {noun === 'answer' ? 'an answer' : 'a response'}
        </AddButton>
      </Lockable>
    </>
  );
}

interface ResponseProps extends PartProps {
  response: JsonObject;
  name: string;
  focused: boolean;
  onRaise?(): void;
}

function Response({ schema, path, response, name, focused, onRaise }: ResponseProps) {
  const kind = kindOf(response);
  const key = kind === 'structured' ? 'error' : kind;
  const main: Schema = formOf(childOf(schema, key), response[key]);
  const mainPath = [...path, key];
  const ownProblem = useProblem(path);
  const mainProblem = useProblem(mainPath);
  const locked = useLocked(path, 'touches');
  const isAboveLocked = useLocked(path.with(-1, Number(path.at(-1)) - 1), 'touches');
  const kinds = KIND_NAMES.filter((each) => each !== 'sequence' || schema.properties?.sequence);
  const isLeaf = kind !== 'structured' && kind !== 'sequence' && kind !== 'hang';
  const problem = ownProblem ?? (isLeaf ? undefined : mainProblem);
  return (
    <div className="flex flex-col gap-2 rounded-lg border p-2.5">
      <div className="flex items-center gap-1">
        <Select
          aria-label={`Kind of ${name}`}
          className="mr-auto"
          disabled={locked}
          choices={kinds.map((each) => [each, KINDS[each][0]] as const)}
          value={kind}
          onChange={(next) => edit(path, withKind(response, next as Kind))}
        />
        {locked && <LockMark />}
        {onRaise && !locked && !isAboveLocked && (
          <IconButton small label={`Move ${name} up`} icon={ArrowUp} onClick={onRaise} />
        )}
        <RemoveButton what={name} path={path} />
      </div>
      {isLeaf && (
        <Control
          schema={main}
          path={mainPath}
          key={kind}
          label={`${kind === 'error' ? 'Error message' : 'Text'} of ${name}`}
          focused={focused}
        />
      )}
      {kind === 'error' ? (
        <Hint text="Say why it failed and what to do next, such as “No order has this id. Ask the user to check it.”" />
      ) : (
        isLeaf && <Hint text={main.description ?? ''} />
      )}
      {kind === 'structured' && <ObjectForm schema={main} path={mainPath} sparse more="More about the error" />}
      {kind === 'sequence' && <ResponseList schema={main.items ?? {}} path={mainPath} noun="answer" />}
      {problem && <ErrorText>{problem}</ErrorText>}
      {path.at(-2) === 'responses' && <LintNotes path={path} />}
      <ObjectForm schema={schema} path={path} skip={[key, 'sequence']} sparse />
    </div>
  );
}

interface ResponsesFormProps extends PartProps {
  focused?: boolean;
  title?: string;
  aside?: ReactNode;
}

export function ResponsesForm({
  schema,
  path,
  focused,
  title = 'What it answers',
  aside = 'the first that fits is used',
}: ResponsesFormProps) {
  return (
    <Section title={title} aside={aside}>
      <ResponseList schema={schema} path={path} noun="response" focused={focused} />
    </Section>
  );
}
