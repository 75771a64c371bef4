/** The server's binary format. `app/web/packets.py` writes it. */

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => object>} */
const ARRAYS = {
  uint8: Uint8Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};
const LENGTH_BYTES = 8;

/**
 * @template Packet
 * @param {ArrayBuffer} buffer
 * @returns {Packet}
 */
export function readPacket(buffer) {
  const headerBytes = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, LENGTH_BYTES, headerBytes));
  const start = LENGTH_BYTES + headerBytes;
  return JSON.parse(header, (_, value) =>
    value?.$array ? new ARRAYS[value.$array](buffer, start + value.offset, value.length) : value,
  );
}
