import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';
import { importRules } from './scripts/import-rules.js';

/** The folders of src/. Each may import only from those before it. */
const ORDER = 'billing runtime store temporal delivery providers jobs server sdk dev cli'.split(' ');
const inSource = (...folders) => folders.map((folder) => `src/${folder}`);
const upTo = (folder) => inSource(...ORDER.slice(0, ORDER.indexOf(folder) + 1));

/** What each folder may import, beside its own files. A later entry replaces an earlier one for the files that it covers. */
const LAYERS = {
  // From temporal/ on, a folder may use the workflows' names and messages.
  ...Object.fromEntries(
    ORDER.map((folder, index) => [`src/${folder}`, [...upTo(folder), ...(index > 2 ? ['workflows'] : [])]]),
  ),
  workflows: ['src/billing', 'activities'],
  activities: [...upTo('jobs'), 'workflows'],
  'src/server/worker': [...upTo('server'), 'workflows', 'activities'],
  // Never the store, so that a store outage refuses no webhook.
  'src/server/ingress': [...inSource('billing', 'runtime', 'temporal', 'providers', 'server/config'), 'workflows'],
  // Never the store or Temporal: these go through the API's routes, so that no rule is written twice.
  'src/server/console': inSource('billing', 'runtime', 'providers', 'server/config', 'server/api'),
  'src/cli/operator': [...inSource('billing', 'runtime', 'providers', 'server/config', 'server/api'), 'workflows'],
  'src/dev/demo': [...upTo('dev'), 'workflows', 'examples'],
  examples: [],
  chaos: [...upTo('dev'), 'workflows'],
  bench: [...upTo('dev'), 'workflows', 'chaos'],
};

function refuseImports(folder, ...patterns) {
  return { files: [`${folder}/**`], rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

const PROVIDER_NAME = `/^(${readdirSync('src/providers')
  .filter((name) => !name.includes('.') && name !== 'verify')
  .join('|')})$/`;

export default defineConfig(
  { ignores: ['dist/', '.billhook/'] },
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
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
  { files: ['src/server/api/routes/**'], rules: { '@typescript-eslint/explicit-function-return-type': 'off' } },
  { files: ['test/**/*.ts'], extends: [tseslint.configs.recommended] },
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } } },

  { files: ['**/*.{ts,tsx}'], plugins: { imports: { rules: importRules } }, rules: { 'imports/no-circle': 'error' } },
  Object.entries(LAYERS).map(([folder, allowed]) => ({
    files: [`${folder}/**/*.{ts,tsx}`],
    rules: { 'imports/folders': ['error', [folder, ...allowed]] },
  })),
  refuseImports(
    'workflows',
    {
      regex: '^(?!\\.|@temporalio/(workflow|common|common/time)$)',
      message: "Workflows use only Temporal's workflow API.",
    },
    { regex: '^\\.\\./', allowTypeImports: true, message: 'Only types, so that a new rule never breaks a replay.' },
  ),
  refuseImports('src/billing', { regex: '^(?!\\./)', message: 'Rules are pure: they import only each other.' }),
  refuseImports(
    'src/sdk/client',
    { regex: '^(?!\\.|standardwebhooks$)', message: 'An application loads this, so it imports nothing else.' },
    {
      regex: '^\\.\\./(?!\\.\\./runtime/(json|deadline)\\.js$)',
      allowTypeImports: true,
      message: 'Only types, so that it loads none of the service.',
    },
  ),
  refuseImports(
    'src/sdk/workflow',
    {
      regex: '^(?!\\.|@temporalio/(workflow|common|common/time)$)',
      message: "It runs in the user's workflow sandbox.",
    },
    { regex: '^\\.\\./', allowTypeImports: true, message: 'Only types, so that a new rule never breaks a replay.' },
  ),
  refuseImports('src/server/ingress', { regex: '^(pg$|drizzle-orm|@electric-sql)', message: 'It has no store.' }),
  refuseImports('src/cli/operator', {
    regex: '^(@temporalio/|pg$|drizzle-orm|recurly$)',
    message: "The operator's commands use the HTTP API only.",
  }),
  {
    files: ['{workflows,activities,src}/**'],
    ignores: ['src/providers/*/**', 'src/jobs/upgrade/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `:matches(BinaryExpression, SwitchCase, CallExpression[callee.name=/^(eq|ne)$/]) > Literal[value=${PROVIDER_NAME}]`,
          message: "Only a provider's folder knows its name. Add what differs to src/providers/contract.ts.",
        },
      ],
    },
  },
  {
    files: ['src/billing/**'],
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
