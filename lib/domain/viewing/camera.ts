import { add, dot, scale, subtract, type Vec3 } from '../imaging/vector';
import { patientToPixel, pixelToPatient, type Sheet, type Vec2 } from './plane';

/** How a sheet is framed in a pane. Screen points are CSS pixels from the pane's top left. */
export interface Camera {
  sheet: Sheet;
  centreMm: Vec3;
  mmPerPx: number;
  sizePx: Vec2;
}

export function toScreen({ sheet, centreMm, mmPerPx, sizePx }: Camera, pointMm: Vec3): Vec2 {
  const offset = subtract(pointMm, centreMm);
  return [
    sizePx[0] / 2 + dot(offset, sheet.right) / mmPerPx,
    sizePx[1] / 2 + dot(offset, sheet.down) / mmPerPx,
  ];
}

/** The point of the sheet that a screen point shows. */
export function toPatient({ sheet, centreMm, mmPerPx, sizePx }: Camera, [x, y]: Vec2): Vec3 {
  const offset = add(scale(sheet.right, x - sizePx[0] / 2), scale(sheet.down, y - sizePx[1] / 2));
  return pixelToPatient(sheet, patientToPixel(sheet, add(centreMm, scale(offset, mmPerPx))));
}

/** The millimetres to a screen pixel at which the whole sheet fits. */
export const fittingMmPerPx = ({ size, spacingMm }: Sheet, sizePx: Vec2): number =>
  Math.max((size[0] * spacingMm[0]) / sizePx[0], (size[1] * spacingMm[1]) / sizePx[1]);
