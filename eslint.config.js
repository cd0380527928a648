import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';
import { importRules } from './scripts/import-rules.js';

/** What each folder may import, beside the files directly in src/. */
const LAYERS = {
  src: ['billing'],
  'src/billing': [],
  'src/sdk/client': ['billing'],
  'src/sdk/workflow': ['billing'],
  'src/sdk/testing': ['billing', 'embedded', 'config', 'api', 'client'],
  'src/dev/fake-providers': ['billing', 'providers'],
  'src/temporal/embedded': ['billing'],
  'src/store': ['billing'],
  'src/delivery': ['billing', 'store', 'temporal'],
  workflows: ['billing', 'activities'],
  'src/providers/verify': ['billing', 'workflows'],
  'src/temporal': ['billing', 'workflows'],
  'src/sync': ['billing', 'workflows', 'store', 'delivery', 'temporal'],
  'src/providers': ['billing', 'workflows', 'store', 'delivery', 'webhook', 'temporal', 'sync'],
  'src/server/config': ['billing', 'webhook', 'temporal', 'providers'],
  // Never the store, so that a store outage refuses no webhook.
  'src/server/ingress': ['billing', 'workflows', 'webhook', 'temporal', 'providers', 'config'],
  // Never src/sync: the API changes access only through Temporal.
  'src/server/api': ['billing', 'workflows', 'store', 'delivery', 'temporal', 'providers', 'config'],
  activities: ['billing', 'workflows', 'store', 'delivery', 'temporal', 'sync', 'providers'],
  'src/server/worker': ['billing', 'activities', 'workflows', 'store', 'temporal', 'providers', 'config'],
  // Never the store or Temporal: it goes through the API's routes, so that no rule is written twice.
  'src/server/console': ['billing', 'providers', 'config', 'api'],
  'src/server': ['embedded', 'store', 'temporal', 'sync', 'config', 'ingress', 'api', 'console', 'worker'],
  'src/dev/simulation': [
    'billing',
    'workflows',
    'simulator',
    'store',
    'delivery',
    'temporal',
    'providers',
    'config',
    'api',
    'service',
  ],
  'src/dev/demo': ['billing', 'workflows', 'examples', 'simulator', 'embedded', 'temporal', 'config', 'api', 'simulation'],
  'src/cli': [
    'billing',
    'workflows',
    'store',
    'webhook',
    'temporal',
    'providers',
    'config',
    'api',
    'service',
    'simulation',
    'demo',
  ],
  'src/cli/operator': ['billing', 'workflows', 'providers', 'config', 'api'],
  examples: [],
  chaos: ['billing', 'workflows', 'simulator', 'embedded', 'temporal', 'config', 'api', 'workflow', 'demo'],
  bench: [
    'billing',
    'workflows',
    'simulator',
    'embedded',
    'store',
    'webhook',
    'temporal',
    'providers',
    'config',
    'api',
    'chaos',
  ],
};

function refuseImports(folder, ...patterns) {
  return { files: [`${folder}/**`], rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

const PROVIDER_NAME = `/^(${readdirSync('src/providers')
  .filter((name) => !name.includes('.'))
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
    rules: { 'imports/folders': ['error', allowed] },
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
      regex: '^\\.\\./(?!json\\.js$)',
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
    ignores: ['src/providers/*/**'],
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
