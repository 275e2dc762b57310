import type { Vec3 } from '@/lib/domain/imaging/vector';

/** Far below any registration's error, and a power of two, so that a decoded field encodes to the same bytes. */
export const QUANTUM_MM = 1 / 32;

/** Rice coding whose parameter follows the recent values, as in JPEG-LS. */
class RiceState {
  private meanTimes16 = 16;

  get lowBits(): number {
    return Math.max(0, 27 - Math.clz32(this.meanTimes16));
  }

  learn(value: number): void {
    this.meanTimes16 += Math.min(value, 0xffff) - (this.meanTimes16 >> 4);
  }
}

/** A longer unary part is cut off here, and the value follows in full. */
const ESCAPE = 20;

/** Visits each value with its Lorenzo prediction from earlier ones, which leaves almost nothing of a smooth field. */
function predictEach(size: Vec3, values: Int32Array, visit: (at: number, predicted: number) => void): void {
  const [di, dj, dk] = [3, 3 * size[0], 3 * size[0] * size[1]];
  let at = 0;
  for (let k = 0; k < size[2]; k++) {
    for (let j = 0; j < size[1]; j++) {
      for (let i = 0; i < size[0]; i++) {
        for (let component = 0; component < 3; component++, at++) {
          let predicted = 0;
          if (i) predicted += values[at - di];
          if (j) predicted += values[at - dj] - (i ? values[at - dj - di] : 0);
          if (k) predicted += values[at - dk] - (i ? values[at - dk - di] : 0);
          if (j && k) predicted -= values[at - dk - dj] - (i ? values[at - dk - dj - di] : 0);
          visit(at, predicted);
        }
      }
    }
  }
}

export function packVectors(size: Vec3, vectorsMm: Float32Array): Uint8Array {
  const values = Int32Array.from(vectorsMm, (mm) => Math.round(mm / QUANTUM_MM));
  const bytes = new Uint8Array(Math.ceil((values.length * (ESCAPE + 32)) / 8));
  const state = new RiceState();
  let position = 0;
  const write = (value: number, bitCount: number) => {
    for (let bit = bitCount - 1; bit >= 0; bit--, position++) {
      bytes[position >> 3] |= ((value >>> bit) & 1) << (position & 7);
    }
  };
  predictEach(size, values, (at, predicted) => {
    const residual = values[at] - predicted;
    const zigzag = ((residual << 1) ^ (residual >> 31)) >>> 0;
    const high = Math.min(zigzag >>> state.lowBits, ESCAPE);
    write(-1, high);
    if (high === ESCAPE) {
      write(zigzag, 32);
    } else {
      write(0, 1);
      write(zigzag, state.lowBits);
    }
    state.learn(zigzag);
  });
  return bytes.slice(0, Math.ceil(position / 8));
}

export function unpackVectors(size: Vec3, bytes: Uint8Array): Float32Array {
  const values = new Int32Array(3 * size[0] * size[1] * size[2]);
  const state = new RiceState();
  let position = 0;
  const read = (bitCount: number) => {
    let value = 0;
    for (let bit = 0; bit < bitCount; bit++, position++) {
      value = (value << 1) | ((bytes[position >> 3] >> (position & 7)) & 1);
    }
    return value >>> 0;
  };
  predictEach(size, values, (at, predicted) => {
    let high = 0;
    while (high < ESCAPE && read(1)) high++;
    const zigzag = high === ESCAPE ? read(32) : (high << state.lowBits) | read(state.lowBits);
    values[at] = predicted + ((zigzag >>> 1) ^ -(zigzag & 1));
    state.learn(zigzag);
  });
  return new Float32Array(values).map((value) => value * QUANTUM_MM);
}
