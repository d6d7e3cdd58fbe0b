// Repacks a Llama-shaped model from safetensors into GGUF.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fraction, type Metadata, packGguf, TENSOR, type Tensor, TOKEN, whole, wholes, word, words } from './gguf';

export const MODEL_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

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

interface Vocabulary {
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
  added_tokens: { id: number }[];
}

type Config = Record<string, number>;

function metadataOf(config: Config, { model, added_tokens }: Vocabulary): Metadata {
  const of = (name: string) => Number(config[name]);
  const tokens = Object.entries(model.vocab).sort(([, one], [, other]) => one - other);
  const kinds = tokens.map(([, id]) => (added_tokens.some((added) => added.id === id) ? TOKEN.control : TOKEN.normal));
  const spellings = tokens.map(([token]) => token);
  const merges = model.merges.map((pair) => [pair].flat().join(' '));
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
    'tokenizer.ggml.tokens': words(spellings),
    'tokenizer.ggml.token_type': wholes(kinds),
    'tokenizer.ggml.merges': words(merges),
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
  const floats = new Uint32Array(data.length / 2).map((_, index) => data.readUInt16LE(2 * index) << 16);
  return Buffer.from(floats.buffer);
}

function tensorsOf(file: Buffer, config: Config): Tensor[] {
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

/** The bits of a positive float16. */
function halfBits(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return (exponent + 14) * 1024 + Math.round((value / 2 ** exponent) * 1024);
}

/** Q8_0: each 32 weights become a float16 scale and 32 bytes. */
function quantized(tensor: Tensor): Tensor {
  if (tensor.type !== TENSOR.bf16) return tensor;
  const weights = new Float32Array(widened(tensor.data).buffer);
  const data = Buffer.alloc((weights.length / 32) * 34);
  for (let from = 0, at = 0; from < weights.length; from += 32, at += 34) {
    const block = weights.subarray(from, from + 32);
    const scale = block.reduce((most, weight) => Math.max(most, Math.abs(weight)), Number.MIN_VALUE * 127) / 127;
    data.writeUInt16LE(halfBits(scale), at);
    data.set(
      block.map((weight) => Math.round(weight / scale)),
      at + 2,
    );
  }
  return { ...tensor, type: TENSOR.q8, data };
}

/** With `bf16`, no weight changes. */
export function convertToGguf(folder: string, target: string, precision: 'bf16' | 'q8'): void {
  const read = (name: string) => readFileSync(join(folder, name));
  const [config, vocabulary, { chat_template }] = MODEL_FILES.slice(0, 3).map((name) => JSON.parse(String(read(name))));
  const metadata = { ...metadataOf(config, vocabulary), 'tokenizer.chat_template': word(chat_template) };
  const tensors = tensorsOf(read('model.safetensors'), config);
  writeFileSync(target, packGguf(metadata, precision === 'q8' ? tensors.map(quantized) : tensors));
}
