/** Shows findings as SARIF 2.1.0, which code-scanning services and editors read. */
import type { Json, LintRule } from '@gpuir/pass-registry';
import type { Location } from '../places.js';
import type { Finding } from './lint-module.js';

/** What a SARIF log says besides the findings. */
export interface SarifOptions {
  /** The rules that ran. */
  readonly rules: readonly Pick<LintRule, 'name' | 'description'>[];
  /** The version of gpuir. */
  readonly version?: string;
  /** Why inputs could not be checked. With any, the log says that the run did not succeed. */
  readonly errors?: readonly string[];
  readonly warnings?: readonly string[];
  /** The path to record for a location, best relative to the repository's root. By default, its `file`. */
  pathOf?(location: Location): string;
}

/** The findings as a SARIF log, for `JSON.stringify`. A finding's trace becomes its code flow. */
export function findingsToSarif(findings: readonly Finding[], options: SarifOptions): Json {
  const { rules, version, errors = [], warnings = [] } = options;
  const driver = {
    name: 'gpuir',
    ...(version && { version }),
    rules: rules.map(({ name, description }) => ({ id: name, shortDescription: { text: description } })),
  };
  const invocation = {
    executionSuccessful: errors.length === 0,
    toolExecutionNotifications: [
      ...errors.map((text) => ({ level: 'error', message: { text } })),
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

function resultOf(finding: Finding, options: SarifOptions): Json {
  const physical = (location: Location | null): Json => {
    if (location === null) return { artifactLocation: { uri: uriOf(finding.input) } };
    const region = { startLine: location.line, ...(location.column > 0 && { startColumn: location.column }) };
    return { artifactLocation: { uri: uriOf(options.pathOf?.(location) ?? location.file) }, region };
  };
  const steps = [...finding.trace, finding].map(({ message, location }) => ({
    location: { physicalLocation: physical(location), message: { text: message } },
  }));
  const logicalLocations = finding.function === null ? [] : [{ name: finding.function, kind: 'function' }];
  return {
    ruleId: finding.rule,
    level: 'error',
    message: { text: finding.kernel === null ? finding.message : `In kernel '${finding.kernel}': ${finding.message}` },
    locations: [{ physicalLocation: physical(finding.location), logicalLocations }],
    codeFlows: finding.trace.length === 0 ? [] : [{ threadFlows: [{ locations: steps }] }],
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
