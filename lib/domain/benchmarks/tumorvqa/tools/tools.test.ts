import { expect, test } from 'vitest';
import { sceneOf, wholeAbdomen } from '@/lib/testing/tumor-phantoms';
import { thresholdFaults } from '../thresholds';
import { callTool } from './tools';
import type { ToolResult } from './trace';

const scene = sceneOf(wholeAbdomen());
const call = (tool: string, given: unknown): ToolResult => callTool(scene, tool, given).result;
const measure = (target: string, type: string): ToolResult =>
  call('measure', { target, measurement_type: type });

test('a declared label without voxels is absent, and an undeclared one unknown', () => {
  expect(call('segment_organ', { target: 'Left kidney' })).toEqual({
    mask_found: true,
    voxel_count: 12 * 12 * 6,
    bounding_box: { x_min: 60, x_max: 71, y_min: 24, y_max: 35, z_min: 7, z_max: 12 },
  });
  expect(call('segment_organ', { target: 'colon_lesion' })).toEqual({ mask_found: false, voxel_count: 0 });
  expect(call('segment_organ', { target: 'gall_bladder' })).toMatchObject({
    mask_found: false,
    error: expect.stringContaining('may or may not'),
    available_targets: expect.arrayContaining(['liver', 'kidney_cyst']),
  });
});

test('targets go by DeepTumorVQA’s names, by side, and as both kidneys', () => {
  expect(measure('pancreas_tumor', 'lesion_count').value).toBe(1);
  expect(
    ['left_kidney_cyst', 'kidney_cyst_right'].map((target) => measure(target, 'lesion_count').value),
  ).toEqual([1, 0]);
  expect(measure('kidney', 'volume_cm3')).toEqual({ value: 27.65, unit: 'cm3' });
});

test.each([
  ['cut', {}, /no tool/],
  ['measure', null, /Give a target/],
  ['measure', { target: 'liver', measurement_type: 'weight' }, /one of: volume_cm3/],
  ['measure', { target: 'liver', measurement_type: 'lesion_count' }, /measured on lesions/],
  ['measure', { target: 'colon_lesion', measurement_type: 'mean_hu' }, /There is no colon_lesion/],
  ['measure', { target: 'liver_lesion', measurement_type: 'lesion_change' }, /two registered scans/],
  ['segment_organ', { target: 'liver', scan: 'baseline' }, /no baseline scan/],
  ['segment_organ', { target: 'constructor' }, /say nothing/],
  ['crop_organ', { organ: 'brain' }, /cannot be shown/],
  ['lookup_medical_knowledge', { query: 'zebra' }, /Nothing fits/],
])('%s with %j says what is wrong', (tool, given, message) =>
  expect(call(tool, given).error).toMatch(message),
);

test.each([
  ['How is splenomegaly graded?', /mild up to 500/],
  ['L/S ratio threshold for fatty liver', /liver is fatty/],
  ['normal liver volume hepatomegaly', /liver 1800/],
  ['T stage of pancreatic cancer', /T2 up to 4 cm/],
  ['Bosniak HU', /simple cyst/],
  ['is the pancreatic tumour resectable', /borderline/],
  ['pancreatic steatosis', /pancreas is fatty/],
])('the query “%s” finds its passage first', (query, passage) => {
  expect((call('lookup_medical_knowledge', { query }).results as { text: string }[])[0].text).toMatch(
    passage,
  );
});

test('a crop frames its organs, and tells nothing of a lesion', () => {
  const cropOf = (organ: string): unknown => callTool(scene, 'crop_organ', { organ }).crop;
  expect(cropOf('left_kidney')).toMatchObject({ columns: [50, 79], rows: [14, 39], windowWidthHu: 400 });
  expect(cropOf('right_kidney_pancreas')).toMatchObject({ columns: [0, 64] });
  expect(cropOf('colon_lesion')).toEqual(cropOf('colon'));
  expect(call('list_available_crops', {}).available_organs).not.toContain('liver_lesion');
});

test('noise has the size asked for, is the same when asked again, and spares counts', () => {
  const noisy = (seed: number, target: string, type: string): number =>
    Number(
      callTool({ ...scene, noise: { seed, relativeSd: 0.1 } }, 'measure', { target, measurement_type: type })
        .result.value,
    );
  const errors = Array.from({ length: 1000 }, (_, seed) => noisy(seed, 'liver', 'volume_cm3') / 73.728 - 1);
  expect(errors.reduce((sum, error) => sum + error) / 1000).toBeCloseTo(0, 1.7);
  expect(Math.hypot(...errors) / Math.sqrt(1000)).toBeCloseTo(0.1, 1.7);
  expect(noisy(1, 'Liver ', 'volume_cm3')).toBe(noisy(1, 'liver', 'volume_cm3'));
  expect(noisy(1, 'liver_lesion', 'lesion_count')).toBe(4);
});

test('thresholds must keep their order and range', () => {
  expect(thresholdFaults({})).toEqual([]);
  expect(
    thresholdFaults({ t2Cm: { value: 4, source: '' }, encasementDeg: { value: 400, source: '' } }),
  ).toEqual([
    '“A vessel is encased above” must be from 0 to 360 °.',
    '“T3 above” must be higher than “T2 above”.',
  ]);
});
