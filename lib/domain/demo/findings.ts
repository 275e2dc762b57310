import { add, normalize, scale, type Vec3 } from '@/lib/domain/imaging/vector';
import { gaussian, seededRandom } from '@/lib/domain/random';
import { cavityAt } from './anatomy/thorax';
import { FLUID } from './anatomy/tissues';
import type { Canvas } from './drawing/canvas';
import { clamp01, spaced, type Point } from './drawing/curve';
import type { Ellipsoid } from './drawing/ellipsoid';
import { Painter, STANDARD_FRAME } from './drawing/painter';
import type { Pose } from './pose';
import type { Finding } from './story';

/** The middle of a finding in the field of view. */
export function findingCentre({ kind, siteMm }: Finding, sizeMm: number, { wall, organs }: Pose): Vec3 {
  return kind === 'effusion' ? add(wall.toField(siteMm), [0, -sizeMm / 2, 0]) : organs.toField(siteMm);
}

/** A ball with a few lobules. They come from the seed, so a nodule keeps its shape as it grows. */
function lobulated(centreMm: Vec3, diameterMm: number, seed: number): Ellipsoid[] {
  const random = seededRandom(seed);
  const ball = (centre: Vec3, share: number): Ellipsoid => ({
    centreMm: centre,
    radiiMm: scale([1, 1, 1], (share * diameterMm) / 2),
  });
  const lobules = Array.from({ length: 9 }, () => {
    const direction = normalize([gaussian(random), gaussian(random), gaussian(random)]);
    return ball(add(centreMm, scale(direction, 0.27 * diameterMm)), 0.55);
  });
  return [ball(centreMm, 0.95), ...lobules];
}

/** Painted in the field of view, so that the size is true whatever the patient's build and breath. */
export function paintNodule(
  canvas: Canvas,
  centreMm: Vec3,
  diameterMm: number,
  hu: number,
  seed: number,
): void {
  new Painter(canvas, STANDARD_FRAME).ellipsoids({ hu, grainHu: 6 }, lobulated(centreMm, diameterMm, seed));
}

/** Thin layers of haze, which leave the edge soft. */
export function paintGroundGlass(canvas: Canvas, centreMm: Vec3, diameterMm: number, seed: number): void {
  const painter = new Painter(canvas, STANDARD_FRAME);
  spaced(0.8, 1.1, 5).forEach((share, layer) => {
    painter.ellipsoids(
      { hu: -600, grainHu: 45, opacity: 0.25 },
      lobulated(centreMm, share * diameterMm, seed + layer),
    );
  });
}

/** Fluid that takes the back of the lung's mask. It climbs the wall on both sides and thins towards the apex. */
export function paintEffusion(
  wall: Painter,
  lungs: Canvas,
  [siteX, siteY, siteZ]: Vec3,
  depthMm: number,
): void {
  const xs = spaced(0, Math.sign(siteX) * 145, 30);
  const outlinesAt = (z: number): Point[][] => {
    const backY = siteY + cavityAt(z)[2] - cavityAt(siteZ)[2];
    const levelY = backY - (depthMm / wall.frame.stretch[1]) * (1 - clamp01((z - siteZ) / 150) ** 2);
    const surface = xs.map((x): Point => [x, levelY - 0.0075 * (x - siteX) ** 2]);
    return z < siteZ + 150 ? [[...surface, [xs[xs.length - 1], 130], [0, 130]]] : [];
  };
  wall.loft({ ...FLUID, within: lungs }, outlinesAt);
  new Painter(lungs, wall.frame).loft({ hu: 0 }, outlinesAt);
}
