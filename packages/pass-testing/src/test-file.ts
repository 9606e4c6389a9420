/** Reads what the comments of a test file ask for. A comment that would check nothing is an error. */
import { IrError, type Module, verifyModule } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import type { Json } from '@gpuir/pass-registry';

/** One `; expect` comment. */
export interface Expectation {
  readonly line: number;
  /** The argument that it is about, as in `; expect %n uniform=true`. */
  readonly argument: string | undefined;
  /** Which reports it is about, as in `; expect [kernel="k"] uniform=true`. */
  readonly within: Readonly<Record<string, Json>>;
  readonly fields: Readonly<Record<string, Json>>;
}

/** A test's input and its directives. */
export interface TestFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly pipelines: readonly string[];
  readonly analysis: string | undefined;
  readonly rules: readonly string[] | undefined;
  /** Part of the message that every pipeline must fail with. */
  readonly error: string | undefined;
  readonly validates: boolean;
  readonly expectations: readonly Expectation[];
  /** The rule that each line with `; finding RULE` must be reported by. */
  readonly findings: readonly { readonly line: number; readonly rule: string }[];
}

const FIELD = /(\w+)=("(?:[^"\\]|\\.)*"|[^\s\]]+)/g;

export function readTestFile(name: string, bytes: Uint8Array): TestFile {
  const text = new TextDecoder().decode(bytes);
  const lines = text.split(/\r?\n/);
  const refuse = (problem: string): never => {
    throw new Error(`${name}: ${problem}`);
  };
  const all = (directive: string): string[] =>
    lines.flatMap((line) => new RegExp(`^;\\s*${directive}:(.*)`).exec(line)?.[1].trim() ?? []);
  const single = (directive: string, needs: string): string | undefined => {
    const values = all(directive);
    if (values.length > 1) refuse(`'; ${directive}:' may appear only once`);
    return values[0] === '' ? refuse(`'; ${directive}:' needs ${needs}`) : values[0];
  };
  const rules = single('LINT', 'the names of the rules');
  const file: TestFile = {
    name,
    bytes,
    pipelines: all('PASSES'),
    analysis: single('ANALYZE', 'the name of an analysis'),
    rules: rules?.split(',').map((rule) => rule.trim()),
    error: single('ERROR', 'part of the message'),
    validates: single('NO-VALIDATE', 'a reason') === undefined,
    expectations: lines.flatMap((line, index) => readExpectation(line, index + 1, refuse) ?? []),
    findings: lines.flatMap((line, index) =>
      [...line.matchAll(/\S.*?; finding ([\w.-]+)/g)].map(([, rule]) => ({ line: index + 1, rule })),
    ),
  };
  if (file.pipelines.length === 0) {
    if (!file.analysis && !file.rules) refuse(`say what to test with '; PASSES:', '; ANALYZE:' or '; LINT:'`);
    if (file.error || !file.validates) refuse(`'; ERROR:' and '; NO-VALIDATE:' need '; PASSES:'`);
  }
  if (!file.analysis !== (file.expectations.length === 0))
    refuse(`'; ANALYZE:' and '; expect' comments need each other`);
  if (!file.rules && file.findings.length > 0) refuse(`'; finding' comments need '; LINT:'`);
  return file;
}

function readExpectation(text: string, line: number, refuse: (problem: string) => never): Expectation | undefined {
  const match = /\S.*?; expect (%\S+ )?(?:\[(.*?)\] )?(.*)/.exec(text);
  if (match === null || text.trimStart().startsWith(';')) {
    return /^\s*; expect \S*=/.test(text)
      ? refuse(`line ${line}: '; expect' belongs on the line that it is about`)
      : undefined;
  }
  const fieldsOf = (list: string): Record<string, Json> => {
    if (list.replace(FIELD, '').trim() !== '') refuse(`line ${line}: write '; expect field=value', not '${list}'`);
    return Object.fromEntries([...list.matchAll(FIELD)].map(([, field, value]) => [field, jsonOf(value)]));
  };
  const jsonOf = (value: string): Json => {
    try {
      return JSON.parse(value) as Json;
    } catch {
      return refuse(`line ${line}: ${value} is not JSON: put a string in double quotes`);
    }
  };
  return { line, argument: match[1]?.trim(), within: fieldsOf(match[2] ?? ''), fields: fieldsOf(match[3]) };
}

/** A fresh copy of the test's module, not yet verified. */
export function moduleOf(file: TestFile): Module {
  return parseModule(file.bytes, { name: file.name });
}

/** Throws an `IrError` unless the module is valid. */
export function verified(module: Module): Module {
  const faults = verifyModule(module);
  if (faults.length > 0) throw new IrError(faults);
  return module;
}
