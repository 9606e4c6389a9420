import type { Link } from '../graph/facts.js';
import type { ModuleContext } from '../linking/module-context.js';
import type { LaunchShape } from '../uniformity-info.js';
import type { Subject, Verdicts } from '../verdicts.js';
import { isUniformUnderGuards } from './guards.js';

export class SecondLook {
  constructor(
    readonly verdicts: Verdicts,
    readonly context: ModuleContext,
    readonly shape: LaunchShape,
  ) {}

  lastLinkOf(subject: Subject): Link | undefined {
    const { verdicts } = this;
    const facts = verdicts.factsAround(subject);
    const hasBarrier = facts && [...facts.barriers.keys()].some((call) => call.parent === subject);
    if (
      subject.kind === 'block' &&
      hasBarrier &&
      isUniformUnderGuards(subject, facts, (value) => verdicts.isUniform(value))
    )
      return undefined;
    return verdicts.lastLinkOf(subject);
  }
}
