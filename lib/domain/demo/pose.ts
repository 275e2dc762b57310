import type { Vec3 } from '@/lib/domain/imaging/vector';
import { seededRandom } from '@/lib/domain/random';
import { clamp01 } from './drawing/curve';
import type { Frame } from './drawing/painter';
import type { Story, Visit } from './story';

/** The chest wall, and the organs, which slide along it with the breath. */
export interface Pose {
  wall: Frame;
  organs: Frame;
}

/** Leaves room for the table behind the patient. */
const FORWARD_MM = 9;
const APEX_TO_DOME_MM = { from: 90, length: 200 };

export function poseOf({ build, seed }: Story, { breathMm, offsetMm, rollDegrees }: Visit): Pose {
  // A deeper breath also lifts the sternum.
  const stretch: Vec3 = [build.stretch[0], build.stretch[1] * (1 + breathMm * 0.0015), build.stretch[2]];
  const [sin, cos] = [Math.sin((rollDegrees * Math.PI) / 180), Math.cos((rollDegrees * Math.PI) / 180)];
  const random = seededRandom(seed);
  const phases = Array.from({ length: 4 }, () => 2 * Math.PI * random());

  const frame = (descentMm: number): Frame => {
    const descentAt = (z: number) => descentMm * clamp01((APEX_TO_DOME_MM.from - z) / APEX_TO_DOME_MM.length);
    return {
      stretch,
      toField: ([x, y, z]) => {
        // Slow waves give each patient an asymmetry of their own.
        const left =
          stretch[0] *
          (x + 2.2 * Math.sin(y / 47 + z / 90 + phases[0]) + 0.8 * Math.sin(y / 15 - z / 31 + phases[1]));
        const back =
          stretch[1] *
          (y + 2.4 * Math.sin(x / 58 - z / 110 + phases[2]) + 0.7 * Math.sin(x / 14 + z / 27 + phases[3]));
        return [
          cos * left - sin * back + offsetMm[0],
          sin * left + cos * back + offsetMm[1] - FORWARD_MM,
          stretch[2] * (z - descentAt(z)) + offsetMm[2],
        ];
      },
      heightAt: (fieldZMm) => {
        const moved = (fieldZMm - offsetMm[2]) / stretch[2];
        return (
          moved + descentMm * clamp01((APEX_TO_DOME_MM.from - moved) / (APEX_TO_DOME_MM.length + descentMm))
        );
      },
    };
  };
  return { wall: frame(0), organs: frame(breathMm) };
}
