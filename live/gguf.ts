// Writes GGUF, the only format that llama.cpp reads.

const ALIGNMENT = 32;
const VALUE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
export const TENSOR = { f32: 0, q8: 8, bf16: 30 };
export const TOKEN = { normal: 1, control: 3, byte: 6 };

export type Metadata = Record<string, Buffer[]>;

export interface Tensor {
  name: string;
  shape: number[];
  type: number;
  data: Buffer;
}

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

export const whole = (value: number) => [u32(VALUE.uint32), u32(value)];
export const fraction = (value: number) => [u32(VALUE.float32), Buffer.from(Float32Array.of(value).buffer)];
export const word = (value: string) => [u32(VALUE.string), text(value)];
const list = (type: number, items: Buffer[]) => [u32(VALUE.array), u32(type), u64(items.length), Buffer.concat(items)];
export const words = (values: string[]) => list(VALUE.string, values.map(text));
export const wholes = (values: number[]) => list(VALUE.int32, values.map(u32));

export function packGguf(metadata: Metadata, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const head: Buffer[] = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(entries.length)];
  for (const [key, value] of entries) head.push(text(key), ...value);
  let offset = 0;
  const body = tensors.map(({ name, shape, type, data }) => {
    head.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(type), u64(offset));
    const aligned = padded(data);
    offset += aligned.length;
    return aligned;
  });
  return Buffer.concat([padded(Buffer.concat(head)), ...body]);
}
