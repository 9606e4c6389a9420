/** The comdat selection `noduplicates` is spelled `nodeduplicate`. */
import type { Module } from '@gpuir/ir-core';
import type { ConversionStep } from '../step.js';

function respell(module: Module, from: string, to: string): void {
  for (const { name, selection } of module.comdats()) if (selection === from) module.setComdat(name, to);
}

export const comdatSpelling: ConversionStep = {
  release: 13,
  down: ({ module }) => respell(module, 'nodeduplicate', 'noduplicates'),
  up: ({ module }) => respell(module, 'noduplicates', 'nodeduplicate'),
};
