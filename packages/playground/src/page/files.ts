/** Files in and out: the picker, dropping, and the download. */
import type { SaveRequest } from '../protocol.js';
import { byId, element } from './elements.js';

export function onFileChosen(open: (file: File) => void): void {
  const picker = byId<HTMLInputElement>('picker');
  byId('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = '';
  });

  const target = byId('drop-target');
  // These capture, so that the editor does not paste a dropped file's bytes as text.
  const onFileDrag = (type: 'dragenter' | 'dragover' | 'drop', action: (files: FileList) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      action(event.dataTransfer.files);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFileDrag('dragenter', () => (target.hidden = false));
  onFileDrag('dragover', () => (target.hidden = false));
  onFileDrag('drop', ([file]) => {
    target.hidden = true;
    if (file) open(file);
  });
  target.addEventListener('dragleave', () => (target.hidden = true));
}

const EXTENSIONS = { text: 'll', bitcode: 'bc', container: 'dxil' } as const;

/** Saves `shader.dxil`'s result as `shader.out.ll`, or with the extension of another format. */
export function download(inputName: string, format: SaveRequest['format'], bytes: Uint8Array): void {
  const link = element('a');
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'application/octet-stream' }));
  link.download = `${inputName.replace(/\.[^.]*$/, '')}.out.${EXTENSIONS[format]}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
