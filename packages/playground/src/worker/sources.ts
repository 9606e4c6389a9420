/** From a file to the text that the editor shows, and from that text back to a module that knows its file. */
import { attachContainer, containerOf } from '@gpuir/ir-analysis';
import type { Module } from '@gpuir/ir-core';
import { printModule, readModule } from '@gpuir/toolkit';
import { formatOf } from '@gpuir/toolkit/internal';
import type { Job, OpenedFile } from '../protocol.js';

/** Text is kept as it was written, errors and all. Anything else is the reader's to accept or refuse. */
export function openFile(name: string, bytes: Uint8Array): OpenedFile {
  const format = formatOf(bytes, name);
  if (format !== 'bitcode' && format !== 'container') {
    const text = new TextDecoder(format).decode(bytes);
    // The editor could not hold these as they are, whereas the printer escapes them.
    if (!/[\0\ufffd]/.test(text)) return { text, disassembled: false };
  }
  return { text: printModule(readModule(bytes, { name })), disassembled: true };
}

/**
 * A module of its own for a tool. Text cannot hold a container's other parts, such as the root signature, so they
 * come from the file that was opened.
 */
export function moduleOf({ name, text, original }: Job): Module {
  if (original === undefined) return readModule(text, { name });
  const opened = readModule(original, { name });
  if (printModule(opened) === text) return opened;
  const [edited, container] = [readModule(text, { name }), containerOf(opened)];
  // No module has this count, so the parts are taken to be out of date, as they are after a pass.
  if (container) attachContainer(edited, { ...container, editCount: -1 });
  return edited;
}
