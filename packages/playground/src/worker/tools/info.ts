/** What `gpuir info` says of the input. */
import { describeModule, infoToText } from '@gpuir/toolkit';
import type { InfoSection, Job } from '../../protocol.js';
import { registry } from '../registry.js';
import { moduleOf } from '../sources.js';

export function infoOf(job: Job): InfoSection[] {
  const sections = infoToText(describeModule(moduleOf(job), registry)).split('\n\n');
  return sections.map((section) => {
    const [title, ...rows] = section.trimEnd().split('\n');
    return { title, table: rows.map((row) => row.slice(2)).join('\n') };
  });
}
