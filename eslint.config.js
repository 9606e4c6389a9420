import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const tests = ['**/*.test.ts', '**/test/**'];
const internalMember = 'Members that start with "_" are internal to the core. Use its public API.';

export default defineConfig(
  globalIgnores(['**/dist/', '**/coverage/', '**/.cache/', '.nx/']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      // IR names and strings are bytes, so patterns over them name control characters on purpose.
      'no-control-regex': 'off',
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', destructuredArrayIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.test.mjs'], languageOptions: { globals: globals.jest } },
  { files: ['packages/playground/**/*.{js,mjs}'], languageOptions: { globals: globals.browser } },
  {
    files: ['packages/*/src/**/*.ts'],
    ignores: tests,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['packages/**', 'examples/**'].map((folder) => `${folder}/*.{ts,js,mjs}`),
    ignores: ['packages/{ir-core,ir-parser,ir-bitcode,pass-registry}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'MemberExpression[computed=false][property.name=/^_/]', message: internalMember },
        { selector: 'MemberExpression[computed=true][property.value=/^_[a-z]/]', message: internalMember },
        { selector: 'ObjectPattern > Property[key.name=/^_/]', message: internalMember },
      ],
    },
  },
);
