import { schemaAt, useScenarioSchema } from '@/components/forms/schema';
import { ObjectForm, SchemaField } from '@/components/forms/schema-form';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { type Choice, Select } from '@/components/ui/inputs';
import { copyJson } from '@/lib/core/json';
import { edit, useDraft } from '@/lib/page/store/draft';
import { choiceOf, modelFor, REAL_CHOICES } from './model-dialog';
import { locateModel } from './model-input';
import { KeyField } from './real-form';

const PATH = ['supportModel'];
const CHOICES: Choice[] = [['mock', "The agent's own model, if that is real"], ...REAL_CHOICES];

export function SupportDialog() {
  const model = useDraft(({ draft }) => draft?.input.supportModel);
  const root = useScenarioSchema();
  if (!root) return null;
  const place = model && locateModel(model);
  const shown = model?.provider === 'openai-compatible' ? ['baseUrl', 'id'] : ['id'];
  const choose = (choice: string) => edit(PATH, choice === 'mock' ? undefined : copyJson(modelFor(choice)));
  return (
    <Dialog
      wide
      title="The support model"
      lead="It plays users and tools, judges runs and proposes wording. It shares the agent's budget, and its cost is shown apart."
    >
      <Field label="Provider">
        {(control) => <Select choices={CHOICES} value={choiceOf(model ?? {})} onChange={choose} {...control} />}
      </Field>
      {model &&
        shown.map((key) => <SchemaField key={key} schema={schemaAt(root, [...PATH, key])} path={[...PATH, key]} />)}
      {place && <KeyField origin={place.origin} host={place.host} />}
      {model && <ObjectForm sparse schema={schemaAt(root, PATH)} path={PATH} skip={['provider', 'baseUrl', 'id']} />}
    </Dialog>
  );
}
