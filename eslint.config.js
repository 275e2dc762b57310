import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Each layer may import only those on earlier lines. */
const LAYERS = [
  ['lib/domain'],
  ['lib/contracts'],
  ['lib/formats'],
  ['lib/server', 'lib/client', 'workers'],
  ['lib/viewer', 'lib/cli'],
  ['components'],
  ['app'],
];
const TESTS = ['**/*.test.ts', 'lib/testing/**', 'e2e/**', 'bench/**'];

const zones = [
  ...LAYERS.flatMap((row, level) =>
    row.map((target) => ({
      target,
      from: [...LAYERS.slice(level).flat(), 'lib/testing'].filter((layer) => layer !== target),
      message: 'Imports run one way: see docs/architecture.md.',
    })),
  ),
  {
    target: ['lib/viewer', 'components'],
    from: ['lib/server', 'lib/cli'],
    message: 'Browser code never reaches the server.',
  },
];

const CORNERSTONE = {
  regex: '^@cornerstonejs/(core|tools|dicom-image-loader|metadata)',
  message: 'Only lib/viewer imports Cornerstone.',
};
const ONNX = { regex: '^onnxruntime', message: 'Only workers/ imports ONNX Runtime.' };
const DATABASE = {
  regex: '^(@prisma/|pg$|pg-boss|@electric-sql/)',
  message: 'Only lib/server has the database.',
};
const PLATFORM = {
  regex: '^(node:|react|next)',
  message: 'The domain runs anywhere: no Node, React or Next.',
};

/**
 * @param {string[]} files
 * @param {{ regex: string, message: string }[]} patterns
 * @returns {import('eslint').Linter.Config}
 */
const forbid = (files, patterns) => ({
  files,
  ignores: TESTS,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  {
    ignores: [
      '.next',
      'dist',
      'data',
      'public',
      'test-results',
      'playwright-report',
      'lib/server/db/generated',
      'next-env.d.ts',
      '**/.venv',
    ],
  },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  { files: ['components/**', 'app/**', 'lib/client/**'], ...reactHooks.configs.flat.recommended },
  {
    files: ['{lib,workers,components,app}/**'],
    ignores: TESTS,
    plugins: { 'import-x': importX },
    settings: {
      'import-x/resolver-next': [
        createNodeResolver({ extensions: ['.ts', '.tsx', '.js'], alias: { '@': [import.meta.dirname] } }),
      ],
    },
    rules: { 'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }] },
  },
  forbid(['{lib,components,app}/**'], [CORNERSTONE, ONNX, DATABASE]),
  forbid(['lib/server/**'], [CORNERSTONE, ONNX]),
  // The log leaves out what could be a patient's text, and the console would not.
  { files: ['lib/server/**'], ignores: [...TESTS, 'lib/server/log.ts'], rules: { 'no-console': 'error' } },
  // Scoring runs on a server's task thread, which cannot reach workers/.
  forbid(['lib/server/encoders/load-encoder.ts'], [CORNERSTONE, DATABASE]),
  forbid(['lib/viewer/**'], [ONNX, DATABASE]),
  forbid(['workers/**'], [CORNERSTONE, DATABASE]),
  forbid(['lib/domain/**'], [CORNERSTONE, ONNX, DATABASE, PLATFORM]),
  {
    files: ['lib/domain/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'process', 'performance', 'fetch', 'crypto'],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Use a seeded generator.' },
        { object: 'Date', property: 'now', message: 'The domain has no clock.' },
      ],
    },
  },
);
