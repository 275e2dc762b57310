import type { Grid } from '@/lib/domain/imaging/grid';
import type { Vec3 } from '@/lib/domain/imaging/vector';

/** NIfTI's space is RAS and ours is LPS; the change is its own inverse. */
export const swapRasLps = ([x, y, z]: Vec3): Vec3 => [-x, -y, z];

/** The columns of the rotation whose unit quaternion has the imaginary part (b, c, d). */
export function quaternionToAxes(imaginary: Vec3): Grid['axes'] {
  const length = Math.hypot(...imaginary);
  // As in the format's own library: below this, the real part is only the rounding of 32-bit floats.
  const halfTurn = 1 - length ** 2 < 1e-7;
  const a = halfTurn ? 0 : Math.sqrt(1 - length ** 2);
  const [b, c, d] = imaginary.map((part) => (halfTurn ? part / length : part));
  return [
    [a * a + b * b - c * c - d * d, 2 * (b * c + a * d), 2 * (b * d - a * c)],
    [2 * (b * c - a * d), a * a + c * c - b * b - d * d, 2 * (c * d + a * b)],
    [2 * (b * d + a * c), 2 * (c * d - a * b), a * a + d * d - b * b - c * c],
  ];
}

/** The inverse, for right-handed axes. */
export function axesToQuaternion([x, y, z]: Grid['axes']): Vec3 {
  // Row n is the quaternion times four times its own part n; the largest row is the most exact.
  const rows = [
    [1 + x[0] + y[1] + z[2], y[2] - z[1], z[0] - x[2], x[1] - y[0]],
    [y[2] - z[1], 1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2]],
    [z[0] - x[2], x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1]],
    [x[1] - y[0], z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2]],
  ];
  const [a, b, c, d] = rows.reduce((best, row) => (Math.hypot(...row) > Math.hypot(...best) ? row : best));
  const factor = (a < 0 ? -1 : 1) / Math.hypot(a, b, c, d);
  return [b * factor, c * factor, d * factor];
}
