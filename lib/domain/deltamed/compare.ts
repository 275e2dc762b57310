import { distance } from '../imaging/vector';
import { TIMEPOINTS } from '../imaging/volume';
import { UNCALIBRATED } from './calibration';
import { classify, type Verdict } from './classify';
import { draftReport, eventText, outOfScopeReport } from './draft-report';
import { paintHeatMap } from './heat-map';
import { placeInLung } from './lung-place';
import { measureCandidate, scannedPart, type Sighting } from './measure';
import type { Model } from './network';
import { binned } from './sampling';
import type { DeltaMedEvent, DeltaMedProgress, DeltaMedResult } from './result';
import { assessScope, showsBall, type ScanPair, type Scope } from './scope';
import { searchLungs } from './search';

type Finding = Sighting & Verdict;

/** Bounds the time that a lung full of opacities takes. The report says when it applied. */
const MOST_CANDIDATES = 120;
/** Allows for the error of alignment at the edge of a scan. */
const COVERAGE_MARGIN_MM = 2;

/** Two candidates can lead to one lesion. The more confident finding stands. */
function distinct(findings: Finding[]): Finding[] {
  const kept: Finding[] = [];
  for (const finding of findings.toSorted((a, b) => b.confidence - a.confidence)) {
    const overlaps = (other: Finding) =>
      distance(other.locationMm.baseline, finding.locationMm.baseline) <
      Math.max(other.largestMm, finding.largestMm) / 2;
    if (!kept.some(overlaps)) kept.push(finding);
  }
  return kept;
}

function toEvent({ guide }: Scope, finding: Finding): DeltaMedEvent {
  const { type, confidence, baseline, followup, locationMm, largestMm } = finding;
  const place = placeInLung(guide.layout, locationMm[guide.timepoint]);
  return { type, text: eventText(place, largestMm), ...place, confidence, baseline, followup, locationMm };
}

/** The whole of DeltaMed around its network: scope, search, measurement, events, heat maps and report. */
export async function compareScans(
  model: Model,
  scans: ScanPair,
  onProgress: (progress: DeltaMedProgress) => void = () => {},
): Promise<DeltaMedResult> {
  onProgress({ stage: 'Finding the lungs', fraction: 0.05 });
  const pair = {
    baseline: binned(scans.baseline, model.spacingMm),
    followup: binned(scans.followup, model.spacingMm),
    registration: scans.registration,
  };
  const scope = assessScope(scans, pair);
  if (typeof scope === 'string') {
    const report = outOfScopeReport(scope);
    return { events: [], report, outOfScope: scope, notAssessable: null, heatMaps: null };
  }
  const candidates = await searchLungs(model, pair, scope, (fraction) =>
    onProgress({ stage: 'Searching the lungs', fraction: 0.15 + 0.65 * fraction }),
  );

  const measured = candidates.slice(0, MOST_CANDIDATES);
  const found: Finding[] = [];
  for (const [done, candidate] of measured.entries()) {
    onProgress({ stage: 'Measuring nodules', fraction: 0.8 + (0.2 * done) / measured.length });
    const sighting = await measureCandidate(model, pair, candidate);
    const verdict = sighting && classify(sighting, model.calibration ?? UNCALIBRATED);
    if (verdict) found.push({ ...sighting, ...verdict });
  }

  const findings = distinct(found);
  const comparable = findings.filter(({ locationMm, largestMm }) =>
    TIMEPOINTS.every((at) => showsBall(scans[at], locationMm[at], largestMm / 2 + COVERAGE_MARGIN_MM)),
  );
  const changes = comparable.filter(({ type }) => type !== 'STABLE');
  const stable = comparable.filter(({ type }) => type === 'STABLE');
  const events = [...changes, ...stable].map((finding) => toEvent(scope, finding));
  const cutOff = findings.flatMap((finding) => {
    const part = !comparable.includes(finding) && scannedPart(scans, finding);
    return part ? { ...finding, ...part } : [];
  });
  const notAssessable = {
    lungFraction: 1 - scope.sharedFraction,
    lesions: cutOff.map((finding) => ({
      text: toEvent(scope, finding).text,
      locationMm: finding.locationMm,
    })),
  };
  const report = draftReport(events, {
    notAssessable,
    unmeasured: candidates.length - measured.length,
    fairAlignment: scans.registration.quality.grade === 'fair',
  });
  const heatMaps = {
    baseline: paintHeatMap(scans.baseline.grid, 'baseline', changes),
    followup: paintHeatMap(scans.followup.grid, 'followup', changes),
  };
  return { events, report, outOfScope: null, notAssessable, heatMaps };
}
