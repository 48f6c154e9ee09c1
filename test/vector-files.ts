export const raw = (array: ArrayBufferView) => Buffer.from(array.buffer);
export const f32 = (...values: number[]) => raw(Float32Array.from(values));

export function npy(descr: string, shape: number[], data: Uint8Array, fortran = "False") {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran}, 'shape': (${shape},), }\n`;
  return Buffer.concat([
    Buffer.from("\x93NUMPY\x01\0", "latin1"),
    raw(Uint16Array.of(header.length)),
    Buffer.from(header),
    data,
  ]);
}

export function safetensors(tensors: Record<string, [string, number[], Uint8Array]>, shift = 0) {
  let end = 0;
  const header: Record<string, object> = { __metadata__: { seed: "7" } };
  for (const [name, [dtype, shape, data]] of Object.entries(tensors)) {
    header[name] = { dtype, shape, data_offsets: [end + shift, end + shift + data.length] };
    end += data.length;
  }
  return withHeader(JSON.stringify(header), ...Object.values(tensors).map(([, , data]) => data));
}

export function withHeader(header: string | Uint8Array, ...data: Uint8Array[]) {
  const text = Buffer.from(header);
  return Buffer.concat([raw(BigUint64Array.of(BigInt(text.length))), text, ...data]);
}
