/** Runs one pipeline on a test file, and checks all that must hold of any result. */
import { IrError, printModule, printName } from '@gpuir/ir-core';
import { Validator } from '@gpuir/ir-interpreter';
import { parseModule } from '@gpuir/ir-parser';
import {
  type Instrument,
  parsePipeline,
  PassError,
  type Pipeline,
  type Registry,
  runPipeline,
  streamPipeline,
  UsageError,
} from '@gpuir/pass-registry';
import { requireSameText } from './expected-output.js';
import { moduleOf, type TestFile, verified } from './test-file.js';

/** Returns the pipeline's section of the `.expected` file, or nothing if it failed as `; ERROR:` said it would. */
export function checkPasses(file: TestFile, passes: string, registry: Registry): string | undefined {
  if (file.error === undefined) return resultOf(file, passes, registry);
  try {
    resultOf(file, passes, registry);
  } catch (error) {
    const isReported = error instanceof IrError || error instanceof PassError || error instanceof UsageError;
    if (isReported && error.message.includes(file.error)) return undefined;
    throw error;
  }
  throw new Error(`${file.name}: '${passes}' succeeded, but should fail with '${file.error}'`);
}

function resultOf(file: TestFile, passes: string, registry: Registry): string {
  const pipeline = pipelineOf(passes, registry);
  const notes: string[] = [];
  const module = moduleOf(file);
  const validator = new Validator({ registry });
  runPipeline(module, pipeline, {
    verify: 'each',
    instruments: [remarkRecorder(notes), ...(file.validates ? [validator] : [])],
  });
  for (const { pass, function: name } of validator.unchecked) notes.push(`not validated: ${pass} in ${name}`);
  const output = printModule(module);

  const reread = printModule(verified(parseModule(output, { name: file.name })));
  requireSameText(
    withoutComments(output),
    withoutComments(reread),
    `${file.name}: the result changes when it is read back`,
  );
  const streamed = Buffer.concat(streamPipeline(moduleOf(file), pipeline)).toString();
  requireSameText(output, streamed, `${file.name}: a second run, one function at a time, gives another result`);

  const body = output === printModule(moduleOf(file)) ? '; unchanged\n' : output.replace(/^; ModuleID.*\n+/, '');
  return [`; PASSES: ${passes}`, ...notes.map((note) => `; ${note}`), body].join('\n');
}

/** The command has our own plugins without being asked, so a pipeline that works there may not here. */
function pipelineOf(passes: string, registry: Registry): Pipeline {
  try {
    return parsePipeline(passes, registry);
  } catch (error) {
    if (!(error instanceof UsageError) || error.unknown === undefined) throw error;
    const advice = "a test has only the plugins that fileTests is given, so list gpuir's own there too";
    throw new UsageError(`${error.message}: ${advice}`, error.unknown);
  }
}

function remarkRecorder(notes: string[]): Instrument {
  return {
    remark({ step, fn }, { kind, message }) {
      const label = kind === 'applied' ? 'remark' : 'missed';
      notes.push(`${label}: ${step.name}${fn ? ` in ${printName(fn)}` : ''}: ${message}`);
    },
  };
}

/** The order of `; preds =` follows the history of edits, which text does not keep. */
function withoutComments(text: string): string {
  return text.replace(/("[^"\n]*")|[ \t]*;.*/g, '$1');
}
