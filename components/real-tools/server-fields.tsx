import { childOf } from '@/components/forms/schema';
import { ObjectForm, type PartProps, SchemaField } from '@/components/forms/schema-form';
import { useProblem } from '@/components/forms/use-problem';
import { KeyField } from '@/components/playground/model/real-form';
import { Field, Section } from '@/components/ui/field';
import { TextInput } from '@/components/ui/inputs';
import { Callout } from '@/components/ui/tones';
import { edit } from '@/lib/page/store/draft';
import { ONLY_ON_COMMAND_LINE } from '@/lib/tools/mcp/program';
import type { ToolInput } from '@/lib/tools/schema';

interface ServerFieldsProps {
  url: string;
  error?: string;
  onChange(url: string): void;
}

/** An MCP server's address, and the key that goes to that origin alone. */
export function ServerFields({ url, error, onChange }: ServerFieldsProps) {
  const origin = /^https?:/.test(url) && URL.canParse(url) && new URL(url).origin;
  return (
    <>
      <Field label="Server address" hint="Its Streamable HTTP endpoint." error={error}>
        {(control) => (
          <TextInput
            inputMode="url"
            placeholder="http://localhost:3001/mcp"
            value={url}
            onChange={(next) => onChange(next.trim())}
            {...control}
          />
        )}
      </Field>
      {origin && <KeyField origin={origin} />}
    </>
  );
}

export function McpForm({ tool: { name, mcp }, path, schema }: PartProps & { tool: ToolInput }) {
  const place = [...path, 'mcp', 'url'];
  const error = useProblem(place);
  if (mcp && mcp.url === undefined) {
    return (
      <Section title="Stdio MCP server" aside="on the command line only">
        <Callout tone="amber">{ONLY_ON_COMMAND_LINE}</Callout>
        <SchemaField schema={childOf(schema, 'command')} path={[...path, 'mcp', 'command']} />
        <ObjectForm schema={schema} path={[...path, 'mcp']} skip={['url', 'command']} sparse />
      </Section>
    );
  }
  return (
    <Section title="MCP server" aside="really runs">
      <p className="text-xs text-muted wrap-anywhere">
        Each call goes to the server's tool <code>{mcp?.tool ?? name}</code>, and what it does there is real.
      </p>
      <ServerFields url={mcp?.url ?? ''} error={error} onChange={(url) => edit(place, url)} />
    </Section>
  );
}
