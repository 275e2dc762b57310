import type { Measurement } from '@/lib/domain/measurement/evidence';
import type { Dataset } from '../dataset';
import { code, container, item, number, text, type Concept } from './content-items';
import { ellipseIn, placeShape, type ReferencedScan, type Shape } from './coordinates';

export const COMPREHENSIVE_3D_SR = '1.2.840.10008.5.1.4.1.1.88.34';

/** One lesion on one date. */
export interface TrackedMeasurement {
  trackingId: string;
  /** The same on both dates. */
  trackingUid: string;
  timePoint: string;
  measurement: Measurement;
  comment: string;
}

const measured = (name: Concept, value: number, unit: Concept, children: Dataset[] = []): Dataset =>
  item('CONTAINS', name, number(value, unit, children));

const attenuation = (statistic: Concept, hu: number, children: Dataset[] = []): Dataset =>
  measured('attenuation', hu, 'hu', [item('HAS CONCEPT MOD', 'derivation', code(statistic)), ...children]);

/** A region (TID 1410) is followed by what was measured in it. In TID 1501 each number has its own coordinates. */
function contentOf(scan: ReferencedScan, figure: Measurement): { template: string; items: Dataset[] } {
  const inferredFrom = (shape: Shape): Dataset[] =>
    Object.values(placeShape(scan, shape)).flatMap((value) =>
      value ? item('INFERRED FROM', 'source', value) : [],
    );
  const line = (name: Concept, mm: number, pointsMm: Shape['pointsMm']): Dataset =>
    measured(name, mm, 'mm', inferredFrom({ type: 'POLYLINE', pointsMm }));
  function region(shape: Shape, numbers: Dataset[]): { template: string; items: Dataset[] } {
    const { coordinates, nearestImage } = placeShape(scan, shape);
    return coordinates
      ? { template: '1410', items: [item('CONTAINS', 'imageRegion', coordinates), ...numbers] }
      : { template: '1501', items: [...numbers, item('CONTAINS', 'source', { ...nearestImage })] };
  }

  switch (figure.tool) {
    case 'point':
      return region({ type: 'POINT', pointsMm: [figure.pointMm] }, []);
    case 'ellipse':
      return region(ellipseIn(scan.grid, figure.plane, figure.cornersMm), [
        measured('area', figure.areaMm2, 'mm2'),
        attenuation('mean', figure.meanHu),
        attenuation('sd', figure.sdHu),
        attenuation('minimum', figure.minHu),
        attenuation('maximum', figure.maxHu),
      ]);
    case 'length':
      return { template: '1501', items: [line('length', figure.lengthMm, figure.endsMm)] };
    case 'axes': {
      const long = line('longAxis', figure.longMm, figure.longEndsMm);
      return { template: '1501', items: [long, line('shortAxis', figure.shortMm, figure.shortEndsMm)] };
    }
    case 'volume': {
      // The outline is not kept, so each number points to the nodule's centre.
      const origin = [
        ...inferredFrom({ type: 'POINT', pointsMm: [figure.centreMm] }),
        item('HAS CONCEPT MOD', 'algorithmName', text('DeltaRead nodule segmentation')),
        item('HAS CONCEPT MOD', 'algorithmVersion', text(figure.method)),
      ];
      const items = [
        measured('volume', figure.volumeMm3, 'mm3', origin),
        measured('longAxis', figure.longMm, 'mm', origin),
        measured('shortAxis', figure.shortMm, 'mm', origin),
        attenuation('mean', figure.meanHu, origin),
      ];
      return { template: '1501', items };
    }
  }
}

function groupOf(scan: ReferencedScan, tracked: TrackedMeasurement): Dataset {
  const { template, items } = contentOf(scan, tracked.measurement);
  const children = [
    item('HAS OBS CONTEXT', 'trackingId', text(tracked.trackingId)),
    item('HAS OBS CONTEXT', 'trackingUid', { ValueType: 'UIDREF', UID: tracked.trackingUid }),
    item('HAS OBS CONTEXT', 'timePoint', text(tracked.timePoint)),
    ...items,
    item('CONTAINS', 'comment', text(tracked.comment)),
  ];
  return item('CONTAINS', 'group', container(children, template));
}

/** The content tree of one observer's measurements on one scan (DICOM PS3.16 TID 1500). */
export function measurementReport(
  scan: ReferencedScan,
  observer: string,
  measurements: TrackedMeasurement[],
): Dataset {
  const children = [
    item('HAS CONCEPT MOD', 'language', code('english')),
    item('HAS OBS CONTEXT', 'observerType', code('person')),
    item('HAS OBS CONTEXT', 'observerName', { ValueType: 'PNAME', PersonName: observer }),
    item('HAS CONCEPT MOD', 'procedure', code('ct')),
    item('CONTAINS', 'measurements', container(measurements.map((each) => groupOf(scan, each)))),
  ];
  return item(undefined, 'report', container(children, '1500'));
}
