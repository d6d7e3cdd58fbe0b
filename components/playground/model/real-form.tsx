import { useState } from 'react';
import { useProblem } from '@/components/forms/use-problem';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Checkbox, Select, TextInput } from '@/components/ui/inputs';
import { Callout } from '@/components/ui/tones';
import { errorMessage } from '@/lib/core/errors';
import { plural } from '@/lib/core/format';
import type { Endpoint, Host } from '@/lib/models/providers/hosts';
import { engine } from '@/lib/page/store/engine';
import { setKey, useKeys } from '@/lib/page/store/keys';
import { locateModel, type ModelInput } from './model-input';
import { useModelChange } from './use-model-change';

export function KeyField({ origin, host }: { origin: string; host?: Host }) {
  const entry = useKeys((keys) => keys[origin]) ?? { key: '', remembered: false };
  const getOne = host?.keysUrl && (
    <a className="text-blue underline" href={host.keysUrl} target="_blank" rel="noreferrer">
      Get a key
    </a>
  );
  return (
    <div className="flex flex-col gap-1">
      <Field
        label="API key"
        aside={getOne || (!host?.needsKey && 'if the host wants one')}
        hint={`Sent only to ${origin}. It is in no link, log or export.`}
      >
        {(control) => (
          <TextInput
            type="password"
            value={entry.key}
            onChange={(key) => setKey(origin, { ...entry, key })}
            {...control}
          />
        )}
      </Field>
      <Checkbox checked={entry.remembered} onChange={(remembered) => setKey(origin, { ...entry, remembered })}>
        Remember it in this browser
      </Checkbox>
    </div>
  );
}

type Check = { tone: 'grey' | 'green' | 'amber' | 'red'; text: string; models?: string[] };

async function checkConnection(endpoint: Endpoint, id: string): Promise<Check> {
  try {
    const check = await engine().checkConnection({ ...endpoint, id });
    if (!check.ok) return { tone: 'red', text: check.failure.message };
    const { models, warnings } = check;
    const doubts = id ? warnings : [];
    return {
      tone: doubts.length > 0 ? 'amber' : 'green',
      models,
      text: [`Connected. The host lists ${plural(models.length, 'model')}.`, ...doubts].join(' '),
    };
  } catch (error) {
    return { tone: 'red', text: errorMessage(error) };
  }
}

export function RealForm({ model }: { model: ModelInput }) {
  const place = locateModel(model);
  const change = useModelChange();
  const key = useKeys((keys) => place && keys[place.origin]?.key);
  const subject = `${model.baseUrl} ${key}`;
  const [last, setLast] = useState<Check & { subject: string }>();
  // The result of a check is hidden once the address or the key changes.
  const check = last?.subject === subject ? last : undefined;
  const setCheck = (next: Check) => setLast({ ...next, subject });
  const idProblem = useProblem(['model', 'id']);
  const addressProblem = useProblem(['model', 'baseUrl']);

  async function runCheck(endpoint: Endpoint): Promise<void> {
    setCheck({ tone: 'grey', text: 'Checking…' });
    const checked = await checkConnection(endpoint, model.id ?? '');
    setCheck(checked);
    if (!model.id && checked.models?.length === 1) change('id', checked.models[0]);
  }

  return (
    <>
      {model.provider === 'openai-compatible' && (
        <Field label="Address" hint="Where the server listens, with its `/v1`." error={model.baseUrl && addressProblem}>
          {(control) => (
            <TextInput
              inputMode="url"
              placeholder="http://localhost:8080/v1"
              value={model.baseUrl ?? ''}
              onChange={(url) => change('baseUrl', url.trim() || undefined)}
              {...control}
            />
          )}
        </Field>
      )}
      {place && <KeyField origin={place.origin} host={place.host} />}
      <Field
        label="Model id"
        hint="Check the connection to choose from the host's list. The check costs nothing."
        error={model.id && idProblem}
      >
        {(control) => (
          <div className="flex gap-2">
            <TextInput
              className="grow"
              value={model.id ?? ''}
              onChange={(id) => change('id', id.trim() || undefined)}
              {...control}
            />
            <Button disabled={!place || check?.tone === 'grey'} onClick={() => place && runCheck(place.endpoint)}>
              Check connection
            </Button>
          </div>
        )}
      </Field>
      {check && (
        <Callout role="status" tone={check.tone}>
          {check.text}
        </Callout>
      )}
      {!!check?.models?.length && (
        <Select
          aria-label="The host's models"
          className="-mt-3"
          choices={[['', 'Choose one of them…'], ...check.models]}
          value={check.models.find((id) => id === model.id) ?? ''}
          onChange={(id) => id && change('id', id)}
        />
      )}
    </>
  );
}
