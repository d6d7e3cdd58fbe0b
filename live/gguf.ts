// Repacks a Llama-shaped model from safetensors into GGUF, the only format that llama.cpp reads. No weight changes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const MODEL_FILES = ['config.json', 'tokenizer.json', 'model.safetensors'];

const ALIGNMENT = 32;
const VALUE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3 };

const NAMES: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  post_attention_layernorm: 'ffn_norm',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

const whole = (value: number) => [u32(VALUE.uint32), u32(value)];
const fraction = (value: number) => [u32(VALUE.float32), Buffer.from(Float32Array.of(value).buffer)];
const word = (value: string) => [u32(VALUE.string), text(value)];
const list = (type: number, items: Buffer[]) => [u32(VALUE.array), u32(type), u64(items.length), Buffer.concat(items)];

interface Vocabulary {
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
  added_tokens: { id: number }[];
}

type Config = Record<string, number>;

function metadataOf(config: Config, { model, added_tokens }: Vocabulary): Record<string, Buffer[]> {
  const of = (name: string) => Number(config[name]);
  const tokens = Object.entries(model.vocab).sort(([, one], [, other]) => one - other);
  const kinds = tokens.map(([, id]) => (added_tokens.some((added) => added.id === id) ? TOKEN.control : TOKEN.normal));
  const spellings = tokens.map(([token]) => text(token));
  const merges = model.merges.map((pair) => text([pair].flat().join(' ')));
  return {
    'general.architecture': word('llama'),
    'llama.block_count': whole(of('num_hidden_layers')),
    'llama.context_length': whole(of('max_position_embeddings')),
    'llama.embedding_length': whole(of('hidden_size')),
    'llama.feed_forward_length': whole(of('intermediate_size')),
    'llama.attention.head_count': whole(of('num_attention_heads')),
    'llama.attention.head_count_kv': whole(of('num_key_value_heads')),
    'llama.attention.layer_norm_rms_epsilon': fraction(of('rms_norm_eps')),
    'llama.rope.freq_base': fraction(of('rope_theta')),
    'tokenizer.ggml.model': word('gpt2'),
    'tokenizer.ggml.pre': word('smollm'),
    'tokenizer.ggml.tokens': list(VALUE.string, spellings),
    'tokenizer.ggml.token_type': list(VALUE.int32, kinds.map(u32)),
    'tokenizer.ggml.merges': list(VALUE.string, merges),
    'tokenizer.ggml.bos_token_id': whole(of('bos_token_id')),
    'tokenizer.ggml.eos_token_id': whole(of('eos_token_id')),
  };
}

/** In each head, Transformers keeps the two halves of a rotation apart, and llama.cpp has their rows take turns. */
function interleaved(data: Buffer, rows: number, rowsInHead: number): Buffer {
  const width = data.length / rows;
  const ordered = Array.from({ length: rows }, (_, row) => {
    const inHead = row % rowsInHead;
    const from = row - inHead + (inHead % 2) * (rowsInHead / 2) + Math.floor(inHead / 2);
    return data.subarray(from * width, (from + 1) * width);
  });
  return Buffer.concat(ordered);
}

/** A bfloat16 is the upper half of a float32, which is the only type that llama.cpp takes for a vector. */
function widened(data: Buffer): Buffer {
  const floats = Uint32Array.from({ length: data.length / 2 }, (_, index) => data.readUInt16LE(2 * index) << 16);
  return Buffer.from(floats.buffer);
}

function tensorsOf(file: Buffer, config: Config) {
  const start = 8 + Number(file.readBigUInt64LE());
  type Entry = { dtype: string; shape: number[]; data_offsets: [number, number] };
  const { __metadata__: _, ...entries }: Record<string, Entry> = JSON.parse(file.toString('utf8', 8, start));
  const rowsInHead = Number(config.hidden_size) / Number(config.num_attention_heads);
  return Object.entries(entries).map(
    ([
      key,
      {
        dtype,
        shape,
        data_offsets: [from, to],
      },
    ]) => {
      const part = NAMES[key.split('.').at(-2) ?? ''];
      if (!part || dtype !== 'BF16') throw new Error(`${key} (${dtype}) is not a bfloat16 tensor of a Llama model.`);
      const layer = /layers\.(\d+)/.exec(key)?.[1];
      const name = `${layer ? `blk.${layer}.` : ''}${part}.weight`;
      const data = file.subarray(start + from, start + to);
      if (shape.length === 1) return { name, shape, type: TENSOR.f32, data: widened(data) };
      const isRotated = part === 'attn_q' || part === 'attn_k';
      return { name, shape, type: TENSOR.bf16, data: isRotated ? interleaved(data, shape[0] ?? 0, rowsInHead) : data };
    },
  );
}

export function writeGguf(folder: string, target: string): void {
  const read = (name: string) => readFileSync(join(folder, name));
  const config = JSON.parse(read('config.json').toString());
  const metadata = Object.entries(metadataOf(config, JSON.parse(read('tokenizer.json').toString())));
  const tensors = tensorsOf(read('model.safetensors'), config);
  const head: Buffer[] = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(metadata.length)];
  for (const [key, value] of metadata) head.push(text(key), ...value);
  let offset = 0;
  const body = tensors.map(({ name, shape, type, data }) => {
    head.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(type), u64(offset));
    const aligned = padded(data);
    offset += aligned.length;
    return aligned;
  });
  writeFileSync(target, Buffer.concat([padded(Buffer.concat(head)), ...body]));
}
