import { PADDING_HU } from '@/lib/domain/imaging/stack-slices';
import { isPadding } from '@/lib/domain/imaging/volume';
import { formatCount } from './limits';
import type { Samples } from './samples';

export interface Rescale {
  slope: number;
  intercept: number;
  /** The stored value that the source declares to be padding. */
  padding?: number;
}

const [LOWEST, HIGHEST] = [-32768, 32767];
/** The top of the usual 12-bit scale. */
const DENSEST_USUAL_HU = 3071;
/** Prime, so that the sample does not fall into columns. */
export const SAMPLE_STEP = 7;

/** Turns a scan's stored values into Hounsfield units, slice by slice, and notes what looks wrong. */
export class HounsfieldConverter {
  private clamped = 0;
  private notNumbers = 0;
  private readonly sampled = { all: 0, padding: 0, air: 0, dense: 0 };
  private readonly hu: Int16Array;

  constructor(samplesPerSlice: number) {
    this.hu = new Int16Array(samplesPerSlice);
  }

  /** The result is overwritten by the next call. */
  convert(stored: Samples, { slope, intercept, padding }: Rescale): Int16Array {
    const { hu } = this;
    for (let n = 0; n < hu.length; n++) {
      const value = Math.floor(stored[n] * slope + intercept + 0.5);
      hu[n] = value >= LOWEST && value <= HIGHEST ? value : this.outOfRange(value, stored[n] === padding);
    }
    // Padding at the top of an unsigned range would otherwise read as metal.
    if (padding !== undefined && padding * slope + intercept > DENSEST_USUAL_HU) {
      for (let n = 0; n < hu.length; n++) if (stored[n] === padding) hu[n] = PADDING_HU;
    }
    this.sample();
    return hu;
  }

  warnings(): string[] {
    const { all, padding, air, dense } = this.sampled;
    const warnings = [];
    if (this.clamped > 0) {
      warnings.push(`${formatCount(this.clamped)} voxels lay outside −32,768 to 32,767 HU and were clamped.`);
    }
    if (this.notNumbers > 0) {
      warnings.push(`${formatCount(this.notNumbers)} voxels were not numbers and are stored as padding.`);
    }
    if (air < 0.001 * all) {
      warnings.push('No air near −1000 HU was found: the values may not be Hounsfield units.');
    } else if (padding > 0.4 * all && dense < 0.15 * (all - padding)) {
      warnings.push(
        'Much of the scan lies far below air, and little is tissue: it may have been rescaled twice.',
      );
    }
    return warnings;
  }

  private outOfRange(value: number, declaredPadding: boolean): number {
    if (Number.isNaN(value)) {
      this.notNumbers++;
      return PADDING_HU;
    }
    if (!declaredPadding) this.clamped++;
    return value < 0 ? LOWEST : HIGHEST;
  }

  private sample(): void {
    const { hu, sampled } = this;
    for (let n = 0; n < hu.length; n += SAMPLE_STEP) {
      sampled.all++;
      if (isPadding(hu[n])) sampled.padding++;
      else if (hu[n] >= -1100 && hu[n] <= -800) sampled.air++;
      else if (hu[n] > -500) sampled.dense++;
    }
  }
}
