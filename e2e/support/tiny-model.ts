// A real Llama of 100 kB, whose weights are set so that each token depends on the one before alone.
import { fraction, packGguf, TENSOR, TOKEN, whole, wholes, word, words } from '../../live/gguf';

const WIDTH = 32;
export const END = '</s>';
const BYTES = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);

function tensor(name, shape, weightAt = () => 0) {
  const length = shape.reduce((product, size) => product * size);
  const weights = Float32Array.from({ length }, (_, at) => weightAt(Math.floor(at / WIDTH), at % WIDTH));
  return { name: `${name}.weight`, shape, type: TENSOR.f32, data: Buffer.from(weights.buffer) };
}

/**
 * Each reply is a list of tokens. The model writes the first reply that its grammar allows, and one that ends
 * in a repeated token goes on for ever.
 */
export function tinyModel(replies, { contextLength = 8192, metadata } = {}) {
  const pieces = [...new Set(replies.flat())].filter((piece) => piece !== END);
  const tokens = ['<unk>', '<s>', END, ...BYTES, ' ', ...pieces];
  // Every token of a prompt is in state 0.
  const stateAfter = (token) => pieces.indexOf(token) + 1;
  const follows = (reply, token, state) =>
    reply.some((piece, at) => piece === token && stateAfter(reply[at - 1]) === state);
  function logit(row, state) {
    const rank = replies.findIndex((reply) => follows(reply, tokens[row], state));
    return rank === -1 ? 0 : 4 * (replies.length - rank);
  }
  const kindOf = (token, id) => (id < 3 ? TOKEN.control : BYTES.includes(token) ? TOKEN.byte : TOKEN.normal);
  const matrices = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return packGguf(
    {
      'general.architecture': word('llama'),
      'llama.block_count': whole(1),
      'llama.context_length': whole(contextLength),
      'llama.embedding_length': whole(WIDTH),
      'llama.feed_forward_length': whole(WIDTH),
      'llama.attention.head_count': whole(1),
      'llama.attention.layer_norm_rms_epsilon': fraction(1e-5),
      'tokenizer.ggml.model': word('llama'),
      'tokenizer.ggml.tokens': words(tokens.map((token) => token.replaceAll(' ', '▁'))),
      'tokenizer.ggml.token_type': wholes(tokens.map(kindOf)),
      ...metadata,
    },
    [
      tensor('token_embd', [tokens.length, WIDTH], (row, state) => Number(stateAfter(tokens[row]) === state)),
      tensor('output', [tokens.length, WIDTH], logit),
      ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => tensor(name, [WIDTH], () => 1)),
      ...matrices.map((name) => tensor(`blk.0.${name}`, [WIDTH, WIDTH])),
    ],
  );
}
