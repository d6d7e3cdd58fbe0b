import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import * as z from 'zod';
import { guardsSchema } from '../../lib/guards/registry';
import { run } from '../run-command';

type Schema = z.core.JSONSchema._JSONSchema;

const ENTRIES = ['index', 'library/ai-sdk/index'];
const PEERS = ['ai'];

function typeOf(schema: Schema | Schema[] | undefined, indent = ''): string {
  if (typeof schema !== 'object' || Array.isArray(schema)) return 'unknown';
  const { anyOf, type, items, properties, required = [], additionalProperties } = schema;
  if (anyOf) return anyOf.map((each) => typeOf(each, indent)).join(' | ');
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (type === 'array') return `ReadonlyArray<${typeOf(items, indent)}>`;
  if (type !== 'object') return type === 'integer' ? 'number' : [type ?? 'unknown'].flat().join(' | ');
  if (!properties) return `Record<string, ${typeOf(additionalProperties, indent)}>`;
  const inner = `${indent}  `;
  const fields = Object.entries(properties).flatMap(([name, field]) => [
    ...(commentOf(field) ? [`${inner}/** ${commentOf(field)} */`] : []),
    `${inner}${JSON.stringify(name)}${required.includes(name) ? '' : '?'}: ${typeOf(field, inner)};`,
  ]);
  return ['{', ...fields, `${indent}}`].join('\n');
}

function commentOf(field: Schema): string {
  if (typeof field !== 'object') return '';
  const standard = field.default !== undefined && !field.anyOf?.some(({ properties }) => properties);
  const parts = [field.description, standard && `Default: ${JSON.stringify(field.default)}.`];
  return parts.filter(Boolean).join(' ').replaceAll('*/', '*\\/');
}

/** In the source this type is inferred by zod, which those who install the package do not have. */
const guardsDeclaration = () => `export type GuardsInput = ${typeOf(z.toJSONSchema(guardsSchema, { io: 'input' }))};\n`;

/** Writes the declarations that the library's entry points reach, and fails if one needs a package but a peer. */
export function buildDeclarations(outdir: string): void {
  mkdirSync('.cache', { recursive: true });
  const emitted = mkdtempSync(join('.cache', 'declarations-'));
  const emit = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--rootDir', 'lib', '--outDir', emitted];
  const compiler = ['node_modules/typescript/bin/tsc', '--ignoreConfig', '--module', 'preserve', ...emit];
  run(process.execPath, [...compiler, ...ENTRIES.map((entry) => `lib/${entry}.ts`)]);

  rmSync(outdir, { recursive: true, force: true });
  const reached = new Set(ENTRIES);
  for (const name of reached) {
    const text = name === 'guards/registry' ? guardsDeclaration() : readFileSync(join(emitted, `${name}.d.ts`), 'utf8');
    // Node's own resolution wants an extension on each import.
    const resolvable = text.replace(/(from |import\()['"]([^'"]+)['"]/g, (whole, lead: string, path: string) => {
      if (PEERS.includes(path)) return whole;
      if (!path.startsWith('.')) throw new Error(`The types of lib/${name}.ts need ${path}, which is not shipped.`);
      reached.add(posix.join(posix.dirname(name), path));
      return `${lead}'${path}.js'`;
    });
    const file = join(outdir, `${name}.d.ts`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, resolvable);
  }
  rmSync(emitted, { recursive: true });
}
