import { useProblem } from '@/components/forms/use-problem';
import { KeyField } from '@/components/playground/model/real-form';
import { Field, Section } from '@/components/ui/field';
import { TextInput } from '@/components/ui/inputs';
import type { Path } from '@/lib/core/paths';
import { edit } from '@/lib/page/store/draft';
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

export function McpForm({ tool: { name, mcp }, path }: { tool: ToolInput; path: Path }) {
  const place = [...path, 'mcp', 'url'];
  return (
    <Section title="MCP server" aside="really runs">
      <p className="text-xs text-muted wrap-anywhere">
        Each call goes to the server's tool <code>{mcp?.tool ?? name}</code>, and what it does there is real.
      </p>
      <ServerFields url={mcp?.url ?? ''} error={useProblem(place)} onChange={(url) => edit(place, url)} />
    </Section>
  );
}
