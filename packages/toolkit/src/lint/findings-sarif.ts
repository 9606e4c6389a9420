/** Shows findings as SARIF 2.1.0, which code-scanning services and editors read. */
import type { Json, LintRule } from '@gpuir/pass-registry';
import type { Location } from '../places.js';
import type { Finding } from './finding.js';

/** What a SARIF log says besides the findings. */
export interface SarifOptions {
  /** The rules that ran. */
  readonly rules: readonly Pick<LintRule, 'name' | 'description'>[];
  /** The version of gpuir. */
  readonly version?: string;
  /** Why inputs could not be checked. With any, the log says that the run did not succeed. */
  readonly errors?: readonly string[];
  /** Calls that could not be checked. They count as errors, unless they are silenced. */
  readonly unchecked?: readonly Finding[];
  readonly warnings?: readonly string[];
  /** The path to record for a location, best relative to the repository's root. By default, its `file`. */
  pathOf?(location: Location): string;
}

const JUSTIFICATIONS = { ignore: 'Listed under ignore', baseline: 'In the baseline' };

/** The findings as a SARIF log, for `JSON.stringify`. A trace becomes a code flow, and a silenced finding gets a suppression. */
export function findingsToSarif(findings: readonly Finding[], options: SarifOptions): Json {
  const { rules, version, errors = [], unchecked = [], warnings = [] } = options;
  const driver = {
    name: 'gpuir',
    ...(version && { version }),
    rules: rules.map(({ name, description }) => ({ id: name, shortDescription: { text: description } })),
  };
  const invocation = {
    executionSuccessful: errors.length === 0 && unchecked.every((call) => call.suppression !== undefined),
    toolExecutionNotifications: [
      ...errors.map((text) => ({ level: 'error', message: { text } })),
      ...unchecked.map((call) => ({
        level: call.suppression ? 'note' : 'error',
        message: messageOf(call),
        associatedRule: { id: call.rule },
        locations: [{ physicalLocation: physicalLocationOf(call.location, call, options) }],
      })),
      ...warnings.map((text) => ({ level: 'warning', message: { text } })),
    ],
  };
  const results = findings.map((finding) => resultOf(finding, options));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, invocations: [invocation], results }],
  };
}

function physicalLocationOf(location: Location | null, { input }: Finding, options: SarifOptions): Json {
  if (location === null) return { artifactLocation: { uri: uriOf(input) } };
  const region = { startLine: location.line, ...(location.column > 0 && { startColumn: location.column }) };
  return { artifactLocation: { uri: uriOf(options.pathOf?.(location) ?? location.file) }, region };
}

function messageOf(finding: Finding): Json {
  const { kernel } = finding.demangled ?? finding;
  return { text: kernel === null ? finding.message : `In kernel '${kernel}': ${finding.message}` };
}

function resultOf(finding: Finding, options: SarifOptions): Json {
  const { fingerprint, suppression, count } = finding;
  const physical = (location: Location | null): Json => physicalLocationOf(location, finding, options);
  const steps = [...finding.trace, finding].map(({ message, location }) => ({
    location: { physicalLocation: physical(location), message: { text: message } },
  }));
  const logicalLocations =
    finding.function === null
      ? []
      : [{ name: finding.demangled?.function ?? finding.function, decoratedName: finding.function, kind: 'function' }];
  return {
    ruleId: finding.rule,
    level: 'error',
    message: messageOf(finding),
    locations: [{ physicalLocation: physical(finding.location), logicalLocations }],
    codeFlows: finding.trace.length === 0 ? [] : [{ threadFlows: [{ locations: steps }] }],
    ...(count !== undefined && { occurrenceCount: count }),
    ...(fingerprint !== undefined && { partialFingerprints: { 'gpuir/v1': fingerprint } }),
    ...(suppression && {
      suppressions: [{ kind: 'external', justification: String(suppression.reason ?? JUSTIFICATIONS[suppression.by]) }],
    }),
    properties: { input: finding.input, kernel: finding.kernel },
  };
}

/** A relative path stays relative. An absolute one, of any system, becomes a `file:` URI. */
function uriOf(path: string): string {
  const [, drive, rest] = /^([A-Za-z]:(?=[\\/]))?(.*)$/s.exec(path)!;
  const encoded = rest.split(/[\\/]/).map(encodeURIComponent).join('/');
  if (drive !== undefined) return `file:///${drive}${encoded}`;
  return encoded.startsWith('/') ? `file://${encoded}` : encoded;
}
