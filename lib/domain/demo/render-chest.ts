import { centreMm, LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { add, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { AIR_HU, TIMEPOINTS, type Timepoint, type Volume } from '@/lib/domain/imaging/volume';
import { paintAbdomen } from './anatomy/abdomen';
import { paintBodyWall } from './anatomy/body-wall';
import { growLungTrees, paintAirways, paintLungVessels, paintParenchyma } from './anatomy/lungs';
import { paintMediastinum } from './anatomy/mediastinum';
import { paintSkeleton } from './anatomy/skeleton';
import { carveSpaces } from './anatomy/spaces';
import { fascia } from './anatomy/thorax';
import { perfusion } from './anatomy/tissues';
import { Canvas } from './drawing/canvas';
import { Painter } from './drawing/painter';
import { findingCentre, paintEffusion, paintGroundGlass, paintNodule } from './findings';
import { poseOf } from './pose';
import { paintTable, reconstruct, tissueGrain } from './scanner';
import type { Finding, Story, Visit } from './story';

/** The field of view, in which everything is painted. Only its origin changes in the finished scan. */
const FIELD: Grid = {
  size: [328, 264, 128],
  spacingMm: [1.1, 1.1, 2.5],
  originMm: [-179.85, -144.65, -196],
  axes: LPS_AXES,
};

const toScanner = (fieldMm: Vec3, visit: Visit) =>
  add(subtract(fieldMm, centreMm(FIELD)), visit.fieldCentreMm);

export function placeFinding(story: Story, timepoint: Timepoint, finding: Finding) {
  const [visit, diameterMm] = [story.visits[timepoint], finding.sizeMm[timepoint]];
  if (diameterMm === null) return null;
  return { centreMm: toScanner(findingCentre(finding, diameterMm, poseOf(story, visit)), visit), diameterMm };
}

export function renderChest(story: Story, timepoint: Timepoint): Volume {
  const { build, seed } = story;
  const visit = story.visits[timepoint];
  const pose = poseOf(story, visit);
  const perfused = perfusion(build.enhanced);
  const canvas = new Canvas(FIELD, tissueGrain(FIELD, seed));
  const [wall, organs] = [new Painter(canvas, pose.wall), new Painter(canvas, pose.organs)];
  const spaces = carveSpaces(FIELD, pose);
  const trees = growLungTrees(seed);
  const eachFinding = (
    kind: Finding['kind'],
    paint: (finding: Finding, sizeMm: number, seed: number) => void,
  ) =>
    story.findings.forEach((finding, n) => {
      const sizeMm = finding.sizeMm[timepoint];
      if (finding.kind === kind && sizeMm !== null) paint(finding, sizeMm, seed + 10 * n);
    });

  canvas.values.fill(AIR_HU);
  paintTable(canvas, pose.wall.toField([...fascia(-40)(9, 0.7 * build.fatMm + 8), -40])[1]);
  paintBodyWall(wall, build);
  paintAbdomen(organs, spaces, perfused, seed);
  paintSkeleton(wall);
  eachFinding('effusion', ({ siteMm }, depthMm) => paintEffusion(wall, spaces.lungs, siteMm, depthMm));
  paintParenchyma(organs, spaces.lungs, visit.breathMm);
  // Vessels stay visible through ground glass; solid nodules hide them.
  eachFinding('ground-glass', (finding, sizeMm, shape) =>
    paintGroundGlass(canvas, findingCentre(finding, sizeMm, pose), sizeMm, shape),
  );
  paintLungVessels(organs, trees, spaces.lungs, perfused);
  paintMediastinum(organs, trees.trunks, build.heartScale, perfused);
  paintAirways(organs, trees);
  eachFinding('solid', (finding, sizeMm, shape) =>
    paintNodule(canvas, findingCentre(finding, sizeMm, pose), sizeMm, perfused.nodule, shape),
  );
  reconstruct(canvas, visit.noiseHu, seed + TIMEPOINTS.indexOf(timepoint));

  return {
    grid: { ...structuredClone(FIELD), originMm: toScanner(FIELD.originMm, visit) },
    hu: canvas.values,
  };
}
