import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Who may touch what. Each rule is a pattern of imports that `files` must not use, and the reason. */
function boundary(files, ...patterns) {
  return { files, rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

const neverSrc = { regex: '(^|/)src/', message: 'Activities never import src/.' };
const onlyMessages = {
  regex: '/workflows/(?!(messages|markdown)\\.js$)',
  allowTypeImports: true,
  message: 'Outside workflows/, only its messages and their wording are imported.',
};

export default defineConfig(
  { ignores: ['dist/', '.billhook/'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    ignores: ['test/**'],
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      eqeqeq: 'error',
    },
  },
  // The client's types are inferred from what these return.
  { files: ['src/api/routes/**'], rules: { '@typescript-eslint/explicit-function-return-type': 'off' } },
  { files: ['test/**/*.ts'], extends: [tseslint.configs.recommended] },
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } } },

  boundary(
    ['workflows/**'],
    { regex: '^(?!\\.|@temporalio/(workflow|common)$)', message: "Workflows use only Temporal's workflow API." },
    { regex: '^\\.\\./activities/', allowTypeImports: true, message: "Workflows see only the activities' types." },
    { regex: '^\\.\\./(?!activities/)', message: 'Workflows never import src/.' },
  ),
  boundary(['activities/**'], neverSrc, onlyMessages),
  boundary(['activities/rules/**'], { regex: '^(?!\\./)', message: 'Rules are pure: they import only each other.' }),
  boundary(['src/**'], onlyMessages),
  boundary(['src/ingress/**'], onlyMessages, {
    regex: '/activities/(?!(seal|start|failure|rebatepay/assumptions)\\.js$|rules/)|^(pg|drizzle-orm|@electric-sql)',
    message: 'The ingress never touches the store, so that a store outage refuses nothing.',
  }),
  boundary(['src/api/**'], onlyMessages, {
    regex: '/activities/(recurly/|rebatepay/|reconcile/|(commit|route|ledger|settle|adopt|override|index)\\.js$)',
    message: 'The API changes subscriptions and access only through Temporal.',
  }),
  boundary(['src/cli/operator/**'], {
    regex: '/activities/(?!rules/model\\.js$)|/workflows/|^@temporalio/|^(pg|drizzle-orm|recurly)',
    allowTypeImports: true,
    message: 'Operator commands use the HTTP API only.',
  }),
  {
    files: ['activities/rules/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'fetch', 'crypto', 'setTimeout'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now' },
        { object: 'Math', property: 'random' },
      ],
    },
  },
);
