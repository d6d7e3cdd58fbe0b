import type { Path } from '@/lib/core/paths';
import { Dialog } from '../ui/dialog';
import { formOf, schemaAt, titleOf, useScenarioSchema } from './schema';
import { ObjectForm, SchemaField } from './schema-form';

/** A form for a part of the scenario that needs no form of its own. */
export function PartDialog({ path, title }: { path: Path; title?: string }) {
  const root = useScenarioSchema();
  if (!root) return null;
  const schema = formOf(schemaAt(root, path));
  return (
    <Dialog wide title={title ?? titleOf(schema, path.at(-1) ?? '')} lead={schema.properties && schema.description}>
      {schema.properties ? (
        <ObjectForm schema={schema} path={path} sparse explained more="Add another" />
      ) : (
        <SchemaField schema={schema} path={path} />
      )}
    </Dialog>
  );
}
